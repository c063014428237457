package workload

import (
	"iter"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/internal/object/meaning"
	"github.com/kubetick/kubetick/internal/object/owned"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

// Burst is how many pods one reconcile creates, as in Kubernetes. A loop with more to make asks to run again.
const Burst = 500

var failedCreate = &journal.Reason{Name: "FailedCreate", Event: corev1.EventTypeWarning, Meaning: meaning.CannotCreate, Message: "Error creating: {text}"}

// CreatedPod returns the reason for Kubernetes' SuccessfulCreate event, with a loop's own grounds, whose {text} must be plain.
func CreatedPod(why string) *journal.Reason {
	return &journal.Reason{
		Name: "SuccessfulCreate", Event: corev1.EventTypeNormal, Meaning: meaning.Creates, PlainText: true, Routine: true,
		Message: "Created pod: {name}", Why: why,
	}
}

// DeletedPod returns the reason for Kubernetes' SuccessfulDelete event, with a loop's own grounds, whose {text} must be plain.
func DeletedPod(why string) *journal.Reason {
	return &journal.Reason{
		Name: "SuccessfulDelete", Event: corev1.EventTypeNormal, Meaning: meaning.Deletes, PlainText: true, Routine: true,
		Message: "Deleted pod: {name}", Why: why,
	}
}

// NewPod returns a pod that shares the template's memory. For several, copy it: they then share their owner references too.
func NewPod(owner store.Object, template *corev1.PodTemplateSpec) *corev1.Pod {
	return &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: owner.GetNamespace(), GenerateName: owner.GetName() + "-", OwnerReferences: owned.By(owner),
			Labels: template.Labels, Annotations: template.Annotations, Finalizers: template.Finalizers,
		},
		Spec: template.Spec,
	}
}

// CreatePod creates one of a number of wanted pods, and reports a refusal in an Event unless the namespace is being deleted.
func CreatePod(env *controllers.Env, pod *corev1.Pod, wanted int32, note journal.Note) error {
	o := env.Options(note)
	o.Wanted = wanted
	_, err := env.Server.Create(pod, o)
	if IgnoreTerminating(err) != nil {
		env.Record(failedCreate.Text(err.Error()))
	}
	return err
}

// IgnoreTerminating drops a refusal by a namespace that is being deleted, since no retry can help.
func IgnoreTerminating(err error) error {
	if err == nil || apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause) {
		return nil
	}
	return err
}

// Children yields, oldest first, the objects of one kind that an owner controls. Do not write while ranging over it.
func Children(env *controllers.Env, owner store.ID, kind *api.Kind) iter.Seq[store.Entry] {
	return func(yield func(store.Entry) bool) {
		for child := range env.Store().Dependents(owner) {
			if child.Controller == owner && child.Collection == kind.Collection && !yield(child) {
				return
			}
		}
	}
}

// Versions returns a pod before and after a change. Either is nil where it did not exist.
func Versions(change *api.Change) (old, pod *corev1.Pod) {
	old, _ = change.Old.(*corev1.Pod)
	if !change.Deleted() {
		pod = change.Object.(*corev1.Pod)
	}
	return old, pod
}
