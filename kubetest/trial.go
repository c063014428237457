package kubetest

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
	"testing"
)

// A trial stands in for the test during one run of a search, and keeps what that run says.
type trial struct {
	testing.TB
	ctx    context.Context
	cancel context.CancelFunc

	mu       sync.Mutex
	output   strings.Builder
	cleanups []func()
	skipped  bool
	// place tells one failure from another: the call stack of the first, or an invariant's name.
	place string
}

// play runs a body and then its cleanups, each on a goroutine that FailNow can end.
func (t *trial) play(body func()) {
	t.ctx, t.cancel = context.WithCancel(t.TB.Context())
	t.guard(body)
	t.cancel()
	for len(t.cleanups) > 0 {
		last := t.cleanups[len(t.cleanups)-1]
		t.cleanups = t.cleanups[:len(t.cleanups)-1]
		t.guard(last)
	}
}

func (t *trial) guard(work func()) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer func() {
			if value := recover(); value != nil {
				t.Errorf("panic: %v\n%s", value, debug.Stack())
			}
		}()
		work()
	}()
	<-done
}

func (t *trial) locked(work func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	work()
}

func (t *trial) failAt(place string) {
	t.locked(func() {
		if t.place == "" {
			t.place = place
		}
	})
}

func (t *trial) Fail() {
	callers := make([]uintptr, 64)
	t.failAt(fmt.Sprint(callers[:runtime.Callers(1, callers)]))
}

func (t *trial) Failed() (failed bool) {
	t.locked(func() { failed = t.place != "" })
	return failed
}

func (t *trial) Skipped() (skipped bool) {
	t.locked(func() { skipped = t.skipped })
	return skipped
}

func (t *trial) Helper()                           {}
func (t *trial) Context() context.Context          { return t.ctx }
func (t *trial) Cleanup(f func())                  { t.locked(func() { t.cleanups = append(t.cleanups, f) }) }
func (t *trial) Log(args ...any)                   { t.locked(func() { fmt.Fprintln(&t.output, args...) }) }
func (t *trial) Logf(format string, args ...any)   { t.Log(fmt.Sprintf(format, args...)) }
func (t *trial) Error(args ...any)                 { t.Log(args...); t.Fail() }
func (t *trial) Errorf(format string, args ...any) { t.Logf(format, args...); t.Fail() }
func (t *trial) FailNow()                          { t.Fail(); runtime.Goexit() }
func (t *trial) Fatal(args ...any)                 { t.Log(args...); t.FailNow() }
func (t *trial) Fatalf(format string, args ...any) { t.Logf(format, args...); t.FailNow() }
func (t *trial) SkipNow()                          { t.locked(func() { t.skipped = true }); runtime.Goexit() }
func (t *trial) Skip(args ...any)                  { t.Log(args...); t.SkipNow() }
func (t *trial) Skipf(format string, args ...any)  { t.Logf(format, args...); t.SkipNow() }
