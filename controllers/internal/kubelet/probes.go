package kubelet

import (
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/internal/object/behavior"
	"github.com/kubetick/kubetick/internal/object/pods"
)

const never = behavior.Never

// sum adds spans, any of which may be never.
func sum(a, b time.Duration) time.Duration {
	if a > never-b {
		return never
	}
	return a + b
}

// A timeline is what the probes make of one run, in spans from its start.
//
// The program answers its liveness and startup probes from liveAfter and its
// readiness probe from readyAfter, and from hangAfter it answers none. A probe
// runs at initialDelaySeconds and every periodSeconds after. With a delay of 5 s,
// a period of 10 s and a program that is ready after 12 s, the pod is ready at 15 s.
type timeline struct {
	started, ready, unready, killed time.Duration
	killedBy                        string
}

// probeAt returns the first run of a probe at or after a moment.
func probeAt(p *corev1.Probe, moment time.Duration) time.Duration {
	delay, period := pods.Seconds(p.InitialDelaySeconds), pods.Seconds(p.PeriodSeconds)
	if moment <= delay {
		return delay
	}
	return sum(moment, (period-(moment-delay)%period)%period)
}

// after returns the last of n runs of a probe, given the first.
func after(p *corev1.Probe, first time.Duration, n int32) time.Duration {
	return sum(first, pods.Seconds(int64(p.PeriodSeconds)*int64(n-1)))
}

func timelineOf(c *corev1.Container, how containerBehavior) timeline {
	t := timeline{killed: never, unready: how.hangAfter}
	if p := c.StartupProbe; p != nil {
		givesUp := after(p, probeAt(p, 0), p.FailureThreshold)
		if t.started = probeAt(p, how.liveAfter); t.started > givesUp || t.started >= how.hangAfter {
			return timeline{started: never, ready: never, unready: never, killed: givesUp, killedBy: "startup"}
		}
	}
	if p := c.LivenessProbe; p != nil {
		t.killed, t.killedBy = after(p, probeAt(p, t.started), p.FailureThreshold), "liveness"
		if passes := probeAt(p, max(t.started, how.liveAfter)); passes <= t.killed && passes < how.hangAfter {
			t.killed = after(p, probeAt(p, how.hangAfter), p.FailureThreshold)
		}
	}
	p := c.ReadinessProbe
	if t.ready = max(t.started, how.readyAfter); p == nil {
		t.unready = never // Nothing would notice a hang.
		return t
	}
	// The kubelet probes readiness as soon as a container has started, without waiting for the period.
	if first := max(t.started, probeAt(p, 0)); how.readyAfter <= first {
		t.ready = first
	} else {
		t.ready = probeAt(p, how.readyAfter)
	}
	if t.ready = after(p, t.ready, p.SuccessThreshold); t.ready >= how.hangAfter {
		t.ready = never
	}
	t.unready = after(p, probeAt(p, how.hangAfter), p.FailureThreshold)
	return t
}

// preStop returns how long a container's preStop hook sleeps.
func (p *pass) preStop(c *corev1.Container) time.Duration {
	if c.Lifecycle == nil || c.Lifecycle.PreStop == nil {
		return 0
	}
	switch hook := c.Lifecycle.PreStop; {
	case hook.Sleep != nil:
		return pods.Seconds(hook.Sleep.Seconds)
	case hook.Exec != nil:
		return p.k.commands.Hook(hook.Exec.Command).Lasts
	default:
		return 0
	}
}
