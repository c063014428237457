package validation

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// Warnings returns what the real server warns of when it accepts obj.
func Warnings(obj runtime.Object) []string {
	if _, ok := obj.(*corev1.Endpoints); ok {
		return []string{"v1 Endpoints is deprecated in v1.33+; use discovery.k8s.io/v1 EndpointSlice"}
	}
	return nil
}
