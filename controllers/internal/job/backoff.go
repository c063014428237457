package job

import (
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/internal/object/pods"
)

// retryDelay is 10 s after one failure, 20 s after two, and so on up to 10 minutes.
func retryDelay(failures int32) time.Duration {
	return doubled(10*time.Second, failures, 10*time.Minute)
}

func doubled(first time.Duration, nth int32, limit time.Duration) time.Duration {
	return min(first<<min(max(nth-1, 0), 16), limit)
}

// A backoffRecord is a Job's failures since its last success, ignored ones included.
type backoffRecord struct {
	failures    int32
	lastFailure time.Time
}

// after adds the outcomes of one pass, in which a success cancels the failures that did not come after it.
func (s backoffRecord) after(outcomes []outcome) backoffRecord {
	var success time.Time
	for i := range outcomes {
		if o := &outcomes[i]; o.succeeded && o.at.After(success) {
			s, success = backoffRecord{}, o.at
		}
	}
	for i := range outcomes {
		if o := &outcomes[i]; !o.succeeded && o.at.After(success) {
			s.failures++
			s.lastFailure = later(s.lastFailure, o.at)
		}
	}
	return s
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

// failures are those of one index. Each pod's annotations hold the ones before it.
type failures struct{ counted, ignored int32 }

func failuresOf(pod *corev1.Pod) failures {
	return failures{annotatedNumber(pod, batchv1.JobIndexFailureCountAnnotation, 0), annotatedNumber(pod, batchv1.JobIndexIgnoredFailureCountAnnotation, 0)}
}

func (f failures) total() int32 { return f.counted + f.ignored }

func (f failures) after(ignored bool) failures {
	if ignored {
		f.ignored++
	} else {
		f.counted++
	}
	return f
}

// finishTime is when a pod's last container ended or, if some have not, the nearest thing that the pod tells.
func finishTime(pod *corev1.Pod) time.Time {
	if at := lastExit(pod); !at.IsZero() {
		return at
	}
	if ready := pods.Condition(pod, corev1.PodReady); ready != nil && ready.Status == corev1.ConditionFalse && !ready.LastTransitionTime.IsZero() {
		return ready.LastTransitionTime.Time
	}
	if pod.DeletionTimestamp != nil {
		return pod.DeletionTimestamp.Add(-pods.Seconds(ptr.Deref(pod.DeletionGracePeriodSeconds, 0)))
	}
	return pod.CreationTimestamp.Time
}

// lastExit is zero unless every regular container has ended. Sidecars end after those.
func lastExit(pod *corev1.Pod) (at time.Time) {
	for i := range pod.Status.ContainerStatuses {
		end := pod.Status.ContainerStatuses[i].State.Terminated
		if end == nil {
			return time.Time{}
		}
		at = later(at, end.FinishedAt.Time)
	}
	for i := range pod.Status.InitContainerStatuses {
		if end := pod.Status.InitContainerStatuses[i].State.Terminated; end != nil && !at.IsZero() {
			at = later(at, end.FinishedAt.Time)
		}
	}
	return at
}
