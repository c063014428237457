package system_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/object/owned"
	"github.com/kubetick/kubetick/internal/state/shortcut"
	"github.com/kubetick/kubetick/internal/testing/effort"
)

// wholeHistories returns every step, record and object of some runs. Now and then a user sends an object back as it is, in new memory.
func wholeHistories(t *testing.T) (lines []string) {
	for seed := range effort.Seeds(1, 12) {
		c, random := busyCluster(t, seed), rand.New(rand.NewPCG(seed, 2))
		c.AfterEachStep(func(step *kubetick.Step) error {
			lines = append(lines, fmt.Sprint(step, " with ", step.Writes, " writes"))
			return nil
		})
		for round := range 40 {
			var err error
			if round < len(busyDay) {
				err = busyDay[round](c)
			} else {
				_, err = randomCall(c, random.Uint64())
			}
			objects, _ := c.List("all,quota,pdb,nodes")
			lines = append(lines, fmt.Sprint(err, touch(c, oneOf(random, objects...), round)))
			require.NoError(t, c.Advance(oneOf(random, 0, time.Second, 4*time.Second, 40*time.Second)))
		}
		lines = append(lines, everything(t, c)...)
	}
	return lines
}

func touch(c *kubetick.Cluster, obj kubetick.Object, round int) error {
	target := obj.GetObjectKind().GroupVersionKind().Kind + "/" + obj.GetName()
	obj.SetAnnotations(owned.Labelled(obj.GetAnnotations(), "round", fmt.Sprint(round)))
	var err error
	switch typed := obj.(type) {
	case *corev1.Pod:
		_, err = kubetick.Update(c, typed)
	case *appsv1.Deployment:
		_, err = kubetick.Update(c, typed)
	default:
		err = c.Patch(target, fmt.Sprintf("metadata: {annotations: {round: '%d'}}", round))
	}
	return err
}

func TestSpeedNeverChangesHistory(t *testing.T) {
	const outputVariable = "KUBETICK_HISTORY_FILE"
	history := strings.Join(wholeHistories(t), "\n")
	if path := os.Getenv(outputVariable); path != "" {
		require.NoError(t, os.WriteFile(path, []byte(history), 0o600))
		return
	}
	self, err := os.Executable()
	require.NoError(t, err)
	for _, off := range shortcut.All() {
		t.Run("without "+string(off), func(t *testing.T) {
			t.Parallel()
			path := filepath.Join(t.TempDir(), "history")
			again := exec.Command(self, "-test.run=^TestSpeedNeverChangesHistory$")
			again.Dir, again.Env = "internal/testing/system", append(os.Environ(), shortcut.Variable+"="+string(off), outputVariable+"="+path)
			out, err := again.CombinedOutput()
			require.NoError(t, err, "%s", out)
			slower, err := os.ReadFile(path)
			require.NoError(t, err)
			requireSameLines(t, history, string(slower))
		})
	}
}

// requireSameLines shows only the first line that differs, with the few before it.
func requireSameLines(t *testing.T, want, got string) {
	t.Helper()
	a, b := strings.Split(want, "\n"), strings.Split(got, "\n")
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] {
			require.Equal(t, a[max(i-5, 0):i+1], b[max(i-5, 0):i+1], "line %d", i+1)
		}
	}
	require.Len(t, b, len(a))
}
