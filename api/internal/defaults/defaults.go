// Package defaults fills in what a Kubernetes 1.34 API server fills in, and
// drops the fields whose feature gate is off by default.
//
// Stored objects share memory, so nothing here writes unless it changes
// something: an object that has its defaults is only read. The few defaults
// that a Pod or a Job has beyond those of its template are written to copies,
// so one made from a stored template leaves that template alone.
//
// Admission, status, generation and the allocation of addresses and node ports
// are not done here, and AppArmor annotations are not copied to fields. The
// cluster is single-stack IPv4.
package defaults

import (
	"maps"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
)

// fill sets a field that is zero.
func fill[T comparable](field *T, value T) {
	var zero T
	if *field == zero && value != zero {
		*field = value
	}
}

// point sets an optional field that is absent.
func point[T any](field **T, value T) {
	if *field == nil {
		*field = ptr.To(value)
	}
}

// drop clears an optional field that is present.
func drop[T any](field **T) {
	if *field != nil {
		*field = nil
	}
}

// with returns a copy of m that has the entry.
func with[M ~map[K]V, K comparable, V any](m M, key K, value V) M {
	out := make(M, len(m)+1)
	maps.Copy(out, m)
	out[key] = value
	return out
}

// withDefault returns m if it has the key, or else a copy that has the entry.
func withDefault[M ~map[K]V, K comparable, V any](m M, key K, value V) M {
	if _, ok := m[key]; ok {
		return m
	}
	return with(m, key, value)
}

// inherit gives a list each resource of from that it lacks, by replacing it.
func inherit(list *corev1.ResourceList, from corev1.ResourceList) {
	if !lacksAny(*list, from) {
		return
	}
	merged := maps.Clone(from)
	maps.Copy(merged, *list)
	*list = merged
}

func lacksAny(list, from corev1.ResourceList) bool {
	for name := range from {
		if _, ok := list[name]; !ok {
			return true
		}
	}
	return false
}
