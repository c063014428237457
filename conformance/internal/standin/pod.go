package standin

import (
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubetick/kubetick/internal/object/behavior"
	"github.com/kubetick/kubetick/internal/object/pods"
)

// A resident is what a kubelet remembers of a pod. Only that pod's task touches it.
type resident struct {
	bound, told time.Time
	address     string
}

func (s *StandIn) residentFor(pod *corev1.Pod, now time.Time) *resident {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.residents[pod.UID] == nil {
		// The range is kept for documentation, so nothing answers there.
		s.residents[pod.UID] = &resident{bound: now, address: fmt.Sprint("192.0.2.", s.addresses%254+1)}
		s.addresses++
	}
	return s.residents[pod.UID]
}

// tend brings a pod's status up to date, and returns when it next changes.
func (s *StandIn) tend(ctx context.Context, pod *corev1.Pod) (again time.Time, err error) {
	if node, exists, _ := s.nodes.GetByKey(pod.Spec.NodeName); !exists || behavior.IsDown(node.(*corev1.Node)) {
		return again, nil
	}
	client, grace := s.client.CoreV1().Pods(pod.Namespace), pod.DeletionGracePeriodSeconds
	if pods.Finished(pod) {
		if grace == nil || *grace == 0 {
			return again, nil
		}
		options := metav1.NewPreconditionDeleteOptions(string(pod.UID))
		options.GracePeriodSeconds = new(int64)
		return again, client.Delete(ctx, pod.Name, *options)
	}
	now, l := time.Now(), lifeOf(pod)
	r := s.residentFor(pod, now)
	current := l.at(r.bound, now)
	if grace != nil {
		if r.told.IsZero() {
			r.told = now
		}
		current = l.stopping(current, r.bound, r.told, now, pods.Seconds(*grace))
	}
	if current.until.Sub(now) < never/2 {
		again = current.until
	}
	next := *pod
	if next.Status = r.status(pod, current, stamp(now)); !equality.Semantic.DeepEqual(next.Status, pod.Status) {
		_, err = client.UpdateStatus(ctx, &next, metav1.UpdateOptions{})
	}
	return again, err
}

func (r *resident) status(pod *corev1.Pod, current stage, now metav1.Time) corev1.PodStatus {
	status, started := pod.Status, stamp(r.bound)
	status.Phase, status.StartTime, status.ContainerStatuses = current.phase, &started, nil
	if current.phase != corev1.PodPending {
		status.PodIP, status.PodIPs = r.address, []corev1.PodIP{{IP: r.address}}
	}
	for _, c := range pod.Spec.Containers {
		status.ContainerStatuses = append(status.ContainerStatuses, corev1.ContainerStatus{
			Name: c.Name, Image: c.Image, State: current.state, Ready: current.ready, RestartCount: current.restarts,
		})
	}
	ready := corev1.ConditionFalse
	if current.ready {
		ready = corev1.ConditionTrue
	}
	for _, c := range []corev1.PodCondition{
		{Type: corev1.PodInitialized, Status: corev1.ConditionTrue}, {Type: corev1.PodReady, Status: ready}, {Type: corev1.ContainersReady, Status: ready},
	} {
		status.Conditions = pods.WithCondition(status.Conditions, c, now)
	}
	return status
}
