package autoscaler_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/testing/simtest"
)

const (
	requests   = "resources: {requests: {cpu: 100m, memory: 100Mi}}"
	cpu50      = `{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 50}}}`
	podsMetric = `{type: Pods, pods: {metric: {name: rps}, target: {type: AverageValue, averageValue: 50m}}}`
	noWindow   = "behavior: {scaleDown: {stabilizationWindowSeconds: 0}}"
)

func externalMetric(target string) string {
	return `{type: External, external: {metric: {name: queue}, target: {type: ` + target + `}}}`
}

func hpa(name, metrics, spec string) string {
	if !strings.Contains(spec, "maxReplicas") {
		spec = "maxReplicas: 100, " + spec
	}
	return fmt.Sprintf(`{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: %s},
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: %[1]s}, metrics: [%s], %s}}`, name, metrics, spec)
}

func web(replicas int) simtest.Workload {
	return simtest.Workload{Name: "web", Spec: fmt.Sprint("replicas: ", replicas), Container: requests}
}

// start brings up the Deployment web with a load of CPU, and then adds an autoscaler.
func start(t *testing.T, replicas int, cpu, metrics, spec string) *simtest.Sim {
	s := simtest.New(t)
	s.Load(web(replicas).YAML())
	s.Do(s.Annotate("deployment/web", "kubetick.io/cpu="+cpu))
	s.Pass(7)
	s.Load(hpa("web", metrics, spec))
	return s
}

func size(s *simtest.Sim) int { return int(*simtest.Get[appsv1.Deployment](s, "web").Spec.Replicas) }

// sizes returns the size after each of a number of waits.
func sizes(s *simtest.Sim, waits, seconds int) (seen []int) {
	for range waits {
		s.Pass(seconds)
		seen = append(seen, size(s))
	}
	return seen
}

func status(s *simtest.Sim) autoscalingv2.HorizontalPodAutoscalerStatus {
	return simtest.Get[autoscalingv2.HorizontalPodAutoscaler](s, "web").Status
}

func TestScalesUpAndDownAsRecorded(t *testing.T) {
	s := simtest.New(t)
	s.Load(web(2).YAML())
	s.Do(s.Annotate("deployment/web", "kubetick.io/cpu=400m"))
	s.Pass(5)
	s.Load(`{apiVersion: autoscaling/v1, kind: HorizontalPodAutoscaler, metadata: {name: web},
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}, minReplicas: 2, maxReplicas: 8, targetCPUUtilizationPercentage: 80}}`)
	s.Pass(50)
	s.ExpectTable("hpa", "NAME REFERENCE TARGETS MINPODS MAXPODS REPLICAS AGE\nweb Deployment/web cpu: 80%/80% 2 8 5 50s")
	s.Do(s.Patch("hpa/web", `{"spec":{"behavior":{"scaleDown":{"stabilizationWindowSeconds":60}}}}`))
	s.Do(s.Annotate("deployment/web", "kubetick.io/cpu=100m"))
	s.Pass(32)
	s.Expect("hpa", "hpa web currentReplicas=5 desiredReplicas=5 AbleToScale=True/ScaleDownStabilized ScalingActive=True/ValidMetricFound ScalingLimited=False/DesiredWithinRange")
	s.Pass(65)
	s.Expect("hpa", "hpa web currentReplicas=2 desiredReplicas=2 AbleToScale=True/ReadyForNewScale ScalingActive=True/ValidMetricFound ScalingLimited=False/DesiredWithinRange")
}

// The rows follow the rules that hpa-scale-up-limits, hpa-scale-down-steps, hpa-min-and-max and
// hpa-target-zero-or-missing record. Those on the tolerance follow Kubernetes' documentation.
func TestPassByPass(t *testing.T) {
	down := func(choice string) string {
		return "minReplicas: 2, behavior: {scaleDown: {stabilizationWindowSeconds: 20, selectPolicy: " + choice +
			", policies: [{type: Percent, value: 10, periodSeconds: 25}, {type: Pods, value: 4, periodSeconds: 25}]}}"
	}
	for name, c := range map[string]struct {
		replicas   int
		cpu, spec  string
		sizes      []int
		conditions string
	}{
		"no behavior":            {1, "580m", "", []int{4, 8, 12, 12}, "DesiredWithinRange"},
		"default policies":       {1, "580m", "behavior: {scaleDown: {}}", []int{5, 10, 12, 12}, "DesiredWithinRange"},
		"a slow policy":          {1, "580m", "behavior: {scaleUp: {policies: [{type: Pods, value: 2, periodSeconds: 45}]}}", []int{3, 3, 3, 5}, "ScaleUpLimit"},
		"a percentage rounds up": {15, "3", "behavior: {scaleUp: {policies: [{type: Percent, value: 10, periodSeconds: 15}]}}", []int{17, 19, 21}, "ScaleUpLimit"},
		"disabled":               {1, "580m", "behavior: {scaleUp: {selectPolicy: Disabled}}", []int{1, 1}, "ScaleUpLimit"},
		"a window going up":      {1, "200m", "behavior: {scaleUp: {stabilizationWindowSeconds: 60}}", []int{1, 1, 1}, "ScaleUpStabilized"},
		"the larger step":        {20, "0m", down("Max"), []int{20, 20, 16, 16, 12, 12, 8}, "ScaleDownLimit"},
		"the smaller step":       {20, "0m", down("Min"), []int{20, 20, 18, 18, 16, 16, 14}, "ScaleDownLimit"},
		"the maximum":            {2, "900m", "maxReplicas: 4", []int{4, 4}, "TooManyReplicas"},
		"the minimum":            {4, "0m", "minReplicas: 2, " + noWindow, []int{2, 2}, "TooFewReplicas"},
		"a new one waits":        {4, "0m", "", []int{4, 4}, "ScaleDownStabilized"},
		"above the range":        {6, "900m", "maxReplicas: 4", []int{4}, "SucceededRescale"},
		"below the range":        {1, "0m", "minReplicas: 3", []int{3}, "SucceededRescale"},
		"zero":                   {0, "900m", "minReplicas: 2", []int{0, 0}, "ScalingDisabled"},
		"55.9% is tolerated":     {10, "559m", noWindow, []int{10}, "ReadyForNewScale"},
		"56% is not":             {10, "560m", noWindow, []int{12}, "SucceededRescale"},
		"45% is tolerated":       {10, "450m", noWindow, []int{10}, "ReadyForNewScale"},
		"44% is not":             {10, "440m", noWindow, []int{9}, "SucceededRescale"},
	} {
		t.Run(name, func(t *testing.T) {
			s := start(t, c.replicas, c.cpu, cpu50, c.spec)
			require.Equal(t, c.sizes, sizes(s, len(c.sizes), 15))
			require.Contains(t, s.Observe("hpa"), "/"+c.conditions)
		})
	}
}

// Kubernetes' documentation: from 80, 10% a minute is 8 pods, then 7.2 rounded up to 8; below 40 it is 4 pods.
func TestDocumentedScaleDownPolicies(t *testing.T) {
	s := start(t, 80, "0m", cpu50, `minReplicas: 10, behavior: {scaleDown: {stabilizationWindowSeconds: 0,
  policies: [{type: Pods, value: 4, periodSeconds: 60}, {type: Percent, value: 10, periodSeconds: 60}]}}`)
	require.Equal(t, []int{72, 64, 57, 51, 45, 40, 36, 32, 28}, sizes(s, 9, 60))
}

func TestKeepsItsGridAndWindowAcrossALongRest(t *testing.T) {
	s := start(t, 4, "200m", cpu50, "")
	s.Pass(365*24*3600 + 4)
	_, busy := s.Clock().Next()
	require.False(t, busy)
	s.Do(s.SetLoad("deployment/web", "cpu", kubetick.Constant("50m")))
	require.Equal(t, []int{4}, sizes(s, 1, 295), "4 was last recommended 299 s ago")
	require.Equal(t, []int{1}, sizes(s, 1, 1))
	require.Equal(t, s.Now(), status(s).LastScaleTime.Time)
}

func TestRescaleSaysWhy(t *testing.T) {
	s := start(t, 1, "580m", cpu50, "")
	s.Pass(15)
	s.ExpectEvents("HorizontalPodAutoscaler", "", "web Normal SuccessfulRescale: New size: 4; reason: cpu resource utilization (percentage of request) above target")
	var whys []string
	for _, r := range s.Journal() {
		if r.Actor == "horizontal-pod-autoscaler" {
			whys = append(whys, r.Why()+"; "+r.Cause.Message())
		}
	}
	require.Equal(t, []string{"with 1 replicas the highest metric was at 1160% of its target, which asks for 12; Created horizontalpodautoscaler web"}, whys)
}

func TestPodsWithoutAReading(t *testing.T) {
	const starting, silent = `kubetick.io/ready-after: never, kubetick.io/run-for: never, kubetick.io/cpu: "9"`, `kubetick.io/run-for: 1s`
	for name, c := range map[string]struct {
		cpu, annotations string
		size             int
	}{
		"starting pods are idle on the way up":      {"300m", starting, 4}, // 75% of 4 is 37% of 8.
		"and do not stop a larger rise":             {"600m", starting, 12},
		"starting pods are ignored on the way down": {"100m", starting, 2},
		"silent pods are idle on the way up":        {"300m", silent, 4},
		"and fully used on the way down":            {"100m", silent, 4},
		"failed pods are ignored":                   {"300m", silent + `, kubetick.io/exit-code: "1"`, 6},
	} {
		t.Run(name, func(t *testing.T) {
			s := start(t, 4, c.cpu, cpu50, "behavior: {scaleDown: {stabilizationWindowSeconds: 0}, scaleUp: {policies: [{type: Pods, value: 99, periodSeconds: 15}]}}")
			for i := range 4 {
				pod := simtest.Workload{Kind: "Pod", Name: "web", Annotations: c.annotations, Pod: "restartPolicy: Never", Container: requests}
				s.Load(strings.Replace(pod.YAML(), "name: web", fmt.Sprint("name: odd-", i), 1))
			}
			require.Equal(t, []int{c.size}, sizes(s, 1, 15))
		})
	}
}

func TestAnUnreadyPodCountsOnceItIsFiveMinutesOld(t *testing.T) {
	s := start(t, 2, "100m", cpu50, noWindow)
	s.Pass(60)
	s.Do(s.Annotate("deployment/web", "kubetick.io/cpu=50m"))
	s.Do(s.Patch("hpa/web", `{spec: {minReplicas: 2}}`))
	s.Do(s.Annotate("pod/"+s.Pods("app=web")[0].Name, "kubetick.io/ready-after=never", "kubetick.io/cpu=150m"))
	require.Equal(t, []int{2}, sizes(s, 1, 225))
	require.Equal(t, []int{4}, sizes(s, 1, 15))
}

func TestEachKindOfMetric(t *testing.T) {
	object := func(target string) string {
		return `{type: Object, object: {describedObject: {apiVersion: v1, kind: Service, name: kubernetes}, metric: {name: hits}, target: {type: ` + target + `}}}`
	}
	for name, c := range map[string]struct {
		metric  string
		size    int
		targets string
	}{
		"memory":           {`{type: Resource, resource: {name: memory, target: {type: Utilization, averageUtilization: 50}}}`, 6, "memory: 75%/50%"},
		"whole pod":        {cpu50, 5, "cpu: 60%/50%"},
		"average value":    {`{type: Resource, resource: {name: cpu, target: {type: AverageValue, averageValue: 60m}}}`, 8, "cpu: 120m/60m"},
		"one container":    {`{type: ContainerResource, containerResource: {name: cpu, container: proxy, target: {type: Utilization, averageUtilization: 40}}}`, 2, "cpu: 20%/40%"},
		"pods":             {podsMetric, 7, "87m/50m"},
		"object value":     {object("Value, value: 2k"), 6, "3k/2k"},
		"object average":   {object("AverageValue, averageValue: 1k"), 3, "750/1k (avg)"},
		"external value":   {externalMetric("Value, value: 200"), 3, "150/200"},
		"external average": {externalMetric("AverageValue, averageValue: 30"), 5, "37500m/30 (avg)"},
		"external series":  {strings.Replace(externalMetric("Value, value: 200"), "queue", "queue, selector: {matchLabels: {shard: a}}", 1), 2, "100/200"},
		"the highest wins": {externalMetric("Value, value: 200") + ", " + podsMetric, 7, "150/200, 87m/50m"},
	} {
		t.Run(name, func(t *testing.T) {
			s, w := simtest.New(t), web(4)
			w.Pod = "initContainers: [{name: proxy, image: proxy, restartPolicy: Always, resources: {requests: {cpu: 100m, memory: 0}}}]"
			s.Load(w.YAML(), hpa("web", c.metric, noWindow))
			s.Do(s.SetLoad("deployment/web", "cpu", kubetick.Constant("400m")))
			s.Do(s.SetContainerLoad("deployment/web", "proxy", "cpu", kubetick.Constant("80m")))
			s.Do(s.SetLoad("deployment/web", "memory", kubetick.Constant("300Mi")))
			s.Do(s.SetLoad("deployment/web", "rps", kubetick.Constant("348m")))
			s.Do(s.SetObjectMetric("service/kubernetes", "hits", kubetick.Constant("3k")))
			s.Do(s.SetExternalMetric("queue", map[string]string{"shard": "a"}, kubetick.Constant("100")))
			s.Do(s.SetExternalMetric("queue", map[string]string{"shard": "b"}, kubetick.Constant("50")))
			require.Equal(t, []int{c.size}, sizes(s, 1, 15))
			s.ExpectTable("hpa", "NAME REFERENCE TARGETS MINPODS MAXPODS REPLICAS AGE\nweb Deployment/web "+c.targets+" 1 100 4 15s")
		})
	}
}

// Kubernetes' tolerance is a tenth either way. No recording has an external metric.
func TestToleranceOfAMetricThatIsNotThePods(t *testing.T) {
	for _, target := range []string{"Value, value: 100", "AverageValue, averageValue: 10"} {
		for value, want := range map[string]int{"89": 9, "90": 10, "110": 10, "111": 12} {
			s := start(t, 10, "0m", externalMetric(target), noWindow)
			s.Do(s.SetExternalMetric("queue", nil, kubetick.Constant(value)))
			require.Equal(t, []int{want}, sizes(s, 1, 15), "%s at %s", target, value)
		}
	}
}

func TestAMetricThatFailsStopsOnlyScalingDown(t *testing.T) {
	s := start(t, 2, "140m", externalMetric("Value, value: 5")+", "+cpu50, noWindow)
	require.Equal(t, []int{3}, sizes(s, 1, 15))
	s.Do(s.Annotate("deployment/web", "kubetick.io/cpu=10m"))
	require.Equal(t, []int{3}, sizes(s, 1, 600))
	require.Contains(t, s.Observe("hpa"), "ScalingActive=False/FailedGetExternalMetric")
	s.Do(s.SetExternalMetric("queue", nil, kubetick.Constant("0")))
	require.Equal(t, []int{1}, sizes(s, 1, 15))
}

func TestReportsWhatStopsItAndRecovers(t *testing.T) {
	s, bare := simtest.New(t), web(2)
	bare.Container = ""
	s.Load(hpa("web", cpu50, ""))
	s.Pass(15)
	s.Expect("hpa", "hpa web AbleToScale=False/FailedGetScale")
	s.ExpectEvents("HorizontalPodAutoscaler", "", `web Warning FailedGetScale: deployments.apps "web" not found`)

	s.Load(bare.YAML())
	s.Pass(15)
	s.Expect("hpa", "hpa web currentReplicas=2 AbleToScale=True/SucceededGetScale ScalingActive=False/FailedGetResourceMetric")
	require.Contains(t, status(s).Conditions[1].Message, "failed to get cpu utilization: missing request for cpu in container app of Pod web-")

	s.Load(web(2).YAML(), strings.Replace(hpa("web", cpu50, ""), "name: web", "name: rival", 1))
	s.Pass(30)
	require.Equal(t, "pods by selector app=web are controlled by multiple HPAs: [default/web default/rival]", status(s).Conditions[1].Message)

	s.Pass(600)
	s.Do(s.Delete("hpa/rival"))
	s.Pass(15)
	require.Contains(t, s.Observe("hpa"), "ScalingActive=True/ValidMetricFound")
}

func TestScalesACustomResource(t *testing.T) {
	s := simtest.New(t)
	s.Load(`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: widgets.example.com},
  spec: {group: example.com, scope: Namespaced, names: {kind: Widget, plural: widgets}, versions: [{name: v1, served: true, storage: true,
  schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}},
  subresources: {scale: {specReplicasPath: .spec.size, statusReplicasPath: .status.size, labelSelectorPath: .status.selector}}}]}}`)
	s.Load(web(2).YAML(), `{apiVersion: example.com/v1, kind: Widget, metadata: {name: web, annotations: {kubetick.io/cpu: 150m}}, spec: {size: 2}}`,
		strings.Replace(hpa("web", cpu50, ""), "apps/v1, kind: Deployment", "example.com/v1, kind: Widget", 1))
	s.Pass(15)
	require.Contains(t, s.Observe("hpa"), "ScalingActive=False/InvalidSelector")
	s.Do(s.Patch("widget/web", `{status: {selector: app=web}}`))
	s.Pass(30)
	s.Expect("hpa", "hpa web currentReplicas=3 desiredReplicas=3 AbleToScale=True/ReadyForNewScale ScalingActive=True/ValidMetricFound ScalingLimited=False/DesiredWithinRange")
}

func TestAForkHasItsOwnCurvesAndHistory(t *testing.T) {
	s := start(t, 2, "100m", cpu50, "")
	s.Do(s.SetLoad("deployment/web", "cpu", kubetick.Steps(kubetick.At(0, "200m"), kubetick.At(time.Hour, "50m"))))
	s.Pass(3660)
	cluster, err := s.Fork()
	require.NoError(t, err)
	fork := simtest.Wrap(t, cluster)
	s.Do(s.SetLoad("deployment/web", "cpu", kubetick.Constant("400m")))
	require.Equal(t, []int{8, 8}, sizes(s, 2, 120))
	require.Equal(t, []int{4, 1}, sizes(fork, 2, 120))
}

func TestAHugeLoadStopsAtTheMaximum(t *testing.T) {
	s := start(t, 2, "999999999999999999P", cpu50, "maxReplicas: 4")
	require.Equal(t, []int{4, 4}, sizes(s, 2, 15))
}
