package serve

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"path/filepath"
	"strings"

	"k8s.io/client-go/tools/clientcmd"

	"github.com/kubetick/kubetick/explain"
)

// Send gives a command to the server that a kubeconfig points at, and returns its answer.
// Kubeconfigs is a list of files, as in KUBECONFIG. Unless its current context is one that
// [Run] wrote, nothing is sent. It uses no proxy and runs no credential plug-in.
func Send(ctx context.Context, kubeconfigs, command string, arguments url.Values) (string, error) {
	server, err := find(kubeconfigs)
	if err != nil {
		return "", err
	}
	answer, err := server.send(ctx, command, arguments)
	return printable(string(answer)), err
}

// Why asks the server that [Send] would reach to explain an object. With no namespace it takes the current context's.
func Why(ctx context.Context, kubeconfigs, namespace, target string) (*explain.Explanation, error) {
	server, err := find(kubeconfigs)
	if err != nil {
		return nil, err
	}
	answer, err := server.send(ctx, "why", url.Values{"namespace": {cmp.Or(namespace, server.namespace)}, "target": {target}})
	if err != nil {
		return nil, err
	}
	var explanation explain.Explanation
	if err := json.Unmarshal(answer, &explanation); err != nil {
		return nil, err
	}
	return &explanation, nil
}

// A remote is a running server, as some kubeconfigs name it.
type remote struct {
	credentials
	kubeconfigs, namespace string
}

func find(kubeconfigs string) (*remote, error) {
	if kubeconfigs == "" {
		return nil, errors.New("no server is named: export the KUBECONFIG that kubetick serve printed, or give --kubeconfig")
	}
	config, err := (&clientcmd.ClientConfigLoadingRules{Precedence: filepath.SplitList(kubeconfigs)}).Load()
	if err != nil {
		return nil, err
	}
	if len(config.Clusters) == 0 {
		return nil, fmt.Errorf("there is no cluster in %s; is kubetick serve running?", kubeconfigs)
	}
	server, ok := credentialsIn(config)
	if !ok {
		return nil, fmt.Errorf("the current context of %s, %q, is not a kubetick server's, so nothing was sent", kubeconfigs, config.CurrentContext)
	}
	return &remote{server, kubeconfigs, config.Contexts[config.CurrentContext].Namespace}, nil
}

func (r *remote) send(ctx context.Context, command string, arguments url.Values) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, r.url+commandPath+command+"?"+arguments.Encode(), nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "Bearer "+r.token)
	transport := &http.Transport{TLSClientConfig: r.trust(), TLSHandshakeTimeout: headerTimeout, DisableKeepAlives: true}
	response, err := transport.RoundTrip(request)
	if err != nil {
		return nil, fmt.Errorf("the server of %s does not answer; is kubetick serve running? %w", r.kubeconfigs, err)
	}
	defer response.Body.Close()
	switch answer, err := io.ReadAll(response.Body); {
	case err != nil:
		return nil, err
	case response.StatusCode == http.StatusUnauthorized:
		return nil, fmt.Errorf("the server refused the token in %s", r.kubeconfigs)
	case response.StatusCode != http.StatusOK:
		return nil, errors.New(strings.TrimSuffix(printable(string(answer)), "\n"))
	default:
		return answer, nil
	}
}
