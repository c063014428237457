package kubetick

import (
	"maps"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/state/handle"
	"github.com/kubetick/kubetick/internal/traffic/metrics"
)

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
	err = c.reading(func() error {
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
	if loop := handle.Of(c.runner).Autoscaler; loop != nil {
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
