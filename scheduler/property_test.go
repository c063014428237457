package scheduler_test

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/internal/object/nodes"
	"github.com/kubetick/kubetick/internal/testing/effort"
	"github.com/kubetick/kubetick/scheduler"
	"github.com/kubetick/kubetick/store"
)

// A recount answers from the objects alone, for the pods that randomPod makes.
type recount struct {
	nodes  map[string]*corev1.Node
	placed []*corev1.Pod
}

func recountOf(c *cluster, except func(store.ID, *corev1.Pod) bool) recount {
	r := recount{nodes: map[string]*corev1.Node{}}
	for _, obj := range c.objects {
		if n, ok := obj.(*corev1.Node); ok {
			r.nodes[n.Name] = n
		}
	}
	for id, obj := range c.objects {
		if p, ok := obj.(*corev1.Pod); ok && r.nodes[p.Spec.NodeName] != nil && p.Status.Phase == "" && (except == nil || !except(id, p)) {
			r.placed = append(r.placed, p)
		}
	}
	return r
}

func (r recount) fitsAnywhere(p *corev1.Pod) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(r.nodes)), func(n *corev1.Node) bool { return r.fits(p, n) })
}

func (r recount) fits(p *corev1.Pod, n *corev1.Node) bool {
	return !n.Spec.Unschedulable && (len(n.Spec.Taints) == 0 || len(p.Spec.Tolerations) > 0) && nodes.Selects(&p.Spec, n) &&
		r.hasRoom(p, n) && r.keepsAffinity(p, n) && r.keepsSkew(p, n)
}

func (r recount) hasRoom(p *corev1.Pod, n *corev1.Node) bool {
	left, mine := n.Status.Allocatable.DeepCopy(), p.Spec.Containers[0]
	count := int64(1)
	for _, other := range r.placed {
		if theirs := other.Spec.Containers[0]; other.Spec.NodeName == n.Name {
			if count++; len(mine.Ports) > 0 && len(theirs.Ports) > 0 {
				return false
			}
			for name, q := range theirs.Resources.Requests {
				rest := left[name]
				rest.Sub(q)
				left[name] = rest
			}
		}
	}
	for name, q := range mine.Resources.Requests {
		if q.Cmp(left[name]) > 0 {
			return false
		}
	}
	return count <= left.Pods().Value()
}

func required(p *corev1.Pod) (near, away []corev1.PodAffinityTerm) {
	if a := p.Spec.Affinity; a != nil && a.PodAffinity != nil {
		near = a.PodAffinity.RequiredDuringSchedulingIgnoredDuringExecution
	}
	if a := p.Spec.Affinity; a != nil && a.PodAntiAffinity != nil {
		away = a.PodAntiAffinity.RequiredDuringSchedulingIgnoredDuringExecution
	}
	return near, away
}

func picks(s *metav1.LabelSelector, p *corev1.Pod) bool {
	return s.MatchLabels["app"] == p.Labels["app"]
}

func (r recount) keepsAffinity(p *corev1.Pod, n *corev1.Node) bool {
	near, away := required(p)
	beside := func(other *corev1.Pod, key string) bool {
		return n.Labels[key] != "" && n.Labels[key] == r.nodes[other.Spec.NodeName].Labels[key]
	}
	met, anywhere := false, false
	for _, other := range r.placed {
		_, theirs := required(other)
		if len(away) > 0 && picks(away[0].LabelSelector, other) && beside(other, away[0].TopologyKey) ||
			len(theirs) > 0 && picks(theirs[0].LabelSelector, p) && beside(other, theirs[0].TopologyKey) {
			return false
		}
		if len(near) > 0 && picks(near[0].LabelSelector, other) && r.nodes[other.Spec.NodeName].Labels[near[0].TopologyKey] != "" {
			met, anywhere = met || beside(other, near[0].TopologyKey), true
		}
	}
	return len(near) == 0 || met || !anywhere && picks(near[0].LabelSelector, p) && n.Labels[near[0].TopologyKey] != ""
}

func (r recount) keepsSkew(p *corev1.Pod, n *corev1.Node) bool {
	hard := slices.DeleteFunc(slices.Clone(p.Spec.TopologySpreadConstraints), func(c corev1.TopologySpreadConstraint) bool {
		return c.WhenUnsatisfiable != corev1.DoNotSchedule
	})
	counts := func(n *corev1.Node) bool {
		return nodes.Selects(&p.Spec, n) && !slices.ContainsFunc(hard, func(c corev1.TopologySpreadConstraint) bool { return n.Labels[c.TopologyKey] == "" })
	}
	for _, c := range hard {
		inDomain, least := map[string]int{}, math.MaxInt
		for _, other := range r.placed {
			if at := r.nodes[other.Spec.NodeName]; counts(at) && picks(c.LabelSelector, other) && other.DeletionTimestamp == nil {
				inDomain[at.Labels[c.TopologyKey]]++
			}
		}
		for _, other := range r.nodes {
			if counts(other) {
				least = min(least, inDomain[other.Labels[c.TopologyKey]])
			}
		}
		if picks(c.LabelSelector, p) {
			inDomain[n.Labels[c.TopologyKey]]++
		}
		if !counts(n) || inDomain[n.Labels[c.TopologyKey]]-least > 1 {
			return false
		}
	}
	return true
}

func oneOf[T any](r *rand.Rand, values ...T) T { return values[r.IntN(len(values))] }

func randomNode(r *rand.Rand, name string) *corev1.Node {
	n := node(name, oneOf(r, "", zone+"=a", zone+"=a", zone+"=b", zone+"=c")+oneOf(r, "", " disk=ssd"), oneOf(r, "pods=2", "cpu=2 pods=3", "pods=4 example.com/gpu=1"))
	if n.Spec.Unschedulable = r.IntN(8) == 0; r.IntN(6) == 0 {
		n.Spec.Taints = []corev1.Taint{{Key: "dedicated", Effect: corev1.TaintEffectNoSchedule}}
	}
	return n
}

func randomPod(r *rand.Rand, nodes int) *corev1.Pod {
	some := func() string { return oneOf(r, "a", "b", "c", "d") }
	key := func() string { return oneOf(r, host, host, zone) }
	p := pod(oneOf(r, "", "cpu=500m", "cpu=1 memory=9Gi", "cpu=2", "example.com/gpu=1"), replicaOf(some()), priority(oneOf[int32](r, 0, 0, 0, 1, 2)))
	for _, apply := range []option{
		near(some(), key()), awayFrom(some(), key()), ratherAwayFrom(some(), key()), port80(""), selecting("disk=ssd"),
		spreading(some(), zone, corev1.DoNotSchedule), spreading(some(), host, oneOf(r, corev1.DoNotSchedule, corev1.ScheduleAnyway)),
		pinned(fmt.Sprint("n", r.IntN(nodes))),
		func(p *corev1.Pod) {
			p.Spec.Tolerations = []corev1.Toleration{{Operator: corev1.TolerationOpExists, Key: "dedicated"}}
		},
	} {
		if r.IntN(7) == 0 {
			apply(p)
		}
	}
	return p
}

// disturb makes one random change. Node i has the ID i+1.
func disturb(c *cluster, r *rand.Rand, nodes int, templates []*corev1.Pod) {
	nodeID, podID := store.ID(1+r.IntN(nodes)), c.last-store.ID(r.IntN(int(c.last)))
	p, isPod := c.objects[podID].(*corev1.Pod)
	switch choice := r.IntN(12); {
	case choice < 2:
		c.set(nodeID, randomNode(r, fmt.Sprint("n", nodeID-1)))
	case choice == 2 && c.objects[nodeID] != nil:
		c.remove(nodeID)
	case choice < 6:
		template := oneOf(r, templates...)
		for range 1 + r.IntN(nodes/4) {
			c.add(ptr.To(*template))
		}
	case !isPod:
	case choice == 6:
		c.change(podID, app(oneOf(r, "a", "b")))
	case choice == 7 && p.Spec.NodeName != "":
		c.change(podID, func(p *corev1.Pod) { p.DeletionTimestamp = &metav1.Time{} })
	case choice == 8:
		c.change(podID, func(p *corev1.Pod) { p.Status.Phase = corev1.PodSucceeded })
	default:
		c.remove(podID)
	}
}

// settleChecked settles a cluster and a fork of it, whose caches are empty, side by side.
func settleChecked(t *testing.T, c, fork *cluster, outcomes map[string]int) {
	for id, ok := c.Next(); ok; id, ok = c.Next() {
		forkID, _ := fork.Next()
		require.Equal(t, id, forkID)
		d, p := c.Decide(id), c.pod(id)
		require.Equal(t, d, fork.Decide(id))
		switch {
		case d.Node != "":
			r := recountOf(c, nil)
			require.True(t, r.fits(p, r.nodes[d.Node]), "pod %d does not fit on %s", id, d.Node)
			outcomes["bound"]++
		case len(d.Victims) > 0:
			r := recountOf(c, func(other store.ID, q *corev1.Pod) bool {
				return slices.Contains(d.Victims, other) && *q.Spec.Priority < *p.Spec.Priority
			})
			require.True(t, r.fits(p, r.nodes[d.Nominated]), "pod %d preempts in vain", id)
			outcomes["preempted"]++
		default:
			outcomes["refused"]++
		}
		c.carryOut(id, d)
		fork.carryOut(id, d)
	}
}

// requireNoneFits fails if a pod was left waiting that some node would take.
func requireNoneFits(t *testing.T, c *cluster) {
	r, tried := recountOf(c, nil), map[string]bool{}
	for id, obj := range c.objects {
		if p, ok := obj.(*corev1.Pod); ok && p.Spec.NodeName == "" && p.Status.Phase == "" {
			require.Empty(t, p.Status.NominatedNodeName, "pod %d still waits for its node", id)
			if like := fmt.Sprintf("%p %s", p.Spec.Containers, p.Labels); !tried[like] {
				tried[like] = true
				require.False(t, r.fitsAnywhere(p), "pod %d waits though it fits", id)
			}
		}
	}
}

func TestRandomClustersAgreeWithARecount(t *testing.T) {
	outcomes := map[string]int{}
	for seed := range effort.Seeds(2, 24) {
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) {
			r, c, nodes, steps := rand.New(rand.NewPCG(seed, 0)), newCluster(scheduler.Profile{}), 8, 400
			if seed%3 == 0 { // Past 100 nodes, searches stop early and retries are chosen more strictly.
				nodes, steps = 170, 80
			}
			for i := range nodes {
				c.add(randomNode(r, fmt.Sprint("n", i)))
			}
			var templates []*corev1.Pod
			for range 16 {
				templates = append(templates, randomPod(r, nodes))
			}
			for _, name := range []string{"a", "b", "c"} {
				c.add(replicaSet(name))
			}
			for range steps {
				changes, fork := r.Uint64(), c.fork()
				for i := range changes%3 + 1 {
					disturb(c, rand.New(rand.NewPCG(changes, i)), nodes, templates)
					disturb(fork, rand.New(rand.NewPCG(changes, i)), nodes, templates)
				}
				settleChecked(t, c, fork, outcomes)
				requireNoneFits(t, c)
			}
		})
	}
	t.Log(outcomes)
	require.Len(t, outcomes, 3, "the clusters must bind, refuse and preempt")
}
