package daemonset

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubetick/kubetick/controllers/internal/workload"
	"github.com/kubetick/kubetick/internal/object/owned"
)

const templateGenerationLabel = "pod-template-generation"

// modelPod returns a set's pod, but for its node.
func modelPod(set *appsv1.DaemonSet, hash string) *corev1.Pod {
	pod := workload.NewPod(set, &set.Spec.Template)
	pod.Labels = owned.Labelled(pod.Labels, appsv1.DefaultDaemonSetUniqueLabelKey, hash)
	pod.Labels[templateGenerationLabel] = set.Annotations[appsv1.DeprecatedTemplateGeneration]
	tolerations := slices.Clone(pod.Spec.Tolerations)
	tolerate := func(effect corev1.TaintEffect, keys ...string) {
		for _, key := range keys {
			forever := corev1.Toleration{Key: key, Operator: corev1.TolerationOpExists, Effect: effect}
			if at := slices.IndexFunc(tolerations, func(t corev1.Toleration) bool { return forever.MatchToleration(&t) }); at >= 0 {
				tolerations[at] = forever
			} else {
				tolerations = append(tolerations, forever)
			}
		}
	}
	tolerate(corev1.TaintEffectNoExecute, corev1.TaintNodeNotReady, corev1.TaintNodeUnreachable)
	tolerate(corev1.TaintEffectNoSchedule, corev1.TaintNodeDiskPressure, corev1.TaintNodeMemoryPressure, corev1.TaintNodePIDPressure, corev1.TaintNodeUnschedulable)
	if pod.Spec.HostNetwork {
		tolerate(corev1.TaintEffectNoSchedule, corev1.TaintNodeNetworkUnavailable)
	}
	pod.Spec.Tolerations = slices.Clip(tolerations)
	return pod
}

// podOn returns a pod whose required node affinity is one node's name, in place of the template's.
func podOn(model *corev1.Pod, node string) *corev1.Pod {
	pod, affinity, nodes := *model, corev1.Affinity{}, corev1.NodeAffinity{}
	if model.Spec.Affinity != nil {
		affinity = *model.Spec.Affinity
	}
	if affinity.NodeAffinity != nil {
		nodes = *affinity.NodeAffinity
	}
	nodes.RequiredDuringSchedulingIgnoredDuringExecution = &corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{{
		MatchFields: []corev1.NodeSelectorRequirement{{Key: metav1.ObjectNameField, Operator: corev1.NodeSelectorOpIn, Values: []string{node}}},
	}}}
	affinity.NodeAffinity, pod.Spec.Affinity = &nodes, &affinity
	return &pod
}

// target returns the node that a pod is on or is tied to, or "".
func target(pod *corev1.Pod) string {
	affinity := pod.Spec.Affinity
	if pod.Spec.NodeName != "" || affinity == nil || affinity.NodeAffinity == nil || affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution == nil {
		return pod.Spec.NodeName
	}
	for _, term := range affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution.NodeSelectorTerms {
		for _, field := range term.MatchFields {
			if field.Operator == corev1.NodeSelectorOpIn && len(field.Values) == 1 {
				return field.Values[0]
			}
		}
	}
	return ""
}
