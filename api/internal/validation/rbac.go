package validation

import (
	rbacv1 "k8s.io/api/rbac/v1"
)

func role(root place, r, _ *rbacv1.Role) { policyRules(root.in("rules"), r.Rules, true) }

func clusterRole(root place, r, _ *rbacv1.ClusterRole) {
	policyRules(root.in("rules"), r.Rules, false)
	if r.AggregationRule == nil {
		return
	}
	list, selectors := root.in("aggregationRule").in("clusterRoleSelectors"), r.AggregationRule.ClusterRoleSelectors
	if len(selectors) == 0 {
		list.required("at least one clusterRoleSelector required if aggregationRule is non-nil")
	}
	for i := range selectors {
		list.at(i).selector(&selectors[i])
	}
}

func policyRules(list place, rules []rbacv1.PolicyRule, namespaced bool) {
	for i, rule := range rules {
		p := list.at(i)
		if len(rule.Verbs) == 0 {
			p.in("verbs").required("verbs must contain at least one value")
		}
		if urls := rule.NonResourceURLs; len(urls) > 0 {
			if namespaced {
				p.in("nonResourceURLs").invalid(urls, "namespaced rules cannot apply to non-resource URLs")
			}
			if len(rule.APIGroups)+len(rule.Resources)+len(rule.ResourceNames) > 0 {
				p.in("nonResourceURLs").invalid(urls, "rules cannot apply to both regular resources and non-resource URLs")
			}
			continue
		}
		if len(rule.APIGroups) == 0 {
			p.in("apiGroups").required("resource rules must supply at least one api group")
		}
		if len(rule.Resources) == 0 {
			p.in("resources").required("resource rules must supply at least one resource")
		}
	}
}

func roleBinding(root place, b, old *rbacv1.RoleBinding) {
	roleRef(root.in("roleRef"), b.RoleRef, "Role", "ClusterRole")
	subjects(root.in("subjects"), b.Subjects, true)
	if old != nil {
		keepsRole(root, b.RoleRef, old.RoleRef)
	}
}

func clusterRoleBinding(root place, b, old *rbacv1.ClusterRoleBinding) {
	roleRef(root.in("roleRef"), b.RoleRef, "ClusterRole")
	subjects(root.in("subjects"), b.Subjects, false)
	if old != nil {
		keepsRole(root, b.RoleRef, old.RoleRef)
	}
}

func roleRef(p place, ref rbacv1.RoleRef, kinds ...string) {
	oneOf(p.in("apiGroup"), ref.APIGroup, rbacv1.GroupName)
	oneOf(p.in("kind"), ref.Kind, kinds...)
	pathSegment(p.in("name"), ref.Name)
}

func keepsRole(root place, ref, old rbacv1.RoleRef) {
	if ref != old {
		root.in("roleRef").invalid(ref, "cannot change roleRef")
	}
}

func subjects(list place, all []rbacv1.Subject, namespaced bool) {
	for i, subject := range all {
		p := list.at(i)
		p.in("name").present(subject.Name)
		switch subject.Kind {
		case rbacv1.ServiceAccountKind:
			subdomainIfSet(p.in("name"), subject.Name)
			oneOf(p.in("apiGroup"), subject.APIGroup, "")
			if !namespaced {
				p.in("namespace").present(subject.Namespace)
			}
		case rbacv1.UserKind, rbacv1.GroupKind:
			oneOf(p.in("apiGroup"), subject.APIGroup, rbacv1.GroupName)
		default:
			oneOf(p.in("kind"), subject.Kind, rbacv1.ServiceAccountKind, rbacv1.UserKind, rbacv1.GroupKind)
		}
	}
}
