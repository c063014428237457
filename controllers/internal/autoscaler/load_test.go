package autoscaler_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/testing/simtest"
)

// top returns the CPU and memory of each container, by pod.
func top(t *testing.T, s *simtest.Sim, options ...kubetick.ListOption) (rows []string) {
	usage, err := s.Usage(options...)
	require.NoError(t, err)
	for _, pod := range usage {
		for _, c := range pod.Containers {
			rows = append(rows, pod.Labels["app"]+" "+c.Name+" "+c.CPU.String()+" "+c.Memory.String())
		}
	}
	return rows
}

func TestUsageFollowsAnnotations(t *testing.T) {
	for _, off := range [][]string{nil, {"autoscaler"}} {
		s, w := simtest.New(t, kubetick.WithoutLoops(off...)), web(3)
		w.Annotations = "kubetick.io/cpu: 5m, kubetick.io/memory: 1Mi"
		s.Load(w.YAML(), simtest.Workload{Kind: "Pod", Name: "zero"}.YAML())
		s.Do(s.Annotate("deployment/web", "kubetick.io/cpu=101m", "kubetick.io/memory=64Mi"))
		require.Empty(t, top(t, s), "nothing runs yet")
		s.Pass(2)
		s.Do(s.Annotate("pod/"+s.Pods("app=web")[0].Name, "kubetick.io/ready-after=never"))
		require.Equal(t, []string{"web app 5m 1Mi", "web app 55m 33Mi", "web app 55m 33Mi", "zero app 0 0"}, top(t, s))
		require.Equal(t, []string{"zero app 0 0"}, top(t, s, kubetick.Labels("app=zero")))
	}
}

func TestUseStopsAtLimits(t *testing.T) {
	for spec, want := range map[string][]string{
		"":                                  {"web app 200m 0", "web side 600m 0"},
		"resources: {limits: {cpu: 400m}},": {"web app 100m 0", "web side 300m 0"},
	} {
		s := simtest.New(t)
		s.Load(`{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}},
  spec: {` + spec + ` containers: [{name: app, image: web, resources: {limits: {cpu: 200m}}}, {name: side, image: side}]}}}}`)
		s.Do(s.SetLoad("deployment/web", "cpu", kubetick.Constant("5")))
		s.Do(s.SetContainerLoad("deployment/web", "side", "cpu", kubetick.Constant("600m")))
		s.Pass(5)
		require.Equal(t, want, top(t, s))
	}
}

func TestALimitSlowsTheAutoscaler(t *testing.T) {
	s, w := simtest.New(t), web(4)
	w.Container = "resources: {requests: {cpu: 100m}, limits: {cpu: 100m}}"
	s.Load(w.YAML())
	s.Do(s.SetLoad("deployment/web", "cpu", kubetick.Constant("1")))
	s.Pass(7)
	s.Load(hpa("web", `{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 80}}}`, ""))
	require.Equal(t, []int{5, 7, 9, 12, 12}, sizes(s, 5, 15), "each pass sees no more than the limit")
}

func TestCurves(t *testing.T) {
	points := []kubetick.Point{kubetick.At(0, "100m"), kubetick.At(2*time.Hour, "300m")}
	for name, c := range map[string]struct {
		curve  kubetick.Curve
		hourly []string
	}{
		"none":            {kubetick.Curve{}, []string{"7m", "7m"}},
		"constant":        {kubetick.Constant("2"), []string{"2", "2"}},
		"steps":           {kubetick.Steps(points...), []string{"100m", "100m", "300m", "300m", "300m"}},
		"ramps":           {kubetick.Ramps(points...), []string{"100m", "200m", "300m", "300m", "300m"}},
		"repeating steps": {kubetick.Steps(points...).Every(3 * time.Hour), []string{"100m", "100m", "300m", "100m", "100m", "300m"}},
		"repeating ramps": {kubetick.Ramps(points...).Every(6 * time.Hour), []string{"100m", "200m", "300m", "250m", "200m", "150m", "100m", "200m"}},
		"a sawtooth":      {kubetick.Ramps(points...).Every(2 * time.Hour), []string{"100m", "200m", "100m"}},
	} {
		t.Run(name, func(t *testing.T) {
			s := simtest.New(t)
			s.Load(web(1).YAML())
			s.Do(s.Annotate("deployment/web", "kubetick.io/cpu=7m"))
			s.Pass(100)
			s.Do(s.SetLoad("deployment/web", "cpu", kubetick.Constant("9")))
			s.Do(s.SetLoad("deployment/web", "cpu", c.curve))
			for _, cpu := range c.hourly {
				require.Equal(t, []string{"web app " + cpu + " 0"}, top(t, s))
				s.Pass(3600)
			}
		})
	}
}

func TestALoadGoesWithItsWorkload(t *testing.T) {
	s := simtest.New(t)
	s.Load(web(1).YAML())
	s.Do(s.SetLoad("deployment/web", "cpu", kubetick.Constant("1")))
	s.Do(s.Delete("deployment/web"))
	s.Load(web(1).YAML())
	s.Pass(2)
	require.Equal(t, []string{"web app 0 0"}, top(t, s))
}

func TestBadLoadsAreRefused(t *testing.T) {
	s, one := simtest.New(t), kubetick.Constant("1")
	s.Load(web(1).YAML())
	set := func(curve kubetick.Curve) error { return s.SetLoad("deployment/web", "cpu", curve) }
	late := kubetick.Steps(kubetick.At(0, "1"), kubetick.At(time.Hour, "2"))
	for message, err := range map[string]error{
		`deployment/web metric "cpu": point 1: "lots" must be a plain quantity`: set(kubetick.Constant("lots")),
		`"-1" must be`:                       set(kubetick.Constant("-1")),
		`"1e999999999" must be`:              set(kubetick.Constant("1e999999999")),
		"the first must be at 0s":            kubetick.Steps(kubetick.At(time.Hour, "1")).Check(),
		"point 2: 0s is not later":           set(kubetick.Steps(kubetick.At(0, "1"), kubetick.At(0, "2"))),
		"point 2: 1h0m0s is past the period": set(late.Every(time.Minute)),
		"must not be negative":               set(late.Every(-1)),
		"a metric needs a name":              s.SetExternalMetric("", nil, one),
		`"nothing" not found`:                s.SetLoad("deployment/nothing", "cpu", one),
		"a Service cannot bear a load":       s.SetLoad("service/kubernetes", "cpu", one),
		`no container or sidecar named "x"`:  s.SetContainerLoad("deployment/web", "x", "cpu", one),
		"which has no namespace":             s.SetObjectMetric("node/node-1", "heat", one),
		"is switched off":                    simtest.New(t, kubetick.WithoutLoops("autoscaler")).SetExternalMetric("queue", nil, one),
	} {
		require.ErrorContains(t, err, message)
	}
	s.Pass(2)
	require.Equal(t, []string{"web app 0 0"}, top(t, s))
}
