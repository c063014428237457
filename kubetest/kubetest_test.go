package kubetest_test

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/testing/simtest"
	"github.com/kubetick/kubetick/kubetest"
	"github.com/kubetick/kubetick/kubetest/faults"
)

var update = flag.Bool("update", false, "rewrite golden files")

func web(replicas int) []byte {
	return []byte(simtest.Workload{Name: "web", Spec: fmt.Sprintf("replicas: %d", replicas)}.YAML())
}

func atLeast(c *kubetest.Cluster, n int) func() error {
	return func() error {
		if ready := c.ReadyPods("app=web"); ready < n {
			return fmt.Errorf("%d are ready", ready)
		}
		return nil
	}
}

// failureOf runs a scenario once, with no faults, and returns what it said as it failed.
func failureOf(t *testing.T, scenario kubetest.Scenario) string {
	t.Helper()
	failure := kubetest.Find(t, kubetest.Seeds{Count: 1, Faults: []faults.Type{}}, scenario)
	require.NotNil(t, failure)
	return failure.Output
}

func TestARolloutKeepsEightReady(t *testing.T) {
	t.Parallel()
	c := kubetest.New(t)
	c.Must(c.ApplyYAML(web(10)))
	c.WaitUntil(time.Minute, "all are ready", func() bool { return c.ReadyPods("app=web") == 10 })

	c.Always("never fewer than 8 ready", func() error {
		if ready := c.ReadyPods("app=web"); ready < 8 {
			return fmt.Errorf("%d are ready", ready)
		}
		return nil
	})
	c.Must(c.SetImage("deployment/web", "app=web:v2"))
	c.Must(c.AwaitRollout("deployment/web", 10*time.Minute))
	c.Golden("testdata/rollout.golden", "deployments")
}

func TestAnInvariantSeesAStateThatLastsNoTime(t *testing.T) {
	t.Parallel()
	output := failureOf(t, func(_ testing.TB, c *kubetest.Cluster) {
		c.Must(c.ApplyYAML(web(10)))
		c.Always("the ReplicaSet has pods", func() error {
			if sets, _ := c.List("replicasets"); len(sets) > len(kubetest.List[corev1.Pod](c)) {
				return errors.New("it has none")
			}
			return nil
		})
		c.Pass(time.Minute)
	})
	assert.Contains(t, output, "invariant \"the ReplicaSet has pods\" broke at 0s: it has none\nafter deployment reconciled deployment.apps default/web")
}

func TestAnInvariantIsCheckedAtOnceAndUntilItIsStopped(t *testing.T) {
	t.Parallel()
	assert.Contains(t, failureOf(t, func(_ testing.TB, c *kubetest.Cluster) { c.Always("one", atLeast(c, 1)) }), `"one" broke at 0s: 0 are ready`)

	c := kubetest.New(t)
	c.Must(c.ApplyYAML(web(2)))
	c.Eventually(time.Minute, atLeast(c, 2))
	stop := c.Always("two", atLeast(c, 2))
	stop()
	c.Must(c.Scale("deployment/web", 0))
	require.NoError(t, c.Advance(time.Minute))
}

func TestAFailureSaysWhatIsStuckAndWhy(t *testing.T) {
	t.Parallel()
	output := failureOf(t, func(_ testing.TB, c *kubetest.Cluster) {
		c.Must(c.Behave(kubetick.Pods{Image: "web:v1"}, kubetick.PullFails()))
		c.Must(c.ApplyYAML(web(1)))
		c.Must(c.ApplyYAML([]byte(simtest.Workload{Kind: "Job", Name: "big", Pod: "restartPolicy: Never", Container: "resources: {requests: {cpu: 64}}"}.YAML())))
		c.Must(c.ApplyYAML([]byte("{apiVersion: v1, kind: ConfigMap, metadata: {name: held, finalizers: [example.com/keep]}}")))
		c.Must(c.Delete("configmap/held"))
		c.Must(c.AddLoop("mine", func(*kubetick.Cluster) kubetick.Loop {
			return kubetick.Loop{For: "deployments", Reconcile: func(kubetick.Key) (time.Duration, error) { return 0, errors.New("no \x1b[1mluck") }}
		}))
		c.Eventually(5*time.Minute, atLeast(c, 1))
	})
	for _, want := range []string{
		"timed out after 5m0s of simulated time: 0 are ready", "deployment/web: 1 of 1 pods up to date, 0 available", "container app waits: ImagePullBackOff",
		"not complete: 1 active", "Pending: 0/3 nodes are available", "Insufficient cpu", "held by the finalizers example.com/keep",
		`Failed to reconcile web: no \x1b[1mluck`, "recent history:",
	} {
		assert.Contains(t, output, want)
	}
}

func TestTimeNowReadsSimulatedTime(t *testing.T) {
	t.Parallel()
	kubetest.Test(t, func(t testing.TB, c *kubetest.Cluster) {
		var seen []int
		c.Must(c.ApplyYAML(web(0)))
		c.Must(c.AddLoop("daily", func(*kubetick.Cluster) kubetick.Loop {
			return kubetick.Loop{For: "deployments", Reconcile: func(kubetick.Key) (time.Duration, error) {
				seen = append(seen, time.Now().UTC().Day())
				return 24 * time.Hour, nil
			}}
		}))
		c.Pass(50 * time.Hour)
		assert.Equal(t, []int{1, 2, 3}, seen)
		assert.True(t, time.Now().Equal(c.Now()))
	})
}

func TestGoldenFiles(t *testing.T) {
	defer func(was bool) { *update = was }(*update)
	path := filepath.Join(t.TempDir(), "new", "web.golden")
	scaledTo := func(n int) kubetest.Scenario {
		return func(_ testing.TB, c *kubetest.Cluster) {
			c.Must(c.ApplyYAML(web(n)))
			c.Pass(time.Minute)
			c.Golden(path)
		}
	}
	*update = false
	assert.Contains(t, failureOf(t, scaledTo(2)), "run the test with -update to write it")
	*update = true
	kubetest.Test(t, scaledTo(2))
	*update = false
	kubetest.Test(t, scaledTo(2))
	assert.Regexp(t, `\+ .*from 0 to 3`, failureOf(t, scaledTo(3)))

	t.Setenv("KUBETEST_UPDATE", "1")
	kubetest.Test(t, scaledTo(3))
	written, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Contains(t, string(written), "from 0 to 3")
}

// twoPodsFail fails once two of its pods have been struck.
func twoPodsFail(t testing.TB, c *kubetest.Cluster) {
	c.Must(c.ApplyYAML(web(4)))
	c.Pass(time.Hour)
	require.Less(t, strings.Count(c.Timeline("pods"), "pod failure"), 2)
}

func TestASearchReportsTheLowestSeedAndTheFewestFaults(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	alone := kubetest.Find(t, kubetest.Seeds{First: 2}, twoPodsFail)
	require.NotNil(t, alone)
	require.Len(t, alone.Faults, 2)
	require.Greater(t, alone.Seed, uint64(2))
	assert.Nil(t, kubetest.Find(t, kubetest.Seeds{First: 2, Count: int(alone.Seed) - 2}, twoPodsFail))

	runtime.GOMAXPROCS(16)
	assert.Equal(t, alone, kubetest.Find(t, kubetest.Seeds{First: 2}, twoPodsFail))

	numbers := fmt.Sprintf("%s,%s", alone.Faults[0].ID, alone.Faults[1].ID)
	assert.Equal(t, fmt.Sprintf("KUBETEST_SEED=%d KUBETEST_FAULTS=%s go test -run '^%s$' github.com/kubetick/kubetick/kubetest", alone.Seed, numbers, t.Name()), alone.Replay)
	t.Setenv("KUBETEST_SEED", fmt.Sprint(alone.Seed))
	t.Setenv("KUBETEST_FAULTS", numbers)
	assert.Equal(t, alone, kubetest.Find(t, kubetest.Seeds{First: 2}, twoPodsFail))
	t.Setenv("KUBETEST_FAULTS", fmt.Sprint(alone.Faults[0].ID))
	assert.Nil(t, kubetest.Find(t, kubetest.Seeds{First: 2}, twoPodsFail))
}

func TestASearchSaysWhenNoFaultIsNeeded(t *testing.T) {
	t.Parallel()
	t.Run("it's (a) panic", func(t *testing.T) {
		failure := kubetest.Find(t, kubetest.Seeds{First: 40}, func(_ testing.TB, c *kubetest.Cluster) {
			c.Must(c.ApplyYAML(web(4)))
			c.Pass(time.Hour)
			panic("always")
		})
		require.NotNil(t, failure)
		assert.Empty(t, failure.Faults)
		assert.Contains(t, failure.Output, "panic: always")
		assert.Contains(t, failure.Replay, `KUBETEST_SEED=40 KUBETEST_FAULTS=none go test -run '^TestASearchSaysWhenNoFaultIsNeeded$/^it'\''s_\(a\)_panic$' `)
	})
}

func TestASearchSaysWhenAFailureDoesNotRepeat(t *testing.T) {
	t.Parallel()
	runs := 0
	assert.Contains(t, failureOf(t, func(t testing.TB, _ *kubetest.Cluster) {
		if runs++; runs == 1 {
			t.Error("once")
		}
	}), "depends on more than its seed")
}

func TestADeploymentSurvivesEverySeed(t *testing.T) {
	t.Parallel()
	kubetest.Search(t, kubetest.Seeds{}, func(_ testing.TB, c *kubetest.Cluster) {
		c.Must(c.ApplyYAML(web(4)))
		c.Pass(time.Hour)
		c.Eventually(time.Hour, atLeast(c, 4))
	})
}
