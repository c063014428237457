package table

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/internal/object/pods"
)

// PodStatus returns a pod's STATUS column, such as Running, Init:1/2, CrashLoopBackOff or Terminating.
func PodStatus(pod *corev1.Pod) string {
	status := pod.Status
	if pod.DeletionTimestamp != nil && status.Reason == "NodeLost" {
		return "Unknown"
	}
	if pod.DeletionTimestamp != nil && !pods.Finished(pod) {
		return "Terminating"
	}
	overall := cmp.Or(status.Reason, string(status.Phase))
	for _, c := range status.Conditions {
		if c.Type == corev1.PodScheduled && c.Reason == corev1.PodReasonSchedulingGated {
			overall = c.Reason
		}
	}
	if passed := initPassed(pod); passed < len(status.InitContainerStatuses) {
		reason := stateReason(status.InitContainerStatuses[passed].State)
		if reason == "" || reason == "PodInitializing" {
			reason = fmt.Sprintf("%d/%d", passed, len(pod.Spec.InitContainers))
		}
		overall = "Init:" + reason
		if !holds(pod, corev1.PodInitialized) {
			return overall
		}
	}
	return containersStatus(pod, overall)
}

// containersStatus is the reason of the first container that has one. One that has completed
// does not speak for a pod in which others still serve.
func containersStatus(pod *corev1.Pod, overall string) string {
	for _, c := range slices.Backward(pod.Status.ContainerStatuses) {
		overall = cmp.Or(stateReason(c.State), overall)
	}
	switch {
	case overall != "Completed" || !slices.ContainsFunc(pod.Status.ContainerStatuses, isServing):
		return overall
	case holds(pod, corev1.PodReady):
		return "Running"
	}
	return "NotReady"
}

func stateReason(state corev1.ContainerState) string {
	switch ended := state.Terminated; {
	case state.Waiting != nil && state.Waiting.Reason != "":
		return state.Waiting.Reason
	case ended == nil:
		return ""
	case ended.Reason != "":
		return ended.Reason
	case ended.Signal != 0:
		return fmt.Sprintf("Signal:%d", ended.Signal)
	default:
		return fmt.Sprintf("ExitCode:%d", ended.ExitCode)
	}
}

// initPassed counts the leading init containers that no longer hold the pod up: those that have
// succeeded, and sidecars that have started.
func initPassed(pod *corev1.Pod) int {
	for i, c := range pod.Status.InitContainerStatuses {
		if !hasSucceeded(c) && !isStartedSidecar(pod, c) {
			return i
		}
	}
	return len(pod.Status.InitContainerStatuses)
}

func hasSucceeded(c corev1.ContainerStatus) bool {
	return c.State.Terminated != nil && c.State.Terminated.ExitCode == 0
}

func isServing(c corev1.ContainerStatus) bool { return c.Ready && c.State.Running != nil }

func isStartedSidecar(pod *corev1.Pod, c corev1.ContainerStatus) bool {
	return ptr.Deref(c.Started, false) && pods.HasSidecar(pod, c.Name)
}

func holds(pod *corev1.Pod, condition corev1.PodConditionType) bool {
	return slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool {
		return c.Type == condition && c.Status == corev1.ConditionTrue
	})
}

// TallyContainers counts ready containers and restarts. While a pod initializes, the restarts are
// those of its init containers; afterwards, those of its sidecars and regular containers.
func TallyContainers(pod *corev1.Pod) (ready int, restarts Restarts) {
	inits, passed := pod.Status.InitContainerStatuses, initPassed(pod)
	initializing := passed < len(inits) && !holds(pod, corev1.PodInitialized)
	for _, c := range inits[:min(passed+1, len(inits))] {
		if initializing || pods.HasSidecar(pod, c.Name) {
			restarts.add(c)
		}
		if c.Ready && !hasSucceeded(c) && isStartedSidecar(pod, c) {
			ready++
		}
	}
	if initializing {
		return ready, restarts
	}
	for _, c := range pod.Status.ContainerStatuses {
		restarts.add(c)
		if isServing(c) {
			ready++
		}
	}
	return ready, restarts
}

// Restarts says how often containers have restarted, and when last.
type Restarts struct {
	Count int
	Last  time.Time
}

func (r *Restarts) add(c corev1.ContainerStatus) {
	r.Count += int(c.RestartCount)
	if ended := c.LastTerminationState.Terminated; ended != nil && ended.FinishedAt.After(r.Last) {
		r.Last = ended.FinishedAt.Time
	}
}
