package operatortest

import (
	"context"
	"runtime"
	"runtime/debug"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/kubetick/kubetick/controllers"
)

// An outcome is how a reconcile ended. If it neither returned nor panicked, its goroutine was ended.
type outcome struct {
	result   reconcile.Result
	err      error
	returned bool
	panicked *controllers.PanicError
}

// reconcile runs the reconciler on a goroutine of its own, which a crash can end without ending the test's.
func (p *process) reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	ended := make(chan outcome, 1)
	p.reconciling.Store(true)
	defer p.reconciling.Store(false)
	go func() {
		var o outcome
		defer func() {
			if value := recover(); value != nil {
				o.panicked = &controllers.PanicError{Value: value, Stack: debug.Stack()}
			}
			ended <- o
		}()
		o.result, o.err = p.reconciler.Reconcile(ctx, request)
		o.returned = true
	}()
	var o outcome
	select {
	case o = <-ended:
	case <-ctx.Done(): // Only a crash cancels it.
		select {
		case o = <-ended:
		case <-time.After(time.Second): // It waits for a goroutine of its own that the crash has ended.
		}
	}
	switch {
	case !p.alive():
	case o.panicked != nil:
		panic(o.panicked)
	case !o.returned: // As by t.FailNow.
		runtime.Goexit()
	}
	return o.result, o.err
}
