// Package turn is a lock whose holder may call a user's function, which may then
// ask for the same lock by mistake. Go cannot say which goroutine is asking, so such
// a caller waits like any other, and is refused only when the function does not return.
package turn

import (
	"slices"
	"sync"
	"time"
)

// Patience is how long a caller waits for one call of a user's function. It is the most that a webhook may take.
const Patience = 30 * time.Second

// looks divides the patience, so that a process that was suspended does not use it up at once.
const looks = 10

// A Lock is held by one caller at a time, in the order in which they ask. The zero value is free.
type Lock struct {
	mu    sync.Mutex
	held  bool
	line  []*waiter
	calls uint64   // Counts the calls of users' functions.
	open  []uint64 // Those that have not returned, oldest first.
}

type waiter struct {
	granted chan struct{}
	calls   uint64 // How many had begun when it came. It cannot be inside a later one.
}

// Take waits for the lock. It fails if a user's function was running when the caller came, and
// still is after its patience. Several such callers fail one by one, since only one need be at fault.
func (l *Lock) Take(patience time.Duration) bool {
	w := l.join(true)
	for strikes := 0; w != nil; {
		var look <-chan time.Time
		if inside, first := l.suspect(w); inside {
			if look = time.After(patience / looks); first {
				strikes++
			}
		}
		if strikes > looks && l.leave(w) {
			return false
		}
		select {
		case <-w.granted:
			return true
		case <-look:
		}
	}
	return true
}

// Retake waits for as long as it takes, for a caller that has just released the lock itself.
func (l *Lock) Retake() {
	if w := l.join(false); w != nil {
		<-w.granted
	}
}

// Release hands the lock to the next in line.
func (l *Lock) Release() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.held = len(l.line) > 0; l.held {
		close(l.line[0].granted)
		l.line = slices.Delete(l.line, 0, 1)
	}
}

// Calling says that the lock cannot be released until a user's function returns. Pass the result to [Lock.Returned].
func (l *Lock) Calling() (call uint64) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.calls++
	l.open = append(l.open, l.calls)
	return l.calls
}

// Returned ends a call.
func (l *Lock) Returned(call uint64) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.open = slices.DeleteFunc(l.open, func(other uint64) bool { return other == call })
}

// join takes a free lock and returns nil, or else gets in line.
func (l *Lock) join(refusable bool) *waiter {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.held {
		l.held = true
		return nil
	}
	w := &waiter{granted: make(chan struct{})}
	if refusable {
		w.calls = l.calls
	}
	l.line = append(l.line, w)
	return w
}

// suspect reports whether a waiter may be inside a user's function, and is the first in line that may.
func (l *Lock) suspect(w *waiter) (inside, first bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	mayBeInside := func(w *waiter) bool { return len(l.open) > 0 && l.open[0] <= w.calls }
	at := slices.IndexFunc(l.line, mayBeInside)
	return mayBeInside(w), at >= 0 && l.line[at] == w
}

// leave takes a waiter out of the line, unless its turn has just come.
func (l *Lock) leave(w *waiter) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	at := slices.Index(l.line, w)
	if at >= 0 {
		l.line = slices.Delete(l.line, at, at+1)
	}
	return at >= 0
}
