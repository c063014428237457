package system_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/testing/simtest"
)

func TestTutorialRelabel(t *testing.T) {
	for _, kind := range []string{"ReplicationController", "ReplicaSet"} {
		s := simtest.New(t)
		s.Load(workload{Kind: kind, Name: "web", Spec: "replicas: 3"}.YAML())
		s.Pass(4)
		a := s.Pick("A", s.Pods("app=web")[0])
		s.Do(s.Label(a, "version=v1"))
		s.Expect("pod", "pod <A> owner="+kind+" web:v1 Running ready\n pod web-* owner="+kind+" web:v1 Running ready x2")
		s.Do(s.Label(a, "app=test"))
		s.Pass(5)
		s.Pick("B", s.Pods("app=web")[2])
		s.Expect("pod", "pod <A> web:v1 Running ready\n pod <B> owner="+kind+" web:v1 Running ready\n pod web-* owner="+kind+" web:v1 Running ready x2")
		s.Do(s.Label(a, "app=web"))
		s.Expect("pod", "pod <A> owner="+kind+" web:v1 Running ready\n pod web-* owner="+kind+" web:v1 Running ready x2")
	}
}

func TestTutorialSetSelectors(t *testing.T) {
	s := simtest.New(t)
	s.Load(workload{Kind: "ReplicaSet", Name: "in", Spec: "replicas: 2, selector: {matchExpressions: [{key: app, operator: In, values: [in, also]}]}"}.YAML())
	s.Pass(4)
	a := s.Pick("A", s.Pods("app=in")[0])
	s.Do(s.Label(a, "app=also"))
	assert.Len(t, s.Pods(""), 2)
	s.Do(s.Label(a, "app=other"))
	s.Load(workload{Kind: "ReplicaSet", Name: "out", Spec: "selector: {matchExpressions: [{key: app, operator: NotIn, values: [in]}]}"}.YAML())
	s.Pass(4)
	s.Expect("pod", "pod <A> owner=ReplicaSet web:v1 Running ready\n pod in-* owner=ReplicaSet web:v1 Running ready x2")

	s.Do(s.Delete("rs/out", kubetick.Orphan()))
	s.Load(workload{Kind: "ReplicaSet", Name: "has", Spec: "selector: {matchExpressions: [{key: app, operator: Exists}, {key: stray, operator: DoesNotExist}]}"}.YAML())
	assert.Len(t, s.Pods(""), 3)
	s.Do(s.Label(a, "stray=yes"))
	assert.Contains(t, s.Observe("pod"), "pod <A> web:v1 Running ready")
	assert.Len(t, s.Pods("app=has"), 1)
}

func TestReplicationControllerSelectorChange(t *testing.T) {
	s := simtest.New(t)
	s.Load(workload{Kind: "ReplicationController", Name: "web"}.YAML(), workload{Kind: "ReplicaSet", Name: "set"}.YAML())
	rc := simtest.Get[corev1.ReplicationController](s, "web")
	assert.Equal(t, map[string]string{"app": "web"}, rc.Spec.Selector)
	assert.Equal(t, rc.Spec.Selector, rc.Labels)
	s.Do(s.Patch("rc/web", "spec: {selector: {app: next}, template: {metadata: {labels: {app: next}}}}"))
	require.ErrorContains(t, s.Patch("rs/set", "spec: {selector: {matchLabels: {app: later}}, template: {metadata: {labels: {app: later}}}}"),
		`spec.selector: Invalid value: {"matchLabels":{"app":"later"}}: field is immutable`)
	s.Pass(6)
	s.Expect("replicationcontroller pod", `
		replicationcontroller web spec.replicas=1 replicas=1 readyReplicas=1 availableReplicas=1
		pod set-* owner=ReplicaSet web:v1 Running ready
		pod web-* owner=ReplicationController web:v1 Running ready
		pod web-* web:v1 Running ready`)
}

func TestReplicaSetNoStealing(t *testing.T) {
	s := simtest.New(t)
	s.Load(workload{Kind: "ReplicationController", Name: "web", Spec: "replicas: 2"}.YAML())
	s.Pass(12)
	s.Load(workload{Kind: "ReplicaSet", Name: "web", Image: "web:v2", Spec: "replicas: 2"}.YAML())
	s.Pass(4)
	assert.Len(t, s.Pods("app=web"), 4)
	s.Do(s.Delete("rc/web", kubetick.Orphan()))
	s.Expect("pod", "pod web-* owner=ReplicaSet web:v1 Running ready x2")
}

func TestReplicaSetMinReadySeconds(t *testing.T) {
	s := simtest.New(t)
	s.Load(workload{Kind: "ReplicaSet", Name: "web", Spec: "replicas: 2, minReadySeconds: 10"}.YAML())
	s.Pass(10)
	s.Expect("replicaset", "replicaset web spec.replicas=2 replicas=2 readyReplicas=2")
	s.Pass(1)
	s.Expect("replicaset", "replicaset web spec.replicas=2 replicas=2 readyReplicas=2 availableReplicas=2")
	s.Do(s.Patch("rs/web", "spec: {minReadySeconds: 60}"))
	s.Expect("replicaset", "replicaset web spec.replicas=2 replicas=2 readyReplicas=2")
}

func TestReplicaSetVictimCrowdedNode(t *testing.T) {
	s := simtest.New(t, kubetick.WithNodes(1))
	s.Load(workload{Name: "owned", Spec: "replicas: 2"}.YAML(), workload{Kind: "ReplicaSet", Name: "alone", Spec: "replicas: 2"}.YAML())
	s.Pass(8)
	s.Do(s.Patch("node/node-1", "spec: {unschedulable: true}"))
	_, err := s.AddNodes(kubetick.Nodes{Count: 1})
	s.Do(err)
	for _, replicas := range []int32{3, 2} {
		s.Do(s.Scale("deploy/owned", replicas))
		s.Do(s.Scale("rs/alone", replicas))
		s.Pass(5)
	}
	assert.Equal(t, "node-1=1 node-2=1", s.Placement("app=owned"))
	assert.Equal(t, "node-1=2", s.Placement("app=alone"))
}

func TestReplicaSetVictimOrder(t *testing.T) {
	s := simtest.New(t)
	order := []workload{
		{Name: "unscheduled", Pod: "nodeSelector: {disk: none}"},
		{Name: "pending", Annotations: badPull},
		{Name: "unready", Annotations: "kubetick.io/ready-after: never"},
		{Name: "cheap", Annotations: `controller.kubernetes.io/pod-deletion-cost: "-5"`},
		{Name: "young", Annotations: "kubetick.io/ready-after: 20s"},
		{Name: "old"},
		{Name: "dear", Annotations: `controller.kubernetes.io/pod-deletion-cost: "5"`},
	}
	for _, pod := range order {
		pod.Kind = "Pod"
		s.Load(pod.YAML())
	}
	s.Pass(30)
	s.Load(workload{Kind: "ReplicaSet", Name: "web", Spec: "replicas: 7, selector: {matchExpressions: [{key: app, operator: Exists}]}"}.YAML())
	for i, pod := range order {
		require.Len(t, s.Pods("app="+pod.Name), 1, pod.Name)
		s.Do(s.Scale("rs/web", int32(len(order)-1-i)))
		require.Empty(t, s.Pods("app="+pod.Name), pod.Name)
	}
}

func TestTutorialTemplateChangeAndSlowStop(t *testing.T) {
	s := simtest.New(t)
	s.Load(workload{Kind: "ReplicaSet", Name: "web", Spec: "replicas: 2", Annotations: "kubetick.io/stop-after: 10s"}.YAML())
	s.Pass(4)
	s.Do(s.Patch("rs/web", "spec: {template: {metadata: {labels: {track: next}}, spec: {containers: [{name: app, image: 'web:v2'}]}}}"))
	s.Do(s.Delete(s.Pick("A", s.Pods("app=web")[0])))
	s.Pass(5)
	s.Expect("", `
		replicaset web spec.replicas=2 replicas=2 readyReplicas=2 availableReplicas=2
		pod <A> owner=ReplicaSet deleting web:v1 Running ready
		pod web-* owner=ReplicaSet web:v1 Running ready
		pod web-* owner=ReplicaSet web:v2 Running ready`)
	assert.EqualValues(t, 1, simtest.Get[appsv1.ReplicaSet](s, "web").Status.FullyLabeledReplicas)
}

func TestTutorialNoRoom(t *testing.T) {
	s := simtest.New(t, kubetick.WithNodeGroups(kubetick.Nodes{Count: 2, CPU: "3"}))
	s.Load(workload{Kind: "ReplicaSet", Name: "web", Spec: "replicas: 8", Container: "resources: {requests: {cpu: 1}}"}.YAML())
	s.Pass(7)
	assert.Equal(t, "node-1=3 node-2=3 none=2", s.Placement("app=web"))
	_, err := s.AddNodes(kubetick.Nodes{Count: 1, CPU: "3"})
	s.Do(err)
	assert.Equal(t, "node-1=3 node-2=3 node-3=2", s.Placement("app=web"))
}

func TestReplicaFailureNamesItsCause(t *testing.T) {
	s := simtest.New(t)
	s.Load(workload{Kind: "ReplicationController", Name: "web", Pod: "serviceAccountName: robot"}.YAML())
	s.Expect("", "replicationcontroller web spec.replicas=1 ReplicaFailure=True/FailedCreate")
	s.ExpectEvents("ReplicationController", "",
		`web Warning FailedCreate: Error creating: pods "web-" is forbidden: error looking up service account default/robot: serviceaccount "robot" not found`)
}
