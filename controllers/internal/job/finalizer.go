package job

import (
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/internal/object/owned"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

var (
	nowTracked = &journal.Reason{Name: "Tracked", Message: "Added the tracking finalizer to {name}", Why: "the Job adopted it and has yet to count it"}
	jobIsOver  = untracked("its Job has finished")
	jobIsGone  = untracked("no Job is left to count it")

	onlyTracking = []string{batchv1.JobTrackingFinalizer}
)

func untracked(why string) *journal.Reason {
	return &journal.Reason{Name: "Untracked", Routine: true, Message: "Removed the tracking finalizer from {name}", Why: why}
}

func tracked(pod *corev1.Pod) bool {
	return slices.Contains(pod.Finalizers, batchv1.JobTrackingFinalizer)
}

func withTracking(finalizers []string) []string {
	if len(finalizers) == 0 {
		return onlyTracking
	}
	return slices.Concat(owned.WithoutFinalizer(finalizers, batchv1.JobTrackingFinalizer), onlyTracking)
}

func (l *loop) setFinalizers(id store.ID, pod *corev1.Pod, finalizers []string, note journal.Note) error {
	next := *pod
	next.Finalizers = finalizers
	_, err := l.env.Update(id, &next, note)
	return err
}

// release takes the finalizer from those of the pods that have it.
func (l *loop) release(ids []store.ID, note journal.Note) error {
	for _, id := range ids {
		if pod, ok := controllers.Get[*corev1.Pod](l.env, id); ok && tracked(pod) {
			if err := l.setFinalizers(id, pod, owned.WithoutFinalizer(pod.Finalizers, batchv1.JobTrackingFinalizer), note); err != nil {
				return err
			}
		}
	}
	return nil
}

// releaseStray lets go of a pod that was orphaned or whose Job is gone. One that was made under another kind keeps the finalizer.
func (l *loop) releaseStray(entry store.Entry, pod *corev1.Pod, orphaned bool) error {
	_, hasJob := controllers.Get[*batchv1.Job](l.env, entry.Controller)
	if owner := metav1.GetControllerOfNoCopy(pod); hasJob || !orphaned && owner != nil && (owner.Kind != api.Jobs.Kind || owner.APIVersion != "batch/v1") {
		return nil
	}
	return l.release([]store.ID{entry.ID}, jobIsGone.Note())
}
