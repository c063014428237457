package node_test

import (
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick"
)

// A silent node is closed to new pods after 50 s, and to its own 5 s later.
func Example() {
	c, _ := kubetick.New()
	_ = c.FailNodes("node-1")
	for _, wait := range []time.Duration{49 * time.Second, time.Second, 5 * time.Second} {
		_ = c.Advance(wait)
		node, _ := kubetick.Get[corev1.Node](c, "node-1")
		fmt.Println(c.Now().Format("04:05"), "taints:", len(node.Spec.Taints))
	}
	// Output:
	// 00:49 taints: 0
	// 00:50 taints: 1
	// 00:55 taints: 2
}
