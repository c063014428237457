package concurrency_test

import (
	"context"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/kubetick/kubetick"
)

// An audience follows the counter through each kind of watch. Only the cluster's end ends them.
type audience struct {
	sync.WaitGroup
	// seen is how many counts each has seen.
	seen [3]atomic.Int64
}

func (w *crowd) watchCounter(t *testing.T) *audience {
	a, forever := &audience{}, context.Background()
	typed, err := kubetick.Watch[corev1.ConfigMap](forever, w.Cluster, kubetick.Labels("role=counter"))
	require.NoError(t, err)
	byClientset, err := w.clientset.CoreV1().ConfigMaps("default").Watch(forever, metav1.ListOptions{FieldSelector: "metadata.name=counter"})
	require.NoError(t, err)
	byClient, err := w.client.Watch(forever, &corev1.ConfigMapList{}, client.MatchingLabels{"role": "counter"})
	require.NoError(t, err)

	see := func(watcher int, counter *corev1.ConfigMap) {
		assert.EqualValues(t, a.seen[watcher].Add(1)-1, countIn(counter), "watch %d missed or repeated a count", watcher)
		clear(counter.Data)
	}
	a.Go(func() {
		for event := range typed.Events() {
			see(0, event.Object)
		}
	})
	for i, watcher := range []watch.Interface{byClientset, byClient} {
		a.Go(func() {
			for event := range watcher.ResultChan() {
				if counter, ok := event.Object.(*corev1.ConfigMap); ok && event.Type != watch.Bookmark {
					see(1+i, counter)
				}
			}
		})
	}
	return a
}

// neglectWatches starts watches that nobody reads.
func (w *crowd) neglectWatches(t *testing.T) {
	typed, err := kubetick.Watch[corev1.Pod](context.Background(), w.Cluster)
	require.NoError(t, err)
	typed.Events()
	byClient, err := w.client.Watch(context.Background(), &corev1.PodList{})
	require.NoError(t, err)
	t.Cleanup(byClient.Stop) // A goroutine of client-go's own holds the unread event until then, as with a real server.
}

// informOfPods returns the cache of an informer that runs until the test ends.
func (w *crowd) informOfPods(t *testing.T) cache.Store {
	factory := informers.NewSharedInformerFactory(w.clientset, 0)
	informer := factory.Core().V1().Pods().Informer()
	factory.Start(t.Context().Done())
	t.Cleanup(factory.Shutdown)
	require.Eventually(t, informer.HasSynced, patience, time.Millisecond)
	return informer.GetStore()
}
