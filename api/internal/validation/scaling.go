package validation

import (
	"fmt"

	autoscalingv2 "k8s.io/api/autoscaling/v2"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/intstr"
)

const greaterThanZero = "must be greater than 0"

func disruptionBudget(root place, b, _ *policyv1.PodDisruptionBudget) {
	p, spec := root.in("spec"), &b.Spec
	if spec.MinAvailable != nil && spec.MaxUnavailable != nil {
		p.invalid(spec, "minAvailable and maxUnavailable cannot be both set")
	}
	share := func(p place, v *intstr.IntOrString) {
		p.countOrPercent(v)
		p.atMostAll(v)
	}
	share(p.in("minAvailable"), spec.MinAvailable)
	share(p.in("maxUnavailable"), spec.MaxUnavailable)
	p.in("selector").selector(spec.Selector)
	oneOfIfSet(p.in("unhealthyPodEvictionPolicy"), spec.UnhealthyPodEvictionPolicy, policyv1.AlwaysAllow, policyv1.IfHealthyBudget)
}

func autoscaler(root place, a, old *autoscalingv2.HorizontalPodAutoscaler) {
	p, spec := root.in("spec"), &a.Spec
	least := orZero(spec.MinReplicas)
	if least < 1 {
		p.in("minReplicas").invalid(least, "must be greater than or equal to 1")
	}
	if spec.MaxReplicas < 1 {
		p.in("maxReplicas").invalid(spec.MaxReplicas, greaterThanZero)
	}
	if spec.MaxReplicas < least {
		p.in("maxReplicas").invalid(spec.MaxReplicas, "must be greater than or equal to `minReplicas`")
	}
	target := spec.ScaleTargetRef
	objectReference(p.in("scaleTargetRef"), target)
	if at := p.in("scaleTargetRef").in("apiVersion"); old == nil || old.Spec.ScaleTargetRef != target {
		if version, err := schema.ParseGroupVersion(target.APIVersion); err != nil {
			at.invalid(target.APIVersion, err.Error())
		} else if version.Group == "" && target.Kind != "ReplicationController" {
			at.invalid(target.APIVersion, "apiVersion must specify API group")
		}
	}
	outsidePods := false
	for i := range spec.Metrics {
		m := &spec.Metrics[i]
		metric(p.in("metrics").at(i), m)
		outsidePods = outsidePods || m.Type == autoscalingv2.ObjectMetricSourceType || m.Type == autoscalingv2.ExternalMetricSourceType
	}
	if least == 0 && !outsidePods {
		p.in("metrics").forbidden("must specify at least one Object or External metric to support scaling to zero replicas")
	}
	if spec.Behavior != nil {
		scalingRules(p.in("behavior").in("scaleUp"), spec.Behavior.ScaleUp)
		scalingRules(p.in("behavior").in("scaleDown"), spec.Behavior.ScaleDown)
	}
}

func objectReference(p place, ref autoscalingv2.CrossVersionObjectReference) {
	pathSegment(p.in("kind"), ref.Kind)
	pathSegment(p.in("name"), ref.Name)
}

func metric(p place, m *autoscalingv2.MetricSpec) {
	if m.Type == "" {
		p.in("type").required("must specify a metric source type")
	}
	oneOf(p.in("type"), m.Type, "ContainerResource", "External", "Object", "Pods", "Resource")
	metricSource(p, m)
	sources := [...]struct {
		optional
		kind autoscalingv2.MetricSourceType
	}{
		{optional{"object", m.Object != nil}, "Object"}, {optional{"external", m.External != nil}, "External"},
		{optional{"pods", m.Pods != nil}, "Pods"}, {optional{"resource", m.Resource != nil}, "Resource"},
		{optional{"containerResource", m.ContainerResource != nil}, "ContainerResource"},
	}
	several := count(m.Object != nil, m.External != nil, m.Pods != nil, m.Resource != nil, m.ContainerResource != nil) > 1
	for _, source := range sources {
		if source.kind == m.Type && !source.isSet {
			p.in(source.name).required("must populate information for the given metric source")
		} else if source.kind != m.Type && source.isSet && several {
			p.in(source.name).forbidden("must populate the given metric source only")
		}
	}
}

// metricSource checks the first source that is set.
func metricSource(p place, m *autoscalingv2.MetricSpec) {
	switch {
	case m.Object != nil:
		at, target := p.in("object"), &m.Object.Target
		objectReference(at.in("describedObject"), m.Object.DescribedObject)
		namedMetric(at, m.Object.Metric.Name, target)
		if target.Value == nil && target.AverageValue == nil {
			at.in("target").in("averageValue").required("must set either a target value or averageValue")
		}
	case m.External != nil:
		at, target := p.in("external"), &m.External.Target
		namedMetric(at, m.External.Metric.Name, target)
		switch count(target.Value != nil, target.AverageValue != nil) {
		case 0:
			at.in("target").in("averageValue").required("must set either a target value for metric or a per-pod target")
		case 2:
			at.in("target").in("value").forbidden("may not set both a target value for metric and a per-pod target")
		}
	case m.Pods != nil:
		namedMetric(p.in("pods"), m.Pods.Metric.Name, &m.Pods.Target)
		if m.Pods.Target.AverageValue == nil {
			p.in("pods").in("target").in("averageValue").required("must specify a positive target averageValue")
		}
	case m.Resource != nil:
		if m.Resource.Name == "" {
			p.in("resource").in("name").required("must specify a resource name")
		}
		resourceTarget(p.in("resource").in("target"), &m.Resource.Target)
	case m.ContainerResource != nil:
		at, source := p.in("containerResource"), m.ContainerResource
		if source.Name == "" {
			at.in("name").required("must specify a resource name")
		} else {
			containerResourceName(at.in("name"), source.Name)
		}
		if source.Container == "" {
			at.in("container").required("must specify a container")
		} else {
			at.in("container").dnsLabel(source.Container)
		}
		resourceTarget(at.in("target"), &source.Target)
	}
}

func namedMetric(p place, name string, target *autoscalingv2.MetricTarget) {
	if at := p.in("metric").in("name"); name == "" {
		at.required("must specify a metric name")
	} else {
		pathSegment(at, name)
	}
	metricTarget(p.in("target"), target)
}

func resourceTarget(p place, t *autoscalingv2.MetricTarget) {
	metricTarget(p, t)
	switch count(t.AverageUtilization != nil, t.AverageValue != nil) {
	case 0:
		p.in("averageUtilization").required("must set either a target raw value or a target utilization")
	case 2:
		p.in("averageValue").forbidden("may not set both a target raw value and a target utilization")
	}
}

func metricTarget(p place, t *autoscalingv2.MetricTarget) {
	if t.Type == "" {
		p.in("type").required("must specify a metric target type")
	}
	if t.Type != autoscalingv2.UtilizationMetricType && t.Type != autoscalingv2.ValueMetricType && t.Type != autoscalingv2.AverageValueMetricType {
		p.in("type").invalid(t.Type, "must be either Utilization, Value, or AverageValue")
	}
	if t.Value != nil && t.Value.Sign() <= 0 {
		p.in("value").invalid(*t.Value, "must be positive")
	}
	if t.AverageValue != nil && t.AverageValue.Sign() <= 0 {
		p.in("averageValue").invalid(*t.AverageValue, "must be positive")
	}
	if t.AverageUtilization != nil && *t.AverageUtilization < 1 {
		p.in("averageUtilization").invalid(*t.AverageUtilization, greaterThanZero)
	}
}

func scalingRules(p place, rules *autoscalingv2.HPAScalingRules) {
	if rules == nil {
		return
	}
	window, at := orZero(rules.StabilizationWindowSeconds), p.in("stabilizationWindowSeconds")
	if window < 0 {
		at.invalid(window, "must be greater than or equal to zero")
	}
	atMost(at, window, 3600, "")
	oneOfIfSet(p.in("selectPolicy"), rules.SelectPolicy, "Disabled", "Max", "Min")
	if len(rules.Policies) == 0 {
		p.in("policies").required("must specify at least one Policy")
	}
	for i, policy := range rules.Policies {
		at := p.in("policies").at(i)
		oneOf(at.in("type"), policy.Type, "Percent", "Pods")
		positive(at.in("value"), policy.Value)
		positive(at.in("periodSeconds"), policy.PeriodSeconds)
		atMost(at.in("periodSeconds"), policy.PeriodSeconds, 1800, "")
	}
}

func positive(p place, value int32) {
	if value <= 0 {
		p.invalid(value, "must be greater than zero")
	}
}

func atMost(p place, value, limit int32, when string) {
	if value > limit {
		p.invalid(value, fmt.Sprintf("must be less than or equal to %d%s", limit, when))
	}
}
