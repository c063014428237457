package node

import (
	"cmp"
	"time"

	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/store"
)

// parking holds the pods whose eviction a budget refused. kubectl tries each
// again every 5 s, but a try can only succeed once the pod or its budget has
// changed. So a budget's change wakes the pod whose try is next, and that pod's
// success wakes the one after it: a blocked drain costs nothing, however large.
type parking struct{ cow.Set[spot] }

// A group is pods that get the same answer.
type group struct {
	budget store.ID
	ready  bool
}

// A spot is a parked pod. Its beat is the moment in each 5 s at which it is tried.
type spot struct {
	group
	beat time.Duration
	pod  store.ID
}

func (s spot) Less(other spot) bool {
	if s.budget == other.budget && s.ready != other.ready {
		return other.ready
	}
	return cmp.Or(cmp.Compare(s.budget, other.budget), cmp.Compare(s.beat, other.beat), cmp.Compare(s.pod, other.pod)) < 0
}

func beatOf(t time.Time) time.Duration { return t.Sub(t.Truncate(retryPeriod)) }

func (p *parking) members(g group) (spots []spot) {
	for s := range p.From(spot{group: g}) {
		if s.group != g {
			break
		}
		spots = append(spots, s)
	}
	return spots
}

func (p *parking) firstFrom(g group, beat time.Duration) (spot, bool) {
	for s := range p.From(spot{group: g, beat: beat}) {
		return s, s.group == g
	}
	return spot{}, false
}

// next returns a group's first pod on this beat, which may have had its try already, and the first on the next.
func (p *parking) next(g group, now time.Time) (spots []spot) {
	beat := beatOf(now)
	if s, ok := p.firstFrom(g, beat); ok && s.beat == beat {
		spots = append(spots, s)
	}
	if s, ok := p.firstFrom(g, beat+1); ok {
		spots = append(spots, s)
	} else if s, ok := p.firstFrom(g, 0); ok && s.beat < beat {
		spots = append(spots, s)
	}
	return spots
}
