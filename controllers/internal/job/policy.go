package job

import (
	"fmt"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/internal/object/pods"
)

// matchFailurePolicy returns the action of the first rule that matches a failed pod, and Kubernetes' message about the match.
func matchFailurePolicy(policy *batchv1.PodFailurePolicy, pod *corev1.Pod) (action batchv1.PodFailurePolicyAction, message string) {
	if policy == nil {
		return batchv1.PodFailurePolicyActionCount, ""
	}
	for i, rule := range policy.Rules {
		if match := matchRule(&rule, pod); match != "" {
			return rule.Action, fmt.Sprintf("%s matching %s rule at index %d", match, rule.Action, i)
		}
	}
	return batchv1.PodFailurePolicyActionCount, ""
}

func matchRule(rule *batchv1.PodFailurePolicyRule, pod *corev1.Pod) string {
	for _, pattern := range rule.OnPodConditions {
		if c := pods.Condition(pod, pattern.Type); c != nil && c.Status == pattern.Status {
			return fmt.Sprintf("Pod %s/%s has condition %s", pod.Namespace, pod.Name, c.Type)
		}
	}
	codes := rule.OnExitCodes
	if codes == nil {
		return ""
	}
	for _, c := range slices.Concat(pod.Status.ContainerStatuses, pod.Status.InitContainerStatuses) {
		end := c.State.Terminated
		if end == nil || end.ExitCode == 0 || codes.ContainerName != nil && *codes.ContainerName != c.Name {
			continue
		}
		if slices.Contains(codes.Values, end.ExitCode) == (codes.Operator == batchv1.PodFailurePolicyOnExitCodesOpIn) {
			return fmt.Sprintf("Container %s for pod %s/%s failed with exit code %d", c.Name, pod.Namespace, pod.Name, end.ExitCode)
		}
	}
	return ""
}

// metRule returns the position of the first success rule that the completed indexes meet, or -1.
func metRule(spec *batchv1.JobSpec, completed indexSet) int {
	if spec.SuccessPolicy == nil || completed.size == 0 {
		return -1
	}
	return slices.IndexFunc(spec.SuccessPolicy.Rules, func(rule batchv1.SuccessPolicyRule) bool {
		have := completed.size
		if rule.SucceededIndexes != nil {
			named := parseIndexes(*rule.SucceededIndexes, *spec.Completions)
			if have = completed.shared(named); have > 0 && have == named.size {
				return true
			}
		}
		return rule.SucceededCount != nil && have > 0 && have >= *rule.SucceededCount
	})
}
