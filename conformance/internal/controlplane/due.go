package controlplane

import (
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/conformance/internal/standin"
	"github.com/kubetick/kubetick/internal/object/pods"
)

// shortDeadline is the longest progress deadline, in seconds, that is waited for.
const shortDeadline = 30

// anythingDue reports whether a quiet namespace looks as if it waited for a timer
// or a slow controller. A wrong yes only costs time.
func anythingDue(objects map[types.UID]metav1.Object) bool {
	for _, obj := range objects {
		ownerGone := slices.ContainsFunc(obj.GetOwnerReferences(), func(owner metav1.OwnerReference) bool { return objects[owner.UID] == nil })
		if ownerGone || obj.GetDeletionTimestamp() != nil || due(obj) || hasOpenNode(obj, objects) || warming(obj, objects) {
			return true
		}
	}
	return false
}

// hasOpenNode reports whether a pod waits though a node would plainly do, as it may during the scheduler's back-off.
func hasOpenNode(obj metav1.Object, objects map[types.UID]metav1.Object) bool {
	pod, ok := obj.(*corev1.Pod)
	if !ok || pod.Spec.NodeName != "" || len(pod.Spec.Containers[0].Resources.Requests) > 0 {
		return false
	}
	bars := func(taint corev1.Taint) bool { return !pods.Tolerated(pod.Spec.Tolerations, &taint) }
	for _, other := range objects {
		if node, ok := other.(*corev1.Node); ok && !slices.ContainsFunc(node.Spec.Taints, bars) &&
			labels.SelectorFromSet(pod.Spec.NodeSelector).Matches(labels.Set(node.Labels)) {
			return true
		}
	}
	return false
}

// warming reports whether a DaemonSet's pod has only just become available, which the status does not show of a surging one.
func warming(obj metav1.Object, objects map[types.UID]metav1.Object) bool {
	const margin = 4 * time.Second
	pod, ok := obj.(*corev1.Pod)
	if !ok || len(pod.OwnerReferences) == 0 {
		return false
	}
	set, ok := objects[pod.OwnerReferences[0].UID].(*appsv1.DaemonSet)
	since, ready := pods.ReadySince(pod)
	return ok && ready && time.Since(since) < pods.Seconds(set.Spec.MinReadySeconds)+margin
}

func due(obj metav1.Object) bool {
	lags := func(observed int64, ready, available int32) bool {
		return observed < obj.GetGeneration() || ready != available
	}
	switch o := obj.(type) {
	case *corev1.Node:
		tainted := func(key string) bool {
			return slices.ContainsFunc(o.Spec.Taints, func(taint corev1.Taint) bool { return taint.Key == key })
		}
		return tainted(corev1.TaintNodeNotReady) || tainted(corev1.TaintNodeUnschedulable) != o.Spec.Unschedulable
	case *corev1.Pod:
		return pods.Condition(o, corev1.PodScheduled) == nil || standin.Changing(o) || pods.Finished(o) && len(o.Finalizers) > 0
	case *corev1.PersistentVolumeClaim:
		return o.Status.Phase != corev1.ClaimBound
	case *corev1.ReplicationController:
		return lags(o.Status.ObservedGeneration, o.Status.ReadyReplicas, o.Status.AvailableReplicas)
	case *appsv1.ReplicaSet:
		return lags(o.Status.ObservedGeneration, o.Status.ReadyReplicas, o.Status.AvailableReplicas)
	case *appsv1.StatefulSet:
		return lags(o.Status.ObservedGeneration, o.Status.ReadyReplicas, o.Status.AvailableReplicas)
	case *appsv1.DaemonSet:
		return lags(o.Status.ObservedGeneration, o.Status.NumberReady, o.Status.NumberAvailable)
	case *appsv1.Deployment:
		return lags(o.Status.ObservedGeneration, o.Status.ReadyReplicas, o.Status.AvailableReplicas) || deadlineRuns(o)
	case *batchv1.Job:
		return jobDue(o)
	case *batchv1.CronJob:
		return strings.HasPrefix(o.Spec.Schedule, "@every") && !*o.Spec.Suspend && len(o.Status.Active) == 0
	}
	return false
}

func deadlineRuns(d *appsv1.Deployment) bool {
	return *d.Spec.ProgressDeadlineSeconds <= shortDeadline && !d.Spec.Paused && slices.ContainsFunc(d.Status.Conditions, func(c appsv1.DeploymentCondition) bool {
		return c.Type == appsv1.DeploymentProgressing && c.Status != corev1.ConditionFalse && c.Reason != "NewReplicaSetAvailable"
	})
}

// jobDue reports whether a Job that has not finished runs fewer or more pods than it should.
func jobDue(job *batchv1.Job) bool {
	spec, status := job.Spec, job.Status
	has := func(kind batchv1.JobConditionType) bool {
		return slices.ContainsFunc(status.Conditions, func(c batchv1.JobCondition) bool { return c.Type == kind && c.Status == corev1.ConditionTrue })
	}
	switch {
	case has(batchv1.JobComplete) || has(batchv1.JobFailed):
		return spec.TTLSecondsAfterFinished != nil
	case has(batchv1.JobFailureTarget) || has(batchv1.JobSuccessCriteriaMet) || ptr.Deref(status.Terminating, 0) > 0:
		return true
	case *spec.Suspend:
		return !has(batchv1.JobSuspended) || status.Active > 0
	case spec.Completions == nil && status.Succeeded > 0:
		return status.Active == 0 || status.Active > *spec.Parallelism
	case spec.Completions == nil:
		return status.Active != *spec.Parallelism
	}
	// A range of failed indexes counts as one, which errs towards waiting.
	failed := len(strings.FieldsFunc(ptr.Deref(status.FailedIndexes, ""), func(r rune) bool { return r == ',' }))
	left := *spec.Completions - status.Succeeded - int32(failed)
	return left <= 0 || status.Active != min(*spec.Parallelism, left)
}
