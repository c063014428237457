// Package namespace gives each namespace its default ServiceAccount and its
// kube-root-ca.crt ConfigMap, and empties a deleted one before it goes: first
// its pods, and the rest once they have stopped.
//
// The conditions in which Kubernetes lists what holds a namespace are not modelled.
package namespace

import (
	"slices"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/internal/file/saved"
	"github.com/kubetick/kubetick/internal/object/meaning"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/internal/object/wellknown"
	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

// Loop is the namespace controller.
var Loop = controllers.Definition{Name: "namespace", Actor: "namespace-controller", New: func(env *controllers.Env) controllers.Loop { return &loop{env: env} }}

var (
	swept = &journal.Reason{
		Name: "NamespaceDeleted", Meaning: meaning.Deletes, PlainText: true,
		Message: "Deleted {text} {name}", Why: "namespace {namespace} is being deleted",
	}
	finalized = &journal.Reason{Name: "Finalized", Message: "Finalized namespace {name}", Why: "it is empty"}
)

const defaultAccount = "default"

var rootCA = map[string]string{"ca.crt": "No certificate: nothing in a simulated cluster connects to anything.\n"}

type loop struct {
	env      *controllers.Env
	draining cow.Map[string, drain]
}

// A drain is a deleted namespace, with how far its objects have been told to go.
type drain struct {
	id           store.ID
	pods, others bool
}

func (l *loop) Fork(env *controllers.Env) controllers.Loop { return &loop{env, l.draining.Clone()} }

func (l *loop) Observe(change *api.Change) {
	switch {
	case change.Kind == api.Namespaces && change.Deleted():
		l.draining.Delete(change.Name)
	case change.Kind == api.Namespaces:
		l.env.Enqueue(change.ID)
	case !change.Deleted() && change.Object.GetDeletionTimestamp() == nil:
	case change.Kind == api.ServiceAccounts && change.Name == defaultAccount, change.Kind == api.ConfigMaps && change.Name == wellknown.RootCA:
		if namespace, ok := l.env.Store().Find(api.Namespaces.Collection, "", change.Namespace); ok {
			l.env.Enqueue(namespace.ID)
		}
	default:
		d, _ := l.draining.Get(change.Namespace)
		l.env.Enqueue(d.id)
	}
}

func (l *loop) Reconcile(id store.ID) (never time.Time, err error) {
	switch namespace, ok := controllers.Get[*corev1.Namespace](l.env, id); {
	case !ok:
		return never, nil
	case namespace.DeletionTimestamp == nil:
		return never, l.furnish(namespace.Name)
	default:
		return never, l.empty(id, namespace)
	}
}

func (l *loop) furnish(namespace string) error {
	if _, ok := l.env.Store().Find(api.ServiceAccounts.Collection, namespace, defaultAccount); !ok {
		account := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: defaultAccount}}
		if _, err := l.env.Create(account, journal.Note{}); err != nil {
			return err
		}
	}
	if _, ok := l.env.Store().Find(api.ConfigMaps.Collection, namespace, wellknown.RootCA); ok {
		return nil
	}
	_, err := l.env.Create(&corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: wellknown.RootCA}, Data: rootCA}, journal.Note{})
	return err
}

func (l *loop) empty(id store.ID, namespace *corev1.Namespace) error {
	d, _ := l.draining.Get(namespace.Name)
	d.id = id
	defer func() {
		if _, exists := l.env.Store().Get(id); exists {
			l.draining.Set(namespace.Name, d)
		}
	}()
	if left, err := l.sweep(store.Query{Namespace: namespace.Name, Where: holdsUpTheRest}, &d.pods, api.Pods); left || err != nil {
		return err
	}
	if left, err := l.sweep(store.Query{Namespace: namespace.Name}, &d.others, l.env.Server.Kinds()...); left || err != nil {
		return err
	}
	next := *namespace
	next.Spec.Finalizers = slices.DeleteFunc(slices.Clone(next.Spec.Finalizers), func(name corev1.FinalizerName) bool { return name == corev1.FinalizerKubernetes })
	o := l.env.Options(finalized.Note())
	o.Subresource = "finalize"
	_, err := l.env.Server.Update(id, &next, o)
	return err
}

// holdsUpTheRest is false of a deleted pod that only its Job keeps. The Job may be
// waiting to replace it, which it never can here, so the Job has to go first.
func holdsUpTheRest(obj store.Object) bool {
	pod := obj.(*corev1.Pod)
	return pod.DeletionTimestamp == nil || !pods.Finished(pod) || !slices.Equal(pod.Finalizers, []string{batchv1.JobTrackingFinalizer})
}

// sweep deletes what a query picks of some kinds, unless that is done, and reports whether any is left.
func (l *loop) sweep(q store.Query, done *bool, kinds ...*api.Kind) (left bool, err error) {
	for i := 0; i < len(kinds) && !*done; i++ {
		q.Collection = kinds[i].Collection
		for _, entry := range l.env.Store().List(q) {
			if err := l.env.Delete(entry.ID, swept.Text(kinds[i].Singular)); err != nil {
				return true, err
			}
		}
	}
	*done = true
	for _, kind := range kinds {
		q.Collection = kind.Collection
		for range l.env.Store().Select(q) {
			return true, nil
		}
	}
	return false, nil
}

func (l *loop) Save(d *saved.Draft) error {
	for _, drain := range l.draining.All() {
		d.Namespaces = append(d.Namespaces, saved.NamespaceDeletion{ID: drain.id, Pods: drain.pods, Others: drain.others})
	}
	return nil
}

func (l *loop) Restore(o *saved.Opened) error {
	for _, deletion := range o.Namespaces {
		if namespace, exists := controllers.Get[*corev1.Namespace](l.env, deletion.ID); exists {
			l.draining.Set(namespace.Name, drain{deletion.ID, deletion.Pods, deletion.Others})
		}
	}
	return nil
}
