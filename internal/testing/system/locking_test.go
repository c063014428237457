package system_test

import (
	"bytes"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/clock"
	"github.com/kubetick/kubetick/internal/testing/simtest"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/kubeclient"
)

func emptyConfigMap(name string) []byte {
	return []byte("{apiVersion: v1, kind: ConfigMap, metadata: {name: " + name + "}}")
}

// validating calls a function in the middle of each write to a ConfigMap.
func validating(t *testing.T, s *simtest.Sim, during func(view *kubetick.Cluster, name string)) {
	require.NoError(t, s.AddAdmission(func(view *kubetick.Cluster) api.Admission {
		return api.Admission{Kind: api.ConfigMaps, Validate: func(obj, _ kubetick.Object, _ api.Options) error {
			during(view, obj.GetName())
			return nil
		}}
	}))
}

func TestAnAdmissionMayReadFromAnotherGoroutine(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, start := simtest.New(t), time.Now()
		validating(t, s, func(view *kubetick.Cluster, _ string) {
			var reader sync.WaitGroup
			reader.Go(func() {
				assert.Len(t, s.All("nodes"), 3)
				assert.ErrorContains(t, view.Label("node/node-1", "a=b"), "cannot write from inside")
				assert.ErrorIs(t, view.Tick(), clock.ErrNested)
			})
			reader.Wait()
		})
		s.Do(s.ApplyYAML(emptyConfigMap("a")))
		assert.Zero(t, time.Since(start), "the admission's own view is refused at once")
	})
}

func TestOneClustersCallbackIsNoPassToAnother(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a, b := simtest.New(t), simtest.New(t)
		validating(t, b, func(_ *kubetick.Cluster, name string) {
			if name == "slow" {
				time.Sleep(100 * time.Millisecond)
			}
		})
		var writer sync.WaitGroup
		writer.Go(func() { assert.NoError(t, b.ApplyYAML(emptyConfigMap("slow"))) })
		synctest.Wait()
		a.Trace(func(*journal.Record) {
			assert.NoError(t, b.ApplyYAML(emptyConfigMap("traced")))
			_, err := b.Get("configmap/slow")
			assert.NoError(t, err, "the trace has waited for the write before its own")
		})
		require.NoError(t, a.ApplyYAML(emptyConfigMap("a")))
		writer.Wait()
	})
}

func TestADriverWaitsForALoopOfAnother(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := simtest.New(t)
		start := s.Now()
		require.NoError(t, s.AddLoop("slow", func(*kubetick.Cluster) kubetick.Loop {
			return kubetick.Loop{For: "nodes", Reconcile: func(kubetick.Key) (time.Duration, error) {
				time.Sleep(20 * time.Second)
				return 0, nil
			}}
		}))
		var drivers sync.WaitGroup
		for range 3 {
			drivers.Go(func() { assert.NoError(t, s.Tick()) })
			synctest.Wait()
		}
		drivers.Wait()
		assert.Equal(t, 3*time.Second, s.Now().Sub(start))
	})
}

func TestALoopThatDrivesThroughAnotherViewIsRefused(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := simtest.New(t, kubetick.WithNodes(1))
		start, wall := s.Now(), time.Now()
		require.NoError(t, s.AddLoop("nested", func(*kubetick.Cluster) kubetick.Loop {
			return kubetick.Loop{For: "nodes", Reconcile: func(kubetick.Key) (time.Duration, error) {
				s.Clock().Sleep(time.Hour)
				assert.Equal(t, time.Second, time.Since(wall))
				assert.ErrorIs(t, s.Tick(), clock.ErrNested)
				return 0, nil
			}}
		}))
		require.NoError(t, s.Settle())
		assert.Equal(t, start, s.Now())
		assert.Equal(t, 31*time.Second, time.Since(wall))
	})
}

func TestAListOfAnApplyThatFailsCannotBeWatchedFrom(t *testing.T) {
	s := simtest.New(t)
	maps := kubeclient.Clientset(s.Cluster).CoreV1().ConfigMaps("default")
	var glimpse *corev1.ConfigMapList
	validating(t, s, func(_ *kubetick.Cluster, name string) {
		if name == "second" {
			glimpse, _ = maps.List(t.Context(), metav1.ListOptions{FieldSelector: "metadata.name=ghost"})
		}
	})
	require.Error(t, s.ApplyYAML(bytes.Join([][]byte{emptyConfigMap("ghost"), emptyConfigMap("second"), emptyConfigMap("Bad")}, []byte("\n---\n"))))
	require.Len(t, glimpse.Items, 1)
	s.Do(s.ApplyYAML(emptyConfigMap("real")))

	stale, err := maps.Watch(t.Context(), metav1.ListOptions{ResourceVersion: glimpse.ResourceVersion})
	if err == nil {
		defer stale.Stop()
		s.Do(s.ApplyYAML(emptyConfigMap("later"))) // A watch that was accepted has something to say.
		err = apierrors.FromObject((<-stale.ResultChan()).Object)
	}
	assert.True(t, apierrors.IsResourceExpired(err), "%v", err)
}
