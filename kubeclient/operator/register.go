package operator

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/tools/record"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/clock"
	"github.com/kubetick/kubetick/internal/locking/access"
	"github.com/kubetick/kubetick/internal/object/meaning"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

// A Controller says what a reconciler's SetupWithManager says to the builder.
type Controller struct {
	// Name signs its writes, unless they name a field owner. The default is the kind For, in lower case.
	Name string
	// Scheme has its Go types. Nil means client-go's.
	Scheme *runtime.Scheme
	// For is an example of the kind that it reconciles, and Predicates filter that kind's changes.
	For        client.Object
	Predicates []predicate.Predicate
	// Owns lists the kinds whose changes wake the object that is their controller.
	Owns    []client.Object
	Watches []Watch
	// New makes the reconciler, and adds its field indexes with [Indexer]. It is called again for each fork.
	New func(Env) reconcile.Reconciler
	// Logger is what the reconciler finds in its context. The zero value discards.
	Logger logr.Logger
}

// Env is what a reconciler or a webhook is made from. All of it belongs to one cluster or fork.
type Env struct {
	// Client reads as a manager's does, so typed objects have their apiVersion and kind.
	Client   client.WithWatch
	Scheme   *runtime.Scheme
	Recorder record.EventRecorder
	Clock    *clock.Clock
	Cluster  *kubetick.Cluster
}

func newEnv(c *kubetick.Cluster, scheme *runtime.Scheme, name string, r role, indexes *sync.Map) Env {
	d := newClient(c, scheme, r, indexes)
	return Env{Client: d, Scheme: d.Scheme(), Recorder: &recorder{d, d.Scheme(), name}, Clock: c.Clock(), Cluster: c}
}

// Register adds a reconciler to the cluster's own loop, after the built-in ones. Its kinds must be served already.
//
// An error is retried with back-off unless it is terminal, and either way is in the journal. Result.Requeue
// backs off likewise, on a count of its own that a fork starts afresh. A reconciler that panics or never
// settles fails the call that drives time, with its name and its last writes.
func Register(c *kubetick.Cluster, controller Controller) error {
	if isNil(controller.For) || controller.New == nil {
		return fmt.Errorf("controller %q needs For and New", controller.Name)
	}
	w, err := wire(c, &controller)
	if runtime.IsNotRegisteredError(err) {
		err = fmt.Errorf("%w: set Controller.Scheme to one that has it", err)
	}
	if err != nil {
		return fmt.Errorf("controller %q: %w", cmp.Or(controller.Name, fmt.Sprintf("for %T", controller.For)), err)
	}
	name, indexes := cmp.Or(controller.Name, strings.ToLower(w.kind.Kind)), &sync.Map{}
	ctx := logr.NewContext(context.Background(), controller.Logger.WithValues("controller", name))
	return c.AddLoop(name, func(c *kubetick.Cluster) kubetick.Loop {
		env := newEnv(c, controller.Scheme, name, reconciling, indexes)
		loop := w.loop(ctx, env)
		if reconciler := controller.New(env); reconciler != nil {
			r := &runner{reconciler, env, w.kind, workqueue.NewTypedItemExponentialFailureRateLimiter[kubetick.Key](firstBackOff, lastBackOff)}
			loop.Reconcile = func(key kubetick.Key) (time.Duration, error) { return r.run(ctx, key) }
		}
		return loop
	})
}

// controller-runtime's back-off doubles between these bounds.
const (
	firstBackOff = 5 * time.Millisecond
	lastBackOff  = 1000 * time.Second
)

// A runner turns a reconciler's results into a loop's.
type runner struct {
	reconciler reconcile.Reconciler
	env        Env
	kind       *api.Kind
	requeues   workqueue.TypedRateLimiter[kubetick.Key]
}

func (r *runner) run(ctx context.Context, key kubetick.Key) (time.Duration, error) {
	catchUp(r.env.Clock)
	if logger := logr.FromContextOrDiscard(ctx); !logger.IsZero() {
		ctx = logr.NewContext(ctx, logger.WithValues("namespace", key.Namespace, "name", key.Name))
	}
	result, err := r.reconciler.Reconcile(ctx, reconcile.Request{NamespacedName: key})
	switch {
	case errors.Is(err, reconcile.TerminalError(nil)):
		return 0, r.giveUp(key, err)
	case err != nil:
		return 0, err
	case result.Requeue && result.RequeueAfter <= 0: //nolint:staticcheck // Deprecated, and still widely returned.
		return r.requeues.When(key), nil
	default:
		r.requeues.Forget(key)
		return result.RequeueAfter, nil
	}
}

var gaveUp = &journal.Reason{Name: "TerminalError", Meaning: meaning.CannotReconcile, Message: "Gave up reconciling {name}: {text}"}

func (r *runner) giveUp(key kubetick.Key, cause error) error {
	c := r.env.Cluster
	return access.Write(c, func(s *api.Server) error {
		about := &store.Ref{Collection: r.kind.Collection, Kind: r.kind.Kind, Namespace: key.Namespace, Name: key.Name}
		if entry, ok := s.Store().Find(about.Collection, about.Namespace, about.Name); ok {
			about = entry.Ref
		}
		problem, _, _ := strings.Cut(cause.Error(), "\n")
		o := access.Options(c)
		o.Note = gaveUp.Text(problem)
		s.Record(about, o)
		return nil
	})
}
