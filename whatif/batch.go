package whatif

import (
	"time"

	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/object/jobs"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/internal/object/schedule"
)

// maxSkipped is where counting a CronJob's skipped runs stops.
const maxSkipped = 1_000_000

// A batch is the part of a tally that is about Jobs.
type batch struct {
	succeeded, failed       int
	longestJob              time.Duration
	jobSeconds              float64
	skipped, late, replaced int
	timetable
}

// A timetable is a CronJob's schedule, and how far its runs have been counted.
type timetable struct {
	times schedule.Schedule
	// counted keeps the grid of an @every schedule. Runs before ignored were before the meter.
	counted, ignored time.Time
	lastSkipped      time.Time
}

func (t *tally) observeCronJob(cron *batchv1.CronJob, first bool) {
	old, _ := t.object.(*batchv1.CronJob)
	if !first && old != nil && old.Spec.Schedule == cron.Spec.Schedule && ptr.Equal(old.Spec.TimeZone, cron.Spec.TimeZone) {
		return
	}
	t.passRuns(t.since)
	t.timetable = timetable{counted: ptr.Deref(cron.Status.LastScheduleTime, cron.CreationTimestamp).Time, ignored: t.since}
	if t.since.Sub(t.counted) > 24*time.Hour {
		t.counted = t.since
	}
	t.times, _ = schedule.Parse(cron.Spec.Schedule, cron.Spec.TimeZone) // Validation has refused a bad one.
}

// passRuns counts as skipped each run, up to a time, that is not counted yet.
func (b *batch) passRuns(until time.Time) {
	for at := b.times.Next(b.counted); !at.IsZero() && !at.After(until) && b.skipped < maxSkipped; at = b.times.Next(at) {
		if b.counted = at; at.After(b.ignored) {
			b.skipped++
			b.lastSkipped = at
		}
	}
}

func (m *Meter) observeJob(change *api.Change, t *tally) {
	j := change.Object.(*batchv1.Job)
	created, running := m.jobs.Get(change.ID)
	ending := jobs.Ending(j)
	added := change.Type == watch.Added
	if added && t.kind == api.CronJobs {
		if due, err := time.Parse(time.RFC3339, j.Annotations[batchv1.CronJobScheduledTimestampAnnotation]); err == nil && !due.After(t.since) {
			t.passRuns(due.Add(-time.Nanosecond))
			if due.After(t.counted) {
				t.counted = due.UTC()
			}
			t.late += one(t.since.Sub(due) >= time.Second)
		}
	}
	switch {
	case running && ending != nil:
		took := t.since.Sub(created)
		t.longestJob, t.jobSeconds = max(t.longestJob, took), t.jobSeconds+took.Seconds()
		t.succeeded += one(ending.Type == batchv1.JobComplete)
		t.failed += one(ending.Type == batchv1.JobFailed)
		m.jobs.Delete(change.ID)
	case change.Deleted():
		if cron, ok := t.object.(*batchv1.CronJob); ok && running && cron.Spec.ConcurrencyPolicy == batchv1.ReplaceConcurrent {
			t.replaced += one(change.Cause != nil && change.Cause.Subject.ID == t.id)
		}
		m.jobs.Delete(change.ID)
	case added && ending == nil:
		m.jobs.Set(change.ID, t.since)
	case !running && ending == nil:
		m.jobs.Set(change.ID, j.CreationTimestamp.Time)
	}
}

// batchReadings is given the age of the oldest Job that still runs, if one is busy. It changes the tally.
func (t *tally) batchReadings(now time.Time, age time.Duration, busy bool) []Reading {
	if !t.isBatch() {
		return nil
	}
	readings := []Reading{{JobsSucceeded, float64(t.succeeded), false}, {JobsFailed, float64(t.failed), false}}
	ended := t.succeeded + t.failed
	if busy && (ended == 0 || age > t.longestJob) {
		readings = append(readings, Reading{JobDuration, age.Seconds(), true})
	} else if ended > 0 {
		readings = append(readings, Reading{JobDuration, t.longestJob.Seconds(), false})
	}
	if ended > 0 {
		readings = append(readings, Reading{MeanJobDuration, t.jobSeconds / float64(ended), false})
	}
	if t.kind == api.Jobs {
		return readings
	}
	before := t.skipped
	t.passRuns(now)
	capped := t.skipped == maxSkipped
	if cron, exists := t.object.(*batchv1.CronJob); exists && t.skipped > before && !capped && !*cron.Spec.Suspend {
		waited, deadline := now.Sub(t.lastSkipped), cron.Spec.StartingDeadlineSeconds
		if deadline == nil || waited < pods.Seconds(*deadline) { // The latest can still start.
			t.skipped, t.late = t.skipped-1, t.late+one(waited >= time.Second)
		}
	}
	return append(readings, Reading{RunsSkipped, float64(t.skipped), capped}, Reading{RunsLate, float64(t.late), false}, Reading{RunsReplaced, float64(t.replaced), false})
}
