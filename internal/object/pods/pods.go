// Package pods answers the questions about a pod that many loops ask.
package pods

import (
	"slices"
	"time"

	"golang.org/x/exp/constraints"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/store"
)

// Finished reports whether a pod has succeeded or failed.
func Finished(pod *corev1.Pod) bool {
	return pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodFailed
}

// Active reports whether a pod counts towards its controller's replicas: neither finished nor being deleted.
func Active(pod *corev1.Pod) bool { return pod.DeletionTimestamp == nil && !Finished(pod) }

// Condition returns a pod's condition of one type, or nil.
func Condition(pod *corev1.Pod, kind corev1.PodConditionType) *corev1.PodCondition {
	for i := range pod.Status.Conditions {
		if c := &pod.Status.Conditions[i]; c.Type == kind {
			return c
		}
	}
	return nil
}

// ReadySince returns when a pod became ready, if it is.
func ReadySince(pod *corev1.Pod) (time.Time, bool) {
	if c := Condition(pod, corev1.PodReady); c != nil && c.Status == corev1.ConditionTrue {
		return c.LastTransitionTime.Time, true
	}
	return time.Time{}, false
}

// Ready reports whether a pod's Ready condition is true.
func Ready(pod *corev1.Pod) bool {
	_, ready := ReadySince(pod)
	return ready
}

// WithCondition returns a copy of conditions with one set. Its transition time moves only if its status does.
func WithCondition(conditions []corev1.PodCondition, c corev1.PodCondition, now metav1.Time) []corev1.PodCondition {
	c.LastTransitionTime = now
	at := slices.IndexFunc(conditions, func(old corev1.PodCondition) bool { return old.Type == c.Type })
	if at < 0 {
		return append(slices.Clip(conditions), c)
	}
	if conditions[at].Status == c.Status {
		c.LastTransitionTime = conditions[at].LastTransitionTime
	}
	conditions = slices.Clone(conditions)
	conditions[at] = c
	return conditions
}

// Sidecar reports whether an init container keeps running beside the others.
func Sidecar(c *corev1.Container) bool {
	return c.RestartPolicy != nil && *c.RestartPolicy == corev1.ContainerRestartPolicyAlways
}

// Tolerates reports whether a toleration covers a taint.
func Tolerates(t *corev1.Toleration, taint *corev1.Taint) bool {
	return (t.Effect == "" || t.Effect == taint.Effect) && (t.Key == "" || t.Key == taint.Key) &&
		(t.Operator == corev1.TolerationOpExists || t.Value == taint.Value)
}

// Tolerated reports whether any of the tolerations covers a taint.
func Tolerated(tolerations []corev1.Toleration, taint *corev1.Taint) bool {
	for i := range tolerations {
		if Tolerates(&tolerations[i], taint) {
			return true
		}
	}
	return false
}

// Seconds converts a field that counts seconds. It stops at a century, so that no sum of times overflows.
func Seconds[N constraints.Signed](n N) time.Duration {
	const century = 100 * 365 * 24 * 60 * 60
	return time.Duration(max(-century, min(int64(n), century))) * time.Second
}

// Template returns the metadata and spec of a pod, or of the pods that a workload
// makes, with the path at which they lie. For other objects they are nil.
func Template(obj runtime.Object) (*metav1.ObjectMeta, *corev1.PodSpec, string) {
	var template *corev1.PodTemplateSpec
	path := "spec.template."
	switch o := obj.(type) {
	case *corev1.Pod:
		return &o.ObjectMeta, &o.Spec, ""
	case *corev1.ReplicationController:
		template = o.Spec.Template
	case *appsv1.ReplicaSet:
		template = &o.Spec.Template
	case *appsv1.Deployment:
		template = &o.Spec.Template
	case *appsv1.StatefulSet:
		template = &o.Spec.Template
	case *appsv1.DaemonSet:
		template = &o.Spec.Template
	case *batchv1.Job:
		template = &o.Spec.Template
	case *batchv1.CronJob:
		template, path = &o.Spec.JobTemplate.Spec.Template, "spec.jobTemplate.spec.template."
	}
	if template == nil {
		return nil, nil, ""
	}
	return &template.ObjectMeta, &template.Spec, path
}

// WithSpec returns a shallow copy of a pod or a workload, with another pod spec.
func WithSpec[T store.Object](obj T, spec *corev1.PodSpec) T {
	obj = store.ShallowCopy(obj)
	if rc, ok := store.Object(obj).(*corev1.ReplicationController); ok {
		rc.Spec.Template = ptr.To(*rc.Spec.Template)
	}
	_, own, _ := Template(obj)
	*own = *spec
	return obj
}
