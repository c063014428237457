package system_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/object/wire"
)

// looseQuantities returns, as field indexes, each way from a type to a quantity that leads through no map.
func looseQuantities(t reflect.Type) (paths [][]int) {
	for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	if t == reflect.TypeFor[resource.Quantity]() {
		return [][]int{nil}
	}
	for i := 0; t.Kind() == reflect.Struct && i < t.NumField() && t.Field(i).IsExported(); i++ {
		for _, rest := range looseQuantities(t.Field(i).Type) {
			paths = append(paths, slices.Concat([]int{i}, rest))
		}
	}
	return paths
}

// makePath makes what lies on a path.
func makePath(v reflect.Value, path []int) {
	switch {
	case v.Kind() == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		makePath(v.Elem(), path)
	case v.Kind() == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		makePath(v.Index(0), path)
	case len(path) > 0:
		makePath(v.Field(path[0]), path[1:])
	}
}

func TestAnObjectThatEncodingWouldChangeIsCopiedFirst(t *testing.T) {
	tried := 0
	for _, kind := range []*api.Kind{api.Pods, api.Nodes, api.ReplicationControllers, api.ReplicaSets, api.Deployments, api.StatefulSets, api.DaemonSets, api.Jobs, api.CronJobs} {
		for _, path := range looseQuantities(reflect.TypeOf(kind.New())) {
			obj := kind.New()
			makePath(reflect.ValueOf(obj).Elem(), path)
			assert.NotSame(t, obj, wire.Encodable(obj, api.PodTemplate), "%s, at fields %v", kind.Kind, path)
			tried++
		}
	}
	require.Greater(t, tried, 40)
	pod := api.Pods.New()
	assert.Same(t, pod, wire.Encodable(pod, api.PodTemplate))
}
