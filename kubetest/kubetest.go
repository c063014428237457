// Package kubetest puts a simulated cluster in a Go test.
//
// [New] gives a test a cluster of its own, so tests may run in parallel. Waiting is
// on simulated time, and takes none of the real kind. [Test] also makes time.Now read
// that time. [Search] runs a scenario under many seeds, each with its own faults.
// When a test fails, the cluster adds what is stuck and why, and its recent history.
//
// The package defines no flag. It reads KUBETEST_SEED and KUBETEST_FAULTS, which a
// search's replay command sets, and KUBETEST_UPDATE. It imports neither client-go nor
// controller-runtime: package operatortest adds the latter.
package kubetest

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/clock"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/internal/testing/bubble"
	"github.com/kubetick/kubetick/kubetest/faults"
)

// A Cluster belongs to one test. Its own methods end that test when they fail, so call them from the test's goroutine.
type Cluster struct {
	*kubetick.Cluster
	// Faults makes things go wrong. Outside a search it starts with none.
	Faults *faults.Injector

	t     testing.TB
	start time.Time
	sleep func(time.Duration) // Set if something else drives the cluster.

	// invariants is replaced and never changed, since whatever drives the cluster may read it from another goroutine.
	invariants atomic.Pointer[[]*invariant]
	stopSteps  func()
}

type invariant struct {
	name  string
	check func() error
}

// New returns a cluster that is closed with the test.
func New(t testing.TB, options ...kubetick.Option) *Cluster {
	t.Helper()
	c, err := kubetick.New(options...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(c.Close)
	return Wrap(t, c)
}

// Wrap is [New] for a cluster that exists, such as a fork. It leaves closing to the caller.
func Wrap(t testing.TB, cluster *kubetick.Cluster) *Cluster {
	t.Helper()
	c := &Cluster{Cluster: cluster, Faults: faults.New(cluster), t: t, start: cluster.Now()}
	c.invariants.Store(new([]*invariant))
	t.Cleanup(func() {
		t.Helper()
		if t.Failed() {
			t.Log(c.Report())
		} else if unmet := c.unmetRules(); unmet != "" {
			t.Log(unmet)
		}
	})
	return c
}

// A Scenario is the body of a test. It must use the t that it is given.
type Scenario func(t testing.TB, c *Cluster)

// Test runs a scenario in a testing/synctest bubble, where time.Now and metav1.Now read the cluster's time.
// It gives the cluster its clock, so the options must not.
func Test(t *testing.T, scenario Scenario, options ...kubetick.Option) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) { scenario(t, newInBubble(t, options)) })
}

func newInBubble(t testing.TB, options []kubetick.Option) *Cluster {
	t.Helper()
	simulated := clock.New()
	bubble.Follow(simulated) // Before the cluster, so that the bubble has caught up when loops run.
	c := New(t, append([]kubetick.Option{kubetick.WithClock(simulated)}, options...)...)
	if c.Clock() != simulated {
		t.Fatal("WithClock cannot be used here: the cluster's clock must lead the bubble's")
	}
	return c
}

// T returns the test that the cluster belongs to.
func (c *Cluster) T() testing.TB { return c.t }

// Must ends the test if a call failed, as in c.Must(c.ApplyFiles("config/crd")).
func (c *Cluster) Must(err error) {
	c.t.Helper()
	if err == nil {
		return
	}
	var broken *brokenInvariant
	if trial, ok := c.t.(*trial); ok && errors.As(err, &broken) {
		trial.failAt(broken.name) // It is the same failure whichever call was driving time.
	}
	c.t.Fatal(err)
}

// Pass lets simulated time pass.
func (c *Cluster) Pass(d time.Duration) {
	c.t.Helper()
	c.Must(c.checkInvariants(nil))
	if c.sleep != nil {
		c.sleep(d)
	} else {
		c.Must(c.Advance(d))
	}
	c.Must(c.checkInvariants(nil))
}

// checkInvariants runs after each step. With none, it catches what a write broke that woke no loop.
func (c *Cluster) checkInvariants(step *kubetick.Step) error {
	for _, i := range *c.invariants.Load() {
		if err := i.check(); err != nil {
			return &brokenInvariant{i.name, c.elapsed(c.Now()), step, err}
		}
	}
	return nil
}

// WaitBy is for a cluster that something else drives, such as operator.FollowBubble. [Cluster.Pass],
// [Cluster.WaitUntil] and [Cluster.Eventually] then call sleep, and look at least every ten simulated seconds.
func (c *Cluster) WaitBy(sleep func(time.Duration)) { c.sleep = sleep }

func (c *Cluster) await(limit time.Duration, condition func() bool) error {
	var broken error
	err := c.runUntil(limit, func() bool {
		broken = c.checkInvariants(nil)
		return broken != nil || condition()
	})
	return cmp.Or(broken, err)
}

func (c *Cluster) runUntil(limit time.Duration, condition func() bool) error {
	if c.sleep == nil {
		return c.RunUntil(limit, condition)
	}
	end := c.Now().Add(limit)
	for c.sleep(0); !condition(); {
		before := c.Now()
		if !before.Before(end) {
			return fmt.Errorf("%w after %s of simulated time", kubetick.ErrTimeout, limit)
		}
		pause := min(10*time.Second, end.Sub(before))
		if next, ok := c.Clock().Next(); ok && next.After(before) {
			pause = min(pause, next.Sub(before))
		}
		if c.sleep(pause); !c.Now().After(before) {
			return errors.New("the cluster's time has stopped")
		}
	}
	return nil
}

// WaitUntil advances time until a condition holds, and stops at that instant. What names it, in case the limit comes first.
func (c *Cluster) WaitUntil(limit time.Duration, what string, condition func() bool) {
	c.t.Helper()
	err := c.await(limit, condition)
	if err != nil {
		err = fmt.Errorf("waiting until %s: %w", what, err)
	}
	c.Must(err)
}

// Eventually advances time until a check passes. If the limit comes first, the test fails with the check's last error.
func (c *Cluster) Eventually(limit time.Duration, check func() error) {
	c.t.Helper()
	var last error
	err := c.await(limit, func() bool {
		last = check()
		return last == nil
	})
	if errors.Is(err, kubetick.ErrTimeout) {
		err = fmt.Errorf("%w: %w", err, last)
	}
	c.Must(err)
}

// Always checks an invariant now, after every step of every loop, and whenever the
// test waits, until stop is called. It sees states that last no time at all. The check may read the cluster.
func (c *Cluster) Always(name string, check func() error) (stop func()) {
	c.t.Helper()
	added := &invariant{name, check}
	c.setInvariants(append(slices.Clone(*c.invariants.Load()), added))
	c.Must(c.checkInvariants(nil))
	return func() {
		c.setInvariants(slices.DeleteFunc(slices.Clone(*c.invariants.Load()), func(i *invariant) bool { return i == added }))
	}
}

// setInvariants follows steps only while there is something to check, because describing each one takes time.
func (c *Cluster) setInvariants(all []*invariant) {
	switch had := *c.invariants.Swap(&all); {
	case len(had) == 0 && len(all) > 0:
		c.stopSteps = c.AfterEachStep(c.checkInvariants)
	case len(had) > 0 && len(all) == 0:
		c.stopSteps()
	}
}

type brokenInvariant struct {
	name string
	at   time.Duration
	step *kubetick.Step
	err  error
}

func (b *brokenInvariant) Unwrap() error { return b.err }

func (b *brokenInvariant) Error() string {
	text := fmt.Sprintf("invariant %q broke at %s: %v", b.name, b.at, b.err)
	if b.step != nil {
		text += "\nafter " + b.step.String()
	}
	return text
}

func (c *Cluster) elapsed(at time.Time) time.Duration { return at.Sub(c.start).Round(time.Millisecond) }

// Get returns an object that must exist.
func Get[T any, P kubetick.Pointer[T]](c *Cluster, name string) *T {
	c.t.Helper()
	obj, err := kubetick.Get[T, P](c.Cluster, name)
	c.Must(err)
	return obj
}

// List returns the objects of a type, in name order.
func List[T any, P kubetick.Pointer[T]](c *Cluster, options ...kubetick.ListOption) []*T {
	c.t.Helper()
	objects, err := kubetick.List[T, P](c.Cluster, options...)
	c.Must(err)
	return objects
}

// ReadyPods counts the pods that match a label selector, are ready and are not being deleted.
func (c *Cluster) ReadyPods(selector string) int {
	c.t.Helper()
	return len(slices.DeleteFunc(List[corev1.Pod](c, kubetick.Labels(selector)), func(pod *corev1.Pod) bool {
		return !pods.Ready(pod) || pod.DeletionTimestamp != nil
	}))
}
