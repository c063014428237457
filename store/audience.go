package store

import (
	"slices"

	"github.com/kubetick/kubetick/internal/state/equal"
	"github.com/kubetick/kubetick/selector"
)

// An audienceKey is a collection and a namespace, which is empty for all.
type audienceKey struct{ collection, namespace string }

// An audience files cursors by what their queries need of an object, so that a
// write costs the watches that it concerns and not all that there are.
type audience struct {
	cursors map[uint64]*Cursor
	last    uint64

	byLabels selector.Reverse[uint64]
	byName   selector.Reverse[uint64]
	byKey    map[*Index]*selector.Reverse[uint64]
}

// only is the one label under which a name or an index's key is filed.
func only(value string) map[string]string { return map[string]string{"is": value} }

// filing returns the index that holds a query's cursor, and the selector that it has there.
func (a *audience) filing(q *Query) (*selector.Reverse[uint64], selector.Selector) {
	switch {
	case q.Name != "":
		return &a.byName, selector.FromMap(only(q.Name))
	case q.Index != nil:
		if a.byKey[q.Index] == nil {
			a.byKey[q.Index] = &selector.Reverse[uint64]{}
		}
		return a.byKey[q.Index], selector.FromMap(only(q.Key))
	default:
		return &a.byLabels, q.Labels
	}
}

func (a *audience) remove(number uint64) {
	index, _ := a.filing(&a.cursors[number].query)
	index.Delete(number)
	delete(a.cursors, number)
}

// concerned returns, in order, the cursors that a change may match.
func (a *audience) concerned(change *Change) []uint64 {
	labels := change.Object.GetLabels()
	numbers := a.byLabels.Matching("", labels)
	if change.Old != nil && !equal.Labels(labels, change.Old.GetLabels()) {
		numbers = append(numbers, a.byLabels.Matching("", change.Old.GetLabels())...)
	}
	if a.byName.Len() > 0 {
		numbers = append(numbers, a.byName.Matching("", only(change.Name))...)
	}
	for index, filed := range a.byKey {
		keys := index.Keys(change.Object)
		if change.Old != nil {
			keys = slices.Concat(keys, index.Keys(change.Old))
		}
		for _, key := range keys {
			numbers = append(numbers, filed.Matching("", only(key))...)
		}
	}
	slices.Sort(numbers)
	return slices.Compact(numbers)
}

// sweep drops the ended cursors that no write has met. The next is due when as many have come as are left.
func (s *Store) sweep() {
	for key, a := range s.audiences {
		for number, cursor := range a.cursors {
			if cursor.ended() {
				a.remove(number)
			}
		}
		if s.untilSweep += len(a.cursors); len(a.cursors) == 0 {
			delete(s.audiences, key)
		}
	}
}

func (s *Store) subscribe(cursor *Cursor) {
	if s.audiences == nil {
		s.audiences = map[audienceKey]*audience{}
	}
	if s.untilSweep == 0 {
		s.sweep()
	} else {
		s.untilSweep--
	}
	key := audienceKey{cursor.query.Collection, cursor.query.Namespace}
	a := s.audiences[key]
	if a == nil {
		a = &audience{cursors: map[uint64]*Cursor{}, byKey: map[*Index]*selector.Reverse[uint64]{}}
		s.audiences[key] = a
	}
	a.last++
	a.cursors[a.last] = cursor
	index, needs := a.filing(&cursor.query)
	index.Set(a.last, "", needs)
}

// Watched reports whether any cursor may want changes to a collection in a namespace.
func (s *Store) Watched(collection, namespace string) bool {
	return len(s.audiences) > 0 && (s.audiences[audienceKey{collection, ""}] != nil || s.audiences[audienceKey{collection, namespace}] != nil)
}

// Announce shows cursors a change. Writes do so themselves; it is exported for
// objects that are derived rather than stored.
func (s *Store) Announce(change *Change) {
	switch {
	case len(s.audiences) == 0:
	case s.held != nil:
		*s.held = append(*s.held, *change)
	default:
		s.offer(audienceKey{change.Collection, ""}, change)
		if change.Namespace != "" {
			s.offer(audienceKey{change.Collection, change.Namespace}, change)
		}
	}
}

func (s *Store) offer(key audienceKey, change *Change) {
	a := s.audiences[key]
	if a == nil {
		return
	}
	for _, number := range a.concerned(change) {
		if cursor := a.cursors[number]; cursor.ended() {
			a.remove(number)
		} else {
			cursor.Offer(change)
		}
	}
	if len(a.cursors) == 0 {
		delete(s.audiences, key)
	}
}

// StopWatches ends every cursor.
func (s *Store) StopWatches() {
	for _, a := range s.audiences {
		for _, cursor := range a.cursors {
			cursor.Stop()
		}
	}
	s.audiences = nil
}
