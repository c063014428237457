// A DaemonSet has no replicas: it keeps one pod on each node that suits it, as nodes come, change and go.
package main

import (
	"fmt"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/examples/internal/lesson"
)

const manifest = `
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: logs}
spec:
  selector: {matchLabels: {app: logs}}
  template:
    metadata: {labels: {app: logs}}
    spec:
      nodeSelector: {kubernetes.io/os: linux}
      containers: [{name: shipper, image: "shipper:v1"}]
`

func main() {
	controlPlane := kubetick.Nodes{Count: 1, Taints: []corev1.Taint{{Key: "node-role.kubernetes.io/control-plane", Effect: corev1.TaintEffectNoSchedule}}}
	c := lesson.Must(kubetick.New(kubetick.WithNodeGroups(controlPlane, kubetick.Nodes{Count: 2})))

	lesson.Check(c.ApplyYAML([]byte(manifest)))
	show(c, "node-1 is the control plane, and its taint keeps the pod off.")

	lesson.Must(c.AddNodes(kubetick.Nodes{Count: 1}))
	show(c, "A new node gets a pod without anybody asking.")

	lesson.Check(c.Label("node/node-2", "kubernetes.io/os=windows"))
	show(c, "A node that stops matching the nodeSelector loses its pod.")

	lesson.Check(c.Patch("node/node-3", "spec: {taints: [{key: maintenance, effect: NoSchedule}]}"))
	show(c, "A NoSchedule taint only bars new pods, so this one stays. Even the status has not noticed.")

	lesson.Check(c.Label("daemonset/logs", "team=platform"))
	show(c, "Once anything wakes the controller, it counts that pod as misscheduled.")

	lesson.Check(c.Delete("node/node-3"))
	show(c, "A deleted node's pod is collected, and no other node gets a second.")

	lesson.Check(c.Patch("daemonset/logs", "spec: {template: {spec: {tolerations: [{operator: Exists}]}}}"))
	show(c, "A pod that tolerates every taint runs on the control plane too.")
}

func show(c *kubetick.Cluster, moral string) {
	lesson.Check(c.Advance(2 * time.Minute))
	var nodes []string
	for _, pod := range lesson.Must(kubetick.List[corev1.Pod](c)) {
		nodes = append(nodes, pod.Spec.NodeName)
	}
	slices.Sort(nodes)
	status := lesson.Must(kubetick.Get[appsv1.DaemonSet](c, "logs")).Status
	fmt.Printf("%s\n  desired %d, misscheduled %d, pods on %v\n", moral, status.DesiredNumberScheduled, status.NumberMisscheduled, nodes)
}
