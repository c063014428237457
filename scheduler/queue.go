package scheduler

import (
	"cmp"
	"slices"

	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/store"
)

// A lineID stands for refused pods that share one fate: a class, or else a single pod.
type lineID uint64

// A line holds refused pods. Only its first is tried again, and the next only if that got somewhere.
type line struct {
	class     *class
	blockers  filters
	message   string
	nominated bool
	// Since the last refusal, only the nodes in hopes can have come to fit, unless the line is hopeful of any.
	hopes   []slot
	hopeful bool
}

// A level holds the due pods of one priority, and some that no longer are.
type level struct {
	priority int32
	pods     cow.Queue[store.ID]
}

type queue struct {
	levels   []level // Highest first.
	lines    cow.Table[lineID, line]
	refused  cow.Groups[lineID, store.ID]
	byClaim  cow.Groups[string, lineID]
	blockers filters // Of every line, and perhaps more.
	events   []event // Since the last review.
}

func (q *queue) clone() queue {
	levels := make([]level, len(q.levels))
	for i := range levels {
		levels[i] = level{q.levels[i].priority, q.levels[i].pods.Clone()}
	}
	return queue{levels, q.lines.Clone(), q.refused.Clone(), q.byClaim.Clone(), q.blockers, slices.Clone(q.events)}
}

func (q *queue) level(priority int32) *cow.Queue[store.ID] {
	at, found := slices.BinarySearchFunc(q.levels, priority, func(l level, priority int32) int { return cmp.Compare(priority, l.priority) })
	if !found {
		q.levels = slices.Insert(q.levels, at, level{priority: priority})
	}
	return &q.levels[at].pods
}

func (q *queue) push(id store.ID, t *tracked) {
	if !t.due {
		q.level(t.class.priority).Push(id)
		t.due = true
	}
}

// Busy reports cheaply whether [Scheduler.Next] may have a pod to name.
func (s *Scheduler) Busy() bool {
	return len(s.queue.events) > 0 || slices.ContainsFunc(s.queue.levels, func(l level) bool { return l.pods.Len() > 0 })
}

// Next returns the pod whose turn it is: of those that are new or that a change
// may have helped, the first of the highest priority. It stays so until it is decided.
//
// Pods that are gated, that name another scheduler or that lack a ResourceClaim get no turn.
func (s *Scheduler) Next() (store.ID, bool) {
	q := &s.queue
	if len(q.events) > 0 {
		s.review()
	}
	for len(q.levels) > 0 {
		for first := &q.levels[0]; first.pods.Len() > 0; first.pods.Pop() {
			if t := s.pods.At(first.pods.At(0)); t.due && t.class.priority == first.priority {
				return first.pods.At(0), true
			}
		}
		if len(q.levels) == 1 { // The last keeps its memory for the next pod.
			break
		}
		q.levels = slices.Delete(q.levels, 0, 1)
	}
	return 0, false
}

// lineOf returns where a pod waits. It waits alone if it has a node to wait for, or if a user's filter may tell it from its class.
func (s *Scheduler) lineOf(id store.ID, c *class, nominated bool) lineID {
	if nominated || len(s.profile.Filters) > 0 {
		return lineID(id<<1 | 1)
	}
	return lineID(c.id << 1)
}

// wake gives a refused pod a turn. It keeps its place in line until it is decided.
func (s *Scheduler) wake(id store.ID) { s.queue.push(id, s.pods.Edit(id)) }

// dequeue takes a pod out of the queue. If it had its line's turn, the next in line gets that.
func (s *Scheduler) dequeue(id store.ID, t *tracked) {
	q := &s.queue
	if t.line != 0 {
		q.refused.Delete(t.line, id)
		if next, ok := q.refused.First(t.line); !ok {
			q.lines.Delete(t.line)
			for _, claim := range t.class.claims {
				q.byClaim.Delete(claim, t.line)
			}
		} else if t.due {
			s.wake(next)
		}
	}
	t.line, t.due = 0, false
}

func (s *Scheduler) enterLine(id store.ID, t *tracked, line lineID) {
	t.line = line
	s.queue.refused.Add(line, id)
	for _, claim := range t.class.claims {
		s.queue.byClaim.Add(claim, line)
	}
}

func (s *Scheduler) refuse(id store.ID, r refusal) Decision {
	t := s.pods.Edit(id)
	if line := s.lineOf(id, t.class, r.Nominated != ""); line != t.line {
		s.dequeue(id, t)
		s.enterLine(id, t, line)
	}
	t.due = false
	s.queue.lines.Set(t.line, line{class: t.class, blockers: r.blockers, message: r.Message, nominated: r.Nominated != ""})
	s.queue.blockers |= r.blockers
	r.Nodes = s.nodes.count
	return r.Decision
}
