package conformance

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kubetick/kubetick/conformance/internal/life"
	"github.com/kubetick/kubetick/conformance/internal/play"
	"github.com/kubetick/kubetick/internal/testing/simtest"
)

// TestMain says if the cases will be skipped. go test hides what a passing package prints, so that also goes to the terminal.
func TestMain(m *testing.M) {
	if err := simtest.Lacks("kubectl"); err != nil && simtest.ToolsRequired() {
		log.Fatal(err)
	} else if err != nil {
		skipped := fmt.Sprintf("conformance: SKIPPED the recorded cases: %v\n", err)
		fmt.Print(skipped)
		if terminal, err := os.OpenFile("/dev/tty", os.O_WRONLY, 0); err == nil {
			fmt.Fprint(terminal, skipped)
		}
	}
	m.Run()
}

func read(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(text)
}

// eachRecorded runs a parallel test for each file that matches a pattern.
func eachRecorded(t *testing.T, pattern string, test func(t *testing.T, path, recorded string)) {
	paths, err := filepath.Glob(pattern)
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		name := strings.TrimSuffix(path, filepath.Ext(path))
		t.Run(filepath.Base(name), func(t *testing.T) {
			t.Parallel()
			test(t, path, read(t, name+".recorded"))
		})
	}
}

func playAll(t *testing.T, folder string, compare require.ComparisonAssertionFunc) {
	// go test's cache sees what a test reads and not what TestMain does, and must not keep a skip once kubectl is there.
	if err := simtest.Lacks("kubectl"); !simtest.ToolsRequired() && err != nil {
		t.Skip(err)
	}
	eachRecorded(t, folder+"/*.case", func(t *testing.T, path, recorded string) {
		got, err := play.Simulated("kubectl", read(t, path))
		require.NoError(t, err)
		compare(t, recorded, got)
	})
}

func checkAll(t *testing.T, folder string, verdict require.ErrorAssertionFunc) {
	eachRecorded(t, folder+"/*.yaml", func(t *testing.T, path, recorded string) {
		l, err := life.Parse(path, read(t, path))
		require.NoError(t, err)
		verdict(t, l.Check(recorded))
	})
}

func TestRecordedCases(t *testing.T) { playAll(t, "cases", require.Equal) }

func TestRandomScenarios(t *testing.T) { playAll(t, "random", require.Equal) }

func TestKnownDifferencesStillDiffer(t *testing.T) { playAll(t, "differences", require.NotEqual) }

func TestRecordedLives(t *testing.T) { checkAll(t, "lives", require.NoError) }

func TestRandomPods(t *testing.T) { checkAll(t, "random", require.NoError) }

func TestKnownDifferencesOfLivesStillDiffer(t *testing.T) { checkAll(t, "differences", require.Error) }
