package binder_test

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick"
)

// A pod that fits nowhere is bound once a node has room for it.
func Example() {
	c, _ := kubetick.New(kubetick.WithNodes(0))
	_ = c.ApplyYAML([]byte(`
apiVersion: v1
kind: Pod
metadata: {name: big}
spec: {containers: [{name: app, image: "web:v1", resources: {requests: {cpu: 3}}}]}`))
	_ = c.Settle()
	pod, _ := kubetick.Get[corev1.Pod](c, "big")
	fmt.Println(pod.Status.Conditions[0].Reason)

	_, _ = c.AddNodes(kubetick.Nodes{Count: 1})
	_ = c.Settle()
	pod, _ = kubetick.Get[corev1.Pod](c, "big")
	fmt.Println(pod.Spec.NodeName)
	// Output:
	// Unschedulable
	// node-1
}
