package picture

import (
	"cmp"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/object/behavior"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/internal/object/revisions"
	"github.com/kubetick/kubetick/store"
)

func nodeLook(node *corev1.Node) look {
	l := look{place: node.Labels[corev1.LabelTopologyZone], state: serving, status: "NotReady"}
	if slices.ContainsFunc(node.Status.Conditions, func(c corev1.NodeCondition) bool {
		return c.Type == corev1.NodeReady && c.Status == corev1.ConditionTrue
	}) {
		l.status = "Ready"
	}
	if node.Spec.Unschedulable {
		l.state, l.status = cordoned, l.status+",SchedulingDisabled"
	}
	if behavior.IsDown(node) {
		l.state = lost
	}
	return l
}

func isDown(node state) bool { return node == gone || node == lost }

func unfinished(s state) bool { return s != gone && s != succeeded && s != failed }

func podState(pod *corev1.Pod, status string, nodeIsDown bool) state {
	switch {
	case pod.DeletionTimestamp != nil && !nodeIsDown && pods.Finished(pod) && len(pod.Finalizers) == 0:
		return terminating // It is removed next, and did not fail.
	case pod.Status.Phase == corev1.PodSucceeded:
		return succeeded
	case pod.Status.Phase == corev1.PodFailed:
		return failed
	case nodeIsDown:
		return lost
	case pod.DeletionTimestamp != nil:
		return terminating
	case pod.Spec.NodeName == "":
		return unscheduled
	case pods.Ready(pod):
		return serving
	case strings.Contains(status, "Err") || strings.HasSuffix(status, "BackOff"):
		return failing
	}
	return starting
}

// heldBy names the finalizers or the gates that a pod waits for, of which the journal says nothing.
func heldBy(pod *corev1.Pod) string {
	var what string
	var names []string
	switch {
	case pod.DeletionTimestamp != nil:
		what, names = "the finalizers ", pod.Finalizers
	case pod.Spec.NodeName == "":
		what = "the scheduling gates "
		for _, gate := range pod.Spec.SchedulingGates {
			names = append(names, gate.Name)
		}
	case pod.Status.Phase == corev1.PodRunning:
		what = "the readiness gates "
		for _, gate := range pod.Spec.ReadinessGates {
			if c := pods.Condition(pod, gate.ConditionType); c == nil || c.Status != corev1.ConditionTrue {
				names = append(names, string(gate.ConditionType))
			}
		}
	}
	if len(names) == 0 {
		return ""
	}
	return what + strings.Join(names, " and ")
}

func restartsOf(pod *corev1.Pod) (restarts int32) {
	for _, statuses := range [...][]corev1.ContainerStatus{pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses} {
		for i := range statuses {
			restarts += statuses[i].RestartCount
		}
	}
	return restarts
}

func (f follower) revisionOf(entry store.Entry, lane int) *revision {
	labels, counts := entry.Object.GetLabels(), &f.lanes[lane].counts
	hash := cmp.Or(labels[appsv1.DefaultDeploymentUniqueLabelKey], labels[appsv1.ControllerRevisionHashLabelKey])
	if entry.Controller == 0 || lane == overflowLane {
		hash = ""
	}
	if i := counts.shareOf(hash); i >= 0 {
		return counts.now.shares[i].revision
	}
	if hash == "" {
		return &revision{}
	}
	var images []string
	_, spec, _ := api.PodTemplate(entry.Object)
	for i := range spec.Containers {
		images = append(images, spec.Containers[i].Image)
	}
	return &revision{hash: hash, images: strings.Join(images, ", "), number: f.revisionNumber(entry, hash)}
}

func (f follower) revisionNumber(pod store.Entry, hash string) int64 {
	owner, found := f.server.Store().Get(pod.Controller)
	if !found {
		return 0
	}
	// A StatefulSet's pods carry their revision's whole name, and a DaemonSet's only its end.
	for _, name := range [...]string{hash, owner.Name + "-" + hash} {
		if saved, found := f.server.Store().Find(api.ControllerRevisions.Collection, pod.Namespace, name); found {
			return saved.Object.(*appsv1.ControllerRevision).Revision
		}
	}
	return revisions.Of(owner.Object)
}
