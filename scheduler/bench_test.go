package scheduler_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/scheduler"
	"github.com/kubetick/kubetick/store"
)

const web = "cpu=100m memory=128Mi"

// A bench starts pods as a cluster does, with four writes each, and makes their objects outside the timing.
type bench struct {
	*cluster
	b *testing.B
}

// start places pods of a template, and returns the first one's ID and their last version.
func (c bench) start(template *corev1.Pod, versions []corev1.Pod) store.ID {
	first := c.last + 1
	for range versions {
		c.last++
		c.Set(c.last, template)
	}
	for i := range versions {
		id, _ := c.Next()
		if versions[i].Spec.NodeName = c.Decide(id).Node; versions[i].Spec.NodeName == "" {
			c.b.Fatalf("pod %d fits nowhere", id)
		}
		for range 3 {
			c.Set(id, &versions[i])
		}
	}
	return first
}

func copies(template *corev1.Pod, n int) []corev1.Pod {
	all := make([]corev1.Pod, n)
	for i := range all {
		all[i] = *template
	}
	return all
}

// perPod runs a workload, which prepares its objects and returns the part to time, on a new cluster each time.
func perPod(b *testing.B, nodes, pods int, prepare func(bench) func()) {
	b.ReportAllocs()
	for range b.N {
		b.StopTimer()
		run := prepare(bench{zoned(newCluster(scheduler.Profile{}), nodes), b})
		b.StartTimer()
		run()
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*pods), "ns/pod")
}

// sizes runs a benchmark at a tenth of its size and at all of it, to show how its cost grows.
func sizes(b *testing.B, full int, run func(b *testing.B, n int)) {
	for _, n := range []int{full / 10, full} {
		b.Run(fmt.Sprint(n), func(b *testing.B) { run(b, n) })
	}
}

func deployments(count, replicas int, template func(i int, name string) *corev1.Pod) func(bench) func() {
	return func(c bench) func() {
		templates, versions := make([]*corev1.Pod, count), make([][]corev1.Pod, count)
		for i := range count {
			name := fmt.Sprint("web-", i)
			c.add(replicaSet(name))
			templates[i] = template(i, name)
			versions[i] = copies(templates[i], replicas)
		}
		return func() {
			for i := range count {
				c.start(templates[i], versions[i])
			}
		}
	}
}

func plain(_ int, name string) *corev1.Pod { return pod(web, replicaOf(name)) }

func BenchmarkUnconstrained(b *testing.B) {
	sizes(b, 150_000, func(b *testing.B, n int) { perPod(b, n/30, n, deployments(n/100, 100, plain)) })
}

func BenchmarkZoneSpreadAndHostAntiAffinity(b *testing.B) {
	sizes(b, 150_000, func(b *testing.B, n int) {
		perPod(b, n/30, n, deployments(n/100, 100, func(_ int, name string) *corev1.Pod {
			return pod(web, replicaOf(name), spreading(name, zone, corev1.DoNotSchedule), awayFrom(name, host))
		}))
	})
}

func BenchmarkSmallDeployments(b *testing.B) {
	sizes(b, 10_000, func(b *testing.B, n int) { perPod(b, n/2, 3*n, deployments(n, 3, plain)) })
}

func BenchmarkDifferentTemplates(b *testing.B) {
	sizes(b, 5_000, func(b *testing.B, n int) {
		perPod(b, n, 10*n, deployments(n, 10, func(i int, name string) *corev1.Pod {
			return pod(fmt.Sprintf("cpu=%dm memory=%dKi", 10+i%200, 1000+i), replicaOf(name), selecting(fmt.Sprint(zone, "=z", i%3)))
		}))
	})
}

func BenchmarkDaemonSet(b *testing.B) {
	sizes(b, 5_000, func(b *testing.B, n int) {
		perPod(b, n, n, deployments(n, 1, func(i int, _ string) *corev1.Pod { return pod(web, app("agent"), pinned(fmt.Sprint("n", i))) }))
	})
}

func BenchmarkRollOneAtATime(b *testing.B) {
	sizes(b, 20_000, func(b *testing.B, n int) {
		perPod(b, n/4, n, func(c bench) func() {
			c.add(replicaSet("old"))
			c.add(replicaSet("new"))
			old, next := plain(0, "old"), plain(0, "new")
			first, versions := c.start(old, copies(old, n)), copies(next, n)
			return func() {
				for i := range n {
					c.start(next, versions[i:i+1])
					c.Delete(first+store.ID(i), old)
				}
			}
		})
	})
}

// Each node takes one of the pods that wait, while as many again fit nowhere.
func BenchmarkAddNodesOneByOne(b *testing.B) {
	sizes(b, 5_000, func(b *testing.B, n int) {
		perPod(b, 0, n, func(c bench) func() {
			c.add(replicaSet("web"))
			large, giant := pod("cpu=3", replicaOf("web")), pod("cpu=9")
			var nodes []*corev1.Node
			for i := range n {
				c.add(large)
				c.add(giant)
				nodes = append(nodes, node(fmt.Sprint("n", i), fmt.Sprint(zone, "=z", i%3), ""))
			}
			c.settle()
			return func() {
				for _, node := range nodes {
					c.add(node)
					c.settle()
				}
			}
		})
	})
}

// Each pod waits for a claim of its own, and the claims are bound one by one.
func BenchmarkClaimsBoundOneByOne(b *testing.B) {
	sizes(b, 5_000, func(b *testing.B, n int) {
		perPod(b, n/10, n, func(c bench) func() {
			for i := range n {
				c.add(pod(web, claiming(fmt.Sprint("data-", i))))
			}
			c.settle()
			return func() {
				for i := range n {
					c.addBoundClaim(volume(fmt.Sprint("data-", i), "1Gi", ""), corev1.ReadWriteOnce)
					require.NotEmpty(b, c.settle()[0].Node)
				}
			}
		})
	})
}

// A pod comes and goes beside 10,000 that fit nowhere, in 100 classes.
func BenchmarkChangeBesideUnschedulablePods(b *testing.B) {
	c := zoned(newCluster(scheduler.Profile{}), 5_000)
	for i := range 10_000 {
		c.add(pod("cpu=9", app(fmt.Sprint(i/100))))
	}
	require.Len(b, c.settle(), 10_000)
	visitor := pod(web)
	c.place(visitor)
	for b.Loop() {
		c.place(visitor)
		c.remove(c.last)
		c.settle()
	}
}

func BenchmarkFork(b *testing.B) {
	c := bench{zoned(newCluster(scheduler.Profile{}), 5_000), b}
	deployments(1_500, 100, plain)(c)()
	b.Run("alone", func(b *testing.B) {
		for b.Loop() {
			c.Fork()
		}
	})
	b.Run("and place a pod", func(b *testing.B) {
		template := plain(0, "web-0")
		for b.Loop() {
			bench{&cluster{Scheduler: c.Fork(), last: c.last}, b}.start(template, copies(template, 1))
		}
	})
}
