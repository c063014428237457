package clone

import (
	"reflect"
	"slices"
	"sync"
	"time"
	"unsafe"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/runtime"
)

const wordSize = unsafe.Sizeof(uintptr(0))

// A layout says what each word of a Go type is. Structs within it are part of it.
type layout struct {
	goType reflect.Type
	size   uintptr
	index  int
	// A plain type holds no pointer, and may be smaller than a word.
	plain            bool
	numbers, strings []uintptr // Offsets.
	links            []link
	hasQuantity      bool
}

// A link is a field whose first word is nil unless it leads to other memory.
type link struct {
	offset uintptr
	kind   linkKind
	to     *layout // For a pointer or a slice.
}

type linkKind int

const (
	unknown linkKind = iota
	pointer
	slice
	labels
	resources
	constant // A pointer to what nobody changes.
)

type sliceHeader struct {
	first            unsafe.Pointer
	length, capacity int
}

type catalog struct {
	all     map[reflect.Type]*layout
	objects map[reflect.Type]*layout // By the type of a pointer to them.
	podSpec *layout
}

var layouts = sync.OnceValue(func() *catalog {
	c := &catalog{all: map[reflect.Type]*layout{}, objects: map[reflect.Type]*layout{}}
	for _, obj := range []runtime.Object{
		&corev1.Pod{}, &corev1.Node{}, &appsv1.Deployment{}, &appsv1.ReplicaSet{}, &appsv1.StatefulSet{}, &appsv1.DaemonSet{}, &batchv1.Job{}, &batchv1.CronJob{},
	} {
		c.objects[reflect.TypeOf(obj)] = c.of(reflect.TypeOf(obj).Elem())
	}
	c.podSpec = c.of(reflect.TypeFor[corev1.PodSpec]())
	return c
})

// locate returns an object's layout, or nil if it has none, and its address.
func locate(obj runtime.Object) (*layout, unsafe.Pointer) {
	if l := layouts().objects[reflect.TypeOf(obj)]; l != nil {
		return l, reflect.ValueOf(obj).UnsafePointer()
	}
	return nil, nil
}

func (c *catalog) of(t reflect.Type) *layout {
	if l := c.all[t]; l != nil {
		return l
	}
	l := &layout{goType: t, size: t.Size(), index: len(c.all)}
	c.all[t] = l
	c.describe(l, t, 0)
	l.numbers, l.plain = slices.Compact(l.numbers), len(l.strings)+len(l.links) == 0
	return l
}

// describe adds a part of a type, which lies at an offset.
func (c *catalog) describe(l *layout, t reflect.Type, offset uintptr) {
	linked := link{offset: offset}
	switch kind := t.Kind(); {
	case kind == reflect.Struct && t.PkgPath() != "unique": // A handle is its address, and so is left unknown.
		l.hasQuantity = l.hasQuantity || t == reflect.TypeFor[resource.Quantity]()
		for i := range t.NumField() {
			field := t.Field(i)
			c.describe(l, field.Type, offset+field.Offset)
		}
		return
	case kind == reflect.String:
		l.strings = append(l.strings, offset)
		return
	case kind <= reflect.Complex128: // Booleans and numbers, of which several may share a word.
		for word := offset &^ (wordSize - 1); word < offset+t.Size(); word += wordSize {
			l.numbers = append(l.numbers, word)
		}
		return
	case t == reflect.TypeFor[*time.Location]():
		linked.kind = constant
	case t == reflect.TypeFor[map[string]string]():
		linked.kind = labels
	case t == reflect.TypeFor[corev1.ResourceList]():
		linked.kind = resources
	case kind == reflect.Pointer:
		linked.kind, linked.to = pointer, c.of(t.Elem())
	case kind == reflect.Slice:
		linked.kind, linked.to = slice, c.of(t.Elem())
	case kind == reflect.Array:
		for i := range uintptr(t.Len()) {
			c.describe(l, t.Elem(), offset+i*t.Elem().Size())
		}
		return
	}
	l.links = append(l.links, linked)
}

// allocate returns n zero values in a row, with n at least 1.
func (l *layout) allocate(n int) unsafe.Pointer {
	switch {
	case l.plain:
		return unsafe.Pointer(&make([]uint64, (n*int(l.size)+7)/8)[0])
	case n == 1:
		return reflect.New(l.goType).UnsafePointer()
	default:
		return reflect.MakeSlice(reflect.SliceOf(l.goType), n, n).UnsafePointer()
	}
}

func (l *layout) item(first unsafe.Pointer, i int) unsafe.Pointer {
	return unsafe.Add(first, uintptr(i)*l.size)
}

func (l *layout) bytes(first unsafe.Pointer, n int) []byte {
	return unsafe.Slice((*byte)(first), uintptr(n)*l.size)
}

// values returns what a pointer or a slice leads to in a value: the first, and how many.
func (k *link) values(in unsafe.Pointer) (first unsafe.Pointer, n int) {
	switch first = *at[unsafe.Pointer](in, k.offset); {
	case first == nil || k.to == nil:
		return first, 0
	case k.kind == slice:
		return first, at[sliceHeader](in, k.offset).length
	default:
		return first, 1
	}
}

func at[T any](value unsafe.Pointer, offset uintptr) *T { return (*T)(unsafe.Add(value, offset)) }
