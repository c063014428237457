// Package pods answers the questions about a pod that many loops ask.
package pods

import (
	"slices"
	"time"

	"golang.org/x/exp/constraints"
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

// QOSClass returns the quality of service of a pod that has its defaults.
func QOSClass(spec *corev1.PodSpec) corev1.PodQOSClass {
	asks, guaranteed := false, true
	weigh := func(r *corev1.ResourceRequirements) {
		for _, name := range [...]corev1.ResourceName{corev1.ResourceCPU, corev1.ResourceMemory} {
			request, limit := r.Requests[name], r.Limits[name]
			asks = asks || request.Sign() > 0 || limit.Sign() > 0
			guaranteed = guaranteed && limit.Sign() > 0 && request.Cmp(limit) == 0
		}
	}
	if spec.Resources != nil {
		weigh(spec.Resources)
	} else {
		for _, containers := range [...][]corev1.Container{spec.InitContainers, spec.Containers} {
			for i := range containers {
				weigh(&containers[i].Resources)
			}
		}
	}
	switch {
	case !asks:
		return corev1.PodQOSBestEffort
	case guaranteed:
		return corev1.PodQOSGuaranteed
	}
	return corev1.PodQOSBurstable
}

// A Locator finds the metadata and spec of an object's pods, and their path. It is api.PodTemplate, for the packages below api.
type Locator func(runtime.Object) (*metav1.ObjectMeta, *corev1.PodSpec, string)

// WithSpec returns a shallow copy of a pod or a workload, with another pod spec.
func WithSpec[T store.Object](obj T, spec *corev1.PodSpec, locate Locator) T {
	obj = store.ShallowCopy(obj)
	if rc, ok := store.Object(obj).(*corev1.ReplicationController); ok {
		rc.Spec.Template = ptr.To(*rc.Spec.Template)
	}
	_, own, _ := locate(obj)
	*own = *spec
	return obj
}

// ByNode files pods under spec.nodeName.
var ByNode = &store.Index{Keys: func(obj store.Object) []string { return []string{obj.(*corev1.Pod).Spec.NodeName} }}

// MissingPort returns the name of a probe's port if its container has none of that name.
func MissingPort(c *corev1.Container, probe *corev1.Probe) string {
	var name string
	if probe.HTTPGet != nil {
		name = probe.HTTPGet.Port.StrVal
	} else if probe.TCPSocket != nil {
		name = probe.TCPSocket.Port.StrVal
	}
	if name == "" || slices.ContainsFunc(c.Ports, func(port corev1.ContainerPort) bool { return port.Name == name }) {
		return ""
	}
	return name
}

// HasSidecar reports whether a pod has a sidecar of that name.
func HasSidecar(pod *corev1.Pod, name string) bool {
	return slices.ContainsFunc(pod.Spec.InitContainers, func(c corev1.Container) bool { return c.Name == name && Sidecar(&c) })
}
