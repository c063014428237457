package gc_test

import (
	"fmt"
	"time"

	"github.com/kubetick/kubetick"
)

// Pods go with their owner, unless they are orphaned.
func Example() {
	c, _ := kubetick.New()
	_ = c.ApplyYAML([]byte(`
apiVersion: apps/v1
kind: ReplicaSet
metadata: {name: gone}
spec:
  selector: {matchLabels: {app: gone}}
  template:
    metadata: {labels: {app: gone}}
    spec: {containers: [{name: app, image: "gone:v1"}]}
---
apiVersion: apps/v1
kind: ReplicaSet
metadata: {name: orphaned}
spec:
  selector: {matchLabels: {app: orphaned}}
  template:
    metadata: {labels: {app: orphaned}}
    spec: {containers: [{name: app, image: "orphaned:v1"}]}`))
	_ = c.Advance(time.Minute)
	_ = c.Delete("replicaset/gone")
	_ = c.Delete("replicaset/orphaned", kubetick.Orphan())
	_ = c.Advance(time.Minute)
	pods, _ := c.List("pods")
	for _, pod := range pods {
		fmt.Println(pod.GetLabels()["app"], "has", len(pod.GetOwnerReferences()), "owners")
	}
	// Output:
	// orphaned has 0 owners
}
