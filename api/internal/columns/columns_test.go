package columns_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	storagev1 "k8s.io/api/storage/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/yaml"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/api/internal/columns"
	"github.com/kubetick/kubetick/clock"
	"github.com/kubetick/kubetick/internal/object/table"
	"github.com/kubetick/kubetick/store"
)

var now = time.Date(2000, 1, 1, 0, 5, 0, 0, time.UTC)

// fill reads fields into an object that is named x and is five minutes old.
func fill[T runtime.Object](t *testing.T, object T, fields string) T {
	t.Helper()
	require.NoError(t, yaml.UnmarshalStrict([]byte("{"+fields+"}"), object))
	metadata := any(object).(metav1.Object)
	metadata.SetName("x")
	metadata.SetCreationTimestamp(metav1.NewTime(now.Add(-5 * time.Minute)))
	return object
}

// tableOf goes through the example's kind, so that the table of kinds is tested too.
func tableOf(t *testing.T, example runtime.Object, objects ...runtime.Object) *metav1.Table {
	t.Helper()
	entries := make([]store.Entry, len(objects))
	for i, object := range objects {
		entries[i].Object = object.(store.Object)
	}
	got, err := api.BuiltInKind(example).Table(entries, now)
	require.NoError(t, err)
	return got
}

// A layout with more cells than columns, or fewer, panics.
func TestEveryKindFillsItsColumnsFromAnEmptyObject(t *testing.T) {
	var plain []string
	for _, kind := range api.New(clock.New(), 0).Kinds() {
		if tableOf(t, kind.New(), kind.Stored().New()).ColumnDefinitions[1].Name == "Created At" {
			plain = append(plain, kind.Kind)
		}
	}
	assert.ElementsMatch(t, []string{"LimitRange", "CSIStorageCapacity", "Role", "ClusterRole", "APIService", "CustomResourceDefinition"}, plain)
}

func printed(t *testing.T, o table.Options, objects ...runtime.Object) string {
	t.Helper()
	var out strings.Builder
	require.NoError(t, table.Print(&out, tableOf(t, objects[0], objects...), o))
	return out.String()
}

func TestRows(t *testing.T) {
	const pods = `selector: {matchExpressions: [{key: a, operator: In, values: [z, b]}]}, template: {spec: {containers: [{name: c, image: i}, {name: d, image: j}]}}`
	for _, c := range []struct {
		object       runtime.Object
		fields, want string
	}{
		{&appsv1.Deployment{}, `spec: {replicas: 4, ` + pods + `}, status: {readyReplicas: 2, updatedReplicas: 3, availableReplicas: 1}`, "x 2/4 3 1 5m c,d i,j a in (b,z)"},
		{&appsv1.ReplicaSet{}, `spec: {replicas: 4, ` + pods + `}, status: {replicas: 3, readyReplicas: 2}`, "x 4 3 2 5m c,d i,j a in (b,z)"},
		{&appsv1.ControllerRevision{}, `revision: 2, metadata: {ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: a, controller: true}]}`, "x daemonset.apps/a 2 5m"},
		{&batchv1.Job{}, `spec: {parallelism: 3, ` + pods + `}, status: {startTime: "2000-01-01T00:04:00Z", conditions: [{type: Suspended, status: "True"}]}`, "x Suspended 0/1 of 3 60s 5m c,d i,j a in (b,z)"},
		{&batchv1.CronJob{}, `spec: {schedule: "@daily", suspend: false}`, "x @daily <none> False 0 <none> 5m <none>"},
		{
			&autoscalingv2.HorizontalPodAutoscaler{},
			`spec: {scaleTargetRef: {kind: Deployment, name: a}, minReplicas: 1, maxReplicas: 5, metrics: [{resource: {name: cpu, target: {averageUtilization: 50}}},
			 {external: {target: {averageValue: 1000m}}}, {pods: {}}]}, status: {currentMetrics: [{resource: {current: {averageUtilization: 9}}}]}`,
			"x Deployment/a cpu: 9%/50%, <unknown>/1 (avg) + 1 more... 1 5 0 5m",
		},
		{&corev1.Node{}, `metadata: {labels: {node-role.kubernetes.io/b: "", kubernetes.io/role: a}}, spec: {unschedulable: true}, status: {conditions: [{type: Ready, status: Unknown}]}`, "x NotReady,SchedulingDisabled a,b 5m <none> <none> <unknown> <unknown> <unknown>"},
		{&corev1.Service{}, `spec: {type: LoadBalancer, clusterIP: 10.0.0.1, ports: [{port: 80, nodePort: 30000, protocol: TCP}]}`, "x LoadBalancer 10.0.0.1 <pending> 80:30000/TCP 5m <none>"},
		{&discoveryv1.EndpointSlice{}, `addressType: FQDN, endpoints: [{addresses: [a, b]}, {addresses: [c, d]}]`, "x FQDN <unset> a,b,c + 1 more... 5m"},
		{&networkingv1.Ingress{}, `spec: {tls: [{}], rules: [{}, {host: a}, {host: b}, {host: c}, {host: d}]}`, "x <none> a,b,c + 2 more... 80, 443 5m"},
		{&corev1.Event{}, `type: Normal, reason: R, message: m, involvedObject: {kind: Pod, name: p}, source: {component: c, host: h}, firstTimestamp: "2000-01-01T00:04:50Z"`, "10s Normal R pod/p c, h m 10s 1 x"},
		{&corev1.PersistentVolumeClaim{}, `spec: {volumeName: v}, status: {phase: Bound, capacity: {storage: 1024Mi}, accessModes: [ReadWriteMany, ReadWriteOnce]}`, "x Bound v 1Gi RWO,RWX <unset> 5m <unset>"},
		{&storagev1.StorageClass{}, `provisioner: p, metadata: {annotations: {storageclass.kubernetes.io/is-default-class: "true"}}`, "x (default) p Delete Immediate false 5m"},
		{&corev1.ResourceQuota{}, `status: {hard: {pods: 5, limits.cpu: 2}, used: {pods: 1}}`, "x pods: 1/5 limits.cpu: 0/2 5m"},
		{&policyv1.PodDisruptionBudget{}, `spec: {maxUnavailable: 5%}`, "x N/A 5% 0 5m"},
		{&rbacv1.RoleBinding{}, `roleRef: {kind: Role, name: r}, subjects: [{kind: ServiceAccount, namespace: a, name: s}, {kind: User, name: u}]`, "x Role/r 5m u a/s"},
		{&rbacv1.Role{}, ``, "x 2000-01-01T00:00:00Z"},
	} {
		before := fill(t, c.object, c.fields).DeepCopyObject()
		_, row, _ := strings.Cut(printed(t, table.Options{Wide: true}, c.object), "\n")
		assert.Equal(t, c.want, strings.Join(strings.Fields(row), " "))
		assert.Equal(t, before, c.object, "the object has changed")
	}
}

func TestPods(t *testing.T) {
	const (
		running = `{ready: true, state: {running: {}}}`
		done    = `{restartCount: 1, state: {terminated: {reason: Completed}}}`
		sidecar = `{name: s, started: true, ready: true, restartCount: 2, state: {running: {}}}`
		crashed = `{restartCount: 3, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {finishedAt: "2000-01-01T00:04:40Z"}}}`
	)
	for _, c := range []struct{ status, ready, want, restarts string }{
		{`phase: Pending, conditions: [{type: PodScheduled, reason: SchedulingGated}]`, "0/3", "SchedulingGated", "0"},
		{`phase: Failed, reason: Evicted`, "0/3", "Evicted", "0"},
		{`initContainerStatuses: [` + sidecar + `, {state: {running: {}}}]`, "1/3", "Init:1/2", "2"},
		{`initContainerStatuses: [` + sidecar + `, ` + crashed + `]`, "1/3", "Init:CrashLoopBackOff", "5 (20s ago)"},
		{`phase: Running, initContainerStatuses: [` + sidecar + `, ` + done + `], containerStatuses: [` + running + `, ` + running + `]`, "3/3", "Running", "2"},
		{`containerStatuses: [` + done + `, ` + running + `]`, "1/3", "NotReady", "1"},
		{`containerStatuses: [` + done + `, ` + crashed + `]`, "0/3", "Completed", "4 (20s ago)"},
		{`containerStatuses: [{state: {terminated: {signal: 9}}}]`, "0/3", "Signal:9", "0"},
	} {
		pod := fill(t, &corev1.Pod{}, `spec: {initContainers: [{name: s, restartPolicy: Always}, {name: i}], containers: [{}, {}]}, status: {`+c.status+`}`)
		row := tableOf(t, pod, pod).Rows[0]
		assert.Equal(t, []any{"x", c.ready, c.want, c.restarts}, row.Cells[:4])
		assert.Same(t, pod, row.Object.Object)

		pod.DeletionTimestamp = &metav1.Time{Time: now}
		if pod.Status.Phase != corev1.PodFailed {
			c.want = "Terminating"
		}
		assert.Equal(t, c.want, table.PodStatus(pod))
	}
}

func TestColumnsComeFromTheExample(t *testing.T) {
	empty := tableOf(t, &corev1.Pod{})
	assert.Len(t, empty.ColumnDefinitions, 9)
	var out strings.Builder
	require.NoError(t, table.Print(&out, empty, table.Options{}))
	assert.Empty(t, out.String())

	mixed := tableOf(t, &corev1.Pod{}, fill(t, &corev1.Node{}, ""))
	assert.Equal(t, []any{"x", "2000-01-01T00:00:00Z"}, mixed.Rows[0].Cells)
}

func TestPrint(t *testing.T) {
	a := fill(t, &corev1.Secret{}, `type: "a\tb\n\e[2J", metadata: {namespace: shop, labels: {k: v, a: b}}`)
	b := fill(t, &corev1.Secret{}, `type: Opaque, metadata: {namespace: default}`)
	assert.Equal(t, `NAMESPACE   NAME       TYPE            DATA   AGE   LABELS
shop        secret/x   a\tb\n\x1b[2J   0      5m    a=b,k=v
default     secret/x   Opaque          0      5m    <none>
`, printed(t, table.Options{Namespaces: true, Labels: true, Prefix: "secret/"}, a, b))
	assert.Equal(t, "NAME   READY   AGE\nx      0/1     5m\n", printed(t, table.Options{}, fill(t, &appsv1.StatefulSet{}, "")))
}

func TestCustom(t *testing.T) {
	objects := []runtime.Object{fill(t, &unstructured.Unstructured{}, `kind: A, m: {a.b/c: d}, f: 2.5, l: [{type: A, i: 1}, {type: B, i: 2, ok: true}]`)}
	for _, c := range []struct {
		path, columnType string
		want             any
	}{
		{`.m.a\.b/c`, "string", "d"},
		{`.m`, "string", `{"a.b/c":"d"}`},
		{`.m.*`, "date", "<invalid>"},
		{`['f']`, "integer", int64(2)},
		{`.f`, "boolean", nil},
		{`.l[*].type`, "string", "A"},
		{`.l[-1].i`, "number", 2.0},
		{`.l[7].i`, "string", nil},
		{`.l[?(@.type=="B")].ok`, "boolean", true},
		{`.l[?(@.i > 1)].type`, "string", "B"},
		{`.l[?(@.ok)].i`, "integer", int64(2)},
	} {
		got, err := columns.Custom([]apiextensionsv1.CustomResourceColumnDefinition{{Type: c.columnType, JSONPath: c.path}}, objects, now)
		require.NoError(t, err)
		assert.Equal(t, []any{"x", c.want}, got.Rows[0].Cells, c.path)
	}

	got, err := columns.Custom(nil, objects, now)
	require.NoError(t, err)
	assert.Equal(t, []any{"x", "5m"}, got.Rows[0].Cells)

	_, err = columns.Custom([]apiextensionsv1.CustomResourceColumnDefinition{{Name: "Deep", JSONPath: ".a..b"}}, objects, now)
	assert.EqualError(t, err, `printer column "Deep": the JSONPath ".a..b" is not supported from "..b" on`)
}
