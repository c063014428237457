package conformance

import (
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/kubeclient"
)

func needKubectl(t *testing.T) {
	if _, err := exec.LookPath("kubectl"); err != nil {
		require.Empty(t, os.Getenv("KUBETICK_REQUIRE_TOOLS"), "kubectl is not on PATH")
		// Straight to the terminal, since go test hides a passing package's output.
		if terminal, err := os.OpenFile("/dev/tty", os.O_WRONLY, 0); err == nil {
			defer terminal.Close()
			fmt.Fprintln(terminal, "conformance: SKIPPED the recorded cases, which need kubectl 1.34 on PATH")
		}
		t.Skip("the recorded cases need kubectl 1.34 on PATH")
	}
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

func TestRecordedCases(t *testing.T) {
	needKubectl(t)
	paths, err := filepath.Glob("cases/*.case")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		name := strings.TrimSuffix(path, ".case")
		t.Run(filepath.Base(name), func(t *testing.T) {
			t.Parallel()
			got, err := play(simulated(t), read(t, path), t.TempDir())
			require.NoError(t, err)
			require.Equal(t, read(t, name+".recorded"), got)
		})
	}
}
