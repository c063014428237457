// Package equal compares API objects that share most of their memory.
//
// A write copies an object shallowly, so the usual comparison is between
// values whose bytes, pointers included, are largely the same.
package equal

import (
	"maps"
	"reflect"
	"time"
	"unsafe"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/kubetick/kubetick/internal/state/shortcut"
)

// Shallow reports whether one value is a plain copy of the other. False says nothing, so it
// may only skip work that would have changed nothing. To know whether a value has changed, ask [Deep].
func Shallow[T any](a, b *T) bool {
	return sameBytes(unsafe.Pointer(a), unsafe.Pointer(b), unsafe.Sizeof(*a))
}

// Deep reports whether two values mean the same to Kubernetes: nil and empty
// collections are equal, and so are two spellings of a quantity or a time.
func Deep[T any](a, b *T) bool {
	return Shallow(a, b) || Values(reflect.ValueOf(a).Elem(), reflect.ValueOf(b).Elem())
}

// Spelled is [Deep] for values that must also print the same: 1Ki is not 1024.
func Spelled[T any](a, b *T) bool {
	return comparison{spelling: true}.values(reflect.ValueOf(a).Elem(), reflect.ValueOf(b).Elem())
}

// Labels reports whether two maps of labels or annotations are equal.
func Labels(a, b map[string]string) bool {
	return len(a) == len(b) && (Shallow(&a, &b) || maps.Equal(a, b))
}

// ShallowValues is [Shallow] for two values of one type that is known only at run time.
func ShallowValues(a, b reflect.Value) bool {
	return a.CanAddr() && b.CanAddr() && sameBytes(unsafe.Pointer(a.UnsafeAddr()), unsafe.Pointer(b.UnsafeAddr()), a.Type().Size())
}

// Values is [Deep] for two values of one type that is known only at run time.
func Values(a, b reflect.Value) bool { return comparison{}.values(a, b) }

var (
	quantityType = reflect.TypeFor[resource.Quantity]()
	timeType     = reflect.TypeFor[time.Time]()
)

type comparison struct{ spelling bool }

func (c comparison) values(a, b reflect.Value) bool {
	switch a.Kind() {
	case reflect.String:
		return a.String() == b.String()
	case reflect.Struct:
		return ShallowValues(a, b) || c.structs(a, b)
	case reflect.Pointer:
		return a.UnsafePointer() == b.UnsafePointer() || !a.IsNil() && !b.IsNil() && c.values(a.Elem(), b.Elem())
	case reflect.Interface:
		if a.IsNil() || b.IsNil() {
			return a.IsNil() == b.IsNil()
		}
		return a.Elem().Type() == b.Elem().Type() && c.values(a.Elem(), b.Elem())
	case reflect.Slice:
		return a.Len() == b.Len() && (a.UnsafePointer() == b.UnsafePointer() || c.elements(a, b))
	case reflect.Map:
		return a.Len() == b.Len() && (a.UnsafePointer() == b.UnsafePointer() || c.entries(a, b))
	default:
		return a.Equal(b)
	}
}

func (c comparison) quantities(a, b resource.Quantity) bool {
	return a == b || a.Cmp(b) == 0 && (!c.spelling || a.String() == b.String())
}

func (c comparison) structs(a, b reflect.Value) bool {
	switch a.Type() {
	case quantityType:
		x, _ := reflect.TypeAssert[resource.Quantity](a)
		y, _ := reflect.TypeAssert[resource.Quantity](b)
		return c.quantities(x, y)
	case timeType:
		x, _ := reflect.TypeAssert[time.Time](a)
		y, _ := reflect.TypeAssert[time.Time](b)
		return x.Equal(y)
	}
	for i := range a.NumField() {
		if !c.values(a.Field(i), b.Field(i)) {
			return false
		}
	}
	return true
}

func (c comparison) elements(a, b reflect.Value) bool {
	for i := range a.Len() {
		if !c.values(a.Index(i), b.Index(i)) {
			return false
		}
	}
	return true
}

func (c comparison) entries(a, b reflect.Value) bool {
	if x, ok := reflect.TypeAssert[map[string]string](a); ok {
		y, _ := reflect.TypeAssert[map[string]string](b)
		return maps.Equal(x, y)
	}
	if x, ok := reflect.TypeAssert[corev1.ResourceList](a); ok {
		y, _ := reflect.TypeAssert[corev1.ResourceList](b)
		return maps.EqualFunc(x, y, c.quantities)
	}
	for entry := a.MapRange(); entry.Next(); {
		if other := b.MapIndex(entry.Key()); !other.IsValid() || !c.values(entry.Value(), other) {
			return false
		}
	}
	return true
}

func sameBytes(a, b unsafe.Pointer, size uintptr) bool {
	return shortcut.SharedMemory.On() && unsafe.String((*byte)(a), size) == unsafe.String((*byte)(b), size)
}
