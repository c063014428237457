// Package namespace gives each namespace its default ServiceAccount and its
// kube-root-ca.crt ConfigMap, and empties a deleted one before it goes.
//
// The conditions in which Kubernetes lists what holds a namespace are not modelled.
package namespace

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/internal/cow"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

// Loop is the namespace controller.
var Loop = controllers.Definition{Name: "namespace", Actor: "namespace-controller", New: func(env *controllers.Env) controllers.Loop { return &loop{env: env} }}

var (
	swept     = &journal.Reason{Name: "NamespaceDeleted", Message: "Deleted {text} {name}", Why: "namespace {namespace} is being deleted"}
	finalized = &journal.Reason{Name: "Finalized", Message: "Finalized namespace {name}", Why: "it is empty"}
)

const defaultAccount = "default"

var rootCA = map[string]string{"ca.crt": "No certificate: nothing in a simulated cluster connects to anything.\n"}

type loop struct {
	env *controllers.Env
	// draining holds the namespaces whose objects have all been told to go.
	draining cow.Map[string, store.ID]
}

func (l *loop) Fork(env *controllers.Env) controllers.Loop { return &loop{env, l.draining.Clone()} }

func (l *loop) Observe(change *api.Change) {
	switch {
	case change.Kind == api.Namespaces && change.Deleted():
		l.draining.Delete(change.Name)
	case change.Kind == api.Namespaces:
		l.env.Enqueue(change.ID)
	case !change.Deleted():
	case change.Kind == api.ServiceAccounts && change.Name == defaultAccount, change.Kind == api.ConfigMaps && change.Name == api.RootCA:
		if namespace, ok := l.env.Store().Find(api.Namespaces.Collection, "", change.Namespace); ok {
			l.env.Enqueue(namespace.ID)
		}
	default:
		id, _ := l.draining.Get(change.Namespace)
		l.env.Enqueue(id)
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
	if _, ok := l.env.Store().Find(api.ConfigMaps.Collection, namespace, api.RootCA); ok {
		return nil
	}
	_, err := l.env.Create(&corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: api.RootCA}, Data: rootCA}, journal.Note{})
	return err
}

func (l *loop) empty(id store.ID, namespace *corev1.Namespace) error {
	if _, draining := l.draining.Get(namespace.Name); !draining {
		if err := l.sweep(namespace.Name); err != nil {
			return err
		}
		l.draining.Set(namespace.Name, id)
	}
	for _, kind := range l.env.Server.Kinds() {
		for range l.env.Store().Select(store.Query{Collection: kind.Collection, Namespace: namespace.Name}) {
			return nil
		}
	}
	next := *namespace
	next.Spec.Finalizers = slices.DeleteFunc(slices.Clone(next.Spec.Finalizers), func(name corev1.FinalizerName) bool { return name == corev1.FinalizerKubernetes })
	o := l.env.Options(finalized.Note())
	o.Subresource = "finalize"
	_, err := l.env.Server.Update(id, &next, o)
	return err
}

func (l *loop) sweep(namespace string) error {
	for _, kind := range l.env.Server.Kinds() {
		for _, entry := range l.env.Store().List(store.Query{Collection: kind.Collection, Namespace: namespace}) {
			if err := l.env.Delete(entry.ID, swept.Text(kind.Singular)); err != nil {
				return err
			}
		}
	}
	return nil
}
