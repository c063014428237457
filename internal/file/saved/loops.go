package saved

import (
	"time"

	"github.com/kubetick/kubetick/store"
)

// Loops is what the loops remember, and cannot work out from the objects.
type Loops struct {
	Scheduler Scheduler
	Admission Admission
	Kubelet   Kubelet

	EventWrites []Moment // When each stored Event was last written.
	Namespaces  []NamespaceDeletion

	NodeLifecycle  NodeLifecycle
	TaintEvictions []TaintEviction
	PodGC          PodGC
	Drains         Drains
	BudgetWarnings []BudgetWarning

	Claims       []Claim
	DaemonSets   []DaemonSet
	StatefulSets []StatefulSet
	Jobs         []Job
	OrphanedPods []store.ID // Those that have left a Job, and are yet to lose its finalizer.
	DelayedPods  []store.ID // Those that have failed, and whose index is known to await a retry.
	CronJobs     []Moment   // When each last succeeded.

	SlicedServices  []SlicedService
	DeletedServices []*store.Ref // Those whose Endpoints are yet to be deleted.
	Proxy           Proxy
	Autoscaling     Autoscaling

	UserLoops []UserLoop
}

// A Moment is when something happened to an object.
type Moment struct {
	ID store.ID
	At time.Time
}

// A NamespaceDeletion says how much of a deleted namespace has been told to go.
type NamespaceDeletion struct {
	ID           store.ID
	Pods, Others bool
}

// A BudgetWarning is the reason of the Event that a PodDisruptionBudget got last.
type BudgetWarning struct {
	ID     store.ID
	Reason string
}

// A Claim is the adopting and releasing that an owner has yet to do.
type Claim struct {
	Owner    store.ID
	Children string   // Their collection.
	All      bool     // Whether any may be concerned.
	Suspect  store.ID // Otherwise, one that may.
}

// A DaemonSet is one that has been reconciled, at a generation and with the hash of a revision.
type DaemonSet struct {
	ID         store.ID
	Generation int64
	Hash       string
	BackOffs   []DaemonBackOff
	Holds      []DaemonHold
}

// A DaemonBackOff says when a failed pod was last deleted on a node, and how long the next must wait.
type DaemonBackOff struct {
	Node    string
	Deleted time.Time
	Delay   time.Duration
}

// A DaemonHold says when a node's failed pod may be deleted, and when it is looked at again.
type DaemonHold struct {
	Node         string
	Until, Retry time.Time
}

// A StatefulSet is what a set's pods were last judged against.
type StatefulSet struct {
	ID                              store.ID
	CurrentRevision, UpdateRevision string
	MinReadySeconds                 int32
	WhenDeleted, WhenScaled         string // The retention policy of its claims.
	FromOrdinal, ToOrdinal          int64
	// With minReadySeconds, it is looked at on a beat while it is short of pods.
	NextLook time.Time
	Short    bool
	// Unchecked pods may need their labels or claims repaired, and Unavailable ones have not been seen to be available.
	Unchecked, Unavailable []store.ID
}

// A Job is the timers and the back-off of one Job.
type Job struct {
	ID store.ID
	// Failures counts the pods that have failed since the last success.
	Failures    int32
	LastFailure time.Time
	// BatchEnds is when its pods' changes are due to be looked at, and Wake is the end of a delay or its deadline.
	BatchEnds, Wake time.Time
	Urgent          bool
	Refusals        int32 // Writes refused in a row.
}

// A SlicedService is one whose EndpointSlices are right, apart from some pods that have changed.
type SlicedService struct {
	ID      store.ID
	Changed []store.ID
}

// Proxy is the count of pretend requests, and where the last went for each Service with session affinity.
type Proxy struct {
	Requests uint64
	Sessions []Session
}

// A Session ties the client to an address.
type Session struct {
	Service store.ID
	Address string
	At      time.Time
}

// A UserLoop is a user's own loop.
type UserLoop struct {
	Name, Namespace string
	State           []byte // As JSON.
	// Keys gives the numbers in its queue their names.
	Keys    []UserKey
	LastKey store.ID
	// Inbox has the changes that its Watches functions are yet to see.
	Inbox []UserChange
}

// A UserKey is an object that a user's loop has work for, and when the loop asked to see it again.
type UserKey struct {
	ID              store.ID
	Namespace, Name string
	Again           time.Time
}

// A UserChange is a write. Old is nil for a creation, and New for a deletion.
type UserChange struct {
	Collection string
	Old, New   store.Object
}
