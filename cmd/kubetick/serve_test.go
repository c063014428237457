//go:build unix

package main_test

import (
	"bufio"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubetick/kubetick/internal/testing/simtest"
)

// A terminal is a shell's view of one running kubetick serve.
type terminal struct {
	*testing.T
	program, kubeconfig string
	env                 []string
	server              *exec.Cmd
}

func newTerminal(t *testing.T, program string) *terminal {
	home := t.TempDir()
	kubeconfig := filepath.Join(home, "kubeconfig")
	// Nothing of the user's environment is passed on, so no tool can find another cluster.
	return &terminal{T: t, program: program, kubeconfig: kubeconfig, env: []string{
		"PATH=" + filepath.Dir(program) + string(filepath.ListSeparator) + os.Getenv("PATH"), "HOME=" + home, "KUBECONFIG=" + kubeconfig,
	}}
}

func (t *terminal) serve(args ...string) {
	t.server = exec.Command(t.program, append([]string{"serve", "--kubeconfig", t.kubeconfig}, args...)...)
	line, _ := t.start(t.server).ReadString('\n')
	require.Equal(t, "export KUBECONFIG='"+t.kubeconfig+"'\n", line)
}

func (t *terminal) start(command *exec.Cmd) *bufio.Reader {
	out, err := command.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, command.Start())
	t.Cleanup(func() {
		_ = command.Process.Kill()
		_ = command.Wait()
	})
	return bufio.NewReader(out)
}

func (t *terminal) shell(line string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	t.Cleanup(cancel)
	command := exec.CommandContext(ctx, "sh", "-c", line)
	command.Env, command.WaitDelay = t.env, time.Second
	return command
}

// play runs each line that starts with $, which must succeed, or with !, which must fail.
// The lines below one must all appear in its output, whatever the spacing.
func (t *terminal) play(script string) {
	t.Helper()
	var command, output string
	for line := range strings.Lines(script) {
		line = strings.TrimSpace(line)
		if !strings.HasPrefix(line, "$ ") && !strings.HasPrefix(line, "! ") {
			require.Contains(t, output, line, command)
			continue
		}
		text, err := t.shell(line[2:]).CombinedOutput()
		command, output = line, strings.Join(strings.Fields(string(text)), " ")
		require.Equal(t, line[0] == '!', err != nil, "%s: %v\n%s", line, err, text)
	}
}

func (t *terminal) need(tool string) {
	if err := simtest.Lacks(tool); err != nil && simtest.ToolsRequired() {
		t.Fatal(err)
	} else if err != nil {
		t.Skip(err)
	}
}

func TestServe(t *testing.T) {
	program := filepath.Join(t.TempDir(), "kubetick")
	self, err := os.Executable()
	require.NoError(t, err)
	require.NoError(t, os.Symlink(self, program))
	for name, test := range map[string]func(*terminal){
		"flags": serveRefusesBadFlags, "signals": serveEndsOnSignals, "classroom": servePreloads, "why": serveWhy, "saving": serveSavesAndLoads,
		"killed": serveAfterAKill, "closed pipe": serveWithAClosedPipe, "draft": saveLeavesNoDraft,
		"kubectl": serveKubectl, "kubectl watch": serveKubectlWatch, "kubectl apply": serveKubectlApply, "helm": serveHelm,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(newTerminal(t, program))
		})
	}
}

func serveRefusesBadFlags(t *terminal) {
	t.play(`
		! kubetick serve --kubeconfig $KUBECONFIG --speed 0
		the speed is 0
		! kubetick serve --kubeconfig $KUBECONFIG --start yesterday
		--start "yesterday" is not a time
		! kubetick serve --kubeconfig $KUBECONFIG --nodes -1
		-1
		! kubetick serve --kubeconfig $KUBECONFIG --port 70000
		invalid port
		! kubetick serve --kubeconfig $KUBECONFIG absent.yaml
		absent.yaml
		! kubetick serve --kubeconfig $HOME/absent/kubeconfig
		writing the kubeconfig
		! kubetick advance 1s
		is kubetick serve running?`)
}

func serveEndsOnSignals(t *terminal) {
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		t.serve("--paused", "--start", "2030-05-06T07:08:09Z")
		t.play(`
			$ kubetick advance 1h
			2030-05-06T08:08:09Z
			$ kubetick step
			Nothing is waiting to happen.
			$ KUBECONFIG= kubetick resume --speed 5 --kubeconfig $HOME/kubeconfig
			$ kubetick pause --loops
			! kubetick serve --kubeconfig $KUBECONFIG
			belongs to a kubetick serve that still runs`)
		require.NoError(t, t.server.Process.Signal(signal))
		require.NoError(t, t.server.Wait())
		assert.NoFileExists(t, t.kubeconfig)
	}
}

func serveAfterAKill(t *terminal) {
	t.serve("--paused")
	config, err := os.ReadFile(t.kubeconfig)
	require.NoError(t, err)
	require.NoError(t, t.server.Process.Kill())
	require.Error(t, t.server.Wait())
	require.FileExists(t, t.kubeconfig)
	t.serve("--paused")
	t.play("$ kubetick step")
	replaced, err := os.ReadFile(t.kubeconfig)
	require.NoError(t, err)
	assert.NotEqual(t, config, replaced)
}

func serveWithAClosedPipe(t *terminal) {
	reader, closed, err := os.Pipe()
	require.NoError(t, err)
	defer closed.Close()
	require.NoError(t, reader.Close())
	server := t.shell("exec kubetick serve --kubeconfig $KUBECONFIG")
	server.Stdout, server.Stderr = closed, closed
	require.EqualError(t, server.Run(), "exit status 1")
	assert.NoFileExists(t, t.kubeconfig)
}

// A suspended server keeps kubetick save waiting, with its draft open.
func saveLeavesNoDraft(t *terminal) {
	t.serve("--paused")
	require.NoError(t, t.server.Process.Signal(syscall.SIGSTOP))
	drafts := func() []string {
		found, _ := filepath.Glob(filepath.Join(filepath.Dir(t.kubeconfig), ".kubetick-*"))
		return found
	}
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		save := t.shell("exec kubetick save $HOME/noon")
		t.start(save)
		require.Eventually(t, func() bool { return len(drafts()) > 0 }, time.Minute, time.Millisecond)
		require.NoError(t, save.Process.Signal(signal))
		require.EqualError(t, save.Wait(), "exit status 130")
		require.Empty(t, drafts())
	}
}

func serveSavesAndLoads(t *terminal) {
	t.serve("--paused", "--dump", "../../testdata/dumps/rolling-all.yaml", "--missing-image", "absent")
	t.play(`
		$ kubetick why deploy/web -n shop
		pods up to date
		$ kubetick advance 1h
		2027-01-02T12:
		$ kubetick save $HOME/noon && ls -l $HOME/noon
		-rw-------
		$ kubetick advance 1d
		2027-01-03T12:
		! kubetick save $HOME/absent/noon
		! kubetick serve --kubeconfig $HOME/other --load $HOME/noon --nodes 2
		none of the others can be`)
	require.NoError(t, t.server.Process.Signal(os.Interrupt))
	require.NoError(t, t.server.Wait())

	t.serve("--paused", "--load", filepath.Join(filepath.Dir(t.kubeconfig), "noon"))
	t.play(`
		$ kubetick advance 0s
		2027-01-02T12:
		$ kubetick why deploy/web -n shop
		waits for nothing`)
}

func serveWhy(t *terminal) {
	t.play(`
		! kubetick why deploy/web
		is kubetick serve running?`)
	t.serve("--paused", "--missing-image", "shop/*", "../../testdata/web.yaml")
	t.play(`
		$ kubetick advance 30s
		$ kubetick why deploy/web
		cannot be pulled [Image]
		Created deployment web
		$ kubetick why deployment web -o json
		"cause": "Image"
		! kubetick why deploy/web -n kube-system
		"web" not found
		! kubetick why web
		write KIND/NAME
		! kubetick why deploy/web -o yaml
		neither text nor json`)
	t.need("kubectl")
	t.play(`
		$ kubectl set image deploy/web '*=web:v2'
		$ kubetick advance 5m
		$ kubetick why deploy/web
		deployment/web waits for nothing
		kubectl-set: Updated deployment web (image of
		to web:v2)
		$ kubectl rollout restart deploy/web
		$ kubetick why deploy/web
		(a restart of its pods)
		$ kubectl scale deploy/web --replicas 1
		$ kubetick why deploy/web
		to 1)
		$ kubectl cordon node-1
		$ kubetick why node/node-1
		(unschedulable from false to true)
		$ kubectl config set-context --current --namespace kube-system
		! kubetick why deploy/web
		$ kubetick why deploy/web -n default`)
}

func servePreloads(t *terminal) {
	t.need("kubectl")
	t.serve("--paused", "--missing-image", "shop/*", "--crashing-image", "flaky", "../../testdata/web.yaml")
	t.play(`
		$ kubectl run flaky --image flaky
		$ kubetick advance 8s
		$ kubectl get nodes
		node-3 Ready
		$ kubectl get pods
		flaky 0/1 CrashLoopBackOff
		$ kubectl get pods -l app=web -o jsonpath='{..waiting.message}'
		pulling image`)
}

func serveKubectl(t *terminal) {
	t.need("kubectl")
	t.serve("--speed", "50")
	t.play(`
		$ kubectl version
		Server Version: v1.34
		$ kubectl api-resources
		deployments deploy apps/v1 true Deployment
		$ kubectl auth can-i delete nodes
		yes
		$ kubectl auth whoami
		Username kubetick
		$ kubectl explain deployment.spec.replicas
		Number of desired pods
		$ kubectl create deployment web --image web:1 --replicas 3
		$ kubectl wait --for condition=Available deployment/web
		$ kubectl get deployments -o wide
		web web:1 app=web
		$ kubectl describe deployment web
		3 desired | 3 updated | 3 total | 3 available
		Scaled up replica set
		$ kubectl events --for deployment/web
		ScalingReplicaSet
		$ KUBE_EDITOR="sed -i.old s/web:1/web:2/" kubectl edit deployment web
		deployment.apps/web edited
		$ kubectl rollout status deployment/web
		successfully rolled out
		$ kubectl rollout pause deployment/web
		$ kubectl set image deployment/web web=web:3
		$ kubectl rollout resume deployment/web
		$ kubectl rollout restart deployment/web
		$ kubectl rollout history deployment/web --revision 3
		Image: web:3
		$ kubectl rollout undo deployment/web --to-revision 2
		$ kubectl patch deployment web -p '{"spec":{"minReadySeconds":1}}'
		$ kubectl label deployment web tier=front
		$ kubectl annotate deployment web kubetick.io/cpu=400m
		$ kubectl scale deployment web --replicas 4
		$ kubectl rollout status deployment/web
		$ kubectl get deployment web -o jsonpath='{.spec.template.spec.containers[0].image} {.spec.minReadySeconds} {.metadata.labels.tier} {.status.readyReplicas}'
		web:2 1 front 4
		$ kubectl top pods -l app=web
		100m
		$ kubectl expose deployment web --port 80
		$ kubectl get service web
		web ClusterIP 10.96.
		$ kubectl autoscale deployment web --min 4 --max 8 --cpu 50%
		$ kubectl describe hpa web
		Max replicas: 8
		$ kubectl taint node node-1 reserved=yes:NoSchedule
		$ kubectl cordon node-2
		$ kubectl drain node-1
		node/node-1 drained
		$ kubectl drain node-2
		$ kubectl describe node node-1
		reserved=yes:NoSchedule
		Non-terminated Pods: (0 in total)
		$ kubectl rollout status deployment/web
		$ kubectl top node node-3
		node-3 400m 10%
		$ kubectl annotate pods -l app=web kubetick.io/log=listening
		$ kubectl logs deployment/web --tail 1 --timestamps
		Z listening
		! kubectl exec deployment/web -- date
		no container runs
		! kubectl port-forward deployment/web :80
		it has no network
		$ kubectl delete deployment web --cascade=foreground
		$ kubectl get pods
		No resources found`)
}

func serveKubectlWatch(t *terminal) {
	t.need("kubectl")
	t.serve("--paused")
	t.play("$ kubectl run p --image i")
	lines := t.start(t.shell("exec kubectl get pods --watch --no-headers"))
	line, err := lines.ReadString('\n')
	assert.Contains(t, line, "ContainerCreating")
	t.play("$ kubetick advance 5s")
	for err == nil && !strings.Contains(line, "Running") {
		line, err = lines.ReadString('\n')
	}
	require.NoError(t, err)
}

func serveKubectlApply(t *terminal) {
	t.need("kubectl")
	t.serve("--paused")
	t.play(`
		$ kubectl apply -f ../../testdata/web.yaml
		deployment.apps/web created
		$ kubectl apply -f ../../testdata/web.yaml
		deployment.apps/web unchanged
		$ kubectl diff -f ../../testdata/web.yaml
		! sed s/production/staging/ ../../testdata/web.yaml | kubectl diff -f -
		- value: production + value: staging
		! sed s/replicas/replica/ ../../testdata/web.yaml | kubectl apply -f -
		unknown field "spec.replica"
		$ kubectl get deployment web -o yaml --show-managed-fields
		manager: kubectl-client-side-apply
		$ kubectl apply --server-side --force-conflicts -f ../../testdata/web.yaml
		$ kubectl scale deployment web --replicas 1
		! kubectl apply --server-side -f ../../testdata/web.yaml
		conflict with "kubectl" with subresource "scale"`)
}

func serveHelm(t *terminal) {
	t.need("kubectl")
	t.need("helm")
	t.serve("--speed", "50")
	t.play(`
		$ helm install shop testdata/chart --wait
		STATUS: deployed
		$ kubectl get job/shop-migrate deployment/shop
		shop-migrate Complete 1/1
		shop 2/2
		$ helm upgrade shop testdata/chart --wait --set image=shop:2,replicas=3
		REVISION: 2
		$ kubectl get deployment shop -o wide
		shop 3/3
		shop:2
		$ helm rollback shop 1 --wait
		$ kubectl get deployment shop -o wide
		shop 2/2
		shop:1
		$ helm uninstall shop --wait
		$ kubectl get deployments,services,secrets -l app.kubernetes.io/managed-by=Helm
		No resources found`)
}
