package nodes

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
	return MeetsAny(Required(spec), node)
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

// Required returns the node affinity that a pod must have met, or nil.
func Required(spec *corev1.PodSpec) *corev1.NodeSelector {
	if spec.Affinity == nil || spec.Affinity.NodeAffinity == nil {
		return nil
	}
	return spec.Affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution
}

// MeetsAny reports whether a node meets one of the terms. Nil asks for nothing.
func MeetsAny(required *corev1.NodeSelector, node *corev1.Node) bool {
	if required == nil {
		return true
	}
	for i := range required.NodeSelectorTerms {
		if Meets(&required.NodeSelectorTerms[i], node) {
			return true
		}
	}
	return false
}

// Meets reports whether a node meets all of a term. An empty term matches no node.
func Meets(term *corev1.NodeSelectorTerm, node *corev1.Node) bool {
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
