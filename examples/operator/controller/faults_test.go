package controller_test

import (
	"flag"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/client-go/tools/record"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"

	"github.com/kubetick/kubetick"
	dbv1 "github.com/kubetick/kubetick/examples/operator/api/v1"
	"github.com/kubetick/kubetick/examples/operator/controller"
	"github.com/kubetick/kubetick/kubeclient/operator"
	"github.com/kubetick/kubetick/kubetest"
	"github.com/kubetick/kubetick/kubetest/faults"
)

var _ = flag.Bool("update", false, "rewrite golden files")

// howMany picks the size of a short run, or that of a long one in CI.
func howMany(short, long int) int {
	if os.Getenv("KUBETICK_LONG") == "" {
		return short
	}
	return long
}

func seeds(count int) kubetest.Seeds {
	return kubetest.Seeds{Count: count, Cluster: []kubetick.Option{kubetick.WithScheme(scheme)}}
}

func TestLifeUnderFaults(t *testing.T) {
	kubetest.Search(t, seeds(howMany(10, 1000)), func(t testing.TB, c *kubetest.Cluster) {
		register(c, controller.EnsureJobByName)
		life(t, c, 7)
	})
}

// upgradeByHand calls Reconcile itself, as tests on a fake client do, and requires one backup.
func upgradeByHand(t *testing.T, k8s client.Client) {
	ctx, db := t.Context(), orders()
	r := &controller.DatabaseReconciler{Client: k8s, Scheme: scheme, Recorder: &record.FakeRecorder{}, EnsureJob: controller.EnsureJobByLabel}
	reconcileOften := func() {
		for range 5 {
			_, err := r.Reconcile(ctx, ctrl.Request{NamespacedName: client.ObjectKeyFromObject(db)})
			require.NoError(t, err)
		}
	}
	require.NoError(t, k8s.Create(ctx, db))
	reconcileOften()
	require.NoError(t, k8s.Get(ctx, client.ObjectKeyFromObject(db), db))
	db.Spec.Version = "17"
	require.NoError(t, k8s.Update(ctx, db))
	reconcileOften()

	var jobs batchv1.JobList
	require.NoError(t, k8s.List(ctx, &jobs))
	require.Len(t, jobs.Items, 1)
}

func TestTheBugPassesOnTheFakeClient(t *testing.T) {
	k8s := fake.NewClientBuilder().WithScheme(scheme).WithStatusSubresource(&dbv1.Database{}).Build()
	upgradeByHand(t, k8s)
}

func TestTheBugPassesWithoutFaults(t *testing.T) {
	c := kubetest.New(t)
	c.Must(c.ApplyFiles("../config/crd"))
	k8s := operator.Client(c.Cluster, scheme)
	upgradeByHand(t, k8s)
}

// Run with -v to read the report. Its replay command makes this test fail with that report.
func TestTheSearchFindsTheBug(t *testing.T) {
	failure := kubetest.Find(t, seeds(1000), func(t testing.TB, c *kubetest.Cluster) {
		register(c, controller.EnsureJobByLabel)
		life(t, c, 7)
	})
	require.NotNil(t, failure)
	if os.Getenv("KUBETEST_SEED") != "" {
		t.Fatal(failure)
	}
	t.Log(failure)
	require.Contains(t, failure.Output, `invariant "one backup for each occasion" broke`)
	require.Len(t, failure.Faults, 1)
	require.Equal(t, faults.StaleRead, failure.Faults[0].Type)

	// This binary is what the command's go test would build.
	words := regexp.MustCompile(`^(\S+) (\S+) go test -run '(\S+)' github.com/kubetick/kubetick/examples/operator/controller$`).FindStringSubmatch(failure.Replay)
	require.NotNil(t, words, failure.Replay)
	replay := exec.CommandContext(t.Context(), os.Args[0], "-test.run", words[3])
	replay.Env = append(os.Environ(), words[1], words[2])
	output, err := replay.CombinedOutput()
	require.Error(t, err)
	unindented := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	require.Contains(t, unindented(string(output)), unindented(failure.String()))
}

func TestAnUpgradeOutlivesACrash(t *testing.T) {
	kubetest.Test(t, func(t testing.TB, c *kubetest.Cluster) {
		register(c, controller.EnsureJobByName)
		create(c)
		c.Must(c.Faults.Add(faults.Rule{Type: faults.Crash, Verb: "update", Kind: "statefulset", For: time.Minute}))
		c.Must(c.Faults.Add(faults.Rule{Type: faults.Conflict, Kind: "database", Subresource: "status", Times: 3}))
		upgrade(c)
		require.Len(t, c.Faults.Injected(), 4)
	}, kubetick.WithScheme(scheme))
}

func TestFailingBackupsAreNoticedOnTime(t *testing.T) {
	kubetest.Test(t, func(t testing.TB, c *kubetest.Cluster) {
		register(c, controller.EnsureJobByName)
		c.Must(c.Behave(kubetick.Pods{Container: "backup"}, kubetick.CrashAfter(time.Minute)))
		start := time.Now()
		create(c)
		c.WaitUntil(48*time.Hour, "a backup is overdue", func() bool { return meta.IsStatusConditionTrue(status(c).Conditions, dbv1.BackupOverdue) })
		require.Equal(t, 26*time.Hour, time.Since(start))
	}, kubetick.WithScheme(scheme))
}
