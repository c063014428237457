package stable

import (
	"reflect"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"
)

var (
	quantityType = reflect.TypeFor[resource.Quantity]()
	timeType     = reflect.TypeFor[time.Time]()
)

// Hash digests a part of an API object, such as a pod template. Only fields that
// are set count, each under its name and in no order, so a release of k8s.io/api
// that adds or moves fields leaves the hash as it was.
func Hash[T any](value *T) uint64 { return digest(reflect.ValueOf(value).Elem()) }

// digest is 0 for a value that is not set.
func digest(v reflect.Value) (sum uint64) {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		if !v.IsNil() {
			sum = Mix(1, digest(v.Elem()))
		}
	case reflect.Struct:
		sum = digestStruct(v)
	case reflect.Slice:
		for i := range v.Len() {
			sum = Mix(sum, digest(v.Index(i)))
		}
	case reflect.Map:
		for entry := v.MapRange(); entry.Next(); {
			sum += Mix(digest(entry.Key()), digest(entry.Value()))
		}
	default:
		sum = digestScalar(v)
	}
	return sum
}

func digestScalar(v reflect.Value) uint64 {
	switch {
	case v.IsZero():
		return 0
	case v.Kind() == reflect.String:
		return Text(0, v.String())
	case v.CanInt():
		return Mix(2, uint64(v.Int()))
	case v.CanUint():
		return Mix(2, v.Uint())
	default: // Typed objects have no floats, so this is true.
		return 1
	}
}

func digestStruct(v reflect.Value) (sum uint64) {
	if v.IsZero() {
		return 0
	}
	switch v.Type() {
	case quantityType:
		if quantity, _ := reflect.TypeAssert[resource.Quantity](v); !quantity.IsZero() {
			return Text(0, quantity.String())
		}
		return 0
	case timeType:
		at, _ := reflect.TypeAssert[time.Time](v)
		return Mix(2, uint64(at.Unix()))
	}
	for i := range v.NumField() {
		if field := digest(v.Field(i)); field != 0 {
			sum += Text(field, v.Type().Field(i).Name)
		}
	}
	return sum
}
