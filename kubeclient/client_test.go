package kubeclient_test

import (
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/restmapper"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/yaml"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/kubeclient"
	"github.com/kubetick/kubetick/store"
)

const widgets = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets, shortNames: [wd]}
  versions:
  - name: v1
    served: true
    storage: true
    subresources: {status: {}, scale: {specReplicasPath: .spec.size, statusReplicasPath: .status.size}}
    schema: &schema
      openAPIV3Schema:
        type: object
        properties:
          spec: {type: object, properties: {size: {type: integer, default: 1}}}
          status: {type: object, properties: {size: {type: integer}}}
  - {name: v1beta1, served: true, storage: false, deprecated: true, schema: *schema}
`

func newCluster(t testing.TB, options ...kubetick.Option) *kubetick.Cluster {
	t.Helper()
	c, err := kubetick.New(options...)
	require.NoError(t, err)
	t.Cleanup(c.Close)
	return c
}

func web(t testing.TB, replicas int32) *appsv1.Deployment {
	t.Helper()
	text, err := os.ReadFile("../testdata/web.yaml")
	require.NoError(t, err)
	deployment := &appsv1.Deployment{}
	require.NoError(t, yaml.UnmarshalStrict(text, deployment))
	deployment.Spec.Replicas = &replicas
	return deployment
}

func configMap(name string) *corev1.ConfigMap {
	return &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{"test": "yes"}}}
}

func TestTypedClient(t *testing.T) {
	for name, media := range map[string]string{"protobuf": "", "JSON": "application/json"} {
		t.Run(name, func(t *testing.T) {
			c, ctx := newCluster(t), t.Context()
			config := kubeclient.Config(c)
			config.ContentType = media
			deployments := kubernetes.NewForConfigOrDie(config).AppsV1().Deployments("default")

			created, err := deployments.Create(ctx, web(t, 2), metav1.CreateOptions{})
			require.NoError(t, err)
			assert.EqualValues(t, 10, *created.Spec.RevisionHistoryLimit)
			_, err = deployments.Create(ctx, web(t, 2), metav1.CreateOptions{})
			assert.True(t, apierrors.IsAlreadyExists(err), err)

			same, err := deployments.Update(ctx, created, metav1.UpdateOptions{})
			require.NoError(t, err)
			assert.Equal(t, created, same, "to send back what was read changes nothing")

			require.NoError(t, c.Advance(time.Minute))
			_, err = deployments.Update(ctx, created, metav1.UpdateOptions{})
			assert.True(t, apierrors.IsConflict(err), err)

			scale, err := deployments.GetScale(ctx, "web", metav1.GetOptions{})
			require.NoError(t, err)
			assert.EqualValues(t, 2, scale.Status.Replicas)
			scale.Spec.Replicas = 5
			_, err = deployments.UpdateScale(ctx, "web", scale, metav1.UpdateOptions{})
			require.NoError(t, err)

			patched, err := deployments.Patch(ctx, "web", types.StrategicMergePatchType, []byte(`{"spec":{"paused":true}}`), metav1.PatchOptions{})
			require.NoError(t, err)
			patched.Spec.Paused, patched.Status.CollisionCount = false, ptr.To[int32](7)
			patched, err = deployments.UpdateStatus(ctx, patched, metav1.UpdateOptions{})
			require.NoError(t, err)
			assert.Equal(t, []any{int32(5), true, int32(7)}, []any{*patched.Spec.Replicas, patched.Spec.Paused, *patched.Status.CollisionCount})

			require.NoError(t, deployments.Delete(ctx, "web", metav1.DeleteOptions{DryRun: []string{metav1.DryRunAll}}))
			all, err := deployments.List(ctx, metav1.ListOptions{LabelSelector: "app=web"})
			require.NoError(t, err)
			require.Len(t, all.Items, 1)
			assert.Equal(t, patched.Spec, all.Items[0].Spec)

			require.NoError(t, deployments.DeleteCollection(ctx, metav1.DeleteOptions{}, metav1.ListOptions{}))
			_, err = deployments.Get(ctx, "web", metav1.GetOptions{})
			assert.EqualError(t, err, `deployments.apps "web" not found`)
		})
	}
}

func TestLoopsRunOnlyWhenAsked(t *testing.T) {
	c := newCluster(t)
	pods := func() int {
		all, err := kubetick.List[corev1.Pod](c)
		require.NoError(t, err)
		return len(all)
	}
	_, err := kubeclient.Clientset(c).AppsV1().Deployments("default").Create(t.Context(), web(t, 2), metav1.CreateOptions{})
	require.NoError(t, err)
	assert.Zero(t, pods())
	_, err = kubeclient.Clientset(c, kubeclient.AfterWrite(c.Settle)).CoreV1().ConfigMaps("default").Create(t.Context(), configMap("a"), metav1.CreateOptions{})
	require.NoError(t, err)
	assert.Equal(t, 2, pods())
}

func TestBindAndEvict(t *testing.T) {
	c, ctx := newCluster(t), t.Context()
	pods := kubeclient.Clientset(c).CoreV1().Pods("default")
	named := metav1.ObjectMeta{Name: "p", Labels: map[string]string{"app": "p"}}
	_, err := pods.Create(ctx, &corev1.Pod{ObjectMeta: named, Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "c", Image: "i"}}}}, metav1.CreateOptions{})
	require.NoError(t, err)
	binding := &corev1.Binding{ObjectMeta: named, Target: corev1.ObjectReference{Name: "node-3"}}
	require.NoError(t, pods.Bind(ctx, binding, metav1.CreateOptions{}))
	assert.ErrorContains(t, pods.Bind(ctx, binding, metav1.CreateOptions{}), `already assigned to node "node-3"`)

	require.NoError(t, c.ApplyYAML([]byte(`{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: b}, spec: {minAvailable: 1, selector: {matchLabels: {app: p}}}}`)))
	require.NoError(t, c.Advance(time.Minute))
	err = pods.EvictV1(ctx, &policyv1.Eviction{ObjectMeta: named})
	assert.True(t, apierrors.IsTooManyRequests(err), err)
	require.NoError(t, c.Delete("pdb/b"))
	require.NoError(t, pods.EvictV1(ctx, &policyv1.Eviction{ObjectMeta: named}))
	pod, err := pods.Get(ctx, "p", metav1.GetOptions{})
	require.NoError(t, err)
	assert.NotNil(t, pod.DeletionTimestamp)
}

func TestDynamicAndMetadataClients(t *testing.T) {
	c, ctx := newCluster(t), t.Context()
	require.NoError(t, c.ApplyYAML([]byte(widgets)))
	gvr := schema.GroupVersionResource{Group: "example.com", Version: "v1", Resource: "widgets"}
	client := dynamic.NewForConfigOrDie(kubeclient.Config(c)).Resource(gvr).Namespace("default")
	widget := &unstructured.Unstructured{Object: map[string]any{"apiVersion": "example.com/v1", "kind": "Widget", "metadata": map[string]any{"name": "w"}, "spec": map[string]any{}}}
	created, err := client.Create(ctx, widget, metav1.CreateOptions{})
	require.NoError(t, err)
	assert.Equal(t, map[string]any{"size": int64(1)}, created.Object["spec"])

	_, err = client.Patch(ctx, "w", types.MergePatchType, []byte(`{"spec":{"replicas":4}}`), metav1.PatchOptions{}, "scale")
	require.NoError(t, err)
	all, err := client.List(ctx, metav1.ListOptions{})
	require.NoError(t, err)
	assert.Equal(t, "WidgetList", all.GetKind())
	assert.Equal(t, map[string]any{"size": int64(4)}, all.Items[0].Object["spec"])

	partial, err := metadata.NewForConfigOrDie(kubeclient.Config(c)).Resource(gvr).List(ctx, metav1.ListOptions{})
	require.NoError(t, err)
	require.Len(t, partial.Items, 1)
	assert.EqualValues(t, 2, partial.Items[0].Generation)
}

func TestDiscovery(t *testing.T) {
	c := newCluster(t)
	require.NoError(t, c.ApplyYAML([]byte(widgets)))
	for _, legacy := range []bool{false, true} {
		client := discovery.NewDiscoveryClientForConfigOrDie(kubeclient.Config(c))
		client.UseLegacyDiscovery = legacy
		groups, err := restmapper.GetAPIGroupResources(client)
		require.NoError(t, err)
		mapper := restmapper.NewShortcutExpander(restmapper.NewDiscoveryRESTMapper(groups), client, nil)
		for word, want := range map[string]string{"pods": "/v1, Kind=Pod", "hpa": "autoscaling/v2, Kind=HorizontalPodAutoscaler", "wd": "example.com/v1, Kind=Widget"} {
			gvk, err := mapper.KindFor(schema.GroupVersionResource{Resource: word})
			require.NoError(t, err)
			assert.Equal(t, want, gvk.String())
		}
		apps, err := client.ServerResourcesForGroupVersion("apps/v1")
		require.NoError(t, err)
		assert.Contains(t, apps.APIResources, metav1.APIResource{Name: "deployments/scale", Namespaced: true, Group: "autoscaling", Version: "v1", Kind: "Scale", Verbs: []string{"get", "patch", "update"}})
	}
	client := kubeclient.Clientset(c).Discovery()
	version, err := client.ServerVersion()
	require.NoError(t, err)
	assert.Equal(t, "34", version.Minor)
	_, err = client.OpenAPISchema()
	require.NoError(t, err)
	paths, err := client.OpenAPIV3().Paths()
	require.NoError(t, err)
	assert.Contains(t, paths, "apis/example.com/v1")
	for path, gv := range paths {
		document, err := gv.Schema("application/json")
		require.NoError(t, err, path)
		assert.Contains(t, string(document), `"/`+path+`/`)
	}
}

func TestAccessIsAlwaysAllowed(t *testing.T) {
	review, err := kubeclient.Clientset(newCluster(t)).AuthorizationV1().SelfSubjectAccessReviews().Create(t.Context(), &authorizationv1.SelfSubjectAccessReview{}, metav1.CreateOptions{})
	require.NoError(t, err)
	assert.True(t, review.Status.Allowed)
}

func TestPagesComeFromOneSnapshot(t *testing.T) {
	c, ctx := newCluster(t), t.Context()
	maps := kubeclient.Clientset(c).CoreV1().ConfigMaps("default")
	create := func(name string) {
		_, err := maps.Create(ctx, configMap(name), metav1.CreateOptions{})
		require.NoError(t, err)
	}
	for i := range 5 {
		create(fmt.Sprint("m", i))
	}
	options := metav1.ListOptions{Limit: 2, LabelSelector: "test"}
	first, err := maps.List(ctx, options)
	require.NoError(t, err)
	options.Continue = first.Continue

	stranger := kubeclient.Clientset(c).CoreV1().ConfigMaps("default")
	page, err := stranger.List(ctx, options)
	require.NoError(t, err, "a list that has not changed can be made again")
	assert.Equal(t, "m2", page.Items[0].Name)

	create("m9")
	require.NoError(t, maps.Delete(ctx, "m3", metav1.DeleteOptions{}))
	var rest []string
	for options.Continue != "" {
		page, err := maps.List(ctx, options)
		require.NoError(t, err)
		assert.Equal(t, first.ResourceVersion, page.ResourceVersion)
		for _, item := range page.Items {
			rest = append(rest, item.Name)
		}
		options.Continue = page.Continue
	}
	assert.Equal(t, []string{"m2", "m3", "m4"}, rest)

	options.Continue = first.Continue
	page, err = stranger.List(ctx, options)
	require.NoError(t, err, "a page can be asked for again, and of any handler")
	assert.Equal(t, "m3", page.Items[1].Name)
	_, err = kubeclient.Clientset(c).CoreV1().Secrets("default").List(ctx, options)
	assert.True(t, apierrors.IsBadRequest(err), "the token is another list's: %v", err)
}

func TestAnExpiredTokenOffersTheRestAsItIsNow(t *testing.T) {
	c, ctx := newCluster(t), t.Context()
	put(t, c, "a")
	put(t, c, "c")
	options := metav1.ListOptions{Limit: 1, LabelSelector: "test"}
	first, err := kubeclient.Clientset(c).CoreV1().ConfigMaps("default").List(ctx, options)
	require.NoError(t, err)
	for i := range store.HistoryLimit + 1 {
		put(t, c, fmt.Sprint("b", i))
	}
	stranger := kubeclient.Clientset(c).CoreV1().ConfigMaps("default")
	options.Continue = first.Continue
	_, err = stranger.List(ctx, options)
	var expired *apierrors.StatusError
	require.ErrorAs(t, err, &expired)
	require.True(t, apierrors.IsResourceExpired(err), err)

	options.Continue = expired.ErrStatus.Continue
	rest, err := stranger.List(ctx, options)
	require.NoError(t, err)
	assert.Equal(t, []string{"b0", version(t, c)}, []string{rest.Items[0].Name, rest.ResourceVersion})
}

func TestListsAtAVersion(t *testing.T) {
	ctx, maps := t.Context(), kubeclient.Clientset(newCluster(t)).CoreV1().ConfigMaps("default")
	a, err := maps.Create(ctx, configMap("a"), metav1.CreateOptions{})
	require.NoError(t, err)
	exact := metav1.ListOptions{ResourceVersion: a.ResourceVersion, ResourceVersionMatch: metav1.ResourceVersionMatchExact}
	all, err := maps.List(ctx, exact)
	require.NoError(t, err)
	assert.Equal(t, a.ResourceVersion, all.ResourceVersion)

	_, err = maps.Create(ctx, configMap("b"), metav1.CreateOptions{})
	require.NoError(t, err)
	then, err := maps.List(ctx, exact)
	require.NoError(t, err)
	assert.Equal(t, all, then)
	all, err = maps.List(ctx, metav1.ListOptions{ResourceVersion: a.ResourceVersion, LabelSelector: "test"})
	require.NoError(t, err)
	assert.Len(t, all.Items, 2)
	_, err = maps.List(ctx, metav1.ListOptions{ResourceVersion: "999999"})
	assert.True(t, apierrors.HasStatusCause(err, metav1.CauseTypeResourceVersionTooLarge), err)
}

// Marshalling a Quantity caches its text, so under the race detector this fails if stored objects are marshalled in place.
func TestReadersShareNothing(t *testing.T) {
	c, deployment := newCluster(t), web(t, 0)
	deployment.Spec.Template.Spec.Volumes[0].VolumeSource = corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{SizeLimit: resource.NewQuantity(1<<20, resource.BinarySI)}}
	_, err := kubetick.Create(c, deployment)
	require.NoError(t, err)
	limits := make(chan string)
	for range 4 {
		go func() {
			got, err := kubeclient.Clientset(c).AppsV1().Deployments("default").Get(t.Context(), "web", metav1.GetOptions{})
			if err != nil {
				limits <- err.Error()
				return
			}
			limits <- got.Spec.Template.Spec.Volumes[0].EmptyDir.SizeLimit.String()
		}()
	}
	for range 4 {
		assert.Equal(t, "1Mi", <-limits)
	}
}

func TestClosedCluster(t *testing.T) {
	c := newCluster(t)
	client := kubeclient.Clientset(c)
	c.Close()
	_, err := client.CoreV1().Pods("default").List(t.Context(), metav1.ListOptions{})
	assert.True(t, apierrors.IsServiceUnavailable(err), err)
}
