package daemonset_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/testing/simtest"
	"github.com/kubetick/kubetick/journal"
)

// A test that is named after a recording asserts its values.

type workload = simtest.Workload

const (
	agent     = "daemonset/agent"
	slowStart = "kubetick.io/start-after: 8s"
	surgeTwo  = "updateStrategy: {rollingUpdate: {maxSurge: 2, maxUnavailable: 0}}"
)

func manifest(w workload) string {
	w.Kind, w.Name, w.Image = "DaemonSet", "agent", "agent:v1"
	return w.YAML()
}

func start(t testing.TB, nodes int, w workload) *simtest.Sim {
	s := simtest.New(t, kubetick.WithNodes(nodes))
	s.Load(manifest(w))
	s.Pass(12)
	return s
}

func addNode(s *simtest.Sim, node kubetick.Nodes) {
	node.Count = 1
	_, err := s.AddNodes(node)
	s.Do(err)
}

type counts struct{ desired, current, updated, ready, available, misscheduled int }

func status(s *simtest.Sim) counts {
	st := simtest.Get[appsv1.DaemonSet](s, "agent").Status
	return counts{
		int(st.DesiredNumberScheduled), int(st.CurrentNumberScheduled), int(st.UpdatedNumberScheduled),
		int(st.NumberReady), int(st.NumberAvailable), int(st.NumberMisscheduled),
	}
}

func nodeOf(pod *corev1.Pod) string {
	return pod.Spec.Affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution.NodeSelectorTerms[0].MatchFields[0].Values[0]
}

func breakPodOn(s *simtest.Sim, node string) {
	for _, pod := range s.Pods("") {
		if nodeOf(pod) == node {
			s.Do(s.Annotate("pod/"+pod.Name, "kubetick.io/ready-after=never"))
		}
	}
}

// versions returns each pod that is not being deleted as the number of its node and its tag, such as "2:v1".
func versions(s *simtest.Sim) string {
	var words []string
	for _, pod := range s.Pods("app=agent") {
		words = append(words, strings.TrimPrefix(nodeOf(pod), "node-")+strings.TrimPrefix(pod.Spec.Containers[0].Image, "agent"))
	}
	slices.Sort(words)
	return strings.Join(words, " ")
}

// wake has the set looked at, without changing its spec.
func wake(s *simtest.Sim) {
	s.Do(s.Annotate(agent, "woken="+simtest.Get[appsv1.DaemonSet](s, "agent").ResourceVersion))
}

func taint(s *simtest.Sim, node string, effect corev1.TaintEffect) {
	s.Do(s.Patch("node/"+node, fmt.Sprintf("spec: {taints: [{key: node-role.kubernetes.io/control-plane, effect: %s}]}", effect)))
}

func end(t *testing.T, s *simtest.Sim, pod *corev1.Pod, phase corev1.PodPhase) {
	pod.Status.Phase, pod.Status.Conditions = phase, nil
	_, err := kubetick.UpdateStatus(s.Cluster, pod)
	require.NoError(t, err)
	s.Do(nil)
}

func TestTutorialDaemonSet(t *testing.T) {
	s := simtest.New(t)
	taint(s, "node-1", corev1.TaintEffectNoSchedule)
	s.Load(manifest(workload{}))
	s.Pass(5)
	s.Expect("", `
		daemonset agent desiredNumberScheduled=2 currentNumberScheduled=2 updatedNumberScheduled=2 numberReady=2 numberAvailable=2
		pod agent-* owner=DaemonSet agent:v1 Running ready node=node-2
		pod agent-* owner=DaemonSet agent:v1 Running ready node=node-3`)
	addNode(s, kubetick.Nodes{})
	s.Pass(4)
	assert.Equal(t, "2:v1 3:v1 4:v1", versions(s))
	s.ExpectEvents("DaemonSet", "", "agent Normal SuccessfulCreate: Created pod: agent-*")
	s.Do(s.Delete(agent))
	s.Pass(4)
	assert.Empty(t, s.All("pods,controllerrevisions"))
}

func TestFollowsLabelsAndTaints(t *testing.T) {
	for name, pod := range map[string]string{
		"selector": "nodeSelector: {disk: ssd}",
		"affinity": "affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: disk, operator: Exists}]}]}}}",
	} {
		t.Run(name, func(t *testing.T) {
			s := start(t, 3, workload{Pod: pod})
			assert.Empty(t, versions(s))
			s.Do(s.Label("node/node-1", "disk=ssd"))
			s.Do(s.Label("node/node-2", "disk=ssd"))
			s.Pass(2)
			assert.Equal(t, "1:v1 2:v1", versions(s))
			s.Do(s.Label("node/node-1", "disk-"))
			taint(s, "node-2", corev1.TaintEffectNoSchedule)
			assert.Equal(t, "2:v1", versions(s))
			assert.Equal(t, counts{1, 1, 1, 1, 1, 0}, status(s), "the status lags")
			wake(s)
			assert.Equal(t, counts{misscheduled: 1}, status(s))
			taint(s, "node-2", corev1.TaintEffectNoExecute)
			assert.Empty(t, versions(s))
		})
	}
}

func TestNodeNameInTemplate(t *testing.T) {
	assert.Equal(t, "2:v1", versions(start(t, 3, workload{Pod: "nodeName: node-2"})))
}

func TestCordonedNode(t *testing.T) {
	s := simtest.New(t, kubetick.WithNodes(1))
	s.Do(s.Patch("node/node-1", "spec: {unschedulable: true}"))
	s.Load(manifest(workload{Pod: "hostNetwork: true, tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 5}]"}))
	s.Pass(4)
	assert.Equal(t, counts{1, 1, 1, 1, 1, 0}, status(s))
	var tolerated []string
	for _, toleration := range s.Pods("")[0].Spec.Tolerations {
		assert.Nil(t, toleration.TolerationSeconds)
		tolerated = append(tolerated, strings.TrimPrefix(toleration.Key, "node.kubernetes.io/")+":"+string(toleration.Effect))
	}
	assert.Equal(t, []string{
		"not-ready:NoExecute", "unreachable:NoExecute", "disk-pressure:NoSchedule", "memory-pressure:NoSchedule",
		"pid-pressure:NoSchedule", "unschedulable:NoSchedule", "network-unavailable:NoSchedule",
	}, tolerated)
}

func TestNoRoom(t *testing.T) {
	s := simtest.New(t)
	for _, node := range []string{"node-1", "node-3"} {
		s.Load(workload{Kind: "Pod", Name: "hog-" + node, Pod: "nodeName: " + node, Container: "resources: {requests: {cpu: 3800m}}"}.YAML())
	}
	s.Load(manifest(workload{Container: "resources: {requests: {cpu: 500m}}"}))
	s.Pass(4)
	assert.Equal(t, counts{3, 3, 3, 1, 1, 0}, status(s))
	s.Do(s.Delete("node/node-3"))
	assert.Equal(t, "1:v1 2:v1 3:v1", versions(s))
	wake(s)
	assert.Equal(t, "1:v1 2:v1", versions(s), "a pod that waits for a deleted node goes at the next look")
	s.Do(s.Delete("pod/hog-node-1"))
	s.Pass(15)
	assert.Equal(t, counts{2, 2, 2, 2, 2, 0}, status(s))
}

func TestDeletedNode(t *testing.T) {
	s := start(t, 2, workload{})
	s.Do(s.Delete("node/node-1"))
	assert.Equal(t, counts{2, 2, 2, 2, 2, 0}, status(s), "the status lags")
	s.Pass(90)
	assert.Equal(t, counts{1, 1, 1, 1, 1, 0}, status(s))
	s.Expect("pod", "pod agent-* owner=DaemonSet agent:v1 Running ready node=node-2")
}

func TestRollingMaxUnavailable(t *testing.T) {
	s := start(t, 5, workload{Spec: "updateStrategy: {rollingUpdate: {maxUnavailable: 30%}}", Annotations: slowStart})
	s.Do(s.SetImage(agent, "app=agent:v2"))
	s.Pass(4)
	assert.Equal(t, counts{5, 5, 2, 3, 3, 0}, status(s))
	assert.Equal(t, "1:v2 2:v2 3:v1 4:v1 5:v1", versions(s))
	s.Pass(9)
	assert.Equal(t, counts{5, 5, 4, 3, 3, 0}, status(s))
	s.Pass(8)
	rollout, err := s.RolloutStatus(agent)
	require.NoError(t, err)
	assert.Equal(t, `Waiting for daemon set "agent" rollout to finish: 4 of 5 updated pods are available...`, rollout.Message)
	s.Pass(9)
	assert.Equal(t, counts{5, 5, 5, 5, 5, 0}, status(s))
}

func TestRollingMaxSurge(t *testing.T) {
	s := start(t, 3, workload{Spec: surgeTwo, Annotations: slowStart})
	s.Do(s.SetImage(agent, "app=agent:v2"))
	s.Pass(4)
	assert.Equal(t, counts{3, 3, 0, 3, 3, 0}, status(s))
	assert.Equal(t, "1:v1 1:v2 2:v1 2:v2 3:v1", versions(s))
	s.Pass(9)
	assert.Equal(t, counts{3, 3, 2, 3, 3, 0}, status(s))
	assert.Equal(t, "1:v2 2:v2 3:v1 3:v2", versions(s))
	s.Pass(8)
	assert.Equal(t, "1:v2 2:v2 3:v2", versions(s))
}

// No new pod becomes ready, so each update stops at its budget. The rows follow Kubernetes' rules: both
// percentages round up, as daemonset-rolling-max-unavailable shows for one, and a broken pod is always replaced.
func TestUpdateBudgets(t *testing.T) {
	for _, c := range []struct {
		limits     string
		lastBroken bool
		want       string
	}{
		{"maxUnavailable: 26%", false, "1:v2 2:v2 3:v1 4:v1"},
		{"maxUnavailable: 50%", false, "1:v2 2:v2 3:v1 4:v1"},
		{"maxUnavailable: 9", false, "1:v2 2:v2 3:v2 4:v2"},
		{"maxUnavailable: 1", true, "1:v1 2:v1 3:v1 4:v2"},
		{"maxUnavailable: 2", true, "1:v2 2:v1 3:v1 4:v2"},
		{"maxUnavailable: 0, maxSurge: 1%", false, "1:v1 1:v2 2:v1 3:v1 4:v1"},
		{"maxUnavailable: 0, maxSurge: 26%", false, "1:v1 1:v2 2:v1 2:v2 3:v1 4:v1"},
		{"maxUnavailable: 0, maxSurge: 1", true, "1:v1 1:v2 2:v1 3:v1 4:v2"},
	} {
		s := start(t, 4, workload{Spec: "updateStrategy: {rollingUpdate: {" + c.limits + "}}"})
		s.Do(s.Behave(kubetick.Pods{Image: "agent:v2"}, kubetick.ReadyAfter(kubetick.Never)))
		if c.lastBroken {
			breakPodOn(s, "node-4")
		}
		s.Do(s.SetImage(agent, "app=agent:v2"))
		s.Pass(10)
		assert.Equal(t, c.want, versions(s), "%+v", c)
	}
}

func TestSurgeHostPort(t *testing.T) {
	s := start(t, 3, workload{Spec: surgeTwo, Container: "ports: [{containerPort: 9100, hostPort: 9100}]"})
	s.Do(s.SetImage(agent, "app=agent:v2"))
	s.Pass(3600)
	assert.Equal(t, counts{3, 3, 0, 3, 3, 0}, status(s))
	assert.Contains(t, s.Observe("pod"), "agent:v2 Pending unready unbound Unschedulable x2")
}

func TestSurgeDropsAnOldPodWhereNoNewOneMayStart(t *testing.T) {
	s := start(t, 2, workload{Spec: surgeTwo})
	taint(s, "node-1", corev1.TaintEffectNoSchedule)
	s.Do(s.SetImage(agent, "app=agent:v2"))
	s.Pass(4)
	assert.Equal(t, "2:v2", versions(s))
}

func TestSurgeKeepsSuchAPodWhileTooFewAreAvailable(t *testing.T) {
	s := start(t, 2, workload{Spec: surgeTwo})
	taint(s, "node-1", corev1.TaintEffectNoSchedule)
	s.Do(s.Behave(kubetick.Pods{Image: "agent:v2"}, kubetick.ReadyAfter(kubetick.Never)))
	breakPodOn(s, "node-2")
	s.Do(s.SetImage(agent, "app=agent:v2"))
	s.Pass(4)
	assert.Equal(t, "1:v1 2:v2", versions(s))
}

func TestRepeatedBadUpdates(t *testing.T) {
	s := start(t, 3, workload{})
	s.Do(s.Behave(kubetick.Pods{Image: "agent:bad*"}, kubetick.ReadyAfter(kubetick.Never)))
	for _, tag := range []string{"bad1", "bad2", "bad3"} {
		s.Do(s.SetImage(agent, "app=agent:"+tag))
		s.Pass(5)
		assert.Equal(t, counts{3, 3, 1, 2, 2, 0}, status(s))
		assert.Equal(t, "1:"+tag+" 2:v1 3:v1", versions(s))
	}
	s.Do(s.SetImage(agent, "app=agent:v2"))
	s.Pass(9)
	assert.Equal(t, "1:v2 2:v2 3:v2", versions(s))
}

func TestDeadNodeBlocksUpdate(t *testing.T) {
	s := start(t, 3, workload{})
	s.Do(s.Annotate("node/node-1", "kubetick.io/down=true"))
	s.Pass(65)
	assert.Equal(t, counts{2, 2, 2, 2, 2, 1}, status(s))
	s.Do(s.SetImage(agent, "app=agent:v2"))
	s.Pass(8)
	assert.Equal(t, "2:v1 3:v1", versions(s))
	s.Do(s.Patch(agent, "spec: {updateStrategy: {rollingUpdate: {maxUnavailable: 2}}}"))
	s.Pass(8)
	assert.Equal(t, counts{2, 2, 2, 2, 2, 1}, status(s))
	assert.Equal(t, "2:v2 3:v2", versions(s))
}

func TestOnDelete(t *testing.T) {
	s := start(t, 2, workload{Spec: "updateStrategy: {type: OnDelete}"})
	s.Do(s.SetImage(agent, "app=agent:v2"))
	s.Pass(4)
	assert.Equal(t, counts{2, 2, 0, 2, 2, 0}, status(s))
	s.Do(s.Delete("pod/" + s.Pods("")[0].Name))
	addNode(s, kubetick.Nodes{})
	s.Pass(4)
	assert.Equal(t, counts{3, 3, 2, 3, 3, 0}, status(s))
}

func TestMinReadySecondsPacesARestart(t *testing.T) {
	s := start(t, 2, workload{Spec: "minReadySeconds: 10"})
	began := s.Now()
	s.Do(s.RolloutRestart(agent))
	s.Pass(10)
	assert.Equal(t, counts{2, 2, 1, 2, 1, 0}, status(s))
	s.Do(s.AwaitRollout(agent, time.Minute))
	assert.Equal(t, 22*time.Second, s.Now().Sub(began))
}

func TestOrphanAndAdopt(t *testing.T) {
	s := start(t, 2, workload{})
	first := s.Pods("")
	s.Do(s.Delete(agent, kubetick.Orphan()))
	s.Expect("", "pod agent-* agent:v1 Running ready x2")
	s.Load(manifest(workload{}))
	assert.Equal(t, counts{2, 2, 2, 2, 2, 0}, status(s))
	assert.Equal(t, first[0].UID, s.Pods("")[0].UID)
	s.ExpectTable("controllerrevisions", "NAME CONTROLLER REVISION AGE\nagent-<h1> daemonset.apps/agent 1 12s")
}

func TestRelabelledPodIsReplacedAndDeletedOnItsReturn(t *testing.T) {
	s := start(t, 1, workload{})
	first := s.Pods("")[0]
	s.Do(s.Label("pod/"+first.Name, "app=debug"))
	s.Expect("pod", `
		pod agent-* agent:v1 Running ready
		pod agent-* owner=DaemonSet agent:v1 Pending unready node=node-1 ContainerCreating`)
	s.Do(s.Label("pod/"+first.Name, "app=agent"))
	require.Len(t, s.Pods(""), 1)
	assert.Equal(t, first.Name, s.Pods("")[0].Name, "the older pod stays")
}

func TestUndoHistory(t *testing.T) {
	s := start(t, 1, workload{Spec: "revisionHistoryLimit: 2"})
	then := func(err error) (revisions []string) {
		s.Do(err)
		s.Pass(5)
		history, err := s.RolloutHistory(agent)
		require.NoError(t, err)
		for _, r := range history {
			revisions = append(revisions, fmt.Sprint(r.Number, strings.TrimPrefix(r.Template.Spec.Containers[0].Image, "agent")))
		}
		return revisions
	}
	then(s.SetImage(agent, "app=agent:v2"))
	assert.Equal(t, []string{"1:v1", "2:v2", "3:v3"}, then(s.SetImage(agent, "app=agent:v3")))
	assert.Equal(t, []string{"2:v2", "3:v3", "4:v1"}, then(s.RolloutUndo(agent, 1)))
	assert.Equal(t, []string{"3:v3", "4:v1", "5:v4"}, then(s.SetImage(agent, "app=agent:v4")))
	assert.Equal(t, []string{"3:v3", "5:v4", "6:v1"}, then(s.RolloutUndo(agent, 0)))
	assert.Equal(t, "1:v1", versions(s))
}

func TestFinishedPodsAreReplaced(t *testing.T) {
	s := start(t, 2, workload{})
	end(t, s, s.Pods("")[0], corev1.PodFailed)
	end(t, s, s.Pods("")[0], corev1.PodSucceeded)
	s.Pass(2)
	assert.Equal(t, counts{2, 2, 2, 2, 2, 0}, status(s))
	events := s.Scrub(fmt.Sprint(s.Journal()))
	assert.Regexp(t, `Found failed daemon pod default/agent-\* on node node-\d, will try to kill it`, events)
	assert.Regexp(t, `Found succeeded daemon pod default/agent-\* on node node-\d, will try to delete it`, events)
}

func TestFailedPodsBackOff(t *testing.T) {
	s := simtest.New(t, kubetick.WithNodes(1))
	var kills []time.Time
	defer s.Trace(func(r *journal.Record) {
		if r.Reason().Name == "FailedDaemonPod" {
			kills = append(kills, r.Time())
		}
	})()
	// The node refuses each pod a second after it is made.
	s.Load(manifest(workload{Pod: "nodeName: node-1", Container: "resources: {requests: {cpu: 9}}"}))
	s.Pass(3000)
	var gaps []float64
	for i := 1; i < len(kills); i++ {
		gaps = append(gaps, kills[i].Sub(kills[i-1]).Seconds())
	}
	assert.Equal(t, []float64{1, 3, 5, 9, 17, 33, 65, 129, 257, 513, 901, 901}, gaps)
}

func TestRefusedPodsAreReportedAndRetried(t *testing.T) {
	s := start(t, 2, workload{Pod: "serviceAccountName: robot"})
	assert.Equal(t, counts{desired: 2}, status(s))
	s.ExpectEvents("DaemonSet", "", `agent Warning FailedCreate: Error creating: pods "agent-" is forbidden: error looking up service account default/robot: serviceaccount "robot" not found`)
	s.Load("{apiVersion: v1, kind: ServiceAccount, metadata: {name: robot}}")
	s.Pass(30)
	assert.Equal(t, counts{2, 2, 2, 2, 2, 0}, status(s))
}

func TestDeletionFreesQuotaForARefusedPod(t *testing.T) {
	s := simtest.New(t, kubetick.WithNodes(0))
	s.Load("{apiVersion: v1, kind: ResourceQuota, metadata: {name: few}, spec: {hard: {pods: 1}}}")
	addNode(s, kubetick.Nodes{})
	addNode(s, kubetick.Nodes{Labels: map[string]string{"disk": "ssd"}})
	s.Load(manifest(workload{Pod: "nodeSelector: {disk: ssd}"}))
	s.Do(s.Label("node/node-1", "disk=ssd"))
	s.Do(s.Label("node/node-2", "disk-"))
	s.Pass(2)
	assert.Equal(t, "1:v1", versions(s))
}
