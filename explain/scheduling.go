package explain

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/store"
)

// pinnedElsewhere is what the scheduler says of all other nodes when a pod names its own, as a DaemonSet's does.
const pinnedElsewhere = "node(s) didn't satisfy plugin(s) [NodeAffinity]"

// unscheduled reads the scheduler's sentence, which a pod from a real cluster has too.
func (l *look) unscheduled(id store.ID, pod *corev1.Pod) []hold {
	if len(pod.Spec.SchedulingGates) > 0 {
		var names []string
		for _, gate := range pod.Spec.SchedulingGates {
			names = append(names, gate.Name)
		}
		return because(SchedulingGate, "Pending: held by the scheduling gates "+strings.Join(names, ", "))
	}
	scheduled := pods.Condition(pod, corev1.PodScheduled)
	if scheduled == nil || scheduled.Status != corev1.ConditionFalse {
		return because(Controller, "Pending: the scheduler "+strconv.Quote(pod.Spec.SchedulerName)+" has not tried it")
	}
	sentence, _, _ := strings.Cut(scheduled.Message, ". ") // The rest is about preemption.
	sentence = strings.TrimSuffix(sentence, ".")
	if unmade := l.unmadeClaim(id, sentence); unmade != nil {
		return unmade
	}
	head, reasons, _ := strings.Cut(sentence, ": ")
	if count, _ := nodesRefusing(reasons); count == 0 {
		return []hold{{text: "Pending: " + sentence, cause: refusalCause(sentence), on: l.claimsOf(pod), via: l.unbound}}
	}
	return []hold{{text: "Pending: " + sentence, cause: Unschedulable, parts: func() []*Wait { return l.refusals(pod, reasons) }, brief: "Pending: " + head}}
}

// nodesRefusing splits a reason such as "3 Insufficient cpu".
func nodesRefusing(reason string) (count int, why string) {
	number, why, _ := strings.Cut(reason, " ")
	if count, err := strconv.Atoi(number); err == nil {
		return count, why
	}
	return 0, reason
}

func (l *look) refusals(pod *corev1.Pod, reasons string) (waits []*Wait) {
	for reason := range strings.SplitSeq(reasons, ", ") {
		count, why := nodesRefusing(reason)
		if count == 0 && len(waits) > 0 { // A user's filter may have a comma in its reason.
			waits[len(waits)-1].Message += ", " + why
			continue
		}
		if why == pinnedElsewhere {
			continue
		}
		w := &Wait{Kind: api.Nodes.Singular, Count: count, Message: strings.TrimPrefix(why, "node(s) "), Cause: refusalCause(why)}
		if strings.Contains(why, "PersistentVolume's node affinity") {
			w.Message = joined(w.Message, l.homes(pod))
		}
		if w.Cause == Taint && !strings.Contains(reasons, pinnedElsewhere) {
			if byNode := l.fold(l.taintedNodes(), func(node store.Entry) []hold { return bars(node, pod) }, maxDepth); byNode != nil {
				waits = append(waits, byNode...)
				continue
			}
		}
		waits = append(waits, w)
	}
	// A node that is only full is the nearest to taking the pod.
	full := func(w *Wait) int { return slices.Index([]Cause{NodeDown, NoRoom}, w.Cause) }
	slices.SortStableFunc(waits, func(a, b *Wait) int { return cmp.Compare(full(b), full(a)) })
	return waits
}

func refusalCause(reason string) Cause {
	has := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(reason, word) })
	}
	switch {
	case has("Insufficient ", "Too many pods", "no nodes available"):
		return NoRoom
	case has("volume", "Volume", "PVC "):
		return Volume
	case has("untolerated taint"):
		return Taint
	case has("were unschedulable"):
		return Cordoned
	case has("topology spread"):
		return Spread
	case has("affinity", "Affinity"):
		return Affinity
	case has("free ports"):
		return HostPort
	default:
		return Unschedulable
	}
}

// taintedNodes leaves out the cordoned ones, which the scheduler counts apart.
func (l *look) taintedNodes() []store.Entry {
	if l.tainted == nil {
		l.tainted = l.store.List(store.Query{Collection: api.Nodes.Collection, Where: func(obj store.Object) bool {
			spec := &obj.(*corev1.Node).Spec
			return len(spec.Taints) > 0 && !spec.Unschedulable
		}})
	}
	return l.tainted
}

// bars says which taint keeps a pod off a node or, if the node is down, that it is.
func bars(node store.Entry, pod *corev1.Pod) []hold {
	for _, taint := range node.Object.(*corev1.Node).Spec.Taints {
		if taint.Effect == corev1.TaintEffectPreferNoSchedule || pods.Tolerated(pod.Spec.Tolerations, &taint) {
			continue
		}
		if down := nodeHealth(node); down != nil && (taint.Key == corev1.TaintNodeUnreachable || taint.Key == corev1.TaintNodeNotReady) {
			return down
		}
		return because(Taint, "had untolerated taint "+taint.ToString())
	}
	return nil
}
