package node

import (
	"cmp"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/store"
)

// Pending reports whether a node's drain has started and has neither finished nor been cancelled.
func (d *Drainer) Pending(node store.ID) bool {
	state, ok := d.nodes.Get(node)
	return ok && state.phase != done
}

// Status reports on the drain of some nodes, each of which must have had one since it was last uncordoned.
func (d *Drainer) Status(nodes []store.Entry) (status controllers.DrainStatus, err error) {
	for _, node := range nodes {
		if _, ok := d.nodes.Get(node.ID); !ok {
			return controllers.DrainStatus{}, apierrors.NewBadRequest("node " + node.Name + " is not being drained")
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
			status.Pods = append(status.Pods, controllers.Holdout{Node: node.Name, Namespace: pod.Namespace, Name: pod.Name, Why: why})
		}
	}
	status.Done = status.Pending == nil
	return status, nil
}
