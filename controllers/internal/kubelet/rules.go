package kubelet

import (
	"slices"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/internal/object/behavior"
	"github.com/kubetick/kubetick/internal/state/handle"
	"github.com/kubetick/kubetick/internal/state/stable"
)

// RulesFor returns the rules that address a container of a pod, whichever of its attempts they hold for.
func (k *Kubelet) RulesFor(pod *corev1.Pod) (rules []*behavior.Rule) {
	for i := range k.rules {
		rule := &k.rules[i]
		if slices.ContainsFunc(pod.Spec.Containers, func(c corev1.Container) bool { return addresses(rule, pod, &c, true) }) ||
			slices.ContainsFunc(pod.Spec.InitContainers, func(c corev1.Container) bool { return addresses(rule, pod, &c, false) }) {
			rules = append(rules, rule)
		}
	}
	return rules
}

func addresses(r *behavior.Rule, pod *corev1.Pod, c *corev1.Container, isRegular bool) bool {
	return (r.Image != "" || r.Container != "" || isRegular) &&
		(r.Image == "" || behavior.ImageMatches(r.Image, c.Image)) &&
		(r.Container == "" || r.Container == c.Name) &&
		(r.Namespace == "" || r.Namespace == pod.Namespace) &&
		r.Labels.Matches(pod.Labels) &&
		(r.Indexes == nil || slices.Contains(r.Indexes, indexOf(pod)))
}

// A pull is what comes of pulling an image.
type pull uint8

const (
	pullUsual pull = iota
	pullWorks      // Said outright, which also stands for an image that was loaded onto the nodes.
	pullFails
	pullAbsent // It fails, and no node has the image.
)

// failureOf says what a rule's failing pull means. One that picks among like pods cannot mean the registry, or the first to pull would save the rest.
func failureOf(r *behavior.Rule) pull {
	if r.Chance != 0 || r.Indexes != nil || r.Attempts != nil {
		return pullAbsent
	}
	return pullFails
}

// A containerBehavior is how one attempt of one container goes. Spans count from its start, except startAfter and stopAfter.
type containerBehavior struct {
	startAfter, answerAfter, hangAfter, runFor, stopAfter time.Duration
	// Both default to answerAfter where a probe asks. With no readiness probe, only ready-after itself holds a container back.
	readyAfter, probedReadyAfter, liveAfter time.Duration

	exitCode    int32
	outOfMemory bool
	pull        pull
	guesses     handle.Guesses
	// since is when what the probes meet last changed. Their earlier runs do not count.
	since time.Time
}

const (
	unset      time.Duration = -1
	usualStart               = time.Second
)

func (c *containerBehavior) set(settings map[string]string, since time.Time, failure pull) {
	for key, value := range settings {
		switch key {
		case behavior.Pull:
			if c.pull = pullWorks; value == "fail" {
				c.pull = failure
			}
		case behavior.ExitCode:
			code, _ := strconv.Atoi(value)
			c.exitCode = int32(code)
		default:
			if span := c.span(key); span != nil {
				if *span, _ = behavior.Duration(value); slices.Contains(behavior.Probed, key) {
					c.since = later(c.since, since)
				}
			}
		}
	}
}

func (c *containerBehavior) span(key string) *time.Duration {
	switch key {
	case behavior.StartAfter:
		return &c.startAfter
	case behavior.AnswerAfter:
		return &c.answerAfter
	case behavior.ReadyAfter:
		return &c.readyAfter
	case behavior.LiveAfter:
		return &c.liveAfter
	case behavior.HangAfter:
		return &c.hangAfter
	case behavior.RunFor:
		return &c.runFor
	case behavior.StopAfter:
		return &c.stopAfter
	default:
		return nil
	}
}

// behaviorOf returns how a container behaves after a number of restarts.
func (p *pass) behaviorOf(c *container, restarts int32) containerBehavior {
	dumped := p.timingOf(c)
	how := containerBehavior{startAfter: max(usualStart, dumped.StartAfter), answerAfter: unset, readyAfter: unset, liveAfter: unset, hangAfter: never, runFor: never}
	if c.role == initial || c.role == regular && p.pod.Spec.RestartPolicy != corev1.RestartPolicyAlways {
		if how.runFor = unset; dumped.RunFor > 0 {
			how.runFor = max(time.Second, dumped.RunFor)
		}
	}
	if s, known := p.k.commands.Program(p.pod, c.spec); known {
		how.runFor, how.exitCode = max(s.Lasts, time.Second), s.ExitCode
	}
	how.follow(p.observedOf(c))
	for i := range p.k.rules {
		if rule := &p.k.rules[i]; p.holds(rule, i, c, restarts) {
			how.set(rule.Settings, rule.Since, failureOf(rule))
		}
	}
	if c.role == regular {
		if how.since = later(how.since, p.state.Annotated); len(p.pod.Annotations) > 0 {
			how.set(p.pod.Annotations, p.state.Annotated, pullAbsent)
		}
	}
	how.answerAs(dumped)
	how.fillIn(c)
	overruns := never
	if c.running() && restarts == c.status.RestartCount && !c.OutOfMemory.IsZero() {
		overruns = c.OutOfMemory.Sub(c.status.State.Running.StartedAt.Time)
	} else if p.overrunsAlone(c) {
		overruns = time.Second
	}
	if overruns != never && overruns <= how.runFor {
		how.runFor, how.exitCode, how.outOfMemory = overruns, exitKilled, true
	}
	return how
}

// fillIn gives their defaults to what nothing has set, and notes the guesses among those.
func (c *containerBehavior) fillIn(of *container) {
	if c.runFor == unset {
		if c.runFor, c.guesses = time.Second, handle.RunGuessed; of.role == initial {
			c.guesses = handle.InitGuessed
		}
	}
	if of.role == regular && c.answerAfter == unset && c.readyAfter == unset {
		c.guesses |= handle.AnswerGuessed
	}
	if c.readyAfter > 0 && of.spec.ReadinessProbe == nil {
		c.guesses |= handle.ProbeGuessed
	}
	c.answerAfter = max(c.answerAfter, 0)
	if c.probedReadyAfter = c.readyAfter; c.readyAfter == unset {
		c.readyAfter, c.probedReadyAfter = 0, c.answerAfter
	}
	if c.liveAfter == unset {
		c.liveAfter = c.answerAfter
	}
}

func (p *pass) holds(r *behavior.Rule, position int, c *container, restarts int32) bool {
	switch {
	case !addresses(r, p.pod, c.spec, c.role == regular),
		r.Attempts != nil && !slices.Contains(r.Attempts, p.k.attempts.before(p.id)+int(restarts)+1):
		return false
	case r.Chance == 0:
		return true
	}
	draw := stable.Text(stable.Text(uint64(position), string(p.pod.UID)), c.spec.Name)
	return stable.Fraction(stable.Mix(draw, uint64(restarts))) < r.Chance
}
