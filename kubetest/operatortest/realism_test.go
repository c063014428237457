package operatortest_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/kubetick/kubetick/kubeclient/operator"
	"github.com/kubetick/kubetick/kubetest"
	"github.com/kubetick/kubetick/kubetest/faults"
	"github.com/kubetick/kubetick/kubetest/operatortest"
)

// ensureSecret runs a reconciler that calls missing while its cache shows no Secret.
func ensureSecret(c *kubetest.Cluster, missing func(context.Context, client.Client, *corev1.Secret) error) {
	operatortest.Register(c, operator.Controller{For: &corev1.PodTemplate{}, New: func(env operator.Env) reconcile.Reconciler {
		return reconcile.Func(func(ctx context.Context, _ reconcile.Request) (reconcile.Result, error) {
			var secrets corev1.SecretList
			if err := env.Client.List(ctx, &secrets); err != nil || len(secrets.Items) > 0 {
				return reconcile.Result{}, err
			}
			return reconcile.Result{}, missing(ctx, env.Client, &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: "default", GenerateName: "s-"}})
		})
	}})
	c.Must(c.ApplyYAML([]byte("{apiVersion: v1, kind: PodTemplate, metadata: {name: t}, template: {spec: {containers: [{name: a, image: a}]}}}")))
	c.Pass(time.Hour)
}

func TestACacheCatchesUpWithAReconcilerThatWaitsForIt(t *testing.T) {
	kubetest.Search(t, kubetest.Seeds{Count: 50, Faults: []faults.Type{faults.StaleRead}}, func(t testing.TB, c *kubetest.Cluster) {
		ensureSecret(c, func(ctx context.Context, k8s client.Client, secret *corev1.Secret) error {
			return errors.Join(k8s.Create(ctx, secret), wait.PollUntilContextTimeout(ctx, time.Second, 5*time.Minute, true, func(ctx context.Context) (bool, error) {
				return k8s.Get(ctx, client.ObjectKeyFromObject(secret), &corev1.Secret{}) == nil, nil
			}))
		})
		assert.Len(t, kubetest.List[corev1.Secret](c), 1)
	})
}

func TestACrashedReconcilerRunsNoErrorPath(t *testing.T) {
	kubetest.Test(t, func(t testing.TB, c *kubetest.Cluster) {
		c.Must(c.Faults.Add(faults.Rule{Type: faults.Crash}))
		inTheCloud := 0
		ensureSecret(c, func(ctx context.Context, k8s client.Client, secret *corev1.Secret) error {
			inTheCloud++
			err := k8s.Create(ctx, secret)
			if err != nil {
				inTheCloud--
			}
			return err
		})
		assert.Equal(t, 2, inTheCloud, "the first one leaks")
	})
}

func TestAnInvariantSeesAWriteThatWakesNoLoop(t *testing.T) {
	failure := kubetest.Find(t, kubetest.Seeds{Count: 1}, func(_ testing.TB, c *kubetest.Cluster) {
		c.Always("no secrets", func() error {
			if len(kubetest.List[corev1.Secret](c)) > 0 {
				return errors.New("there is one")
			}
			return nil
		})
		c.Must(c.Apply(&corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: "a"}}))
		c.Pass(time.Hour)
	})
	require.NotNil(t, failure)
	assert.Contains(t, failure.Output, `invariant "no secrets" broke`)
}
