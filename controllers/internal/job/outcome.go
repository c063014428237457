package job

import (
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

var (
	ignoredFailure = &journal.Reason{
		Name: "IgnoredFailure", PlainText: true,
		Message: "Did not count the failure of pod {text}", Why: "an Ignore rule of podFailurePolicy matches it",
	}
	failedByRule  = &journal.Reason{Name: "FailedIndex", PlainText: true, Message: "Gave up index {0} of {name}", Why: "{text}"}
	failedByLimit = &journal.Reason{Name: "FailedIndex", Message: "Gave up index {0} of {name}", Why: "its failure {1} is over the backoffLimitPerIndex of {2}"}
)

// An outcome is the end of a pod that the status does not count yet.
type outcome struct {
	id                 store.ID
	pod                *corev1.Pod
	at                 time.Time
	index              int32
	succeeded, ignored bool
	// fresh is false for a failure that an earlier pass held back.
	fresh bool
}

// awaitsTermination reports whether a deleted pod keeps its place, and is no failure, until it has stopped.
func (s *pass) awaitsTermination() bool {
	return ptr.Deref(s.job.Spec.PodReplacementPolicy, "") == batchv1.Failed
}

// gather finds the new outcomes, and adds the successes and the failed indexes to the status.
func (s *pass) gather() {
	var completed, failed []span
	for id := range s.cache.uncounted.Members(s.id) {
		pod, _ := controllers.Get[*corev1.Pod](s.env, id)
		o := outcome{id: id, pod: pod, at: finishTime(pod), index: s.cache.summaries.At(id).index, succeeded: pod.Status.Phase == corev1.PodSucceeded}
		switch {
		// A Job that is being deleted lets go of its pods before the collector reaches them.
		case s.indexed && !s.inRange(o.index), s.job.DeletionTimestamp != nil && pod.DeletionTimestamp != nil:
			s.released = append(s.released, id)
			continue
		case !pods.Finished(pod) && s.awaitsTermination():
			continue
		case !o.succeeded:
			if s.applyFailurePolicy(&o) {
				failed = append(failed, span{o.index, o.index + 1})
			}
		case s.indexed:
			completed = append(completed, span{o.index, o.index + 1})
		default:
			s.status.Succeeded++
		}
		s.outcomes = append(s.outcomes, o)
	}
	if !s.indexed {
		return
	}
	known := &s.indexes
	known.completed, known.failed = known.completed.with(completed), known.failed.with(failed)
	s.status.Succeeded, s.status.CompletedIndexes = known.completed.size, known.completed.text
	if s.job.Spec.BackoffLimitPerIndex != nil {
		if s.status.FailedIndexes == nil || *s.status.FailedIndexes != known.failed.text {
			s.status.FailedIndexes = ptr.To(known.failed.text)
		}
		s.findLastFailed()
	}
}

// applyFailurePolicy applies the failure policy to a failure, and reports whether it fails its index.
func (s *pass) applyFailurePolicy(o *outcome) (failsIndex bool) {
	action, message := matchFailurePolicy(s.job.Spec.PodFailurePolicy, o.pod)
	if o.ignored = action == batchv1.PodFailurePolicyActionIgnore; o.ignored {
		return false
	}
	s.newFailures++
	if action == batchv1.PodFailurePolicyActionFailJob && s.failJobMessage == "" {
		s.failJobMessage = message
	}
	switch limit, before := s.job.Spec.BackoffLimitPerIndex, failuresOf(o.pod).counted; {
	case limit == nil || s.done(o.index):
		return false
	case action == batchv1.PodFailurePolicyActionFailIndex:
		s.env.Record(failedByRule.Text(message, o.index))
	case before >= *limit:
		s.env.Record(failedByLimit.Note(o.index, before+1, *limit))
	default:
		return false
	}
	return true
}

// findLastFailed picks, for each index that awaits a retry, the pod that holds its count of failures.
func (s *pass) findLastFailed() {
	for i := range s.outcomes {
		o := &s.outcomes[i]
		if s.done(o.index) || s.cache.hasPod(s.id, o.index, false) {
			continue
		}
		if s.lastFailed == nil {
			s.lastFailed = map[int32]*outcome{}
		}
		if other := s.lastFailed[o.index]; other == nil || failuresOf(o.pod).total() >= failuresOf(other.pod).total() {
			s.lastFailed[o.index] = o
		}
		_, delayed := s.cache.delayed.Get(o.id)
		o.fresh = !delayed
		s.cache.delayed.Set(o.id, struct{}{})
	}
}

// count adds the failures to the status, and lists the pods to let go. The last
// failure of an index waits until its replacement exists to carry the count on.
func (s *pass) count(ending bool) {
	for i := range s.outcomes {
		o := &s.outcomes[i]
		if !ending && s.lastFailed[o.index] == o {
			continue
		}
		if o.ignored {
			s.env.Record(ignoredFailure.Text(o.pod.Name))
		} else if !o.succeeded {
			s.status.Failed++
		}
		s.released = append(s.released, o.id)
	}
}

// abandon lets go of the pods that have no outcome yet. Those of a Job that fails count as failed.
func (s *pass) abandon(failing bool) {
	for at := range s.cache.unfinishedFrom(s.id, noIndex) {
		pod, _ := controllers.Get[*corev1.Pod](s.env, at.pod)
		if gathered := pod.DeletionTimestamp != nil && !s.awaitsTermination(); gathered || !tracked(pod) {
			continue
		}
		if failing && (!s.indexed || s.inRange(at.index)) {
			if action, _ := matchFailurePolicy(s.job.Spec.PodFailurePolicy, pod); action != batchv1.PodFailurePolicyActionIgnore {
				s.status.Failed++
			}
		}
		s.released = append(s.released, at.pod)
	}
}
