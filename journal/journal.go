// Package journal records why things happened: for each decision when, who,
// what, why, and the record that caused it.
//
// A journal keeps its latest [Limit] records. Beyond that, each live object keeps
// its own last record and that record's chain of causes. A chain longer than
// [ChainLimit] skips from there to the action that began it, so memory stays
// flat however long a cluster runs.
//
// A Journal is not safe for concurrent use; its records are.
package journal

import (
	"iter"
	"sort"
	"strings"
	"time"

	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/store"
)

const (
	// Limit is the number of records that a journal lists.
	Limit = 50_000
	// ChainLimit is the greatest length of a chain of causes.
	ChainLimit = 32
	// maxTextBytes bounds a note's text, which may quote a field of any size.
	maxTextBytes = 4 << 10
)

// Journal is a bounded list of records. The zero value is empty.
type Journal struct {
	recent cow.Queue[*Record]
	latest cow.Table[store.ID, *Record]
}

// Add completes a record with a note and a time, and appends it. Its version must be above the last one's.
func (j *Journal) Add(r *Record, note Note, at time.Time) {
	r.reason, r.text, r.numbers, r.at = note.Reason, note.Text, note.Numbers, at.UnixNano()
	if len(r.text) > maxTextBytes {
		r.text = strings.ToValidUTF8(r.text[:maxTextBytes], "") + "..."
	}
	if r.Cause != nil {
		if r.Cause.depth+1 == ChainLimit {
			r.indirect = true
			for r.Cause.Cause != nil {
				r.Cause = r.Cause.Cause
			}
		}
		r.depth = r.Cause.depth + 1
	}
	if j.recent.Len() == Limit {
		j.recent.Pop()
	}
	j.recent.Push(r)
	j.latest.Set(r.Object.ID, r)
}

// Restore is [Journal.Add] for a record of another journal, which may have been [Record.Indirect] there.
func (j *Journal) Restore(r *Record, note Note, at time.Time, indirect bool) {
	r.indirect = indirect
	j.Add(r, note, at)
}

// Latest returns the last record about a live object, or nil.
func (j *Journal) Latest(id store.ID) *Record { return j.latest.At(id) }

// Forget lets go of the chain of an object that no longer exists.
func (j *Journal) Forget(id store.ID) { j.latest.Delete(id) }

// After yields, oldest first, the listed records whose version is above the given one.
func (j *Journal) After(version uint64) iter.Seq[*Record] {
	return j.recent.From(sort.Search(j.recent.Len(), func(i int) bool { return j.recent.At(i).Version > version }))
}

// Clone returns an independent copy in constant time.
func (j *Journal) Clone() Journal { return Journal{j.recent.Clone(), j.latest.Clone()} }
