package system_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"

	"github.com/kubetick/kubetick/internal/testing/simtest"
)

func startSet(t *testing.T, kind, spec string) *simtest.Sim {
	s := simtest.New(t)
	s.Load(simtest.Workload{Kind: kind, Name: "web", Spec: spec}.YAML())
	s.Pass(5)
	return s
}

func revisionNumbers(t *testing.T, s *simtest.Sim, target string) (kept []int64) {
	history, err := s.RolloutHistory(target)
	require.NoError(t, err)
	for _, r := range history {
		kept = append(kept, r.Number)
	}
	return kept
}

func TestARevisionsDataIsThePatchThatKubectlApplies(t *testing.T) {
	s := startSet(t, "StatefulSet", "")
	first := s.All("controllerrevisions")[0].(*appsv1.ControllerRevision)
	template := simtest.Get[appsv1.StatefulSet](s, "web").Spec.Template
	s.Do(s.Patch("sts/web", "spec: {template: {spec: {containers: [{name: extra, image: proxy}]}}}"))
	s.Do(s.Patch("sts/web", string(first.Data.Raw)))
	assert.Equal(t, template.Spec, simtest.Get[appsv1.StatefulSet](s, "web").Spec.Template.Spec)
	assert.Equal(t, []int64{2, 3}, revisionNumbers(t, s, "sts/web"))
}

func TestRevisionTakesTheChangeCause(t *testing.T) {
	s := startSet(t, "DaemonSet", "")
	s.Do(s.Patch("ds/web", "{metadata: {annotations: {kubernetes.io/change-cause: faster}}, spec: {template: {spec: {hostPID: true}}}}"))
	history, err := s.RolloutHistory("ds/web")
	require.NoError(t, err)
	assert.Equal(t, []string{"", "faster"}, []string{history[0].ChangeCause, history[1].ChangeCause})
}

func TestCollisionMovesARevisionsName(t *testing.T) {
	for _, kind := range []string{"DaemonSet", "StatefulSet"} {
		name := startSet(t, kind, "").All("controllerrevisions")[0].GetName()
		s := simtest.New(t)
		s.Load(fmt.Sprintf("{apiVersion: apps/v1, kind: ControllerRevision, metadata: {name: %s}, revision: 7, data: {other: 1}}", name),
			simtest.Workload{Kind: kind, Name: "web"}.YAML())
		s.Pass(5)
		assert.Equal(t, []int64{1}, revisionNumbers(t, s, kind+"/web"))
		assert.Len(t, s.All("controllerrevisions"), 2)
		switch set := s.All(kind)[0].(type) {
		case *appsv1.DaemonSet:
			assert.EqualValues(t, 1, *set.Status.CollisionCount)
		case *appsv1.StatefulSet:
			assert.EqualValues(t, 1, *set.Status.CollisionCount)
		}
	}
}

func TestRevisionInUseOutlastsTheLimit(t *testing.T) {
	for kind, kept := range map[string][]int64{"DaemonSet": {1, 4}, "StatefulSet": {1, 3, 4}} {
		s := startSet(t, kind, "revisionHistoryLimit: 1, updateStrategy: {type: OnDelete}")
		for _, image := range []string{"v2", "v3", "v4"} {
			s.Do(s.SetImage(kind+"/web", "app="+image))
		}
		assert.Equal(t, kept, revisionNumbers(t, s, kind+"/web"), kind)
	}
}

func TestLimitOfZeroDropsARevisionWithItsLastPod(t *testing.T) {
	for _, kind := range []string{"DaemonSet", "StatefulSet"} {
		s := startSet(t, kind, "revisionHistoryLimit: 0")
		s.Do(s.SetImage(kind+"/web", "app=v2"))
		assert.Equal(t, []int64{1, 2}, revisionNumbers(t, s, kind+"/web"), kind)
		s.Pass(5)
		assert.Equal(t, []int64{2}, revisionNumbers(t, s, kind+"/web"), kind)
	}
}

func TestDeletedRevisionIsMadeAgain(t *testing.T) {
	s := startSet(t, "DaemonSet", "")
	name, pods := s.All("controllerrevisions")[0].GetName(), s.All("pods")
	s.Do(s.Delete("controllerrevision/" + name))
	assert.Equal(t, name, s.All("controllerrevisions")[0].GetName())
	assert.Equal(t, pods, s.All("pods"))
}
