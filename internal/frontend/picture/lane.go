package picture

import (
	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

// The lanes that every recording starts with. Those of workloads follow.
const (
	nodeLane = iota
	otherLane
	overflowLane
	fixedLanes
)

// A workload names a lane. Pods that have no controller share one in each namespace.
type workload struct{ namespace, name string }

// A lane is the past of one workload, of the nodes, or of everything else.
type lane struct {
	workload
	changes cow.Queue[change]
	// before holds the last dropped change of each pod or node that outlived it.
	before       cow.Table[store.ID, change]
	dropped      int
	droppedUntil int64
	counts       series
}

// A change is the new state of a pod or a node, a decision, or both.
type change struct {
	at    int64
	cause *journal.Record
	of    *store.Ref // Nil for a decision alone.
	look
	own bool // Whether cause is the record of this very change.
}

// A look is all that the page shows of a pod or a node at one time.
type look struct {
	revision *revision
	place    string // A pod's node, or a node's zone.
	status   string // As kubectl get gives it.
	restarts int32
	state    state
}

// A state is what the page colours by. web/model.js has the same numbers.
type state uint8

const (
	gone state = iota
	unscheduled
	starting
	serving
	failing
	lost // A node that has failed, or a pod whose node has failed or gone.
	terminating
	succeeded
	failed
	cordoned
)

// A revision is one template of a workload. Without a hash it stands for all of a workload's pods.
type revision struct {
	hash, images string
	number       int64
}

func newLane(w workload) *lane {
	return &lane{workload: w, counts: series{now: sample{wanted: unknown}}}
}

func (l *lane) clone() *lane {
	c := *l
	c.changes, c.before, c.counts = l.changes.Clone(), l.before.Clone(), l.counts.clone()
	return &c
}

func (l *lane) dropOldest() {
	c, _ := l.changes.Pop()
	l.dropped, l.droppedUntil = l.dropped+1, c.at
	switch {
	case c.of == nil:
	case c.state == gone:
		l.before.Delete(c.of.ID)
	default:
		l.before.Set(c.of.ID, c)
	}
}
