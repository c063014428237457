// Package equal compares API objects that share most of their memory.
//
// A write copies an object shallowly, so the usual comparison is between
// values whose bytes, pointers included, are largely the same.
package equal

import (
	"reflect"
	"time"
	"unsafe"

	"k8s.io/apimachinery/pkg/api/resource"
)

// Shallow reports whether one value is a plain copy of the other. False says
// nothing: they may still be [Deep] equal.
func Shallow[T any](a, b *T) bool {
	return sameBytes(unsafe.Pointer(a), unsafe.Pointer(b), unsafe.Sizeof(*a))
}

// Deep reports whether two values mean the same to Kubernetes: nil and empty
// collections are equal, and so are two spellings of a quantity or a time.
func Deep[T any](a, b *T) bool {
	return Values(reflect.ValueOf(a).Elem(), reflect.ValueOf(b).Elem())
}

// Labels reports whether two maps of labels or annotations are equal.
func Labels(a, b map[string]string) bool {
	if len(a) != len(b) {
		return false
	}
	if Shallow(&a, &b) {
		return true
	}
	for key, value := range a {
		if other, ok := b[key]; !ok || other != value {
			return false
		}
	}
	return true
}

var (
	quantityType = reflect.TypeFor[resource.Quantity]()
	timeType     = reflect.TypeFor[time.Time]()
)

// ShallowValues is [Shallow] for two values of one type that is known only at run time.
func ShallowValues(a, b reflect.Value) bool {
	return a.CanAddr() && b.CanAddr() && sameBytes(unsafe.Pointer(a.UnsafeAddr()), unsafe.Pointer(b.UnsafeAddr()), a.Type().Size())
}

// Values is [Deep] for two values of one type that is known only at run time.
func Values(a, b reflect.Value) bool {
	if ShallowValues(a, b) {
		return true
	}
	switch a.Kind() {
	case reflect.String:
		return a.String() == b.String()
	case reflect.Struct:
		return structs(a, b)
	case reflect.Pointer, reflect.Interface:
		if a.IsNil() || b.IsNil() {
			return a.IsNil() == b.IsNil()
		}
		return a.Elem().Type() == b.Elem().Type() && Values(a.Elem(), b.Elem())
	case reflect.Slice:
		return a.Len() == b.Len() && elements(a, b)
	case reflect.Map:
		return a.Len() == b.Len() && entries(a, b)
	default:
		return a.Equal(b)
	}
}

func structs(a, b reflect.Value) bool {
	switch a.Type() {
	case quantityType:
		x, _ := reflect.TypeAssert[resource.Quantity](a)
		y, _ := reflect.TypeAssert[resource.Quantity](b)
		return x.Cmp(y) == 0
	case timeType:
		x, _ := reflect.TypeAssert[time.Time](a)
		y, _ := reflect.TypeAssert[time.Time](b)
		return x.Equal(y)
	}
	for i := range a.NumField() {
		if !Values(a.Field(i), b.Field(i)) {
			return false
		}
	}
	return true
}

func elements(a, b reflect.Value) bool {
	for i := range a.Len() {
		if !Values(a.Index(i), b.Index(i)) {
			return false
		}
	}
	return true
}

func entries(a, b reflect.Value) bool {
	if a.UnsafePointer() == b.UnsafePointer() {
		return true
	}
	if x, ok := reflect.TypeAssert[map[string]string](a); ok {
		y, _ := reflect.TypeAssert[map[string]string](b)
		return Labels(x, y)
	}
	for entry := a.MapRange(); entry.Next(); {
		if other := b.MapIndex(entry.Key()); !other.IsValid() || !Values(entry.Value(), other) {
			return false
		}
	}
	return true
}

func sameBytes(a, b unsafe.Pointer, size uintptr) bool {
	return unsafe.String((*byte)(a), size) == unsafe.String((*byte)(b), size)
}
