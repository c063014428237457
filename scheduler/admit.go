package scheduler

import (
	"cmp"
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/internal/object/behavior"
	suits "github.com/kubetick/kubetick/internal/object/nodes"
)

// A Rejection is why a kubelet turns a pod away, such as the reason OutOfcpu. The zero value is none.
type Rejection struct{ Reason, Message string }

// Admit returns what a node's kubelet says to a pod that came to it without a
// decision. The pod must not have been Set on that node. A node that is not known rejects nothing.
func (s *Scheduler) Admit(pod *corev1.Pod) (r Rejection) {
	at, ok := s.nodes.find(pod.Spec.NodeName)
	if !ok {
		return r
	}
	if r = s.Supports(pod); r.Reason != "" {
		return r
	}
	site, d := s.nodes.sites[at], demandOf(pod)
	s.nodes.shortages(at, &d, func(name corev1.ResourceName, wanted, requested, allocatable int64) {
		// A kubelet overlooks a resource that it has never heard of.
		if _, known := site.node.Status.Allocatable[name]; known && r.Reason == "" {
			r = Rejection{"OutOf" + string(name), fmt.Sprintf("Node didn't have enough resource: %s, requested: %d, used: %d, capacity: %d", name, wanted, requested, allocatable)}
		}
	})
	failed := func(predicate, why string) Rejection {
		return Rejection{predicate, "Predicate " + predicate + " failed: " + why}
	}
	switch {
	case r.Reason != "":
	case !suits.Selects(&pod.Spec, site.node):
		return failed("NodeAffinity", verdicts[unselected].reasons[0])
	case clash(d.ports, site.ports):
		return failed("NodePorts", verdicts[portTaken].reasons[0])
	case suits.Untolerated(pod.Spec.Tolerations, site.node, corev1.TaintEffectNoExecute) != nil:
		return failed("TaintToleration", "node(s) had taints that the pod didn't tolerate")
	}
	return r
}

// Supports is the part of [Scheduler.Admit] that a decision does not look at, and so may reject
// a pod that was scheduled: its sysctls and its operating system. A node's is in its label, or else Linux.
func (s *Scheduler) Supports(pod *corev1.Pod) (r Rejection) {
	wanted, labelled := pod.Labels[corev1.LabelOSStable]
	if !labelled && pod.Spec.OS == nil && (pod.Spec.SecurityContext == nil || len(pod.Spec.SecurityContext.Sysctls) == 0) {
		return r
	}
	at, ok := s.nodes.find(pod.Spec.NodeName)
	if !ok {
		return r
	}
	node := s.nodes.sites[at].node
	system := cmp.Or(node.Labels[corev1.LabelOSStable], string(corev1.Linux))
	switch forbidden := suits.ForbiddenSysctls(&pod.Spec, node.Annotations[behavior.AllowedUnsafeSysctls]); {
	case len(forbidden) > 0:
		return Rejection{"SysctlForbidden", fmt.Sprintf("forbidden sysctl: %q not allowlisted", forbidden[0])}
	case labelled && wanted != system:
		return Rejection{"PodOSSelectorNodeLabelDoesNotMatch", "Failed to admit pod as the `kubernetes.io/os` label doesn't match node label"}
	case pod.Spec.OS != nil && string(pod.Spec.OS.Name) != system:
		return Rejection{"PodOSNotSupported", "Failed to admit pod as the OS field doesn't match node OS"}
	}
	return r
}
