package api_test

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

var (
	said    = &journal.Reason{Name: "Said", Event: "Normal", Message: "{text}"}
	pulled  = &journal.Reason{Name: "Pulled", Event: "Normal", Message: "Pulled {rest}"}
	started = &journal.Reason{Name: "Started", Event: "Normal", Message: "Started {container}", Follows: &journal.Reason{Name: "Silent", Follows: pulled}}
	running = &journal.Reason{Name: "Running", OfContainer: true, Follows: started}
)

// An eventBench makes records about one object.
type eventBench struct {
	*bench
	about *store.Ref
}

func newEventBench(t *testing.T) eventBench {
	b := newBench(t)
	return eventBench{b, b.create("{apiVersion: v1, kind: ConfigMap, metadata: {name: c, namespace: default}}").Ref}
}

func (b eventBench) note(note journal.Note) { b.Record(b.about, api.Options{Note: note}) }

func (b eventBench) wait(d time.Duration) { require.NoError(b.t, b.cluster.Advance(d)) }

func (b eventBench) watch(after uint64) *store.Cursor {
	cursor, err := b.Watch(b.t.Context(), api.Events, api.Filter{Namespace: "default"}, after)
	require.NoError(b.t, err)
	return cursor
}

func (b eventBench) listed() (events []*corev1.Event) {
	entries, err := b.List(api.Events, api.Filter{Namespace: "default"})
	require.NoError(b.t, err)
	for _, entry := range entries {
		assert.Equal(b.t, entry, b.must(b.Get(api.Events, "default", entry.Name)))
		events = append(events, entry.Object.(*corev1.Event))
	}
	return events
}

func (b eventBench) lines() (lines []string) {
	for _, e := range b.listed() {
		lines = append(lines, fmt.Sprintf("%s x%d over %s", e.Message, e.Count, e.LastTimestamp.Sub(e.FirstTimestamp.Time)))
	}
	return lines
}

func (b eventBench) seen(cursor *store.Cursor) (lines []string) {
	changes, err := cursor.Drain()
	require.NoError(b.t, err)
	for _, change := range changes {
		e := change.Object.(*corev1.Event)
		lines = append(lines, fmt.Sprintf("%s %s x%d", change.Type, e.Message, e.Count))
	}
	return lines
}

func TestOneRecordShowsAsAChainOfEvents(t *testing.T) {
	b := newEventBench(t)
	before := b.Store().Version()
	live := b.watch(before)
	b.note(running.Text("app web:1 (cached)"))
	b.note(running.Text("init web:1 (cached)", 0, 0, 0, 0, 1))
	assert.Equal(t, before+2, b.Store().Version())

	want := []string{"ADDED Pulled web:1 (cached) x1", "ADDED Started app x1", "ADDED Pulled web:1 (cached) x1", "ADDED Started init x1"}
	assert.Equal(t, want, b.seen(live))
	assert.Equal(t, want, b.seen(b.watch(before)))
	assert.Equal(t, want, b.seen(b.watch(0)))
	events, uids := b.listed(), map[types.UID]bool{}
	for i, e := range events {
		uids[e.UID] = true
		assert.Equal(t, []string{"spec.containers{app}", "spec.initContainers{init}"}[i/2], e.InvolvedObject.FieldPath)
	}
	assert.Len(t, uids, 4)

	var file bytes.Buffer
	require.NoError(t, b.cluster.Save(&file))
	loaded, err := kubetick.Load(&file)
	require.NoError(t, err)
	defer loaded.Close()
	again, err := kubetick.List[corev1.Event](loaded)
	require.NoError(t, err)
	assert.Equal(t, events, again)
}

func TestARepeatRaisesTheCount(t *testing.T) {
	b := newEventBench(t)
	b.note(said.Text("a"))
	first := b.Store().Version()
	b.wait(50 * time.Minute)
	live := b.watch(first)
	require.Error(t, b.Atomically(func() error {
		b.note(said.Text("a"))
		return errors.New("undone")
	}))
	b.note(said.Text("a"))
	assert.Equal(t, []string{"MODIFIED a x2"}, b.seen(live))
	assert.Equal(t, []string{"MODIFIED a x2"}, b.seen(b.watch(first)))
	then, err := b.ListAt(api.Events, api.Filter{Namespace: "default"}, first)
	require.NoError(t, err)
	assert.EqualValues(t, 1, then[0].Object.(*corev1.Event).Count)

	b.wait(50 * time.Minute)
	assert.Equal(t, []string{"a x2 over 50m0s"}, b.lines(), "its hour counts from the repeat")
	b.wait(20 * time.Minute)
	assert.Empty(t, b.lines())
	b.note(said.Text("a"))
	assert.Equal(t, []string{"ADDED a x3"}, b.seen(live))
}

func TestSimilarEventsCombineFromTheTenth(t *testing.T) {
	b := newEventBench(t)
	for i := range 12 {
		b.note(said.Text(strconv.Itoa(i)))
		b.wait(2 * time.Minute)
	}
	b.note(said.Text("8"))
	b.wait(11 * time.Minute)
	b.note(said.Text("after a pause"))
	assert.Equal(t, []string{"7 x1 over 0s", "8 x2 over 8m0s", "(combined from similar events): 11 x3 over 4m0s", "after a pause x1 over 0s"}, b.lines()[7:])
}

func TestAWatchAgreesWithAListAfterTheJournalDropsRecords(t *testing.T) {
	b := newEventBench(t)
	live, silent := b.watch(0), &journal.Reason{Name: "Silent"}
	for i := range 3 * journal.Limit / 2 {
		if b.note(silent.Note()); i%1000 == 0 {
			b.note(said.Text("a"))
		}
	}
	changes, err := live.Drain()
	require.NoError(t, err)
	events := b.listed()
	assert.Equal(t, changes[len(changes)-1].Object, events[len(events)-1])
}
