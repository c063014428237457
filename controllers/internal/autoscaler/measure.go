package autoscaler

import (
	"errors"
	"fmt"
	"math"
	"slices"

	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/kubetick/kubetick/internal/traffic/metrics"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/selector"
)

const tolerance = 0.1

func tolerated(ratio float64) bool { return 1-tolerance <= ratio && ratio <= 1+tolerance }

// A proposal is the size that one metric asks for.
type proposal struct {
	replicas int32
	ratio    float64 // Of the metric to its target.
	source   string
	current  autoscalingv2.MetricValueStatus
}

// A fault is a metric that cannot be read.
type fault struct {
	reason  *journal.Reason
	subject string
	err     error
}

// A metric that was never set reads as it does in a cluster with no adapter for it.
var (
	errNoPods         = errors.New("no pods returned by selector while calculating replica count")
	errUnready        = errors.New("did not receive metrics for targeted pods (pods might be unready)")
	errNoRequests     = errors.New("no metrics returned matched known pods")
	errNoCustomMetric = errors.New("unable to fetch metrics from custom metrics API: no custom metrics API (custom.metrics.k8s.io) registered")
)

// measure reads one metric. The fault has an error if it could not.
func (p *pass) measure(spec *autoscalingv2.MetricSpec) (ask proposal, status autoscalingv2.MetricStatus, f fault) {
	switch status.Type = spec.Type; spec.Type {
	case autoscalingv2.ResourceMetricSourceType:
		m := spec.Resource
		f.reason, f.subject = failedResource, string(m.Name)+" resource"
		ask, f.err = p.measureResource(m.Name, "", "resource", &m.Target)
		status.Resource = &autoscalingv2.ResourceMetricStatus{Name: m.Name, Current: ask.current}
	case autoscalingv2.ContainerResourceMetricSourceType:
		m := spec.ContainerResource
		f.reason, f.subject = failedContainer, m.Container+" container"
		ask, f.err = p.measureResource(m.Name, m.Container, "container resource", &m.Target)
		status.ContainerResource = &autoscalingv2.ContainerResourceMetricStatus{Name: m.Name, Container: m.Container, Current: ask.current}
	case autoscalingv2.PodsMetricSourceType:
		m := spec.Pods
		f.reason, f.subject = failedPods, "pods"
		ask, f.err = p.measurePods(podMetric{name: m.Metric.Name, target: metrics.Milli(*m.Target.AverageValue)})
		ask.source, status.Pods = "pods metric "+m.Metric.Name, &autoscalingv2.PodsMetricStatus{Metric: m.Metric, Current: ask.current}
	case autoscalingv2.ObjectMetricSourceType:
		m := spec.Object
		f.reason, f.subject = failedObject, "object"
		ask, f.err = p.measureObject(seriesKey(p.hpa.Namespace, spec), m)
		status.Object = &autoscalingv2.ObjectMetricStatus{Metric: m.Metric, DescribedObject: m.DescribedObject, Current: ask.current}
	default:
		m := spec.External
		f.reason, f.subject = failedExternal, m.Metric.Name+" external"
		ask, f.err = p.measureExternal(seriesKey(p.hpa.Namespace, spec), m)
		status.External = &autoscalingv2.ExternalMetricStatus{Metric: m.Metric, Current: ask.current}
	}
	return ask, status, f
}

func (p *pass) measureResource(name corev1.ResourceName, container, noun string, target *autoscalingv2.MetricTarget) (proposal, error) {
	m, what, source := podMetric{name: string(name), container: container, resource: true}, "usage", string(name)+" "+noun
	if target.AverageValue != nil {
		m.target = metrics.Milli(*target.AverageValue)
	} else {
		m.target, m.utilization = float64(*target.AverageUtilization), true
		what, source = "utilization", source+" utilization (percentage of request)"
	}
	ask, err := p.measurePods(m)
	if err != nil {
		return ask, fmt.Errorf("failed to get %s %s: %w", name, what, err)
	}
	ask.source = source
	return ask, nil
}

func seriesKey(namespace string, spec *autoscalingv2.MetricSpec) string {
	switch {
	case spec.Object != nil:
		return metrics.ObjectKey(namespace, spec.Object.DescribedObject.Kind, spec.Object.DescribedObject.Name)
	case spec.External != nil:
		return metrics.ExternalKey(namespace, spec.External.Metric.Name)
	}
	return ""
}

func (p *pass) measureObject(key string, m *autoscalingv2.ObjectMetricSource) (ask proposal, err error) {
	reading := p.loads.Sum(key, m.Metric.Name, nil, p.now)
	switch target := m.Target; {
	case !reading.Reported:
		err = fmt.Errorf("unable to get metric %s: %s on %s %s/%w", m.Metric.Name, m.DescribedObject.Kind, p.hpa.Namespace, m.DescribedObject.Name, errNoCustomMetric)
	case target.Type == autoscalingv2.ValueMetricType && target.Value != nil:
		ask, err = p.byValue(reading, target.Value)
		ask.source = m.DescribedObject.Kind + " metric " + m.Metric.Name
	case target.Type == autoscalingv2.AverageValueMetricType && target.AverageValue != nil:
		ask = p.byAverage(reading, target.AverageValue)
		ask.source = externalName(m.Metric) // Kubernetes calls it that.
	default:
		err = errors.New("invalid object metric source: neither a value target nor an average value target was set")
	}
	return ask, err
}

func (p *pass) measureExternal(key string, m *autoscalingv2.ExternalMetricSource) (ask proposal, err error) {
	var labels selector.Selector
	if m.Metric.Selector != nil {
		labels = selector.FromLabelSelector(m.Metric.Selector)
	}
	switch reading := p.loads.Sum(key, m.Metric.Name, labels, p.now); {
	case !reading.Reported:
		err = fmt.Errorf("unable to get external metric %s/%s/%s: unable to fetch metrics from external metrics API: "+
			"the server could not find the requested resource (get %[2]s.external.metrics.k8s.io)", p.hpa.Namespace, m.Metric.Name, m.Metric.Selector)
	case m.Target.AverageValue != nil:
		ask = p.byAverage(reading, m.Target.AverageValue)
	default:
		ask, err = p.byValue(reading, m.Target.Value)
	}
	ask.source = externalName(m.Metric)
	return ask, err
}

func externalName(metric autoscalingv2.MetricIdentifier) string {
	return "external metric " + metric.Name + "(" + metric.Selector.String() + ")"
}

// byValue grows the ready pods in step with a metric.
func (p *pass) byValue(reading metrics.Reading, target *resource.Quantity) (proposal, error) {
	p.holdsUntil(reading.Until)
	ask := proposal{replicas: p.current, ratio: reading.Milli / metrics.Milli(*target)}
	ask.current.Value = metrics.Quantity(reading.Milli, resource.DecimalSI)
	if tolerated(ask.ratio) {
		return ask, nil
	}
	if len(p.census.classes) == 0 {
		return ask, fmt.Errorf("unable to calculate ready pods: %w", errNoPods)
	}
	serving := 0
	for i := range p.census.classes {
		if c := &p.census.classes[i]; c.serving {
			serving += c.count
		}
	}
	ask.replicas = replicas(ask.ratio * float64(serving))
	return ask, nil
}

// byAverage asks for as many pods as bring each one's part of a metric down to the target.
func (p *pass) byAverage(reading metrics.Reading, target *resource.Quantity) proposal {
	p.holdsUntil(reading.Until)
	each, present := metrics.Milli(*target), float64(max(p.present, 1))
	ask := proposal{replicas: p.present, ratio: reading.Milli / (each * present)}
	ask.current.AverageValue = metrics.Quantity(math.Ceil(reading.Milli/present), resource.DecimalSI)
	if p.present == 0 || !tolerated(ask.ratio) {
		ask.replicas = replicas(reading.Milli / each)
	}
	return ask
}

// hasLoad reports whether anybody has given any of the autoscaler's metrics a value.
func (p *pass) hasLoad() bool {
	return slices.ContainsFunc(p.hpa.Spec.Metrics, func(spec autoscalingv2.MetricSpec) bool {
		var name string
		switch {
		case spec.Object != nil:
			return p.loads.Sum(seriesKey(p.hpa.Namespace, &spec), spec.Object.Metric.Name, nil, p.now).Reported
		case spec.External != nil:
			return p.loads.Sum(seriesKey(p.hpa.Namespace, &spec), spec.External.Metric.Name, nil, p.now).Reported
		case spec.Pods != nil:
			name = spec.Pods.Metric.Name
		case spec.Resource != nil:
			name = string(spec.Resource.Name)
		default:
			name = string(spec.ContainerResource.Name)
		}
		return slices.ContainsFunc(p.census.classes, func(c class) bool { return p.loads.Given(c.pod.Object.(*corev1.Pod), name) })
	})
}
