// A mistyped image stalls a rollout without taking the service down. Kubernetes
// reports the stall after ten minutes but never rolls back by itself; undo does.
package main

import (
	"fmt"
	"time"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/examples/internal/lesson"
)

const manifest = `
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, annotations: {kubernetes.io/change-cause: first release}}
spec:
  replicas: 3
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: "nginx:1.14.2"}]}
`

func main() {
	c := lesson.Must(kubetick.New())
	lesson.Check(c.Behave(kubetick.Pods{Image: "nginx:1.161"}, kubetick.PullFails()))
	lesson.Check(c.ApplyYAML([]byte(manifest)))
	lesson.Check(c.AwaitRollout("deployment/web", time.Minute))

	lesson.Check(c.SetImage("deployment/web", "app=nginx:1.161"))
	lesson.Check(c.Annotate("deployment/web", "kubernetes.io/change-cause=upgrade to 1.16.1"))
	fmt.Println(c.AwaitRollout("deployment/web", time.Hour))
	fmt.Print(lesson.Must(c.Table("pods")))
	printHistory(c)

	lesson.Check(c.RolloutUndo("deployment/web", 0))
	lesson.Check(c.Settle())
	fmt.Println(lesson.Must(c.RolloutStatus("deployment/web")))
	printHistory(c)
}

func printHistory(c *kubetick.Cluster) {
	for _, revision := range lesson.Must(c.RolloutHistory("deployment/web")) {
		fmt.Printf("revision %d: %s (%s)\n", revision.Number, revision.Template.Spec.Containers[0].Image, revision.ChangeCause)
	}
}
