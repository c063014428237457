// Package graph encodes values of declared types, and decodes them with the same memory shared.
// A template's pods then cost a file, and a loaded cluster, as little as they cost the first.
// No standard encoding does that, or keeps the fractions of a second in an object's times.
//
// A value is a [mark], a number as a varint, and what the mark says follows. A struct is its
// exported fields that are not zero, each under its name. Values cannot form a cycle.
package graph

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"
)

const (
	maxDepth     = 25_000   // Twice what encoding/json lets an object have.
	maxTextBytes = 64 << 20 // Twenty times the largest object.
	// maxWeight bounds the values in one object, with shared ones counted each time. An object of 3 MiB has fewer.
	maxWeight = 16 << 20
)

type mark byte

const (
	markNil       mark = iota
	markNumber         // Signed ones are zigzagged, a boolean is 0 or 1, and a float is its bits.
	markText           // That many bytes. Texts count from 0 in the order in which they come.
	markSameText       // The text with that number.
	markList           // That many values.
	markPairs          // That many keys, each with its value.
	markFields         // Names, each with its value, up to a nil.
	markTyped          // The name of a type, and a value.
	markShared         // The value of a pointer, slice or map. They count from 0 in the order in which they end.
	markSameShare      // The shared value with that number.
)

// Types names the types of objects, which an interface with methods may hold.
type Types map[string]reflect.Type

// jsonTypes names those that an empty interface may hold.
var jsonTypes = Types{
	"string": reflect.TypeFor[string](), "integer": reflect.TypeFor[int64](), "float": reflect.TypeFor[float64](), "number": reflect.TypeFor[json.Number](),
	"boolean": reflect.TypeFor[bool](), "array": reflect.TypeFor[[]any](), "object": reflect.TypeFor[map[string]any](),
}

var (
	timeType     = reflect.TypeFor[time.Time]()
	quantityType = reflect.TypeFor[resource.Quantity]()
)

// A shape is the fields of a struct type, under their names in a file: a tag `file:"name"`, or else their own.
type shape struct {
	names  []string // By the field's index. Empty for one that is not exported.
	byName map[string]int
}

type shapes map[reflect.Type]*shape

func (known shapes) of(t reflect.Type) *shape {
	if s := known[t]; s != nil {
		return s
	}
	s := &shape{make([]string, t.NumField()), make(map[string]int, t.NumField())}
	for i := range s.names {
		if field := t.Field(i); field.IsExported() {
			s.names[i] = cmp.Or(field.Tag.Get("file"), field.Name)
			s.byName[s.names[i]] = i
		}
	}
	known[t] = s
	return s
}

// A failure ends a walk from any depth.
type failure struct{ error }

func fail(format string, args ...any) { panic(failure{fmt.Errorf(format, args...)}) }

// catch turns a failure into an error.
func catch(err *error) {
	switch value := recover().(type) {
	case nil:
	case failure:
		*err = value.error
	default:
		panic(value)
	}
}
