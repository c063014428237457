package cow

import (
	"cmp"
	"iter"

	"github.com/google/btree"
)

const (
	degree     = 16
	spareNodes = 2
)

// Ordered is a value that sorts itself. Two that neither precede the other are one.
type Ordered[T any] interface{ Less(T) bool }

// Set is a sorted set in a B-tree.
type Set[T Ordered[T]] struct{ tree *btree.BTreeG[T] }

// Len returns the number of items.
func (s *Set[T]) Len() int {
	if s.tree == nil {
		return 0
	}
	return s.tree.Len()
}

// Add inserts an item, in place of one that sorts the same.
func (s *Set[T]) Add(item T) { s.Swap(item) }

// Swap is [Set.Add], and returns the item that it replaced, if there was one.
func (s *Set[T]) Swap(item T) (T, bool) {
	if s.tree == nil {
		s.tree = btree.NewWithFreeListG(degree, T.Less, btree.NewFreeListG[T](spareNodes))
	}
	return s.tree.ReplaceOrInsert(item)
}

// Get returns the item that sorts the same as like.
func (s *Set[T]) Get(like T) (item T, ok bool) {
	if s.tree == nil {
		return item, false
	}
	return s.tree.Get(like)
}

// Delete removes and returns the item that sorts the same as like.
func (s *Set[T]) Delete(like T) (item T, ok bool) {
	if s.tree == nil {
		return item, false
	}
	return s.tree.Delete(like)
}

// Min returns the first item.
func (s *Set[T]) Min() (item T, ok bool) {
	if s.tree == nil {
		return item, false
	}
	return s.tree.Min()
}

// All yields the items in order.
func (s *Set[T]) All() iter.Seq[T] {
	return func(yield func(T) bool) {
		if s.tree != nil {
			s.tree.Ascend(yield)
		}
	}
}

// From yields, in order, the items that do not sort before pivot.
func (s *Set[T]) From(pivot T) iter.Seq[T] {
	return func(yield func(T) bool) {
		if s.tree != nil {
			s.tree.AscendGreaterOrEqual(pivot, yield)
		}
	}
}

// DownFrom yields, in reverse order, the items that do not sort after pivot.
func (s *Set[T]) DownFrom(pivot T) iter.Seq[T] {
	return func(yield func(T) bool) {
		if s.tree != nil {
			s.tree.DescendLessOrEqual(pivot, yield)
		}
	}
}

// Clone returns an independent copy.
func (s *Set[T]) Clone() Set[T] {
	if s.Len() == 0 {
		return Set[T]{}
	}
	return Set[T]{s.tree.Clone()}
}

type mapping[K cmp.Ordered, V any] struct {
	key   K
	value V
}

func (m mapping[K, V]) Less(other mapping[K, V]) bool { return m.key < other.key }

// Map is a sorted map, for keys that do not suit a [Table].
type Map[K cmp.Ordered, V any] struct{ set Set[mapping[K, V]] }

// Len returns the number of keys.
func (m *Map[K, V]) Len() int { return m.set.Len() }

// Get returns the value of a key, and whether it has one.
func (m *Map[K, V]) Get(key K) (V, bool) {
	found, ok := m.set.Get(mapping[K, V]{key: key})
	return found.value, ok
}

// Set gives a key a value.
func (m *Map[K, V]) Set(key K, value V) { m.set.Add(mapping[K, V]{key, value}) }

// Delete removes a key.
func (m *Map[K, V]) Delete(key K) { m.set.Delete(mapping[K, V]{key: key}) }

// All yields the keys, in order, with their values.
func (m *Map[K, V]) All() iter.Seq2[K, V] {
	return func(yield func(K, V) bool) {
		m.set.All()(func(item mapping[K, V]) bool { return yield(item.key, item.value) })
	}
}

// Clone returns an independent copy.
func (m *Map[K, V]) Clone() Map[K, V] { return Map[K, V]{m.set.Clone()} }

type membership[G cmp.Ordered, M ~uint64] struct {
	group  G
	member M
}

func (m membership[G, M]) Less(other membership[G, M]) bool {
	if m.group != other.group {
		return m.group < other.group
	}
	return m.member < other.member
}

// Groups holds a sorted set of members for each group.
type Groups[G cmp.Ordered, M ~uint64] struct{ set Set[membership[G, M]] }

// Len returns the number of memberships in all groups.
func (g *Groups[G, M]) Len() int { return g.set.Len() }

// Add puts a member in a group.
func (g *Groups[G, M]) Add(group G, member M) { g.set.Add(membership[G, M]{group, member}) }

// Delete takes a member out of a group.
func (g *Groups[G, M]) Delete(group G, member M) { g.set.Delete(membership[G, M]{group, member}) }

// Members yields the members of a group in order.
func (g *Groups[G, M]) Members(group G) iter.Seq[M] {
	return func(yield func(M) bool) {
		g.set.From(membership[G, M]{group: group})(func(m membership[G, M]) bool {
			return m.group == group && yield(m.member)
		})
	}
}

// All yields every group with each of its members, in order.
func (g *Groups[G, M]) All() iter.Seq2[G, M] {
	return func(yield func(G, M) bool) {
		g.set.All()(func(m membership[G, M]) bool { return yield(m.group, m.member) })
	}
}

// First returns the lowest member of a group, if it has any.
func (g *Groups[G, M]) First(group G) (M, bool) {
	for member := range g.Members(group) {
		return member, true
	}
	return 0, false
}

// Clone returns an independent copy.
func (g *Groups[G, M]) Clone() Groups[G, M] { return Groups[G, M]{g.set.Clone()} }
