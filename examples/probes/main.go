// Probes shows that Kubernetes knows of a program only what its probes tell it.
// The program needs 45 s before it answers, and gets four different sets of probes.
package main

import (
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/examples/internal/lesson"
)

const manifest = `
apiVersion: v1
kind: Service
metadata: {name: shop}
spec:
  selector: {app: shop}
  ports: [{port: 80}]
---
apiVersion: v1
kind: Pod
metadata:
  name: shop
  labels: {app: shop}
  annotations: {kubetick.io/answer-after: 45s}
spec:
  containers: [{name: app, image: "shop:v1", %s}]
`

const (
	readiness = "readinessProbe: {httpGet: {port: 80}}, "
	liveness  = "livenessProbe: {httpGet: {port: 80}}, "
	startup   = "startupProbe: {httpGet: {port: 80}, failureThreshold: 12}, "
)

func main() {
	// The pod is Ready at once, so it gets requests that it cannot answer.
	watch("No probe", "")
	// Ready now means what it says.
	watch("Readiness", readiness)
	// Three failures, 10 s apart, kill the program before it can answer. Each restart begins from nothing.
	watch("And liveness", readiness+liveness)
	// A startup probe holds the other two back, for up to 120 s.
	watch("And startup", readiness+liveness+startup)
}

// watch sends a request each second for five minutes.
func watch(name, probes string) {
	c := lesson.Must(kubetick.New())
	lesson.Check(c.ApplyYAML(fmt.Appendf(nil, manifest, probes)))
	var status corev1.ContainerStatus
	answered, readyInVain := 0, 0
	for range 300 {
		lesson.Check(c.Advance(time.Second))
		status = lesson.Must(kubetick.Get[corev1.Pod](c, "shop")).Status.ContainerStatuses[0]
		if _, err := c.Request("shop"); err == nil {
			answered++
		} else if status.Ready {
			readyInVain++
		}
	}
	fmt.Printf("%-13s answers for %3d s, is ready and does not for %2d s, restarts %d times\n", name, answered, readyInVain, status.RestartCount)
}
