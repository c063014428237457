package validation

import (
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	syntax "k8s.io/apimachinery/pkg/util/validation"
)

const (
	requiredTerms  = "requiredDuringSchedulingIgnoredDuringExecution"
	preferredTerms = "preferredDuringSchedulingIgnoredDuringExecution"
)

func affinity(p place, a *corev1.Affinity) {
	if a == nil {
		return
	}
	if nodes, at := a.NodeAffinity, p.in("nodeAffinity"); nodes != nil {
		if required := nodes.RequiredDuringSchedulingIgnoredDuringExecution; required != nil {
			nodeSelector(at.in(requiredTerms), required)
		}
		for i, term := range nodes.PreferredDuringSchedulingIgnoredDuringExecution {
			weight(at.in(preferredTerms).at(i), term.Weight)
			nodeTerm(at.in(preferredTerms).at(i).in("preference"), term.Preference, false)
		}
	}
	podAffinity(p.in("podAffinity"), a.PodAffinity)
	podAffinity(p.in("podAntiAffinity"), (*corev1.PodAffinity)(a.PodAntiAffinity))
}

func weight(term place, weight int32) {
	if weight < 1 || weight > 100 {
		term.in("weight").invalid(weight, "must be in the range 1-100")
	}
}

func nodeSelector(p place, s *corev1.NodeSelector) {
	if len(s.NodeSelectorTerms) == 0 {
		p.in("nodeSelectorTerms").required("must have at least one node selector term")
	}
	for i, term := range s.NodeSelectorTerms {
		nodeTerm(p.in("nodeSelectorTerms").at(i), term, true)
	}
}

func nodeTerm(p place, term corev1.NodeSelectorTerm, required bool) {
	for i, r := range term.MatchExpressions {
		at := p.in("matchExpressions").at(i)
		nodeOperator(at, r)
		at.in("key").qualifiedName(r.Key)
		for j, value := range r.Values {
			if required {
				at.in("values").at(j).labelValue(value)
			}
		}
	}
	for i, r := range term.MatchFields {
		at := p.in("matchFields").at(i)
		if r.Operator != corev1.NodeSelectorOpIn && r.Operator != corev1.NodeSelectorOpNotIn {
			at.in("operator").invalid(r.Operator, "not a valid selector operator")
		} else if len(r.Values) != 1 {
			at.in("values").required("must be only one value when `operator` is 'In' or 'NotIn' for node field selector")
		}
		if r.Key != metav1.ObjectNameField {
			at.in("key").invalid(r.Key, "not a valid field selector key")
			continue
		}
		for j, value := range r.Values {
			at.in("values").at(j).subdomain(value)
		}
	}
}

func nodeOperator(p place, r corev1.NodeSelectorRequirement) {
	switch r.Operator {
	case corev1.NodeSelectorOpIn, corev1.NodeSelectorOpNotIn:
		if len(r.Values) == 0 {
			p.in("values").required("must be specified when `operator` is 'In' or 'NotIn'")
		}
	case corev1.NodeSelectorOpExists, corev1.NodeSelectorOpDoesNotExist:
		if len(r.Values) > 0 {
			p.in("values").forbidden("may not be specified when `operator` is 'Exists' or 'DoesNotExist'")
		}
	case corev1.NodeSelectorOpGt, corev1.NodeSelectorOpLt:
		if len(r.Values) != 1 {
			p.in("values").required("must be specified single value when `operator` is 'Lt' or 'Gt'")
		}
	default:
		p.in("operator").invalid(r.Operator, "not a valid selector operator")
	}
}

func podAffinity(p place, a *corev1.PodAffinity) {
	if a == nil {
		return
	}
	for i := range a.RequiredDuringSchedulingIgnoredDuringExecution {
		podTerm(p.in(requiredTerms).at(i), &a.RequiredDuringSchedulingIgnoredDuringExecution[i])
	}
	for i := range a.PreferredDuringSchedulingIgnoredDuringExecution {
		term := &a.PreferredDuringSchedulingIgnoredDuringExecution[i]
		weight(p.in(preferredTerms).at(i), term.Weight)
		podTerm(p.in(preferredTerms).at(i).in("podAffinityTerm"), &term.PodAffinityTerm)
	}
}

func podTerm(p place, term *corev1.PodAffinityTerm) {
	p.in("labelSelector").selector(term.LabelSelector)
	p.in("namespaceSelector").selector(term.NamespaceSelector)
	for _, name := range term.Namespaces {
		p.in("namespace").dnsLabel(name)
	}
	labelKeys(p.in("matchLabelKeys"), term.MatchLabelKeys, term.LabelSelector)
	labelKeys(p.in("mismatchLabelKeys"), term.MismatchLabelKeys, term.LabelSelector)
	selectedOnce(p, term.MatchLabelKeys, term.LabelSelector)
	var mismatched set[string]
	for _, key := range term.MismatchLabelKeys {
		mismatched.repeats(key)
	}
	for i, key := range term.MatchLabelKeys {
		if mismatched.has(key) {
			p.in("matchLabelKeys").at(i).invalid(key, "exists in both matchLabelKeys and mismatchLabelKeys")
		}
	}
	if term.TopologyKey == "" {
		p.in("topologyKey").required("can not be empty")
	}
	p.in("topologyKey").qualifiedName(term.TopologyKey)
}

func labelKeys(p place, keys []string, selector *metav1.LabelSelector) {
	if len(keys) > 0 && selector == nil {
		p.forbidden("must not be specified when labelSelector is not set")
		return
	}
	for i, key := range keys {
		p.at(i).qualifiedName(key)
	}
}

// selectedOnce refuses a key of matchLabelKeys that the selector also had of
// its own. In a pod the keys are already merged in, so such a key is there twice.
func selectedOnce(p place, keys []string, selector *metav1.LabelSelector) {
	if len(keys) == 0 || selector == nil {
		return
	}
	var seen, twice set[string]
	for _, r := range selector.MatchExpressions {
		if _, inLabels := selector.MatchLabels[r.Key]; seen.repeats(r.Key) || inLabels {
			twice.repeats(r.Key)
		}
	}
	for i, key := range keys {
		if twice.has(key) {
			p.at(i).invalid(key, "exists in both matchLabelKeys and labelSelector")
		}
	}
}

func spreadConstraints(list place, constraints []corev1.TopologySpreadConstraint) {
	last := map[[2]string]int{}
	for i, c := range constraints {
		last[[2]string{c.TopologyKey, string(c.WhenUnsatisfiable)}] = i
	}
	for i, c := range constraints {
		p := list.at(i)
		positive(p.in("maxSkew"), c.MaxSkew)
		if c.TopologyKey == "" {
			p.in("topologyKey").required("can not be empty")
		}
		oneOf(p.in("whenUnsatisfiable"), c.WhenUnsatisfiable, corev1.DoNotSchedule, corev1.ScheduleAnyway)
		if last[[2]string{c.TopologyKey, string(c.WhenUnsatisfiable)}] != i {
			p.in("{topologyKey, whenUnsatisfiable}").duplicate(fmt.Sprintf("{%s, %s}", c.TopologyKey, c.WhenUnsatisfiable))
		}
		if c.MinDomains != nil {
			positive(p.in("minDomains"), *c.MinDomains)
		}
		if c.MinDomains != nil && c.WhenUnsatisfiable != corev1.DoNotSchedule {
			p.in("minDomains").invalid(*c.MinDomains, "can only use minDomains if whenUnsatisfiable=DoNotSchedule, not "+string(c.WhenUnsatisfiable))
		}
		oneOfIfSet(p.in("nodeAffinityPolicy"), c.NodeAffinityPolicy, corev1.NodeInclusionPolicyHonor, corev1.NodeInclusionPolicyIgnore)
		oneOfIfSet(p.in("nodeTaintsPolicy"), c.NodeTaintsPolicy, corev1.NodeInclusionPolicyHonor, corev1.NodeInclusionPolicyIgnore)
		labelKeys(p.in("matchLabelKeys"), c.MatchLabelKeys, c.LabelSelector)
		selectedOnce(p, c.MatchLabelKeys, c.LabelSelector)
		p.in("labelSelector").selector(c.LabelSelector)
	}
}

func tolerations(list place, all []corev1.Toleration) {
	for i, t := range all {
		p := list.at(i)
		if t.Key != "" {
			p.in("key").qualifiedName(t.Key)
		} else if t.Operator != corev1.TolerationOpExists {
			p.in("operator").invalid(t.Operator, "operator must be Exists when `key` is empty, which means \"match all values and all keys\"")
		}
		if t.TolerationSeconds != nil && t.Effect != corev1.TaintEffectNoExecute {
			p.in("effect").invalid(t.Effect, "effect must be 'NoExecute' when `tolerationSeconds` is set")
		}
		switch t.Operator {
		case corev1.TolerationOpEqual, "":
			taintValue(p.in("operator"), t.Value)
		case corev1.TolerationOpExists:
			if t.Value != "" {
				p.in("operator").invalid(t.Value, "value must be empty when `operator` is 'Exists'")
			}
		default:
			oneOf(p.in("operator"), t.Operator, corev1.TolerationOpEqual, corev1.TolerationOpExists)
		}
		if t.Effect != "" {
			taintEffect(p.in("effect"), t.Effect)
		}
	}
}

func taintValue(p place, value string) {
	if !isLabelValue(value) {
		p.invalid(value, strings.Join(syntax.IsValidLabelValue(value), ";"))
	}
}

func taintEffect(p place, effect corev1.TaintEffect) {
	requiredOneOf(p, effect, corev1.TaintEffectNoSchedule, corev1.TaintEffectPreferNoSchedule, corev1.TaintEffectNoExecute)
}
