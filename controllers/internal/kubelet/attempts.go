package kubelet

import (
	"cmp"
	"strconv"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/store"
)

// attempts knows, for each of a Job's pods, how many failed before it was made.
type attempts struct {
	failures cow.Set[failures]
	earlier  cow.Table[store.ID, int]
}

type failures struct {
	job          store.ID
	index, count int
}

func (f failures) Less(other failures) bool {
	return f.job < other.job || f.job == other.job && f.index < other.index
}

func (a *attempts) clone() attempts { return attempts{a.failures.Clone(), a.earlier.Clone()} }

func (a *attempts) before(pod store.ID) int { return a.earlier.At(pod) }

// indexOf returns a pod's completion index or ordinal, or -1.
func indexOf(pod *corev1.Pod) int {
	index, err := strconv.Atoi(cmp.Or(pod.Labels[batchv1.JobCompletionIndexAnnotation], pod.Labels[appsv1.PodIndexLabel], "-1"))
	if err != nil {
		return -1
	}
	return index
}

func (a *attempts) observePod(env *controllers.Env, change *api.Change) {
	pod := change.Object.(*corev1.Pod)
	switch old, _ := change.Old.(*corev1.Pod); {
	case change.Deleted():
		a.earlier.Delete(change.ID)
	case old == nil && a.failures.Len() > 0:
		if known, ok := a.failures.Get(failures{job: change.Controller, index: indexOf(pod)}); ok {
			a.earlier.Set(change.ID, known.count)
		}
	case old != nil && pod.Status.Phase == corev1.PodFailed && old.Status.Phase != corev1.PodFailed:
		if _, ofJob := controllers.Get[*batchv1.Job](env, change.Controller); ofJob {
			key := failures{job: change.Controller, index: indexOf(pod)}
			known, _ := a.failures.Get(key)
			key.count = known.count + 1
			a.failures.Add(key)
		}
	}
}

func (a *attempts) observeJob(change *api.Change) {
	if !change.Deleted() {
		return
	}
	var stale []failures
	for f := range a.failures.From(failures{job: change.ID, index: -1}) {
		if f.job != change.ID {
			break
		}
		stale = append(stale, f)
	}
	for _, f := range stale {
		a.failures.Delete(f)
	}
}
