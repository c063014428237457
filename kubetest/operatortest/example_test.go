package operatortest_test

import (
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/kubetick/kubetick/internal/testing/simtest"
	"github.com/kubetick/kubetick/kubeclient/operator"
	"github.com/kubetick/kubetick/kubetest"
	"github.com/kubetick/kubetick/kubetest/faults"
	"github.com/kubetick/kubetick/kubetest/operatortest"
)

// The reconciler gives a ConfigMap a Secret. Its first two tries meet a fault, and it is retried.
func ExampleRegister() {
	t := simtest.ExampleT{} // A test has its own.
	c := kubetest.New(t)
	c.Must(c.Faults.Add(faults.Rule{Type: faults.APIError, Verb: "create", Kind: "secrets", Times: 2}))
	operatortest.Register(c, operator.Controller{For: &corev1.ConfigMap{}, New: func(env operator.Env) reconcile.Reconciler {
		return reconcile.Func(func(ctx context.Context, r reconcile.Request) (reconcile.Result, error) {
			if r.Name != "shop" {
				return reconcile.Result{}, nil
			}
			err := env.Client.Create(ctx, &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: r.Namespace, Name: r.Name}})
			fmt.Println("created:", err == nil)
			return reconcile.Result{}, client.IgnoreAlreadyExists(err)
		})
	}})

	c.Must(c.Apply(&corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "shop"}}))
	c.WaitUntil(time.Minute, "it has a Secret", func() bool { return len(kubetest.List[corev1.Secret](c)) == 1 })
	// Output:
	// created: false
	// created: false
	// created: true
}
