package controlplane

import (
	"context"
	_ "embed"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
)

const (
	nodeName = "node-1"
	// nodeAddress is put on the loopback device, since a kubelet refuses an address in 127.0.0.0/8 as its own.
	nodeAddress = "192.0.2.1"
	// runtimeSocket is in kubelet.yaml too.
	runtimeSocket = "/run/runtime.sock"
)

var (
	//go:embed isolate.sh
	isolateScript string
	//go:embed kubelet.yaml
	kubeletConfig []byte
)

// Isolated returns a command that runs a program in Linux namespaces of its own, with no route out and with
// the kernel's settings read-only. Whatever the program starts ends with it. Its temporary files go in a folder.
func Isolated(ctx context.Context, folder string, command ...string) *exec.Cmd {
	args := []string{"--user", "--map-root-user", "--mount", "--net", "--uts", "--pid", "--fork", "--kill-child", "--mount-proc", "bash", "-c", isolateScript, "isolate"}
	cmd := exec.CommandContext(ctx, "unshare", append(args, command...)...)
	cmd.Env = append(os.Environ(), "NODE_ADDRESS="+nodeAddress, "TMPDIR="+folder)
	return cmd
}

// StartWithKubelet is [Start] with one real kubelet in place of the stand-ins, on the container runtime at a path.
// It is for a program that [Isolated] runs.
func StartWithKubelet(ctx context.Context, programs, runtime string) (*Plane, error) {
	if os.Getpid() != 1 {
		return nil, errors.New("a kubelet may run only in namespaces of its own")
	}
	return start(ctx, programs, func(p *Plane) error {
		if err := os.WriteFile(filepath.Join(p.folder, "kubelet.yaml"), kubeletConfig, 0o600); err != nil {
			return err
		}
		p.launchPath(runtime, runtimeSocket)
		p.launch("kubelet", "--config=kubelet.yaml", "--kubeconfig=kubeconfig", "--hostname-override="+nodeName, "--node-ip="+nodeAddress)
		return p.await("/api/v1/nodes/" + nodeName)
	})
}
