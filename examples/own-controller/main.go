// Your own controller: it restarts a Deployment whenever the ConfigMap of the same
// name changes, by copying the data into the pod template. A watch shows the effect.
package main

import (
	"context"
	"fmt"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/examples/internal/lesson"
)

const manifest = `
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 1
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: "web:v1"}]}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: web}
data: {mode: fast}
`

// reloader is given only a name. It reads the state and closes the gap, so running it twice does no harm.
func reloader(c *kubetick.Cluster) kubetick.Loop {
	return kubetick.Loop{For: "configmaps", Reconcile: func(key kubetick.Key) (time.Duration, error) {
		settings, err := kubetick.Get[corev1.ConfigMap](c.In(key.Namespace), key.Name)
		if err == nil {
			err = kubetick.Edit(c.In(key.Namespace), key.Name, func(d *appsv1.Deployment) { d.Spec.Template.Annotations = settings.Data })
		}
		if apierrors.IsNotFound(err) {
			return 0, nil
		}
		return 0, err
	}}
}

func main() {
	c := lesson.Must(kubetick.New())
	lesson.Check(c.AddLoop("reloader", reloader))
	lesson.Check(c.ApplyYAML([]byte(manifest)))
	lesson.Check(c.Advance(time.Minute))

	running := lesson.Must(kubetick.Watch[corev1.Pod](context.Background(), c, kubetick.Fields("status.phase=Running")))
	lesson.Check(c.Patch("configmap/web", "data: {mode: careful}"))
	lesson.Check(c.Advance(time.Minute))
	for _, event := range lesson.Must(running.Drain()) {
		fmt.Println(event.Type, event.Object.Name, event.Object.Annotations)
	}
}
