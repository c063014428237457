package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"
)

// grace is how long a command has to end by itself after a signal.
const grace = 600 * time.Millisecond

// A stopper ends a command on a signal.
type stopper struct {
	// hasResults is set by a command that would print something worth waiting for.
	hasResults atomic.Bool
}

// run gives work a context that a signal ends, which removes its unfinished files. It gives
// up on work that cannot look at the context in time, such as a read of standard input.
func (s *stopper) run(ctx context.Context, work func(context.Context) error) error {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // As it is under nohup.
		signal.Notify(signals, syscall.SIGHUP)
	}
	defer signal.Stop(signals)
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	done := make(chan error, 1)
	go func() {
		err := work(ctx)
		if errors.Is(err, context.Canceled) {
			err = errInterrupted
		}
		done <- err
	}()
	select {
	case err := <-done:
		return err
	case <-signals:
		cancel()
	}
	select {
	case err := <-done:
		return err
	case <-time.After(grace):
	}
	if s.hasResults.Load() {
		select {
		case err := <-done:
			return err
		case <-signals:
		}
	}
	return errInterrupted
}
