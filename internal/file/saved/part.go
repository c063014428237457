package saved

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/kubetick/kubetick/internal/file/saved/internal/graph"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

// A Part of a cluster has state in the file.
type Part interface {
	Save(*Draft) error
	// Restore fills a part that is new. It ignores state about an object that is not there, and refuses values that cannot be.
	Restore(*Opened) error
}

// A ServerPart also knows the kinds of object.
type ServerPart interface {
	Part
	Types() Types
}

// Invalid returns the error for a file that has a true checksum, and holds what no cluster can.
func Invalid(format string, args ...any) error {
	return fmt.Errorf("%w: %w", graph.ErrDamaged, fmt.Errorf(format, args...))
}

// A Draft is a file that is being made.
type Draft struct {
	Cluster
	causes []*journal.Record
}

// Cause returns the name of a record, which may be nil, and keeps the record in the file.
func (d *Draft) Cause(r *journal.Record) Cause {
	if r != nil {
		d.causes = append(d.causes, r)
	}
	return causeOf(r)
}

func causeOf(r *journal.Record) Cause {
	if r == nil {
		return 0
	}
	return Cause(r.Version)
}

// SaveJournal comes last. It saves the listed records, and the older ones that lead to those, to an object or to a loop's work.
func (d *Draft) SaveJournal(j *journal.Journal) {
	listed := slices.Collect(j.After(0))
	if len(listed) == 0 {
		return
	}
	var older []*journal.Record
	seen := map[*journal.Record]bool{}
	keepChain := func(r *journal.Record) {
		for ; r != nil && r.Version < listed[0].Version && !seen[r]; r = r.Cause {
			seen[r], older = true, append(older, r)
		}
	}
	for _, r := range listed {
		keepChain(r.Cause)
	}
	for _, r := range d.causes {
		keepChain(r)
	}
	for _, obj := range d.Objects {
		keepChain(j.Latest(obj.Ref.ID))
	}
	slices.SortFunc(older, func(a, b *journal.Record) int { return cmp.Compare(a.Version, b.Version) })
	reasons := sharedReasons{}
	d.Journal = make([]Record, 0, len(older)+len(listed))
	for _, r := range slices.Concat(older, listed) {
		text, numbers := r.Particulars()
		d.Journal = append(d.Journal, Record{r.Version, r.Time().UnixNano(), r.Actor, r.Subject, r.Object, reasons.of(r.Reason()), text, numbers, causeOf(r.Cause), r.Indirect()})
	}
}

// sharedReasons makes equal reasons one, whether they were declared or loaded.
type sharedReasons map[journal.Reason]*journal.Reason

func (known sharedReasons) of(reason journal.Reason) *journal.Reason {
	if reason.Follows != nil {
		reason.Follows = known.of(*reason.Follows)
	}
	shared := known[reason]
	if shared == nil {
		shared = new(journal.Reason)
		*shared, known[reason] = reason, shared
	}
	return shared
}

// An Opened file is one that is being loaded.
type Opened struct {
	*Cluster
	// CheckObject refuses an earlier version of an object that loops could not work with. The server sets it.
	CheckObject func(collection string, obj store.Object) error
	// Replay shows every object, as added, to the loop that is being restored. Pods come last.
	Replay func()

	records []*journal.Record
}

// Cause returns the record that has a name, or nil.
func (o *Opened) Cause(name Cause) *journal.Record {
	at, found := slices.BinarySearchFunc(o.records, name, func(r *journal.Record, name Cause) int { return cmp.Compare(Cause(r.Version), name) })
	if !found {
		return nil
	}
	return o.records[at]
}

// RestoreJournal fills an empty journal, for a store that has the file's objects.
func (o *Opened) RestoreJournal(j *journal.Journal, objects *store.Store) error {
	fits := func(ref *store.Ref) bool {
		if ref == nil {
			return false
		}
		entry, live := objects.Get(ref.ID)
		return !live || *entry.Ref == *ref
	}
	var last uint64
	o.records = make([]*journal.Record, 0, len(o.Journal))
	for i := range o.Journal {
		r := &o.Journal[i]
		record := &journal.Record{Version: r.Version, Actor: r.Actor, Subject: r.Subject, Object: r.Object, Cause: o.Cause(r.Cause)}
		if r.Version <= last || r.Version > o.Version || r.Reason == nil || !fits(r.Subject) || !fits(r.Object) || causeOf(record.Cause) != r.Cause {
			return Invalid("record %d of the journal is out of order, or lacks its reason, its object or its cause", r.Version)
		}
		j.Restore(record, journal.Note{Reason: r.Reason, Text: r.Text, Numbers: r.Numbers}, time.Unix(0, r.UnixNano), r.Indirect)
		if _, live := objects.Get(r.Object.ID); !live {
			j.Forget(r.Object.ID)
		}
		last, o.records = r.Version, append(o.records, record)
	}
	return nil
}

// Convert returns a function's result for each item. It keeps nil as nil.
func Convert[From, To any](items []From, convert func(From) To) []To {
	if items == nil {
		return nil
	}
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
