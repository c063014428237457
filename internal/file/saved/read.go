package saved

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

// A Reader is a file that is being read.
type Reader struct {
	contents io.Reader
	unread   int    // Bytes of contents.
	window   []byte // The memory of data.
	data     []byte // What has been unpacked, and is to be decoded next.

	shapes shapes
	types  Types
	texts  []string
	shared []reflect.Value
	depth  int
}

// Read tests a file's checksum, and then lets a function get its values.
func Read(in io.Reader, types Types, get func(*Reader)) (err error) {
	defer catch(&err, ErrDamaged) // A file with a true checksum can still hold values that never go together.
	r := &Reader{shapes: shapes{}, types: types.withJSON()}
	if r.contents, r.unread, err = unpack(in); err != nil {
		return err
	}
	get(r)
	r.require(len(r.data)+r.unread == 0, "it goes on past its end")
	return nil
}

// fill reads on until data holds n bytes, or all that are left.
func (r *Reader) fill(n int) {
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
func (*Reader) require(holds bool, otherwise string) {
	if !holds {
		fail("%w: %s", ErrDamaged, otherwise)
	}
}

// Get reads a value into what a pointer points to.
func (r *Reader) Get(pointer any) { r.value(reflect.ValueOf(pointer).Elem()) }

// Fields reads what [Writer.Fields] wrote.
func (r *Reader) Fields(fields ...Field) {
	for r.number(markFields); !r.takes(markNil); {
		name := r.text()
		at := slices.IndexFunc(fields, func(field Field) bool { return field.Name == name })
		if at < 0 {
			fail("it has a part %q, which this kubetick does not know", name)
		}
		r.Get(fields[at].Value)
	}
}

// GetList reads what [PutList] wrote.
func GetList[T any](r *Reader, add func(T)) {
	var item, none T
	for range r.length(markList) {
		item = none
		r.Get(&item)
		add(item)
	}
}

// GetPairs reads what [PutPairs] wrote.
func GetPairs[K, V any](r *Reader, set func(K, V)) {
	var key K
	var value, none V
	for range r.length(markPairs) {
		value = none
		r.Get(&key)
		r.Get(&value)
		set(key, value)
	}
}

func (r *Reader) comes(m mark) bool {
	if len(r.data) < headBytes {
		r.fill(headBytes)
	}
	return len(r.data) > 0 && mark(r.data[0]) == m
}

// takes reads a head if it has a mark.
func (r *Reader) takes(m mark) bool {
	if !r.comes(m) {
		return false
	}
	r.number(m)
	return true
}

func (r *Reader) number(m mark) uint64 {
	r.require(r.comes(m), "a value is of the wrong kind")
	n, size := binary.Uvarint(r.data[1:])
	r.require(size > 0, "a number does not end")
	r.data = r.data[1+size:]
	return n
}

func (r *Reader) signed() int64 {
	n := r.number(markNumber)
	return int64(n>>1) ^ -int64(n&1)
}

func (r *Reader) length(m mark) int {
	n := r.number(m)
	r.require(n <= uint64(len(r.data)+r.unread), "a value is longer than the file")
	return int(n)
}

func (r *Reader) text() string {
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

func (r *Reader) value(v reflect.Value) {
	r.depth++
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
	default:
		r.share(v)
	}
	r.depth--
}

func (r *Reader) typed(v reflect.Value) {
	r.number(markTyped)
	name := r.text()
	goType := r.types[name]
	if goType == nil || !goType.Implements(v.Type()) {
		fail("it holds a %s, which this kubetick does not know", name)
	}
	held := reflect.New(goType).Elem()
	r.value(held)
	v.Set(held)
}

func (r *Reader) structure(v reflect.Value) {
	switch s := r.shapes.of(v.Type()); {
	case s.custom:
		v.Addr().Interface().(Custom).LoadFrom(r)
	case v.Type() == timeType:
		r.number(markList)
		*v.Addr().Interface().(*time.Time) = time.Unix(r.signed(), r.signed()).UTC()
	case v.Type() == quantityType:
		r.number(markList)
		text := r.text()
		r.require(!manifest.IsHugeQuantity([]byte(text)), "a quantity is too long")
		q, err := resource.ParseQuantity(text)
		r.require(err == nil, "a quantity is malformed")
		q.Format = resource.Format(r.text())
		*v.Addr().Interface().(*resource.Quantity) = q
	default:
		for r.number(markFields); !r.takes(markNil); {
			name := r.text()
			field := s.byName[name]
			if field == nil {
				fail("it has a field %s.%s, which this build of kubetick and k8s.io/api does not know", v.Type(), name)
			}
			r.value(open(v, field))
		}
	}
}

// share reads a pointer, slice or map. What a pointer already points to is filled in where it is.
func (r *Reader) share(v reflect.Value) {
	if r.comes(markSameShare) {
		n := r.number(markSameShare)
		r.require(n < uint64(len(r.shared)) && r.shared[n].Type() == v.Type(), "a shared value is missing")
		v.Set(r.shared[n])
		return
	}
	var made reflect.Value
	switch r.number(markShared); {
	case v.Kind() == reflect.Pointer:
		if made = v.Elem(); v.IsNil() {
			made = reflect.New(v.Type().Elem()).Elem()
		}
		r.value(made)
		made = made.Addr()
	case v.Kind() == reflect.Map:
		made = r.pairs(v.Type())
	case v.Kind() != reflect.Slice:
		r.require(false, "it gives a value to a function")
	case v.Type().Elem().Kind() == reflect.Uint8:
		made = reflect.ValueOf(slices.Clip([]byte(r.text()))).Convert(v.Type())
	default:
		made = r.list(v.Type())
	}
	v.Set(made)
	r.shared = append(r.shared, made)
}

func (r *Reader) list(sliceType reflect.Type) reflect.Value {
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

func (r *Reader) pairs(mapType reflect.Type) reflect.Value {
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
