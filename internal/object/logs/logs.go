// Package logs works out a container's log from its pod's spec and status. Nothing is stored, so pods pay nothing for it.
package logs

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/internal/object/command"
	"github.com/kubetick/kubetick/internal/object/pods"
)

// Validate refuses the options that Kubernetes refuses.
func Validate(pod string, o *corev1.PodLogOptions) error {
	var errs field.ErrorList
	atLeast := func(name string, value *int64, least int64, detail string) {
		if value != nil && *value < least {
			errs = append(errs, field.Invalid(field.NewPath(name), *value, detail))
		}
	}
	atLeast("tailLines", o.TailLines, 0, "must be greater than or equal to 0")
	atLeast("limitBytes", o.LimitBytes, 1, "must be greater than 0")
	atLeast("sinceSeconds", o.SinceSeconds, 1, "must be greater than 0")
	if o.SinceSeconds != nil && o.SinceTime != nil {
		errs = append(errs, field.Forbidden(field.NewPath(""), "at most one of `sinceTime` or `sinceSeconds` may be specified"))
	}
	if len(errs) > 0 {
		return apierrors.NewInvalid(schema.GroupKind{Kind: "PodLogOptions"}, pod, errs)
	}
	return nil
}

// Container returns the container of a name. The name may be empty if the pod has one regular container.
func Container(pod *corev1.Pod, name string) (*corev1.Container, error) {
	if name == "" && len(pod.Spec.Containers) == 1 {
		return &pod.Spec.Containers[0], nil
	}
	all := slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers)
	for _, c := range pod.Spec.EphemeralContainers {
		all = append(all, corev1.Container(c.EphemeralContainerCommon))
	}
	var names []string
	for i := range all {
		if all[i].Name == name {
			return &all[i], nil
		}
		names = append(names, all[i].Name)
	}
	if name == "" {
		return nil, refuse("a container name must be specified for pod %s, choose one of: %s", pod.Name, names)
	}
	return nil, refuse("container %s is not valid for pod %s", name, pod.Name)
}

func refuse(format string, values ...any) error {
	return apierrors.NewBadRequest(fmt.Sprintf(format, values...))
}

// A Run is one run of a container.
type Run struct {
	// Restarts is the number of runs before it.
	Restarts int32
	// Ended is zero while it runs.
	Started, Ended time.Time
}

func statusOf(pod *corev1.Pod, container string) *corev1.ContainerStatus {
	for _, status := range slices.Concat(pod.Status.ContainerStatuses, pod.Status.InitContainerStatuses, pod.Status.EphemeralContainerStatuses) {
		if status.Name == container {
			return &status
		}
	}
	return nil
}

// RunOf returns a container's latest run or, for previous, the one in its last state.
// For a container that waits to restart, those are the same.
func RunOf(pod *corev1.Pod, container string, previous bool) (Run, error) {
	status := statusOf(pod, container)
	if status == nil {
		return Run{}, refuse("container %q in pod %q is not available", container, pod.Name)
	}
	state, last := status.State, status.LastTerminationState.Terminated
	ended := func(t *corev1.ContainerStateTerminated, restarts int32) (Run, error) {
		if t.StartedAt.IsZero() {
			return Run{}, refuse("container %q in pod %q is terminated", container, pod.Name)
		}
		return Run{max(restarts, 0), t.StartedAt.Time, cmp.Or(t.FinishedAt, t.StartedAt).Time}, nil
	}
	switch {
	case previous && last == nil:
		return Run{}, refuse("previous terminated container %q in pod %q not found", container, pod.Name)
	case previous && (state.Running != nil || state.Terminated != nil):
		return ended(last, status.RestartCount-1)
	case state.Running != nil:
		return Run{Restarts: status.RestartCount, Started: state.Running.StartedAt.Time}, nil
	case state.Terminated != nil && (last == nil || !state.Terminated.StartedAt.IsZero()):
		return ended(state.Terminated, status.RestartCount)
	case last != nil:
		return ended(last, status.RestartCount)
	case state.Waiting == nil:
		return Run{}, refuse("container %q in pod %q is waiting to start - no logs yet", container, pod.Name)
	}
	reason := state.Waiting.Reason
	switch reason {
	case "ErrImagePull":
		reason = "image can't be pulled"
	case "ImagePullBackOff":
		reason = "trying and failing to pull image"
	}
	return Run{}, refuse("container %q in pod %q is waiting to start: %s", container, pod.Name, reason)
}

// A Log is what is left to read of one run's log.
type Log struct {
	Run
	container  string
	process    command.Process
	text       *string
	window     command.Window
	bytesLeft  int64
	timestamps bool
}

// Open returns the log of a run. If text is not nil, it stands for all that the command prints.
func Open(pod *corev1.Pod, c *corev1.Container, run Run, text *string, o *corev1.PodLogOptions, now time.Time) *Log {
	l := &Log{
		Run: run, container: c.Name, text: text, timestamps: o.Timestamps, bytesLeft: ptr.Deref(o.LimitBytes, math.MaxInt64),
		process: command.Process{Command: c.Command, Args: c.Args, Env: command.Environment(pod, c), Started: run.Started},
		window:  command.Window{Lines: int(min(ptr.Deref(o.TailLines, command.MaxLines), command.MaxLines))},
	}
	if o.SinceTime != nil {
		l.window.Since = o.SinceTime.Time
	} else if o.SinceSeconds != nil {
		l.window.Since = now.Add(-pods.Seconds(*o.SinceSeconds))
	}
	return l
}

// Observe looks in a later state of the pod for the end of the run.
func (l *Log) Observe(pod *corev1.Pod) {
	for _, previous := range []bool{false, true} {
		if run, err := RunOf(pod, l.container, previous); err == nil && l.Ended.IsZero() && run.Restarts == l.Restarts {
			l.Ended = run.Ended
		}
	}
}

// Next returns what has been printed by now and not yet returned, and whether more may follow.
func (l *Log) Next(now time.Time) (printed []byte, more bool) {
	l.window.Until = cmp.Or(l.Ended, now)
	var out bytes.Buffer
	for _, line := range l.lines() {
		if l.timestamps {
			out.WriteString(line.At.UTC().Format("2006-01-02T15:04:05.000000000Z "))
		}
		out.WriteString(line.Text)
	}
	if next := l.window.Until.Add(time.Nanosecond); next.After(l.window.Since) {
		l.window.Since = next
	}
	l.window.Lines = command.MaxLines
	size := min(int64(out.Len()), l.bytesLeft)
	l.bytesLeft -= size
	return out.Bytes()[:size], l.Ended.IsZero() && l.bytesLeft > 0
}

func (l *Log) lines() (lines []command.Line) {
	switch {
	case l.window.Since.After(l.window.Until):
		return nil
	case l.text == nil:
		return l.process.Log(l.window)
	}
	for line := range strings.Lines(*l.text) {
		lines = append(lines, command.Line{At: l.Started, Text: strings.TrimSuffix(line, "\n") + "\n"})
	}
	return l.window.Cut(lines)
}
