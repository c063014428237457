package standin

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubetick/kubetick/internal/object/behavior"
)

const (
	// never is short enough to be added to a time.
	never                     = 100 * 365 * 24 * time.Hour
	firstBackOff, lastBackOff = 10 * time.Second, 5 * time.Minute
	killed, terminated        = 137, 143
)

// A life is how a pod's containers behave.
type life struct {
	startAfter, readyAfter, runFor, stopAfter time.Duration
	exitCode                                  int32
	unpullable, restarts                      bool
}

var (
	shellPrefix = regexp.MustCompile(`^\S*sh -\w*c `)
	separator   = regexp.MustCompile(`;|&&|\n`)
	plainStep   = regexp.MustCompile(`^(?:sleep (\d+)|exit (\d+)|date|echo\b[^|&]*)$`)
)

// readCommand returns how long a command of plain steps runs, and its exit code.
func readCommand(c corev1.Container) (runFor time.Duration, exitCode int, plain bool) {
	for _, step := range separator.Split(shellPrefix.ReplaceAllString(strings.Join(slices.Concat(c.Command, c.Args), " "), ""), -1) {
		if step = strings.TrimSpace(step); step == "" {
			continue
		}
		found := plainStep.FindStringSubmatch(step)
		if plain = found != nil; !plain {
			return 0, 0, false
		}
		seconds, _ := strconv.Atoi(found[1])
		exitCode, _ = strconv.Atoi(found[2])
		runFor += time.Duration(seconds) * time.Second
	}
	return max(runFor, time.Second), exitCode, plain
}

func lifeOf(pod *corev1.Pod) life {
	span := func(annotation string, usual time.Duration) time.Duration {
		if d, err := behavior.Duration(pod.Annotations[annotation]); err == nil {
			return min(d, never)
		}
		return usual
	}
	policy := pod.Spec.RestartPolicy
	runFor, exitCode, plain := readCommand(pod.Spec.Containers[0])
	if !plain {
		if runFor = time.Second; policy == corev1.RestartPolicyAlways {
			runFor = never
		}
	}
	if code, err := strconv.Atoi(pod.Annotations[behavior.ExitCode]); err == nil {
		exitCode = code
	}
	return life{
		startAfter: span(behavior.StartAfter, time.Second), readyAfter: span(behavior.ReadyAfter, 0),
		runFor: span(behavior.RunFor, runFor), stopAfter: span(behavior.StopAfter, 0),
		exitCode: int32(exitCode), unpullable: pod.Annotations[behavior.Pull] == "fail",
		restarts: policy == corev1.RestartPolicyAlways || policy == corev1.RestartPolicyOnFailure && exitCode != 0,
	}
}

// A stage is a part of a life in which the pod's status stands.
type stage struct {
	phase    corev1.PodPhase
	state    corev1.ContainerState
	ready    bool
	restarts int32
	until    time.Time
}

func waiting(phase corev1.PodPhase, reason string, until time.Time) stage {
	return stage{phase: phase, state: corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: reason}}, until: until}
}

func ended(code int32, start, end time.Time) stage {
	phase, reason := corev1.PodFailed, "Error"
	if code == 0 {
		phase, reason = corev1.PodSucceeded, "Completed"
	}
	return stage{phase: phase, until: end.Add(never), state: corev1.ContainerState{
		Terminated: &corev1.ContainerStateTerminated{ExitCode: code, Reason: reason, StartedAt: stamp(start), FinishedAt: stamp(end)},
	}}
}

func stamp(t time.Time) metav1.Time { return metav1.NewTime(t).Rfc3339Copy() }

// at returns the stage of a pod that was bound at one time and has not been deleted.
func (l life) at(bound, now time.Time) (s stage) {
	start := bound.Add(l.startAfter)
	switch {
	case now.Before(start):
		return waiting(corev1.PodPending, "ContainerCreating", start)
	case l.unpullable:
		return waiting(corev1.PodPending, "ImagePullBackOff", now.Add(never))
	}
	var restarts int32
	for backOff := time.Duration(0); ; backOff = min(max(2*backOff, firstBackOff), lastBackOff) {
		ready, end := start.Add(min(l.readyAfter, l.runFor)), start.Add(l.runFor)
		running := corev1.ContainerState{Running: &corev1.ContainerStateRunning{StartedAt: stamp(start)}}
		switch {
		case now.Before(ready):
			s = stage{phase: corev1.PodRunning, state: running, until: ready}
		case now.Before(end):
			s = stage{phase: corev1.PodRunning, state: running, ready: true, until: end}
		case !l.restarts:
			s = ended(l.exitCode, start, end)
		case now.Before(end.Add(backOff)):
			s = waiting(corev1.PodRunning, "CrashLoopBackOff", end.Add(backOff))
		default:
			start, restarts = end.Add(backOff), restarts+1
			continue
		}
		s.restarts = restarts
		return s
	}
}

// stopping returns what becomes of a stage once the pod has been told to stop.
func (l life) stopping(s stage, bound, told, now time.Time, grace time.Duration) stage {
	if s.state.Terminated != nil {
		return s
	}
	end, code := told, int32(terminated)
	if s.state.Running != nil {
		if end = told.Add(min(l.stopAfter, grace)); l.stopAfter > grace {
			code = killed
		}
	}
	if !now.Before(end) {
		last := ended(code, bound, now)
		last.restarts = s.restarts
		return last
	}
	if end.Before(s.until) {
		s.until = end
	}
	return s
}

// Changing reports whether a pod that is not being deleted has yet to reach its last stage.
func Changing(pod *corev1.Pod) bool {
	statuses, l := pod.Status.ContainerStatuses, lifeOf(pod)
	switch {
	case pod.Spec.NodeName == "":
		return false
	case len(statuses) == 0:
		return true
	case statuses[0].State.Waiting != nil:
		return statuses[0].State.Waiting.Reason != "ImagePullBackOff"
	default:
		return statuses[0].State.Running != nil && (l.runFor < never || !statuses[0].Ready && l.readyAfter < never)
	}
}
