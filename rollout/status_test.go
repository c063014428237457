package rollout_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/rollout"
)

func deployment(generation int64, pods, updated, available int32) *appsv1.Deployment {
	return &appsv1.Deployment{
		ObjectMeta: metav1.ObjectMeta{Name: "web", Generation: generation}, Spec: appsv1.DeploymentSpec{Replicas: ptr.To[int32](3)},
		Status: appsv1.DeploymentStatus{ObservedGeneration: 1, Replicas: pods, UpdatedReplicas: updated, AvailableReplicas: available},
	}
}

func daemonSet(generation int64, updated, available int32) *appsv1.DaemonSet {
	set := &appsv1.DaemonSet{
		ObjectMeta: metav1.ObjectMeta{Name: "agent", Generation: generation},
		Status:     appsv1.DaemonSetStatus{ObservedGeneration: 1, DesiredNumberScheduled: 5, UpdatedNumberScheduled: updated, NumberAvailable: available},
	}
	set.Spec.UpdateStrategy.Type = appsv1.RollingUpdateDaemonSetStrategyType
	return set
}

func statefulSet(generation int64, partition *int32, ready, updated int32, current string) *appsv1.StatefulSet {
	set := &appsv1.StatefulSet{
		ObjectMeta: metav1.ObjectMeta{Generation: generation}, Spec: appsv1.StatefulSetSpec{Replicas: ptr.To[int32](3)},
		Status: appsv1.StatefulSetStatus{
			ObservedGeneration: 1, ReadyReplicas: ready, UpdatedReplicas: updated, CurrentReplicas: 3, CurrentRevision: current, UpdateRevision: "db-2",
		},
	}
	set.Spec.UpdateStrategy = appsv1.StatefulSetUpdateStrategy{
		Type: appsv1.RollingUpdateStatefulSetStrategyType, RollingUpdate: &appsv1.RollingUpdateStatefulSetStrategy{Partition: partition},
	}
	return set
}

func TestStatusOf(t *testing.T) {
	const web, agent = `Waiting for deployment "web" rollout to finish: `, `Waiting for daemon set "agent" rollout to finish: `
	zero, two := ptr.To[int32](0), ptr.To[int32](2)
	for _, c := range []struct {
		workload runtime.Object
		done     bool
		message  string
	}{
		// tutorial-nginx-rollout
		{deployment(1, 4, 1, 3), false, web + "1 out of 3 new replicas have been updated..."},
		{deployment(1, 4, 3, 3), false, web + "1 old replicas are pending termination..."},
		{deployment(1, 3, 3, 2), false, web + "2 of 3 updated replicas are available..."},
		{deployment(1, 3, 3, 3), true, `deployment "web" successfully rolled out`},
		// daemonset-rolling-max-unavailable
		{daemonSet(1, 2, 3), false, agent + "2 out of 5 new pods have been updated..."},
		{daemonSet(1, 5, 5), true, `daemon set "agent" successfully rolled out`},
		// statefulset-rolling-update
		{statefulSet(1, zero, 2, 1, "db-1"), false, "Waiting for 1 pods to be ready..."},
		{statefulSet(1, zero, 3, 3, "db-2"), true, "partitioned roll out complete: 3 new pods have been updated..."},
		// No recording has these, which follow kubectl's rules.
		{deployment(2, 3, 3, 3), false, "Waiting for deployment spec update to be observed..."},
		{daemonSet(2, 5, 5), false, "Waiting for daemon set spec update to be observed..."},
		{statefulSet(2, zero, 3, 3, "db-2"), false, "Waiting for statefulset spec update to be observed..."},
		{statefulSet(1, two, 3, 0, "db-1"), false, "Waiting for partitioned roll out to finish: 0 out of 1 new pods have been updated..."},
		{statefulSet(1, nil, 3, 1, "db-1"), false, "waiting for statefulset rolling update to complete 1 pods at revision db-2..."},
		{statefulSet(1, nil, 3, 3, "db-2"), true, "statefulset rolling update complete 3 pods at revision db-2..."},
	} {
		status, err := rollout.StatusOf(c.workload)
		require.NoError(t, err)
		assert.Equal(t, rollout.Status{Done: c.done, Message: c.message}, status)
	}
}
