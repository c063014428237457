package kubelet

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/internal/object/meaning"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

var (
	failedMount      = &journal.Reason{Name: "FailedMount", Event: corev1.EventTypeWarning, Meaning: meaning.CannotMount, PlainText: true, Message: "{text}"}
	deadlineExceeded = &journal.Reason{Name: "DeadlineExceeded", Event: corev1.EventTypeNormal, Message: "Pod was active on the node longer than the specified deadline"}
)

// A pass brings one pod up to the present.
type pass struct {
	k         *Kubelet
	id        store.ID
	pod       *corev1.Pod
	now, wake time.Time

	startTime    time.Time
	inits, mains []container
	state        podState
	ownsBackOffs bool

	sandboxed, initialized, deadlineExceeded bool
	phase                                    corev1.PodPhase
}

var (
	creating     = &corev1.ContainerStateWaiting{Reason: "ContainerCreating"}
	initializing = &corev1.ContainerStateWaiting{Reason: "PodInitializing"}
)

func isTrue(pod *corev1.Pod, kind corev1.PodConditionType) bool {
	c := pods.Condition(pod, kind)
	return c != nil && c.Status == corev1.ConditionTrue
}

// begin loads a pod's container statuses into scratch memory.
func (k *Kubelet) begin(id store.ID, pod *corev1.Pod) *pass {
	s, spec := &k.scratch, &pod.Spec
	s.pass = pass{k: k, id: id, pod: pod, now: k.env.Now(), state: podState{backOffs: k.states.At(id).backOffs}}
	p := &s.pass
	if p.startTime = p.now; pod.Status.StartTime != nil {
		p.startTime = pod.Status.StartTime.Time
	}
	p.sandboxed = isTrue(pod, corev1.PodReadyToStartContainers) || pod.Status.Phase == corev1.PodRunning
	p.initialized = len(spec.InitContainers) == 0 || isTrue(pod, corev1.PodInitialized)
	unstarted := creating
	if len(spec.InitContainers) > 0 {
		unstarted = initializing
	}
	total := len(spec.InitContainers) + len(spec.Containers)
	s.notes, s.containers, s.statuses = s.notes[:0], s.containers[:0], slices.Grow(s.statuses[:0], total)[:total]
	load := func(specs []corev1.Container, known []corev1.ContainerStatus, kind role) {
		for i := range specs {
			c := container{&specs[i], &s.statuses[len(s.containers)], kind, len(s.containers)}
			if at := slices.IndexFunc(known, func(status corev1.ContainerStatus) bool { return status.Name == c.spec.Name }); at >= 0 {
				*c.status = known[at]
			} else {
				*c.status = corev1.ContainerStatus{Name: c.spec.Name, Image: c.spec.Image, Started: &no, State: corev1.ContainerState{Waiting: unstarted}}
			}
			if c.status.Image == "" { // A status that a user wrote may say little.
				c.status.Image = c.spec.Image
			}
			if running := c.status.State.Running; running != nil && running.StartedAt.IsZero() {
				c.status.State.Running = s.runningSince(p.now)
			}
			if kind == initial && pods.Sidecar(c.spec) {
				c.role = sidecar
			}
			s.containers = append(s.containers, c)
		}
	}
	load(spec.InitContainers, pod.Status.InitContainerStatuses, initial)
	load(spec.Containers, pod.Status.ContainerStatuses, regular)
	p.inits, p.mains = s.containers[:len(spec.InitContainers)], s.containers[len(spec.InitContainers):]
	return p
}

func (p *pass) note(note journal.Note) { p.k.scratch.notes = append(p.k.scratch.notes, note) }

func (p *pass) wakeAfter(from time.Time, span time.Duration) {
	if span != never {
		p.wake = controllers.Earliest(p.wake, from.Add(span))
	}
}

func (p *pass) run() {
	order := p.stopOrder()
	if order.began.IsZero() {
		p.start()
	} else {
		p.each(func(c *container) {
			if c.role != sidecar {
				p.advance(c, order)
			}
		})
	}
	p.phase = corev1.PodRunning
	if slices.ContainsFunc(p.mains, func(c container) bool { return !c.hasRun() }) {
		p.phase = corev1.PodPending
	}
	if outcome, at, over := p.outcome(); over && p.stopSidecars(at, order) {
		p.phase, p.wake = outcome, time.Time{}
	}
}

func (p *pass) each(visit func(*container)) {
	for i := range p.k.scratch.containers {
		visit(&p.k.scratch.containers[i])
	}
}

func (c *container) hasRun() bool {
	return c.status.State.Running != nil || c.status.State.Terminated != nil || c.status.LastTerminationState.Terminated != nil
}

// stopOrder returns the order to stop that a deletion or activeDeadlineSeconds gives.
func (p *pass) stopOrder() (order stop) {
	if limit := p.pod.Spec.ActiveDeadlineSeconds; limit != nil {
		if due := p.startTime.Add(pods.Seconds(*limit)); due.After(p.now) {
			p.wakeAfter(due, 0)
		} else {
			order, p.deadlineExceeded = stop{due, due.Add(p.grace())}, true
		}
	}
	if end := p.pod.DeletionTimestamp; end != nil && (!p.deadlineExceeded || end.Time.Before(order.deadline)) {
		order = stop{end.Add(-pods.Seconds(*p.pod.DeletionGracePeriodSeconds)), end.Time}
	}
	return order
}

// start runs the init containers in turn, and then the others.
func (p *pass) start() {
	if _, _, over := p.outcome(); over && !slices.ContainsFunc(p.k.scratch.containers, p.awaitsRestart) || !p.sandboxed && !p.makeSandbox() {
		return
	}
	for i := range p.inits {
		c := &p.inits[i]
		if !p.initialized || c.role == sidecar {
			p.advance(c, stop{})
		}
		if done := c.status.Ready || c.status.Started != nil && *c.status.Started && c.role == sidecar; !done && !p.initialized {
			return
		}
	}
	p.initialized = true
	for i := range p.mains {
		p.advance(&p.mains[i], stop{})
	}
}

// awaitsRestart is true only of an exit that a user wrote, since a pass handles its own at once.
func (p *pass) awaitsRestart(c container) bool {
	return c.role != sidecar && c.status.State.Terminated != nil && p.restarts(&c)
}

// makeSandbox waits for the slowest container's start-after, and for the volumes.
func (p *pass) makeSandbox() bool {
	var delay time.Duration
	for i := range p.mains {
		delay = max(delay, p.behaviorOf(&p.mains[i], 0).startAfter)
	}
	if p.now.Sub(p.startTime) < delay {
		p.wakeAfter(p.startTime, delay)
		return false
	}
	missing := p.missingVolume()
	if missing != "" && !slices.Equal(p.state.waitsFor, p.k.states.At(p.id).waitsFor) {
		p.note(failedMount.Text(missing))
	}
	p.sandboxed = missing == ""
	return p.sandboxed
}

// outcome returns the pod's final phase, and when that was decided, once only sidecars still run.
func (p *pass) outcome() (phase corev1.PodPhase, at time.Time, over bool) {
	phase, over, at = corev1.PodSucceeded, true, p.startTime
	for _, c := range p.k.scratch.containers {
		switch end := c.status.State.Terminated; {
		case c.role == sidecar:
		case end == nil:
			// After an init container's failure the others never start.
			over = over && c.status.State.Running == nil && !p.initialized && phase == corev1.PodFailed
		default:
			if end.FinishedAt.After(at) {
				at = end.FinishedAt.Time
			}
			if end.ExitCode != 0 || p.deadlineExceeded {
				phase = corev1.PodFailed
			}
		}
	}
	return phase, at, over
}

// stopSidecars stops them once the other containers have ended, and reports whether they all have.
func (p *pass) stopSidecars(at time.Time, order stop) (stopped bool) {
	if order.began.IsZero() {
		order = stop{at, at.Add(p.grace())}
	} else if at.After(order.began) && !at.After(order.deadline) {
		order.began = at
	}
	stopped = true
	p.each(func(c *container) {
		if c.role == sidecar {
			p.advance(c, order)
			stopped = stopped && c.status.State.Running == nil
		}
	})
	return stopped
}
