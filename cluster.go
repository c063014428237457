package kubetick

import (
	"errors"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/clock"
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/internal/locking/access"
	"github.com/kubetick/kubetick/internal/state/handle"
	"github.com/kubetick/kubetick/internal/state/private"
	"github.com/kubetick/kubetick/journal"
)

// ErrClosed is returned by every call on a cluster after [Cluster.Close].
var ErrClosed = access.ErrClosed

var errNilFunction = errors.New("the function or option is nil")

// Cluster is a simulated cluster, seen from one namespace. Make one with [New].
type Cluster struct {
	*engine
	pass
	namespace string
}

type (
	pass        = access.Pass
	loopHandles = private.Field[func() handle.Loops]
)

// An engine is what all views of one cluster share.
type engine struct {
	loopHandles

	clock  *clock.Clock
	detach func()
	tick   time.Duration
	scheme *runtime.Scheme

	gate      *access.Gate // Guards the rest.
	server    *api.Server
	runner    *controllers.Runner
	userLoops []*userLoop
	admitters []admitter
	checks    []*func(*Step) error
	warnings  []string
}

// New returns a settled cluster. By default it has three nodes and seed 1, and its clock is at 2000-01-01 UTC.
// [WithDump] starts it from a real cluster instead.
func New(options ...Option) (*Cluster, error) {
	config, err := configure(options)
	if err != nil {
		return nil, err
	}
	e := newEngine(config.clock, api.New(config.clock, config.seed), config.tick, config.scheme)
	if err := config.install(e); err != nil {
		return nil, err
	}
	if err := e.runner.Settle(); err != nil {
		return nil, err
	}
	c := e.open(metav1.NamespaceDefault)
	if err := c.addLoops(config.userLoops); err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

func newEngine(clock *clock.Clock, server *api.Server, tick time.Duration, scheme *runtime.Scheme) *engine {
	e := &engine{clock: clock, tick: tick, scheme: scheme, server: server, runner: controllers.NewRunner(server)}
	e.equip()
	return e
}

func (e *engine) open(namespace string) *Cluster {
	e.runner.Interrupted = e.gate.Interrupted
	e.detach = e.clock.Attach(follower{e})
	return e.view(namespace, nil)
}

// view returns the cluster that a user's callback is to use or, for nil, an ordinary one.
func (e *engine) view(namespace string, callback *access.Callback) *Cluster {
	return &Cluster{e, access.NewPass(e.gate, callback), namespace}
}

// In returns the same cluster, seen from another namespace.
func (c *Cluster) In(namespace string) *Cluster {
	if namespace == "" {
		namespace = metav1.NamespaceDefault
	}
	return &Cluster{c.engine, c.pass, namespace}
}

// Fork returns an independent copy, in a time that does not depend on the number
// of objects. The copy has a clock of its own, at the same time, and none of the
// watches or timers that users made. Each user's loop is made again by its factory, and gets a copy of its [Loop.State].
func (c *Cluster) Fork() (*Cluster, error) {
	var e *engine
	if err := c.drive(func() (err error) {
		e, err = c.fork()
		return err
	}); err != nil {
		return nil, err
	}
	fork := e.open(c.namespace)
	for _, loop := range fork.userLoops {
		if err := loop.build(e); err != nil {
			return nil, err
		}
	}
	for _, a := range fork.admitters {
		fork.server.Admit(a.build(fork.engine))
	}
	return fork, nil
}

func (e *engine) fork() (*engine, error) {
	fork := &engine{clock: clock.NewAt(e.clock.Now()), tick: e.tick, scheme: e.scheme, warnings: slices.Clip(e.warnings), admitters: slices.Clip(e.admitters)}
	fork.server = e.server.Fork(fork.clock)
	fork.equip()
	fork.runner = e.runner.Fork(fork.server)
	for _, loop := range e.userLoops {
		twin := fork.runner.Loop(loop.name).(*userLoop)
		var err error
		if twin.inherited, err = loop.encodeState(); err != nil {
			return nil, err
		}
		fork.userLoops = append(fork.userLoops, twin)
	}
	return fork, nil
}

// Close ends every watch and detaches the cluster from its clock. A cluster
// that has no watch and its own clock may simply be dropped.
func (c *Cluster) Close() {
	c.gate.Close(func() {
		c.detach()
		c.server.Store().StopWatches()
	})
}

// Done is closed by [Cluster.Close].
func (c *Cluster) Done() <-chan struct{} { return c.gate.Closed() }

func (c *Cluster) reading(work func() error) error { return c.gate.Read(work) }

func (c *Cluster) writing(work func() error) error {
	return access.Write(c, func(*api.Server) error { return work() })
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
	_ = c.reading(func() error {
		warnings = slices.Concat(c.warnings, c.server.Unsimulated())
		return nil
	})
	return warnings
}

// Journal returns the latest decisions, oldest first: at most [journal.Limit].
func (c *Cluster) Journal() (records []*journal.Record) {
	_ = c.reading(func() error {
		records = slices.Collect(c.server.Journal().After(0))
		return nil
	})
	return records
}

// Trace calls a function with each decision as it is made, until stop is called.
// The function runs in the middle of a write: it may read the cluster, but not write or drive time.
func (c *Cluster) Trace(tracer func(*journal.Record)) (stop func()) {
	untrace := func() {}
	_ = c.reading(func() error {
		if tracer != nil {
			untrace = c.server.Trace(func(r *journal.Record) {
				_ = c.gate.Pause(func() error {
					tracer(r)
					return nil
				})
			})
		}
		return nil
	})
	return func() {
		_ = c.reading(func() error {
			untrace()
			return nil
		})
	}
}

// equip gives an engine its gate, and lets this module's packages reach its loops.
func (e *engine) equip() {
	e.gate = access.NewGate(e.server, e.clock, e.warn)
	*private.Of(&e.loopHandles) = func() handle.Loops { return handle.Of(e.runner) }
}
