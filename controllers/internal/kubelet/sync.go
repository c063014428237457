package kubelet

import (
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/controllers"
)

const (
	// lag is how long the kubelet takes to see a container that it has started, since it lists them once a second.
	lag = time.Second
	// retryEvery is the mean time from a sync that failed to the next, which is 10 to 16 s.
	retryEvery = 13 * time.Second

	// A container restarts at once the first time, then after 10 s, 20 s and so on
	// up to 5 minutes. A run of 10 minutes starts the count again.
	firstBackOff = 10 * time.Second
	lastBackOff  = 5 * time.Minute
	longRun      = 10 * time.Minute

	crashLoop      = "CrashLoopBackOff"
	postStartError = "PostStartHookError"
)

func backOffAfter(crashes int) time.Duration {
	if crashes < 2 {
		return 0
	}
	return min(firstBackOff<<min(crashes-2, 8), lastBackOff)
}

// retryAfter returns the first retry at or after a time. Where jitter decides which retry that is, as it does after
// two, only the mean wait is known: back-offs of 10, 20, 40 and 80 s take 13, 26, 47 and 87 s. See the life crash-loop.
func retryAfter(synced, due time.Time) time.Time {
	const doubt = 2 * time.Second
	for _, retry := range [...]time.Time{synced.Add(retryEvery), synced.Add(2 * retryEvery)} {
		if spare := retry.Sub(due); spare >= doubt {
			return retry
		} else if spare > -doubt {
			break
		}
	}
	return due.Add((retryEvery + time.Second) / 2)
}

// A plan is a sync as it goes along: hooks and kills take their time one after another.
type plan struct {
	clock                 time.Time
	acts, kills, replaces bool
	waits, canStart       bool
	due                   time.Time // The first time at which a container that waits can start.
}

// sync decides which containers to kill and to start, and reports whether there are any.
func (p *pass) sync() bool {
	retries := !p.state.RetryAt.IsZero() && !p.state.RetryAt.After(p.now)
	p.syncing = p.missed() || p.syncing || p.chained || retries
	wasInitialized := p.initialized
	turn, pl := p.initialize(), plan{clock: p.now}
	if p.passedStartup && !wasInitialized && p.initialized { // Only the next sync sees that the last sidecar has started.
		p.initialized, p.passedStartup, p.state.BusyUntil = false, false, p.now.Add(lag)
		return true
	}
	for i := range p.all {
		p.killIfDue(&p.all[i], &pl)
	}
	for i := range p.all {
		if c := &p.all[i]; p.initialized || i <= turn || c.role == ephemeral {
			p.startIfDue(c, &pl)
		}
	}
	if p.syncing {
		p.each(p.probeAgain)
		p.state.Synced, p.state.RetryAt = p.now, time.Time{}
	}
	switch {
	case pl.acts:
		if p.state.BusyUntil = pl.clock; p.chained && !pl.kills {
			p.state.BusyUntil = later(pl.clock, p.now.Add(lag))
		}
	case !pl.waits:
		p.state.Synced, p.state.RetryAt = time.Time{}, time.Time{}
	case pl.canStart:
		if p.state.RetryAt.IsZero() {
			p.state.RetryAt = retryAfter(p.state.Synced, pl.due)
		}
		p.reached(p.state.RetryAt, 0)
	default:
		p.state.RetryAt = time.Time{}
	}
	p.syncing, p.chained, p.sawStart, p.probedAnew = false, false, false, false
	return pl.acts
}

// initialize returns the init container whose turn it is, and notes when the last has had its own.
func (p *pass) initialize() (turn int) {
	for i := range p.inits {
		if c := &p.inits[i]; c.role == initial && c.succeeded() || c.role == sidecar && c.started() {
			turn = i + 1
		} else if c.hasRun() {
			turn = i
		}
	}
	p.initialized = p.initialized || turn == len(p.inits)
	return turn
}

// restarts reports whether a container that exits with a code is to run again.
func (p *pass) restarts(c *container, code int32) bool {
	switch policy := p.pod.Spec.RestartPolicy; {
	case c.role == ephemeral, c.role == initial && p.initialized:
		return false
	case c.role == sidecar, c.role == regular && policy == corev1.RestartPolicyAlways:
		return true
	default:
		return code != 0 && policy != corev1.RestartPolicyNever
	}
}

// over reports whether a container has exited for good.
func (p *pass) over(c *container) bool {
	end := c.status.State.Terminated
	return end != nil && !p.restarts(c, end.ExitCode)
}

func (p *pass) killIfDue(c *container, pl *plan) {
	if c.untried() {
		c.status.Image = c.spec.Image
	}
	if c.status.Image != c.spec.Image && !p.over(c) && (c.role == regular || c.role == sidecar || !c.running()) {
		if c.backOff, p.syncing = (backOff{}), true; c.running() {
			c.verdict = p.about(c, killedForSpec, "")
		}
	}
	if c.verdict.Reason == nil {
		return
	}
	p.tellKill(c)
	grace := p.grace()
	if own := c.judge(); c.verdict.Reason == killedForProbe && own.TerminationGracePeriodSeconds != nil {
		grace = seconds(*own.TerminationGracePeriodSeconds)
	}
	pl.clock, pl.acts, pl.kills, p.syncing = p.planExit(c, stop{pl.clock, grace}, pl.clock), true, true, true
}

func (p *pass) startIfDue(c *container, pl *plan) {
	switch verdict := c.verdict.Reason; {
	case verdict == killedForSpec, verdict == killedToResize, verdict == killedForProbe && p.restarts(c, exitKilled):
		p.replace(c, pl)
	case c.running(), p.over(c), c.role == initial && p.initialized:
	default:
		p.tryToStart(c, pl)
	}
}

// replace starts a container in the sync that kills it, unless something holds it back. The kubelet
// judges the back-off by the exit before this one, so such a loop backs off late: see the life liveness-loop.
func (p *pass) replace(c *container, pl *plan) {
	crashes := c.Crashes
	if last := c.status.LastTerminationState.Terminated; last != nil {
		crashes = c.crashesWith(c.status.State.Running.StartedAt.Time, c.Ends)
		if pl.clock.Sub(last.FinishedAt.Time) < backOffAfter(crashes) {
			return
		}
	}
	if image := p.imageOf(c); image.problem == "" && p.configProblem(c) == "" {
		if c.Crashes = crashes; !pl.replaces {
			pl.clock, pl.replaces = pl.clock.Add(lag), true
		}
		p.start(c, image, pl)
	}
}

func (c *container) crashesWith(start, end time.Time) int {
	if end.Sub(start) >= longRun {
		return 1
	}
	return c.Crashes + 1
}

// tryToStart starts a container that waits or has exited, if this is a sync and nothing holds it back.
func (p *pass) tryToStart(c *container, pl *plan) {
	if c.status.State.Waiting == nil || c.untried() {
		p.syncing = true
	}
	waited := pl.waits
	pl.waits = true
	waitUntil := func(due time.Time) {
		if due = later(due, p.now); !pl.canStart || due.Before(pl.due) {
			pl.canStart, pl.due = true, due
		}
	}
	if due := p.backOff(c); due.After(p.now) {
		waitUntil(due)
		return
	}
	image, config := p.imageOf(c), ""
	if image.problem == "" {
		config = p.configProblem(c)
	}
	switch due := p.pullDue(c, image); {
	case p.shows(c, image, config):
	case !p.syncing || due.After(p.now):
		waitUntil(due)
	case image.problem != "":
		p.failImage(c, image)
	case config != "":
		p.failConfig(c, image, config)
	default:
		if pl.waits = waited; c.hasRun() {
			c.Crashes = max(c.Crashes, 1)
		}
		p.start(c, image, pl)
	}
}

// backOff counts a container's exit if that is new, and returns when to look at it again.
func (p *pass) backOff(c *container) (due time.Time) {
	end, isNew := c.status.State.Terminated, true
	if end != nil {
		c.Crashes = c.crashesWith(end.StartedAt.Time, end.FinishedAt.Time)
	} else if end, isNew = c.status.LastTerminationState.Terminated, false; end == nil {
		return due
	}
	delay := backOffAfter(c.Crashes)
	due = end.FinishedAt.Add(delay)
	switch {
	case isNew && p.hookFails(c):
		p.wait(c, postStartError, "PostStartHook failed")
		return controllers.Earliest(due, p.now.Add(firstBackOff)) // The next retry shows the back-off.
	case due.After(p.now) && p.syncing:
		if p.wait(c, crashLoop, fmt.Sprintf("back-off %s restarting failed container=%s pod=%s", delay, c.spec.Name, p.fullName())) {
			p.tell(c, backingOff, "", end.ExitCode, int32(delay/time.Second))
		}
	}
	return due
}

func (p *pass) fullName() string {
	return p.pod.Name + "_" + p.pod.Namespace + "(" + string(p.pod.UID) + ")"
}

// wait sets why a container waits, and reports whether that is news.
func (p *pass) wait(c *container, reason, message string) bool {
	state := c.status.State
	if old := state.Waiting; old != nil && old.Reason == reason && old.Message == message {
		return false
	}
	if state.Terminated != nil {
		c.status.LastTerminationState = state
	}
	c.status.Image, c.status.State = c.spec.Image, corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: reason, Message: message}}
	return true
}

// start plans a container's start. Its postStart hook holds up whatever comes next.
func (p *pass) start(c *container, image image, pl *plan) {
	p.k.keepImage(p.pod.Spec.NodeName, image)
	c.PullFailed, c.PullDue = time.Time{}, time.Time{}
	c.Begins, c.Image, c.Pulled = pl.clock, c.spec.Image, image.pulls
	pl.clock, pl.acts = pl.clock.Add(p.postStart(c).Lasts), true
}

// finishSync makes the statuses show what a sync has done.
func (p *pass) finishSync() {
	p.state.BusyUntil, p.syncing, p.chained = time.Time{}, true, true
	p.each(func(c *container) {
		if !c.Ends.IsZero() && c.running() {
			p.exit(c, c.Ends, c.Code)
		}
		if c.Ends, c.Code = (time.Time{}), 0; c.Begins.IsZero() {
			return
		}
		if c.hasRun() {
			c.status.RestartCount++
		}
		if c.status.State.Terminated != nil {
			c.status.LastTerminationState = c.status.State
		}
		c.status.Image, c.status.State = c.Image, corev1.ContainerState{Running: p.s.runningSince(c.Begins)}
		c.status.Started, c.status.Ready = &no, false
		if c.Pulled {
			p.tell(c, startedPulled, c.Image)
		} else {
			p.tell(c, startedPresent, c.Image)
		}
		isLate := p.now.After(c.Begins)
		if c.instance = (instance{Streaks: c.Streaks}); isLate && (c.spec.ReadinessProbe != nil || c.spec.LivenessProbe != nil || c.spec.StartupProbe != nil) {
			c.Shown = p.now
		}
		p.sawStart = true
	})
}
