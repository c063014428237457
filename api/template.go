package api

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// A podTemplate is where an object describes its pods. It is zero for one that makes none.
type podTemplate struct {
	meta *metav1.ObjectMeta
	spec *corev1.PodSpec
	path string
}

func templateAt(t *corev1.PodTemplateSpec, path string) podTemplate {
	if t == nil {
		return podTemplate{}
	}
	return podTemplate{&t.ObjectMeta, &t.Spec, path}
}

func inSpec(t *corev1.PodTemplateSpec) podTemplate { return templateAt(t, "spec.template.") }

// PodTemplate returns the metadata and spec of a pod, or of the pods that a workload
// makes, with the path at which they lie. For other objects they are nil.
func PodTemplate(obj runtime.Object) (*metav1.ObjectMeta, *corev1.PodSpec, string) {
	k := BuiltInKind(obj)
	if k == nil || k.template == nil {
		return nil, nil, ""
	}
	t := k.template(obj)
	return t.meta, t.spec, t.path
}
