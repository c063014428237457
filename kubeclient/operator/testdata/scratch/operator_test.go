// This is a user's test. .ci/versions copies it into a module of its own.
package scratch

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	appsapply "k8s.io/client-go/applyconfigurations/apps/v1"
	coreapply "k8s.io/client-go/applyconfigurations/core/v1"
	metaapply "k8s.io/client-go/applyconfigurations/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/kubeclient"
	"github.com/kubetick/kubetick/kubeclient/operator"
)

// A preview runs the image that a ConfigMap names, for an hour.
type preview struct{ client.Client }

func (p preview) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	var config corev1.ConfigMap
	if err := p.Get(ctx, request.NamespacedName, &config); err != nil || config.Data["image"] == "" {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	left := time.Until(config.CreationTimestamp.Add(time.Hour))
	if left <= 0 {
		return ctrl.Result{}, p.Delete(ctx, &config)
	}
	labels := map[string]string{"app": config.Name}
	deployment := appsapply.Deployment(config.Name, config.Namespace).
		WithOwnerReferences(metaapply.OwnerReference().WithAPIVersion("v1").WithKind("ConfigMap").WithName(config.Name).WithUID(config.UID).WithController(true)).
		WithSpec(appsapply.DeploymentSpec().WithReplicas(2).WithSelector(metaapply.LabelSelector().WithMatchLabels(labels)).
			WithTemplate(coreapply.PodTemplateSpec().WithLabels(labels).
				WithSpec(coreapply.PodSpec().WithContainers(coreapply.Container().WithName("app").WithImage(config.Data["image"])))))
	return ctrl.Result{RequeueAfter: left}, p.Apply(ctx, deployment, client.FieldOwner("preview"))
}

type defaulter struct{}

func (defaulter) Default(_ context.Context, config *corev1.ConfigMap) error {
	if config.Name == "refused" {
		return errors.New("not that name")
	}
	if config.Name == "web" {
		config.Data = map[string]string{"image": "web:1"}
	}
	return nil
}

func life(t *testing.T, c *kubetick.Cluster, wait func(time.Duration)) {
	require.NoError(t, operator.AddDefaulter(c, nil, &corev1.ConfigMap{}, func(operator.Env) defaulter { return defaulter{} }))
	user, key := operator.Client(c, nil), client.ObjectKey{Namespace: "default", Name: "web"}
	require.ErrorContains(t, user.Create(t.Context(), &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "refused"}}), "not that name")
	require.NoError(t, user.Create(t.Context(), &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "web"}}))

	wait(59 * time.Minute)
	var deployment appsv1.Deployment
	require.NoError(t, user.Get(t.Context(), key, &deployment))
	require.EqualValues(t, 2, deployment.Status.ReadyReplicas)

	wait(2 * time.Minute)
	pods, err := kubeclient.Clientset(c).CoreV1().Pods("default").List(t.Context(), metav1.ListOptions{})
	require.NoError(t, err)
	require.Empty(t, pods.Items)
}

func TestRepeatable(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, err := kubetick.New()
		require.NoError(t, err)
		require.NoError(t, operator.LeadBubble(c.Clock()))
		require.NoError(t, operator.Register(c, operator.Controller{
			For: &corev1.ConfigMap{}, Owns: []client.Object{&appsv1.Deployment{}},
			New: func(env operator.Env) reconcile.Reconciler { return preview{env.Client} },
		}))
		life(t, c, func(d time.Duration) { require.NoError(t, c.Advance(d)) })
	})
}

func TestUnchanged(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, err := kubetick.New()
		require.NoError(t, err)
		bubble := operator.FollowBubble(t, c)
		manager, err := ctrl.NewManager(bubble.Config, ctrl.Options{Metrics: bubble.Metrics, Controller: bubble.Controller})
		require.NoError(t, err)
		require.NoError(t, ctrl.NewControllerManagedBy(manager).For(&corev1.ConfigMap{}).Owns(&appsv1.Deployment{}).Complete(preview{manager.GetClient()}))
		bubble.Go(manager.Start)
		life(t, c, bubble.Sleep)
	})
}
