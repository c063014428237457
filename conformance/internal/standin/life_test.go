package standin

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
)

func podRunning(command string, policy corev1.RestartPolicy) *corev1.Pod {
	return &corev1.Pod{Spec: corev1.PodSpec{RestartPolicy: policy, Containers: []corev1.Container{{Command: []string{"/bin/sh", "-c", command}}}}}
}

func after(seconds int64) time.Time { return time.Unix(seconds, 0) }

func TestACrashingContainerRestartsAtOnceAndThenAfterTenAndTwentySeconds(t *testing.T) {
	l := lifeOf(podRunning("sleep 2 && exit 1", corev1.RestartPolicyAlways))
	var changes []int64
	for now := after(0); len(changes) < 8; now = l.at(after(0), now).until {
		changes = append(changes, now.Unix())
	}
	require.Equal(t, []int64{0, 1, 3, 5, 15, 17, 37, 39}, changes)
	require.Equal(t, "CrashLoopBackOff", l.at(after(0), after(20)).state.Waiting.Reason)
	require.EqualValues(t, 2, l.at(after(0), after(20)).restarts)
}

func TestOnlyAPlainCommandIsRead(t *testing.T) {
	require.Equal(t, corev1.PodFailed, lifeOf(podRunning("echo hi; exit 3", corev1.RestartPolicyNever)).at(after(0), after(2)).phase)
	require.True(t, lifeOf(podRunning("while true; do sleep 1; done", corev1.RestartPolicyAlways)).at(after(0), after(1000)).ready)
}

func TestTheGracePeriodCutsOffASlowStop(t *testing.T) {
	l := life{runFor: never, stopAfter: time.Minute}
	running := l.at(after(0), after(10))
	require.Equal(t, after(15), l.stopping(running, after(0), after(10), after(12), 5*time.Second).until)
	require.EqualValues(t, killed, l.stopping(running, after(0), after(10), after(15), 5*time.Second).state.Terminated.ExitCode)
}
