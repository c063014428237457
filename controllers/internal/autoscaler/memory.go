package autoscaler

import (
	"math"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/internal/state/handle"
	"github.com/kubetick/kubetick/internal/state/shortcut"
	"github.com/kubetick/kubetick/internal/traffic/metrics"
	"github.com/kubetick/kubetick/store"
)

// This loop holds the loads, and runs after the kubelet. So it is the one to find the containers
// that a load drives out of memory: pods that turn ready at one instant all have their share by then.

// A bearer is a workload with a load of memory.
type bearer struct {
	// filled says that all its replicas have served at once. Until then a pod is
	// killed only for the share that it will have, or the first of a StatefulSet would die of the whole load.
	filled bool
	// While safeAmong pods serve, none can ever overrun. If it is 0, they have yet to be counted.
	serving, safeAmong int
}

// recountMemory queues a workload whose load or selector has changed.
func (a *Autoscaler) recountMemory(workload store.ID) {
	if a.loads.Bears(workload, metrics.Memory) {
		a.bearers.Set(workload, bearer{filled: a.bearers.At(workload).filled})
		a.env.Enqueue(workload)
	} else {
		a.bearers.Delete(workload)
	}
}

// countMemory adds or takes away a version of a pod in the workloads whose memory it shares, and queues those.
func (a *Autoscaler) countMemory(pod *corev1.Pod, step int) {
	if pod == nil || !metrics.Serving(pod) {
		return
	}
	for _, workload := range a.loads.Selecting(pod) {
		if !a.loads.Bears(workload, metrics.Memory) {
			continue
		}
		a.env.Enqueue(workload)
		if b := a.bearers.At(workload); b.safeAmong > 0 {
			if b.serving += step; step > 0 {
				a.keepSafe(&b, workload, pod, b.serving)
			}
			a.bearers.Set(workload, b)
		}
	}
}

// keepSafe raises safeAmong until it holds for a pod too. It goes halfway to the present count at a time, so that a shrinking workload is seldom counted again.
func (a *Autoscaler) keepSafe(b *bearer, workload store.ID, pod *corev1.Pod, among int) {
	overlaps := false
	for _, other := range a.loads.Selecting(pod) {
		if other != workload && a.loads.Bears(other, metrics.Memory) { // Then neither count alone says what is safe.
			overlaps, a.bearers.Edit(other).safeAmong = true, 0
		}
	}
	for b.safeAmong < math.MaxInt && (overlaps || a.loads.CanOverrun(pod, []metrics.Share{{Workload: workload, Among: b.safeAmong}}, a.env.Now())) {
		if b.safeAmong >= among {
			b.safeAmong = math.MaxInt
		} else {
			b.safeAmong += (among - b.safeAmong + 1) / 2
		}
	}
}

func (a *Autoscaler) replicasOf(workload store.Entry) int {
	if set, ok := workload.Object.(*appsv1.DaemonSet); ok {
		return int(set.Status.DesiredNumberScheduled)
	}
	if kind := a.env.Server.KindIn(workload.Collection); kind.HasScale {
		if scale, err := kind.Scale(workload.Object); err == nil {
			return int(scale.Spec.Replicas)
		}
	}
	return 0
}

// checkMemory tells the kubelet which of a workload's containers are over their limits, and returns when the next may be.
func (a *Autoscaler) checkMemory(id store.ID) (wake time.Time) {
	kubelet, running := a.env.Loop(handle.KubeletName).(handle.Kubelet)
	workload, exists := a.env.Store().Get(id)
	if !running || !exists || !a.loads.Bears(id, metrics.Memory) {
		return wake
	}
	selects, _ := a.loads.Selector(id)
	meter, now, b := metrics.Meter{Loads: &a.loads, Pods: metrics.PodsIn(a.env.Store())}, a.env.Now(), a.bearers.At(id)
	defer func() { a.bearers.Set(id, b) }()
	if !shortcut.LoopCaches.On() {
		b.safeAmong = 0
	}
	if b.safeAmong == 0 {
		b.serving = meter.Serving(workload.Namespace, id)
	}
	among := b.serving
	if !b.filled {
		among = max(among, a.replicasOf(workload))
		b.filled = b.serving == among && among > 0
	}
	if b.safeAmong > 0 && among >= b.safeAmong {
		return wake
	}
	b.safeAmong = 1
	for entry := range meter.Pods(workload.Namespace, selects) {
		pod := entry.Object.(*corev1.Pod)
		shares := meter.Shares(pod)
		if shares == nil {
			continue
		}
		shares[slices.IndexFunc(shares, func(s metrics.Share) bool { return s.Workload == id })].Among = among
		a.keepSafe(&b, id, pod, among)
		if over := a.loads.Overrun(pod, shares, now); over != nil {
			kubelet.OutOfMemory(entry, over)
		} else {
			wake = a.loads.NextOverrun(pod, shares, metrics.Memory, now, wake)
		}
	}
	return wake
}
