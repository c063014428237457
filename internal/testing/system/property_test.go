package system_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/locking/access"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/internal/object/wire"
	"github.com/kubetick/kubetick/internal/testing/effort"
	"github.com/kubetick/kubetick/internal/testing/simtest"
	"github.com/kubetick/kubetick/store"
)

// A cluster and its twin get the same random calls. The cluster is checked after
// every step, and recounted whenever it has settled. The twin is now and then
// replaced by a fork, and passes time in short steps, and the two must not differ.
func TestRandomOperations(t *testing.T) {
	const longSeeds = 16
	for seed := range effort.Seeds(2, longSeeds) {
		t.Run(strconv.FormatUint(seed, 10), func(t *testing.T) {
			t.Parallel()
			r := newRandomRun(t, seed)
			defer func() {
				if t.Failed() {
					last := r.history[max(0, len(r.history)-20):]
					t.Logf("at %s, after:\n%sreplay: %s=%d go test ./internal/testing/system -run '^TestRandomOperations$/^%d$'",
						r.c.Now(), fmt.Sprintf(strings.Repeat("%s\n", len(last)), last...), effort.Variable, seed/longSeeds+1, seed)
				}
			}()
			for round := range 150 {
				if round%25 == 0 {
					r.twin = r.fork()
				}
				r.play()
			}
			require.Equal(t, storedObjects(t, r.c), storedObjects(t, r.twin))
			r.checkComesToRest()
			for obj, was := range r.written {
				if was != encoded(t, obj) {
					t.Fatal(describe(obj), "changed after it was stored")
				}
			}
			t.Logf("%d steps made %d writes", r.steps, len(r.written))
		})
	}
}

type randomRun struct {
	*testing.T
	random  *rand.Rand
	c, twin *kubetick.Cluster
	views   []*podView
	history []any // Calls and steps, which are formatted only after a failure.
	steps   int

	written      map[store.Object]string
	changes      []store.Change  // Since the last step or call.
	lastJobInput time.Time       // When a pod or a Job was last written.
	reconciled   map[string]bool // The objects that a loop has looked at since a node last changed.
}

func newRandomRun(t *testing.T, seed uint64) *randomRun {
	nodes := kubetick.WithNodeGroups(kubetick.Nodes{Count: 2, Zone: "a"}, kubetick.Nodes{Count: 2, Zone: "b", CPU: "2", Pods: 8})
	r := &randomRun{T: t, random: rand.New(rand.NewPCG(seed, 0)), c: simtest.New(t, nodes, kubetick.WithSeed(seed)).Cluster}
	r.written, r.reconciled = map[store.Object]string{}, map[string]bool{}
	require.NoError(t, r.c.Behave(kubetick.Pods{Image: "web:absent"}, kubetick.PullFails()))
	require.NoError(t, r.c.Behave(kubetick.Pods{Image: "web:crash"}, kubetick.CrashAfter(20*time.Second)))
	require.NoError(t, access.Write(r.c, func(s *api.Server) error {
		s.Observe(func(change *api.Change) {
			r.written[change.Object], r.changes = encoded(t, change.Object), append(r.changes, change.Change)
			switch change.Kind {
			case api.Pods, api.Jobs:
				r.lastJobInput = s.Now()
			case api.Nodes:
				clear(r.reconciled)
			}
		})
		return nil
	}))
	r.views = watchPods(t, r.c)
	r.c.AfterEachStep(func(step *kubetick.Step) error {
		r.reconciled[step.Object] = true
		if r.steps++; len(r.changes) > 0 {
			r.history = append(r.history, step)
			r.checkWrites(step.Loop)
		}
		return nil
	})
	return r
}

// checkWrites checks what a loop, or else a user, has just written.
func (r *randomRun) checkWrites(loop string) {
	w, changes := r.snapshot(), r.changes
	if r.changes = nil; loop != "" {
		w.checkStep(loop, changes)
	}
	w.checkIndexes(r.c, changes)
	if slices.ContainsFunc(changes, func(c store.Change) bool { return c.Collection == api.Pods.Collection }) || loop == "" {
		for _, view := range r.views {
			view.check(w)
		}
	}
}

func (r *randomRun) snapshot() snapshot { return snapshot{r.T, storedObjects(r.T, r.c), r.c.Now()} }

func (r *randomRun) fork() *kubetick.Cluster {
	fork, err := r.c.Fork()
	require.NoError(r, err)
	return fork
}

func (r *randomRun) play() {
	draw := r.random.Uint64()
	call, err := randomCall(r.c, draw)
	r.history = append(r.history, fmt.Sprint("USER ", call, ": ", err))
	r.checkWrites("")
	_, twinErr := randomCall(r.twin, draw)
	require.Equal(r, fmt.Sprint(err), fmt.Sprint(twinErr))
	if r.random.IntN(3) == 0 { // The next call finds work half done.
		for range r.random.IntN(5) {
			did, err := r.c.Step()
			require.NoError(r, err)
			same, err := r.twin.Step()
			require.NoError(r, err)
			require.Equal(r, did.String(), same.String())
		}
		return
	}
	span := oneOf(r.random, 0, time.Second, 4*time.Second, 4*time.Second, 40*time.Second, 40*time.Second, 400*time.Second)
	r.history = append(r.history, "USER advance "+span.String())
	require.NoError(r, r.c.Advance(span))
	for range 8 {
		require.NoError(r, r.twin.Advance(span/8))
	}
	require.Equal(r, versionsOf(storedObjects(r.T, r.c)), versionsOf(storedObjects(r.T, r.twin)))
	r.checkSettled()
}

func (r *randomRun) checkSettled() {
	did, err := r.c.Step()
	require.NoError(r, err)
	require.Nil(r, did)
	w := r.snapshot()
	w.checkRecount()
	w.checkRequests(r.c, r.twin)
	if w.now.Sub(r.lastJobInput) > time.Second { // A Job's status lags by that much.
		each(w, w.recountJob)
	}
	each(w, func(set *appsv1.DaemonSet) {
		if r.reconciled["daemonset.apps "+set.Namespace+"/"+set.Name] { // Not every change to a node wakes it (daemonset-stale-status).
			w.recountDaemonSet(set)
		}
	})
	if r.random.IntN(8) == 0 {
		r.checkSecondPassWritesNothing(w)
	}
}

// checkSecondPassWritesNothing wakes loops in a fork with a label and a rule that mean nothing.
// A workload's loop may take the chance to retry a refused write early, which ends the check.
func (r *randomRun) checkSecondPassWritesNothing(w snapshot) {
	fork := r.fork()
	require.NoError(r, fork.Behave(kubetick.Pods{}, kubetick.Log("woken")))
	for _, obj := range w.objects {
		if pod, isPod := obj.(*corev1.Pod); isPod && pod.Spec.NodeName != "" && !pods.Ready(pod) {
			continue // Any edit rightly makes its kubelet try again.
		}
		switch kind := obj.GetObjectKind().GroupVersionKind().Kind; kind {
		case "Pod", "Node", "Namespace", "PersistentVolumeClaim", "PersistentVolume", "Deployment":
			require.NoError(r, fork.In(obj.GetNamespace()).Label(kind+"/"+obj.GetName(), "woken=yes"))
		}
	}
	for {
		before := storedObjects(r.T, fork)
		did, err := fork.Step()
		if require.NoError(r, err); did == nil {
			return
		}
		if did.Writes == 0 {
			continue
		}
		if slices.Contains([]string{"kubelet", "garbagecollector", "namespace", "node-lifecycle", "volume", "resourcequota"}, did.Loop) {
			require.Equal(r, before, storedObjects(r.T, fork), did.String())
		}
		return
	}
}

// checkComesToRest takes away all that may rightly hold a deletion up or keep a loop busy.
func (r *randomRun) checkComesToRest() {
	r.history = append(r.history, "USER heal everything")
	for _, obj := range storedObjects(r.T, r.c) {
		kind := obj.GetObjectKind().GroupVersionKind().Kind
		c, target := r.c.In(obj.GetNamespace()), kind+"/"+obj.GetName()
		switch kind {
		case "Node":
			require.NoError(r, c.RecoverNodes(obj.GetName()))
			require.NoError(r, c.Taint(obj.GetName(), "a-")) // A pod that tolerates it for a while is replaced for ever.
		case "CronJob":
			require.NoError(r, c.Patch(target, "spec: {suspend: true}"))
		}
		if at := slices.Index(obj.GetFinalizers(), heldByTest); at >= 0 {
			require.NoError(r, c.PatchAs(target, "application/json-patch+json", fmt.Sprintf("[{op: remove, path: /metadata/finalizers/%d}]", at)))
		}
	}
	require.NoError(r, r.c.Behave(kubetick.Pods{Image: "web:crash"}, kubetick.CrashAfter(kubetick.Never)))
	r.checkWrites("")
	require.NoError(r, r.c.Advance(time.Hour))
	r.twin = r.fork()
	r.checkSettled()

	w := r.snapshot()
	for _, obj := range w.objects {
		require.True(r, obj.GetDeletionTimestamp() == nil || w.inUse(obj), "%s is held by %v", describe(obj), obj.GetFinalizers())
	}
	each(w, func(pod *corev1.Pod) {
		require.True(r, pod.Spec.NodeName == "" || w.node(pod.Spec.NodeName) != nil, "%s outlives its node", describe(pod))
	})
	require.NoError(r, r.c.Advance(time.Hour))
	require.Equal(r, versionsOf(w.objects), versionsOf(storedObjects(r.T, r.c)), "a cluster at rest has written")
}

func encoded(t *testing.T, obj store.Object) string {
	data, err := wire.Encodable(obj, api.PodTemplate).(interface{ Marshal() ([]byte, error) }).Marshal()
	require.NoError(t, err)
	return string(data)
}

func storedObjects(t *testing.T, c *kubetick.Cluster) (objects []store.Object) {
	require.NoError(t, access.Write(c, func(s *api.Server) error {
		objects = make([]store.Object, 0, s.Store().Len())
		for _, entry := range s.Store().All() {
			objects = append(objects, entry.Object)
		}
		return nil
	}))
	return objects
}

func versionsOf[T store.Object](objects []T) (versions []string) {
	for _, obj := range objects {
		versions = append(versions, obj.GetName()+"@"+obj.GetResourceVersion())
	}
	return versions
}
