package kubelet

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
)

// Answers reports whether the program behind a port of a pod truly answers, whatever Kubernetes believes.
// That is the container that declares the port, or else the first.
func (k *Kubelet) Answers(pod *corev1.Pod, port int32) bool {
	p := k.begin(&k.asking, k.env.Store().IDOf(pod.UID), pod)
	c := &p.mains[0]
	if at := slices.IndexFunc(p.all, func(c container) bool {
		return c.role != initial && slices.ContainsFunc(c.spec.Ports, func(declared corev1.ContainerPort) bool { return declared.ContainerPort == port })
	}); at >= 0 {
		c = &p.all[at]
	}
	if !p.state.StopBegan.IsZero() {
		p.planExits(stop{p.state.StopBegan, p.state.StopGrace})
	}
	start, restarts := c.Begins, c.status.RestartCount
	switch {
	case !start.IsZero() && !start.After(p.now):
		if c.hasRun() {
			restarts++
		}
	case !c.running() || !c.Ends.IsZero() && !c.Ends.After(p.now):
		return false
	default:
		start = c.status.State.Running.StartedAt.Time
	}
	how, age := p.behaviorOf(c, restarts), p.now.Sub(start)
	return age >= how.answerAfter && age < min(how.hangAfter, how.runFor)
}
