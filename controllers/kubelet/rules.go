package kubelet

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/internal/object/behavior"
	"github.com/kubetick/kubetick/internal/state/stable"
	"github.com/kubetick/kubetick/selector"
)

// A Rule sets the behaviour of the containers that meet all its conditions. One
// with neither Image nor Container addresses a pod's regular containers only.
type Rule struct {
	// Image is the whole image name, in which * stands for any text.
	Image     string
	Container string
	Namespace string
	Labels    selector.Selector
	// Indexes are completion indexes of a Job, or ordinals of a StatefulSet.
	Indexes []int
	// Attempts count from 1. A container's restart is another attempt, and so is
	// a Job's pod that replaces a failed one (of the same index, if it has indexes).
	Attempts []int
	// Chance, unless 0, is the probability that the rule holds for one attempt. The cluster's seed decides.
	Chance float64
	// Settings are kubetick.io annotations and their values.
	Settings map[string]string
	// Since is the time at which the rule was added.
	Since time.Time
}

// RulesFor returns the rules that address a container of a pod, whichever of its attempts they hold for.
func (k *Kubelet) RulesFor(pod *corev1.Pod) (rules []*Rule) {
	for i := range k.rules {
		rule := &k.rules[i]
		if slices.ContainsFunc(pod.Spec.Containers, func(c corev1.Container) bool { return rule.addresses(pod, &c, true) }) ||
			slices.ContainsFunc(pod.Spec.InitContainers, func(c corev1.Container) bool { return rule.addresses(pod, &c, false) }) {
			rules = append(rules, rule)
		}
	}
	return rules
}

func (r *Rule) addresses(pod *corev1.Pod, c *corev1.Container, isRegular bool) bool {
	return (r.Image != "" || r.Container != "" || isRegular) &&
		(r.Image == "" || ImageMatches(r.Image, c.Image)) &&
		(r.Container == "" || r.Container == c.Name) &&
		(r.Namespace == "" || r.Namespace == pod.Namespace) &&
		r.Labels.Matches(pod.Labels) &&
		(r.Indexes == nil || slices.Contains(r.Indexes, indexOf(pod)))
}

func (r *Rule) validate() error {
	if !(r.Chance >= 0 && r.Chance <= 1) {
		return fmt.Errorf("a rule's chance is %v, and must be from 0 to 1", r.Chance)
	}
	if slices.ContainsFunc(r.Attempts, func(attempt int) bool { return attempt < 1 }) {
		return errors.New("a rule's attempts count from 1")
	}
	if len(r.Settings) == 0 {
		return errors.New("a rule needs at least one effect")
	}
	example := &corev1.Pod{}
	example.Annotations = maps.Clone(r.Settings)
	for _, bad := range behavior.Validate(example) {
		_, setting, _ := strings.Cut(strings.TrimSuffix(bad.Field, "]"), "/")
		return fmt.Errorf("a rule's %s is %v, and %s", setting, bad.BadValue, bad.Detail)
	}
	return nil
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
		if s, ok := readScript(c.spec.Command, c.spec.Args); ok {
			how.runFor, how.exitCode = max(s.sleeps, time.Second), s.exitCode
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

func (p *pass) holds(r *Rule, position int, c *container, restarts int32) bool {
	switch {
	case !r.addresses(p.pod, c.spec, c.role == regular),
		r.Attempts != nil && !slices.Contains(r.Attempts, p.k.attempts.before(p.id)+int(restarts)+1):
		return false
	case r.Chance == 0:
		return true
	}
	draw := stable.Text(stable.Text(uint64(position), string(p.pod.UID)), c.spec.Name)
	return stable.Fraction(stable.Mix(draw, uint64(restarts))) < r.Chance
}

// ImageMatches reports whether an image's name fits a pattern in which * stands for any text.
func ImageMatches(pattern, text string) bool {
	prefix, pattern, wild := strings.Cut(pattern, "*")
	text, ok := strings.CutPrefix(text, prefix)
	if !ok || !wild {
		return ok && text == ""
	}
	for {
		part, rest, more := strings.Cut(pattern, "*")
		if !more {
			return strings.HasSuffix(text, part)
		}
		if _, text, ok = strings.Cut(text, part); !ok {
			return false
		}
		pattern = rest
	}
}
