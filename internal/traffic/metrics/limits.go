package metrics

import (
	"math"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/internal/object/pods"
)

// limitIn returns a limit in thousandths. One that is absent or 0 is infinite.
func limitIn(resources *corev1.ResourceRequirements, metric string) float64 {
	if resources != nil {
		if limit := resources.Limits[corev1.ResourceName(metric)]; limit.Sign() > 0 {
			return Milli(limit)
		}
	}
	return math.Inf(1)
}

// Use returns what one container of a running pod uses or, if none is named, all of them. A container
// gets no more CPU or memory than its limit, and under the pod's own limit all give way in proportion.
func (l *Loads) Use(pod *corev1.Pod, shares []Share, metric, container string, now time.Time) (r Reading) {
	if !IsResource(metric) {
		return l.demand(pod, shares, metric, container, at(now))
	}
	var all float64
	for c := range Containers(pod) {
		wanted := l.demand(pod, shares, metric, c.Name, at(now))
		used := min(wanted.Milli, limitIn(pods.InForce(pod, c), metric))
		if all += used; container != "" && container != c.Name {
			used = 0
		}
		r.add(used, wanted.Until)
	}
	if limit := limitIn(pod.Spec.Resources, metric); all > limit {
		r.Milli = roundDown(float64(r.Milli/all)*limit, metric)
	}
	return r
}
