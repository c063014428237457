package whatif

import (
	"math"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/object/behavior"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/internal/state/handle"
	"github.com/kubetick/kubetick/store"
)

// A podShare is what one pod adds to its workload's tally and its Services' traffic.
type podShare struct {
	pod   *corev1.Pod
	tally tallyID
	node  string

	live, leaving, ready, nodeUp bool
	serving, setBack             bool
	milliCPU                     int64
	restartCount                 int

	// answers is when its main container does. If the others differ from that, all has them all.
	answers handle.Span
	all     []handle.Span
	alarm   int64
}

func (p *podShare) answersIn(container int) handle.Span {
	if p.all == nil {
		return p.answers
	}
	return p.all[container]
}

func (m *Meter) observePod(change *api.Change) {
	pod := change.Object.(*corev1.Pod)
	was, known := m.pods.Get(change.ID)
	share := was
	if !known || change.Controller != change.OldController {
		share.tally = m.tallyOf(change.Entry, pod)
	}
	if m.loops.Kubelet == nil { // Then the statuses are all that there is.
		share.answers = handle.Span{From: math.MinInt64, Until: math.MaxInt64}
	}
	old, _ := change.Old.(*corev1.Pod)
	edited := old != nil && old.Generation != pod.Generation
	if !known || edited {
		m.noteImages(pod)
	}
	if pod.Spec.NodeName != "" && (share.node == "" || edited && pod.DeletionTimestamp == nil || old != nil && pods.Resizing(old)) {
		requests := pods.Requests(pod)
		share.node, share.milliCPU = pod.Spec.NodeName, requests.Cpu().MilliValue()
		_, share.nodeUp = m.upNodes.Get(share.node)
		m.onNode.Add(share.node, change.ID)
	}
	share.pod, share.restartCount = pod, restartsOf(pod)
	share.live, share.leaving = !change.Deleted() && !pods.Finished(pod), pod.DeletionTimestamp != nil
	share.ready = share.live && !share.leaving && pods.Ready(pod)
	if share.tally != 0 {
		m.countEvents(&was, &share, change.Old == nil)
	}
	m.shareLoads(was.pod, pod, change.Deleted())
	m.setShare(change.ID, share)
	if change.Deleted() {
		m.pods.Delete(change.ID)
		m.onNode.Delete(share.node, change.ID)
	}
}

func restartsOf(pod *corev1.Pod) (restarts int) {
	for _, statuses := range [...][]corev1.ContainerStatus{pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses} {
		for i := range statuses {
			restarts += int(statuses[i].RestartCount)
		}
	}
	return restarts
}

// countEvents adds to a tally what has happened between two states of a pod.
func (m *Meter) countEvents(was, is *podShare, created bool) {
	restarts, ends := 0, was.live && !was.leaving && (!is.live || is.leaving)
	if was.pod != nil {
		restarts = max(is.restartCount-was.restartCount, 0)
	}
	if !created && !ends && restarts == 0 {
		return
	}
	t := m.edit(is.tally)
	t.restarts += restarts
	t.startedAgain = t.startedAgain || t.whole && (created || restarts > 0)
	switch phase := is.pod.Status.Phase; {
	case !ends:
	case phase == corev1.PodSucceeded && t.sizeGuessed:
		t.desired = max(t.desired-1, 0)
	case !t.whole && (was.setBack || phase == corev1.PodFailed || pods.Condition(is.pod, corev1.DisruptionTarget) != nil):
		t.lost++
	}
}

func (m *Meter) observeTruth(id store.ID, truth handle.Truth) {
	m.keepTime()
	share, known := m.pods.Get(id)
	if !known {
		return
	}
	if share.tally != 0 && truth.Guesses&^m.tallies.At(share.tally).ofPods != 0 {
		m.tallies.Edit(share.tally).ofPods |= truth.Guesses
	}
	main, _ := pods.Listener(share.pod, 0)
	answers, all := truth.Answers[main], truth.Answers
	if !slices.ContainsFunc(all, func(other handle.Span) bool { return other != answers }) {
		all = nil
	}
	if answers != share.answers || !slices.Equal(all, share.all) {
		share.answers, share.all = answers, slices.Clone(all)
		m.setShare(id, share)
	}
}

func (m *Meter) noteImages(pod *corev1.Pod) {
	for _, containers := range [][]corev1.Container{pod.Spec.InitContainers, pod.Spec.Containers} {
		for i := range containers {
			if _, seen := m.images.Get(containers[i].Image); !seen {
				m.images.Set(containers[i].Image, struct{}{})
			}
		}
	}
}

// setShare works out what follows from a pod's state at the meter's time, and stores that.
func (m *Meter) setShare(id store.ID, share podShare) {
	share.serving = share.ready && share.nodeUp && share.answers.Covers(m.now)
	share.setBack = share.live && !share.serving && (share.node != "" && !share.nodeUp || share.restartCount > 0 || isHeldUp(share.pod))
	share.alarm = m.moveAlarm(id, share.alarm, share.nextChange(m.now.UnixNano()))
	stored := m.pods.Edit(id)
	if stored.tally != 0 {
		m.edit(stored.tally).add(stored, -1)
	}
	if *stored = share; share.tally != 0 {
		t := m.edit(share.tally)
		t.add(stored, 1)
		t.owe()
	}
	m.traffic.recountPod(id)
}

// nextChange returns when one of the pod's programs next begins or ceases to answer.
func (p *podShare) nextChange(now int64) int64 {
	next := int64(math.MaxInt64)
	for i := 0; p.live && i < max(len(p.all), 1); i++ {
		if span := p.answersIn(i); span.From > now {
			next = min(next, span.From)
		} else if span.Until > now {
			next = min(next, span.Until)
		}
	}
	return next
}

// isHeldUp reports whether a pod fits on no node, or has a container that cannot start.
func isHeldUp(pod *corev1.Pod) bool {
	if pod.Spec.NodeName == "" {
		return pods.Condition(pod, corev1.PodScheduled) != nil
	}
	for _, statuses := range [...][]corev1.ContainerStatus{pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses} {
		for i := range statuses {
			if waiting := statuses[i].State.Waiting; waiting != nil && waiting.Message != "" {
				return true
			}
		}
	}
	return false
}

func (m *Meter) observeNode(change *api.Change) {
	node := change.Object.(*corev1.Node)
	if change.Deleted() || !node.Spec.Unschedulable {
		m.drains.giveUp(change.Name, m.now)
	}
	up := !change.Deleted() && !behavior.IsDown(node)
	if _, wasUp := m.upNodes.Get(change.Name); up == wasUp {
		return
	}
	if up {
		m.upNodes.Set(change.Name, struct{}{})
	} else {
		m.upNodes.Delete(change.Name)
	}
	for id := range m.onNode.Members(change.Name) {
		share := m.pods.At(id)
		share.nodeUp = up
		m.setShare(id, share)
	}
}
