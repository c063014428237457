package kubelet

import (
	"slices"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/internal/object/behavior"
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

// A containerBehavior is how one attempt of one container goes. Spans count from its start, except the first and the last.
type containerBehavior struct {
	startAfter, readyAfter, liveAfter, hangAfter, runFor, stopAfter time.Duration
	exitCode                                                        int32
	pullFails, probed                                               bool
}

func (c *containerBehavior) set(settings map[string]string) {
	for key, value := range settings {
		switch key {
		case behavior.Pull:
			c.pullFails = value == "fail"
		case behavior.ExitCode:
			code, _ := strconv.Atoi(value)
			c.exitCode = int32(code)
		default:
			if span := c.span(key); span != nil {
				*span, _ = behavior.Duration(value)
			}
		}
	}
}

func (c *containerBehavior) span(key string) *time.Duration {
	switch key {
	case behavior.StartAfter:
		return &c.startAfter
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
	how := containerBehavior{startAfter: time.Second, hangAfter: behavior.Never, runFor: time.Second}
	if c.role == sidecar || c.role == regular && p.pod.Spec.RestartPolicy == corev1.RestartPolicyAlways {
		how.runFor = behavior.Never
	}
	if c.role == regular {
		if s, ok := p.k.commands.Program(c.spec.Command, c.spec.Args); ok {
			how.runFor, how.exitCode = max(s.Lasts, time.Second), s.ExitCode
		}
	}
	how.follow(p.observedOf(c))
	for i := range p.k.rules {
		if rule := &p.k.rules[i]; p.holds(rule, i, c, restarts) {
			how.set(rule.Settings)
		}
	}
	if c.role == regular && len(p.pod.Annotations) > 0 {
		how.set(p.pod.Annotations)
	}
	return how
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
