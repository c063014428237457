// A ReplicaSet knows its pods only by their labels. It replaces one that is
// deleted, lets go of one that is relabelled, and takes it back when it matches again.
package main

import (
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/examples/internal/lesson"
)

const manifest = `
apiVersion: apps/v1
kind: ReplicaSet
metadata: {name: web}
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: "web:v1"}]}
`

func main() {
	c := lesson.Must(kubetick.New())
	after := func(what string, err error) {
		lesson.Check(err)
		lesson.Check(c.Advance(10 * time.Second))
		fmt.Printf("# %s\n%s", what, lesson.Must(c.Table("pods", kubetick.ShowLabels())))
	}
	after("Two replicas", c.ApplyYAML([]byte(manifest)))

	pods := lesson.Must(kubetick.List[corev1.Pod](c))
	after("A deleted pod is replaced", c.Delete("pod/"+pods[0].Name))
	after("A relabelled pod runs on, and is replaced too", c.Label("pod/"+pods[1].Name, "app=debug"))
	after("Labelled back, it is one too many, and a newer pod goes", c.Label("pod/"+pods[1].Name, "app=web"))
}
