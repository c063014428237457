package validation

import (
	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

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

func deploymentCounts(obj, old *appsv1.Deployment) (c counts) {
	s := &obj.Status
	c.generation(s.ObservedGeneration)
	c.nonNegative("replicas", s.Replicas)
	c.nonNegative("updatedReplicas", s.UpdatedReplicas)
	c.nonNegative("readyReplicas", s.ReadyReplicas)
	c.nonNegative("availableReplicas", s.AvailableReplicas)
	c.nonNegative("unavailableReplicas", s.UnavailableReplicas)
	c.atMost("updatedReplicas", s.UpdatedReplicas, "status.replicas", s.Replicas)
	c.readiness(s.Replicas, s.ReadyReplicas, s.AvailableReplicas, "readyReplicas")
	c.collisions(s.CollisionCount, old.Status.CollisionCount)
	return c
}

func statefulSetCounts(obj, old *appsv1.StatefulSet) (c counts) {
	s := &obj.Status
	c.collisions(s.CollisionCount, old.Status.CollisionCount)
	c.nonNegative("replicas", s.Replicas)
	c.nonNegative("readyReplicas", s.ReadyReplicas)
	c.nonNegative("currentReplicas", s.CurrentReplicas)
	c.nonNegative("updatedReplicas", s.UpdatedReplicas)
	c.nonNegative("availableReplicas", s.AvailableReplicas)
	c.generation(s.ObservedGeneration)
	c.atMost("currentReplicas", s.CurrentReplicas, "status.replicas", s.Replicas)
	c.atMost("updatedReplicas", s.UpdatedReplicas, "status.replicas", s.Replicas)
	c.readiness(s.Replicas, s.ReadyReplicas, s.AvailableReplicas, "status.readyReplicas")
	return c
}

func daemonSetCounts(obj, old *appsv1.DaemonSet) (c counts) {
	s := &obj.Status
	c.nonNegative("currentNumberScheduled", s.CurrentNumberScheduled)
	c.nonNegative("numberMisscheduled", s.NumberMisscheduled)
	c.nonNegative("desiredNumberScheduled", s.DesiredNumberScheduled)
	c.nonNegative("numberReady", s.NumberReady)
	c.generation(s.ObservedGeneration)
	c.nonNegative("updatedNumberScheduled", s.UpdatedNumberScheduled)
	c.nonNegative("numberAvailable", s.NumberAvailable)
	c.nonNegative("numberUnavailable", s.NumberUnavailable)
	c.collisions(s.CollisionCount, old.Status.CollisionCount)
	return c
}

func jobCounts(j, old *batchv1.Job) (c counts) {
	s := &j.Status
	c.nonNegative("active", s.Active)
	c.nonNegative("succeeded", s.Succeeded)
	c.nonNegative("failed", s.Failed)
	c.nonNegative("ready", orZero(s.Ready))
	c.nonNegative("terminating", orZero(s.Terminating))
	if s.Ready != nil && *s.Ready > s.Active {
		c.invalid("ready", *s.Ready, "cannot set more ready pods than active")
	}
	if s.Failed < old.Status.Failed {
		c.invalid("failed", s.Failed, "cannot decrease the failed counter")
	}
	// An Indexed Job that is scaled down loses the successes of the indexes that go.
	elastic := isIndexed(&j.Spec) && same(&j.Spec.Completions, &j.Spec.Parallelism)
	if s.Succeeded < old.Status.Succeeded && !elastic {
		c.invalid("succeeded", s.Succeeded, "cannot decrease the succeeded counter")
	}
	return c
}

func podCounts(p, old *corev1.Pod) (c counts) {
	if name := p.Status.NominatedNodeName; name != "" && name != old.Status.NominatedNodeName {
		for _, message := range subdomainName(name, false) {
			c.invalid("nominatedNodeName", name, message)
		}
	}
	if p.Status.ObservedGeneration < 0 {
		c.invalid("observedGeneration", p.Status.ObservedGeneration, "must be a non-negative integer")
	}
	return c
}

func replicationControllerCounts(obj, _ *corev1.ReplicationController) (c counts) {
	s := &obj.Status
	c.replicas(s.Replicas, s.FullyLabeledReplicas, s.ReadyReplicas, s.AvailableReplicas, s.ObservedGeneration)
	return c
}

func replicaSetCounts(obj, _ *appsv1.ReplicaSet) (c counts) {
	s := &obj.Status
	c.replicas(s.Replicas, s.FullyLabeledReplicas, s.ReadyReplicas, s.AvailableReplicas, s.ObservedGeneration)
	return c
}

func autoscalerCounts(obj, _ *autoscalingv2.HorizontalPodAutoscaler) (c counts) {
	c.nonNegative("currentReplicas", obj.Status.CurrentReplicas)
	c.nonNegative("desiredReplicas", obj.Status.DesiredReplicas)
	return c
}

func disruptionBudgetCounts(obj, _ *policyv1.PodDisruptionBudget) (c counts) {
	c.nonNegative("disruptionsAllowed", obj.Status.DisruptionsAllowed)
	c.nonNegative("currentHealthy", obj.Status.CurrentHealthy)
	c.nonNegative("desiredHealthy", obj.Status.DesiredHealthy)
	c.nonNegative("expectedPods", obj.Status.ExpectedPods)
	return c
}
