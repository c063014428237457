package replicaset

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/controllers/internal/workload"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/internal/state/shortcut"
	"github.com/kubetick/kubetick/store"
)

// A lineup keeps one set's pods in the order in which they go, so that a rollout
// of n pods, one at a time, does not sort them n times.
//
// The order depends on how crowded each node is with the pods of the set's whole
// family, its Deployment. So pods are ordered within their node, and the nodes by
// their first pod and their crowd: a change then moves one entry in each order.
type lineup struct {
	set    store.ID
	crowds map[string]int32 // Nil for a set with no owner, which ignores crowding.
	byNode cow.Set[onNode]
	heads  cow.Set[head]
	headOf map[string]head
	stale  map[string]struct{} // Nodes whose head may have changed.
}

type onNode struct {
	node   string
	victim workload.Victim
}

func (p onNode) Less(other onNode) bool {
	switch {
	case p.node != other.node:
		return p.node < other.node
	case p.victim.ID == 0 || other.victim.ID == 0: // The pivot that stands before a node's pods.
		return other.victim.ID != 0
	default:
		return p.victim.Compare(other.victim) < 0
	}
}

type head onNode

func (h head) Less(other head) bool { return h.victim.Compare(other.victim) < 0 }

// lineups holds the lineups of each family. It is a cache: one is built when its
// set first shrinks, and a fork starts with none.
type lineups map[store.ID][]*lineup

func familyOf(set store.Entry) store.ID { return cmp.Or(set.Controller, set.ID) }

func (ls lineups) forget(change *api.Change) {
	delete(ls, change.ID)
	delete(ls, change.Controller)
	delete(ls, change.OldController)
}

func (ls lineups) observe(env *controllers.Env, change *api.Change) {
	if len(ls) == 0 {
		return
	}
	count := func(owner store.ID, pod *corev1.Pod, n int32) {
		if set, ok := env.Store().Get(owner); ok && pod != nil {
			for _, l := range ls[familyOf(set)] {
				l.count(owner, change.ID, pod, n)
			}
		}
	}
	old, pod := workload.Versions(change)
	count(change.OldController, old, -1)
	count(change.Controller, pod, 1)
}

// victims returns the first n pods of a set, which are all of them if it is emptying.
func (ls *lineups) victims(env *controllers.Env, set store.Entry, n int32, emptying bool) []workload.Victim {
	family := familyOf(set)
	at := slices.IndexFunc((*ls)[family], func(l *lineup) bool { return l.set == set.ID })
	if at < 0 {
		if *ls == nil {
			*ls = lineups{}
		}
		at, (*ls)[family] = len((*ls)[family]), append((*ls)[family], build(env, set))
	}
	victims := (*ls)[family][at].first(n)
	if emptying || !shortcut.LoopCaches.On() {
		if (*ls)[family] = slices.Delete((*ls)[family], at, at+1); len((*ls)[family]) == 0 {
			delete(*ls, family)
		}
	}
	return victims
}

func build(env *controllers.Env, set store.Entry) *lineup {
	l, family := &lineup{set: set.ID, headOf: map[string]head{}, stale: map[string]struct{}{}}, []store.Entry{set}
	if set.Controller != 0 {
		l.crowds, family = map[string]int32{}, slices.Collect(workload.Children(env, set.Controller, env.Server.KindIn(set.Collection)))
	}
	for _, member := range family {
		for child := range workload.Children(env, member.ID, api.Pods) {
			l.count(member.ID, child.ID, child.Object.(*corev1.Pod), 1)
		}
	}
	return l
}

// count adds a pod of the family, or takes it away.
func (l *lineup) count(owner, id store.ID, pod *corev1.Pod, n int32) {
	if !pods.Active(pod) {
		return
	}
	node := pod.Spec.NodeName
	if l.crowds != nil {
		l.crowds[node] += n
	}
	if owner == l.set {
		entry := onNode{node, workload.VictimOf(id, pod)}
		if entry.victim.Cost = workload.DeletionCost(pod); n > 0 {
			l.byNode.Add(entry)
		} else {
			l.byNode.Delete(entry)
		}
	}
	l.stale[node] = struct{}{}
}

// promote makes a node's head its first pod after the given one.
func (l *lineup) promote(after onNode) {
	if old, ok := l.headOf[after.node]; ok {
		l.heads.Delete(old)
		delete(l.headOf, after.node)
	}
	for next := range l.byNode.From(after) {
		if next.node != after.node {
			return
		}
		if next.victim.ID != after.victim.ID {
			next.victim.Crowd = l.crowds[next.node]
			l.headOf[next.node] = head(next)
			l.heads.Add(head(next))
			return
		}
	}
}

// first returns n victims. As in Kubernetes, crowds are not counted again between them.
func (l *lineup) first(n int32) []workload.Victim {
	for node := range l.stale {
		l.promote(onNode{node: node})
	}
	l.stale = map[string]struct{}{}
	victims := make([]workload.Victim, n)
	for i := range victims {
		next, _ := l.heads.Min()
		victims[i], next.victim.Crowd = next.victim, 0
		l.promote(onNode(next))
		l.stale[next.node] = struct{}{}
	}
	return victims
}
