// Package clone copies the objects that pass between a user and the store.
//
// A copy equals what DeepCopyObject gives, and shares no memory that can be changed. Pods,
// workloads and nodes, of which there are many, are copied by a layout worked out once from
// their Go types. That lets the objects of a list be allocated together, and lets a pod spec
// that has not changed be recognised and left uncopied. All else goes to DeepCopyObject.
package clone

import (
	"maps"
	"reflect"
	"unsafe"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubetick/kubetick/internal/object/pods"
)

// WithSpec returns a deep copy of a pod or a workload, except that it has this pod spec, and shares its memory.
func WithSpec[T runtime.Object](obj T, spec *corev1.PodSpec) T {
	_, own, _ := pods.Template(obj)
	copied := (&Batch{skip: own}).Next(obj)
	_, own, _ = pods.Template(copied)
	*own = *spec
	return copied.(T)
}

// blockBytes bounds each allocation of a batch, and so what one kept object keeps of its neighbours.
const blockBytes = 16 << 10

// A Batch copies the objects of one list. A nil one calls DeepCopyObject, which is as fast for a few.
type Batch struct {
	left    int             // Objects to come, this one included.
	blocks  []block         // By layout. Without them each value is allocated apart.
	skip    *corev1.PodSpec // What lies behind its pointers is not copied.
	unusual bool            // The present object holds something that its layout cannot copy.
}

// A block is an array of one type, which is handed out from the front.
type block struct {
	start      unsafe.Pointer
	used, size int
}

// NewBatch returns a batch for a number of objects.
func NewBatch(objects int) *Batch {
	const worthwhile = 4
	if objects < worthwhile {
		return nil
	}
	return &Batch{left: objects, blocks: make([]block, len(layouts().all))}
}

// Next returns a deep copy.
func (b *Batch) Next(obj runtime.Object) runtime.Object {
	if b == nil {
		return obj.DeepCopyObject()
	}
	l, from := locate(obj)
	if l == nil {
		return obj.DeepCopyObject()
	}
	b.unusual = false
	to := b.copy(l, from, 1)
	if b.left--; b.unusual {
		return obj.DeepCopyObject()
	}
	return reflect.NewAt(l.goType, to).Interface().(runtime.Object)
}

// allocate returns n zero values in a row.
func (b *Batch) allocate(l *layout, n int) unsafe.Pointer {
	if b.blocks == nil {
		return l.allocate(n)
	}
	free := &b.blocks[l.index]
	if free.size-free.used < n {
		size := n * max(1, min(b.left, blockBytes/(n*int(l.size))))
		*free = block{start: l.allocate(size), size: size}
	}
	free.used += n
	return l.item(free.start, free.used-n)
}

// copy returns a deep copy of n values in a row.
func (b *Batch) copy(l *layout, from unsafe.Pointer, n int) unsafe.Pointer {
	if n == 0 || l.size == 0 {
		return from // Nothing can be written there.
	}
	to := b.allocate(l, n)
	if l.plain {
		copy(l.bytes(to, n), l.bytes(from, n))
		return to
	}
	for i := range n {
		b.fill(l, l.item(to, i), l.item(from, i))
	}
	return to
}

// fill copies one value into a zero one. Each word is written as its own type, as the garbage collector needs.
func (b *Batch) fill(l *layout, to, from unsafe.Pointer) {
	for _, offset := range l.numbers {
		*at[uintptr](to, offset) = *at[uintptr](from, offset)
	}
	for _, offset := range l.strings {
		if text := *at[string](from, offset); text != "" {
			*at[string](to, offset) = text
		}
	}
	for i := range l.links {
		link := &l.links[i]
		if source := unsafe.Add(from, link.offset); *at[unsafe.Pointer](source, 0) != nil && !b.skips(source) {
			b.follow(link, unsafe.Add(to, link.offset), source)
		}
	}
}

func (b *Batch) skips(field unsafe.Pointer) bool {
	return b.skip != nil && uintptr(field)-uintptr(unsafe.Pointer(b.skip)) < unsafe.Sizeof(*b.skip)
}

// follow copies a field that is not nil.
func (b *Batch) follow(link *link, to, from unsafe.Pointer) {
	switch link.kind {
	case constant:
		*(*unsafe.Pointer)(to) = *(*unsafe.Pointer)(from)
	case pointer:
		*(*unsafe.Pointer)(to) = b.copy(link.to, *(*unsafe.Pointer)(from), 1)
	case slice:
		items := (*sliceHeader)(from)
		*(*sliceHeader)(to) = sliceHeader{b.copy(link.to, items.first, items.length), items.length, items.length}
	case labels:
		*(*map[string]string)(to) = maps.Clone(*(*map[string]string)(from))
	case resources:
		amounts := maps.Clone(*(*corev1.ResourceList)(from))
		for name, amount := range amounts {
			if own := amount.DeepCopy(); own != amount { // Only a decimal holds a pointer.
				amounts[name] = own
			}
		}
		*(*corev1.ResourceList)(to) = amounts
	default:
		b.unusual = true
	}
}
