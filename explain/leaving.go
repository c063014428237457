package explain

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/internal/object/volumes"
	"github.com/kubetick/kubetick/internal/object/wellknown"
	"github.com/kubetick/kubetick/store"
)

// overdue reports whether an object is being deleted, and any grace period is over.
func (l *look) overdue(entry store.Entry) bool {
	due := entry.Object.GetDeletionTimestamp()
	return due != nil && !due.After(l.Server.Now())
}

// leaving says what keeps an object that is being deleted, and nothing of any other.
func (l *look) leaving(entry store.Entry) []hold {
	if entry.Object.GetDeletionTimestamp() == nil {
		return nil
	}
	l.shown[entry.ID] = true
	finalizers := entry.Object.GetFinalizers()
	h := hold{text: "being deleted", cause: Controller, via: l.leaving}
	if len(finalizers) > 0 {
		h.text, h.cause = "being deleted, held by the finalizers "+strings.Join(finalizers, ", "), Finalizer
	}
	if slices.Contains(finalizers, metav1.FinalizerDeleteDependents) {
		h.on = l.dependents(entry.ID)
	}
	switch o := entry.Object.(type) {
	case *corev1.Pod:
		if pods.Finished(o) || o.Spec.NodeName == "" {
			break
		}
		if down := l.downNode(o); down != nil {
			down[0].text = "terminating " + down[0].text
			return down
		}
		if !l.overdue(entry) {
			return because(Terminating, "terminating, within its grace period")
		}
		if hasPostStart(o) && len(finalizers) == 0 {
			return because(Terminating, "terminating, once its postStart hook has ended")
		}
	case *corev1.Namespace:
		for _, kind := range l.Server.Kinds() {
			if kind.Namespaced && kind == kind.Stored() {
				h.on = append(h.on, l.store.List(store.Query{Collection: kind.Collection, Namespace: o.Name})...)
			}
		}
		if slices.ContainsFunc(o.Spec.Finalizers, func(f corev1.FinalizerName) bool { return f != corev1.FinalizerKubernetes }) && len(finalizers) == 0 {
			h.text, h.cause = "being deleted, held by spec.finalizers", Finalizer
		}
	case *corev1.PersistentVolumeClaim:
		if slices.Contains(finalizers, wellknown.ClaimProtection) {
			h.on, h.via = l.usersOf(entry), l.user
		}
	}
	return []hold{h}
}

// usersOf returns the pods that keep a claim from going.
func (l *look) usersOf(claim store.Entry) []store.Entry {
	if l.users[claim.Namespace] == nil {
		users := map[string][]store.Entry{}
		for _, entry := range l.store.List(store.Query{Collection: api.Pods.Collection, Namespace: claim.Namespace}) {
			if pod := entry.Object.(*corev1.Pod); pod.Spec.NodeName != "" {
				for _, name := range volumes.ClaimNames(pod) {
					users[name] = append(users[name], entry)
				}
			}
		}
		l.users[claim.Namespace] = users
	}
	return l.users[claim.Namespace][claim.Name]
}

func (l *look) user(pod store.Entry) []hold {
	if holds := l.leaving(pod); holds != nil {
		return holds
	}
	return because(Finalizer, "still uses the claim")
}
