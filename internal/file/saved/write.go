package saved

import (
	"cmp"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"reflect"
	"slices"
	"time"
	"unsafe"

	"k8s.io/apimachinery/pkg/api/resource"
)

// A Writer is a file that is being written.
type Writer struct {
	data   []byte
	shapes shapes
	names  map[reflect.Type]string
	texts  map[string]uint64
	shared map[memory]uint64
	field  string // The last that was begun, for errors.
}

type memory struct {
	at     unsafe.Pointer
	length int
	as     reflect.Type
}

// Write makes a file of the values that a function puts. If they cannot be saved it writes nothing.
func Write(out io.Writer, types Types, put func(*Writer)) (err error) {
	defer catch(&err, errors.ErrUnsupported)
	w := &Writer{shapes: shapes{}, names: map[reflect.Type]string{}, texts: map[string]uint64{}, shared: map[memory]uint64{}}
	for name, goType := range types.withJSON() {
		w.names[goType] = name
	}
	if put(w); len(w.data) > MaxBytes {
		return fmt.Errorf("it takes %d bytes, and a file holds at most %d", len(w.data), MaxBytes)
	}
	_, headingErr := fmt.Fprintf(out, "%s%d\n", heading, Version)
	compressor, _ := gzip.NewWriterLevel(out, gzip.BestSpeed)
	_, err = compressor.Write(w.data)
	return cmp.Or(headingErr, err, compressor.Close())
}

// Put writes the value that a pointer points to.
func (w *Writer) Put(pointer any) { w.value(reflect.ValueOf(pointer).Elem()) }

// Fields writes several values as one, as if they were a struct's.
func (w *Writer) Fields(fields ...Field) {
	w.head(markFields, 0)
	for _, field := range fields {
		w.text(field.Name)
		w.Put(field.Value)
	}
	w.head(markNil, 0)
}

// PutList writes n items as one value.
func PutList[T any](w *Writer, n int, items iter.Seq[T]) {
	w.head(markList, uint64(n))
	item := new(T)
	for *item = range items {
		w.Put(item)
	}
}

// PutPairs writes n keys and their values as one value.
func PutPairs[K, V any](w *Writer, n int, pairs iter.Seq2[K, V]) {
	w.head(markPairs, uint64(n))
	key, value := new(K), new(V)
	for *key, *value = range pairs {
		w.Put(key)
		w.Put(value)
	}
}

func (w *Writer) head(m mark, n uint64) { w.data = binary.AppendUvarint(append(w.data, byte(m)), n) }

func (w *Writer) signed(n int64) { w.data = binary.AppendVarint(append(w.data, byte(markNumber)), n) }

func (w *Writer) text(text string) {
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

// value writes an addressable value.
func (w *Writer) value(v reflect.Value) {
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
		w.value(addressable(v.Elem()))
	default:
		fail("%s holds a %T, which only a Go program can", w.field, v.Interface())
	}
}

func addressable(v reflect.Value) reflect.Value {
	variable := reflect.New(v.Type()).Elem()
	variable.Set(v)
	return variable
}

func (w *Writer) structure(v reflect.Value) {
	switch s := w.shapes.of(v.Type()); {
	case s.custom:
		v.Addr().Interface().(Custom).SaveTo(w)
	case v.Type() == timeType:
		t, _ := reflect.TypeAssert[time.Time](v)
		w.head(markList, 2)
		w.signed(t.Unix())
		w.signed(int64(t.Nanosecond()))
	case v.Type() == quantityType:
		q, _ := reflect.TypeAssert[resource.Quantity](v)
		w.head(markList, 2)
		w.text(q.String())
		w.text(string(q.Format))
	default:
		w.head(markFields, 0)
		for i := range s.fields {
			if field := &s.fields[i]; !v.Field(field.Index[0]).IsZero() {
				w.field = field.Name
				w.text(field.Name)
				w.value(open(v, field))
			}
		}
		w.head(markNil, 0)
	}
}

func (w *Writer) share(v reflect.Value) {
	key := memory{at: v.UnsafePointer(), as: v.Type()}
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

func (w *Writer) list(v reflect.Value) {
	w.head(markList, uint64(v.Len()))
	for i := range v.Len() {
		w.value(v.Index(i))
	}
}

// pairs writes a map, whose keys are strings, in their order.
func (w *Writer) pairs(v reflect.Value) {
	keys, value := v.MapKeys(), reflect.New(v.Type().Elem()).Elem()
	slices.SortFunc(keys, func(a, b reflect.Value) int { return cmp.Compare(a.String(), b.String()) })
	w.head(markPairs, uint64(len(keys)))
	for _, key := range keys {
		w.value(key)
		value.Set(v.MapIndex(key))
		w.value(value)
	}
}
