package selector

import (
	"iter"
	"slices"

	"github.com/kubetick/kubetick/internal/state/cow"
)

// A posting files an ID under one label. The empty key stands for the whole scope.
type posting struct {
	scope, key, value string
	id                uint64
}

func (p posting) Less(other posting) bool {
	switch {
	case p.scope != other.scope:
		return p.scope < other.scope
	case p.key != other.key:
		return p.key < other.key
	case p.value != other.value:
		return p.value < other.value
	default:
		return p.id < other.id
	}
}

type postings struct{ cow.Set[posting] }

// under yields the IDs filed under one label.
func (p *postings) under(scope, key, value string) iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		for found := range p.From(posting{scope, key, value, 0}) {
			if found.scope != scope || found.key != key || found.value != value || !yield(found.id) {
				return
			}
		}
	}
}

// meeting yields the IDs filed under the labels that an In or Exists requirement accepts.
func (p *postings) meeting(scope string, r Requirement) iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		if r.Operator == Exists {
			for found := range p.From(posting{scope: scope, key: r.Key}) {
				if found.scope != scope || found.key != r.Key || !yield(found.id) {
					return
				}
			}
			return
		}
		for i, value := range r.Values {
			if slices.Contains(r.Values[:i], value) {
				continue
			}
			for id := range p.under(scope, r.Key, value) {
				if !yield(id) {
					return
				}
			}
		}
	}
}

// narrowest returns a requirement of one of the given operators that has about
// the fewest postings, or else one that stands for the whole scope. It counts in
// rounds of growing length, so a common label costs no more than the rarest.
func (p *postings) narrowest(scope string, s Selector, operators ...Operator) Requirement {
	best, usable := Requirement{Operator: In, Values: []string{""}}, 0
	for _, r := range s {
		if slices.Contains(operators, r.Operator) {
			best = r
			usable++
		}
	}
	for limit := 2; usable > 1; limit *= 4 {
		for _, r := range s {
			if slices.Contains(operators, r.Operator) && atMost(limit, p.meeting(scope, r)) {
				return r
			}
		}
	}
	return best
}

func atMost(limit int, ids iter.Seq[uint64]) bool {
	for range ids {
		if limit--; limit < 0 {
			return false
		}
	}
	return true
}

// scopes yields each scope that has a posting.
func (p *postings) scopes() iter.Seq[string] {
	return func(yield func(string) bool) {
		for from, more := "", true; more; {
			more = false
			for found := range p.From(posting{scope: from}) {
				more, from = yield(found.scope), found.scope+"\x00"
				break
			}
		}
	}
}
