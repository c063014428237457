package binder

import (
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

// maxRejections is as many failed pods as a cluster keeps, so that more would only replace them.
const maxRejections = 12_500

var heldBack = &journal.Reason{
	Name: "HeldBack", Message: "Left {name} pending: {text}",
	Why: "its owner has had {0} pods rejected, and kubetick fails no more until the node would take it or the owner changes",
}

// churn stops the owners that replace rejected pods for ever. With no back-off, a year of that is 31 million pods.
type churn struct {
	rejections cow.Table[store.ID, int]    // Of each owner's pods, since its spec changed.
	held       cow.Table[store.ID, string] // The rejected pods that are not yet to fail, and their nodes.
}

func (c *churn) clone() churn { return churn{c.rejections.Clone(), c.held.Clone()} }

func (l *loop) countRejection(pod store.Entry) {
	owner, ok := l.env.Store().Get(pod.Controller)
	if !ok {
		return
	}
	switch l.env.Server.KindIn(owner.Collection) {
	case api.ReplicaSets, api.ReplicationControllers, api.StatefulSets, api.DaemonSets, api.Jobs:
		if n := l.churn.rejections.Edit(owner.ID); *n < maxRejections {
			*n++
		} else {
			l.churn.held.Set(pod.ID, pod.Object.(*corev1.Pod).Spec.NodeName)
		}
	}
}

// observeChurn starts afresh for an owner that changes, and lets go of a pod that is deleted or leaves its owner.
func (l *loop) observeChurn(change *api.Change) {
	if _, held := l.churn.held.Get(change.ID); held {
		if change.Deleted() || change.Object.GetDeletionTimestamp() != nil || change.Controller != change.OldController {
			l.release(change.ID)
		}
		return
	}
	if _, counted := l.churn.rejections.Get(change.ID); counted && (change.Deleted() || change.Old != nil && change.Old.GetGeneration() != change.Object.GetGeneration()) {
		l.churn.rejections.Delete(change.ID)
		l.releaseEach(func(pod store.Entry, _ string) bool { return pod.Controller == change.ID })
	}
}

// releaseIfRoom follows a change that the scheduler has been told of.
func (l *loop) releaseIfRoom(change *api.Change) {
	var changed string
	if pod, ok := change.Object.(*corev1.Pod); ok && (change.Deleted() || pods.Finished(pod)) && !strings.HasPrefix(pod.Status.Message, rejectedPrefix) {
		changed = pod.Spec.NodeName
	} else if change.Kind == api.Nodes {
		changed = change.Name
	}
	if changed != "" {
		l.releaseEach(func(pod store.Entry, node string) bool {
			return node == changed && l.scheduler.Admit(pod.Object.(*corev1.Pod)).Reason == ""
		})
	}
}

func (l *loop) releaseEach(test func(pod store.Entry, node string) bool) {
	var ids []store.ID
	for id, node := range l.churn.held.All() {
		if pod, exists := l.env.Store().Get(id); exists && test(pod, node) {
			ids = append(ids, id)
		}
	}
	for _, id := range ids {
		l.release(id)
	}
}

func (l *loop) release(id store.ID) {
	l.churn.held.Delete(id)
	if _, exists := controllers.Get[*corev1.Pod](l.env, id); exists {
		l.env.Enqueue(id)
	}
}
