package validation

import (
	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// Status returns what is wrong with the status of obj, which replaces old:
// counts that are negative, that contradict each other, or that may not fall.
// It allocates nothing for a valid one. The order in which a Job may gain its
// conditions and a container may change its state is not checked.
func Status(obj, old runtime.Object) field.ErrorList {
	var c counts
	switch o := obj.(type) {
	case *corev1.Pod:
		if before, ok := old.(*corev1.Pod); ok {
			c.pod(o, before)
		}
	case *corev1.ReplicationController:
		s := &o.Status
		c.replicas(s.Replicas, s.FullyLabeledReplicas, s.ReadyReplicas, s.AvailableReplicas, s.ObservedGeneration)
	case *appsv1.ReplicaSet:
		s := &o.Status
		c.replicas(s.Replicas, s.FullyLabeledReplicas, s.ReadyReplicas, s.AvailableReplicas, s.ObservedGeneration)
	case *appsv1.Deployment:
		c.deployment(&o.Status)
		if before, ok := old.(*appsv1.Deployment); ok {
			c.collisions(o.Status.CollisionCount, before.Status.CollisionCount)
		}
	case *appsv1.StatefulSet:
		if before, ok := old.(*appsv1.StatefulSet); ok {
			c.collisions(o.Status.CollisionCount, before.Status.CollisionCount)
		}
		c.statefulSet(&o.Status)
	case *appsv1.DaemonSet:
		c.daemonSet(&o.Status)
		if before, ok := old.(*appsv1.DaemonSet); ok {
			c.collisions(o.Status.CollisionCount, before.Status.CollisionCount)
		}
	case *batchv1.Job:
		before, _ := old.(*batchv1.Job)
		c.job(o, before)
	case *autoscalingv2.HorizontalPodAutoscaler:
		c.nonNegative("currentReplicas", o.Status.CurrentReplicas)
		c.nonNegative("desiredReplicas", o.Status.DesiredReplicas)
	case *policyv1.PodDisruptionBudget:
		c.nonNegative("disruptionsAllowed", o.Status.DisruptionsAllowed)
		c.nonNegative("currentHealthy", o.Status.CurrentHealthy)
		c.nonNegative("desiredHealthy", o.Status.DesiredHealthy)
		c.nonNegative("expectedPods", o.Status.ExpectedPods)
	}
	return field.ErrorList(c)
}

// counts gathers complaints about the fields of a status.
type counts field.ErrorList

func (c *counts) invalid(name string, value any, detail string) {
	*c = append(*c, field.Invalid(field.NewPath("status", name), value, detail))
}

func (c *counts) nonNegative(name string, value int32) {
	if value < 0 {
		c.invalid(name, value, mustNotBeNegative)
	}
}

func (c *counts) atMost(name string, value int32, limitName string, limit int32) {
	if value > limit {
		c.invalid(name, value, "cannot be greater than "+limitName)
	}
}

func (c *counts) generation(observed int64) {
	if observed < 0 {
		c.invalid("observedGeneration", observed, mustNotBeNegative)
	}
}

func (c *counts) collisions(now, before *int32) {
	c.nonNegative("collisionCount", orZero(now))
	if before != nil && (now == nil || *now < *before) {
		c.invalid("collisionCount", orZero(now), "cannot be decremented")
	}
}

func (c *counts) replicas(total, labeled, ready, available int32, generation int64) {
	c.nonNegative("replicas", total)
	c.nonNegative("fullyLabeledReplicas", labeled)
	c.nonNegative("readyReplicas", ready)
	c.nonNegative("availableReplicas", available)
	c.generation(generation)
	c.atMost("fullyLabeledReplicas", labeled, "status.replicas", total)
	c.readiness(total, ready, available, "readyReplicas")
}

func (c *counts) readiness(total, ready, available int32, readyName string) {
	c.atMost("readyReplicas", ready, "status.replicas", total)
	c.atMost("availableReplicas", available, "status.replicas", total)
	c.atMost("availableReplicas", available, readyName, ready)
}

func (c *counts) deployment(s *appsv1.DeploymentStatus) {
	c.generation(s.ObservedGeneration)
	c.nonNegative("replicas", s.Replicas)
	c.nonNegative("updatedReplicas", s.UpdatedReplicas)
	c.nonNegative("readyReplicas", s.ReadyReplicas)
	c.nonNegative("availableReplicas", s.AvailableReplicas)
	c.nonNegative("unavailableReplicas", s.UnavailableReplicas)
	c.atMost("updatedReplicas", s.UpdatedReplicas, "status.replicas", s.Replicas)
	c.readiness(s.Replicas, s.ReadyReplicas, s.AvailableReplicas, "readyReplicas")
}

func (c *counts) statefulSet(s *appsv1.StatefulSetStatus) {
	c.nonNegative("replicas", s.Replicas)
	c.nonNegative("readyReplicas", s.ReadyReplicas)
	c.nonNegative("currentReplicas", s.CurrentReplicas)
	c.nonNegative("updatedReplicas", s.UpdatedReplicas)
	c.nonNegative("availableReplicas", s.AvailableReplicas)
	c.generation(s.ObservedGeneration)
	c.atMost("currentReplicas", s.CurrentReplicas, "status.replicas", s.Replicas)
	c.atMost("updatedReplicas", s.UpdatedReplicas, "status.replicas", s.Replicas)
	c.readiness(s.Replicas, s.ReadyReplicas, s.AvailableReplicas, "status.readyReplicas")
}

func (c *counts) daemonSet(s *appsv1.DaemonSetStatus) {
	c.nonNegative("currentNumberScheduled", s.CurrentNumberScheduled)
	c.nonNegative("numberMisscheduled", s.NumberMisscheduled)
	c.nonNegative("desiredNumberScheduled", s.DesiredNumberScheduled)
	c.nonNegative("numberReady", s.NumberReady)
	c.generation(s.ObservedGeneration)
	c.nonNegative("updatedNumberScheduled", s.UpdatedNumberScheduled)
	c.nonNegative("numberAvailable", s.NumberAvailable)
	c.nonNegative("numberUnavailable", s.NumberUnavailable)
}

func (c *counts) job(j, old *batchv1.Job) {
	s := &j.Status
	c.nonNegative("active", s.Active)
	c.nonNegative("succeeded", s.Succeeded)
	c.nonNegative("failed", s.Failed)
	c.nonNegative("ready", orZero(s.Ready))
	c.nonNegative("terminating", orZero(s.Terminating))
	if s.Ready != nil && *s.Ready > s.Active {
		c.invalid("ready", *s.Ready, "cannot set more ready pods than active")
	}
	if old == nil {
		return
	}
	if s.Failed < old.Status.Failed {
		c.invalid("failed", s.Failed, "cannot decrease the failed counter")
	}
	// An Indexed Job that is scaled down loses the successes of the indexes that go.
	elastic := isIndexed(&j.Spec) && same(&j.Spec.Completions, &j.Spec.Parallelism)
	if s.Succeeded < old.Status.Succeeded && !elastic {
		c.invalid("succeeded", s.Succeeded, "cannot decrease the succeeded counter")
	}
}

func (c *counts) pod(p, old *corev1.Pod) {
	if name := p.Status.NominatedNodeName; name != "" && name != old.Status.NominatedNodeName {
		for _, message := range subdomainName(name, false) {
			c.invalid("nominatedNodeName", name, message)
		}
	}
	if p.Status.ObservedGeneration < 0 {
		c.invalid("observedGeneration", p.Status.ObservedGeneration, "must be a non-negative integer")
	}
}
