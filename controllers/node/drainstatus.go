package node

import (
	"cmp"
	"fmt"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/kubetick/kubetick/store"
)

// A DrainStatus says how far the drain of some nodes has got.
type DrainStatus struct {
	// Done is true once every node is drained, and Pending names those that are not.
	Done    bool
	Pending []string
	// Pods are those that have yet to go from the nodes whose turn has come.
	Pods []Holdout
}

// A Holdout is a pod that a drain waits for.
type Holdout struct {
	Node, Namespace, Name string
	// Why is the last refusal of its eviction, or "it is terminating".
	Why string
}

// String gives the status in one line.
func (s DrainStatus) String() string {
	if s.Done {
		return "drained"
	}
	return strings.TrimSuffix("draining "+brief(s.Pending, ", ")+": "+s.holdouts(), ": ")
}

func (s DrainStatus) holdouts() string {
	lines := make([]string, len(s.Pods))
	for i, pod := range s.Pods {
		lines[i] = fmt.Sprintf("pod %s/%s on %s: %s", pod.Namespace, pod.Name, pod.Node, pod.Why)
	}
	return brief(lines, "; ")
}

func brief(items []string, separator string) string {
	const shown = 5
	if len(items) > shown {
		return fmt.Sprintf("%s%sand %d more", strings.Join(items[:shown], separator), separator, len(items)-shown)
	}
	return strings.Join(items, separator)
}

// Pending reports whether a node's drain has started and has neither finished nor been cancelled.
func (d *Drainer) Pending(node store.ID) bool {
	state, ok := d.nodes.Get(node)
	return ok && state.phase != done
}

// Status reports on the drain of some nodes, each of which must have had one since it was last uncordoned.
func (d *Drainer) Status(nodes []store.Entry) (status DrainStatus, err error) {
	for _, node := range nodes {
		if _, ok := d.nodes.Get(node.ID); !ok {
			return DrainStatus{}, apierrors.NewBadRequest("node " + node.Name + " is not being drained")
		}
		if d.Pending(node.ID) {
			status.Pending = append(status.Pending, node.Name)
		}
		for id := range d.byNode.Members(node.ID) {
			pod, _ := d.env.Store().Get(id)
			why := cmp.Or(d.leavers.At(id).refusal, "it has not been tried yet")
			if pod.Object.GetDeletionTimestamp() != nil {
				why = "it is terminating"
			}
			status.Pods = append(status.Pods, Holdout{node.Name, pod.Namespace, pod.Name, why})
		}
	}
	status.Done = status.Pending == nil
	return status, nil
}
