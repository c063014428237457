// Package owned makes the parts by which an object belongs to a workload: owner references, hash labels and revisions' data.
package owned

import (
	"encoding/json"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubetick/kubetick/store"
)

// StatefulSetHashLabel holds the hash of a StatefulSet's revision.
const StatefulSetHashLabel = "controller.kubernetes.io/hash"

var yes = true

// By returns the owner references of a child of this stored object.
func By(owner store.Object) []metav1.OwnerReference {
	kind := owner.GetObjectKind().(*metav1.TypeMeta)
	return []metav1.OwnerReference{{APIVersion: kind.APIVersion, Kind: kind.Kind, Name: owner.GetName(), UID: owner.GetUID(), Controller: &yes, BlockOwnerDeletion: &yes}}
}

// Labelled returns a copy of labels with one more.
func Labelled(labels map[string]string, key, value string) map[string]string {
	next := make(map[string]string, len(labels)+1)
	maps.Copy(next, labels)
	next[key] = value
	return next
}

// RevisionData returns the data of a revision. It goes through a map, which sorts the keys: kubectl compares these bytes with its own.
func RevisionData(template *corev1.PodTemplateSpec) ([]byte, error) {
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(template)
	if err != nil {
		return nil, err
	}
	content["$patch"] = "replace"
	return json.Marshal(map[string]map[string]any{"spec": {"template": content}})
}

// WithoutFinalizer returns finalizers less one, and never writes to the slice's memory.
func WithoutFinalizer(finalizers []string, name string) []string {
	switch at := slices.Index(finalizers, name); {
	case at < 0:
		return finalizers
	case len(finalizers) == 1:
		return nil
	default:
		return slices.Concat(finalizers[:at], finalizers[at+1:])
	}
}
