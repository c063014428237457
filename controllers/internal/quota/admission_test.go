package quota_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/internal/testing/simtest"
)

func limitRange(items string) string {
	return "{apiVersion: v1, kind: LimitRange, metadata: {name: bounds}, spec: {limits: [" + items + "]}}"
}

func resourcesOf(pod *corev1.Pod) string {
	r := pod.Spec.Containers[0].Resources
	return fmt.Sprintf("%s: %s / %s", pod.Status.QOSClass, show(r.Requests), show(r.Limits))
}

func TestLimitRangeDefaults(t *testing.T) {
	s := simtest.New(t)
	s.Load(simtest.Workload{Name: "web"}.YAML())
	s.Pass(1)
	s.Load(limitRange("{type: Container, default: {cpu: 500m}, defaultRequest: {cpu: 100m}, max: {cpu: 1, memory: 1Gi}}"),
		quota("hard: {limits.cpu: 9}"), pod("limit-only", "", "limits: {cpu: 800m}"))
	s.Do(s.Scale("deploy/web", 3))
	web := s.Pods("app=web")
	assert.Equal(t, "BestEffort:  / ", resourcesOf(web[0]))
	assert.Equal(t, "Burstable: cpu=100m memory=1Gi / cpu=500m memory=1Gi", resourcesOf(web[2]))
	assert.Equal(t, "LimitRanger plugin set: cpu, memory request for container app; cpu, memory limit for container app", web[2].Annotations["kubernetes.io/limit-ranger"])
	assert.Equal(t, "Guaranteed: cpu=800m memory=1Gi / cpu=800m memory=1Gi", resourcesOf(s.Pods("app=limit-only")[0]))
	assert.Equal(t, "limits.cpu=1800m", used(s))
	template := s.All("replicasets")[0].(*appsv1.ReplicaSet).Spec.Template
	assert.Empty(t, template.Annotations)
	assert.Zero(t, template.Spec.Containers[0].Resources)
	assert.ErrorContains(t, apply(s, pod("request-only", "", "requests: {cpu: 700m}")), `"700m": must be less than or equal to cpu limit of 500m`)
}

func TestLimitRangeBounds(t *testing.T) {
	const sidecar = "initContainers: [{name: proxy, image: x, restartPolicy: Always, resources: {limits: {cpu: 600m}}}]"
	const ratio, sizes = "{type: Container, maxLimitRequestRatio: {cpu: 3}}", "{type: PersistentVolumeClaim, min: {storage: 1Gi}, max: {storage: 5Gi}}"
	for _, c := range []struct{ limits, object, want string }{
		{"{type: Container, max: {cpu: 1}}", pod("a", "", "limits: {cpu: 2}"), "maximum cpu usage per Container is 1, but limit is 2"},
		{"{type: Container, max: {cpu: 1}}", pod("a", sidecar, "limits: {cpu: 1}"), ""},
		{"{type: Container, min: {cpu: 700m}}", pod("a", sidecar, ""), "minimum cpu usage per Container is 700m, but request is 600m"},
		{"{type: Pod, max: {cpu: 1}}", pod("a", sidecar, "limits: {cpu: 600m}"), "maximum cpu usage per Pod is 1, but limit is 1200m"},
		{"{type: Pod, min: {cpu: 1}, max: {memory: 1Gi}}", pod("a", "", ""),
			"[minimum cpu usage per Pod is 1.  No request is specified, maximum memory usage per Pod is 1Gi.  No limit is specified]"},
		{ratio, pod("a", "", "requests: {cpu: 100m}, limits: {cpu: 300m}"), ""},
		{ratio, pod("a", "", "requests: {cpu: 100m}, limits: {cpu: 350m}"), "cpu max limit to request ratio per Container is 3, but provided ratio is 3.500000"},
		{ratio, pod("a", "", "requests: {cpu: 100m}"), "cpu max limit to request ratio per Container is 3, but no limit is specified or limit is 0"},
		{sizes, claim("a", "", "5Gi"), ""},
		{sizes, claim("a", "", "6Gi"), "maximum storage usage per PersistentVolumeClaim is 5Gi, but request is 6Gi"},
		{sizes, claim("a", "", "500Mi"), "minimum storage usage per PersistentVolumeClaim is 1Gi, but request is 500Mi"},
	} {
		if err := apply(simtest.New(t), limitRange(c.limits), c.object); c.want == "" {
			assert.NoError(t, err)
		} else {
			assert.ErrorContains(t, err, `"a" is forbidden: `+c.want)
		}
	}
}

func TestPriorityClasses(t *testing.T) {
	s := simtest.New(t)
	s.Load(pod("early", "", ""), highPriority,
		"{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: usual}, value: 10, globalDefault: true, preemptionPolicy: Never}",
		pod("late", "", ""), pod("urgent", "priorityClassName: high", ""), pod("system", "priorityClassName: system-node-critical", ""))
	s.Do(s.Delete("priorityclass/high"))
	for name, want := range map[string]string{
		"early": " 0 PreemptLowerPriority", "late": "usual 10 Never", "urgent": "high 1000 PreemptLowerPriority",
		"system": "system-node-critical 2000001000 PreemptLowerPriority",
	} {
		spec := simtest.Get[corev1.Pod](s, name).Spec
		assert.Equal(t, want, fmt.Sprintf("%s %d %s", spec.PriorityClassName, *spec.Priority, *spec.PreemptionPolicy))
	}
	assert.ErrorContains(t, apply(s, pod("a", "priorityClassName: high", "")), `pods "a" is forbidden: no PriorityClass with name high was found`)
	assert.ErrorContains(t, apply(s, pod("a", "priority: 7", "")), "the integer value of priority (7) must not be provided in pod spec; priority admission controller computed 10")
	assert.ErrorContains(t, apply(s, pod("a", "preemptionPolicy: PreemptLowerPriority", "")), "priority admission controller computed Never")
}
