package rollout

import (
	"errors"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// DeadlineExceeded is the reason of a Deployment's Progressing condition once it has timed out.
const DeadlineExceeded = "ProgressDeadlineExceeded"

// ErrDeadline is wrapped by the error for a Deployment that has stopped making progress.
var ErrDeadline = errors.New("exceeded its progress deadline")

var errNotRolling = errors.New("rollout status is only available for RollingUpdate strategy type")

// Status is what kubectl rollout status says.
type Status struct {
	Done    bool
	Message string
}

func (s Status) String() string { return s.Message }

func waiting(format string, args ...any) (Status, error) {
	return Status{Message: fmt.Sprintf(format, args...)}, nil
}

// StatusOf says how far a stored Deployment, DaemonSet or StatefulSet has got.
func StatusOf(obj runtime.Object) (Status, error) {
	switch o := obj.(type) {
	case *appsv1.Deployment:
		return deploymentStatus(o)
	case *appsv1.DaemonSet:
		return daemonSetStatus(o)
	case *appsv1.StatefulSet:
		return statefulSetStatus(o)
	default:
		return Status{}, fmt.Errorf("a %s has no rollout", obj.GetObjectKind().GroupVersionKind().Kind)
	}
}

func deploymentStatus(d *appsv1.Deployment) (Status, error) {
	const prefix = "Waiting for deployment %q rollout to finish: "
	s := d.Status
	if s.ObservedGeneration < d.Generation {
		return waiting("Waiting for deployment spec update to be observed...")
	}
	for _, c := range s.Conditions {
		if c.Type == appsv1.DeploymentProgressing && c.Reason == DeadlineExceeded {
			return Status{}, fmt.Errorf("deployment %q %w", d.Name, ErrDeadline)
		}
	}
	switch {
	case s.UpdatedReplicas < *d.Spec.Replicas:
		return waiting(prefix+"%d out of %d new replicas have been updated...", d.Name, s.UpdatedReplicas, *d.Spec.Replicas)
	case s.Replicas > s.UpdatedReplicas:
		return waiting(prefix+"%d old replicas are pending termination...", d.Name, s.Replicas-s.UpdatedReplicas)
	case s.AvailableReplicas < s.UpdatedReplicas:
		return waiting(prefix+"%d of %d updated replicas are available...", d.Name, s.AvailableReplicas, s.UpdatedReplicas)
	default:
		return Status{true, fmt.Sprintf("deployment %q successfully rolled out", d.Name)}, nil
	}
}

func daemonSetStatus(set *appsv1.DaemonSet) (Status, error) {
	const prefix = "Waiting for daemon set %q rollout to finish: "
	switch s := set.Status; {
	case set.Spec.UpdateStrategy.Type != appsv1.RollingUpdateDaemonSetStrategyType:
		return Status{}, errNotRolling
	case s.ObservedGeneration < set.Generation:
		return waiting("Waiting for daemon set spec update to be observed...")
	case s.UpdatedNumberScheduled < s.DesiredNumberScheduled:
		return waiting(prefix+"%d out of %d new pods have been updated...", set.Name, s.UpdatedNumberScheduled, s.DesiredNumberScheduled)
	case s.NumberAvailable < s.DesiredNumberScheduled:
		return waiting(prefix+"%d of %d updated pods are available...", set.Name, s.NumberAvailable, s.DesiredNumberScheduled)
	default:
		return Status{true, fmt.Sprintf("daemon set %q successfully rolled out", set.Name)}, nil
	}
}

func statefulSetStatus(set *appsv1.StatefulSet) (Status, error) {
	replicas, rolling := *set.Spec.Replicas, set.Spec.UpdateStrategy.RollingUpdate
	partitioned := rolling != nil && rolling.Partition != nil
	switch s := set.Status; {
	case set.Spec.UpdateStrategy.Type != appsv1.RollingUpdateStatefulSetStrategyType:
		return Status{}, errNotRolling
	case s.ObservedGeneration < set.Generation:
		return waiting("Waiting for statefulset spec update to be observed...")
	case s.ReadyReplicas < replicas:
		return waiting("Waiting for %d pods to be ready...", replicas-s.ReadyReplicas)
	case partitioned && s.UpdatedReplicas < replicas-*rolling.Partition:
		return waiting("Waiting for partitioned roll out to finish: %d out of %d new pods have been updated...", s.UpdatedReplicas, replicas-*rolling.Partition)
	case partitioned:
		return Status{true, fmt.Sprintf("partitioned roll out complete: %d new pods have been updated...", s.UpdatedReplicas)}, nil
	case s.UpdateRevision != s.CurrentRevision:
		return waiting("waiting for statefulset rolling update to complete %d pods at revision %s...", s.UpdatedReplicas, s.UpdateRevision)
	default:
		return Status{true, fmt.Sprintf("statefulset rolling update complete %d pods at revision %s...", s.CurrentReplicas, s.CurrentRevision)}, nil
	}
}
