package gc

import (
	"time"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/internal/file/saved"
	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

// EventLoop deletes stored Events an hour after their last write, as Kubernetes does,
// but only those beyond keptEvents. So it needs no timer, and a test may still read
// what an operator said a simulated week ago.
var EventLoop = controllers.Definition{Name: "event-expiry", Watches: []*api.Kind{api.Events}, New: func(env *controllers.Env) controllers.Loop {
	return &eventLoop{env: env}
}}

// keptEvents is how many stored Events are kept whatever their age.
const keptEvents = 10_000

type eventLoop struct {
	env     *controllers.Env
	written cow.Table[store.ID, writtenEvent]
	oldest  cow.Set[writtenEvent]
}

type writtenEvent struct {
	at int64
	id store.ID
}

func (e writtenEvent) Less(other writtenEvent) bool {
	return e.at < other.at || e.at == other.at && e.id < other.id
}

func (l *eventLoop) Fork(env *controllers.Env) controllers.Loop {
	return &eventLoop{env, l.written.Clone(), l.oldest.Clone()}
}

func (l *eventLoop) Observe(change *api.Change) {
	if l.forget(change.ID); change.Deleted() || change.Object.GetDeletionTimestamp() != nil {
		return
	}
	if l.note(writtenEvent{l.env.Now().UnixNano(), change.ID}); l.expired() != 0 {
		l.env.Enqueue(change.ID)
	}
}

func (l *eventLoop) note(event writtenEvent) {
	l.written.Set(event.id, event)
	l.oldest.Add(event)
}

func (l *eventLoop) forget(id store.ID) {
	was, _ := l.written.Delete(id)
	l.oldest.Delete(was)
}

// expired returns the next Event to delete, or zero.
func (l *eventLoop) expired() store.ID {
	if first, _ := l.oldest.Min(); l.oldest.Len() > keptEvents && l.env.Now().Sub(time.Unix(0, first.at)) >= api.EventLifetime {
		return first.id
	}
	return 0
}

func (l *eventLoop) Reconcile(store.ID) (never time.Time, err error) {
	for id := l.expired(); id != 0 && err == nil; id = l.expired() {
		err = l.env.Delete(id, journal.Note{})
	}
	return never, err
}

func (l *eventLoop) Save(d *saved.Draft) error {
	for id, event := range l.written.All() {
		d.EventWrites = append(d.EventWrites, saved.Moment{ID: id, At: time.Unix(0, event.at)})
	}
	return nil
}

func (l *eventLoop) Restore(o *saved.Opened) error {
	for _, write := range o.EventWrites {
		if entry, exists := l.env.Store().Get(write.ID); exists && entry.Collection == api.Events.Collection && entry.Object.GetDeletionTimestamp() == nil {
			l.forget(write.ID)
			l.note(writtenEvent{write.At.UnixNano(), write.ID})
		}
	}
	return nil
}
