// Package saved writes a graph of Go values to a file, and reads it back with the
// same memory shared. A template's pods then cost the file, and the loaded cluster,
// as little as they cost the first. No standard encoding does that, or keeps the
// fractions of a second in an object's times.
//
// Every field of a struct is saved under its Go name, exported or not, unless its tag
// is `save:"-"`. A tag such as `save:"old"` keeps the name in the file when a field is
// renamed. A field that the file lacks keeps the value that it has, and one that the
// struct lacks is an error. A [Custom] type chooses its own form. Values may not form a cycle.
//
// A file is the line "kubetick cluster v1" and a gzip stream of values. A value
// is a [mark], a number as a varint, and what the mark says follows.
package saved

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"time"
	"unsafe"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/kubetick/kubetick/internal/file/manifest"
)

const (
	// Version is that of the files that are written.
	Version = 1
	// MaxBytes bounds a file's contents, once uncompressed. 150,000 pods take a twentieth.
	MaxBytes = 1 << 30

	maxDepth     = 25_000   // Twice what encoding/json lets an object have.
	maxTextBytes = 64 << 20 // Twenty times the largest object.
	heading      = manifest.SavedHeading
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

// A Custom type writes and reads itself, as exactly one value.
type Custom interface {
	SaveTo(*Writer)
	LoadFrom(*Reader)
}

// A Field is a name and a pointer, for [Writer.Fields] and [Reader.Fields].
type Field struct {
	Name  string
	Value any
}

// Types names the types that an interface may hold, beside those of JSON.
type Types map[string]reflect.Type

func (t Types) withJSON() Types {
	all := Types{
		"string": reflect.TypeFor[string](), "integer": reflect.TypeFor[int64](), "float": reflect.TypeFor[float64](), "number": reflect.TypeFor[json.Number](),
		"boolean": reflect.TypeFor[bool](), "array": reflect.TypeFor[[]any](), "object": reflect.TypeFor[map[string]any](),
	}
	for name, goType := range t {
		all[name] = goType
	}
	return all
}

var (
	customType   = reflect.TypeFor[Custom]()
	timeType     = reflect.TypeFor[time.Time]()
	quantityType = reflect.TypeFor[resource.Quantity]()
)

// A shape is what is saved of a struct type.
type shape struct {
	custom bool
	fields []reflect.StructField // Under their names in the file.
	byName map[string]*reflect.StructField
}

type shapes map[reflect.Type]*shape

func (known shapes) of(t reflect.Type) *shape {
	if s := known[t]; s != nil {
		return s
	}
	s := &shape{custom: reflect.PointerTo(t).Implements(customType), fields: FieldsOf(t), byName: map[string]*reflect.StructField{}}
	for i := range s.fields {
		s.byName[s.fields[i].Name] = &s.fields[i]
	}
	known[t] = s
	return s
}

// FieldsOf returns the fields of a struct that are saved, under their names in the file.
func FieldsOf(t reflect.Type) (fields []reflect.StructField) {
	for i := range t.NumField() {
		field := t.Field(i)
		if field.Name = cmp.Or(field.Tag.Get("save"), field.Name); field.Name != "-" {
			fields = append(fields, field)
		}
	}
	return fields
}

// open returns a field of an addressable struct, with leave to read and set it even if it is not exported.
func open(v reflect.Value, field *reflect.StructField) reflect.Value {
	value := v.Field(field.Index[0])
	if value.CanSet() {
		return value
	}
	return reflect.NewAt(field.Type, unsafe.Pointer(value.UnsafeAddr())).Elem()
}

// A failure ends a walk from any depth.
type failure struct{ error }

func fail(format string, args ...any) { panic(failure{fmt.Errorf(format, args...)}) }

// catch turns a failure into an error, and any other panic into one that wraps otherwise.
func catch(err *error, otherwise error) {
	switch value := recover().(type) {
	case nil:
	case failure:
		*err = value.error
	default:
		*err = fmt.Errorf("%w: %v", otherwise, value)
	}
}
