package autoscaler_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/clock"
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/controllers/internal/autoscaler"
	"github.com/kubetick/kubetick/controllers/internal/deployment"
	"github.com/kubetick/kubetick/controllers/internal/gc"
	"github.com/kubetick/kubetick/controllers/internal/kubelet"
	"github.com/kubetick/kubetick/controllers/internal/replicaset"
	"github.com/kubetick/kubetick/internal/object/owned"
	"github.com/kubetick/kubetick/internal/testing/effort"
	"github.com/kubetick/kubetick/internal/traffic/metrics"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

// Most waits and delays are chosen to land on the very second of a pass, where skipping is hardest.
func TestSkippingPassesChangesNoHistory(t *testing.T) {
	var run, skipping, rescales int
	seeds := effort.Seeds(8, 60)
	for seed := range seeds {
		every, some := play(t, seed, true), play(t, seed, false)
		for i := range min(len(every.history), len(some.history)) {
			if every.history[i] != some.history[i] {
				require.Equal(t, every.history[i], some.history[i], "seed %d, after\n%s", seed, strings.Join(some.history[max(0, i-10):i], "\n"))
			}
		}
		require.Equal(t, len(every.history), len(some.history), "seed %d", seed)
		run, skipping = run+every.loop().Passes, skipping+some.loop().Passes
		rescales += strings.Count(strings.Join(some.history, "\n"), "New size")
	}
	t.Logf("%d passes of %d ran, with %d rescales", skipping, run, rescales)
	require.Less(t, skipping, run/2)
	require.Greater(t, rescales, 17*int(seeds))
}

// A world is a small cluster put together by hand, so that it can have either version of the loop.
type world struct {
	t       *testing.T
	random  *rand.Rand
	clock   *clock.Clock
	server  *api.Server
	runner  *controllers.Runner
	history []string
}

func play(t *testing.T, seed uint64, neverSkip bool) *world {
	w := &world{t: t, random: rand.New(rand.NewPCG(seed, 0)), clock: clock.New()}
	w.server = api.New(w.clock, seed)
	w.runner = controllers.NewRunner(w.server)
	counted := autoscaler.Loop
	counted.New = func(env *controllers.Env) controllers.Loop {
		return &autoscaler.Counted{Autoscaler: autoscaler.Loop.New(env).(*autoscaler.Autoscaler), NeverSkip: neverSkip}
	}
	require.NoError(t, w.runner.Add(kubelet.Loop, gc.Loop, replicaset.Loop, deployment.Loop, counted))
	w.listen()
	w.put(api.Nodes, &corev1.Node{}, `{metadata: {name: node}, status: {capacity: {cpu: 1000, memory: 1Ti, pods: 1000}}}`)
	for _, name := range names {
		w.putDeployment(name)
		w.putAutoscaler(name, name)
	}
	for range 40 {
		w.act(pick(w, names...))
		if w.random.IntN(10) == 0 && !neverSkip {
			w.server = w.server.Fork(w.clock)
			w.runner = w.runner.Fork(w.server)
			w.listen()
		}
		w.wait(time.Duration(pick(w, 0, 0, 1, 14, 15, 15, 30, 45, 60, 300, 600)) * time.Second)
	}
	return w
}

var names = []string{"a", "b", "c"}

func pick[T any](w *world, among ...T) T { return among[w.random.IntN(len(among))] }

func (w *world) loop() *autoscaler.Counted {
	return w.runner.Loop(autoscaler.Loop.Name).(*autoscaler.Counted)
}

func (w *world) listen() {
	w.server.Observe(func(change *api.Change) {
		line := fmt.Sprintln(w.clock.Now().Format(time.TimeOnly), change.Version, change.Type, change.Collection, change.Name)
		if hpa, ok := change.Object.(*autoscalingv2.HorizontalPodAutoscaler); ok {
			line += hpa.Status.String()
		}
		w.history = append(w.history, line)
	})
	w.server.Trace(func(r *journal.Record) {
		w.history = append(w.history, fmt.Sprintln(r.Subject.Name, r, "after", r.Cause))
	})
}

func (w *world) wait(d time.Duration) {
	end := w.clock.Now().Add(d)
	for {
		require.NoError(w.t, w.runner.Settle())
		next, ok := w.runner.Next()
		if !ok || next.After(end) {
			require.NoError(w.t, w.clock.AdvanceTo(end))
			return
		}
		require.NoError(w.t, w.clock.AdvanceTo(next))
	}
}

func (w *world) put(kind *api.Kind, obj store.Object, manifest string) {
	require.NoError(w.t, yaml.UnmarshalStrict([]byte(manifest), obj))
	old, err := w.server.Get(kind, "default", obj.GetName())
	if err != nil {
		_, err = w.server.Create(obj, api.Options{})
	} else if old.Object.GetDeletionTimestamp() == nil {
		_, err = w.server.Update(old.ID, obj, api.Options{})
	}
	require.NoError(w.t, err)
}

func (w *world) putDeployment(name string) {
	w.put(api.Deployments, &appsv1.Deployment{}, fmt.Sprintf(`{metadata: {name: %s, annotations: {%s}}, spec: {replicas: %d,
		selector: {matchLabels: {app: %[1]s}}, template: {metadata: {labels: {app: %[1]s, %[4]s}, annotations: {%s}},
		spec: {nodeName: node, containers: [{name: app, image: web, resources: {requests: {cpu: 100m}, limits: {%s}}}]}}}}`,
		name, pick(w, "", "kubetick.io/cpu: 40m", "kubetick.io/cpu: 300m"), w.random.IntN(6), pick(w, "", "tier: web"),
		pick(w, "", "kubetick.io/ready-after: 14s", "kubetick.io/start-after: 15s", "kubetick.io/stop-after: 15s, kubetick.io/cpu: 20m",
			"kubetick.io/ready-after: 29s, kubetick.io/stop-after: 30s", "kubetick.io/run-for: 134s"), map[string]string{"a": "cpu: 150m"}[name]))
}

func (w *world) putAutoscaler(name, target string) {
	hpa := &autoscalingv2.HorizontalPodAutoscaler{}
	if owner, err := w.server.Get(api.Deployments, "default", pick(w, "a", "none")); err == nil && owner.Object.GetDeletionTimestamp() == nil {
		hpa.OwnerReferences = owned.By(owner.Object)
	}
	metric := func() string {
		return pick(w, cpu50, cpu50, cpu50, podsMetric, externalMetric("AverageValue, averageValue: 50m"), externalMetric("Value, value: 200m"),
			`{type: Object, object: {describedObject: {kind: Deployment, name: b}, metric: {name: hits}, target: {type: AverageValue, averageValue: 50m}}}`)
	}
	rules := func() string {
		return fmt.Sprintf(`{stabilizationWindowSeconds: %d, selectPolicy: %s, policies: [{type: Pods, value: 1, periodSeconds: %d}, {type: Percent, value: 50, periodSeconds: %d}]}`,
			pick(w, 0, 20, 60, 900), pick(w, "Max", "Max", "Min", "Disabled"), pick(w, 15, 40, 120), pick(w, 10, 60, 600))
	}
	w.put(api.HorizontalPodAutoscalers, hpa, fmt.Sprintf(`{metadata: {name: %s}, spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: %s},
		minReplicas: %d, maxReplicas: %d, metrics: [%s], %s}}`, name, target, pick(w, 1, 2), pick(w, 4, 9), pick(w, metric(), metric(), metric()+", "+metric()),
		pick(w, "", "behavior: {scaleUp: "+rules()+", scaleDown: "+rules()+"}")))
}

func (w *world) curve() metrics.Curve {
	curve := metrics.Curve{Start: w.clock.Now(), Ramp: w.random.IntN(3) == 0}
	var after time.Duration
	for range w.random.IntN(5) {
		curve.Points = append(curve.Points, metrics.Point{After: after, Milli: pick(w, 0.0, 100, 100, 210, 400)})
		after += time.Duration(pick(w, 7, 30, 150, 400)) * time.Second
	}
	curve.Period = pick(w, 0, after)
	return curve
}

func (w *world) act(name string) {
	target, err := w.server.Get(api.Deployments, "default", name)
	switch action := w.random.IntN(14); {
	case action == 0 || err != nil:
		w.putDeployment(name)
	case action <= 2:
		w.putAutoscaler(pick(w, name, name, name, "d"), pick(w, name, name, name, name, "a"))
	case action <= 6:
		require.NoError(w.t, w.loop().SetLoad(api.Deployments, target, metrics.Load{Metric: pick(w, "cpu", "cpu", "rps"), Curve: w.curve()}))
	case action == 7:
		w.loop().SetSeries(metrics.ExternalKey("default", "queue"), metrics.Series{Metric: "queue", Curve: w.curve()})
	case action == 8:
		w.loop().SetSeries(metrics.ObjectKey("default", "Deployment", "b"), metrics.Series{Metric: "hits", Curve: w.curve()})
	case action == 9:
		_, err = w.server.UpdateScale(api.Deployments, target.ID, &autoscalingv1.Scale{Spec: autoscalingv1.ScaleSpec{Replicas: w.random.Int32N(11)}}, api.Options{})
		require.NoError(w.t, err)
	case action == 10: // It has no pods of its own, and spreads its load over those of several Deployments.
		w.put(api.DaemonSets, &appsv1.DaemonSet{}, `{metadata: {name: wide, annotations: {kubetick.io/cpu: `+pick(w, "0m", "500m")+`}}, spec: {
			selector: {matchLabels: {tier: web}}, template: {metadata: {labels: {tier: web}}, spec: {containers: [{name: app, image: web}]}}}}`)
	default:
		all, _ := w.server.List(pick(w, api.Pods, api.Pods, api.Deployments, api.HorizontalPodAutoscalers, api.DaemonSets), api.Filter{})
		if policy := pick(w, metav1.DeletePropagationForeground, metav1.DeletePropagationBackground); len(all) > 0 {
			_, _, err = w.server.Delete(pick(w, all...).ID, metav1.DeleteOptions{PropagationPolicy: &policy}, api.Options{})
			require.NoError(w.t, err)
		}
	}
}
