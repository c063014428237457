package scheduler

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"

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
