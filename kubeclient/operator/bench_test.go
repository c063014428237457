package operator_test

import (
	"fmt"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	appsapply "k8s.io/client-go/applyconfigurations/apps/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/kubeclient/operator"
)

// beside times a call on kubetick's client and on controller-runtime's fake.
func beside(b *testing.B, prepare func(*testing.B, func() client.Client) func(i int) error) {
	run := func(name string, newClient func() client.Client) {
		b.Run(name, func(b *testing.B) {
			call := prepare(b, newClient)
			require.NoError(b, call(0)) // Schemas load at their first use.
			b.ReportAllocs()
			for i := 1; b.Loop(); i++ {
				if err := call(i); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
	run("kubetick", func() client.Client {
		c, err := kubetick.New()
		require.NoError(b, err)
		return operator.Client(c, nil)
	})
	run("fake", func() client.Client { return fake.NewClientBuilder().Build() })
}

func onDeployment(b *testing.B, call func(c client.Client, d *appsv1.Deployment, i int) error) {
	beside(b, func(b *testing.B, newClient func() client.Client) func(int) error {
		c, d := newClient(), deployment(named("web"))
		require.NoError(b, c.Create(b.Context(), d))
		return func(i int) error { return call(c, d, i) }
	})
}

func BenchmarkNew(b *testing.B) {
	beside(b, func(_ *testing.B, newClient func() client.Client) func(int) error {
		return func(int) error {
			newClient()
			return nil
		}
	})
}

func BenchmarkCreate(b *testing.B) {
	onDeployment(b, func(c client.Client, _ *appsv1.Deployment, i int) error {
		return c.Create(b.Context(), deployment(named("web-"+strconv.Itoa(i))))
	})
}

func BenchmarkGet(b *testing.B) {
	onDeployment(b, func(c client.Client, d *appsv1.Deployment, _ int) error { return c.Get(b.Context(), keyOf("web"), d) })
}

func BenchmarkUpdate(b *testing.B) {
	onDeployment(b, func(c client.Client, d *appsv1.Deployment, i int) error {
		d.Spec.Replicas = ptr.To(int32(i))
		return c.Update(b.Context(), d)
	})
}

func BenchmarkMergePatch(b *testing.B) {
	onDeployment(b, func(c client.Client, d *appsv1.Deployment, i int) error {
		return c.Patch(b.Context(), d, client.RawPatch(types.MergePatchType, fmt.Appendf(nil, `{"spec":{"replicas":%d}}`, i)))
	})
}

func BenchmarkApply(b *testing.B) {
	onDeployment(b, func(c client.Client, _ *appsv1.Deployment, i int) error {
		config := appsapply.Deployment("web", "default").WithSpec(appsapply.DeploymentSpec().WithReplicas(int32(i)))
		return c.Apply(b.Context(), config, client.FieldOwner("scaler"), client.ForceOwnership)
	})
}

func onThousandPods(b *testing.B, want int, options ...client.ListOption) {
	beside(b, func(b *testing.B, newClient func() client.Client) func(int) error {
		c := newClient()
		for i := range 1000 {
			pod := &corev1.Pod{ObjectMeta: named("web-" + strconv.Itoa(i)), Spec: deployment(named("")).Spec.Template.Spec}
			pod.Labels = map[string]string{"group": strconv.Itoa(i % 100)}
			require.NoError(b, c.Create(b.Context(), pod))
		}
		return func(int) error {
			var pods corev1.PodList
			err := c.List(b.Context(), &pods, options...)
			require.Len(b, pods.Items, want)
			return err
		}
	})
}

func BenchmarkListTenByLabel(b *testing.B) {
	onThousandPods(b, 10, client.MatchingLabels{"group": "7"})
}

func BenchmarkListThousand(b *testing.B) { onThousandPods(b, 1000) }
