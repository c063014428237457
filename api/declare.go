package api

import (
	"reflect"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubetick/kubetick/api/internal/columns"
	"github.com/kubetick/kubetick/api/internal/validation"
	"github.com/kubetick/kubetick/store"
)

type traits uint8

const (
	namespaced traits = 1 << iota
	generation
	inAll
	scalable
	versioned // An update must carry a resource version.
	workload  = namespaced | generation | inAll
)

// rules are what is particular to a built-in kind whose objects are of type T. Each may be left out.
type rules[T store.Object] struct {
	defaults   func(T)
	validation validation.Rules[T]
	table      columns.Layout[T]
	template   func(T) podTemplate
}

// A validator is the [validation.Rules] of any kind.
type validator interface {
	Name(name string, prefix bool) []string
	Object(obj, old runtime.Object) field.ErrorList
	Status(obj, old runtime.Object) field.ErrorList
	Warnings(obj runtime.Object) []string
}

func declare[T store.Object](apiVersion string, has traits, own rules[T], shortNames ...string) *Kind {
	goType := reflect.TypeFor[T]().Elem()
	gvk := schema.FromAPIVersionAndKind(apiVersion, goType.Name())
	plural, _ := meta.UnsafeGuessKindToResource(gvk)
	k := &Kind{
		GroupVersionKind: gvk, Resource: plural.Resource, Singular: strings.ToLower(gvk.Kind), ShortNames: shortNames,
		Namespaced: has&namespaced != 0, HasScale: has&scalable != 0, Collection: plural.GroupResource().String(),
		typeMeta: metav1.TypeMeta{APIVersion: apiVersion, Kind: gvk.Kind}, goType: goType, hasGeneration: has&generation != 0,
		needsVersion: has&versioned != 0, validation: own.validation, table: own.table.Table,
	}
	if own.defaults != nil {
		k.defaults = func(obj store.Object) { own.defaults(obj.(T)) }
	}
	if own.template != nil {
		k.template = func(obj runtime.Object) podTemplate { return own.template(obj.(T)) }
	}
	if has&inAll != 0 {
		k.Categories = []string{"all"}
	} else if group := gvk.Group; group == admissionv1.GroupName || group == apiextensionsv1.GroupName || group == "apiregistration.k8s.io" {
		k.Categories = []string{"api-extensions"}
	}
	for i := range goType.NumField() {
		switch goType.Field(i).Name {
		case "TypeMeta", "ObjectMeta":
		case "Status":
			k.HasStatus, k.status = true, i
		default:
			k.body = append(k.body, i)
		}
	}
	return k
}
