package cronjob

import (
	"cmp"
	"math"
	"slices"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/internal/object/jobs"
	"github.com/kubetick/kubetick/internal/object/meaning"
	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

var (
	pruned = &journal.Reason{
		Name: "SuccessfulDelete", Event: corev1.EventTypeNormal, Meaning: meaning.Deletes, PlainText: true,
		Message: "Deleted job {name}", Why: "it is the oldest of {0} that {text}, and the history limit is {1}",
	}
	sawCompleted = &journal.Reason{Name: "SawCompletedJob", Event: corev1.EventTypeNormal, PlainText: true, Message: "Saw completed job: {text}, condition: Complete"}
	sawFailed    = &journal.Reason{Name: "SawCompletedJob", Event: corev1.EventTypeNormal, PlainText: true, Message: "Saw completed job: {text}, condition: Failed"}
	missing      = &journal.Reason{Name: "MissingJob", Event: corev1.EventTypeNormal, PlainText: true, Message: "Active job went missing: {text}"}
	unexpected   = &journal.Reason{
		Name: "UnexpectedJob", Event: corev1.EventTypeWarning, PlainText: true,
		Message: "Saw a job that the controller did not create or forgot: {text}", Why: "it is unfinished and not in status.active",
	}
)

// history files the Jobs of every CronJob by how they stand.
type history struct {
	runs        cow.Set[run]
	sizes       cow.Table[store.ID, [states]int32]
	lastSuccess cow.Table[store.ID, time.Time]
}

func (h *history) clone() history {
	return history{h.runs.Clone(), h.sizes.Clone(), h.lastSuccess.Clone()}
}

type state uint8

const (
	unfinished state = iota
	succeeded
	failed
	// leaving Jobs have finished and are held only by a finalizer. They use up no history.
	leaving
	states
)

// A run is a Job's place in the history, in which the one that started first comes first.
type run struct {
	cron    store.ID
	state   state
	started int64
	job     store.ID
}

func (r run) Less(other run) bool {
	return cmp.Or(cmp.Compare(r.cron, other.cron), cmp.Compare(r.state, other.state), cmp.Compare(r.started, other.started), cmp.Compare(r.job, other.job)) < 0
}

// runOf is zero unless a CronJob controls the Job.
func runOf(id, controller store.ID, obj store.Object) run {
	j, ok := obj.(*batchv1.Job)
	if !ok || controller == 0 || metav1.GetControllerOfNoCopy(j).Kind != api.CronJobs.Kind {
		return run{}
	}
	r := run{cron: controller, state: failed, started: math.MaxInt64, job: id}
	switch end := jobs.Ending(j); {
	case end == nil:
		return run{cron: controller, job: id}
	case j.DeletionTimestamp != nil:
		r.state = leaving
	case end.Type == batchv1.JobComplete:
		r.state = succeeded
	}
	if j.Status.StartTime != nil {
		r.started = j.Status.StartTime.Unix()
	}
	return r
}

func (l *loop) observeJob(change *api.Change) {
	h, was, now := &l.history, runOf(change.ID, change.OldController, change.Old), run{}
	if !change.Deleted() {
		now = runOf(change.ID, change.Controller, change.Object)
	}
	if was == now {
		return
	}
	if was.cron != 0 {
		h.runs.Delete(was)
		sizes := h.sizes.Edit(was.cron)
		if sizes[was.state]--; *sizes == [states]int32{} {
			h.sizes.Delete(was.cron)
		}
		l.env.Enqueue(was.cron)
	}
	if now.cron == 0 {
		return
	}
	h.runs.Add(now)
	h.sizes.Edit(now.cron)[now.state]++
	l.env.Enqueue(now.cron)
	_, live := l.timetables.Get(now.cron)
	if at := change.Object.(*batchv1.Job).Status.CompletionTime; live && now.state == succeeded && at != nil && at.After(h.lastSuccess.At(now.cron)) {
		h.lastSuccess.Set(now.cron, at.Time)
	}
}

// oldest returns the first n of a CronJob's Jobs that are in one state. It must have that many.
func (p *pass) oldest(state state, n int32) (jobs []store.ID) {
	for r := range p.history.runs.From(run{cron: p.id, state: state, started: math.MinInt64}) {
		if jobs = append(jobs, r.job); len(jobs) == int(n) {
			break
		}
	}
	return jobs
}

func (p *pass) noteSuccess() {
	if at, ok := p.history.lastSuccess.Get(p.id); ok && (p.status.LastSuccessfulTime == nil || at.After(p.status.LastSuccessfulTime.Time)) {
		p.status.LastSuccessfulTime = &metav1.Time{Time: at}
	}
}

// prune deletes the oldest Jobs beyond one of the two history limits.
func (p *pass) prune(state state, word string, limit int32) error {
	size := p.history.sizes.At(p.id)[state]
	if size <= limit {
		return nil
	}
	for i, id := range p.oldest(state, size-limit) {
		if err := p.deleteJob(id, pruned.Text(word, size-int32(i), limit)); err != nil {
			return err
		}
	}
	return nil
}

func (p *pass) deleteJob(id store.ID, note journal.Note) error {
	entry, _ := p.env.Store().Get(id)
	if err := p.env.Delete(id, note); err != nil {
		return err
	}
	if at := slices.IndexFunc(p.status.Active, func(ref corev1.ObjectReference) bool { return ref.UID == entry.UID }); at >= 0 {
		p.status.Active = slices.Concat(p.status.Active[:at], p.status.Active[at+1:])
	}
	return nil
}

// reviewActive drops from status.active the Jobs that have finished or gone, and warns of those that it lacks.
func (p *pass) reviewActive() {
	var own int32
	var over []int
	for i := range p.status.Active {
		ref := &p.status.Active[i]
		entry, _ := p.env.Store().Get(p.env.Store().IDOf(ref.UID))
		if reason := departure(entry.Object); reason != nil {
			p.env.Record(reason.Text(ref.Name))
			over = append(over, i)
		} else if entry.Controller == p.id {
			own++
		}
	}
	if len(over) > 0 {
		var kept []corev1.ObjectReference
		for i, ref := range p.status.Active {
			if _, isOver := slices.BinarySearch(over, i); !isOver {
				kept = append(kept, ref)
			}
		}
		p.status.Active = kept
	}
	if running := p.history.sizes.At(p.id)[unfinished]; running > own {
		p.warnOfUnlisted(running)
	}
}

// departure returns why a Job is no longer active, or nil if it is.
func departure(obj store.Object) *journal.Reason {
	j, exists := obj.(*batchv1.Job)
	if !exists {
		return missing
	}
	switch end := jobs.Ending(j); {
	case end == nil:
		return nil
	case end.Type == batchv1.JobComplete:
		return sawCompleted
	default:
		return sawFailed
	}
}

func (p *pass) warnOfUnlisted(running int32) {
	listed := map[store.ID]bool{}
	for i := range p.status.Active {
		listed[p.env.Store().IDOf(p.status.Active[i].UID)] = true
	}
	for _, id := range p.oldest(unfinished, running) {
		if j, _ := controllers.Get[*batchv1.Job](p.env, id); !listed[id] {
			p.env.Record(unexpected.Text(j.Name))
		}
	}
}
