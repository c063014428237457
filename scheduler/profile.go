package scheduler

import (
	"iter"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
)

// A Profile says how nodes are chosen. The zero value is Kubernetes' default.
//
// Forks share its functions, so each should depend on its arguments alone. They
// are called in the middle of a decision and must not call the cluster.
type Profile struct {
	// BinPack prefers the fullest node (MostAllocated) to the emptiest, and leaves
	// out the default spreading and the balancing of CPU against memory, which would undo that.
	BinPack bool
	// Filters run in order on each node that passes the built-in ones.
	Filters []Filter
	// Scorers add to the built-in scores.
	Scorers []Scorer
	// PercentageOfNodesToScore is the share of all nodes that a search finds fit
	// before it stops, and never fewer than 100 of them. Zero means 100 nodes if
	// only free room and spreading tell them apart, and otherwise Kubernetes' own
	// share, which falls from 50% of a small cluster to 10% of 5,000 nodes.
	PercentageOfNodesToScore int
}

// A Filter keeps a pod off a node by returning a reason, such as "node(s) had no
// licence", for the FailedScheduling message. The empty reason lets it pass. The pod is a copy.
type Filter func(pod *corev1.Pod, node Node) (reason string)

// A Scorer ranks the nodes that fit a pod.
type Scorer struct {
	// Weight multiplies the score, and is 1 if zero. The built-in weights are 1 to 3.
	Weight int
	// Score returns 0 to 100; anything else counts as the nearer of the two. The pod is a copy.
	Score func(pod *corev1.Pod, node Node) int
}

// A Node is a read-only view of a node, good until the function that was given it returns.
type Node struct {
	s    *Scheduler
	slot slot
}

func (n Node) object() *corev1.Node { return n.s.nodes.sites[n.slot].node }

// Name returns the node's name.
func (n Node) Name() string { return n.object().Name }

// Label returns the value of one of the node's labels, or else the empty string.
func (n Node) Label(key string) string { return n.object().Labels[key] }

// Object returns a copy of the node.
func (n Node) Object() *corev1.Node { return n.object().DeepCopy() }

// Allocatable returns how much of a resource the node offers to pods.
func (n Node) Allocatable(name corev1.ResourceName) resource.Quantity {
	return n.object().Status.Allocatable[name].DeepCopy()
}

// Requested returns how much of a resource its pods ask for. For "pods" that is their number.
func (n Node) Requested(name corev1.ResourceName) resource.Quantity {
	used, _ := n.s.nodes.usage(n.slot, name)
	if name == corev1.ResourceCPU {
		return *resource.NewMilliQuantity(used, resource.DecimalSI)
	}
	return *resource.NewQuantity(used, resource.BinarySI)
}

// Pods yields copies of the pods that take room on the node, in order of arrival.
func (n Node) Pods() iter.Seq[*corev1.Pod] {
	return func(yield func(*corev1.Pod) bool) {
		for _, id := range n.s.nodes.sites[n.slot].residents {
			if t := n.s.pods.At(id); !t.lifted && !yield(t.pod.DeepCopy()) {
				return
			}
		}
	}
}
