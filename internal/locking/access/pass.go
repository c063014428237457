package access

import (
	"sync/atomic"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/clock"
	"github.com/kubetick/kubetick/journal"
)

// A Callback is a user's loop or admission. The view of the cluster that it is given carries
// this value, so a call that it may not make is refused at once, from any goroutine.
type Callback struct {
	// Manager and Cause sign a loop's writes. An admission has neither, and may not write.
	Manager string
	Cause   func() *journal.Record

	running atomic.Bool
}

// Run calls the user's function.
func (c *Callback) Run(call func() error) error {
	c.running.Store(true)
	defer c.running.Store(false)
	return call()
}

// A Pass is embedded in each view of a cluster, and says what calls through that view may do.
type Pass struct {
	gate     *Gate
	callback *Callback
}

// NewPass returns the pass of a callback's view or, for nil, of an ordinary one.
func NewPass(gate *Gate, callback *Callback) Pass { return Pass{gate, callback} }

// A Holder embeds a [Pass], as *kubetick.Cluster does.
type Holder interface{ held() *Pass }

func (p *Pass) held() *Pass { return p }

func (p *Pass) inCallback() bool { return p.callback != nil && p.callback.running.Load() }

// Read runs a function on the API server, as [Gate.Read] does. Nothing is copied there: see package api.
// The function must not call the cluster.
func Read(h Holder, use func(*api.Server) error) error {
	gate := h.held().gate
	return gate.Read(func() error { return use(gate.server) })
}

// Write is [Read] for a function that writes, or that starts to follow changes.
func Write(h Holder, use func(*api.Server) error) error {
	p := h.held()
	if p.inCallback() && p.callback.Manager == "" {
		return ErrMidWrite
	}
	return p.gate.Write(func() error { return use(p.gate.server) })
}

// Options returns the options that sign a write through a view. The cluster must be locked.
func Options(h Holder) api.Options {
	p := h.held()
	o := api.Options{Warn: p.gate.warn}
	if p.callback != nil && p.callback.Manager != "" {
		o.Manager, o.Cause = p.callback.Manager, p.callback.Cause()
	}
	return o
}

// MayDrive refuses the view of a callback that is running.
func MayDrive(h Holder) error {
	if h.held().inCallback() {
		return clock.ErrNested
	}
	return nil
}
