package kubelet_test

import (
	"bytes"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/explain"
	"github.com/kubetick/kubetick/internal/testing/simtest"
	"github.com/kubetick/kubetick/kubeclient"
)

const modest = "resources: {requests: {cpu: 500m, memory: 100Mi}, limits: {memory: 200Mi}}"

func resize(t *testing.T, s *simtest.Sim, resources string) {
	patch := fmt.Appendf(nil, `{"spec": {"containers": [{"name": "app", "resources": %s}]}}`, resources)
	_, err := kubeclient.Clientset(s.Cluster).CoreV1().Pods("default").Patch(t.Context(), "p", types.StrategicMergePatchType, patch, metav1.PatchOptions{}, "resize")
	require.NoError(t, err)
	s.Do(s.Settle())
}

// sized returns the CPU request and the memory limit that are in force, and why a resize is not done.
func sized(s *simtest.Sim) string {
	status := simtest.Get[corev1.Pod](s, "p").Status
	has, first := status.ContainerStatuses[0].Resources, status.Conditions[0]
	text := fmt.Sprint(has.Requests.Cpu(), " ", has.Limits.Memory())
	if first.Type != corev1.PodReadyToStartContainers {
		text += fmt.Sprintf(" %s %s: %s", first.Type, first.Reason, first.Message)
	}
	return text
}

// The two messages are those of a real kubelet with two CPUs.
func TestAResizeWaitsForRoom(t *testing.T) {
	s := simtest.New(t, kubetick.WithNodeGroups(kubetick.Nodes{Count: 1, CPU: "2"}))
	other := simtest.Workload{Kind: "Pod", Name: "other", Container: modest}
	s.Load(simtest.Workload{Kind: "Pod", Name: "p", Container: modest}.YAML(), other.YAML())
	s.Pass(5)
	resize(t, s, `{"requests": {"cpu": "100"}}`)
	assert.Equal(t, "500m 200Mi PodResizePending Infeasible: Node didn't have enough capacity: cpu, requested: 100000, capacity: 2000", sized(s))
	resize(t, s, `{"requests": {"cpu": "1900m"}}`)
	assert.Equal(t, "500m 200Mi PodResizePending Deferred: Node didn't have enough resource: cpu, requested: 1900, used: 500, capacity: 2000", sized(s))

	why, err := s.Why("pod/p")
	require.NoError(t, err)
	assert.Equal(t, []explain.Cause{explain.Resize}, why.Causes())

	s.Do(s.Delete("pod/other"))
	assert.Equal(t, "0:Running+ready", life(s, 5))
	assert.Equal(t, "1900m 200Mi", sized(s))
	s.ExpectEvents("Pod", "ResizeCompleted", "p Normal ResizeCompleted: Pod resize completed")

	s.Load(other.YAML())
	s.Pass(5)
	assert.Empty(t, simtest.Get[corev1.Pod](s, "other").Spec.NodeName)
	resize(t, s, `{"requests": {"cpu": "1"}}`)
	assert.NotEmpty(t, simtest.Get[corev1.Pod](s, "other").Spec.NodeName)
}

func TestAResizeRestartsOnlyByItsPolicy(t *testing.T) {
	s := start(t, simtest.Workload{Container: modest + ", resizePolicy: [{resourceName: memory, restartPolicy: RestartContainer}]"})
	s.Pass(5)
	resize(t, s, `{"requests": {"cpu": "1"}}`)
	assert.Equal(t, "0:Running+ready", life(s, 5))
	resize(t, s, `{"limits": {"memory": "1Gi"}}`)
	assert.Equal(t, "0:Running+ready 1:Running+ready#1", life(s, 60))
	assert.Equal(t, "1 1Gi", sized(s))
	s.ExpectEvents("Pod", "Killing", "p Normal Killing: Container app resize requires restart")
}

func TestAMemoryLimitIsNotLoweredUnderTheUse(t *testing.T) {
	s := start(t, simtest.Workload{Annotations: "kubetick.io/memory: 150Mi", Container: modest})
	s.Pass(5)
	resize(t, s, `{"limits": {"memory": "128Mi"}}`)
	assert.Equal(t, "0:Running+ready", life(s, 100))
	assert.Contains(t, sized(s), "500m 200Mi PodResizeInProgress Error: cannot decrease memory limits")
	s.Do(s.Patch("pod/p", "metadata: {annotations: {kubetick.io/memory: 120Mi}}"))
	assert.Equal(t, "0:Running+ready", life(s, 5))
	assert.Equal(t, "500m 128Mi", sized(s))
}

func TestUseAboveTheMemoryLimitKillsUntilTheLimitIsRaised(t *testing.T) {
	s := start(t, simtest.Workload{Annotations: "kubetick.io/memory: 201Mi", Container: modest})
	assert.Equal(t, "0:ContainerCreating 1:Running+ready 2:OOMKilled 3:CrashLoopBackOff#1", life(s, 9))
	end := simtest.Get[corev1.Pod](s, "p").Status.ContainerStatuses[0].LastTerminationState.Terminated
	assert.Equal(t, "OOMKilled 137", fmt.Sprint(end.Reason, " ", end.ExitCode))
	resize(t, s, `{"limits": {"memory": "201Mi"}}`)
	assert.Equal(t, "0:CrashLoopBackOff#1 13:Running+ready#2", life(s, 600))
}

func TestAShareOfALoadKillsAsItPassesTheLimit(t *testing.T) {
	s := simtest.New(t)
	s.Load(simtest.Workload{Name: "web", Spec: "replicas: 4", Container: modest}.YAML())
	s.Pass(5)
	s.Do(s.SetLoad("deployment/web", "memory", kubetick.Ramps(kubetick.At(0, "0"), kubetick.At(1000*time.Second, "1000Mi"), kubetick.At(1100*time.Second, "0"))))
	s.Pass(800)
	assert.EqualValues(t, 4, readyReplicas(s))
	s.Pass(100)
	assert.Zero(t, readyReplicas(s))
	why, err := s.Why("deployment/web")
	require.NoError(t, err)
	assert.Equal(t, []explain.Cause{explain.Crash}, why.Causes())
	assert.Contains(t, why.String(), "OOMKilled")
	s.Pass(1000)
	assert.EqualValues(t, 4, readyReplicas(s))
}

func TestALostPodCanTakeTheOthersOutOfMemory(t *testing.T) {
	s := simtest.New(t)
	s.Load(simtest.Workload{Name: "web", Spec: "replicas: 4", Container: modest}.YAML())
	s.Do(s.Patch("deployment/web", "metadata: {annotations: {kubetick.io/memory: 700Mi}}"))
	s.Pass(100)
	assert.EqualValues(t, 4, readyReplicas(s))
	s.Do(s.Scale("deployment/web", 3))
	s.Pass(5)
	assert.Zero(t, readyReplicas(s))
}

func TestPodsThatStartInTurnAreNotKilledForTheOthersShare(t *testing.T) {
	s := simtest.New(t)
	s.Load(simtest.Workload{Kind: "StatefulSet", Name: "db", Spec: "replicas: 6", Container: modest}.YAML())
	s.Do(s.SetLoad("statefulset/db", "memory", kubetick.Constant("1100Mi")))
	s.Pass(60)
	assert.EqualValues(t, 6, simtest.Get[appsv1.StatefulSet](s, "db").Status.ReadyReplicas)

	var file bytes.Buffer
	s.Do(s.Save(&file))
	c, err := kubetick.Load(&file)
	require.NoError(t, err)
	s = simtest.Wrap(t, c)
	s.Do(s.Delete("pod/db-3"))
	assert.Zero(t, simtest.Get[appsv1.StatefulSet](s, "db").Status.ReadyReplicas)
}

func readyReplicas(s *simtest.Sim) int32 {
	return simtest.Get[appsv1.Deployment](s, "web").Status.ReadyReplicas
}
