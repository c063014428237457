// Package controlplane runs a real Kubernetes control plane on loopback, with the
// stand-ins of package standin, and plays cases on it in real time. With a real kubelet
// in their place, it records the lives of pods.
//
// Service addresses lie in 127.0.0.0/8, so nothing that it dials leaves the machine.
// Its etcd asks for no credentials, so other users of the machine can reach its data.
package controlplane

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	random "math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/clientcmd"
	clientapi "k8s.io/client-go/tools/clientcmd/api"
	"k8s.io/client-go/util/cert"

	"github.com/kubetick/kubetick/conformance/internal/standin"
)

const (
	loopback  = "127.0.0.1"
	startTime = 5 * time.Minute
)

// Program returns the path of a program in a folder, or with "" on PATH.
func Program(folder, name string) (string, error) {
	if folder != "" {
		name = folder + string(filepath.Separator) + name
	}
	path, err := exec.LookPath(name)
	if err != nil {
		return "", fmt.Errorf("%w; conformance/README.md says how to install it", err)
	}
	return filepath.Abs(path)
}

// A Plane is a running control plane.
type Plane struct {
	// ctx ends, with the cause, when the plane is stopped or any part of it fails.
	ctx     context.Context
	fail    context.CancelCauseFunc
	running sync.WaitGroup

	programs, folder string
	client           kubernetes.Interface
	activity         *activity
}

// Start runs the programs in a folder, or with "" those on PATH, until the context ends or [Plane.Stop].
func Start(ctx context.Context, programs string) (*Plane, error) {
	return start(ctx, programs, (*Plane).startStandIns)
}

func start(ctx context.Context, programs string, startNodes func(*Plane) error) (*Plane, error) {
	folder, err := os.MkdirTemp("", "kubetick-control-plane-")
	if err != nil {
		return nil, err
	}
	p := &Plane{programs: programs, folder: folder}
	p.ctx, p.fail = context.WithCancelCause(ctx)
	if err = p.startServers(); err == nil {
		err = startNodes(p)
	}
	if err != nil {
		defer p.Stop()
		return nil, p.explain(err)
	}
	return p, nil
}

// Stop ends the processes and removes their files.
func (p *Plane) Stop() {
	p.fail(errors.New("the control plane was stopped"))
	p.running.Wait()
	_ = os.RemoveAll(p.folder) // Nothing more can be done about a temporary folder.
}

// explain prefers the reason why the plane has ended to an error that follows from it.
func (p *Plane) explain(err error) error {
	if cause := context.Cause(p.ctx); err != nil && cause != nil {
		return cause
	}
	return err
}

func (p *Plane) startServers() error {
	ports, err := freePorts(3)
	if err != nil {
		return err
	}
	etcd, peer, port := "http://"+loopback+":"+ports[0], "http://"+loopback+":"+ports[1], ports[2]
	if err := p.writeCredentials("https://" + loopback + ":" + port); err != nil {
		return err
	}
	p.launch("etcd", "--data-dir=etcd", "--unsafe-no-fsync", "--listen-peer-urls="+peer, "--listen-client-urls="+etcd, "--advertise-client-urls="+etcd)
	p.launch("kube-apiserver", "--etcd-servers="+etcd, "--bind-address="+loopback, "--advertise-address="+loopback, "--secure-port="+port,
		"--tls-cert-file=cert.pem", "--tls-private-key-file=key.pem", "--token-auth-file=tokens.csv", "--authorization-mode=RBAC",
		"--service-account-key-file=key.pem", "--service-account-signing-key-file=key.pem", "--service-account-issuer=https://"+loopback,
		"--service-cluster-ip-range=127.96.0.0/16", "--endpoint-reconciler-type=none", "--allow-privileged",
		"--feature-gates=WatchList=false") // Streaming lists need a newer etcd than 3.4.16.
	if err := p.await("/readyz"); err != nil {
		return err
	}
	// With the usual rate limits a recording would show the limits and not the controllers.
	component := []string{"--kubeconfig=kubeconfig", "--leader-elect=false", "--secure-port=0", "--kube-api-qps=5000", "--kube-api-burst=10000"}
	p.launch("kube-scheduler", component...)
	p.launch("kube-controller-manager", append(component, "--service-account-private-key-file=key.pem")...)
	return p.await("/api/v1/namespaces/default/serviceaccounts/default")
}

func (p *Plane) startStandIns() error {
	caches := informers.NewSharedInformerFactory(p.client, 0)
	standIn, err := standin.New(p.ctx, p.client, caches)
	if err != nil {
		return err
	}
	p.running.Go(func() { p.fail(standIn.Run(p.ctx)) })
	if p.activity, err = follow(caches); err != nil {
		return err
	}
	caches.Start(p.ctx.Done())
	caches.WaitForCacheSync(p.ctx.Done())
	return p.await(standin.MetricsPath)
}

// freePorts keeps below the range that outgoing connections draw from, so that none takes a port before its server does.
func freePorts(n int) (ports []string, err error) {
	for range 100 {
		port := fmt.Sprint(20000 + random.IntN(12000))
		var listener net.Listener
		if listener, err = net.Listen("tcp", net.JoinHostPort(loopback, port)); err != nil {
			continue
		}
		defer listener.Close()
		if ports = append(ports, port); len(ports) == n {
			return ports, nil
		}
	}
	return nil, fmt.Errorf("finding a free port: %w", err)
}

// Kubeconfig returns the path of a file that gives full access.
func (p *Plane) Kubeconfig() string { return filepath.Join(p.folder, "kubeconfig") }

func (p *Plane) writeCredentials(url string) error {
	certificate, key, err := cert.GenerateSelfSignedCertKey(loopback, nil, nil)
	if err != nil {
		return err
	}
	token := rand.Text()
	for name, content := range map[string][]byte{"cert.pem": certificate, "key.pem": key, "tokens.csv": []byte(token + ",admin,admin,system:masters\n")} {
		if err := os.WriteFile(filepath.Join(p.folder, name), content, 0o600); err != nil {
			return err
		}
	}
	file := clientapi.Config{
		Clusters:       map[string]*clientapi.Cluster{"real": {Server: url, CertificateAuthorityData: certificate}},
		AuthInfos:      map[string]*clientapi.AuthInfo{"real": {Token: token}},
		Contexts:       map[string]*clientapi.Context{"real": {Cluster: "real", AuthInfo: "real"}},
		CurrentContext: "real",
	}
	config, err := clientcmd.NewDefaultClientConfig(file, nil).ClientConfig()
	if err != nil {
		return err
	}
	config.QPS, config.ContentType = -1, runtime.ContentTypeProtobuf
	p.client, err = kubernetes.NewForConfig(config)
	return errors.Join(err, clientcmd.WriteToFile(file, p.Kubeconfig()))
}

// launch starts a server. The plane fails, with the end of its log, if it cannot start or ever exits.
func (p *Plane) launch(name string, args ...string) {
	path, err := Program(p.programs, name)
	if err != nil {
		p.fail(err)
		return
	}
	p.launchPath(path, args...)
}

func (p *Plane) launchPath(path string, args ...string) {
	p.running.Go(func() {
		var log tail
		cmd := exec.CommandContext(p.ctx, path, args...)
		cmd.Dir, cmd.Stdout, cmd.Stderr = p.folder, &log, &log
		cmd.Env = append(os.Environ(), "GOGC=400") // Memory is traded for time, which a case is short of.
		err := cmd.Run()
		p.fail(errors.Join(fmt.Errorf("%s has ended, and last said:\n%s", filepath.Base(path), strings.TrimSpace(string(log))), err))
	})
}

// A tail keeps the end of what is written to it.
type tail []byte

func (t *tail) Write(text []byte) (int, error) {
	const kept = 2000
	*t = append(*t, text...)
	*t = (*t)[max(0, len(*t)-kept):]
	return len(text), nil
}

func (p *Plane) await(path string) error {
	var last error
	err := wait.PollUntilContextTimeout(p.ctx, 250*time.Millisecond, startTime, true, func(ctx context.Context) (bool, error) {
		_, last = p.client.CoreV1().RESTClient().Get().AbsPath(path).DoRaw(ctx)
		return last == nil, nil
	})
	if err != nil {
		return fmt.Errorf("no answer at %s: %w", path, errors.Join(err, last))
	}
	return nil
}
