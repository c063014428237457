package kubetick

import (
	"errors"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/kubetick/kubetick/internal/object/behavior"
	"github.com/kubetick/kubetick/internal/state/handle"
	"github.com/kubetick/kubetick/selector"
)

// Never is a span of time that does not end.
const Never = behavior.Never

// Pods picks the containers that meet all the conditions that are set, in every
// namespace. Init containers and sidecars are picked only by Image or Container.
type Pods struct {
	// Image is the whole image name, in which * stands for any text.
	Image     string
	Container string
	Namespace string
	// Labels is a label selector, such as "app=web".
	Labels string
	// Indexes are completion indexes of a Job, or ordinals of a StatefulSet.
	Indexes []int
	// Attempts count from 1. A container's restart is another attempt, and so is a
	// Job's pod that replaces a failed one (of the same index, if it has indexes).
	// Here and in Indexes, a list that is empty and not nil picks nothing.
	Attempts []int
	// Chance, unless 0, is the probability that an attempt is picked. The seed decides.
	Chance float64
}

// An Effect is part of how a container behaves. Each is also an annotation that a pod can carry.
type Effect struct{ annotations map[string]string }

func lasting(key string, d time.Duration) Effect {
	if d == Never {
		return Effect{map[string]string{key: "never"}}
	}
	return Effect{map[string]string{key: d.String()}}
}

// StartAfter is the time from a pod's binding until its containers run. The default is a second.
func StartAfter(d time.Duration) Effect { return lasting(behavior.StartAfter, d) }

// PullFails makes the image impossible to pull. A node that has it needs no pull, unless the policy is Always.
func PullFails() Effect { return Effect{map[string]string{behavior.Pull: "fail"}} }

// PullWorks undoes an earlier [PullFails]. Under imagePullPolicy Never, it says that the nodes have the image.
func PullWorks() Effect { return Effect{map[string]string{behavior.Pull: "ok"}} }

// AnswerAfter is the time from a container's start until its program answers anything. Kubernetes learns of
// that only through a probe, so a container with none is ready at once, and requests to it fail.
func AnswerAfter(d time.Duration) Effect { return lasting(behavior.AnswerAfter, d) }

// ReadyAfter is the time from a container's start until it is ready or, if it has a readiness probe, passes it.
func ReadyAfter(d time.Duration) Effect { return lasting(behavior.ReadyAfter, d) }

// LiveAfter is the time from a container's start until it passes its startup and liveness probes.
func LiveAfter(d time.Duration) Effect { return lasting(behavior.LiveAfter, d) }

// HangAfter is the time from a container's start until it stops answering every probe.
func HangAfter(d time.Duration) Effect { return lasting(behavior.HangAfter, d) }

// StopAfter is how long a container takes to exit once told to, unless the grace period ends first.
func StopAfter(d time.Duration) Effect { return lasting(behavior.StopAfter, d) }

// ExitAfter makes a container exit with a code once it has run for a time.
func ExitAfter(d time.Duration, code int) Effect {
	effect := lasting(behavior.RunFor, d)
	effect.annotations[behavior.ExitCode] = strconv.Itoa(code)
	return effect
}

// CrashAfter is [ExitAfter] with code 1.
func CrashAfter(d time.Duration) Effect { return ExitAfter(d, 1) }

// Log is what a container prints as it starts, in place of what its command echoes. See [Cluster.Logs].
func Log(text string) Effect { return Effect{map[string]string{behavior.Log: text}} }

// Behave sets how containers behave from now on, those that already run included:
//
//	c.Behave(kubetick.Pods{Image: "nginx:1.161"}, kubetick.PullFails())
//	c.Behave(kubetick.Pods{Image: "web:v2"}, kubetick.CrashAfter(30*time.Second))
//
// A later rule overrides an earlier one, and a pod's own annotations override both.
func (c *Cluster) Behave(pods Pods, effects ...Effect) error {
	labels, err := selector.Parse(pods.Labels)
	if err != nil {
		return badSelector(pods.Labels, err)
	}
	rule := behavior.Rule{
		Image: pods.Image, Container: pods.Container, Namespace: pods.Namespace, Labels: labels,
		Indexes: slices.Clone(pods.Indexes), Attempts: slices.Clone(pods.Attempts), Chance: pods.Chance, Settings: map[string]string{},
	}
	for _, effect := range effects {
		maps.Copy(rule.Settings, effect.annotations)
	}
	return c.writing(func() error {
		loop := handle.Of(c.runner).Kubelet
		if loop == nil {
			return errors.New("the kubelet loop is switched off")
		}
		return loop.AddRule(rule)
	})
}
