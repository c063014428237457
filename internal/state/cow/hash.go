package cow

import "maps"

// Hash is an unordered map for keys that are read far more often than they are
// written, such as node names. The first write after a Clone copies all of it.
type Hash[K comparable, V any] struct {
	values map[K]V
	owned  bool
}

// Len returns the number of keys.
func (h *Hash[K, V]) Len() int { return len(h.values) }

// Get returns the value of a key, and whether it has one.
func (h *Hash[K, V]) Get(key K) (V, bool) {
	value, ok := h.values[key]
	return value, ok
}

// Set gives a key a value.
func (h *Hash[K, V]) Set(key K, value V) { h.own()[key] = value }

// Delete removes a key.
func (h *Hash[K, V]) Delete(key K) { delete(h.own(), key) }

func (h *Hash[K, V]) own() map[K]V {
	if !h.owned {
		if h.values, h.owned = maps.Clone(h.values), true; h.values == nil {
			h.values = map[K]V{}
		}
	}
	return h.values
}

// Clone returns an independent copy.
func (h *Hash[K, V]) Clone() Hash[K, V] {
	h.owned = false
	return *h
}
