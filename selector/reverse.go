package selector

import (
	"slices"

	"github.com/kubetick/kubetick/internal/state/cow"
)

// Reverse finds the selectors that match an object, such as the Services of a
// pod, without trying them all. The zero value is empty. It is not safe for
// concurrent use.
type Reverse[ID ~uint64] struct {
	selectors cow.Table[ID, filedSelector]
	postings  postings
}

type filedSelector struct {
	scope    string
	selector Selector
	under    Requirement
}

// Len returns the number of selectors.
func (x *Reverse[ID]) Len() int { return x.selectors.Len() }

// Each visits every selector, in the order of their IDs.
func (x *Reverse[ID]) Each(visit func(id ID, scope string, s Selector)) {
	for id, filed := range x.selectors.All() {
		visit(id, filed.scope, filed.selector)
	}
}

// Set files a selector, in place of the one that had this ID.
func (x *Reverse[ID]) Set(id ID, scope string, s Selector) {
	x.Delete(id)
	under := x.postings.narrowest(scope, s, In)
	x.selectors.Set(id, filedSelector{scope, s, under})
	for _, value := range under.Values {
		x.postings.Add(posting{scope, under.Key, value, uint64(id)})
	}
}

// Get returns the selector that has an ID.
func (x *Reverse[ID]) Get(id ID) (Selector, bool) {
	filed, ok := x.selectors.Get(id)
	return filed.selector, ok
}

// Delete forgets a selector.
func (x *Reverse[ID]) Delete(id ID) {
	filed, _ := x.selectors.Delete(id)
	for _, value := range filed.under.Values {
		x.postings.Delete(posting{filed.scope, filed.under.Key, value, uint64(id)})
	}
}

// Matching returns, in order, the IDs of the selectors in a scope that match the labels.
func (x *Reverse[ID]) Matching(scope string, labels map[string]string) []ID {
	if x.Len() == 0 {
		return nil
	}
	var found []ID
	collect := func(key, value string) {
		for id := range x.postings.under(scope, key, value) {
			if x.selectors.At(ID(id)).selector.Matches(labels) {
				found = append(found, ID(id))
			}
		}
	}
	collect("", "")
	for key, value := range labels {
		collect(key, value)
	}
	slices.Sort(found)
	return found
}

// Clone returns an independent copy in constant time.
func (x *Reverse[ID]) Clone() Reverse[ID] {
	return Reverse[ID]{x.selectors.Clone(), postings{x.postings.Clone()}}
}
