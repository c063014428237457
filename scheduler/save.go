package scheduler

import (
	"errors"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/internal/file/saved"
	"github.com/kubetick/kubetick/internal/state/private"
	"github.com/kubetick/kubetick/store"
)

type saving = private.Field[saved.Part] //nolint:unused // private.Of reaches it.

// A part is the scheduler as a saved cluster sees it. Its replay is to Set every object.
type part struct{ *Scheduler }

func (s *Scheduler) savable() *Scheduler {
	*private.Of(s) = part{s}
	return s
}

func (f filters) obstacles() []saved.Obstacle { return saved.ObstaclesOf(uint16(f)) }

func filtersOf(names []saved.Obstacle) (f filters) {
	for bit, name := range saved.Obstacles {
		if slices.Contains(names, name) {
			f |= 1 << bit
		}
	}
	return f
}

func places(slots []slot) []int32 {
	return saved.Convert(slots, func(at slot) int32 { return int32(at) })
}

func (s part) Save(d *saved.Draft) error {
	if len(s.profile.Filters) > 0 {
		return errors.New("the scheduler's Filters holds a scheduler.Filter, which only a Go program can")
	}
	if len(s.profile.Scorers) > 0 {
		return errors.New("the scheduler's Scorers holds a scheduler.Scorer, which only a Go program can")
	}
	to := &d.Scheduler
	to.Seed, to.BinPack, to.PercentageOfNodesToScore = s.seed, s.profile.BinPack, s.profile.PercentageOfNodesToScore
	to.FreePlaces, to.Cursor, to.Obstacles = places(s.nodes.free), s.cursor, s.queue.blockers.obstacles()
	for _, site := range s.nodes.sites {
		to.Places, to.Nominees = append(to.Places, site.name), append(to.Nominees, site.nominees...)
	}
	for _, level := range s.queue.levels {
		for id := range level.pods.From(0) {
			if to.Turns = append(to.Turns, saved.Turn{Priority: level.priority, Pod: id}); s.pods.At(id).due {
				to.Due = append(to.Due, id)
			}
		}
	}
	for id, l := range s.queue.lines.All() {
		to.Refusals = append(to.Refusals, saved.Refusal{
			Pods: slices.Collect(s.queue.refused.Members(id)), Message: l.message, Obstacles: l.blockers.obstacles(),
			Nominated: l.nominated, Hopes: places(l.hopes), Hopeful: l.hopeful,
		})
	}
	to.Changes = saved.Convert(s.queue.events, func(e event) saved.Change {
		change := saved.Change{Cures: e.cures.obstacles(), Ripple: e.ripple.obstacles(), Place: int32(e.node), WakesAll: e.wakesAll}
		if e.class != nil {
			change.Pod = &saved.Peer{Namespace: e.class.namespace, Labels: e.class.labels, Affinity: e.class.spec.Affinity}
		}
		return change
	})
	return nil
}

func (s part) Restore(o *saved.Opened) error {
	from := &o.Scheduler
	s.seed, s.profile, s.cursor = from.Seed, Profile{BinPack: from.BinPack, PercentageOfNodesToScore: from.PercentageOfNodesToScore}, from.Cursor
	if s.cursor < 0 || !s.restorePlaces(from) {
		return saved.Invalid("the scheduler has a place twice, or one that is out of range")
	}
	o.Replay()
	rank := map[store.ID]int{}
	for i, id := range from.Nominees {
		rank[id] = i
	}
	for _, site := range s.nodes.sites {
		slices.SortStableFunc(site.nominees, func(a, b store.ID) int { return rank[a] - rank[b] })
	}
	s.restoreTurns(from)
	if !s.restoreRefusals(from) {
		return saved.Invalid("the scheduler has hopes of a place that is out of range")
	}
	return nil
}

func (s part) hasPlace(at int32) bool { return at >= 0 && int(at) < len(s.nodes.sites) }

func (s part) restorePlaces(from *saved.Scheduler) (ok bool) {
	n, free := &s.nodes, map[slot]bool{}
	n.loads = make([]load, len(from.Places))
	n.sites = saved.Convert(from.Places, func(name string) *site { return &site{owner: n.owner, name: name} })
	for _, at := range from.FreePlaces {
		if !s.hasPlace(at) || free[slot(at)] {
			return false
		}
		free[slot(at)], n.free = true, append(n.free, slot(at))
	}
	for at, name := range from.Places {
		if !free[slot(at)] {
			n.slots.Set(name, slot(at))
		}
	}
	return n.slots.Len()+len(n.free) == len(n.sites)
}

func (s part) waits(id store.ID) bool {
	t, tracked := s.pods.Get(id)
	return tracked && !placed(t.pod)
}

// restoreTurns takes the place of the turn that each waiting pod got when it was Set.
func (s part) restoreTurns(from *saved.Scheduler) {
	for _, level := range s.queue.levels {
		for id := range level.pods.From(0) {
			s.pods.Edit(id).due = false
		}
	}
	s.queue = queue{blockers: filtersOf(from.Obstacles)}
	for _, turn := range from.Turns {
		s.queue.level(turn.Priority).Push(turn.Pod)
	}
	for _, id := range from.Due {
		if s.waits(id) {
			s.pods.Edit(id).due = true
		}
	}
}

func (s part) restoreRefusals(from *saved.Scheduler) (ok bool) {
	for _, r := range from.Refusals {
		if slices.ContainsFunc(r.Hopes, func(at int32) bool { return !s.hasPlace(at) }) {
			return false
		}
		hopes := saved.Convert(r.Hopes, func(at int32) slot { return slot(at) })
		for _, id := range r.Pods {
			if s.waits(id) && s.pods.At(id).line == 0 {
				t := s.pods.Edit(id)
				s.enterLine(id, t, s.lineOf(id, t.class, r.Nominated))
				s.queue.lines.Set(t.line, line{t.class, filtersOf(r.Obstacles), r.Message, r.Nominated, hopes, r.Hopeful})
			}
		}
	}
	for _, change := range from.Changes {
		e := event{cures: filtersOf(change.Cures), ripple: filtersOf(change.Ripple), node: slot(change.Place), wakesAll: change.WakesAll}
		if !s.hasPlace(change.Place) && e.ripple != e.cures {
			return false
		}
		if peer := change.Pod; peer != nil {
			e.class = &class{namespace: peer.Namespace, labels: peer.Labels, spec: &corev1.PodSpec{Affinity: peer.Affinity}}
			e.class.terms = termsOf(e.class)
		}
		s.queue.events = append(s.queue.events, e)
	}
	return true
}
