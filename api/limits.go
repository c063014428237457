package api

import (
	"encoding/json"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubetick/kubetick/internal/object/quota"
	"github.com/kubetick/kubetick/internal/object/wire"
	"github.com/kubetick/kubetick/store"
)

const (
	// MaxObjects is the most objects of one kind that a server holds: twice the pods that Kubernetes supports.
	MaxObjects = 300_000
	// MaxObjectBytes is the largest object or patch that a user may write, as in a request to Kubernetes.
	MaxObjectBytes = 3 << 20
)

// checkCount refuses a new object if there is no room for it, or for all that its writer wants.
// To fill the server first would take seconds and a gigabyte, and end in the same refusal.
func (s *Server) checkCount(kind *Kind, obj store.Object, wanted int32) error {
	switch {
	case s.store.Count(kind.Collection) >= MaxObjects:
		return forbidden(kind, obj, fmt.Errorf("kubetick holds at most %d %s", MaxObjects, kind.Resource))
	case wanted > MaxObjects && !s.underQuota(obj):
		return forbidden(kind, obj, fmt.Errorf("kubetick holds at most %d %s, and %d are wanted", MaxObjects, kind.Resource, wanted))
	}
	return nil
}

// underQuota reports whether a quota may stop the making of pods like this one, or of their claims.
func (s *Server) underQuota(obj store.Object) bool {
	pod, ok := obj.(*corev1.Pod)
	if !ok {
		return false
	}
	hasClaim := slices.ContainsFunc(pod.Spec.Volumes, func(v corev1.Volume) bool { return v.PersistentVolumeClaim != nil })
	return slices.ContainsFunc(s.store.List(store.Query{Collection: ResourceQuotas.Collection, Namespace: pod.Namespace}), func(entry store.Entry) bool {
		limits := entry.Object.(*corev1.ResourceQuota)
		return hasClaim || quota.CheckStated(limits, pod) != nil || len(s.growth(&limits.Spec, Pods, pod, nil)) > 0
	})
}

// checkSize refuses a user's object that is too large. One that a loop has taken past the limit may still shrink.
func checkSize(obj, old store.Object, o *Options) error {
	if o.BuiltIn {
		return nil
	}
	var measured runtime.Object = obj
	if old != nil { // It shares memory with stored versions, which others may be reading.
		measured = wire.Encodable(obj, PodTemplate)
	}
	if o.size = sizeOf(measured); o.size > MaxObjectBytes && (old == nil || o.size > sizeOf(wire.Encodable(old, PodTemplate))) {
		return tooLarge("the object")
	}
	return nil
}

// ownBytes is the size that the store counts for a write. A loop's versions share their memory
// with the last, apart from the lists of addresses, which are copied whole for each pod that changes.
func ownBytes(obj store.Object, o *Options) int {
	const addressBytes, endpointBytes = 48, 128
	if !o.BuiltIn {
		return o.size
	}
	size := 0
	switch obj := obj.(type) {
	case *corev1.Endpoints: //nolint:staticcheck // Clusters still serve it.
		for i := range obj.Subsets {
			size += addressBytes * (len(obj.Subsets[i].Addresses) + len(obj.Subsets[i].NotReadyAddresses))
		}
	case *discoveryv1.EndpointSlice:
		size = endpointBytes * len(obj.Endpoints)
	}
	return size
}

// sizeOf measures an object as Kubernetes stores it: in protobuf if it is built in, and otherwise in JSON.
func sizeOf(obj runtime.Object) int {
	switch o := obj.(type) {
	case interface{ Size() int }:
		return o.Size()
	case *unstructured.Unstructured:
		return leastJSONSize(o.Object)
	}
	data, _ := json.Marshal(obj)
	return len(data)
}

// leastJSONSize spares each write of a custom resource an encoding. It counts no escapes, and one byte for a number or a word.
func leastJSONSize(value any) int {
	size := 1
	switch v := value.(type) {
	case string:
		return len(v) + len(`""`)
	case []any:
		for _, item := range v {
			size += leastJSONSize(item) + len(",")
		}
	case map[string]any:
		for key, item := range v {
			size += len(key) + leastJSONSize(item) + len(`"":,`)
		}
	}
	return size
}
