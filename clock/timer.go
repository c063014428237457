package clock

import (
	"time"

	utilclock "k8s.io/utils/clock"

	"github.com/kubetick/kubetick/internal/state/private"
)

// An alarm is a timer or a ticker. It sends on its channel, or else calls its function.
type alarm struct {
	clock   *Clock
	at      time.Time
	order   uint64
	period  time.Duration
	channel chan time.Time
	call    func()
}

func (a *alarm) Less(other *alarm) bool {
	if !a.at.Equal(other.at) {
		return a.at.Before(other.at)
	}
	return a.order < other.order
}

// NewTimer returns a timer that sends once d has passed; at once if d is not positive.
func (c *Clock) NewTimer(d time.Duration) utilclock.Timer {
	a := &alarm{clock: c, channel: make(chan time.Time, 1)}
	a.Reset(d)
	return a
}

// After returns the channel of a new timer.
func (c *Clock) After(d time.Duration) <-chan time.Time { return c.NewTimer(d).C() }

// AfterFunc calls f once d has passed, on the goroutine that advances the clock.
func (c *Clock) AfterFunc(d time.Duration, f func()) utilclock.Timer {
	a := &alarm{clock: c, call: f}
	a.Reset(d)
	return a
}

// NewTicker returns a ticker. As in package time it drops the ticks that nobody
// reads. One whose period is not positive never ticks.
func (c *Clock) NewTicker(period time.Duration) utilclock.Ticker {
	a := &alarm{clock: c, period: period, channel: make(chan time.Time, 1)}
	if period > 0 {
		a.Reset(period)
	}
	return ticker{a}
}

// Tick returns the channel of a new ticker.
func (c *Clock) Tick(period time.Duration) <-chan time.Time { return c.NewTicker(period).C() }

type ticker struct{ *alarm }

func (t ticker) Stop() { t.alarm.Stop() }

func (a *alarm) C() <-chan time.Time { return a.channel }

func (a *alarm) Stop() bool {
	a.clock.mu.Lock()
	defer a.clock.mu.Unlock()
	return a.cancel()
}

func (a *alarm) Reset(d time.Duration) bool {
	a.clock.mu.Lock()
	defer a.clock.mu.Unlock()
	active := a.cancel()
	if now := a.clock.Now(); d <= 0 && a.channel != nil {
		a.channel <- now
	} else {
		a.set(now.Add(max(d, 0)))
	}
	return active
}

// cancel also takes back a time that was sent and not read, as package time does.
func (a *alarm) cancel() bool {
	_, active := a.clock.alarms.Delete(a)
	select {
	case <-a.channel:
		return true
	default:
		return active
	}
}

func (a *alarm) set(at time.Time) {
	a.clock.alarmsSet++
	a.at, a.order = at, a.clock.alarmsSet
	a.clock.alarms.Add(a)
}

// fireOne fires the first alarm if it is due, during an advance to end.
func (c *Clock) fireOne(end time.Time) bool {
	c.mu.Lock()
	a, ok := c.alarms.Min()
	if !ok || a.at.After(c.Now()) {
		c.mu.Unlock()
		return false
	}
	c.alarms.Delete(a)
	next := a.at.Add(a.period)
	select {
	case a.channel <- a.at:
	default:
		if a.period > 0 { // Nobody reads this ticker, so a year's ticks need not be dropped one by one.
			next = next.Add(end.Sub(a.at).Truncate(a.period))
		}
	}
	if a.period > 0 {
		a.set(next)
	}
	c.mu.Unlock()
	if a.call != nil {
		lock := private.Of(c)
		defer lock.Returned(lock.Calling())
		a.call()
	}
	return true
}
