package whatif

import (
	"slices"
	"time"

	"github.com/kubetick/kubetick/internal/frontend/picture"
)

// An availability is the totals of a workload's or a Service's past states.
type availability struct {
	lowest   float64
	lowestAt time.Time
	cause    string // Of the lowest, where Kubernetes' objects do not show it.
	below    time.Duration
	outage   spell
	last     *step
}

// A step is a change of availability, kept for a page. Forks share those before.
type step struct {
	picture.Step
	before *step
	count  int
}

const (
	// maxSteps bounds what is kept for a page. One with more has no chart from the measures.
	maxSteps  = 5000
	noReading = -1
)

// add takes a state that has lasted for some time.
func (a *availability) add(percent float64, since time.Time, lasted time.Duration, threshold float64) (isLowest bool) {
	if isLowest = percent < a.lowest; isLowest {
		a.lowest, a.lowestAt = percent, since
	}
	if percent < threshold {
		a.below += lasted
	}
	a.outage.set(percent < 100, since)
	return isLowest
}

func (a *availability) draw(percent float64, at time.Time) {
	switch last := a.last; {
	case last == nil:
		a.last = &step{Step: picture.Step{At: at, Percent: percent}}
	case last.Percent != percent && last.count <= maxSteps:
		a.last = &step{picture.Step{At: at, Percent: percent}, last, last.count + 1}
	}
}

func (a *availability) steps() (steps []picture.Step) {
	for s := a.last; s != nil && a.last.count <= maxSteps; s = s.before {
		steps = append(steps, s.Step)
	}
	slices.Reverse(steps)
	return steps
}

// A spell is something that starts and ends, and may do so again.
type spell struct {
	start    time.Time
	on, ever bool
	longest  time.Duration
	middle   time.Time // Of the longest.
}

func (s *spell) set(on bool, at time.Time) {
	if lasted := at.Sub(s.start); !s.on {
		s.start = at
	} else if lasted > s.longest {
		s.longest, s.middle = lasted, s.start.Add(lasted/2)
	}
	s.on, s.ever = on, s.ever || on
}

func (s spell) reading(m Measure, now time.Time) Reading {
	s.set(s.on, now)
	return Reading{m, s.longest.Seconds(), s.on}
}
