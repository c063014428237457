package scheduler

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"

	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/store"
)

// devices holds a pod back, as a scheduling gate would, while a ResourceClaim
// that it names is missing or being deleted (scheduler-resource-claims).
type devices struct {
	usable    cow.Map[string, struct{}]
	claimants cow.Table[store.ID, *corev1.Pod] // The waiting pods that have resource claims.
	byClaim   cow.Groups[string, store.ID]
}

func (d *devices) clone() devices {
	return devices{d.usable.Clone(), d.claimants.Clone(), d.byClaim.Clone()}
}

func namedClaims(pod *corev1.Pod) (keys []string) {
	for _, c := range pod.Spec.ResourceClaims {
		if c.ResourceClaimName != nil {
			keys = append(keys, claimKey(pod.Namespace, *c.ResourceClaimName))
		}
	}
	return keys
}

// observePod reports whether a pod is held back.
func (d *devices) observePod(id store.ID, pod *corev1.Pod, waits bool) (held bool) {
	if len(pod.Spec.ResourceClaims) == 0 {
		return false
	}
	if !waits {
		d.claimants.Delete(id)
		for _, key := range namedClaims(pod) {
			d.byClaim.Delete(key, id)
		}
		return false
	}
	d.claimants.Set(id, pod)
	for _, key := range namedClaims(pod) {
		d.byClaim.Add(key, id)
		_, usable := d.usable.Get(key)
		held = held || !usable
	}
	return held
}

func (s *Scheduler) observeResourceClaim(c *resourcev1.ResourceClaim, exists bool) {
	key := claimKey(c.Namespace, c.Name)
	keep(&s.devices.usable, key, struct{}{}, exists && c.DeletionTimestamp == nil)
	for _, id := range slices.Collect(s.devices.byClaim.Members(key)) {
		s.observePod(id, s.devices.claimants.At(id), true)
	}
}
