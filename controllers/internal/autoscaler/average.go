package autoscaler

import (
	"fmt"
	"math"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/internal/traffic/metrics"
)

// A podMetric is one that is averaged over pods.
type podMetric struct {
	name, container string
	resource        bool
	// utilization says that the target is a percentage of the requests. Otherwise it is thousandths for each pod.
	utilization bool
	target      float64
}

// A tally sums over some pods.
type tally struct{ pods, used, requested float64 }

func (t tally) plus(other tally) tally {
	return tally{t.pods + other.pods, t.used + other.used, t.requested + other.requested}
}

// level is what is compared with the target. It is rounded down first, so 55.9% is within a tenth of 50%.
func (m *podMetric) level(t tally) float64 {
	if m.utilization {
		return math.Floor(t.used * 100 / t.requested)
	}
	return math.Floor(t.used / t.pods)
}

// A sample sorts pods into those with a reading, those that are starting, and those that should have a reading and have none.
type sample struct{ read, starting, silent tally }

func (p *pass) measurePods(m podMetric) (ask proposal, err error) {
	s, err := p.sample(&m)
	if err != nil {
		return ask, err
	}
	level := m.level(s.read)
	ask.ratio, ask.current.AverageValue = level/m.target, metrics.Quantity(math.Floor(s.read.used/s.read.pods), resource.DecimalSI)
	if m.utilization {
		ask.current.AverageUtilization = ptr.To(replicas(level))
	}
	ask.replicas = s.size(&m, ask.ratio, p.current)
	return ask, nil
}

// size assumes of each pod without a reading whatever speaks against a change: that it
// is idle if the others are busy, and that it is fully used if they are idle.
func (s sample) size(m *podMetric, ratio float64, current int32) int32 {
	all := s.read
	switch {
	case ratio > 1:
		all = all.plus(s.silent).plus(s.starting)
	case ratio < 1 && m.utilization:
		s.silent.used = math.Floor(s.silent.requested * max(100, m.target) / 100)
		all = all.plus(s.silent)
	case ratio < 1:
		s.silent.used = s.silent.pods * m.target
		all = all.plus(s.silent)
	}
	cautious := m.level(all) / m.target
	size := replicas(cautious * all.pods)
	contrary := cautious > 1 && size < current || cautious < 1 && size > current
	if tolerated(cautious) || cautious > 1 != (ratio > 1) || all.pods > s.read.pods && contrary {
		return current
	}
	return size
}

func (p *pass) sample(m *podMetric) (s sample, err error) {
	var reported bool
	var unrequested error
	for i := range p.census.classes {
		c := &p.census.classes[i]
		pod, n := c.pod.Object.(*corev1.Pod), float64(c.count)
		reading := p.read(m, pod, c.shares)
		reported = reported || reading.Reported || m.resource && c.phase == corev1.PodRunning
		t := tally{pods: n}
		if m.utilization && unrequested == nil {
			t.requested, unrequested = requested(pod, m)
			t.requested *= n
		}
		switch {
		case c.deleting || c.phase == corev1.PodFailed:
		case c.phase == corev1.PodPending, reading.Reported && m.resource && m.name == metrics.CPU && c.warming:
			s.starting = s.starting.plus(t)
		case !reading.Reported:
			s.silent = s.silent.plus(t)
		default:
			t.used = float64(reading.Milli * n)
			s.read = s.read.plus(t)
		}
	}
	switch {
	case !reported && m.resource:
		err = fmt.Errorf("unable to get metrics for resource %s: no metrics returned from resource metrics API", m.name)
	case !reported:
		err = fmt.Errorf("unable to get metric %s: %w", m.name, errNoCustomMetric)
	case s.read.pods == 0:
		err = errUnready
	case unrequested != nil:
		err = unrequested
	case m.utilization && s.read.requested == 0:
		err = errNoRequests
	}
	return s, err
}

func (p *pass) read(m *podMetric, pod *corev1.Pod, shares []metrics.Share) (reading metrics.Reading) {
	if pod.Status.Phase == corev1.PodRunning && metrics.Runs(pod, m.container) && (!m.resource || metrics.IsResource(m.name)) {
		reading = p.loads.Use(pod, shares, m.name, m.container, p.now)
		p.holdsUntil(reading.Until)
	}
	return reading
}

// requested returns what a utilization is a percentage of.
func requested(pod *corev1.Pod, m *podMetric) (milli float64, err error) {
	name := corev1.ResourceName(m.name)
	if whole := pod.Spec.Resources; whole != nil && m.container == "" {
		if request, ok := whole.Requests[name]; ok {
			return metrics.Milli(request), nil
		}
	}
	for c := range metrics.Containers(pod) {
		if m.container != "" && m.container != c.Name {
			continue
		}
		request, ok := c.Resources.Requests[name]
		if !ok {
			return 0, fmt.Errorf("missing request for %s in container %s of Pod %s", name, c.Name, pod.Name)
		}
		milli += metrics.Milli(request)
	}
	return milli, nil
}
