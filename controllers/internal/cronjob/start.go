package cronjob

import (
	"math"
	"slices"
	"strconv"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/object/jobs"
	"github.com/kubetick/kubetick/internal/object/meaning"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

// manyMissed is the number of missed runs beyond which Kubernetes warns.
const manyMissed = 100

var (
	created = &journal.Reason{
		Name: "SuccessfulCreate", Event: corev1.EventTypeNormal, Meaning: meaning.Creates, PlainText: true, Periodic: true,
		Message: "Created job {name}", Why: "its run was due at {text}",
	}
	replaced = &journal.Reason{
		Name: "SuccessfulDelete", Event: corev1.EventTypeNormal, Meaning: meaning.Deletes,
		Message: "Deleted job {name}", Why: "the next run is due, and concurrencyPolicy is Replace",
	}
	alreadyActive = &journal.Reason{
		Name: "JobAlreadyActive", Event: corev1.EventTypeNormal, Meaning: meaning.AwaitsJob, PlainText: true,
		Message: "Not starting job because prior execution is running and concurrency policy is Forbid", Why: "{text} is active",
	}
	failedCreate = &journal.Reason{Name: "FailedCreate", Event: corev1.EventTypeWarning, Meaning: meaning.CannotCreate, Message: "Error creating job: {text}"}
	neverFires   = &journal.Reason{
		Name: "InvalidSchedule", Event: corev1.EventTypeWarning, Meaning: meaning.SkipsRun, PlainText: true,
		Message: "invalid schedule: {text} : time difference between two schedules is less than 1 second", Why: "it never fires",
	}
	tooManyMissed = &journal.Reason{
		Name: "TooManyMissedTimes", Event: corev1.EventTypeWarning,
		Message: "too many missed start times. Set or decrease .spec.startingDeadlineSeconds or check clock skew", Why: "about {0} runs were missed",
	}

	tooLate = &journal.Reason{
		Name: "TooLate", Meaning: meaning.SkipsRun, PlainText: true,
		Message: "Skipped a run of {name}", Why: "it was due at {text}, and startingDeadlineSeconds is {0}",
	}
	nameTaken = &journal.Reason{Name: "NameTaken", Meaning: meaning.SkipsRun, PlainText: true, Message: "Skipped a run of {name}", Why: "job {text} exists already"}
)

// startDue starts the latest run that is due, if there is one, and returns the time of the next.
func (p *pass) startDue() (time.Time, error) {
	times, now, from := p.timetables.At(p.id), p.env.Now(), p.cron.CreationTimestamp.Time
	if last := p.status.LastScheduleTime; last != nil {
		from = last.Time
	}
	due := times.since(from, now)
	next := due.next
	if deadline := p.cron.Spec.StartingDeadlineSeconds; deadline != nil {
		if earliest := now.Add(-pods.Seconds(*deadline)); earliest.After(from) {
			late := due.latest
			if due = times.since(earliest, now); due.latest.IsZero() && !late.IsZero() {
				p.env.Record(tooLate.Text(late.In(times.zone).Format(time.RFC3339), int32(min(*deadline, math.MaxInt32))))
			}
		}
	}
	if !due.latest.IsZero() {
		if due.missed > manyMissed {
			p.env.Record(tooManyMissed.Note(int32(min(due.missed, math.MaxInt32))))
		}
		return due.next, p.start(due.latest.UTC(), times.zone)
	}
	if next.IsZero() {
		p.env.Record(neverFires.Text(p.cron.Spec.Schedule))
	}
	return next, nil
}

func (p *pass) start(at time.Time, zone *time.Location) error {
	name := p.cron.Name + "-" + strconv.FormatInt(at.Unix()/60, 10)
	active, policy := p.status.Active, p.cron.Spec.ConcurrencyPolicy
	switch {
	case slices.ContainsFunc(active, func(ref corev1.ObjectReference) bool { return ref.Name == name }):
		return nil
	case policy == batchv1.ForbidConcurrent && len(active) > 0:
		p.env.Record(alreadyActive.Text(active[0].Name))
		return nil
	case policy == batchv1.ReplaceConcurrent:
		for _, ref := range active {
			if err := p.deleteJob(p.env.Store().IDOf(ref.UID), replaced.Note()); err != nil {
				return err
			}
		}
	}
	stamp := at.In(zone).Format(time.RFC3339)
	entry, err := p.env.Create(jobs.From(p.cron, name, batchv1.CronJobScheduledTimestampAnnotation, stamp), created.Text(stamp))
	if apierrors.IsAlreadyExists(err) {
		if entry, err = p.env.Server.Get(api.Jobs, p.cron.Namespace, name); entry.Controller != p.id {
			p.env.Record(nameTaken.Text(name))
			return err
		}
		p.env.Again() // It may have finished.
	}
	if err != nil {
		if !apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause) {
			p.env.Record(failedCreate.Text(err.Error()))
		}
		return err
	}
	p.status.Active = append(slices.Clip(p.status.Active), referenceTo(entry))
	p.status.LastScheduleTime = &metav1.Time{Time: at}
	return nil
}

func referenceTo(job store.Entry) corev1.ObjectReference {
	return corev1.ObjectReference{
		APIVersion: "batch/v1", Kind: api.Jobs.Kind, Namespace: job.Namespace, Name: job.Name, UID: job.UID, ResourceVersion: job.Object.GetResourceVersion(),
	}
}
