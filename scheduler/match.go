package scheduler

import (
	corev1 "k8s.io/api/core/v1"

	suits "github.com/kubetick/kubetick/internal/object/nodes"
	"github.com/kubetick/kubetick/internal/object/pods"
)

func assess(spec *corev1.PodSpec, node *corev1.Node) standing {
	s := standing{
		cordoned:   node.Spec.Unschedulable && !pods.Tolerated(spec.Tolerations, &cordon),
		tainted:    suits.Untolerated(spec.Tolerations, node, corev1.TaintEffectNoSchedule, corev1.TaintEffectNoExecute) != nil,
		unselected: !suits.Selects(spec, node),
	}
	for i := range node.Spec.Taints {
		if taint := &node.Spec.Taints[i]; taint.Effect == corev1.TaintEffectPreferNoSchedule && !pods.Tolerated(spec.Tolerations, taint) {
			s.dislikes++
		}
	}
	if spec.Affinity != nil && spec.Affinity.NodeAffinity != nil {
		for _, term := range spec.Affinity.NodeAffinity.PreferredDuringSchedulingIgnoredDuringExecution {
			if suits.Meets(&term.Preference, node) {
				s.preference += term.Weight
			}
		}
	}
	return s
}
