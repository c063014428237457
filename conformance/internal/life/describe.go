package life

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Gone is the state of a pod that does not exist.
const Gone = "gone"

// Describe returns a pod's state, as a recording has it.
func Describe(pod *corev1.Pod) string {
	words := []string{string(pod.Status.Phase), pod.Status.Reason, wordIf(pod.DeletionTimestamp != nil, "deleting")}
	for _, kind := range []corev1.PodConditionType{corev1.PodInitialized, corev1.PodReady} {
		holds := slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool { return c.Type == kind && c.Status == corev1.ConditionTrue })
		words = append(words, wordIf(holds, string(kind)))
	}
	for _, c := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
		words = append(words, "|", c.Name, containerState(pod, c), wordIf(c.Started != nil && *c.Started, "started"), wordIf(c.Ready, "ready"),
			wordIf(c.RestartCount > 0, fmt.Sprint("restarts=", c.RestartCount)))
	}
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), " ")
}

func wordIf(holds bool, word string) string {
	if holds {
		return word
	}
	return ""
}

// containerState gives one name to states that a real kubelet shows in turn, at moments that depend on its retries.
func containerState(pod *corev1.Pod, c corev1.ContainerStatus) string {
	const toRestart = "to-restart"
	switch exit, waiting := c.State.Terminated, c.State.Waiting; {
	case exit != nil && willRestart(pod, c.Name, exit.ExitCode):
		return toRestart
	case exit != nil:
		return fmt.Sprint("exit=", exit.ExitCode)
	case c.State.Running != nil:
		return "running"
	case waiting == nil:
		return "no-state"
	case waiting.Reason == "CrashLoopBackOff":
		return toRestart
	case waiting.Reason == "ErrImagePull" || waiting.Reason == "ImagePullBackOff":
		return cmp.Or(wordIf(c.LastTerminationState != corev1.ContainerState{}, toRestart), "cannot-pull")
	default:
		return cmp.Or(waiting.Reason, "waiting")
	}
}

func willRestart(pod *corev1.Pod, container string, code int32) bool {
	if pod.DeletionTimestamp != nil || pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodFailed {
		return false
	}
	afterFailure := code != 0 && pod.Spec.RestartPolicy != corev1.RestartPolicyNever
	for _, c := range pod.Spec.InitContainers {
		if c.Name == container {
			return afterFailure || c.RestartPolicy != nil
		}
	}
	return afterFailure || pod.Spec.RestartPolicy == corev1.RestartPolicyAlways
}

// Reasons returns the reasons of the namespace's Events, sorted and each once.
func (n Namespace) Reasons() (reasons []string, err error) {
	events, err := n.Client.Events(n.Name).List(n.Context, metav1.ListOptions{})
	if err != nil {
		return nil, err
	}
	for _, event := range events.Items {
		reasons = append(reasons, event.Reason)
	}
	slices.Sort(reasons)
	return slices.Compact(reasons), nil
}
