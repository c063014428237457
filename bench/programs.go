package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/frontend/serve"
)

// programRows time whole processes. The program is built at its first use, and removed at the end of the run.
func programRows(run *round) []row {
	program := sync.OnceValue(func() string {
		path := filepath.Join(run.folder(), "kubetick")
		output(exec.Command("go", "build", "-o", path, "github.com/kubetick/kubetick/cmd/kubetick"), nil)
		return path
	})
	runs := func(deployments, nodes int) job {
		return func(*round) func(int) {
			text := manifest(deployments)
			return func(int) {
				printed := output(exec.Command(program(), "run", "--nodes", fmt.Sprint(nodes), "--get", "pods", "-"), text)
				expect(strings.Count(printed, "Running"), 3*deployments)
			}
		}
	}
	help := func(*round) func(int) { return func(int) { output(exec.Command(program(), "--help"), nil) } }
	idle := []peer{{"kubectl version --client", kubectl(small(), nil, "Client Version", 1, "version", "--client")}}
	rows := []row{
		{name: "kubetick --help", ours: help, needs: "go"},
		{name: "kubetick run, one Deployment", ours: runs(1, 3), needs: "go"},
		{name: "kubetick run, 1,000 Deployments", ours: runs(1000, 100), needs: "go"},
		{name: "kubectl get of 10 pods", ours: kubectl(small(), nil, "Running", 10, "get", "pods"), peers: idle, needs: "kubectl"},
		{name: "kubectl get of 10,000 pods", ours: kubectl(large(), nil, "Running", 10_000, "get", "pods"), needs: "kubectl"},
		{name: "kubectl apply of one Deployment", ours: kubectlApply(1), once: true, needs: "kubectl"},
		{name: "kubectl apply of 100 Deployments", ours: kubectlApply(100), once: true, needs: "kubectl"},
	}
	for i := range rows {
		rows[i].rounds = 3
	}
	return rows
}

// folder returns a new folder, which lasts as long as the round.
func (r *round) folder() string {
	path := must(os.MkdirTemp("", "kubetick-bench-"))
	r.atEnd(func() { check(os.RemoveAll(path)) })
	return path
}

func output(command *exec.Cmd, stdin []byte) string {
	command.Stdin = bytes.NewReader(stdin)
	printed, err := command.CombinedOutput()
	if err != nil {
		panic(fmt.Sprintf("%s: %v\n%s", command, err, printed))
	}
	return string(printed)
}

func kubectlApply(deployments int) job {
	return func(r *round) func(int) {
		return kubectl(fleet{nodes: 100}, manifest(deployments), "created", deployments, "apply", "-f", "-")(r)
	}
}

// kubectl runs it against a served cluster, and expects a word some number of times.
func kubectl(f fleet, stdin []byte, word string, times int, arguments ...string) job {
	return func(r *round) func(int) {
		arguments := append([]string{"--kubeconfig", served(r, f.running()), "--cache-dir", r.folder()}, arguments...)
		return func(int) { expect(strings.Count(output(exec.Command("kubectl", arguments...), stdin), word), times) }
	}
}

// served serves a cluster for a round, as kubetick serve does, and returns its kubeconfig.
func served(r *round, c *kubetick.Cluster) string {
	kubeconfig, ready, stopped := filepath.Join(r.folder(), "kubeconfig"), make(chan struct{}), make(chan error, 1)
	ctx, stop := context.WithCancel(context.Background())
	r.atEnd(func() {
		stop()
		check(<-stopped)
	})
	go func() {
		defer close(stopped)
		stopped <- serve.Run(ctx, c, serve.Options{Kubeconfig: kubeconfig, Paused: true, Speed: 1, Ready: func(string) error {
			close(ready)
			return nil
		}, Log: io.Discard})
	}()
	select {
	case <-ready:
	case err := <-stopped:
		panic(err)
	}
	return kubeconfig
}
