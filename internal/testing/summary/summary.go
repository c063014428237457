// Package summary writes objects as the recordings of real Kubernetes do: one
// line each, with generated names made comparable.
package summary

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/internal/object/revisions"
	"github.com/kubetick/kubetick/store"
)

// Kinds lists what a recording observes, in its order, by names that kubectl takes too.
var Kinds = []string{"deployment", "replicaset", "replicationcontroller", "daemonset", "statefulset", "cronjob", "job", "hpa", "pdb", "pvc", "pod"}

const replicaFacts = "spec.replicas replicas readyReplicas availableReplicas"

var facts = map[string]string{
	"deployment":            replicaFacts + " updatedReplicas unavailableReplicas",
	"replicaset":            replicaFacts,
	"replicationcontroller": replicaFacts,
	"daemonset":             "desiredNumberScheduled currentNumberScheduled updatedNumberScheduled numberReady numberAvailable numberMisscheduled",
	"statefulset":           replicaFacts + " currentReplicas updatedReplicas currentRevision updateRevision",
	"cronjob":               "active",
	"job":                   "active ready terminating succeeded failed completedIndexes failedIndexes",
	"hpa":                   "currentReplicas desiredReplicas",
	"pdb":                   "expectedPods currentHealthy desiredHealthy disruptionsAllowed",
	"pvc":                   "phase",
}

// Line describes a typed object of one of [Kinds]. Fields that are zero are left out.
func Line(kind string, obj store.Object) string {
	words := []string{kind, strings.TrimPrefix(obj.GetNamespace()+"/", "default/") + obj.GetName()}
	owner := metav1.GetControllerOfNoCopy(obj)
	if owner != nil {
		words = append(words, "owner="+owner.Kind)
	}
	if revision := obj.GetAnnotations()[revisions.Key]; revision != "" {
		words = append(words, "revision="+revision)
	}
	if obj.GetDeletionTimestamp() != nil {
		words = append(words, "deleting")
	}
	if pod, ok := obj.(*corev1.Pod); ok {
		return strings.Join(append(words, podWords(pod, owner != nil && owner.Kind == "DaemonSet")...), " ")
	}
	return strings.Join(append(words, statusWords(kind, obj)...), " ")
}

func statusWords(kind string, obj store.Object) (words []string) {
	content, _ := runtime.DefaultUnstructuredConverter.ToUnstructured(obj)
	status, _, _ := unstructured.NestedMap(content, "status")
	for fact := range strings.FieldsSeq(facts[kind]) {
		value := status[fact]
		if list, ok := value.([]any); ok {
			value = len(list)
		}
		if fact == "spec.replicas" {
			value, _, _ = unstructured.NestedInt64(content, "spec", "replicas")
		} else if text := fmt.Sprint(value); value == nil || text == "0" && !strings.HasSuffix(fact, "Indexes") || text == "" {
			continue
		}
		words = append(words, fmt.Sprintf("%s=%v", fact, value))
	}
	conditions, _ := status["conditions"].([]any)
	first := len(words)
	for _, item := range conditions {
		c, _ := item.(map[string]any)
		reason, _ := c["reason"].(string)
		words = append(words, fmt.Sprintf("%s=%s/%s", c["type"], c["status"], reason))
	}
	slices.Sort(words[first:])
	return words
}

func podWords(pod *corev1.Pod, daemon bool) []string {
	words := []string{pod.Spec.Containers[0].Image, string(pod.Status.Phase), "unready"}
	if pods.Ready(pod) {
		words[2] = "ready"
	}
	if pod.Spec.NodeName == "" {
		words = append(words, "unbound")
	} else if daemon {
		words = append(words, "node="+pod.Spec.NodeName)
	}
	if statuses := pod.Status.ContainerStatuses; len(statuses) > 0 {
		if waiting := statuses[0].State.Waiting; waiting != nil {
			words = append(words, strings.Replace(waiting.Reason, "ErrImagePull", "ImagePullBackOff", 1))
		} else if ended := statuses[0].State.Terminated; ended != nil {
			words = append(words, ended.Reason)
		}
		if statuses[0].RestartCount > 0 {
			words = append(words, fmt.Sprintf("restarts=%d", statuses[0].RestartCount))
		}
	}
	for _, c := range pod.Status.Conditions {
		if c.Type == corev1.PodScheduled && c.Status == corev1.ConditionFalse || c.Type == corev1.DisruptionTarget && c.Status == corev1.ConditionTrue {
			words = append(words, c.Reason)
		}
	}
	return words
}

// Event describes an Event.
func Event(e *corev1.Event) string {
	return fmt.Sprintf("%s %s %s: %s", e.InvolvedObject.Name, e.Type, e.Reason, e.Message)
}

// Tally sorts lines, and writes those that repeat once with their count.
func Tally(lines []string) (tallied []string) {
	lines = slices.Sorted(slices.Values(lines))
	for i, n := 0, 1; i < len(lines); i, n = i+n, 1 {
		for i+n < len(lines) && lines[i+n] == lines[i] {
			n++
		}
		tallied = append(tallied, strings.TrimSuffix(fmt.Sprintf("%s x%d", lines[i], n), " x1"))
	}
	return tallied
}
