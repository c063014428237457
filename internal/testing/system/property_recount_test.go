package system_test

import (
	"fmt"
	"slices"
	"time"

	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/object/jobs"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/store"
)

// checkRecount checks what holds only once a cluster has settled.
func (w snapshot) checkRecount() {
	each(w, w.checkOwners)
	each(w, func(o *appsv1.ReplicaSet) {
		s := o.Status
		w.recountReplicas(o, *o.Spec.Replicas, o.Spec.MinReadySeconds, len(s.Conditions) > 0, s.Replicas, s.ReadyReplicas, s.AvailableReplicas)
	})
	each(w, func(o *corev1.ReplicationController) {
		s := o.Status
		w.recountReplicas(o, *o.Spec.Replicas, o.Spec.MinReadySeconds, len(s.Conditions) > 0, s.Replicas, s.ReadyReplicas, s.AvailableReplicas)
	})
	each(w, w.recountDeployment)
	each(w, w.recountStatefulSet)
	each(w, w.recountCronJob)
	each(w, w.recountBudget)
	each(w, w.recountQuota)
	each(w, w.recountService)
	each(w, w.checkVolume)
	each(w, w.checkNode)
	each(w, w.checkPod)
}

func (w snapshot) checkOwners(obj store.Object) {
	for _, ref := range obj.GetOwnerReferences() {
		exists := slices.ContainsFunc(w.objects, func(owner store.Object) bool { return owner.GetUID() == ref.UID })
		w.expect(exists || deleting(obj), obj, "it keeps its dead owner %s", ref.Name)
	}
	w.expect(obj.GetNamespace() == "" || named[*corev1.Namespace](w, "", obj.GetNamespace()) != nil, obj, "it outlives its namespace")
}

func (w snapshot) recountReplicas(set store.Object, wanted, minReadySeconds int32, refused bool, says ...int32) {
	active := w.activePods(set)
	w.expectCounts(set, says, int32(len(active)), count(active, pods.Ready), count(active, w.availableAfter(minReadySeconds)))
	w.expect(says[0] == wanted || deleting(set) || w.barred(set) || refused, set, "it has %d of %d pods", says[0], wanted)
}

func (w snapshot) recountDeployment(d *appsv1.Deployment) {
	var replicas, ready, available int32
	for _, set := range ownedOf[*appsv1.ReplicaSet](w, d) {
		replicas, ready, available = replicas+set.Status.Replicas, ready+set.Status.ReadyReplicas, available+set.Status.AvailableReplicas
	}
	s := d.Status
	w.expectCounts(d, []int32{s.Replicas, s.ReadyReplicas, s.AvailableReplicas, int32(s.ObservedGeneration)}, replicas, ready, available, int32(d.Generation))
}

func (w snapshot) recountStatefulSet(set *appsv1.StatefulSet) {
	if w.barred(set) {
		return
	}
	s, members := set.Status, ownedOf[*corev1.Pod](w, set)
	ready := func(pod *corev1.Pod) bool { return pod.Status.Phase == corev1.PodRunning && pods.Ready(pod) }
	updated := func(pod *corev1.Pod) bool {
		return !deleting(pod) && pod.Labels[appsv1.StatefulSetRevisionLabel] == s.UpdateRevision
	}
	w.expectCounts(set, []int32{s.Replicas, s.ReadyReplicas, s.UpdatedReplicas, int32(s.ObservedGeneration)},
		int32(len(members)), count(members, ready), count(members, updated), int32(set.Generation))
	// A set may notice up to one more period late that a pod is available.
	least := count(members, func(pod *corev1.Pod) bool { return ready(pod) && w.availableAfter(2*set.Spec.MinReadySeconds)(pod) })
	most := count(members, w.availableAfter(set.Spec.MinReadySeconds))
	w.expect(least <= s.AvailableReplicas && s.AvailableReplicas <= most, set, "it counts %d available, and a recount gives %d to %d", s.AvailableReplicas, least, most)
}

func (w snapshot) recountDaemonSet(set *appsv1.DaemonSet) {
	if deleting(set) || w.barred(set) {
		return
	}
	var scheduled, ready, available int32
	nodes := w.daemonNodes(set.Spec.Template.Spec)
	daemons := slices.DeleteFunc(ownedOf[*corev1.Pod](w, set), func(pod *corev1.Pod) bool { return deleting(pod) && pods.Finished(pod) })
	for _, node := range nodes {
		if here := meantFor(node.Name, daemons); len(here) > 0 {
			oldest := here[max(0, slices.IndexFunc(here, func(pod *corev1.Pod) bool { return pod.Spec.NodeName != "" })):][:1]
			scheduled, ready, available = scheduled+1, ready+count(oldest, pods.Ready), available+count(oldest, w.availableAfter(set.Spec.MinReadySeconds))
		}
	}
	s := set.Status
	w.expectCounts(set, []int32{s.DesiredNumberScheduled, s.CurrentNumberScheduled, s.NumberReady, s.NumberAvailable, int32(s.ObservedGeneration)},
		int32(len(nodes)), scheduled, ready, available, int32(set.Generation))
}

func (w snapshot) recountJob(j *batchv1.Job) {
	w.expect(deleting(j) || !w.expired(j), j, "it outlives its time to live")
	if jobs.Ending(j) == nil {
		active := w.activePods(j)
		stopping := count(ownedOf[*corev1.Pod](w, j), func(pod *corev1.Pod) bool { return deleting(pod) && unfinished(pod) })
		w.expectCounts(j, []int32{j.Status.Active, *j.Status.Ready, *j.Status.Terminating}, int32(len(active)), count(active, pods.Ready), stopping)
		w.expect(j.Status.Active <= *j.Spec.Parallelism || deleting(j), j, "it keeps %d pods", j.Status.Active)
	}
}

func (w snapshot) recountCronJob(cron *batchv1.CronJob) {
	for _, ref := range cron.Status.Active {
		j := named[*batchv1.Job](w, ref.Namespace, ref.Name)
		w.expect(j != nil && (jobs.Ending(j) == nil || !metav1.IsControlledBy(j, cron)), cron, "it lists %s as active", ref.Name)
	}
	kept := count(ownedOf[*batchv1.Job](w, cron), func(j *batchv1.Job) bool { return !deleting(j) && j.Status.CompletionTime != nil })
	w.expect(kept <= *cron.Spec.SuccessfulJobsHistoryLimit, cron, "it keeps %d successful Jobs", kept)
}

func (w snapshot) recountBudget(budget *policyv1.PodDisruptionBudget) {
	s, selected := budget.Status, w.podsWith(budget.Namespace, budget.Spec.Selector.MatchLabels)
	if s.Conditions[0].Reason == policyv1.SyncFailedReason {
		w.expect(s.DisruptionsAllowed == 0, budget, "it allows disruptions that it cannot count")
		return
	}
	up := count(selected, healthy)
	w.expectCounts(budget, []int32{s.CurrentHealthy, s.DisruptionsAllowed}, up, min(s.ExpectedPods, 1)*max(0, up-s.DesiredHealthy))
	if least := budget.Spec.MinAvailable; least != nil && least.StrVal == "" {
		w.expectCounts(budget, []int32{s.ExpectedPods, s.DesiredHealthy}, int32(len(selected)), least.IntVal)
	}
}

func (w snapshot) recountQuota(quota *corev1.ResourceQuota) {
	claims := where(w, func(claim *corev1.PersistentVolumeClaim) bool { return claim.Namespace == quota.Namespace })
	used := func(name corev1.ResourceName) int32 { return int32(quota.Status.Used.Name(name, "").Value()) }
	w.expectCounts(quota, []int32{used(corev1.ResourcePods), used(corev1.ResourcePersistentVolumeClaims)}, w.podsInQuota(quota.Namespace), int32(len(claims)))
}

func endpointLine(address string, ready bool) string { return fmt.Sprint(address, " ready=", ready) }

func (w snapshot) recountService(service *corev1.Service) {
	endpoints := named[*corev1.Endpoints](w, service.Namespace, service.Name) //nolint:staticcheck // Deprecated, and still written.
	// A deleted Service may lose its slices, and gets no new ones.
	if w.barred(service) || deleting(service) || service.Spec.Selector == nil && endpoints == nil {
		return
	}
	var inEndpoints, inSlices, all, staying []string
	for _, subset := range endpoints.Subsets {
		for i, address := range slices.Concat(subset.Addresses, subset.NotReadyAddresses) {
			inEndpoints = append(inEndpoints, endpointLine(address.IP, i < len(subset.Addresses)))
		}
	}
	each(w, func(slice *discoveryv1.EndpointSlice) {
		if slice.Namespace == service.Namespace && slice.Labels[discoveryv1.LabelServiceName] == service.Name && !deleting(slice) {
			for _, endpoint := range slice.Endpoints {
				inSlices = append(inSlices, endpointLine(endpoint.Addresses[0], *endpoint.Conditions.Ready))
			}
		}
	})
	if service.Spec.Selector == nil {
		require.ElementsMatch(w, inEndpoints, inSlices, "the mirror of %s", describe(service))
		return
	}
	for _, pod := range w.podsWith(service.Namespace, service.Spec.Selector) {
		if eager := service.Spec.PublishNotReadyAddresses; pod.Status.PodIP != "" && unfinished(pod) {
			line := endpointLine(pod.Status.PodIP, eager || healthy(pod))
			if eager || !deleting(pod) {
				staying = append(staying, line)
			}
			// A pod whose node is gone leaves its slice at the Service's next change.
			if eager || w.node(pod.Spec.NodeName) != nil || slices.Contains(inSlices, line) {
				all = append(all, line)
			}
		}
	}
	require.ElementsMatch(w, staying, inEndpoints, "the Endpoints of %s", describe(service))
	require.ElementsMatch(w, all, inSlices, "the slices of %s", describe(service))
}

// checkRequests checks that a Service is answered by one of its present pods, and by the same in a twin.
func (w snapshot) checkRequests(c, twin *kubetick.Cluster) {
	services := where(w, func(service *corev1.Service) bool { return service.Spec.Selector != nil && !w.barred(service) })
	// The proxy remembers its last route, so this ends where the next check begins.
	for _, service := range slices.Concat(services, services[:min(1, len(services))]) {
		reply, err := c.In(service.Namespace).Request(service.Name)
		same, _ := twin.In(service.Namespace).Request(service.Name)
		require.Equal(w, reply, same)
		if err == nil {
			pod := named[*corev1.Pod](w, reply.Namespace, reply.Pod)
			w.expect(pod != nil && hasLabels(pod, service.Spec.Selector) && (pods.Ready(pod) || service.Spec.PublishNotReadyAddresses), service, "%s answers", reply.Pod)
		}
	}
}

func (w snapshot) checkVolume(volume *corev1.PersistentVolume) {
	ref := volume.Spec.ClaimRef
	claim := named[*corev1.PersistentVolumeClaim](w, ref.Namespace, ref.Name)
	w.expect(claim != nil && claim.UID == ref.UID, volume, "it outlives its claim")
	w.expect(claim.Spec.VolumeName == volume.Name && claim.Status.Phase == corev1.ClaimBound && volume.Status.Phase == corev1.VolumeBound, volume, "it is half bound")
}

func (w snapshot) checkNode(node *corev1.Node) {
	tainted := func(key string) bool {
		return slices.ContainsFunc(node.Spec.Taints, func(t corev1.Taint) bool { return t.Key == key && t.Effect == corev1.TaintEffectNoSchedule })
	}
	lost := slices.ContainsFunc(node.Status.Conditions, func(c corev1.NodeCondition) bool {
		return c.Type == corev1.NodeReady && c.Status == corev1.ConditionUnknown
	})
	w.expect(tainted(corev1.TaintNodeUnschedulable) == node.Spec.Unschedulable && tainted(corev1.TaintNodeUnreachable) == lost, node, "its taints are %v", node.Spec.Taints)
}

func (w snapshot) checkPod(pod *corev1.Pod) {
	if !pods.Active(pod) {
		return
	}
	if node := w.node(pod.Spec.NodeName); node != nil {
		w.expect(!repels(node, &pod.Spec, corev1.TaintEffectNoExecute) || w.now.Sub(pod.CreationTimestamp.Time) < time.Second, pod, "it stays under a taint")
	}
	if ip := pod.Status.PodIP; ip != "" {
		w.expect(len(where(w, func(other *corev1.Pod) bool { return other.Status.PodIP == ip && unfinished(other) })) == 1, pod, "it shares %s", ip)
	}
	// A pod that asks only for room gets it, unless room is kept for a preemptor or another pod's rule is against it.
	plain := pod.Spec.Affinity == nil && pod.Spec.TopologySpreadConstraints == nil && claimOf(pod) == ""
	if pod.Spec.NodeName == "" && plain && where(w, func(other *corev1.Pod) bool {
		return other.Status.NominatedNodeName != "" || other.Spec.Affinity != nil && other.Spec.Affinity.PodAntiAffinity != nil
	}) == nil {
		each(w, func(node *corev1.Node) {
			w.expect(!welcomes(node, &pod.Spec) || !w.hasRoom(node, pod), pod, "it waits though it fits on %s", node.Name)
		})
	}
}
