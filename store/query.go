package store

import (
	"cmp"
	"iter"
	"slices"

	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/selector"
)

// A Query picks objects of one collection. Its other fields narrow it where they are set.
type Query struct {
	Collection string
	Namespace  string
	Name       string
	Labels     selector.Selector
	// Index and Key pick the objects that an index files under a key.
	Index *Index
	Key   string
	// Where is any further test, such as a field selector.
	Where func(Object) bool
}

// Matches reports whether an object of the query's collection is one that it picks.
func (q *Query) Matches(obj Object) bool {
	return (q.Namespace == "" || q.Namespace == obj.GetNamespace()) &&
		(q.Name == "" || q.Name == obj.GetName()) &&
		(len(q.Labels) == 0 || q.Labels.Matches(obj.GetLabels())) &&
		(q.Index == nil || slices.Contains(q.Index.Keys(obj), q.Key)) &&
		(q.Where == nil || q.Where(obj))
}

// Get returns the object that has an ID.
func (s *Store) Get(id ID) (Entry, bool) { return s.entries.Get(id) }

// Find returns the object that has a name.
func (s *Store) Find(collection, namespace, objectName string) (Entry, bool) {
	c := s.collections[collection]
	if c == nil {
		return Entry{}, false
	}
	found, _ := c.names.Get(name{namespace: namespace, name: objectName})
	return s.Get(found.id)
}

// Len returns the number of objects in all collections.
func (s *Store) Len() int { return s.entries.Len() }

// Count returns the number of objects in a collection.
func (s *Store) Count(collection string) int {
	if c := s.collections[collection]; c != nil {
		return c.names.Len()
	}
	return 0
}

// List returns the objects that a query picks, by namespace and then name.
func (s *Store) List(q Query) []Entry {
	entries := slices.Collect(s.Select(q))
	if q.Index != nil || len(q.Labels) > 0 {
		slices.SortFunc(entries, func(a, b Entry) int {
			return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
		})
	}
	return entries
}

// Select yields the objects that a query picks, in a repeatable order. Do not
// write to the store while ranging over it.
func (s *Store) Select(q Query) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		c := s.collections[q.Collection]
		if c == nil {
			return
		}
		ids, untested := s.candidates(c, q)
		for entry := range s.resolve(ids) {
			if untested.Matches(entry.Object) && !yield(entry) {
				return
			}
		}
	}
}

// candidates picks an index, and returns its answer with the part of the query that it leaves open.
func (s *Store) candidates(c *collection, q Query) (ids iter.Seq[ID], untested Query) {
	untested = q
	switch {
	case q.Name != "" && q.Namespace != "":
		return c.named(q.Namespace, q.Name), untested
	case q.Index != nil:
		untested.Index = nil
		return s.built(c, q.Index).Members(q.Key), untested
	case len(q.Labels) == 0:
		return c.named(q.Namespace, ""), untested
	}
	untested.Labels = nil
	if q.Namespace == "" {
		return c.labels.SelectAll(q.Labels), untested
	}
	return c.labels.Select(q.Namespace, q.Labels), untested
}

func (c *collection) named(namespace, objectName string) iter.Seq[ID] {
	return func(yield func(ID) bool) {
		for n := range c.names.From(name{namespace: namespace, name: objectName}) {
			if namespace != "" && n.namespace != namespace || objectName != "" && n.name != objectName || !yield(n.id) {
				return
			}
		}
	}
}

func (s *Store) resolve(ids iter.Seq[ID]) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		ids(func(id ID) bool { return yield(s.entries.At(id)) })
	}
}

// An Index files objects under keys of the caller's choosing. A collection builds
// it at the first query that names this pointer and keeps it current from then
// on, so an index that nobody asks costs nothing.
type Index struct {
	// Keys depends on the object alone.
	Keys func(Object) []string
}

type builtIndex struct {
	*Index
	filed cow.Groups[string, ID]
}

func (s *Store) built(c *collection, index *Index) *cow.Groups[string, ID] {
	at := slices.IndexFunc(c.indexes, func(b builtIndex) bool { return b.Index == index })
	if at < 0 {
		b := builtIndex{Index: index}
		for entry := range s.resolve(c.named("", "")) {
			b.follow(&Change{Entry: entry})
		}
		at, c.indexes = len(c.indexes), append(c.indexes, b)
	}
	return &c.indexes[at].filed
}

func (b *builtIndex) follow(change *Change) {
	var was, is []string
	if change.Old != nil {
		was = b.Keys(change.Old)
	}
	if !change.Deleted() {
		is = b.Keys(change.Object)
	}
	if slices.Equal(was, is) {
		return
	}
	for _, key := range was {
		b.filed.Delete(key, change.ID)
	}
	for _, key := range is {
		b.filed.Add(key, change.ID)
	}
}

func cloneIndexes(indexes []builtIndex) (clones []builtIndex) {
	for i := range indexes {
		clones = append(clones, builtIndex{indexes[i].Index, indexes[i].filed.Clone()})
	}
	return clones
}

// All yields every object, oldest first. Do not write to the store while ranging over it.
func (s *Store) All() iter.Seq2[ID, Entry] { return s.entries.All() }
