package kubelet

import (
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/internal/state/equal"
	"github.com/kubetick/kubetick/internal/state/handle"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

// scratch is memory that passes reuse. It also keeps the last parts of a status
// that were made: pods of one template move in step, and so can share them.
type scratch struct {
	pass       pass
	containers []container
	statuses   []corev1.ContainerStatus
	states     []containerState
	conditions []corev1.PodCondition
	notes      []journal.Note
	text       []byte
	spans      []handle.Span

	lastInits, lastMains, lastEphemeral []corev1.ContainerStatus
	lastConditions                      []corev1.PodCondition
	lastRunning                         *corev1.ContainerStateRunning
	lastText, lastJoined                string
}

// joined returns two texts with a space between.
func (s *scratch) joined(first, rest string) string {
	if s.text = append(append(append(s.text[:0], first...), ' '), rest...); string(s.text) != s.lastJoined {
		s.lastJoined = string(s.text)
	}
	return s.lastJoined
}

func (s *scratch) runningSince(now time.Time) *corev1.ContainerStateRunning {
	if s.lastRunning == nil || !s.lastRunning.StartedAt.Time.Equal(now) {
		s.lastRunning = &corev1.ContainerStateRunning{StartedAt: metav1.Time{Time: now}}
	}
	return s.lastRunning
}

// keep returns lasting memory that holds what fresh does: the pod's own, the last pod's, or new.
func keep[T any](fresh, own []T, last *[]T, same func(a, b *T) bool) []T {
	holds := func(kept []T) bool {
		for i := 0; i < len(kept) && len(kept) == len(fresh); i++ {
			if !same(&kept[i], &fresh[i]) {
				return false
			}
		}
		return len(kept) == len(fresh)
	}
	if holds(own) {
		return own
	}
	if !holds(*last) {
		*last = slices.Clip(slices.Clone(fresh))
	}
	return *last
}

func sameCondition(a, b *corev1.PodCondition) bool { return *a == *b }

// write stores the pod's status if it has changed, and returns the pod.
func (p *pass) write(host host) (*corev1.Pod, error) {
	s, old := p.s, &p.pod.Status
	p.k.remember(p.id, p.lasting())
	inits, mains := len(p.inits), len(p.inits)+len(p.mains)
	status := *old
	status.Phase, status.ObservedGeneration = p.phase, p.pod.Generation
	status.HostIP, status.HostIPs = host.ips[0].IP, host.ips
	status.InitContainerStatuses = keep(s.statuses[:inits], old.InitContainerStatuses, &s.lastInits, equal.Shallow)
	status.ContainerStatuses = keep(s.statuses[inits:mains], old.ContainerStatuses, &s.lastMains, equal.Shallow)
	status.EphemeralContainerStatuses = keep(s.statuses[mains:], old.EphemeralContainerStatuses, &s.lastEphemeral, equal.Shallow)
	status.Conditions = keep(p.conditions(), old.Conditions, &s.lastConditions, sameCondition)
	if status.StartTime == nil {
		status.StartTime = &s.runningSince(p.now).StartedAt
	}
	if status.PodIP == "" && p.sandboxed && slices.ContainsFunc(s.containers, func(c container) bool { return c.hasRun() }) {
		if status.PodIP = p.k.freeIP(p.id); p.pod.Spec.HostNetwork {
			status.PodIP = status.HostIP
		}
		status.PodIPs = []corev1.PodIP{{IP: status.PodIP}}
	}
	if p.deadlineExceeded && p.phase == corev1.PodFailed {
		status.Reason, status.Message = deadlineExceeded.Name, deadlineExceeded.Message
	}
	notes, last, changed := s.notes, journal.Note{}, !equal.Shallow(&status, old)
	if changed && len(notes) > 0 {
		notes, last = notes[:len(notes)-1], notes[len(notes)-1]
	}
	for _, note := range notes {
		p.k.env.Record(note)
	}
	if !changed {
		return p.pod, nil
	}
	next := *p.pod
	next.Status = status
	written, err := p.k.env.UpdateStatus(p.id, &next, last)
	if written.Object == store.Object(p.pod) && last.Reason != nil { // Only the status's memory was new.
		p.k.env.Record(last)
	}
	return &next, err
}

func ownedByKubelet(kind corev1.PodConditionType) bool {
	switch kind {
	case corev1.PodScheduled, corev1.PodReadyToStartContainers, corev1.PodInitialized, corev1.PodReady, corev1.ContainersReady,
		corev1.PodResizePending, corev1.PodResizeInProgress:
		return true
	default:
		return false
	}
}

// conditions returns, in scratch memory, others' conditions and then the kubelet's.
func (p *pass) conditions() []corev1.PodCondition {
	s, now := p.s, p.k.env.Stamp()
	s.conditions = s.conditions[:0]
	for i := range p.pod.Status.Conditions {
		if c := &p.pod.Status.Conditions[i]; !ownedByKubelet(c.Type) {
			s.conditions = append(s.conditions, *c)
		}
	}
	add := func(kind corev1.PodConditionType, holds bool, reason, message string) {
		c := corev1.PodCondition{Type: kind, Status: corev1.ConditionTrue, LastTransitionTime: now, ObservedGeneration: p.pod.Generation}
		if !holds {
			c.Status, c.Reason, c.Message = corev1.ConditionFalse, reason, message
		}
		if old := pods.Condition(p.pod, kind); old != nil && old.Status == c.Status {
			c.LastTransitionTime = old.LastTransitionTime
		}
		s.conditions = append(s.conditions, c)
	}
	finished := p.phase == corev1.PodSucceeded || p.phase == corev1.PodFailed
	if why := &p.resizing; why.Type != "" {
		add(why.Type, true, "", "")
		added := &s.conditions[len(s.conditions)-1]
		added.Reason, added.Message = why.Reason, why.Message
	}
	add(corev1.PodReadyToStartContainers, p.sandboxed && !finished, "", "")
	add(corev1.PodInitialized, p.initialized, "ContainersNotInitialized", p.naming("containers with incomplete status: [", p.inits))
	reason, message := p.whyUnready()
	if gate := p.closedGate(); reason == "" && gate != "" {
		add(corev1.PodReady, false, "ReadinessGatesNotReady", gate)
	} else {
		add(corev1.PodReady, reason == "", reason, message)
	}
	add(corev1.ContainersReady, reason == "", reason, message)
	add(corev1.PodScheduled, true, "", "")
	return s.conditions
}

func (p *pass) whyUnready() (reason, message string) {
	switch {
	case p.phase == corev1.PodSucceeded:
		return "PodCompleted", ""
	case p.phase == corev1.PodFailed, p.deadlineExceeded:
		return "PodFailed", ""
	}
	if message = p.naming("containers with unready status: [", p.all[:len(p.inits)+len(p.mains)]); message != "" {
		reason = "ContainersNotReady"
	}
	return reason, message
}

// naming lists the containers that are not ready after a prefix, or is empty if all are.
func (p *pass) naming(prefix string, containers []container) string {
	s := p.s
	s.text = append(s.text[:0], prefix...)
	for _, c := range containers {
		if !c.status.Ready && (c.role != initial || len(containers) == len(p.inits)) {
			s.text = append(append(s.text, c.spec.Name...), ' ')
		}
	}
	if len(s.text) == len(prefix) {
		return ""
	}
	if s.text[len(s.text)-1] = ']'; string(s.text) != s.lastText {
		s.lastText = string(s.text)
	}
	return s.lastText
}

// closedGate says which readiness gate holds the pod back, if any.
func (p *pass) closedGate() string {
	for _, gate := range p.pod.Spec.ReadinessGates {
		switch c := pods.Condition(p.pod, gate.ConditionType); {
		case c == nil:
			return fmt.Sprintf("corresponding condition of pod readiness gate %q does not exist.", gate.ConditionType)
		case c.Status != corev1.ConditionTrue:
			return fmt.Sprintf("the status of pod readiness gate %q is not \"True\", but %s", gate.ConditionType, c.Status)
		}
	}
	return ""
}
