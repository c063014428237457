package volume

import (
	"fmt"
	"maps"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/object/meaning"
	"github.com/kubetick/kubetick/internal/object/volumes"
	"github.com/kubetick/kubetick/internal/object/wellknown"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

var (
	bound = &journal.Reason{Name: "Bound", PlainText: true, Message: "Bound claim {name} to volume {text}"}
	taken = &journal.Reason{
		Name: "Taken", PlainText: true,
		Message: "Gave volume {name} to claim {text}", Why: "one names the other, or it is the smallest that suits",
	}
	defaulted = &journal.Reason{
		Name: "DefaultClass", PlainText: true,
		Message: "Gave claim {name} the class {text}", Why: "it names none, and that is now the default",
	}

	noConsumer = &journal.Reason{
		Name: "WaitForFirstConsumer", Event: corev1.EventTypeNormal, Meaning: meaning.AwaitsConsumer,
		Message: "waiting for first consumer to be created before binding",
	}
	noVolume = &journal.Reason{
		Name: "FailedBinding", Event: corev1.EventTypeNormal, Meaning: meaning.CannotBind,
		Message: "no persistent volumes available for this claim and no storage class is set",
	}
	noClass = &journal.Reason{
		Name: "ProvisioningFailed", Event: corev1.EventTypeWarning, Meaning: meaning.CannotBind,
		Message: `storageclass.storage.k8s.io "{text}" not found`,
	}
	noPlugin = &journal.Reason{
		Name: "ProvisioningFailed", Event: corev1.EventTypeWarning, Meaning: meaning.CannotBind,
		Message: "no volume plugin matched name: " + noProvisioner,
	}
	mismatched = &journal.Reason{
		Name: "VolumeMismatch", Event: corev1.EventTypeWarning, Meaning: meaning.CannotBind, PlainText: true,
		Message: "Cannot bind to requested volume {text}",
	}
	alreadyBound = &journal.Reason{
		Name: "FailedBinding", Event: corev1.EventTypeWarning, Meaning: meaning.CannotBind, PlainText: true,
		Message: `volume "{text}" already bound to a different claim.`,
	}
	lost = &journal.Reason{
		Name: "ClaimLost", Event: corev1.EventTypeWarning, Meaning: meaning.CannotBind,
		Message: "Bound claim has lost its PersistentVolume. Data on the volume is lost!",
	}
	misbound = &journal.Reason{
		Name: "ClaimMisbound", Event: corev1.EventTypeWarning, Meaning: meaning.CannotBind,
		Message: "Two claims are bound to the same volume, this one is bound incorrectly",
	}
)

func (l *loop) syncClaim(c claim) error {
	if c.Spec.VolumeName == "" {
		return l.findVolume(c)
	}
	entry, exists := l.env.Store().Find(api.PersistentVolumes.Collection, "", c.Spec.VolumeName)
	_, wasBound := c.Annotations[bindCompleted]
	if !exists && wasBound {
		return l.lose(c, lost)
	} else if !exists {
		return nil
	}
	switch v := l.volume(entry.ID); {
	case v.keptFor(c), v.Spec.ClaimRef == nil && (wasBound || v.mismatch(c) == ""):
		if err := l.bind(c, v); err != nil {
			return err
		}
		return l.grow(l.claim(c.id), l.volume(v.id))
	case wasBound:
		return l.lose(c, misbound)
	case v.Spec.ClaimRef == nil:
		l.say(c.id, mismatched.Text(fmt.Sprintf("%q: %s", v.Name, v.mismatch(c))))
	default:
		l.say(c.id, alreadyBound.Text(v.Name))
	}
	return nil
}

func (l *loop) findVolume(c claim) error {
	if v, ok := l.best(c); ok {
		return l.bind(c, v)
	}
	if c.DeletionTimestamp != nil {
		return nil
	}
	name := claimClass(c.PersistentVolumeClaim)
	if name == "" && c.Spec.StorageClassName == nil {
		next := *c.PersistentVolumeClaim
		if next.Spec.StorageClassName = l.env.Server.DefaultStorageClass(); next.Spec.StorageClassName != nil {
			if _, err := l.env.Update(c.id, &next, defaulted.Text(*next.Spec.StorageClassName)); err != nil {
				return err
			}
			return l.findVolume(l.claim(c.id))
		}
	}
	switch class := l.class(name); {
	case name == "":
		l.say(c.id, noVolume.Note())
	case class == nil:
		l.say(c.id, noClass.Text(name))
	case volumes.Delayed(class) && c.Annotations[wellknown.SelectedNode] == "":
		l.say(c.id, noConsumer.Note())
	case class.Provisioner == noProvisioner:
		l.say(c.id, noPlugin.Note())
	default:
		return l.provision(c, class)
	}
	return nil
}

func (l *loop) lose(c claim, reason *journal.Reason) error {
	next := *c.PersistentVolumeClaim
	next.Status.Phase, next.Status.AccessModes, next.Status.Capacity = corev1.ClaimLost, nil, nil
	_, err := l.env.UpdateStatus(c.id, &next, reason.Note())
	return err
}

// annotate sets annotations to one value, in a copy of the object's map.
func annotate(obj store.Object, value string, keys ...string) {
	annotations := map[string]string{}
	maps.Copy(annotations, obj.GetAnnotations())
	for _, key := range keys {
		annotations[key] = value
	}
	obj.SetAnnotations(annotations)
}

func unannotate(obj store.Object, key string) {
	annotations := maps.Clone(obj.GetAnnotations())
	delete(annotations, key)
	obj.SetAnnotations(annotations)
}

func referenceTo(c claim) *corev1.ObjectReference {
	return &corev1.ObjectReference{APIVersion: c.APIVersion, Kind: c.Kind, Namespace: c.Namespace, Name: c.Name, UID: c.UID, ResourceVersion: c.ResourceVersion}
}

// bind makes a claim and a volume name each other and say so. It writes only what is missing.
func (l *loop) bind(c claim, v volume) error {
	if ref := v.Spec.ClaimRef; ref == nil || ref.UID == "" {
		next := *v.PersistentVolume
		if next.Spec.ClaimRef = referenceTo(c); ref == nil {
			annotate(&next, "yes", boundByController)
		}
		if _, err := l.env.Update(v.id, &next, taken.Text(c.Name)); err != nil {
			return err
		}
	}
	if err := l.setPhase(v.id, corev1.VolumeBound, "", journal.Note{}); err != nil {
		return err
	}
	if _, completed := c.Annotations[bindCompleted]; !completed || c.Spec.VolumeName == "" {
		next, keys := *c.PersistentVolumeClaim, []string{bindCompleted, boundByController}
		if c.Spec.VolumeName != "" {
			keys = keys[:1]
		}
		next.Spec.VolumeName = v.Name
		annotate(&next, "yes", keys...)
		if _, err := l.env.Update(c.id, &next, journal.Note{}); err != nil {
			return err
		}
	}
	if c.Status.Phase == corev1.ClaimBound {
		return nil
	}
	next := *l.claim(c.id).PersistentVolumeClaim
	next.Status.Phase, next.Status.AccessModes, next.Status.Capacity = corev1.ClaimBound, v.Spec.AccessModes, v.Spec.Capacity
	_, err := l.env.UpdateStatus(c.id, &next, bound.Text(v.Name))
	return err
}
