package metrics

import (
	"iter"
	"math"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/object/behavior"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/selector"
	"github.com/kubetick/kubetick/store"
)

// A Lister yields the pods that a selector picks in a namespace.
type Lister func(namespace string, labels selector.Selector) iter.Seq[store.Entry]

// PodsIn returns the lister of a store.
func PodsIn(s *store.Store) Lister {
	return func(namespace string, labels selector.Selector) iter.Seq[store.Entry] {
		return s.Select(store.Query{Collection: api.Pods.Collection, Namespace: namespace, Labels: labels})
	}
}

// Serving reports whether a pod takes a share of its workloads' load. One that is being deleted has left its Services.
func Serving(pod *corev1.Pod) bool {
	return pod.Status.Phase == corev1.PodRunning && pod.DeletionTimestamp == nil && pods.Ready(pod)
}

// A Share is a pod's part in a workload's load.
type Share struct {
	Workload store.ID
	Among    int
}

// A Meter works out shares while no pod changes, and counts each workload's pods once.
type Meter struct {
	Loads   *Loads
	Pods    Lister
	serving map[store.ID]int
}

// Shares returns the loads in which a pod has a part.
func (m *Meter) Shares(pod *corev1.Pod) (shares []Share) {
	if !Serving(pod) {
		return nil
	}
	for _, id := range m.Loads.Selecting(pod) {
		shares = append(shares, Share{id, m.Serving(pod.Namespace, id)})
	}
	return shares
}

// Serving counts the pods that share a workload's load.
func (m *Meter) Serving(namespace string, workload store.ID) int {
	among, counted := m.serving[workload]
	if counted {
		return among
	}
	for pod := range m.Pods(namespace, m.Loads.workloads.At(workload).selector) {
		if Serving(pod.Object.(*corev1.Pod)) {
			among++
		}
	}
	if m.serving == nil {
		m.serving = map[store.ID]int{}
	}
	m.serving[workload] = among
	return among
}

// Containers yields the containers of a pod that keep running: the regular ones, and then the sidecars.
func Containers(pod *corev1.Pod) iter.Seq[*corev1.Container] {
	return func(yield func(*corev1.Container) bool) {
		for i := range pod.Spec.Containers {
			if !yield(&pod.Spec.Containers[i]) {
				return
			}
		}
		for i := range pod.Spec.InitContainers {
			if c := &pod.Spec.InitContainers[i]; pods.Sidecar(c) && !yield(c) {
				return
			}
		}
	}
}

// Runs reports whether one of a pod's [Containers] has a name. The empty name stands for any.
func Runs(pod *corev1.Pod, container string) bool {
	for c := range Containers(pod) {
		if container == "" || container == c.Name {
			return true
		}
	}
	return false
}

// roundDown rounds to a thousandth, or for memory to a byte.
func roundDown(milli float64, metric string) float64 {
	if metric == Memory {
		return float64(math.Floor(milli/1000) * 1000)
	}
	return math.Floor(milli)
}

// A reader takes a value from a curve, and a time until which that holds.
type reader func(*Curve) (float64, time.Time)

func at(now time.Time) reader { return func(c *Curve) (float64, time.Time) { return c.At(now) } }

// demand is [Loads.Use] without limits.
func (l *Loads) demand(pod *corev1.Pod, shares []Share, metric, container string, read reader) (r Reading) {
	counts := func(bearer string) bool {
		if bearer == "" {
			bearer = pod.Spec.Containers[0].Name
		}
		return container == "" || container == bearer
	}
	own := ""
	switch metric {
	case CPU:
		own = pod.Annotations[behavior.CPU]
	case Memory:
		own = pod.Annotations[behavior.Memory]
	}
	if r.Reported = IsResource(metric); counts("") {
		r.Milli = annotated(own)
	}
	for _, share := range shares {
		loads := l.workloads.At(share.Workload).loads
		for i := range loads {
			if load := &loads[i]; load.Metric == metric && counts(load.Container) {
				total, until := read(&load.Curve)
				r.add(roundDown(total/float64(share.Among), metric), until)
			}
		}
	}
	return r
}
