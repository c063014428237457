// Package job runs Jobs to their end, and deletes them when their time to live has passed.
//
// A Job is looked at as soon as it is created or its spec changes, and a second
// after one of its pods changes, as in Kubernetes. Each pod carries the tracking
// finalizer until its outcome is in the Job's status, so deleting a finished pod
// changes no count. A Job whose managedBy names another controller is left alone.
//
// A pod is counted and let go in one step, so status.uncountedTerminatedPods is
// always empty.
package job

import (
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/controllers/internal/workload"
	"github.com/kubetick/kubetick/internal/object/jobs"
	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/selector"
	"github.com/kubetick/kubetick/store"
)

// Loop is the Job controller.
var Loop = controllers.Definition{Name: "job", Actor: "job-controller", Watches: []*api.Kind{api.Jobs, api.Pods}, New: func(env *controllers.Env) controllers.Loop {
	return &loop{env: env, claims: workload.Claims{Children: api.Pods}}
}}

const (
	// batchPeriod is how long changes to a Job's pods gather before it is looked at.
	batchPeriod = time.Second
	// A refused write is tried again after a second, doubling up to a minute.
	firstRefusalDelay, lastRefusalDelay = time.Second, time.Minute
)

// The loop's keys are Jobs, and pods that no Job is left to take the finalizer from.
type loop struct {
	env    *controllers.Env
	claims workload.Claims
	jobs   cow.Table[store.ID, progress]
	cache  podCache
	// orphans holds the queued pods that were seen with no controller, since another loop may adopt one before this one runs.
	orphans cow.Table[store.ID, struct{}]

	adopted []store.ID // During one reconcile.
}

// progress is what the loop knows of a Job beyond its status.
type progress struct {
	counts
	backoff backoffRecord
	indexes indexes

	// batchEnds is when the pods' changes are due to be looked at, and wake is the end of a delay or the deadline.
	batchEnds, wake time.Time
	refusals        int32
	// urgent skips the wait, and listed is set once the pods that are older than the Job have been counted.
	urgent, listed, indexed, finished bool
}

func (p *progress) next() time.Time { return controllers.Earliest(p.batchEnds, p.wake) }

func (l *loop) Fork(env *controllers.Env) controllers.Loop {
	return &loop{env: env, claims: l.claims.Clone(), jobs: l.jobs.Clone(), cache: l.cache.clone(), orphans: l.orphans.Clone()}
}

func (l *loop) Observe(change *api.Change) {
	if change.Kind == api.Pods {
		l.observePod(change)
		return
	}
	job := change.Object.(*batchv1.Job)
	if ptr.Deref(job.Spec.ManagedBy, batchv1.JobControllerName) != batchv1.JobControllerName {
		return
	}
	if change.Deleted() {
		l.forget(change.ID)
		return
	}
	p := l.jobs.Edit(change.ID)
	p.finished = jobs.Ending(job) != nil
	if l.env.Reconciling(change.ID) {
		return
	}
	if change.Old == nil {
		p.indexed = *job.Spec.CompletionMode == batchv1.IndexedCompletion
		l.claims.SetOwner(change.Ref, selector.FromLabelSelector(job.Spec.Selector))
	}
	if change.Old == nil || change.Old.GetGeneration() != job.Generation {
		p.urgent, p.indexes = true, indexes{}
		l.env.Enqueue(change.ID)
		return
	}
	l.lookSoon(change.ID)
}

func (l *loop) forget(job store.ID) {
	for _, pod := range l.cache.pods(job) {
		l.cachePod(pod, podSummary{})
		l.env.Enqueue(pod)
	}
	l.cache.dropPendingIndexes(job)
	l.claims.DeleteOwner(job)
	l.jobs.Delete(job)
}

// lookSoon starts a batch, unless one is gathering. The reconcile that it queues only sets the timer.
func (l *loop) lookSoon(job store.ID) {
	switch p := l.jobs.Edit(job); {
	case p.finished:
		l.env.Enqueue(job)
	case p.batchEnds.IsZero():
		p.batchEnds = l.env.Now().Add(batchPeriod)
		l.env.Enqueue(job)
	}
}

func (l *loop) observePod(change *api.Change) {
	_, pod := workload.Versions(change)
	owner, owned := l.jobs.Get(change.Controller)
	if !owned && pod != nil && tracked(pod) {
		if l.env.Enqueue(change.ID); change.Controller == 0 && change.OldController != 0 {
			l.orphans.Set(change.ID, struct{}{})
		}
	}
	if l.jobs.Len() == 0 {
		return
	}
	l.claims.ObserveChild(l.env, change)
	var now podSummary
	if owned && pod != nil {
		now = summaryOf(change.Controller, pod, owner.indexed)
		if change.Old != nil && change.OldController != change.Controller && l.env.Reconciling(change.Controller) {
			l.adopted = append(l.adopted, change.ID)
		}
	}
	was := l.cachePod(change.ID, now)
	if was.job != 0 && was.job != now.job {
		l.lookSoon(was.job)
	}
	if now.job != 0 {
		l.lookSoon(now.job)
	}
}

func (l *loop) Reconcile(id store.ID) (time.Time, error) {
	entry, _ := l.env.Store().Get(id)
	_, orphaned := l.orphans.Delete(id)
	switch obj := entry.Object.(type) {
	case *corev1.Pod:
		return time.Time{}, l.releaseStray(entry, obj, orphaned)
	case *batchv1.Job:
		return l.reconcileJob(entry, obj)
	default:
		return time.Time{}, nil
	}
}

func (l *loop) reconcileJob(entry store.Entry, job *batchv1.Job) (time.Time, error) {
	p, now := l.jobs.Edit(entry.ID), l.env.Now()
	if !p.listed {
		p.listed = true
		for child := range workload.Children(l.env, entry.ID, api.Pods) {
			l.cachePod(child.ID, summaryOf(entry.ID, child.Object.(*corev1.Pod), p.indexed))
		}
	}
	if p.finished {
		p.batchEnds, p.wake = time.Time{}, time.Time{}
		return time.Time{}, l.release(l.cache.pods(entry.ID), jobIsOver.Note())
	}
	if err := l.claim(entry); err != nil {
		return p.next(), err
	}
	if !p.urgent && (p.next().IsZero() || p.next().After(now)) {
		return p.next(), nil
	}
	p.urgent, p.batchEnds, p.wake = false, time.Time{}, time.Time{}
	s := pass{loop: l, progress: p, id: entry.ID, job: job, status: job.Status, now: now}
	err := s.run()
	if err == nil {
		p.refusals = 0
	} else {
		p.refusals++
		s.wakeAt(now.Add(doubled(firstRefusalDelay, p.refusals, lastRefusalDelay)))
	}
	if p.finished {
		return time.Time{}, err
	}
	return p.next(), err
}

// claim adopts and releases pods. An adopted pod gains the finalizer, so it is counted even if it has already finished.
func (l *loop) claim(job store.Entry) error {
	l.adopted = l.adopted[:0]
	if err := l.claims.Settle(l.env, job, nil); err != nil {
		return err
	}
	for _, id := range l.adopted {
		if pod, _ := controllers.Get[*corev1.Pod](l.env, id); !tracked(pod) {
			if err := l.setFinalizers(id, pod, withTracking(pod.Finalizers), nowTracked.Note()); err != nil {
				return err
			}
		}
	}
	return nil
}
