package api

import (
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/store"
)

// checkAgainstOthers refuses a valid object for what other objects say, as Kubernetes' admission plugins do. Old is nil for a new one.
func (s *Server) checkAgainstOthers(kind *Kind, obj, old store.Object) error {
	switch o := obj.(type) {
	case *schedulingv1.PriorityClass:
		if other := s.defaultPriorityClass(); o.GlobalDefault && other.GlobalDefault && other.Name != o.Name {
			return forbidden(kind, obj, fmt.Errorf("PriorityClass %s is already marked as default. Only one default can exist", other.Name))
		}
	case *corev1.PersistentVolumeClaim:
		if was, ok := old.(*corev1.PersistentVolumeClaim); ok && requestedStorage(o) > requestedStorage(was) && !s.expands(o) {
			return forbidden(kind, obj, errors.New("only dynamically provisioned pvc can be resized and the storageclass that provisions the pvc must support resize"))
		}
	}
	if old == nil {
		return s.checkLimitRanges(kind, obj)
	}
	return nil
}

func requestedStorage(claim *corev1.PersistentVolumeClaim) int64 {
	return claim.Spec.Resources.Requests.Storage().Value()
}

func (s *Server) expands(claim *corev1.PersistentVolumeClaim) bool {
	class, err := s.Get(StorageClasses, "", ptr.Deref(claim.Spec.StorageClassName, ""))
	return err == nil && ptr.Deref(class.Object.(*storagev1.StorageClass).AllowVolumeExpansion, false)
}
