package api

import (
	"slices"

	"k8s.io/apimachinery/pkg/watch"

	"github.com/kubetick/kubetick/internal/object/meaning"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

// The plain entries for writes that bring no note. Their text is the kind.
var (
	created       = &journal.Reason{Name: "Create", Meaning: meaning.Creates, PlainText: true, Message: "Created {text} {name}"}
	updated       = &journal.Reason{Name: "Update", PlainText: true, Message: "Updated {text} {name}"}
	updatedStatus = &journal.Reason{Name: "UpdateStatus", PlainText: true, Message: "Updated the status of {text} {name}"}
	deleted       = &journal.Reason{Name: "Delete", Meaning: meaning.Deletes, PlainText: true, Message: "Deleted {text} {name}"}
)

// recordWrite journals a write, and returns the record that stands for it.
func (s *Server) recordWrite(kind *Kind, change *store.Change, o *Options) *journal.Record {
	note, record := o.Note, o.Cause
	if note.Reason == nil && !o.BuiltIn && kind != Events {
		note = plainNote(kind, change, o)
	}
	if note.Reason != nil {
		record = s.record(change.Ref, note, o)
	}
	if change.Deleted() {
		s.journal.Forget(change.ID)
	}
	return record
}

// plainNote says what an update changed, so that a client's patch reads as what its user did.
func plainNote(kind *Kind, change *store.Change, o *Options) journal.Note {
	reason := plainReason(change, o)
	if reason == updated {
		if edits := describeEdits(change.Old, change.Object); edits != "" {
			return (&journal.Reason{Name: updated.Name, PlainText: true, Message: "Updated " + kind.Singular + " {name}", Detail: "{text}"}).Text(edits)
		}
	}
	return reason.Text(kind.Singular)
}

func plainReason(change *store.Change, o *Options) *journal.Reason {
	switch {
	case change.Type == watch.Added:
		return created
	case change.Deleted() || change.Old.GetDeletionTimestamp() == nil && change.Object.GetDeletionTimestamp() != nil:
		return deleted
	case o.Subresource == "status":
		return updatedStatus
	default:
		return updated
	}
}

// Record journals a decision about an object that involves no write, such as a failure.
func (s *Server) Record(about *store.Ref, o Options) *journal.Record {
	record := s.record(about, o.Note, &o)
	if _, live := s.store.Get(about.ID); !live {
		s.journal.Forget(about.ID)
	}
	return record
}

func (s *Server) record(object *store.Ref, note journal.Note, o *Options) *journal.Record {
	r := &journal.Record{Version: s.store.TakeVersion(), Actor: o.manager(), Subject: o.Subject, Object: object, Cause: o.Cause}
	if r.Subject == nil {
		r.Subject = object
	}
	s.journal.Add(r, note, s.Now())
	if s.store.Watched(Events.Collection, eventNamespace(r)) && mayHaveEvents(r) {
		s.announceEvents(r)
	}
	switch {
	case len(s.tracers) == 0:
	case s.held != nil:
		*s.held = append(*s.held, func() { s.trace(r) })
	default:
		s.trace(r)
	}
	return r
}

func (s *Server) trace(r *journal.Record) {
	for _, tracer := range s.tracers {
		(*tracer)(r)
	}
}

// Trace calls a function with each new record, until stop is called. It may read, but not write.
func (s *Server) Trace(tracer func(*journal.Record)) (stop func()) {
	s.tracers = append(s.tracers, &tracer)
	return func() {
		s.tracers = slices.DeleteFunc(slices.Clone(s.tracers), func(t *func(*journal.Record)) bool { return t == &tracer })
	}
}
