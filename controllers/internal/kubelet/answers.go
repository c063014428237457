package kubelet

import (
	"math"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/internal/state/handle"
	"github.com/kubetick/kubetick/store"
)

// TruthOf implements [handle.Kubelet].
func (k *Kubelet) TruthOf(pod store.Entry) handle.Truth {
	return k.begin(&k.asking, pod.ID, pod.Object.(*corev1.Pod)).truth()
}

// FollowTruth implements [handle.Kubelet].
func (k *Kubelet) FollowTruth(follower func(store.ID, handle.Truth)) {
	k.followers = append(k.followers, follower)
}

// truth says when each container's present run answers. It spoils the pass for writing.
func (p *pass) truth() (truth handle.Truth) {
	if !p.state.StopBegan.IsZero() {
		p.planExits(stop{p.state.StopBegan, p.state.StopGrace})
	}
	p.s.spans = p.s.spans[:0]
	for i := range len(p.inits) + len(p.mains) {
		var span handle.Span
		if c := &p.all[i]; c.running() {
			how, start := p.behaviorOf(c, c.status.RestartCount), c.status.State.Running.StartedAt.Time
			if span = (handle.Span{From: nanosAfter(start, how.answerAfter), Until: nanosAfter(start, min(how.hangAfter, how.runFor))}); !c.Ends.IsZero() {
				span.Until = min(span.Until, c.Ends.UnixNano())
			}
			if truth.Guesses |= how.guesses; p.postStart(c).Guessed || !p.state.StopBegan.IsZero() && p.preStop(c).Guessed {
				truth.Guesses |= handle.HookGuessed
			}
		}
		p.s.spans = append(p.s.spans, span)
	}
	truth.Answers = p.s.spans
	return truth
}

func nanosAfter(t time.Time, span time.Duration) int64 {
	if span >= century {
		return math.MaxInt64
	}
	return t.Add(span).UnixNano()
}
