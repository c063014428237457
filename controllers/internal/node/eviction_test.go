package node_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/controllers/internal/node"
	"github.com/kubetick/kubetick/internal/testing/simtest"
)

func tolerating(key string, seconds int) string {
	return fmt.Sprintf("{key: %s, operator: Exists, effect: NoExecute, tolerationSeconds: %d}", key, seconds)
}

func TestNoExecuteTaint(t *testing.T) {
	s := simtest.New(t, kubetick.WithNodes(1))
	s.Load(simtest.Workload{Kind: "Pod", Name: "intolerant", Annotations: "kubetick.io/stop-after: 10s"}.YAML(),
		pod("brief", "tolerations: ["+tolerating("repair", 12)+"]"), pod("longer", "tolerations: ["+tolerating("repair", 28)+"]"),
		pod("forever", "tolerations: [{key: repair, operator: Exists}]"))
	s.Pass(6)
	s.Do(s.Taint("node-1", "repair=true:NoExecute"))
	s.Expect("pod", `
		pod brief web:v1 Running ready
		pod forever web:v1 Running ready
		pod intolerant deleting web:v1 Running ready DeletionByTaintManager
		pod longer web:v1 Running ready`)
	s.Pass(11)
	assert.Len(t, s.All("pods"), 3)
	s.Pass(1)
	s.Do(s.Taint("node-1", "repair-"))
	requireIdle(t, s)
	s.Expect("pod", `
		pod forever web:v1 Running ready
		pod longer web:v1 Running ready`)
}

func TestCountdownAmongSeveralTaints(t *testing.T) {
	s := simtest.New(t, kubetick.WithNodes(1))
	s.Load(pod("both", "tolerations: ["+tolerating("a", 100)+", "+tolerating("b", 5)+"]"), pod("one", "tolerations: ["+tolerating("a", 100)+"]"))
	s.Pass(2)
	s.Do(s.Taint("node-1", "a:NoExecute"))
	s.Pass(10)
	s.Do(s.Taint("node-1", "b:NoExecute"))
	s.Pass(89)
	s.Expect("pod", "pod both web:v1 Running ready")
	s.Pass(1)
	assert.Empty(t, s.All("pods"))
}

func TestPinnedReplicasAreEvictedAgainAndAgain(t *testing.T) {
	for seconds, lives := range map[int]int{12: 5, 0: 60} {
		s := simtest.New(t)
		s.Do(s.Taint("node-1", "broken=yes:NoExecute"))
		s.Load(simtest.Workload{Kind: "ReplicaSet", Name: "web", Pod: "nodeName: node-1, tolerations: [" + tolerating("broken", seconds) + "]"}.YAML())
		s.Pass(60)
		events, err := s.List("events", kubetick.Fields("reason=TaintManagerEviction"))
		require.NoError(t, err)
		assert.Len(t, events, lives)
		assert.Equal(t, "node-1=1", s.Placement("app=web"))
	}
}

func TestPodsOfAMissingNode(t *testing.T) {
	s := simtest.New(t)
	s.Load(pod("orphan", "nodeName: node-1"), pod("lucky", "nodeName: node-2"), pod("lost", "nodeName: nowhere"))
	s.Do(s.Patch("pod/orphan", "metadata: {finalizers: [example.com/keep]}"))
	s.Pass(25)
	s.Do(s.RemoveNodes("kubernetes.io/hostname in (node-1,node-2)"))
	s.Pass(34)
	assert.Len(t, s.All("pods"), 3)
	s.Pass(20)
	s.Load("{apiVersion: v1, kind: Node, metadata: {name: node-2}}")
	s.Expect("pod", `
		pod lucky web:v1 Running ready
		pod orphan web:v1 Running ready`)
	s.Pass(1)
	s.Expect("pod", `
		pod lucky web:v1 Running ready
		pod orphan deleting web:v1 Failed ready DeletionByPodGC`)
	requireIdle(t, s)
}

func TestOutOfServiceFreesTerminatingPods(t *testing.T) {
	s := simtest.New(t)
	s.Load(pod("early", "nodeName: node-1"), pod("late", "nodeName: node-1"), pod("tolerant", "nodeName: node-1, tolerations: [{operator: Exists}]"))
	s.Pass(2)
	s.Do(s.FailNodes("node-1"))
	s.Do(s.Delete("pod/early"))
	s.Do(s.Taint("node-1", corev1.TaintNodeOutOfService+"=nodeshutdown:NoExecute"))
	s.Pass(57)
	assert.Len(t, s.All("pods"), 3, "the node counted as ready at the last sweep")
	s.Pass(1)
	s.Expect("pod", "pod tolerant web:v1 Running unready")
	s.Do(s.Delete("pod/tolerant"))
	s.Pass(20)
	assert.Empty(t, s.All("pods"))
}

func TestTerminatingPodWithoutANodeFails(t *testing.T) {
	s := simtest.New(t)
	s.Load(pod("held", "nodeSelector: {disk: none}"))
	s.Do(s.Patch("pod/held", "metadata: {finalizers: [example.com/keep]}"))
	s.Do(s.Delete("pod/held"))
	assert.Equal(t, corev1.PodPending, simtest.Get[corev1.Pod](s, "held").Status.Phase)
	s.Pass(20)
	assert.Equal(t, corev1.PodFailed, simtest.Get[corev1.Pod](s, "held").Status.Phase)
	requireIdle(t, s)
}

func TestFinishedPodsAreBounded(t *testing.T) {
	s := simtest.New(t, kubetick.WithoutLoops("scheduler"))
	const last = node.MaxFinishedPods + 2
	for i := range last + 1 {
		p, err := kubetick.Create(s.Cluster, &corev1.Pod{
			ObjectMeta: metav1.ObjectMeta{Name: fmt.Sprint("p", i)}, Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "app", Image: "job:v1"}}},
		})
		require.NoError(t, err)
		if p.Status.Phase = corev1.PodFailed; i == last {
			p.Status.Reason = "Evicted"
		}
		_, err = kubetick.UpdateStatus(s.Cluster, p)
		require.NoError(t, err)
	}
	s.Pass(20)
	for i, kept := range map[int]bool{0: false, 1: false, 2: true, last - 1: true, last: false} {
		_, err := s.Get(fmt.Sprint("pod/p", i))
		assert.Equal(t, kept, err == nil, "pod %d", i)
	}
	requireIdle(t, s)
}
