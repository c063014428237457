package job

import (
	"slices"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/controllers/internal/workload"
	"github.com/kubetick/kubetick/internal/object/meaning"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

var (
	createdPod   = workload.CreatedPod("{0} of {1} active, {2} succeeded, {3} failed")
	createdIndex = workload.CreatedPod("index {0} had no pod, with {1} of {2} active")

	deletedSurplus   = workload.DeletedPod("{0} pods were active for {1} wanted, and {text}")
	deletedMisplaced = workload.DeletedPod("its completion index is missing, out of range or another pod's")
	deletedSuspended = workload.DeletedPod("the Job is suspended")
	deletedAtEnd     = workload.DeletedPod("the Job is ending: {text}")

	backingOff = &journal.Reason{
		Name: "BackOff", Meaning: meaning.BacksOff,
		Message: "Waiting to replace a failed pod of {name}", Why: "failure {0} in a row costs {1} s",
	}
	indexBackingOff = &journal.Reason{Name: "BackOff", Meaning: meaning.BacksOff, Message: "Waiting to retry index {0} of {name}", Why: "its failure {1} costs {2} s"}
)

// wanted is the number of pods that should be active. A work queue's first success stops all replacement.
func (s *pass) wanted() int32 {
	switch spec := &s.job.Spec; {
	case spec.Completions != nil:
		return max(0, min(*spec.Parallelism, *spec.Completions-s.status.Succeeded))
	case s.status.Succeeded > 0:
		return s.active
	default:
		return *spec.Parallelism
	}
}

// scale deletes or creates pods. What one pass leaves is done by the next, which its own writes call for.
func (s *pass) scale(backoff backoffRecord) error {
	if *s.job.Spec.Suspend {
		return s.deletePods(s.cache.active(s.id), deletedSuspended.Note())
	}
	wanted, before := s.wanted(), s.active
	if err := s.trim(wanted); err != nil || s.active < before {
		return err
	}
	missing := wanted - s.active
	if s.awaitsTermination() {
		missing -= s.terminating
	}
	if missing <= 0 {
		return nil
	}
	if delay := retryDelay(backoff.failures); backoff.failures > 0 && s.job.Spec.BackoffLimitPerIndex == nil && backoff.lastFailure.Add(delay).After(s.now) {
		s.delayUntil(backoff.lastFailure.Add(delay), backingOff.Note(backoff.failures, int32(delay/time.Second)), backoff != s.backoff)
		return nil
	}
	return workload.IgnoreTerminating(s.create(missing, wanted))
}

// delayUntil journals a wait only when it begins.
func (s *pass) delayUntil(retry time.Time, note journal.Note, begins bool) {
	s.wakeAt(retry)
	if begins {
		s.env.Record(note)
	}
}

func (s *pass) newPod() *corev1.Pod {
	pod := workload.NewPod(s.job, &s.job.Spec.Template)
	pod.Finalizers = withTracking(pod.Finalizers)
	return pod
}

func (s *pass) create(missing, wanted int32) error {
	if s.indexed {
		return s.createIndexed(missing, wanted)
	}
	model := s.newPod()
	for left := min(missing, workload.Burst); left > 0; left-- {
		pod := model
		if left > 1 {
			pod = ptr.To(*model)
		}
		if err := workload.CreatePod(s.env, pod, wanted, createdPod.Note(s.active, wanted, s.status.Succeeded, s.status.Failed+s.newFailures)); err != nil {
			return err
		}
	}
	return nil
}

// trim deletes the pods that have no index of their own, and then those beyond the wanted number.
func (s *pass) trim(wanted int32) error {
	if s.indexed && !s.indexes.orderly {
		if err := s.deletePods(s.misplaced(), deletedMisplaced.Note()); err != nil {
			return err
		}
		s.indexes.orderly = true
	}
	if s.active <= wanted {
		return nil
	}
	var victims []workload.Victim
	for _, at := range s.cache.active(s.id) {
		victims = append(victims, s.victim(at))
	}
	slices.SortFunc(victims, workload.Victim.Compare)
	for _, victim := range victims[:s.active-wanted] {
		if err := s.deletePod(victim.ID, deletedSurplus.Text(victim.Why(), s.active, wanted)); err != nil {
			return err
		}
	}
	return nil
}

func (s *pass) victim(at indexedPod) workload.Victim {
	pod, _ := controllers.Get[*corev1.Pod](s.env, at.pod)
	return workload.VictimOf(at.pod, pod)
}

// misplaced returns the active pods whose index is out of range, and all but the furthest along of each index.
func (s *pass) misplaced() (surplus []indexedPod) {
	best := indexedPod{index: noIndex}
	for _, next := range s.cache.active(s.id) {
		switch {
		case !s.inRange(next.index):
			surplus = append(surplus, next)
		case next.index != best.index:
			best = next
		case s.victim(next).Compare(s.victim(best)) < 0:
			surplus = append(surplus, next)
		default:
			surplus, best = append(surplus, best), next
		}
	}
	return surplus
}

// deletePod deletes a pod that is not to count as failed, and so takes its finalizer first.
func (s *pass) deletePod(pod store.ID, note journal.Note) error {
	if err := s.release([]store.ID{pod}, journal.Note{}); err != nil {
		return err
	}
	return s.env.Delete(pod, note)
}

func (s *pass) deletePods(victims []indexedPod, note journal.Note) error {
	for _, victim := range victims {
		if err := s.deletePod(victim.pod, note); err != nil {
			return err
		}
	}
	return nil
}

func (s *pass) deleteActivePods(target *batchv1.JobCondition) error {
	return s.deletePods(s.cache.active(s.id), deletedAtEnd.Text(target.Reason))
}
