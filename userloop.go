package kubetick

import (
	"errors"
	"fmt"
	"maps"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/internal/file/saved"
	"github.com/kubetick/kubetick/internal/locking/access"
	"github.com/kubetick/kubetick/internal/object/meaning"
	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

// A Key names the object that a [Loop] is to reconcile.
type Key = types.NamespacedName

// A Loop is a user's own controller. Kinds are named as for kubectl.
type Loop struct {
	// For is the kind that it reconciles, whenever one is created, changed or deleted.
	For string
	// Owns lists kinds whose changes wake the object that is their controller.
	Owns []string
	// Watches gives, for a kind, the keys that a change wakes. Old is nil for a
	// creation and obj for a deletion. An entry for the kind For replaces the usual rule.
	Watches map[string]func(old, obj Object) []Key
	// Reconcile closes the gap for one object, which may be gone. It returns how
	// long to wait before it runs again unasked, or 0 for no need; an earlier request that
	// is still to come stands, unless a retry comes first. After an error it
	// is retried with back-off, and a panic stops the run with an error. It may read and write, but not drive time or fork.
	Reconcile func(Key) (again time.Duration, err error)
	// State points to what the loop remembers between reconciles, in a type that encoding/json
	// can carry whole. A fork's or a loaded cluster's loop starts with a copy, in place of
	// what its factory put there. Any other variable starts as the factory makes it.
	// Only a loop that has a State can be saved; for one that remembers nothing, use new(struct{}).
	State any
}

// AddLoop adds a controller, which takes its turn after the built-in ones. The
// factory gets the cluster that the loop must use, whose writes carry the loop's
// name, and is called again for each fork.
func (c *Cluster) AddLoop(name string, factory func(*Cluster) Loop) error {
	if factory == nil {
		return errNilFunction
	}
	return c.addLoop(&userLoop{name: name, namespace: c.namespace, factory: factory, backlog: backlog{lastKey: inboxKey}})
}

func (c *Cluster) addLoops(loops []namedFactory) error {
	for _, loop := range loops {
		if err := c.AddLoop(loop.name, loop.factory); err != nil {
			return err
		}
	}
	return nil
}

func (c *Cluster) addLoop(l *userLoop) error {
	if err := l.build(c.engine); err != nil {
		return err
	}
	return c.writing(func() error {
		if err := l.resolveKinds(); err != nil {
			return fmt.Errorf("loop %s: %w", l.name, err)
		}
		err := c.runner.Add(controllers.Definition{Name: l.name, Unordered: true, New: func(env *controllers.Env) controllers.Loop {
			l.env = env
			return l
		}})
		if err == nil {
			c.userLoops = append(c.userLoops, l)
		}
		return err
	})
}

var reconcileFailed = &journal.Reason{Name: "ReconcileError", Meaning: meaning.CannotReconcile, Message: "Failed to reconcile {name}: {text}"}

// inboxKey is the key under which a loop runs its Watches functions, which may call the cluster and so cannot run in Observe.
const inboxKey store.ID = 1

// A userLoop runs a [Loop] among the built-in ones.
type userLoop struct {
	name, namespace string
	factory         func(*Cluster) Loop
	engine          *engine
	callback        *access.Callback
	env             *controllers.Env
	spec            Loop
	inherited       []byte // The state that it is to start with.

	kind    *api.Kind
	owned   []string           // Collections.
	watched map[string]watched // By collection.

	backlog
	woken bool // Whether the key that is being reconciled has been queued again.
}

// A backlog is a loop's work. The runner's keys are numbers, so names are given one while they have some.
type backlog struct {
	ids     cow.Map[string, store.ID]
	keys    cow.Table[store.ID, Key]
	due     cow.Table[store.ID, time.Time] // The wake-ups that were asked for and have not come.
	lastKey store.ID
	inbox   cow.Queue[saved.UserChange]
}

type watched struct {
	word string // Its key in Watches.
	kind *api.Kind
}

func (l *userLoop) build(e *engine) error {
	l.engine, l.callback = e, &access.Callback{Manager: l.name, Cause: l.cause}
	l.spec = l.factory(e.view(l.namespace, l.callback))
	if l.name == "" || l.spec.Reconcile == nil {
		return errors.New("a loop needs a name and a Reconcile function")
	}
	if err := l.startState(); err != nil {
		return fmt.Errorf("loop %s: its State: %w", l.name, err)
	}
	return nil
}

func (l *userLoop) cause() *journal.Record {
	if l.env == nil { // Its factory is running.
		return nil
	}
	return l.env.Cause()
}

func (l *userLoop) resolveKinds() (err error) {
	server := l.engine.server
	if l.kind, err = server.KindNamed(l.spec.For); err != nil {
		return err
	}
	for _, word := range l.spec.Owns {
		kind, err := server.KindNamed(word)
		if err != nil {
			return err
		}
		l.owned = append(l.owned, kind.Collection)
	}
	l.watched = map[string]watched{}
	for _, word := range slices.Sorted(maps.Keys(l.spec.Watches)) {
		kind, err := server.KindNamed(word)
		if err != nil {
			return err
		}
		l.watched[kind.Collection] = watched{word, kind}
	}
	return nil
}

func (l *userLoop) Fork(env *controllers.Env) controllers.Loop {
	fork := *l
	fork.env, fork.backlog = env, backlog{l.ids.Clone(), l.keys.Clone(), l.due.Clone(), l.lastKey, l.inbox.Clone()}
	return &fork
}

func (l *userLoop) NameOf(id store.ID) string {
	if id == inboxKey {
		return "the objects that it watches"
	}
	return l.kind.Qualified() + " " + strings.TrimPrefix(l.keys.At(id).String(), "/")
}

func (l *userLoop) Observe(change *api.Change) {
	if _, ok := l.watched[change.Collection]; ok {
		seen := saved.UserChange{Collection: change.Collection, Old: change.Old}
		if !change.Deleted() {
			seen.New = change.Object
		}
		l.inbox.Push(seen)
		l.env.Enqueue(inboxKey)
	} else if change.Collection == l.kind.Collection {
		l.wake(Key{Namespace: change.Namespace, Name: change.Name})
	}
	if slices.Contains(l.owned, change.Collection) {
		if change.Old != nil {
			l.wakeController(change.Old)
		}
		l.wakeController(change.Object)
	}
}

// wakeController goes by name, as controller-runtime does, so an object is woken by what its predecessor left behind.
func (l *userLoop) wakeController(obj Object) {
	owner := metav1.GetControllerOfNoCopy(obj)
	if owner == nil || schema.FromAPIVersionAndKind(owner.APIVersion, owner.Kind).GroupKind() != l.kind.GroupKind() {
		return
	}
	key := Key{Name: owner.Name}
	if l.kind.Namespaced {
		key.Namespace = obj.GetNamespace()
	}
	l.wake(key)
}

// wake queues a key, even for the loop's own write, as an informer would.
func (l *userLoop) wake(key Key) {
	id, known := l.ids.Get(key.String())
	if !known {
		l.lastKey++
		id = l.lastKey
		l.ids.Set(key.String(), id)
		l.keys.Set(id, key)
	}
	if l.env.Enqueue(id); l.env.Reconciling(id) {
		l.env.Again()
		l.woken = true
	}
}

// call runs the user's code with the cluster free for it to use, and turns a panic into an error.
func (l *userLoop) call(id store.ID, work func() error) (err error) {
	defer func() {
		if value := recover(); value != nil {
			writes := slices.DeleteFunc(slices.Collect(l.env.Server.Journal().After(0)), func(r *journal.Record) bool { return r.Actor != l.name })
			failure, relayed := value.(*controllers.PanicError) // From a goroutine that the loop ran its work on.
			if !relayed {
				failure = &controllers.PanicError{Value: value, Stack: debug.Stack()}
			}
			failure.Loop, failure.Object, failure.LastWrites = l.name, l.NameOf(id), writes
			err = failure
		}
	}()
	return l.engine.gate.Free(func() error { return l.callback.Run(work) })
}

func (l *userLoop) Reconcile(id store.ID) (wake time.Time, err error) {
	if id == inboxKey {
		return l.readInbox()
	}
	var again time.Duration
	key := l.keys.At(id)
	l.woken = false
	err = l.call(id, func() (err error) {
		again, err = l.spec.Reconcile(key)
		return err
	})
	// As in a work queue, a later result does not cancel an earlier request.
	if due, _ := l.due.Delete(id); due.After(l.env.Now()) {
		wake = due
	}
	if again > 0 && err == nil {
		wake = controllers.Earliest(wake, l.env.Now().Add(again))
	}
	if !wake.IsZero() && err == nil { // A queue keeps one time for a key, so a retry takes the request's place.
		l.due.Set(id, wake)
	}
	switch {
	case err != nil:
		ref := &store.Ref{Collection: l.kind.Collection, Namespace: key.Namespace, Name: key.Name, Kind: l.kind.Kind}
		if entry, ok := l.env.Store().Find(ref.Collection, ref.Namespace, ref.Name); ok {
			ref = entry.Ref
		}
		problem, _, _ := strings.Cut(err.Error(), "\n")
		l.env.Server.Record(ref, api.Options{Manager: l.name, Cause: l.env.Cause(), Note: reconcileFailed.Text(problem)})
	case wake.IsZero() && !l.woken:
		l.ids.Delete(key.String())
		l.keys.Delete(id)
	}
	return wake, err
}

func (l *userLoop) readInbox() (wake time.Time, err error) {
	for n := l.inbox.Len(); n > 0 && err == nil; n-- {
		change, _ := l.inbox.Pop()
		w := l.watched[change.Collection]
		var old, obj Object
		if change.Old != nil {
			old = w.kind.View(change.Old).DeepCopyObject().(Object)
		}
		if change.New != nil {
			obj = w.kind.View(change.New).DeepCopyObject().(Object)
		}
		var keys []Key
		err = l.call(inboxKey, func() error {
			keys = l.spec.Watches[w.word](old, obj)
			return nil
		})
		for _, key := range keys {
			l.wake(key)
		}
	}
	if l.inbox.Len() > 0 {
		wake = l.env.Now()
	}
	return wake, err
}
