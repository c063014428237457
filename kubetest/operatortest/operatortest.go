// Package operatortest runs a controller-runtime reconciler in a [kubetest.Cluster], under that cluster's faults.
//
// A stale read is one kind's cache standing still. It never goes backwards, it catches
// up after its time or once an object has been reconciled three times on it, and whatever
// read it is then reconciled again. Reads of unstructured objects and of subresources
// skip the cache, as a manager's do, and are the only reads that fail by chance. Events are
// not held back meanwhile, so a reconcile may come early, which a real one always may.
//
// After a conflict that was injected the object is reconciled again, as the other
// writer's change would see to. Chance gives conflicts only to updates that carry a version.
//
// After a crash the old reconciler's context is cancelled, a goroutine that makes a call ends
// there, as by runtime.Goexit, and its events are dropped. Changes while it is down are lost. Then New makes another, which takes a Lease in
// kube-system and is woken for all that it watches, as by a first list.
//
// A fork's reconciler meets no faults.
package operatortest

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/kubeclient/operator"
	"github.com/kubetick/kubetick/kubetest"
	"github.com/kubetick/kubetick/kubetest/faults"
)

// Register is [operator.Register] with the cluster's faults between the reconciler and its client.
// New adds field indexes with env.Client.(client.FieldIndexer), which works under either Register.
func Register(c *kubetest.Cluster, controller operator.Controller) {
	c.T().Helper()
	if controller.New != nil {
		s := &supervisor{controller: controller, faults: c.Faults, indexes: map[indexName]client.IndexerFunc{}}
		controller.Watches = append(slices.Clip(controller.Watches), s.restarts())
		controller.New = func(env operator.Env) reconcile.Reconciler {
			if env.Clock != c.Clock() {
				return s.controller.New(env)
			}
			if s.env = env; s.start().reconciler == nil {
				return nil
			}
			return s
		}
	}
	c.Must(operator.Register(c.Cluster, controller))
}

// Follow returns a cluster that follows the caller's testing/synctest bubble, for an unchanged manager.
// The cluster's Pass, WaitUntil and Eventually sleep in the bubble, and its faults reach the bubble's Config.
func Follow(t testing.TB, options ...kubetick.Option) (*kubetest.Cluster, *operator.Bubble) {
	t.Helper()
	cluster, err := kubetick.New(options...)
	if err != nil {
		t.Fatal(err)
	}
	bubble := operator.FollowBubble(t, cluster)
	c := kubetest.Wrap(t, cluster)
	c.WaitBy(bubble.Sleep)
	bubble.Config.Wrap(c.Faults.Transport)
	return c, bubble
}

// A supervisor keeps one process of a controller running.
type supervisor struct {
	controller operator.Controller
	faults     *faults.Injector
	env        operator.Env
	process    *process
	restarted  int32
	listing    bool // Whether a new process waits for its first list.

	mu      sync.Mutex // A reconciler may call its client from goroutines of its own.
	indexes map[indexName]client.IndexerFunc
}

// A process is a reconciler and its caches, from a start to a crash.
type process struct {
	*supervisor
	reconciler reconcile.Reconciler
	dead       bool
	lags       map[string]*lag // By collection.

	// Of the reconcile in hand.
	reconciling atomic.Bool
	cancel      context.CancelFunc
	wake        time.Time
}

func (s *supervisor) start() *process {
	p := &process{supervisor: s, lags: map[string]*lag{}, cancel: func() {}}
	env := s.env
	env.Client, env.Recorder = p.client(), recorder{env.Recorder, p}
	s.process, p.reconciler = p, s.controller.New(env)
	return p
}

func (s *supervisor) name() string {
	gvk, _ := s.env.Client.GroupVersionKindFor(s.controller.For) // Register has checked it.
	return cmp.Or(s.controller.Name, strings.ToLower(gvk.Kind))
}

func (s *supervisor) locked(work func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	work()
}

func (p *process) alive() (alive bool) {
	p.locked(func() { alive = !p.dead })
	return alive
}

// wakeBy asks for the present object to be reconciled again by a time. The process must be locked.
func (p *process) wakeBy(at time.Time) { p.wake = controllers.Earliest(p.wake, at) }

func (s *supervisor) Reconcile(ctx context.Context, request reconcile.Request) (result reconcile.Result, err error) {
	p := s.process
	if !p.alive() {
		return reconcile.Result{}, nil
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	p.locked(func() {
		p.cancel, p.wake = cancel, time.Time{}
		p.ageCaches(request)
	})
	if result, err = p.reconcile(ctx, request); !p.alive() {
		return reconcile.Result{}, nil // Whatever a dead process goes on to do did not happen.
	}
	var wake time.Time
	p.locked(func() { wake = p.wake })
	//nolint:staticcheck // Requeue is deprecated, and still widely returned.
	if retried := err != nil && !errors.Is(err, reconcile.TerminalError(nil)) || err == nil && result.Requeue && result.RequeueAfter <= 0; retried || wake.IsZero() {
		return result, err
	}
	if after := wake.Sub(s.env.Clock.Now()); err != nil || result.RequeueAfter <= 0 || after < result.RequeueAfter {
		result.RequeueAfter = after
	}
	return result, nil
}
