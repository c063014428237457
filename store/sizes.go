package store

import (
	"slices"

	"k8s.io/apimachinery/pkg/watch"
)

// History and cursors keep old versions alive, so they count bytes as well as changes. To measure
// every write would be slow, and wrong too, since a version made by [ShallowCopy] shares nearly all
// its memory. So the writer gives the size of an object that shares nothing, and otherwise 0.

// largeBytes is the size from which a live object's is remembered. Smaller ones are bounded well enough by number.
const largeBytes = HistoryBytes / HistoryLimit

// A largeObject is what is remembered of one.
type largeObject struct {
	bytes int
	// sharedWith lists the collections in which a dependent has been counted as holding this version.
	sharedWith []string
}

// weigh returns the bytes that a change may keep alive, given the size that its writer gave.
func (s *Store) weigh(change *Change, size int) int {
	if size == 0 && change.Type == watch.Added {
		size = s.inherit(change)
	}
	if size == 0 && !change.Deleted() {
		return 0
	}
	before, _ := s.large.Delete(change.ID)
	if size >= largeBytes {
		s.large.Set(change.ID, largeObject{bytes: size})
	}
	return max(size, before.bytes)
}

// inherit gives a large controller's size to the first of the dependents that share its memory, as pods share a template.
func (s *Store) inherit(change *Change) int {
	owner, isLarge := s.large.Get(change.Controller)
	if !isLarge || slices.Contains(owner.sharedWith, change.Collection) {
		return 0
	}
	owner.sharedWith = append(slices.Clip(owner.sharedWith), change.Collection)
	s.large.Set(change.Controller, owner)
	return owner.bytes
}

// Turnover returns the bytes of all changes so far. Whoever keeps a list holds at most its growth beyond the live objects.
func (s *Store) Turnover() uint64 { return s.turnover }
