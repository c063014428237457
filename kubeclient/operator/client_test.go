package operator_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/fields"
	coreapply "k8s.io/client-go/applyconfigurations/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/kubeclient"
	"github.com/kubetick/kubetick/kubeclient/operator"
)

func TestWhatTheLoopsWroteReadsAsOverHTTP(t *testing.T) {
	c, direct := start(t)
	require.NoError(t, direct.Create(t.Context(), deployment(named("web"))))
	require.NoError(t, c.Advance(time.Minute))
	overHTTP, err := client.New(kubeclient.Config(c), client.Options{Scheme: scheme})
	require.NoError(t, err)
	for _, empty := range []client.ObjectList{
		&corev1.PodList{}, &corev1.NodeList{}, &corev1.EventList{}, &appsv1.ReplicaSetList{}, &appsv1.DeploymentList{},
		&unstructured.UnstructuredList{Object: map[string]any{"apiVersion": "v1", "kind": "PodList"}},
		&metav1.PartialObjectMetadataList{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "PodList"}},
	} {
		want, got := empty.DeepCopyObject().(client.ObjectList), empty
		require.NoError(t, overHTTP.List(t.Context(), want))
		require.NoError(t, direct.List(t.Context(), got))
		require.NotEmpty(t, names(got))
		require.Equal(t, want, got)
	}
}

func TestAKindWithoutADefinitionSaysWhatToDo(t *testing.T) {
	c, err := kubetick.New()
	require.NoError(t, err)
	user, w := operator.Client(c, scheme), &Widget{ObjectMeta: named("one")}
	for _, err := range []error{
		user.Create(t.Context(), w), user.Get(t.Context(), keyOf("one"), w), user.DeleteAllOf(t.Context(), w),
		operator.Register(c, operator.Controller{Scheme: scheme, For: w, New: reconcileFunc(nil).new}),
	} {
		require.True(t, meta.IsNoMatchError(err), err)
		require.ErrorContains(t, err, "apply its CustomResourceDefinition first (operator.Define")
	}
	require.ErrorContains(t, operator.Define(c, nil, w), "defining *operator_test.Widget: no kind is registered")

	require.NoError(t, operator.DefineClusterScoped(c, scheme, w))
	require.NoError(t, operator.Define(c, scheme, w), "a kind that is served is left alone")
	require.NoError(t, user.Create(t.Context(), w))
	require.Empty(t, w.Namespace)
}

func TestDefineAddsAVersion(t *testing.T) {
	c, user := start(t)
	require.NoError(t, user.Create(t.Context(), &Widget{ObjectMeta: named("one")}))
	v2 := &unstructured.Unstructured{Object: map[string]any{"apiVersion": "example.com/v2", "kind": "Widget"}}
	require.NoError(t, operator.Define(c, scheme, v2))
	require.NoError(t, user.Get(t.Context(), keyOf("one"), v2))
	require.Equal(t, "example.com/v2", v2.GetAPIVersion())
}

func TestApplyFillsInItsConfiguration(t *testing.T) {
	_, user := start(t)
	config := coreapply.ConfigMap("c", "default")
	require.NoError(t, user.Apply(t.Context(), config, client.FieldOwner("one")))
	require.NotNil(t, config.UID)
}

func TestBadCallsAreErrors(t *testing.T) {
	c, user := start(t)
	require.ErrorContains(t, user.Create(t.Context(), (*Widget)(nil)), "nil")
	require.ErrorContains(t, user.List(t.Context(), nil), "nil")
	require.ErrorContains(t, user.Create(t.Context(), &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "homeless"}}), "namespace")

	require.NoError(t, c.ApplyYAML([]byte("{apiVersion: example.com/v1, kind: Widget, metadata: {name: odd}, spec: {size: large}}")))
	require.ErrorContains(t, user.Get(t.Context(), keyOf("odd"), &Widget{}), "widget.example.com odd does not fit a *operator_test.Widget")

	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	require.ErrorIs(t, user.Create(cancelled, &Widget{ObjectMeta: named("late")}), context.Canceled)
	c.Close()
	require.ErrorIs(t, user.List(t.Context(), &WidgetList{}), kubetick.ErrClosed)
}

func bySecret(obj client.Object) []string { return []string{obj.(*Widget).Spec.Secret} }

func TestFieldIndexes(t *testing.T) {
	_, user := start(t)
	ctx, indexer := t.Context(), operator.Indexer(user)
	require.NoError(t, user.Create(ctx, &Widget{ObjectMeta: named("b"), Spec: WidgetSpec{Secret: "key"}}))
	require.NoError(t, indexer.IndexField(ctx, &Widget{}, "secret", bySecret))
	require.ErrorContains(t, indexer.IndexField(ctx, &Widget{}, "secret", bySecret), "indexer conflict")
	require.NoError(t, indexer.IndexField(ctx, &Widget{}, "initial", func(obj client.Object) []string { return []string{obj.GetName()[:1], obj.GetName()[:2]} }))
	list := func(options ...client.ListOption) []string {
		var widgets WidgetList
		if err := user.List(ctx, &widgets, options...); err != nil {
			return []string{err.Error()}
		}
		return names(&widgets)
	}
	keyed := client.MatchingFields{"secret": "key"}
	require.Equal(t, []string{"b"}, list(keyed))
	require.Contains(t, list(client.MatchingFields{"initial": "b"})[0], "the index initial failed on widget/b: panic: runtime error")

	moved := &Widget{ObjectMeta: named("cc"), Spec: WidgetSpec{Secret: "other"}}
	require.NoError(t, user.Create(ctx, moved))
	require.NoError(t, user.Create(ctx, &Widget{ObjectMeta: named("aa"), Spec: WidgetSpec{Secret: "key"}}))
	require.NoError(t, user.Delete(ctx, &Widget{ObjectMeta: named("b")}))
	moved.Spec.Secret = "key"
	require.NoError(t, user.Update(ctx, moved))
	require.Equal(t, []string{"aa", "cc"}, list(keyed))
	require.Equal(t, []string{"aa"}, list(keyed, client.Limit(1)))
	require.Empty(t, list(keyed, client.InNamespace("kube-system")))
	require.Equal(t, []string{"cc"}, list(client.MatchingFields{"secret": "key", "initial": "c"}))
	require.Contains(t, list(client.MatchingFields{"secret": "key", "colour": "red"})[0], "no index named colour")
	require.Contains(t, list(client.MatchingFieldsSelector{Selector: fields.OneTermNotEqualSelector("secret", "key")})[0], "exact value")
	require.ErrorContains(t, operator.Indexer(client.NewDryRunClient(user)).IndexField(ctx, &Widget{}, "x", bySecret), "cannot index")
}

func TestTheRecorderCountsRepeatsOnSimulatedTime(t *testing.T) {
	c, user := start(t)
	w, recorder, began := &Widget{ObjectMeta: named("one")}, operator.Recorder(c, scheme, "widgets"), c.Now()
	require.NoError(t, user.Create(t.Context(), w))
	recorder.Eventf(w, "Warning", "Slow", "%d%% done", 50)
	require.NoError(t, c.Advance(time.Minute))
	recorder.Event(w, "Warning", "Slow", "50% done")
	recorder.Event(w, "Normal", "Done", "done")
	recorder.Event(w, "Loud", "Odd", "dropped")

	var events corev1.EventList
	require.NoError(t, user.List(t.Context(), &events, client.MatchingFields{"involvedObject.uid": string(w.UID)}))
	require.Len(t, events.Items, 2)
	slow := events.Items[0]
	require.Equal(t, []any{"50% done", int32(2), "Widget", "widgets"}, []any{slow.Message, slow.Count, slow.InvolvedObject.Kind, slow.Source.Component})
	require.Equal(t, []time.Duration{0, time.Minute}, []time.Duration{slow.FirstTimestamp.Sub(began), slow.LastTimestamp.Sub(began)})
	require.Contains(t, c.Warnings(), `widgets could not record the event Odd: its type is "Loud", and must be Normal or Warning`)
}

func TestTheRecorderCombinesSimilarEventsFromTheTenth(t *testing.T) {
	c, user := start(t)
	w := &Widget{ObjectMeta: named("one")}
	require.NoError(t, user.Create(t.Context(), w))
	say := func(step int, pause time.Duration) {
		operator.Recorder(c, scheme, "widgets").Eventf(w, "Normal", "Step", "%d", step)
		require.NoError(t, c.Advance(pause))
	}
	for step := range 10 {
		say(step, 9*time.Minute)
	}
	say(8, 9*time.Minute)
	for step := 10; step < 14; step++ {
		say(step, 9*time.Minute)
	}
	say(14, 11*time.Minute)
	say(15, 0)

	var events corev1.EventList
	require.NoError(t, user.List(t.Context(), &events, client.MatchingFields{"reason": "Step"}))
	var lines []string
	for _, e := range events.Items[7:] {
		lines = append(lines, fmt.Sprintf("%s x%d", e.Message, e.Count))
	}
	require.Equal(t, []string{"7 x1", "8 x2", "(combined from similar events): 14 x6", "15 x1"}, lines)
}
