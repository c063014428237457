package autoscaler

import (
	"cmp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/internal/object/behavior"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/internal/traffic/metrics"
	"github.com/kubetick/kubetick/selector"
	"github.com/kubetick/kubetick/store"
)

const (
	// For this long after a pod starts, its CPU counts only once it has been ready for a whole sample.
	cpuInitialization = 5 * time.Minute
	sampleWindow      = time.Second
	// A pod that turned unready this soon after its start is taken never to have been ready.
	initialReadiness = 30 * time.Second
)

// A census is an autoscaler's pods, in classes that no metric can tell apart. It never
// changes, and serves until a pod does, so following a curve costs the same for any number.
type census struct {
	taken, until time.Time
	classes      []class
	selecting    []store.ID // The autoscalers that select any of the pods.
	relies       []store.ID // Those, and the workloads whose load any pod shares.
}

type class struct {
	standing
	pod    store.Entry // The oldest.
	count  int
	shares []metrics.Share
}

type standing struct {
	phase                      corev1.PodPhase
	deleting, serving, warming bool
}

// likeness is all that decides a pod's readings and requests, apart from its shares.
type likeness struct {
	standing
	containers, sidecars *corev1.Container
	resources            *corev1.ResourceRequirements
	cpu, memory          string
	resizing             store.ID // Such a pod's limits are in its own status.
}

func firstOf(containers []corev1.Container) *corev1.Container {
	if len(containers) == 0 {
		return nil
	}
	return &containers[0]
}

func (a *Autoscaler) takeCensus(namespace string, labels selector.Selector) *census {
	c, meter := &census{taken: a.env.Now()}, metrics.Meter{Loads: a.loadsBefore(), Pods: a.podsBefore}
	places := map[likeness][]int{}
	for entry := range a.podsBefore(namespace, labels) {
		pod := entry.Object.(*corev1.Pod)
		for _, id := range a.selectors.Matching(namespace, pod.Labels) {
			c.selecting = including(c.selecting, id)
		}
		is := standing{pod.Status.Phase, pod.DeletionTimestamp != nil, metrics.Serving(pod), c.warming(pod)}
		like := likeness{is, firstOf(pod.Spec.Containers), firstOf(pod.Spec.InitContainers), pod.Spec.Resources, pod.Annotations[behavior.CPU], pod.Annotations[behavior.Memory], 0}
		if pods.Resizing(pod) {
			like.resizing = entry.ID
		}
		shares, candidates := meter.Shares(pod), places[like]
		at := slices.IndexFunc(candidates, func(i int) bool { return slices.Equal(c.classes[i].shares, shares) })
		if at < 0 {
			places[like], c.classes = append(candidates, len(c.classes)), append(c.classes, class{is, entry, 1, shares})
			continue
		}
		alike := &c.classes[candidates[at]]
		if alike.count++; entry.ID < alike.pod.ID {
			alike.pod = entry
		}
	}
	slices.SortFunc(c.classes, func(x, y class) int { return cmp.Compare(x.pod.ID, y.pod.ID) })
	c.relies = slices.Clone(c.selecting)
	for i := range c.classes {
		for _, share := range c.classes[i].shares {
			c.relies = including(c.relies, share.Workload)
		}
	}
	return c
}

// including adds an ID to a sorted list that lacks it.
func including(ids []store.ID, id store.ID) []store.ID {
	if at, found := slices.BinarySearch(ids, id); !found {
		return slices.Insert(ids, at, id)
	}
	return ids
}

// warming reports whether a pod's CPU is set aside as that of its start, and notes when time alone will change that.
func (c *census) warming(pod *corev1.Pod) bool {
	ready := pods.Condition(pod, corev1.PodReady)
	if ready == nil || pod.Status.StartTime == nil {
		return true
	}
	started, since, unready := pod.Status.StartTime.Time, ready.LastTransitionTime.Time, ready.Status == corev1.ConditionFalse
	neverReady, initialized := unready && since.Before(started.Add(initialReadiness)), started.Add(cpuInitialization)
	counts := initialized
	if !unready {
		counts = controllers.Earliest(counts, since.Add(sampleWindow))
	}
	if neverReady || !c.taken.Before(counts) {
		return neverReady
	}
	c.until = controllers.Earliest(c.until, counts)
	return true
}

// current reports whether a census still holds at a pass.
func (c *census) current(touched, now time.Time) bool {
	return c != nil && c.taken.After(touched) && (c.until.IsZero() || now.Before(c.until))
}

// setCensus replaces an autoscaler's census, and reports whether it relies on something else now.
func (a *Autoscaler) setCensus(id store.ID, c *census) bool {
	s := a.states.Edit(id)
	var was, is []store.ID
	if s.census != nil {
		was = s.census.relies
	}
	if s.census = c; c != nil {
		is = c.relies
	}
	if slices.Equal(was, is) {
		return false
	}
	for _, on := range was {
		a.relying.Delete(on, id)
	}
	for _, on := range is {
		a.relying.Add(on, id)
	}
	return true
}

// censusOf returns the pods under an autoscaler's selector, which it claims as its own.
func (a *Autoscaler) censusOf(ref *store.Ref, text string) (*census, error) {
	s, now := a.states.At(ref.ID), a.env.Now()
	claimed := s.selector == text
	if claimed && s.census.current(s.touched, now) {
		return s.census, nil
	}
	labels, err := selector.Parse(text)
	if err != nil {
		return nil, err
	}
	if !claimed {
		a.states.Edit(ref.ID).selector = text
		a.selectors.Set(ref.ID, ref.Namespace, labels)
	}
	c := a.takeCensus(ref.Namespace, labels)
	if a.setCensus(ref.ID, c) || !claimed {
		a.touch(ref.ID) // It was not yet listening for what has changed at this instant.
	}
	if !claimed {
		a.tellRivals(ref, labels, c)
	}
	return c, nil
}

// tellRivals wakes the autoscalers that shared pods with one that has a new selector,
// or do now. Those whose turn at this instant is still to come see it at once.
func (a *Autoscaler) tellRivals(ref *store.Ref, labels selector.Selector, c *census) {
	rivals := slices.AppendSeq(slices.Clone(c.selecting), a.relying.Members(ref.ID))
	for pod := range metrics.PodsIn(a.env.Store())(ref.Namespace, labels) {
		a.touchAll(a.selectors.Matching(ref.Namespace, pod.Object.GetLabels()))
	}
	now := a.env.Now()
	for _, rival := range rivals {
		a.touch(rival)
		if s, exists := a.states.Get(rival); exists && rival > ref.ID && now.After(s.created) {
			a.wakeBy(rival, now)
		}
	}
}
