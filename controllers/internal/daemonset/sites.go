package daemonset

import (
	"math"
	"slices"
	"time"

	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/store"
)

// A fact is something that holds of one DaemonSet on one node.
type fact uint8

const (
	// The nodes of which these hold are listed, since they are where the work is.
	changed         fact = iota // It has not been judged since something happened there.
	lacking                     // It needs a pod.
	littered                    // It has a pod that must go.
	broken                      // Its one pod is old and not available.
	outdated                    // Its one pod is old and available.
	brokenInPlace               // As broken, where a new pod may start.
	outdatedInPlace             // As outdated, where a new pod may start.
	stranded                    // As outdated, where none may.

	// These are only counted: first for the status, and then for the update's budgets.
	desired
	scheduled
	misscheduled
	ready
	available
	updated
	down    // It uses up one of maxUnavailable.
	surging // It uses up one of maxSurge.
	serving
	numFacts

	numListed = desired
)

type facts uint32

func (fs facts) has(f fact) bool { return fs&(1<<f) != 0 }

func (fs *facts) set(f fact, holds bool) {
	if holds {
		*fs |= 1 << f
	}
}

// counts are the numbers of nodes of which each fact holds.
type counts [numFacts]int32

func (c *counts) add(fs facts, n int32) {
	for f := range numFacts {
		if fs.has(f) {
			c[f] += n
		}
	}
}

// A place is a DaemonSet and the name of a node, which need not exist.
type place struct {
	set  store.ID
	node string
}

// before puts node-2 before node-10.
func (p place) before(other place) bool {
	switch {
	case p.set != other.set:
		return p.set < other.set
	case len(p.node) != len(other.node):
		return len(p.node) < len(other.node)
	default:
		return p.node < other.node
	}
}

// A site is what is known of a place that has a pod or should have one.
type site struct {
	place
	pods  []store.ID
	facts facts
	// A failed pod was last deleted here at killedAt, and the next waits for backOff from then.
	killedAt time.Time
	backOff  time.Duration
}

func (s site) Less(other site) bool { return s.before(other.place) }

type listing struct {
	fact fact
	place
}

func (l listing) Less(other listing) bool {
	if l.fact != other.fact {
		return l.fact < other.fact
	}
	return l.before(other.place)
}

// A hold is a site whose failed pod may be deleted from one time, and is looked at again by another.
type hold struct {
	place
	until, retry int64
}

func (h hold) Less(other hold) bool {
	if h.set == other.set && h.until != other.until {
		return h.until < other.until
	}
	return h.before(other.place)
}

// sites holds those of every DaemonSet.
type sites struct {
	all    cow.Set[site]
	listed cow.Set[listing]
	held   cow.Set[hold]
}

func (ss *sites) clone() sites { return sites{ss.all.Clone(), ss.listed.Clone(), ss.held.Clone()} }

func (ss *sites) get(at place) site {
	s, _ := ss.all.Get(site{place: at})
	s.place = at
	return s
}

func (ss *sites) touch(at place) { ss.listed.Add(listing{changed, at}) }

func (ss *sites) join(at place, pod store.ID) {
	s := ss.get(at)
	s.pods = append(slices.Clip(s.pods), pod)
	ss.all.Add(s)
	ss.touch(at)
}

func (ss *sites) leave(at place, pod store.ID) {
	s := ss.get(at)
	if i := slices.Index(s.pods, pod); i >= 0 {
		s.pods = slices.Concat(s.pods[:i], s.pods[i+1:])
		ss.all.Add(s)
		ss.touch(at)
	}
}

// judge gives a changed site its new facts.
func (ss *sites) judge(s site, now facts) {
	was := s.facts | 1<<changed
	for f := range numListed {
		if now.has(f) && !was.has(f) {
			ss.listed.Add(listing{f, s.place})
		} else if was.has(f) && !now.has(f) {
			ss.listed.Delete(listing{f, s.place})
		}
	}
	if now == 0 && len(s.pods) == 0 {
		ss.all.Delete(s)
	} else if now != s.facts {
		s.facts = now
		ss.all.Add(s)
	}
}

// ceiling returns the first item that does not sort before a pivot.
func ceiling[T cow.Ordered[T]](set *cow.Set[T], pivot T) (none T, ok bool) {
	for item := range set.From(pivot) {
		return item, true
	}
	return none, false
}

// first returns the first of a set's places of which a listed fact holds.
func (ss *sites) first(set store.ID, f fact) (place, bool) {
	l, ok := ceiling(&ss.listed, listing{f, place{set: set}})
	return l.place, ok && l.fact == f && l.set == set
}

func (ss *sites) firstHeld(set store.ID) (hold, bool) {
	h, ok := ceiling(&ss.held, hold{place: place{set: set}, until: math.MinInt64})
	return h, ok && h.set == set
}

// hold keeps a site's failed pod until its back-off is over. Unless something else
// wakes the set, Kubernetes looks again a whole back-off after it first saw the pod.
func (ss *sites) hold(s site, now time.Time) {
	h := hold{s.place, s.killedAt.Add(s.backOff).UnixNano(), now.Add(s.backOff).UnixNano()}
	if _, held := ss.held.Get(h); !held {
		ss.held.Add(h)
	}
}

func (ss *sites) release(set store.ID, now time.Time) {
	for h, ok := ss.firstHeld(set); ok && h.until <= now.UnixNano(); h, ok = ss.firstHeld(set) {
		ss.held.Delete(h)
		ss.touch(h.place)
	}
}

func (ss *sites) nextRetry(set store.ID) time.Time {
	if h, ok := ss.firstHeld(set); ok {
		return time.Unix(0, h.retry)
	}
	return time.Time{}
}

func (ss *sites) forget(set store.ID) {
	from := site{place: place{set: set}}
	for s, ok := ceiling(&ss.all, from); ok && s.set == set; s, ok = ceiling(&ss.all, from) {
		ss.all.Delete(s)
	}
	for f := range numListed {
		for at, ok := ss.first(set, f); ok; at, ok = ss.first(set, f) {
			ss.listed.Delete(listing{f, at})
		}
	}
	for h, ok := ss.firstHeld(set); ok; h, ok = ss.firstHeld(set) {
		ss.held.Delete(h)
	}
}
