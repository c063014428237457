package volume

import (
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/object/meaning"
	"github.com/kubetick/kubetick/internal/object/volumes"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

var (
	released = &journal.Reason{Name: "Released", PlainText: true, Message: "Released volume {name}", Why: "claim {text} has gone, or has another volume"}
	unbound  = &journal.Reason{Name: "Unbound", PlainText: true, Message: "Freed volume {name}", Why: "claim {text} has another volume"}
	deleted  = &journal.Reason{
		Name: "Reclaimed", Meaning: meaning.Deletes,
		Message: "Deleted volume {name}", Why: "it is released, and its reclaim policy is Delete",
	}

	recycled     = &journal.Reason{Name: "VolumeRecycled", Event: corev1.EventTypeNormal, Message: "Volume recycled"}
	failedDelete = &journal.Reason{Name: "VolumeFailedDelete", Event: corev1.EventTypeWarning, PlainText: true, Message: "{text}"}
)

func (l *loop) syncVolume(v volume) error {
	ref := v.Spec.ClaimRef
	if ref == nil || ref.UID == "" {
		return l.offer(v)
	}
	entry, exists := l.env.Store().Find(api.PersistentVolumeClaims.Collection, ref.Namespace, ref.Name)
	if !exists || entry.UID != ref.UID {
		return l.reclaim(v)
	}
	switch named := l.claim(entry.ID).Spec.VolumeName; {
	case named == "":
		return nil
	case named == v.Name:
		return l.setPhase(v.id, corev1.VolumeBound, "", journal.Note{})
	case v.Annotations[volumes.ProvisionedBy] != "" && v.Spec.PersistentVolumeReclaimPolicy == corev1.PersistentVolumeReclaimDelete:
		return l.reclaim(v)
	default:
		return l.unbind(v, unbound.Text(ref.Name))
	}
}

// offer makes a volume available, and lets waiting claims choose until one takes it.
func (l *loop) offer(v volume) error {
	err := l.setPhase(v.id, corev1.VolumeAvailable, "", journal.Note{})
	for err == nil && l.volume(v.id).Spec.ClaimRef == nil {
		c, ok := l.taker(v)
		if !ok {
			break
		}
		choice, _ := l.best(c)
		err = l.bind(c, choice)
	}
	return err
}

func (l *loop) setPhase(id store.ID, phase corev1.PersistentVolumePhase, message string, note journal.Note) error {
	v := l.volume(id)
	if v.Status.Phase == phase {
		return nil
	}
	next := *v.PersistentVolume
	next.Status = corev1.PersistentVolumeStatus{Phase: phase, Message: message, LastPhaseTransitionTime: ptr.To(l.env.Stamp())}
	_, err := l.env.UpdateStatus(id, &next, note)
	return err
}

// unbind frees a volume. One that a user kept for a claim stays kept for that name.
func (l *loop) unbind(v volume, note journal.Note) error {
	next, ref := *v.PersistentVolume, *v.Spec.ClaimRef
	ref.UID, next.Spec.ClaimRef = "", &ref
	if _, ours := v.Annotations[boundByController]; ours {
		next.Spec.ClaimRef = nil
		unannotate(&next, boundByController)
	}
	if _, err := l.env.Update(v.id, &next, note); err != nil {
		return err
	}
	return l.offer(l.volume(v.id))
}

func (l *loop) reclaim(v volume) error {
	if v.Status.Phase != corev1.VolumeFailed {
		if err := l.setPhase(v.id, corev1.VolumeReleased, "", released.Text(v.Spec.ClaimRef.Name)); err != nil {
			return err
		}
	}
	switch v = l.volume(v.id); {
	case v.DeletionTimestamp != nil:
		return nil
	case v.Spec.PersistentVolumeReclaimPolicy == corev1.PersistentVolumeReclaimRecycle:
		return l.unbind(v, recycled.Note())
	case v.Spec.PersistentVolumeReclaimPolicy != corev1.PersistentVolumeReclaimDelete:
		return nil
	}
	if obstacle := v.undeletable(); obstacle != "" {
		return l.setPhase(v.id, corev1.VolumeFailed, obstacle, failedDelete.Text(obstacle))
	}
	return l.env.Delete(v.id, deleted.Note())
}

// undeletable says why Kubernetes cannot delete the storage of a volume that was made by hand, or is empty.
func (v volume) undeletable() string {
	switch host := v.Spec.HostPath; {
	case v.Annotations[volumes.ProvisionedBy] != "", v.Spec.CSI != nil:
		return ""
	case host == nil:
		return fmt.Sprintf("error getting deleter volume plugin for volume %q: no deletable volume plugin matched", v.Name)
	case !strings.Contains(host.Path, "/tmp/"):
		return "host_path deleter only supports /tmp/.+ but received provided " + host.Path
	default:
		return ""
	}
}
