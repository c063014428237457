package api

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/internal/object/behavior"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/internal/state/equal"
	"github.com/kubetick/kubetick/store"
)

const restartedAt = "kubectl.kubernetes.io/restartedAt"

// describeEdits names the changes that kubectl's verbs make. It quotes no field that may hold a secret.
func describeEdits(old, obj store.Object) string {
	var edits []string
	was, is := knobsOf(old), knobsOf(obj)
	for i := range min(len(was), len(is)) {
		if was[i] != is[i] {
			edits = append(edits, is[i].name+" from "+was[i].value+" to "+is[i].value)
		}
	}
	oldMeta, oldSpec, _ := PodTemplate(old)
	meta, spec, path := PodTemplate(obj)
	if oldSpec == nil || spec == nil {
		return strings.Join(edits, ", ")
	}
	images := append(imageEdits(oldSpec.InitContainers, spec.InitContainers), imageEdits(oldSpec.Containers, spec.Containers)...)
	if path == "" {
		edits = inPlaceEdits(oldSpec, spec)
	}
	switch {
	case images != nil || path == "":
		edits = append(edits, images...)
	case oldMeta.Annotations[restartedAt] != meta.Annotations[restartedAt]:
		edits = append(edits, "a restart of its pods")
	case !equal.Labels(oldMeta.Labels, meta.Labels) || !equal.Labels(oldMeta.Annotations, meta.Annotations) || !equal.Deep(oldSpec, spec):
		edits = append(edits, "a change to its pod template")
	}
	return strings.Join(edits, ", ")
}

func imageEdits(old, containers []corev1.Container) (edits []string) {
	for i := range min(len(old), len(containers)) {
		if was, is := &old[i], &containers[i]; was.Name == is.Name && was.Image != is.Image {
			edits = append(edits, fmt.Sprintf("image of %s from %s to %s", is.Name, was.Image, is.Image))
		}
	}
	return edits
}

// inPlaceEdits names what a pod's subresources resize and ephemeralcontainers have changed.
func inPlaceEdits(old, spec *corev1.PodSpec) (edits []string) {
	was := slices.Concat(old.InitContainers, old.Containers)
	for i, c := range slices.Concat(spec.InitContainers, spec.Containers) {
		if i < len(was) && !pods.SameResources(&c.Resources, &was[i].Resources) {
			edits = append(edits, "new resources for "+c.Name)
		}
	}
	if len(spec.EphemeralContainers) > len(old.EphemeralContainers) {
		edits = append(edits, "a new ephemeral container")
	}
	return edits
}

type knob struct{ name, value string }

func countKnob(name string, value *int32) knob {
	return knob{name, strconv.Itoa(int(ptr.Deref(value, 0)))}
}

func switchKnob(name string, on bool) knob { return knob{name, strconv.FormatBool(on)} }

func knobsOf(obj store.Object) []knob {
	switch o := obj.(type) {
	case *appsv1.Deployment:
		return []knob{countKnob("replicas", o.Spec.Replicas), switchKnob("paused", o.Spec.Paused)}
	case *appsv1.ReplicaSet:
		return []knob{countKnob("replicas", o.Spec.Replicas)}
	case *appsv1.StatefulSet:
		return []knob{countKnob("replicas", o.Spec.Replicas)}
	case *corev1.ReplicationController:
		return []knob{countKnob("replicas", o.Spec.Replicas)}
	case *batchv1.Job:
		return []knob{countKnob("parallelism", o.Spec.Parallelism), switchKnob("suspend", ptr.Deref(o.Spec.Suspend, false))}
	case *batchv1.CronJob:
		return []knob{{"schedule", o.Spec.Schedule}, switchKnob("suspend", ptr.Deref(o.Spec.Suspend, false))}
	case *corev1.Node:
		var taints []string
		for _, taint := range o.Spec.Taints {
			taints = append(taints, taint.ToString())
		}
		return []knob{switchKnob("unschedulable", o.Spec.Unschedulable), {"taints", fmt.Sprint(taints)}, switchKnob("down", behavior.IsDown(o))}
	default:
		return nil
	}
}
