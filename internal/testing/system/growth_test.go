package system_test

import (
	"context"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/state/stable"
	"github.com/kubetick/kubetick/internal/testing/effort"
)

type deployments = func(name string, replicas int32) *appsv1.Deployment

func create[T any, P kubetick.Pointer[T]](tb testing.TB, c *kubetick.Cluster, obj P) {
	_, err := kubetick.Create[T, P](c, obj)
	check(tb, err)
}

// growthCases each do a job of size n on a new cluster of n/10 nodes.
var growthCases = map[string]func(tb testing.TB, c *kubetick.Cluster, deployment deployments, n int){
	"SmallDeployments": func(tb testing.TB, c *kubetick.Cluster, deployment deployments, n int) {
		bringUp(tb, c, deployment, n, 2)
	},
	"OneAtATime": func(tb testing.TB, c *kubetick.Cluster, deployment deployments, n int) {
		bringUp(tb, c, deployment, 1, int32(2*n))
		check(tb, c.Patch("deployment/web-0", "spec: {minReadySeconds: 1, strategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}}"))
		check(tb, c.SetImage("deployment/web-0", "app=shop/server:2"))
		check(tb, c.AwaitRollout("deployment/web-0", 24*time.Hour))
	},
	"WatchedNamespaces": func(tb testing.TB, c *kubetick.Cluster, deployment deployments, n int) {
		for i := range n / 5 {
			name := fmt.Sprint("team-", i)
			create(tb, c, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}})
			_, err := kubetick.Watch[corev1.Pod](context.Background(), c.In(name))
			check(tb, err)
			bringUp(tb, c.In(name), deployment, 1, 2)
		}
		for i := range n / 5 {
			check(tb, c.Delete(fmt.Sprint("namespace/team-", i)))
		}
	},
	"CrashLoop": func(tb testing.TB, c *kubetick.Cluster, deployment deployments, n int) {
		bringUp(tb, c, deployment, n/50, 100)
		check(tb, c.Behave(kubetick.Pods{}, kubetick.CrashAfter(5*time.Second)))
		check(tb, c.Advance(2*time.Minute))
	},
	"Templates": func(tb testing.TB, c *kubetick.Cluster, deployment deployments, n int) {
		bringUp(tb, c, func(name string, replicas int32) *appsv1.Deployment {
			d := deployment(name, replicas)
			d.Spec.Template.Spec.Containers[0].Image += name
			d.Spec.Template.Spec.Containers[0].Resources.Requests[corev1.ResourceMemory] = *resource.NewQuantity(int64(stable.Text(0, name)>>40), resource.DecimalSI)
			d.Spec.Template.Spec.Tolerations = []corev1.Toleration{{Key: name, Operator: corev1.TolerationOpExists}}
			return d
		}, n/2, 2)
	},
	"Services": func(tb testing.TB, c *kubetick.Cluster, deployment deployments, n int) {
		for i := range n / 5 {
			name := fmt.Sprint("web-", i)
			create(tb, c, &corev1.Service{
				ObjectMeta: metav1.ObjectMeta{Name: name},
				Spec:       corev1.ServiceSpec{Selector: map[string]string{"app": name}, Ports: []corev1.ServicePort{{Port: 80}}},
			})
		}
		bringUp(tb, c, deployment, n/5, 3)
	},
	"CronJobs": func(tb testing.TB, c *kubetick.Cluster, deployment deployments, n int) {
		for i := range n / 10 {
			create(tb, c, cronJob(deployment(fmt.Sprint("report-", i), 1)))
		}
		check(tb, c.Advance(10*time.Minute))
	},
	"Watchers": func(tb testing.TB, c *kubetick.Cluster, deployment deployments, n int) {
		for i := range n / 10 {
			narrowed := []kubetick.ListOption{
				kubetick.Labels(fmt.Sprint("app=web-", i)), kubetick.Fields(fmt.Sprint("spec.nodeName=node-", i)), kubetick.Fields(fmt.Sprint("metadata.name=pod-", i)),
			}
			_, err := kubetick.Watch[corev1.Pod](context.Background(), c, narrowed[i%3])
			check(tb, err)
		}
		bringUp(tb, c, deployment, n/10, 10)
	},
	"Cascade": func(tb testing.TB, c *kubetick.Cluster, deployment deployments, n int) {
		bringUp(tb, c, deployment, 2, int32(n))
		check(tb, c.Delete("deployment/web-0"))
		check(tb, c.Delete("deployment/web-1", kubetick.Foreground()))
	},
	"DeleteEverything": func(tb testing.TB, c *kubetick.Cluster, deployment deployments, n int) {
		create(tb, c, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: "team"}})
		bringUp(tb, c.In("team"), deployment, n/5, 10)
		check(tb, c.Delete("namespace/team"))
		check(tb, c.Settle())
		check(tb, c.RemoveNodes("kubernetes.io/os=linux"))
	},
}

// cronJob runs a Deployment's template every minute.
func cronJob(d *appsv1.Deployment) *batchv1.CronJob {
	d.Spec.Template.Spec.RestartPolicy = corev1.RestartPolicyNever
	return &batchv1.CronJob{
		ObjectMeta: metav1.ObjectMeta{Name: d.Name},
		Spec:       batchv1.CronJobSpec{Schedule: "* * * * *", JobTemplate: batchv1.JobTemplateSpec{Spec: batchv1.JobSpec{Template: d.Spec.Template}}},
	}
}

func grow(tb testing.TB, name string, deployment deployments, n int) {
	c := newCluster(tb, n/10)
	defer c.Close()
	growthCases[name](tb, c, deployment, n)
	check(tb, c.Settle())
}

// Allocations are stable where times are not, so they are what guards against a cost that grows too fast.
func TestAllocationsGrowWithTheJob(t *testing.T) {
	deployment := web(t)
	n := 50
	if effort.Long() {
		n = 100
	}
	for name := range growthCases {
		small := testing.AllocsPerRun(1, func() { grow(t, name, deployment, n) })
		var before, after runtime.MemStats // AllocsPerRun would do the large job twice.
		runtime.ReadMemStats(&before)
		grow(t, name, deployment, 10*n)
		runtime.ReadMemStats(&after)
		assert.LessOrEqual(t, float64(after.Mallocs-before.Mallocs)/small, 12.0, name)
	}
}

func BenchmarkGrowth(b *testing.B) {
	for _, name := range slices.Sorted(maps.Keys(growthCases)) {
		for _, n := range []int{1000, 10_000} {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				deployment := web(b)
				for b.Loop() {
					grow(b, name, deployment, n)
				}
			})
		}
	}
}
