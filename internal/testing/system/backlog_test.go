package system_test

import (
	"fmt"
	"io"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/testing/simtest"
	"github.com/kubetick/kubetick/kubeclient"
	"github.com/kubetick/kubetick/store"
)

const (
	bulk = 1_000_000
	// pastTheBacklog is how many writes of that size expire a watch.
	pastTheBacklog = store.BacklogBytes/bulk + 10
)

func bulky(name string) *corev1.ConfigMap {
	return &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: name}, BinaryData: map[string][]byte{"a": make([]byte, bulk)}}
}

func rewrite(t *testing.T, s *simtest.Sim, name string) {
	for range pastTheBacklog / 2 {
		check(t, kubetick.Edit(s.Cluster, name, func(m *corev1.ConfigMap) { m.BinaryData["a"][0]++ }))
	}
}

func TestAStuckWatcherHoldsNoMoreThanTheHistory(t *testing.T) {
	before, s := simtest.LiveHeap(), simtest.New(t)
	first, err := kubetick.Create(s.Cluster, bulky("a"))
	require.NoError(t, err)
	watch := func() *kubetick.Watcher[corev1.ConfigMap] {
		w, err := kubetick.Watch[corev1.ConfigMap](t.Context(), s.Cluster)
		require.NoError(t, err)
		return w
	}
	unread, stuck, keen := watch(), watch(), watch()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, "http://kubetick/api/v1/configmaps?watch=true", nil)
	require.NoError(t, err)
	response, err := kubeclient.Config(s.Cluster).Transport.RoundTrip(request)
	require.NoError(t, err)
	defer response.Body.Close()

	// These two begin to read a long backlog, and then stop.
	rewrite(t, s, "a")
	<-stuck.Events()
	_, err = response.Body.Read(make([]byte, 1))
	require.NoError(t, err)
	for range 2 {
		_, err = keen.Drain()
		require.NoError(t, err, "what has been read no longer counts")
		rewrite(t, s, "a")
	}
	keen.Stop()
	_, _ = keen.Drain()
	require.Less(t, simtest.LiveHeap()-before, float64(store.HistoryBytes+20*bulk))

	_, err = unread.Drain()
	assert.True(t, apierrors.IsResourceExpired(err), err)
	for event := range stuck.Events() {
		err = event.Err
	}
	assert.True(t, apierrors.IsResourceExpired(err), err)
	rest, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	assert.Contains(t, string(rest[len(rest)-300:]), `"reason":"Expired"`)
	_, err = kubetick.Watch[corev1.ConfigMap](t.Context(), s.Cluster, kubetick.After(first.ResourceVersion))
	assert.True(t, apierrors.IsResourceExpired(err), err)
}

func TestPodsCountTheLargeTemplatesThatTheyKeepAliveOnce(t *testing.T) {
	s := simtest.New(t, kubetick.WithNodes(1))
	s.Load(simtest.Workload{Name: "web", Spec: "replicas: 50"}.YAML())
	pods, err := kubetick.Watch[corev1.Pod](t.Context(), s.Cluster)
	require.NoError(t, err)
	roll := func(round int, replicas int32) {
		s.Do(kubetick.Edit(s.Cluster, "web", func(d *appsv1.Deployment) {
			d.Spec.Replicas, d.Spec.Template.Spec.Containers[0].Args = &replicas, []string{fmt.Sprint(round, filler(bulk))}
		}))
		s.Pass(60)
	}
	for round := range 3 {
		roll(round, 50)
	}
	_, err = pods.Drain()
	require.NoError(t, err, "150 pods share three templates")
	for round := range pastTheBacklog / 2 { // A pod's creation and its deletion both count.
		roll(round, 1)
	}
	_, err = pods.Drain()
	assert.True(t, apierrors.IsResourceExpired(err), err)
}

func TestAbandonedPagesAreBoundedByBytes(t *testing.T) {
	s := simtest.New(t)
	create(t, s.Cluster, bulky("a"))
	create(t, s.Cluster, bulky("b"))
	client := kubeclient.Clientset(s.Cluster).CoreV1().ConfigMaps("default")
	page := func(token string) (string, error) {
		list, err := client.List(t.Context(), metav1.ListOptions{Limit: 1, Continue: token})
		return list.Continue, err
	}
	old, _ := page("")
	rewrite(t, s, "b")
	recent, _ := page("")
	rewrite(t, s, "b")
	_, _ = page("")
	_, err := page(recent)
	require.NoError(t, err)
	_, err = page(old)
	assert.True(t, apierrors.IsResourceExpired(err), err)
}

func TestOwnersAndTheJournalKeepLittleOfLargeWrites(t *testing.T) {
	s := simtest.New(t)
	client := kubeclient.Clientset(s.Cluster, kubeclient.WithManagedFields()).CoreV1().ConfigMaps("default")
	create(t, s.Cluster, bulky("a"))
	for i := range 6 {
		next := simtest.Get[corev1.ConfigMap](s, "a")
		metav1.SetMetaDataLabel(&next.ObjectMeta, fmt.Sprint("by-", i), "")
		_, err := kubeclient.Clientset(s.Cluster).CoreV1().ConfigMaps("default").Update(t.Context(), next, metav1.UpdateOptions{FieldManager: fmt.Sprint(i)})
		require.NoError(t, err)
	}
	owned, err := client.Get(t.Context(), "a", metav1.GetOptions{})
	require.NoError(t, err)
	var managers []string
	for _, entry := range owned.ManagedFields {
		managers = append(managers, entry.Manager)
	}
	assert.Equal(t, []string{"3", "4", "5", "ancient-changes"}, managers)

	s.Load(simtest.Workload{Name: "web", Spec: "replicas: 0"}.YAML())
	require.NoError(t, s.SetImage("deployment/web", "app="+filler(bulk/10)))
	records := s.Journal()
	assert.Less(t, len(records[len(records)-1].String()), 5000)
}
