package api

import (
	"cmp"
	"fmt"
	"iter"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/kubetick/kubetick/internal/state/stable"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

// The built-in loops' Events are not stored: they are rendered from the journal
// when somebody looks, so looking changes nothing. Each occurrence is an Event of
// its own, where Kubernetes would raise the count of an earlier one.

// EventLifetime is how long Kubernetes keeps an Event.
const EventLifetime = time.Hour

func eventNamespace(r *journal.Record) string {
	return cmp.Or(r.Subject.Namespace, metav1.NamespaceDefault)
}

// eventRecords yields the records after a version that are still listed as Events.
func (s *Server) eventRecords(after uint64) iter.Seq[*journal.Record] {
	oldest := s.Now().Add(-EventLifetime)
	return func(yield func(*journal.Record) bool) {
		for r := range s.journal.After(after) {
			if r.Reason().Event != "" && !r.Time().Before(oldest) && !yield(r) {
				return
			}
		}
	}
}

// journalEvents returns the Events up to a version that a query picks. Their entries have no ID.
func (s *Server) journalEvents(q *store.Query, version uint64) (entries []store.Entry) {
	for r := range s.eventRecords(0) {
		if r.Version <= version && (q.Namespace == "" || q.Namespace == eventNamespace(r)) {
			if change := s.eventChange(r); q.Matches(change.Object) {
				entries = append(entries, change.Entry)
			}
		}
	}
	return entries
}

func (s *Server) journalEvent(namespace, name string) (store.Entry, bool) {
	version, _ := strconv.ParseUint(name[strings.LastIndex(name, ".")+1:], 16, 64)
	for r := range s.eventRecords(version - 1) {
		entry := s.eventChange(r).Entry
		return entry, entry.Name == name && entry.Namespace == namespace
	}
	return store.Entry{}, false
}

func (s *Server) eventChange(r *journal.Record) *store.Change {
	at, reason, random := metav1.NewTime(r.Time().Truncate(time.Second)), r.Reason(), stable.Text(r.Version, string(r.Subject.UID))
	event := &corev1.Event{
		TypeMeta: Events.typeMeta,
		ObjectMeta: metav1.ObjectMeta{
			Namespace: eventNamespace(r), Name: fmt.Sprintf("%s.%016x", r.Subject.Name, r.Version),
			UID:             types.UID(fmt.Sprintf("%08x-0000-4000-8000-%012x", random>>32, r.Version)),
			ResourceVersion: strconv.FormatUint(r.Version, 10), CreationTimestamp: at,
		},
		InvolvedObject: corev1.ObjectReference{Namespace: r.Subject.Namespace, Name: r.Subject.Name, UID: r.Subject.UID},
		Type:           reason.Event, Reason: reason.Name, Message: r.Message(),
		Source: corev1.EventSource{Component: r.Actor}, ReportingController: r.Actor,
		FirstTimestamp: at, LastTimestamp: at, Count: 1,
	}
	if kind := s.KindIn(r.Subject.Collection); kind != nil {
		event.InvolvedObject.APIVersion, event.InvolvedObject.Kind = kind.typeMeta.APIVersion, kind.Kind
	}
	ref := &store.Ref{Collection: Events.Collection, Namespace: event.Namespace, Name: event.Name, UID: event.UID}
	return &store.Change{Entry: store.Entry{Ref: ref, Object: event}, Type: watch.Added, Version: r.Version}
}
