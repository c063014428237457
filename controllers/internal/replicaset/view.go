package replicaset

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/internal/state/equal"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/selector"
	"github.com/kubetick/kubetick/store"
)

// A view is what a ReplicaSet and a ReplicationController have in common.
type view struct {
	replicas, minReadySeconds int32
	template                  *corev1.PodTemplateSpec
	status                    appsv1.ReplicaSetStatus
}

func viewOf(obj store.Object) view {
	if set, ok := obj.(*appsv1.ReplicaSet); ok {
		return view{*set.Spec.Replicas, set.Spec.MinReadySeconds, &set.Spec.Template, set.Status}
	}
	rc := obj.(*corev1.ReplicationController)
	status := appsv1.ReplicaSetStatus{
		Replicas: rc.Status.Replicas, FullyLabeledReplicas: rc.Status.FullyLabeledReplicas, ReadyReplicas: rc.Status.ReadyReplicas,
		AvailableReplicas: rc.Status.AvailableReplicas, ObservedGeneration: rc.Status.ObservedGeneration,
	}
	for _, c := range rc.Status.Conditions {
		status.Conditions = append(status.Conditions, appsv1.ReplicaSetCondition{
			Type: appsv1.ReplicaSetConditionType(c.Type), Status: c.Status, LastTransitionTime: c.LastTransitionTime, Reason: c.Reason, Message: c.Message,
		})
	}
	return view{*rc.Spec.Replicas, rc.Spec.MinReadySeconds, rc.Spec.Template, status}
}

func withStatus(obj store.Object, status appsv1.ReplicaSetStatus) store.Object {
	if set, ok := obj.(*appsv1.ReplicaSet); ok {
		next := *set
		next.Status = status
		return &next
	}
	rc := *obj.(*corev1.ReplicationController)
	rc.Status = corev1.ReplicationControllerStatus{
		Replicas: status.Replicas, FullyLabeledReplicas: status.FullyLabeledReplicas, ReadyReplicas: status.ReadyReplicas,
		AvailableReplicas: status.AvailableReplicas, ObservedGeneration: status.ObservedGeneration,
	}
	for _, c := range status.Conditions {
		rc.Status.Conditions = append(rc.Status.Conditions, corev1.ReplicationControllerCondition{
			Type: corev1.ReplicationControllerConditionType(c.Type), Status: c.Status, LastTransitionTime: c.LastTransitionTime, Reason: c.Reason, Message: c.Message,
		})
	}
	return &rc
}

func selectorOf(obj store.Object) selector.Selector {
	if set, ok := obj.(*appsv1.ReplicaSet); ok {
		return selector.FromLabelSelector(set.Spec.Selector)
	}
	return selector.FromMap(obj.(*corev1.ReplicationController).Spec.Selector)
}

// selectorChanged is never true of a ReplicaSet, whose selector is immutable.
func selectorChanged(old, obj store.Object) bool {
	rc, ok := obj.(*corev1.ReplicationController)
	return ok && !equal.Labels(rc.Spec.Selector, old.(*corev1.ReplicationController).Spec.Selector)
}

// report writes the status. A failure condition keeps its first message until it clears.
func (l *loop) report(entry store.Entry, set view, warming int32, failure *appsv1.ReplicaSetCondition) error {
	t := l.tallies.At(entry.ID)
	status := appsv1.ReplicaSetStatus{
		Replicas: t.active, FullyLabeledReplicas: t.fullyLabeled, ReadyReplicas: t.ready, AvailableReplicas: t.ready - warming,
		ObservedGeneration: entry.Object.GetGeneration(), Conditions: set.status.Conditions,
	}
	isFailure := func(c appsv1.ReplicaSetCondition) bool { return c.Type == appsv1.ReplicaSetReplicaFailure }
	if failing := slices.ContainsFunc(status.Conditions, isFailure); failure != nil && !failing {
		status.Conditions = append(slices.Clip(status.Conditions), *failure)
	} else if failure == nil && failing {
		status.Conditions = slices.DeleteFunc(slices.Clone(status.Conditions), isFailure)
	}
	if equal.Shallow(&status, &set.status) {
		return nil
	}
	_, err := l.env.UpdateStatus(entry.ID, withStatus(entry.Object, status), journal.Note{})
	return err
}
