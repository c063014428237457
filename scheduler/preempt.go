package scheduler

import (
	"cmp"
	"math"
	"slices"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"

	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/selector"
	"github.com/kubetick/kubetick/store"
)

// A victim is a pod that a preemption may evict.
type victim struct {
	id        store.ID
	priority  int32
	started   int64
	protected bool // Evicting it would break a disruption budget.
}

func mostImportantFirst(a, b victim) int {
	return cmp.Or(cmp.Compare(b.priority, a.priority), cmp.Compare(a.started, b.started), cmp.Compare(a.id, b.id))
}

// A harm is what it takes to make room on one node.
type harm struct {
	node      slot
	victims   []victim // The most important first.
	protected int
	sum       int64 // Of their priorities, each shifted to be positive so that every victim adds to it.
}

func compareHarm(a, b *harm) int {
	return cmp.Or(
		cmp.Compare(a.protected, b.protected),
		cmp.Compare(a.victims[0].priority, b.victims[0].priority),
		cmp.Compare(a.sum, b.sum),
		cmp.Compare(len(a.victims), len(b.victims)),
		cmp.Compare(b.victims[0].started, a.victims[0].started),
	)
}

// preempt nominates the node where evicting pods makes room with the least harm, or returns why there is none.
func (a *attempt) preempt(r *refusal, curable []slot, nominated slot) (failure string) {
	switch {
	case a.patient:
		r.Nominated = a.pod.Status.NominatedNodeName
		return "not eligible due to preemptionPolicy=Never."
	case slices.Contains(curable, nominated) && a.awaitsVictims(nominated):
		r.Nominated = a.pod.Status.NominatedNodeName
		return "not eligible due to a terminating pod on the nominated node."
	}
	var why tally
	best, innocent := a.leastHarm(curable, &why)
	if best == nil {
		why.addText("No preemption victims found for incoming pod", innocent)
		why.addText("Preemption is not helpful for scheduling", a.s.nodes.count-len(curable))
		failure, blockers := why.summary(a.s.nodes.count)
		r.blockers |= blockers
		return failure
	}
	site := a.s.nodes.sites[best.node]
	r.Nominated = site.name
	for _, v := range best.victims {
		r.Victims = append(r.Victims, v.id)
	}
	for _, id := range site.nominees {
		if a.s.pods.At(id).class.priority < a.priority {
			r.Displaced = append(r.Displaced, id)
		}
	}
	return ""
}

// leastHarm compares up to 100 nodes, and more only while each would break a
// budget. It also counts the nodes that hold no pod of lower priority.
func (a *attempt) leastHarm(curable []slot, why *tally) (best *harm, innocent int) {
	if len(curable) == 0 || !a.s.outranksAny(a.class) {
		return nil, len(curable)
	}
	i, step, candidates := a.draw(len(curable)), a.s.scratch.stride(len(curable)), 0
	for range curable {
		i = (i + step) % len(curable)
		lower := a.lowerPods(curable[i])
		if len(lower) == 0 {
			innocent++
		} else if h := a.harmOn(curable[i], lower, why); h != nil {
			if best == nil || compareHarm(h, best) < 0 {
				best = h
			}
			if candidates++; candidates >= fewestCompared && best.protected == 0 {
				break
			}
		}
	}
	return best, innocent
}

func (a *attempt) awaitsVictims(at slot) bool {
	return slices.ContainsFunc(a.s.nodes.sites[at].residents, func(id store.ID) bool {
		t := a.s.pods.At(id)
		c := pods.Condition(t.pod, corev1.DisruptionTarget)
		return t.leaving && t.class.priority < a.priority && c != nil && c.Status == corev1.ConditionTrue && c.Reason == corev1.PodReasonPreemptionByScheduler
	})
}

func (a *attempt) lowerPods(at slot) (lower []victim) {
	for _, id := range a.s.nodes.sites[at].residents {
		if t := a.s.pods.At(id); t.class.priority < a.priority {
			v := victim{id: id, priority: t.class.priority, started: math.MaxInt64}
			if start := t.pod.Status.StartTime; start != nil {
				v.started = start.Unix()
			}
			lower = append(lower, v)
		}
	}
	slices.SortFunc(lower, mostImportantFirst)
	return lower
}

// harmOn lifts all the lower pods off a node, then puts back each that leaves
// room: first those that a budget protects, and the more important before the less.
func (a *attempt) harmOn(at slot, lower []victim, why *tally) *harm {
	for _, v := range lower {
		a.lift(v.id, true)
	}
	h, evicted := &harm{node: at}, lower
	if a.judge(at, why) == fits {
		a.s.markProtected(lower)
		for _, protected := range []bool{true, false} {
			for _, v := range lower {
				if v.protected == protected && !a.spare(v.id, at) {
					h.add(v)
				}
			}
		}
		evicted = h.victims
	}
	for _, v := range evicted {
		a.lift(v.id, false)
	}
	if slices.SortFunc(h.victims, mostImportantFirst); len(h.victims) == 0 {
		return nil
	}
	return h
}

func (h *harm) add(v victim) {
	h.victims, h.sum = append(h.victims, v), h.sum+int64(v.priority)-math.MinInt32
	if v.protected {
		h.protected++
	}
}

// spare puts a lifted pod back if there is room for both.
func (a *attempt) spare(id store.ID, at slot) bool {
	a.lift(id, false)
	room := a.judge(at, nil) == fits
	if !room {
		a.lift(id, true)
	}
	return room
}

func (a *attempt) lift(id store.ID, lifted bool) {
	t := a.s.pods.Edit(id)
	if t.lifted = lifted; lifted {
		a.s.weigh(t, -1)
	} else {
		a.s.weigh(t, 1)
	}
	a.refresh()
}

type budgets struct {
	byID     cow.Table[store.ID, *policyv1.PodDisruptionBudget]
	matching selector.Reverse[store.ID]
}

func (b *budgets) clone() budgets { return budgets{b.byID.Clone(), b.matching.Clone()} }

func (b *budgets) observe(id store.ID, budget *policyv1.PodDisruptionBudget, exists bool) {
	if old := b.byID.At(id); exists && old != nil && old.Spec.Selector == budget.Spec.Selector {
		b.byID.Set(id, budget)
	} else if picked := selector.FromLabelSelector(budget.Spec.Selector); exists && len(picked) > 0 { // Preemption ignores an empty selector.
		b.byID.Set(id, budget)
		b.matching.Set(id, budget.Namespace, picked)
	} else {
		b.byID.Delete(id)
		b.matching.Delete(id)
	}
}

// markProtected spends each budget's allowance on the pods in order, and marks those for which none is left.
func (s *Scheduler) markProtected(victims []victim) {
	if s.budgets.byID.Len() == 0 {
		return
	}
	spent := map[store.ID]int32{}
	for i := range victims {
		pod := s.pods.At(victims[i].id).pod
		for _, id := range s.budgets.matching.Matching(pod.Namespace, pod.Labels) {
			status := &s.budgets.byID.At(id).Status
			if _, counted := status.DisruptedPods[pod.Name]; !counted && len(pod.Labels) > 0 {
				spent[id]++
				victims[i].protected = victims[i].protected || spent[id] > status.DisruptionsAllowed
			}
		}
	}
}
