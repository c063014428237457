package columns

import (
	"cmp"
	"fmt"
	"strconv"
	"time"

	"golang.org/x/exp/constraints"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/internal/object/table"
)

func podCells(pod *corev1.Pod, now time.Time) cells {
	ready, restarts := table.TallyContainers(pod)
	total := len(pod.Spec.Containers)
	for i := range pod.Spec.InitContainers {
		if pods.Sidecar(&pod.Spec.InitContainers[i]) {
			total++
		}
	}
	ip := pod.Status.PodIP
	if len(pod.Status.PodIPs) > 0 {
		ip = pod.Status.PodIPs[0].IP
	}
	return cells{
		fraction(ready, total), table.PodStatus(pod), restartsText(restarts, now),
		cmp.Or(ip, none), cmp.Or(pod.Spec.NodeName, none), cmp.Or(pod.Status.NominatedNodeName, none), readinessGates(pod),
	}
}

func restartsText(r table.Restarts, now time.Time) string {
	if r.Count == 0 || r.Last.IsZero() {
		return strconv.Itoa(r.Count)
	}
	return fmt.Sprintf("%d (%s ago)", r.Count, since(r.Last, now))
}

func readinessGates(pod *corev1.Pod) string {
	if len(pod.Spec.ReadinessGates) == 0 {
		return none
	}
	open := 0
	for _, gate := range pod.Spec.ReadinessGates {
		if c := pods.Condition(pod, gate.ConditionType); c != nil && c.Status == corev1.ConditionTrue {
			open++
		}
	}
	return fraction(open, len(pod.Spec.ReadinessGates))
}

func fraction[N constraints.Signed](part, whole N) string { return fmt.Sprintf("%d/%d", part, whole) }
