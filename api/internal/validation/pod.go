package validation

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/diff"
	syntax "k8s.io/apimachinery/pkg/util/validation"

	"github.com/kubetick/kubetick/internal/state/equal"
)

func pod(root place, p, old *corev1.Pod) {
	at, spec := root.in("spec"), &p.Spec
	podAnnotations(root.in("metadata").in("annotations"), p.Annotations, spec)
	if old != nil && equal.Shallow(spec, &old.Spec) {
		return
	}
	podSpec(at, spec, p)
	for i := range spec.Volumes {
		projectedTokens(at.in("volumes").at(i), spec.Volumes[i].Projected, spec.ServiceAccountName)
	}
	if old != nil {
		podUpdate(at, spec, &old.Spec)
		return
	}
	if len(spec.EphemeralContainers) > 0 {
		at.in("ephemeralContainers").forbidden("cannot be set on create")
	}
	if spec.NodeName != "" && len(spec.SchedulingGates) > 0 {
		at.in("nodeName").forbidden("cannot be set until all schedulingGates have been cleared")
	}
}

func projectedTokens(p place, v *corev1.ProjectedVolumeSource, account string) {
	if v == nil || account != "" {
		return
	}
	for i, source := range v.Sources {
		if source.ServiceAccountToken != nil {
			p.in("projected").in("sources").at(i).in("serviceAccountToken").forbidden("must not be specified when serviceAccountName is not set")
		}
	}
}

func podAnnotations(p place, annotations map[string]string, spec *corev1.PodSpec) {
	if value, ok := annotations[corev1.MirrorPodAnnotationKey]; ok && spec.NodeName == "" {
		p.key(corev1.MirrorPodAnnotationKey).invalid(value, "must set spec.nodeName if mirror pod annotation is set")
	}
	if cost, ok := annotations[corev1.PodDeletionCost]; ok {
		_, err := strconv.ParseInt(cost, 10, 32)
		if err != nil || cost[0] == '+' || cost[0] == '0' && cost != "0" {
			p.key(corev1.PodDeletionCost).invalid(cost, "must be a 32bit integer")
		}
	}
}

// podSpec checks the spec of a pod, or of a template if owner is nil.
func podSpec(p place, spec *corev1.PodSpec, owner *corev1.Pod) {
	s := podScope{spec: spec, isPod: owner != nil}
	s.checkVolumes(p.in("volumes"))
	s.checkClaims(p.in("resourceClaims"))
	s.checkContainers(p)
	if spec.Resources != nil {
		s.checkPodResources(p)
	}
	if spec.HostNetwork {
		hostNetworkPorts(p.in("containers"), spec.Containers, s.isPod)
	}
	requiredOneOf(p.in("restartPolicy"), spec.RestartPolicy, corev1.RestartPolicyAlways, corev1.RestartPolicyOnFailure, corev1.RestartPolicyNever)
	requiredOneOf(p.in("dnsPolicy"), spec.DNSPolicy, corev1.DNSClusterFirstWithHostNet, corev1.DNSClusterFirst, corev1.DNSDefault, corev1.DNSNone)
	p.in("nodeSelector").labels(spec.NodeSelector)
	podSecurity(p, spec)
	affinity(p.in("affinity"), spec.Affinity)
	dnsConfig(p.in("dnsConfig"), spec)
	gates(p, spec)
	spreadConstraints(p.in("topologySpreadConstraints"), spec.TopologySpreadConstraints)
	hostProcess(p, spec)
	userNamespace(p, spec)
	subdomainIfSet(p.in("serviceAccountName"), spec.ServiceAccountName)
	subdomainIfSet(p.in("nodeName"), spec.NodeName)
	if spec.ActiveDeadlineSeconds != nil {
		p.in("activeDeadlineSeconds").between(*spec.ActiveDeadlineSeconds, 1, math.MaxInt32)
	}
	if spec.Hostname != "" {
		p.in("hostname").dnsLabel(spec.Hostname)
	}
	if spec.Subdomain != "" {
		p.in("subdomain").dnsLabel(spec.Subdomain)
	}
	tolerations(p.in("tolerations"), spec.Tolerations)
	for i, alias := range spec.HostAliases {
		p.in("hostAliases").at(i).in("ip").ip(alias.IP)
		for j, name := range alias.Hostnames {
			p.in("hostAliases").at(i).in("hostnames").at(j).subdomain(name)
		}
	}
	subdomainIfSet(p.in("priorityClassName"), spec.PriorityClassName)
	if spec.RuntimeClassName != nil {
		p.in("runtimeClassName").subdomain(*spec.RuntimeClassName)
	}
	preemptionPolicy(p.in("preemptionPolicy"), spec.PreemptionPolicy)
	if len(spec.Overhead) > 0 {
		s.checkResources(p.in("overhead"), &corev1.ResourceRequirements{Limits: spec.Overhead}, containerResourceName)
	}
	operatingSystem(p, spec)
}

func subdomainIfSet(p place, name string) {
	if name != "" {
		p.subdomain(name)
	}
}

func preemptionPolicy(p place, policy *corev1.PreemptionPolicy) {
	if policy != nil {
		requiredOneOf(p, *policy, corev1.PreemptLowerPriority, corev1.PreemptNever)
	}
}

func hostNetworkPorts(p place, containers []corev1.Container, isPod bool) {
	for i := range containers {
		for j, port := range containers[i].Ports {
			if port.HostPort != port.ContainerPort && (isPod || port.HostPort != 0) {
				p.at(i).in("ports").at(j).in("hostPort").invalid(port.HostPort, "must match `containerPort` when `hostNetwork` is true")
			}
		}
	}
}

func gates(p place, spec *corev1.PodSpec) {
	for i, gate := range spec.ReadinessGates {
		p.in("readinessGates").at(i).in("conditionType").qualifiedName(string(gate.ConditionType))
	}
	var seen set[string]
	for i, gate := range spec.SchedulingGates {
		at := p.in("schedulingGates").at(i)
		at.qualifiedName(gate.Name)
		if seen.repeats(gate.Name) {
			at.duplicate(gate.Name)
		}
	}
}

func dnsConfig(p place, spec *corev1.PodSpec) {
	config := spec.DNSConfig
	if config == nil {
		if spec.DNSPolicy == corev1.DNSNone {
			p.required("must provide `dnsConfig` when `dnsPolicy` is None")
		}
		return
	}
	if spec.DNSPolicy == corev1.DNSNone && len(config.Nameservers) == 0 {
		p.in("nameservers").required("must provide at least one DNS nameserver when `dnsPolicy` is None")
		return
	}
	if len(config.Nameservers) > 3 {
		p.in("nameservers").invalid(config.Nameservers, "must not have more than 3 nameservers")
	}
	for i, server := range config.Nameservers {
		p.in("nameservers").at(i).ip(server)
	}
	if len(config.Searches) > 32 {
		p.in("searches").invalid(config.Searches, "must not have more than 32 search paths")
	}
	if len(strings.Join(config.Searches, " ")) > 2048 {
		p.in("searches").invalid(config.Searches, "must not have more than 2048 characters (including spaces) in the search list")
	}
	for i, search := range config.Searches {
		if domain := strings.TrimSuffix(search, "."); search != "." {
			explain(p.in("searches").at(i), domain, syntax.IsDNS1123SubdomainWithUnderscore(domain))
		}
	}
	for i, option := range config.Options {
		if option.Name == "" {
			p.in("options").at(i).required("must not be empty")
		}
	}
}

const podUpdateRule = "pod updates may not change fields other than `spec.containers[*].image`,`spec.initContainers[*].image`," +
	"`spec.activeDeadlineSeconds`,`spec.tolerations` (only additions to existing tolerations)," +
	"`spec.terminationGracePeriodSeconds` (allow it to be set to 1 if it was previously negative)\n"

// podUpdate undoes each change that is allowed, and refuses what is left.
func podUpdate(p place, spec, old *corev1.PodSpec) {
	if !keepsContainers(p.in("containers"), spec.Containers, old.Containers) ||
		!keepsContainers(p.in("initContainers"), spec.InitContainers, old.InitContainers) {
		return
	}
	switch now, before := spec.ActiveDeadlineSeconds, old.ActiveDeadlineSeconds; {
	case now != nil && (*now < 0 || *now > math.MaxInt32):
		p.in("activeDeadlineSeconds").between(*now, 0, math.MaxInt32)
		return
	case before != nil && now == nil:
		p.in("activeDeadlineSeconds").invalid(now, "must not update from a positive integer to nil value")
	case before != nil && *now > *before:
		p.in("activeDeadlineSeconds").invalid(*now, "must be less than or equal to previous value")
		return
	}
	keepsTolerations(p.in("tolerations"), spec.Tolerations, old.Tolerations)
	var oldGates set[string]
	for _, gate := range old.SchedulingGates {
		oldGates.repeats(gate.Name)
	}
	for i, gate := range spec.SchedulingGates {
		if !oldGates.has(gate.Name) {
			p.in("schedulingGates").at(i).in("name").forbidden(fmt.Sprintf("only deletion is allowed, but found new scheduling gate '%s'", gate.Name))
		}
	}
	rest := *spec
	rest.Containers, rest.InitContainers = withImages(spec.Containers, old.Containers), withImages(spec.InitContainers, old.InitContainers)
	rest.ActiveDeadlineSeconds, rest.Tolerations, rest.SchedulingGates = old.ActiveDeadlineSeconds, old.Tolerations, old.SchedulingGates
	if len(old.SchedulingGates) > 0 {
		onlyNarrows(p, spec, old)
		rest.NodeSelector, rest.Affinity = old.NodeSelector, withNodeAffinity(spec.Affinity, old.Affinity)
	}
	if !same(&rest, old) {
		p.forbidden(podUpdateRule + diff.Diff(shown(old), shown(&rest)))
	}
}

func keepsContainers(p place, now, old []corev1.Container) bool {
	if len(now) != len(old) {
		p.forbidden("pod updates may not add or remove containers")
	}
	return len(now) == len(old)
}

func withImages(containers, from []corev1.Container) []corev1.Container {
	if equal.Shallow(&containers, &from) {
		return containers
	}
	containers = slices.Clone(containers)
	for i := range containers {
		containers[i].Image = from[i].Image
	}
	return containers
}

func keepsTolerations(p place, now, old []corev1.Toleration) {
	var kept set[corev1.Toleration]
	for _, t := range now {
		t.TolerationSeconds = nil
		kept.repeats(t)
	}
	for _, t := range old {
		if t.TolerationSeconds = nil; !kept.has(t) {
			p.forbidden("existing toleration can not be modified except its tolerationSeconds")
			return
		}
	}
}

// withNodeAffinity returns affinity with the node affinity of from. If the two
// then say the same, it returns from, so that absent and empty compare equal.
func withNodeAffinity(affinity, from *corev1.Affinity) *corev1.Affinity {
	merged, other := orZero(affinity), orZero(from)
	if merged.NodeAffinity = other.NodeAffinity; same(&merged, &other) {
		return from
	}
	return &merged
}

// onlyNarrows lets a gated pod rule out more nodes, and none back in.
func onlyNarrows(p place, spec, old *corev1.PodSpec) {
	if !hasLabels(spec.NodeSelector, old.NodeSelector) {
		p.in("nodeSelector").invalid(spec.NodeSelector, "only additions to spec.nodeSelector are allowed (no mutations or deletions)")
	}
	terms, oldTerms := requiredNodeTerms(spec), requiredNodeTerms(old)
	at := p.in("affinity").in("nodeAffinity").in(requiredTerms).in("nodeSelectorTerms")
	if len(oldTerms) > 0 && len(terms) != len(oldTerms) {
		at.invalid(terms, "no additions/deletions to non-empty NodeSelectorTerms list are allowed")
		return
	}
	for i, before := range oldTerms {
		empty := len(before.MatchExpressions)+len(before.MatchFields) == 0
		if now := terms[i]; !extends(now.MatchExpressions, before.MatchExpressions) || !extends(now.MatchFields, before.MatchFields) || empty && !same(&now, &before) {
			at.at(i).invalid(now, "only additions are allowed (no mutations or deletions)")
		}
	}
}

func requiredNodeTerms(spec *corev1.PodSpec) []corev1.NodeSelectorTerm {
	return orZero(orZero(orZero(spec.Affinity).NodeAffinity).RequiredDuringSchedulingIgnoredDuringExecution).NodeSelectorTerms
}

func extends(now, old []corev1.NodeSelectorRequirement) bool {
	start := now[:min(len(now), len(old))]
	return same(&start, &old)
}
