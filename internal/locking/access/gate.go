// Package access lets goroutines share a cluster, and lets this module's packages reach its API server.
//
// There are three locks, taken in this order: the clock's turn to drive time, the turn to write, and
// a short lock on all state. A user's loop runs with the last two free. An admission or a tracer runs
// in the middle of a write with only the last one free, so any goroutine can read and none can write.
package access

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/clock"
	"github.com/kubetick/kubetick/internal/locking/turn"
	"github.com/kubetick/kubetick/internal/state/private"
)

var (
	// ErrClosed is returned by every call once the gate is closed.
	ErrClosed = errors.New("the cluster is closed")
	// ErrMidWrite refuses a write that would wait for itself.
	ErrMidWrite error = apierrors.NewBadRequest("cannot write from inside an admission or a trace function, or while one does not return")
)

// A Gate holds the locks of one cluster.
type Gate struct {
	server  *api.Server
	warn    func(string)
	driving *turn.Lock
	writing turn.Lock
	state   sync.Mutex
	closed  chan struct{}
	driver  atomic.Pointer[context.Context]
}

// NewGate returns an open gate. Warn is called with the state locked.
func NewGate(server *api.Server, clock *clock.Clock, warn func(string)) *Gate {
	return &Gate{server: server, warn: warn, driving: private.Of(clock), closed: make(chan struct{})}
}

// Read runs work that stores no object and adds no record, with the state locked.
func (g *Gate) Read(work func() error) error {
	g.state.Lock()
	defer g.state.Unlock()
	select {
	case <-g.closed:
		return ErrClosed
	default:
		return work()
	}
}

// Write runs work with the state locked, and with no other write half done.
func (g *Gate) Write(work func() error) error {
	if !g.writing.Take(turn.Patience) {
		return ErrMidWrite
	}
	defer g.writing.Release()
	return g.Read(work)
}

// Due is [Gate.Write] for the caller that drives time.
func (g *Gate) Due(work func() error) error {
	if !g.writing.Take(turn.Patience) {
		return clock.ErrNested
	}
	defer g.writing.Release()
	return g.Read(work)
}

// Drive takes the turn to drive time, so that time stands still, and runs work as [Gate.Due] does.
func (g *Gate) Drive(work func() error) error {
	if !g.driving.Take(turn.Patience) {
		return clock.ErrNested
	}
	defer g.driving.Release()
	return g.Due(work)
}

// Free calls a user's function from inside [Gate.Due], between writes, with the cluster free to read and write.
func (g *Gate) Free(call func() error) error {
	defer g.driving.Returned(g.driving.Calling())
	g.state.Unlock()
	defer g.state.Lock()
	g.writing.Release()
	defer g.writing.Retake()
	return call()
}

// Pause calls a user's function in the middle of a write, with the cluster free to read.
func (g *Gate) Pause(call func() error) error {
	defer g.driving.Returned(g.driving.Calling())
	defer g.writing.Returned(g.writing.Calling())
	g.state.Unlock()
	defer g.state.Lock()
	return call()
}

// Close runs last, and refuses every later call.
func (g *Gate) Close(last func()) {
	_ = g.Read(func() error {
		close(g.closed)
		last()
		return nil
	})
}

// Closed is closed by [Gate.Close].
func (g *Gate) Closed() <-chan struct{} { return g.closed }
