package validation

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	resourcehelper "k8s.io/component-helpers/resource"

	"github.com/kubetick/kubetick/internal/object/pods"
)

func isStatic(p *corev1.Pod) bool {
	_, mirrored := p.Annotations[corev1.MirrorPodAnnotationKey]
	return mirrored
}

// podResize checks a write to the resize subresource, which has changed nothing but the lists of containers.
func podResize(root place, p, old *corev1.Pod) {
	switch {
	case isStatic(old):
		root.in("").forbidden("static pods cannot be resized")
		return
	case resourcehelper.IsPodLevelResourcesSet(old):
		root.in("").forbidden("pods with pod-level resources cannot be resized")
		return
	case orZero(old.Spec.OS).Name == corev1.Windows:
		root.in("").forbidden("windows pods cannot be resized")
		return
	}
	at := root.in("spec")
	podSpec(at, &p.Spec, p)
	if class := pods.QOSClass(&old.Spec); pods.QOSClass(&p.Spec) != class {
		at.invalid(class, "Pod QOS Class may not change as a result of resizing")
	}
	mains, inits := keepsOrder(at, "containers", p.Spec.Containers, old.Spec.Containers), keepsOrder(at, "initContainers", p.Spec.InitContainers, old.Spec.InitContainers)
	if !mains || !inits {
		return
	}
	for i := range p.Spec.Containers {
		keepsResources(at.in("containers").at(i), &p.Spec.Containers[i], &old.Spec.Containers[i])
	}
	for i := range p.Spec.InitContainers {
		switch c, was := &p.Spec.InitContainers[i], &old.Spec.InitContainers[i]; {
		case pods.Sidecar(c):
			if keepsResources(at.in("initContainers").at(i), c, was); !onlyResized(*c, *was) {
				at.forbidden("only cpu and memory resources for sidecar containers are mutable")
			}
		case !same(c, was):
			at.forbidden("resources for non-sidecar init containers are immutable")
		}
	}
	if !slices.EqualFunc(p.Spec.Containers, old.Spec.Containers, onlyResized) {
		at.forbidden("only cpu and memory resources are mutable")
	}
}

func keepsOrder(spec place, list string, now, old []corev1.Container) bool {
	p, before := spec.in(list), spec.complaints()
	if len(now) != len(old) {
		p.forbidden(list + " may not be added or removed on resize")
		return false
	}
	for i := range now {
		if now[i].Name != old[i].Name {
			p.at(i).in("name").forbidden(list + " may not be renamed or reordered on resize")
		}
	}
	return p.complaints() == before
}

func keepsResources(p place, c, old *corev1.Container) {
	keeps := func(list string, now, before corev1.ResourceList) {
		for name := range before {
			if _, kept := now[name]; !kept {
				p.in("resources").in(list).forbidden("resource " + list + " cannot be removed")
				return
			}
		}
	}
	keeps("requests", c.Resources.Requests, old.Resources.Requests)
	keeps("limits", c.Resources.Limits, old.Resources.Limits)
}

// onlyResized reports whether two versions of a container differ in nothing but CPU and memory.
func onlyResized(c, old corev1.Container) bool {
	for _, list := range [...]*corev1.ResourceList{&c.Resources.Requests, &c.Resources.Limits, &old.Resources.Requests, &old.Resources.Limits} {
		others := corev1.ResourceList{}
		maps.Copy(others, *list)
		delete(others, corev1.ResourceCPU)
		delete(others, corev1.ResourceMemory)
		*list = others
	}
	return same(&c, &old)
}
