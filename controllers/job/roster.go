package job

import (
	"iter"
	"slices"
	"strconv"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/store"
)

const noIndex = -1

// A roster lists the pods that still matter to their Jobs. One that has finished and been counted is not on it.
type roster struct {
	members cow.Table[store.ID, member]
	// seats holds the pods that have not finished, and uncounted the tracked ones that have or that are being deleted.
	seats     cow.Set[seat]
	uncounted cow.Groups[store.ID, store.ID]
	// held marks the uncounted pods that are known to await a retry of their index.
	held cow.Table[store.ID, struct{}]
	// vacancies are the indexes that have lost a pod since they were handed out.
	vacancies cow.Groups[store.ID, uint64]
}

func (r *roster) clone() roster {
	return roster{r.members.Clone(), r.seats.Clone(), r.uncounted.Clone(), r.held.Clone(), r.vacancies.Clone()}
}

type counts struct{ active, ready, terminating, restarts int32 }

func (c *counts) add(other counts, sign int32) {
	c.active += sign * other.active
	c.ready += sign * other.ready
	c.terminating += sign * other.terminating
	c.restarts += sign * other.restarts
}

// A member is what one pod adds to its Job. The zero value adds nothing to any.
type member struct {
	job store.ID
	counts
	index     int32
	uncounted bool
}

func (m member) seated() bool { return m.active+m.terminating > 0 }

type seat struct {
	job   store.ID
	index int32
	pod   store.ID
}

func (s seat) Less(other seat) bool {
	if s.job != other.job {
		return s.job < other.job
	}
	return s.index < other.index || s.index == other.index && s.pod < other.pod
}

func memberOf(job store.ID, pod *corev1.Pod, indexed bool) member {
	m := member{job: job, index: noIndex, uncounted: !pods.Active(pod) && tracked(pod)}
	switch {
	case pods.Finished(pod) && !m.uncounted:
		return member{}
	case pods.Finished(pod):
	case pod.DeletionTimestamp != nil:
		m.terminating, m.restarts = 1, restarts(pod)
	case pods.Ready(pod):
		m.active, m.ready, m.restarts = 1, 1, restarts(pod)
	default:
		m.active, m.restarts = 1, restarts(pod)
	}
	if indexed {
		m.index = annotatedNumber(pod, batchv1.JobCompletionIndexAnnotation, noIndex)
	}
	return m
}

func restarts(pod *corev1.Pod) (n int32) {
	for _, statuses := range [...][]corev1.ContainerStatus{pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses} {
		for i := range statuses {
			n += statuses[i].RestartCount
		}
	}
	return n
}

// annotatedNumber reads a count from an annotation that users can remove or spoil.
func annotatedNumber(pod *corev1.Pod, key string, otherwise int32) int32 {
	text, ok := pod.Annotations[key]
	if !ok {
		return otherwise
	}
	n, err := strconv.ParseUint(text, 10, 31)
	if err != nil {
		return otherwise
	}
	return int32(n)
}

// enrol replaces what a pod adds to the roster and to its Job's counts, and returns what it added before.
func (l *loop) enrol(pod store.ID, now member) (was member) {
	r := &l.roster
	if was = r.members.At(pod); was == now {
		return was
	}
	moved := was.job != now.job || was.index != now.index
	if was.job != 0 {
		l.jobs.Edit(was.job).add(was.counts, -1)
		if was.seated() && (moved || !now.seated()) {
			r.seats.Delete(seat{was.job, was.index, pod})
		}
		if was.uncounted && (moved || !now.uncounted) {
			r.uncounted.Delete(was.job, pod)
			r.held.Delete(pod)
		}
		if was.seated() && was.index != noIndex && (moved || now.active == 0) {
			r.vacancies.Add(was.job, uint64(was.index))
		}
	}
	if now.job == 0 {
		r.members.Delete(pod)
		return was
	}
	p := l.jobs.Edit(now.job)
	p.add(now.counts, 1)
	if now.seated() && (moved || !was.seated()) {
		r.seats.Add(seat{now.job, now.index, pod})
		// The loop's own pods take free indexes. Any other may repeat one or have none.
		p.indexes.orderly = p.indexes.orderly && l.env.Reconciling(now.job)
	}
	if now.uncounted {
		r.uncounted.Add(now.job, pod)
	}
	r.members.Set(pod, now)
	return was
}

// seated yields a Job's unfinished pods by index, from one on.
func (r *roster) seated(job store.ID, from int32) iter.Seq[seat] {
	return func(yield func(seat) bool) {
		for s := range r.seats.From(seat{job: job, index: from}) {
			if s.job != job || !yield(s) {
				return
			}
		}
	}
}

// occupied reports whether an index has an active pod or, if those count, a terminating one.
func (r *roster) occupied(job store.ID, index int32, byTerminating bool) bool {
	for s := range r.seated(job, index) {
		if s.index != index {
			break
		}
		if byTerminating || r.members.At(s.pod).active > 0 {
			return true
		}
	}
	return false
}

// active returns a Job's active pods by index.
func (r *roster) active(job store.ID) (seats []seat) {
	for s := range r.seated(job, noIndex) {
		if r.members.At(s.pod).active > 0 {
			seats = append(seats, s)
		}
	}
	return seats
}

// pods returns all of a Job's pods that are on the roster.
func (r *roster) pods(job store.ID) []store.ID {
	ids := slices.Collect(r.uncounted.Members(job))
	for s := range r.seated(job, noIndex) {
		if !r.members.At(s.pod).uncounted {
			ids = append(ids, s.pod)
		}
	}
	return ids
}

func (r *roster) dropVacancies(job store.ID) {
	for _, index := range slices.Collect(r.vacancies.Members(job)) {
		r.vacancies.Delete(job, index)
	}
}
