package graph

import (
	"encoding/binary"
	"errors"
	"io"
	"math"
	"reflect"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/kubetick/kubetick/internal/file/manifest"
)

// ErrDamaged is wrapped by the error for a file that is not as it was written.
var ErrDamaged = errors.New("the file is cut off or damaged")

const (
	windowBytes = 64 << 10
	headBytes   = 1 + binary.MaxVarintLen64
	// trustedLength is as much of a list or map as is made before its items have come.
	trustedLength = 64
)

// A Decoder reads values one after another, and may share memory between them.
type Decoder struct {
	// Partial, if set, picks the struct types that declare only some of the fields in the file,
	// perhaps with a capital letter. Such a type takes a file's pairs as a slice of structs with two fields.
	Partial func(reflect.Type) bool

	source
	shapes shapes
	types  Types
	texts  []string
	shared []shared
	depth  int
	weight int // Counts the values so far, as if none were shared.
}

type source struct {
	contents io.Reader
	unread   int    // Bytes of contents.
	window   []byte // The memory of data.
	data     []byte // What has been read, and is to be decoded next.
}

// A shared value has been decoded, or else was passed over and keeps its encoding in case it is wanted later.
type shared struct {
	value   reflect.Value
	weight  int
	encoded []byte
}

// NewDecoder returns a decoder for contents of a known size.
func NewDecoder(contents io.Reader, size int, types Types) *Decoder {
	return &Decoder{source: source{contents: contents, unread: size}, shapes: shapes{}, types: types}
}

// Decode reads the next value.
func Decode[T any](r *Decoder, into *T) (err error) {
	defer catch(&err)
	r.value(reflect.ValueOf(into).Elem())
	return nil
}

// End fails if there is more to read.
func (r *Decoder) End() (err error) {
	defer catch(&err)
	r.require(len(r.data)+r.unread == 0, "it goes on past its end")
	return nil
}

// fill reads on until data holds n bytes, or all that are left.
func (r *Decoder) fill(n int) {
	more := min(r.unread, max(n-len(r.data), windowBytes))
	if more == 0 {
		return
	}
	r.window = slices.Grow(append(r.window[:0], r.data...), more)
	r.data, r.unread = r.window[:len(r.window)+more], r.unread-more
	_, err := io.ReadFull(r.contents, r.data[len(r.window):])
	r.require(err == nil, "it cannot be unpacked twice")
}

// require ends the reading, as of a damaged file, unless a condition holds.
func (*Decoder) require(holds bool, otherwise string) {
	if !holds {
		fail("%w: %s", ErrDamaged, otherwise)
	}
}

func (r *Decoder) comes(m mark) bool {
	if len(r.data) < headBytes {
		r.fill(headBytes)
	}
	return len(r.data) > 0 && mark(r.data[0]) == m
}

// takes reads a head if it has a mark.
func (r *Decoder) takes(m mark) bool {
	if !r.comes(m) {
		return false
	}
	r.number(m)
	return true
}

func (r *Decoder) number(m mark) uint64 {
	r.require(r.comes(m), "a value is of the wrong kind")
	n, size := binary.Uvarint(r.data[1:])
	r.require(size > 0, "a number does not end")
	r.data = r.data[1+size:]
	return n
}

func (r *Decoder) signed() int64 {
	n := r.number(markNumber)
	return int64(n>>1) ^ -int64(n&1)
}

func (r *Decoder) length(m mark) int {
	n := r.number(m)
	r.require(n <= uint64(len(r.data)+r.unread), "a value is longer than the file")
	return int(n)
}

func (r *Decoder) text() string {
	if r.comes(markSameText) {
		n := r.number(markSameText)
		r.require(n < uint64(len(r.texts)), "a text is used before it is given")
		return r.texts[n]
	}
	n := r.length(markText)
	r.require(n <= maxTextBytes, "a text is too long")
	if len(r.data) < n {
		r.fill(n)
	}
	r.texts, r.data = append(r.texts, string(r.data[:n])), r.data[n:]
	return r.texts[len(r.texts)-1]
}

func (r *Decoder) value(v reflect.Value) {
	r.depth++
	r.weight++
	r.require(r.depth <= maxDepth, "values nest too deeply")
	switch kind := v.Kind(); {
	case kind == reflect.String:
		v.SetString(r.text())
	case kind == reflect.Struct:
		r.structure(v)
	case kind == reflect.Bool:
		v.SetBool(r.number(markNumber) != 0)
	case v.CanInt():
		v.SetInt(r.signed())
	case v.CanUint():
		v.SetUint(r.number(markNumber))
	case v.CanFloat():
		v.SetFloat(math.Float64frombits(r.number(markNumber)))
	case kind == reflect.Array:
		r.require(r.length(markList) == v.Len(), "an array has the wrong length")
		for i := range v.Len() {
			r.value(v.Index(i))
		}
	case r.takes(markNil):
		v.SetZero()
	case kind == reflect.Interface:
		r.typed(v)
	case kind == reflect.Slice && r.Partial != nil && r.comes(markList):
		v.Set(r.list(v.Type()))
	case kind == reflect.Slice && r.Partial != nil && r.comes(markPairs):
		r.pairList(v)
	default:
		r.share(v)
	}
	r.depth--
}

func (r *Decoder) typed(v reflect.Value) {
	r.number(markTyped)
	name, before := r.text(), r.weight
	goType := r.types[name]
	if v.NumMethod() == 0 {
		goType = jsonTypes[name]
	}
	if goType == nil {
		fail("it holds a %s, which this kubetick does not know", name)
	}
	held := reflect.New(goType).Elem()
	r.value(held)
	r.require(goType.Kind() != reflect.Pointer || !held.IsNil(), "an object is missing")
	r.require(r.weight-before <= maxWeight, "an object is too large")
	v.Set(held)
}

func (r *Decoder) structure(v reflect.Value) {
	switch v.Type() {
	case timeType:
		r.number(markList)
		*v.Addr().Interface().(*time.Time) = time.Unix(r.signed(), r.signed()).UTC()
	case quantityType:
		r.number(markList)
		text := r.text()
		r.require(!manifest.IsHugeQuantity([]byte(text)), "a quantity is too long")
		q, err := resource.ParseQuantity(text)
		r.require(err == nil, "a quantity is malformed")
		q.Format = resource.Format(r.text())
		*v.Addr().Interface().(*resource.Quantity) = q
	default:
		s := r.shapes.of(v.Type())
		for r.number(markFields); !r.takes(markNil); {
			name := r.text()
			if i, declared := s.byName[name]; declared {
				r.value(v.Field(i))
			} else {
				r.undeclared(v, s, name)
			}
		}
	}
}

// share reads a pointer, slice or map.
func (r *Decoder) share(v reflect.Value) {
	if !r.comes(markSameShare) {
		r.number(markShared)
		made := r.makeShared(v)
		r.shared = append(r.shared, made)
		return
	}
	n := r.number(markSameShare)
	r.require(n < uint64(len(r.shared)), "a shared value is missing")
	if r.shared[n].encoded != nil {
		r.revisit(n, v)
		return
	}
	r.require(r.shared[n].value.Type() == v.Type(), "a shared value has two types")
	v.Set(r.shared[n].value)
	r.weight += r.shared[n].weight
}

func (r *Decoder) makeShared(v reflect.Value) shared {
	var made reflect.Value
	before := r.weight
	switch {
	case v.Kind() == reflect.Pointer:
		made = reflect.New(v.Type().Elem())
		r.value(made.Elem())
	case v.Kind() == reflect.Map:
		made = r.pairs(v.Type())
	case v.Type().Elem().Kind() == reflect.Uint8:
		made = reflect.ValueOf(slices.Clip([]byte(r.text()))).Convert(v.Type())
	default:
		made = r.list(v.Type())
	}
	v.Set(made)
	return shared{value: made, weight: min(r.weight-before, maxWeight+1)}
}

func (r *Decoder) list(sliceType reflect.Type) reflect.Value {
	n := r.length(markList)
	made := reflect.MakeSlice(sliceType, min(n, trustedLength), min(n, trustedLength))
	for i := range n {
		if i == made.Len() {
			longer := reflect.MakeSlice(sliceType, min(n, 2*i), min(n, 2*i))
			reflect.Copy(longer, made)
			made = longer
		}
		r.value(made.Index(i))
	}
	return made
}

func (r *Decoder) pairs(mapType reflect.Type) reflect.Value {
	n := r.length(markPairs)
	made, key, value := reflect.MakeMapWithSize(mapType, min(n, trustedLength)), reflect.New(mapType.Key()).Elem(), reflect.New(mapType.Elem()).Elem()
	for range n {
		value.SetZero()
		r.value(key)
		r.value(value)
		made.SetMapIndex(key, value)
	}
	return made
}
