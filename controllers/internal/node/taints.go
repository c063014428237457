package node

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// A symptom is a state of a node that bars new pods with a NoSchedule taint.
type symptom struct {
	taint     string
	condition corev1.NodeConditionType // Empty for the cordon.
	status    corev1.ConditionStatus
}

var symptoms = []symptom{
	{corev1.TaintNodeNotReady, corev1.NodeReady, corev1.ConditionFalse},
	{corev1.TaintNodeUnreachable, corev1.NodeReady, corev1.ConditionUnknown},
	{corev1.TaintNodeMemoryPressure, corev1.NodeMemoryPressure, corev1.ConditionTrue},
	{corev1.TaintNodeDiskPressure, corev1.NodeDiskPressure, corev1.ConditionTrue},
	{corev1.TaintNodePIDPressure, corev1.NodePIDPressure, corev1.ConditionTrue},
	{corev1.TaintNodeNetworkUnavailable, corev1.NodeNetworkUnavailable, corev1.ConditionTrue},
	{taint: corev1.TaintNodeUnschedulable},
}

func (s symptom) shownBy(node *corev1.Node) bool {
	if s.condition == "" {
		return node.Spec.Unschedulable
	}
	return statusOf(node, s.condition) == s.status
}

// outageKey returns the key of the NoExecute taint that a node's readiness calls for, if any.
func outageKey(node *corev1.Node) string {
	switch readiness(node) {
	case corev1.ConditionFalse:
		return corev1.TaintNodeNotReady
	case corev1.ConditionUnknown:
		return corev1.TaintNodeUnreachable
	default:
		return ""
	}
}

func isOutage(t corev1.Taint) bool {
	return t.Effect == corev1.TaintEffectNoExecute && (t.Key == corev1.TaintNodeNotReady || t.Key == corev1.TaintNodeUnreachable)
}

// taintsByCondition returns the taints that a node should have, and whether they
// differ from its own. It removes or swaps an outage's NoExecute taint, but a first one waits for its zone.
func taintsByCondition(node *corev1.Node, halted bool, now metav1.Time) (taints []corev1.Taint, changed bool) {
	taints = node.Spec.Taints
	set := func(key string, effect corev1.TaintEffect, wanted bool) {
		at := slices.IndexFunc(taints, func(t corev1.Taint) bool { return t.Key == key && t.Effect == effect })
		if wanted && at < 0 {
			taints, changed = append(slices.Clip(taints), corev1.Taint{Key: key, Effect: effect, TimeAdded: now.DeepCopy()}), true
		} else if !wanted && at >= 0 {
			taints, changed = slices.Concat(taints[:at], taints[at+1:]), true
		}
	}
	for _, s := range symptoms {
		set(s.taint, corev1.TaintEffectNoSchedule, s.shownBy(node))
	}
	if slices.ContainsFunc(taints, isOutage) && readiness(node) != "" {
		for _, key := range []string{corev1.TaintNodeNotReady, corev1.TaintNodeUnreachable} {
			set(key, corev1.TaintEffectNoExecute, key == outageKey(node) && !halted)
		}
	}
	return taints, changed
}

// describeChanges says how taints changed, in the syntax of kubectl taint.
func describeChanges(old, taints []corev1.Taint) string {
	var words []string
	list := func(these, others []corev1.Taint, suffix string) {
		for _, t := range these {
			if !slices.ContainsFunc(others, func(other corev1.Taint) bool { return t.MatchTaint(&other) }) {
				words = append(words, t.ToString()+suffix)
			}
		}
	}
	list(old, taints, "-")
	list(taints, old, "")
	return strings.Join(words, " ")
}
