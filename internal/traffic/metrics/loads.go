// Package metrics stands in for the metrics APIs: it says how much each pod uses,
// and what value an object's or an external metric has.
//
// A pod uses what its own annotations say and, while it is ready, an equal share of
// the load on each workload that selects it. A workload's load comes from its
// annotations or from a curve. Use stops at a container's limit. Readings are instant:
// there is no scrape interval.
package metrics

import (
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/object/behavior"
	"github.com/kubetick/kubetick/internal/object/revisions"
	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/internal/traffic/matcher"
	"github.com/kubetick/kubetick/selector"
	"github.com/kubetick/kubetick/store"
)

// The metrics that every running pod reports.
const (
	CPU    = string(corev1.ResourceCPU)
	Memory = string(corev1.ResourceMemory)
)

// IsResource reports whether a metric is [CPU] or [Memory].
func IsResource(metric string) bool { return metric == CPU || metric == Memory }

// Loads holds every source of metrics other than the pods themselves. The zero value is empty.
type Loads struct {
	workloads cow.Table[store.ID, workload]
	selectors matcher.Matcher
	series    cow.Map[string, []Series]
}

// A Load is one metric's total on a workload.
type Load struct {
	Metric string
	// Container bears the load. It is a pod's first if empty.
	Container string
	Curve     Curve
}

type workload struct {
	selector selector.Selector
	declared [2]string // The annotations for CPU and memory.
	curves   []Load
	loads    []Load // The curves, and the annotations that they do not override.
}

// Scan returns the loads that the annotations on a server's workloads declare.
func Scan(server *api.Server) *Loads {
	l := &Loads{}
	for _, entry := range server.Store().All() {
		l.Observe(&api.Change{Change: store.Change{Entry: entry}, Kind: server.KindIn(entry.Collection)})
	}
	return l
}

// Clone returns an independent copy in constant time.
func (l *Loads) Clone() Loads {
	return Loads{l.workloads.Clone(), l.selectors.Clone(), l.series.Clone()}
}

// IsWorkload reports whether objects of a kind can bear a load.
func IsWorkload(kind *api.Kind) bool {
	return kind.HasScale || kind == api.DaemonSets || kind == api.Jobs
}

// Observe follows a write, and reports whether it changed a workload's load or the pods that share it.
func (l *Loads) Observe(change *api.Change) bool {
	if change.Deleted() && l.HasSeries() {
		l.series.Delete(ObjectKey(change.Namespace, change.Kind.Kind, change.Name))
	}
	if !IsWorkload(change.Kind) {
		return false
	}
	w, known := l.workloads.Get(change.ID)
	if change.Deleted() {
		if known {
			l.put(change.Ref, workload{})
		}
		return known
	}
	declared := declaredBy(change.Object)
	if definition, _ := change.Kind.Definition(); declared == w.declared && (!known || definition == nil && change.Kind != api.ReplicationControllers) {
		return false // The selectors of the other kinds cannot change.
	}
	selects := selectorOf(change.Kind, change.Object)
	if declared == w.declared && selects.String() == w.selector.String() {
		return false
	}
	w.selector, w.declared = selects, declared
	l.put(change.Ref, w)
	return true
}

// declaredBy leaves out the copy of a Deployment's annotations that its ReplicaSets carry.
func declaredBy(obj store.Object) (declared [2]string) {
	annotations := obj.GetAnnotations()
	if _, isSet := obj.(*appsv1.ReplicaSet); isSet && annotations[revisions.Key] != "" {
		return declared
	}
	return [2]string{annotations[behavior.CPU], annotations[behavior.Memory]}
}

func selectorOf(kind *api.Kind, obj store.Object) selector.Selector {
	switch o := obj.(type) {
	case *appsv1.DaemonSet:
		return selector.FromLabelSelector(o.Spec.Selector)
	case *batchv1.Job:
		return selector.FromLabelSelector(o.Spec.Selector)
	}
	if scale, err := kind.Scale(obj); err == nil {
		if parsed, err := selector.Parse(scale.Status.Selector); err == nil && len(parsed) > 0 {
			return parsed
		}
	}
	return selector.Nothing()
}

// SetLoad gives a workload a curve, in place of the one for the same metric and container. One with no points removes that.
func (l *Loads) SetLoad(kind *api.Kind, entry store.Entry, load Load) error {
	if !IsWorkload(kind) {
		return fmt.Errorf("a %s cannot bear a load: name a workload, such as a Deployment", kind.Kind)
	}
	w := l.workloads.At(entry.ID)
	w.selector, w.curves = selectorOf(kind, entry.Object), slices.DeleteFunc(slices.Clone(w.curves), load.replaces)
	if len(load.Curve.Points) > 0 {
		w.curves = append(w.curves, load)
	}
	l.put(entry.Ref, w)
	return nil
}

func (l Load) replaces(other Load) bool {
	return l.Metric == other.Metric && l.Container == other.Container
}

func (l *Loads) put(ref *store.Ref, w workload) {
	w.loads = slices.Clip(w.curves)
	for i, metric := range []string{CPU, Memory} {
		if load := (Load{Metric: metric}); w.declared[i] != "" && !slices.ContainsFunc(w.curves, load.replaces) {
			load.Curve.Points = []Point{{Milli: annotated(w.declared[i])}}
			w.loads = append(w.loads, load)
		}
	}
	if len(w.loads) == 0 {
		l.workloads.Delete(ref.ID)
		l.selectors.Delete(ref.ID)
	} else {
		l.workloads.Set(ref.ID, w)
		l.selectors.Set(ref.ID, ref.Namespace, w.selector)
	}
}

// annotated reads an annotation, which the server has checked.
func annotated(text string) float64 {
	if text == "" {
		return 0
	}
	milli, _ := Parse(text)
	return milli
}

// Selector returns the selector of a workload, if it bears a load.
func (l *Loads) Selector(id store.ID) (selector.Selector, bool) {
	w, ok := l.workloads.Get(id)
	return w.selector, ok
}

// Curves returns the loads that were set on a workload, which the caller must not change.
func (l *Loads) Curves(id store.ID) []Load { return l.workloads.At(id).curves }

// Selecting returns the workloads that bear a load and select a pod.
func (l *Loads) Selecting(pod *corev1.Pod) []store.ID {
	return l.selectors.Matching(pod.Namespace, pod.Labels)
}

// Given reports whether a pod's own annotations, or a load on one of its workloads, give a metric a value.
func (l *Loads) Given(pod *corev1.Pod, metric string) bool {
	if metric == CPU && pod.Annotations[behavior.CPU] != "" || metric == Memory && pod.Annotations[behavior.Memory] != "" {
		return true
	}
	return slices.ContainsFunc(l.Selecting(pod), func(id store.ID) bool { return l.Bears(id, metric) })
}

// Empty reports whether no workload bears a load.
func (l *Loads) Empty() bool { return l.workloads.Len() == 0 }

// Bears reports whether a workload has a load of a metric.
func (l *Loads) Bears(id store.ID, metric string) bool {
	return slices.ContainsFunc(l.workloads.At(id).loads, func(load Load) bool { return load.Metric == metric })
}

// Workloads returns those that bear a load.
func (l *Loads) Workloads() []store.ID { return l.workloads.Keys() }
