package selector

import "github.com/kubetick/kubetick/internal/file/saved"

// A filedLabels is an entry of an [Index] in a saved cluster.
type filedLabels struct {
	scope  string
	labels map[string]string
}

// SaveTo writes the index into a saved cluster, in the order that decides that of its answers.
func (x *Index[ID]) SaveTo(w *saved.Writer) {
	saved.PutPairs(w, x.setOf.Len(), func(yield func(ID, filedLabels) bool) {
		for setID, set := range x.sets.All() {
			for id := range x.members.Members(setID) {
				if !yield(id, filedLabels{set.scope, set.labels}) {
					return
				}
			}
		}
	})
}

// LoadFrom fills an empty index from a saved cluster.
func (x *Index[ID]) LoadFrom(r *saved.Reader) {
	saved.GetPairs(r, func(id ID, filed filedLabels) { x.Set(id, filed.scope, filed.labels) })
}

// SaveTo writes the selectors into a saved cluster.
func (x *Reverse[ID]) SaveTo(w *saved.Writer) { x.selectors.SaveTo(w) }

// LoadFrom adds the selectors of a saved cluster.
func (x *Reverse[ID]) LoadFrom(r *saved.Reader) {
	saved.GetPairs(r, func(id ID, filed filedSelector) { x.Set(id, filed.scope, filed.selector) })
}
