package validation

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/validation/field"
	resourcehelper "k8s.io/component-helpers/resource"
)

func isHugePages(name corev1.ResourceName) bool {
	return strings.HasPrefix(string(name), corev1.ResourceHugePagesPrefix)
}

func isNative(name corev1.ResourceName) bool {
	return !strings.Contains(string(name), "/") || strings.Contains(string(name), corev1.ResourceDefaultNamespacePrefix)
}

func isExtended(name corev1.ResourceName) bool {
	return !isNative(name) && !strings.HasPrefix(string(name), corev1.DefaultResourceRequestsPrefix) &&
		isPlainQualifiedName(corev1.DefaultResourceRequestsPrefix+string(name))
}

func canOvercommit(name corev1.ResourceName) bool { return isNative(name) && !isHugePages(name) }

func isCompute(name corev1.ResourceName) bool {
	return name == corev1.ResourceCPU || name == corev1.ResourceMemory || name == corev1.ResourceEphemeralStorage || isHugePages(name)
}

func isObjectCount(name corev1.ResourceName) bool {
	switch name {
	case "pods", "resourcequotas", "services", "replicationcontrollers", "secrets", "configmaps",
		"persistentvolumeclaims", "services.nodeports", "services.loadbalancers":
		return true
	}
	return false
}

// isQuotaResource reports whether a quota can hold a name that has no prefix.
func isQuotaResource(name corev1.ResourceName) bool {
	if rest, ok := strings.CutPrefix(string(name), "requests."); ok {
		return rest == "storage" || isCompute(corev1.ResourceName(rest))
	}
	if rest, ok := strings.CutPrefix(string(name), "limits."); ok {
		return isCompute(corev1.ResourceName(rest)) && !isHugePages(corev1.ResourceName(rest))
	}
	return isCompute(name) || isObjectCount(name)
}

func hasPrefix(name corev1.ResourceName) bool { return strings.Contains(string(name), "/") }

func resourceName(p place, name corev1.ResourceName) {
	before := p.complaints()
	p.qualifiedName(string(name))
	if p.complaints() == before && !hasPrefix(name) && !isQuotaResource(name) && name != corev1.ResourceStorage {
		p.invalid(name, "must be a standard resource type or fully qualified")
	}
}

func containerResourceName(p place, name corev1.ResourceName) {
	if name == corev1.ResourceCPU || name == corev1.ResourceMemory {
		return
	}
	resourceName(p, name)
	if !hasPrefix(name) && !isCompute(name) {
		p.invalid(name, "must be a standard resource for containers")
	} else if !isNative(name) && !isExtended(name) {
		p.invalid(name, "doesn't follow extended resource name standard")
	}
}

func podResourceName(p place, name corev1.ResourceName) {
	before := p.complaints()
	if resourceName(p, name); p.complaints() == before && !resourcehelper.IsSupportedPodLevelResource(name) {
		p.add(field.NotSupported(p.path, name, []string{"cpu", "hugepages-", "memory"}))
	}
}

func resourceAmount(p place, name corev1.ResourceName, amount resource.Quantity) {
	if amount.Sign() < 0 {
		p.invalid(amount.String(), mustNotBeNegative)
	}
	if (isObjectCount(name) || isExtended(name)) && amount.MilliValue()%1000 != 0 {
		p.invalid(amount, "must be an integer")
	}
}

func wholePages(p place, name corev1.ResourceName, amount resource.Quantity) {
	size, err := resource.ParseQuantity(strings.TrimPrefix(string(name), corev1.ResourceHugePagesPrefix))
	if err != nil || size.Value() <= 0 || size.MilliValue()%1000 != 0 || amount.Value()%size.Value() != 0 {
		p.invalid(amount.String(), amount.String()+" is not positive integer multiple of "+string(name))
	}
}

func (s *podScope) checkResources(p place, r *corev1.ResourceRequirements, checkName func(place, corev1.ResourceName)) {
	var hugePages, cpuOrMemory bool
	check := func(list place, name corev1.ResourceName, amount resource.Quantity) {
		at := list.key(string(name))
		checkName(at, name)
		resourceAmount(at, name, amount)
		if isHugePages(name) {
			hugePages = true
			wholePages(at, name, amount)
		}
		cpuOrMemory = cpuOrMemory || name == corev1.ResourceCPU || name == corev1.ResourceMemory
	}
	limits, requests := p.in("limits"), p.in("requests")
	entries(p, r.Limits, func(name corev1.ResourceName, limit resource.Quantity) { check(limits, name, limit) })
	entries(p, r.Requests, func(name corev1.ResourceName, request resource.Quantity) {
		check(requests, name, request)
		switch limit, limited := r.Limits[name]; {
		case !limited && !canOvercommit(name):
			limits.required("Limit must be set for non overcommitable resources")
		case !limited:
		case !canOvercommit(name) && request.Cmp(limit) != 0:
			requests.invalid(request.String(), fmt.Sprintf("must be equal to %s limit of %s", name, limit.String()))
		case request.Cmp(limit) > 0:
			requests.invalid(request.String(), fmt.Sprintf("must be less than or equal to %s limit of %s", name, limit.String()))
		}
	})
	if hugePages && !cpuOrMemory {
		p.forbidden("HugePages require cpu or memory")
	}
	if len(r.Claims) > 0 {
		s.checkClaimUses(p.in("claims"), r.Claims)
	}
}

// checkPodResources checks the resources of the pod as a whole against its containers'.
func (s *podScope) checkPodResources(spec place) {
	p, own := spec.in("resources"), s.spec.Resources
	if s.spec.OS != nil && s.spec.OS.Name == corev1.Windows {
		p.forbidden("may not be set for a windows pod")
		return
	}
	if own.Claims != nil {
		p.in("claims").forbidden("claims may not be set for Resources at pod-level")
	}
	s.checkResources(p, own, podResourceName)
	covers := func(side string, amounts, sums corev1.ResourceList) {
		entries(p, sums, func(name corev1.ResourceName, sum resource.Quantity) {
			// Limits may add up to more than the pod's, except on huge pages.
			if amount, ok := amounts[name]; ok && sum.Cmp(amount) > 0 && (side == "requests" || isHugePages(name)) {
				p.in(side).key(string(name)).invalid(amount.String(), "must be greater than or equal to aggregate container "+side+" of "+sum.String())
			}
		})
	}
	whole := &corev1.Pod{Spec: *s.spec}
	covers("requests", own.Requests, resourcehelper.AggregateContainerRequests(whole, resourcehelper.PodResourcesOptions{}))
	covers("limits", own.Limits, resourcehelper.AggregateContainerLimits(whole, resourcehelper.PodResourcesOptions{}))
	for i := range s.spec.Containers {
		entries(p, s.spec.Containers[i].Resources.Limits, func(name corev1.ResourceName, limit resource.Quantity) {
			if most, ok := own.Limits[name]; ok && limit.Cmp(most) > 0 {
				p.in("containers").at(i).key(string(name)).in("limits").invalid(limit.String(), "must be less than or equal to pod limits of "+most.String())
			}
		})
	}
}

func (s *podScope) checkClaims(list place) {
	for i, claim := range s.spec.ResourceClaims {
		p := list.at(i)
		if p.in("name").present(claim.Name) {
			if s.claims.repeats(claim.Name) {
				p.in("name").duplicate(claim.Name)
			} else {
				p.in("name").dnsLabel(claim.Name)
			}
		}
		switch count(claim.ResourceClaimName != nil, claim.ResourceClaimTemplateName != nil) {
		case 0:
			p.invalid(claim, "must specify one of: `resourceClaimName`, `resourceClaimTemplateName`")
		case 2:
			p.invalid(claim, "at most one of `resourceClaimName` or `resourceClaimTemplateName` may be specified")
		}
		if claim.ResourceClaimName != nil {
			p.in("resourceClaimName").subdomain(*claim.ResourceClaimName)
		}
		if claim.ResourceClaimTemplateName != nil {
			p.in("resourceClaimTemplateName").subdomain(*claim.ResourceClaimTemplateName)
		}
	}
}

func (s *podScope) checkClaimUses(list place, uses []corev1.ResourceClaim) {
	var seen set[corev1.ResourceClaim]
	for i, use := range uses {
		p := list.at(i)
		if !p.present(use.Name) {
			continue
		}
		if seen.has(corev1.ResourceClaim{Name: use.Name}) {
			p.duplicate(use.Name)
		} else if seen.repeats(use) {
			p.duplicate(use.Name + "/" + use.Request)
		}
		if use.Request != "" {
			p.in("request").dnsLabel(use.Request)
		}
		if !s.claims.has(use.Name) {
			missing := field.NotFound(p.path, use.Name)
			missing.Detail = "must be one of the names in pod.spec.resourceClaims" + claimNames(s.spec.ResourceClaims)
			p.add(missing)
		}
	}
}

func claimNames(claims []corev1.PodResourceClaim) string {
	if len(claims) == 0 {
		return " which is empty"
	}
	names := make([]string, len(claims))
	for i, claim := range claims {
		names[i] = claim.Name
	}
	slices.Sort(names)
	return ": " + strings.Join(slices.Compact(names), ", ")
}
