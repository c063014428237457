package api_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	eventsv1 "k8s.io/api/events/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/selector"
)

func TestOldAutoscalerVersionKeepsOtherMetrics(t *testing.T) {
	b, v1 := newBench(t), api.BuiltInKind(&autoscalingv1.HorizontalPodAutoscaler{})
	entry := b.create(`{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: h}, spec: {maxReplicas: 3,
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}, metrics: [{type: Resource, resource: {name: memory, target: {type: Utilization, averageUtilization: 70}}}]}}`)
	entry = b.must(b.Patch(v1, entry.ID, types.MergePatchType, []byte(`{"spec":{"targetCPUUtilizationPercentage":50}}`), api.Options{}))
	metrics := entry.Object.(*autoscalingv2.HorizontalPodAutoscaler).Spec.Metrics
	require.Len(t, metrics, 2)
	assert.Equal(t, corev1.ResourceMemory, metrics[0].Resource.Name)
	assert.EqualValues(t, 50, *v1.View(entry.Object).(*autoscalingv1.HorizontalPodAutoscaler).Spec.TargetCPUUtilizationPercentage)
}

func TestEventsComeFromTheJournalForAnHour(t *testing.T) {
	b := newBench(t)
	fields, err := selector.ParseFields("involvedObject.kind=Deployment")
	require.NoError(t, err)
	filter := api.Filter{Namespace: "default", Fields: fields}
	cursor, err := b.Watch(t.Context(), api.Events, filter, 0)
	require.NoError(t, err)
	b.create(appliedDeployment)
	require.NoError(t, b.cluster.Advance(time.Minute))

	events, err := b.List(api.Events, filter)
	require.NoError(t, err)
	require.Len(t, events, 1)
	assert.Equal(t, events[0], b.must(b.Get(api.Events, "default", events[0].Name)))
	watched, err := cursor.Drain()
	require.NoError(t, err)
	require.Len(t, watched, 1)
	assert.Equal(t, events[0].Object, watched[0].Object)
	newer := api.BuiltInKind(&eventsv1.Event{}).View(events[0].Object).(*eventsv1.Event)
	assert.Equal(t, []string{"web", "ScalingReplicaSet"}, []string{newer.Regarding.Name, newer.Reason})
	assert.Contains(t, newer.Note, "from 0 to 1")

	require.NoError(t, b.cluster.Advance(time.Hour))
	_, err = b.Get(api.Events, "default", events[0].Name)
	assert.ErrorContains(t, err, "not found")
}

func TestAPIServiceCopiesAreIndependent(t *testing.T) {
	entry := newBench(t).create("{apiVersion: apiregistration.k8s.io/v1, kind: APIService, metadata: {name: v1.a.b, labels: {a: b}}, spec: {group: a.b, version: v1, caBundle: YQ==}}")
	clone := entry.Object.DeepCopyObject().(*api.APIService)
	clone.Labels["a"], clone.Spec.CABundle[0] = "c", 'z'
	assert.Equal(t, "b", entry.Object.GetLabels()["a"])
	assert.Equal(t, "a", string(entry.Object.(*api.APIService).Spec.CABundle))
}
