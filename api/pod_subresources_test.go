package api_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/store"
)

func (b *bench) patchPod(pod store.Entry, subresource string, patch []byte) (store.Entry, error) {
	return b.Patch(api.Pods, pod.ID, types.StrategicMergePatchType, patch, api.Options{Subresource: subresource})
}

func TestPodSubresourcesAnswerAsTheRealServer(t *testing.T) {
	var recorded []struct {
		Spec                  corev1.PodSpec
		Annotations           map[string]string
		Subresource           string
		Status, Before, Patch json.RawMessage
		Errors, Gives         []string
	}
	readYAML(t, "testdata/pod_subresources.yaml", &recorded)
	b := newBench(t)
	for i, r := range recorded {
		r.Spec.AutomountServiceAccountToken = new(bool)
		pod := b.must(b.Create(&corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: fmt.Sprint("p", i), Annotations: r.Annotations}, Spec: r.Spec}, api.Options{}))
		if r.Status != nil {
			pod = b.must(b.patchPod(pod, "status", fmt.Appendf(nil, `{"status": %s}`, r.Status)))
		}
		if r.Before != nil {
			pod = b.must(b.patchPod(pod, "ephemeralcontainers", r.Before))
		}
		untouched := pod.Object.DeepCopyObject()
		var gives, errs []string
		if patched, err := b.patchPod(pod, r.Subresource, r.Patch); err == nil {
			gives = outline(patched.Object.(*corev1.Pod))
		} else {
			var refusal *apierrors.StatusError
			require.ErrorAs(t, err, &refusal)
			for _, cause := range refusal.ErrStatus.Details.Causes {
				errs = append(errs, cause.Field+": "+cause.Message)
			}
		}
		assert.Equal(t, r.Gives, gives, "%s", r.Patch)
		assert.Equal(t, oneSpaced(r.Errors), oneSpaced(errs), "%s", r.Patch)
		assert.Equal(t, untouched, pod.Object)
	}
}

func outline(pod *corev1.Pod) []string {
	lines, containers := []string{fmt.Sprint("generation ", pod.Generation)}, slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers)
	for _, c := range pod.Spec.EphemeralContainers {
		containers = append(containers, corev1.Container(c.EphemeralContainerCommon))
	}
	amounts := func(role string, list corev1.ResourceList) (text string) {
		for _, name := range slices.Sorted(maps.Keys(list)) {
			text += fmt.Sprintf(" %s.%s=%s", role, name, list.Name(name, ""))
		}
		return text
	}
	for _, c := range containers {
		lines = append(lines, c.Name+" "+c.Image+" "+string(c.ImagePullPolicy)+amounts("requests", c.Resources.Requests)+amounts("limits", c.Resources.Limits))
	}
	return append(lines, fmt.Sprintf("labels %d, annotations %d, finalizers %d", len(pod.Labels), len(pod.Annotations), len(pod.Finalizers)))
}

func (b *bench) podAsking(name, cpu string) store.Entry {
	return b.create(`{apiVersion: v1, kind: Pod, metadata: {name: ` + name + `}, spec: {containers: [{name: a, image: "a:1", resources: {requests: {cpu: ` + cpu + `}}}]}}`)
}

func (b *bench) resize(pod store.Entry, list, cpu string) (store.Entry, error) {
	return b.patchPod(pod, "resize", fmt.Appendf(nil, `{"spec": {"containers": [{"name": "a", "resources": {%q: {"cpu": %q}}}]}}`, list, cpu))
}

// The answers are those of a real server.
func TestAResizeMeetsRangesAndQuotas(t *testing.T) {
	b := newBench(t)
	pod := b.podAsking("p", "100m")
	b.create(`{apiVersion: v1, kind: LimitRange, metadata: {name: l}, spec: {limits: [{type: Container, max: {cpu: 2}, default: {memory: 1Gi}, defaultRequest: {memory: 1Mi}}]}}`)
	b.create(`{apiVersion: v1, kind: ResourceQuota, metadata: {name: q}, spec: {hard: {requests.cpu: 500m}}}`)
	require.NoError(t, b.cluster.Settle())
	assert.Contains(t, outline(b.must(b.resize(pod, "requests", "200m")).Object.(*corev1.Pod)), "a a:1 IfNotPresent requests.cpu=200m requests.memory=1Mi limits.cpu=2 limits.memory=1Gi")
	_, err := b.resize(pod, "limits", "3")
	assert.EqualError(t, err, `pods "p" is forbidden: maximum cpu usage per Container is 2, but limit is 3`)
	_, err = b.resize(pod, "requests", "600m")
	assert.EqualError(t, err, `pods "p" is forbidden: exceeded quota: q, requested: requests.cpu=400m, used: requests.cpu=200m, limited: requests.cpu=500m`)
}

func TestTheSchedulerAndQuotasFollowAResize(t *testing.T) {
	b := newBench(t)
	b.create(`{apiVersion: v1, kind: ResourceQuota, metadata: {name: q}, spec: {hard: {requests.cpu: 100}}}`)
	nodes, err := b.List(api.Nodes, api.Filter{})
	require.NoError(t, err)
	var running []store.Entry
	for i := range nodes {
		running = append(running, b.podAsking(fmt.Sprint("p", i), "2500m"))
	}
	require.NoError(t, b.cluster.Advance(time.Minute))
	for _, pod := range running {
		b.must(b.resize(pod, "requests", "3500m"))
	}
	b.podAsking("late", "1")
	require.NoError(t, b.cluster.Advance(time.Minute))
	assert.Empty(t, b.must(b.Get(api.Pods, "default", "late")).Object.(*corev1.Pod).Spec.NodeName)
	used := b.must(b.Get(api.ResourceQuotas, "default", "q")).Object.(*corev1.ResourceQuota).Status.Used["requests.cpu"]
	assert.EqualValues(t, 3500*len(nodes)+1000, used.MilliValue())
}
