package play

import (
	"errors"
	"fmt"
	"net/http/httptest"
	"os"
	"path/filepath"
	"time"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/kubeclient"
)

// settleTime outlasts every delay that an isolated case may wait for.
const settleTime = 2 * time.Minute

// Simulated plays a case on a new kubetick cluster, which has no nodes and reacts to each write at once.
func Simulated(kubectl, text string) (string, error) {
	c, err := kubetick.New(kubetick.WithNodes(0))
	if err != nil {
		return "", err
	}
	react := kubeclient.AfterWrite(c.Settle)
	server := httptest.NewServer(kubeclient.Handler(c, react))
	defer server.Close()
	defer c.Close()
	folder, err := os.MkdirTemp("", "kubetick-simulated-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(folder)
	kubeconfig := filepath.Join(folder, "kubeconfig")
	const layout = "current-context: c\nclusters: [{name: c, cluster: {server: %q}}]\ncontexts: [{name: c, context: {cluster: c}}]"
	if err := os.WriteFile(kubeconfig, fmt.Appendf(nil, layout, server.URL), 0o600); err != nil {
		return "", err
	}
	return Case(Cluster{
		Kubectl: kubectl, Kubeconfig: kubeconfig, Client: kubeclient.Clientset(c, react).CoreV1().RESTClient(),
		Advance: func(d time.Duration) (time.Time, error) {
			err := c.Advance(d)
			return c.Now(), err
		},
		Settle: func(_ string, look func() error) error { return errors.Join(c.Advance(settleTime), look()) },
	}, text)
}
