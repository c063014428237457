package kubetick

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/controllers/autoscaler"
	"github.com/kubetick/kubetick/internal/metrics"
	"github.com/kubetick/kubetick/internal/pods"
	"github.com/kubetick/kubetick/store"
)

// A Curve is a value over time, counted from the call that sets it. Setting the zero Curve removes a metric.
type Curve struct {
	// Points are in order of time, the first at 0. The last one's value stays, unless there is a Period.
	Points []Point
	// Ramp joins the points with straight lines. Otherwise each value holds until the next.
	Ramp bool
	// Period, unless 0, is the time after which the curve is back at its first point and starts again.
	Period time.Duration
}

// A Point is a curve's value some time after its start.
type Point struct {
	After time.Duration
	// Value is a quantity, such as "250m", "2Gi" or "1200".
	Value string
}

// At returns a point of a curve.
func At(after time.Duration, value string) Point { return Point{after, value} }

// Constant returns a curve that never changes.
func Constant(value string) Curve { return Steps(At(0, value)) }

// Steps returns a curve that jumps at each point.
func Steps(points ...Point) Curve { return Curve{Points: points} }

// Ramps returns a curve that goes from point to point in straight lines.
func Ramps(points ...Point) Curve { return Curve{Points: points, Ramp: true} }

// Every returns the curve, repeating with a period such as a day.
func (c Curve) Every(period time.Duration) Curve {
	c.Period = period
	return c
}

// Check reports what is wrong with a curve, if anything is.
func (c Curve) Check() error {
	_, err := c.startingAt(time.Time{})
	return err
}

func (c Curve) startingAt(start time.Time) (metrics.Curve, error) {
	curve := metrics.Curve{Start: start, Ramp: c.Ramp, Period: c.Period}
	if c.Period < 0 {
		return curve, fmt.Errorf("the period is %s, and must not be negative", c.Period)
	}
	for i, point := range c.Points {
		milli, err := metrics.Parse(point.Value)
		switch {
		case i == 0 && point.After != 0:
			err = fmt.Errorf("it is at %s, and the first must be at 0s", point.After)
		case i > 0 && point.After <= c.Points[i-1].After:
			err = fmt.Errorf("%s is not later than the %s before it", point.After, c.Points[i-1].After)
		case c.Period > 0 && point.After > c.Period:
			err = fmt.Errorf("%s is past the period of %s", point.After, c.Period)
		}
		if err != nil {
			return curve, fmt.Errorf("point %d: %w", i+1, err)
		}
		curve.Points = append(curve.Points, metrics.Point{After: point.After, Milli: milli})
	}
	if !slices.ContainsFunc(curve.Points, func(p metrics.Point) bool { return p.Milli != curve.Points[0].Milli }) {
		curve.Points = curve.Points[:min(len(curve.Points), 1)] // A flat curve need wake nobody.
	}
	return curve, nil
}

// SetLoad sets the total of a metric on a workload, which its ready pods share equally:
//
//	c.SetLoad("deployment/web", "cpu", kubetick.Constant("1500m"))
//
// The metric is "cpu", "memory" or the name of an autoscaler's Pods metric. The load falls on each
// pod's first container, and overrides the workload's kubetick.io annotation for the same metric.
func (c *Cluster) SetLoad(target, metric string, curve Curve) error {
	return c.SetContainerLoad(target, "", metric, curve)
}

// SetContainerLoad is [Cluster.SetLoad] for a named container or sidecar. It adds to the other containers' loads.
func (c *Cluster) SetContainerLoad(target, container, metric string, curve Curve) error {
	if lower := strings.ToLower(metric); lower != metric && (lower == "cpu" || lower == "memory") {
		return fmt.Errorf("the load of %s: the metric is spelt %q, not %q", target, lower, metric)
	}
	return c.withTarget(target, func(kind *api.Kind, entry store.Entry) error {
		return c.setCurve(target, metric, curve, func(loop *autoscaler.Autoscaler, curve metrics.Curve) error {
			if _, spec, _ := pods.Template(entry.Object); spec != nil && !metrics.Runs(&corev1.Pod{Spec: *spec}, container) {
				return fmt.Errorf("its pods have no container or sidecar named %q", container)
			}
			return loop.SetLoad(kind, entry, metrics.Load{Metric: metric, Container: container, Curve: curve})
		})
	})
}

// SetObjectMetric sets a metric that describes an object, such as "ingress/main", for as long as that exists.
func (c *Cluster) SetObjectMetric(target, metric string, curve Curve) error {
	return c.withTarget(target, func(kind *api.Kind, entry store.Entry) error {
		return c.setCurve(target, metric, curve, func(loop *autoscaler.Autoscaler, curve metrics.Curve) error {
			if !kind.Namespaced && kind != api.Namespaces {
				return fmt.Errorf("an autoscaler cannot read the metrics of a %s, which has no namespace", kind.Kind)
			}
			loop.SetSeries(metrics.ObjectKey(entry.Namespace, kind.Kind, entry.Name), metrics.Series{Metric: metric, Curve: curve})
			return nil
		})
	})
}

// SetExternalMetric sets one series of an external metric, in the cluster's namespace.
// An autoscaler adds up the series whose labels its selector matches. The labels may be nil.
func (c *Cluster) SetExternalMetric(metric string, labels map[string]string, curve Curve) error {
	return c.locked(func() error {
		return c.setCurve("external", metric, curve, func(loop *autoscaler.Autoscaler, curve metrics.Curve) error {
			loop.SetSeries(metrics.ExternalKey(c.namespace, metric), metrics.Series{Metric: metric, Labels: maps.Clone(labels), Curve: curve})
			return nil
		})
	})
}

func (c *Cluster) setCurve(owner, metric string, curve Curve, set func(*autoscaler.Autoscaler, metrics.Curve) error) error {
	loop, running := c.runner.Loop(autoscaler.Loop.Name).(*autoscaler.Autoscaler)
	started, err := curve.startingAt(c.Now())
	switch {
	case !running:
		err = errors.New("the autoscaler loop, which holds the curves, is switched off; the kubetick.io/cpu and kubetick.io/memory annotations work without it")
	case metric == "":
		err = errors.New("a metric needs a name")
	case err == nil:
		err = set(loop, started)
	}
	if err != nil {
		return fmt.Errorf("%s metric %q: %w", owner, metric, err)
	}
	return nil
}

// A PodUsage is what a running pod uses at one instant.
type PodUsage struct {
	Namespace, Name, Node string
	Labels                map[string]string
	// Containers has the regular containers, and then the sidecars.
	Containers []ContainerUsage
}

// A ContainerUsage is what one container uses.
type ContainerUsage struct {
	Name        string
	CPU, Memory resource.Quantity
}

// Usage returns what kubectl top would show of the running pods, by namespace and then name.
func (c *Cluster) Usage(options ...ListOption) (usage []PodUsage, err error) {
	l, err := c.listing(options)
	if err != nil {
		return nil, err
	}
	err = c.locked(func() error {
		entries, err := c.server.List(api.Pods, l.Filter)
		meter := metrics.Meter{Loads: c.loads(), Pods: metrics.PodsIn(c.server.Store())}
		for _, entry := range entries {
			if pod := entry.Object.(*corev1.Pod); pod.Status.Phase == corev1.PodRunning {
				usage = append(usage, usageOf(pod, &meter, c.Now()))
			}
		}
		return err
	})
	return usage, err
}

func (c *Cluster) loads() *metrics.Loads {
	if loop, running := c.runner.Loop(autoscaler.Loop.Name).(*autoscaler.Autoscaler); running {
		return loop.Loads()
	}
	return metrics.Scan(c.server)
}

func usageOf(pod *corev1.Pod, meter *metrics.Meter, now time.Time) PodUsage {
	usage, shares := PodUsage{Namespace: pod.Namespace, Name: pod.Name, Node: pod.Spec.NodeName, Labels: maps.Clone(pod.Labels)}, meter.Shares(pod)
	for container := range metrics.Containers(pod) {
		use := func(metric string, format resource.Format) resource.Quantity {
			return *metrics.Quantity(meter.Loads.Use(pod, shares, metric, container.Name, now).Milli, format)
		}
		usage.Containers = append(usage.Containers, ContainerUsage{container.Name, use(metrics.CPU, resource.DecimalSI), use(metrics.Memory, resource.BinarySI)})
	}
	return usage
}
