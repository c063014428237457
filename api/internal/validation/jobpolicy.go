package validation

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

const (
	maxPolicyRules     = 20
	maxExitCodes       = 255
	maxIndexListLength = 64 << 10
)

func failurePolicy(rules place, spec *batchv1.JobSpec) {
	rules.atMostItems(len(spec.PodFailurePolicy.Rules), maxPolicyRules)
	for i, rule := range spec.PodFailurePolicy.Rules {
		p := rules.at(i)
		if rule.Action == batchv1.PodFailurePolicyActionFailIndex && spec.BackoffLimitPerIndex == nil {
			p.in("action").invalid(rule.Action, "requires the backoffLimitPerIndex to be set")
		}
		listedOneOf(p.in("action"), rule.Action, "Count", "FailIndex", "FailJob", "Ignore")
		if rule.OnExitCodes != nil {
			exitCodes(p.in("onExitCodes"), rule.OnExitCodes, &spec.Template.Spec)
		}
		p.in("onPodConditions").atMostItems(len(rule.OnPodConditions), maxPolicyRules)
		for j, pattern := range rule.OnPodConditions {
			at := p.in("onPodConditions").at(j)
			at.in("type").qualifiedName(string(pattern.Type))
			listedOneOf(at.in("status"), pattern.Status, corev1.ConditionFalse, corev1.ConditionTrue, corev1.ConditionUnknown)
		}
		switch count(rule.OnExitCodes != nil, len(rule.OnPodConditions) > 0) {
		case 0:
			p.invalid(field.OmitValueType{}, "specifying one of OnExitCodes and OnPodConditions is required")
		case 2:
			p.invalid(field.OmitValueType{}, "specifying both OnExitCodes and OnPodConditions is not supported")
		}
	}
}

// listedOneOf is [requiredOneOf] that also lists the values if there is none.
func listedOneOf[T ~string](p place, value T, supported ...T) {
	if value == "" {
		p.required(fmt.Sprintf("valid values: %q", slices.Clone(supported)))
		return
	}
	oneOf(p, value, supported...)
}

func exitCodes(p place, on *batchv1.PodFailurePolicyOnExitCodesRequirement, pods *corev1.PodSpec) {
	listedOneOf(p.in("operator"), on.Operator, batchv1.PodFailurePolicyOnExitCodesOpIn, batchv1.PodFailurePolicyOnExitCodesOpNotIn)
	if name := on.ContainerName; name != nil && !hasContainer(pods, *name) {
		p.in("containerName").invalid(*name, "must be one of the container or initContainer names in the pod template")
	}
	values := p.in("values")
	if len(on.Values) == 0 {
		values.invalid(on.Values, "at least one value is required")
	}
	values.atMostItems(len(on.Values), maxExitCodes)
	var seen set[int32]
	for i, code := range on.Values {
		if code == 0 && on.Operator == batchv1.PodFailurePolicyOnExitCodesOpIn {
			values.at(i).invalid(code, "must not be 0 for the In operator")
		}
		if seen.repeats(code) {
			values.at(i).duplicate(code)
		}
	}
	if !slices.IsSorted(on.Values) {
		values.invalid(on.Values, "must be ordered")
	}
}

func successPolicy(p place, rules []batchv1.SuccessPolicyRule, completions int32) {
	if len(rules) == 0 {
		p.required("at least one rules must be specified when the successPolicy is specified")
	}
	p.atMostItems(len(rules), maxPolicyRules)
	for i, rule := range rules {
		at := p.at(i)
		if rule.SucceededCount == nil && rule.SucceededIndexes == nil {
			at.required("at least one of succeededCount or succeededIndexes must be specified")
		}
		listed := 0
		if list := rule.SucceededIndexes; list != nil {
			if len(*list) > maxIndexListLength {
				at.in("succeededIndexes").tooLong(maxIndexListLength)
			}
			var err error
			if listed, err = countIndexes(*list, int(completions)); err != nil {
				at.in("succeededIndexes").invalid(*list, "error parsing succeededIndexes: "+err.Error())
			}
		}
		if n, at := rule.SucceededCount, at.in("succeededCount"); n != nil {
			nonNegative(at, *n)
			if *n > completions {
				at.invalid(*n, fmt.Sprintf("must be less than or equal to %d (the number of specified completions)", completions))
			}
			if rule.SucceededIndexes != nil && int(*n) > listed {
				at.invalid(*n, fmt.Sprintf("must be less than or equal to %d (the number of indexes in the specified succeededIndexes field)", listed))
			}
		}
	}
}

// countIndexes counts a rising list of indexes and ranges, such as "1,3-5".
func countIndexes(list string, completions int) (int, error) {
	if list == "" {
		return 0, nil
	}
	total, previous := 0, -1
	for interval := range strings.SplitSeq(list, ",") {
		ends := strings.Split(interval, "-")
		if len(ends) > 2 {
			return 0, fmt.Errorf("the fragment %q violates the requirement that an index interval can have at most two parts separated by '-'", interval)
		}
		for i, text := range ends {
			index, err := strconv.Atoi(text)
			switch {
			case err != nil:
				return 0, fmt.Errorf("cannot convert string to integer for index: %q", text)
			case index >= completions:
				return 0, fmt.Errorf("too large index: %q", text)
			case index <= previous:
				return 0, fmt.Errorf("non-increasing order, previous: %d, current: %d", previous, index)
			case i == 0:
				total++
			default:
				total += index - previous
			}
			previous = index
		}
	}
	return total, nil
}
