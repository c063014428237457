package picture

import (
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

// laneOf finds or makes the lane of a pod or a workload.
func (f follower) laneOf(entry store.Entry) int {
	w := workload{entry.Namespace, f.workloadName(entry)}
	if lane, found := f.laneAt[w]; found {
		return lane
	}
	if len(f.lanes) == fixedLanes+WorkloadLimit {
		return overflowLane
	}
	f.laneAt[w], f.lanes = len(f.lanes), append(f.lanes, newLane(w))
	return len(f.lanes) - 1
}

// workloadName is that of a pod's controller, or of the Deployment or CronJob over it. An owner that is gone still counts.
func (f follower) workloadName(entry store.Entry) string {
	isPod := entry.Collection == api.Pods.Collection
	if controller, found := f.server.Store().Get(entry.Controller); isPod && found {
		entry, isPod = controller, false
	}
	switch owner := metav1.GetControllerOfNoCopy(entry.Object); {
	case isPod && owner == nil:
		return "pods with no controller"
	case isPod || ownedByWorkload(entry, owner):
		return strings.ToLower(owner.Kind) + "/" + owner.Name
	}
	return entry.String()
}

func ownedByWorkload(entry store.Entry, owner *metav1.OwnerReference) bool {
	return owner != nil && (entry.Collection == api.ReplicaSets.Collection && owner.Kind == api.Deployments.Kind ||
		entry.Collection == api.Jobs.Collection && owner.Kind == api.CronJobs.Kind)
}

func (f follower) laneOfRecord(r *journal.Record) int {
	for _, ref := range [...]*store.Ref{r.Object, r.Subject} {
		if pod, known := f.pods.Get(ref.ID); known {
			return pod.lane
		}
		if ref.Collection == api.Nodes.Collection {
			return nodeLane
		}
		if entry, found := f.server.Store().Get(ref.ID); found {
			if _, isWorkload := wantedBy(entry.Object); isWorkload {
				return f.laneOf(entry)
			}
		} else if lane, found := f.laneAt[workload{ref.Namespace, ref.String()}]; found {
			return lane
		}
	}
	return otherLane
}

func wantedBy(obj store.Object) (wanted int32, isWorkload bool) {
	switch o := obj.(type) {
	case *appsv1.Deployment:
		return ptr.Deref(o.Spec.Replicas, 1), true
	case *appsv1.ReplicaSet:
		return ptr.Deref(o.Spec.Replicas, 1), true
	case *appsv1.StatefulSet:
		return ptr.Deref(o.Spec.Replicas, 1), true
	case *corev1.ReplicationController:
		return ptr.Deref(o.Spec.Replicas, 1), true
	case *appsv1.DaemonSet:
		return o.Status.DesiredNumberScheduled, true
	case *batchv1.Job, *batchv1.CronJob:
		return unknown, true
	}
	return 0, false
}
