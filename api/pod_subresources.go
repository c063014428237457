package api

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/api/internal/validation"
	"github.com/kubetick/kubetick/internal/state/equal"
)

// The subresources through which a pod's spec changes in ways that an update may not.
const (
	resize              = "resize"
	ephemeralContainers = "ephemeralcontainers"
)

var podSpecRules = map[string]validation.Rules[*corev1.Pod]{resize: validation.PodResize, ephemeralContainers: validation.PodEphemeralContainers}

func writesPodSpec(subresource string) bool {
	return subresource == resize || subresource == ephemeralContainers
}

// preparePodSpec is [Server.prepareChange] for those subresources. It resets all that they do not cover.
func (s *Server) preparePodSpec(pod, old *corev1.Pod, subresource string) error {
	if err := s.prepare(Pods, pod, old); err != nil {
		return err
	}
	next := *old
	if next.ManagedFields = pod.ManagedFields; subresource == resize {
		s.applyLimitRanges(pod)
		next.Spec.Containers = withResources(old.Spec.Containers, pod.Spec.Containers)
		next.Spec.InitContainers = withResources(old.Spec.InitContainers, pod.Spec.InitContainers)
		next.Status.ContainerStatuses = statingResources(old.Status.ContainerStatuses, old.Spec.Containers)
		next.Status.InitContainerStatuses = statingResources(old.Status.InitContainerStatuses, old.Spec.InitContainers)
	} else {
		next.Spec.EphemeralContainers = pod.Spec.EphemeralContainers
	}
	if equal.Deep(&next.Spec, &old.Spec) {
		next.Spec, next.Status = old.Spec, old.Status
	} else {
		next.Generation++
	}
	*pod = next
	return nil
}

// withResources returns containers with the resources and resize policies of those given. If these are other containers, it returns them for validation to refuse.
func withResources(containers, given []corev1.Container) []corev1.Container {
	if !slices.EqualFunc(containers, given, func(a, b corev1.Container) bool { return a.Name == b.Name }) {
		return given
	}
	containers = slices.Clone(containers)
	for i := range containers {
		containers[i].Resources, containers[i].ResizePolicy = given[i].Resources, given[i].ResizePolicy
	}
	return containers
}

// statingResources fills in the statuses that do not say what their containers run with, since the spec is about to stop saying it.
func statingResources(statuses []corev1.ContainerStatus, containers []corev1.Container) []corev1.ContainerStatus {
	statuses = slices.Clone(statuses)
	for i := range statuses {
		status := &statuses[i]
		if at := slices.IndexFunc(containers, func(c corev1.Container) bool { return c.Name == status.Name }); at >= 0 && status.Resources == nil {
			status.Resources, status.AllocatedResources = &containers[at].Resources, containers[at].Resources.Requests
		}
	}
	return statuses
}
