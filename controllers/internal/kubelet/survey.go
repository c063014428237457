package kubelet

import (
	"cmp"
	"slices"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/object/jobs"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/store"
)

// This file reads timings from the statuses of a dump.

// slowestStart tells a start from a recovery: a status has only the last time that its pod became ready.
const slowestStart = 30 * time.Minute

// sightings are what a dump shows of one container of a workload.
type sightings struct {
	starts, runs []time.Duration
	answers      []timing
	// For want of runs there are the times of whole Jobs, and for want of those the longest run that has not succeeded.
	jobs    []time.Duration
	atLeast time.Duration
}

// A survey holds sightings by workload and container.
type survey map[string]*sightings

func (s survey) of(workload string, c *corev1.Container) *sightings {
	if s[workload+c.Name] == nil {
		s[workload+c.Name] = &sightings{}
	}
	return s[workload+c.Name]
}

// median takes the lower of two, since what delays one pod by accident never speeds another up.
func median[T any](values []T, compare func(a, b T) int) (middle T) {
	if slices.SortStableFunc(values, compare); len(values) > 0 {
		middle = values[(len(values)-1)/2]
	}
	return middle
}

// surveyTimings reads the statuses of the pods and Jobs that exist.
func (k *Kubelet) surveyTimings() map[string]timing {
	seen := survey{}
	for entry := range k.env.Store().Select(store.Query{Collection: api.Pods.Collection}) {
		if workload := k.workloadOf(entry.Object); workload != "" {
			p := k.begin(&k.scratch, entry.ID, entry.Object.(*corev1.Pod))
			p.surveyRuns(seen, workload)
			p.surveyStart(seen, workload)
		}
	}
	for entry := range k.env.Store().Select(store.Query{Collection: api.Jobs.Collection}) {
		job := entry.Object.(*batchv1.Job)
		surveyJob(job, seen, cmp.Or(k.workloadOf(job), workloadKey(job.Namespace, api.Jobs.Kind, job.Name)))
	}
	timings := map[string]timing{}
	for key, s := range seen {
		t := median(s.answers, func(a, b timing) int { return cmp.Compare(a.AnswerAfter, b.AnswerAfter) })
		t.RunFor = cmp.Or(median(s.runs, cmp.Compare), median(s.jobs, cmp.Compare), s.atLeast)
		if start := median(s.starts, cmp.Compare); start > usualStart {
			t.StartAfter = start
		}
		if t != (timing{}) {
			timings[key] = t
		}
	}
	return timings
}

// surveyRuns notes how long the containers that are there to end have run.
func (p *pass) surveyRuns(seen survey, workload string) {
	ofJob := metav1.GetControllerOfNoCopy(p.pod).Kind == api.Jobs.Kind
	p.each(func(c *container) {
		if c.role != initial && (c.role != regular || !ofJob) {
			return
		}
		switch s, end := seen.of(workload, c.spec), c.status.State.Terminated; {
		case end != nil && end.StartedAt.Unix() <= 0: // It never started, or the runtime has forgotten it.
		case c.succeeded():
			s.runs = append(s.runs, max(end.FinishedAt.Sub(end.StartedAt.Time), time.Second))
		case c.role == initial: // One that does not end is stuck, which is for Inherit to find.
		case end != nil:
			s.atLeast = max(s.atLeast, end.FinishedAt.Sub(end.StartedAt.Time))
		case c.running():
			s.atLeast = max(s.atLeast, p.now.Sub(c.status.State.Running.StartedAt.Time))
		}
	})
}

// surveyJob notes how long each pod of a complete Job ran: 6 completions, 2 at a time, in 30 minutes are 10 minutes each.
func surveyJob(job *batchv1.Job, seen survey, workload string) {
	const overhead = usualStart + time.Second // A pod has to start, and its Job takes a second to see it end.
	status := &job.Status
	if jobs.Holding(status.Conditions, batchv1.JobComplete) == nil || status.StartTime == nil || status.CompletionTime == nil || status.Failed > 0 {
		return
	}
	atOnce := int64(max(ptr.Deref(job.Spec.Parallelism, 1), 1))
	waves := max((int64(status.Succeeded)+atOnce-1)/atOnce, 1)
	each := status.CompletionTime.Sub(status.StartTime.Time) / time.Duration(waves)
	for i := range job.Spec.Template.Spec.Containers {
		s := seen.of(workload, &job.Spec.Template.Spec.Containers[i])
		s.jobs = append(s.jobs, max(each.Round(time.Second)-overhead, time.Second))
	}
}

// began returns when a container's first run started, or the zero time if its status no longer says.
func (c *container) began() (at time.Time) {
	switch state := c.status.State; {
	case c.status.RestartCount > 0:
	case state.Running != nil:
		at = state.Running.StartedAt.Time
	case state.Terminated != nil && state.Terminated.StartedAt.Unix() > 0:
		at = state.Terminated.StartedAt.Time
	}
	return at
}

// surveyStart notes how long a pod that started at the first try took over its sandbox and images, and over its probes.
func (p *pass) surveyStart(seen survey, workload string) {
	own := p.all[:len(p.inits)+len(p.mains)]
	if p.pod.Status.StartTime == nil || slices.ContainsFunc(own, func(c container) bool { return c.began().IsZero() }) {
		return
	}
	for i := range p.inits {
		// What follows a sidecar starts a sync after its startup probe has passed.
		if c := &own[i]; c.role == sidecar && c.spec.StartupProbe != nil {
			p.surveyAnswer(seen.of(workload, c.spec), c, own[i+1].began().Sub(c.began())-lag)
		}
	}
	start := own[0].began().Sub(p.startTime) + p.surveyReadiness(seen, workload)
	for i := 0; i < len(p.mains) && start <= slowestStart; i++ {
		s := seen.of(workload, p.mains[i].spec)
		s.starts = append(s.starts, start)
	}
}

// surveyReadiness puts the time from a pod's start to its readiness down to its probed programs. If it has none, it returns that time.
func (p *pass) surveyReadiness(seen survey, workload string) (unexplained time.Duration) {
	ready := cmp.Or(pods.Condition(p.pod, corev1.ContainersReady), pods.Condition(p.pod, corev1.PodReady))
	if ready == nil || ready.Status != corev1.ConditionTrue {
		return 0
	}
	var probed []*container
	var last time.Time // When the pod would have been ready, had every program answered at once.
	for i := range p.mains {
		c := &p.mains[i]
		if c.spec.ReadinessProbe != nil || c.spec.StartupProbe != nil {
			probed = append(probed, c)
		}
		soonest, _ := p.rehearse(c, timing{})
		last = later(last, c.began().Add(min(max(soonest, p.postStart(c).Lasts), century)))
	}
	late := ready.LastTransitionTime.Sub(last)
	if len(probed) == 0 && late > 2*lag && late <= slowestStart && len(p.mains) == len(p.all) {
		return late
	}
	for _, c := range probed {
		took := ready.LastTransitionTime.Sub(c.began())
		if late <= lag {
			took = 0
		}
		p.surveyAnswer(seen.of(workload, c.spec), c, took)
	}
	return 0
}
