package daemonset_test

import (
	"fmt"
	"time"

	"github.com/kubetick/kubetick"
)

// A new node gets its pod.
func Example() {
	c, _ := kubetick.New(kubetick.WithNodes(2))
	_ = c.ApplyYAML([]byte(`
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec: {containers: [{name: app, image: "agent:v1"}]}`))
	_ = c.Advance(time.Minute)
	_, _ = c.AddNodes(kubetick.Nodes{Count: 1})
	_ = c.Advance(time.Minute)
	table, _ := c.Table("daemonsets")
	fmt.Print(table)
	// Output:
	// NAME    DESIRED   CURRENT   READY   UP-TO-DATE   AVAILABLE   NODE SELECTOR   AGE
	// agent   3         3         3       3            3           <none>          2m
}
