package job

import (
	"iter"
	"slices"
	"strconv"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/store"
)

const noIndex = -1

// A podCache has the pods that still matter to their Jobs. One that has finished and been counted is not in it.
type podCache struct {
	summaries cow.Table[store.ID, podSummary]
	// unfinished holds the pods that have not finished, and uncounted the tracked ones that have or that are being deleted.
	unfinished cow.Set[indexedPod]
	uncounted  cow.Groups[store.ID, store.ID]
	// delayed marks the uncounted pods that are known to await a retry of their index.
	delayed cow.Table[store.ID, struct{}]
	// pendingIndexes have lost their pod since they were handed out.
	pendingIndexes cow.Groups[store.ID, uint64]
}

func (r *podCache) clone() podCache {
	return podCache{r.summaries.Clone(), r.unfinished.Clone(), r.uncounted.Clone(), r.delayed.Clone(), r.pendingIndexes.Clone()}
}

type counts struct{ active, ready, terminating, restarts int32 }

func (c *counts) add(other counts, sign int32) {
	c.active += sign * other.active
	c.ready += sign * other.ready
	c.terminating += sign * other.terminating
	c.restarts += sign * other.restarts
}

// A podSummary is what one pod adds to its Job. The zero value adds nothing to any.
type podSummary struct {
	job store.ID
	counts
	index     int32
	uncounted bool
}

func (m podSummary) unfinished() bool { return m.active+m.terminating > 0 }

// An indexedPod orders a Job's pods by completion index.
type indexedPod struct {
	job   store.ID
	index int32
	pod   store.ID
}

func (s indexedPod) Less(other indexedPod) bool {
	if s.job != other.job {
		return s.job < other.job
	}
	return s.index < other.index || s.index == other.index && s.pod < other.pod
}

func summaryOf(job store.ID, pod *corev1.Pod, indexed bool) podSummary {
	m := podSummary{job: job, index: noIndex, uncounted: !pods.Active(pod) && tracked(pod)}
	switch {
	case pods.Finished(pod) && !m.uncounted:
		return podSummary{}
	case pods.Finished(pod):
	case pod.DeletionTimestamp != nil:
		m.terminating, m.restarts = 1, restarts(pod)
	case pods.Ready(pod):
		m.active, m.ready, m.restarts = 1, 1, restarts(pod)
	default:
		m.active, m.restarts = 1, restarts(pod)
	}
	if indexed {
		m.index = annotatedNumber(pod, batchv1.JobCompletionIndexAnnotation, noIndex)
	}
	return m
}

func restarts(pod *corev1.Pod) (n int32) {
	for _, statuses := range [...][]corev1.ContainerStatus{pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses} {
		for i := range statuses {
			n += statuses[i].RestartCount
		}
	}
	return n
}

// annotatedNumber reads a count from an annotation that users can remove or spoil.
func annotatedNumber(pod *corev1.Pod, key string, otherwise int32) int32 {
	text, ok := pod.Annotations[key]
	if !ok {
		return otherwise
	}
	n, err := strconv.ParseUint(text, 10, 31)
	if err != nil {
		return otherwise
	}
	return int32(n)
}

// cachePod replaces what a pod adds to the cache and to its Job's counts, and returns what it added before.
func (l *loop) cachePod(pod store.ID, now podSummary) (was podSummary) {
	r := &l.cache
	if was = r.summaries.At(pod); was == now {
		return was
	}
	moved := was.job != now.job || was.index != now.index
	if was.job != 0 {
		l.jobs.Edit(was.job).add(was.counts, -1)
		if was.unfinished() && (moved || !now.unfinished()) {
			r.unfinished.Delete(indexedPod{was.job, was.index, pod})
		}
		if was.uncounted && (moved || !now.uncounted) {
			r.uncounted.Delete(was.job, pod)
			r.delayed.Delete(pod)
		}
		if was.unfinished() && was.index != noIndex && (moved || now.active == 0) {
			r.pendingIndexes.Add(was.job, uint64(was.index))
		}
	}
	if now.job == 0 {
		r.summaries.Delete(pod)
		return was
	}
	p := l.jobs.Edit(now.job)
	p.add(now.counts, 1)
	if now.unfinished() && (moved || !was.unfinished()) {
		r.unfinished.Add(indexedPod{now.job, now.index, pod})
		// The loop's own pods take free indexes. Any other may repeat one or have none.
		p.indexes.orderly = p.indexes.orderly && l.env.Reconciling(now.job)
	}
	if now.uncounted {
		r.uncounted.Add(now.job, pod)
	}
	r.summaries.Set(pod, now)
	return was
}

// unfinishedFrom yields a Job's unfinished pods by index, from one on.
func (r *podCache) unfinishedFrom(job store.ID, from int32) iter.Seq[indexedPod] {
	return func(yield func(indexedPod) bool) {
		for s := range r.unfinished.From(indexedPod{job: job, index: from}) {
			if s.job != job || !yield(s) {
				return
			}
		}
	}
}

// hasPod reports whether an index has an active pod or, if those count, a terminating one.
func (r *podCache) hasPod(job store.ID, index int32, byTerminating bool) bool {
	for s := range r.unfinishedFrom(job, index) {
		if s.index != index {
			break
		}
		if byTerminating || r.summaries.At(s.pod).active > 0 {
			return true
		}
	}
	return false
}

// active returns a Job's active pods by index.
func (r *podCache) active(job store.ID) (active []indexedPod) {
	for s := range r.unfinishedFrom(job, noIndex) {
		if r.summaries.At(s.pod).active > 0 {
			active = append(active, s)
		}
	}
	return active
}

// pods returns all of a Job's pods that are in the cache.
func (r *podCache) pods(job store.ID) []store.ID {
	ids := slices.Collect(r.uncounted.Members(job))
	for s := range r.unfinishedFrom(job, noIndex) {
		if !r.summaries.At(s.pod).uncounted {
			ids = append(ids, s.pod)
		}
	}
	return ids
}

func (r *podCache) dropPendingIndexes(job store.ID) {
	for _, index := range slices.Collect(r.pendingIndexes.Members(job)) {
		r.pendingIndexes.Delete(job, index)
	}
}
