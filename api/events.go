package api

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/internal/object/similar"
	"github.com/kubetick/kubetick/internal/state/stable"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/selector"
	"github.com/kubetick/kubetick/store"
)

// The built-in loops' Events are not stored: they are rendered from the journal
// when somebody looks, so looking changes nothing.

// EventLifetime is how long Kubernetes keeps an Event.
const EventLifetime = time.Hour

func eventNamespace(r *journal.Record) string {
	return cmp.Or(r.Subject.Namespace, metav1.NamespaceDefault)
}

func mayHaveEvents(r *journal.Record) bool {
	return r.Reason().Event != "" || r.Reason().Follows != nil
}

func (s *Server) outlived(r *journal.Record) bool {
	return s.Now().Sub(r.Time()) > EventLifetime && (!r.Reason().Recurs || !s.stuck(r.Subject))
}

func (s *Server) stuck(subject *store.Ref) bool {
	entry, _ := s.store.Get(subject.ID)
	pod, isPod := entry.Object.(*corev1.Pod)
	return isPod && !pods.Ready(pod) && !pods.Finished(pod)
}

// replayEvents reports each series as it was after each occurrence in a span of versions that has not
// expired. Of the filter it heeds only the namespace and the name of the involved object, to save work.
func (s *Server) replayEvents(f Filter, after, until uint64, report func(*series)) {
	name, named := f.Fields.Exactly("involvedObject.name")
	subjects, start := map[store.Ref]bool{}, until
	for r := range s.journal.After(after) {
		if r.Version <= until && !s.outlived(r) && mayHaveEvents(r) && (!named || name == r.Subject.Name) && (f.Namespace == "" || f.Namespace == eventNamespace(r)) {
			subjects[*r.Subject], start = true, min(start, beforeEra(r.Version))
		}
	}
	var c correlator
	for r := range s.journal.After(start) {
		if r.Version <= until && subjects[*r.Subject] {
			c.add(r, func(e *series) {
				if r.Version > after && !s.outlived(r) {
					report(e)
				}
			})
		}
	}
}

// journalEvents returns the Events, as they were at a version, that a filter and its query pick. Their entries have no ID.
func (s *Server) journalEvents(f Filter, q *store.Query, version uint64) (entries []store.Entry) {
	var listed []*series
	seen := map[*series]bool{}
	s.replayEvents(f, 0, version, func(e *series) {
		if !seen[e] {
			seen[e], listed = true, append(listed, e)
		}
	})
	for _, e := range listed {
		if entry := s.eventEntry(e); q.Matches(entry.Object) {
			entries = append(entries, entry)
		}
	}
	return entries
}

func (s *Server) journalEvent(namespace, name string) (store.Entry, bool) {
	subject := name[:max(0, strings.LastIndex(name, "."))]
	f := Filter{Namespace: namespace, Fields: selector.Fields{{Path: "involvedObject.name", Value: subject}}}
	for _, entry := range s.journalEvents(f, &store.Query{}, s.store.Version()) {
		if entry.Name == name && entry.Namespace == namespace {
			return entry, true
		}
	}
	return store.Entry{}, false
}

// announceEvents shows watches the Events of the newest record. It first catches up on those that nobody watched.
func (s *Server) announceEvents(newest *journal.Record) {
	for r := range s.journal.After(max(s.announced.version, beforeEra(newest.Version))) {
		s.announced.add(r, func(e *series) {
			if r == newest {
				s.store.Announce(s.eventChange(e))
			}
		})
	}
}

func (s *Server) eventChange(e *series) *store.Change {
	change := &store.Change{Entry: s.eventEntry(e), Type: watch.Added, Version: e.last.Version}
	if !e.added {
		change.Type, change.Old = watch.Modified, change.Object // A repeat changes nothing that a watch can select by.
	}
	return change
}

func (s *Server) eventEntry(e *series) store.Entry {
	stamp := func(r *journal.Record) metav1.Time { return metav1.NewTime(r.Time().Truncate(time.Second)) }
	subject, actor := e.first.Subject, e.first.Actor
	event := &corev1.Event{
		TypeMeta: Events.typeMeta,
		ObjectMeta: metav1.ObjectMeta{
			Namespace: eventNamespace(e.first), Name: fmt.Sprintf("%s.%016x", subject.Name, e.first.Version),
			UID:             types.UID(fmt.Sprintf("%08x-%04x-4000-8000-%012x", stable.Text(e.first.Version, string(subject.UID))>>32, e.position, e.created.Version)),
			ResourceVersion: strconv.FormatUint(e.last.Version, 10), CreationTimestamp: stamp(e.created),
		},
		InvolvedObject: corev1.ObjectReference{Namespace: subject.Namespace, Name: subject.Name, UID: subject.UID, FieldPath: e.FieldPath},
		Type:           e.Type, Reason: e.Reason, Message: e.Message,
		Source: corev1.EventSource{Component: actor}, ReportingController: actor,
		FirstTimestamp: stamp(e.first), LastTimestamp: stamp(e.last), Count: e.count,
	}
	if e.position > 0 {
		event.Name += strconv.FormatInt(int64(e.position), 16) // One more digit keeps the names in order.
	}
	if e.combined {
		event.Message, event.ReportingController = similar.Prefix+e.Message, ""
	}
	if kind := s.KindIn(subject.Collection); kind != nil {
		event.InvolvedObject.APIVersion, event.InvolvedObject.Kind = kind.typeMeta.APIVersion, kind.Kind
	}
	return store.Entry{Ref: &store.Ref{Collection: Events.Collection, Namespace: event.Namespace, Name: event.Name, UID: event.UID}, Object: event}
}
