package deployment_test

import (
	"fmt"
	"time"

	"github.com/kubetick/kubetick"
)

// With 4 replicas, a surge of 1 and 1 unavailable, a bad image costs one pod and no more.
func Example() {
	c, _ := kubetick.New()
	_ = c.ApplyYAML([]byte(`
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 4
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: "web:v1"}]}`))
	_ = c.Advance(time.Minute)
	_ = c.Behave(kubetick.Pods{Image: "web:v2"}, kubetick.PullFails())
	_ = c.SetImage("deployment/web", "app=web:v2")
	_ = c.Advance(time.Minute)
	table, _ := c.Table("deployments")
	fmt.Print(table)
	// Output:
	// NAME   READY   UP-TO-DATE   AVAILABLE   AGE
	// web    3/4     2            3           2m
}
