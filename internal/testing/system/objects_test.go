package system_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/locking/access"
	"github.com/kubetick/kubetick/internal/testing/simtest"
)

func names[T kubetick.Object](objects []T, err error) string {
	if err != nil {
		return err.Error()
	}
	var all []string
	for _, obj := range objects {
		all = append(all, obj.GetName())
	}
	return strings.Join(all, " ")
}

func TestAPIDefaults(t *testing.T) {
	s := simtest.New(t)
	s.Load(workload{Kind: "Pod", Name: "lone", Image: "envoy", Container: "resources: {limits: {cpu: 0.5, memory: 1024Mi}}"}.YAML(), workload{Name: "web"}.YAML())
	pod := simtest.Get[corev1.Pod](s, "lone")
	assert.Equal(t, "default", pod.Spec.ServiceAccountName)
	assert.Zero(t, *pod.Spec.Priority)
	assert.Equal(t, corev1.PodQOSGuaranteed, pod.Status.QOSClass)
	assert.Equal(t, corev1.PullAlways, pod.Spec.Containers[0].ImagePullPolicy)
	assert.Equal(t, "1Gi", pod.Spec.Containers[0].Resources.Requests.Memory().String())
	assert.Regexp(t, "^kube-api-access-.{5}$", pod.Spec.Volumes[0].Name)
	assert.Equal(t, pod.Spec.Volumes[0].Name, pod.Spec.Containers[0].VolumeMounts[0].Name)
	require.Len(t, pod.Spec.Tolerations, 2)
	assert.EqualValues(t, 300, *pod.Spec.Tolerations[1].TolerationSeconds)
	spec := simtest.Get[appsv1.Deployment](s, "web").Spec
	assert.Equal(t, []int32{1, 10, 600}, []int32{*spec.Replicas, *spec.RevisionHistoryLimit, *spec.ProgressDeadlineSeconds})
	assert.Empty(t, spec.Template.Spec.Volumes, "admission must not reach the template")
}

func TestAPIGeneration(t *testing.T) {
	s := simtest.New(t)
	s.Load(workload{Name: "x"}.YAML(), workload{Kind: "ReplicaSet", Name: "w"}.YAML(), workload{Kind: "Pod", Name: "z"}.YAML(), configMap("c", ""))
	targets := []string{"deploy/x", "rs/w", "pod/z", "cm/c"}
	after := func(change func(i int, target string) error) (generations []int64) {
		for i, target := range targets {
			s.Do(change(i, target))
			obj, err := s.Get(target)
			require.NoError(t, err)
			generations = append(generations, obj.GetGeneration())
		}
		return generations
	}
	assert.Equal(t, []int64{1, 1, 1, 0}, after(func(_ int, target string) error { return s.Label(target, "tier=front") }))
	assert.Equal(t, []int64{2, 1, 1, 0}, after(func(_ int, target string) error { return s.Annotate(target, "note=hello") }))
	patches := []string{"spec: {replicas: 2}", "spec: {replicas: 2}", "spec: {activeDeadlineSeconds: 3600}", "data: {mode: slow}"}
	assert.Equal(t, []int64{3, 2, 2, 0}, after(func(i int, target string) error { return s.Patch(target, patches[i]) }))
	assert.EqualValues(t, 3, simtest.Get[appsv1.Deployment](s, "x").Status.ObservedGeneration)
}

func TestAPINoopWrites(t *testing.T) {
	s := simtest.New(t)
	web := workload{Name: "web", Spec: "replicas: 2", Container: "resources: {requests: {cpu: 500m}}"}.YAML()
	s.Load(web)
	s.Pass(6)
	before, records := simtest.Get[appsv1.Deployment](s, "web"), len(s.Journal())
	s.Load(web)
	s.Do(s.PatchAs("deploy/web", types.JSONPatchType, "[{op: remove, path: /spec/revisionHistoryLimit}]"))
	s.Do(s.Patch("deploy/web", `spec: {template: {spec: {containers: [{name: app, resources: {requests: {cpu: "0.5"}}}]}}}`))
	s.Do(s.Scale("deploy/web", 2))
	s.Do(kubetick.Edit(s.Cluster, "web", func(d *appsv1.Deployment) { d.Status.Replicas = 99 }))
	assert.Equal(t, before, simtest.Get[appsv1.Deployment](s, "web"))
	assert.Len(t, s.Journal(), records)
}

func TestAPIApplyRemovesField(t *testing.T) {
	s := simtest.New(t)
	s.Load(workload{Name: "web", Spec: "replicas: 3, minReadySeconds: 1", Container: `env: [{name: MODE, value: fast}, {name: DEBUG, value: "on"}]`}.YAML())
	s.Do(s.Label("deploy/web", "added=by-hand"))
	s.Do(s.Patch("deploy/web", "spec: {template: {spec: {containers: [{name: app, env: [{name: EXTRA, value: by-hand}]}]}}}"))
	s.Load(workload{Name: "web", Container: "env: [{name: MODE, value: fast}]"}.YAML())
	d := simtest.Get[appsv1.Deployment](s, "web")
	assert.EqualValues(t, 1, *d.Spec.Replicas)
	assert.Zero(t, d.Spec.MinReadySeconds)
	assert.Equal(t, map[string]string{"added": "by-hand"}, d.Labels)
	assert.ElementsMatch(t, []corev1.EnvVar{{Name: "MODE", Value: "fast"}, {Name: "EXTRA", Value: "by-hand"}}, d.Spec.Template.Spec.Containers[0].Env)

	d = &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Name: "web"}, Spec: d.Spec}
	d.Spec.Paused = true
	s.Do(s.Apply(d))
	assert.True(t, simtest.Get[appsv1.Deployment](s, "web").Spec.Paused)
	d.Spec.Paused = false
	s.Do(s.Apply(d))
	assert.False(t, simtest.Get[appsv1.Deployment](s, "web").Spec.Paused)
}

func TestAPIPatchTypes(t *testing.T) {
	s := simtest.New(t)
	s.Load(workload{Name: "web", Spec: "replicas: 0"}.YAML())
	images := func(err error) (all []string) {
		s.Do(err)
		for _, c := range simtest.Get[appsv1.Deployment](s, "web").Spec.Template.Spec.Containers {
			all = append(all, c.Image)
		}
		return all
	}
	containers := func(list string) string { return "spec: {template: {spec: {containers: [" + list + "]}}}" }
	assert.Equal(t, []string{"log", "web:v1"}, images(s.Patch("deploy/web", containers("{name: logger, image: log}"))))
	assert.Equal(t, []string{"log", "two"}, images(s.PatchAs("deploy/web", types.JSONPatchType, "[{op: replace, path: /spec/template/spec/containers/1/image, value: two}]")))
	assert.Equal(t, []string{"log"}, images(s.Patch("deploy/web", containers("{name: app, $patch: delete}"))))
	assert.Equal(t, []string{"only"}, images(s.PatchAs("deploy/web", types.MergePatchType, containers("{name: app, image: only}"))))
	assert.True(t, apierrors.IsInvalid(s.PatchAs("deploy/web", types.JSONPatchType, "[{op: replace, path: /spec/replicas, value: 4}, {op: test, path: /spec/replicas, value: 7}]")))
	assert.ErrorContains(t, s.Patch("deploy/web", "spec: {replica: 4}"), `unknown field "spec.replica"`)
	assert.Zero(t, *simtest.Get[appsv1.Deployment](s, "web").Spec.Replicas)
}

func TestAPINamesAndStaleVersions(t *testing.T) {
	s := simtest.New(t)
	create := func(meta metav1.ObjectMeta) (*corev1.ConfigMap, error) {
		return kubetick.Create(s.Cluster, &corev1.ConfigMap{ObjectMeta: meta})
	}
	first, err := create(metav1.ObjectMeta{GenerateName: strings.Repeat("a", 70)})
	require.NoError(t, err)
	assert.Regexp(t, "^a{58}[bcdfghjklmnpqrstvwxz2456789]{5}$", first.Name)
	assert.Regexp(t, "^[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$", first.UID)
	_, err = create(metav1.ObjectMeta{Name: first.Name})
	assert.True(t, apierrors.IsAlreadyExists(err))
	_, err = create(metav1.ObjectMeta{})
	require.EqualError(t, err, `ConfigMap "" is invalid: metadata.name: Required value: name or generateName is required`)

	s.Do(s.Patch("cm/"+first.Name, "data: {mode: second}"))
	_, err = kubetick.Update(s.Cluster, first)
	assert.True(t, apierrors.IsConflict(err))
	assert.True(t, apierrors.IsConflict(s.Patch("cm/"+first.Name, `metadata: {resourceVersion: "1"}`)))
	first.ResourceVersion = ""
	replaced, err := kubetick.Update(s.Cluster, first)
	require.NoError(t, err)
	assert.Empty(t, replaced.Data)
}

func TestAPIDryRunChangesNothing(t *testing.T) {
	s, twin := simtest.New(t), simtest.New(t)
	for _, sim := range []*simtest.Sim{s, twin} {
		sim.Load(workload{Name: "web"}.YAML())
	}
	other := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{GenerateName: "other-"}, Spec: simtest.Get[appsv1.Deployment](s, "web").Spec}
	s.Do(access.Write(s, func(server *api.Server) error {
		dry := api.Options{DryRun: true}
		created, err := server.Create(other, dry)
		require.NoError(t, err)
		assert.EqualValues(t, 1, created.Object.GetGeneration())
		web, _ := server.Get(api.Deployments, "default", "web")
		patched, err := server.Patch(api.Deployments, web.ID, types.MergePatchType, []byte(`{"spec":{"replicas":4}}`), dry)
		require.NoError(t, err)
		assert.EqualValues(t, 2, patched.Object.GetGeneration())
		_, err = server.Patch(api.Deployments, web.ID, types.MergePatchType, []byte(`{"spec":{"replicas":-4}}`), dry)
		assert.True(t, apierrors.IsInvalid(err))
		_, _, err = server.Delete(web.ID, metav1.DeleteOptions{}, dry)
		return err
	}))
	for _, sim := range []*simtest.Sim{s, twin} {
		sim.Do(sim.Scale("deploy/web", 2))
	}
	assert.Equal(t, dump(t, twin.Cluster), dump(t, s.Cluster))
}

func TestStatusIsWrittenApart(t *testing.T) {
	s := simtest.New(t, kubetick.WithoutLoops("deployment"))
	s.Load(workload{Name: "web"}.YAML())
	d := simtest.Get[appsv1.Deployment](s, "web")
	*d.Spec.Replicas, d.Status.Replicas = 5, 3
	d, err := kubetick.UpdateStatus(s.Cluster, d)
	require.NoError(t, err)
	assert.Equal(t, []int32{1, 3, 1}, []int32{*d.Spec.Replicas, d.Status.Replicas, int32(d.Generation)})
	assert.Empty(t, s.All("replicasets"))
}

func TestAPISelectors(t *testing.T) {
	s := simtest.New(t)
	for _, pod := range []struct{ name, spec, labels string }{
		{"elder", "nodeSelector: {disk: absent}", "x-"}, {"cherry", "nodeName: node-1", "tier=back"}, {"apple", "nodeName: node-1", "tier=front"},
		{"damson", "nodeName: node-2", "x-"}, {"banana", "nodeName: node-2", "tier=front canary=true"},
	} {
		s.Load(workload{Kind: "Pod", Name: pod.name, Pod: pod.spec}.YAML())
		s.Do(s.Label("pod/"+pod.name, strings.Fields(pod.labels)...))
	}
	s.Pass(6)
	for _, test := range []struct{ labels, fields, want string }{
		{"tier=front", "", "apple banana"},
		{"tier!=front", "", "cherry damson elder"},
		{"tier in (front,back),!canary", "", "apple cherry"},
		{"tier,tier notin (back)", "", "apple banana"},
		{"", "spec.nodeName=node-1", "apple cherry"},
		{"", "spec.nodeName=", "elder"},
		{"tier", "status.phase=Running,metadata.name!=apple", "banana cherry"},
		{"", "spec.priority=0", "field label not supported: spec.priority"},
	} {
		assert.Equal(t, test.want, names(kubetick.List[corev1.Pod](s.Cluster, kubetick.Labels(test.labels), kubetick.Fields(test.fields))))
	}
	_, err := s.List("pods", kubetick.Labels("tier in front"))
	assert.True(t, apierrors.IsBadRequest(err))
}

func TestUsersCannotCorruptTheStore(t *testing.T) {
	s := simtest.New(t)
	given := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "c"}, Data: map[string]string{"k": "v"}}
	watcher, err := kubetick.Watch[corev1.ConfigMap](t.Context(), s.Cluster, kubetick.Fields("metadata.name=c"))
	require.NoError(t, err)
	created, err := kubetick.Create(s.Cluster, given)
	require.NoError(t, err)
	listed, _ := kubetick.List[corev1.ConfigMap](s.Cluster)
	events, _ := watcher.Drain()
	for _, copied := range []*corev1.ConfigMap{given, created, listed[0], events[0].Object, simtest.Get[corev1.ConfigMap](s, "c")} {
		copied.Data["k"] = "spoilt"
	}
	assert.Equal(t, "v", simtest.Get[corev1.ConfigMap](s, "c").Data["k"])
	assert.Empty(t, given.UID)
}

func TestUnstructuredObjectsOfBuiltInKinds(t *testing.T) {
	s := simtest.New(t)
	given := &unstructured.Unstructured{Object: map[string]any{
		"apiVersion": "v1", "kind": "Service", "metadata": map[string]string{"name": "web"},
		"spec": map[string]any{"ports": []map[string]int{{"port": 80}}},
	}}
	created, err := kubetick.Create(s.Cluster, given)
	require.NoError(t, err)
	ip, _, _ := unstructured.NestedString(created.Object, "spec", "clusterIP")
	assert.Regexp(t, `^10\.96\.`, ip)
	_, err = kubetick.Get[unstructured.Unstructured](s.Cluster, "web")
	require.ErrorContains(t, err, "use the methods Get and List")
}

func TestWatch(t *testing.T) {
	s := simtest.New(t)
	s.Load(configMap("early", "labels: {in: it}"))
	version := simtest.Get[corev1.ConfigMap](s, "early").ResourceVersion
	ctx, cancel := context.WithCancel(t.Context())
	watcher, err := kubetick.Watch[corev1.ConfigMap](ctx, s.Cluster, kubetick.Labels("in=it"))
	require.NoError(t, err)
	s.Load(configMap("late", ""))
	s.Do(s.Label("cm/late", "in=it"))
	s.Do(s.Label("cm/late", "more=too"))
	s.Do(s.Label("cm/early", "in-"))
	s.Do(s.Delete("cm/late"))
	want := []string{"ADDED early", "ADDED late", "MODIFIED late", "DELETED early", "DELETED late"}
	for _, line := range want {
		event := <-watcher.Events()
		assert.Equal(t, line, string(event.Type)+" "+event.Object.Name)
	}
	cancel()
	_, open := <-watcher.Events()
	assert.False(t, open)

	resumed, err := kubetick.Watch[corev1.ConfigMap](t.Context(), s.Cluster, kubetick.Labels("in=it"), kubetick.After(version))
	require.NoError(t, err)
	events, err := resumed.Drain()
	require.NoError(t, err)
	assert.Len(t, events, len(want)-1)
	s.Close()
	_, open = <-resumed.Events()
	assert.False(t, open)
	require.ErrorIs(t, s.Tick(), kubetick.ErrClosed)
}

func TestABadManifestNamesItsPlaceAndAppliesNothing(t *testing.T) {
	const head = "apiVersion: v1\nkind: Namespace\nmetadata: {name: shop}\n---\napiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\nspec:\n" +
		"  selector: {matchLabels: {app: web}}\n  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: web}]}}\n"
	for tail, want := range map[string]string{
		"  replica: 3":                 `web.yaml:11: Deployment "web": .*spec.replica`,
		"  replicas: 1\n  replicas: 2": `web.yaml:12: .*spec.replicas`,
		"---\napiVersion: v1\nkind: Pod\nmetadata:\nname: flat": `web.yaml:15: .*metadata.name.*indentation`,
		"  replicas: -1": `web.yaml:11: Deployment.apps "web" is invalid: spec.replicas: Invalid value: -1`,
		"---\n{apiVersion: extensions/v1beta1, kind: Deployment, metadata: {name: old}}":        `web.yaml:12: .*use apps/v1`,
		"---\n{apiVersion: v1, kind: Deployment, metadata: {name: old}}":                        `web.yaml:12: .*did you mean apiVersion apps/v1`,
		"---\n" + workload{Name: "typo", Annotations: "kubetick.io/start-after: soon"}.YAML():   `web.yaml:12: .*annotations\[kubetick.io/start-after\].*must be a duration`,
		"---\n" + configMap("misplaced", "annotations: {kubetick.io/pull: fail}"):               `belongs in the pod template`,
		"---\n" + workload{Name: "misspelt", Annotations: "kubetick.io/ready_after: 1s"}.YAML(): `is not a kubetick annotation`,
	} {
		s := simtest.New(t)
		before := dump(t, s.Cluster)
		watcher, _ := kubetick.Watch[corev1.Namespace](t.Context(), s.Cluster, kubetick.Fields("metadata.name=shop"))
		file := filepath.Join(t.TempDir(), "web.yaml")
		require.NoError(t, os.WriteFile(file, []byte(head+tail), 0o600))
		err := s.ApplyFiles(file)
		require.Error(t, err, tail)
		assert.Regexp(t, want, err.Error())
		s.Pass(0)
		assert.Equal(t, before, dump(t, s.Cluster))
		events, _ := watcher.Drain()
		assert.Empty(t, events)
	}
}

func TestWhatIsOnlyStoredIsNamed(t *testing.T) {
	s := simtest.New(t)
	s.Load("{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: deny}, spec: {podSelector: {}}}", workload{Name: "web"}.YAML())
	assert.True(t, exists(s, "netpol/deny"))
	assert.Equal(t, []string{"NetworkPolicy is stored but has no effect (first in networkpolicy.networking.k8s.io/deny)"}, s.Warnings())
}

func TestAnUpdateSharesNothingWithItsCaller(t *testing.T) {
	c := newCluster(t, 1)
	given, err := kubetick.Create(c, web(t)("web", 1))
	require.NoError(t, err)
	*given.Spec.Replicas = 2
	returned, err := kubetick.Update(c, given) // Its pod spec is still the stored one.
	require.NoError(t, err)
	want := returned.DeepCopy()
	for _, d := range []*appsv1.Deployment{given, returned} {
		d.Spec.Template.Spec.Containers[0].Env[0].Value, d.Spec.Template.Labels["tier"], *d.Spec.Replicas = "debug", "other", 3
	}
	stored, err := kubetick.Get[appsv1.Deployment](c, "web")
	require.NoError(t, err)
	assert.Equal(t, want, stored)
	stored, err = kubetick.Update(c, returned)
	require.NoError(t, err)
	assert.Equal(t, returned.Spec, stored.Spec)
}
