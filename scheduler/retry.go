package scheduler

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/selector"
	"github.com/kubetick/kubetick/store"
)

const (
	// maxEvents is how many changes are kept apart between two reviews. Any more count as one that is anywhere.
	maxEvents = 128
	// While there are so few nodes and refused pods, trying a pod in vain is cheap, and keeps its message current.
	small = 100
)

// An event is a change that may let a refused pod in.
type event struct {
	cures  filters // On its node.
	ripple filters // Those of them that it may cure on other nodes too.
	node   slot
	class  *class // Of the pod that came or went, if one did.
	// Kubernetes retries every pod when a node comes or changes, as in the recording scheduler-retries.
	wakesAll bool
}

func anywhere(cures filters) event { return event{cures: cures, ripple: cures, node: anyNode} }

// moved is the event for a pod that came or went.
func moved(t *tracked, cures filters) event {
	return event{cures: cures, ripple: cures & byPeers, node: t.node, class: t.class}
}

func (s *Scheduler) changed(e event) {
	s.version++
	switch q, n := &s.queue, len(s.queue.events); {
	case q.lines.Len() == 0 || e.cures&q.blockers == 0 && !e.wakesAll || n > 0 && q.events[n-1] == e:
	case n < maxEvents:
		q.events = append(q.events, e)
	default:
		q.events = append(q.events[:0], merged(append(q.events, e)))
	}
}

func merged(events []event) event {
	all := anywhere(0)
	for _, e := range events {
		all.cures |= e.cures
		all.wakesAll = all.wakesAll || e.wakesAll
	}
	all.ripple = all.cures
	return all
}

func (s *Scheduler) eager() bool { return s.nodes.count <= small && s.queue.refused.Len() <= small }

// claimChanged gives a turn to the lines that use a claim. A StatefulSet has a line for each pod, too many to review for each claim.
func (s *Scheduler) claimChanged(key string) {
	s.version++
	var woken []store.ID
	for id := range s.queue.byClaim.Members(key) {
		l := s.queue.lines.Edit(id)
		l.hopes, l.hopeful = nil, true
		woken = s.queue.appendPods(woken, id, s.eager())
	}
	s.wakeOldestFirst(woken)
}

func (s *Scheduler) wakeOldestFirst(pods []store.ID) {
	slices.Sort(pods)
	for _, id := range pods {
		s.wake(id)
	}
}

// review gives a turn to each line that the events may have helped, oldest pod first.
func (s *Scheduler) review() {
	type revision struct {
		id lineID
		line
	}
	var revised []revision
	var woken []store.ID
	q, all := &s.queue, merged(s.queue.events)
	eager := s.eager()
	q.blockers = 0
	for id, was := range q.lines.All() {
		now, helped := was, eager && (all.wakesAll || was.blockers&all.cures&^byPeers != 0)
		for i := 0; i < len(q.events) && was.blockers&all.cures != 0; i++ {
			helped = s.follow(&now, q.events[i]) || helped
		}
		if q.blockers |= now.blockers; helped || now.blockers != was.blockers {
			revised = append(revised, revision{id, now})
		}
		if helped {
			woken = q.appendPods(woken, id, eager)
		}
	}
	for _, r := range revised {
		q.lines.Set(r.id, r.line)
	}
	s.wakeOldestFirst(woken)
	clear(q.events)
	q.events = q.events[:0]
}

// appendPods appends the first pod of a line, or all of them.
func (q *queue) appendPods(ids []store.ID, id lineID, all bool) []store.ID {
	for pod := range q.refused.Members(id) {
		if ids = append(ids, pod); !all {
			break
		}
	}
	return ids
}

// follow brings a line up to date with an event, and reports whether that may have helped it.
func (s *Scheduler) follow(l *line, e event) bool {
	switch cured := e.cures & l.blockers; {
	case cured&e.ripple != 0 && (e.class == nil || s.bearsOn(e.class, l.class)),
		cured&^e.ripple != 0 && l.nominated:
		l.hopes, l.hopeful = nil, true
	case cured&^e.ripple == 0:
		return false
	case !s.promising(l.class, e.node):
		// What kept it off that node may be cured, and something else keep it off now.
		l.blockers |= byTaints | bySelector | byPorts | byRoom
		return false
	case len(l.hopes) == maxEvents:
		l.hopes, l.hopeful = nil, true
	case !l.hopeful && !slices.Contains(l.hopes, e.node):
		l.hopes = append(slices.Clip(l.hopes), e.node)
	}
	return true
}

// promising reports whether a node, taken by itself, may hold a pod of a class.
func (s *Scheduler) promising(c *class, at slot) bool {
	l, site := &s.nodes.loads[at], s.nodes.sites[at]
	if c.pins != nil && !slices.Contains(c.pins, site.name) {
		return false
	}
	room := s.nodes.holds(at, &c.demand) && !clash(c.ports, site.ports)
	if !room && !c.patient && s.outranksAny(c) && c.requested.cpu <= l.allocatable.cpu && c.requested.memory <= l.allocatable.memory {
		room = slices.ContainsFunc(site.residents, func(id store.ID) bool { return s.pods.At(id).class.priority < c.priority })
	}
	return room && s.standingOf(c.spec, at).open()
}

// bearsOn reports whether the coming or going of one class's pod can change where another's may be.
func (s *Scheduler) bearsOn(moved, c *class) bool {
	return slices.ContainsFunc(c.terms, func(t term) bool { return t.required && s.picks(&t.matcher, moved) }) ||
		slices.ContainsFunc(moved.terms, func(t term) bool { return t.repels() && s.picks(&t.matcher, c) }) ||
		moved.namespace == c.namespace && slices.ContainsFunc(c.spec.TopologySpreadConstraints, func(spread corev1.TopologySpreadConstraint) bool {
			return selector.FromLabelSelector(spread.LabelSelector).Matches(moved.labels)
		})
}
