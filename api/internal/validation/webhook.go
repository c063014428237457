package validation

import (
	"fmt"
	"net/url"
	"slices"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	syntax "k8s.io/apimachinery/pkg/util/validation"
)

func validatingWebhooks(root place, c, _ *admissionv1.ValidatingWebhookConfiguration) {
	var names set[string]
	for i := range c.Webhooks {
		webhook(root.in("webhooks").at(i), &c.Webhooks[i], nil, &names)
	}
}

func mutatingWebhooks(root place, c, _ *admissionv1.MutatingWebhookConfiguration) {
	var names set[string]
	for i, h := range c.Webhooks {
		p := root.in("webhooks").at(i)
		webhook(p, &admissionv1.ValidatingWebhook{
			Name: h.Name, ClientConfig: h.ClientConfig, Rules: h.Rules, FailurePolicy: h.FailurePolicy, MatchPolicy: h.MatchPolicy,
			NamespaceSelector: h.NamespaceSelector, ObjectSelector: h.ObjectSelector, SideEffects: h.SideEffects,
			TimeoutSeconds: h.TimeoutSeconds, AdmissionReviewVersions: h.AdmissionReviewVersions,
		}, h.ReinvocationPolicy, &names)
	}
}

func webhook(p place, h *admissionv1.ValidatingWebhook, reinvocation *admissionv1.ReinvocationPolicyType, names *set[string]) {
	p.add(syntax.IsFullyQualifiedName(p.in("name").path, h.Name)...)
	for i, rule := range h.Rules {
		webhookRule(p.in("rules").at(i), rule)
	}
	oneOfIfSet(p.in("failurePolicy"), h.FailurePolicy, "Fail", "Ignore")
	oneOfIfSet(p.in("matchPolicy"), h.MatchPolicy, "Equivalent", "Exact")
	if h.SideEffects == nil {
		p.in("sideEffects").required("must specify one of None, NoneOnDryRun")
	}
	oneOfIfSet(p.in("sideEffects"), h.SideEffects, "None", "NoneOnDryRun")
	if timeout := orZero(h.TimeoutSeconds); timeout < 1 || timeout > 30 {
		p.in("timeoutSeconds").invalid(timeout, "the timeout value must be between 1 and 30 seconds")
	}
	p.in("namespaceSelector").selector(h.NamespaceSelector)
	p.in("objectSelector").selector(h.ObjectSelector)
	oneOfIfSet(p.in("reinvocationPolicy"), reinvocation, "IfNeeded", "Never")
	webhookClient(p.in("clientConfig"), &h.ClientConfig)
	switch versions, at := h.AdmissionReviewVersions, p.in("admissionReviewVersions"); {
	case len(versions) == 0:
		at.required("must specify one of v1, v1beta1")
	case !slices.Contains(versions, "v1") && !slices.Contains(versions, "v1beta1"):
		at.invalid(versions, "must include at least one of v1, v1beta1")
	}
	if h.Name != "" && names.repeats(h.Name) {
		p.in("name").duplicate(h.Name)
	}
}

func webhookRule(p place, rule admissionv1.RuleWithOperations) {
	wildcardList(p.in("operations"), rule.Operations, "operations")
	for i, operation := range rule.Operations {
		oneOf(p.in("operations").at(i), operation, "*", "CONNECT", "CREATE", "DELETE", "UPDATE")
	}
	wildcardList(p.in("apiGroups"), rule.APIGroups, "API groups")
	wildcardList(p.in("apiVersions"), rule.APIVersions, "API versions")
	if len(rule.Resources) == 0 {
		p.in("resources").required("")
	}
	oneOfIfSet(p.in("scope"), rule.Scope, "*", "Cluster", "Namespaced")
}

func wildcardList[T ~string](p place, list []T, noun string) {
	if len(list) == 0 {
		p.required("")
	}
	if len(list) > 1 && slices.Contains(list, "*") {
		p.invalid(list, "if '*' is present, must not specify other "+noun)
	}
}

func webhookClient(p place, c *admissionv1.WebhookClientConfig) {
	const form = "; desired format: https://host[/path]"
	switch {
	case (c.URL == nil) == (c.Service == nil):
		p.required("exactly one of url or service is required")
	case c.Service != nil:
		at := p.in("service")
		at.in("name").present(c.Service.Name)
		at.in("namespace").present(c.Service.Namespace)
		for _, problem := range syntax.IsValidPortNum(int(orZero(c.Service.Port))) {
			at.in("port").invalid(orZero(c.Service.Port), "port is not valid: "+problem)
		}
	default:
		address, err := url.Parse(*c.URL)
		if err != nil {
			p.in("url").required(fmt.Sprint("url must be a valid URL: ", err, form))
			return
		}
		if address.Scheme != "https" {
			p.in("url").invalid(address.Scheme, "'https' is the only allowed URL scheme"+form)
		}
		if address.Host == "" {
			p.in("url").invalid("", "host must be specified"+form)
		}
	}
}
