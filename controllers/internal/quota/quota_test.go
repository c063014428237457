package quota_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/testing/simtest"
)

func quota(spec string) string {
	return "{apiVersion: v1, kind: ResourceQuota, metadata: {name: q}, spec: {" + spec + "}}"
}

func pod(name, spec, resources string) string {
	return simtest.Workload{Kind: "Pod", Name: name, Pod: spec, Container: "resources: {" + resources + "}"}.YAML()
}

func claim(name, spec, size string) string {
	return fmt.Sprintf("{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: %s}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: %s}}, %s}}", name, size, spec)
}

func service(name, spec string) string {
	return "{apiVersion: v1, kind: Service, metadata: {name: " + name + "}, spec: {ports: [{name: a, port: 80}, {name: b, port: 81}], " + spec + "}}"
}

const highPriority = "{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 1000}"

func apply(s *simtest.Sim, manifests ...string) error {
	return s.ApplyYAML([]byte(strings.Join(manifests, "\n---\n")))
}

func show(list corev1.ResourceList) string {
	var pairs []string
	for name, amount := range list {
		pairs = append(pairs, string(name)+"="+amount.String())
	}
	slices.Sort(pairs)
	return strings.Join(pairs, " ")
}

func used(s *simtest.Sim) string { return show(simtest.Get[corev1.ResourceQuota](s, "q").Status.Used) }

func TestAQuotaRefusesPodsAndEvictsNone(t *testing.T) {
	s := simtest.New(t)
	s.Load(quota("hard: {pods: 3}"), simtest.Workload{Name: "web", Spec: "replicas: 5"}.YAML())
	s.Pass(7)
	s.Expect("replicaset", "replicaset web-<h1> owner=Deployment revision=1 spec.replicas=5 replicas=3 readyReplicas=3 availableReplicas=3 ReplicaFailure=True/FailedCreate")
	err := apply(s, pod("lone", "", ""))
	assert.True(t, apierrors.IsForbidden(err))
	assert.ErrorContains(t, err, `pods "lone" is forbidden: exceeded quota: q, requested: pods=1, used: pods=3, limited: pods=3`)
	s.Load(quota("hard: {pods: 1}"))
	assert.Equal(t, "pods=3", used(s))
	s.Load(quota("hard: {pods: 10}"))
	s.Pass(10)
	assert.Equal(t, "pods=5", used(s))
	s.Do(s.Delete("deploy/web"))
	assert.Equal(t, "pods=0", used(s))
}

func TestAdmissionIsExactWithoutSettling(t *testing.T) {
	s := simtest.New(t)
	assert.ErrorContains(t, apply(s, quota("hard: {pods: 2}"), pod("a", "", ""), pod("b", "", ""), pod("c", "", "")), "used: pods=2")
	assert.Empty(t, s.All("pods,quota"))
	require.NoError(t, apply(s, pod("a", "", ""), quota("hard: {pods: 2}")))
	assert.ErrorContains(t, apply(s, pod("b", "", ""), pod("c", "", "")), "used: pods=2")
	require.NoError(t, apply(s, pod("b", "", "")))
	fork, err := s.Fork()
	require.NoError(t, err)
	require.NoError(t, s.Delete("pod/a"))
	s.Load(pod("c", "", ""))
	assert.Equal(t, "pods=2", used(s))
	assert.ErrorContains(t, apply(simtest.Wrap(t, fork), pod("c", "", "")), "used: pods=2")
	assert.NoError(t, s.In("kube-public").ApplyYAML([]byte(pod("d", "", ""))))
}

// The sums follow Kubernetes' rules for each resource and scope, of which quota-compute-and-objects records a sample.
func TestUsage(t *testing.T) {
	const affinity = "affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone, namespaces: [other]}]}}"
	mixed := []string{
		highPriority, pod("plain", "", ""), pod("timed", "activeDeadlineSeconds: 600", ""),
		pod("urgent", "priorityClassName: high", "requests: {cpu: 1}"), pod("nosy", affinity, ""),
	}
	byClass := func(rule string) string {
		return "hard: {pods: 9}, scopeSelector: {matchExpressions: [{scopeName: PriorityClass, " + rule + "}]}"
	}
	for _, c := range []struct {
		spec    string
		objects []string
		want    string
	}{
		{
			"hard: {cpu: 9, requests.memory: 9Gi, limits.cpu: 9, requests.example.com/gpu: 9, requests.ephemeral-storage: 9Gi, hugepages-2Mi: 1Gi, example.com/other: 1}",
			[]string{
				pod("a", "initContainers: [{name: setup, image: x, resources: {limits: {cpu: 2, memory: 1Mi}}}]", "limits: {cpu: 1, memory: 1Gi, example.com/gpu: 2}"),
				pod("b", "", "requests: {cpu: 250m, ephemeral-storage: 1Gi}, limits: {cpu: 1, memory: 512Mi, hugepages-2Mi: 4Mi}"),
			},
			"cpu=2250m hugepages-2Mi=4Mi limits.cpu=3 requests.ephemeral-storage=1Gi requests.example.com/gpu=2 requests.memory=1536Mi",
		},
		{
			"hard: {services: 9, services.nodeports: 9, services.loadbalancers: 9}",
			[]string{service("a", ""), service("b", "type: NodePort"), service("c", "type: LoadBalancer"), service("d", "type: LoadBalancer, allocateLoadBalancerNodePorts: false")},
			"services.loadbalancers=2 services.nodeports=4 services=5",
		},
		{
			"hard: {requests.storage: 9Gi, persistentvolumeclaims: 9, gold.storageclass.storage.k8s.io/requests.storage: 9Gi}",
			[]string{claim("a", "storageClassName: gold", "2Gi"), claim("b", "", "1Gi")},
			"gold.storageclass.storage.k8s.io/requests.storage=2Gi persistentvolumeclaims=2 requests.storage=3Gi",
		},
		{
			"hard: {persistentvolumeclaims: 9}, scopeSelector: {matchExpressions: [{scopeName: VolumeAttributesClass, operator: In, values: [fast]}]}",
			[]string{claim("a", "volumeAttributesClassName: fast", "1Gi"), claim("b", "", "1Gi")}, "persistentvolumeclaims=1",
		},
		{
			"hard: {configmaps: 9, resourcequotas: 9, count/replicasets.apps: 9, count/absent.example.com: 9}",
			[]string{simtest.Workload{Name: "web"}.YAML()}, "configmaps=1 count/replicasets.apps=1 resourcequotas=1",
		},
		{"hard: {pods: 9}, scopes: [Terminating]", mixed, "pods=1"},
		{"hard: {pods: 9}, scopes: [NotTerminating, BestEffort]", mixed, "pods=2"},
		{"hard: {pods: 9, cpu: 9}, scopes: [NotBestEffort]", mixed, "cpu=1 pods=1"},
		{"hard: {pods: 9}, scopes: [CrossNamespacePodAffinity]", mixed, "pods=1"},
		{byClass("operator: In, values: [high]"), mixed, "pods=1"},
		{byClass("operator: NotIn, values: [high]"), mixed, "pods=3"},
		{byClass("operator: DoesNotExist"), mixed, "pods=3"},
	} {
		running, counted := simtest.New(t), simtest.New(t)
		running.Load(quota(c.spec))
		running.Load(c.objects...)
		assert.Equal(t, c.want, used(running), "from running sums: %s", c.spec)
		counted.Load(c.objects...)
		counted.Load(quota(c.spec))
		assert.Equal(t, c.want, used(counted), "counted afresh: %s", c.spec)
	}
}

func TestRefusals(t *testing.T) {
	s := simtest.New(t)
	s.Load(quota("hard: {cpu: 1, limits.memory: 1Gi, services.nodeports: 1, count/deployments.apps: 0}"), service("web", ""))
	assert.ErrorContains(t, apply(s, pod("a", "initContainers: [{name: setup, image: x}]", "requests: {cpu: 1}")),
		`pods "a" is forbidden: failed quota: q: must specify cpu for: setup; limits.memory for: app,setup`)
	assert.ErrorContains(t, apply(s, pod("a", "", "limits: {cpu: 2, memory: 2Gi}")),
		"exceeded quota: q, requested: cpu=2,limits.memory=2Gi, used: cpu=0,limits.memory=0, limited: cpu=1,limits.memory=1Gi")
	assert.ErrorContains(t, s.Patch("service/web", "spec: {type: NodePort}"), "requested: services.nodeports=2, used: services.nodeports=0")
	assert.ErrorContains(t, apply(s, simtest.Workload{Name: "web"}.YAML()), `deployments.apps "web" is forbidden: exceeded quota`)
	s.Load(pod("whole", "resources: {limits: {cpu: 1, memory: 1Gi}}", ""))
	assert.Equal(t, "count/deployments.apps=0 cpu=1 limits.memory=1Gi services.nodeports=0", used(s))
}

// The 600m in use and the refusal of 500m are from quota-compute-and-objects. The rest follows from its rule.
func TestAQuotaMayBeUsedUpExactly(t *testing.T) {
	for _, c := range []struct{ hard, request, refusal string }{
		{"1", "500m", "requested: cpu=500m, used: cpu=600m, limited: cpu=1"},
		{"1", "401m", "requested: cpu=401m, used: cpu=600m, limited: cpu=1"},
		{"1", "400m", ""},
		{"500m", "0", ""}, // It is over already, and this adds nothing.
	} {
		s := simtest.New(t)
		s.Load(pod("fits", "", "requests: {cpu: 600m}"))
		s.Load(quota("hard: {cpu: " + c.hard + "}"))
		if err := apply(s, pod("next", "", "requests: {cpu: "+c.request+"}")); c.refusal == "" {
			assert.NoError(t, err, "%+v", c)
		} else {
			assert.ErrorContains(t, err, c.refusal)
		}
	}
}

func TestCustomResourcesCountOnceTheyAreDefined(t *testing.T) {
	widget := func(name string) string {
		return "{apiVersion: example.com/v1, kind: Widget, metadata: {name: " + name + "}}"
	}
	s := simtest.New(t)
	s.Load(quota("hard: {count/widgets.example.com: 1}"))
	s.Load(`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: widgets.example.com}, spec: {group: example.com,
    scope: Namespaced, names: {kind: Widget, plural: widgets}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]}}`, widget("a"))
	assert.Equal(t, "count/widgets.example.com=1", used(s))
	assert.ErrorContains(t, apply(s, widget("b")), "exceeded quota")
	s.Do(s.Delete("crd/widgets.example.com"))
	assert.Empty(t, used(s))
}

func TestFinishedAndStuckPodsCountOnlyAsObjects(t *testing.T) {
	s := simtest.New(t)
	s.Load(quota("hard: {pods: 9, count/pods: 9}"), pod("done", "restartPolicy: Never", ""), pod("stuck", "nodeName: node-1", ""))
	s.Pass(5)
	assert.Equal(t, "count/pods=2 pods=1", used(s))
	s.Do(s.FailNodes("node-1"))
	s.Do(s.Delete("pod/stuck"))
	s.Pass(59)
	assert.Equal(t, "count/pods=2 pods=1", used(s))
	s.Pass(1)
	assert.Equal(t, "count/pods=2 pods=0", used(s))
	s.Do(s.RecoverNodes("node-1"))
	assert.Equal(t, "count/pods=1 pods=0", used(s))
}

func TestAStatusThatAUserWritesIsPutRight(t *testing.T) {
	s := simtest.New(t)
	s.Load(quota("hard: {pods: 1}"), pod("a", "", ""))
	q := simtest.Get[corev1.ResourceQuota](s, "q")
	q.Status = corev1.ResourceQuotaStatus{}
	_, err := kubetick.UpdateStatus(s.Cluster, q)
	require.NoError(t, err)
	assert.ErrorContains(t, apply(s, pod("b", "", "")), "used: pods=1")
	s.Do(nil)
	assert.Equal(t, "pods=1", used(s))
}

// BenchmarkStartPods shows what a quota and a budget add to the cost of a pod.
func BenchmarkStartPods(b *testing.B) {
	for _, policy := range []struct{ name, manifest string }{
		{"none", ""},
		{"quota", quota("hard: {pods: 1M, cpu: 1M, limits.memory: 1Pi}")},
		{"budget", "{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}, spec: {maxUnavailable: 1, selector: {}}}"},
	} {
		for _, pods := range []int{2_000, 20_000} {
			b.Run(fmt.Sprintf("%s/pods=%d", policy.name, pods), func(b *testing.B) {
				s := simtest.New(b, kubetick.WithNodes(pods/20))
				require.NoError(b, apply(s, policy.manifest,
					simtest.Workload{Name: "web", Spec: fmt.Sprint("replicas: ", pods), Container: "resources: {limits: {cpu: 10m, memory: 1Mi}}"}.YAML()))
				for b.Loop() {
					fork, err := s.Fork()
					require.NoError(b, err)
					require.NoError(b, fork.AwaitRollout("deploy/web", time.Minute))
				}
				b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*pods), "µs/pod")
			})
		}
	}
}
