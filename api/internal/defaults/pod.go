package defaults

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	resourcehelper "k8s.io/component-helpers/resource"
	"k8s.io/utils/ptr"
)

// Pod gives a Pod its defaults.
func Pod(p *corev1.Pod) {
	spec := &p.Spec
	podSpec(spec)
	point(&spec.EnableServiceLinks, corev1.DefaultEnableServiceLinks)
	if *spec.TerminationGracePeriodSeconds < 0 {
		spec.TerminationGracePeriodSeconds = ptr.To(int64(1))
	}
	podContainers(&spec.InitContainers, spec.HostNetwork)
	podContainers(&spec.Containers, spec.HostNetwork)
	if spec.Resources != nil {
		podResources(spec)
	}
}

// podContainers copies limits to requests, and ports to the host if the pod is
// on its network. The containers may be a template's, so they are replaced.
func podContainers(containers *[]corev1.Container, hostNetwork bool) {
	needsHostPort := func(p corev1.ContainerPort) bool { return hostNetwork && p.HostPort == 0 && p.ContainerPort != 0 }
	owned := false
	for i := range *containers {
		c := &(*containers)[i]
		portsChange := slices.ContainsFunc(c.Ports, needsHostPort)
		if !portsChange && !lacksAny(c.Resources.Requests, c.Resources.Limits) {
			continue
		}
		if !owned {
			*containers, owned = slices.Clone(*containers), true
			c = &(*containers)[i]
		}
		inherit(&c.Resources.Requests, c.Resources.Limits)
		if portsChange {
			c.Ports = slices.Clone(c.Ports)
			for j := range c.Ports {
				fill(&c.Ports[j].HostPort, c.Ports[j].ContainerPort)
			}
		}
	}
}

// podResources completes the resources of the pod as a whole: what its
// containers ask for together comes first, and then its own limits.
func podResources(spec *corev1.PodSpec) {
	own := *spec.Resources
	if len(own.Limits)+len(own.Requests) == 0 {
		return
	}
	whole := &corev1.Pod{Spec: *spec}
	for name, sum := range resourcehelper.AggregateContainerLimits(whole, resourcehelper.PodResourcesOptions{}) {
		if _, requested := own.Requests[name]; !requested && strings.HasPrefix(string(name), corev1.ResourceHugePagesPrefix) {
			own.Limits = withDefault(own.Limits, name, sum)
		}
	}
	if len(own.Limits) == 0 {
		return
	}
	for name, sum := range resourcehelper.AggregateContainerRequests(whole, resourcehelper.PodResourcesOptions{}) {
		if name == corev1.ResourceCPU || name == corev1.ResourceMemory {
			own.Requests = withDefault(own.Requests, name, sum)
		}
	}
	for name, limit := range own.Limits {
		if resourcehelper.IsSupportedPodLevelResource(name) {
			own.Requests = withDefault(own.Requests, name, limit)
		}
	}
	if len(own.Limits) != len(spec.Resources.Limits) || len(own.Requests) != len(spec.Resources.Requests) {
		spec.Resources = ptr.To(own)
	}
}

// PodSelectors adds the labels that matchLabelKeys and mismatchLabelKeys name
// to the selectors of a pod's affinity and spread constraints. It is called
// once, when the pod is created, and writes to copies.
func PodSelectors(p *corev1.Pod) {
	spec := &p.Spec
	hasKeys := func(c corev1.TopologySpreadConstraint) bool { return len(c.MatchLabelKeys) > 0 }
	if slices.ContainsFunc(spec.TopologySpreadConstraints, hasKeys) {
		spec.TopologySpreadConstraints = slices.Clone(spec.TopologySpreadConstraints)
		for i := range spec.TopologySpreadConstraints {
			c := &spec.TopologySpreadConstraints[i]
			narrow(&c.LabelSelector, c.MatchLabelKeys, metav1.LabelSelectorOpIn, p.Labels)
		}
	}
	keys := 0
	eachAffinityTerm(spec.Affinity, func(t *corev1.PodAffinityTerm) { keys += len(t.MatchLabelKeys) + len(t.MismatchLabelKeys) })
	if keys == 0 {
		return
	}
	spec.Affinity = spec.Affinity.DeepCopy()
	eachAffinityTerm(spec.Affinity, func(t *corev1.PodAffinityTerm) {
		narrow(&t.LabelSelector, t.MatchLabelKeys, metav1.LabelSelectorOpIn, p.Labels)
		narrow(&t.LabelSelector, t.MismatchLabelKeys, metav1.LabelSelectorOpNotIn, p.Labels)
	})
}

func narrow(selector **metav1.LabelSelector, keys []string, operator metav1.LabelSelectorOperator, labels map[string]string) {
	if *selector == nil || len(keys) == 0 {
		return
	}
	narrowed := (*selector).DeepCopy()
	for _, key := range keys {
		if value, ok := labels[key]; ok {
			narrowed.MatchExpressions = append(narrowed.MatchExpressions,
				metav1.LabelSelectorRequirement{Key: key, Operator: operator, Values: []string{value}})
		}
	}
	*selector = narrowed
}

func eachAffinityTerm(affinity *corev1.Affinity, visit func(*corev1.PodAffinityTerm)) {
	if affinity == nil {
		return
	}
	for _, rules := range [...]*corev1.PodAffinity{affinity.PodAffinity, (*corev1.PodAffinity)(affinity.PodAntiAffinity)} {
		if rules == nil {
			continue
		}
		for i := range rules.RequiredDuringSchedulingIgnoredDuringExecution {
			visit(&rules.RequiredDuringSchedulingIgnoredDuringExecution[i])
		}
		for i := range rules.PreferredDuringSchedulingIgnoredDuringExecution {
			visit(&rules.PreferredDuringSchedulingIgnoredDuringExecution[i].PodAffinityTerm)
		}
	}
}
