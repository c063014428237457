package system_test

import (
	"slices"
	"strconv"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/internal/object/jobs"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/store"
)

// checkStep checks that a loop broke no bound. A user's call or a fault may break one,
// so each is checked where a loop moves towards it.
func (w snapshot) checkStep(loop string, changes []store.Change) {
	for _, change := range changes {
		removes := change.Old != nil && !deleting(change.Old) && (change.Deleted() || deleting(change.Object))
		switch obj := change.Object.(type) {
		case *corev1.Pod:
			w.checkPodWrite(loop, change, removes)
		case *batchv1.Job:
			if change.Old == nil {
				cron := ownerOf[*batchv1.CronJob](w, obj)
				w.expect(!*cron.Spec.Suspend, cron, "it starts a Job while suspended")
				w.expect(cron.Spec.ConcurrencyPolicy == batchv1.AllowConcurrent || len(cron.Status.Active) == 1, cron, "its Jobs overlap")
			} else if removes && loop == "ttl-after-finished" {
				w.expect(w.expired(obj), obj, "it is deleted before its time")
			}
		}
		if removes && loop == "garbagecollector" {
			owner := ownerOf[store.Object](w, change.Object)
			w.expect(owner == nil || deleting(owner), change.Object, "it is collected while its owner lives")
		}
		if replicas, scalable := replicasOf(change.Object); scalable && loop == "autoscaler" {
			hpa := named[*autoscalingv2.HorizontalPodAutoscaler](w, change.Namespace, change.Name)
			w.expect(*hpa.Spec.MinReplicas <= replicas && replicas <= hpa.Spec.MaxReplicas, hpa, "it scales to %d", replicas)
		}
	}
	if loop == "deployment" {
		each(w, func(d *appsv1.Deployment) { w.checkRollout(d, changes) })
	}
}

func replicasOf(obj store.Object) (int32, bool) {
	switch o := obj.(type) {
	case *appsv1.Deployment:
		return *o.Spec.Replicas, true
	case *appsv1.ReplicaSet:
		return *o.Spec.Replicas, true
	case *appsv1.StatefulSet:
		return *o.Spec.Replicas, true
	}
	return 0, false
}

func (w snapshot) expired(j *batchv1.Job) bool {
	ttl, end := j.Spec.TTLSecondsAfterFinished, jobs.Ending(j)
	return ttl != nil && end != nil && w.now.Sub(end.LastTransitionTime.Time) >= pods.Seconds(*ttl)
}

func (w snapshot) checkPodWrite(loop string, change store.Change, removes bool) {
	pod := change.Object.(*corev1.Pod)
	old, _ := change.Old.(*corev1.Pod)
	if old == nil {
		w.checkNewPod(pod)
		return
	}
	// This is what keeps a StatefulSet's ordinal from running twice: the name stays taken until the pod has stopped.
	forced := func(pod *corev1.Pod) bool { return ptr.Deref(pod.DeletionGracePeriodSeconds, 1) == 0 }
	w.expect(!change.Deleted() && !forced(pod) || forced(old) || old.Spec.NodeName == "" || pods.Finished(old), pod, "%s frees its name while it may be running", loop)
	switch {
	case old.Spec.NodeName != pod.Spec.NodeName:
		w.checkBinding(pod)
	case !removes:
	case loop == "scheduler":
		w.expect(*pod.Spec.Priority == 0, pod, "it is preempted, and no priority is higher")
	case loop == "taint-eviction":
		w.expect(repels(w.node(pod.Spec.NodeName), &corev1.PodSpec{}, corev1.TaintEffectNoExecute), pod, "it is evicted for no taint")
	case loop == "daemonset":
		w.checkDaemonRemoval(old)
	case loop == "drain" && healthy(old) && old.Status.Phase == corev1.PodRunning:
		each(w, func(budget *policyv1.PodDisruptionBudget) {
			if selected := budget.Spec.Selector.MatchLabels; budget.Namespace == pod.Namespace && hasLabels(pod, selected) {
				left := count(w.podsWith(pod.Namespace, selected), healthy)
				w.expect(left >= budget.Status.DesiredHealthy, budget, "a drain leaves it %d healthy pods", left)
			}
		})
	}
}

func (w snapshot) checkBinding(pod *corev1.Pod) {
	node := w.node(pod.Spec.NodeName)
	w.expect(w.hasRoom(node, pod), pod, "it overfills %s", node.Name)
	w.expect(welcomes(node, &pod.Spec), pod, "it does not belong on %s", node.Name)
	if affinity := pod.Spec.Affinity; affinity != nil && affinity.PodAntiAffinity != nil {
		for _, peer := range w.podsWith(pod.Namespace, affinity.PodAntiAffinity.RequiredDuringSchedulingIgnoredDuringExecution[0].LabelSelector.MatchLabels) {
			w.expect(peer == pod || peer.Spec.NodeName != node.Name || pods.Finished(peer), pod, "it is put beside %s", peer.Name)
		}
	}
	for _, spread := range pod.Spec.TopologySpreadConstraints {
		peers := slices.DeleteFunc(w.podsWith(pod.Namespace, spread.LabelSelector.MatchLabels), func(peer *corev1.Pod) bool { return !pods.Active(peer) })
		beside := func(node *corev1.Node) int32 {
			return count(peers, func(peer *corev1.Pod) bool {
				home := w.node(peer.Spec.NodeName)
				return home != nil && home.Labels[spread.TopologyKey] == node.Labels[spread.TopologyKey]
			})
		}
		each(w, func(other *corev1.Node) {
			w.expect(beside(node)-beside(other) <= spread.MaxSkew, pod, "it skews %s against %s", node.Name, other.Name)
		})
	}
}

func (w snapshot) checkNewPod(pod *corev1.Pod) {
	each(w, func(quota *corev1.ResourceQuota) {
		w.expect(quota.Namespace != pod.Namespace || int64(w.podsInQuota(pod.Namespace)) <= quota.Status.Hard.Pods().Value(), quota, "%s exceeds it", pod.Name)
	})
	owner := ownerOf[store.Object](w, pod)
	active := w.activePods(owner)
	w.expect(!deleting(owner), owner, "it makes a pod while it is being deleted")
	switch o := owner.(type) {
	case *appsv1.ReplicaSet:
		w.expect(len(active) <= int(*o.Spec.Replicas), o, "it has made pod number %d", len(active))
	case *corev1.ReplicationController:
		w.expect(len(active) <= int(*o.Spec.Replicas), o, "it has made pod number %d", len(active))
	case *appsv1.DaemonSet:
		most := 1 + o.Spec.UpdateStrategy.RollingUpdate.MaxSurge.IntValue()
		w.expect(len(meantFor(daemonNode(pod), active)) <= most, o, "it crowds %s", daemonNode(pod))
	case *appsv1.StatefulSet:
		w.checkNewOrdinal(o, pod)
	case *batchv1.Job:
		w.checkNewJobPod(o, pod, active)
	}
}

func (w snapshot) checkNewOrdinal(set *appsv1.StatefulSet, pod *corev1.Pod) {
	first := int(ptr.Deref(set.Spec.Ordinals, appsv1.StatefulSetOrdinals{}).Start)
	ordinal, err := strconv.Atoi(strings.TrimPrefix(pod.Name, set.Name+"-"))
	w.expect(err == nil && first <= ordinal && ordinal < first+int(*set.Spec.Replicas), pod, "its ordinal is not wanted")
	w.expect(count(w.podsWith(pod.Namespace, nil), func(other *corev1.Pod) bool { return claimOf(other) == claimOf(pod) }) == 1, pod, "it shares its claim")
	for before := first; before < ordinal && set.Spec.PodManagementPolicy == appsv1.OrderedReadyPodManagement; before++ {
		elder := named[*corev1.Pod](w, set.Namespace, set.Name+"-"+strconv.Itoa(before))
		w.expect(elder != nil && !deleting(elder) && w.availableAfter(set.Spec.MinReadySeconds)(elder), pod, "it does not wait for ordinal %d", before)
	}
}

func (w snapshot) checkNewJobPod(j *batchv1.Job, pod *corev1.Pod, active []*corev1.Pod) {
	n, spec := int32(len(active)), &j.Spec
	w.expect(!*spec.Suspend && jobs.Ending(j) == nil, j, "it makes a pod while it is not running")
	w.expect(n <= *spec.Parallelism, j, "it runs %d pods", n)
	w.expect(spec.Completions == nil || n+j.Status.Succeeded <= *spec.Completions, j, "it runs %d pods after %d successes", n, j.Status.Succeeded)
	w.expect(spec.Completions != nil || j.Status.Succeeded == 0, j, "it makes a pod after its queue is empty")
	if index, indexed := pod.Annotations[batchv1.JobCompletionIndexAnnotation]; indexed {
		w.expect(count(ownedOf[*corev1.Pod](w, j), func(other *corev1.Pod) bool {
			done := other.Status.Phase == corev1.PodSucceeded && !deleting(other) && strings.Contains(j.Status.CompletedIndexes, index)
			return other.Annotations[batchv1.JobCompletionIndexAnnotation] == index && (pods.Active(other) || done)
		}) == 1, j, "it runs index %s twice", index)
	}
}

// checkDaemonRemoval checks a step that takes away a node's last available pod.
func (w snapshot) checkDaemonRemoval(old *corev1.Pod) {
	set := ownerOf[*appsv1.DaemonSet](w, old)
	active, available, nodes := w.activePods(set), w.availableAfter(set.Spec.MinReadySeconds), w.daemonNodes(set.Spec.Template.Spec)
	if available(old) && pods.Active(old) && slices.Contains(nodes, w.node(old.Spec.NodeName)) && len(meantFor(old.Spec.NodeName, active)) == 0 {
		down := count(nodes, func(node *corev1.Node) bool { return !slices.ContainsFunc(meantFor(node.Name, active), available) })
		w.expect(down <= set.Spec.UpdateStrategy.RollingUpdate.MaxUnavailable.IntVal, set, "it leaves %d nodes unavailable", down)
	}
}

// A rolloutSize is what a Deployment's ReplicaSets ask for, and how many available pods that keeps.
type rolloutSize struct{ asked, kept int32 }

func (s *rolloutSize) add(w snapshot, set *appsv1.ReplicaSet) {
	if set != nil {
		s.asked += *set.Spec.Replicas
		s.kept += min(*set.Spec.Replicas, count(w.activePods(set), w.availableAfter(set.Spec.MinReadySeconds)))
	}
}

func (w snapshot) checkRollout(d *appsv1.Deployment, changes []store.Change) {
	var before, after rolloutSize
	desired, sets := *d.Spec.Replicas, ownedOf[*appsv1.ReplicaSet](w, d)
	rolling, created := !d.Spec.Paused, false
	for _, set := range sets {
		was := set
		if at := slices.IndexFunc(changes, func(c store.Change) bool { return c.UID == set.UID }); at >= 0 {
			was, _ = changes[at].Old.(*appsv1.ReplicaSet)
		}
		before.add(w, was)
		after.add(w, set)
		created = created || was == nil
		rescaled := was != nil && *was.Spec.Replicas > 0 && was.Annotations["deployment.kubernetes.io/desired-replicas"] != strconv.Itoa(int(desired))
		// A set that is being deleted keeps its pods whatever it is asked, and a new minReadySeconds counts from the next step.
		rolling = rolling && !rescaled && !deleting(set) && (was == nil || was.Spec.MinReadySeconds == set.Spec.MinReadySeconds)
	}
	limits := d.Spec.Strategy.RollingUpdate
	if limits == nil {
		for _, set := range sets {
			w.expect(!created || !slices.ContainsFunc(ownedOf[*corev1.Pod](w, set), unfinished), d, "it is recreated while %s has pods", set.Name)
		}
		return
	}
	surge, _ := intstr.GetScaledValueFromIntOrPercent(limits.MaxSurge, int(desired), true)
	spare, _ := intstr.GetScaledValueFromIntOrPercent(limits.MaxUnavailable, int(desired), false)
	w.expect(after.asked <= max(before.asked, desired+int32(surge)), d, "it surges from %d to %d pods, for %d", before.asked, after.asked, desired)
	w.expect(!rolling || after.kept >= min(before.kept, desired-int32(spare)), d, "it drops from %d to %d available pods, of %d", before.kept, after.kept, desired)
}
