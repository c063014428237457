package api

import (
	"maps"
	"reflect"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubetick/kubetick/internal/state/equal"
	"github.com/kubetick/kubetick/store"
)

// A Kind is one version of one type of object that the server keeps. It must not be changed.
type Kind struct {
	schema.GroupVersionKind
	// Resource is the plural in lower case, and Singular the singular.
	Resource, Singular     string
	ShortNames, Categories []string
	Namespaced             bool
	// HasStatus and HasScale say which of those subresources it has.
	HasStatus, HasScale bool
	// Collection is where the store keeps its objects. All versions share one.
	Collection string

	typeMeta      metav1.TypeMeta
	goType        reflect.Type // Nil for a custom resource.
	body          []int        // The struct fields that are neither metadata nor status.
	status        int
	hasGeneration bool
	needsVersion  bool

	// These are its rules. A custom kind's come from its definition, apart from that for names.
	defaults   func(store.Object)
	validation validator
	table      func([]runtime.Object, time.Time) *metav1.Table
	template   func(runtime.Object) podTemplate

	// A version other than the stored one converts to and from it. The old
	// object supplies what this version cannot express.
	stored     *Kind
	toStored   func(obj, old store.Object) store.Object
	fromStored func(obj store.Object) store.Object

	custom *customKind
}

// New returns an empty object of this kind.
func (k *Kind) New() store.Object {
	var obj store.Object = &unstructured.Unstructured{}
	if k.goType != nil {
		obj = reflect.New(k.goType).Interface().(store.Object)
	}
	k.stamp(obj)
	return obj
}

// Default gives an object of this built-in kind its defaults, in place.
func (k *Kind) Default(obj store.Object) {
	if k.defaults != nil {
		k.defaults(obj)
	}
}

// GroupResource names the kind as errors do, such as deployments.apps.
func (k *Kind) GroupResource() schema.GroupResource {
	return schema.GroupResource{Group: k.Group, Resource: k.Resource}
}

// Qualified names the kind as kubectl does before a slash, such as deployment.apps.
func (k *Kind) Qualified() string { return strings.TrimSuffix(k.Singular+"."+k.Group, ".") }

// Stored returns the version of this kind in which objects are stored.
func (k *Kind) Stored() *Kind {
	if k.stored != nil {
		return k.stored
	}
	return k
}

// View returns a stored object as this version shows it. The result may share
// memory with the object, or be it, and so must not be changed.
func (k *Kind) View(obj store.Object) store.Object {
	switch {
	case k.fromStored != nil:
		obj = k.fromStored(obj)
	case k.custom != nil && obj.GetObjectKind().GroupVersionKind() != k.GroupVersionKind:
		obj = store.ShallowCopy(obj)
	default:
		return obj
	}
	k.stamp(obj)
	return obj
}

// storable converts an object of this version, which the caller owns, to the stored one.
func (k *Kind) storable(obj, old store.Object) store.Object {
	if k.toStored != nil {
		obj = k.toStored(obj, old)
	}
	k.Stored().stamp(obj)
	return obj
}

func (k *Kind) stamp(obj store.Object) {
	if typeMeta, ok := obj.GetObjectKind().(*metav1.TypeMeta); ok {
		*typeMeta = k.typeMeta
	} else {
		obj.GetObjectKind().SetGroupVersionKind(k.GroupVersionKind)
	}
}

func fieldsOf(obj store.Object) reflect.Value { return reflect.ValueOf(obj).Elem() }

func contentOf(obj store.Object) map[string]any { return obj.(*unstructured.Unstructured).Object }

// customBody returns a custom resource without its metadata and its status subresource.
func (k *Kind) customBody(obj store.Object) map[string]any {
	body := maps.Clone(contentOf(obj))
	delete(body, "apiVersion")
	delete(body, "metadata")
	if k.HasStatus {
		delete(body, "status")
	}
	return body
}

// sameBody reports whether two objects differ at most in metadata and status.
func (k *Kind) sameBody(a, b store.Object) bool {
	if k.goType == nil {
		return reflect.DeepEqual(k.customBody(a), k.customBody(b))
	}
	x, y := fieldsOf(a), fieldsOf(b)
	for _, i := range k.body {
		if !equal.Values(x.Field(i), y.Field(i)) {
			return false
		}
	}
	return true
}

func (k *Kind) same(a, b store.Object) bool {
	if k.goType == nil {
		return reflect.DeepEqual(contentOf(a), contentOf(b))
	}
	return equal.Values(fieldsOf(a), fieldsOf(b))
}

// keepOnlyStatus resets what a write to the status subresource may not change.
// For a built-in kind that is the body; for a custom resource the metadata too.
func (k *Kind) keepOnlyStatus(obj, old store.Object) {
	if k.goType == nil {
		kept := store.ShallowCopy(old)
		k.copyStatus(kept, obj)
		obj.(*unstructured.Unstructured).Object = contentOf(kept)
		return
	}
	to, from := fieldsOf(obj), fieldsOf(old)
	for _, i := range k.body {
		if part, kept := to.Field(i), from.Field(i); !equal.ShallowValues(part, kept) {
			part.Set(kept)
		}
	}
}

// copyStatus gives obj the status of from, or none if from is nil.
func (k *Kind) copyStatus(obj, from store.Object) {
	switch {
	case !k.HasStatus:
	case k.goType == nil:
		delete(contentOf(obj), "status")
		if from != nil && contentOf(from)["status"] != nil {
			contentOf(obj)["status"] = contentOf(from)["status"]
		}
	case from == nil:
		fieldsOf(obj).Field(k.status).SetZero()
	default:
		fieldsOf(obj).Field(k.status).Set(fieldsOf(from).Field(k.status))
	}
}

// rules returns the kind whose shape an object of this version has once it is
// storable. Each version of a custom resource keeps its own schema and subresources.
func (k *Kind) rules() *Kind {
	if k.custom != nil {
		return k
	}
	return k.Stored()
}
