package serve

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"time"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/tools/clientcmd"
	clientapi "k8s.io/client-go/tools/clientcmd/api"

	"github.com/kubetick/kubetick/internal/file/atomicfile"
)

const (
	contextName = "kubetick"
	// marker is an extension of the cluster's entry. Unlike a comment, it survives kubectl config.
	marker             = "kubetick.io/serve"
	maxKubeconfigBytes = 1 << 20
	probeTimeout       = 3 * time.Second
)

type credentials struct {
	url       string
	authority []byte
	token     string
}

// credentialsIn returns those of the current context, if that is a kubetick server's.
func credentialsIn(config *clientapi.Config) (credentials, bool) {
	current := config.Contexts[config.CurrentContext]
	if current == nil {
		return credentials{}, false
	}
	cluster, user := config.Clusters[current.Cluster], config.AuthInfos[current.AuthInfo]
	if cluster == nil || user == nil || cluster.Extensions[marker] == nil {
		return credentials{}, false
	}
	address, err := url.Parse(cluster.Server)
	return credentials{cluster.Server, cluster.CertificateAuthorityData, user.Token}, err == nil && address.Scheme == "https" && address.Hostname() == loopback
}

// ownCredentials returns those in a kubeconfig that a server wrote, and to which nothing has been added.
func ownCredentials(file io.Reader) (credentials, bool) {
	data, err := io.ReadAll(io.LimitReader(file, maxKubeconfigBytes+1))
	if err != nil || len(data) > maxKubeconfigBytes {
		return credentials{}, false
	}
	config, err := clientcmd.Load(data)
	if err != nil || len(config.Clusters) != 1 || len(config.AuthInfos) != 1 || len(config.Contexts) != 1 {
		return credentials{}, false
	}
	return credentialsIn(config)
}

// ownKubeconfig is ownCredentials for a plain file.
func ownKubeconfig(path string) (credentials, bool) {
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
		return credentials{}, false
	}
	file, err := os.Open(path)
	if err != nil {
		return credentials{}, false
	}
	defer file.Close()
	return ownCredentials(file)
}

var kubeconfigOutput = atomicfile.Kind{Name: "kubeconfig", Mode: 0o600, Recognizes: func(file io.Reader) bool {
	_, own := ownCredentials(file)
	return own
}}

// CheckKubeconfig returns the error that [Run] would for its kubeconfig, so that it need not come after a long start.
func CheckKubeconfig(ctx context.Context, path string) error {
	_, err := replaceable(ctx, path, "")
	return err
}

// replaceable refuses all but a file that is missing, empty, or left by a server that has ended, whose token it returns.
// One that names the caller's own URL has ended, since the caller has its port.
func replaceable(ctx context.Context, path, ownURL string) (deadToken string, err error) {
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		return "", kubeconfigOutput.Refusal(path)
	}
	if err := kubeconfigOutput.Check(path); err != nil {
		return "", fmt.Errorf("writing the kubeconfig: %w", err)
	}
	old, own := ownKubeconfig(path)
	if own && old.url != ownURL && old.runs(ctx) {
		return "", fmt.Errorf("%s belongs to a kubetick serve that still runs, at %s; stop that one, or choose another file with --kubeconfig", path, old.url)
	}
	return old.token, ctx.Err()
}

// runs reports whether a server still has its port, by its certificate. Silence counts too, as from one that is suspended.
func (c credentials) runs(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	address, _ := url.Parse(c.url) // credentialsIn has checked it.
	connection, err := (&tls.Dialer{Config: c.trust()}).DialContext(ctx, "tcp", address.Host)
	if err != nil {
		return errors.Is(err, context.DeadlineExceeded)
	}
	_ = connection.Close()
	return true
}

func (c credentials) trust() *tls.Config {
	trusted := x509.NewCertPool()
	trusted.AppendCertsFromPEM(c.authority)
	return &tls.Config{RootCAs: trusted}
}

func writeKubeconfig(ctx context.Context, path string, c credentials) error {
	data, err := clientcmd.Write(clientapi.Config{
		Clusters: map[string]*clientapi.Cluster{contextName: {
			Server: c.url, CertificateAuthorityData: c.authority,
			Extensions: map[string]runtime.Object{marker: &runtime.Unknown{Raw: []byte(`{"simulated":true}`)}},
		}},
		AuthInfos:      map[string]*clientapi.AuthInfo{contextName: {Token: c.token}},
		Contexts:       map[string]*clientapi.Context{contextName: {Cluster: contextName, AuthInfo: contextName}},
		CurrentContext: contextName,
	})
	if err != nil {
		return err
	}
	deadToken, err := replaceable(ctx, path, c.url)
	if err != nil {
		return err
	}
	if info, err := os.Lstat(path); err == nil && info.Size() == 0 {
		_ = os.Remove(path) // If it stays, Create says so.
	}
	removeKubeconfig(path, deadToken)
	// Unlike a rename, this fails if another server has come since the check.
	err = kubeconfigOutput.Create(ctx, path, func(file io.Writer) error {
		_, err := file.Write(data)
		return err
	})
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s has just been taken; choose another file with --kubeconfig", path)
	} else if err != nil {
		return fmt.Errorf("writing the kubeconfig: %w", err)
	}
	return nil
}

// removeKubeconfig leaves the file if a later server, or a user, has made it theirs.
func removeKubeconfig(path, token string) {
	if c, own := ownKubeconfig(path); own && c.token == token {
		_ = os.Remove(path) // What stays holds only a dead token.
	}
}
