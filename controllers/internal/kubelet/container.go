package kubelet

import (
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubetick/kubetick/internal/object/meaning"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/journal"
)

var (
	started = &journal.Reason{Name: "Started", Event: corev1.EventTypeNormal, PlainText: true, Routine: true, Message: "Started container {text}"}
	killing = &journal.Reason{
		Name: "Killing", Event: corev1.EventTypeNormal, PlainText: true, Routine: true,
		Message: "Stopping container {text}", Why: "it exited with code {0}",
	}
	failedProbe = &journal.Reason{
		Name: "Unhealthy", Event: corev1.EventTypeWarning, Meaning: meaning.FailsProbe, PlainText: true,
		Message: "Container {text}, will be restarted",
	}
	backingOff = &journal.Reason{
		Name: "BackOff", Event: corev1.EventTypeWarning, Meaning: meaning.BacksOff, PlainText: true,
		Message: "Back-off restarting failed container {text} in pod {name}", Why: "it exited with code {0}; the next start is in {1} s",
	}
	pullFailed  = &journal.Reason{Name: "Failed", Event: corev1.EventTypeWarning, PlainText: true, Message: `Failed to pull image "{text}"`}
	pullBackOff = &journal.Reason{
		Name: "BackOff", Event: corev1.EventTypeNormal, Meaning: meaning.BacksOff, PlainText: true,
		Message: `Back-off pulling image "{text}"`,
	}
	configFailed = &journal.Reason{Name: "Failed", Event: corev1.EventTypeWarning, PlainText: true, Message: "Error: {text}"}
	exited       = &journal.Reason{Name: "Exited", PlainText: true, Routine: true, Message: "Container {text} exited with code {0}"}
	becameReady  = &journal.Reason{Name: "Ready", PlainText: true, Routine: true, Message: "Container {text} is ready"}
	lostReady    = &journal.Reason{
		Name: "Unhealthy", Event: corev1.EventTypeWarning, PlainText: true,
		Message: "Readiness probe failed: container {text} does not answer",
	}
)

const (
	exitTerminated = 143
	exitKilled     = 137

	// A container restarts at once the first time, then after 10 s, 20 s and so on
	// up to 5 minutes. A run of 10 minutes starts the count again.
	firstBackOff = 10 * time.Second
	lastBackOff  = 5 * time.Minute
	longRun      = 10 * time.Minute

	// pullErrorShown is how long a status says ErrImagePull before it says ImagePullBackOff.
	pullErrorShown = time.Second

	crashLoop = "CrashLoopBackOff"
)

type role uint8

const (
	initial role = iota
	sidecar
	regular
)

// A container is one container during a pass, with the status that the pass edits.
type container struct {
	spec   *corev1.Container
	status *corev1.ContainerStatus
	role   role
	index  int // Among all the pod's containers.
}

// A stop is an order to end: SIGTERM at one time and SIGKILL at another. The zero value is none.
type stop struct{ began, deadline time.Time }

var yes, no = true, false

// advance takes a container through all that has happened to it by now.
func (p *pass) advance(c *container, order stop) {
	for more := true; more; {
		switch state := c.status.State; {
		case state.Running != nil:
			more = p.keepRunning(c, order)
		case state.Terminated != nil:
			more = order.began.IsZero() && p.restart(c)
		case order.began.IsZero():
			more = p.tryToStart(c)
		default:
			p.abandon(c)
			more = false
		}
	}
}

// keepRunning updates a running container, and reports whether it has exited.
func (p *pass) keepRunning(c *container, order stop) bool {
	how, start := p.behaviorOf(c, c.status.RestartCount), c.status.State.Running.StartedAt.Time
	probes, age := timelineOf(c.spec, how), p.now.Sub(start)
	if how.probed && c.status.Ready && probes.ready != never {
		probes.started, probes.ready = 0, 0
	}
	end, code, reason := how.runFor, how.exitCode, exited
	terminate := func(at, grace time.Duration, why *journal.Reason) {
		lingers := sum(p.preStop(c.spec), how.stopAfter)
		if exit := sum(at, min(lingers, grace)); exit < end {
			if end, code, reason = exit, exitTerminated, why; lingers > grace {
				code = exitKilled
			}
		}
	}
	if !order.began.IsZero() {
		terminate(order.began.Sub(start), order.deadline.Sub(order.began), killing)
	} else if terminate(probes.killed, p.grace(), failedProbe); c.status.Image != c.spec.Image {
		end, code, reason = age, exitTerminated, killing
	}
	if end != never && end <= age {
		p.exit(c, code)
		if reason == failedProbe {
			p.note(reason.Text(c.spec.Name + " failed " + probes.killedBy + " probe"))
		} else {
			p.note(reason.Text(c.spec.Name, code))
		}
		return true
	}
	if c.status.Started = &no; age >= probes.started {
		c.status.Started = &yes
	}
	p.setReady(c, c.role != initial && age >= probes.ready && age < probes.unready, age)
	for _, span := range []time.Duration{end, probes.started, probes.ready, probes.unready} {
		if span > age {
			p.wakeAfter(start, span)
		}
	}
	return false
}

func (p *pass) setReady(c *container, ready bool, age time.Duration) {
	switch {
	case ready == c.status.Ready || age == 0:
	case ready:
		p.note(becameReady.Text(c.spec.Name))
	default:
		p.note(lostReady.Text(c.spec.Name))
	}
	c.status.Ready = ready
}

func (p *pass) exit(c *container, code int32) {
	end := &corev1.ContainerStateTerminated{ExitCode: code, Reason: "Error", StartedAt: c.status.State.Running.StartedAt, FinishedAt: metav1.Time{Time: p.now}}
	if code == 0 {
		end.Reason = "Completed"
	}
	c.status.State, c.status.Started, c.status.Ready = corev1.ContainerState{Terminated: end}, &no, c.role == initial && code == 0
}

// abandon ends a container that was waiting when its pod was told to stop.
func (p *pass) abandon(c *container) {
	end := c.status.LastTerminationState.Terminated
	if end == nil {
		end = &corev1.ContainerStateTerminated{ExitCode: exitKilled, Reason: "ContainerStatusUnknown", Message: "The container could not be located when the pod was terminated"}
	}
	c.status.State = corev1.ContainerState{Terminated: end}
}

// restarts reports whether an exited container is to run again.
func (p *pass) restarts(c *container) bool {
	failed, policy := c.status.State.Terminated.ExitCode != 0, p.pod.Spec.RestartPolicy
	return c.role == sidecar || c.role == regular && policy == corev1.RestartPolicyAlways || failed && policy != corev1.RestartPolicyNever
}

// restart puts an exited container in back-off if it is to run again, and reports whether it is.
func (p *pass) restart(c *container) bool {
	if !p.restarts(c) {
		return false
	}
	end := c.status.State.Terminated
	t := p.backOffOf(c)
	if t.crashes++; end.FinishedAt.Sub(end.StartedAt.Time) >= longRun {
		t.crashes = 1
	}
	delay := backOff(t.crashes)
	c.status.LastTerminationState = c.status.State
	p.wait(c, crashLoop, fmt.Sprintf("back-off %s restarting failed container=%s pod=%s_%s(%s)", delay, c.spec.Name, p.pod.Name, p.pod.Namespace, p.pod.UID))
	if delay > 0 {
		p.note(backingOff.Text(c.spec.Name, end.ExitCode, int32(delay/time.Second)))
	}
	return true
}

func backOff(crashes int) time.Duration {
	if crashes < 2 {
		return 0
	}
	return min(firstBackOff<<min(crashes-2, 8), lastBackOff)
}

// backOffOf returns a container's back-off for changing.
func (p *pass) backOffOf(c *container) *containerBackOff {
	if !p.ownsBackOffs {
		p.state.backOffs, p.ownsBackOffs = slices.Clone(p.state.backOffs), true
	}
	for len(p.state.backOffs) <= c.index {
		p.state.backOffs = append(p.state.backOffs, containerBackOff{})
	}
	return &p.state.backOffs[c.index]
}

// wait sets why a container waits, and reports whether that is news.
func (p *pass) wait(c *container, reason, message string) bool {
	if old := c.status.State.Waiting; old != nil && old.Reason == reason && old.Message == message {
		return false
	}
	c.status.State = corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: reason, Message: message}}
	return true
}

// tryToStart starts a waiting container whose turn has come, unless something holds it back.
func (p *pass) tryToStart(c *container) bool {
	restarts, last := c.status.RestartCount, c.status.LastTerminationState.Terminated
	if last != nil {
		restarts++
		if due := last.FinishedAt.Add(backOff(p.backOffOf(c).crashes)); due.After(p.now) && c.status.Image == c.spec.Image {
			p.wakeAfter(due, 0)
			return false
		}
	}
	if p.behaviorOf(c, restarts).pullFails {
		p.failPull(c)
		return false
	}
	if missing := p.missingEnv(c.spec); missing != "" {
		if p.wait(c, "CreateContainerConfigError", missing) {
			p.note(configFailed.Text(missing))
		}
		return false
	}
	c.status.Image, c.status.RestartCount = c.spec.Image, restarts
	c.status.State = corev1.ContainerState{Running: p.k.scratch.runningSince(p.now)}
	p.note(started.Text(c.spec.Name))
	return true
}

func (p *pass) failPull(c *container) {
	t, was := p.backOffOf(c), c.status.State.Waiting
	if was == nil || was.Reason != "ErrImagePull" && was.Reason != "ImagePullBackOff" || c.status.Image != c.spec.Image {
		t.pullFailed, c.status.Image = p.now, c.spec.Image
		p.wait(c, "ErrImagePull", fmt.Sprintf("failed to pull image %q: not found", c.spec.Image))
		p.note(pullFailed.Text(c.spec.Image))
	}
	if p.now.Sub(t.pullFailed) < pullErrorShown {
		p.wakeAfter(t.pullFailed, pullErrorShown)
	} else if p.wait(c, "ImagePullBackOff", fmt.Sprintf("Back-off pulling image %q", c.spec.Image)) {
		p.note(pullBackOff.Text(c.spec.Image))
	}
}

func (p *pass) grace() time.Duration { return pods.Seconds(*p.pod.Spec.TerminationGracePeriodSeconds) }
