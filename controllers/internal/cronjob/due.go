package cronjob

import "time"

// A backlog describes the times at which a schedule fired in some stretch up to now.
type backlog struct {
	// latest is zero if none was found, and next if the schedule does not fire again.
	latest, next time.Time
	// missed is estimated from the gap between the first two.
	missed int64
}

// since looks at the times after from. Like Kubernetes, it searches only the last
// two gaps before now, so an uneven schedule that has fallen far behind can find none.
func (t timetable) since(from, now time.Time) backlog {
	first := t.Next(from)
	if first.IsZero() || first.After(now) {
		return backlog{next: first}
	}
	second := t.Next(first)
	if second.IsZero() || second.After(now) {
		return backlog{first, second, 1}
	}
	// Whole seconds, since a Duration cannot hold the centuries that a status can claim.
	gap := second.Unix() - first.Unix()
	b := backlog{missed: (now.Unix()-first.Unix())/gap + 1}
	b.next = t.Next(time.Unix(first.Unix()+(b.missed-2)*gap, 0).UTC())
	// An even schedule takes one step, which keeps an @every on its own grid.
	for steps := 0; !b.next.IsZero() && !b.next.After(now); steps++ {
		if b.latest = b.next; steps > 0 {
			b.latest = t.lastFrom(b.latest, now)
		}
		b.next = t.Next(b.latest)
	}
	return b
}

// lastFrom bisects for the last time, up to now, at which the schedule fired. It did at known.
func (t timetable) lastFrom(known, now time.Time) time.Time {
	for limit := now; limit.Sub(known) >= time.Second; {
		middle := known.Add(limit.Sub(known) / 2).Truncate(time.Second)
		if next := t.Next(middle); next.IsZero() || next.After(now) {
			limit = middle
		} else {
			known = next
		}
	}
	return known
}
