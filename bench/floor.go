package main

import (
	"strconv"

	"github.com/google/btree"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// floor is the bare cost of storing pods: four versions of each (created, bound, running, ready)
// written to one B-tree by shallow copy, with no index, watch, validation or scheduling.
func floor(pods int) []peer {
	return []peer{{"floor", func(*round) func(int) {
		tree := btree.NewG(32, func(a, b keyedPod) bool { return a.key < b.key })
		return func(int) { storePods(tree, pods) }
	}}}
}

type keyedPod struct {
	key string
	pod *corev1.Pod
}

func storePods(tree *btree.BTreeG[keyedPod], pods int) {
	template := &corev1.Pod{Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "app", Image: "web:1"}}}}
	for i := range pods {
		scattered := uint64(uint32(i) * 2654435761)
		item := keyedPod{"default/web-7d4b9c8f6d-" + strconv.FormatUint(scattered, 36), template}
		for version := range 4 {
			pod := *item.pod
			pod.ResourceVersion = strconv.Itoa(4*i + version)
			fillVersion(&pod, version, item.key, scattered)
			item.pod = &pod
			tree.ReplaceOrInsert(item)
		}
	}
}

func fillVersion(pod *corev1.Pod, version int, key string, n uint64) {
	status, now := &pod.Status, metav1.Unix(946684800, 0)
	conditions := func(ready corev1.ConditionStatus) []corev1.PodCondition {
		return []corev1.PodCondition{
			{Type: corev1.PodReadyToStartContainers, Status: corev1.ConditionTrue, LastTransitionTime: now},
			{Type: corev1.PodInitialized, Status: corev1.ConditionTrue, LastTransitionTime: now},
			{Type: corev1.PodReady, Status: ready, LastTransitionTime: now},
			{Type: corev1.ContainersReady, Status: ready, LastTransitionTime: now},
			{Type: corev1.PodScheduled, Status: corev1.ConditionTrue, LastTransitionTime: now},
		}
	}
	switch version {
	case 0:
		pod.Name, pod.UID = key[len("default/"):], types.UID("0b1e3c1e-0000-4000-8000-000"+strconv.FormatUint(n|1<<32, 16))
		pod.CreationTimestamp, status.Phase = now, corev1.PodPending
	case 1:
		pod.Spec.NodeName = "node-1"
		status.Conditions = []corev1.PodCondition{{Type: corev1.PodScheduled, Status: corev1.ConditionTrue, LastTransitionTime: now}}
	case 2:
		started := now
		status.Phase, status.PodIP, status.StartTime = corev1.PodRunning, strconv.FormatUint(n, 10), &started
		status.PodIPs, status.Conditions = []corev1.PodIP{{IP: status.PodIP}}, conditions(corev1.ConditionFalse)
		status.ContainerStatuses = []corev1.ContainerStatus{{Name: "app", State: corev1.ContainerState{Running: &corev1.ContainerStateRunning{StartedAt: now}}}}
	default:
		container := status.ContainerStatuses[0]
		container.Ready = true
		status.Conditions, status.ContainerStatuses = conditions(corev1.ConditionTrue), []corev1.ContainerStatus{container}
	}
}
