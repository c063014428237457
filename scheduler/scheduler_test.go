package scheduler_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/scheduler"
	"github.com/kubetick/kubetick/store"
)

type objects = []store.Object

var standard scheduler.Profile

func initContainer(requests string, sidecar bool) option {
	return func(p *corev1.Pod) {
		c := corev1.Container{Resources: corev1.ResourceRequirements{Requests: resources(requests)}}
		if sidecar {
			c.RestartPolicy = ptr.To(corev1.ContainerRestartPolicyAlways)
		}
		p.Spec.InitContainers = append(p.Spec.InitContainers, c)
	}
}

func constraint(edit func(*corev1.TopologySpreadConstraint)) option {
	return func(p *corev1.Pod) { edit(&p.Spec.TopologySpreadConstraints[0]) }
}

func TestFilters(t *testing.T) {
	spread, taint := spreading("web", zone, corev1.DoNotSchedule), corev1.Taint{Key: "k", Effect: corev1.TaintEffectNoSchedule}
	twoZones := objects{node("b", zone+"=b", "", taint), pod("", on("a"), app("web"))}
	honorTaints := constraint(func(c *corev1.TopologySpreadConstraint) { c.NodeTaintsPolicy = ptr.To(corev1.NodeInclusionPolicyHonor) })
	ignoreAffinity := constraint(func(c *corev1.TopologySpreadConstraint) {
		c.NodeAffinityPolicy = ptr.To(corev1.NodeInclusionPolicyIgnore)
	})
	for _, tc := range []struct {
		name    string
		besides objects
		pod     *corev1.Pod
		refusal string
	}{
		{"an init container runs alone", nil, pod("cpu=3", initContainer("cpu=4", false)), ""},
		{"but beside an earlier sidecar", nil, pod("", initContainer("cpu=1", true), initContainer("cpu=4", false)), "1 Insufficient cpu."},
		{"overhead adds", nil, pod("cpu=4", func(p *corev1.Pod) { p.Spec.Overhead = resources("cpu=1m") }), "1 Insufficient cpu."},
		{"an extended resource runs out", objects{pod("example.com/gpu=1", on("a"))}, pod("example.com/gpu=2"), "1 Insufficient example.com/gpu."},
		{"a vast request does not wrap round", nil, pod("cpu=9e18 memory=9e30"), "1 Insufficient cpu, 1 Insufficient memory."},
		{"asking nothing fits an overfull node", objects{pod("cpu=9", on("a"))}, pod(""), ""},
		{"two addresses share a port", objects{pod("", on("a"), port80("10.0.0.1"))}, pod("", port80("10.0.0.2")), ""},
		{"every address includes each", objects{pod("", on("a"), port80("10.0.0.1"))}, pod("", port80("0.0.0.0")), "free ports"},
		{"a tainted zone counts", twoZones, pod("", app("web"), spread), "1 node(s) didn't match pod topology spread"},
		{"unless taints are honored", twoZones, pod("", app("web"), spread, honorTaints), ""},
		{"an unselected zone does not count", twoZones, pod("", app("web"), spread, selecting(zone+"=a")), ""},
		{"unless affinity is ignored", twoZones, pod("", app("web"), spread, selecting(zone+"=a"), ignoreAffinity), "topology spread"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			d := newCluster(standard, append(tc.besides, node("a", zone+"=a", "example.com/gpu=2"))...).place(tc.pod)
			assert.Equal(t, tc.refusal == "", d.Node == "a")
			assert.Contains(t, d.Message, tc.refusal)
		})
	}
}

// choices returns the nodes that a pod goes to under some seed.
func choices(profile scheduler.Profile, p *corev1.Pod, given objects) (nodes []string) {
	for seed := range uint64(32) {
		c := newCluster(profile)
		c.Scheduler = scheduler.New(profile, seed)
		for _, obj := range given {
			c.add(obj)
		}
		nodes = append(nodes, c.place(p).Node)
	}
	slices.Sort(nodes)
	return slices.Compact(nodes)
}

func TestScores(t *testing.T) {
	a, b, shunned := node("a", "", ""), node("b", "disk=ssd", ""), node("b", "disk=ssd", "", corev1.Taint{Key: "k", Effect: corev1.TaintEffectPreferNoSchedule})
	likesSSD := func(p *corev1.Pod) {
		affinity(p).NodeAffinity = &corev1.NodeAffinity{PreferredDuringSchedulingIgnoredDuringExecution: []corev1.PreferredSchedulingTerm{
			{Weight: 1, Preference: corev1.NodeSelectorTerm{MatchExpressions: []corev1.NodeSelectorRequirement{{Key: "disk", Operator: corev1.NodeSelectorOpExists}}}},
		}}
	}
	busyB, webOnA := pod("cpu=1 memory=4Gi", on("b")), pod("", on("a"), replicaOf("web"))
	service := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: "default"}, Spec: corev1.ServiceSpec{Selector: pairs("app=web")}}
	for _, tc := range []struct {
		name  string
		given objects
		pod   *corev1.Pod
		want  []string
	}{
		{"the seed breaks a tie", objects{a, b}, pod(""), []string{"a", "b"}},
		{"the emptier node", objects{a, b, busyB}, pod(web), []string{"a"}},
		{"a pod that asks for nothing still weighs", objects{a, b, pod("", on("a"))}, pod(""), []string{"b"}},
		{"the better balance", objects{a, b, pod("cpu=2 memory=0", on("a")), pod("cpu=0 memory=8Gi", on("b"))}, pod("cpu=1 memory=0"), []string{"b"}},
		{"a preference outweighs room", objects{a, b, pod("cpu=3 memory=15Gi", on("b"))}, pod(web, likesSSD), []string{"b"}},
		{"a soft taint outweighs a preference", objects{a, shunned}, pod("", likesSSD), []string{"a"}},
		{"a bare pod is not spread", objects{a, b, busyB, webOnA}, pod("", app("web")), []string{"a"}},
		{"a replica is", objects{a, b, busyB, webOnA, replicaSet("web")}, pod("", replicaOf("web")), []string{"b"}},
		{"and so is a Service's pod", objects{a, b, busyB, webOnA, service}, pod("", app("web")), []string{"b"}},
		{"a soft constraint", objects{a, b, busyB, webOnA}, pod("", spreading("web", host, corev1.ScheduleAnyway)), []string{"b"}},
		{"which shuns a node without its label", objects{a, b, busyB}, pod("", spreading("web", "disk", corev1.ScheduleAnyway)), []string{"b"}},
		{"preferred anti-affinity", objects{a, b, busyB, webOnA}, pod("", ratherAwayFrom("web", host)), []string{"b"}},
		{"a resident's too", objects{a, b, busyB, pod("", on("a"), ratherAwayFrom("web", host))}, pod("", app("web")), []string{"b"}},
		{"a resident's required affinity draws", objects{a, b, busyB, pod("", on("b"), near("web", host))}, pod("", app("web")), []string{"b"}},
	} {
		t.Run(tc.name, func(t *testing.T) { assert.Equal(t, tc.want, choices(standard, tc.pod, tc.given)) })
	}
}

func TestBinPackFillsOneNodeAtATime(t *testing.T) {
	c, used := zoned(newCluster(scheduler.Profile{BinPack: true}, replicaSet("web")), 6), map[string]int{}
	for range 8 {
		used[c.place(pod("cpu=1", replicaOf("web"))).Node]++
	}
	assert.Len(t, used, 2)
}

func TestUsersFunctionsSeeNodesAndCannotChangeThem(t *testing.T) {
	a, resident, p := node("a", "", ""), pod("cpu=1", on("a"), app("db")), pod("", app("web"))
	likesCompany := scheduler.Scorer{Weight: 2, Score: func(pod *corev1.Pod, node scheduler.Node) (score int) {
		clear(pod.Labels)
		clear(node.Object().Labels)
		for other := range node.Pods() {
			requested, allocatable := node.Requested(corev1.ResourceCPU), node.Allocatable(corev1.ResourceCPU)
			assert.Equal(t, "a: 1 of 4", fmt.Sprintf("%s: %s of %s", node.Name(), &requested, &allocatable))
			clear(other.Labels)
			score = 100
		}
		return score
	}}
	assert.Equal(t, []string{"a"}, choices(scheduler.Profile{Scorers: []scheduler.Scorer{likesCompany}}, p, objects{a, node("b", "", ""), resident}))
	for _, obj := range (objects{a, resident, p}) {
		assert.Len(t, obj.GetLabels(), 1)
	}
}

func TestAFilterMayTellLikePodsApart(t *testing.T) {
	byAnnotation := func(pod *corev1.Pod, node scheduler.Node) string {
		if pod.Annotations["node"] != node.Name() {
			return "wrong node"
		}
		return ""
	}
	wants := func(name string) option { return func(p *corev1.Pod) { p.Annotations = pairs("node=" + name) } }
	c := zoned(newCluster(scheduler.Profile{Filters: []scheduler.Filter{byAnnotation}}), 150)
	first, second := c.add(pod("", wants("x"))), c.add(pod("", wants("y")))
	c.settle()
	c.add(node("y", "", ""))
	c.settle()
	assert.Equal(t, "y", c.pod(second).Spec.NodeName)
	c.change(first, wants("n7"))
	c.settle()
	assert.Equal(t, "n7", c.pod(first).Spec.NodeName)
}

func TestALargeClusterIsSampledAcrossItsZones(t *testing.T) {
	c, inZone := zoned(newCluster(standard, replicaSet("web")), 3000), map[string]int{}
	for range 30 {
		d := c.place(pod(web, replicaOf("web")))
		require.Equal(t, 100, d.Compared)
		var i int
		_, err := fmt.Sscanf(d.Node, "n%d", &i)
		require.NoError(t, err)
		inZone[fmt.Sprint(i/1000)]++
	}
	assert.Equal(t, map[string]int{"0": 10, "1": 10, "2": 10}, inZone)
	assert.Equal(t, 780, c.place(pod(web, ratherAwayFrom("web", host))).Compared, "26% of 3,000")
	assert.Equal(t, 300, zoned(newCluster(scheduler.Profile{PercentageOfNodesToScore: 100}), 300).place(pod(web)).Compared)
}

func TestHigherPriorityGoesFirst(t *testing.T) {
	c := newCluster(standard, node("a", "", ""))
	low, high := c.add(pod("cpu=4")), c.add(pod("cpu=4", priority(1)))
	assert.Len(t, c.settle(), 2, "nobody is preempted")
	assert.Empty(t, c.pod(low).Spec.NodeName)
	assert.Equal(t, "a", c.pod(high).Spec.NodeName)
}

func TestOnlyAChangeThatMayHelpBringsARetry(t *testing.T) {
	c := zoned(newCluster(standard), 1)
	resident := c.add(pod("cpu=3", on("n0")))
	for range 500 {
		c.add(pod("cpu=2"))
	}
	require.Len(t, c.settle(), 500)
	c.place(pod("cpu=1"))
	c.remove(c.last)
	c.add(node("tiny", "", "cpu=1"))
	assert.Empty(t, c.settle())
	c.remove(resident)
	assert.Len(t, c.settle(), 3, "two fit, and the third speaks for the rest")
}

func TestAPodIsRetriedWhenItsLastObstacleGoes(t *testing.T) {
	c := zoned(newCluster(standard), 150)
	resident, waiter := c.add(pod("cpu=3", on("n0"))), c.add(pod("cpu=2", selecting("disk=ssd")))
	c.settle()
	c.set(1, node("n0", "disk=ssd", ""))
	assert.Empty(t, c.settle(), "the node is still full")
	c.remove(resident)
	c.settle()
	assert.Equal(t, "n0", c.pod(waiter).Spec.NodeName)
}

func startedAt(second int64) option {
	return func(p *corev1.Pod) { p.Status.StartTime = &metav1.Time{Time: time.Unix(second, 0)} }
}

func budget(allowed int32) *policyv1.PodDisruptionBudget {
	return &policyv1.PodDisruptionBudget{
		ObjectMeta: metav1.ObjectMeta{Namespace: "default"}, Spec: policyv1.PodDisruptionBudgetSpec{Selector: ofApp("kept")},
		Status: policyv1.PodDisruptionBudgetStatus{DisruptionsAllowed: allowed},
	}
}

func TestPreemptionDoesTheLeastHarm(t *testing.T) {
	half := func(node string, n int32, more ...option) *corev1.Pod {
		return pod("cpu=2", append(more, on(node), priority(n))...)
	}
	for _, tc := range []struct {
		name, needs string
		given       objects
		victims     []store.ID // Places in given, from 1.
	}{
		{"the lowest priority", "cpu=2", objects{half("a", 3), half("a", 2), half("b", 1), half("b", 5)}, []store.ID{3}},
		{"the lowest highest priority", "cpu=4", objects{half("a", 3), half("b", 1), half("b", 2)}, []store.ID{3, 2}},
		{"the fewest victims", "cpu=4", objects{half("a", 0), half("a", 0), half("b", 0)}, []store.ID{3}},
		{"the latest to start", "cpu=2", objects{half("a", 0, startedAt(1)), half("a", 0, startedAt(4)), half("b", 0, startedAt(2)), half("b", 0, startedAt(3))}, []store.ID{2}},
		{"no budget broken", "cpu=2", objects{half("a", 0, app("kept")), half("a", 5), half("b", 9), half("b", 9), budget(0)}, []store.ID{2}},
		{"a budget that allows it", "cpu=2", objects{half("a", 0, app("kept")), half("a", 5), half("b", 9), half("b", 9), budget(1)}, []store.ID{1}},
		{"a budget broken if it must be", "cpu=4", objects{half("a", 0, app("kept")), half("b", 9), budget(0)}, []store.ID{1}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			c := newCluster(standard, append(tc.given, node("a", "", ""), node("b", "", ""))...)
			assert.Equal(t, tc.victims, c.place(pod(tc.needs, priority(9))).Victims)
		})
	}
}

func TestANominationHoldsAgainstAllButHigherPriority(t *testing.T) {
	c := newCluster(standard, node("a", "", ""), pod("cpu=2", on("a")))
	nominee := c.add(pod("cpu=4", priority(5), func(p *corev1.Pod) { p.Status.NominatedNodeName = "a" }))
	assert.Contains(t, c.place(pod("cpu=1")).Message, "Insufficient cpu")
	assert.Equal(t, "a", c.place(pod("cpu=1", priority(6))).Node)
	assert.Equal(t, []store.ID{nominee}, c.place(pod("cpu=3", priority(7))).Displaced)
}
