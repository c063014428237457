package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/object/meaning"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/internal/object/revisions"
	"github.com/kubetick/kubetick/rollout"
	"github.com/kubetick/kubetick/store"
)

const unobserved = "its controller has yet to see its latest spec"

func (l *look) deployment(entry store.Entry, d *appsv1.Deployment) []hold {
	status, late := rollout.StatusOf(d)
	if status.Done {
		return nil
	}
	if d.Status.ObservedGeneration < d.Generation {
		return because(Controller, unobserved)
	}
	h := hold{text: progress(d.Status.UpdatedReplicas, d.Status.AvailableReplicas, *d.Spec.Replicas), cause: Controller}
	if old := d.Status.Replicas - d.Status.UpdatedReplicas; old > 0 {
		h.text += fmt.Sprintf(", %d old", old)
	}
	if late != nil {
		h.text = "exceeded its progress deadline: " + h.text
	}
	// Newest first, since the old sets mostly wait for the new one.
	h.on = l.children(entry.ID, api.ReplicaSets)
	slices.SortStableFunc(h.on, func(a, b store.Entry) int {
		return cmp.Compare(revisions.Of(b.Object), revisions.Of(a.Object))
	})
	if d.Spec.Strategy.Type == appsv1.RecreateDeploymentStrategyType && d.Status.UpdatedReplicas == 0 {
		h.via = l.emptying
	}
	if d.Spec.Paused && (d.Status.UpdatedReplicas < *d.Spec.Replicas || d.Status.Replicas > d.Status.UpdatedReplicas) {
		h.first = because(Paused, "the rollout is paused")
	} else if !slices.ContainsFunc(h.on, func(set store.Entry) bool {
		return revisions.SameTemplate(&set.Object.(*appsv1.ReplicaSet).Spec.Template, &d.Spec.Template)
	}) {
		if r := l.warning(entry.ID, meaning.CannotCreate); r != nil {
			h.first = refused("a replica set", r.Message())
		}
	}
	return []hold{h}
}

func progress(updated, available, wanted int32) string {
	return fmt.Sprintf("%d of %d pods up to date, %d available", updated, wanted, available)
}

// emptying reads a ReplicaSet for a Recreate, which waits until the old pods have gone.
func (l *look) emptying(set store.Entry) []hold {
	if holds := l.holds(set); holds != nil {
		return holds
	}
	left := l.livePods(set.ID)
	if !slices.ContainsFunc(left, func(pod store.Entry) bool { return pod.Object.GetDeletionTimestamp() != nil }) {
		return nil
	}
	return []hold{{text: "Recreate waits for its pods to go", cause: Terminating, on: left}}
}

// livePods returns a controller's pods, apart from those that have finished and are only kept to be looked at.
func (l *look) livePods(owner store.ID) []store.Entry {
	return slices.DeleteFunc(l.children(owner, api.Pods), func(e store.Entry) bool {
		return pods.Finished(e.Object.(*corev1.Pod)) && e.Object.GetDeletionTimestamp() == nil
	})
}

func (l *look) replicaSet(entry store.Entry, set *appsv1.ReplicaSet) []hold {
	var refusal string
	for _, c := range set.Status.Conditions {
		if c.Type == appsv1.ReplicaSetReplicaFailure {
			refusal = c.Message
		}
	}
	return l.replicas(entry, *set.Spec.Replicas, set.Status.ReadyReplicas, set.Status.AvailableReplicas, refusal)
}

// replicas leaves terminating pods out, since they are replaced at once.
func (l *look) replicas(entry store.Entry, wanted, ready, available int32, refusal string) []hold {
	if available >= wanted {
		return nil
	}
	active := slices.DeleteFunc(l.children(entry.ID, api.Pods), func(e store.Entry) bool { return !pods.Active(e.Object.(*corev1.Pod)) })
	h := hold{text: fmt.Sprintf("%d of %d pods available", available, wanted), cause: Controller, on: active}
	if missing := int(wanted) - len(active); missing > 0 && refusal != "" {
		h.first = refused(counted(missing, "pod"), refusal)
	} else {
		h.first = l.creation(entry.ID, missing, active)
	}
	h.last = warming(ready, available)
	return []hold{h}
}

func warming(ready, available int32) []hold {
	if ready <= available {
		return nil
	}
	return because(Starting, counted(int(ready-available), "pod")+" ready, but not yet for minReadySeconds")
}

// creation says why pods are missing, if the controller's last try was refused.
func (l *look) creation(owner store.ID, missing int, made []store.Entry) []hold {
	r := l.lastWord(owner, meaning.CannotCreate)
	if missing <= 0 || r == nil || l.madeSince(r, made) {
		return nil
	}
	return refused(counted(missing, "pod"), r.String())
}

// refused drops the start of a refusal, which names a pod that never came to be.
func refused(what, message string) []hold {
	if _, grounds, ok := strings.Cut(message, " is forbidden: "); ok {
		message = grounds
	}
	cause := Refused
	if strings.HasPrefix(message, "exceeded quota") || strings.HasPrefix(message, "failed quota") || strings.HasPrefix(message, "status unknown for quota") {
		cause = Quota
	} else if strings.HasPrefix(message, "error looking up service account") {
		cause = ServiceAccount
	}
	return because(cause, "cannot create "+what, message)
}

func (l *look) daemonSet(entry store.Entry, set *appsv1.DaemonSet) []hold {
	s := &set.Status
	if s.ObservedGeneration < set.Generation {
		return because(Controller, unobserved)
	}
	if s.UpdatedNumberScheduled >= s.DesiredNumberScheduled && s.NumberAvailable >= s.DesiredNumberScheduled {
		return nil
	}
	h := hold{text: progress(s.UpdatedNumberScheduled, s.NumberAvailable, s.DesiredNumberScheduled), cause: Controller, on: l.livePods(entry.ID)}
	missing := int(s.DesiredNumberScheduled - s.CurrentNumberScheduled)
	if update := set.Spec.UpdateStrategy.RollingUpdate; update != nil && rollout.Share(update.MaxSurge, s.DesiredNumberScheduled, true) > 0 {
		missing = int(s.DesiredNumberScheduled - s.UpdatedNumberScheduled) // A new pod comes before the old one goes.
	}
	h.first, h.last = l.creation(entry.ID, missing, h.on), warming(s.NumberReady, s.NumberAvailable)
	if old := int(s.CurrentNumberScheduled - s.UpdatedNumberScheduled); old > 0 && set.Spec.UpdateStrategy.Type == appsv1.OnDeleteDaemonSetStrategyType {
		h.last = append(h.last, onDelete(old)...)
	}
	h.on = append(h.on, l.failedPods(entry.ID)...) // Each holds its node until its back-off ends.
	return []hold{h}
}

func onDelete(old int) []hold {
	return because(OnDelete, "the update strategy is OnDelete, and nobody has deleted "+counted(old, "old pod"))
}

func (l *look) statefulSet(entry store.Entry, set *appsv1.StatefulSet) []hold {
	s, wanted := &set.Status, *set.Spec.Replicas
	if s.ObservedGeneration < set.Generation {
		return because(Controller, unobserved)
	}
	if s.Replicas == wanted && s.UpdatedReplicas >= wanted && s.AvailableReplicas >= wanted {
		return nil
	}
	h := hold{text: progress(s.UpdatedReplicas, s.AvailableReplicas, wanted), cause: Controller, on: l.livePods(entry.ID)}
	if s.Replicas > wanted {
		h.text += fmt.Sprintf(", %d too many", s.Replicas-wanted)
	}
	c := censusOf(set, h.on)
	missing, ordered := int(wanted)-len(h.on), set.Spec.PodManagementPolicy != appsv1.ParallelPodManagement
	if ordered && missing > 0 && c.unready > 0 {
		h.text += "; OrderedReady creates the next only when those before it are available"
	}
	h.first, h.last = l.creation(entry.ID, missing, h.on), warming(s.ReadyReplicas, s.AvailableReplicas)
	if set.Spec.UpdateStrategy.Type == appsv1.OnDeleteStatefulSetStrategyType && c.old > 0 {
		h.last = append(h.last, onDelete(c.old)...)
		return []hold{h}
	}
	if ordered && c.brokenOld != "" {
		h.last = append(h.last, because(OrderedReady, "OrderedReady does not replace the old pod "+c.brokenOld+" until it is ready or somebody deletes it")...)
	}
	if c.kept > 0 {
		h.last = append(h.last, because(Partition, fmt.Sprintf("partition %d keeps %s", c.partition, counted(c.kept, "old pod")))...)
	}
	return []hold{h}
}

// A census counts a StatefulSet's pods. Of the old ones, kept are below the partition, and brokenOld is one above it that is not ready.
type census struct {
	partition, unready, old, kept int
	brokenOld                     string
}

func censusOf(set *appsv1.StatefulSet, members []store.Entry) (c census) {
	if update := set.Spec.UpdateStrategy.RollingUpdate; update != nil && update.Partition != nil {
		c.partition = int(*update.Partition)
	}
	first := 0
	if set.Spec.Ordinals != nil {
		first = int(set.Spec.Ordinals.Start)
	}
	for _, member := range members {
		pod := member.Object.(*corev1.Pod)
		ready := pods.Ready(pod)
		if !ready {
			c.unready++
		}
		if pod.DeletionTimestamp != nil || pod.Labels[appsv1.StatefulSetRevisionLabel] == set.Status.UpdateRevision {
			continue
		}
		c.old++
		if ordinal, _ := strconv.Atoi(strings.TrimPrefix(pod.Name, set.Name+"-")); ordinal-first < c.partition {
			c.kept++
		} else if !ready && c.brokenOld == "" {
			c.brokenOld = pod.Name
		}
	}
	return c
}
