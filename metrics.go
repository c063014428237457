package kubetick

import (
	"errors"
	"fmt"
	"maps"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/state/handle"
	"github.com/kubetick/kubetick/internal/traffic/metrics"
	"github.com/kubetick/kubetick/store"
)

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
		return c.setCurve(target, metric, curve, func(loop handle.Autoscaler, curve metrics.Curve) error {
			if _, spec, _ := api.PodTemplate(entry.Object); spec != nil && !metrics.Runs(&corev1.Pod{Spec: *spec}, container) {
				return fmt.Errorf("its pods have no container or sidecar named %q", container)
			}
			return loop.SetLoad(kind, entry, metrics.Load{Metric: metric, Container: container, Curve: curve})
		})
	})
}

// SetObjectMetric sets a metric that describes an object, such as "ingress/main", for as long as that exists.
func (c *Cluster) SetObjectMetric(target, metric string, curve Curve) error {
	return c.withTarget(target, func(kind *api.Kind, entry store.Entry) error {
		return c.setCurve(target, metric, curve, func(loop handle.Autoscaler, curve metrics.Curve) error {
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
	return c.writing(func() error {
		return c.setCurve("external", metric, curve, func(loop handle.Autoscaler, curve metrics.Curve) error {
			loop.SetSeries(metrics.ExternalKey(c.namespace, metric), metrics.Series{Metric: metric, Labels: maps.Clone(labels), Curve: curve})
			return nil
		})
	})
}

func (c *Cluster) setCurve(owner, metric string, curve Curve, set func(handle.Autoscaler, metrics.Curve) error) error {
	loop := handle.Of(c.runner).Autoscaler
	started, err := curve.startingAt(c.Now())
	switch {
	case loop == nil:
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
