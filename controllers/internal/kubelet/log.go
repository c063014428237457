package kubelet

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/internal/object/behavior"
	"github.com/kubetick/kubetick/store"
)

// LogOf returns the text that an annotation or a rule gives the log of a container's
// run, or nil. A rule that came after the run's end does not rewrite it.
func (k *Kubelet) LogOf(entry store.Entry, spec *corev1.Container, restarts int32, end time.Time) *string {
	pod := entry.Object.(*corev1.Pod)
	p, c := &pass{k: k, id: entry.ID, pod: pod}, &container{spec: spec, role: sidecar}
	if slices.ContainsFunc(pod.Spec.Containers, func(other corev1.Container) bool { return other.Name == spec.Name }) {
		if text, set := pod.Annotations[behavior.Log]; set {
			return &text
		}
		c.role = regular
	}
	for i := range slices.Backward(k.rules) {
		rule := &k.rules[i]
		if text, set := rule.Settings[behavior.Log]; set && !rule.Since.After(end) && p.holds(rule, i, c, restarts) {
			return &text
		}
	}
	return nil
}
