package statefulset_test

import (
	"fmt"
	"time"

	"github.com/kubetick/kubetick"
)

// Each pod is made once the one before it is ready.
func Example() {
	c, _ := kubetick.New()
	_ = c.ApplyYAML([]byte(`
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db}
spec:
  replicas: 3
  selector: {matchLabels: {app: db}}
  template:
    metadata: {labels: {app: db}}
    spec: {containers: [{name: app, image: "db:v1"}]}`))
	_ = c.Advance(time.Minute)
	pods, _ := c.List("pods")
	for _, pod := range pods {
		fmt.Println(pod.GetName(), "made at", pod.GetCreationTimestamp().UTC().Format("04:05"))
	}
	// Output:
	// db-0 made at 00:00
	// db-1 made at 00:01
	// db-2 made at 00:02
}
