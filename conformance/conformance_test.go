package conformance

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kubetick/kubetick/conformance/internal/play"
	"github.com/kubetick/kubetick/internal/testing/simtest"
)

// TestMain runs nothing without kubectl. go test hides what a passing package
// prints, so the reason also goes to the terminal, and the package's line says "no tests to run".
func TestMain(m *testing.M) {
	flag.Parse()
	if err := simtest.Lacks("kubectl"); err != nil && simtest.ToolsRequired() {
		log.Fatal(err)
	} else if err != nil {
		skipped := fmt.Sprintf("conformance: SKIPPED the recorded cases: %v\n", err)
		fmt.Print(skipped)
		if terminal, err := os.OpenFile("/dev/tty", os.O_WRONLY, 0); err == nil {
			fmt.Fprint(terminal, skipped)
		}
		_ = flag.Set("test.run", "/^$") // No case, but still playAll.
	}
	m.Run()
}

func read(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(text)
}

func playAll(t *testing.T, folder string, compare require.ComparisonAssertionFunc) {
	// go test's cache sees what a test reads and not what TestMain does, and must not keep a skip once kubectl is there.
	t.Log("kubectl:", simtest.Lacks("kubectl"), "required:", simtest.ToolsRequired())
	paths, err := filepath.Glob(folder + "/*.case")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		name := strings.TrimSuffix(path, ".case")
		t.Run(filepath.Base(name), func(t *testing.T) {
			t.Parallel()
			got, err := play.Simulated("kubectl", read(t, path))
			require.NoError(t, err)
			compare(t, read(t, name+".recorded"), got)
		})
	}
}

func TestRecordedCases(t *testing.T) { playAll(t, "cases", require.Equal) }

func TestRandomScenarios(t *testing.T) { playAll(t, "random", require.Equal) }

func TestKnownDifferencesStillDiffer(t *testing.T) { playAll(t, "differences", require.NotEqual) }
