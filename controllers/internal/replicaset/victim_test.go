package replicaset_test

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/controllers/internal/workload"
	"github.com/kubetick/kubetick/store"
)

// A candidate is a pod in brief. It is running on a node unless it says otherwise, and ready if it has a readyAt.
type candidate struct {
	unbound         bool
	phase           corev1.PodPhase
	cost            int
	crowd, restarts int32
	sidecar, init   int32 // Their restarts.
	readyAt         int64
}

func (c candidate) victim(id store.ID) workload.Victim {
	pod := &corev1.Pod{Status: corev1.PodStatus{Phase: c.phase, ContainerStatuses: []corev1.ContainerStatus{{RestartCount: c.restarts}, {}}}}
	pod.Annotations = map[string]string{corev1.PodDeletionCost: strconv.Itoa(c.cost)}
	pod.Spec.InitContainers = []corev1.Container{{Name: "init"}, {Name: "proxy", RestartPolicy: ptr.To(corev1.ContainerRestartPolicyAlways)}}
	pod.Status.InitContainerStatuses = []corev1.ContainerStatus{{Name: "init", RestartCount: c.init}, {Name: "proxy", RestartCount: c.sidecar}}
	if !c.unbound {
		pod.Spec.NodeName = "node-1"
	}
	if c.readyAt != 0 {
		pod.Status.Conditions = []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue, LastTransitionTime: metav1.Unix(c.readyAt, 0)}}
	}
	v := workload.VictimOf(id, pod)
	v.Cost, v.Crowd = workload.DeletionCost(pod), c.crowd
	return v
}

// The order is Kubernetes' rule for scaling a ReplicaSet down. Only the row on crowding has a recording,
// replicaset-victim-crowded-node. In each row the pod that goes is the older, and would stay by the next test.
func TestEachTestOfAVictimOutranksTheNext(t *testing.T) {
	for name, c := range map[string]struct{ goes, stays candidate }{
		"no node":              {candidate{unbound: true, phase: corev1.PodPending, cost: 1}, candidate{phase: corev1.PodPending}},
		"pending":              {candidate{phase: corev1.PodPending, cost: 1}, candidate{phase: corev1.PodUnknown}},
		"unknown":              {candidate{phase: corev1.PodUnknown, cost: 1}, candidate{}},
		"not ready":            {candidate{cost: 1}, candidate{readyAt: 1}},
		"lower cost":           {candidate{readyAt: 1, cost: -1}, candidate{readyAt: 1, crowd: 2}},
		"more crowded node":    {candidate{readyAt: 1, crowd: 2}, candidate{readyAt: 100, crowd: 1}},
		"ready more lately":    {candidate{readyAt: 100}, candidate{readyAt: 1, restarts: 1}},
		"more restarts":        {candidate{readyAt: 1, restarts: 1}, candidate{readyAt: 1, sidecar: 2}},
		"a sidecar's restarts": {candidate{readyAt: 1, sidecar: 1}, candidate{readyAt: 1, init: 2}},
	} {
		assert.Negative(t, c.goes.victim(1).Compare(c.stays.victim(2)), name)
	}
	assert.Negative(t, candidate{}.victim(2).Compare(candidate{}.victim(1)), "of two alike the newer goes")
}
