package validation

import (
	"fmt"
	"maps"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/sets"
)

func resourceQuota(root place, q, old *corev1.ResourceQuota) {
	p, spec := root.in("spec"), &q.Spec
	entries(p, spec.Hard, func(name corev1.ResourceName, amount resource.Quantity) {
		at := p.in("hard").key(string(name))
		resourceName(at, name)
		if !hasPrefix(name) && !isQuotaResource(name) {
			at.invalid(name, "must be a standard resource for quota")
		}
		resourceAmount(at, name, amount)
	})
	quotaScopes(p.in("scopes"), spec.Scopes, spec.Scopes, spec.Hard)
	if spec.ScopeSelector != nil {
		scopeSelector(p.in("scopeSelector").in("matchExpressions"), spec)
	}
	if old != nil && !sets.New(spec.Scopes...).Equal(sets.New(old.Spec.Scopes...)) {
		p.in("scopes").invalid(spec.Scopes, "field is immutable")
	}
}

// quotaScopes checks a quota's scopes, and shows value when it complains.
func quotaScopes[T any](p place, value T, scopes []corev1.ResourceQuotaScope, hard corev1.ResourceList) {
	var seen set[corev1.ResourceQuotaScope]
	for _, scope := range scopes {
		seen.repeats(scope)
		if !isPodScope(scope) && scope != corev1.ResourceQuotaScopePriorityClass && scope != corev1.ResourceQuotaScopeVolumeAttributesClass {
			p.invalid(value, "unsupported scope")
			continue
		}
		for name := range hard {
			if isQuotaResource(name) && !inScope(scope, name) {
				p.invalid(value, "unsupported scope applied to resource")
				break
			}
		}
	}
	if seen.has("BestEffort") && seen.has("NotBestEffort") || seen.has("Terminating") && seen.has("NotTerminating") {
		p.invalid(value, "conflicting scopes")
	}
}

// isPodScope reports whether a scope is a property that a pod has or has not.
func isPodScope(scope corev1.ResourceQuotaScope) bool {
	switch scope {
	case "Terminating", "NotTerminating", "BestEffort", "NotBestEffort", "CrossNamespacePodAffinity":
		return true
	}
	return false
}

func inScope(scope corev1.ResourceQuotaScope, name corev1.ResourceName) bool {
	switch name {
	case "persistentvolumeclaims", "requests.storage":
		return scope == corev1.ResourceQuotaScopeVolumeAttributesClass
	case "pods":
		return scope != corev1.ResourceQuotaScopeVolumeAttributesClass
	case "cpu", "memory", "requests.cpu", "requests.memory", "limits.cpu", "limits.memory":
		return scope != corev1.ResourceQuotaScopeVolumeAttributesClass && scope != corev1.ResourceQuotaScopeBestEffort
	}
	return false
}

func scopeSelector(p place, spec *corev1.ResourceQuotaSpec) {
	var scopes []corev1.ResourceQuotaScope
	for _, r := range spec.ScopeSelector.MatchExpressions {
		scopes = append(scopes, r.ScopeName)
		if isPodScope(r.ScopeName) && r.Operator != corev1.ScopeSelectorOpExists {
			p.in("operator").invalid(r.Operator, "must be 'Exists' when scope is any of ResourceQuotaScopeTerminating, ResourceQuotaScopeNotTerminating, "+
				"ResourceQuotaScopeBestEffort, ResourceQuotaScopeNotBestEffort or ResourceQuotaScopeCrossNamespacePodAffinity")
		}
		switch r.Operator {
		case corev1.ScopeSelectorOpIn, corev1.ScopeSelectorOpNotIn:
			if len(r.Values) == 0 {
				p.in("values").required("must be at least one value when `operator` is 'In' or 'NotIn' for scope selector")
			}
		case corev1.ScopeSelectorOpExists, corev1.ScopeSelectorOpDoesNotExist:
			if len(r.Values) > 0 {
				p.in("values").invalid(r.Values, "must be no value when `operator` is 'Exist' or 'DoesNotExist' for scope selector")
			}
		default:
			p.in("operator").invalid(r.Operator, "not a valid selector operator")
		}
	}
	quotaScopes(p, spec.ScopeSelector, scopes, spec.Hard)
}

func limitRange(root place, r, _ *corev1.LimitRange) {
	var types set[corev1.LimitType]
	for i := range r.Spec.Limits {
		item, p := &r.Spec.Limits[i], root.in("spec").in("limits").at(i)
		p.in("type").qualifiedName(string(item.Type))
		if types.repeats(item.Type) {
			p.in("type").duplicate(item.Type)
		}
		checkName := containerResourceName
		switch item.Type {
		case corev1.LimitTypeContainer:
		case corev1.LimitTypePod:
			forbidSet(p, "may not be specified when `type` is 'Pod'", []optional{{"default", len(item.Default) > 0}, {"defaultRequest", len(item.DefaultRequest) > 0}})
		case corev1.LimitTypePersistentVolumeClaim:
			_, hasMin := item.Min[corev1.ResourceStorage]
			if _, hasMax := item.Max[corev1.ResourceStorage]; !hasMin && !hasMax {
				p.in("limits").required("either minimum or maximum storage value is required, but neither was provided")
			}
			checkName = resourceName
		default:
			if !hasPrefix(corev1.ResourceName(item.Type)) {
				p.in("type").invalid(item.Type, "must be a standard limit type or fully qualified")
			}
			checkName = resourceName
		}
		all := corev1.ResourceList{}
		lists := [...]corev1.ResourceList{item.Max, item.Min, item.Default, item.DefaultRequest, item.MaxLimitRequestRatio}
		for j, list := range [...]string{"max", "min", "default", "defaultRequest", "maxLimitRequestRatio"} {
			maps.Copy(all, lists[j])
			entries(p, lists[j], func(name corev1.ResourceName, _ resource.Quantity) { checkName(p.in(list).key(string(name)), name) })
		}
		entries(p, all, func(name corev1.ResourceName, _ resource.Quantity) { limitOrder(p, item, name) })
	}
}

// limitOrder holds one resource to min ≤ defaultRequest ≤ default ≤ max.
func limitOrder(p place, item *corev1.LimitRangeItem, name corev1.ResourceName) {
	ordered := func(low, high corev1.ResourceList, blamed string, list corev1.ResourceList, format string) {
		a, hasLow := low[name]
		b, hasHigh := high[name]
		if hasLow && hasHigh && a.Cmp(b) > 0 {
			p.in(blamed).key(string(name)).invalid(list[name], fmt.Sprintf(format, a.String(), b.String()))
		}
	}
	ordered(item.Min, item.Max, "min", item.Min, "min value %s is greater than max value %s")
	ordered(item.Min, item.DefaultRequest, "defaultRequest", item.DefaultRequest, "min value %s is greater than default request value %s")
	ordered(item.DefaultRequest, item.Max, "defaultRequest", item.DefaultRequest, "default request value %s is greater than max value %s")
	ordered(item.DefaultRequest, item.Default, "defaultRequest", item.DefaultRequest, "default request value %s is greater than default limit value %s")
	ordered(item.Min, item.Default, "default", item.Min, "min value %s is greater than default value %s")
	ordered(item.Default, item.Max, "default", item.Max, "default value %s is greater than max value %s")

	ratio, hasRatio := item.MaxLimitRequestRatio[name]
	least, hasMin := item.Min[name]
	most, hasMax := item.Max[name]
	at := p.in("maxLimitRequestRatio").key(string(name))
	if hasRatio && ratio.CmpInt64(1) < 0 {
		at.invalid(ratio, "ratio "+ratio.String()+" is less than 1")
	}
	if widest := most.AsApproximateFloat64() / least.AsApproximateFloat64(); hasRatio && hasMin && hasMax && ratio.AsApproximateFloat64() > widest {
		at.invalid(ratio, fmt.Sprintf("ratio %s is greater than max/min = %f", ratio.String(), widest))
	}
	request, hasRequest := item.DefaultRequest[name]
	if limit, ok := item.Default[name]; ok && hasRequest && !canOvercommit(name) && limit.Cmp(request) != 0 {
		p.in("defaultRequest").key(string(name)).invalid(request,
			fmt.Sprintf("default value %s must equal to defaultRequest value %s in %s", limit.String(), request.String(), name))
	}
}
