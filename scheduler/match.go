package scheduler

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/selector"
)

// Selects reports whether a node meets a pod's node selector and required node affinity.
func Selects(spec *corev1.PodSpec, node *corev1.Node) bool {
	for key, value := range spec.NodeSelector {
		if has, ok := node.Labels[key]; !ok || has != value {
			return false
		}
	}
	return meetsAny(requiredNodes(spec), node)
}

// Untolerated returns the first of a node's taints that has one of the effects
// and that none of the tolerations covers, or nil.
func Untolerated(tolerations []corev1.Toleration, node *corev1.Node, effects ...corev1.TaintEffect) *corev1.Taint {
	for i := range node.Spec.Taints {
		if taint := &node.Spec.Taints[i]; slices.Contains(effects, taint.Effect) && !pods.Tolerated(tolerations, taint) {
			return taint
		}
	}
	return nil
}

func assess(spec *corev1.PodSpec, node *corev1.Node) standing {
	s := standing{
		cordoned:   node.Spec.Unschedulable && !pods.Tolerated(spec.Tolerations, &cordon),
		tainted:    Untolerated(spec.Tolerations, node, corev1.TaintEffectNoSchedule, corev1.TaintEffectNoExecute) != nil,
		unselected: !Selects(spec, node),
	}
	for i := range node.Spec.Taints {
		if taint := &node.Spec.Taints[i]; taint.Effect == corev1.TaintEffectPreferNoSchedule && !pods.Tolerated(spec.Tolerations, taint) {
			s.dislikes++
		}
	}
	if spec.Affinity != nil && spec.Affinity.NodeAffinity != nil {
		for _, term := range spec.Affinity.NodeAffinity.PreferredDuringSchedulingIgnoredDuringExecution {
			if meets(&term.Preference, node) {
				s.preference += term.Weight
			}
		}
	}
	return s
}

func requiredNodes(spec *corev1.PodSpec) *corev1.NodeSelector {
	if spec.Affinity == nil || spec.Affinity.NodeAffinity == nil {
		return nil
	}
	return spec.Affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution
}

// meetsAny reports whether a node meets one of the terms. Nil asks for nothing.
func meetsAny(required *corev1.NodeSelector, node *corev1.Node) bool {
	if required == nil {
		return true
	}
	for i := range required.NodeSelectorTerms {
		if meets(&required.NodeSelectorTerms[i], node) {
			return true
		}
	}
	return false
}

// meets reports whether a node meets all of a term. An empty term matches no node.
func meets(term *corev1.NodeSelectorTerm, node *corev1.Node) bool {
	for _, e := range term.MatchExpressions {
		if r := (selector.Requirement{Key: e.Key, Operator: selector.Operator(e.Operator), Values: e.Values}); !r.Matches(node.Labels) {
			return false
		}
	}
	for _, e := range term.MatchFields { // The only field is metadata.name.
		if slices.Contains(e.Values, node.Name) != (e.Operator == corev1.NodeSelectorOpIn) {
			return false
		}
	}
	return len(term.MatchExpressions)+len(term.MatchFields) > 0
}
