// Package cow holds the copy-on-write collections in which all simulation
// state lives, so that a fork costs the same whatever the cluster's size.
//
// Every zero value is empty and ready to use. Clone is O(1) and counts as a
// write to its receiver; afterwards the two may be used from different
// goroutines. Values are copied plainly: whatever they point to is shared, and
// so must never change. A collection must not be written while it is ranged over.
package cow

import (
	"iter"
	"math/bits"
)

const (
	fanBits = 5
	fan     = 1 << fanBits
	// Leaves are smaller, since a small cluster has scores of tables with a few values each.
	leafBits = 4
	leafSize = 1 << leafBits
)

// An owner marks the nodes that one table may change in place.
type owner *byte

type leaf[V any] struct {
	owner  owner
	used   uint32
	values [leafSize]V
}

// A branch at height 1 holds leaves, and any other holds branches.
type branch[V any] struct {
	owner    owner
	used     uint32
	branches [fan]*branch[V]
	leaves   [fan]*leaf[V]
}

// Table maps counter-like keys to values. It is a radix tree: a look-up follows
// a few pointers and compares nothing, where a B-tree of strings takes a
// microsecond at the size of a large cluster.
type Table[K ~uint64, V any] struct {
	root   *branch[V]
	height int
	len    int
	owner  owner

	// A work queue empties and refills its table all the time.
	spareLeaf     *leaf[V]
	spareBranches []*branch[V]
}

// shift is the number of a key's bits that are left below a branch.
func shift(height int) uint { return uint(leafBits + (height-1)*fanBits) }

func slot[K ~uint64](key K, height int) uint { return uint(key>>shift(height)) % fan }

func (t *Table[K, V]) covers(key K) bool { return key>>shift(t.height+1) == 0 }

// Len returns the number of keys.
func (t *Table[K, V]) Len() int { return t.len }

// Get returns the value of a key, and whether it has one.
func (t *Table[K, V]) Get(key K) (value V, ok bool) {
	if t.len == 0 || !t.covers(key) {
		return value, false
	}
	b := t.root
	for height := t.height; height > 1 && b != nil; height-- {
		b = b.branches[slot(key, height)]
	}
	if b == nil {
		return value, false
	}
	l := b.leaves[slot(key, 1)]
	if l == nil {
		return value, false
	}
	return l.values[key%leafSize], l.used&(1<<(key%leafSize)) != 0
}

// At returns the value of a key, or the zero value.
func (t *Table[K, V]) At(key K) V {
	value, _ := t.Get(key)
	return value
}

// Set gives a key a value.
func (t *Table[K, V]) Set(key K, value V) { *t.Edit(key) = value }

// Edit returns a key's value for changing in place, adding a zero value if it
// has none. The pointer is good until the key is deleted or the table cloned.
func (t *Table[K, V]) Edit(key K) *V {
	for t.height == 0 || !t.covers(key) {
		if t.root != nil {
			taller := t.ownBranch(nil)
			taller.branches[0], taller.used = t.root, 1
			t.root = taller
		}
		t.height++
	}
	at := &t.root
	for height := t.height; ; height-- {
		if *at == nil || (*at).owner != t.owner {
			*at = t.ownBranch(*at)
		}
		b, i := *at, slot(key, height)
		b.used |= 1 << i
		if height > 1 {
			at = &b.branches[i]
			continue
		}
		l := t.ownLeaf(&b.leaves[i])
		if bit := uint32(1) << (key % leafSize); l.used&bit == 0 {
			l.used |= bit
			t.len++
		}
		return &l.values[key%leafSize]
	}
}

// Delete removes a key and returns what [Table.Get] would have.
func (t *Table[K, V]) Delete(key K) (V, bool) {
	value, ok := t.Get(key)
	if ok {
		t.remove(&t.root, key, t.height)
		t.len--
	}
	return value, ok
}

func (t *Table[K, V]) remove(at **branch[V], key K, height int) {
	if (*at).owner != t.owner {
		*at = t.ownBranch(*at)
	}
	b, i := *at, slot(key, height)
	if height > 1 {
		if t.remove(&b.branches[i], key, height-1); b.branches[i] != nil {
			return
		}
	} else {
		var zero V
		l := t.ownLeaf(&b.leaves[i])
		l.values[key%leafSize] = zero
		if l.used &^= 1 << (key % leafSize); l.used != 0 {
			return
		}
		t.spareLeaf, b.leaves[i] = l, nil
	}
	if b.used &^= 1 << i; b.used == 0 {
		if len(t.spareBranches) < t.height {
			t.spareBranches = append(t.spareBranches, b)
		}
		*at = nil
	}
}

func (t *Table[K, V]) ownBranch(shared *branch[V]) *branch[V] {
	var b *branch[V]
	if last := len(t.spareBranches) - 1; last >= 0 {
		b, t.spareBranches = t.spareBranches[last], t.spareBranches[:last]
	} else {
		b = new(branch[V])
	}
	if shared != nil {
		*b = *shared
	}
	b.owner = t.owner
	return b
}

func (t *Table[K, V]) ownLeaf(at **leaf[V]) *leaf[V] {
	shared := *at
	if shared != nil && shared.owner == t.owner {
		return shared
	}
	l := t.spareLeaf
	if t.spareLeaf = nil; l == nil {
		l = new(leaf[V])
	}
	if shared != nil {
		*l = *shared
	}
	l.owner, *at = t.owner, l
	return l
}

// All yields the keys, in order, with their values.
func (t *Table[K, V]) All() iter.Seq2[K, V] {
	return func(yield func(K, V) bool) {
		if t.root != nil {
			t.walk(t.root, 0, t.height, yield)
		}
	}
}

func (t *Table[K, V]) walk(b *branch[V], base K, height int, yield func(K, V) bool) bool {
	for used := b.used; used != 0; used &= used - 1 {
		i := bits.TrailingZeros32(used)
		first := base + K(i)<<shift(height)
		if height > 1 {
			if !t.walk(b.branches[i], first, height-1, yield) {
				return false
			}
			continue
		}
		l := b.leaves[i]
		for present := l.used; present != 0; present &= present - 1 {
			if j := bits.TrailingZeros32(present); !yield(first+K(j), l.values[j]) {
				return false
			}
		}
	}
	return true
}

// Clone returns an independent copy.
func (t *Table[K, V]) Clone() Table[K, V] {
	if t.root == nil {
		return Table[K, V]{height: t.height}
	}
	t.owner = new(byte)
	return Table[K, V]{root: t.root, height: t.height, len: t.len, owner: new(byte)}
}

// Keys returns the keys in order.
func (t *Table[K, V]) Keys() (keys []K) {
	for key := range t.All() {
		keys = append(keys, key)
	}
	return keys
}
