package kubelet

import (
	"sort"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// This file works back from when a container's probes passed to when its program answered.

// surveyAnswer notes the answer-after with which a container's probes pass nearest to the time that they took.
// With ticks at 41 and 51 s, a container that took 50 s answered between the two, and gets 46 s.
// One that passed at the first tick may have answered at once.
func (p *pass) surveyAnswer(s *sightings, c *container, took time.Duration) {
	if took > slowestStart {
		return
	}
	var t timing
	for _, liveAtOnce := range []bool{false, true} {
		earliest, latest := p.answersFor(c, took, liveAtOnce)
		if earliest == 0 {
			break
		}
		for _, answer := range []time.Duration{(earliest + latest).Truncate(2*time.Second) / 2, earliest} {
			if _, survives := p.rehearse(c, timing{AnswerAfter: answer, LiveAtOnce: liveAtOnce}); survives && t.AnswerAfter == 0 {
				t = timing{AnswerAfter: answer, LiveAtOnce: liveAtOnce}
			}
		}
	}
	s.answers = append(s.answers, t)
}

// answersFor returns the range of whole seconds for answer-after that make a container ready at the tick nearest to a time.
func (p *pass) answersFor(c *container, took time.Duration, liveAtOnce bool) (earliest, latest time.Duration) {
	readyWith := func(answer time.Duration) time.Duration {
		ready, _ := p.rehearse(c, timing{AnswerAfter: answer, LiveAtOnce: liveAtOnce})
		return ready
	}
	firstReaching := func(ready time.Duration) time.Duration {
		return seconds(int64(sort.Search(int(2*slowestStart/time.Second), func(n int) bool { return readyWith(seconds(int64(n))) >= ready })))
	}
	above := firstReaching(took)
	if above == 0 {
		return 0, 0
	}
	tick := readyWith(above)
	if below := readyWith(above - time.Second); tick < took || took-below <= tick-took {
		tick = below
	}
	return firstReaching(tick), firstReaching(sum(tick, 1)) - time.Second
}

// rehearse works out how long after its start a new container like c would be ready, and whether its probes would let it live.
func (p *pass) rehearse(c *container, t timing) (ready time.Duration, survives bool) {
	trial := pass{k: p.k, pod: p.pod, startTime: p.now, now: p.now.Add(century)}
	running := corev1.ContainerStateRunning{StartedAt: metav1.Time{Time: p.now.Add(usualStart)}}
	fresh := container{spec: c.spec, status: &corev1.ContainerStatus{State: corev1.ContainerState{Running: &running}}, containerState: &containerState{}}
	how := containerBehavior{probedReadyAfter: t.AnswerAfter, liveAfter: t.AnswerAfter, hangAfter: never}
	if t.LiveAtOnce {
		how.liveAfter = 0
	}
	ready, survives = trial.startedAt(&fresh, &how), true
	if spec := c.spec.StartupProbe; spec != nil {
		pr := trial.checkOf(&fresh, spec, &how)
		survives = pr.passes(1) <= pr.nth(pr.from, spec.FailureThreshold)
	}
	if spec := c.spec.LivenessProbe; spec != nil {
		survives = survives && trial.livenessOf(&fresh, &how).fails(spec.FailureThreshold) == never
	}
	if c.spec.ReadinessProbe != nil && c.role == regular {
		pr, needs := trial.readinessOf(&fresh, &how)
		ready = pr.passes(needs)
	}
	return ready - usualStart, survives
}
