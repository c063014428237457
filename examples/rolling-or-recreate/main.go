// One update under the two strategies, in two forks of one cluster.
// RollingUpdate keeps serving; Recreate is done sooner, and is down meanwhile.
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
  replicas: 10
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: "web:v1"}]}
`

func main() {
	start := lesson.Must(kubetick.New())
	lesson.Check(start.Behave(kubetick.Pods{}, kubetick.StartAfter(3*time.Second)))
	lesson.Check(start.ApplyYAML([]byte(manifest)))
	lesson.Check(start.AwaitRollout("deployment/web", time.Minute))

	for _, strategy := range []string{"{type: RollingUpdate}", "{type: Recreate, rollingUpdate: null}"} {
		c := lesson.Must(start.Fork())
		lesson.Check(c.Patch("deployment/web", "spec: {strategy: "+strategy+"}"))
		lesson.Check(c.SetImage("deployment/web", "app=web:v2"))
		lesson.Check(c.Settle())

		var available []int32
		for !lesson.Must(c.RolloutStatus("deployment/web")).Done {
			available = append(available, lesson.Must(kubetick.Get[appsv1.Deployment](c, "web")).Status.AvailableReplicas)
			lesson.Check(c.Tick())
		}
		fmt.Printf("%s\n  available each second: %v\n", strategy, available)
	}
}
