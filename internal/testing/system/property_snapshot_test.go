package system_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/store"
)

// A snapshot answers questions by looking at every object, with none of the cluster's indexes or running counts.
type snapshot struct {
	*testing.T
	objects []store.Object
	now     time.Time
}

func describe(obj store.Object) string {
	return fmt.Sprintf("%T %s/%s", obj, obj.GetNamespace(), obj.GetName())
}

// expect fails the test unless something holds of an object.
func (w snapshot) expect(holds bool, obj store.Object, format string, args ...any) {
	if !holds {
		w.Helper()
		w.Fatalf("%s: %s", describe(obj), fmt.Sprintf(format, args...))
	}
}

// expectCounts compares what an object says with a recount.
func (w snapshot) expectCounts(obj store.Object, says []int32, recount ...int32) {
	w.Helper()
	w.expect(slices.Equal(says, recount), obj, "it counts %v, and a recount gives %v", says, recount)
}

func where[T store.Object](w snapshot, test func(T) bool) (found []T) {
	for _, obj := range w.objects {
		if typed, ok := obj.(T); ok && test(typed) {
			found = append(found, typed)
		}
	}
	return found
}

func each[T store.Object](w snapshot, visit func(T)) {
	for _, obj := range where(w, func(T) bool { return true }) {
		visit(obj)
	}
}

func named[T store.Object](w snapshot, namespace, name string) (none T) {
	return append(where(w, func(obj T) bool { return obj.GetName() == name && obj.GetNamespace() == namespace }), none)[0]
}

func ownedOf[T store.Object](w snapshot, owner store.Object) []T {
	return where(w, func(obj T) bool { return metav1.IsControlledBy(obj, owner) })
}

func ownerOf[T store.Object](w snapshot, child store.Object) (none T) {
	return append(where(w, func(owner T) bool { return metav1.IsControlledBy(child, owner) }), none)[0]
}

func count[T any](items []T, test func(T) bool) (n int32) {
	for _, item := range items {
		if test(item) {
			n++
		}
	}
	return n
}

func deleting[T store.Object](obj T) bool { return obj.GetDeletionTimestamp() != nil }

func unfinished(pod *corev1.Pod) bool { return !pods.Finished(pod) }

func healthy(pod *corev1.Pod) bool { return !deleting(pod) && pods.Ready(pod) }

func hasLabels(obj store.Object, wanted map[string]string) bool {
	return labels.SelectorFromValidatedSet(wanted).Matches(labels.Set(obj.GetLabels()))
}

func (w snapshot) node(name string) *corev1.Node { return named[*corev1.Node](w, "", name) }

func (w snapshot) podsWith(namespace string, wanted map[string]string) []*corev1.Pod {
	return where(w, func(pod *corev1.Pod) bool { return pod.Namespace == namespace && hasLabels(pod, wanted) })
}

func (w snapshot) activePods(owner store.Object) []*corev1.Pod {
	return where(w, func(pod *corev1.Pod) bool { return pods.Active(pod) && metav1.IsControlledBy(pod, owner) })
}

func (w snapshot) availableAfter(minReadySeconds int32) func(*corev1.Pod) bool {
	return func(pod *corev1.Pod) bool {
		since, ready := pods.ReadySince(pod)
		return ready && w.now.Sub(since) >= pods.Seconds(minReadySeconds)
	}
}

// barred reports whether an object is in a deleted namespace, where it outlives its pods and may make nothing (namespace-order).
func (w snapshot) barred(obj store.Object) bool {
	namespace := named[*corev1.Namespace](w, "", obj.GetNamespace())
	return namespace != nil && deleting(namespace)
}

// inUse reports whether a claim has a pod that keeps it.
func (w snapshot) inUse(obj store.Object) bool {
	_, isClaim := obj.(*corev1.PersistentVolumeClaim)
	return isClaim && slices.ContainsFunc(w.podsWith(obj.GetNamespace(), nil), func(pod *corev1.Pod) bool { return claimOf(pod) == obj.GetName() })
}

func claimOf(pod *corev1.Pod) string {
	for _, volume := range pod.Spec.Volumes {
		if volume.PersistentVolumeClaim != nil {
			return volume.PersistentVolumeClaim.ClaimName
		}
	}
	return ""
}

// repels reports whether a node has a taint of one of the effects that a pod does not tolerate.
func repels(node *corev1.Node, pod *corev1.PodSpec, effects ...corev1.TaintEffect) bool {
	return slices.ContainsFunc(node.Spec.Taints, func(t corev1.Taint) bool {
		return slices.Contains(effects, t.Effect) && !pods.Tolerated(pod.Tolerations, &t)
	})
}

func welcomes(node *corev1.Node, pod *corev1.PodSpec) bool {
	return hasLabels(node, pod.NodeSelector) && !repels(node, pod, corev1.TaintEffectNoSchedule, corev1.TaintEffectNoExecute)
}

// hasRoom reports whether a pod fits beside the others on a node. Only a pod's first container asks for CPU.
func (w snapshot) hasRoom(node *corev1.Node, pod *corev1.Pod) bool {
	cpu := func(pod *corev1.Pod) int64 { return pod.Spec.Containers[0].Resources.Requests.Cpu().MilliValue() }
	others, asked := where(w, func(other *corev1.Pod) bool {
		return other.Spec.NodeName == node.Name && other != pod && unfinished(other)
	}), cpu(pod)
	for _, other := range others {
		asked += cpu(other)
	}
	return int64(len(others)) < node.Status.Allocatable.Pods().Value() && (cpu(pod) == 0 || asked <= node.Status.Allocatable.Cpu().MilliValue())
}

// podsInQuota leaves out those that have been stopping for twice their grace period.
func (w snapshot) podsInQuota(namespace string) int32 {
	return count(w.podsWith(namespace, nil), func(pod *corev1.Pod) bool {
		return unfinished(pod) && (!deleting(pod) || w.now.Before(pod.DeletionTimestamp.Add(pods.Seconds(*pod.DeletionGracePeriodSeconds))))
	})
}

// daemonNodes returns the nodes that should run a DaemonSet's pod, which tolerates cordons and lost nodes.
func (w snapshot) daemonNodes(template corev1.PodSpec) []*corev1.Node {
	template.Tolerations = []corev1.Toleration{
		{Key: corev1.TaintNodeUnschedulable, Operator: corev1.TolerationOpExists},
		{Key: corev1.TaintNodeUnreachable, Operator: corev1.TolerationOpExists, Effect: corev1.TaintEffectNoExecute},
		{Key: corev1.TaintNodeNotReady, Operator: corev1.TolerationOpExists, Effect: corev1.TaintEffectNoExecute},
	}
	return where(w, func(node *corev1.Node) bool { return welcomes(node, &template) })
}

// meantFor picks the daemon pods that are on a node, or are tied to it.
func meantFor(node string, daemons []*corev1.Pod) []*corev1.Pod {
	return slices.DeleteFunc(slices.Clone(daemons), func(pod *corev1.Pod) bool { return daemonNode(pod) != node })
}

func daemonNode(pod *corev1.Pod) string {
	if affinity := pod.Spec.Affinity; pod.Spec.NodeName == "" && affinity != nil && affinity.NodeAffinity != nil {
		return affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution.NodeSelectorTerms[0].MatchFields[0].Values[0]
	}
	return pod.Spec.NodeName
}
