package saved

import (
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/selector"
	"github.com/kubetick/kubetick/store"
)

// Scheduler is the scheduler's profile, the order in which it visits nodes, and its queue.
type Scheduler struct {
	Seed                     uint64
	BinPack                  bool
	PercentageOfNodesToScore int

	// Places names the nodes in the order of a search. A new node takes the last of the FreePlaces.
	Places     []string
	FreePlaces []int32
	Cursor     int // Where the next search starts.

	Turns     []Turn
	Due       []store.ID // The pods whose turn counts.
	Nominees  []store.ID // In the order of their nomination, for each node.
	Refusals  []Refusal
	Obstacles []Obstacle // Those of every refusal, and perhaps more.
	Changes   []Change   // Those that the refused pods have not been reviewed for.
}

// A Turn is a pod's place in the queue.
type Turn struct {
	Priority int32
	Pod      store.ID
}

// An Obstacle is a kind of rule that keeps a pod off a node.
type Obstacle string

// Obstacles lists them all.
var Obstacles = []Obstacle{"Taints", "Selector", "Ports", "Room", "Volumes", "Spread", "Affinity", "AntiAffinity", "UserFilter"}

// ObstaclesOf returns those whose bits are set, counting from the lowest.
func ObstaclesOf(bits uint16) (names []Obstacle) {
	for bit, name := range Obstacles {
		if bits&(1<<bit) != 0 {
			names = append(names, name)
		}
	}
	return names
}

// A Refusal is pods that fit nowhere, and share one fate.
type Refusal struct {
	Pods      []store.ID
	Message   string
	Obstacles []Obstacle
	Nominated bool
	// Only the places in Hopes can have come to fit since, unless it is Hopeful of any.
	Hopes   []int32
	Hopeful bool
}

// A Change may cure some obstacles at a place, which is negative for anywhere. Those that Ripple it may cure elsewhere too.
type Change struct {
	Cures, Ripple []Obstacle
	Place         int32
	WakesAll      bool
	Pod           *Peer // The one that came or went, if any.
}

// A Peer is what a pod means to the affinity and the spread of others.
type Peer struct {
	Namespace string
	Labels    map[string]string
	Affinity  *corev1.Affinity
}

// Admission is the binding of pods, and the rejection of those that their kubelet does not take.
type Admission struct {
	Awake     bool       // The scheduler has a turn in the loop's queue.
	Unwritten []store.ID // Pods whose turn ended in a failed write.
	Rejected  []Rejection
	Owners    []RejectionCount
}

// A Rejection is a pod that its kubelet does not take. It fails at a time, unless it is Held.
type Rejection struct {
	Pod             store.ID
	Reason, Message string
	FailsAt         time.Time
	Held            bool
}

// A RejectionCount counts an owner's rejected pods since its spec changed.
type RejectionCount struct {
	Owner store.ID
	Pods  int
}

// Kubelet is how containers behave, and what a pod's status does not show.
type Kubelet struct {
	Rules []Rule
	Pods  []PodState
	// NodeAddresses has, by name, the nodes whose pods get another address than the node's status has now.
	NodeAddresses map[string]string
	JobFailures   []JobFailures
	// Images has what each node has pulled, oldest first.
	Images      map[string][]string
	Attachments Attachments

	// What a dump showed: behaviours by container of a pod, of a revision or of an image, and the pods' addresses.
	Observed       map[string]Observed
	TakenAddresses map[string]bool
	// Timings are by NAMESPACE/KIND/NAME/CONTAINER, of a workload.
	Timings map[string]Timing
	// DumpedKinds are those of which the dump had objects, such as "Deployment.apps". Without a dump there are none.
	DumpedKinds []string
}

// A Rule is one call of Behave. Settings are kubetick.io annotations.
type Rule struct {
	Image     string
	Container string
	Namespace string
	Labels    selector.Selector
	Indexes   []int
	Attempts  []int
	Chance    float64
	Settings  map[string]string
	Since     time.Time
}

// A PodState is what a pod waits for, and its containers' back-offs and instances in the order of the spec.
type PodState struct {
	ID        store.ID
	WaitsFor  []string // A node's name, room/NODE, or COLLECTION/NAMESPACE/NAME.
	BackOffs  []BackOff
	Instances []Instance
	Worker    Worker
	// EarlierFailures counts the pods of its Job and index that failed before it was made.
	EarlierFailures int
}

// A BackOff counts a container's exits since its last long run, and says when its pull first failed and when it may next be tried.
type BackOff struct {
	Crashes             int
	PullFailed, PullDue time.Time
}

// A Worker is what the kubelet is doing about a pod: mounting its volumes, syncing it or stopping it.
type Worker struct {
	Unmounted bool
	Mounted   time.Time
	Touched   bool
	Annotated time.Time

	Synced, RetryAt, BusyUntil time.Time

	StopBegan time.Time
	StopGrace time.Duration
}

// An Instance is the kill and the start of a container that its status does not show yet, and how its probes stand.
type Instance struct {
	Ends   time.Time
	Code   int32
	Begins time.Time
	Image  string
	Pulled bool

	Shown, Reported, OutOfMemory, Extra, Anchor time.Time
	Passes                                      int32
	Missed                                      [3]time.Time
	Streaks                                     Streaks
}

// Streaks are the results in a row that a container's probes had when it last exited.
type Streaks struct{ ReadinessPasses, LivenessFailures int32 }

// JobFailures counts the failed pods of one index of a Job. The index is -1 if it has none.
type JobFailures struct {
	Job          store.ID
	Index, Count int
}

// A Timing is how long a workload's container took in a dump. A span is zero if the dump did not show it.
type Timing struct {
	StartAfter, AnswerAfter, RunFor time.Duration
	LiveAtOnce                      bool
}

// Observed is how a container was seen to differ from its defaults.
type Observed struct {
	RunFor                time.Duration
	ExitCode              int32
	NeverReady, PullFails bool
	Probed                bool // Only earlier releases set it, and a status says the same.
}
