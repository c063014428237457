package system_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/clock"
	"github.com/kubetick/kubetick/internal/locking/access"
	"github.com/kubetick/kubetick/internal/testing/simtest"
	"github.com/kubetick/kubetick/journal"
)

// dump returns every object and every record, byte for byte.
func dump(t *testing.T, c *kubetick.Cluster) string {
	t.Helper()
	var out strings.Builder
	require.NoError(t, access.Write(c, func(server *api.Server) error {
		for _, entry := range server.Store().All() {
			if err := json.NewEncoder(&out).Encode(entry.Object); err != nil {
				return err
			}
		}
		return nil
	}))
	for _, r := range c.Journal() {
		fmt.Fprintln(&out, r.Version, r.Time(), r.Actor, r)
	}
	return out.String()
}

func fork(t *testing.T, s *simtest.Sim) *simtest.Sim {
	t.Helper()
	c, err := s.Fork()
	require.NoError(t, err)
	return simtest.Wrap(t, c)
}

func TestForkAtEveryStepOfARollout(t *testing.T) {
	s := simtest.New(t)
	s.Do(s.Behave(kubetick.Pods{Image: "web:v2", Chance: 0.4}, kubetick.CrashAfter(2*time.Second)))
	s.Load(workload{Name: "web", Spec: "replicas: 6, minReadySeconds: 3"}.YAML())
	s.Pass(5)
	require.NoError(t, s.SetImage("deploy/web", "app=web:v2"))
	end := s.Now().Add(time.Minute)
	var forks []*simtest.Sim
	for s.Now().Before(end) {
		did, err := s.Step()
		require.NoError(t, err)
		if did == nil {
			require.NoError(t, s.Tick())
		}
		forks = append(forks, fork(t, s))
	}
	want := dump(t, s.Cluster)
	var wg sync.WaitGroup
	for _, f := range forks {
		wg.Go(func() { assert.NoError(t, f.Clock().AdvanceTo(end)) })
	}
	wg.Wait()
	for _, f := range forks {
		require.Equal(t, want, dump(t, f.Cluster))
	}
}

func TestForksDoNotAffectEachOther(t *testing.T) {
	s := simtest.New(t)
	s.Load(workload{Name: "web", Spec: "replicas: 4"}.YAML())
	s.Pass(5)
	other, before := fork(t, s), dump(t, s.Cluster)
	untouched := fork(t, s)
	other.Do(other.Behave(kubetick.Pods{}, kubetick.CrashAfter(time.Second)))
	other.Do(other.Scale("deploy/web", 9))
	other.Pass(100)
	assert.Equal(t, before, dump(t, s.Cluster))
	s.Do(s.Delete("deploy/web"))
	assert.Equal(t, before, dump(t, untouched.Cluster))
	assert.Len(t, other.Pods("app=web"), 9)
	assert.Equal(t, 100*time.Second, other.Now().Sub(s.Now()))
}

// These values must not change, or users' golden files would.
func TestNamesAreStable(t *testing.T) {
	podOf := func(seed uint64) string {
		s := simtest.New(t, kubetick.WithSeed(seed))
		s.Load(workload{Name: "web"}.YAML())
		return s.Pods("app=web")[0].Name
	}
	assert.Equal(t, "web-c985d4d58-892tp", podOf(1))
	assert.NotEqual(t, podOf(1), podOf(2))
}

func TestStepDoesOneReconcile(t *testing.T) {
	s := simtest.New(t)
	require.NoError(t, s.ApplyYAML([]byte(workload{Name: "web"}.YAML())))
	assert.Empty(t, s.All("replicasets"), "nothing runs until time is driven")
	var loops []string
	for did, _ := s.Step(); did != nil; did, _ = s.Step() {
		if did.Writes > 0 {
			loops = append(loops, did.Loop)
		}
	}
	assert.Equal(t, []string{"deployment", "replicaset", "scheduler", "kubelet", "deployment"}, loops)
}

func TestEveryDecisionLeadsBackToAUser(t *testing.T) {
	s := simtest.New(t)
	s.Load(workload{Name: "web"}.YAML())
	s.Pass(1)
	var chain []string
	for _, r := range s.Journal() {
		for ; r != nil && (r.Reason().Name == "Started" || chain != nil); r = r.Cause {
			chain = append(chain, r.Actor+" "+r.Reason().Name)
		}
		if chain != nil {
			break
		}
	}
	assert.Equal(t, []string{
		"kubelet Started", "default-scheduler Scheduled", "replicaset-controller SuccessfulCreate",
		"deployment-controller ScalingReplicaSet", "kubectl-client-side-apply Create",
	}, chain)
}

func TestAnIdleClusterHasNoTimer(t *testing.T) {
	s := simtest.New(t)
	s.Load(workload{Name: "web", Spec: "replicas: 5, minReadySeconds: 5", Container: "livenessProbe: {tcpSocket: {port: 80}}"}.YAML())
	s.Pass(6)
	_, pending := s.Clock().Next()
	assert.False(t, pending)
}

func TestASharedClockDrivesTheCluster(t *testing.T) {
	shared := clock.New()
	a, b := simtest.New(t, kubetick.WithClock(shared)), simtest.New(t, kubetick.WithClock(shared), kubetick.WithTick(time.Minute))
	a.Load(workload{Kind: "Pod", Name: "a", Annotations: "kubetick.io/start-after: 5s"}.YAML())
	var seen []corev1.PodPhase
	for _, at := range []time.Duration{4 * time.Second, 5 * time.Second} {
		shared.AfterFunc(at, func() { seen = append(seen, simtest.Get[corev1.Pod](a, "a").Status.Phase) })
	}
	require.NoError(t, b.Tick())
	assert.Equal(t, []corev1.PodPhase{corev1.PodPending, corev1.PodRunning}, seen)
	assert.Equal(t, time.Date(2000, 1, 1, 0, 1, 0, 0, time.UTC), a.Now())
}

func TestRunUntilStopsAtTheInstant(t *testing.T) {
	s := simtest.New(t)
	start := s.Now()
	s.Load(workload{Kind: "Pod", Name: "a", Annotations: "kubetick.io/start-after: 1500ms"}.YAML())
	require.NoError(t, s.RunUntil(time.Hour, func() bool { return simtest.Get[corev1.Pod](s, "a").Status.Phase == corev1.PodRunning }))
	assert.Equal(t, 1500*time.Millisecond, s.Now().Sub(start))
	require.ErrorIs(t, s.RunUntil(time.Hour, func() bool { return false }), kubetick.ErrTimeout)
	require.ErrorIs(t, s.RunUntil(kubetick.Never, func() bool { return false }), kubetick.ErrTimeout)
	require.ErrorIs(t, s.Advance(-time.Second), clock.ErrRange)
}

func TestEachLoopCanBeSwitchedOff(t *testing.T) {
	for loop, want := range map[string]string{
		"deployment": "", "replicaset": "",
		"scheduler": "pod web-<h1>-* owner=ReplicaSet web:v1 Pending unready unbound",
		"kubelet":   "pod web-<h1>-* owner=ReplicaSet web:v1 Pending unready",
		"namespace": "pod web-<h1>-* owner=ReplicaSet web:v1 Running ready",
	} {
		s := simtest.New(t, kubetick.WithoutLoops(loop))
		s.Load(workload{Name: "web"}.YAML())
		s.Pass(5)
		s.Expect("pod", want)
	}
	s := simtest.New(t, kubetick.WithoutLoops("garbagecollector"))
	s.Load(workload{Name: "web"}.YAML())
	s.Do(s.Delete("deploy/web"))
	assert.Len(t, s.All("replicasets"), 1)
	_, err := kubetick.New(kubetick.WithoutLoops("sheduler"))
	require.ErrorContains(t, err, "the loops are scheduler, kubelet")
}

func setter(value string) func(*kubetick.Cluster) kubetick.Loop {
	return func(c *kubetick.Cluster) kubetick.Loop {
		return kubetick.Loop{For: "pods", Reconcile: func(key kubetick.Key) (time.Duration, error) {
			return 0, c.Label("pod/"+key.Name, "side="+value)
		}}
	}
}

func TestLoopsThatFightAreNamed(t *testing.T) {
	s := simtest.New(t)
	require.NoError(t, s.AddLoop("left", setter("left")))
	require.NoError(t, s.AddLoop("right", setter("right")))
	require.ErrorContains(t, s.AddLoop("left", setter("left")), "already a loop")
	require.NoError(t, s.ApplyYAML([]byte(workload{Kind: "Pod", Name: "rope"}.YAML())))
	err := s.Advance(time.Hour)
	require.ErrorIs(t, err, kubetick.ErrNotSettled)
	assert.ErrorContains(t, err, "left keeps reconciling pod default/rope")
	assert.ErrorContains(t, err, "right keeps reconciling pod default/rope")
	s.Do(s.Delete("pod/rope", kubetick.GracePeriod(0)))
}

func TestAUsersLoop(t *testing.T) {
	s := simtest.New(t)
	s.Load(workload{Name: "web"}.YAML())
	runs := map[*kubetick.Cluster][]time.Duration{}
	var views []*kubetick.Cluster
	start := s.Now()
	require.NoError(t, s.AddLoop("nightly", func(c *kubetick.Cluster) kubetick.Loop {
		views = append(views, c)
		return kubetick.Loop{
			For: "configmaps",
			Watches: map[string]func(_, _ kubetick.Object) []kubetick.Key{
				"secrets": func(_, obj kubetick.Object) []kubetick.Key {
					return []kubetick.Key{{Namespace: "default", Name: obj.GetName()}}
				},
			},
			Reconcile: func(key kubetick.Key) (time.Duration, error) {
				if key.Name != "plan" {
					return 0, nil
				}
				if runs[c] = append(runs[c], c.Now().Sub(start)); len(runs[c]) < 3 {
					return 0, errors.New("not yet")
				}
				assert.ErrorIs(t, c.Tick(), clock.ErrNested)
				_, err := c.Fork()
				assert.ErrorIs(t, err, clock.ErrNested)
				return time.Hour, c.Scale("deploy/web", int32(len(runs[c])))
			},
		}
	}))
	s.Load("{apiVersion: v1, kind: Secret, metadata: {name: plan}}")
	require.NoError(t, s.Advance(90*time.Minute))
	const ms = time.Millisecond
	assert.Equal(t, []time.Duration{0, 5 * ms, 15 * ms, time.Hour + 15*ms}, runs[views[0]])
	assert.EqualValues(t, 4, *simtest.Get[appsv1.Deployment](s, "web").Spec.Replicas)
	var decisions []string
	for _, r := range s.Journal() {
		if r.Actor == "nightly" {
			decisions = append(decisions, r.String())
		}
	}
	assert.Equal(t, []string{"Failed to reconcile plan: not yet", "Failed to reconcile plan: not yet", "Scaled web to 3", "Scaled web to 4"}, decisions)

	_, err := s.Fork()
	require.NoError(t, err)
	require.Len(t, views, 2, "a fork calls the factory again")
	require.NoError(t, views[1].Advance(30*time.Minute+15*ms))
	assert.Equal(t, []time.Duration{2*time.Hour + 15*ms}, runs[views[1]])
}

func TestManyGoroutines(t *testing.T) {
	s := simtest.New(t)
	var wg sync.WaitGroup
	for i := range 8 {
		wg.Go(func() {
			name := fmt.Sprint("web-", i)
			watcher, err := kubetick.Watch[corev1.Pod](t.Context(), s.Cluster, kubetick.Labels("app="+name))
			assert.NoError(t, errors.Join(err, s.ApplyYAML([]byte(workload{Name: name, Spec: "replicas: 3"}.YAML()))))
			assert.NoError(t, s.AwaitRollout("deploy/"+name, time.Hour))
			_, tableErr := s.Table("all")
			other, err := s.Fork()
			assert.NoError(t, errors.Join(tableErr, err, other.Delete("deploy/"+name), other.Tick()))
			assert.NotNil(t, (<-watcher.Events()).Object)
		})
	}
	wg.Wait()
	assert.Len(t, s.Pods(""), 24)
}

func TestTheJournalIsBounded(t *testing.T) {
	s := simtest.New(t)
	s.Load(workload{Name: "web", Spec: "replicas: 30", Annotations: "kubetick.io/run-for: 1s"}.YAML())
	require.NoError(t, s.Advance(60*time.Hour))
	records := s.Journal()
	require.Len(t, records, journal.Limit)
	depth := 0
	for r := records[len(records)-1]; r != nil; r = r.Cause {
		depth++
	}
	assert.LessOrEqual(t, depth, journal.ChainLimit)
	_, err := kubetick.Watch[corev1.Pod](t.Context(), s.Cluster, kubetick.After("1"))
	assert.True(t, apierrors.IsResourceExpired(err))
}

func TestALoopThatCreatesForEverIsNamed(t *testing.T) {
	s := simtest.New(t)
	require.NoError(t, s.AddLoop("breeder", func(c *kubetick.Cluster) kubetick.Loop {
		return kubetick.Loop{For: "configmaps", Reconcile: func(kubetick.Key) (time.Duration, error) {
			child := &corev1.ConfigMap{}
			child.GenerateName = "child-"
			_, err := kubetick.Create(c, child)
			return 0, err
		}}
	}))
	require.ErrorContains(t, s.Settle(), "breeder keeps reconciling configmap")
}
