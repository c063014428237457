package system_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/testing/effort"
	"github.com/kubetick/kubetick/scheduler"
)

func savedBytes(tb testing.TB, c *kubetick.Cluster) []byte {
	var file bytes.Buffer
	check(tb, c.Save(&file))
	return file.Bytes()
}

func reloaded(tb testing.TB, c *kubetick.Cluster) *kubetick.Cluster {
	loaded, err := kubetick.Load(bytes.NewReader(savedBytes(tb, c)))
	check(tb, err)
	return loaded
}

func busyCluster(tb testing.TB, seed uint64) *kubetick.Cluster {
	c, err := kubetick.New(kubetick.WithSeed(seed), kubetick.WithNodeGroups(kubetick.Nodes{Count: 2, Zone: "a"}, kubetick.Nodes{Count: 2, Zone: "b"}))
	check(tb, err)
	check(tb, c.ApplyFiles("testdata/saved/busy.yaml"))
	check(tb, c.Behave(kubetick.Pods{Image: "report:*", Chance: 0.4}, kubetick.CrashAfter(2*time.Second)))
	check(tb, c.Behave(kubetick.Pods{Image: "*:crash"}, kubetick.CrashAfter(20*time.Second)))
	check(tb, c.Behave(kubetick.Pods{Image: "*:absent"}, kubetick.PullFails()))
	check(tb, c.SetLoad("deployment/shop", "cpu", kubetick.Ramps(kubetick.At(0, "1"), kubetick.At(2*time.Minute, "3")).Every(5*time.Minute)))
	return c
}

// twins are a cluster that never stops and one that is saved and loaded between steps.
type twins struct {
	*testing.T
	steady, loaded *kubetick.Cluster
	reloads        func() bool
}

func (w *twins) call(call func(*kubetick.Cluster) error) {
	require.Equal(w, fmt.Sprint(call(w.steady)), fmt.Sprint(call(w.loaded)))
}

// run goes step by step. Time is moved by a timer of the test's own, so that it stops before the work that is due.
func (w *twins) run(span time.Duration) {
	for end := w.steady.Now().Add(span); ; {
		if w.reloads() {
			w.loaded = reloaded(w, w.loaded)
		}
		did, err := w.steady.Step()
		require.NoError(w, err)
		same, err := w.loaded.Step()
		require.NoError(w, err)
		require.Equal(w, did.String(), same.String())
		if did != nil {
			continue
		}
		next, pending := w.steady.Clock().Next()
		if !pending || next.After(end) {
			w.call(func(c *kubetick.Cluster) error { return c.Clock().AdvanceTo(end) })
			return
		}
		w.steady, w.loaded = pausedAt(w, w.steady, next), pausedAt(w, w.loaded, next)
	}
}

// pausedAt moves time to a deadline, and leaves all but the first step of that instant undone.
func pausedAt(tb testing.TB, c *kubetick.Cluster, at time.Time) *kubetick.Cluster {
	stop := c.AfterEachStep(func(*kubetick.Step) error { return io.EOF })
	defer stop()
	require.ErrorIs(tb, c.Clock().AdvanceTo(at), io.EOF)
	return c
}

// everything is all that a user can see of a cluster.
func everything(t *testing.T, c *kubetick.Cluster) (lines []string) {
	for _, r := range c.Journal() {
		line := fmt.Sprint(r.Version, r.Time(), r.Actor, r.Subject, r)
		for cause := r.Cause; cause != nil; cause = cause.Cause {
			line += " < " + strconv.FormatUint(cause.Version, 10)
		}
		lines = append(lines, line)
	}
	for _, obj := range storedObjects(t, c) {
		text, err := json.Marshal(obj)
		require.NoError(t, err)
		lines = append(lines, string(text))
	}
	return append(append(lines, c.Warnings()...), c.Now().String())
}

func (w *twins) compare() { require.Equal(w, everything(w.T, w.steady), everything(w.T, w.loaded)) }

var busyDay = []func(*kubetick.Cluster) error{
	func(c *kubetick.Cluster) error {
		return c.ApplyYAML([]byte("{apiVersion: v1, kind: ConfigMap, metadata: {name: agent}}"))
	},
	func(c *kubetick.Cluster) error { return c.SetImage("deployment/shop", "app=shop:v2") },
	func(c *kubetick.Cluster) error { return c.Drain("node-1") },
	func(c *kubetick.Cluster) error { return c.FailNodes("node-3") },
	func(c *kubetick.Cluster) error { return c.SetImage("daemonset/agent", "app=agent:crash") },
	func(c *kubetick.Cluster) error { return c.RemoveNodes("node-3") },
	func(c *kubetick.Cluster) error {
		reply, err := c.Request("shop")
		return fmt.Errorf("%s answered: %w", reply.Pod, err)
	},
}

func TestSavingAtEveryStepChangesNothing(t *testing.T) {
	w := &twins{t, busyCluster(t, 1), busyCluster(t, 1), func() bool { return true }}
	for _, call := range busyDay {
		w.run(35 * time.Second)
		w.call(call)
	}
	w.compare()
}

func TestSavingAtRandomStepsChangesNothing(t *testing.T) {
	for seed := range effort.Seeds(2, 20) {
		t.Run(strconv.FormatUint(seed, 10), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 1))
			w := &twins{t, busyCluster(t, seed), busyCluster(t, seed), func() bool { return random.IntN(60) == 0 }}
			for range 60 {
				draw := random.Uint64()
				w.call(func(c *kubetick.Cluster) error {
					_, err := randomCall(c, draw)
					return err
				})
				w.run(oneOf(random, 0, time.Second, 4*time.Second, 40*time.Second, 100*time.Second))
			}
			w.compare()
		})
	}
}

func TestALoadedClusterKeepsItsSettings(t *testing.T) {
	c, err := kubetick.New(kubetick.WithTick(time.Minute), kubetick.WithoutLoops("deployment"), kubetick.WithScheduler(scheduler.Profile{BinPack: true}))
	require.NoError(t, err)
	path := filepath.Join(t.TempDir(), "cluster")
	require.NoError(t, c.In("kube-system").SaveFile(path))
	loaded, err := kubetick.LoadFile(path)
	require.NoError(t, err)

	w := &twins{T: t, steady: c.In("kube-system"), loaded: loaded}
	w.call(func(c *kubetick.Cluster) error { return c.ApplyFiles("testdata/saved/busy.yaml") })
	w.call((*kubetick.Cluster).Tick)
	w.compare()
	require.Equal(t, savedBytes(t, w.steady), savedBytes(t, w.steady))
	_, err = kubetick.LoadFile(path, kubetick.WithSeed(2))
	require.ErrorContains(t, err, "WithScheme is the only option")
}

func TestSavingRefusesGoFunctionsByName(t *testing.T) {
	looped, admitted := newCluster(t, 1), newCluster(t, 1)
	require.NoError(t, looped.AddLoop("mine", func(*kubetick.Cluster) kubetick.Loop {
		return kubetick.Loop{For: "pods", Reconcile: func(kubetick.Key) (time.Duration, error) { return 0, nil }}
	}))
	require.NoError(t, admitted.AddAdmission(func(*kubetick.Cluster) api.Admission { return api.Admission{Name: "gate", Kind: api.Pods} }))
	filtered, err := kubetick.New(kubetick.WithScheduler(scheduler.Profile{Filters: []scheduler.Filter{func(*corev1.Pod, scheduler.Node) string { return "" }}}))
	require.NoError(t, err)

	path := filepath.Join(t.TempDir(), "cluster")
	require.ErrorContains(t, looped.SaveFile(path), `the loop "mine" is a Go function`)
	require.ErrorContains(t, admitted.SaveFile(path), `the admission "gate" is a Go function`)
	require.ErrorContains(t, filtered.SaveFile(path), "Filters holds a scheduler.Filter")
	require.NoFileExists(t, path)
}

func TestDamagedFilesAreRefused(t *testing.T) {
	file := savedBytes(t, busyCluster(t, 1))
	heading := bytes.IndexByte(file, '\n') + 1
	refusal := func(data []byte) string {
		_, err := kubetick.Load(bytes.NewReader(data))
		return fmt.Sprint(err)
	}
	for at := heading + 10; at < len(file); at += 97 { // The first ten bytes of gzip hold a time and a system that nothing reads.
		flipped := bytes.Clone(file)
		flipped[at] ^= 4
		require.Contains(t, refusal(flipped), "cut off or damaged")
		require.Contains(t, refusal(file[:at]), "cut off or damaged")
	}
	require.Contains(t, refusal(file[:len(file)-1]), "cut off or damaged")
	require.Contains(t, refusal(nil), "not a saved cluster")
	require.Contains(t, refusal([]byte("apiVersion: v1\nkind: List\n")), "not a saved cluster")
	require.Contains(t, refusal([]byte(strings.Repeat("x", 1<<20))), "not a saved cluster")
	require.Contains(t, refusal(append([]byte("kubetick cluster v3\n"), file[heading:]...)), "its format is version 3")
	_, err := kubetick.LoadFile("testdata/web.yaml")
	require.ErrorContains(t, err, "cannot load testdata/web.yaml")
}

// Measuring a quantity makes it keep its text, which a loaded one does not yet have. Forks would race to write that.
func TestAnUpdateWritesNothingIntoTheVersionBefore(t *testing.T) {
	c, pod := newCluster(t, 1), "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a}], volumes: [{name: a, emptyDir: {sizeLimit: 64Mi}}]}}"
	require.NoError(t, c.ApplyYAML([]byte(pod)))
	c = reloaded(t, c)
	objects := storedObjects(t, c)
	stored := objects[len(objects)-1].(*corev1.Pod).Spec.Volumes[0].EmptyDir.SizeLimit
	before := *stored
	require.NoError(t, c.Label("pod/a", "new=label"))
	require.Equal(t, before, *stored)
}
