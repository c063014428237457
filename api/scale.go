package api

import (
	appsv1 "k8s.io/api/apps/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubetick/kubetick/store"
)

// Scale returns the scale subresource of a stored object of this kind.
func (k *Kind) Scale(obj store.Object) (*autoscalingv1.Scale, error) {
	if !k.HasScale {
		return nil, apierrors.NewNotFound(k.GroupResource(), obj.GetName())
	}
	scale := &autoscalingv1.Scale{
		TypeMeta: metav1.TypeMeta{APIVersion: "autoscaling/v1", Kind: "Scale"},
		ObjectMeta: metav1.ObjectMeta{
			Name: obj.GetName(), Namespace: obj.GetNamespace(), UID: obj.GetUID(),
			ResourceVersion: obj.GetResourceVersion(), CreationTimestamp: obj.GetCreationTimestamp(),
		},
	}
	set := func(wanted *int32, present int32, selector string) {
		scale.Spec.Replicas, scale.Status = *wanted, autoscalingv1.ScaleStatus{Replicas: present, Selector: selector}
	}
	switch o := obj.(type) {
	case *appsv1.Deployment:
		set(o.Spec.Replicas, o.Status.Replicas, metav1.FormatLabelSelector(o.Spec.Selector))
	case *appsv1.ReplicaSet:
		set(o.Spec.Replicas, o.Status.Replicas, metav1.FormatLabelSelector(o.Spec.Selector))
	case *appsv1.StatefulSet:
		set(o.Spec.Replicas, o.Status.Replicas, metav1.FormatLabelSelector(o.Spec.Selector))
	case *corev1.ReplicationController:
		set(o.Spec.Replicas, o.Status.Replicas, labels.Set(o.Spec.Selector).String())
	case *unstructured.Unstructured:
		paths := k.custom.scale
		wanted, _, _ := unstructured.NestedInt64(o.Object, paths.wanted...)
		present, _, _ := unstructured.NestedInt64(o.Object, paths.present...)
		scale.Spec.Replicas, scale.Status.Replicas = int32(wanted), int32(present)
		scale.Status.Selector, _, _ = unstructured.NestedString(o.Object, paths.selector...)
	}
	return scale, nil
}

// UpdateScale writes the scale subresource. Only its replicas count and, if set, its UID and resource version.
func (s *Server) UpdateScale(kind *Kind, id store.ID, scale *autoscalingv1.Scale, o Options) (store.Entry, error) {
	current, _, err := s.current(id)
	if err != nil {
		return store.Entry{}, err
	}
	replicas := scale.Spec.Replicas
	if errs := apivalidation.ValidateNonnegativeField(int64(replicas), field.NewPath("spec", "replicas")); len(errs) > 0 {
		return store.Entry{}, apierrors.NewInvalid(autoscalingv1.SchemeGroupVersion.WithKind("Scale").GroupKind(), current.Name, errs)
	}
	obj := store.ShallowCopy(kind.View(current.Object))
	switch w := obj.(type) {
	case *appsv1.Deployment:
		w.Spec.Replicas = &replicas
	case *appsv1.ReplicaSet:
		w.Spec.Replicas = &replicas
	case *appsv1.StatefulSet:
		w.Spec.Replicas = &replicas
	case *corev1.ReplicationController:
		w.Spec.Replicas = &replicas
	case *unstructured.Unstructured:
		if w.Object = w.DeepCopy().Object; kind.HasScale {
			if err := unstructured.SetNestedField(w.Object, int64(replicas), kind.custom.scale.wanted...); err != nil {
				return store.Entry{}, apierrors.NewBadRequest(err.Error())
			}
		}
	}
	if scale.ResourceVersion != "" {
		obj.SetResourceVersion(scale.ResourceVersion)
	}
	obj.SetUID(scale.UID)
	o.Subresource = "scale"
	return s.update(kind, current, obj, &o)
}
