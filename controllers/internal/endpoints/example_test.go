package endpoints_test

import (
	"fmt"
	"time"

	discoveryv1 "k8s.io/api/discovery/v1"

	"github.com/kubetick/kubetick"
)

// A pod's endpoint is ready when the pod is.
func Example() {
	c, _ := kubetick.New()
	_ = c.ApplyYAML([]byte(`
apiVersion: v1
kind: Pod
metadata: {name: web-0, labels: {app: web}, annotations: {kubetick.io/ready-after: 90s}}
spec: {containers: [{name: app, image: "web:v1"}]}
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec: {selector: {app: web}, ports: [{port: 80}]}`))
	for range 2 {
		_ = c.Advance(time.Minute)
		slices, _ := kubetick.List[discoveryv1.EndpointSlice](c, kubetick.Labels("kubernetes.io/service-name=web"))
		endpoint := slices[0].Endpoints[0]
		fmt.Println(endpoint.TargetRef.Name, "ready:", *endpoint.Conditions.Ready)
	}
	// Output:
	// web-0 ready: false
	// web-0 ready: true
}
