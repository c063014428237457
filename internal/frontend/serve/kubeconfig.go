package serve

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/tools/clientcmd"
	clientapi "k8s.io/client-go/tools/clientcmd/api"
)

const (
	contextName = "kubetick"
	// marker is an extension of the cluster's entry. Unlike a comment, it survives kubectl config.
	marker             = "kubetick.io/serve"
	maxKubeconfigBytes = 1 << 20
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

// ownKubeconfig returns the credentials in a plain file that a server wrote, and to which nothing has been added.
func ownKubeconfig(path string) (credentials, bool) {
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() || info.Size() > maxKubeconfigBytes {
		return credentials{}, false
	}
	config, err := clientcmd.LoadFromFile(path)
	if err != nil || len(config.Clusters) != 1 || len(config.AuthInfos) != 1 || len(config.Contexts) != 1 {
		return credentials{}, false
	}
	return credentialsIn(config)
}

func writeKubeconfig(path string, c credentials) error {
	data, err := clientcmd.Write(clientapi.Config{
		Clusters: map[string]*clientapi.Cluster{contextName: {
			Server: c.url, CertificateAuthorityData: c.authority,
			Extensions: map[string]runtime.Object{marker: &runtime.Unknown{Raw: []byte(`{"simulated":true}`)}},
		}},
		AuthInfos:      map[string]*clientapi.AuthInfo{contextName: {Token: c.token}},
		Contexts:       map[string]*clientapi.Context{contextName: {Cluster: contextName, AuthInfo: contextName}},
		CurrentContext: contextName,
	})
	if err == nil {
		err = place(path, data)
	}
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists and is not a kubeconfig that kubetick wrote; choose another file with --kubeconfig", path)
	} else if err != nil {
		return fmt.Errorf("writing the kubeconfig %s: %w", path, err)
	}
	return nil
}

// place makes a file of mode 0600 appear whole.
func place(path string, data []byte) error {
	draft, err := os.CreateTemp(filepath.Dir(path), ".kubetick-*")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = draft.Write(data)
	if err := errors.Join(err, draft.Close()); err != nil {
		return err
	}
	if _, own := ownKubeconfig(path); own {
		return os.Rename(draft.Name(), path)
	}
	return os.Link(draft.Name(), path) // Unlike a rename, this fails if anything is there.
}

// removeKubeconfig leaves the file if a later server, or a user, has made it theirs.
func removeKubeconfig(path, token string) {
	if c, own := ownKubeconfig(path); own && c.token == token {
		_ = os.Remove(path) // What stays holds only a dead token.
	}
}
