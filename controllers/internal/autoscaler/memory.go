package autoscaler

import (
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/internal/state/handle"
	"github.com/kubetick/kubetick/internal/traffic/metrics"
	"github.com/kubetick/kubetick/store"
)

// This loop holds the loads, and runs after the kubelet. So it is the one to find the containers
// that a load drives out of memory: pods that turn ready at one instant all have their share by then.

// watchMemory queues a workload that bears a load of memory.
func (a *Autoscaler) watchMemory(workload store.ID) {
	if a.loads.Bears(workload, metrics.Memory) {
		a.env.Enqueue(workload)
	}
}

// watchMemoryOf queues the workloads whose memory a version of a pod shares.
func (a *Autoscaler) watchMemoryOf(version store.Object) {
	if pod, ok := version.(*corev1.Pod); ok && metrics.Serving(pod) {
		for _, workload := range a.loads.Selecting(pod) {
			a.watchMemory(workload)
		}
	}
}

// checkMemory tells the kubelet which of a workload's containers are over their limits, and returns when the next may be.
func (a *Autoscaler) checkMemory(workload store.ID) (wake time.Time) {
	kubelet, running := a.env.Loop(handle.KubeletName).(handle.Kubelet)
	owner, exists := a.env.Store().Get(workload)
	if !running || !exists || !a.loads.Bears(workload, metrics.Memory) {
		return wake
	}
	selects, _ := a.loads.Selector(workload)
	meter, now := metrics.Meter{Loads: &a.loads, Pods: metrics.PodsIn(a.env.Store())}, a.env.Now()
	for entry := range meter.Pods(owner.Namespace, selects) {
		pod := entry.Object.(*corev1.Pod)
		shares := meter.Shares(pod)
		if shares == nil {
			continue
		}
		if over := a.loads.Overrun(pod, shares, now); over != nil {
			kubelet.OutOfMemory(entry, over)
		} else {
			wake = a.loads.NextOverrun(pod, shares, now, wake)
		}
	}
	return wake
}
