package volume

import (
	"cmp"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/internal/object/volumes"
	"github.com/kubetick/kubetick/selector"
	"github.com/kubetick/kubetick/store"
)

type claim struct {
	*corev1.PersistentVolumeClaim
	id store.ID
}

type volume struct {
	*corev1.PersistentVolume
	id store.ID
}

func (l *loop) claim(id store.ID) claim {
	c, _ := controllers.Get[*corev1.PersistentVolumeClaim](l.env, id)
	return claim{c, id}
}

func (l *loop) volume(id store.ID) volume {
	v, _ := controllers.Get[*corev1.PersistentVolume](l.env, id)
	return volume{v, id}
}

// class returns a StorageClass, or nil.
func (l *loop) class(name string) *storagev1.StorageClass {
	class, _ := find[*storagev1.StorageClass](l.env.Store(), api.StorageClasses, "", name)
	return class
}

func claimClass(c *corev1.PersistentVolumeClaim) string {
	return cmp.Or(c.Annotations[corev1.BetaStorageClassAnnotation], ptr.Deref(c.Spec.StorageClassName, ""))
}

func volumeClass(v *corev1.PersistentVolume) string {
	return cmp.Or(v.Annotations[corev1.BetaStorageClassAnnotation], v.Spec.StorageClassName)
}

// An offer is a free volume. Those with the fewest access modes are taken first, and then the smallest.
type offer struct {
	class string
	modes int
	bytes int64
	id    store.ID
}

func (o offer) Less(other offer) bool {
	return cmp.Or(cmp.Compare(o.class, other.class), cmp.Compare(o.modes, other.modes), cmp.Compare(o.bytes, other.bytes), cmp.Compare(o.id, other.id)) < 0
}

func offerOf(id store.ID, v *corev1.PersistentVolume) offer {
	return offer{volumeClass(v), len(v.Spec.AccessModes), v.Spec.Capacity.Storage().Value(), id}
}

func (v volume) keptFor(c claim) bool {
	ref := v.Spec.ClaimRef
	return ref != nil && ref.Namespace == c.Namespace && ref.Name == c.Name && (ref.UID == "" || ref.UID == c.UID)
}

// mismatch says why a volume cannot serve a claim, or is empty. The class of one that is kept for it does not matter.
func (v volume) mismatch(c claim) string {
	switch {
	case v.DeletionTimestamp != nil:
		return fmt.Sprintf("the volume is marked for deletion %q", v.Name)
	case v.Spec.Capacity.Storage().Cmp(*c.Spec.Resources.Requests.Storage()) < 0:
		return "requested PV is too small"
	case !v.keptFor(c) && volumeClass(v.PersistentVolume) != claimClass(c.PersistentVolumeClaim):
		return "storageClassName does not match"
	case !ptr.Equal(v.Spec.VolumeMode, c.Spec.VolumeMode):
		return "incompatible volumeMode"
	case slices.ContainsFunc(c.Spec.AccessModes, func(mode corev1.PersistentVolumeAccessMode) bool { return !slices.Contains(v.Spec.AccessModes, mode) }):
		return "incompatible accessMode"
	default:
		return ""
	}
}

func (v volume) suits(c claim) bool {
	return v.mismatch(c) == "" && (c.Spec.Selector == nil || selector.FromLabelSelector(c.Spec.Selector).Matches(v.Labels))
}

// best returns the volume that a claim which names none should have.
func (l *loop) best(c claim) (volume, bool) {
	for id := range l.kept.Members(claimKey(c.Namespace, c.Name)) {
		if v := l.volume(id); v.keptFor(c) && v.mismatch(c) == "" {
			return v, true
		}
	}
	class := claimClass(c.PersistentVolumeClaim)
	if l.free.Len() == 0 || volumes.Delayed(l.class(class)) {
		return volume{}, false
	}
	for o := range l.free.From(offer{class: class}) {
		if o.class != class {
			break
		}
		if v := l.volume(o.id); v.suits(c) {
			return v, true
		}
	}
	return volume{}, false
}

// taker returns the oldest waiting claim that a free volume suits.
func (l *loop) taker(v volume) (claim, bool) {
	if class := volumeClass(v.PersistentVolume); !volumes.Delayed(l.class(class)) {
		for id := range l.waiting.Members(class) {
			if c := l.claim(id); v.suits(c) {
				return c, true
			}
		}
	}
	return claim{}, false
}
