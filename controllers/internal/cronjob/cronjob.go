// Package cronjob starts Jobs on a schedule, and deletes the oldest finished ones.
//
// Of the runs that were missed, only the latest starts. A CronJob wakes for its
// next run and when one of its Jobs comes, finishes or goes; one that is suspended
// or never fires has no timer. A schedule with no timeZone is read in UTC.
//
// A run starts on its second, where Kubernetes takes 100 ms longer.
package cronjob

import (
	"cmp"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/internal/object/schedule"
	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/internal/state/equal"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

// Loop is the CronJob controller.
var Loop = controllers.Definition{
	Name: "cronjob", Actor: "cronjob-controller", Watches: []*api.Kind{api.CronJobs, api.Jobs},
	New: func(env *controllers.Env) controllers.Loop { return &loop{env: env} },
}

type loop struct {
	env        *controllers.Env
	timetables cow.Table[store.ID, timetable]
	history    history
}

// A timetable is a CronJob's schedule and zone, parsed.
type timetable struct {
	schedule.Schedule
	zone *time.Location
}

// timetableOf never fires for a spec that does not parse, which validation has refused.
func timetableOf(spec *batchv1.CronJobSpec) timetable {
	times, _ := schedule.Parse(spec.Schedule, spec.TimeZone)
	zone, _ := schedule.Zone(ptr.Deref(spec.TimeZone, "UTC"))
	return timetable{times, zone}
}

func (l *loop) Fork(env *controllers.Env) controllers.Loop {
	return &loop{env, l.timetables.Clone(), l.history.clone()}
}

func (l *loop) Observe(change *api.Change) {
	if change.Kind == api.Jobs {
		l.observeJob(change)
		return
	}
	if change.Deleted() {
		l.timetables.Delete(change.ID)
		l.history.lastSuccess.Delete(change.ID)
		return
	}
	if change.Old == nil || change.Old.GetGeneration() != change.Object.GetGeneration() {
		l.timetables.Set(change.ID, timetableOf(&change.Object.(*batchv1.CronJob).Spec))
	}
	l.env.Enqueue(change.ID)
}

// A pass is one look at a CronJob.
type pass struct {
	*loop
	id     store.ID
	cron   *batchv1.CronJob
	status batchv1.CronJobStatus
}

func (l *loop) Reconcile(id store.ID) (wake time.Time, err error) {
	cron, exists := controllers.Get[*batchv1.CronJob](l.env, id)
	if !exists {
		return wake, nil
	}
	p := pass{l, id, cron, cron.Status}
	p.noteSuccess()
	err = cmp.Or(p.prune(succeeded, "succeeded", *cron.Spec.SuccessfulJobsHistoryLimit), p.prune(failed, "failed", *cron.Spec.FailedJobsHistoryLimit))
	p.reviewActive()
	if err == nil && cron.DeletionTimestamp == nil && !*cron.Spec.Suspend {
		wake, err = p.startDue()
	}
	if equal.Shallow(&p.status, &cron.Status) {
		return wake, err
	}
	next := *cron
	next.Status = p.status
	_, statusErr := l.env.UpdateStatus(id, &next, journal.Note{})
	return wake, cmp.Or(statusErr, err)
}
