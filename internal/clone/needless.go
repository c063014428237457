package clone

import (
	"bytes"
	"maps"
	"unsafe"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/runtime"
)

// Identical reports whether one pod spec can stand in for a copy of the other. False says nothing.
func Identical(a, b *corev1.PodSpec) bool {
	return layouts().podSpec.identical(unsafe.Pointer(a), unsafe.Pointer(b))
}

func (l *layout) identical(a, b unsafe.Pointer) bool {
	if l.plain {
		return bytes.Equal(l.bytes(a, 1), l.bytes(b, 1))
	}
	for _, offset := range l.numbers {
		if *at[uintptr](a, offset) != *at[uintptr](b, offset) {
			return false
		}
	}
	for _, offset := range l.strings {
		if *at[string](a, offset) != *at[string](b, offset) {
			return false
		}
	}
	for i := range l.links {
		link := &l.links[i]
		x, y := *at[unsafe.Pointer](a, link.offset), *at[unsafe.Pointer](b, link.offset)
		if (x != nil || y != nil) && (x == nil || y == nil || !link.identical(a, b)) {
			return false
		}
	}
	return true
}

// identical compares a field that is nil in neither value.
func (k *link) identical(a, b unsafe.Pointer) bool {
	x, n := k.values(a)
	y, m := k.values(b)
	switch k.kind {
	case constant:
		return x == y
	case labels:
		return maps.Equal(*at[map[string]string](a, k.offset), *at[map[string]string](b, k.offset))
	case resources:
		return maps.EqualFunc(*at[corev1.ResourceList](a, k.offset), *at[corev1.ResourceList](b, k.offset), func(x, y resource.Quantity) bool {
			return x == y || x.Format == y.Format && x.Cmp(y) == 0 && x.String() == y.String()
		})
	}
	same := k.kind != unknown && n == m
	for i := 0; same && i < n; i++ {
		same = k.to.identical(k.to.item(x, i), k.to.item(y, i))
	}
	return same
}

// ToMarshal returns an object, or a copy if encoding it as protobuf could write to it:
// a quantity keeps its text, unless it is in a map.
func ToMarshal(obj runtime.Object) runtime.Object {
	if l, value := locate(obj); l != nil && !l.reachesQuantity(value) {
		return obj
	}
	return obj.DeepCopyObject()
}

func (l *layout) reachesQuantity(value unsafe.Pointer) bool {
	if l.hasQuantity {
		return true
	}
	for i := range l.links {
		link := &l.links[i]
		first, n := link.values(value)
		if first != nil && link.kind == unknown {
			return true
		}
		for i := range n {
			if link.to.reachesQuantity(link.to.item(first, i)) {
				return true
			}
		}
	}
	return false
}
