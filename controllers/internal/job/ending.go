package job

import (
	"math"
	"slices"
	"strconv"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/internal/object/jobs"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/journal"
)

// A Job ends in two steps. FailureTarget or SuccessCriteriaMet says that its outcome
// is decided, and Failed or Complete follows once none of its pods runs.

const (
	limitReached  = "Job has reached the specified backoff limit"
	countReached  = "Reached expected number of succeeded pods"
	tooManyFailed = "Job has exceeded the specified maximal number of failed indexes"
)

var (
	failedByPolicy            = marked(batchv1.JobFailureTarget, "{text}")
	pastBackoffLimit          = marked(batchv1.JobFailureTarget, "failure {0} is over the backoffLimit of {1}")
	pastBackoffLimitOnFailure = marked(batchv1.JobFailureTarget, "restarts have reached {0}, and backoffLimit is {1}")
	pastDeadline              = marked(batchv1.JobFailureTarget, "activeDeadlineSeconds is {0}")
	pastMaxFailedIndexes      = marked(batchv1.JobFailureTarget, "failed indexes have reached {0}, and maxFailedIndexes is {1}")
	hasFailedIndexes          = marked(batchv1.JobFailureTarget, "every index has ended, and {0} of {1} failed")
	metPolicy                 = marked(batchv1.JobSuccessCriteriaMet, "with {0} succeeded, rule {1} of its successPolicy is met")
	metCount                  = marked(batchv1.JobSuccessCriteriaMet, "{0} succeeded of the {1} needed, and no pod is active")

	completed        = &journal.Reason{Name: "Completed", Event: corev1.EventTypeNormal, Message: "Job completed", Why: "{0} succeeded, and no pod still runs"}
	tooManySucceeded = &journal.Reason{
		Name: "TooManySucceededPods", Event: corev1.EventTypeWarning,
		Message: "Too many succeeded pods running after completion count reached", Why: "{0} for {1} completions",
	}
)

// failureReasons are those that this loop gives. A FailureTarget with another is a client's, and may say anything.
var failureReasons = []string{
	batchv1.JobReasonPodFailurePolicy, batchv1.JobReasonBackoffLimitExceeded, batchv1.JobReasonDeadlineExceeded,
	batchv1.JobReasonMaxFailedIndexesExceeded, batchv1.JobReasonFailedIndexes,
}

func marked(kind batchv1.JobConditionType, why string) *journal.Reason {
	return &journal.Reason{Name: string(kind), PlainText: true, Message: "Marked {name} " + string(kind), Why: why}
}

func (s *pass) fail(note journal.Note, reason, message string) *batchv1.JobCondition {
	s.env.Record(note)
	return s.setCondition(batchv1.JobFailureTarget, corev1.ConditionTrue, reason, message)
}

func (s *pass) succeed(note journal.Note, reason, message string) *batchv1.JobCondition {
	s.env.Record(note)
	return s.setCondition(batchv1.JobSuccessCriteriaMet, corev1.ConditionTrue, reason, message)
}

// decide returns the condition that ends the Job whatever its active pods go on to do, or nil.
func (s *pass) decide() *batchv1.JobCondition {
	if decided := jobs.Holding(s.status.Conditions, batchv1.JobSuccessCriteriaMet, batchv1.JobFailureTarget); decided != nil {
		return decided
	}
	spec := &s.job.Spec
	failed, limit, deadline := s.status.Failed+s.newFailures, *spec.BackoffLimit, s.deadline()
	switch {
	case s.failJobMessage != "":
		return s.fail(failedByPolicy.Text(s.failJobMessage), batchv1.JobReasonPodFailurePolicy, s.failJobMessage)
	case failed > limit:
		return s.fail(pastBackoffLimit.Note(failed, limit), batchv1.JobReasonBackoffLimitExceeded, limitReached)
	case spec.Template.Spec.RestartPolicy == corev1.RestartPolicyOnFailure && s.restarts >= max(limit, 1):
		return s.fail(pastBackoffLimitOnFailure.Note(s.restarts, limit), batchv1.JobReasonBackoffLimitExceeded, limitReached)
	case !deadline.IsZero() && !deadline.After(s.now):
		seconds := int32(min(*spec.ActiveDeadlineSeconds, math.MaxInt32))
		return s.fail(pastDeadline.Note(seconds), batchv1.JobReasonDeadlineExceeded, "Job was active longer than specified deadline")
	case s.indexed:
		return s.decideByIndexes()
	default:
		return nil
	}
}

func (s *pass) decideByIndexes() *batchv1.JobCondition {
	spec, succeeded, failed := &s.job.Spec, s.indexes.completed.size, s.indexes.failed.size
	if spec.MaxFailedIndexes != nil && failed > *spec.MaxFailedIndexes {
		return s.fail(pastMaxFailedIndexes.Note(failed, *spec.MaxFailedIndexes), batchv1.JobReasonMaxFailedIndexesExceeded, tooManyFailed)
	}
	if failed > 0 && failed >= *spec.Completions-succeeded {
		return s.fail(hasFailedIndexes.Note(failed, *spec.Completions), batchv1.JobReasonFailedIndexes, "Job has failed indexes")
	}
	if rule := metRule(spec, s.indexes.completed); rule >= 0 {
		return s.succeed(metPolicy.Note(succeeded, int32(rule)), batchv1.JobReasonSuccessPolicy, "Matched rules at index "+strconv.Itoa(rule))
	}
	return nil
}

// decideComplete ends a Job that has its completions. A work queue needs one.
func (s *pass) decideComplete() *batchv1.JobCondition {
	needed := ptr.Deref(s.job.Spec.Completions, 1)
	if s.status.Succeeded < needed || s.active > 0 {
		return nil
	}
	s.abandon(false)
	return s.succeed(metCount.Note(s.status.Succeeded, needed), batchv1.JobReasonCompletionsReached, countReached)
}

// deadline is zero for a Job that has none or is suspended.
func (s *pass) deadline() time.Time {
	spec := &s.job.Spec
	if spec.ActiveDeadlineSeconds == nil || *spec.Suspend {
		return time.Time{}
	}
	return s.status.StartTime.Add(pods.Seconds(*spec.ActiveDeadlineSeconds))
}

func (s *pass) finish(target *batchv1.JobCondition) {
	if target.Type == batchv1.JobFailureTarget {
		s.setCondition(batchv1.JobFailed, corev1.ConditionTrue, target.Reason, target.Message)
		failed := &journal.Reason{
			Name: target.Reason, Event: corev1.EventTypeWarning, PlainText: slices.Contains(failureReasons, target.Reason),
			Message: "{text}", Why: "{0} failed, and no pod still runs",
		}
		s.env.Record(failed.Text(target.Message, s.status.Failed))
		return
	}
	s.status.CompletionTime = &s.setCondition(batchv1.JobComplete, corev1.ConditionTrue, target.Reason, target.Message).LastTransitionTime
	if needed := s.job.Spec.Completions; needed != nil && s.status.Succeeded > *needed {
		s.env.Record(tooManySucceeded.Note(s.status.Succeeded, *needed))
	}
	s.env.Record(completed.Note(s.status.Succeeded))
}
