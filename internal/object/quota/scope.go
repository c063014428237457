package quota

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/selector"
	"github.com/kubetick/kubetick/store"
)

// inScope reports whether an object is within all of a quota's scopes. Only pods and claims are within any.
func inScope(spec *corev1.ResourceQuotaSpec, obj store.Object) bool {
	for _, scope := range spec.Scopes {
		if !meets(obj, corev1.ScopedResourceSelectorRequirement{ScopeName: scope, Operator: corev1.ScopeSelectorOpExists}) {
			return false
		}
	}
	return spec.ScopeSelector == nil ||
		!slices.ContainsFunc(spec.ScopeSelector.MatchExpressions, func(r corev1.ScopedResourceSelectorRequirement) bool { return !meets(obj, r) })
}

func meets(obj store.Object, r corev1.ScopedResourceSelectorRequirement) bool {
	switch o := obj.(type) {
	case *corev1.Pod:
		return podMeets(&o.Spec, r)
	case *corev1.PersistentVolumeClaim:
		classes := []string{ptr.Deref(o.Spec.VolumeAttributesClassName, ""), ptr.Deref(o.Status.CurrentVolumeAttributesClassName, "")}
		if o.Status.ModifyVolumeStatus != nil {
			classes = append(classes, o.Status.ModifyVolumeStatus.TargetVolumeAttributesClassName)
		}
		if classes = slices.DeleteFunc(classes, func(class string) bool { return class == "" }); len(classes) == 0 {
			classes = []string{""}
		}
		return r.ScopeName == corev1.ResourceQuotaScopeVolumeAttributesClass && slices.ContainsFunc(classes, func(class string) bool { return classMeets(class, r) })
	default:
		return false
	}
}

func podMeets(spec *corev1.PodSpec, r corev1.ScopedResourceSelectorRequirement) bool {
	switch r.ScopeName {
	case corev1.ResourceQuotaScopeTerminating:
		return spec.ActiveDeadlineSeconds != nil
	case corev1.ResourceQuotaScopeNotTerminating:
		return spec.ActiveDeadlineSeconds == nil
	case corev1.ResourceQuotaScopeBestEffort:
		return pods.QOSClass(spec) == corev1.PodQOSBestEffort
	case corev1.ResourceQuotaScopeNotBestEffort:
		return pods.QOSClass(spec) != corev1.PodQOSBestEffort
	case corev1.ResourceQuotaScopePriorityClass:
		return classMeets(spec.PriorityClassName, r)
	case corev1.ResourceQuotaScopeCrossNamespacePodAffinity:
		return spec.Affinity != nil && crossesNamespaces(spec.Affinity)
	default:
		return false
	}
}

// classMeets treats the name of a class as a label, which an empty name lacks.
func classMeets(class string, r corev1.ScopedResourceSelectorRequirement) bool {
	var labels map[string]string
	if class != "" {
		labels = map[string]string{"class": class}
	}
	requirement := selector.Requirement{Key: "class", Operator: selector.Operator(r.Operator), Values: r.Values}
	return requirement.Matches(labels)
}

func crossesNamespaces(affinity *corev1.Affinity) bool {
	crosses := func(term corev1.PodAffinityTerm) bool {
		return len(term.Namespaces) > 0 || term.NamespaceSelector != nil
	}
	for _, rules := range []*corev1.PodAffinity{affinity.PodAffinity, (*corev1.PodAffinity)(affinity.PodAntiAffinity)} {
		if rules != nil && (slices.ContainsFunc(rules.RequiredDuringSchedulingIgnoredDuringExecution, crosses) ||
			slices.ContainsFunc(rules.PreferredDuringSchedulingIgnoredDuringExecution, func(w corev1.WeightedPodAffinityTerm) bool { return crosses(w.PodAffinityTerm) })) {
			return true
		}
	}
	return false
}
