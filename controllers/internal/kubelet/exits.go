package kubelet

import (
	"sort"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/internal/file/saved"
)

// This file has what a container's probes make of its exit.

// probeExited reports the probes that have run since a container exited, before the kubelet saw that.
func (p *pass) probeExited(c *container, at time.Time) {
	if !c.started() || !at.Before(p.now) || c.spec.ReadinessProbe == nil && c.spec.LivenessProbe == nil {
		return
	}
	how := p.behaviorOf(c, c.status.RestartCount)
	report := func(kind string, pr prober) {
		if pr.next(max(pr.from, p.age(at)+1)) <= p.age(p.now) {
			p.reportFailure(c, kind, "errored and resulted in unknown state: the container is not running")
		}
	}
	if c.spec.ReadinessProbe != nil {
		pr, _ := p.readinessOf(c, &how)
		report("Readiness", pr)
	}
	if c.spec.LivenessProbe != nil && p.state.StopBegan.IsZero() {
		report("Liveness", p.livenessOf(c, &how))
	}
}

// keepStreaks notes how a container's probes stand as it exits, since the kubelet goes on counting with the next run.
func (p *pass) keepStreaks(c *container, exit time.Time) {
	var streaks saved.Streaks
	if spec := c.spec.ReadinessProbe; spec != nil && spec.SuccessThreshold > 1 && c.status.Ready {
		streaks.ReadinessPasses = spec.SuccessThreshold
	}
	if spec := c.spec.LivenessProbe; spec != nil && c.started() {
		how := p.behaviorOf(c, c.status.RestartCount)
		if pr, age := p.livenessOf(c, &how), p.age(exit); pr.passes(1) > age {
			own := sort.Search(int(spec.FailureThreshold), func(n int) bool { return pr.fails(int32(n+1)) > age })
			if failures := int64(pr.failed) + int64(own); failures < int64(spec.FailureThreshold) { // At its threshold the count starts again.
				streaks.LivenessFailures = int32(failures)
			}
		}
	}
	c.Streaks = streaks
}

// planMisses notes when each probe that has not already failed will find a container gone. The sync that
// this brings puts off the retry that ends a back-off: see the lives crash-with-*.
func (p *pass) planMisses(c *container) {
	after := p.age(p.now) + 1
	for i, spec := range [...]*corev1.Probe{c.spec.StartupProbe, c.spec.LivenessProbe} {
		if killedIt := !c.Ends.IsZero() && spec == c.judge(); spec != nil && !killedIt {
			c.Missed[i] = p.epoch().Add(ticks{period: seconds(spec.PeriodSeconds)}.next(after))
		}
	}
	if c.spec.ReadinessProbe != nil && c.status.Ready {
		how := p.behaviorOf(c, c.status.RestartCount)
		pr, _ := p.readinessOf(c, &how)
		c.Missed[2] = p.epoch().Add(pr.next(after))
	}
}

// missed reports whether a probe has just found a container gone.
func (p *pass) missed() (missed bool) {
	p.each(func(c *container) {
		for i, at := range c.Missed {
			if !at.IsZero() && p.reached(at, 0) {
				c.Missed[i], missed = time.Time{}, true
			}
		}
	})
	return missed
}
