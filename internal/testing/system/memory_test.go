package system_test

import (
	"fmt"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/locking/access"
	"github.com/kubetick/kubetick/internal/testing/effort"
	"github.com/kubetick/kubetick/internal/testing/simtest"
	"github.com/kubetick/kubetick/journal"
)

// churn is a quarter of an hour in which something of every sort comes and goes.
func churn(t *testing.T, c *kubetick.Cluster, round int) {
	name := fmt.Sprintf("round-%06d", round) // Names that sort as they come keep the B-trees equally full.
	create(t, c, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}})
	create(t, c.In(name), web(t)(name, 1))
	for i := range 40 {
		create(t, c, &corev1.Event{ObjectMeta: metav1.ObjectMeta{Name: fmt.Sprint(name, "-", i)}, InvolvedObject: corev1.ObjectReference{Namespace: "default"}})
	}
	nodes, err := c.AddNodes(kubetick.Nodes{Count: 1, Zone: name})
	check(t, err)
	watcher, err := kubetick.Watch[corev1.Pod](t.Context(), c.In(name))
	check(t, err)
	for _, target := range []string{"deployment/shop", "daemonset/agent", "statefulset/db"} {
		check(t, c.SetImage(target, "app=app:"+name))
	}
	check(t, access.Write(c, func(s *api.Server) error { // Each round has another manager for the ownership log.
		entry, _ := s.Get(api.Secrets, "default", "key")
		secret := entry.Object.(*corev1.Secret).DeepCopy()
		secret.Labels = map[string]string{"round": name}
		_, err := s.Update(entry.ID, secret, api.Options{Manager: name})
		return err
	}))
	check(t, c.Advance(10*time.Minute))
	check(t, c.Delete("namespace/"+name))
	check(t, c.RemoveNodes(nodes[0]))
	check(t, c.Advance(5*time.Minute))
	watcher.Stop()
}

func TestMemoryIsFlatOverSimulatedTime(t *testing.T) {
	c := busyCluster(t, 1)
	check(t, c.ApplyYAML([]byte("{apiVersion: v1, kind: ConfigMap, metadata: {name: agent}}")))
	round := 0
	play := func(rounds int) {
		check(t, access.Write(c, func(s *api.Server) error { // Kinds that are seldom written would take thousands of rounds to fill theirs.
			for _, kind := range s.Kinds() {
				s.Store().LimitHistory(kind.Collection, 8)
			}
			return nil
		}))
		for range rounds {
			churn(t, c, round)
			round++
		}
		events, err := kubetick.List[corev1.Event](c, kubetick.Fields("reason="))
		require.NoError(t, err)
		require.Len(t, events, 10_000)
		require.Len(t, c.Journal(), journal.Limit)
	}
	// Caches fill and are dropped at their own periods, which would hide a slow leak. A fork starts without them.
	withoutCaches := func() float64 {
		fork, err := c.Fork()
		require.NoError(t, err)
		c.Close()
		c = fork
		return simtest.LiveHeap()
	}
	play(260) // Enough to fill the journal and the Events.
	first := withoutCaches()
	rounds := effort.Count(65, 260)
	play(rounds)
	whole := simtest.LiveHeap()
	second := withoutCaches()
	runtime.KeepAlive(c)
	t.Logf("the state grew by %.0f bytes, and caches held %.0f", second-first, whole-second)
	require.Less(t, second-first, 200*float64(max(rounds, 260)), "growth of the state")
	require.Less(t, whole-second, 1_000_000.0, "caches, and all else that a fork leaves behind")
}

func TestOnePodKeptFromAListHoldsOnlyItself(t *testing.T) {
	s := simtest.New(t, kubetick.WithNodes(30))
	s.Do(s.ApplyFiles("testdata/web.yaml"))
	s.Pass(5)
	kept, before := make([]*corev1.Pod, 20), simtest.LiveHeap()
	for i := range kept {
		kept[i] = s.Pods("")[50]
	}
	require.Less(t, (simtest.LiveHeap()-before)/float64(len(kept)), 30_000.0)
	runtime.KeepAlive(kept)
}
