// Package api does to a write what a Kubernetes 1.34 API server does: names,
// defaults, admission, validation, generations, subresources, patches, finalizers
// and graceful deletion. Go calls, HTTP requests and control loops all write here.
//
// Like its [store.Store], a [Server] copies nothing. An object that is passed to
// a write belongs to the server from then on, even if the write fails, and an
// object that is returned must not be changed. It is not safe for concurrent use.
// Errors are apierrors, and a write that fails changes nothing.
//
// The times that it puts in objects are whole seconds, as in a real cluster.
// Authorization and CEL rules are not modelled, and webhooks are only those given to [Server.Admit].
package api

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/managedfields"
	utilclock "k8s.io/utils/clock"

	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/internal/state/private"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

// Server is an API server without a network. Make one with [New].
type Server struct {
	state
	saving     //nolint:unused // private.Of reaches it.
	store      *store.Store
	clock      utilclock.PassiveClock
	observers  []func(*Change)
	admissions []Admission
	tracers    []*func(*journal.Record)
	held       *[]func()  // Notifications that are sent only if Atomically succeeds.
	change     Change     // Reused, since observers may not keep it.
	announced  correlator // Has followed the journal as far as watches of Events have needed.
}

// state is all that a fork copies and a failed Atomically restores, apart from the store.
type state struct {
	kinds       *catalog
	journal     journal.Journal
	molds       cow.Table[store.ID, *mold]
	policies    uint64 // Counts writes to the objects that admission reads.
	addresses   addresses
	ownership   cow.Table[store.ID, []write]
	schemas     func() managedfields.TypeConverter
	unsimulated cow.Map[string, string]
}

func (s *state) clone() state {
	return state{s.kinds, s.journal.Clone(), s.molds.Clone(), s.policies, s.addresses.clone(), s.ownership.Clone(), s.schemas, s.unsimulated.Clone()}
}

// Options say how a write is made. The zero value is an ordinary write by "kubetick".
type Options struct {
	// Manager names the writer, in the journal and in managedFields.
	Manager string
	// Subresource is "status", "scale", a Namespace's "finalize", a pod's "resize" or "ephemeralcontainers", or empty.
	Subresource string
	// DryRun does everything but store the result.
	DryRun bool
	// Force lets a server-side apply take fields from other managers.
	Force bool
	// FieldValidation treats unknown fields: metav1.FieldValidationStrict, which is the default, Warn or Ignore.
	FieldValidation string
	// Warn receives the warnings that Kubernetes would send.
	Warn func(string)

	// Note is the write's entry in the journal, made on behalf of Subject because of Cause.
	// Without one, a write by a built-in loop has no entry and any other has a plain one.
	Note    journal.Note
	Subject *store.Ref
	Cause   *journal.Record
	// BuiltIn marks a write by one of the simulation's own loops.
	BuiltIn bool
	// Wanted is how many objects like a new one its writer means to have. More than [MaxObjects] are refused, unless a quota may stop them first.
	Wanted int32

	size     int  // Of a user's object, once it has been measured.
	applying bool // The object already has the managedFields of a server-side apply.
}

func (o *Options) manager() string {
	if o.Manager == "" {
		return "kubetick"
	}
	return o.Manager
}

func (o *Options) warn(messages ...string) {
	for _, message := range messages {
		if o.Warn != nil {
			o.Warn(message)
		}
	}
}

// A Change is a write as observers see it.
type Change struct {
	store.Change
	// Kind is the stored version of the object's kind.
	Kind *Kind
	// Cause is the write's own record or, if it has none, the one that led to it.
	Cause *journal.Record
}

// New returns a server that holds only what Kubernetes starts with: four
// namespaces, the kubernetes Service and the two system PriorityClasses.
func New(clock utilclock.PassiveClock, seed uint64) *Server {
	s := serverOf(state{kinds: builtIn}, store.New(seed), clock)
	s.bootstrap()
	return s
}

// Empty returns a server that holds nothing, for a saved cluster to be loaded into.
func Empty(clock utilclock.PassiveClock) *Server {
	return serverOf(state{kinds: builtIn}, store.New(0), clock)
}

func serverOf(state state, objects *store.Store, clock utilclock.PassiveClock) *Server {
	objects.LimitHistory(Endpoints.Collection, 128) // Each version may list 1,000 addresses.
	s := &Server{state: state, store: objects, clock: clock}
	*private.Of(s) = part{s}
	return s
}

// Fork returns an independent copy on another clock, without observers, admissions, tracers or watches.
func (s *Server) Fork(clock utilclock.PassiveClock) *Server {
	return serverOf(s.clone(), s.store.Snapshot(), clock)
}

// Store returns the objects, for reading. Writing to it would bypass every rule.
func (s *Server) Store() *store.Store { return s.store }

// Journal returns the journal, for reading.
func (s *Server) Journal() *journal.Journal { return &s.journal }

// Now returns the simulated time.
func (s *Server) Now() time.Time { return s.clock.Now() }

// Stamp returns the time as objects hold it, in whole seconds.
func (s *Server) Stamp() metav1.Time {
	return metav1.Time{Time: time.Unix(s.clock.Now().Unix(), 0).UTC()}
}

// Observe calls a function after each write, in order. It must not write, or keep the Change.
func (s *Server) Observe(observer func(*Change)) { s.observers = append(s.observers, observer) }

// Atomically runs writes and, if it fails, undoes them before any loop, watch or tracer has seen one.
func (s *Server) Atomically(writes func() error) error {
	before, outer, announced := s.clone(), s.held, s.announced.version
	var held []func()
	s.held = &held
	err := s.store.Atomically(writes)
	if s.held = outer; err != nil {
		if s.state = before; s.announced.version != announced {
			s.announced = correlator{}
		}
		return err
	}
	if outer != nil {
		*outer = append(*outer, held...)
		return nil
	}
	for _, notify := range held {
		notify()
	}
	return nil
}

// committed does everything that follows from a write to the store.
func (s *Server) committed(kind *Kind, written store.Change, o *Options) {
	s.followAdmission(kind, &written)
	s.followAddresses(kind, &written)
	s.followOwnership(&written, o)
	if kind == CustomResourceDefinitions {
		s.followDefinition(&written)
	}
	if !o.BuiltIn && !written.Deleted() {
		s.noteUnsimulated(kind, written.Entry)
	}
	change := Change{written, kind, s.recordWrite(kind, &written, o)}
	if s.held != nil {
		later := change
		*s.held = append(*s.held, func() { s.notify(&later) })
		return
	}
	s.change = change
	s.notify(&s.change)
}

func (s *Server) notify(change *Change) {
	for _, observer := range s.observers {
		observer(change)
	}
}
