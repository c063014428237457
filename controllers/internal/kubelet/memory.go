package kubelet

import (
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/internal/object/behavior"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/internal/state/handle"
	"github.com/kubetick/kubetick/internal/traffic/metrics"
	"github.com/kubetick/kubetick/store"
)

// OutOfMemory marks for death the containers of a pod that a workload's load has driven past their limits.
func (k *Kubelet) OutOfMemory(entry store.Entry, names []string) {
	p := k.begin(&k.scratch, entry.ID, entry.Object.(*corev1.Pod))
	p.each(func(c *container) {
		if c.running() && c.OutOfMemory.IsZero() && slices.Contains(names, c.spec.Name) {
			c.OutOfMemory = p.now
			k.env.Enqueue(entry.ID)
		}
	})
	k.remember(entry.ID, p.lasting())
}

// overrunsAlone reports whether the use that a pod's own annotation gives a container is too much for it.
func (p *pass) overrunsAlone(c *container) bool {
	return p.pod.Annotations[behavior.Memory] != "" && slices.Contains(new(metrics.Loads).Overrun(p.pod, nil, p.now), c.spec.Name)
}

// belowUse says which memory limit a resize would put under what a running container uses. The kubelet holds such a resize back.
func (p *pass) belowUse() string {
	for i := range p.all {
		c := &p.all[i]
		if !c.running() || c.status.Resources == nil || c.restartsToResize() {
			continue
		}
		limit, was := amount(c.spec.Resources.Limits, corev1.ResourceMemory), amount(c.status.Resources.Limits, corev1.ResourceMemory)
		if limit == 0 || was > 0 && limit >= was {
			continue
		}
		if use, shared := p.memoryUse(c); use > limit {
			if shared { // Nothing says when a share falls. Looking ever more rarely keeps an idle year cheap.
				var held time.Duration
				if since := pods.Condition(p.pod, corev1.PodResizeInProgress); since != nil {
					held = p.now.Sub(since.LastTransitionTime.Time)
				}
				p.reached(p.now, max(resync, held/8))
			}
			return fmt.Sprintf("cannot decrease memory limits: attempting to set container %q memory limit (%d) below current usage (%d)", c.spec.Name, limit, use)
		}
	}
	return ""
}

// memoryUse returns the bytes that a container uses, and whether it has a share in a load.
func (p *pass) memoryUse(c *container) (bytes int64, shared bool) {
	meter := metrics.Meter{Loads: &metrics.Loads{}, Pods: metrics.PodsIn(p.k.env.Store())}
	if autoscaler, on := p.k.env.Loop(handle.AutoscalerName).(handle.Autoscaler); on {
		meter.Loads = autoscaler.Loads()
	}
	shares := meter.Shares(p.pod)
	return int64(meter.Loads.Use(p.pod, shares, metrics.Memory, c.spec.Name, p.now).Milli / 1000), shares != nil
}
