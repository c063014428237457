package cow

import "github.com/kubetick/kubetick/internal/file/saved"

// Each collection is saved as its contents, so that its insides are free to change.

// SaveTo implements [saved.Custom].
func (t *Table[K, V]) SaveTo(w *saved.Writer) { saved.PutPairs(w, t.Len(), t.All()) }

// LoadFrom implements [saved.Custom].
func (t *Table[K, V]) LoadFrom(r *saved.Reader) { saved.GetPairs(r, t.Set) }

// SaveTo implements [saved.Custom].
func (q *Queue[V]) SaveTo(w *saved.Writer) { saved.PutList(w, q.Len(), q.From(0)) }

// LoadFrom implements [saved.Custom].
func (q *Queue[V]) LoadFrom(r *saved.Reader) { saved.GetList(r, q.Push) }

// SaveTo implements [saved.Custom].
func (s *Set[T]) SaveTo(w *saved.Writer) { saved.PutList(w, s.Len(), s.All()) }

// LoadFrom implements [saved.Custom].
func (s *Set[T]) LoadFrom(r *saved.Reader) { saved.GetList(r, s.Add) }

// SaveTo implements [saved.Custom].
func (m *Map[K, V]) SaveTo(w *saved.Writer) { saved.PutPairs(w, m.Len(), m.All()) }

// LoadFrom implements [saved.Custom].
func (m *Map[K, V]) LoadFrom(r *saved.Reader) { saved.GetPairs(r, m.Set) }

// SaveTo implements [saved.Custom].
func (g *Groups[G, M]) SaveTo(w *saved.Writer) {
	saved.PutPairs(w, g.Len(), func(yield func(G, M) bool) {
		g.set.All()(func(m membership[G, M]) bool { return yield(m.group, m.member) })
	})
}

// LoadFrom implements [saved.Custom].
func (g *Groups[G, M]) LoadFrom(r *saved.Reader) { saved.GetPairs(r, g.Add) }

// SaveTo implements [saved.Custom].
func (h *Hash[K, V]) SaveTo(w *saved.Writer) { w.Put(&h.values) }

// LoadFrom implements [saved.Custom].
func (h *Hash[K, V]) LoadFrom(r *saved.Reader) { r.Get(&h.values) }
