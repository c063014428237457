package node_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/testing/simtest"
)

const everyNode = "kubernetes.io/os=linux"

func pod(name, spec string) string {
	return simtest.Workload{Kind: "Pod", Name: name, Pod: spec}.YAML()
}

func web(replicas int) string {
	return simtest.Workload{Name: "web", Spec: fmt.Sprintf("replicas: %d", replicas)}.YAML()
}

func add(s *simtest.Sim, group kubetick.Nodes) {
	_, err := s.AddNodes(group)
	s.Do(err)
}

// health returns a node's readiness and its taints.
func health(s *simtest.Sim, name string) string {
	node := simtest.Get[corev1.Node](s, name)
	var words []string
	for _, c := range node.Status.Conditions {
		if c.Type == corev1.NodeReady {
			words = append(words, string(c.Status))
		}
	}
	for _, taint := range node.Spec.Taints {
		words = append(words, strings.TrimPrefix(taint.ToString(), "node.kubernetes.io/"))
	}
	return strings.Join(words, " ")
}

// evicting counts the nodes that have a NoExecute taint.
func evicting(s *simtest.Sim) (count int) {
	for _, node := range s.All("nodes") {
		count += strings.Count(health(s, node.GetName()), "NoExecute")
	}
	return count
}

func setCondition(s *simtest.Sim, name string, kind corev1.NodeConditionType, status corev1.ConditionStatus) {
	node := simtest.Get[corev1.Node](s, name)
	for i := range node.Status.Conditions {
		if node.Status.Conditions[i].Type == kind {
			node.Status.Conditions[i].Status = status
		}
	}
	_, err := kubetick.UpdateStatus(s.Cluster, node)
	s.Do(err)
}

func requireIdle(t *testing.T, s *simtest.Sim) {
	t.Helper()
	next, busy := s.Clock().Next()
	require.False(t, busy, "something wakes at %s", next)
}

func TestSilentNode(t *testing.T) {
	s := simtest.New(t, kubetick.WithNodes(1))
	s.Load(web(1))
	s.Pass(6)
	add(s, kubetick.Nodes{Count: 2})
	s.Do(s.FailNodes("node-1"))
	s.Pass(49)
	assert.Equal(t, "True", health(s, "node-1"))
	s.Expect("pod", "pod web-<h1>-* owner=ReplicaSet web:v1 Running ready")
	s.Pass(1)
	assert.Equal(t, "Unknown unreachable:NoSchedule", health(s, "node-1"))
	s.Expect("pod", "pod web-<h1>-* owner=ReplicaSet web:v1 Running unready")
	for _, c := range simtest.Get[corev1.Node](s, "node-1").Status.Conditions {
		assert.Equal(t, "Unknown NodeStatusUnknown Kubelet stopped posting node status.", fmt.Sprint(c.Status, " ", c.Reason, " ", c.Message))
	}
	s.Pass(5)
	assert.Equal(t, "Unknown unreachable:NoSchedule unreachable:NoExecute", health(s, "node-1"))
	s.Pass(299)
	assert.Equal(t, "node-1=1", s.Placement("app=web"))
	s.Pass(600)
	s.Expect("pod", `
		pod web-<h1>-* owner=ReplicaSet deleting web:v1 Running unready DeletionByTaintManager
		pod web-<h1>-* owner=ReplicaSet web:v1 Running ready`)
	assert.Equal(t, "00:06:01", s.Pods("app=web")[0].CreationTimestamp.Format(time.TimeOnly))
	requireIdle(t, s)
	s.Do(s.RecoverNodes("node/node-1"))
	assert.Equal(t, "True", health(s, "node-1"))
	s.Expect("pod", "pod web-<h1>-* owner=ReplicaSet web:v1 Running ready")
}

func TestNodeReturnsInTime(t *testing.T) {
	s := simtest.New(t)
	s.Load(pod("a", "nodeName: node-1"))
	s.Pass(5)
	s.Do(s.FailNodes("node-1"))
	s.Pass(40)
	s.Do(s.RecoverNodes("node-1"))
	requireIdle(t, s)
	s.Do(s.FailNodes("node-1"))
	s.Pass(40)
	assert.Equal(t, "True", health(s, "node-1"), "the grace period starts again")
	s.Pass(314)
	s.Do(s.RecoverNodes("node-1"))
	s.Pass(600)
	s.Expect("pod", "pod a web:v1 Running ready")
	s.ExpectEvents("Pod", "NodeNotReady TaintManagerEviction", `
		a Normal TaintManagerEviction: Cancelling deletion of Pod default/a
		a Warning NodeNotReady: Node is not ready`)
}

func TestNodeThatNeverPosts(t *testing.T) {
	s := simtest.New(t)
	s.Load(`{apiVersion: v1, kind: Node, metadata: {name: mute, labels: {kubernetes.io/os: linux}, annotations: {kubetick.io/down: "true"}}}`)
	s.Pass(59)
	assert.Empty(t, health(s, "mute"))
	s.Pass(1)
	node := simtest.Get[corev1.Node](s, "mute")
	assert.Equal(t, "NodeStatusNeverUpdated", node.Status.Conditions[0].Reason)
	assert.Equal(t, "linux", node.Labels["beta.kubernetes.io/os"])
}

func TestTaintsFollowConditions(t *testing.T) {
	s := simtest.New(t)
	s.Do(s.Cordon("node-1"))
	setCondition(s, "node-1", corev1.NodeDiskPressure, corev1.ConditionTrue)
	assert.Equal(t, "True unschedulable:NoSchedule disk-pressure:NoSchedule", health(s, "node-1"))
	s.Do(s.Uncordon("node-1"))
	setCondition(s, "node-1", corev1.NodeDiskPressure, corev1.ConditionFalse)
	s.Do(s.Taint("node-1", "node.kubernetes.io/unreachable:NoExecute"))
	assert.Equal(t, "True", health(s, "node-1"))

	setCondition(s, "node-1", corev1.NodeReady, corev1.ConditionFalse)
	assert.Equal(t, "False not-ready:NoSchedule", health(s, "node-1"))
	s.Pass(5)
	assert.Equal(t, "False not-ready:NoSchedule not-ready:NoExecute", health(s, "node-1"))
	s.Do(s.FailNodes("node-1"))
	s.Pass(50)
	assert.Equal(t, "Unknown unreachable:NoSchedule unreachable:NoExecute", health(s, "node-1"))
}

// The rates are Kubernetes' documented defaults: a node every 10 s, but with 55% of a zone down, one
// every 100 s if it has over 50 nodes and otherwise none. No recording has that many nodes.
func TestEvictionRate(t *testing.T) {
	lost := map[string]string{"lost": "yes"}
	excluded := map[string]string{"node.kubernetes.io/exclude-disruption": ""}
	// The counts are of tainted nodes 55, 65, 75 and 155 seconds after the failure.
	for name, c := range map[string]struct {
		groups []kubetick.Nodes
		want   []int
	}{
		"under 55% of a zone":      {[]kubetick.Nodes{{Count: 10, Labels: lost}, {Count: 9}}, []int{1, 2, 3, 10}},
		"55% of a small zone":      {[]kubetick.Nodes{{Count: 11, Labels: lost}, {Count: 9}}, []int{0, 0, 0, 0}},
		"two nodes of three":       {[]kubetick.Nodes{{Count: 2, Labels: lost}, {Count: 1}}, []int{1, 2, 2, 2}},
		"most of a zone of 50":     {[]kubetick.Nodes{{Count: 30, Labels: lost}, {Count: 20}}, []int{0, 0, 0, 0}},
		"most of a zone of 51":     {[]kubetick.Nodes{{Count: 30, Labels: lost}, {Count: 21}}, []int{1, 1, 1, 2}},
		"a whole zone":             {[]kubetick.Nodes{{Count: 5, Labels: lost, Zone: "a"}, {Count: 1, Zone: "b"}}, []int{1, 2, 3, 5}},
		"each zone has its rate":   {[]kubetick.Nodes{{Count: 3, Labels: lost, Zone: "a"}, {Count: 3, Labels: lost, Zone: "b"}, {Count: 1}}, []int{2, 4, 6, 6}},
		"every node":               {[]kubetick.Nodes{{Count: 2, Labels: lost, Zone: "a"}, {Count: 2, Labels: lost, Zone: "b"}}, []int{0, 0, 0, 0}},
		"all but an excluded node": {[]kubetick.Nodes{{Count: 2, Labels: lost}, {Count: 1, Labels: excluded}}, []int{0, 0, 0, 0}},
	} {
		t.Run(name, func(t *testing.T) {
			s := simtest.New(t, kubetick.WithNodeGroups(c.groups...))
			s.Do(s.FailNodes("lost=yes"))
			var got []int
			for _, seconds := range []int{55, 10, 10, 80} {
				s.Pass(seconds)
				got = append(got, evicting(s))
			}
			assert.Equal(t, c.want, got)
			s.Pass(3600)
			requireIdle(t, s)
		})
	}
}

func TestHaltWhenEveryNodeIsDown(t *testing.T) {
	s := simtest.New(t, kubetick.WithNodes(2))
	s.Load(pod("a", "nodeName: node-1"))
	s.Pass(5)
	s.Do(s.FailNodes("node-1"))
	s.Pass(100)
	require.Equal(t, 1, evicting(s))
	s.Do(s.FailNodes(everyNode))
	s.Pass(3600)
	assert.Equal(t, "Unknown unreachable:NoSchedule", health(s, "node-1"))
	s.Expect("pod", "pod a web:v1 Running unready")

	fork, err := s.Fork()
	require.NoError(t, err)
	f := simtest.Wrap(t, fork)
	f.Do(f.RecoverNodes("node-2"))
	f.Pass(9)
	assert.Equal(t, 0, evicting(f))
	f.Pass(301)
	f.Expect("pod", "pod a deleting web:v1 Running unready DeletionByTaintManager")
	s.Pass(400)
	s.Expect("pod", "pod a web:v1 Running unready")
}
