package operatortest_test

import (
	"context"
	"fmt"
	"reflect"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	corev1ac "k8s.io/client-go/applyconfigurations/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/kubeclient/operator"
	"github.com/kubetick/kubetick/kubetest"
	"github.com/kubetick/kubetick/kubetest/faults"
	"github.com/kubetick/kubetick/kubetest/operatortest"
)

func secret(name string) *corev1.Secret {
	return &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: name, Labels: map[string]string{"of": name}}}
}

func account(c *kubetest.Cluster, name string) {
	c.Must(c.Apply(&corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Name: name}}))
}

// start runs a reconciler of ServiceAccounts that have short names, and counts how often it is made.
func start(t *testing.T, rule faults.Rule, work func(ctx context.Context, env operator.Env, name string) error) (c *kubetest.Cluster, made *int) {
	c, made = kubetest.New(t), new(int)
	c.Must(c.Faults.Add(rule))
	operatortest.Register(c, operator.Controller{For: &corev1.ServiceAccount{}, New: func(env operator.Env) reconcile.Reconciler {
		*made++
		byName := func(obj client.Object) []string { return []string{obj.GetName()} }
		require.NoError(t, env.Client.(client.FieldIndexer).IndexField(t.Context(), &corev1.Secret{}, "name", byName))
		return reconcile.Func(func(ctx context.Context, r reconcile.Request) (reconcile.Result, error) {
			if len(r.Name) > 1 {
				return reconcile.Result{}, nil
			}
			return reconcile.Result{}, work(ctx, env, r.Name)
		})
	}})
	account(c, "a")
	return c, made
}

func secrets(c *kubetest.Cluster) (names []string) {
	for _, s := range kubetest.List[corev1.Secret](c) {
		names = append(names, s.Name)
	}
	return names
}

func TestAStaleCacheHidesAWriteAndWakesItsReaderWhenItCatchesUp(t *testing.T) {
	var seen []string
	c, _ := start(t, faults.Rule{Type: faults.StaleRead, Kind: "secrets", For: 3 * time.Second}, func(ctx context.Context, env operator.Env, name string) error {
		require.NoError(t, client.IgnoreAlreadyExists(env.Client.Create(ctx, secret(name))))
		key, live := client.ObjectKeyFromObject(secret(name)), &unstructured.Unstructured{Object: map[string]any{"apiVersion": "v1", "kind": "Secret"}}
		require.NoError(t, env.Client.Get(ctx, key, live))
		var old corev1.Secret
		require.NoError(t, env.Client.Get(ctx, client.ObjectKeyFromObject(secret("old")), &old))
		require.Equal(t, "Secret old", old.Kind+" "+old.Name)
		count := func(options ...client.ListOption) int {
			var list corev1.SecretList
			require.NoError(t, env.Client.List(ctx, &list, options...))
			return len(list.Items)
		}
		seen = append(seen, fmt.Sprint(env.Clock.Now().Second(), env.Client.Get(ctx, key, &corev1.Secret{}) == nil, count(), count(client.InNamespace("other")),
			count(client.MatchingLabels{"of": name}), count(client.MatchingFields{"name": name}), count(client.MatchingFields{"name": "old"})))
		return nil
	})
	c.Must(c.Apply(secret("old")))
	c.Pass(time.Hour)
	assert.Equal(t, []string{"0 false 1 0 0 0 1", "3 true 2 0 1 1 1"}, seen)
}

func TestACacheNeverGoesBackwards(t *testing.T) {
	c, _ := start(t, faults.Rule{Type: faults.StaleRead}, func(ctx context.Context, env operator.Env, name string) error {
		require.NoError(t, client.IgnoreAlreadyExists(env.Client.Create(ctx, secret(name))))
		var list corev1.SecretList
		require.NoError(t, env.Client.List(ctx, &list, client.MatchingFields{"metadata.name": name}))
		require.Len(t, list.Items, 1)
		require.NoError(t, env.Client.Get(ctx, client.ObjectKeyFromObject(secret(name)), &corev1.Secret{}))
		return nil
	})
	c.Pass(time.Hour)
	assert.Len(t, c.Faults.Injected(), 1)
}

func TestACrashStopsLaterWritesAndANewProcessSeesEveryObject(t *testing.T) {
	var visits []string
	c, made := start(t, faults.Rule{Type: faults.Crash, Name: "b-second", For: time.Minute}, func(ctx context.Context, env operator.Env, name string) error {
		for _, suffix := range []string{"-first", "-second", "-third"} {
			_ = env.Client.Create(context.WithoutCancel(ctx), secret(name+suffix))
		}
		visits = append(visits, fmt.Sprint(name, " ", ctx.Err()))
		if ctx.Err() != nil {
			env.Recorder.Event(secret(name), corev1.EventTypeNormal, "Ghost", "from a dead process")
			assert.Error(t, env.Client.Apply(t.Context(), corev1ac.Secret("ghost", "default"), client.FieldOwner("test")))
			if apply := reflect.ValueOf(env.Client.Status()).MethodByName("Apply"); apply.IsValid() {
				out := apply.Call([]reflect.Value{reflect.ValueOf(t.Context()), reflect.ValueOf(corev1ac.Node("node-1"))})
				assert.EqualError(t, out[0].Interface().(error), "the process has crashed")
			}
			panic("the dead do not panic")
		}
		return nil
	})
	c.Pass(time.Second)
	account(c, "b")
	c.Pass(time.Second)
	account(c, "c")
	account(c, "d")
	c.Must(c.Delete("serviceaccount/d"))
	c.Pass(time.Second)
	assert.Equal(t, []string{"a-first", "a-second", "a-third", "b-first"}, secrets(c))
	assert.Empty(t, kubetest.List[corev1.Event](c))

	c.Pass(time.Hour)
	assert.Equal(t, []string{"a <nil>", "a <nil>", "b <nil>", "c <nil>"}, visits)
	assert.Len(t, secrets(c), 9)
	assert.Equal(t, 2, *made)
}

func TestALostReplyHidesAWriteThatHappened(t *testing.T) {
	c, _ := start(t, faults.Rule{Type: faults.LostReply}, func(ctx context.Context, env operator.Env, name string) error {
		s := secret(name)
		assert.True(t, apierrors.IsTimeout(env.Client.Create(ctx, s)))
		assert.Empty(t, s.UID)
		return nil
	})
	c.Pass(time.Hour)
	assert.Equal(t, []string{"a"}, secrets(c))
}

func TestAConflictThatIsIgnoredIsFollowedByAnotherReconcile(t *testing.T) {
	c, _ := start(t, faults.Rule{Type: faults.Conflict, Verb: "patch", Kind: "secret", Name: "a"}, func(ctx context.Context, env operator.Env, name string) error {
		if err := env.Client.Apply(ctx, corev1ac.Secret(name, "default"), client.FieldOwner("test")); !apierrors.IsConflict(err) {
			return err
		}
		return nil
	})
	c.Pass(0)
	assert.Empty(t, secrets(c))
	c.Pass(time.Second)
	assert.Equal(t, []string{"a"}, secrets(c))
}

func TestAForkMeetsNoFaults(t *testing.T) {
	c, _ := start(t, faults.Rule{Times: faults.Always}, func(ctx context.Context, env operator.Env, name string) error {
		return env.Client.Create(ctx, secret(name))
	})
	c.Pass(time.Second)
	copied, err := c.Fork()
	require.NoError(t, err)
	fork := kubetest.Wrap(t, copied)
	fork.Pass(time.Minute)
	c.Pass(time.Minute)
	assert.Equal(t, []string{"a"}, secrets(fork))
	assert.Empty(t, secrets(c))
	assert.Contains(t, c.Report(), "Failed to reconcile a: Internal error occurred")
}

// This reconciler takes its first child as a sign that both exist.
func TestTheSearchFindsACrashBetweenTwoWrites(t *testing.T) {
	failure := kubetest.Find(t, kubetest.Seeds{Faults: []faults.Type{faults.Crash, faults.Reorder}}, func(t testing.TB, c *kubetest.Cluster) {
		operatortest.Register(c, operator.Controller{For: &corev1.ServiceAccount{}, New: func(env operator.Env) reconcile.Reconciler {
			return reconcile.Func(func(ctx context.Context, r reconcile.Request) (reconcile.Result, error) {
				err := env.Client.Create(ctx, secret(r.Name+"-key"))
				if err == nil {
					err = env.Client.Create(ctx, secret(r.Name+"-certificate"))
				}
				return reconcile.Result{}, client.IgnoreAlreadyExists(err)
			})
		}})
		account(c, "a")
		c.Pass(time.Hour)
		_, err := kubetick.Get[corev1.Secret](c.Cluster, "a-certificate")
		require.NoError(t, err)
	})
	require.NotNil(t, failure)
	require.Len(t, failure.Faults, 1)
	assert.Equal(t, "down before serviceaccount's create of secret a-certificate", failure.Faults[0].What)
}
