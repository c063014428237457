// Pausing a rollout just after it starts leaves one new pod among the old ones: a canary.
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
metadata: {name: web}
spec:
  replicas: 5
  strategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: "web:v1"}]}
`

func main() {
	c := lesson.Must(kubetick.New())
	lesson.Check(c.ApplyYAML([]byte(manifest)))
	lesson.Check(c.AwaitRollout("deployment/web", time.Minute))

	lesson.Check(c.SetImage("deployment/web", "app=web:v2"))
	lesson.Check(c.Settle())
	lesson.Check(c.RolloutPause("deployment/web"))
	lesson.Check(c.Advance(time.Hour))
	fmt.Print("# An hour after the pause\n", lesson.Must(c.Table("replicasets", kubetick.Wide())))

	lesson.Check(c.RolloutResume("deployment/web"))
	lesson.Check(c.AwaitRollout("deployment/web", time.Minute))
	fmt.Print("# Resumed\n", lesson.Must(c.Table("replicasets", kubetick.Wide())))
}
