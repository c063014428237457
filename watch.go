package kubetick

import (
	"context"
	"fmt"
	"strconv"
	"sync"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/store"
)

// An Event is one change that a watch saw. An object that starts to match the
// watch's selectors is Added, and one that stops is Deleted.
type Event[T any] struct {
	Type   watch.EventType
	Object *T
	// Err is set, with the type Error, on the last event of a channel whose watch has expired.
	Err error
}

// A Watcher holds changes, in order, until they are read, either by
// [Watcher.Drain] or from [Watcher.Events]. It never slows the cluster, and
// expires if it falls [store.BacklogLimit] events or [store.BacklogBytes] behind.
type Watcher[T any] struct {
	cursor  *store.Cursor
	closed  <-chan struct{}
	convert func(store.Event) Event[T]
	channel func() <-chan Event[T]
}

// After makes a watch resume from a resource version instead of starting with the
// objects that exist. If that is too long ago, the error is Expired.
func After(resourceVersion string) ListOption {
	return func(l *listing) (err error) {
		if l.after, err = strconv.ParseUint(resourceVersion, 10, 64); err != nil {
			return apierrors.NewBadRequest(fmt.Sprintf("%q is not a resource version", resourceVersion))
		}
		return nil
	}
}

// Watch follows the objects of a type, starting with those that exist, until the context ends.
func Watch[T any, P Pointer[T]](ctx context.Context, c *Cluster, options ...ListOption) (*Watcher[T], error) {
	l, err := c.listing(options)
	if err != nil {
		return nil, err
	}
	var kind *api.Kind
	w := &Watcher[T]{closed: c.Done()}
	if err := c.writing(func() (err error) {
		if kind, err = c.kindOfType(P(nil)); err == nil {
			w.cursor, err = c.server.Watch(ctx, kind, l.Filter, l.after)
		}
		return err
	}); err != nil {
		return nil, err
	}
	w.convert = func(e store.Event) Event[T] {
		obj, err := copyOut[T, P](kind, e.Object)
		return Event[T]{e.Type, obj, err}
	}
	w.channel = sync.OnceValue(func() <-chan Event[T] {
		return store.Pump(w.cursor, w.convert,
			func(expired *apierrors.StatusError) Event[T] { return Event[T]{Type: watch.Error, Err: expired} })
	})
	return w, nil
}

// Drain returns the unread events at once, with no goroutine. It fails once the watch has ended.
func (w *Watcher[T]) Drain() ([]Event[T], error) {
	unread, err := w.cursor.Drain()
	if err != nil {
		select {
		case <-w.closed:
			err = ErrClosed
		default:
		}
	}
	events := make([]Event[T], len(unread))
	for i, event := range unread {
		events[i] = w.convert(event)
	}
	return events, err
}

// Events returns a channel of the events, which is closed when the watch ends.
func (w *Watcher[T]) Events() <-chan Event[T] { return w.channel() }

// Stop ends the watch.
func (w *Watcher[T]) Stop() { w.cursor.Stop() }
