// Node-failure shows why a dead node costs capacity for six minutes, what a
// shorter toleration buys, and how a planned drain keeps within a budget.
package main

import (
	"fmt"
	"time"

	appsv1 "k8s.io/api/apps/v1"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/examples/internal/lesson"
)

const manifest = `
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 6
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}, annotations: {kubetick.io/start-after: 8s}}
    spec:
      containers: [{name: app, image: "web:v1"}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: web}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: web}}}
`

const impatient = `
spec:
  template:
    spec:
      tolerations: [{key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 30}]
`

func main() {
	c := lesson.Must(kubetick.New(kubetick.WithNodes(3)))
	lesson.Check(c.ApplyYAML([]byte(manifest)))
	lesson.Check(c.AwaitRollout("deployment/web", time.Minute))

	fmt.Println("A node dies. It takes 50s to notice, 5s to taint it, and its pods tolerate that for 300s:")
	crash := lesson.Must(c.Fork())
	lesson.Check(crash.FailNodes("node-1"))
	follow(crash)
	fmt.Print(lesson.Must(crash.Table("nodes")))
	fmt.Println("Only its kubelet can confirm that the old pods have stopped:")
	fmt.Print(lesson.Must(crash.Table("pods", kubetick.Fields("spec.nodeName=node-1"))))

	fmt.Println("\nThe same failure, for pods that tolerate it for 30s:")
	tuned := lesson.Must(c.Fork())
	lesson.Check(tuned.Patch("deployment/web", impatient))
	lesson.Check(tuned.AwaitRollout("deployment/web", time.Minute))
	lesson.Check(tuned.FailNodes("node-1"))
	follow(tuned)

	fmt.Println("\nA drain asks the budget first, so it moves one pod at a time:")
	lesson.Check(c.Drain("node-1"))
	lesson.Check(c.Settle())
	fmt.Println(lesson.Must(c.DrainStatus("node-1")))
	follow(c)
	fmt.Println(lesson.Must(c.DrainStatus("node-1")))
}

// follow lets ten minutes pass, and prints each change in the number of ready pods.
func follow(c *kubetick.Cluster) {
	start, last := c.Now(), int32(-1)
	for range 600 {
		if ready := lesson.Must(kubetick.Get[appsv1.Deployment](c, "web")).Status.ReadyReplicas; ready != last {
			fmt.Printf("  after %s: %d of 6 ready\n", c.Now().Sub(start), ready)
			last = ready
		}
		lesson.Check(c.Tick())
	}
}
