package kubetick

import (
	"errors"
	"fmt"
	"time"

	"github.com/kubetick/kubetick/clock"
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/internal/locking/access"
)

var (
	// ErrNotSettled is wrapped by the error for loops that keep each other busy without time passing.
	ErrNotSettled = controllers.ErrNotSettled
	// ErrTimeout is wrapped by the error for a condition that does not come true within its limit.
	ErrTimeout = errors.New("timed out")
)

// A Step is one reconcile by one loop.
type Step = controllers.Step

// follower lets a clock drive an engine.
type follower struct{ *engine }

func (f follower) Next() (next time.Time, ok bool) {
	_ = f.gate.Read(func() error {
		next, ok = f.runner.Next()
		return nil
	})
	return next, ok
}

func (f follower) RunDue() error {
	if err := f.gate.Due(f.runner.Settle); !errors.Is(err, ErrClosed) {
		return err
	}
	return nil
}

// drive runs work as the one caller that drives time, with the cluster locked.
func (c *Cluster) drive(work func() error) error {
	if err := access.MayDrive(c); err != nil {
		return err
	}
	return c.gate.Drive(work)
}

// Clock returns the cluster's clock, for code that takes one. Advancing it drives the cluster.
func (c *Cluster) Clock() *clock.Clock { return c.clock }

// Now returns the simulated time.
func (c *Cluster) Now() time.Time { return c.clock.Now() }

// Step does one reconcile that is due at this instant, and returns what it did, or nil if none is due.
func (c *Cluster) Step() (did *Step, err error) {
	err = c.drive(func() (err error) {
		did, err = c.runner.Step()
		return err
	})
	return did, err
}

// Settle does all that is due at this instant. No time passes.
func (c *Cluster) Settle() error { return c.drive(c.runner.Settle) }

// Tick advances time by one tick, which is a second unless [WithTick] says otherwise.
func (c *Cluster) Tick() error { return c.Advance(c.tick) }

// Advance settles, and then moves time forward, settling at each timer on the way.
func (c *Cluster) Advance(d time.Duration) error {
	if err := c.drive(func() error { return nil }); err != nil {
		return err
	}
	return c.clock.Advance(d)
}

// RunUntil advances time until a condition holds, and stops at that instant. It
// gives up after a limit of simulated time with [ErrTimeout]. The condition is
// tested when something has happened, and at the limit, so it should be about
// objects: to wait for a time, use [Cluster.Advance].
func (c *Cluster) RunUntil(limit time.Duration, condition func() bool) error {
	if condition == nil {
		return errNilFunction
	}
	end := c.Now().Add(limit)
	if end.After(clock.End) {
		end = clock.End
	}
	for err := c.Advance(0); ; {
		if err != nil || condition() {
			return err
		}
		if !c.Now().Before(end) {
			return fmt.Errorf("%w after %s of simulated time", ErrTimeout, limit)
		}
		next, ok := c.clock.Next()
		if !ok || next.After(end) {
			next = end
		}
		err = c.clock.AdvanceTo(next)
	}
}
