package workload

import (
	"cmp"
	"strconv"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/store"
)

// A Victim is a pod's place in the order in which a controller gives up its pods.
type Victim struct {
	ID store.ID
	// Cost is its [DeletionCost], and Crowd counts the related pods on its node. A Job heeds neither.
	Cost, Crowd int32

	progress                  progress
	restarts, sidecarRestarts int32
	readySince                int64
}

type progress uint8

const (
	unscheduled progress = iota
	pending
	unknown
	running
	ready
)

// VictimOf returns a pod's place, with no cost or crowd.
func VictimOf(id store.ID, pod *corev1.Pod) Victim {
	v := Victim{ID: id, progress: running}
	switch since, isReady := pods.ReadySince(pod); {
	case pod.Spec.NodeName == "":
		v.progress = unscheduled
	case pod.Status.Phase == corev1.PodPending:
		v.progress = pending
	case pod.Status.Phase == corev1.PodUnknown:
		v.progress = unknown
	case isReady:
		v.progress, v.readySince = ready, since.Unix()
	}
	for i := range pod.Status.ContainerStatuses {
		v.restarts = max(v.restarts, pod.Status.ContainerStatuses[i].RestartCount)
	}
	for i := range pod.Status.InitContainerStatuses {
		if status := &pod.Status.InitContainerStatuses[i]; status.RestartCount > v.sidecarRestarts && pods.HasSidecar(pod, status.Name) {
			v.sidecarRestarts = status.RestartCount
		}
	}
	return v
}

// DeletionCost returns what a pod's annotation says it costs to delete.
func DeletionCost(pod *corev1.Pod) int32 {
	text, ok := pod.Annotations[corev1.PodDeletionCost]
	if !ok {
		return 0
	}
	cost, _ := strconv.ParseInt(text, 10, 32)
	return int32(cost)
}

// Compare puts first the pod that has got least far, then the cheapest to delete,
// the one on the most crowded node, the one ready for the shortest time, the most
// restarted in its containers and then in its sidecars, and the newest. A real ReplicaSet compares
// ages by powers of two and picks at random within one, so this is one of the orders that it may take.
func (v Victim) Compare(other Victim) int {
	return cmp.Or(
		cmp.Compare(v.progress, other.progress), cmp.Compare(v.Cost, other.Cost), cmp.Compare(other.Crowd, v.Crowd),
		cmp.Compare(other.readySince, v.readySince), cmp.Compare(other.restarts, v.restarts), cmp.Compare(other.sidecarRestarts, v.sidecarRestarts),
		cmp.Compare(other.ID, v.ID),
	)
}

// Why says what put this pod first.
func (v Victim) Why() string {
	switch {
	case v.progress == unscheduled:
		return "it has no node"
	case v.progress != ready:
		return "it is not ready"
	case v.Cost != 0:
		return "it has the lowest deletion cost"
	case v.Crowd > 1:
		return "it is the newest on the most crowded node"
	default:
		return "it is the newest"
	}
}
