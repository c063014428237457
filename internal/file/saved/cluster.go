// Package saved declares the format of a saved cluster, and reads and writes its files.
//
// A file is the line "kubetick cluster v2" and a gzip stream of one [Cluster]: the objects, the
// clock, the journal, the loops' queues and timers, and the little that each loop cannot work
// out from the objects. Indexes, counts and caches are not in it. Loading rebuilds them by
// showing each loop every object.
//
// The names of these types' fields are the format. A field may be added if its zero value is
// right for an older file. Any other change makes a new version, with a migration from this one.
package saved

import (
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

// A Cluster is the contents of a file.
type Cluster struct {
	Now         time.Time
	Tick        time.Duration
	Namespace   string
	SwitchedOff []string // Built-in loops.
	Warnings    []string

	Server
	Journal []Record // Oldest first.
	Queues  []Queue
	Loops
}

// Server is what the API server holds.
type Server struct {
	Seed    uint64
	Version uint64   // The latest resource version.
	LastID  store.ID // That of the latest object, which may be gone.
	Objects []Object
	// ForeignUIDs are those that came from a dump.
	ForeignUIDs []ForeignUID
	// LabelOrder has one object for each distinct set of labels, in the order in which a selector meets the sets.
	LabelOrder []store.ID

	// The cluster IP, as a number, and the node port that were given out last.
	LastClusterIP, LastNodePort uint64
	// Writes are those that managedFields do not show yet, oldest first for each object.
	Writes      []Write
	Unsimulated []Unsimulated
}

// An Object is one version of an object.
type Object struct {
	Ref   *store.Ref
	Value store.Object
}

// A ForeignUID names an object of another cluster. The ID is zero if that stayed there.
type ForeignUID struct {
	UID types.UID
	ID  store.ID
}

// A Write is one manager's change to an object. From is nil for its creation.
type Write struct {
	Object               store.ID
	Manager, Subresource string
	From, To             store.Object
	At                   time.Time
}

// Unsimulated is a kind or a field that has no effect, and the first object that had it.
type Unsimulated struct{ What, Object string }

// A Cause is the version of a record in the journal, or zero for none.
type Cause uint64

// A Record is one decision.
type Record struct {
	Version         uint64
	UnixNano        int64
	Actor           string
	Subject, Object *store.Ref
	Reason          *journal.Reason
	Text            string
	Numbers         [5]int32
	Cause           Cause
	Indirect        bool // The records between it and its cause were dropped.
}

// A Queue is the work that one loop has before it.
type Queue struct {
	Loop string
	Due  []store.ID // In the order of their turns.
	Keys []Key      // Those that are due or have a timer.
}

// A Key is what a loop reconciles, which is usually an object.
type Key struct {
	ID       store.ID
	Cause    Cause
	Failures uint8 // In a row.
	// Timer is when it wakes, if ever. Of all loops' timers for one instant, the lowest Order fires first.
	Timer time.Time
	Order uint64
}
