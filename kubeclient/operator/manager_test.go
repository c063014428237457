package operator_test

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/kubetick/kubetick/kubeclient/operator"
)

// oddReads makes the reads that a cache and a server answer differently.
func oddReads(ctx context.Context, r client.Reader) (seen []string) {
	list := func(into client.ObjectList, options ...client.ListOption) {
		err := r.List(ctx, into, options...)
		seen = append(seen, fmt.Sprint(len(names(into)), " ", into.GetContinue(), " ", err))
	}
	list(&corev1.NodeList{})
	list(&corev1.NodeList{}, client.Limit(1))
	list(&corev1.NodeList{}, client.Continue("token"))
	list(&corev1.NodeList{}, client.InNamespace("default"))
	list(&corev1.NodeList{}, client.MatchingLabelsSelector{Selector: labels.Nothing()})
	list(&corev1.NodeList{}, client.MatchingLabels{"a": "not a value"})
	return append(seen, fmt.Sprint(r.Get(ctx, keyOf("none"), &appsv1.Deployment{})), fmt.Sprint(r.Get(ctx, keyOf("a/b"), &Widget{})))
}

func TestAReconcilerReadsAsFromARealCache(t *testing.T) {
	var want, got []string
	synctest.Test(t, func(t *testing.T) {
		c, _ := start(t)
		bubble := operator.FollowBubble(t, c)
		informers, err := cache.New(bubble.Config, cache.Options{Scheme: scheme, SyncPeriod: ptr.To(time.Hour)})
		require.NoError(t, err)
		bubble.Go(informers.Start)
		bubble.Sleep(time.Second)
		want = oddReads(t.Context(), informers)
	})
	require.Equal(t, "3 continue-not-supported <nil>", want[0])

	c, user := start(t)
	register(t, c, operator.Controller{}, func(ctx context.Context, env operator.Env, _ client.ObjectKey) (reconcile.Result, error) {
		got = oddReads(ctx, env.Client)
		return reconcile.Result{}, env.Client.List(ctx, &corev1.PodList{}, client.MatchingFields{"spec.nodeName": "node-1"})
	})
	require.NoError(t, user.Create(t.Context(), &Widget{ObjectMeta: named("one")}))
	require.NoError(t, c.Settle())
	require.Equal(t, want, got)
	require.Contains(t, c.Warnings(), "pod has no index named spec.nodeName, so a manager's cache would refuse to list by it")
}

func TestPredicatesGetWhatAnInformerGives(t *testing.T) {
	c, user := start(t)
	var seen []string
	note := []predicate.Predicate{predicate.Funcs{CreateFunc: func(e event.CreateEvent) bool {
		seen = append(seen, fmt.Sprintf("%s %t %q", e.Object.GetName(), e.IsInInitialList, e.Object.GetObjectKind().GroupVersionKind().Kind))
		return false
	}}}
	create := func(name string) {
		require.NoError(t, user.Create(t.Context(), &Widget{ObjectMeta: named(name)}))
		require.NoError(t, user.Create(t.Context(), &corev1.Secret{ObjectMeta: named(name)}))
	}
	create("old")
	register(t, c, operator.Controller{Predicates: note, Watches: []operator.Watch{{Object: &corev1.Secret{}, Predicates: note}}}, nil)
	create("new")
	require.NoError(t, c.Settle())
	require.Equal(t, []string{`old true "Widget"`, `old true ""`, `new false ""`, `new false ""`}, seen)
}

func TestAnOwnerIsWokenByName(t *testing.T) {
	c, user := start(t)
	ctx, runs := t.Context(), 0
	register(t, c, operator.Controller{Owns: []client.Object{&corev1.Secret{}}}, func(context.Context, operator.Env, client.ObjectKey) (reconcile.Result, error) {
		runs++
		return reconcile.Result{}, nil
	})
	w, child := &Widget{ObjectMeta: named("one")}, &corev1.Secret{ObjectMeta: named("child")}
	child.Finalizers = []string{"example.com/hold"}
	require.NoError(t, user.Create(ctx, w))
	require.NoError(t, controllerutil.SetControllerReference(w, child, scheme))
	require.NoError(t, errors.Join(user.Create(ctx, child), user.Delete(ctx, w), user.Create(ctx, &Widget{ObjectMeta: named("one")}), c.Settle()))
	runs = 0
	require.NoError(t, user.Patch(ctx, child, client.RawPatch(types.MergePatchType, []byte(`{"metadata":{"finalizers":null}}`))))
	require.NoError(t, c.Settle())
	require.Equal(t, 1, runs)
}

func TestARetryTakesThePlaceOfARequeue(t *testing.T) {
	c, user := start(t)
	runs := 0
	register(t, c, operator.Controller{}, func(context.Context, operator.Env, client.ObjectKey) (result reconcile.Result, err error) {
		if runs++; runs == 1 {
			result.RequeueAfter = time.Hour
		} else if runs == 2 {
			err = errors.New("broken")
		}
		return result, err
	})
	w := &Widget{ObjectMeta: named("one")}
	require.NoError(t, errors.Join(user.Create(t.Context(), w), c.Settle(), user.Delete(t.Context(), w), c.Advance(2*time.Hour)))
	require.Equal(t, 3, runs)
}
