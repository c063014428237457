package system_test

import (
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/clock"
	"github.com/kubetick/kubetick/internal/testing/simtest"
	"github.com/kubetick/kubetick/journal"
)

func TestAdmissionSeesLoopsWritesAndMayRead(t *testing.T) {
	s := simtest.New(t)
	s.Load("{apiVersion: v1, kind: ConfigMap, metadata: {name: policy}, data: {team: shop}}")
	require.NoError(t, s.AddAdmission(func(c *kubetick.Cluster) api.Admission {
		return api.Admission{
			Name: "teams.example.com", Kind: api.Pods,
			Mutate: func(obj, _ kubetick.Object, _ api.Options) (kubetick.Object, error) {
				policy, err := kubetick.Get[corev1.ConfigMap](c, "policy")
				if err == nil {
					obj.GetLabels()["team"] = policy.Data["team"]
				}
				return obj, err
			},
			Validate: func(obj, _ kubetick.Object, _ api.Options) error {
				if obj == nil {
					return errors.New("pods are for ever")
				}
				return nil
			},
		}
	}))
	other := fork(t, s)
	other.Do(other.Patch("cm/policy", "data: {team: lab}"))
	for team, sim := range map[string]*simtest.Sim{"shop": s, "lab": other} {
		sim.Load(workload{Name: "web", Spec: "replicas: 2"}.YAML())
		require.Len(t, sim.Pods("team="+team), 2)
		assert.NotContains(t, sim.All("rs")[0].GetLabels(), "team")
	}
	err := s.Delete("pod/" + s.Pods("")[0].Name)
	assert.True(t, apierrors.IsForbidden(err))
	require.EqualError(t, err, `admission webhook "teams.example.com" denied the request: pods are for ever`)
}

func TestACheckStopsTime(t *testing.T) {
	s := simtest.New(t)
	start, broken := s.Now(), errors.New("a pod runs")
	stop := s.AfterEachStep(func(*kubetick.Step) error {
		if running, _ := s.List("pods", kubetick.Fields("status.phase=Running")); len(running) > 0 {
			return broken
		}
		return nil
	})
	s.Load(workload{Name: "web"}.YAML())
	require.ErrorIs(t, s.Advance(time.Hour), broken)
	assert.Equal(t, time.Second, s.Now().Sub(start))
	stop()
	s.Pass(1)
}

func TestTurnsAndPanics(t *testing.T) {
	s := simtest.New(t)
	s.ChooseTurns(func(loops []string) int { return len(loops) - 1 })
	require.NoError(t, s.AddLoop("eager", func(c *kubetick.Cluster) kubetick.Loop {
		return kubetick.Loop{For: "deployments", Reconcile: func(key kubetick.Key) (time.Duration, error) {
			assert.NoError(t, c.Label("deploy/"+key.Name, "seen=yes"))
			panic("oh no")
		}}
	}))
	require.NoError(t, s.ApplyYAML([]byte(workload{Name: "web"}.YAML())))
	require.ErrorContains(t, s.Settle(), "eager panicked while reconciling deployment.apps default/web: oh no\nlast writes:\n  eager: Labelled web: seen=yes")
	assert.Empty(t, s.All("replicasets"), "the user's loop went first")
}

// In a bubble, the wait before a refusal takes no real time.
func TestATraceMayReadButNotWrite(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := simtest.New(t)
		traced := 0
		stop := s.Trace(func(*journal.Record) {
			traced += len(s.All("deployments"))
			assert.ErrorContains(t, s.Scale("deploy/web", 9), "cannot write from inside")
			assert.ErrorIs(t, s.Tick(), clock.ErrNested)
		})
		s.Load(workload{Name: "web"}.YAML())
		stop()
		s.Pass(1)
		assert.Equal(t, 4, traced)
	})
}

func TestNewcomersMistakesAreNamed(t *testing.T) {
	s := simtest.New(t)
	s.Load(workload{Name: "web", Spec: "paused: true"}.YAML(), workload{Kind: "Job", Name: "j", Spec: "backoffLimit: 0", Pod: "restartPolicy: Never", Container: "command: [sh, -c, exit 1]"}.YAML())
	second := func(_ any, err error) error { return err }
	for want, err := range map[string]error{
		"is nil":               errors.Join(second(kubetick.New(nil)), s.Delete("deploy/web", nil), s.RunUntil(0, nil), s.AddLoop("x", nil), second(s.List("pods", nil))),
		"count is at least 1":  second(s.AddNodes(kubetick.Nodes{Zone: "a"})),
		"plain quantity":       second(s.AddNodes(kubetick.Nodes{Count: 1, Memory: "16GB"})),
		`so write "web"`:       second(kubetick.Get[corev1.Pod](s.Cluster, "pod/web")),
		"is one object":        second(s.Table("deploy/web")),
		"use PatchAs":          s.Patch("deploy/web", "[{op: remove, path: /spec/paused}]"),
		`is spelt "cpu"`:       s.SetLoad("deploy/web", "CPU", kubetick.Constant("1")),
		"exit-code is 300":     s.Behave(kubetick.Pods{}, kubetick.ExitAfter(0, 300)),
		"deploy/web is paused": s.AwaitRollout("deploy/web", time.Minute),
		"job/j failed: Job has reached the specified backoff limit": s.AwaitJob("job/j", time.Minute),
	} {
		assert.ErrorContains(t, err, want)
	}
}

func TestALaterResultDoesNotCancelAWakeUp(t *testing.T) {
	s := simtest.New(t)
	start := s.Now()
	var runs []time.Duration
	require.NoError(t, s.AddLoop("patient", func(c *kubetick.Cluster) kubetick.Loop {
		return kubetick.Loop{For: "secrets", Reconcile: func(key kubetick.Key) (time.Duration, error) {
			if runs = append(runs, c.Now().Sub(start)); len(runs) == 1 {
				return time.Minute, c.Label("secret/"+key.Name, "seen=yes")
			}
			return 0, nil
		}}
	}))
	s.Load("{apiVersion: v1, kind: Secret, metadata: {name: s}}")
	s.Pass(3600)
	assert.Equal(t, []time.Duration{0, 0, time.Minute}, runs)
}

func TestAValidatorIsAskedAboutAnUpdateThatChangesNothing(t *testing.T) {
	s := simtest.New(t)
	s.Load("{apiVersion: v1, kind: ConfigMap, metadata: {name: policy}}")
	require.NoError(t, s.AddAdmission(func(*kubetick.Cluster) api.Admission {
		return api.Admission{Name: "sealed", Kind: api.ConfigMaps, Validate: func(_, _ kubetick.Object, _ api.Options) error { return errors.New("no") }}
	}))
	assert.True(t, apierrors.IsForbidden(kubetick.Edit(s.Cluster, "policy", func(*corev1.ConfigMap) {})))
}
