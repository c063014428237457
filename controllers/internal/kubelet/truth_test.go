package kubelet_test

import (
	"bytes"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/testing/simtest"
)

func TestAPodWithNoProbeIsReadyBeforeItAnswers(t *testing.T) {
	for probe, early := range map[string]error{"": kubetick.ErrNoAnswer, "readinessProbe: {periodSeconds: 1, tcpSocket: {port: 80}}": kubetick.ErrNoEndpoints} {
		s := simtest.New(t)
		s.Do(s.Behave(kubetick.Pods{}, kubetick.AnswerAfter(20*time.Second), kubetick.HangAfter(time.Minute)))
		s.Load(simtest.Workload{Name: "web", Container: probe}.YAML(), "{apiVersion: v1, kind: Service, metadata: {name: web}, spec: {selector: {app: web}, ports: [{port: 80}]}}")
		after := func(seconds int) error {
			s.Pass(seconds)
			_, err := s.Request("web")
			return err
		}
		require.ErrorIs(t, after(20), early)
		require.NoError(t, after(1))
		require.ErrorIs(t, after(40), kubetick.ErrNoAnswer)
	}
}

func TestANodeKeepsItsImages(t *testing.T) {
	for container, want := range map[string]string{
		"":                        "0:ContainerCreating 1:Running+ready",
		"imagePullPolicy: Never":  "0:ContainerCreating 1:Running+ready",
		"imagePullPolicy: Always": "0:ContainerCreating 1:ErrImagePull 2:ImagePullBackOff",
	} {
		s := simtest.New(t, kubetick.WithNodes(1))
		s.Load(simtest.Workload{Kind: "Pod", Name: "first"}.YAML())
		s.Pass(2)
		s.Do(s.Delete("pod/first"))
		s.Do(s.Behave(kubetick.Pods{}, kubetick.PullFails()))
		s.Load(simtest.Workload{Kind: "Pod", Name: "p", Container: container}.YAML())
		assert.Equal(t, want, life(s, 30), container)
	}
}

func TestEventsOfAStart(t *testing.T) {
	s := start(t, simtest.Workload{})
	s.Pass(2)
	s.ExpectEvents("Pod", "Pulling Pulled Created Started", `
		p Normal Created: Created container: app
		p Normal Pulled: Successfully pulled image "web:v1" in 0s (0s including waiting)
		p Normal Pulling: Pulling image "web:v1"
		p Normal Started: Started container app`)
}

func TestAStuckPodKeepsItsEvents(t *testing.T) {
	s := start(t, simtest.Workload{Annotations: "kubetick.io/pull: fail", Container: `lifecycle: {preStop: {exec: {command: ["false"]}}}`})
	s.Do(s.Advance(3 * time.Hour))
	s.ExpectEvents("Pod", "Scheduled Failed BackOff", `
		p Normal BackOff: Back-off pulling image "web:v1"
		p Warning Failed: Error: ErrImagePull
		p Warning Failed: Error: ImagePullBackOff
		p Warning Failed: Failed to pull image "web:v1": not found`)
	s.Do(s.Patch("pod/p", "metadata: {annotations: {kubetick.io/pull: ok}}"))
	s.Pass(400)
	s.Do(s.Delete("pod/p"))
	s.ExpectEvents("Pod", "Failed BackOff FailedPreStopHook", "p Warning FailedPreStopHook: PreStopHook failed")
}

func TestSidecarsStopLastAndInReverse(t *testing.T) {
	s := simtest.New(t)
	s.Do(s.Behave(kubetick.Pods{Image: "*"}, kubetick.StopAfter(3*time.Second)))
	s.Load(simtest.Workload{Kind: "Pod", Name: "p", Pod: "initContainers: [{name: a, image: a, restartPolicy: Always}, {name: b, image: b, restartPolicy: Always}]"}.YAML())
	s.Do(s.Patch("pod/p", "metadata: {finalizers: [example.com/look]}"))
	s.Pass(10)
	deleted := s.Now()
	s.Do(s.Delete("pod/p"))
	s.Pass(30)
	status, took := simtest.Get[corev1.Pod](s, "p").Status, map[string]float64{}
	for _, c := range append(status.InitContainerStatuses, status.ContainerStatuses...) {
		took[c.Name] = c.State.Terminated.FinishedAt.Sub(deleted).Seconds()
	}
	assert.Equal(t, map[string]float64{"app": 3, "b": 6, "a": 9}, took)
}

func TestALifeGoesOnFromASaveAtAnySecond(t *testing.T) {
	const seconds = 90
	pod := simtest.Workload{
		Annotations: "kubetick.io/answer-after: 4s, kubetick.io/hang-after: 12s, kubetick.io/stop-after: 3s",
		Pod:         "initContainers: [{name: setup, image: setup}]",
		Container: "readinessProbe: {periodSeconds: 2, successThreshold: 2, tcpSocket: {port: 80}}, livenessProbe: {periodSeconds: 3, tcpSocket: {port: 80}}, " +
			"lifecycle: {postStart: {sleep: {seconds: 2}}, preStop: {sleep: {seconds: 2}}}",
	}
	whole := start(t, pod)
	whole.Pass(seconds)
	want := simtest.Get[corev1.Pod](whole, "p")
	require.Greater(t, want.Status.ContainerStatuses[0].RestartCount, int32(1))

	s := start(t, pod)
	for range seconds {
		var file bytes.Buffer
		s.Do(s.Save(&file))
		c, err := kubetick.Load(&file)
		require.NoError(t, err)
		s = simtest.Wrap(t, c)
		s.Pass(1)
	}
	assert.Equal(t, want, simtest.Get[corev1.Pod](s, "p"))
}
