package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"sort"
	"strconv"
	"sync"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/watch"
)

const (
	// HistoryLimit and HistoryBytes bound the changes that each collection keeps for watches to resume from.
	HistoryLimit, HistoryBytes = 2048, 32 << 20
	// BacklogLimit and BacklogBytes bound the unread events that a cursor holds before it expires.
	BacklogLimit, BacklogBytes = 250_000, 128 << 20
)

// LimitHistory makes a collection keep fewer changes than [HistoryLimit], but at least one.
func (s *Store) LimitHistory(collection string, changes int) {
	s.collection(collection).historyLimit = min(max(changes, 1), HistoryLimit)
}

// Deleted reports whether the change removed the object.
func (c *Change) Deleted() bool { return c.Type == watch.Deleted }

// An Event is a change as one watch sees it: an object that starts to match the
// query is Added, and one that stops is Deleted.
type Event struct {
	Type   watch.EventType
	Object Object

	bytes int
}

// A Cursor holds, in order, the changes that match a query until they are read.
// It never blocks a writer, and is safe for concurrent use.
type Cursor struct {
	query Query
	ctx   context.Context
	stop  context.CancelFunc
	ready chan struct{}

	mu      sync.Mutex
	unread  []Event
	initial int // How many of the unread events came from Prepend, which are no backlog.
	bytes   int // Of the unread events.
	expired bool
}

// Watch returns a cursor on the changes after a version; [Store.Version] means
// from now. If the history no longer reaches back that far the error is Expired.
// The cursor ends with its context.
func (s *Store) Watch(ctx context.Context, q Query, after uint64) (*Cursor, error) {
	changes, err := s.since(q.Collection, after)
	if err != nil {
		return nil, err
	}
	cursor := &Cursor{query: q, ready: make(chan struct{}, 1)}
	cursor.ctx, cursor.stop = context.WithCancel(ctx)
	for change := range changes {
		cursor.Offer(&change)
	}
	s.subscribe(cursor)
	return cursor, nil
}

// since yields a collection's changes after a version.
func (s *Store) since(collectionName string, version uint64) (iter.Seq[Change], error) {
	c := cmp.Or(s.collections[collectionName], &collection{})
	if oldest := max(c.forgotten, s.oldest); version < oldest {
		return nil, apierrors.NewResourceExpired(fmt.Sprintf("too old resource version: %d (%d)", version, oldest))
	}
	if version > s.version {
		return nil, apierrors.NewResourceExpired(fmt.Sprintf("too large resource version: %d (%d)", version, s.version))
	}
	return c.history.From(sort.Search(c.history.Len(), func(i int) bool { return c.history.At(i).Version > version })), nil
}

// SelectAt returns the objects that a query picked at a version, in a repeatable
// order. If the history no longer reaches back that far the error is Expired.
func (s *Store) SelectAt(q Query, version uint64) (entries []Entry, err error) {
	changes, err := s.since(q.Collection, version)
	if err != nil {
		return nil, err
	}
	s.listed = max(s.listed, version)
	changed := map[ID]bool{}
	for change := range changes {
		if !changed[change.ID] && change.Old != nil && q.Matches(change.Old) {
			entries = append(entries, Entry{change.Ref, change.Old, change.OldController})
		}
		changed[change.ID] = true
	}
	for entry := range s.Select(q) {
		if !changed[entry.ID] {
			entries = append(entries, entry)
		}
	}
	return entries, nil
}

// Offer adds a change to this cursor alone, if it concerns its query.
func (c *Cursor) Offer(change *Change) {
	was := change.Old != nil && c.query.Matches(change.Old)
	is := !change.Deleted() && c.query.Matches(change.Object)
	switch {
	case was && is:
		c.Append(Event{watch.Modified, change.Object, change.bytes})
	case is:
		c.Append(Event{watch.Added, change.Object, change.bytes})
	case was:
		c.Append(Event{watch.Deleted, change.Parting(), change.bytes})
	}
}

// Parting returns the state before a change, at the change's version. As in Kubernetes,
// that is what a client sees of an object that is deleted or stops matching its watch.
func (c *Change) Parting() Object {
	last := ShallowCopy(c.Old)
	last.SetResourceVersion(strconv.FormatUint(c.Version, 10))
	return last
}

// Append adds an event, such as a bookmark, after the unread ones.
func (c *Cursor) Append(event Event) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.bytes += event.bytes
	if c.expired = c.expired || len(c.unread) >= BacklogLimit+c.initial || c.bytes > BacklogBytes; c.expired {
		c.unread = nil
	} else {
		c.unread = append(c.unread, event)
	}
	select {
	case c.ready <- struct{}{}:
	default:
	}
}

// Prepend puts objects, as Added, before the unread events. It is how a watch starts with the present state.
func (c *Cursor) Prepend(entries []Entry) {
	events := make([]Event, len(entries))
	for i, entry := range entries {
		events[i] = Event{Type: watch.Added, Object: entry.Object}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.unread, c.initial = append(events, c.unread...), len(events)
}

// SortUnread puts the unread events in order of version, after [Cursor.Offer] has added past ones.
func (c *Cursor) SortUnread() {
	c.mu.Lock()
	defer c.mu.Unlock()
	slices.SortStableFunc(c.unread, func(a, b Event) int {
		x, y := a.Object.GetResourceVersion(), b.Object.GetResourceVersion()
		return cmp.Or(len(x)-len(y), cmp.Compare(x, y))
	})
}

// Stop ends the cursor, as the end of its context does.
func (c *Cursor) Stop() { c.stop() }

// Done is closed once the cursor has been stopped.
func (c *Cursor) Done() <-chan struct{} { return c.ctx.Done() }

func (c *Cursor) ended() bool { return c.ctx.Err() != nil }

// Drain returns the unread events at once. The error is the context's once the cursor has
// ended, and Expired once it has fallen [BacklogLimit] events or [BacklogBytes] behind.
func (c *Cursor) Drain() ([]Event, error) { return c.take(math.MaxInt, math.MaxInt) }

// Wait blocks until there is an error or an event, and returns only a few. A reader
// that gets stuck then holds little, and the rest is let go when the cursor expires.
func (c *Cursor) Wait() ([]Event, error) {
	const fewEvents, fewBytes = 32, 1 << 20
	for {
		if events, err := c.take(fewEvents, fewBytes); len(events) > 0 || err != nil {
			return events, err
		}
		select {
		case <-c.ready:
		case <-c.Done():
		}
	}
}

// take returns the oldest unread events, until it has enough by number or by bytes.
func (c *Cursor) take(count, bytes int) ([]Event, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case c.ended():
		c.unread = nil
		return nil, c.ctx.Err()
	case c.expired:
		return nil, apierrors.NewResourceExpired(fmt.Sprintf("the watch fell more than %d events or %d MiB behind; list again", BacklogLimit, BacklogBytes>>20))
	}
	n, taken := 0, 0
	for ; n < min(count, len(c.unread)) && taken < bytes; n++ {
		taken += c.unread[n].bytes
	}
	events := c.unread
	if c.unread = nil; n < len(events) {
		c.unread = events[n:]
		head := events[:n]
		events = slices.Clone(head)
		clear(head)
	}
	c.initial, c.bytes = max(0, c.initial-n), c.bytes-taken
	return events, nil
}

// Channel starts a goroutine that sends the cursor's events, and closes the
// channel when the cursor ends. Expiry is a last event of type Error, with a Status.
func (c *Cursor) Channel() <-chan watch.Event {
	return Pump(c, func(e Event) watch.Event { return watch.Event{Type: e.Type, Object: e.Object} },
		func(expired *apierrors.StatusError) watch.Event {
			return watch.Event{Type: watch.Error, Object: &expired.ErrStatus}
		})
}

// Pump is [Cursor.Channel] for a channel of any type.
func Pump[T any](c *Cursor, convert func(Event) T, expire func(*apierrors.StatusError) T) <-chan T {
	out := make(chan T)
	send := func(value T) bool {
		select {
		case out <- value:
			return true
		case <-c.Done():
			return false
		}
	}
	go func() {
		defer close(out)
		defer c.Stop()
		for {
			events, err := c.Wait()
			if err != nil {
				if expired := (*apierrors.StatusError)(nil); errors.As(err, &expired) {
					send(expire(expired))
				}
				return
			}
			for _, event := range events {
				if !send(convert(event)) {
					return
				}
			}
		}
	}()
	return out
}
