package graph

import (
	"cmp"
	"encoding/binary"
	"math"
	"reflect"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"
)

type writer struct {
	data   []byte
	shapes shapes
	names  map[reflect.Type]string
	texts  map[string]uint64
	shared map[memory]uint64
	field  string // The last that was begun, for errors.
}

type memory struct {
	at     uintptr
	length int
	as     reflect.Type
}

// Encode returns the encoding of what a pointer points to.
func Encode[T any](value *T, types Types) (data []byte, err error) {
	defer catch(&err)
	w := &writer{shapes: shapes{}, names: map[reflect.Type]string{}, texts: map[string]uint64{}, shared: map[memory]uint64{}}
	for _, table := range []Types{types, jsonTypes} {
		for name, goType := range table {
			w.names[goType] = name
		}
	}
	w.value(reflect.ValueOf(value).Elem())
	return w.data, nil
}

func (w *writer) head(m mark, n uint64) { w.data = appendHead(w.data, m, n) }

func (w *writer) signed(n int64) { w.data = binary.AppendVarint(append(w.data, byte(markNumber)), n) }

func (w *writer) text(text string) {
	if n, seen := w.texts[text]; seen {
		w.head(markSameText, n)
		return
	}
	if len(text) > maxTextBytes {
		fail("%s holds a text of %d bytes, and the limit is %d", w.field, len(text), maxTextBytes)
	}
	w.texts[text] = uint64(len(w.texts))
	w.head(markText, uint64(len(text)))
	w.data = append(w.data, text...)
}

func (w *writer) value(v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.String:
		w.text(v.String())
	case kind == reflect.Struct:
		w.structure(v)
	case kind == reflect.Bool && v.Bool():
		w.head(markNumber, 1)
	case kind == reflect.Bool:
		w.head(markNumber, 0)
	case v.CanInt():
		w.signed(v.Int())
	case v.CanUint():
		w.head(markNumber, v.Uint())
	case v.CanFloat():
		w.head(markNumber, math.Float64bits(v.Float()))
	case kind == reflect.Array:
		w.list(v)
	case v.IsNil():
		w.head(markNil, 0)
	case kind == reflect.Pointer, kind == reflect.Slice, kind == reflect.Map:
		w.share(v)
	case kind == reflect.Interface && w.names[v.Elem().Type()] != "":
		w.head(markTyped, 0)
		w.text(w.names[v.Elem().Type()])
		w.value(v.Elem())
	default:
		fail("%s holds a %T, which only a Go program can", w.field, v.Interface())
	}
}

func (w *writer) structure(v reflect.Value) {
	switch v.Type() {
	case timeType:
		t, _ := reflect.TypeAssert[time.Time](v)
		w.head(markList, 2)
		w.signed(t.Unix())
		w.signed(int64(t.Nanosecond()))
	case quantityType:
		q, _ := reflect.TypeAssert[resource.Quantity](v)
		w.head(markList, 2)
		w.text(q.String())
		w.text(string(q.Format))
	default:
		w.head(markFields, 0)
		for i, name := range w.shapes.of(v.Type()).names {
			if field := v.Field(i); name != "" && !field.IsZero() {
				w.field = name
				w.text(name)
				w.value(field)
			}
		}
		w.head(markNil, 0)
	}
}

func (w *writer) share(v reflect.Value) {
	key := memory{at: v.Pointer(), as: v.Type()}
	if v.Kind() == reflect.Slice {
		key.length = v.Len()
	}
	if n, seen := w.shared[key]; seen {
		w.head(markSameShare, n)
		return
	}
	switch w.head(markShared, 0); {
	case v.Kind() == reflect.Pointer:
		w.value(v.Elem())
	case v.Kind() == reflect.Map:
		w.pairs(v)
	case v.Type().Elem().Kind() == reflect.Uint8:
		w.text(string(v.Bytes()))
	default:
		w.list(v)
	}
	w.shared[key] = uint64(len(w.shared))
}

func (w *writer) list(v reflect.Value) {
	w.head(markList, uint64(v.Len()))
	for i := range v.Len() {
		w.value(v.Index(i))
	}
}

// pairs writes a map, whose keys are strings, in their order.
func (w *writer) pairs(v reflect.Value) {
	keys, value := v.MapKeys(), reflect.New(v.Type().Elem()).Elem()
	slices.SortFunc(keys, func(a, b reflect.Value) int { return cmp.Compare(a.String(), b.String()) })
	w.head(markPairs, uint64(len(keys)))
	for _, key := range keys {
		w.value(key)
		value.Set(v.MapIndex(key))
		w.value(value)
	}
}
