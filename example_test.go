package kubetick_test

import (
	"fmt"
	"time"

	"github.com/kubetick/kubetick"
)

// A fork tries a change, and leaves its parent as it was.
func Example() {
	c, _ := kubetick.New(kubetick.WithNodes(3))
	_ = c.ApplyYAML([]byte(`
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 3
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: "web:v1"}]}`))
	_ = c.AwaitRollout("deployment/web", time.Minute)

	trial, _ := c.Fork()
	_ = trial.Scale("deployment/web", 5)
	_ = trial.Advance(24 * time.Hour)

	for _, cluster := range []*kubetick.Cluster{c, trial} {
		pods, _ := cluster.List("pods")
		fmt.Println(len(pods), "pods at", cluster.Now().Format(time.DateTime))
	}
	// Output:
	// 3 pods at 2000-01-01 00:00:01
	// 5 pods at 2000-01-02 00:00:01
}
