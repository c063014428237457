package api

import (
	"reflect"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/kubetick/kubetick/internal/file/saved"
	"github.com/kubetick/kubetick/store"
)

// SavedTypes names the Go types that the objects of a saved cluster have.
func SavedTypes() saved.Types {
	types := saved.Types{"custom resource": reflect.TypeFor[*unstructured.Unstructured]()}
	for goType, kind := range builtIn.byType {
		types[kind.typeMeta.APIVersion+" "+kind.Kind] = goType
	}
	return types
}

func (s *Server) parts() []saved.Field {
	return []saved.Field{{Name: "store", Value: s.store}, {Name: "state", Value: &s.state}}
}

// SaveTo writes all that a fork would copy into a saved cluster.
func (s *Server) SaveTo(w *saved.Writer) { w.Fields(s.parts()...) }

// LoadFrom replaces the server's contents with those of a saved cluster. No observer is told.
func (s *Server) LoadFrom(r *saved.Reader) {
	s.state = state{kinds: builtIn}
	r.Fields(s.parts()...)
	for _, entry := range s.store.All() {
		if _, defines := entry.Object.(*apiextensionsv1.CustomResourceDefinition); defines {
			s.followDefinition(&store.Change{Entry: entry})
		}
	}
}
