// Package clock keeps simulated time, which moves only when it is told to.
//
// A [Clock] satisfies the interfaces of k8s.io/utils/clock, so it can be handed
// to code that takes one. Time jumps from deadline to deadline. Timers come due
// earliest first, and equal deadlines in the order in which they were set; while
// one is handled, [Clock.Now] is its deadline. Each [Follower], such as a
// cluster, finishes its work for an instant before the timers of that instant
// fire, and again after each of them.
//
// A Clock is safe for concurrent use. One caller at a time drives it and others
// wait their turn. Driving it from inside a timer function or a user's loop would
// wait for ever, so a caller that has waited 30 seconds of real time for one call of such a
// function gets [ErrNested]. The clock does not wait for goroutines that read its timers' channels.
//
// Skew between nodes is not modelled.
package clock

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	utilclock "k8s.io/utils/clock"

	"github.com/kubetick/kubetick/internal/locking/turn"
	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/internal/state/private"
)

// ErrNested is returned when code that runs because time is being driven tries to drive it.
var ErrNested = errors.New("cannot drive time or fork from inside a control loop or a timer function, or while one does not return")

// ErrRange is returned for a move into the past, or beyond the year 2262.
var ErrRange = errors.New("time out of range")

// End is the last time that a clock can show, in the year 2262.
var End = time.Unix(0, math.MaxInt64).UTC()

// A Follower has work of its own to do as time passes.
type Follower interface {
	// Next returns its earliest deadline, if it has one.
	Next() (time.Time, bool)
	// RunDue does all its work up to the present. An error stops the clock there.
	RunDue() error
}

// Clock is a simulated clock. Make one with [New] or [NewAt].
type Clock struct {
	now     atomic.Int64 // Unix nanoseconds
	driving              //nolint:unused // private.Of reaches it.

	mu        sync.Mutex
	alarms    cow.Set[*alarm]
	alarmsSet uint64
	followers []Follower
}

type driving = private.Field[turn.Lock] //nolint:unused // private.Of reaches it.

var _ utilclock.WithTickerAndDelayedExecution = (*Clock)(nil)

// New returns a clock at 2000-01-01 UTC, where a testing/synctest bubble starts too.
func New() *Clock { return NewAt(time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)) }

// NewAt returns a clock at the given time, which must lie between the years 1678 and 2262.
func NewAt(start time.Time) *Clock {
	c := &Clock{}
	c.now.Store(start.UnixNano())
	return c
}

// Now returns the simulated time, in UTC.
func (c *Clock) Now() time.Time { return time.Unix(0, c.now.Load()).UTC() }

// Since returns the simulated time that has passed since t.
func (c *Clock) Since(t time.Time) time.Duration { return c.Now().Sub(t) }

// Sleep advances the clock, since nobody else may be going to. It returns early where [Clock.Advance]
// would fail. Code under test may well sleep inside a loop, so it waits only a second for one to return.
func (c *Clock) Sleep(d time.Duration) {
	_ = c.drive(time.Second, func() error { return c.runTo(c.Now().Add(max(d, 0))) })
}

// Advance moves time forward by d, stopping at every deadline on the way.
func (c *Clock) Advance(d time.Duration) error {
	return c.drive(turn.Patience, func() error { return c.runTo(c.Now().Add(d)) })
}

// AdvanceTo is [Clock.Advance] to a given time. If that has passed, it only does what is due.
func (c *Clock) AdvanceTo(t time.Time) error {
	return c.drive(turn.Patience, func() error {
		if now := c.Now(); t.Before(now) {
			t = now
		}
		return c.runTo(t)
	})
}

func (c *Clock) runTo(end time.Time) error {
	if end.Before(c.Now()) || end.After(End) {
		return fmt.Errorf("%w: cannot move from %s to %s", ErrRange, c.Now().Format(time.RFC3339), end.Format(time.RFC3339Nano))
	}
	for {
		for _, follower := range c.following() {
			if err := follower.RunDue(); err != nil {
				return err
			}
		}
		if c.fireOne(end) {
			continue
		}
		next, ok := c.Next()
		if !ok || next.After(end) {
			if c.Now().Equal(end) {
				return nil
			}
			next = end // Followers see the last instant too.
		}
		c.now.Store(max(next.UnixNano(), c.now.Load()))
	}
}

// Next returns the earliest deadline of any timer or follower.
func (c *Clock) Next() (next time.Time, ok bool) {
	c.mu.Lock()
	if first, set := c.alarms.Min(); set {
		next, ok = first.at, true
	}
	c.mu.Unlock()
	for _, follower := range c.following() {
		if at, has := follower.Next(); has && (!ok || at.Before(next)) {
			next, ok = at, true
		}
	}
	return next, ok
}

// Attach makes the clock drive a follower, until detach is called.
func (c *Clock) Attach(follower Follower) (detach func()) {
	attached := &struct{ Follower }{follower}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.followers = append(slices.Clip(c.followers), attached)
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.followers = slices.DeleteFunc(slices.Clone(c.followers), func(f Follower) bool { return f == attached })
	}
}

func (c *Clock) following() []Follower {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.followers
}

// drive runs work as the one caller that drives time.
func (c *Clock) drive(patience time.Duration, work func() error) error {
	lock := private.Of(c)
	if !lock.Take(patience) {
		return ErrNested
	}
	defer lock.Release()
	return work()
}
