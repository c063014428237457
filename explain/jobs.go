package explain

import (
	"fmt"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/object/meaning"
	"github.com/kubetick/kubetick/store"
)

// job counts a Job that has failed as unfinished, since it will never be complete.
func (l *look) job(entry store.Entry, job *batchv1.Job) []hold {
	s := &job.Status
	counts := fmt.Sprintf("%d active, %d succeeded, %d failed", s.Active, s.Succeeded, s.Failed)
	for _, c := range s.Conditions {
		if c.Status == corev1.ConditionTrue && c.Type == batchv1.JobComplete {
			return nil
		} else if c.Status == corev1.ConditionTrue && c.Type == batchv1.JobFailed {
			return []hold{{text: "failed: " + counts, on: l.failedPods(entry.ID), last: because(Failed, c.Reason, c.Message)}}
		}
	}
	h := hold{text: "not complete: " + counts, cause: Controller, on: l.livePods(entry.ID)}
	missing := ptr.Deref(job.Spec.Parallelism, 1)
	if job.Spec.Completions != nil {
		missing = min(missing, *job.Spec.Completions-s.Succeeded)
	}
	missing -= s.Active
	switch backOff := l.lastWord(entry.ID, meaning.BacksOff); {
	case ptr.Deref(job.Spec.Suspend, false):
		h.first = because(Suspended, "it is suspended")
	case ptr.Deref(job.Spec.Parallelism, 1) == 0:
		h.first = because(Suspended, "its parallelism is 0")
	case backOff != nil && missing > 0:
		h.last = because(BackOff, backOff.String())
	default:
		h.first = l.creation(entry.ID, int(missing), l.children(entry.ID, api.Pods))
	}
	h.on = append(h.on, l.failedPods(entry.ID)...)
	return []hold{h}
}

func (l *look) failedPods(owner store.ID) []store.Entry {
	return slices.DeleteFunc(l.children(owner, api.Pods), func(e store.Entry) bool { return e.Object.(*corev1.Pod).Status.Phase != corev1.PodFailed })
}

// cronJob has a hold only while runs are skipped.
func (l *look) cronJob(entry store.Entry, cron *batchv1.CronJob) []hold {
	if ptr.Deref(cron.Spec.Suspend, false) {
		return because(Suspended, "skips its runs: it is suspended")
	}
	jobs := l.children(entry.ID, api.Jobs)
	r := l.lastWord(entry.ID, meaning.AwaitsJob, meaning.CannotCreate, meaning.SkipsRun)
	if r == nil || l.madeSince(r, jobs) {
		return nil
	}
	switch r.Reason().Meaning {
	case meaning.AwaitsJob:
		active := slices.DeleteFunc(jobs, func(job store.Entry) bool {
			return !slices.ContainsFunc(cron.Status.Active, func(ref corev1.ObjectReference) bool { return ref.UID == job.UID })
		})
		return []hold{{text: "skips its runs: concurrencyPolicy is Forbid, and a job is active", cause: Schedule, on: active}}
	case meaning.CannotCreate:
		return refused("a job", r.Message())
	default:
		return because(Schedule, r.String())
	}
}
