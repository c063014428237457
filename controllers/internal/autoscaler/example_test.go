package autoscaler_test

import (
	"fmt"
	"time"

	"github.com/kubetick/kubetick"
)

// A load of 2 CPUs, at half of a request of 500m, takes 8 pods.
func Example() {
	c, _ := kubetick.New()
	_ = c.ApplyYAML([]byte(`
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: "web:v1", resources: {requests: {cpu: 500m}}}]}
---
apiVersion: autoscaling/v1
kind: HorizontalPodAutoscaler
metadata: {name: web}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  maxReplicas: 20
  targetCPUUtilizationPercentage: 50`))
	_ = c.SetLoad("deployment/web", "cpu", kubetick.Constant("2"))
	_ = c.Advance(10 * time.Minute)
	table, _ := c.Table("deployments")
	fmt.Print(table)
	// Output:
	// NAME   READY   UP-TO-DATE   AVAILABLE   AGE
	// web    8/8     8            8           10m
}
