package scheduler

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/internal/state/equal"
	"github.com/kubetick/kubetick/store"
)

// A tracked pod is one that takes room on a node, or waits for some.
type tracked struct {
	pod   *corev1.Pod
	class *class
	// A placed pod is in its class's list. A waiting one is due, or else in a line.
	previous, next store.ID
	line           lineID
	node           slot // Where it is placed, or else nominated, or else noNode.
	due            bool
	leaving        bool // It is terminating.
	lifted         bool // Only while preemption tries a node without it.
}

func placed(pod *corev1.Pod) bool { return pod.Spec.NodeName != "" }

func leaving(pod *corev1.Pod) bool { return pod.DeletionTimestamp != nil }

// waiting reports whether a pod is this scheduler's to place.
func waiting(pod *corev1.Pod) bool {
	name := pod.Spec.SchedulerName
	return !placed(pod) && !leaving(pod) && len(pod.Spec.SchedulingGates) == 0 && (name == corev1.DefaultSchedulerName || name == "")
}

func (s *Scheduler) observePod(id store.ID, pod *corev1.Pod, exists bool) {
	live := exists && !pods.Finished(pod)
	waits := live && waiting(pod)
	if held := s.devices.observePod(id, pod, waits); held || !waits && (!live || !placed(pod)) {
		if was, ok := s.pods.Get(id); ok {
			s.leave(id, &was)
			s.pods.Delete(id)
			s.releaseClass(was.class)
		}
		return
	}
	t := s.pods.Edit(id)
	old, was := t.pod, t.class
	class := was
	if old == nil || !sameTemplate(old, pod) {
		class = s.classOf(pod)
	}
	switch {
	case class != was:
		s.classes.states.Edit(class.id).pods++
	case old.Spec.NodeName != pod.Spec.NodeName:
	case placed(pod):
		if t.pod = pod; t.leaving != leaving(pod) {
			s.cache.count(class, t.node, t.leaving, -1)
			t.leaving = !t.leaving
			s.cache.count(class, t.node, t.leaving, 1)
			s.changed(moved(t, bySpread))
		}
		return
	default:
		s.keepWaiting(id, t, pod)
		return
	}
	if old != nil {
		s.leave(id, t)
	}
	if *t = (tracked{pod: pod, class: class, node: noNode, leaving: leaving(pod)}); placed(pod) {
		s.settle(id, t)
	} else {
		s.nominate(id, t)
		s.queue.push(id, t)
	}
	if old != nil && class != was {
		s.releaseClass(was)
	}
}

// keepWaiting takes the next version of a waiting pod whose needs are the same.
func (s *Scheduler) keepWaiting(id store.ID, t *tracked, pod *corev1.Pod) {
	old := t.pod
	t.pod = pod
	if old.Status.NominatedNodeName != pod.Status.NominatedNodeName {
		s.unnominate(id, t)
		s.nominate(id, t)
		if t.line != 0 && t.line != s.lineOf(id, t.class, t.node != noNode) { // No decision about it did this.
			s.wake(id)
		}
	}
	if t.line != 0 && len(s.profile.Filters) > 0 && !equal.Labels(old.Annotations, pod.Annotations) {
		s.wake(id)
	}
}

func (s *Scheduler) settle(id store.ID, t *tracked) {
	t.node = s.slotOf(t.pod.Spec.NodeName)
	site, state := s.nodes.edit(t.node), s.classes.states.Edit(t.class.id)
	site.residents = append(site.residents, id)
	if t.next, state.placed = state.placed, id; t.next != 0 {
		s.pods.Edit(t.next).previous = id
	}
	s.weigh(t, 1)
	s.countPriority(t.class.priority, 1)
	s.changed(moved(t, bySpread|byAffinity|byUser))
}

// leave takes a pod off its node or out of the queue.
func (s *Scheduler) leave(id store.ID, t *tracked) {
	if !placed(t.pod) {
		s.unnominate(id, t)
		s.dequeue(id, t)
		return
	}
	site := s.nodes.edit(t.node)
	site.residents = without(site.residents, id)
	if t.next != 0 {
		s.pods.Edit(t.next).previous = t.previous
	}
	if t.previous != 0 {
		s.pods.Edit(t.previous).next = t.next
	} else {
		s.classes.states.Edit(t.class.id).placed = t.next
	}
	s.weigh(t, -1)
	s.countPriority(t.class.priority, -1)
	s.vacated(t)
}

func (s *Scheduler) vacated(t *tracked) {
	s.changed(moved(t, byRoom|byPorts|byPeers|byUser))
	for _, key := range t.class.claims {
		if s.storage.exclusive(key) {
			s.claimChanged(key)
		}
	}
	s.nodes.release(t.node)
}

// weigh adds all that a pod means to others on its node, or with a sign of -1 takes it away.
func (s *Scheduler) weigh(t *tracked, sign int32) {
	s.nodes.charge(t.node, &t.class.demand, sign)
	s.cache.count(t.class, t.node, t.leaving, sign)
	for _, claim := range t.class.claims {
		s.storage.use(claim, sign)
	}
}

func (s *Scheduler) nominate(id store.ID, t *tracked) {
	if name := t.pod.Status.NominatedNodeName; name != "" {
		t.node = s.slotOf(name)
		site := s.nodes.edit(t.node)
		site.nominees, s.nodes.loads[t.node].reserved = append(site.nominees, id), true
		s.version++
	}
}

func (s *Scheduler) unnominate(id store.ID, t *tracked) {
	if t.node != noNode {
		site := s.nodes.edit(t.node)
		site.nominees = without(site.nominees, id)
		s.nodes.loads[t.node].reserved = len(site.nominees) > 0
		s.vacated(t)
		t.node = noNode
	}
}

type priorityCount struct{ priority, pods int32 }

func (s *Scheduler) countPriority(priority, n int32) {
	at, found := slices.BinarySearchFunc(s.priorities, priority, func(c priorityCount, p int32) int { return cmp.Compare(c.priority, p) })
	if !found {
		s.priorities = slices.Insert(s.priorities, at, priorityCount{priority: priority})
	}
	if s.priorities[at].pods += n; s.priorities[at].pods == 0 {
		s.priorities = slices.Delete(s.priorities, at, at+1)
	}
}

// outranksAny reports whether some placed pod has a lower priority than a class.
func (s *Scheduler) outranksAny(c *class) bool {
	return len(s.priorities) > 0 && s.priorities[0].priority < c.priority
}
