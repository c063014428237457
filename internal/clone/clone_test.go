package clone_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubetick/kubetick/internal/clone"
	"github.com/kubetick/kubetick/internal/object/pods"
)

// generated returns the same object for the same seed, of each kind in turn, with most of its fields set.
func generated(seed int) runtime.Object {
	kinds := []runtime.Object{
		&corev1.Pod{}, &corev1.Node{}, &appsv1.Deployment{}, &appsv1.ReplicaSet{}, &appsv1.StatefulSet{},
		&appsv1.DaemonSet{}, &batchv1.Job{}, &batchv1.CronJob{}, &corev1.Secret{},
	}
	obj := kinds[seed%len(kinds)]
	fill(reflect.ValueOf(obj).Elem(), rand.New(rand.NewPCG(uint64(seed), 0)))
	return obj
}

func fill(v reflect.Value, chance *rand.Rand) {
	switch kind := v.Kind(); {
	case v.Type() == reflect.TypeFor[resource.Quantity]():
		v.Set(reflect.ValueOf(resource.MustParse([]string{"100m", "1Gi", "1.5Gi", "12345678901234567890123"}[chance.IntN(4)])))
	case v.Type() == reflect.TypeFor[time.Time]():
		v.Set(reflect.ValueOf(time.Unix(chance.Int64N(1e9), 0)))
	case kind == reflect.Struct:
		for i := range v.NumField() {
			if v.Field(i).CanSet() {
				fill(v.Field(i), chance)
			}
		}
	case chance.IntN(5) == 0:
	case kind == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem(), chance)
	case kind == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), chance.IntN(3), 3))
		for i := range v.Len() {
			fill(v.Index(i), chance)
		}
	case kind == reflect.Map:
		v.Set(reflect.MakeMap(v.Type()))
		for i := range chance.IntN(3) {
			value := reflect.New(v.Type().Elem()).Elem()
			fill(value, chance)
			v.SetMapIndex(reflect.ValueOf(fmt.Sprint("key", i)).Convert(v.Type().Key()), value)
		}
	case kind == reflect.String:
		v.SetString(fmt.Sprint(chance.Int()))
	case kind == reflect.Bool:
		v.SetBool(true)
	case v.CanInt():
		v.SetInt(chance.Int64())
	}
}

// spoil changes, in place, everything that can be reached from a value, and calls back after each change.
func spoil(v reflect.Value, changed func()) {
	switch kind := v.Kind(); {
	case v.Type() == reflect.TypeFor[resource.Quantity]():
		v.Addr().Interface().(*resource.Quantity).Add(resource.MustParse("1"))
	case v.Type() == reflect.TypeFor[time.Time]():
		v.Set(reflect.ValueOf(time.Unix(-1, 0)))
	case kind == reflect.Struct:
		for i := range v.NumField() {
			if v.Field(i).CanSet() {
				spoil(v.Field(i), changed)
			}
		}
		return
	case kind == reflect.Pointer && !v.IsNil():
		spoil(v.Elem(), changed)
		v.SetZero()
	case kind == reflect.Slice:
		for i := range v.Len() {
			spoil(v.Index(i), changed)
		}
		v.Set(reflect.Append(v, reflect.Zero(v.Type().Elem())))
	case kind == reflect.Map && v.Len() > 0:
		for _, key := range v.MapKeys() {
			value := reflect.New(v.Type().Elem()).Elem()
			value.Set(v.MapIndex(key))
			spoil(value, func() {})
			v.SetMapIndex(key, value)
		}
	case kind == reflect.String:
		v.SetString(v.String() + "x")
	case kind == reflect.Bool:
		v.SetBool(!v.Bool())
	case v.CanInt():
		v.SetInt(^v.Int())
	case v.CanUint():
		v.SetUint(^v.Uint())
	default:
		return
	}
	changed()
}

func TestCopiesAreEqualAndIndependent(t *testing.T) {
	const objects = 90
	for name, batch := range map[string]*clone.Batch{"apart": nil, "together": clone.NewBatch(objects)} {
		var originals, copies []runtime.Object
		for seed := range objects {
			originals = append(originals, generated(seed))
			copies = append(copies, batch.Next(originals[seed]))
		}
		for seed, copied := range copies { // Each is checked once its neighbour has been spoiled.
			require.True(t, reflect.DeepEqual(generated(seed), copied), "%s: copy %d", name, seed)
			spoil(reflect.ValueOf(copied).Elem(), func() {})
			require.True(t, reflect.DeepEqual(generated(seed), originals[seed]), "%s: original %d", name, seed)
		}
	}
}

func TestAListIsAllocatedTogether(t *testing.T) {
	pod := &corev1.Pod{Spec: corev1.PodSpec{Containers: []corev1.Container{{Args: []string{"a"}}}}}
	assert.Less(t, testing.AllocsPerRun(1, func() {
		batch := clone.NewBatch(1000)
		for range 1000 {
			batch.Next(pod)
		}
	}), 300.0)
}

func TestWithSpecReplacesOnlyTheSpec(t *testing.T) {
	for seed := range 27 {
		original, want, spec := generated(seed), generated(seed), &corev1.PodSpec{NodeName: "other"}
		if _, wanted, _ := pods.Template(want); wanted != nil {
			*wanted = *spec
			copied := clone.WithSpec(original, spec)
			require.True(t, reflect.DeepEqual(want, copied), seed)
			spoil(reflect.ValueOf(copied).Elem(), func() {})
			require.True(t, reflect.DeepEqual(generated(seed), original), seed)
		}
	}
}

func TestIdenticalSeesEveryChange(t *testing.T) {
	changing, steps := &generated(0).(*corev1.Pod).Spec, 0
	before := changing.DeepCopy()
	spoil(reflect.ValueOf(changing).Elem(), func() {
		require.False(t, clone.Identical(before, changing))
		before, steps = changing.DeepCopy(), steps+1
		require.True(t, clone.Identical(before, changing))
	})
	assert.Greater(t, steps, 100)
}

func TestToMarshalCopiesOnlyWhatWouldBeWritten(t *testing.T) {
	pod := &corev1.Pod{Spec: corev1.PodSpec{Overhead: corev1.ResourceList{"cpu": *resource.NewQuantity(1, resource.DecimalSI)}}}
	marshal := func() {
		before := pod.DeepCopy()
		_, err := clone.ToMarshal(pod).(*corev1.Pod).Marshal()
		require.NoError(t, err)
		assert.Equal(t, before, pod)
	}
	marshal()
	assert.Same(t, pod, clone.ToMarshal(pod))
	pod.Spec.Volumes = []corev1.Volume{{VolumeSource: corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{SizeLimit: resource.NewQuantity(1, resource.BinarySI)}}}}
	marshal()
}
