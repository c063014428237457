package binder

import (
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/controllers/internal/workload"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/scheduler"
	"github.com/kubetick/kubetick/store"
)

// rejectAfter keeps a ReplicaSet of pods that cannot be admitted from replacing them for ever at one instant.
const rejectAfter = time.Second

const rejectedPrefix = "Pod was rejected: "

type rejection struct {
	scheduler.Rejection
	at time.Time
}

// turnedAway reports whether a pod's kubelet does not take it, and asks if the pod has just come to it.
func (l *loop) turnedAway(change *api.Change) bool {
	if _, already := l.rejected.Get(change.ID); already {
		return true
	}
	old, pod := workload.Versions(change)
	arrived := pod.Spec.NodeName != "" && (old == nil || old.Spec.NodeName == "")
	if !arrived || pod.Status.Phase != corev1.PodPending || pod.Status.StartTime != nil {
		return false
	}
	var r scheduler.Rejection
	if l.env.Reconciling(change.ID) { // This loop has just found that it fits.
		r = l.scheduler.Supports(pod)
	} else {
		r = l.scheduler.Admit(pod)
	}
	if r.Reason != "" {
		l.rejected.Set(change.ID, rejection{r, l.env.Now().Add(rejectAfter)})
		l.countRejection(change.Entry)
		l.env.Enqueue(change.ID)
	}
	return r.Reason != ""
}

func (l *loop) reject(id store.ID, r rejection) (wake time.Time, err error) {
	stored, _ := controllers.Get[*corev1.Pod](l.env, id)
	if pods.Finished(stored) {
		return wake, nil
	}
	pod, o := *stored, l.env.Options(journal.Note{})
	o.Manager = "kubelet"
	pod.Status.Reason, pod.Status.Message = r.Reason, rejectedPrefix+r.Message
	if _, held := l.churn.held.Get(id); held {
		o.Note = heldBack.Text(r.Message, maxRejections)
		return wake, l.updateStatus(id, &pod, o)
	}
	if l.env.Now().Before(r.at) {
		return r.at, l.updateStatus(id, &pod, o)
	}
	now, reason := l.env.Stamp(), &journal.Reason{Name: r.Reason, Event: corev1.EventTypeWarning, PlainText: true, Message: "{text}"}
	pod.Status.Phase, pod.Status.StartTime, o.Note = corev1.PodFailed, &now, reason.Text(r.Message)
	pod.Status.Conditions, pod.Status.ObservedGeneration = nil, pod.Generation
	return wake, l.updateStatus(id, &pod, o)
}
