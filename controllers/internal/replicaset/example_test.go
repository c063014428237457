package replicaset_test

import (
	"fmt"

	"github.com/kubetick/kubetick"
)

// A pod that stops matching is released, and replaced.
func Example() {
	c, _ := kubetick.New()
	_ = c.ApplyYAML([]byte(`
apiVersion: apps/v1
kind: ReplicaSet
metadata: {name: web}
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: "web:v1"}]}`))
	_ = c.Settle()
	pods, _ := c.List("pods")
	_ = c.Label("pod/"+pods[0].GetName(), "app=debug")
	_ = c.Settle()
	pods, _ = c.List("pods")
	owned, _ := c.List("pods", kubetick.Labels("app=web"))
	fmt.Println(len(pods), "pods, of which", len(owned), "are the ReplicaSet's")
	// Output:
	// 3 pods, of which 2 are the ReplicaSet's
}
