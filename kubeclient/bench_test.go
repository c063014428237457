package kubeclient_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	typedapps "k8s.io/client-go/kubernetes/typed/apps/v1"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/kubeclient"
)

func check(b *testing.B, err error) {
	if err != nil {
		b.Fatal(err)
	}
}

func withWeb(b *testing.B) typedapps.DeploymentInterface {
	c := newCluster(b)
	_, err := kubetick.Create(c, web(b, 1))
	require.NoError(b, err)
	b.ReportAllocs()
	return kubeclient.Clientset(c).AppsV1().Deployments("default")
}

func BenchmarkNewClientset(b *testing.B) {
	c := newCluster(b)
	for b.Loop() {
		kubeclient.Clientset(c)
	}
}

func BenchmarkCreate(b *testing.B) {
	client, deployment := withWeb(b), web(b, 1)
	for i := 0; b.Loop(); i++ {
		deployment.Name = fmt.Sprint("web-", i)
		_, err := client.Create(b.Context(), deployment, metav1.CreateOptions{})
		check(b, err)
	}
}

func BenchmarkGet(b *testing.B) {
	client := withWeb(b)
	for b.Loop() {
		_, err := client.Get(b.Context(), "web", metav1.GetOptions{})
		check(b, err)
	}
}

func BenchmarkUpdate(b *testing.B) {
	client, deployment := withWeb(b), web(b, 1)
	for i := int32(2); b.Loop(); i++ {
		deployment.Spec.Replicas = ptr.To(i)
		_, err := client.Update(b.Context(), deployment, metav1.UpdateOptions{})
		check(b, err)
	}
}

func BenchmarkMergePatch(b *testing.B) {
	client := withWeb(b)
	for i := 2; b.Loop(); i++ {
		_, err := client.Patch(b.Context(), "web", types.MergePatchType, fmt.Appendf(nil, `{"spec":{"replicas":%d}}`, i), metav1.PatchOptions{})
		check(b, err)
	}
}

func BenchmarkApply(b *testing.B) {
	client := withWeb(b)
	for i := 2; b.Loop(); i++ {
		config := fmt.Appendf(nil, `{"apiVersion":"apps/v1","kind":"Deployment","metadata":{"name":"web"},"spec":{"replicas":%d}}`, i)
		_, err := client.Patch(b.Context(), "web", types.ApplyPatchType, config, metav1.PatchOptions{FieldManager: "bench", Force: ptr.To(true)})
		check(b, err)
	}
}

func BenchmarkListPods(b *testing.B) {
	c, few := newCluster(b, kubetick.WithNodes(40)), web(b, 10)
	few.Name, few.Spec.Selector.MatchLabels["app"], few.Spec.Template.Labels["app"] = "few", "few", "few"
	require.NoError(b, c.Apply(web(b, 990), few))
	require.NoError(b, c.Advance(time.Minute))
	pods := kubeclient.Clientset(c).CoreV1().Pods("default")
	for _, test := range []struct {
		name    string
		options metav1.ListOptions
		want    int
	}{{"10 of 1000 by label", metav1.ListOptions{LabelSelector: "app=few"}, 10}, {"1000", metav1.ListOptions{}, 1000}, {"1000 in pages of 100", metav1.ListOptions{Limit: 100}, 1000}} {
		b.Run(test.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				got := 0
				for options, more := test.options, true; more; more = options.Continue != "" {
					page, err := pods.List(b.Context(), options)
					check(b, err)
					got, options.Continue = got+len(page.Items), page.Continue
				}
				require.Equal(b, test.want, got)
			}
		})
	}
}
