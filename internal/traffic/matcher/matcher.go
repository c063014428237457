// Package matcher finds the selectors that match a pod, for loops that ask at every write to one.
package matcher

import (
	"github.com/kubetick/kubetick/internal/file/saved"
	"github.com/kubetick/kubetick/internal/state/equal"
	"github.com/kubetick/kubetick/selector"
	"github.com/kubetick/kubetick/store"
)

// Matcher is a [selector.Reverse] that remembers its last answer. The pods of one
// template share one map of labels, so most questions are the one before again.
type Matcher struct {
	reverse selector.Reverse[store.ID]
	last    answer
}

type answer struct {
	namespace string // Empty if there is no answer.
	labels    map[string]string
	ids       []store.ID
}

// Len returns the number of selectors.
func (m *Matcher) Len() int { return m.reverse.Len() }

// Set files a selector, in place of the one that had this ID.
func (m *Matcher) Set(id store.ID, namespace string, s selector.Selector) {
	m.reverse.Set(id, namespace, s)
	m.last = answer{}
}

// Delete forgets a selector.
func (m *Matcher) Delete(id store.ID) {
	m.reverse.Delete(id)
	m.last = answer{}
}

// Matching returns, in order, the IDs of the selectors that match. Neither the labels nor the result may ever change.
func (m *Matcher) Matching(namespace string, labels map[string]string) []store.ID {
	if !equal.Shallow(&labels, &m.last.labels) || namespace != m.last.namespace {
		m.last = answer{namespace, labels, m.reverse.Matching(namespace, labels)}
	}
	return m.last.ids
}

// Clone returns an independent copy in constant time.
func (m *Matcher) Clone() Matcher { return Matcher{m.reverse.Clone(), m.last} }

// Saved returns the selectors, in the order of their IDs.
func (m *Matcher) Saved() (all []saved.Selection) {
	m.reverse.Each(func(id store.ID, namespace string, s selector.Selector) {
		all = append(all, saved.Selection{ID: id, Namespace: namespace, Selector: s})
	})
	return all
}
