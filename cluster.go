package kubetick

import (
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/clock"
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/internal/callstack"
	"github.com/kubetick/kubetick/journal"
)

// ErrClosed is returned by every call on a cluster after [Cluster.Close].
var ErrClosed = errors.New("the cluster is closed")

var errNilFunction = errors.New("the function or option is nil")

// Cluster is a simulated cluster, seen from one namespace. Make one with [New].
type Cluster struct {
	*engine
	namespace string
	// loop is the user's loop that this view was made for, which signs its writes.
	loop *userLoop
}

// An engine is what all views of one cluster share.
type engine struct {
	clock  *clock.Clock
	detach func()
	tick   time.Duration
	scheme *runtime.Scheme

	lent atomic.Bool // Whether a user's function is running inside lend.

	mu        sync.Mutex
	server    *api.Server
	runner    *controllers.Runner
	userLoops []*userLoop
	admitters []admitter
	checks    []*func(*Step) error
	warnings  []string
	closed    chan struct{}
}

// New returns a settled cluster. By default it has three nodes and seed 1, and its clock is at 2000-01-01 UTC.
// [WithDump] starts it from a real cluster instead.
func New(options ...Option) (*Cluster, error) {
	config, err := configure(options)
	if err != nil {
		return nil, err
	}
	e := newEngine(config.clock, config.seed, config.tick, config.scheme)
	if err := config.install(e); err != nil {
		return nil, err
	}
	if err := e.runner.Settle(); err != nil {
		return nil, err
	}
	return e.open(metav1.NamespaceDefault), nil
}

func newEngine(clock *clock.Clock, seed uint64, tick time.Duration, scheme *runtime.Scheme) *engine {
	server := api.New(clock, seed)
	return &engine{clock: clock, tick: tick, scheme: scheme, server: server, runner: controllers.NewRunner(server), closed: make(chan struct{})}
}

func (e *engine) open(namespace string) *Cluster {
	e.detach = e.clock.Attach(follower{e})
	return &Cluster{engine: e, namespace: namespace}
}

// In returns the same cluster, seen from another namespace.
func (c *Cluster) In(namespace string) *Cluster {
	if namespace == "" {
		namespace = metav1.NamespaceDefault
	}
	return &Cluster{c.engine, namespace, c.loop}
}

// Fork returns an independent copy, in a time that does not depend on the number
// of objects. The copy has a clock of its own, at the same time, and none of the
// watches or timers that users made. Each user's loop is made again by its factory.
func (c *Cluster) Fork() (fork *Cluster, err error) {
	err = c.drive(func() error {
		fork = c.fork().open(c.namespace)
		return nil
	})
	if err != nil {
		return nil, err
	}
	for _, loop := range fork.userLoops {
		loop.build(fork.engine)
	}
	for _, a := range fork.admitters {
		fork.server.Admit(a.build(fork.engine))
	}
	return fork, nil
}

func (e *engine) fork() *engine {
	fork := &engine{clock: clock.NewAt(e.clock.Now()), tick: e.tick, scheme: e.scheme, warnings: slices.Clip(e.warnings), admitters: slices.Clip(e.admitters), closed: make(chan struct{})}
	fork.server = e.server.Fork(fork.clock)
	fork.runner = e.runner.Fork(fork.server)
	for _, loop := range e.userLoops {
		fork.userLoops = append(fork.userLoops, fork.runner.Loop(loop.name).(*userLoop))
	}
	return fork
}

// Close ends every watch and detaches the cluster from its clock. A cluster
// that has no watch and its own clock may simply be dropped.
func (c *Cluster) Close() {
	_ = c.locked(func() error {
		close(c.closed)
		c.detach()
		c.server.Store().StopWatches()
		return nil
	})
}

// Done is closed by [Cluster.Close].
func (c *Cluster) Done() <-chan struct{} { return c.closed }

// unlocked runs a user's code, in the middle of a step, with the cluster free for it to call.
func (e *engine) unlocked(work func() error) error {
	e.mu.Unlock()
	defer e.mu.Lock()
	return work()
}

// lend runs a user's code in the middle of a write. The lock cannot be let go there, so this goroutine alone is let through it.
func (e *engine) lend(work func() error) error {
	defer e.lent.Store(e.lent.Swap(true))
	return lending(work)
}

// lending marks the call stack.
func lending(work func() error) error { return work() }

func (e *engine) borrowed() bool { return e.lent.Load() && callstack.Holds(lending) }

func (e *engine) locked(work func() error) error {
	if e.borrowed() {
		return work()
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	select {
	case <-e.closed:
		return ErrClosed
	default:
		return work()
	}
}

// Server runs a function on the API server itself, with the cluster locked, for
// what the other methods do not offer. Nothing is copied there: see package api.
// The function must not call the cluster.
func (c *Cluster) Server(use func(*api.Server) error) error {
	return c.locked(func() error { return use(c.server) })
}

// WriteOptions returns the options that sign a write through this view, for use inside [Cluster.Server].
func (c *Cluster) WriteOptions() api.Options {
	o := api.Options{Warn: c.warn}
	if c.loop != nil {
		o.Manager, o.Cause = c.loop.name, c.loop.env.Cause()
	}
	return o
}

const maxWarnings = 100

func (e *engine) warn(message string) {
	if len(e.warnings) < maxWarnings && !slices.Contains(e.warnings, message) {
		e.warnings = append(e.warnings, message)
	}
}

// Warnings returns the first hundred distinct warnings that Kubernetes would have
// given, and then each kind or field that was stored but is not simulated.
func (c *Cluster) Warnings() (warnings []string) {
	_ = c.locked(func() error {
		warnings = slices.Concat(c.warnings, c.server.Unsimulated())
		return nil
	})
	return warnings
}

// Journal returns the latest decisions, oldest first: at most [journal.Limit].
func (c *Cluster) Journal() (records []*journal.Record) {
	_ = c.locked(func() error {
		records = slices.Collect(c.server.Journal().After(0))
		return nil
	})
	return records
}

// Trace calls a function with each decision as it is made, until stop is called.
// The function may read the cluster, from its own goroutine, but not write or drive time.
func (c *Cluster) Trace(tracer func(*journal.Record)) (stop func()) {
	untrace := func() {}
	_ = c.locked(func() error {
		if tracer != nil {
			untrace = c.server.Trace(func(r *journal.Record) {
				_ = c.lend(func() error {
					tracer(r)
					return nil
				})
			})
		}
		return nil
	})
	return func() {
		_ = c.locked(func() error {
			untrace()
			return nil
		})
	}
}
