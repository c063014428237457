package operator

import (
	"encoding/json"
	"fmt"
	"reflect"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/store"
)

// A message is a type that has a protobuf encoding.
type message interface {
	Marshal() ([]byte, error)
	Unmarshal([]byte) error
}

func isNil(obj runtime.Object) bool {
	value := reflect.ValueOf(obj)
	return obj == nil || value.Kind() == reflect.Pointer && value.IsNil()
}

// emptyLike returns a new object of the example's Go type.
func emptyLike(example client.Object) client.Object {
	return reflect.New(reflect.TypeOf(example).Elem()).Interface().(client.Object)
}

// send encodes a caller's object, and returns a function that gives the server its own copy.
// Only that function may warn, so only it needs the cluster locked.
func send(kind *api.Kind, obj client.Object) (receive func(api.Options) (store.Object, error), err error) {
	if m, ok := obj.(message); ok && api.BuiltInKind(obj) == kind {
		data, err := m.Marshal()
		return func(api.Options) (store.Object, error) {
			own := kind.New()
			return own, own.(message).Unmarshal(data)
		}, err
	}
	if _, ok := obj.(runtime.Unstructured); !ok {
		obj = store.ShallowCopy(obj)
		obj.GetObjectKind().SetGroupVersionKind(kind.GroupVersionKind)
	}
	data, err := json.Marshal(obj)
	return func(o api.Options) (store.Object, error) { return kind.Decode(data, o) }, err
}

// deliver overwrites a caller's object with a stored one. A typed object gets its apiVersion and kind only if it is to be named.
func deliver(kind *api.Kind, stored store.Object, into runtime.Object, named bool) (err error) {
	view, target := kind.View(stored), reflect.ValueOf(into).Elem()
	switch out := into.(type) {
	case runtime.Unstructured:
		content, err := contentOf(view)
		out.SetUnstructuredContent(content)
		return err
	case *metav1.PartialObjectMetadata:
		*out, named = *meta.AsPartialObjectMetadata(view).DeepCopy(), true
		asOnTheWire(target)
	default:
		if reflect.TypeOf(view) == reflect.TypeOf(into) {
			target.Set(reflect.ValueOf(view.DeepCopyObject()).Elem())
			asOnTheWire(target)
		} else if err = decodeContent(view, into); err != nil {
			return fmt.Errorf("%s %s does not fit a %T: %w", kind.Qualified(), stored.GetName(), into, err)
		}
	}
	var gvk schema.GroupVersionKind
	if named {
		gvk = kind.GroupVersionKind
	}
	into.GetObjectKind().SetGroupVersionKind(gvk)
	return nil
}

func contentOf(view store.Object) (map[string]any, error) {
	own := view.DeepCopyObject()
	if u, ok := own.(*unstructured.Unstructured); ok {
		return u.Object, nil
	}
	return runtime.DefaultUnstructuredConverter.ToUnstructured(own)
}

func decodeContent(view store.Object, into runtime.Object) error {
	content, err := contentOf(view)
	if err != nil {
		return err
	}
	reflect.ValueOf(into).Elem().SetZero()
	return runtime.DefaultUnstructuredConverter.FromUnstructured(content, into)
}

// asOnTheWire does to a built-in value what encoding and decoding would, in a fraction
// of the time: what is empty becomes nil, and times become local and lose precision.
func asOnTheWire(v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		if !v.IsNil() {
			asOnTheWire(v.Elem())
		}
	case reflect.Map:
		if v.Len() == 0 {
			v.SetZero()
		} else if times, ok := v.Interface().(map[string]metav1.Time); ok {
			for key, at := range times {
				times[key] = metav1.NewTime(rounded(at.Time, time.Second))
			}
		}
	case reflect.Slice:
		if v.Len() == 0 {
			v.SetZero()
		}
		for i := 0; i < v.Len() && v.Index(i).Kind() == reflect.Struct; i++ {
			asOnTheWire(v.Index(i))
		}
	case reflect.Struct:
		structAsOnTheWire(v)
	}
}

func structAsOnTheWire(v reflect.Value) {
	switch v.Type() {
	case reflect.TypeFor[metav1.Time]():
		at := v.Addr().Interface().(*metav1.Time)
		at.Time = rounded(at.Time, time.Second)
	case reflect.TypeFor[metav1.MicroTime]():
		at := v.Addr().Interface().(*metav1.MicroTime)
		at.Time = rounded(at.Time, time.Microsecond)
	case reflect.TypeFor[resource.Quantity]():
	default:
		for i := range v.NumField() {
			if field := v.Field(i); field.CanSet() {
				asOnTheWire(field)
			}
		}
	}
}

func rounded(t time.Time, unit time.Duration) time.Time {
	if t.IsZero() {
		return time.Time{}
	}
	return t.Truncate(unit).Local()
}
