package conformance

import (
	"flag"
	"fmt"
	"log"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/simtest"
	"github.com/kubetick/kubetick/kubeclient"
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

// simulated serves a new cluster with no nodes, which settles after every write.
func simulated(t *testing.T) cluster {
	c, err := kubetick.New(kubetick.WithNodes(0))
	require.NoError(t, err)
	settle := kubeclient.AfterWrite(c.Settle)
	server := httptest.NewServer(kubeclient.Handler(c, settle))
	t.Cleanup(server.Close)
	t.Cleanup(c.Close)
	kubeconfig := filepath.Join(t.TempDir(), "kubeconfig")
	require.NoError(t, os.WriteFile(kubeconfig, fmt.Appendf(nil,
		"current-context: c\nclusters: [{name: c, cluster: {server: %q}}]\ncontexts: [{name: c, context: {cluster: c}}]", server.URL), 0o600))
	return cluster{kubeconfig, kubeclient.Clientset(c, settle).CoreV1().RESTClient(), func(d time.Duration) (time.Time, error) {
		err := c.Advance(d)
		return c.Now(), err
	}}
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
			got, err := play(simulated(t), read(t, path), t.TempDir())
			require.NoError(t, err)
			compare(t, read(t, name+".recorded"), got)
		})
	}
}

func TestRecordedCases(t *testing.T) { playAll(t, "cases", require.Equal) }

func TestKnownDifferencesStillDiffer(t *testing.T) { playAll(t, "differences", require.NotEqual) }
