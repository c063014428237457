package statefulset

import (
	"math"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/controllers/internal/workload"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/store"
)

// A trait is something that holds of a set's pod.
type trait uint8

const (
	// The pods that have these are listed by ordinal.
	present   trait = iota
	beforeGap       // The next ordinal has no pod.
	staying         // It is not being deleted.
	unhealthy       // It is being deleted, or is not available.
	finished        // It is staying, and has failed or succeeded.
	outdated        // It is staying, and not of the update revision.
	unchecked       // Its labels, volumes and claims may need repair.

	// These are only counted.
	ready
	available
	current
	updated
	numTraits

	numListed = ready
)

type traits uint16

func (ts traits) has(t trait) bool { return ts&(1<<t) != 0 }

func (ts traits) with(t trait, holds bool) traits {
	if holds {
		return ts | 1<<t
	}
	return ts &^ (1 << t)
}

// counts are the numbers of pods that have each trait.
type counts [numTraits]int32

// A span is the ordinals from one up to, but not including, another.
type span struct{ from, to int64 }

var everywhere = span{0, math.MaxInt64}

func (s span) contains(ordinal int64) bool { return s.from <= ordinal && ordinal < s.to }

// A replica is a pod's place in its set.
type replica struct {
	set     store.ID
	ordinal int64
	traits  traits
}

// A member is a pod in the list of those with one trait.
type member struct {
	set     store.ID
	trait   trait
	ordinal int64
	pod     store.ID
}

func (m member) Less(other member) bool {
	switch {
	case m.set != other.set:
		return m.set < other.set
	case m.trait != other.trait:
		return m.trait < other.trait
	default:
		return m.ordinal < other.ordinal
	}
}

// An ordinalIndex finds the ordinals that need work. It holds nothing for those that have no pod.
type ordinalIndex struct {
	replicas cow.Table[store.ID, replica]
	listed   cow.Set[member]
}

func (r *ordinalIndex) clone() ordinalIndex {
	return ordinalIndex{r.replicas.Clone(), r.listed.Clone()}
}

func (r *ordinalIndex) at(set store.ID, ordinal int64) (member, bool) {
	return r.listed.Get(member{set: set, trait: present, ordinal: ordinal})
}

func (r *ordinalIndex) lowest(set store.ID, t trait, in span) (member, bool) {
	for m := range r.listed.From(member{set: set, trait: t, ordinal: in.from}) {
		return m, m.set == set && m.trait == t && m.ordinal < in.to
	}
	return member{}, false
}

func (r *ordinalIndex) highest(set store.ID, t trait, in span) (member, bool) {
	for m := range r.listed.DownFrom(member{set: set, trait: t, ordinal: in.to - 1}) {
		return m, m.set == set && m.trait == t && m.ordinal >= in.from
	}
	return member{}, false
}

// gap returns the first ordinal, from one on, that has no pod.
func (r *ordinalIndex) gap(set store.ID, from int64) int64 {
	if _, taken := r.at(set, from); !taken {
		return from
	}
	last, _ := r.lowest(set, beforeGap, span{from, everywhere.to})
	return last.ordinal + 1
}

// classify judges a pod, if it is a member of a set, and reports whether its traits have changed.
func (l *loop) classify(entry store.Entry, recheck bool) bool {
	t, ours := l.sets.Get(entry.Controller)
	s, known := l.ordinals.replicas.Get(entry.ID)
	if !known {
		parent, ordinal, ok := splitName(entry.Name)
		if !ours || !ok || parent != t.name || entry.Namespace != t.namespace {
			return false
		}
		s = replica{set: entry.Controller, ordinal: ordinal}
		l.ordinals.replicas.Set(entry.ID, s)
		_, followed := l.ordinals.at(s.set, ordinal+1)
		s.traits = s.traits.with(beforeGap, !followed).with(unchecked, true)
		l.mark(s.set, ordinal-1, beforeGap, false)
	}
	pod := entry.Object.(*corev1.Pod)
	stays, revision := pod.DeletionTimestamp == nil, pod.Labels[appsv1.StatefulSetRevisionLabel]
	isReady := pod.Status.Phase == corev1.PodRunning && pods.Ready(pod)
	isAvailable := isReady && workload.Available(pod, t.minReadySeconds, l.env.Now())
	return l.give(entry.ID, s.traits.with(present, true).with(unchecked, recheck || s.traits.has(unchecked)).
		with(staying, stays).with(finished, stays && pods.Finished(pod)).
		with(ready, isReady).with(available, isAvailable).with(unhealthy, !stays || !isAvailable).
		with(current, stays && revision == t.current).with(updated, stays && revision == t.update).with(outdated, stays && revision != t.update))
}

func (l *loop) forgetPod(pod store.ID) {
	l.give(pod, 0)
	s, _ := l.ordinals.replicas.Delete(pod)
	l.mark(s.set, s.ordinal-1, beforeGap, true)
}

// mark sets one trait of the pod at an ordinal, if there is one.
func (l *loop) mark(set store.ID, ordinal int64, t trait, holds bool) {
	if m, ok := l.ordinals.at(set, ordinal); ok {
		l.give(m.pod, l.ordinals.replicas.At(m.pod).traits.with(t, holds))
	}
}

func (l *loop) recheck(set store.ID, in span) {
	for m, ok := l.ordinals.lowest(set, present, in); ok; m, ok = l.ordinals.lowest(set, present, span{m.ordinal + 1, in.to}) {
		l.mark(set, m.ordinal, unchecked, true)
	}
}

// give replaces a member's traits, in the lists and the counts too, and reports whether they differ.
func (l *loop) give(pod store.ID, now traits) bool {
	s := l.ordinals.replicas.At(pod)
	if s.traits == now {
		return false
	}
	l.ordinals.replicas.Edit(pod).traits = now
	total := &l.sets.Edit(s.set).counts
	for t := range numTraits {
		switch m := (member{s.set, t, s.ordinal, pod}); {
		case now.has(t) == s.traits.has(t):
		case now.has(t):
			if total[t]++; t < numListed {
				l.ordinals.listed.Add(m)
			}
		default:
			if total[t]--; t < numListed {
				l.ordinals.listed.Delete(m)
			}
		}
	}
	return true
}
