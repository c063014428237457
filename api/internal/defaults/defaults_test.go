package defaults_test

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"reflect"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/yaml"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/api/internal/defaults"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/store"
)

type example struct {
	Given, Want json.RawMessage
	QOS         corev1.PodQOSClass
}

// eachExample runs check on each recorded example, with a decoder for its kind.
func eachExample(t *testing.T, check func(t *testing.T, e example, decode func([]byte) runtime.Object)) {
	scheme := runtime.NewScheme()
	for _, add := range []func(*runtime.Scheme) error{
		corev1.AddToScheme, appsv1.AddToScheme, batchv1.AddToScheme, autoscalingv2.AddToScheme, policyv1.AddToScheme, rbacv1.AddToScheme,
		networkingv1.AddToScheme, discoveryv1.AddToScheme, storagev1.AddToScheme, schedulingv1.AddToScheme, admissionv1.AddToScheme,
	} {
		require.NoError(t, add(scheme))
	}
	text, err := os.ReadFile("testdata/defaulted.yaml")
	require.NoError(t, err)
	examples := parse[[]example](t, string(text))
	require.NotEmpty(t, examples)
	for i, e := range *examples {
		var kind metav1.TypeMeta
		require.NoError(t, json.Unmarshal(e.Given, &kind))
		t.Run(fmt.Sprint(i, kind.Kind), func(t *testing.T) {
			check(t, e, func(document []byte) runtime.Object {
				obj, err := scheme.New(kind.GroupVersionKind())
				require.NoError(t, err)
				require.NoError(t, json.Unmarshal(document, obj))
				return obj
			})
		})
	}
}

// applyDefaults goes through the object's kind, so that the table of kinds is tested too.
func applyDefaults(obj runtime.Object) { api.BuiltInKind(obj).Default(obj.(store.Object)) }

func parse[T any](t *testing.T, text string) *T {
	var value T
	require.NoError(t, yaml.UnmarshalStrict([]byte(text), &value))
	return &value
}

func withoutStatus(t *testing.T, obj runtime.Object) string {
	if status := reflect.ValueOf(obj).Elem().FieldByName("Status"); status.IsValid() {
		status.SetZero()
	}
	text, err := yaml.Marshal(obj)
	require.NoError(t, err)
	return string(text)
}

func TestDefaultsAreThoseOfTheRealServer(t *testing.T) {
	eachExample(t, func(t *testing.T, e example, decode func([]byte) runtime.Object) {
		obj := decode(e.Given)
		if job, ok := obj.(*batchv1.Job); ok { // As in the server, the selector comes first.
			job.UID = "the-uid"
			defaults.JobSelector(job)
			job.UID = ""
		}
		applyDefaults(obj)
		if o, ok := obj.(*corev1.Pod); ok {
			defaults.PodSelectors(o)
			assert.Equal(t, e.QOS, pods.QOSClass(&o.Spec))
		}
		assert.Equal(t, withoutStatus(t, decode(e.Want)), withoutStatus(t, obj))
	})
}

// The race detector sees a write even if it stores what was there.
func TestAnObjectThatHasItsDefaultsIsOnlyRead(t *testing.T) {
	eachExample(t, func(t *testing.T, e example, decode func([]byte) runtime.Object) {
		obj := decode(e.Given)
		applyDefaults(obj)
		before := obj.DeepCopyObject()
		var forks sync.WaitGroup
		for range 2 {
			forks.Go(func() { applyDefaults(obj) })
		}
		forks.Wait()
		assert.Equal(t, before, obj)
	})
}

const cronJob = `
spec:
  jobTemplate:
    spec:
      template:
        metadata: {labels: {app: report}}
        spec:
          hostNetwork: true
          containers:
          - {name: a, image: "a:1", ports: [{containerPort: 80}], resources: {requests: {memory: 1Gi}, limits: {cpu: 1}}}
          topologySpreadConstraints: [{labelSelector: {}, matchLabelKeys: [app]}]
          affinity:
            podAntiAffinity:
              requiredDuringSchedulingIgnoredDuringExecution: [{labelSelector: {}, mismatchLabelKeys: [app]}]
`

func TestWhatIsMadeFromATemplateLeavesItAlone(t *testing.T) {
	stored := parse[batchv1.CronJob](t, cronJob)
	applyDefaults(stored)
	before := stored.DeepCopy()

	job := &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Name: "report-1", UID: "1"}, Spec: stored.Spec.JobTemplate.Spec}
	applyDefaults(job)
	defaults.JobSelector(job)
	pod := &corev1.Pod{ObjectMeta: job.Spec.Template.ObjectMeta, Spec: job.Spec.Template.Spec}
	applyDefaults(pod)
	defaults.PodSelectors(pod)

	assert.Equal(t, before, stored)
	assert.Equal(t, "report-1", pod.Labels[batchv1.JobNameLabel])
	assert.EqualValues(t, 80, pod.Spec.Containers[0].Ports[0].HostPort)
	assert.Equal(t, "1", pod.Spec.Containers[0].Resources.Requests.Cpu().String())
	assert.Equal(t, "app notin (report)",
		metav1.FormatLabelSelector(pod.Spec.Affinity.PodAntiAffinity.RequiredDuringSchedulingIgnoredDuringExecution[0].LabelSelector))
	for _, obj := range []runtime.Object{stored, job, pod} {
		assert.Zero(t, testing.AllocsPerRun(10, func() { applyDefaults(obj) }), "%T", obj)
	}
}

func TestAQuantityTooLargeToComputeWithIsCapped(t *testing.T) {
	hard := corev1.ResourceList{"cpu": resource.MustParse("1e999999999"), "pods": resource.MustParse("0e999999999")}
	applyDefaults(&corev1.ResourceQuota{Spec: corev1.ResourceQuotaSpec{Hard: hard}})
	assert.Equal(t, int64(math.MaxInt64), hard.Cpu().Value())
	assert.Zero(t, hard.Pods().Value())
}

func TestServiceUpdate(t *testing.T) {
	const stored = `{type: LoadBalancer, externalTrafficPolicy: Local, healthCheckNodePort: 30002, clusterIP: 10.96.0.9, ports: [{port: 80, nodePort: 30001}]}`
	for name, c := range map[string]struct{ update, want string }{
		"keeps what was allocated": {`{type: LoadBalancer, externalTrafficPolicy: Local, ports: [{port: 80}]}`, stored},
		"clears what the type does not use": {
			`{type: ClusterIP, externalTrafficPolicy: Local, allocateLoadBalancerNodePorts: true, healthCheckNodePort: 30002, ports: [{port: 80, nodePort: 30001}]}`,
			`{clusterIP: 10.96.0.9, ports: [{port: 80}]}`,
		},
		"gives up the address for a name": {
			`{type: ExternalName, externalName: example.com, clusterIP: 10.96.0.9, ipFamilies: [IPv4], ipFamilyPolicy: SingleStack}`,
			`{type: ExternalName, externalName: example.com}`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			service := func(spec string) *corev1.Service {
				s := parse[corev1.Service](t, "spec: "+spec)
				applyDefaults(s)
				return s
			}
			updated := service(c.update)
			defaults.ServiceUpdate(updated, service(stored))
			assert.Equal(t, service(c.want), updated)
		})
	}
}
