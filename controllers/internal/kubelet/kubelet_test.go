package kubelet_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/internal/object/table"
	"github.com/kubetick/kubetick/internal/testing/simtest"
)

// life runs a pod second by second, and returns each change in what kubectl would show.
func life(s *simtest.Sim, seconds int) string {
	var changes []string
	last := ""
	for second := 0; second <= seconds; second++ {
		state := "gone"
		if pod, err := kubetick.Get[corev1.Pod](s.Cluster, "p"); err == nil {
			if state = table.PodStatus(pod); pods.Ready(pod) {
				state += "+ready"
			}
			if n := pod.Status.ContainerStatuses[0].RestartCount; n > 0 {
				state += fmt.Sprint("#", n)
			}
		}
		if state != last {
			changes, last = append(changes, fmt.Sprint(second, ":", state)), state
		}
		s.Pass(1)
	}
	return strings.Join(changes, " ")
}

func start(t *testing.T, pod simtest.Workload) *simtest.Sim {
	s := simtest.New(t)
	pod.Kind, pod.Name = "Pod", "p"
	s.Load(pod.YAML())
	return s
}

// The recorded lives allow a few seconds either way, and these pin the second.
func TestAPodsLife(t *testing.T) {
	const (
		creating = "0:ContainerCreating "
		tcp      = "tcpSocket: {port: 80}"
		never    = "restartPolicy: Never"
		setup    = "{name: setup, image: setup}"
	)
	for name, test := range map[string]struct {
		pod     simtest.Workload
		seconds int
		want    string
	}{
		"plain":        {simtest.Workload{}, 5, creating + "1:Running+ready"},
		"slow":         {simtest.Workload{Annotations: "kubetick.io/start-after: 3s, kubetick.io/ready-after: 4s"}, 9, creating + "3:Running 7:Running+ready"},
		"bad image":    {simtest.Workload{Annotations: "kubetick.io/pull: fail"}, 400, creating + "1:ErrImagePull 2:ImagePullBackOff"},
		"runs once":    {simtest.Workload{Pod: never}, 5, creating + "1:Running+ready 2:Completed"},
		"script":       {simtest.Workload{Pod: never, Container: `command: [sh, -c, "date; sleep 3 && echo done; sleep 2; exit 7; sleep 9; echo never"]`}, 9, creating + "1:Running+ready 6:Error"},
		"not a script": {simtest.Workload{Container: `command: [sh, -c, "while true; do sleep 1; done; exit 1"]`}, 9, creating + "1:Running+ready"},
		"on failure":   {simtest.Workload{Pod: "restartPolicy: OnFailure", Container: "command: [sleep, '2']"}, 9, creating + "1:Running+ready 3:Completed"},
		"back-off": {simtest.Workload{Annotations: `kubetick.io/run-for: 0s, kubetick.io/exit-code: "1"`}, 960, creating + "1:Error 2:CrashLoopBackOff#1 " +
			"15:CrashLoopBackOff#2 41:CrashLoopBackOff#3 88:CrashLoopBackOff#4 175:CrashLoopBackOff#5 342:CrashLoopBackOff#6 649:CrashLoopBackOff#7 956:CrashLoopBackOff#8"},
		"long runs never back off": {simtest.Workload{Annotations: "kubetick.io/run-for: 10m"}, 1300, creating + "1:Running+ready 601:Completed 602:Running+ready#1 1201:Completed#1 1202:Running+ready#2"},
		"a second less does": {
			simtest.Workload{Annotations: "kubetick.io/run-for: 599s"},
			1220, creating + "1:Running+ready 600:Completed 601:Running+ready#1 1199:CrashLoopBackOff#1 1212:Running+ready#2",
		},
		"init containers": {simtest.Workload{Pod: "initContainers: [" + setup + ", {name: more, image: more}]"}, 5, "0:Init:0/2 2:Init:1/2 3:PodInitializing 4:Running+ready"},
		"sidecar starts first and stops last": {
			simtest.Workload{Pod: never + ", initContainers: [{name: proxy, image: proxy, restartPolicy: Always, startupProbe: {initialDelaySeconds: 4, " + tcp + "}}]"},
			15, "0:Init:0/1 10:PodInitializing 12:Completed",
		},
		"readiness probe": {
			simtest.Workload{Annotations: "kubetick.io/ready-after: 12s", Container: "readinessProbe: {initialDelaySeconds: 5, successThreshold: 2, " + tcp + "}"},
			40, creating + "1:Running 32:Running+ready",
		},
		"a hang loses readiness, then the container": {
			simtest.Workload{Annotations: "kubetick.io/hang-after: 25s", Container: "readinessProbe: {periodSeconds: 2, " + tcp + "}, livenessProbe: {" + tcp + "}"},
			60, creating + "1:Running+ready 32:Running 52:Running+ready#1",
		},
		"liveness kills a slow starter": {
			simtest.Workload{Annotations: "kubetick.io/live-after: 45s, kubetick.io/ready-after: 45s", Container: "livenessProbe: {" + tcp + "}"},
			70, creating + "1:Running 31:Running#1 61:Running#2",
		},
		"a startup probe protects it": {
			simtest.Workload{Annotations: "kubetick.io/live-after: 45s", Container: "livenessProbe: {" + tcp + "}, startupProbe: {failureThreshold: 30, " + tcp + "}"},
			400, creating + "1:Running 50:Running+ready",
		},
		"a probe that is false": {simtest.Workload{Container: `readinessProbe: {exec: {command: ["false"]}}`}, 100, creating + "1:Running"},
		"active deadline":       {simtest.Workload{Pod: "activeDeadlineSeconds: 5"}, 9, creating + "1:Running+ready 5:Error"},
	} {
		assert.Equal(t, test.want, life(start(t, test.pod), test.seconds), name)
	}
}

func TestStopping(t *testing.T) {
	for name, test := range map[string]struct {
		pod        simtest.Workload
		took, code int
	}{
		"at once":     {simtest.Workload{}, 0, 143},
		"slowly":      {simtest.Workload{Annotations: "kubetick.io/stop-after: 8s"}, 8, 143},
		"killed":      {simtest.Workload{Annotations: "kubetick.io/stop-after: never", Pod: "terminationGracePeriodSeconds: 16"}, 16, 137},
		"with a hook": {simtest.Workload{Annotations: "kubetick.io/stop-after: 1s", Container: "lifecycle: {preStop: {sleep: {seconds: 5}}}"}, 6, 143},
	} {
		s := start(t, test.pod)
		s.Do(s.Patch("pod/p", "metadata: {finalizers: [example.com/look]}"))
		s.Pass(3)
		deleted := s.Now()
		s.Do(s.Delete("pod/p"))
		s.Pass(60)
		pod := simtest.Get[corev1.Pod](s, "p")
		end := pod.Status.ContainerStatuses[0].State.Terminated
		assert.Equal(t, []int{test.took, test.code}, []int{int(end.FinishedAt.Sub(deleted).Seconds()), int(end.ExitCode)}, name)
		assert.Equal(t, corev1.PodFailed, pod.Status.Phase, name)
	}
}

func TestRules(t *testing.T) {
	s := simtest.New(t)
	s.Do(s.Behave(kubetick.Pods{Image: "set*"}, kubetick.CrashAfter(time.Second)))
	s.Do(s.Behave(kubetick.Pods{Container: "setup", Attempts: []int{3}}, kubetick.ExitAfter(2*time.Second, 0)))
	s.Do(s.Behave(kubetick.Pods{Labels: "app=p"}, kubetick.ReadyAfter(time.Second), kubetick.PullFails()))
	s.Load(simtest.Workload{Kind: "Pod", Name: "p", Pod: "initContainers: [{name: setup, image: 'setup:1'}]"}.YAML())
	assert.Equal(t, "0:Init:0/1 2:Init:Error 3:Init:CrashLoopBackOff 16:Init:0/1 18:ErrImagePull 19:ImagePullBackOff", life(s, 20))
	s.Do(s.Behave(kubetick.Pods{Image: "web:v1"}, kubetick.PullWorks()))
	assert.Equal(t, "0:ImagePullBackOff 10:Running 11:Running+ready", life(s, 15))

	require.ErrorContains(t, s.Behave(kubetick.Pods{Chance: 2}, kubetick.PullFails()), "from 0 to 1")
	require.ErrorContains(t, s.Behave(kubetick.Pods{}, kubetick.StartAfter(-time.Second)), "must be a duration")
	require.ErrorContains(t, s.Behave(kubetick.Pods{}), "at least one effect")
}

func TestChanceFollowsTheSeed(t *testing.T) {
	failing := func(seed uint64) (names []string) {
		s := simtest.New(t, kubetick.WithSeed(seed))
		s.Do(s.Behave(kubetick.Pods{Chance: 0.25}, kubetick.PullFails()))
		s.Load(simtest.Workload{Name: "web", Spec: "replicas: 300"}.YAML())
		s.Pass(5)
		for _, pod := range s.Pods("app=web") {
			if !pods.Ready(pod) {
				names = append(names, pod.Name)
			}
		}
		return names
	}
	assert.InDelta(t, 75, len(failing(1)), 25)
	assert.Equal(t, failing(1), failing(1))
}

func TestAFailedInitContainerFailsAPodThatNeverRestarts(t *testing.T) {
	s := simtest.New(t)
	s.Do(s.Behave(kubetick.Pods{Container: "setup"}, kubetick.CrashAfter(time.Second)))
	s.Load(simtest.Workload{Kind: "Pod", Name: "p", Pod: "restartPolicy: Never, initContainers: [{name: setup, image: setup}]"}.YAML())
	assert.Equal(t, "0:Init:0/1 2:Init:Error", life(s, 9))
	assert.Equal(t, corev1.PodFailed, simtest.Get[corev1.Pod](s, "p").Status.Phase)
}

func TestSeveralContainers(t *testing.T) {
	s := simtest.New(t)
	s.Do(s.Behave(kubetick.Pods{Image: "log"}, kubetick.ReadyAfter(5*time.Second)))
	s.Load("{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: app, image: web}, {name: log, image: log}]}}")
	s.Pass(2)
	s.ExpectTable("pods", "NAME READY STATUS RESTARTS AGE\n p 1/2 Running 0 2s")
	assert.Equal(t, "containers with unready status: [log]", pods.Condition(simtest.Get[corev1.Pod](s, "p"), corev1.PodReady).Message)
	s.Do(s.SetImage("pod/p", "app=web:next"))
	s.Pass(4)
	s.ExpectTable("pods", "NAME READY STATUS RESTARTS AGE\n p 2/2 Running 1 (4s ago) 6s")
}

func TestReadinessGate(t *testing.T) {
	s := start(t, simtest.Workload{Pod: "readinessGates: [{conditionType: example.com/balanced}]"})
	assert.Equal(t, "0:ContainerCreating 1:Running", life(s, 5))
	pod := simtest.Get[corev1.Pod](s, "p")
	pod.Status.Conditions = append(pod.Status.Conditions, corev1.PodCondition{Type: "example.com/balanced", Status: corev1.ConditionTrue})
	_, err := kubetick.UpdateStatus(s.Cluster, pod)
	s.Do(err)
	assert.Equal(t, "0:Running+ready", life(s, 1))
}

func TestAMissingKeyHoldsAContainer(t *testing.T) {
	s := start(t, simtest.Workload{Container: "env: [{name: A, valueFrom: {secretKeyRef: {name: s, key: a}}}]"})
	s.Pass(1)
	s.Load("{apiVersion: v1, kind: Secret, metadata: {name: s}}")
	s.Pass(13)
	s.ExpectEvents("Pod", "Failed", `
		p Warning Failed: Error: couldn't find key a in Secret default/s
		p Warning Failed: Error: secret "s" not found`)
	s.Do(s.Patch("secret/s", "stringData: {a: b}"))
	assert.Equal(t, "0:CreateContainerConfigError 13:Running+ready", life(s, 20))
}

func TestEachPodHasItsOwnAddress(t *testing.T) {
	s := simtest.New(t)
	s.Load(simtest.Workload{Name: "web", Spec: "replicas: 300"}.YAML(), simtest.Workload{Kind: "Pod", Name: "p", Pod: "hostNetwork: true"}.YAML())
	s.Pass(1)
	addresses := map[string]bool{}
	for _, pod := range s.Pods("app=web") {
		addresses[pod.Status.PodIP] = true
	}
	assert.Len(t, addresses, 300)
	onHost := simtest.Get[corev1.Pod](s, "p")
	assert.Equal(t, simtest.Get[corev1.Node](s, onHost.Spec.NodeName).Status.Addresses[0].Address, onHost.Status.PodIP)
}

func TestStatusesThatUsersWrite(t *testing.T) {
	for want, state := range map[string]corev1.ContainerState{
		"0:Running+ready#1": {Terminated: &corev1.ContainerStateTerminated{ExitCode: 137, Reason: "OOMKilled"}},
		"0:Running+ready":   {Running: &corev1.ContainerStateRunning{}},
	} {
		s := start(t, simtest.Workload{})
		s.Pass(2)
		pod := simtest.Get[corev1.Pod](s, "p")
		pod.Status.ContainerStatuses[0].State = state
		_, err := kubetick.UpdateStatus(s.Cluster, pod)
		s.Do(err)
		assert.Equal(t, want, life(s, 5))
	}
}
