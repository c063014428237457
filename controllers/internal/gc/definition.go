package gc

import (
	"slices"
	"time"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/internal/object/meaning"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

// DefinitionLoop deletes the objects of a deleted CustomResourceDefinition, and lets it go once they have.
var DefinitionLoop = controllers.Definition{Name: "customresourcedefinition", New: func(env *controllers.Env) controllers.Loop { return &definitionLoop{env} }}

var undefined = &journal.Reason{Name: "DefinitionDeleted", Meaning: meaning.Deletes, Message: "Deleted {name}", Why: "its definition is being deleted"}

type definitionLoop struct {
	env *controllers.Env
}

func (*definitionLoop) Fork(env *controllers.Env) controllers.Loop { return &definitionLoop{env} }

func (l *definitionLoop) Observe(change *api.Change) {
	if change.Kind == api.CustomResourceDefinitions && change.Object.GetDeletionTimestamp() != nil {
		l.env.Enqueue(change.ID)
	}
	if def, _ := change.Kind.Definition(); def != nil && def.DeletionTimestamp != nil && l.env.Store().Count(def.Name) == 0 {
		l.env.Enqueue(l.env.Store().IDOf(def.UID))
	}
}

func (l *definitionLoop) Reconcile(id store.ID) (never time.Time, err error) {
	def, ok := controllers.Get[*apiextensionsv1.CustomResourceDefinition](l.env, id)
	if !ok || !slices.Contains(def.Finalizers, apiextensionsv1.CustomResourceCleanupFinalizer) {
		return never, nil
	}
	for _, instance := range l.env.Store().List(store.Query{Collection: def.Name}) {
		if err := l.env.Delete(instance.ID, undefined.Note()); err != nil {
			return never, err
		}
	}
	if l.env.Store().Count(def.Name) > 0 {
		return never, nil
	}
	return never, removeFinalizer(l.env, id, apiextensionsv1.CustomResourceCleanupFinalizer)
}
