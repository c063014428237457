package operator_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	coreapply "k8s.io/client-go/applyconfigurations/core/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// A suiteCase makes some calls, and returns what it saw.
type suiteCase struct {
	name string
	run  func(place) []any
	want string
}

func TestEveryClientGivesTheSameResults(t *testing.T) {
	for backend, c := range backends(t) {
		cases := deploymentCases
		if backend != "clientset" {
			cases = slices.Concat(cases, controllerRuntimeCases)
		}
		for _, tc := range cases {
			t.Run(backend+"/"+tc.name, func(t *testing.T) { require.Equal(t, tc.want+"\n", fmt.Sprintln(tc.run(newPlace(t, c))...)) })
		}
	}
}

func reason(err error) metav1.StatusReason { return apierrors.ReasonForError(err) }

func names(list client.ObjectList) (all []string) {
	_ = meta.EachListItem(list, func(item runtime.Object) error {
		all = append(all, item.(client.Object).GetName())
		return nil
	})
	return all
}

func (p place) list(options ...client.ListOption) *appsv1.DeploymentList {
	list := &appsv1.DeploymentList{}
	p.ok(p.List(p.ctx, list, append(options, client.InNamespace(p.namespace))...))
	return list
}

func (p place) patch(patchType types.PatchType, data string, options ...client.PatchOption) (*appsv1.Deployment, error) {
	d := &appsv1.Deployment{ObjectMeta: p.named("web")}
	return d, p.Patch(p.ctx, d, client.RawPatch(patchType, []byte(data)), options...)
}

var deploymentCases = []suiteCase{
	{"a creation is defaulted and loses its status", func(p place) []any {
		d := deployment(p.named("web"))
		d.Status.Replicas = 7
		p.ok(p.Create(p.ctx, d))
		return []any{*d.Spec.Replicas, d.Generation, d.Status.Replicas, d.Kind == "", d.UID != "", d.CreationTimestamp.Location() == time.Local}
	}, "1 1 0 true true true"},
	{"values come back as from the wire", func(p place) []any {
		d := deployment(p.named("web"))
		d.Labels, d.Finalizers = map[string]string{}, []string{}
		d.Spec.Template.Spec.Containers[0].Resources.Limits = corev1.ResourceList{"cpu": resource.MustParse("2000m")}
		p.ok(p.Create(p.ctx, d))
		d.Status.Conditions = []appsv1.DeploymentCondition{{Type: "Seen", LastUpdateTime: metav1.NewTime(time.Unix(100, 5e8))}}
		p.ok(p.Status().Update(p.ctx, d))
		return []any{d.Labels == nil, d.Finalizers == nil, d.Status.Conditions[0].LastUpdateTime.UnixMilli(), d.Spec.Template.Spec.Containers[0].Resources.Limits.Cpu()}
	}, "true true 100000 2"},
	{"a get overwrites, and shares nothing", func(p place) []any {
		p.deployment("web").Spec.Template.Labels["app"] = "changed"
		d := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{"left": "over"}}}
		p.ok(p.Get(p.ctx, p.key("web"), d))
		return []any{d.Labels, d.Spec.Template.Labels}
	}, "map[] map[app:web]"},
	{"missing and taken names", func(p place) []any {
		p.deployment("web")
		gone := deployment(p.named("gone"))
		return []any{p.Get(p.ctx, p.key("gone"), gone), reason(p.Update(p.ctx, gone)), reason(p.Delete(p.ctx, gone)), p.Create(p.ctx, deployment(p.named("web")))}
	}, `deployments.apps "gone" not found NotFound NotFound deployments.apps "web" already exists`},
	{"no name", func(p place) []any { return []any{p.Get(p.ctx, p.key(""), &appsv1.Deployment{})} }, "resource name may not be empty"},
	{"an invalid object", func(p place) []any {
		d := deployment(p.named("web"))
		d.Spec.Replicas = ptr.To[int32](-1)
		return []any{p.Create(p.ctx, d), d.UID == ""}
	}, `Deployment.apps "web" is invalid: spec.replicas: Invalid value: -1: must be greater than or equal to 0 true`},
	{"a dry run", func(p place) []any {
		d := deployment(p.named("web"))
		p.ok(p.Create(p.ctx, d, client.DryRunAll))
		return []any{*d.Spec.Replicas, names(p.list())}
	}, "1 []"},
	{"stale and idle updates", func(p place) []any {
		d := p.deployment("web")
		stale := d.DeepCopy()
		p.ok(p.Update(p.ctx, d))
		idle := d.ResourceVersion == stale.ResourceVersion
		d.Spec.Replicas = ptr.To[int32](2)
		p.ok(p.Update(p.ctx, d))
		return []any{idle, d.Generation, reason(p.Update(p.ctx, stale))}
	}, "true 2 Conflict"},
	{"spec and status are written apart", func(p place) []any {
		d := p.deployment("web")
		d.Spec.Paused, d.Status.Replicas = true, 3
		p.ok(p.Status().Update(p.ctx, d))
		paused := d.Spec.Paused
		d.Status.Replicas = 9
		p.ok(p.Update(p.ctx, d))
		return []any{paused, d.Status.Replicas, d.Generation}
	}, "false 3 1"},
	{"three kinds of patch", func(p place) []any {
		p.deployment("web")
		_, err := p.patch(types.StrategicMergePatchType, `{"spec":{"template":{"spec":{"containers":[{"name":"side","image":"side:1"}]}}}}`)
		p.ok(err)
		_, err = p.patch(types.MergePatchType, `{"metadata":{"labels":{"a":"b"}}}`)
		p.ok(err)
		d, err := p.patch(types.JSONPatchType, `[{"op":"replace","path":"/spec/replicas","value":4}]`)
		p.ok(err)
		_, err = p.patch(types.JSONPatchType, `[{"op":"test","path":"/spec/replicas","value":5}]`)
		return []any{len(d.Spec.Template.Spec.Containers), d.Labels, *d.Spec.Replicas, reason(err)}
	}, "2 map[a:b] 4 Invalid"},
	{"an apply conflicts until it is forced", func(p place) []any {
		p.deployment("web")
		config := fmt.Sprintf(`{"apiVersion":"apps/v1","kind":"Deployment","metadata":{"name":"web","namespace":%q},"spec":{"replicas":5}}`, p.namespace)
		_, nameless := p.patch(types.ApplyPatchType, config)
		_, conflict := p.patch(types.ApplyPatchType, config, client.FieldOwner("scaler"))
		d, err := p.patch(types.ApplyPatchType, config, client.FieldOwner("scaler"), client.ForceOwnership)
		p.ok(err)
		asYAML, err := p.patch(types.ApplyPatchType, "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\nspec: {replicas: 6}", client.FieldOwner("scaler"))
		p.ok(err)
		return []any{reason(nameless), reason(conflict), *d.Spec.Replicas, *asYAML.Spec.Replicas}
	}, "Invalid Conflict 5 6"},
	{"selectors", func(p place) []any {
		p.deployment("c", "tier", "front")
		p.deployment("b")
		p.deployment("a", "tier", "front")
		unknown := p.List(p.ctx, &appsv1.DeploymentList{}, client.MatchingFields{"spec.paused": "true"})
		return []any{names(p.list(client.MatchingLabels{"tier": "front"})), names(p.list(client.MatchingFields{"metadata.name": "b"})), reason(unknown)}
	}, "[a c] [b] BadRequest"},
	{"pages are one snapshot", func(p place) []any {
		p.deployment("a")
		p.deployment("b")
		p.deployment("c")
		first := p.list(client.Limit(2))
		p.deployment("d")
		second := p.list(client.Limit(2), client.Continue(first.Continue))
		return []any{names(first), *first.RemainingItemCount, names(second), second.Continue == ""}
	}, "[a b] 1 [c] true"},
	{"a list at a past version", func(p place) []any {
		a := p.deployment("a", "tier", "front")
		b := p.deployment("b", "tier", "front")
		then := &client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: b.ResourceVersion, ResourceVersionMatch: metav1.ResourceVersionMatchExact}}
		a.Labels = nil
		p.ok(p.Update(p.ctx, a))
		p.ok(p.Delete(p.ctx, b))
		p.deployment("b")
		p.deployment("c", "tier", "front")
		return []any{names(p.list(then, client.MatchingLabels{"tier": "front"}))}
	}, "[a b]"},
	{"a list at any version has no pages", func(p place) []any {
		p.deployment("a")
		p.deployment("b")
		p.list(&client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: p.deployment("c").ResourceVersion}}) // A real server's cache catches up.
		all := p.list(client.Limit(1), &client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: "0"}})
		return []any{names(all), all.Continue == ""}
	}, "[a b c] true"},
	{"namespaces are in the order of keys", func(p place) []any {
		longer := p
		longer.namespace += "-a"
		p.ok(p.Create(p.ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: longer.namespace}}))
		p.deployment("a", "of", p.namespace)
		longer.deployment("b", "of", p.namespace)
		all := &appsv1.DeploymentList{}
		p.ok(p.List(p.ctx, all, client.MatchingLabels{"of": p.namespace}))
		return []any{names(all)}
	}, "[b a]"},
	{"deleting a page", func(p place) []any {
		p.deployment("a")
		p.deployment("b")
		p.ok(p.DeleteAllOf(p.ctx, &appsv1.Deployment{}, &client.DeleteAllOfOptions{ListOptions: client.ListOptions{Namespace: p.namespace, Limit: 1}}))
		return []any{names(p.list())}
	}, "[b]"},
	{"a name that is no path", func(p place) []any { return []any{p.Get(p.ctx, p.key("a/b"), &appsv1.Deployment{})} }, `invalid resource name "a/b": [may not contain '/']`},
	{"a finalizer holds a deletion", func(p place) []any {
		d := deployment(p.named("web"))
		d.Finalizers = []string{"example.com/hold"}
		p.ok(p.Create(p.ctx, d))
		wrong := p.Delete(p.ctx, d, client.Preconditions{UID: ptr.To[types.UID]("other")})
		p.ok(p.Delete(p.ctx, d))
		p.ok(p.Get(p.ctx, p.key("web"), d))
		d.Finalizers = nil
		p.ok(p.Update(p.ctx, d))
		return []any{reason(wrong), d.DeletionTimestamp != nil, names(p.list())}
	}, "Conflict true []"},
	{"deleting by label", func(p place) []any {
		p.deployment("a", "tier", "front")
		p.deployment("b")
		p.ok(p.DeleteAllOf(p.ctx, &appsv1.Deployment{}, client.InNamespace(p.namespace), client.MatchingLabels{"tier": "front"}))
		return []any{names(p.list())}
	}, "[b]"},
}

var controllerRuntimeCases = []suiteCase{
	{"a custom type", func(p place) []any {
		w := &Widget{ObjectMeta: p.named("one"), Spec: WidgetSpec{Size: 1}, Status: WidgetStatus{Phase: "Early"}}
		p.ok(p.Create(p.ctx, w))
		early, before := w.Status.Phase, w.DeepCopyObject().(*Widget)
		w.Spec.Size, w.Status = 2, WidgetStatus{"Ready", metav1.NewTime(time.Unix(100, 5e8))}
		p.ok(p.Status().Patch(p.ctx, w, client.MergeFrom(before)))
		var list WidgetList
		p.ok(p.List(p.ctx, &list, client.InNamespace(p.namespace)))
		got := list.Items[0]
		return []any{early == "", w.Kind == "", got.Spec.Size, got.Status.Phase, got.Status.Seen.UnixMilli(), reason(p.Update(p.ctx, &Widget{ObjectMeta: p.named("one")})),
			reason(p.Patch(p.ctx, w, client.StrategicMergeFrom(before))), reason(p.Patch(p.ctx, w, client.MergeFromWithOptions(before, client.MergeFromWithOptimisticLock{})))}
	}, "true true 1 Ready 100000 Invalid UnsupportedMediaType Conflict"},
	{"a listed custom resource names its kind", func(p place) []any {
		p.ok(p.Create(p.ctx, &Widget{ObjectMeta: p.named("one")}))
		p.deployment("web")
		var list WidgetList
		p.ok(p.List(p.ctx, &list, client.InNamespace(p.namespace)))
		return []any{list.Items[0].Kind, list.Kind == "", p.list().Items[0].Kind == ""}
	}, "Widget true true"},
	{"some kinds are updated only from a version", func(p place) (seen []any) {
		for _, obj := range []client.Object{&corev1.ConfigMap{ObjectMeta: p.named("a")}, &coordinationv1.Lease{ObjectMeta: p.named("a")}, &Widget{ObjectMeta: p.named("a")}} {
			p.ok(p.Create(p.ctx, obj))
			before := obj.DeepCopyObject().(client.Object)
			obj.SetResourceVersion("")
			seen = append(seen, apierrors.IsInvalid(p.Update(p.ctx, obj.DeepCopyObject().(client.Object))), apierrors.IsInvalid(p.Patch(p.ctx, obj, client.MergeFrom(before))))
		}
		return seen
	}, "false false true true true true"},
	{"unstructured", func(p place) []any {
		u := &unstructured.Unstructured{Object: map[string]any{
			"apiVersion": "v1", "kind": "Service", "metadata": map[string]any{"name": "web", "namespace": p.namespace},
			"spec": map[string]any{"ports": []map[string]any{{"port": 80}}, "unknown": true},
		}}
		strict := p.Create(p.ctx, u, client.FieldValidation("Strict"))
		p.ok(p.Create(p.ctx, u))
		list := &unstructured.UnstructuredList{Object: map[string]any{"apiVersion": "v1", "kind": "Service"}}
		p.ok(p.List(p.ctx, list, client.InNamespace(p.namespace)))
		spec := list.Items[0].Object["spec"].(map[string]any)
		return []any{reason(strict), u.GetKind(), list.GetKind(), list.Items[0].GetKind(), spec["ports"], spec["unknown"]}
	}, "BadRequest Service ServiceList Service [map[port:80 protocol:TCP targetPort:80]] <nil>"},
	{"metadata", func(p place) []any {
		p.deployment("web", "tier", "front")
		m := &metav1.PartialObjectMetadata{TypeMeta: metav1.TypeMeta{APIVersion: "apps/v1", Kind: "Deployment"}}
		p.ok(p.Get(p.ctx, p.key("web"), m))
		before := m.DeepCopy()
		m.Labels["tier"] = "back"
		p.ok(p.Patch(p.ctx, m, client.MergeFrom(before)))
		list := &metav1.PartialObjectMetadataList{TypeMeta: metav1.TypeMeta{APIVersion: "apps/v1", Kind: "DeploymentList"}}
		p.ok(p.List(p.ctx, list, client.InNamespace(p.namespace)))
		p.ok(p.Delete(p.ctx, m))
		return []any{m.Kind, list.Kind, list.Items[0].Kind, list.Items[0].Labels, names(p.list()), p.Create(p.ctx, m)}
	}, "Deployment DeploymentList Deployment map[tier:back] [] cannot create using only metadata"},
	{"an apply configuration", func(p place) []any {
		p.ok(p.Apply(p.ctx, coreapply.ConfigMap("c", p.namespace).WithData(map[string]string{"a": "1", "b": "2"}), client.FieldOwner("one")))
		p.ok(p.Apply(p.ctx, coreapply.ConfigMap("c", p.namespace).WithData(map[string]string{"c": "3"}), client.FieldOwner("two")))
		config := coreapply.ConfigMap("c", p.namespace).WithData(map[string]string{"a": "1"})
		p.ok(p.Apply(p.ctx, config, client.FieldOwner("one")))
		u := &unstructured.Unstructured{Object: map[string]any{"apiVersion": "example.com/v1", "kind": "Widget", "metadata": map[string]any{"name": "w", "namespace": p.namespace}}}
		p.ok(p.Apply(p.ctx, client.ApplyConfigurationFromUnstructured(u), client.FieldOwner("one")))
		var stored corev1.ConfigMap
		p.ok(p.Get(p.ctx, p.key("c"), &stored))
		return []any{stored.Data, u.GetGeneration()}
	}, "map[a:1 c:3] 1"},
	{"subresources", func(p place) []any {
		d, scale := p.deployment("web"), &autoscalingv1.Scale{}
		p.ok(p.SubResource("scale").Get(p.ctx, d, scale))
		scale.Spec.Replicas = 3
		p.ok(p.SubResource("scale").Update(p.ctx, d, client.WithSubResourceBody(scale)))
		config := &corev1.ConfigMap{ObjectMeta: p.named("c")}
		p.ok(p.Create(p.ctx, config))
		return []any{*p.list().Items[0].Spec.Replicas, scale.Status.Selector, reason(p.Status().Update(p.ctx, config))}
	}, "3 app=web NotFound"},
	{"a pod's subresources", func(p place) []any {
		pod := &corev1.Pod{ObjectMeta: p.named("p"), Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "app", Image: "app:1"}}}}
		pod.Spec.Containers[0].Resources.Requests = corev1.ResourceList{"cpu": resource.MustParse("1")}
		p.ok(p.Create(p.ctx, pod))
		pod.Spec.Containers[0].Resources.Requests["cpu"] = resource.MustParse("2")
		refused := reason(p.Update(p.ctx, pod.DeepCopy()))
		p.ok(p.SubResource("resize").Update(p.ctx, pod))
		debug := client.RawPatch(types.StrategicMergePatchType, []byte(`{"spec":{"ephemeralContainers":[{"name":"debug","image":"busybox"}]}}`))
		p.ok(p.SubResource("ephemeralcontainers").Patch(p.ctx, pod, debug))
		var got corev1.Pod
		p.ok(p.SubResource("resize").Get(p.ctx, pod, &got))
		return []any{refused, got.Generation, got.Spec.Containers[0].Resources.Requests.Cpu(), got.Spec.EphemeralContainers[0].ImagePullPolicy}
	}, "Invalid 3 2 Always"},
	{"an update creates some kinds", func(p place) []any {
		limits := &corev1.LimitRange{ObjectMeta: p.named("limits")}
		return []any{p.Update(p.ctx, limits), limits.UID != ""}
	}, "<nil> true"},
	{"a review", func(p place) []any {
		review := &authorizationv1.SelfSubjectAccessReview{}
		review.Spec.ResourceAttributes = &authorizationv1.ResourceAttributes{Verb: "get", Resource: "pods"}
		return []any{p.Create(p.ctx, review), review.Status.Allowed}
	}, "<nil> true"},
	{"a watch", func(p place) (seen []any) {
		w := &Widget{ObjectMeta: p.named("one")}
		p.ok(p.Create(p.ctx, w))
		watcher, err := p.Watch(p.ctx, &WidgetList{}, &client.ListOptions{Namespace: p.namespace, Raw: &metav1.ListOptions{ResourceVersion: w.ResourceVersion}})
		p.ok(err)
		defer watcher.Stop()
		w.Spec.Size = 2
		p.ok(p.Update(p.ctx, w))
		p.ok(p.Delete(p.ctx, w))
		for range 2 {
			event := <-watcher.ResultChan()
			seen = append(seen, event.Type, event.Object.(*Widget).Spec.Size)
		}
		return seen
	}, "MODIFIED 2 DELETED 2"},
}
