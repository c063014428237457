package store

import "github.com/kubetick/kubetick/internal/file/saved"

// SaveTo writes the objects into a saved cluster, without the history that watches resume from.
func (s *Store) SaveTo(w *saved.Writer) { w.Put(&s.state) }

// LoadFrom replaces the objects with those of a saved cluster.
func (s *Store) LoadFrom(r *saved.Reader) {
	s.state = state{}
	r.Get(&s.state)
	for id, entry := range s.entries.All() {
		s.collections[entry.Collection].names.Add(name{entry.Namespace, entry.Name, id})
	}
	for _, c := range s.collections {
		c.forgotten = s.version
	}
}
