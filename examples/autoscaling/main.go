// Autoscaling follows a HorizontalPodAutoscaler through a day of load, and then
// through a sudden spike, to show that it grows quickly and shrinks slowly.
package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/examples/internal/lesson"
	"github.com/kubetick/kubetick/journal"
)

// Each pod asks for one CPU, and the autoscaler aims to have half of that used.
const manifest = `
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: app, image: "web:v1", resources: {requests: {cpu: 1}}}]
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: web}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  minReplicas: 2
  maxReplicas: 12
  metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 50}}}]
`

func main() {
	c := lesson.Must(kubetick.New(kubetick.WithNodes(4)))
	lesson.Check(c.ApplyYAML([]byte(manifest)))

	// The load is a total. Ready pods share it, so each new pod relieves the others.
	lesson.Check(c.SetLoad("deployment/web", "cpu", kubetick.Ramps(
		kubetick.At(0, "600m"), kubetick.At(6*time.Hour, "600m"), kubetick.At(12*time.Hour, "4"), kubetick.At(18*time.Hour, "7"),
	).Every(24*time.Hour)))
	fmt.Println("A day. At night the minimum holds, and at the peak the maximum:")
	for range 8 {
		lesson.Check(c.Advance(3 * time.Hour))
		show(c)
	}

	lesson.Check(c.Advance(time.Hour))
	lesson.Check(c.SetLoad("deployment/web", "cpu", kubetick.Steps(kubetick.At(0, "5"), kubetick.At(2*time.Minute, "600m"))))
	fmt.Println("\nA spike of two minutes. Pods double every 15 s, and stay for 5 minutes after it:")
	stop := c.Trace(printRescale)
	lesson.Check(c.Advance(10 * time.Minute))
	stop()
}

func show(c *kubetick.Cluster) {
	pods := lesson.Must(c.Usage())
	fmt.Printf("%s %2d pods at %s each %s\n", c.Now().Format("15:04"), len(pods), &pods[0].Containers[0].CPU, strings.Repeat("#", len(pods)))
}

func printRescale(r *journal.Record) {
	if r.Reason().Name == "SuccessfulRescale" {
		fmt.Printf("%s %s\n", r.Time().Format(time.TimeOnly), r.Message())
	}
}
