package kubelet

import "time"

// Ticks are the times at which something runs: at extra, at anchor, and every period from there.
type ticks struct{ extra, anchor, period time.Duration }

// next returns the first tick at or after a time.
func (t ticks) next(from time.Duration) time.Duration {
	switch {
	case from <= t.extra:
		return t.extra
	case from <= t.anchor:
		return t.anchor
	default:
		return sum(from, (t.period-(from-t.anchor)%t.period)%t.period)
	}
}

// nth returns the nth tick at or after a time.
func (t ticks) nth(from time.Duration, n int32) time.Duration {
	at := t.next(from)
	if n > 1 && at < t.anchor {
		at, n = t.anchor, n-1
	}
	return sum(at, seconds(int64(t.period/time.Second)*int64(n-1)))
}

// A prober is one probe of one run of a container. Its times count from the pod's epoch.
type prober struct {
	ticks
	// from is when ticks begin to count.
	from time.Duration
	// The probe fails at once before answers, and times out from hangs.
	answers, hangs, timeout time.Duration
	// failed counts the failures in a row that an earlier run of the container has left.
	failed int32
}

// passes returns when a number of runs in a row have passed, or never.
func (pr prober) passes(n int32) time.Duration {
	if at := pr.nth(max(pr.from, pr.answers), n); at < pr.hangs {
		return at
	}
	return never
}

// fails returns when a number of runs in a row have first failed, or never. A run that times out
// puts off the next: with a period of 5 s and a timeout of 20 s, runs from 15 s fail at 35, 55 and 75 s.
func (pr prober) fails(n int32) time.Duration {
	from := pr.from
	if pr.passes(1) <= pr.nth(from, n) {
		from = pr.hangs
	}
	last := pr.nth(from, n)
	if last < pr.hangs || last == never {
		return last
	}
	timedOut := int64((last - pr.next(max(from, pr.hangs))) / pr.period)
	return sum(sum(last, pr.timeout), seconds(timedOut*int64(max(0, pr.timeout-pr.period)/time.Second)))
}
