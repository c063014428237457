package explain

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/object/meaning"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

// pod leaves the pod's own name and its counts out of every text, so that like pods fold.
func (l *look) pod(entry store.Entry, pod *corev1.Pod) []hold {
	owner := metav1.GetControllerOfNoCopy(pod)
	mustEnd := owner != nil && owner.Kind == api.Jobs.Kind
	switch {
	case pod.Status.Phase == corev1.PodFailed:
		l.noteRules(pod)
		return failedPod(pod)
	case pod.Status.Phase == corev1.PodSucceeded:
		return nil
	case pods.Ready(pod) && !mustEnd:
		return unresized(pod)
	case pod.Spec.NodeName == "":
		return l.unscheduled(entry.ID, pod)
	case pod.Status.Phase == corev1.PodPending && pod.Status.Reason != "": // Its kubelet has rejected it.
		return because(Failed, "rejected by its kubelet", pod.Status.Reason, pod.Status.Message)
	}
	if down := l.downNode(pod); down != nil {
		return down
	}
	if holds := l.awaitedVolume(entry); holds != nil {
		return holds
	}
	l.noteRules(pod)
	if holds := l.containers(entry.ID, pod); holds != nil {
		return holds
	}
	if ready := pods.Condition(pod, corev1.PodReady); mustEnd && pod.Status.Phase == corev1.PodRunning {
		return because(Running, "Running")
	} else if ready != nil && ready.Reason == "ReadinessGatesNotReady" {
		return because(ReadinessGate, "not ready", ready.Message)
	}
	if c := pods.Condition(pod, corev1.PodReadyToStartContainers); c != nil && c.Status == corev1.ConditionFalse && mountsConfig(pod) {
		if r := l.warning(entry.ID, meaning.CannotMount); r != nil {
			return because(Config, "ContainerCreating", r.Message())
		}
	}
	if hasPostStart(pod) {
		return because(Starting, "starting, which waits for its postStart hook")
	}
	return because(Starting, "starting")
}

func hasPostStart(pod *corev1.Pod) bool {
	return slices.ContainsFunc(pod.Spec.Containers, func(c corev1.Container) bool { return c.Lifecycle != nil && c.Lifecycle.PostStart != nil })
}

func unresized(pod *corev1.Pod) []hold {
	for _, kind := range [...]corev1.PodConditionType{corev1.PodResizePending, corev1.PodResizeInProgress} {
		if c := pods.Condition(pod, kind); c != nil {
			return because(Resize, "not resized", c.Reason, c.Message)
		}
	}
	return nil
}

func mountsConfig(pod *corev1.Pod) bool {
	return slices.ContainsFunc(pod.Spec.Volumes, func(v corev1.Volume) bool {
		return v.ConfigMap != nil || v.Secret != nil || v.Projected != nil && !strings.HasPrefix(v.Name, "kube-api-access-")
	})
}

const overLimit = "it uses more memory than its limit"

func failedPod(pod *corev1.Pod) []hold {
	if c := pods.Condition(pod, corev1.DisruptionTarget); c != nil && c.Status == corev1.ConditionTrue {
		return because(Failed, "Failed", c.Reason)
	}
	for _, c := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
		if end := c.State.Terminated; end != nil && end.ExitCode != 0 && pod.Status.Reason == "" {
			if end.Reason == "OOMKilled" {
				return because(Crash, "Failed: container "+c.Name+" was OOMKilled", overLimit)
			}
			return because(Crash, fmt.Sprintf("Failed: container %s exited with code %d", c.Name, end.ExitCode))
		}
	}
	return because(Failed, "Failed", pod.Status.Reason, pod.Status.Message)
}

// containers prefers what is wrong with any container to one that is only not ready yet.
func (l *look) containers(id store.ID, pod *corev1.Pod) (unready []hold) {
	for _, part := range []struct {
		specs    []corev1.Container
		statuses []corev1.ContainerStatus
		init     bool
	}{{pod.Spec.InitContainers, pod.Status.InitContainerStatuses, true}, {pod.Spec.Containers, pod.Status.ContainerStatuses, false}} {
		for i := range part.specs {
			spec := &part.specs[i]
			at := slices.IndexFunc(part.statuses, func(s corev1.ContainerStatus) bool { return s.Name == spec.Name })
			if at < 0 {
				continue
			}
			status := &part.statuses[at]
			if holds := l.broken(id, spec, status, restartsAfter(pod, spec, status, part.init)); holds != nil {
				return holds
			}
			if unready == nil && status.State.Running != nil && !status.Ready {
				unready = notReady(spec, status, part.init)
			}
		}
	}
	return unready
}

func notReady(spec *corev1.Container, status *corev1.ContainerStatus, init bool) []hold {
	switch name := "container " + spec.Name; {
	case init && !pods.Sidecar(spec):
		return because(Starting, "init "+name+" has not finished")
	case spec.StartupProbe != nil && (status.Started == nil || !*status.Started):
		return failsProbe(spec, "startup", spec.StartupProbe)
	case spec.ReadinessProbe != nil:
		return failsProbe(spec, "readiness", spec.ReadinessProbe)
	default:
		return because(Starting, name+" runs but is not ready")
	}
}

func failsProbe(spec *corev1.Container, kind string, probe *corev1.Probe) []hold {
	text := "container " + spec.Name + " runs but does not pass its " + kind + " probe"
	if port := pods.MissingPort(spec, probe); port != "" {
		return because(Probe, text, fmt.Sprintf("it has no port named %q", port))
	}
	return because(Probe, text)
}

// restartsAfter returns the exit that a container has been, or is about to be, restarted after.
func restartsAfter(pod *corev1.Pod, spec *corev1.Container, status *corev1.ContainerStatus, init bool) *corev1.ContainerStateTerminated {
	switch end, policy := status.State.Terminated, pod.Spec.RestartPolicy; {
	case end == nil:
		return status.LastTerminationState.Terminated
	case pods.Sidecar(spec), !init && policy == corev1.RestartPolicyAlways, end.ExitCode != 0 && policy != corev1.RestartPolicyNever:
		return end
	default:
		return nil
	}
}

func (l *look) broken(id store.ID, spec *corev1.Container, status *corev1.ContainerStatus, last *corev1.ContainerStateTerminated) []hold {
	if waiting, waits := status.State.Waiting, "container "+spec.Name+" waits"; waiting != nil {
		switch waiting.Reason {
		case "ErrImagePull", "ImagePullBackOff":
			return because(Image, waits, waiting.Reason, fmt.Sprintf("image %q cannot be pulled", spec.Image))
		case "InvalidImageName":
			return because(Image, waits, waiting.Reason, fmt.Sprintf("%q is not the name of an image", spec.Image))
		case "ErrImageNeverPull":
			return because(Image, waits, waiting.Reason, fmt.Sprintf("imagePullPolicy is Never, and the node does not have the image %q", spec.Image))
		case "CreateContainerConfigError":
			message, _, _ := strings.Cut(waiting.Message, " (pod: ")
			return because(Config, waits, waiting.Reason, message)
		}
	}
	// A container that has outlasted its previous run has got over whatever ended that.
	if run := status.State.Running; last == nil || run != nil && l.Server.Stamp().Sub(run.StartedAt.Time) > last.FinishedAt.Sub(last.StartedAt.Time) {
		return nil
	}
	if last.Reason == "OOMKilled" {
		return because(Crash, "restarting: container "+spec.Name+" was OOMKilled", overLimit)
	}
	if spec.LivenessProbe != nil || spec.StartupProbe != nil || spec.Lifecycle != nil {
		if killed := l.warning(id, meaning.FailsProbe); isAbout(killed, spec, last) {
			return because(Probe, "restarting", killed.Message())
		}
		if isAbout(l.warning(id, meaning.FailsHook), spec, last) {
			return because(Crash, "restarting: the postStart hook of container "+spec.Name+" fails")
		}
	}
	return because(Crash, fmt.Sprintf("restarting: container %s exited with code %d", spec.Name, last.ExitCode))
}

// isAbout reports whether a kill was of one run of a container.
func isAbout(kill *journal.Record, spec *corev1.Container, run *corev1.ContainerStateTerminated) bool {
	if kill == nil || kill.Time().Before(run.StartedAt.Time) {
		return false
	}
	text, _ := kill.Particulars()
	container, _, _ := strings.Cut(text, " ")
	return container == spec.Name
}
