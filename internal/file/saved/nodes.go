package saved

import (
	"time"

	"github.com/kubetick/kubetick/store"
)

// NodeLifecycle is the node controller's countdowns.
type NodeLifecycle struct {
	SilentSince []Moment
	// TaintDue is when each node that is not ready may get its NoExecute taint, at the earliest.
	TaintDue []Moment
	Zones    []Zone
	Halted   bool // No node was ready at the last look.
}

// A Zone is the pace at which a zone's nodes are tainted. An interval of zero means never.
type Zone struct {
	Name      string
	Interval  time.Duration
	NextTaint time.Time
}

// A TaintEviction is a pod's countdown. Seconds is negative if it does not tolerate the taint.
type TaintEviction struct {
	Pod     store.ID
	Ends    time.Time
	Taint   string
	Seconds int64
}

// PodGC is the pod garbage collector's next sweep, and what it will look at.
type PodGC struct {
	SweepAt      time.Time
	MissingNodes []MissingNode
	Stuck        []store.ID
}

// A MissingNode is one that pods name, and whose quarantine ends at a time.
type MissingNode struct {
	Name  string
	Until time.Time
	Cause Cause
}

// Drains is the state of kubectl drain. Each call has a number.
type Drains struct {
	LastCall uint64
	Calls    []DrainCall
	Nodes    []DrainedNode
	Pods     []DrainedPod
}

// A DrainCall lists the nodes of one call whose turn is still to come.
type DrainCall struct {
	Call  uint64
	Nodes []store.ID
}

// A DrainedNode is a node that is or was being drained.
type DrainedNode struct {
	ID              store.ID
	Call            uint64
	Phase           string // One of DrainPhases.
	Force, EmptyDir bool
	AtOnce          int
	Began           Cause
}

// DrainPhases are those of a node's drain, in order.
var DrainPhases = []string{"InLine", "Called", "Evicting", "Done"}

// A DrainedPod is a pod that a drain waits for.
type DrainedPod struct {
	ID, Node store.ID
	Tried    time.Time
	Refusal  string
	Settled  bool // It is not to be tried again.
	// The budget that refused it, whether it was ready then, and whether it rests until either changes.
	Budget        store.ID
	Ready, Parked bool
}
