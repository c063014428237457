package kubelet

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
)

// leastGrace is what a program has between SIGTERM and SIGKILL, whatever its hook has used up.
const leastGrace = 2 * time.Second

// A stop is an order to end. The zero value is none.
type stop struct {
	began time.Time
	grace time.Duration
}

func (s stop) given() bool { return !s.began.IsZero() }

func (p *pass) grace() time.Duration { return seconds(*p.pod.Spec.TerminationGracePeriodSeconds) }

// stopOrder returns the order that a deletion or activeDeadlineSeconds gives. Once
// the kubelet has begun to stop a pod, no other reaches it: see the life stop-shortened.
func (p *pass) stopOrder() (order stop) {
	if order = (stop{p.state.StopBegan, p.state.StopGrace}); !order.given() && p.pod.DeletionTimestamp != nil {
		grace := seconds(*p.pod.DeletionGracePeriodSeconds)
		order = stop{p.pod.DeletionTimestamp.Add(-grace), grace}
	}
	if p.pastDeadline() {
		due := p.startTime.Add(seconds(*p.pod.Spec.ActiveDeadlineSeconds))
		if p.deadlineExceeded = !order.given() || !due.After(order.began); p.deadlineExceeded && p.state.StopBegan.IsZero() {
			order = stop{due, p.grace()}
		}
	}
	return order
}

func (p *pass) pastDeadline() bool {
	limit := p.pod.Spec.ActiveDeadlineSeconds
	return limit != nil && p.reached(p.startTime, seconds(*limit))
}

// ownEnd returns the order to stop what still runs, once each container has exited or failed a probe for good, or an init container has.
func (p *pass) ownEnd() stop {
	failed := func(c container) bool { return p.over(&c) && !c.succeeded() }
	goesOn := func(c container) bool {
		return !p.over(&c) && (c.verdict.Reason != killedForProbe || p.restarts(&c, exitKilled))
	}
	if !p.initialized && slices.ContainsFunc(p.inits, failed) || !slices.ContainsFunc(p.mains, goesOn) {
		return stop{p.now, p.grace()}
	}
	return stop{}
}

// planExit sets when and how a running container ends, and returns when the kubelet has done with it, which is
// not before the end of its hook. That begins with the order, and SIGTERM waits for it and for a time.
func (p *pass) planExit(c *container, order stop, notBefore time.Time) (done time.Time) {
	how, grace := p.behaviorOf(c, c.status.RestartCount), min(order.grace, century)
	term := min(max(p.preStop(c).Lasts, notBefore.Sub(order.began)), grace)
	allowed, start := max(grace-term, leastGrace), c.status.State.Running.StartedAt.Time
	if c.Ends, c.Code = later(start, order.began.Add(term+min(how.stopAfter, allowed))), exitTerminated; how.stopAfter > allowed {
		c.Code = exitKilled
	}
	if how.runFor <= c.Ends.Sub(start) {
		c.Ends, c.Code = start.Add(how.runFor), how.exitCode
	}
	if c.Ends.Before(order.began) {
		return order.began
	}
	return later(c.Ends, order.began.Add(term))
}

// planExits sets when each container ends, and returns the last time. All hooks
// begin together, and a sidecar is told to stop once all that came after it have exited.
func (p *pass) planExits(order stop) (last time.Time) {
	last = order.began
	for _, ofSidecars := range [...]bool{false, true} {
		for i := len(p.all) - 1; i >= 0; i-- {
			if c := &p.all[i]; c.running() && (c.role == sidecar) == ofSidecars {
				notBefore := order.began
				if ofSidecars {
					notBefore = last
				}
				last = later(last, p.planExit(c, order, notBefore))
			}
		}
	}
	return last
}

// stop ends the pod. Its status shows no exit until the last.
func (p *pass) stop(order stop) {
	isNew, done := p.state.StopBegan.IsZero(), p.reached(p.planExits(order), 0)
	p.each(func(c *container) {
		end, code := c.Ends, c.Code
		if c.Ends, c.Code = (time.Time{}), 0; !c.running() {
			return
		}
		if isNew {
			if p.tellKill(c); c.spec.StartupProbe == nil {
				c.status.Started = &yes
			}
		}
		if done {
			if p.exit(c, end, code); !isNew {
				p.tell(c, exited, "", code)
			}
		} else if p.deadlineExceeded { // The kubelet drops the probes of a pod that has failed.
			c.status.Ready = c.started() && (c.role == regular || c.role == sidecar)
		} else if p.probeReadiness(c); isNew {
			p.probeAgain(c)
		}
	})
	if isNew && p.deadlineExceeded || done && !p.deadlineExceeded && p.pastDeadline() {
		p.deadlineExceeded = true
		p.note(deadlineExceeded.Note())
	}
	if !done {
		p.state.worker = worker{Mounted: p.state.Mounted, Annotated: p.state.Annotated, StopBegan: order.began, StopGrace: order.grace}
		return
	}
	p.abandonWaiting()
	clear(p.s.states)
	p.state, p.wake, p.phase = podState{}, time.Time{}, corev1.PodSucceeded
	if p.deadlineExceeded || slices.ContainsFunc(p.mains, func(c container) bool { return !c.succeeded() }) {
		p.phase = corev1.PodFailed
	}
}

var lost = &corev1.ContainerStateTerminated{ExitCode: exitKilled, Reason: "ContainerStatusUnknown", Message: "The container could not be located when the pod was terminated"}

// abandonWaiting ends the containers that wait. If the pod is deleted, one that has run shows its last exit. The kubelet takes
// any other that it has tried to start for lost. Those behind an init container stay as they are: see the lives init-deleted and delete-*.
func (p *pass) abandonWaiting() {
	for i := range p.all {
		switch c := &p.all[i]; {
		case c.status.State.Terminated != nil:
		case c.hasRun() && p.pod.DeletionTimestamp != nil:
			c.status.State = c.status.LastTerminationState
		case c.hasRun(), c.role == regular && p.initialized, i == 0:
			c.status.State = corev1.ContainerState{Terminated: lost}
		default:
			c.status.State = corev1.ContainerState{Waiting: p.unstarted()}
		}
	}
}
