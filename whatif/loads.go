package whatif

import (
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/internal/state/equal"
	"github.com/kubetick/kubetick/internal/traffic/metrics"
	"github.com/kubetick/kubetick/store"
)

// carried returns the fraction of its requests that a pod's CPU limits let it answer, and until when.
func (m *Meter) carried(pod *corev1.Pod, slice store.ID) (float64, time.Time) {
	t := &m.traffic
	if pod == nil || t.loads.Empty() || !metrics.Serving(pod) {
		return 1, time.Time{}
	}
	var shares []metrics.Share
	for _, workload := range t.loads.Selecting(pod) {
		if t.loads.Bears(workload, metrics.CPU) {
			shares = append(shares, metrics.Share{Workload: workload, Among: max(t.sharing.At(workload).believed, 1)})
			t.bearing.Add(workload, slice)
		}
	}
	if shares == nil {
		return 1, time.Time{}
	}
	return t.loads.Carried(pod, shares, m.now)
}

func (m *Meter) observeLoad(workload store.ID) {
	m.keepTime()
	t := &m.traffic
	t.loads = m.loops.Autoscaler.Loads().Clone()
	t.sharing.Delete(workload)
	t.recountBearers(workload)
	owner, exists := m.server.Store().Get(workload)
	if selects, bears := t.loads.Selector(workload); exists && bears {
		count := 0
		for pod := range metrics.PodsIn(m.server.Store())(owner.Namespace, selects) {
			count += one(metrics.Serving(pod.Object.(*corev1.Pod)))
			t.recountPod(pod.ID)
		}
		t.sharing.Set(workload, sharers{count, count})
	}
}

// shareLoads follows the count of the pods that share each load.
func (m *Meter) shareLoads(old, pod *corev1.Pod, deleted bool) {
	t := &m.traffic
	was, is := old != nil && metrics.Serving(old), !deleted && metrics.Serving(pod)
	if t.loads.Empty() || was == is && (!is || equal.Labels(old.Labels, pod.Labels)) {
		return
	}
	count := func(pod *corev1.Pod, step int) {
		for _, workload := range t.loads.Selecting(pod) {
			among := t.sharing.Edit(workload)
			among.now += step
			t.underway.Push(update{arrives: m.now.Add(t.delay).UnixNano(), workload: workload, sharers: among.now})
		}
	}
	if was {
		count(old, -1)
	}
	if is {
		count(pod, 1)
	}
}

func (t *traffic) recountBearers(workload store.ID) {
	for id, more := t.bearing.First(workload); more; id, more = t.bearing.First(workload) {
		t.bearing.Delete(workload, id)
		t.recount(id)
	}
}
