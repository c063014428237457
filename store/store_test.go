package store_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/kubetick/kubetick/selector"
	"github.com/kubetick/kubetick/store"
)

func secret(name, colour string) *corev1.Secret {
	return &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: name, Labels: map[string]string{"colour": colour}}}
}

func Example() {
	s := store.New(1)
	red, _ := s.Watch(context.Background(), store.Query{Collection: "secrets", Labels: selector.FromMap(map[string]string{"colour": "red"})}, s.Version())

	created, _ := s.Create("secrets", secret("key", "red"), 0)
	next := store.ShallowCopy(created.Object)
	next.SetLabels(map[string]string{"colour": "blue"})
	_, _ = s.Update(created.ID, next, 0)

	events, _ := red.Drain()
	for _, event := range events {
		fmt.Println(event.Type, event.Object.GetName(), "at version", event.Object.GetResourceVersion())
	}
	// Output:
	// ADDED key at version 1
	// DELETED key at version 2
}

var byColour = &store.Index{Keys: func(obj store.Object) []string { return []string{obj.GetLabels()["colour"]} }}

func coloured(s *store.Store, colour string) (names []string) {
	for _, entry := range s.List(store.Query{Collection: "secrets", Index: byColour, Key: colour}) {
		names = append(names, entry.Name)
	}
	return names
}

func TestConflictsIndexesAndSnapshots(t *testing.T) {
	s := store.New(1)
	b, _ := s.Create("secrets", secret("b", "red"), 0)
	a, _ := s.Create("secrets", secret("a", "red"), 0)
	_, err := s.Create("secrets", secret("a", "blue"), 0)
	assert.True(t, apierrors.IsAlreadyExists(err))
	assert.Equal(t, []string{"a", "b"}, coloured(s, "red"))

	snapshot := s.Snapshot()
	_, err = s.Update(a.ID, secret("a", "blue"), 0)
	require.NoError(t, err)
	_, err = s.Update(a.ID, store.ShallowCopy(a.Object), 0)
	assert.True(t, apierrors.IsConflict(err))
	s.Delete(b.ID)
	assert.Empty(t, coloured(s, "red"))
	assert.Equal(t, []string{"a"}, coloured(s, "blue"))
	assert.Equal(t, []string{"a", "b"}, coloured(snapshot, "red"))
}

func TestOwnersAreFoundByAnyUID(t *testing.T) {
	for _, uid := range []types.UID{"", "from-elsewhere"} {
		s, given := store.New(7), secret("owner", "")
		given.UID = uid
		owner, _ := s.Create("secrets", given, 0)
		child := secret("child", "")
		child.OwnerReferences = []metav1.OwnerReference{*metav1.NewControllerRef(given, given.GroupVersionKind())}
		created, _ := s.Create("secrets", child, 0)
		assert.Equal(t, owner.ID, created.Controller)
		s.Delete(owner.ID)
		assert.Equal(t, []store.Entry{created.Entry}, slices.Collect(s.Dependents(s.IDOf(owner.UID))))
		assert.Zero(t, store.New(8).IDOf(owner.UID))
	}
}

func TestAtomically(t *testing.T) {
	s := store.New(1)
	cursor, _ := s.Watch(t.Context(), store.Query{Collection: "secrets"}, 0)
	for _, outcome := range []error{errors.New("refused"), nil} {
		assert.Equal(t, outcome, s.Atomically(func() error {
			_, err := s.Create("secrets", secret("a", "red"), 0)
			require.NoError(t, err)
			unread, _ := cursor.Drain()
			assert.Empty(t, unread)
			return outcome
		}))
	}
	events, _ := cursor.Drain()
	require.Len(t, events, 1)
	assert.Equal(t, "1", events[0].Object.GetResourceVersion())
}

func TestWatchesExpire(t *testing.T) {
	s, all := store.New(1), store.Query{Collection: "secrets"}
	slow, _ := s.Watch(t.Context(), all, 0)
	created, _ := s.Create("secrets", secret("a", "red"), 0)
	for range store.BacklogLimit {
		next := store.ShallowCopy(created.Object)
		next.SetResourceVersion("")
		_, _ = s.Update(created.ID, next, 0)
	}
	events := slow.Channel()
	last := <-events
	assert.Equal(t, watch.Error, last.Type)
	assert.True(t, apierrors.IsResourceExpired(apierrors.FromObject(last.Object)))
	_, open := <-events
	assert.False(t, open)

	_, err := s.Watch(t.Context(), all, s.Version()-store.HistoryLimit-1)
	assert.True(t, apierrors.IsResourceExpired(err))
	resumed, err := s.Watch(t.Context(), all, s.Version()-store.HistoryLimit)
	require.NoError(t, err)
	unread, _ := resumed.Drain()
	assert.Len(t, unread, store.HistoryLimit)
	resumed.Stop()
	_, err = resumed.Wait()
	require.ErrorIs(t, err, context.Canceled)
}
