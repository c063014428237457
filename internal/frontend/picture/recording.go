// Package picture follows a cluster and writes what happened as one web page that needs no network.
//
// A [Recording] holds names, images, states and journal records, and no object. The page therefore has no
// annotation, command, Secret or environment value, and the free text of an error, which could quote one, is cut.
//
// A recording is bounded. Past [ChangeLimit] the busiest workloads lose their oldest changes, past
// [WorkloadLimit] further workloads are shown as one, and a long series of counts is thinned to its
// highs and lows. The page says what was left out.
//
// Endpoints, EndpointSlices and Event objects are not followed.
package picture

import (
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/locking/access"
	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

const (
	// ChangeLimit is the most changes that a recording lists.
	ChangeLimit = 200_000
	// WorkloadLimit is the most workloads that a recording tells apart.
	WorkloadLimit = 500
	// MarkLimit is the most marks that a recording keeps: the latest.
	MarkLimit = 1000
)

// A Recording is the past of one cluster. It is safe for concurrent use.
type Recording struct {
	mu  sync.Mutex
	now func() time.Time
	past
}

// past is all that a fork copies.
type past struct {
	start  int64
	lanes  []*lane
	laneAt map[workload]int
	listed int // The changes in all lanes.

	// unwritten is the latest record, held back since the write that it stands for may follow.
	unwritten     *journal.Record
	unwrittenLane int

	pods   cow.Table[store.ID, tracked]
	nodes  cow.Map[string, change]
	onNode cow.Groups[string, store.ID]

	marks     cow.Queue[mark]
	lostMarks int
}

type mark struct {
	at    int64
	label string
}

// Record starts to follow a cluster, from the objects that it has now. Of a closed cluster it records nothing.
func Record(c *kubetick.Cluster) *Recording {
	r := &Recording{now: c.Now, past: past{start: c.Now().UnixNano(), laneAt: map[workload]int{}}}
	for _, name := range [...]string{nodeLane: "nodes", otherLane: "other objects", overflowLane: "further workloads"} {
		r.lanes = append(r.lanes, newLane(workload{name: name}))
	}
	_ = access.Write(c, func(s *api.Server) error {
		f := follower{r, s}
		for _, entry := range s.Store().All() {
			f.take(entry, true, s.Journal().Latest(entry.ID))
		}
		f.follow()
		return nil
	})
	return r
}

// Fork returns a recording with the same past, which follows a fork of the cluster. Neither
// cluster may have changed since it was forked. The two recordings are independent from then on.
func (r *Recording) Fork(fork *kubetick.Cluster) *Recording {
	next := &Recording{now: fork.Now, past: r.snapshot()}
	_ = access.Write(fork, func(s *api.Server) error {
		follower{next, s}.follow()
		return nil
	})
	return next
}

// Mark notes an action at the present time. The page shows the label as it is given.
func (r *Recording) Mark(label string) {
	now := r.now().UnixNano()
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.marks.Len() == MarkLimit {
		r.marks.Pop()
		r.lostMarks++
	}
	r.marks.Push(mark{now, label})
}

func (r *Recording) snapshot() past {
	r.mu.Lock()
	defer r.mu.Unlock()
	p := r.past
	p.laneAt, p.lanes = maps.Clone(r.laneAt), slices.Clone(r.lanes)
	for i, l := range p.lanes {
		p.lanes[i] = l.clone()
	}
	p.pods, p.nodes, p.onNode, p.marks = r.pods.Clone(), r.nodes.Clone(), r.onNode.Clone(), r.marks.Clone()
	return p
}

// list appends a change to a lane. A write and its own record become one change.
func (p *past) list(lane int, c change) {
	if c.cause != nil && c.cause == p.unwritten && c.cause.Object.ID == c.of.ID {
		c.own, p.unwritten = true, nil
	}
	p.flush()
	p.push(lane, c)
}

func (p *past) flush() {
	if r := p.unwritten; r != nil {
		p.unwritten = nil
		p.push(p.unwrittenLane, change{at: r.Time().UnixNano(), cause: r, own: true})
	}
}

func (p *past) push(lane int, c change) {
	p.lanes[lane].changes.Push(c)
	if p.listed++; p.listed > ChangeLimit {
		p.trim()
	}
}

// trim takes from the longest lanes, so that a busy CronJob cannot crowd out one rollout.
func (p *past) trim() {
	const batch = 256
	longest := slices.MaxFunc(p.lanes, func(a, b *lane) int { return a.changes.Len() - b.changes.Len() })
	for range min(batch, longest.changes.Len()/2) {
		longest.dropOldest()
		p.listed--
	}
}
