package pods

import (
	"maps"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	helpers "k8s.io/component-helpers/resource"
)

// InForce returns the requests and limits that one of a pod's containers has on its node, which a resize may have yet to reach.
func InForce(pod *corev1.Pod, c *corev1.Container) *corev1.ResourceRequirements {
	if pod.Generation <= 1 { // It was never resized.
		return &c.Resources
	}
	for _, statuses := range [...][]corev1.ContainerStatus{pod.Status.ContainerStatuses, pod.Status.InitContainerStatuses} {
		for i := range statuses {
			if status := &statuses[i]; status.Name == c.Name && status.Resources != nil {
				return status.Resources
			}
		}
	}
	return &c.Resources
}

// Resizing reports whether any container's spec asks for other resources than are [InForce].
func Resizing(pod *corev1.Pod) bool {
	if pod.Generation <= 1 {
		return false
	}
	for _, containers := range [...][]corev1.Container{pod.Spec.Containers, pod.Spec.InitContainers} {
		for i := range containers {
			if c := &containers[i]; !SameResources(&c.Resources, InForce(pod, c)) {
				return true
			}
		}
	}
	return false
}

// SameResources reports whether two containers' requests and limits are equal.
func SameResources(a, b *corev1.ResourceRequirements) bool {
	return a == b || maps.EqualFunc(a.Requests, b.Requests, resource.Quantity.Equal) && maps.EqualFunc(a.Limits, b.Limits, resource.Quantity.Equal)
}

// Requests returns what a pod holds of its node and its quotas. During a resize that is the
// greater of the old and the new amounts, unless the new ones are infeasible.
func Requests(pod *corev1.Pod) corev1.ResourceList {
	return helpers.PodRequests(pod, helpers.PodResourcesOptions{UseStatusResources: Resizing(pod)})
}

// Limits is [Requests] for a pod's limits.
func Limits(pod *corev1.Pod) corev1.ResourceList {
	return helpers.PodLimits(pod, helpers.PodResourcesOptions{UseStatusResources: Resizing(pod)})
}
