package columns

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	certificatesv1 "k8s.io/api/certificates/v1"
	corev1 "k8s.io/api/core/v1"
	flowcontrolv1 "k8s.io/api/flowcontrol/v1"
	policyv1 "k8s.io/api/policy/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	"k8s.io/apimachinery/pkg/util/duration"
	"k8s.io/apimachinery/pkg/util/intstr"
)

var (
	webhooks       = integer("Webhooks", "How many webhooks it holds.")
	bindingColumns = []column{
		name, text("Role", "The role that it grants."), age,
		text("Users", "The users that get the role.").wide(),
		text("Groups", "The groups that get the role.").wide(),
		text("ServiceAccounts", "The service accounts that get the role.").wide(),
	}
)

// The layouts of these kinds.
var (
	PodDisruptionBudget = layoutOf(budgetCells, name,
		text("Min Available", "How many pods must stay available."),
		text("Max Unavailable", "How many pods may be unavailable."),
		integer("Allowed Disruptions", "How many pods may be evicted now."),
		age)
	ResourceQuota = layoutOf(quotaCells, name, text("Request", "Use and quota of requests and counts."), text("Limit", "Use and quota of limits."), age)
	PriorityClass = layoutOf(priorityClassCells, name,
		integer("Value", "The priority of its pods."),
		boolean("Global-Default", "Whether pods that name no class get it."),
		age,
		text("PreemptionPolicy", "Whether its pods preempt others."))
	RoleBinding               = layoutOf(func(b *rbacv1.RoleBinding, _ time.Time) cells { return bindingCells(b.RoleRef, b.Subjects) }, bindingColumns...)
	ClusterRoleBinding        = layoutOf(func(b *rbacv1.ClusterRoleBinding, _ time.Time) cells { return bindingCells(b.RoleRef, b.Subjects) }, bindingColumns...)
	CertificateSigningRequest = layoutOf(signingRequestCells, name, age,
		text("SignerName", "Who is asked to sign."),
		text("Requestor", "Who asks."),
		text("RequestedDuration", "How long the certificate should last."),
		text("Condition", "How far the request has come."))
	MutatingWebhookConfiguration   = layoutOf(func(c *admissionv1.MutatingWebhookConfiguration, _ time.Time) cells { return cells{count(c.Webhooks)} }, name, webhooks, age)
	ValidatingWebhookConfiguration = layoutOf(func(c *admissionv1.ValidatingWebhookConfiguration, _ time.Time) cells {
		return cells{count(c.Webhooks)}
	}, name, webhooks, age)
	ValidatingAdmissionPolicy        = layoutOf(admissionPolicyCells, name, integer("Validations", "How many rules it holds."), text("ParamKind", "The kind of its parameters."), age)
	ValidatingAdmissionPolicyBinding = layoutOf(admissionBindingCells, name, text("PolicyName", "The policy that it applies."), text("ParamRef", "The parameters that it gives."), age)
	FlowSchema                       = layoutOf(flowSchemaCells, name,
		text("PriorityLevel", "The level that its requests get."),
		text("MatchingPrecedence", "Its rank among schemas; the lowest wins."),
		text("DistinguisherMethod", "How its requests are split into flows."),
		age,
		text("MissingPL", "Whether the level is missing."))
	PriorityLevelConfiguration = layoutOf(priorityLevelCells, name,
		text("Type", "Limited or Exempt."),
		text("NominalConcurrencyShares", "Its share of the server."),
		text("Queues", "How many queues it has."),
		text("HandSize", "How many queues a flow may use."),
		text("QueueLengthLimit", "How many requests a queue holds."),
		age)
)

func budgetCells(b *policyv1.PodDisruptionBudget, _ time.Time) cells {
	minimum, maximum := valueOr(b.Spec.MinAvailable, intstr.FromString("N/A")), valueOr(b.Spec.MaxUnavailable, intstr.FromString("N/A"))
	return cells{minimum.String(), maximum.String(), int64(b.Status.DisruptionsAllowed)}
}

func quotaCells(q *corev1.ResourceQuota, _ time.Time) cells {
	var requests, limits []string
	for _, resource := range slices.Sorted(maps.Keys(q.Status.Hard)) {
		use := fmt.Sprintf("%s: %s/%s", resource, amount(q.Status.Used[resource]), amount(q.Status.Hard[resource]))
		if strings.HasPrefix(string(resource), "limits.") {
			limits = append(limits, use)
		} else {
			requests = append(requests, use)
		}
	}
	return cells{strings.Join(requests, ", "), strings.Join(limits, ", ")}
}

func priorityClassCells(c *schedulingv1.PriorityClass, _ time.Time) cells {
	return cells{int64(c.Value), c.GlobalDefault, string(valueOr(c.PreemptionPolicy, ""))}
}

func bindingCells(role rbacv1.RoleRef, subjects []rbacv1.Subject) cells {
	names := func(kind string) string {
		var names []string
		for _, s := range subjects {
			switch {
			case s.Kind != kind:
			case kind == rbacv1.ServiceAccountKind:
				names = append(names, s.Namespace+"/"+s.Name)
			default:
				names = append(names, s.Name)
			}
		}
		return strings.Join(names, ", ")
	}
	return cells{role.Kind + "/" + role.Name, names(rbacv1.UserKind), names(rbacv1.GroupKind), names(rbacv1.ServiceAccountKind)}
}

func signingRequestCells(r *certificatesv1.CertificateSigningRequest, _ time.Time) cells {
	ifPresent := func(t certificatesv1.RequestConditionType) string {
		if slices.ContainsFunc(r.Status.Conditions, func(c certificatesv1.CertificateSigningRequestCondition) bool { return c.Type == t }) {
			return string(t)
		}
		return ""
	}
	decision := cmp.Or(ifPresent(certificatesv1.CertificateDenied), ifPresent(certificatesv1.CertificateApproved), "Pending")
	state, lifetime := joinPresent(",", decision, ifPresent(certificatesv1.CertificateFailed)), none
	if len(r.Status.Certificate) > 0 {
		state += ",Issued"
	}
	if seconds := r.Spec.ExpirationSeconds; seconds != nil {
		lifetime = duration.HumanDuration(time.Duration(*seconds) * time.Second)
	}
	return cells{cmp.Or(r.Spec.SignerName, none), r.Spec.Username, lifetime, state}
}

func admissionPolicyCells(p *admissionv1.ValidatingAdmissionPolicy, _ time.Time) cells {
	parameters := unset
	if kind := p.Spec.ParamKind; kind != nil {
		parameters = kind.APIVersion + "/" + kind.Kind
	}
	return cells{count(p.Spec.Validations), parameters}
}

func admissionBindingCells(b *admissionv1.ValidatingAdmissionPolicyBinding, _ time.Time) cells {
	parameters := unset
	switch ref := b.Spec.ParamRef; {
	case ref != nil && ref.Name != "":
		parameters = cmp.Or(ref.Namespace, "*") + "/" + ref.Name
	case ref != nil && ref.Selector != nil:
		parameters = ref.Selector.String()
	}
	return cells{b.Spec.PolicyName, parameters}
}

func flowSchemaCells(s *flowcontrolv1.FlowSchema, _ time.Time) cells {
	missing := "?"
	for _, c := range s.Status.Conditions {
		if c.Type == flowcontrolv1.FlowSchemaConditionDangling {
			missing = string(c.Status)
		}
	}
	method := valueOr(s.Spec.DistinguisherMethod, flowcontrolv1.FlowDistinguisherMethod{Type: none})
	return cells{s.Spec.PriorityLevelConfiguration.Name, int64(s.Spec.MatchingPrecedence), string(method.Type), missing}
}

func priorityLevelCells(l *flowcontrolv1.PriorityLevelConfiguration, _ time.Time) cells {
	row := cells{string(l.Spec.Type), none, none, none, none}
	if limited := l.Spec.Limited; limited != nil {
		row[1] = int64(valueOr(limited.NominalConcurrencyShares, 0))
		if q := limited.LimitResponse.Queuing; q != nil {
			row[2], row[3], row[4] = int64(q.Queues), int64(q.HandSize), int64(q.QueueLengthLimit)
		}
	}
	return row
}
