package statefulset

import "time"

// A beat is when Kubernetes would next look at a set that has minReadySeconds.
//
// While its available pods are not its replicas, it looks every minReadySeconds,
// and not at the moment when a pod becomes available. With 10 s, a pod that is made
// at 0 s and ready at 1 s is too young at 10 s, and is noticed at 20 s
// (statefulset-min-ready-and-failed).
type beat struct {
	next      time.Time
	repeating bool
}

// after returns the beat that follows a reconcile.
func (b beat) after(now time.Time, period time.Duration, short bool) beat {
	if period == 0 {
		return beat{}
	}
	if b.repeating {
		b.next = b.notices(now, period)
	}
	if b.repeating = short; short && !b.next.After(now) {
		b.next = now.Add(period)
	}
	return b
}

// notices returns the first beat that is not before a time. The beats in between cost nothing.
func (b beat) notices(at time.Time, period time.Duration) time.Time {
	if at.IsZero() || !b.repeating {
		return at
	}
	return b.next.Add(max(0, at.Sub(b.next)+period-1) / period * period)
}
