// Package faults makes things go wrong in a cluster, by [Rule] or at [Random] from a seed.
//
// An [Injector] decides. Faults of the cluster itself (pods, nodes, the order of
// loops) need nothing more. Faults of API calls reach a reconciler through package
// operatortest, and a client-go program through [Injector.Transport].
//
// Every random fault is one that can happen in a real cluster, each ends, and a run
// has only a few, so correct code converges. Each has a number that comes from where
// it strikes, so some can be left out of a second run.
//
// Broken watches, clock skew and two operators that both think they lead are not modelled.
package faults

import (
	"cmp"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/locking/access"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

// A Type is one way of going wrong.
type Type string

const (
	// APIError refuses a call, which has no effect.
	APIError Type = "API error"
	// Conflict refuses a write as if somebody else had written first.
	Conflict Type = "conflict"
	// LostReply lets a write happen, and then reports a time-out. A write that fails reports its own error.
	LostReply Type = "lost reply"
	// StaleRead stops a reconciler's cache of one kind, just before a call, for a while.
	StaleRead Type = "stale read"
	// Crash kills a reconciler just before a call. A new one starts a while later.
	Crash Type = "crash"
	// Reorder lets a user's loop go ahead of the loop whose turn it is.
	Reorder Type = "reorder"
	// PodFailure deletes a running pod, or kills its containers once.
	PodFailure Type = "pod failure"
	// NodeFailure silences a node for up to eight minutes.
	NodeFailure Type = "node failure"
)

// Types lists every type of fault.
func Types() []Type {
	return []Type{APIError, Conflict, LostReply, StaleRead, Crash, Reorder, PodFailure, NodeFailure}
}

// A Fault is one thing that went wrong.
type Fault struct {
	// ID is zero for a rule's fault.
	ID   ID
	Type Type
	At   time.Time
	// What says where it struck.
	What string
	// Err is what the caller is told, and For is how long a stale read, a crash or a node failure lasts.
	Err error
	For time.Duration
}

func (f Fault) String() string {
	text := fmt.Sprintf("%s: %s", f.Type, f.What)
	if f.For > 0 {
		text += fmt.Sprintf(", for %s", f.For)
	}
	if f.ID != (ID{}) {
		text = fmt.Sprintf("#%s %s", f.ID, text)
	}
	return text
}

// An Injector holds the faults of one cluster, and not of its forks. It is safe for concurrent use.
type Injector struct {
	cluster *kubetick.Cluster

	mu       sync.Mutex
	rules    []*rule
	dice     *dice
	injected []Fault
}

// New returns an injector that does nothing until it is given rules or [Injector.Start] is called.
func New(c *kubetick.Cluster) *Injector { return &Injector{cluster: c} }

// Injected lists the faults so far, oldest first.
func (in *Injector) Injected() []Fault {
	in.mu.Lock()
	defer in.mu.Unlock()
	return slices.Clone(in.injected)
}

// Stop drops the rules and draws no more faults. Those that have begun end in their own time.
func (in *Injector) Stop() {
	in.mu.Lock()
	defer in.mu.Unlock()
	for _, r := range in.rules {
		r.stopped = true
	}
	in.dice = nil
}

var struck = &journal.Reason{Name: "Fault", Message: "Fault {text}"}

// note lists a fault.
func (in *Injector) note(f *Fault) {
	in.mu.Lock()
	defer in.mu.Unlock()
	f.At = in.cluster.Now()
	in.injected = append(in.injected, *f)
}

// record lists a fault, and puts it in the journal too. The cluster must not be locked.
func (in *Injector) record(f *Fault, kind *api.Kind, namespace, name string) {
	in.note(f)
	about := &store.Ref{Collection: kind.Collection, Kind: kind.Kind, Namespace: namespace, Name: cmp.Or(name, "*")}
	_ = access.Write(in.cluster, func(s *api.Server) error { // A closed cluster keeps no journal.
		s.Record(about, api.Options{Manager: "faults", Note: struck.Text(f.String())})
		return nil
	})
}
