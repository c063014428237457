package defaults

import (
	"maps"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Secret gives a Secret its defaults.
func Secret(s *corev1.Secret) {
	fill(&s.Type, corev1.SecretTypeOpaque)
	if s.StringData == nil {
		return
	}
	data := make(map[string][]byte, len(s.Data)+len(s.StringData))
	maps.Copy(data, s.Data)
	for key, text := range s.StringData {
		data[key] = []byte(text)
	}
	s.Data, s.StringData = data, nil
}

// Namespace gives a Namespace its defaults.
func Namespace(ns *corev1.Namespace) {
	fill(&ns.Status.Phase, corev1.NamespaceActive)
	if ns.Name != "" && ns.Labels[corev1.LabelMetadataName] != ns.Name {
		ns.Labels = with(ns.Labels, corev1.LabelMetadataName, ns.Name)
	}
}

// Node gives a Node its defaults.
func Node(n *corev1.Node) {
	roundUp(n.Status.Capacity, n.Status.Allocatable)
	if n.Status.Allocatable == nil {
		inherit(&n.Status.Allocatable, n.Status.Capacity)
	}
	// The single range and the list name the same thing, and the single one wins.
	switch spec := &n.Spec; {
	case spec.PodCIDR == "" && len(spec.PodCIDRs) > 0:
		fill(&spec.PodCIDR, spec.PodCIDRs[0])
	case spec.PodCIDR != "" && (len(spec.PodCIDRs) == 0 || spec.PodCIDRs[0] != spec.PodCIDR):
		spec.PodCIDRs = []string{spec.PodCIDR}
	}
}

// LimitRange gives a LimitRange its defaults.
func LimitRange(r *corev1.LimitRange) {
	spec := &r.Spec
	for i := range spec.Limits {
		item := &spec.Limits[i]
		roundUp(item.Max, item.Min, item.Default, item.DefaultRequest, item.MaxLimitRequestRatio)
		if item.Type == corev1.LimitTypeContainer {
			inherit(&item.Default, item.Max)
			inherit(&item.DefaultRequest, item.Default)
			inherit(&item.DefaultRequest, item.Min)
		}
	}
}

func binding(role *rbacv1.RoleRef, subjects []rbacv1.Subject) {
	fill(&role.APIGroup, rbacv1.GroupName)
	for i := range subjects {
		if subject := &subjects[i]; subject.Kind == rbacv1.UserKind || subject.Kind == rbacv1.GroupKind {
			fill(&subject.APIGroup, rbacv1.GroupName)
		}
	}
}

// ValidatingWebhookConfiguration gives a ValidatingWebhookConfiguration its defaults.
func ValidatingWebhookConfiguration(c *admissionv1.ValidatingWebhookConfiguration) {
	hooks := c.Webhooks
	for i := range hooks {
		h := &hooks[i]
		webhookCall(&h.ClientConfig, &h.FailurePolicy, &h.TimeoutSeconds)
		webhookMatch(h.Rules, &h.MatchPolicy, &h.NamespaceSelector, &h.ObjectSelector)
	}
}

// MutatingWebhookConfiguration gives a MutatingWebhookConfiguration its defaults.
func MutatingWebhookConfiguration(c *admissionv1.MutatingWebhookConfiguration) {
	hooks := c.Webhooks
	for i := range hooks {
		h := &hooks[i]
		point(&h.ReinvocationPolicy, admissionv1.NeverReinvocationPolicy)
		webhookCall(&h.ClientConfig, &h.FailurePolicy, &h.TimeoutSeconds)
		webhookMatch(h.Rules, &h.MatchPolicy, &h.NamespaceSelector, &h.ObjectSelector)
	}
}

func webhookCall(client *admissionv1.WebhookClientConfig, onFailure **admissionv1.FailurePolicyType, timeout **int32) {
	point(onFailure, admissionv1.Fail)
	point(timeout, 10)
	if client.Service != nil {
		point(&client.Service.Port, 443)
	}
}

func webhookMatch(rules []admissionv1.RuleWithOperations, policy **admissionv1.MatchPolicyType, namespaces, objects **metav1.LabelSelector) {
	point(policy, admissionv1.Equivalent)
	point(namespaces, metav1.LabelSelector{})
	point(objects, metav1.LabelSelector{})
	for i := range rules {
		point(&rules[i].Scope, admissionv1.AllScopes)
	}
}

// ResourceQuota gives a ResourceQuota its defaults.
func ResourceQuota(q *corev1.ResourceQuota) {
	roundUp(q.Spec.Hard, q.Status.Hard, q.Status.Used)
}

// PriorityClass gives a PriorityClass its defaults.
func PriorityClass(c *schedulingv1.PriorityClass) {
	point(&c.PreemptionPolicy, corev1.PreemptLowerPriority)
}

// RoleBinding gives a RoleBinding its defaults.
func RoleBinding(b *rbacv1.RoleBinding) {
	binding(&b.RoleRef, b.Subjects)
}

// ClusterRoleBinding gives a ClusterRoleBinding its defaults.
func ClusterRoleBinding(b *rbacv1.ClusterRoleBinding) {
	binding(&b.RoleRef, b.Subjects)
}
