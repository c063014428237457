package serve

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"path/filepath"

	"k8s.io/client-go/tools/clientcmd"
)

// Send gives a command to the server that a kubeconfig points at, and returns its answer.
// Kubeconfigs is a list of files, as in KUBECONFIG. Unless its current context is one that
// [Run] wrote, nothing is sent. It uses no proxy and runs no credential plug-in.
func Send(ctx context.Context, kubeconfigs, command string, arguments url.Values) (string, error) {
	if kubeconfigs == "" {
		return "", errors.New("no server is named: export the KUBECONFIG that kubetick serve printed, or give --kubeconfig")
	}
	config, err := (&clientcmd.ClientConfigLoadingRules{Precedence: filepath.SplitList(kubeconfigs)}).Load()
	if err != nil {
		return "", err
	}
	if len(config.Clusters) == 0 {
		return "", fmt.Errorf("there is no cluster in %s; is kubetick serve running?", kubeconfigs)
	}
	server, ok := credentialsIn(config)
	if !ok {
		return "", fmt.Errorf("the current context of %s, %q, is not a kubetick server's, so nothing was sent", kubeconfigs, config.CurrentContext)
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, server.url+commandPath+command+"?"+arguments.Encode(), nil)
	if err != nil {
		return "", err
	}
	request.Header.Set("Authorization", "Bearer "+server.token)
	trusted := x509.NewCertPool()
	trusted.AppendCertsFromPEM(server.authority)
	transport := &http.Transport{TLSClientConfig: &tls.Config{RootCAs: trusted}, TLSHandshakeTimeout: headerTimeout, DisableKeepAlives: true}
	response, err := transport.RoundTrip(request)
	if err != nil {
		return "", fmt.Errorf("the server of %s does not answer; is kubetick serve running? %w", kubeconfigs, err)
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	switch text := printable(string(answer)); {
	case err != nil:
		return "", err
	case response.StatusCode == http.StatusUnauthorized:
		return "", fmt.Errorf("the server refused the token in %s", kubeconfigs)
	case response.StatusCode != http.StatusOK:
		return "", errors.New(text[:max(0, len(text)-1)])
	default:
		return text, nil
	}
}
