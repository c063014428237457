package cow

import "iter"

// Queue is a first-in, first-out sequence.
type Queue[V any] struct {
	values Table[uint64, V]
	head   uint64
}

// Len returns the number of values.
func (q *Queue[V]) Len() int { return q.values.Len() }

// Push adds a value at the back.
func (q *Queue[V]) Push(value V) {
	if q.Len() == 0 {
		q.head = 0 // Small keys keep the table shallow.
	}
	q.values.Set(q.head+uint64(q.Len()), value)
}

// Pop removes the value at the front, if there is one.
func (q *Queue[V]) Pop() (V, bool) {
	value, ok := q.values.Delete(q.head)
	q.head++
	return value, ok
}

// At returns the value i places from the front.
func (q *Queue[V]) At(i int) V { return q.values.At(q.head + uint64(i)) }

// From yields the values from the one i places from the front.
func (q *Queue[V]) From(i int) iter.Seq[V] {
	return func(yield func(V) bool) {
		for next := i; next < q.Len() && yield(q.At(next)); next++ {
		}
	}
}

// Clone returns an independent copy.
func (q *Queue[V]) Clone() Queue[V] { return Queue[V]{q.values.Clone(), q.head} }
