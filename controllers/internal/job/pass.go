package job

import (
	"cmp"
	"slices"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/controllers/internal/workload"
	"github.com/kubetick/kubetick/internal/object/jobs"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

var (
	suspended = &journal.Reason{Name: "Suspended", Event: corev1.EventTypeNormal, Message: "Job suspended", Why: "spec.suspend is true"}
	resumed   = &journal.Reason{Name: "Resumed", Event: corev1.EventTypeNormal, Message: "Job resumed", Why: "spec.suspend is false"}

	nothingUncounted = &batchv1.UncountedTerminatedPods{}
)

// A pass is one look at an unfinished Job.
type pass struct {
	*loop
	*progress
	id     store.ID
	job    *batchv1.Job
	status batchv1.JobStatus
	now    time.Time

	outcomes       []outcome
	newFailures    int32
	failJobMessage string // The message of a failure that matches a FailJob rule.
	lastFailed     map[int32]*outcome
	released       []store.ID
}

// run writes the status before it removes finalizers, so that no outcome is lost if the status is refused.
func (s *pass) run() error {
	if s.status.StartTime == nil && !*s.job.Spec.Suspend {
		s.status.StartTime = ptr.To(s.env.Stamp())
	}
	if s.indexed {
		s.readIndexes()
	}
	s.gather()
	backoff, deleting := s.backoff.after(s.outcomes), s.job.DeletionTimestamp != nil
	var podErr error
	target := s.decide()
	if target != nil || deleting {
		s.abandon(target != nil && target.Type == batchv1.JobFailureTarget)
	}
	if target != nil {
		podErr = s.deleteActivePods(target)
	} else {
		if !deleting {
			podErr = s.scale(backoff)
		}
		if target = s.decideComplete(); target == nil && !deleting {
			s.followSuspend()
		}
	}
	s.count(target != nil || deleting)
	if target == nil {
		s.wakeAt(s.deadline())
	} else if s.active+s.terminating == 0 {
		s.finish(target)
	}
	if err := s.report(); err != nil {
		return err
	}
	s.backoff = backoff
	return cmp.Or(s.release(s.released, journal.Note{}), podErr)
}

func (s *pass) wakeAt(at time.Time) { s.wake = controllers.Earliest(s.wake, at) }

// followSuspend keeps the Suspended condition, which a Job that was never suspended lacks. Resuming starts the deadline anew.
func (s *pass) followSuspend() {
	switch was := jobs.Holding(s.status.Conditions, batchv1.JobSuspended) != nil; {
	case *s.job.Spec.Suspend && !was:
		s.setCondition(batchv1.JobSuspended, corev1.ConditionTrue, "JobSuspended", suspended.Message)
		s.env.Record(suspended.Note())
	case !*s.job.Spec.Suspend && was:
		s.setCondition(batchv1.JobSuspended, corev1.ConditionFalse, "JobResumed", resumed.Message)
		s.status.StartTime = ptr.To(s.env.Stamp())
		s.env.Record(resumed.Note())
	}
}

func (s *pass) setCondition(kind batchv1.JobConditionType, status corev1.ConditionStatus, reason, message string) *batchv1.JobCondition {
	conditions := s.status.Conditions
	at := slices.IndexFunc(conditions, func(c batchv1.JobCondition) bool { return c.Type == kind })
	if at < 0 {
		at = len(conditions)
	}
	s.status.Conditions = make([]batchv1.JobCondition, max(len(conditions), at+1))
	copy(s.status.Conditions, conditions)
	now := s.env.Stamp()
	s.status.Conditions[at] = batchv1.JobCondition{Type: kind, Status: status, LastProbeTime: now, LastTransitionTime: now, Reason: reason, Message: message}
	return &s.status.Conditions[at]
}

func (s *pass) report() error {
	status := &s.status
	status.Active, status.UncountedTerminatedPods = s.active, nothingUncounted
	status.Ready, status.Terminating = pointing(status.Ready, s.ready), pointing(status.Terminating, s.terminating)
	return workload.WriteStatus(s.env, s.id, s.job, *status, func(job *batchv1.Job) *batchv1.JobStatus { return &job.Status })
}

// pointing keeps a pointer that already has the value, so that an unchanged status is a plain copy.
func pointing(old *int32, value int32) *int32 {
	if old != nil && *old == value {
		return old
	}
	return ptr.To(value)
}
