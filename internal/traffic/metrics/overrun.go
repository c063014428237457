package metrics

import (
	"iter"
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

// limits yields a pod's limits by container. That of the whole pod has no name.
func limits(pod *corev1.Pod, metric string) iter.Seq2[string, float64] {
	return func(yield func(string, float64) bool) {
		for c := range Containers(pod) {
			if limit := limitIn(pods.InForce(pod, c), metric); !math.IsInf(limit, 1) && !yield(c.Name, limit) {
				return
			}
		}
		if limit := limitIn(pod.Spec.Resources, metric); !math.IsInf(limit, 1) {
			yield("", limit)
		}
	}
}

// peak returns the most that a container may come to want, and the next corner of its curves.
func (l *Loads) peak(pod *corev1.Pod, shares []Share, metric, container string, now time.Time) Reading {
	return l.demand(pod, shares, metric, container, func(c *Curve) (float64, time.Time) { return c.outlook(now) })
}

// CanOverrun reports whether a pod may have an [Loads.Overrun], now or later.
func (l *Loads) CanOverrun(pod *corev1.Pod, shares []Share, now time.Time) bool {
	for container, limit := range limits(pod, Memory) {
		if l.peak(pod, shares, Memory, container, now).Milli > limit {
			return true
		}
	}
	return false
}

// NextOverrun returns the first time at which a pod that is within its limits of a metric may pass one, or
// latest if that is sooner. The zero time is never.
func (l *Loads) NextOverrun(pod *corev1.Pod, shares []Share, metric string, now, latest time.Time) time.Time {
	for container, limit := range limits(pod, metric) {
		peak := l.peak(pod, shares, metric, container, now)
		if peak.Milli <= limit {
			continue
		}
		// Up to the next corner the sum of the curves is a straight line, which crosses the limit at most once.
		latest = controllers.Earliest(latest, peak.Until)
		over := func(t time.Time) bool { return l.demand(pod, shares, metric, container, at(t)).Milli > limit }
		if latest.IsZero() || !over(latest.Add(-1)) {
			continue
		}
		for under := now; latest.Sub(under) > 1; {
			if middle := under.Add(latest.Sub(under) / 2); over(middle) {
				latest = middle
			} else {
				under = middle
			}
		}
	}
	return latest
}

// sampleEvery is how long an overload is taken to stay as it is, on the slope of a curve.
const sampleEvery = 5 * time.Second

// Carried returns the fraction of its work that a pod's CPU limits let it do, and until when. The zero time is for ever.
func (l *Loads) Carried(pod *corev1.Pod, shares []Share, now time.Time) (fraction float64, until time.Time) {
	fraction = 1
	for container, limit := range limits(pod, CPU) {
		if wanted := l.demand(pod, shares, CPU, container, at(now)); wanted.Milli > limit {
			if wanted.Until.Equal(now) {
				wanted.Until = now.Add(sampleEvery)
			}
			fraction, until = min(fraction, limit/wanted.Milli), controllers.Earliest(until, wanted.Until)
		}
	}
	if fraction == 1 {
		until = l.NextOverrun(pod, shares, CPU, now, until)
	}
	return fraction, until
}
