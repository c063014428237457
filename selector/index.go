package selector

import (
	"iter"
	"slices"

	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/internal/state/equal"
	"github.com/kubetick/kubetick/internal/state/stable"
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
	posted   bool // Whether there have been more than fewSets, so that byHash and postings are kept.
}

// Trying fewSets one by one is cheaper than filing each of their labels.
const fewSets = 16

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
	if id, ok := x.find(&set); ok {
		return id
	}
	x.made++
	x.sets.Set(x.made, set)
	switch {
	case x.posted:
		x.post(x.made, &set)
	case x.sets.Len() > fewSets:
		x.posted = true
		for id, set := range x.sets.All() {
			x.post(id, &set)
		}
	}
	return x.made
}

func (x *Index[ID]) find(set *labelSet) (uint64, bool) {
	if x.posted {
		for id := range x.byHash.Members(set.hash()) {
			if x.holds(id, set.scope, set.labels) {
				return id, true
			}
		}
		return 0, false
	}
	for id := range x.sets.All() {
		if x.holds(id, set.scope, set.labels) {
			return id, true
		}
	}
	return 0, false
}

func (x *Index[ID]) post(id uint64, set *labelSet) {
	x.byHash.Add(set.hash(), id)
	for p := range set.postings(id) {
		x.postings.Add(p)
	}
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
	if x.posted {
		x.byHash.Delete(set.hash(), setID)
		for p := range set.postings(setID) {
			x.postings.Delete(p)
		}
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
		for _, scope := range x.scopes() {
			if !x.visit(scope, s, yield) {
				return
			}
		}
	}
}

func (x *Index[ID]) scopes() (scopes []string) {
	if x.posted {
		return slices.Collect(x.postings.scopes())
	}
	for _, set := range x.sets.All() {
		scopes = append(scopes, set.scope)
	}
	slices.Sort(scopes)
	return slices.Compact(scopes)
}

// candidates yields, oldest first, the sets that may match.
func (x *Index[ID]) candidates(scope string, s Selector, yield func(uint64) bool) {
	if !x.posted {
		x.sets.All()(func(id uint64, set labelSet) bool { return set.scope != scope || yield(id) })
		return
	}
	narrowest := x.postings.narrowest(scope, s, In, Exists)
	sets := x.postings.meeting(scope, narrowest)
	if narrowest.Operator != In || len(narrowest.Values) > 1 {
		sets = slices.Values(slices.Sorted(sets))
	}
	sets(yield)
}

func (x *Index[ID]) visit(scope string, s Selector, yield func(ID) bool) (more bool) {
	more = true
	x.candidates(scope, s, func(set uint64) bool {
		if s.Matches(x.sets.At(set).labels) {
			x.members.Members(set)(func(id ID) bool {
				more = yield(id)
				return more
			})
		}
		return more
	})
	return more
}

// Clone returns an independent copy in constant time.
func (x *Index[ID]) Clone() Index[ID] {
	return Index[ID]{x.sets.Clone(), x.byHash.Clone(), postings{x.postings.Clone()}, x.members.Clone(), x.setOf.Clone(), x.made, x.recent, x.posted}
}
