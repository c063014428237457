package job

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
)

// Kubernetes counts the failures that came after the last success. No recording has both in one pass.
func TestBackoffRecord(t *testing.T) {
	at := func(second int64) time.Time { return time.Unix(second, 0) }
	success := func(second int64) outcome { return outcome{at: at(second), succeeded: true} }
	failure := func(second int64) outcome { return outcome{at: at(second)} }
	for name, c := range map[string]struct {
		outcomes []outcome
		want     backoffRecord
	}{
		"nothing new":               {nil, backoffRecord{2, at(10)}},
		"failures in any order":     {[]outcome{failure(30), failure(20)}, backoffRecord{4, at(30)}},
		"a success after a failure": {[]outcome{success(30), failure(20)}, backoffRecord{}},
		"both at once":              {[]outcome{success(20), failure(20)}, backoffRecord{}},
		"a failure after a success": {[]outcome{failure(30), success(20)}, backoffRecord{1, at(30)}},
		"a failure between two":     {[]outcome{success(40), failure(30), success(20)}, backoffRecord{}},
	} {
		assert.Equal(t, c.want, backoffRecord{2, at(10)}.after(c.outcomes), name)
	}
}

func exited(name string, code int32, second int64) corev1.ContainerStatus {
	end := &corev1.ContainerStateTerminated{ExitCode: code, FinishedAt: metav1.Unix(second, 0)}
	return corev1.ContainerStatus{Name: name, State: corev1.ContainerState{Terminated: end}}
}

// A back-off counts from the first of these that a pod has, by Kubernetes' rule. No recording tells them apart.
func TestFinishTime(t *testing.T) {
	pod := &corev1.Pod{}
	pod.CreationTimestamp = metav1.Unix(10, 0)
	for _, c := range []struct {
		name string
		then func()
		want int64
	}{
		{"its creation", func() {}, 10},
		{"the call to delete it", func() {
			pod.DeletionTimestamp, pod.DeletionGracePeriodSeconds = ptr.To(metav1.Unix(50, 0)), ptr.To[int64](30)
		}, 20},
		{"its loss of readiness", func() {
			pod.Status.Conditions = []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionFalse, LastTransitionTime: metav1.Unix(25, 0)}}
		}, 25},
		{"not one exit of two", func() { pod.Status.ContainerStatuses = []corev1.ContainerStatus{exited("a", 1, 40), {}} }, 25},
		{"the last exit", func() { pod.Status.ContainerStatuses[1] = exited("b", 1, 30) }, 40},
		{"a sidecar's too", func() { pod.Status.InitContainerStatuses = []corev1.ContainerStatus{exited("proxy", 0, 45)} }, 45},
	} {
		c.then()
		assert.Equal(t, c.want, finishTime(pod).Unix(), c.name)
	}
}

func TestIndexText(t *testing.T) {
	for _, c := range []struct {
		text        string
		completions int32
		want        string
		size        int32
	}{
		{"4,3,2,0", 6, "0,2-4", 4}, // job-indexed
		{"0,2-5,1", 6, "0-5", 6},   // job-indexed
		{"0-1", 2, "0,1", 2},       // job-backoff-per-index
		{"0,3", 2, "0", 1},         // job-indexed-policies
		// What a user may write is cut to the completions, merged, or left out.
		{"1-9", 4, "1-3", 3},
		{"0-5,1-2,6", 6, "0-5", 6},
		{"5-2,x,1", 6, "1", 1},
	} {
		set := parseIndexes(c.text, c.completions)
		assert.Equal(t, c.want, set.text, c.text)
		assert.Equal(t, c.size, set.size, c.text)
	}
}

// The rows follow the documented rules of podFailurePolicy. NotIn is recorded in job-indexed-policies.
func TestMatchFailurePolicy(t *testing.T) {
	const in, notIn = batchv1.PodFailurePolicyOnExitCodesOpIn, batchv1.PodFailurePolicyOnExitCodesOpNotIn
	type rules = []batchv1.PodFailurePolicyRule
	codes := func(container *string, operator batchv1.PodFailurePolicyOnExitCodesOperator, values ...int32) batchv1.PodFailurePolicyRule {
		return batchv1.PodFailurePolicyRule{
			Action: "FailJob", OnExitCodes: &batchv1.PodFailurePolicyOnExitCodesRequirement{ContainerName: container, Operator: operator, Values: values},
		}
	}
	disrupted := func(status corev1.ConditionStatus) batchv1.PodFailurePolicyRule {
		return batchv1.PodFailurePolicyRule{Action: "Ignore", OnPodConditions: []batchv1.PodFailurePolicyOnPodConditionsPattern{{Type: corev1.DisruptionTarget, Status: status}}}
	}
	pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "p"}, Status: corev1.PodStatus{
		Conditions:            []corev1.PodCondition{{Type: corev1.DisruptionTarget, Status: corev1.ConditionFalse}},
		InitContainerStatuses: []corev1.ContainerStatus{exited("proxy", 7, 0)},
		ContainerStatuses:     []corev1.ContainerStatus{exited("done", 0, 0), exited("app", 2, 0)},
	}}
	const app = "Container app for pod default/p failed with exit code 2 matching FailJob rule at index "
	for name, c := range map[string]struct {
		rules   rules
		action  batchv1.PodFailurePolicyAction
		message string
	}{
		"NotIn":                   {rules{codes(nil, notIn, 1)}, "FailJob", app + "0"},
		"exit code 0 never fails": {rules{codes(nil, notIn, 2, 7)}, "Count", ""},
		"the named container":     {rules{codes(ptr.To("app"), in, 2)}, "FailJob", app + "0"},
		"and no other":            {rules{codes(ptr.To("proxy"), in, 2)}, "Count", ""},
		"an init container":       {rules{codes(nil, in, 7)}, "FailJob", "Container proxy for pod default/p failed with exit code 7 matching FailJob rule at index 0"},
		"a condition's status":    {rules{disrupted(corev1.ConditionTrue), codes(nil, in, 2)}, "FailJob", app + "1"},
		"the first rule wins":     {rules{disrupted(corev1.ConditionFalse), codes(nil, in, 2)}, "Ignore", "Pod default/p has condition DisruptionTarget matching Ignore rule at index 0"},
	} {
		action, message := matchFailurePolicy(&batchv1.PodFailurePolicy{Rules: c.rules}, pod)
		assert.Equal(t, c.action, action, name)
		assert.Equal(t, c.message, message, name)
	}
}

// The policy and the row "0" are those of job-indexed-policies. The others follow the documented rules.
func TestTheFirstSuccessRuleThatIsMetWins(t *testing.T) {
	spec := &batchv1.JobSpec{Completions: ptr.To[int32](4), SuccessPolicy: &batchv1.SuccessPolicy{Rules: []batchv1.SuccessPolicyRule{
		{SucceededCount: ptr.To[int32](3)}, {SucceededIndexes: ptr.To("0")},
	}}}
	for completed, want := range map[string]int{"": -1, "0": 1, "1,2": -1, "1-3": 0, "0-2": 0} {
		assert.Equal(t, want, metRule(spec, parseIndexes(completed, 4)), completed)
	}
}
