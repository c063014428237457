package kubelet_test

import (
	"testing"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/testing/simtest"
)

func TestAPodFollowsTheAddressOfAReplacedNode(t *testing.T) {
	s := simtest.New(t, kubetick.WithNodes(1))
	s.Load(simtest.Workload{Kind: "Pod", Name: "web"}.YAML())
	s.Pass(5)
	was := simtest.Get[corev1.Pod](s, "web").Status.HostIP
	s.Do(s.RemoveNodes("node-1"))
	s.Load("{apiVersion: v1, kind: Node, metadata: {name: node-1}}")
	is := simtest.Get[corev1.Pod](s, "web").Status.HostIP
	require.NotEqual(t, was, is)
	require.Contains(t, simtest.Get[corev1.Node](s, "node-1").Status.Addresses, corev1.NodeAddress{Type: corev1.NodeInternalIP, Address: is})
}
