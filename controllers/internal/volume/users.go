package volume

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/controllers/internal/workload"
	"github.com/kubetick/kubetick/internal/object/volumes"
)

func placed(pod *corev1.Pod) bool { return pod != nil && pod.Spec.NodeName != "" }

// shutDown reports whether only finalizers keep a pod.
func shutDown(pod *corev1.Pod) bool {
	return pod != nil && pod.DeletionTimestamp != nil && ptr.Deref(pod.DeletionGracePeriodSeconds, 0) == 0
}

func (l *loop) observePod(change *api.Change) {
	old, now := workload.Versions(change)
	if old != nil && now != nil && placed(old) == placed(now) && shutDown(old) == shutDown(now) {
		return
	}
	pod := change.Object.(*corev1.Pod)
	for i := range pod.Spec.Volumes {
		v := &pod.Spec.Volumes[i]
		name := volumes.ClaimName(pod, v)
		if name == "" {
			continue
		}
		key := claimKey(pod.Namespace, name)
		if v.Ephemeral != nil && now == nil {
			l.makers.Delete(key, change.ID)
		} else if v.Ephemeral != nil && old == nil {
			l.makers.Add(key, change.ID)
			l.env.Enqueue(change.ID)
		}
		// A pod that is deleted in the foreground waits for its own claim, which must not wait for it.
		if placed(now) && (v.Ephemeral == nil || !shutDown(now)) {
			l.users.Add(key, change.ID)
			if v, ok := homeless(l.env.Store(), pod.Namespace, name); ok && v.homeOn(l.env.Store(), pod.Spec.NodeName) != nil {
				l.enqueueClaim(pod.Namespace, name)
			}
		} else if placed(old) {
			l.users.Delete(key, change.ID)
			if c, id := find[*corev1.PersistentVolumeClaim](l.env.Store(), api.PersistentVolumeClaims, pod.Namespace, name); c != nil && c.DeletionTimestamp != nil && l.firstUser(c) == nil {
				l.env.Enqueue(id)
			}
		}
	}
}

// firstUser returns the oldest pod on a node that uses a claim, or nil.
func (l *loop) firstUser(c *corev1.PersistentVolumeClaim) *corev1.Pod {
	for id := range l.users.Members(claimKey(c.Namespace, c.Name)) {
		pod, exists := controllers.Get[*corev1.Pod](l.env, id)
		for i := 0; exists && i < len(pod.Spec.Volumes); i++ {
			if v := &pod.Spec.Volumes[i]; volumes.ClaimName(pod, v) == c.Name && (v.Ephemeral == nil || metav1.IsControlledBy(c, pod)) {
				return pod
			}
		}
	}
	return nil
}
