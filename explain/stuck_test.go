package explain_test

import (
	"cmp"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/explain"
	"github.com/kubetick/kubetick/internal/testing/simtest"
)

func why(t testing.TB, s *simtest.Sim, target string) *explain.Explanation {
	t.Helper()
	e, err := s.Why(target)
	require.NoError(t, err)
	t.Log("\n", e)
	return e
}

// expect requires that a target has exactly these causes, says some words, and is listed as unfinished.
func expect(t *testing.T, s *simtest.Sim, target, words string, causes ...explain.Cause) {
	t.Helper()
	e := why(t, s, target)
	assert.Equal(t, causes, e.Causes())
	assert.Contains(t, e.String(), words)
	all, err := s.Unfinished()
	require.NoError(t, err)
	assert.Contains(t, all, e)
}

func unfinished(t *testing.T, s *simtest.Sim) (names []string) {
	t.Helper()
	all, err := s.Unfinished()
	require.NoError(t, err)
	for _, e := range all {
		names = append(names, e.Object.String())
	}
	return names
}

// workload returns web with three pods.
func workload(kind string, w simtest.Workload) string {
	w.Kind, w.Name = kind, "web"
	switch kind {
	case "Job":
		w.Spec, w.Pod = "parallelism: 3, completions: 3, backoffLimit: 100, "+w.Spec, "restartPolicy: OnFailure, "+w.Pod
	case "Deployment", "StatefulSet", "ReplicaSet":
		w.Spec = "replicas: 3, " + w.Spec
	}
	return w.YAML()
}

func budget(spec string) string {
	return "{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}, spec: {selector: {matchLabels: {app: web}}, " + spec + "}}"
}

func claim(spec string) string {
	return "{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {accessModes: [ReadWriteMany], resources: {requests: {storage: 1Gi}}, " + spec + "}}"
}

const usesClaim = "volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]"

type trouble struct {
	name, words, pod, container, other string
	cause                              explain.Cause
	effect                             []kubetick.Effect
	prepare                            func(*simtest.Sim) error
	// unplaced marks a trouble that only makes a DaemonSet want no pods.
	unplaced bool
}

var troubles = []trouble{
	{name: "quota", cause: explain.Quota, words: "exceeded quota: few, requested: pods=1, used: pods=1, limited: pods=1",
		other: "{apiVersion: v1, kind: ResourceQuota, metadata: {name: few}, spec: {hard: {pods: 1}}}"},
	{name: "service account", cause: explain.ServiceAccount, words: `serviceaccount "robot" not found`, pod: "serviceAccountName: robot"},
	{name: "priority class", cause: explain.Refused, words: "no PriorityClass with name high", pod: "priorityClassName: high"},
	{name: "no room", cause: explain.NoRoom, words: "Insufficient cpu", container: "resources: {requests: {cpu: 5}}"},
	{name: "readiness", cause: explain.Probe, words: "does not pass its readiness probe", container: "readinessProbe: {tcpSocket: {port: 80}}",
		effect: []kubetick.Effect{kubetick.ReadyAfter(kubetick.Never)}},
	{name: "startup", cause: explain.Probe, words: "startup probe", container: "startupProbe: {tcpSocket: {port: 80}}",
		effect: []kubetick.Effect{kubetick.LiveAfter(kubetick.Never)}},
	{name: "liveness", cause: explain.Probe, words: "failed liveness probe", container: "livenessProbe: {tcpSocket: {port: 80}}",
		effect: []kubetick.Effect{kubetick.LiveAfter(kubetick.Never)}},
	{name: "readiness gate", cause: explain.ReadinessGate, words: "example.com/open", pod: "readinessGates: [{conditionType: example.com/open}]"},
	{name: "image", cause: explain.Image, words: `image "web:v1" cannot be pulled`, effect: []kubetick.Effect{kubetick.PullFails()}},
	{name: "crash", cause: explain.Crash, words: "container app exited with code 137", container: "livenessProbe: {tcpSocket: {port: 80}}",
		effect: []kubetick.Effect{kubetick.ExitAfter(time.Second, 137)}},
	{name: "init crash", cause: explain.Crash, words: "container setup exited with code 3",
		pod: "initContainers: [{name: setup, image: setup}]",
		prepare: func(s *simtest.Sim) error {
			return s.Behave(kubetick.Pods{Image: "setup"}, kubetick.ExitAfter(time.Second, 3))
		}},
	{name: "image name", cause: explain.Image, words: `"${IMAGE}" is not the name of an image`, pod: `initContainers: [{name: setup, image: "${IMAGE}"}]`},
	{name: "never pulled", cause: explain.Image, words: "imagePullPolicy is Never", container: "imagePullPolicy: Never"},
	{name: "root", cause: explain.Config, words: "runAsUser breaks non-root policy", pod: "securityContext: {runAsNonRoot: true, runAsUser: 0}"},
	{name: "binary key", cause: explain.Config, words: "couldn't find key a in ConfigMap", container: "env: [{name: A, valueFrom: {configMapKeyRef: {name: blob, key: a}}}]",
		other: "{apiVersion: v1, kind: ConfigMap, metadata: {name: blob}, binaryData: {a: AA==}}"},
	{name: "probe port", cause: explain.Probe, words: `it has no port named "http"`, container: "readinessProbe: {httpGet: {port: http}}"},
	{name: "post start", cause: explain.Crash, words: "the postStart hook of container app fails", container: `lifecycle: {postStart: {exec: {command: ["false"]}}}`},
	{name: "config map", cause: explain.Config, words: `configmap "settings" not found`, container: "envFrom: [{configMapRef: {name: settings}}]"},
	{name: "secret", cause: explain.Config, words: `secret "key" not found`,
		pod: "volumes: [{name: key, secret: {secretName: key}}]", container: "volumeMounts: [{name: key, mountPath: /key}]"},
	{name: "missing claim", cause: explain.Volume, words: `persistentvolumeclaim "data" not found`, pod: usesClaim},
	{name: "unbound claim", cause: explain.Volume, words: `storageclass.storage.k8s.io "fast" not found`, pod: usesClaim, other: claim("storageClassName: fast")},
	{name: "gate", cause: explain.SchedulingGate, words: "example.com/wait", pod: "schedulingGates: [{name: example.com/wait}]"},
	{name: "selector", cause: explain.Affinity, words: "node affinity/selector", pod: "nodeSelector: {disk: ssd}", unplaced: true},
	{name: "taint", cause: explain.Taint, words: "untolerated taint gpu=yes:NoSchedule", unplaced: true,
		prepare: func(s *simtest.Sim) error { return s.Taint("kubernetes.io/os=linux", "gpu=yes:NoSchedule") }},
	{name: "cordon", cause: explain.Cordoned, words: "3 nodes: were unschedulable", unplaced: true,
		prepare: func(s *simtest.Sim) error { return s.Cordon("kubernetes.io/os=linux") }},
	{name: "dead node", cause: explain.NodeDown, words: "Kubelet stopped posting node status", pod: "nodeSelector: {kubernetes.io/hostname: node-1}",
		prepare: func(s *simtest.Sim) error { return s.FailNodes("node-1") }, unplaced: true},
}

func TestEachTroubleIsNamedForEachKind(t *testing.T) {
	for _, tr := range troubles {
		for _, kind := range []string{"Deployment", "Job", "StatefulSet", "DaemonSet", "ReplicaSet"} {
			if kind == "DaemonSet" && tr.unplaced || kind == "Job" && tr.name == "readiness gate" {
				continue
			}
			t.Run(tr.name+"/"+kind, func(t *testing.T) {
				s := simtest.New(t)
				s.Do(s.Behave(kubetick.Pods{Image: "web:v1"}, kubetick.ExitAfter(time.Hour, 0)))
				if tr.effect != nil {
					s.Do(s.Behave(kubetick.Pods{Image: "web:v1"}, tr.effect...))
				}
				if tr.prepare != nil {
					s.Do(tr.prepare(s))
				}
				s.Load(cmp.Or(tr.other, budget("minAvailable: 0")))
				s.Load(workload(kind, simtest.Workload{Pod: tr.pod, Container: tr.container}))
				s.Pass(700)
				e := why(t, s, kind+"/web")
				causes := slices.DeleteFunc(e.Causes(), func(c explain.Cause) bool {
					return c == explain.Running && tr.name == "quota" || c == explain.Affinity && tr.name == "dead node"
				})
				assert.Equal(t, []explain.Cause{tr.cause}, causes)
				assert.Contains(t, e.Summary(), tr.words)
				assert.Contains(t, unfinished(t, s), e.Object.String())
			})
		}
	}
}

func TestAStuckRolloutFoldsItsPods(t *testing.T) {
	s := simtest.New(t)
	s.Load(simtest.Workload{Name: "web", Spec: "replicas: 8"}.YAML())
	s.Pass(10)
	assert.Empty(t, unfinished(t, s))
	s.Do(s.Patch("deploy/web", "{spec: {template: {spec: {containers: [{name: app, resources: {requests: {cpu: 5}}}]}}}}"))
	s.Pass(30)
	e := why(t, s, "deploy/web")
	assert.Equal(t, "deployment/web: 4 of 8 pods up to date, 6 available, 6 old: 4 pods: Pending: 0/3 nodes are available: 3 nodes: Insufficient cpu [NoRoom]", e.Summary())
	pods := e.Waits[0].For[0].For[0]
	assert.Equal(t, 4, pods.Count)
	assert.Len(t, pods.Names, 3)
	assert.Equal(t, []string{"deployment/web"}, unfinished(t, s))
}

func TestWhatAUserHoldsBack(t *testing.T) {
	for _, c := range []struct {
		kind, patch, words string
		cause              explain.Cause
	}{
		{"Deployment", "{spec: {paused: true}}", "paused", explain.Paused},
		{"StatefulSet", "{spec: {updateStrategy: {rollingUpdate: {partition: 2}}}}", "partition 2 keeps 2 old pods", explain.Partition},
		{"StatefulSet", "{spec: {updateStrategy: {type: OnDelete, rollingUpdate: null}}}", "3 old pods", explain.OnDelete},
		{"DaemonSet", "{spec: {updateStrategy: {type: OnDelete, rollingUpdate: null}}}", "3 old pods", explain.OnDelete},
	} {
		t.Run(c.kind+"/"+string(c.cause), func(t *testing.T) {
			s, target := simtest.New(t), c.kind+"/web"
			s.Load(workload(c.kind, simtest.Workload{}))
			s.Pass(60)
			s.Do(s.Patch(target, c.patch))
			assert.Empty(t, unfinished(t, s))
			s.Do(s.SetImage(target, "app=web:v2"))
			s.Pass(120)
			expect(t, s, target, c.words, c.cause)
		})
	}
}

func TestASuspendedJob(t *testing.T) {
	s := simtest.New(t)
	s.Load(workload("Job", simtest.Workload{Spec: "suspend: true", Container: "command: [sleep, '20']"}))
	expect(t, s, "job/web", "suspended", explain.Suspended)
	s.Do(s.Patch("job/web", "{spec: {suspend: false}}"))
	s.Pass(10)
	expect(t, s, "job/web", "3 active", explain.Running)
	s.Pass(60)
	assert.Empty(t, unfinished(t, s))
}

func TestAJobThatBacksOffAndFails(t *testing.T) {
	s := simtest.New(t)
	s.Load(simtest.Workload{Kind: "Job", Name: "web", Spec: "backoffLimit: 1", Pod: "restartPolicy: Never", Container: `command: [sh, -c, "exit 3"]`}.YAML())
	s.Pass(6)
	expect(t, s, "job/web", "failure 1 in a row costs 10 s", explain.Crash, explain.BackOff)
	s.Pass(60)
	expect(t, s, "job/web", "BackoffLimitExceeded", explain.Crash, explain.Failed)
}

func TestOrderedReadyKeepsABrokenPodAfterAnUndo(t *testing.T) {
	s := simtest.New(t)
	s.Do(s.Behave(kubetick.Pods{Image: "web:bad"}, kubetick.PullFails()))
	s.Load(workload("StatefulSet", simtest.Workload{Image: "web:bad"}))
	s.Pass(60)
	expect(t, s, "sts/web", "OrderedReady creates the next only when", explain.Image)
	s.Do(s.SetImage("sts/web", "app=web:v1"))
	s.Pass(60)
	expect(t, s, "sts/web", "does not replace the old pod web-0", explain.Image, explain.OrderedReady)
	s.Do(s.Delete("pod/web-0"))
	s.Pass(60)
	assert.Empty(t, unfinished(t, s))
}

func TestANodeThatDiesUnderItsPods(t *testing.T) {
	for kind, w := range map[string]simtest.Workload{
		"Deployment":  {Spec: "strategy: {type: Recreate}"},
		"StatefulSet": {},
		"DaemonSet":   {},
		"Job":         {Spec: "podReplacementPolicy: Failed", Container: "command: [sleep, '60']"},
	} {
		t.Run(kind, func(t *testing.T) {
			s := simtest.New(t)
			s.Load(workload(kind, w))
			s.Pass(30)
			s.Do(s.FailNodes("node-2"))
			if kind != "Job" {
				s.Do(s.SetImage(kind+"/web", "app=web:v2"))
			}
			s.Pass(40)
			expect(t, s, kind+"/web", "node/node-2: its kubelet is silent", explain.NodeDown)
			if s.Pass(500); kind != "DaemonSet" {
				expect(t, s, kind+"/web", "terminating on a node that is down", explain.NodeDown)
			}
		})
	}
}

func TestADeadNodeStandsForThePodsThatItCannotStop(t *testing.T) {
	s := simtest.New(t)
	s.Load(workload("Deployment", simtest.Workload{}))
	s.Do(s.FailNodes("node-2"))
	s.Pass(600)
	assert.Equal(t, []string{"node/node-2"}, unfinished(t, s))
}

func TestADrainThatABudgetBlocks(t *testing.T) {
	for _, kind := range []string{"Deployment", "StatefulSet", "Job"} {
		t.Run(kind, func(t *testing.T) {
			s := simtest.New(t)
			s.Load(workload(kind, simtest.Workload{Container: "command: [sleep, '9999']"}), budget("minAvailable: 3"))
			s.Pass(30)
			s.Do(s.Drain("kubernetes.io/os=linux"))
			s.Pass(30)
			expect(t, s, "node/node-1", "poddisruptionbudget/web: allows no disruption: 3 of 3 pods are healthy, and it needs 3", explain.Budget)
			expect(t, s, "node/node-2", "its turn", explain.Draining)
		})
	}
}

func TestABudgetLeadsToThePodsThatItLacks(t *testing.T) {
	s := simtest.New(t, kubetick.WithNodes(1))
	s.Load(workload("Deployment", simtest.Workload{}), budget("minAvailable: 2"))
	s.Pass(30)
	s.Do(s.Drain("node-1"))
	s.Pass(60)
	expect(t, s, "node/node-1", "2 of 3 pods are healthy", explain.Budget, explain.Cordoned)
}

func TestARefusalIsForgottenOnceItIsOver(t *testing.T) {
	s := simtest.New(t)
	s.Do(s.Behave(kubetick.Pods{Image: "web:v1"}, kubetick.PullFails()))
	s.Load(workload("StatefulSet", simtest.Workload{Pod: "serviceAccountName: robot"}))
	s.Load("{apiVersion: v1, kind: ServiceAccount, metadata: {name: robot}}")
	s.Pass(60)
	expect(t, s, "sts/web", "cannot be pulled", explain.Image)
}

func TestAQuotaOnReplicaSets(t *testing.T) {
	s := simtest.New(t)
	s.Load("{apiVersion: v1, kind: ResourceQuota, metadata: {name: few}, spec: {hard: {count/replicasets.apps: 0}}}")
	s.Load(workload("Deployment", simtest.Workload{}))
	s.Pass(700)
	expect(t, s, "deploy/web", "cannot create a replica set: exceeded quota", explain.Quota)
}

func TestMinReadySeconds(t *testing.T) {
	s := simtest.New(t)
	s.Load(workload("Deployment", simtest.Workload{Spec: "minReadySeconds: 60"}))
	s.Pass(30)
	expect(t, s, "deploy/web", "3 pods ready, but not yet for minReadySeconds", explain.Starting)
}
