package kubelet

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/internal/object/behavior"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

const never = behavior.Never

// sum adds spans, any of which may be never.
func sum(a, b time.Duration) time.Duration {
	if b > 0 && a > never-b || b == never {
		return never
	}
	return a + b
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

// A pass brings one pod up to the present.
type pass struct {
	k         *Kubelet
	s         *scratch
	id        store.ID
	pod       *corev1.Pod
	now, wake time.Time

	startTime         time.Time
	all, inits, mains []container
	state             podState

	sandboxed, initialized, deadlineExceeded bool
	phase                                    corev1.PodPhase
	resizing                                 corev1.PodCondition // Why a resize is not done, if it is not.

	// syncing says that a real kubelet would sync the pod now, and chained that a container's start or exit is why.
	syncing, chained, sawStart bool
	// What probes have found in this sync: that a container has started, or that its readiness has changed.
	passedStartup, probedAnew bool
}

type role uint8

const (
	initial role = iota
	sidecar
	regular
	ephemeral
)

// A container is one container during a pass, with the status and the state that the pass edits.
type container struct {
	spec   *corev1.Container
	status *corev1.ContainerStatus
	*containerState
	role role
	// verdict is why it is to be killed, if it is.
	verdict journal.Note
	// reportedBefore says that an earlier pass of this instant has reported its failed probes.
	reportedBefore bool
}

func (c *container) running() bool { return c.status.State.Running != nil }
func (c *container) started() bool { return c.status.Started != nil && *c.status.Started }

func (c *container) succeeded() bool {
	return c.status.State.Terminated != nil && c.status.State.Terminated.ExitCode == 0
}

func (c *container) untried() bool {
	waiting := c.status.State.Waiting
	return waiting != nil && (waiting.Reason == creating.Reason || waiting.Reason == initializing.Reason)
}

func (c *container) hasRun() bool {
	return c.running() || c.status.State.Terminated != nil || c.status.LastTerminationState.Terminated != nil
}

var (
	yes, no      = true, false
	creating     = &corev1.ContainerStateWaiting{Reason: "ContainerCreating"}
	initializing = &corev1.ContainerStateWaiting{Reason: "PodInitializing"}
)

func isTrue(pod *corev1.Pod, kind corev1.PodConditionType) bool {
	c := pods.Condition(pod, kind)
	return c != nil && c.Status == corev1.ConditionTrue
}

// begin loads a pod's containers into scratch memory.
func (k *Kubelet) begin(s *scratch, id store.ID, pod *corev1.Pod) *pass {
	spec := &pod.Spec
	s.pass = pass{k: k, s: s, id: id, pod: pod, now: k.env.Now(), state: k.stateOf(id), phase: corev1.PodPending}
	p := &s.pass
	if p.startTime = p.now; pod.Status.StartTime != nil {
		p.startTime = pod.Status.StartTime.Time
	}
	p.sandboxed = isTrue(pod, corev1.PodReadyToStartContainers) || pod.Status.Phase == corev1.PodRunning
	p.initialized = len(spec.InitContainers) == 0 || isTrue(pod, corev1.PodInitialized)

	inits, mains := len(spec.InitContainers), len(spec.Containers)
	total := inits + mains + len(spec.EphemeralContainers)
	s.notes, s.containers = s.notes[:0], s.containers[:0]
	s.statuses, s.states = slices.Grow(s.statuses[:0], total)[:total], slices.Grow(s.states[:0], total)[:total]
	clear(s.states[copy(s.states, p.state.containers):])
	for i := range spec.InitContainers {
		p.load(&spec.InitContainers[i], pod.Status.InitContainerStatuses, initial)
	}
	for i := range spec.Containers {
		p.load(&spec.Containers[i], pod.Status.ContainerStatuses, regular)
	}
	for i := range spec.EphemeralContainers {
		p.load((*corev1.Container)(&spec.EphemeralContainers[i].EphemeralContainerCommon), pod.Status.EphemeralContainerStatuses, ephemeral)
	}
	p.all, p.inits, p.mains = s.containers, s.containers[:inits], s.containers[inits:inits+mains]
	return p
}

func (p *pass) load(spec *corev1.Container, known []corev1.ContainerStatus, kind role) {
	s := p.s
	c := container{spec: spec, status: &s.statuses[len(s.containers)], containerState: &s.states[len(s.containers)], role: kind}
	if at := slices.IndexFunc(known, func(status corev1.ContainerStatus) bool { return status.Name == spec.Name }); at >= 0 {
		*c.status = known[at]
	} else {
		*c.status = corev1.ContainerStatus{Name: spec.Name, Started: &no, State: corev1.ContainerState{Waiting: p.unstarted()}}
	}
	if c.status.Image == "" { // A status that a user wrote may say little.
		c.status.Image = spec.Image
	}
	if c.running() && c.status.State.Running.StartedAt.IsZero() {
		c.status.State.Running = s.runningSince(p.now)
	}
	if c.running() && c.status.Ready && !c.started() {
		c.status.Started = &yes
	}
	if kind == initial && pods.Sidecar(spec) {
		c.role = sidecar
	}
	c.reportedBefore = c.Reported.Equal(p.now)
	s.containers = append(s.containers, c)
}

func (p *pass) unstarted() *corev1.ContainerStateWaiting {
	if len(p.pod.Spec.InitContainers) > 0 {
		return initializing
	}
	return creating
}

// lasting returns the pod's state, in scratch memory.
func (p *pass) lasting() podState {
	state := p.state
	for state.containers = p.s.states; len(state.containers) > 0 && state.containers[len(state.containers)-1] == (containerState{}); {
		state.containers = state.containers[:len(state.containers)-1]
	}
	return state
}

func (p *pass) each(visit func(*container)) {
	for i := range p.all {
		visit(&p.all[i])
	}
}

// reached reports whether a span has passed since a time, and asks to be woken if it has yet to.
func (p *pass) reached(from time.Time, span time.Duration) bool {
	if span == never {
		return false
	}
	due := from.Add(span)
	if due.After(p.now) {
		p.wake = controllers.Earliest(p.wake, due)
	}
	return !due.After(p.now)
}

// run follows a pod's worker in a real kubelet. That looks at the containers and then syncs them, which
// kills some and starts others. A sync may take time, during which only readiness changes and even a deletion waits.
func (p *pass) run() {
	p.state.waitsFor = nil
	p.syncing, p.state.Touched = p.state.Touched, false
	order := p.stopOrder()
	if !p.sandboxed && order.given() {
		p.stop(order)
		return
	}
	if !p.sandboxed && !p.makeSandbox() {
		return
	}
	for more, resized := true, false; more; {
		if !p.state.BusyUntil.IsZero() && !p.reached(p.state.BusyUntil, 0) {
			if old := pods.Condition(p.pod, corev1.PodResizePending); old != nil && !resized {
				p.resizing = *old
			}
			p.each(p.probeReadiness)
			break
		}
		waited := p.state.Synced
		if p.state.BusyUntil.IsZero() {
			waited = p.now
		} else if p.finishSync(); order.given() && p.state.StopBegan.IsZero() {
			order.began = p.now
			p.each(func(c *container) {
				if how := p.behaviorOf(c, c.status.RestartCount); c.running() {
					p.exitsItself(c, &how, waited)
				}
			})
		}
		if !order.given() {
			p.each(func(c *container) { p.look(c, waited) })
			order = p.ownEnd()
		}
		if order.given() {
			p.stop(order)
			break
		}
		if !resized {
			p.resize()
		}
		more, resized = p.sync(), true
	}
	if p.phase == corev1.PodPending && (!p.deadlineExceeded || p.pod.Status.Phase == corev1.PodRunning) && !slices.ContainsFunc(p.mains, func(c container) bool { return !c.hasRun() }) {
		p.phase = corev1.PodRunning
	}
}
