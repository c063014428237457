package operator_test

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/go-logr/logr"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/klog/v2"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/kubetick/kubetick/clock"
	"github.com/kubetick/kubetick/kubeclient/operator"
)

func TestTimeNowIsSimulatedInALedBubble(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, user := start(t)
		require.NoError(t, operator.LeadBubble(c.Clock()))
		began, seen := c.Now(), []time.Duration(nil)
		register(t, c, operator.Controller{}, func(context.Context, operator.Env, client.ObjectKey) (reconcile.Result, error) {
			seen = append(seen, metav1.Now().Sub(began))
			return reconcile.Result{RequeueAfter: 24 * time.Hour}, nil
		})
		require.NoError(t, c.Advance(time.Hour))
		require.NoError(t, user.Create(t.Context(), &Widget{ObjectMeta: named("one")}))
		require.NoError(t, c.Settle())
		require.NoError(t, c.Advance(50*time.Hour))
		require.Equal(t, []time.Duration{time.Hour, 25 * time.Hour, 49 * time.Hour}, seen)
		require.ErrorContains(t, operator.LeadBubble(clock.New()), "past the clock")
	})
}

func TestLeadBubbleNeedsABubble(t *testing.T) {
	require.ErrorContains(t, operator.LeadBubble(clock.New()), "inside synctest.Test")
}

func TestAWholeManagerRunsInABubble(t *testing.T) {
	ctrl.SetLogger(logr.Discard())
	for range 2 { // The second manager reuses the controller's name.
		synctest.Test(t, func(t *testing.T) {
			c, user := start(t)
			bubble := operator.FollowBubble(t, c)
			manager, err := ctrl.NewManager(bubble.Config, ctrl.Options{
				Scheme: scheme, Metrics: bubble.Metrics, Controller: bubble.Controller,
				LeaderElection: true, LeaderElectionID: "widgets", LeaderElectionNamespace: "default",
			})
			require.NoError(t, err)
			reconciler := reconcileFunc(runWidget).new(operator.Env{Client: managersClient{manager.GetClient(), user}, Scheme: scheme})
			require.NoError(t, ctrl.NewControllerManagedBy(manager).For(&Widget{}).Owns(&appsv1.Deployment{}).Complete(reconciler))
			bubble.Go(manager.Start)

			bubble.Sleep(time.Minute)
			w := &Widget{ObjectMeta: named("one")}
			require.NoError(t, user.Create(t.Context(), w))
			require.WithinDuration(t, time.Now(), w.CreationTimestamp.Time, 0)
			bubble.Sleep(time.Minute)
			require.NoError(t, user.Get(t.Context(), keyOf("one"), w))
			require.Equal(t, "1 ready", w.Status.Phase)
		})
	}
}

// managersClient gives a manager's client the Watch that an Env asks for.
type managersClient struct {
	client.Client
	watcher
}

type watcher interface {
	Watch(context.Context, client.ObjectList, ...client.ListOption) (watch.Interface, error)
}

func TestAClientGoProgramPollsInABubble(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, _ := start(t)
		ctx, clientset := t.Context(), kubernetes.NewForConfigOrDie(operator.FollowBubble(t, c).Config)
		factory := informers.NewSharedInformerFactory(clientset, time.Hour)
		deployments := factory.Apps().V1().Deployments().Lister()
		factory.Start(ctx.Done())

		began := time.Now()
		for range 2 {
			utilruntime.HandleErrorWithContext(klog.NewContext(ctx, logr.Discard()), errors.New("logged"), "without a pause")
		}
		require.Zero(t, time.Since(began))

		d := deployment(named("web"))
		d.Spec.MinReadySeconds = 300
		_, err := clientset.AppsV1().Deployments("default").Create(ctx, d, metav1.CreateOptions{})
		require.NoError(t, err)
		require.NoError(t, wait.PollUntilContextTimeout(ctx, 7*time.Second, time.Hour, false, func(context.Context) (bool, error) {
			d, err := deployments.Deployments("default").Get("web")
			return err == nil && d.Status.AvailableReplicas == 1, err
		}))
		require.InDelta(t, 305, time.Since(began).Seconds(), 5)
	})
}
