package deployment

import (
	"math"
	"slices"
	"strconv"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/internal/object/revisions"
	"github.com/kubetick/kubetick/internal/state/equal"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/rollout"
)

// Reasons of the Progressing condition.
const (
	reasonComplete = "NewReplicaSetAvailable"
	reasonUpdated  = "ReplicaSetUpdated"
	reasonPaused   = "DeploymentPaused"
)

var (
	finished = &journal.Reason{Name: "RolledOut", Message: "Rolled out revision {0}", Why: "all {1} pods are up to date and available"}
	timedOut = &journal.Reason{Name: rollout.DeadlineExceeded, Message: "The rollout has exceeded its progress deadline", Why: "no progress for {0} s; {1} of {2} pods are up to date and available"}
)

func (p *pass) condition(kind appsv1.DeploymentConditionType) *appsv1.DeploymentCondition {
	for i := range p.d.Status.Conditions {
		if c := &p.d.Status.Conditions[i]; c.Type == kind {
			return c
		}
	}
	return nil
}

func (p *pass) removeCondition(kind appsv1.DeploymentConditionType) {
	p.d.Status.Conditions = slices.DeleteFunc(p.d.Status.Conditions, func(c appsv1.DeploymentCondition) bool { return c.Type == kind })
}

// setCondition moves a condition to the end of the list, unless its status and reason stand.
func (p *pass) setCondition(kind appsv1.DeploymentConditionType, status corev1.ConditionStatus, reason, message string) {
	now := p.env.Stamp()
	next := appsv1.DeploymentCondition{Type: kind, Status: status, Reason: reason, Message: message, LastUpdateTime: now, LastTransitionTime: now}
	if old := p.condition(kind); old != nil && old.Status == status {
		if old.Reason == reason {
			return
		}
		next.LastTransitionTime = old.LastTransitionTime
	}
	p.removeCondition(kind)
	p.d.Status.Conditions = append(p.d.Status.Conditions, next)
}

func (p *pass) hasDeadline() bool { return *p.d.Spec.ProgressDeadlineSeconds != math.MaxInt32 }

func (p *pass) setProgress(status corev1.ConditionStatus, reason, message string) {
	if p.hasDeadline() {
		p.setCondition(appsv1.DeploymentProgressing, status, reason, message)
	}
}

func (p *pass) progressReason() string {
	if c := p.condition(appsv1.DeploymentProgressing); c != nil {
		return c.Reason
	}
	return ""
}

// notePause stops the progress deadline during a pause, and starts it afresh after one.
func (p *pass) notePause() {
	switch reason := p.progressReason(); {
	case reason == rollout.DeadlineExceeded:
	case p.d.Spec.Paused:
		p.setProgress(corev1.ConditionUnknown, reasonPaused, "Deployment is paused")
	case reason == reasonPaused:
		p.setProgress(corev1.ConditionUnknown, "DeploymentResumed", "Deployment is resumed")
	}
}

func (p *pass) counts() appsv1.DeploymentStatus {
	s := appsv1.DeploymentStatus{ObservedGeneration: p.d.Generation, CollisionCount: p.d.Status.CollisionCount, Conditions: p.d.Status.Conditions}
	for i, set := range p.sets {
		s.Replicas += set.Status.Replicas
		s.ReadyReplicas += set.Status.ReadyReplicas
		s.AvailableReplicas += set.Status.AvailableReplicas
		s.UnavailableReplicas += *set.Spec.Replicas - set.Status.AvailableReplicas
		if i == p.current {
			s.UpdatedReplicas = set.Status.Replicas
		}
	}
	s.UnavailableReplicas = max(0, s.UnavailableReplicas)
	return s
}

func (p *pass) complete(s appsv1.DeploymentStatus) bool {
	replicas := *p.d.Spec.Replicas
	return s.UpdatedReplicas == replicas && s.Replicas == replicas && s.AvailableReplicas == replicas
}

// report writes the status, and returns when the progress deadline passes.
func (p *pass) report(rolling bool) (wake time.Time, err error) {
	p.d.Status = p.counts()
	if _, maxUnavailable := rollout.Limits(&p.d.Spec); p.d.Status.AvailableReplicas >= *p.d.Spec.Replicas-maxUnavailable {
		p.setCondition(appsv1.DeploymentAvailable, corev1.ConditionTrue, "MinimumReplicasAvailable", "Deployment has minimum availability.")
	} else {
		p.setCondition(appsv1.DeploymentAvailable, corev1.ConditionFalse, "MinimumReplicasUnavailable", "Deployment does not have minimum availability.")
	}
	var note journal.Note
	if rolling {
		wake, note = p.judgeProgress()
		p.copyFailure()
	}
	if !equal.Deep(&p.d.Status, &p.stored.Status) || !equal.Labels(p.d.Annotations, p.stored.Annotations) {
		// The revision goes with the status, so that it does not count as a new generation.
		_, err = p.env.UpdateStatus(p.id, p.d, note)
	}
	return wake, err
}

func (p *pass) judgeProgress() (wake time.Time, note journal.Note) {
	was, is, reason := &p.stored.Status, &p.d.Status, p.progressReason()
	if !p.hasDeadline() {
		p.removeCondition(appsv1.DeploymentProgressing)
		return wake, note
	}
	// Once a rollout is complete, scaling and failing pods do not start the deadline again.
	if reason == reasonComplete && is.Replicas == is.UpdatedReplicas {
		return wake, note
	}
	switch {
	case p.complete(*is):
		p.setProgress(corev1.ConditionTrue, reasonComplete, p.subject()+" has successfully progressed.")
		return wake, finished.Note(int32(revisions.Of(p.d)), is.Replicas)
	case is.UpdatedReplicas > was.UpdatedReplicas || is.Replicas-is.UpdatedReplicas < was.Replicas-was.UpdatedReplicas ||
		is.ReadyReplicas > was.ReadyReplicas || is.AvailableReplicas > was.AvailableReplicas:
		if c := p.condition(appsv1.DeploymentProgressing); c != nil {
			c.Reason = "" // Progress renews the condition even if it says the same.
		}
		p.setProgress(corev1.ConditionTrue, reasonUpdated, p.subject()+" is progressing.")
	case reason == "" || reason == reasonComplete || reason == rollout.DeadlineExceeded:
		return wake, note
	}
	seconds := *p.d.Spec.ProgressDeadlineSeconds
	// Kubernetes looks one second after the deadline.
	if wake = p.condition(appsv1.DeploymentProgressing).LastUpdateTime.Add(pods.Seconds(seconds) + time.Second); wake.After(p.env.Now()) {
		return wake, note
	}
	p.setProgress(corev1.ConditionFalse, rollout.DeadlineExceeded, p.subject()+" has timed out progressing.")
	var available int32
	if p.current >= 0 {
		available = p.sets[p.current].Status.AvailableReplicas
	}
	return time.Time{}, timedOut.Note(seconds, available, *p.d.Spec.Replicas)
}

func (p *pass) subject() string {
	if p.current < 0 {
		return "Deployment " + strconv.Quote(p.d.Name)
	}
	return "ReplicaSet " + strconv.Quote(p.sets[p.current].Name)
}

// copyFailure shows a ReplicaSet's failure on the Deployment, the current set's before any other's.
func (p *pass) copyFailure() {
	var failure *appsv1.ReplicaSetCondition
	for i, set := range p.sets {
		for j, c := range set.Status.Conditions {
			if c.Type == appsv1.ReplicaSetReplicaFailure && (failure == nil || i == p.current) {
				failure = &set.Status.Conditions[j]
			}
		}
	}
	if failure == nil {
		p.removeCondition(appsv1.DeploymentReplicaFailure)
	} else {
		p.setCondition(appsv1.DeploymentReplicaFailure, failure.Status, failure.Reason, failure.Message)
	}
}
