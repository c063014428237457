package kubetick_test

import (
	"fmt"
	"os"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/yaml"

	"github.com/kubetick/kubetick"
)

func check(tb testing.TB, err error) {
	if err != nil {
		tb.Fatal(err)
	}
}

// web returns the workload of every benchmark: one container with ports, environment, requests, probes and a volume.
func web(tb testing.TB) func(name string, replicas int32) *appsv1.Deployment {
	text, err := os.ReadFile("testdata/web.yaml")
	require.NoError(tb, err)
	model := &appsv1.Deployment{}
	require.NoError(tb, yaml.UnmarshalStrict(text, model))
	return func(name string, replicas int32) *appsv1.Deployment {
		d := model.DeepCopy()
		d.Name, d.Spec.Replicas = name, ptr.To(replicas)
		d.Spec.Selector.MatchLabels["app"], d.Spec.Template.Labels["app"] = name, name
		return d
	}
}

func newCluster(tb testing.TB, nodes int) *kubetick.Cluster {
	c, err := kubetick.New(kubetick.WithNodes(nodes))
	check(tb, err)
	return c
}

// bringUp creates Deployments and runs until all are available.
func bringUp(tb testing.TB, c *kubetick.Cluster, deployment func(string, int32) *appsv1.Deployment, deployments int, replicas int32) {
	for i := range deployments {
		_, err := kubetick.Create(c, deployment(fmt.Sprint("web-", i), replicas))
		check(tb, err)
	}
	check(tb, c.Advance(time.Second))
	for i := range deployments {
		if status, err := c.RolloutStatus(fmt.Sprint("deployment/web-", i)); !status.Done {
			tb.Fatal(status, err)
		}
	}
}

func liveBytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

func BenchmarkNewClusterWithThreeReplicas(b *testing.B) {
	deployment := web(b)
	for b.Loop() {
		bringUp(b, newCluster(b, 3), deployment, 1, 3)
	}
}

func BenchmarkStartPods(b *testing.B) {
	for _, size := range []struct{ nodes, deployments, replicas int }{{100, 1, 1000}, {1000, 100, 100}, {5000, 1500, 100}} {
		pods := size.deployments * size.replicas
		b.Run(fmt.Sprint(pods), func(b *testing.B) {
			deployment, before := web(b), liveBytes()
			var c *kubetick.Cluster
			for range b.N {
				b.StopTimer()
				c = newCluster(b, size.nodes)
				runtime.GC()
				b.StartTimer()
				bringUp(b, c, deployment, size.deployments, int32(size.replicas))
			}
			b.StopTimer()
			b.ReportMetric((liveBytes()-before)/float64(pods), "live-B/pod")
			c.Close()
		})
	}
}

func BenchmarkRollingUpdate(b *testing.B) {
	for _, size := range []struct{ nodes, replicas int }{{3, 10}, {100, 1000}} {
		b.Run(fmt.Sprint(size.replicas), func(b *testing.B) {
			c := newCluster(b, size.nodes)
			bringUp(b, c, web(b), 1, int32(size.replicas))
			for i := 0; b.Loop(); i++ {
				check(b, c.SetImage("deployment/web-0", fmt.Sprint("app=shop/server:2.", i)))
				check(b, c.AwaitRollout("deployment/web-0", time.Hour))
			}
		})
	}
}

func BenchmarkFork(b *testing.B) {
	c := newCluster(b, 5000)
	bringUp(b, c, web(b), 1500, 100)
	for b.Loop() {
		_, err := c.Fork()
		check(b, err)
	}
}

func BenchmarkCalls(b *testing.B) {
	deployment, c := web(b), newCluster(b, 100)
	bringUp(b, c, deployment, 100, 10)
	run := func(name string, call func(c *kubetick.Cluster, i int) error) {
		b.Run(name, func(b *testing.B) {
			var fork *kubetick.Cluster
			for i := 0; b.Loop(); i++ {
				var err error
				if i%10_000 == 0 {
					fork, err = c.Fork()
					check(b, err)
				}
				check(b, call(fork, i))
			}
		})
	}
	fresh := deployment("", 1)
	fresh.Spec.Selector.MatchLabels["app"], fresh.Spec.Template.Labels["app"] = "new", "new"
	run("Create", func(c *kubetick.Cluster, i int) error {
		fresh.Name = fmt.Sprint("new-", i)
		_, err := kubetick.Create(c, fresh)
		return err
	})
	run("Get", func(c *kubetick.Cluster, _ int) error {
		_, err := kubetick.Get[appsv1.Deployment](c, "web-7")
		return err
	})
	changed := deployment("web-7", 1)
	run("Update", func(c *kubetick.Cluster, i int) error {
		*changed.Spec.Replicas = int32(i%2 + 1)
		_, err := kubetick.Update(c, changed)
		return err
	})
	run("Patch", func(c *kubetick.Cluster, i int) error {
		return c.PatchAs("deployment/web-7", "application/merge-patch+json", fmt.Sprintf(`{"spec":{"replicas":%d}}`, i%2+1))
	})
	run("List10", func(c *kubetick.Cluster, _ int) error {
		_, err := kubetick.List[corev1.Pod](c, kubetick.Labels("app=web-7"))
		return err
	})
	run("List1000", func(c *kubetick.Cluster, _ int) error {
		_, err := kubetick.List[corev1.Pod](c)
		return err
	})
}
