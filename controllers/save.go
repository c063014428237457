package controllers

import (
	"math"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/watch"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/file/saved"
	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/internal/state/private"
	"github.com/kubetick/kubetick/store"
)

type saving = private.Field[saved.Part] //nolint:unused // private.Of reaches it.

// A part is the runner as a saved cluster sees it. A loop that remembers more than it
// can work out from the objects is a [saved.Part] too. Any other is only shown the objects.
type part struct{ *Runner }

func (r part) Save(d *saved.Draft) error {
	for _, env := range r.loops {
		if loop, remembers := env.loop.(saved.Part); remembers {
			if err := loop.Save(d); err != nil {
				return err
			}
		}
		queue := saved.Queue{Loop: env.def.Name, Due: slices.Collect(env.queue.From(0))}
		for id, state := range env.keys.All() {
			key := saved.Key{ID: id, Cause: d.Cause(state.cause), Failures: state.failures, Order: state.timerOrder}
			if state.timerOrder != 0 {
				key.Timer = time.Unix(0, state.timerAt)
			}
			queue.Keys = append(queue.Keys, key)
		}
		if queue.Keys != nil {
			d.Queues = append(d.Queues, queue)
		}
	}
	return nil
}

// Restore resumes the loops that have been added since its last call, and takes their queues out of the file.
func (r part) Restore(o *saved.Opened) error {
	everything := sync.OnceValue(r.everyObjectAdded)
	for _, env := range r.loops[r.restored:] {
		o.Replay = func() {
			added := everything()
			for i := range added {
				if env.watches(added[i].Kind) {
					env.loop.Observe(&added[i])
				}
			}
		}
		if loop, remembers := env.loop.(saved.Part); !remembers {
			o.Replay()
		} else if err := loop.Restore(o); err != nil {
			return err
		}
		env.queue, env.keys = cow.Queue[store.ID]{}, cow.Table[store.ID, keyState]{} // The file knows better.
		if at := slices.IndexFunc(o.Queues, func(q saved.Queue) bool { return q.Loop == env.def.Name }); at >= 0 {
			if err := env.restoreQueue(o, o.Queues[at]); err != nil {
				return err
			}
			o.Queues = slices.Delete(o.Queues, at, at+1)
		}
	}
	r.restored = len(r.loops)
	return nil
}

// everyObjectAdded puts pods last, since one may be older than the owner that adopted it.
func (r part) everyObjectAdded() []api.Change {
	added := make([]api.Change, 0, r.server.Store().Len())
	for _, pods := range []bool{false, true} {
		for _, entry := range r.server.Store().All() {
			if (entry.Collection == api.Pods.Collection) == pods {
				added = append(added, api.Change{Change: store.Change{Entry: entry, Type: watch.Added}, Kind: r.server.KindIn(entry.Collection)})
			}
		}
	}
	return added
}

func (e *Env) restoreQueue(o *saved.Opened, queue saved.Queue) error {
	for _, key := range queue.Keys {
		state := keyState{cause: o.Cause(key.Cause), failures: key.Failures}
		_, twice := e.keys.Get(key.ID)
		if key.Order != 0 {
			state.timerAt, state.timerOrder = key.Timer.UnixNano(), key.Order
			_, taken := e.runner.timers.Swap(timer{state.timerAt, key.Order, e.index, key.ID})
			twice, e.runner.set = twice || taken, max(e.runner.set, key.Order)
		}
		if twice || key.Failures > maxFailures || key.Order > math.MaxInt64 {
			return saved.Invalid("the queue of the loop %s has a key or a timer twice, or a count out of range", queue.Loop)
		}
		e.keys.Set(key.ID, state)
	}
	for _, id := range queue.Due {
		state := e.keys.Edit(id)
		e.push(id, state, state.cause)
	}
	return nil
}
