package store

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"k8s.io/apimachinery/pkg/types"

	"github.com/kubetick/kubetick/internal/state/equal"
)

// Contents is what a store holds, apart from the history that watches resume from.
type Contents struct {
	Seed, Version uint64
	LastID        ID
	Entries       []Entry // Oldest first.
	ForeignUIDs   map[types.UID]ID
	// LabelOrder has one object for each distinct set of labels, in the order in which [Store.Select] meets the sets.
	LabelOrder []ID
}

// Contents returns what the store holds.
func (s *Store) Contents() Contents {
	contents := Contents{s.seed, s.version, s.lastID, make([]Entry, 0, s.Len()), maps.Collect(s.foreignUIDs.All()), nil}
	for _, entry := range s.All() {
		contents.Entries = append(contents.Entries, entry)
	}
	for _, name := range slices.Sorted(maps.Keys(s.collections)) {
		var last Object
		for entry := range s.resolve(s.collections[name].labels.SelectAll(nil)) {
			if last == nil || last.GetNamespace() != entry.Namespace || !equal.Labels(last.GetLabels(), entry.Object.GetLabels()) {
				last, contents.LabelOrder = entry.Object, append(contents.LabelOrder, entry.ID)
			}
		}
	}
	return contents
}

// Restore gives an empty store its contents, or says why no store can hold them. It works out each entry's controller.
func (s *Store) Restore(contents Contents) error {
	s.seed, s.version, s.oldest, s.lastID = contents.Seed, contents.Version, contents.Version, contents.LastID
	if s.lastID > idMask/2 || s.version > math.MaxInt64 {
		return errors.New("its counters have run out")
	}
	for uid, id := range contents.ForeignUIDs {
		s.foreignUIDs.Set(uid, id)
	}
	var last ID
	for _, entry := range contents.Entries {
		obj := entry.Object
		if entry.ID <= last || entry.ID > s.lastID {
			return fmt.Errorf("%s is out of order", entry)
		}
		if obj.GetName() != entry.Name || obj.GetNamespace() != entry.Namespace || obj.GetUID() != entry.UID || s.IDOf(entry.UID) != entry.ID {
			return fmt.Errorf("%s has another's name or UID", entry)
		}
		if _, taken := s.collection(entry.Collection).names.Swap(name{entry.Namespace, entry.Name, entry.ID}); taken {
			return fmt.Errorf("%s is there twice", entry)
		}
		last, entry.Controller = entry.ID, s.link(entry.ID, obj.GetOwnerReferences())
		s.entries.Set(entry.ID, entry)
	}
	file := func(entry Entry) {
		s.collections[entry.Collection].labels.Set(entry.ID, entry.Namespace, entry.Object.GetLabels())
	}
	for _, id := range contents.LabelOrder {
		if entry, exists := s.Get(id); exists {
			file(entry)
		}
	}
	for _, entry := range s.All() {
		file(entry)
	}
	return nil
}
