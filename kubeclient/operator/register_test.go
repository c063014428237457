package operator_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/kubeclient/operator"
)

// runWidget gives a Widget a Deployment, and shows how many of its pods are ready.
func runWidget(ctx context.Context, env operator.Env, key client.ObjectKey) (result reconcile.Result, err error) {
	w, d := &Widget{}, deployment(named(key.Name))
	if err := env.Client.Get(ctx, key, w); err != nil {
		return result, client.IgnoreNotFound(err)
	}
	if _, err := controllerutil.CreateOrUpdate(ctx, env.Client, d, func() error { return controllerutil.SetControllerReference(w, d, env.Scheme) }); err != nil {
		return result, err
	}
	w.Status.Phase = fmt.Sprint(d.Status.ReadyReplicas, " ready")
	return result, env.Client.Status().Update(ctx, w)
}

func TestAReconcilerRunsInTheClustersLoop(t *testing.T) {
	history := func() (lines []string) {
		c, user := start(t)
		register(t, c, operator.Controller{Owns: []client.Object{&appsv1.Deployment{}}}, runWidget)
		w := &Widget{ObjectMeta: named("one")}
		require.NoError(t, user.Create(t.Context(), w))
		require.NoError(t, c.Advance(time.Minute))
		require.NoError(t, user.Get(t.Context(), keyOf("one"), w))
		require.Equal(t, "1 ready", w.Status.Phase)

		records := c.Journal()
		first := records[slices.IndexFunc(records, func(r *journal.Record) bool { return r.Actor == "widget" })]
		require.Equal(t, []string{"Created deployment one", "Created widget one"}, []string{first.Message(), first.Cause.Message()})

		require.NoError(t, user.Delete(t.Context(), w))
		require.NoError(t, c.Advance(time.Minute))
		var pods corev1.PodList
		require.NoError(t, user.List(t.Context(), &pods))
		require.Empty(t, pods.Items)
		for _, r := range c.Journal() {
			lines = append(lines, fmt.Sprint(r.Version, r.Time(), r.Actor, r.Message()))
		}
		return lines
	}
	require.Equal(t, history(), history())
}

func TestResultsDecideWhenItRunsAgain(t *testing.T) {
	const ms = time.Millisecond
	broken := errors.New("broken")
	for name, tc := range map[string]struct {
		result  reconcile.Result
		err     error
		want    []time.Duration
		journal string
	}{
		"done":          {want: []time.Duration{0}},
		"requeue after": {result: reconcile.Result{RequeueAfter: time.Hour}, want: []time.Duration{0, time.Hour, 2 * time.Hour, 3 * time.Hour}},
		"requeue":       {result: reconcile.Result{Requeue: true}, want: []time.Duration{0, 5 * ms, 15 * ms, 35 * ms}}, //nolint:staticcheck // Still widely returned.
		"error":         {result: reconcile.Result{RequeueAfter: time.Hour}, err: broken, want: []time.Duration{0, 5 * ms, 15 * ms, 35 * ms}, journal: "Failed to reconcile one: broken"},
		"terminal":      {err: reconcile.TerminalError(broken), want: []time.Duration{0}, journal: "Gave up reconciling one: terminal error: broken"},
	} {
		t.Run(name, func(t *testing.T) {
			c, user := start(t)
			began, ran := c.Now(), []time.Duration(nil)
			register(t, c, operator.Controller{}, func(_ context.Context, env operator.Env, _ client.ObjectKey) (reconcile.Result, error) {
				if ran = append(ran, env.Clock.Since(began)); len(ran) == 4 {
					return reconcile.Result{}, nil
				}
				return tc.result, tc.err
			})
			require.NoError(t, user.Create(t.Context(), &Widget{ObjectMeta: named("one")}))
			require.NoError(t, c.Advance(24*time.Hour))
			require.Equal(t, tc.want, ran)
			var last string
			for _, r := range c.Journal() {
				if r.Actor == "widget" {
					last = r.Message()
				}
			}
			require.Equal(t, tc.journal, last)
		})
	}
}

func TestPredicatesFilterChanges(t *testing.T) {
	c, user := start(t)
	ctx, runs := t.Context(), 0
	changed := []predicate.Predicate{predicate.GenerationChangedPredicate{}}
	register(t, c, operator.Controller{
		Predicates: changed, Owns: []client.Object{&appsv1.Deployment{}}, Watches: []operator.Watch{{Object: &appsv1.Deployment{}, Predicates: changed}},
	}, func(context.Context, operator.Env, client.ObjectKey) (reconcile.Result, error) {
		runs++
		return reconcile.Result{}, nil
	})
	wakes := func(err error) int {
		runs = 0
		require.NoError(t, errors.Join(err, c.Advance(time.Minute)))
		return runs
	}
	w, d := &Widget{ObjectMeta: named("one")}, deployment(named("child"))
	require.Equal(t, 1, wakes(user.Create(ctx, w)))
	w.Status.Phase = "Seen"
	require.Equal(t, 0, wakes(user.Status().Update(ctx, w)))
	w.Spec.Size++
	require.Equal(t, 1, wakes(user.Update(ctx, w)))
	require.Equal(t, 0, wakes(user.Create(ctx, deployment(named("stray")))))
	require.NoError(t, controllerutil.SetControllerReference(w, d, scheme))
	require.Positive(t, wakes(user.Create(ctx, d)))
	require.Equal(t, 0, wakes(user.DeleteAllOf(ctx, &corev1.Pod{}, client.InNamespace("default"))), "only the child's status changes")
	require.Equal(t, 1, wakes(user.Delete(ctx, d)))
	require.Equal(t, 1, wakes(user.Delete(ctx, w)))
}

func TestAMapFunctionUsesAnIndexInEachFork(t *testing.T) {
	c, user := start(t)
	ctx := t.Context()
	require.NoError(t, operator.Register(c, operator.Controller{
		Scheme: scheme, For: &Widget{},
		Watches: []operator.Watch{{Object: &corev1.Secret{}, Map: func(ctx context.Context, c client.Client, secret client.Object) (requests []reconcile.Request) {
			var users WidgetList
			require.NoError(t, c.List(ctx, &users, client.MatchingFields{"secret": secret.GetName()}))
			for _, name := range names(&users) {
				requests = append(requests, reconcile.Request{NamespacedName: keyOf(name)})
			}
			return requests
		}}},
		New: func(env operator.Env) reconcile.Reconciler {
			require.NoError(t, operator.Indexer(env.Client).IndexField(ctx, &Widget{}, "secret", bySecret))
			return reconcile.AsReconciler(env.Client, unlocker{env.Client})
		},
	}))
	require.NoError(t, user.Create(ctx, &Widget{ObjectMeta: named("one"), Spec: WidgetSpec{Secret: "key"}}))
	require.NoError(t, user.Create(ctx, &corev1.Secret{ObjectMeta: named("unused")}))
	require.NoError(t, c.Settle())
	fork, err := c.Fork()
	require.NoError(t, err)
	require.NoError(t, operator.Client(fork, scheme).Create(ctx, &corev1.Secret{ObjectMeta: named("key")}))

	for cluster, want := range map[*kubetick.Cluster]string{c: "", fork: "Widget unlocked"} {
		var w Widget
		require.NoError(t, cluster.Settle())
		require.NoError(t, operator.Client(cluster, scheme).Get(ctx, keyOf("one"), &w))
		require.Equal(t, want, w.Status.Phase)
	}
}

type unlocker struct{ client.Client }

func (u unlocker) Reconcile(ctx context.Context, w *Widget) (reconcile.Result, error) {
	if err := u.Get(ctx, keyOf(w.Spec.Secret), &corev1.Secret{}); err != nil {
		return reconcile.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Phase = w.Kind + " unlocked"
	return reconcile.Result{}, u.Status().Update(ctx, w)
}

func TestABrokenReconcilerFailsWithItsNameAndWrites(t *testing.T) {
	for name, finish := range map[string]func(){"restless": func() {}, "panicky": func() { panic("oops") }} {
		c, user := start(t)
		register(t, c, operator.Controller{Name: name}, func(ctx context.Context, env operator.Env, key client.ObjectKey) (reconcile.Result, error) {
			var w Widget
			require.NoError(t, env.Client.Get(ctx, key, &w))
			w.Spec.Size++
			defer finish()
			return reconcile.Result{}, env.Client.Update(ctx, &w)
		})
		require.NoError(t, user.Create(t.Context(), &Widget{ObjectMeta: named("one")}))
		err := c.Settle()
		require.ErrorContains(t, err, name)
		require.ErrorContains(t, err, "Updated widget one")
		require.Equal(t, name == "restless", errors.Is(err, kubetick.ErrNotSettled))
	}
}

func TestCallsThroughTheRealClientAreSignedToo(t *testing.T) {
	c, user := start(t)
	register(t, c, operator.Controller{Name: "sweeper"}, func(ctx context.Context, env operator.Env, _ client.ObjectKey) (reconcile.Result, error) {
		return reconcile.Result{}, env.Client.DeleteAllOf(ctx, &Widget{}, client.InNamespace("default"))
	})
	require.NoError(t, user.Create(t.Context(), &Widget{ObjectMeta: named("one")}))
	require.NoError(t, c.Settle())
	last := c.Journal()[len(c.Journal())-1]
	require.Equal(t, "sweeper: Deleted widget one", last.Actor+": "+last.Message())
}

func TestRegisterNamesWhatIsWrong(t *testing.T) {
	c, _ := start(t)
	require.EqualError(t, operator.Register(c, operator.Controller{Name: "x"}), `controller "x" needs For and New`)
	require.EqualError(t, operator.Register(c, operator.Controller{Name: "x", For: &corev1.Pod{}, New: reconcileFunc(nil).new, Watches: make([]operator.Watch, 1)}),
		`controller "x": in Watches[0]: the object is nil`)
}
