// Package bubble keeps the time of a testing/synctest bubble level with a simulated clock.
package bubble

import (
	"time"

	"github.com/kubetick/kubetick/clock"
)

// Follow makes the caller's bubble sleep up to a clock whenever the clock turns to
// it. What is attached to the clock later finds that the bubble has caught up.
func Follow(leader *clock.Clock) { leader.Attach(sleeper{leader}) }

type sleeper struct{ leader *clock.Clock }

func (s sleeper) RunDue() error {
	time.Sleep(time.Until(s.leader.Now()))
	return nil
}

func (s sleeper) Next() (time.Time, bool) { return time.Time{}, s.RunDue() != nil }
