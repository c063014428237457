package kubelet

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	helpers "k8s.io/component-helpers/resource"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/store"
)

// roomKey files the pods whose resize waits for room on a node.
func roomKey(node string) string { return "room/" + node }

// resize gives the containers the resources that their spec has come to ask for, if the node has room.
func (p *pass) resize() {
	if !pods.Resizing(p.pod) {
		return
	}
	if reason, message := p.lacksRoom(); reason != "" {
		p.resizing = corev1.PodCondition{Type: corev1.PodResizePending, Reason: reason, Message: message}
		p.state.waitsFor = append(p.state.waitsFor, roomKey(p.pod.Spec.NodeName))
		return
	}
	p.each(func(c *container) {
		if c.status.Resources != nil {
			c.status.AllocatedResources = c.spec.Resources.Requests
		}
	})
	if problem := p.belowUse(); problem != "" {
		p.resizing = corev1.PodCondition{Type: corev1.PodResizeInProgress, Reason: corev1.PodReasonError, Message: problem}
		return
	}
	p.each(func(c *container) {
		if c.status.Resources != nil {
			if c.running() && c.restartsToResize() {
				c.verdict = p.about(c, killedToResize, "")
			}
			c.status.Resources = &c.spec.Resources
		}
	})
	p.note(resized.Note())
}

// lacksRoom says why the pod's new requests do not fit on its node, if they do not.
func (p *pass) lacksRoom() (reason, message string) {
	node, _ := p.k.env.Store().Find(api.Nodes.Collection, "", p.pod.Spec.NodeName)
	capacity, wanted := node.Object.(*corev1.Node).Status.Allocatable, helpers.PodRequests(p.pod, helpers.PodResourcesOptions{})
	for _, name := range [...]corev1.ResourceName{corev1.ResourceMemory, corev1.ResourceCPU} {
		if asks, has := amount(wanted, name), amount(capacity, name); asks > has {
			return corev1.PodReasonInfeasible, fmt.Sprintf("Node didn't have enough capacity: %s, requested: %d, capacity: %d", name, asks, has)
		}
	}
	for _, name := range [...]corev1.ResourceName{corev1.ResourceCPU, corev1.ResourceMemory} {
		asks, has, used := amount(wanted, name), amount(capacity, name), int64(0)
		for other := range p.k.env.Store().Select(store.Query{Collection: api.Pods.Collection, Index: pods.ByNode, Key: node.Name}) {
			if pod := other.Object.(*corev1.Pod); other.ID != p.id && !pods.Finished(pod) {
				used += amount(allocated(pod), name)
			}
		}
		if asks > has-used && asks > amount(allocated(p.pod), name) {
			return corev1.PodReasonDeferred, fmt.Sprintf("Node didn't have enough resource: %s, requested: %d, used: %d, capacity: %d", name, asks, used, has)
		}
	}
	return "", ""
}

// amount returns CPU in thousandths, and memory in bytes.
func amount(list corev1.ResourceList, name corev1.ResourceName) int64 {
	if quantity := list[name]; name == corev1.ResourceCPU {
		return quantity.MilliValue()
	}
	return list.Name(name, resource.BinarySI).Value()
}

// allocated returns the requests that the kubelet has granted a pod, whatever a resize has asked for since.
func allocated(pod *corev1.Pod) corev1.ResourceList {
	granted := *pod
	for _, containers := range [...]*[]corev1.Container{&granted.Spec.Containers, &granted.Spec.InitContainers} {
		*containers = slices.Clone(*containers)
		for i := range *containers {
			c := &(*containers)[i]
			c.Resources = *pods.InForce(pod, c)
		}
	}
	return helpers.PodRequests(&granted, helpers.PodResourcesOptions{})
}

// restartsToResize reports whether a resource has changed whose resizePolicy asks for a restart.
func (c *container) restartsToResize() bool {
	was, now := c.status.Resources, &c.spec.Resources
	return slices.ContainsFunc(c.spec.ResizePolicy, func(policy corev1.ContainerResizePolicy) bool {
		name := policy.ResourceName
		return policy.RestartPolicy == corev1.RestartContainer && (!was.Requests[name].Equal(now.Requests[name]) || !was.Limits[name].Equal(now.Limits[name]))
	})
}
