package kubeclient_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/tools/cache"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/locking/access"
	"github.com/kubetick/kubetick/internal/testing/effort"
	"github.com/kubetick/kubetick/kubeclient"
	"github.com/kubetick/kubetick/store"
)

func put(t testing.TB, c *kubetick.Cluster, name string) string {
	t.Helper()
	created, err := kubetick.Create(c, configMap(name))
	require.NoError(t, err)
	return created.ResourceVersion
}

func describe(eventType watch.EventType, obj any) string {
	meta := obj.(metav1.Object)
	return fmt.Sprint(eventType, " ", meta.GetName(), "@", meta.GetResourceVersion())
}

func next(t *testing.T, w watch.Interface) string {
	t.Helper()
	event, open := <-w.ResultChan()
	require.True(t, open, "the watch has ended")
	return describe(event.Type, event.Object)
}

func watchMaps(t *testing.T, c *kubetick.Cluster, options metav1.ListOptions) watch.Interface {
	t.Helper()
	options.LabelSelector = "test"
	w, err := kubeclient.Clientset(c).CoreV1().ConfigMaps("default").Watch(context.WithoutCancel(t.Context()), options)
	require.NoError(t, err)
	return w
}

func version(t *testing.T, c *kubetick.Cluster) (now string) {
	require.NoError(t, access.Write(c, func(s *api.Server) error {
		now = strconv.FormatUint(s.Store().Version(), 10)
		return nil
	}))
	return now
}

// A bubble fails if a goroutine is left in it, so each of these also shows that Close ends everything.
func TestWatchStarts(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newCluster(t)
		a, b := put(t, c, "a"), put(t, c, "b")
		now, newest := version(t, c), metav1.ResourceVersionMatchNotOlderThan
		present := watchMaps(t, c, metav1.ListOptions{})
		resumed := watchMaps(t, c, metav1.ListOptions{ResourceVersion: a})
		initial := watchMaps(t, c, metav1.ListOptions{SendInitialEvents: ptr.To(true), AllowWatchBookmarks: true, ResourceVersionMatch: newest, ResourceVersion: a})
		future := watchMaps(t, c, metav1.ListOptions{SendInitialEvents: ptr.To(false), ResourceVersionMatch: newest})
		later := put(t, c, "c")

		assert.Equal(t, []string{"ADDED a@" + a, "ADDED b@" + b}, []string{next(t, present), next(t, present)})
		assert.Equal(t, "ADDED b@"+b, next(t, resumed))
		assert.Equal(t, []string{"ADDED a@" + a, "ADDED b@" + b}, []string{next(t, initial), next(t, initial)})
		mark := <-initial.ResultChan()
		assert.Equal(t, "BOOKMARK @"+now, describe(mark.Type, mark.Object))
		assert.Equal(t, "true", mark.Object.(*corev1.ConfigMap).Annotations[metav1.InitialEventsAnnotationKey])
		for _, w := range []watch.Interface{present, resumed, initial, future} {
			assert.Equal(t, "ADDED c@"+later, next(t, w))
		}
		c.Close()
		_, open := <-present.ResultChan()
		assert.False(t, open)
	})
}

func TestBookmarksAndTimeout(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, began := newCluster(t), time.Now()
		w := watchMaps(t, c, metav1.ListOptions{AllowWatchBookmarks: true, TimeoutSeconds: ptr.To[int64](90)})
		require.NoError(t, c.Label("node/node-1", "a=b"))
		assert.Equal(t, "BOOKMARK @"+version(t, c), next(t, w))
		assert.Equal(t, time.Minute, time.Since(began))
		assert.Equal(t, "ADDED a@"+put(t, c, "a"), next(t, w))
		assert.Equal(t, "BOOKMARK @"+version(t, c), next(t, w))
		_, open := <-w.ResultChan()
		assert.False(t, open)
		assert.Equal(t, 90*time.Second, time.Since(began))
	})
}

func TestWatchFromAForgottenVersion(t *testing.T) {
	c := newCluster(t)
	first := put(t, c, "first")
	for i := range store.HistoryLimit + 1 {
		put(t, c, fmt.Sprint("m", i))
	}
	event := <-watchMaps(t, c, metav1.ListOptions{ResourceVersion: first}).ResultChan()
	require.Equal(t, watch.Error, event.Type)
	assert.True(t, apierrors.IsResourceExpired(apierrors.FromObject(event.Object)))
}

func TestInformerSeesEveryChangeOfARollout(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newCluster(t, kubetick.WithNodes(40))
		var made, seen []string
		require.NoError(t, access.Write(c, func(s *api.Server) error {
			s.Observe(func(change *api.Change) {
				if change.Kind == api.Pods && change.Deleted() {
					made = append(made, describe(change.Type, change.Parting()))
				} else if change.Kind == api.Pods {
					made = append(made, describe(change.Type, change.Object))
				}
			})
			return nil
		}))
		factory := informers.NewSharedInformerFactory(kubeclient.Clientset(c), 24*time.Hour)
		pods := factory.Core().V1().Pods().Informer()
		_, err := pods.AddEventHandler(cache.ResourceEventHandlerFuncs{
			AddFunc:    func(obj any) { seen = append(seen, describe(watch.Added, obj)) },
			UpdateFunc: func(_, obj any) { seen = append(seen, describe(watch.Modified, obj)) },
			DeleteFunc: func(obj any) { seen = append(seen, describe(watch.Deleted, obj)) },
		})
		require.NoError(t, err)
		stop := make(chan struct{})
		factory.Start(stop)
		defer factory.Shutdown()
		defer close(stop)
		factory.WaitForCacheSync(stop)
		synctest.Wait()

		replicas := 100
		if effort.Long() {
			replicas = 1000
		}
		require.NoError(t, c.Apply(web(t, int32(replicas))))
		require.NoError(t, c.AwaitRollout("deployment/web", time.Hour))
		require.NoError(t, c.SetImage("deployment/web", "app=web:2"))
		require.NoError(t, c.AwaitRollout("deployment/web", time.Hour))
		require.NoError(t, c.Advance(time.Minute))
		synctest.Wait()
		assert.Greater(t, len(made), 7*replicas)
		assert.Equal(t, made, seen)
		assert.Len(t, pods.GetStore().List(), replicas)
	})
}

// A stalled connection is one whose client has stopped reading.
type stalled struct {
	*httptest.ResponseRecorder
	release chan struct{}
}

func (s stalled) Write(data []byte) (int, error) {
	<-s.release
	return s.ResponseRecorder.Write(data)
}

// If a write waited for either watcher, the bubble would deadlock.
func TestUnreadWatchesHoldNothingUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newCluster(t)
		w := stalled{httptest.NewRecorder(), make(chan struct{})}
		go kubeclient.Handler(c).ServeHTTP(w, httptest.NewRequest(http.MethodGet, "/api/v1/configmaps?watch=1&labelSelector=test", nil))
		unread := watchMaps(t, c, metav1.ListOptions{})
		defer unread.Stop()
		put(t, c, "first")
		synctest.Wait()
		for i := range 5000 {
			put(t, c, fmt.Sprint("m", i))
		}
		require.NoError(t, c.Advance(time.Hour))
		assert.Zero(t, w.Body.Len())

		close(w.release)
		synctest.Wait()
		events := 0
		for decoder := json.NewDecoder(w.Body); decoder.More(); events++ {
			require.NoError(t, decoder.Decode(&metav1.WatchEvent{}))
		}
		assert.Equal(t, 5001, events)
	})
}

func TestWatchAsTable(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newCluster(t)
		put(t, c, "a")
		put(t, c, "b")
		reply := request{path: maps + "?watch=1&timeoutSeconds=1&labelSelector=test", accept: "application/json;as=Table;v=v1;g=meta.k8s.io"}.to(kubeclient.Handler(c))
		var first, second struct{ Object metav1.Table }
		decoder := json.NewDecoder(reply.Body)
		require.NoError(t, decoder.Decode(&first))
		require.NoError(t, decoder.Decode(&second))
		assert.Len(t, first.Object.ColumnDefinitions, 3)
		assert.Empty(t, second.Object.ColumnDefinitions)
		assert.Equal(t, "b", second.Object.Rows[0].Cells[0])
	})
}

func TestWatchEndsWithItsDefinition(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, began := newCluster(t), time.Now()
		require.NoError(t, c.ApplyYAML([]byte(widgets)))
		time.AfterFunc(time.Second, func() { assert.NoError(t, c.Delete("crd/widgets.example.com"), c.Settle()) })
		reply := request{path: "/apis/example.com/v1/widgets?watch=1&timeoutSeconds=3600"}.to(kubeclient.Handler(c))
		assert.Equal(t, http.StatusOK, reply.Code)
		assert.Equal(t, time.Minute, time.Since(began))
	})
}

func TestAWatchFromAVersionToComeWaitsForIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newCluster(t)
		now, err := strconv.Atoi(version(t, c))
		require.NoError(t, err)
		options := metav1.ListOptions{ResourceVersion: strconv.Itoa(now + 1)}
		early := watchMaps(t, c, options)
		options.SendInitialEvents, options.ResourceVersionMatch = ptr.To(true), metav1.ResourceVersionMatchNotOlderThan
		refusal := <-watchMaps(t, c, options).ResultChan()
		assert.True(t, apierrors.HasStatusCause(apierrors.FromObject(refusal.Object), metav1.CauseTypeResourceVersionTooLarge))
		put(t, c, "a")
		assert.Equal(t, "ADDED b@"+put(t, c, "b"), next(t, early))
	})
}

func TestOneObjectIsWatchedOnlyByItsWatchPath(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newCluster(t)
		put(t, c, "a")
		h := kubeclient.Handler(c)
		assert.Equal(t, request{path: maps + "/a"}.to(h).Body.String(), request{path: maps + "/a?watch=1&timeoutSeconds=1"}.to(h).Body.String())
		assert.Contains(t, request{path: "/api/v1/watch/namespaces/default/configmaps/a?timeoutSeconds=1"}.to(h).Body.String(), `"type":"ADDED"`)
	})
}
