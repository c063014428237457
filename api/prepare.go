package api

import (
	"maps"
	"slices"
	"strconv"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/kubetick/kubetick/api/internal/defaults"
	"github.com/kubetick/kubetick/internal/object/wellknown"
	"github.com/kubetick/kubetick/internal/state/equal"
	"github.com/kubetick/kubetick/store"
)

// prepare fills in an object's defaults and what the server gives its kind. Old is nil for a new one.
func (s *Server) prepare(kind *Kind, obj, old store.Object) error {
	if kind == Pods && old != nil && equal.Deep(&obj.(*corev1.Pod).Spec, &old.(*corev1.Pod).Spec) {
		return nil
	}
	if job, ok := obj.(*batchv1.Job); ok && old == nil {
		defaults.JobSelector(job)
	}
	kind.Default(obj)
	switch o := obj.(type) {
	case *corev1.Service:
		was, _ := old.(*corev1.Service)
		return s.allocate(o, was)
	case *appsv1.DaemonSet:
		was, _ := old.(*appsv1.DaemonSet)
		countTemplates(o, was)
	case *apiextensionsv1.CustomResourceDefinition:
		s.prepareDefinition(o)
	case *corev1.Pod:
		if old == nil {
			return s.completePod(o)
		}
		tolerateOutages(&o.Spec)
	}
	if old == nil {
		s.prepareNew(obj)
	}
	return nil
}

func (s *Server) prepareNew(obj store.Object) {
	switch o := obj.(type) {
	case *corev1.Namespace:
		o.Status.Phase = corev1.NamespaceActive
		o.Spec.Finalizers = including(o.Spec.Finalizers, corev1.FinalizerKubernetes)
	case *corev1.PersistentVolume:
		o.Status.Phase = corev1.VolumePending
		o.Finalizers = including(o.Finalizers, wellknown.VolumeProtection)
	case *corev1.PersistentVolumeClaim:
		o.Status.Phase = corev1.ClaimPending
		o.Finalizers = including(o.Finalizers, wellknown.ClaimProtection)
		if o.Spec.StorageClassName == nil && o.Annotations[corev1.BetaStorageClassAnnotation] == "" {
			o.Spec.StorageClassName = s.DefaultStorageClass()
		}
	}
}

// including returns the list with the item, and never writes to the list's memory.
func including[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(slices.Clip(list), item)
}

// DefaultStorageClass returns the name of the newest class that is marked as the default, or nil.
func (s *Server) DefaultStorageClass() *string {
	var newest store.Entry
	for entry := range s.store.Select(store.Query{Collection: StorageClasses.Collection}) {
		if entry.Object.(*storagev1.StorageClass).Annotations[wellknown.IsDefaultClass] == "true" && (newest.Ref == nil || entry.ID > newest.ID) {
			newest = entry
		}
	}
	if newest.Ref == nil {
		return nil
	}
	name := newest.Name
	return &name
}

// countTemplates keeps the annotation in which a DaemonSet numbers its templates.
func countTemplates(set, old *appsv1.DaemonSet) {
	const key = appsv1.DeprecatedTemplateGeneration
	count, _ := strconv.Atoi(set.Annotations[key])
	if old != nil {
		if count, _ = strconv.Atoi(old.Annotations[key]); !equal.Deep(&set.Spec.Template, &old.Spec.Template) {
			count++
		}
	}
	if text := strconv.Itoa(max(count, 1)); set.Annotations[key] != text {
		annotations := map[string]string{}
		maps.Copy(annotations, set.Annotations)
		annotations[key], set.Annotations = text, annotations
	}
}
