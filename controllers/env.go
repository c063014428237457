package controllers

import (
	"cmp"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/clock"
	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

const (
	firstRetry  = 5 * time.Millisecond
	lastRetry   = 1000 * time.Second
	maxFailures = 32 // Where counting stops, so that doubling cannot overflow.
)

// Env is what one loop works with: the server, and its own queue.
//
// Its writes are signed by the loop, made on behalf of the object that is being
// reconciled, and caused by whatever queued that. One with a zero note leaves no record.
type Env struct {
	Server *api.Server

	runner *Runner
	def    Definition
	index  int
	loop   Loop
	queue  cow.Queue[store.ID]
	keys   cow.Table[store.ID, keyState]
}

// A keyState exists while a key is queued, has a timer or has failed.
type keyState struct {
	cause      *journal.Record
	timerAt    int64
	timerOrder uint64 // Zero if there is no timer.
	failures   uint8
	queued     bool
}

func (e *Env) watches(kind *api.Kind) bool {
	return e.def.Watches == nil || slices.Contains(e.def.Watches, kind)
}

// Enqueue asks for a key to be reconciled. It ignores the zero ID, and the key
// that this loop is reconciling, since a loop knows of its own writes.
func (e *Env) Enqueue(key store.ID) {
	if key != 0 && !e.Reconciling(key) {
		e.push(key, e.keys.Edit(key), e.runner.cause)
	}
}

// Again queues the key that is being reconciled, to run once more after this pass.
func (e *Env) Again() { e.push(e.runner.key, e.keys.Edit(e.runner.key), e.runner.cause) }

// Reconciling reports whether this loop is in the middle of reconciling a key.
func (e *Env) Reconciling(key store.ID) bool { return e.runner.running == e && e.runner.key == key }

func (e *Env) push(key store.ID, state *keyState, cause *journal.Record) {
	if !state.queued {
		state.queued, state.cause = true, cause
		e.queue.Push(key)
	}
}

// forget drops the timer of a deleted object.
func (e *Env) forget(key store.ID) {
	_, ownKeys := e.loop.(Namer)
	if state, ok := e.keys.Get(key); ok && !state.queued && !ownKeys {
		e.clear(key)
	}
}

func (e *Env) clear(key store.ID) keyState {
	state, _ := e.keys.Delete(key)
	if state.timerOrder != 0 {
		e.runner.timers.Delete(timer{at: state.timerAt, order: state.timerOrder})
	}
	return state
}

func (e *Env) reconcile(key store.ID) error {
	r, was := e.runner, e.clear(key)
	r.running, r.key, r.cause = e, key, was.cause
	defer func() { r.running, r.cause = nil, nil }()
	wake, err := e.loop.Reconcile(key)
	var failures uint8
	if err != nil {
		failures = min(was.failures+1, maxFailures)
		wake = Earliest(wake, e.Now().Add(min(firstRetry<<(failures-1), lastRetry)))
	}
	if wake.IsZero() || wake.After(clock.End) {
		return err
	}
	state := e.keys.Edit(key)
	state.failures = failures
	if !wake.After(e.Now()) {
		e.push(key, state, was.cause)
		return err
	}
	r.set++
	state.timerAt, state.timerOrder = wake.UnixNano(), r.set
	if !state.queued {
		state.cause = was.cause
	}
	r.timers.Add(timer{state.timerAt, r.set, e.index, key})
	return err
}

func (e *Env) nameOf(key store.ID) string {
	if namer, ok := e.loop.(Namer); ok {
		return namer.NameOf(key)
	}
	entry, ok := e.Store().Get(key)
	if !ok {
		return "a deleted object"
	}
	name := entry.Name
	if entry.Namespace != "" {
		name = entry.Namespace + "/" + name
	}
	return e.Server.KindIn(entry.Collection).Qualified() + " " + name
}

// Earliest returns the earlier of two wake-ups, where the zero time is never.
func Earliest(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}

// Get returns an object if it exists and has this type.
func Get[T store.Object](e *Env, id store.ID) (T, bool) {
	entry, _ := e.Store().Get(id)
	obj, ok := entry.Object.(T)
	return obj, ok
}

// Loop returns the runner's loop that has a name, or nil.
func (e *Env) Loop(name string) Loop { return e.runner.Loop(name) }

// Store returns the objects, for reading.
func (e *Env) Store() *store.Store { return e.Server.Store() }

// Now returns the simulated time.
func (e *Env) Now() time.Time { return e.Server.Now() }

// Stamp returns the time as objects hold it, in whole seconds.
func (e *Env) Stamp() metav1.Time { return e.Server.Stamp() }

// Cause returns the record that led to the present reconcile.
func (e *Env) Cause() *journal.Record { return e.runner.cause }

// Options returns the options of a write by this loop, for calls that Env does not wrap.
func (e *Env) Options(note journal.Note) api.Options {
	subject, _ := e.Store().Get(e.runner.key)
	return api.Options{Manager: cmp.Or(e.def.Actor, e.def.Name), BuiltIn: true, Note: note, Subject: subject.Ref, Cause: e.runner.cause}
}

// Create adds an object.
func (e *Env) Create(obj store.Object, note journal.Note) (store.Entry, error) {
	return e.Server.Create(obj, e.Options(note))
}

// Update replaces an object with a changed shallow copy.
func (e *Env) Update(id store.ID, obj store.Object, note journal.Note) (store.Entry, error) {
	return e.Server.Update(id, obj, e.Options(note))
}

// UpdateStatus is [Env.Update] for the status subresource.
func (e *Env) UpdateStatus(id store.ID, obj store.Object, note journal.Note) (store.Entry, error) {
	o := e.Options(note)
	o.Subresource = "status"
	return e.Server.Update(id, obj, o)
}

// Delete deletes an object gracefully, and its dependents in the background.
func (e *Env) Delete(id store.ID, note journal.Note) error {
	background := metav1.DeletePropagationBackground
	_, _, err := e.Server.Delete(id, metav1.DeleteOptions{PropagationPolicy: &background}, e.Options(note))
	return err
}

// Record journals a decision, about the object that is being reconciled, that involves no write.
func (e *Env) Record(note journal.Note) {
	if o := e.Options(note); o.Subject != nil {
		e.Server.Record(o.Subject, o)
	}
}
