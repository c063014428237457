package kubelet

import (
	"cmp"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubetick/kubetick/internal/object/command"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/journal"
)

const (
	exitTerminated = 143
	exitKilled     = 137
	oomKilled      = "OOMKilled"
)

func seconds[N int32 | int64](n N) time.Duration { return pods.Seconds(n) }

// look updates a container's status with what has happened to it. The kubelet has not looked since a time.
func (p *pass) look(c *container, since time.Time) {
	if c.verdict = (journal.Note{}); !c.running() {
		p.showPullBackOff(c)
		return
	}
	if how := p.behaviorOf(c, c.status.RestartCount); !p.exitsItself(c, &how, since) {
		p.probe(c, &how)
	}
}

// exitsItself reports whether a running container has come to its own end, and shows that.
func (p *pass) exitsItself(c *container, how *containerBehavior, since time.Time) bool {
	start := c.status.State.Running.StartedAt.Time
	if !p.reached(start, how.runFor) {
		return false
	}
	p.probeExited(c, p.now.Add(-lag))
	p.exit(c, later(since, start.Add(how.runFor)), how.exitCode)
	if p.chained = true; how.outOfMemory {
		c.status.State.Terminated.Reason = oomKilled
		p.tell(c, outOfMemory, "")
	} else {
		p.tell(c, exited, "", how.exitCode)
	}
	return true
}

func (p *pass) exit(c *container, at time.Time, code int32) {
	p.probeExited(c, at)
	if p.restarts(c, code) {
		p.keepStreaks(c, at)
		p.planMisses(c)
	}
	end := &corev1.ContainerStateTerminated{ExitCode: code, Reason: "Error", StartedAt: c.status.State.Running.StartedAt, FinishedAt: metav1.Time{Time: at}}
	if code == 0 {
		end.Reason = "Completed"
	}
	c.status.State, c.status.Started, c.status.Ready = corev1.ContainerState{Terminated: end}, &no, c.role == initial && code == 0
}

func (p *pass) postStart(c *container) command.Script {
	if c.spec.Lifecycle == nil {
		return command.Script{}
	}
	return p.hook(c, c.spec.Lifecycle.PostStart)
}

func (p *pass) preStop(c *container) command.Script {
	if c.spec.Lifecycle == nil {
		return command.Script{}
	}
	return p.hook(c, c.spec.Lifecycle.PreStop)
}

// tellKill records why a container is stopped, and whether its preStop hook fails.
func (p *pass) tellKill(c *container) {
	p.note(cmp.Or(c.verdict, p.about(c, stopping, "")))
	if p.preStop(c).ExitCode != 0 {
		p.tell(c, preStopFailed, "")
	}
}

func (p *pass) hookFails(c *container) bool { return p.postStart(c).ExitCode != 0 }

func (p *pass) hook(c *container, h *corev1.LifecycleHandler) (s command.Script) {
	switch {
	case h == nil:
	case h.Sleep != nil:
		s.Lasts = seconds(h.Sleep.Seconds)
	case h.Exec != nil:
		s = p.k.commands.Exec(p.pod, c.spec, h.Exec.Command)
	}
	s.Lasts = min(s.Lasts, century)
	return s
}

// century stands for never where a span is added to a time.
const century = 100 * 365 * 24 * time.Hour
