package main

import (
	"fmt"
	"sync"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/yaml"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/testdata"
)

const (
	day = 24 * time.Hour
	mib = 1 << 20
)

func clusterRows(p *plane) []row {
	const ms = time.Millisecond
	return []row{
		{name: "New cluster, 3 nodes, 3 replicas available", ours: newAndStart, peers: p.beside((*plane).start), kwok: 4200 * ms, time: within(300 * time.Microsecond)},
		{name: "Rolling update of 10 replicas", ours: roll(small()), peers: p.beside((*plane).roll), kwok: 500 * ms, time: within(500 * time.Microsecond)},
		{name: "Start 1,000 pods on 100 nodes", ours: start(fleet{100, 1, 1000}), once: true, peers: floor(1000), kwok: 14_400 * ms, time: within(14 * ms)},
		{name: "Rolling update of 1,000 replicas", ours: roll(fleet{100, 1, 1000}), kwok: 20_500 * ms, time: within(20 * ms)},
		{name: "Job of 1,000 completions, 50 at once", ours: runJob, once: true, kwok: 22_300 * ms, time: within(22 * ms)},
		{name: "Start 10,000 pods on 1,000 nodes", ours: start(large()), once: true, rounds: 7, peers: floor(10_000), kwok: 243_000 * ms,
			time: within(200 * ms), memory: target{limit: 40 * mib}},
		{name: "Start 150,000 pods on 5,000 nodes", ours: start(largest()), once: true, rounds: 3, peers: floor(150_000),
			time: target{timesPeer: 1.5, words: "1.5 times the floor"}, memory: target{limit: 3500 * 150_000, words: "3.5 kB a pod"}},
		{name: "A year of an every-minute CronJob", ours: everyMinute(365 * day), once: true, rounds: 1, peers: []peer{{"30 days of it", everyMinute(30 * day)}},
			time: within(30 * time.Second), memory: target{timesPeer: 1.1, words: "flat, to a tenth"}},
		{name: "An idle year, 10,000 pods and 100 autoscalers", ours: idleYear(large()), once: true, rounds: 3, time: within(ms)},
		{name: "Fork of 150,000 pods", ours: fork(largest()), rounds: 1, time: within(ms)},
	}
}

var webModel = sync.OnceValue(func() *appsv1.Deployment {
	model := &appsv1.Deployment{}
	check(yaml.UnmarshalStrict([]byte(testdata.Web), model))
	return model
})

// web returns the workload of every row, under a name that is also its app label.
func web(name string, replicas int32) *appsv1.Deployment {
	d := webModel().DeepCopy()
	d.Namespace, d.Name, d.Spec.Replicas = metav1.NamespaceDefault, name, &replicas
	d.Spec.Selector.MatchLabels["app"], d.Spec.Template.Labels["app"] = name, name
	return d
}

// A fleet is some Deployments, named from web-0 up, and the nodes for them.
type fleet struct {
	nodes, deployments int
	replicas           int32
}

func small() fleet   { return fleet{3, 1, 10} }
func large() fleet   { return fleet{1000, 100, 100} }
func largest() fleet { return fleet{5000, 1500, 100} }

func (f fleet) pods() int { return f.deployments * int(f.replicas) }

func (f fleet) empty() *kubetick.Cluster { return must(kubetick.New(kubetick.WithNodes(f.nodes))) }

func (f fleet) running() *kubetick.Cluster {
	c := f.empty()
	f.bringUp(c)
	return c
}

func (f fleet) bringUp(c *kubetick.Cluster) {
	for i := range f.deployments {
		must(kubetick.Create(c, web(fmt.Sprint("web-", i), f.replicas)))
	}
	check(c.Advance(time.Second))
	for i := range f.deployments {
		status := must(c.RolloutStatus(fmt.Sprint("deployment/web-", i)))
		expect(status.Done, true)
	}
}

func expect[T comparable](got, want T) {
	if got != want {
		panic(fmt.Sprintf("the work was not done: got %v, want %v", got, want))
	}
}

func newAndStart(*round) func(int) { return func(int) { fleet{3, 1, 3}.running() } }

func start(f fleet) job {
	return func(*round) func(int) {
		c := f.empty()
		return func(int) { f.bringUp(c) }
	}
}

func roll(f fleet) job {
	return func(*round) func(int) {
		c := f.running()
		return func(i int) { rollOut(c, i) }
	}
}

func rollOut(c *kubetick.Cluster, version int) {
	check(c.SetImage("deployment/web-0", fmt.Sprint("app=shop/server:2.", version)))
	check(c.AwaitRollout("deployment/web-0", time.Hour))
}

func fork(f fleet) job {
	return func(*round) func(int) {
		c := f.running()
		return func(int) { must(c.Fork()) }
	}
}

func work(completions, parallelism int32) batchv1.JobSpec {
	template := web("work", 0).Spec.Template
	template.Spec.RestartPolicy = corev1.RestartPolicyNever
	return batchv1.JobSpec{Completions: &completions, Parallelism: &parallelism, Template: template}
}

func runJob(*round) func(int) {
	c := fleet{nodes: 100}.empty()
	return func(int) {
		must(kubetick.Create(c, &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Name: "work"}, Spec: work(1000, 50)}))
		check(c.Advance(day))
		expect(must(kubetick.Get[batchv1.Job](c, "work")).Status.Succeeded, 1000)
	}
}

func everyMinute(span time.Duration) job {
	return func(*round) func(int) {
		c := fleet{nodes: 3}.empty()
		must(kubetick.Create(c, &batchv1.CronJob{
			ObjectMeta: metav1.ObjectMeta{Name: "report"},
			Spec:       batchv1.CronJobSpec{Schedule: "* * * * *", JobTemplate: batchv1.JobTemplateSpec{Spec: work(1, 1)}},
		}))
		return func(int) {
			check(c.Advance(span + 30*time.Second))
			last := must(kubetick.Get[batchv1.CronJob](c, "report")).Status.LastSuccessfulTime
			expect(c.Now().Sub(last.Time) <= 30*time.Second, true)
		}
	}
}

// idleYear has each pod use 50m of the 100m that it requests, which is its autoscaler's target.
func idleYear(f fleet) job {
	return func(*round) func(int) {
		c := f.running()
		for i := range f.deployments {
			name := fmt.Sprint("web-", i)
			must(kubetick.Create(c, &autoscalingv2.HorizontalPodAutoscaler{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: autoscalingv2.HorizontalPodAutoscalerSpec{
				ScaleTargetRef: autoscalingv2.CrossVersionObjectReference{APIVersion: "apps/v1", Kind: "Deployment", Name: name}, MaxReplicas: 1000,
				Metrics: []autoscalingv2.MetricSpec{{Type: autoscalingv2.ResourceMetricSourceType, Resource: &autoscalingv2.ResourceMetricSource{
					Name: corev1.ResourceCPU, Target: autoscalingv2.MetricTarget{Type: autoscalingv2.UtilizationMetricType, AverageUtilization: ptr.To[int32](50)},
				}}},
			}}))
			check(c.SetLoad("deployment/"+name, "cpu", kubetick.Constant(fmt.Sprint(50*f.replicas, "m"))))
		}
		check(c.Advance(time.Hour))
		return func(int) {
			check(c.Advance(365 * day))
			status := must(kubetick.Get[autoscalingv2.HorizontalPodAutoscaler](c, "web-0")).Status
			expect(status.DesiredReplicas, f.replicas)
			expect(*status.CurrentMetrics[0].Resource.Current.AverageUtilization, 50)
		}
	}
}
