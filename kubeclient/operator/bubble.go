package operator

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/rest"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/config"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/clock"
	"github.com/kubetick/kubetick/internal/locking/access"
	"github.com/kubetick/kubetick/internal/testing/bubble"
	"github.com/kubetick/kubetick/kubeclient"
)

// LeadBubble makes the caller's testing/synctest bubble keep up with a clock, so that time.Now
// in a reconciler, a predicate, a map function or a webhook is the simulated time. For it to be so
// in a loop from [kubetick.Cluster.AddLoop] too, call this before the clock is given to kubetick.WithClock.
//
// A bubble's time cannot go back, so it can follow only one clock at a time, and a reconciler
// that sleeps puts it ahead for that long.
func LeadBubble(leader *clock.Clock) error {
	if err := checkInBubble(); err != nil {
		return err
	}
	if now := time.Now(); now.After(leader.Now()) {
		return fmt.Errorf("the bubble is at %s, already %s past the clock", now.UTC().Format(time.RFC3339), now.Sub(leader.Now()))
	}
	bubble.Follow(leader)
	catchUp(leader)
	return nil
}

func checkInBubble() (err error) {
	defer func() {
		if problem := recover(); problem != nil {
			err = fmt.Errorf("call this inside synctest.Test: %v", problem)
		}
	}()
	synctest.Wait()
	return nil
}

// catchUp has a clock turn to the bubble that follows it, if one does. A step or a write can come with no advance before it.
func catchUp(c *clock.Clock) { c.Next() }

// A Bubble is a cluster that follows the time of a testing/synctest bubble. Make one with [FollowBubble].
type Bubble struct {
	// Config reaches the cluster with no socket and no rate limit.
	Config *rest.Config
	// Metrics and Controller go in the manager.Options fields of the same names. The one opens no
	// listener, which would stop the bubble's time, and the other lets tests reuse a controller's name.
	Metrics    metricsserver.Options
	Controller config.Controller

	t        testing.TB
	cluster  *kubetick.Cluster
	programs sync.WaitGroup
	failure  sync.Once
}

// dropErrorBackOff removes client-go's pause between logged errors. It counts from the
// real time at which the process started, and so sleeps for decades in a bubble.
var dropErrorBackOff = sync.OnceFunc(func() {
	utilruntime.ErrorHandlers = utilruntime.ErrorHandlers[:min(1, len(utilruntime.ErrorHandlers))]
})

// FollowBubble drives a cluster by the time of the caller's testing/synctest bubble: its loops
// react to each write at once, and time.Sleep moves it on. Make the cluster inside the bubble, and do
// not advance it yourself. When the test ends its programs are stopped and the cluster is closed.
// It also removes, for the whole process, the rate limit on client-go's logging of errors.
//
// A goroutine that waits on anything from outside the bubble stops its time for good. So open no
// listener (leave the health probe off, and give webhooks to [AddDefaulter] and [AddValidator]),
// do not pass wait.NeverStop, and on client-go v0.34 give informers a resync period other than 0.
func FollowBubble(t testing.TB, c *kubetick.Cluster) *Bubble {
	t.Helper()
	b := &Bubble{
		Config: kubeclient.Config(c), t: t, cluster: c,
		Metrics: metricsserver.Options{BindAddress: "0"}, Controller: config.Controller{SkipNameValidation: ptr.To(true)},
	}
	b.Config.Transport = punctual{b, b.Config.Transport}
	if err := checkInBubble(); err != nil {
		t.Fatal(err)
	}
	dropErrorBackOff()
	time.Sleep(time.Until(c.Now()))
	written := make(chan struct{}, 1)
	if err := access.Write(c, func(s *api.Server) error {
		s.Observe(func(*api.Change) {
			select {
			case written <- struct{}{}:
			default:
			}
		})
		return nil
	}); err != nil {
		t.Fatal(err)
	}
	var driver sync.WaitGroup
	driver.Go(func() { b.drive(written) })
	t.Cleanup(func() {
		b.programs.Wait()
		time.Sleep(time.Second) // A stopped manager leaves goroutines that write a last Event, or end at their next poll.
		c.Close()
		driver.Wait()
	})
	return b
}

// drive wakes for each write and deadline, and each second besides, so that
// even a write that does not come through Config is stamped with the right time.
func (b *Bubble) drive(written <-chan struct{}) {
	timer := time.NewTimer(0)
	defer timer.Stop()
	for b.advance() {
		wake := time.Now().Truncate(time.Second).Add(time.Second)
		if next, ok := b.cluster.Clock().Next(); ok && next.Before(wake) {
			wake = next
		}
		timer.Reset(time.Until(wake))
		select {
		case <-timer.C:
		case <-written:
		case <-b.cluster.Done():
			return
		}
	}
}

// advance brings the cluster up to the bubble's time, and reports whether it could.
func (b *Bubble) advance() bool {
	err := b.cluster.Advance(0) // Unlike the clock, the cluster knows when a webhook is calling.
	if err == nil {
		err = b.cluster.Clock().AdvanceTo(time.Now())
	}
	if err != nil && !errors.Is(err, kubetick.ErrClosed) && !errors.Is(err, clock.ErrNested) {
		b.failure.Do(func() { b.t.Errorf("the cluster has stopped: %v", err) })
	}
	return err == nil
}

// Go runs a program, such as a manager's Start, until the test ends, and then waits for it.
// Its error fails the test, unless it is only that its context was cancelled.
func (b *Bubble) Go(program func(context.Context) error) {
	b.programs.Go(func() {
		if err := program(b.t.Context()); err != nil && !errors.Is(err, context.Canceled) {
			b.t.Errorf("a program in the bubble failed: %v", err)
		}
	})
}

// Sleep lets time pass, and then waits until the cluster and every goroutine have done all that is due.
// A manager polls while it starts, so give it a second first. Only one goroutine may call Sleep at a time.
func (b *Bubble) Sleep(d time.Duration) {
	time.Sleep(d)
	b.advance()
	synctest.Wait()
}

// A punctual transport lets no request find the cluster behind the bubble.
type punctual struct {
	bubble *Bubble
	next   http.RoundTripper
}

func (p punctual) RoundTrip(r *http.Request) (*http.Response, error) {
	if p.bubble.cluster.Now().Before(time.Now()) {
		p.bubble.advance()
	}
	return p.next.RoundTrip(r)
}
