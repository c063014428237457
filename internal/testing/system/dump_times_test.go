package system_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	batchv1 "k8s.io/api/batch/v1"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/internal/testing/simtest"
)

// itemsOf dumps some kinds of a cluster. Its rules are in no object, so only the statuses show them.
func itemsOf(t *testing.T, s *simtest.Sim, kinds string) (items []string) {
	t.Helper()
	for _, obj := range s.All(kinds) {
		obj.GetObjectKind().SetGroupVersionKind(api.BuiltInKind(obj).GroupVersionKind)
		text, err := json.Marshal(obj)
		require.NoError(t, err)
		items = append(items, string(text))
	}
	return items
}

// copiesOf returns a cluster, a fork of it, and what it saves.
func copiesOf(t *testing.T, s *simtest.Sim) []*simtest.Sim {
	t.Helper()
	var file bytes.Buffer
	require.NoError(t, s.Save(&file))
	loaded, err := kubetick.Load(&file)
	require.NoError(t, err)
	fork, err := s.Fork()
	require.NoError(t, err)
	return []*simtest.Sim{s, simtest.Wrap(t, loaded), simtest.Wrap(t, fork)}
}

// webWith is a Deployment with more fields for its container and for its pod.
func webWith(container, pod string) string {
	return `apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: "web:1", ports: [{containerPort: 80}]` + container + `}]` + pod + "}"
}

func timeToReady(t *testing.T, s *simtest.Sim) time.Duration {
	t.Helper()
	require.Len(t, s.Pods("app=web"), 1)
	pod := s.Pods("app=web")[0]
	since, ready := pods.ReadySince(pod)
	require.True(t, ready)
	require.Zero(t, pod.Status.ContainerStatuses[0].RestartCount)
	return since.Sub(pod.CreationTimestamp.Time)
}

func probe(kind, settings string) string {
	return ", " + kind + "Probe: {tcpSocket: {port: 80}, " + settings + "}"
}

// slowWeb returns a dump of a Deployment whose web:1 containers have had some effects, and how long its pod took to get ready.
func slowWeb(t *testing.T, manifest string, effects ...kubetick.Effect) (dump []string, took time.Duration) {
	t.Helper()
	s := simtest.New(t)
	s.Do(s.Behave(kubetick.Pods{Image: "web:1"}, effects...))
	s.Do(s.Behave(kubetick.Pods{Container: "migrate"}, kubetick.ExitAfter(33*time.Second, 0)))
	s.Load(manifest)
	s.Pass(600)
	return itemsOf(t, s, "nodes,deployments,replicasets,pods"), timeToReady(t, s)
}

func TestNewPodsTakeAsLongToGetReadyAsTheDumpsDid(t *testing.T) {
	readiness, startup := probe("readiness", "initialDelaySeconds: 5"), probe("startup", "periodSeconds: 7, failureThreshold: 30")
	for name, c := range map[string]struct {
		container, pod string
		also           kubetick.Effect
	}{
		"readiness":            {readiness, "", kubetick.StartAfter(time.Second)},
		"three passes":         {probe("readiness", "periodSeconds: 4, successThreshold: 3"), "", kubetick.StartAfter(time.Second)},
		"startup":              {startup, "", kubetick.StartAfter(time.Second)},
		"all three":            {startup + readiness + probe("liveness", "periodSeconds: 2"), "", kubetick.StartAfter(time.Second)},
		"just live in time":    {readiness + probe("liveness", "initialDelaySeconds: 40, periodSeconds: 2"), "", kubetick.StartAfter(time.Second)},
		"live long before":     {readiness + probe("liveness", "periodSeconds: 2"), "", kubetick.LiveAfter(0)},
		"started long before":  {readiness + probe("startup", "periodSeconds: 1"), "", kubetick.LiveAfter(0)},
		"a slow pull and init": {readiness, ", initContainers: [{name: migrate, image: tool}]", kubetick.StartAfter(20 * time.Second)},
		"a sidecar":            {"", `, initContainers: [{name: proxy, image: "web:1", restartPolicy: Always` + startup + "}]", kubetick.StartAfter(time.Second)},
		"no probe":             {"", "", kubetick.ReadyAfter(time.Minute)},
	} {
		t.Run(name, func(t *testing.T) {
			dump, took := slowWeb(t, webWith(c.container, c.pod), kubetick.AnswerAfter(43*time.Second), c.also)
			require.Greater(t, took, 40*time.Second)
			for _, s := range copiesOf(t, simtest.New(t, dumpOf(dump...))) {
				s.Pass(600)
				require.Equal(t, took, timeToReady(t, s), "the dump's own pod stays ready")
				s.Do(s.SetImage("deployment/web", "app=web:2"))
				s.Pass(600)
				require.Equal(t, []string{"web:2"}, imagesOf(s, "web"))
				require.Equal(t, took, timeToReady(t, s))
			}
		})
	}
}

func TestADumpsTimeToGetReadyIsTheProgramsOwn(t *testing.T) {
	dump, _ := slowWeb(t, webWith(probe("readiness", "periodSeconds: 10"), ""), kubetick.AnswerAfter(45*time.Second))

	s := simtest.New(t, dumpOf(dump...))
	s.Load(webWith("", ""), "{apiVersion: v1, kind: Service, metadata: {name: web}, spec: {selector: {app: web}, ports: [{port: 80}]}}")
	s.Pass(40)
	require.Equal(t, time.Second, timeToReady(t, s))
	_, err := s.Request("web:80")
	require.ErrorIs(t, err, kubetick.ErrNoAnswer, "without its probe it is ready too soon")
	s.Pass(11)
	_, err = s.Request("web:80")
	require.NoError(t, err)

	for _, effect := range []kubetick.Effect{kubetick.AnswerAfter(0), kubetick.ReadyAfter(0)} {
		s = simtest.New(t, dumpOf(dump...))
		s.Do(s.Behave(kubetick.Pods{}, effect))
		s.Do(s.RolloutRestart("deployment/web"))
		s.Pass(60)
		require.Equal(t, time.Second, timeToReady(t, s))
	}
}

func TestAPodThatBecameReadyAgainSaysNothingOfItsStart(t *testing.T) {
	s := simtest.New(t)
	s.Do(s.Behave(kubetick.Pods{}, kubetick.ReadyAfter(time.Hour)))
	s.Load(webWith(probe("readiness", "periodSeconds: 10"), ""))
	s.Pass(7200)
	s = simtest.New(t, dumpOf(itemsOf(t, s, "nodes,deployments,replicasets,pods")...))
	s.Do(s.RolloutRestart("deployment/web"))
	s.Pass(60)
	require.Equal(t, time.Second, timeToReady(t, s))
}

func TestNewJobsRunAsLongAsTheDumpsDid(t *testing.T) {
	cron := func(container string) string {
		return `{apiVersion: batch/v1, kind: CronJob, metadata: {name: etl}, spec: {schedule: "0 * * * *",
			jobTemplate: {spec: {completions: 4, parallelism: 2, template: {spec: {restartPolicy: Never, containers: [{name: c, ` + container + `}]}}}}}}`
	}
	original := simtest.New(t)
	original.Load(cron("image: etl"))
	original.Pass(3000)
	for _, minutes := range []time.Duration{11, 25, 12} {
		original.Do(original.Behave(kubetick.Pods{}, kubetick.ExitAfter(minutes*time.Minute, 0)))
		original.Pass(3660)
	}
	const twoWaves = 2 * (12*time.Minute + 2*time.Second)
	for _, kinds := range []string{"cronjobs,jobs,pods", "cronjobs,jobs", "cronjobs,pods"} {
		for container, want := range map[string]time.Duration{`image: "etl:2"`: twoWaves, `image: etl, command: [sleep, "58"]`: 2 * time.Minute} {
			t.Run(fmt.Sprint(kinds, " ", container), func(t *testing.T) {
				s := simtest.New(t, dumpOf(itemsOf(t, original, "nodes,"+kinds)...))
				s.Load(cron(container))
				s.Do(s.CreateJobFrom("cronjob/etl", "now"))
				s.Pass(1800)
				status := simtest.Get[batchv1.Job](s, "now").Status
				require.Equal(t, want, status.CompletionTime.Sub(status.StartTime.Time))
			})
		}
	}
}
