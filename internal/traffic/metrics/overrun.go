package metrics

import (
	"math"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/internal/object/pods"
)

// Overrun returns the containers of a pod that want more memory than they may have.
// Past the limit of the whole pod, that is the one that wants most.
func (l *Loads) Overrun(pod *corev1.Pod, shares []Share, now time.Time) (containers []string) {
	var greediest string
	var most, all float64
	for c := range Containers(pod) {
		wanted := l.demand(pod, shares, Memory, c.Name, at(now)).Milli
		if wanted > limitIn(pods.InForce(pod, c), Memory) {
			containers = append(containers, c.Name)
		}
		if all += wanted; wanted > most {
			greediest, most = c.Name, wanted
		}
	}
	if containers == nil && all > limitIn(pod.Spec.Resources, Memory) {
		return []string{greediest}
	}
	return containers
}

// NextOverrun returns the first time at which a pod that has no [Loads.Overrun] may have one, or
// latest if that is sooner. The zero time is never.
func (l *Loads) NextOverrun(pod *corev1.Pod, shares []Share, now, latest time.Time) time.Time {
	watch := func(container string, limit float64) {
		if math.IsInf(limit, 1) {
			return
		}
		peak := l.demand(pod, shares, Memory, container, func(c *Curve) (float64, time.Time) { return c.outlook(now) })
		if peak.Milli <= limit {
			return
		}
		// Up to the next corner the sum of the curves is a straight line, which crosses the limit at most once.
		latest = controllers.Earliest(latest, peak.Until)
		over := func(t time.Time) bool { return l.demand(pod, shares, Memory, container, at(t)).Milli > limit }
		if latest.IsZero() || !over(latest.Add(-1)) {
			return
		}
		for under := now; latest.Sub(under) > 1; {
			if middle := under.Add(latest.Sub(under) / 2); over(middle) {
				latest = middle
			} else {
				under = middle
			}
		}
	}
	for c := range Containers(pod) {
		watch(c.Name, limitIn(pods.InForce(pod, c), Memory))
	}
	watch("", limitIn(pod.Spec.Resources, Memory))
	return latest
}
