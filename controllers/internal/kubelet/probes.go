package kubelet

import (
	"fmt"
	"slices"
	"sort"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/internal/object/pods"
)

const (
	// resync is the mean time between the syncs that a pod gets for no reason, each of which probes an unready container.
	resync = 75 * time.Second
	// reportedFailures is how many failures in a row become Events, so that a probe that fails for ever costs nothing.
	reportedFailures = 3
)

func (p *pass) age(t time.Time) time.Duration { return t.Sub(p.epoch()) }

// shown returns when a running container started, and when its status first said so.
func (p *pass) shown(c *container) (start, shown time.Duration) {
	at := c.status.State.Running.StartedAt.Time
	return p.age(at), p.age(later(at, c.Shown))
}

// proberOf returns a probe that ticks from the pod's epoch. A delay only skips ticks. A container is about
// a second older than the first status that shows it, so a delay of 10 s does not skip the tick at 10 s.
func (p *pass) proberOf(c *container, spec *corev1.Probe, how *containerBehavior, answers time.Duration) prober {
	start, shown := p.shown(c)
	pr := prober{
		ticks: ticks{period: seconds(spec.PeriodSeconds)}, timeout: seconds(spec.TimeoutSeconds),
		from: max(shown, sum(min(start, shown-lag), seconds(spec.InitialDelaySeconds))), answers: sum(start, answers), hangs: sum(start, how.hangAfter),
	}
	if spec.Exec != nil && p.k.commands.Exec(p.pod, c.spec, spec.Exec.Command).ExitCode != 0 {
		pr.answers = never
	}
	if how.since.After(p.epoch()) {
		pr.from = max(pr.from, p.age(how.since))
	}
	return pr
}

// checkOf returns a startup or liveness probe, which finds no container at the epoch itself.
func (p *pass) checkOf(c *container, spec *corev1.Probe, how *containerBehavior) prober {
	pr := p.proberOf(c, spec, how, how.liveAfter)
	pr.from = max(pr.from, 1)
	return pr
}

func (p *pass) livenessOf(c *container, how *containerBehavior) prober {
	pr := p.checkOf(c, c.spec.LivenessProbe, how)
	if c.spec.StartupProbe != nil {
		pr.from = max(pr.from, p.startedAt(c, how)+1)
	}
	if pr.passes(1) != pr.next(pr.from) {
		pr.failed = c.Streaks.LivenessFailures
	}
	return pr
}

// startedAt returns when a container that has started did so.
func (p *pass) startedAt(c *container, how *containerBehavior) time.Duration {
	if spec := c.spec.StartupProbe; spec != nil {
		unchanged := *how
		unchanged.since, unchanged.hangAfter = time.Time{}, never
		if at := p.checkOf(c, spec, &unchanged).passes(1); at <= p.age(p.now) {
			return at
		}
	}
	_, shown := p.shown(c)
	return shown
}

// readinessOf returns the readiness probe, and the passes that it still needs. Each sync runs it for an unready container and starts its
// period afresh. A start brings two syncs, a second apart, so with a delay of 5 s and a period of 10 s it first runs 11 s after the start.
func (p *pass) readinessOf(c *container, how *containerBehavior) (pr prober, needs int32) {
	spec := c.spec.ReadinessProbe
	pr, needs = p.proberOf(c, spec, how, how.probedReadyAfter), spec.SuccessThreshold
	if c.Extra.IsZero() {
		pr.extra = p.startedAt(c, how)
		pr.anchor = pr.extra + lag
	} else if pr.extra, pr.anchor = p.age(c.Extra), p.age(c.Anchor); !how.since.After(c.Extra) {
		needs = max(1, needs-c.Passes)
	}
	if c.Streaks.ReadinessPasses > 0 && pr.passes(1) == pr.next(pr.from) {
		needs = 1
	}
	if needs == 1 && max(pr.from, pr.answers) <= pr.extra {
		pr.anchor = pr.extra // It was ready before the second sync.
	}
	if !c.status.Ready {
		pr.period = min(pr.period, resync)
	}
	return pr, needs
}

// alwaysPasses spares most probes their arithmetic.
func (how *containerBehavior) alwaysPasses(c *container, spec *corev1.Probe, answers time.Duration) bool {
	return answers == 0 && how.hangAfter == never && spec.Exec == nil && pods.MissingPort(c.spec, spec) == ""
}

// probe follows the three probes of a running container.
func (p *pass) probe(c *container, how *containerBehavior) {
	if !c.started() {
		if p.hookFails(c) {
			c.verdict = p.about(c, killedForHook, "")
			return
		}
		p.probeStartup(c, how)
	}
	if spec := c.spec.LivenessProbe; spec != nil && c.started() && !how.alwaysPasses(c, spec, how.liveAfter) {
		// The sync that shows a container does not kill it.
		if _, shown := p.shown(c); p.failing(c, "Liveness", spec, p.livenessOf(c, how)) && p.reached(p.epoch(), shown+lag) {
			c.verdict = p.about(c, killedForProbe, "liveness")
		}
	}
	p.followReadiness(c, how)
}

func (p *pass) probeStartup(c *container, how *containerBehavior) {
	spec := c.spec.StartupProbe
	if spec == nil {
		c.status.Started = &yes
		return
	}
	pr := p.checkOf(c, spec, how)
	if at := pr.passes(1); at <= pr.nth(pr.from, spec.FailureThreshold) && pods.MissingPort(c.spec, spec) == "" && p.reached(p.epoch(), at) {
		c.status.Started, p.chained, p.sawStart, p.passedStartup = &yes, true, true, true
	} else if p.failing(c, "Startup", spec, pr) {
		c.verdict = p.about(c, killedForProbe, "startup")
	}
}

// judge returns the probe that can have a container killed now, if any.
func (c *container) judge() *corev1.Probe {
	if c.started() {
		return c.spec.LivenessProbe
	}
	return c.spec.StartupProbe
}

// probeReadiness is all that goes on while the kubelet is busy or stops the pod. A program that has exited by itself passes no probe.
func (p *pass) probeReadiness(c *container) {
	if !c.running() {
		return
	}
	if how := p.behaviorOf(c, c.status.RestartCount); c.spec.ReadinessProbe == nil || p.now.Sub(c.status.State.Running.StartedAt.Time) <= how.runFor {
		p.followReadiness(c, &how)
	}
}

func (p *pass) followReadiness(c *container, how *containerBehavior) {
	if c.Reported.Before(p.now) {
		c.Reported = time.Time{}
	}
	var ready bool
	spec := c.spec.ReadinessProbe
	switch {
	case !c.started() || c.role == initial || c.role == ephemeral:
	case spec == nil:
		ready = p.reached(c.status.State.Running.StartedAt.Time, how.readyAfter)
	default:
		ready = p.passesReadiness(c, how)
	}
	switch {
	case ready == c.status.Ready:
		return
	case !ready:
		p.tell(c, lostReady, "")
	case !p.sawStart || len(p.s.notes) == 0:
		p.tell(c, becameReady, "")
	}
	c.status.Ready, p.syncing, p.probedAnew = ready, true, p.probedAnew || spec != nil
}

func (p *pass) passesReadiness(c *container, how *containerBehavior) bool {
	spec := c.spec.ReadinessProbe
	if how.alwaysPasses(c, spec, how.probedReadyAfter) && (c.status.Ready || spec.InitialDelaySeconds == 0 && spec.SuccessThreshold == 1 && how.since.IsZero()) {
		return true
	}
	pr, needs := p.readinessOf(c, how)
	if now := p.age(p.now); !c.status.Ready {
		if now >= pr.hangs && pr.passes(needs) != never {
			return false // It was ready once.
		}
		if pods.MissingPort(c.spec, spec) != "" || !p.reached(p.epoch(), pr.passes(needs)) {
			p.failing(c, "Readiness", spec, pr)
			return false
		}
		pr.period, pr.from = seconds(spec.PeriodSeconds), max(pr.from, pr.answers)
	} else if now >= pr.answers {
		pr.from = max(pr.from, pr.answers)
	}
	return !p.failing(c, "Readiness", spec, pr)
}

// probeAgain gives an unready container the extra run of its readiness probe that comes with a sync.
func (p *pass) probeAgain(c *container) {
	if c.spec.ReadinessProbe == nil || !c.running() || !c.started() || c.status.Ready {
		return
	}
	how, at := p.behaviorOf(c, c.status.RestartCount), p.now
	if p.sawStart && p.probedAnew { // Another container's result adds a third sync to the two of a start.
		at = at.Add(lag)
	}
	pr, needs := p.readinessOf(c, &how)
	if pr.extra >= p.age(at) || p.age(p.now) >= pr.hangs {
		return
	}
	passed := int32(sort.Search(int(needs), func(n int) bool { return pr.passes(int32(n+1)) >= p.age(at) }))
	if c.Extra, c.Anchor, c.Passes = at, at, c.spec.ReadinessProbe.SuccessThreshold-needs+passed; p.sawStart {
		c.Anchor = at.Add(lag)
	}
	p.followReadiness(c, &how)
}

// failing reports a probe's first failures as they come, and whether they have reached its threshold.
// A probe that names a port that the container lacks cannot run, and neither fails nor passes.
func (p *pass) failing(c *container, kind string, spec *corev1.Probe, pr prober) bool {
	port := pods.MissingPort(c.spec, spec)
	if port != "" {
		pr.answers, pr.hangs = never, never
	}
	if pr.fails(1) == never {
		return false
	}
	now, threshold := p.age(p.now), spec.FailureThreshold-pr.failed
	for n := int32(1); n <= min(threshold, reportedFailures); n++ {
		if at := pr.fails(n); p.reached(p.epoch(), at) && at == now {
			p.reportFailure(c, kind, failure(spec, port, now > pr.hangs))
		}
	}
	return port == "" && p.reached(p.epoch(), pr.fails(threshold))
}

// reportFailure tells of each failure once, though a pod may have several passes in an instant.
func (p *pass) reportFailure(c *container, kind, how string) {
	if c.Reported = p.now; c.reportedBefore {
		return
	}
	if note := p.about(c, unhealthy, kind+" probe "+how); !slices.Contains(p.s.notes, note) {
		p.note(note)
	}
}

func failure(spec *corev1.Probe, missingPort string, timedOut bool) string {
	switch {
	case missingPort != "":
		return fmt.Sprintf("errored and resulted in unknown state: strconv.Atoi: parsing %q: invalid syntax", missingPort)
	case timedOut:
		return fmt.Sprintf("failed: timed out after %s", seconds(spec.TimeoutSeconds))
	default:
		return "failed: the program does not pass it"
	}
}
