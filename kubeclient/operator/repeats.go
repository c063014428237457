package operator

import (
	"iter"
	"slices"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/object/similar"
	"github.com/kubetick/kubetick/store"
)

// A recorder remembers nothing. It finds repeats among the stored Events, so it merges alike in a fork and after loading.

var eventIndex = &store.Index{Keys: func(obj store.Object) []string {
	e := obj.(*corev1.Event)
	return []string{repeatKey(e), periodKey(e, e.LastTimestamp.Time)}
}}

func eventsUnder(objects *store.Store, key string) []store.Entry {
	return objects.List(store.Query{Collection: api.Events.Collection, Index: eventIndex, Key: key})
}

func similarKey(e *corev1.Event, more ...string) string {
	about := e.InvolvedObject
	return strings.Join(append([]string{e.Source.Component, about.Kind, about.Namespace, about.Name, string(about.UID), e.Type, e.Reason}, more...), "\x00")
}

func isCombined(e *corev1.Event) bool { return strings.HasPrefix(e.Message, similar.Prefix) }

// repeatKey is the same for an Event and one that raises its count.
func repeatKey(e *corev1.Event) string {
	if isCombined(e) {
		return similarKey(e)
	}
	return similarKey(e, e.InvolvedObject.FieldPath, e.Message)
}

// periodKey files similar Events by when they were last seen, so that the recent ones are found without the old.
func periodKey(e *corev1.Event, at time.Time) string {
	return similarKey(e, strconv.FormatInt(at.Truncate(similar.Pause).Unix(), 10))
}

// combines reports whether a new Event goes to the combined one.
func combines(objects *store.Store, event *corev1.Event, now time.Time) bool {
	var apart []string
	begun := false // The run has a combined Event, so it is full, though its first messages may be too old to be found.
	for earlier := range runBefore(objects, event, now) {
		switch {
		case earlier.Message == event.Message:
			return false
		case isCombined(earlier):
			begun = true
		case !slices.Contains(apart, earlier.Message):
			apart = append(apart, earlier.Message)
		}
		if similar.Combines(apart, event.Message) {
			return true
		}
	}
	return begun
}

// runBefore yields the Events that are similar to one, by when they were last seen, back to the first long pause.
func runBefore(objects *store.Store, event *corev1.Event, now time.Time) iter.Seq[*corev1.Event] {
	lastSeen := func(e store.Entry) time.Time { return e.Object.(*corev1.Event).LastTimestamp.Time }
	return func(yield func(*corev1.Event) bool) {
		for period, reached := now, now; reached.Sub(period) < 2*similar.Pause; period = period.Add(-similar.Pause) {
			entries := eventsUnder(objects, periodKey(event, period))
			slices.SortStableFunc(entries, func(a, b store.Entry) int { return lastSeen(b).Compare(lastSeen(a)) })
			for _, entry := range entries {
				if reached.Sub(lastSeen(entry)) > similar.Pause || !yield(entry.Object.(*corev1.Event)) {
					return
				}
				reached = lastSeen(entry)
			}
		}
	}
}
