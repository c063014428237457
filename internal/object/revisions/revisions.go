// Package revisions knows a workload's revisions: their annotations, their hashes, and how to go back to one.
package revisions

import (
	"maps"
	"slices"
	"strconv"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubetick/kubetick/internal/state/equal"
	"github.com/kubetick/kubetick/internal/state/stable"
)

// The annotations in which Kubernetes keeps a Deployment's history.
const (
	Key                = "deployment.kubernetes.io/revision"
	HistoryKey         = "deployment.kubernetes.io/revision-history"
	DesiredReplicasKey = "deployment.kubernetes.io/desired-replicas"
	MaxReplicasKey     = "deployment.kubernetes.io/max-replicas"
	ChangeCauseKey     = "kubernetes.io/change-cause"
	RestartedAtKey     = "kubectl.kubernetes.io/restartedAt"
)

// Inherited reports whether an annotation passes from a Deployment to its current ReplicaSet, and back on undo.
func Inherited(key string) bool {
	switch key {
	case corev1.LastAppliedConfigAnnotation, Key, HistoryKey, DesiredReplicasKey, MaxReplicasKey, appsv1.DeprecatedRollbackTo:
		return false
	default:
		return true
	}
}

// Of returns the revision of a Deployment or its ReplicaSet, or 0.
func Of(obj metav1.Object) int64 {
	text, ok := obj.GetAnnotations()[Key]
	if !ok {
		return 0
	}
	number, _ := strconv.ParseInt(text, 10, 64)
	return number
}

// Hash names a template. It has the shape of Kubernetes' hash, but not its value.
func Hash(template *corev1.PodTemplateSpec, collisions *int32) string {
	hash := stable.Hash(template)
	if collisions != nil && *collisions != 0 {
		hash = stable.Mix(hash, uint64(*collisions))
	}
	return stable.Label(hash)
}

// SameTemplate reports whether two templates differ at most in the pod-template-hash label.
func SameTemplate(a, b *corev1.PodTemplateSpec) bool {
	// Revisions most often differ in an image, which is far cheaper to compare than the rest.
	if !slices.EqualFunc(a.Spec.Containers, b.Spec.Containers, func(x, y corev1.Container) bool { return x.Image == y.Image }) ||
		!equal.Labels(a.Annotations, b.Annotations) || !labelsWithin(a.Labels, b.Labels) || !labelsWithin(b.Labels, a.Labels) || !equal.Deep(&a.Spec, &b.Spec) {
		return false
	}
	x, y := a.ObjectMeta, b.ObjectMeta
	x.Labels, y.Labels = nil, nil
	return equal.Shallow(&x, &y) || sameMeta(x, y)
}

// sameMeta takes copies, so that only this rare call moves them to the heap.
func sameMeta(a, b metav1.ObjectMeta) bool { return equal.Deep(&a, &b) }

func labelsWithin(some, all map[string]string) bool {
	for key, value := range some {
		if other, ok := all[key]; key != appsv1.DefaultDeploymentUniqueLabelKey && (!ok || other != value) {
			return false
		}
	}
	return true
}

// Undo gives a Deployment the template and the annotations of one of its ReplicaSets.
// It replaces the Deployment's maps, and shares the set's memory.
func Undo(d *appsv1.Deployment, to *appsv1.ReplicaSet) {
	d.Spec.Template = to.Spec.Template
	d.Spec.Template.Labels = maps.Clone(to.Spec.Template.Labels)
	delete(d.Spec.Template.Labels, appsv1.DefaultDeploymentUniqueLabelKey)
	annotations := map[string]string{}
	for key, value := range d.Annotations {
		if !Inherited(key) {
			annotations[key] = value
		}
	}
	for key, value := range to.Annotations {
		if Inherited(key) {
			annotations[key] = value
		}
	}
	d.Annotations = annotations
}
