// Package controllers runs control loops, one reconcile at a time, against an
// [api.Server]. Each built-in loop is a subpackage.
//
// A loop sees every write to the kinds that it watches as the write happens, and
// answers by queueing keys. Each loop has its own queue, first in, first out, that
// holds a key once. A step takes the first key of the first loop that has any, in
// the order in which the loops were added, so a loop acts only when those before
// it have nothing left to do at this instant.
//
// Nothing polls. A reconcile names its next wake-up, which replaces the key's
// earlier one. A reconcile that fails is retried after 5 ms, doubling to 1,000 s,
// as in Kubernetes.
//
// A [Runner] is not safe for concurrent use.
package controllers

import (
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/watch"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/internal/state/private"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

// A Loop closes the gap between what objects ask for and what exists.
type Loop interface {
	// Observe keeps the loop's own counts current and queues keys. It must not
	// write. The store may already hold later changes.
	Observe(*api.Change)
	// Reconcile does one key's work and returns when to do it again: the zero
	// time for never, the present for as soon as its turn comes.
	Reconcile(store.ID) (wake time.Time, err error)
	// Fork returns an independent copy that works in another environment.
	Fork(*Env) Loop
}

// A Namer is a [Loop] whose keys are not the IDs of live objects.
type Namer interface {
	// NameOf describes a key, for steps and errors.
	NameOf(store.ID) string
}

// A Definition describes a loop.
type Definition struct {
	// Name is what a user calls the loop.
	Name string
	// Actor signs its writes and Events. It is Name if empty.
	Actor string
	// Watches lists the kinds that it observes. Nil means all.
	Watches []*api.Kind
	// Unordered says that the loop is right whenever it runs, so that [Runner.Choose] may move it forward.
	Unordered bool
	// New makes the loop, which then observes each existing object as added.
	New func(*Env) Loop
}

// Runner holds loops, their queues and their timers. Make one with [NewRunner].
type Runner struct {
	// AfterStep, if set, is called after each step. Its error stops [Runner.Settle]. A fork has none.
	AfterStep func(*Step) error
	// Choose, if set, picks by position the loop that goes next whenever a loop that is
	// [Definition.Unordered] has work beside another. The first is the usual choice. A fork has none.
	Choose func(loops []string) int
	// Interrupted, if set, is asked before each step of [Runner.Settle], which its error stops. The next call
	// goes on from there, as if nothing had come between. A fork has none.
	Interrupted func() error

	saving //nolint:unused // private.Of reaches it.
	server *api.Server
	loops  []*Env
	timers cow.Set[timer]
	set    uint64 // Orders timers with equal deadlines.
	// restored counts the loops that have been resumed from a file.
	restored int

	watchers map[*api.Kind][]*Env
	writes   int
	cause    *journal.Record // Of the change that is being observed, or else of the reconcile.
	running  *Env
	key      store.ID
}

type timer struct {
	at    int64
	order uint64
	loop  int
	key   store.ID
}

func (t timer) Less(other timer) bool {
	return t.at < other.at || t.at == other.at && t.order < other.order
}

// NewRunner returns a runner with no loops.
func NewRunner(server *api.Server) *Runner {
	r := &Runner{server: server, watchers: map[*api.Kind][]*Env{}}
	*private.Of(r) = part{r}
	server.Observe(r.observe)
	return r
}

// Add appends loops.
func (r *Runner) Add(defs ...Definition) error {
	first := len(r.loops)
	for _, def := range defs {
		if r.Loop(def.Name) != nil {
			r.loops = r.loops[:first]
			return fmt.Errorf("there is already a loop named %q", def.Name)
		}
		env := &Env{Server: r.server, runner: r, def: def, index: len(r.loops)}
		env.loop = def.New(env)
		r.loops = append(r.loops, env)
	}
	clear(r.watchers)
	defer func(outer *journal.Record) { r.cause = outer }(r.cause)
	var change api.Change
	for id, entry := range r.server.Store().All() {
		r.cause = r.server.Journal().Latest(id)
		change = api.Change{Change: store.Change{Entry: entry, Type: watch.Added}, Kind: r.server.KindIn(entry.Collection), Cause: r.cause}
		for _, env := range r.loops[first:] {
			if env.watches(change.Kind) {
				env.loop.Observe(&change)
			}
		}
	}
	return nil
}

// Loop returns the loop that has a name, or nil.
func (r *Runner) Loop(name string) Loop {
	for _, env := range r.loops {
		if env.def.Name == name {
			return env.loop
		}
	}
	return nil
}

// Fork returns an independent copy that works on a fork of the server.
func (r *Runner) Fork(server *api.Server) *Runner {
	fork := NewRunner(server)
	fork.timers, fork.set = r.timers.Clone(), r.set
	for _, env := range r.loops {
		clone := &Env{Server: server, runner: fork, def: env.def, index: env.index, queue: env.queue.Clone(), keys: env.keys.Clone()}
		clone.loop = env.loop.Fork(clone)
		fork.loops = append(fork.loops, clone)
	}
	return fork
}

func (r *Runner) observe(change *api.Change) {
	watchers, known := r.watchers[change.Kind]
	if !known {
		watchers = slices.DeleteFunc(slices.Clone(r.loops), func(env *Env) bool { return !env.watches(change.Kind) })
		r.watchers[change.Kind] = watchers
	}
	outer := r.cause
	r.cause = change.Cause
	r.writes++
	deleted := change.Deleted()
	for _, env := range watchers {
		if deleted && env.keys.Len() > 0 {
			env.forget(change.ID)
		}
		env.loop.Observe(change)
	}
	r.cause = outer
}

// Next returns the time of the earliest work, which is now if any is queued.
func (r *Runner) Next() (time.Time, bool) {
	if slices.ContainsFunc(r.loops, func(env *Env) bool { return env.queue.Len() > 0 }) {
		return r.server.Now(), true
	}
	first, ok := r.timers.Min()
	return time.Unix(0, first.at).UTC(), ok
}

// wakeDue queues the keys whose time has come.
func (r *Runner) wakeDue() {
	now := r.server.Now().UnixNano()
	for first, ok := r.timers.Min(); ok && first.at <= now; first, ok = r.timers.Min() {
		r.timers.Delete(first)
		env := r.loops[first.loop]
		state := env.keys.Edit(first.key)
		state.timerOrder = 0
		env.push(first.key, state, state.cause)
	}
}

func (r *Runner) nextKey() (*Env, store.ID) {
	for i, env := range r.loops {
		if env.queue.Len() > 0 {
			if r.Choose != nil {
				env = r.choose(r.loops[i:])
			}
			key, _ := env.queue.Pop()
			return env, key
		}
	}
	return nil, 0
}

func (r *Runner) choose(loops []*Env) *Env {
	var ready []*Env
	var names []string
	for i, env := range loops {
		if i == 0 || env.def.Unordered && env.queue.Len() > 0 {
			ready, names = append(ready, env), append(names, env.def.Name)
		}
	}
	if len(ready) == 1 {
		return ready[0]
	}
	return ready[min(max(r.Choose(names), 0), len(ready)-1)]
}
