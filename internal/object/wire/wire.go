// Package wire makes it safe to encode a stored object as protobuf, while others read it.
package wire

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubetick/kubetick/internal/object/pods"
)

// Encodable returns an object, or a copy if encoding could write to it: a quantity that is not in
// a map keeps its text once asked for it. Only the kinds that are many are looked into.
func Encodable(obj runtime.Object, locate pods.Locator) runtime.Object {
	_, isNode := obj.(*corev1.Node)
	if _, spec, _ := locate(obj); isNode || spec != nil && !hasLooseQuantity(spec) {
		return obj
	}
	return obj.DeepCopyObject()
}

func hasLooseQuantity(spec *corev1.PodSpec) bool {
	for _, containers := range [][]corev1.Container{spec.InitContainers, spec.Containers} {
		for i := range containers {
			if slices.ContainsFunc(containers[i].Env, func(v corev1.EnvVar) bool { return v.ValueFrom != nil && v.ValueFrom.ResourceFieldRef != nil }) {
				return true
			}
		}
	}
	for i := range spec.Volumes {
		v := &spec.Volumes[i]
		if v.EmptyDir != nil && v.EmptyDir.SizeLimit != nil || showsResource(v.DownwardAPI) || v.Projected != nil && slices.ContainsFunc(v.Projected.Sources, projectsResource) {
			return true
		}
	}
	return len(spec.EphemeralContainers) > 0
}

func projectsResource(source corev1.VolumeProjection) bool {
	return source.DownwardAPI != nil && showsResource(&corev1.DownwardAPIVolumeSource{Items: source.DownwardAPI.Items})
}

func showsResource(source *corev1.DownwardAPIVolumeSource) bool {
	return source != nil && slices.ContainsFunc(source.Items, func(file corev1.DownwardAPIVolumeFile) bool { return file.ResourceFieldRef != nil })
}
