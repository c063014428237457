package selector

import (
	"iter"

	"github.com/kubetick/kubetick/internal/cow"
	"github.com/kubetick/kubetick/internal/equal"
	"github.com/kubetick/kubetick/internal/stable"
)

// Index finds objects by their labels, within a scope such as a namespace.
//
// It files each distinct set of labels once, so the pods of one template cost one
// small insertion each and one match between them. A query costs what it returns
// plus the sets that carry its rarest In or Exists requirement; one made only of
// negative requirements visits every set in the scope.
//
// The zero value is empty. It is not safe for concurrent use, and it keeps the
// maps that it is given, which must not change.
type Index[ID ~uint64] struct {
	sets     cow.Table[uint64, labelSet]
	byHash   cow.Groups[uint64, uint64]
	postings postings
	members  cow.Groups[uint64, ID]
	setOf    cow.Table[ID, uint64]
	made     uint64
	recent   uint64
}

type labelSet struct {
	scope   string
	labels  map[string]string
	members int
}

// Set files an object under its labels, in place of those that it had.
func (x *Index[ID]) Set(id ID, scope string, labels map[string]string) {
	if set, ok := x.setOf.Get(id); ok {
		if x.holds(set, scope, labels) {
			return
		}
		x.Delete(id)
	}
	if !x.holds(x.recent, scope, labels) {
		x.recent = x.intern(scope, labels)
	}
	x.sets.Edit(x.recent).members++
	x.members.Add(x.recent, id)
	x.setOf.Set(id, x.recent)
}

func (x *Index[ID]) holds(set uint64, scope string, labels map[string]string) bool {
	found, ok := x.sets.Get(set)
	return ok && found.scope == scope && equal.Labels(found.labels, labels)
}

func (x *Index[ID]) intern(scope string, labels map[string]string) uint64 {
	set := labelSet{scope: scope, labels: labels}
	hash := set.hash()
	for id := range x.byHash.Members(hash) {
		if x.holds(id, scope, labels) {
			return id
		}
	}
	x.made++
	x.sets.Set(x.made, set)
	x.byHash.Add(hash, x.made)
	for p := range set.postings(x.made) {
		x.postings.Add(p)
	}
	return x.made
}

// Delete forgets an object.
func (x *Index[ID]) Delete(id ID) {
	setID, ok := x.setOf.Delete(id)
	if !ok {
		return
	}
	x.members.Delete(setID, id)
	set := x.sets.Edit(setID)
	if set.members--; set.members > 0 {
		return
	}
	x.byHash.Delete(set.hash(), setID)
	for p := range set.postings(setID) {
		x.postings.Delete(p)
	}
	x.sets.Delete(setID)
}

func (s *labelSet) hash() uint64 {
	sum := stable.Text(0, s.scope)
	for key, value := range s.labels {
		sum += stable.Text(stable.Text(0, key), value)
	}
	return sum
}

func (s *labelSet) postings(id uint64) iter.Seq[posting] {
	return func(yield func(posting) bool) {
		more := yield(posting{scope: s.scope, id: id})
		for key, value := range s.labels {
			more = more && yield(posting{s.scope, key, value, id})
		}
	}
}

// Select yields the objects of one scope that match, in a repeatable order.
func (x *Index[ID]) Select(scope string, s Selector) iter.Seq[ID] {
	return func(yield func(ID) bool) { x.visit(scope, s, yield) }
}

// SelectAll is [Index.Select] over every scope.
func (x *Index[ID]) SelectAll(s Selector) iter.Seq[ID] {
	return func(yield func(ID) bool) {
		for scope := range x.postings.scopes() {
			if !x.visit(scope, s, yield) {
				return
			}
		}
	}
}

func (x *Index[ID]) visit(scope string, s Selector, yield func(ID) bool) bool {
	for set := range x.postings.meeting(scope, x.postings.narrowest(scope, s, In, Exists)) {
		if !s.Matches(x.sets.At(set).labels) {
			continue
		}
		for id := range x.members.Members(set) {
			if !yield(id) {
				return false
			}
		}
	}
	return true
}

// Clone returns an independent copy in constant time.
func (x *Index[ID]) Clone() Index[ID] {
	return Index[ID]{x.sets.Clone(), x.byHash.Clone(), postings{x.postings.Clone()}, x.members.Clone(), x.setOf.Clone(), x.made, x.recent}
}
