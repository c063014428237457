// Package volume binds PersistentVolumeClaims to PersistentVolumes, and stands in
// for every provisioner and resizer.
//
// A claim takes a volume that is kept for it, or else the smallest free one that
// suits it, or else gets a new one from its class. Under WaitForFirstConsumer the
// scheduler makes that choice. A claim that a pod on a node uses, and a volume that
// is bound, outlast their deletion. A volume whose claim has gone is released, and
// then kept, deleted or recycled.
//
// A new disk belongs to the zone of the first pod that uses it. A pod's ephemeral volumes get claims that it owns.
//
// All of this takes no time and never fails. Attaching is left to package kubelet. Snapshots,
// clones, storage capacity and VolumeAttributesClasses are not modelled.
package volume

import (
	"time"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/internal/object/owned"
	"github.com/kubetick/kubetick/internal/object/wellknown"
	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/internal/state/equal"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

// Loop does the work of Kubernetes' volume controller, its two protection controllers and its ephemeral volume controller.
var Loop = controllers.Definition{
	Name: "volume", Actor: "persistentvolume-controller",
	Watches: []*api.Kind{api.PersistentVolumeClaims, api.PersistentVolumes, api.StorageClasses, api.Pods},
	New:     func(env *controllers.Env) controllers.Loop { return &loop{env: env} },
}

// The annotations in which Kubernetes notes how a binding came about.
const (
	bindCompleted      = "pv.kubernetes.io/bind-completed"
	boundByController  = "pv.kubernetes.io/bound-by-controller"
	provisionerKey     = "volume.kubernetes.io/storage-provisioner"
	betaProvisionerKey = "volume.beta.kubernetes.io/storage-provisioner"
)

var unprotected = &journal.Reason{Name: "Unprotected", Message: "Let the deletion of {name} finish", Why: "nothing uses it"}

type loop struct {
	env     *controllers.Env
	waiting cow.Groups[string, store.ID] // Claims that name no volume, by class.
	naming  cow.Groups[string, store.ID] // The other claims, by the volume that they name.
	kept    cow.Groups[string, store.ID] // Volumes, by the claim that they name.
	free    cow.Set[offer]               // The other volumes.
	users   cow.Groups[string, store.ID] // Pods on nodes, by the claims that they use.
	makers  cow.Groups[string, store.ID] // Pods, by the claims of their ephemeral volumes.
}

func (l *loop) Fork(env *controllers.Env) controllers.Loop {
	return &loop{env, l.waiting.Clone(), l.naming.Clone(), l.kept.Clone(), l.free.Clone(), l.users.Clone(), l.makers.Clone()}
}

func claimKey(namespace, name string) string { return namespace + "/" + name }

func (l *loop) Observe(change *api.Change) {
	switch obj := change.Object.(type) {
	case *corev1.Pod:
		l.observePod(change)
	case *corev1.PersistentVolumeClaim:
		l.observeClaim(change, obj)
	case *corev1.PersistentVolume:
		l.observeVolume(change, obj)
	case *storagev1.StorageClass:
		if l.enqueue(&l.waiting, obj.Name); obj.Annotations[wellknown.IsDefaultClass] == "true" {
			l.enqueue(&l.waiting, "")
		}
	}
}

func (l *loop) enqueue(groups *cow.Groups[string, store.ID], key string) {
	for id := range groups.Members(key) {
		l.env.Enqueue(id)
	}
}

func (l *loop) enqueueClaim(namespace, name string) {
	if claim, ok := l.env.Store().Find(api.PersistentVolumeClaims.Collection, namespace, name); ok {
		l.env.Enqueue(claim.ID)
	}
}

// filing returns the index that holds a claim, and its key there.
func (l *loop) filing(claim *corev1.PersistentVolumeClaim) (*cow.Groups[string, store.ID], string) {
	if claim.Spec.VolumeName == "" {
		return &l.waiting, claimClass(claim)
	}
	return &l.naming, claim.Spec.VolumeName
}

func (l *loop) observeClaim(change *api.Change, claim *corev1.PersistentVolumeClaim) {
	old, existed := change.Old.(*corev1.PersistentVolumeClaim)
	if existed {
		index, key := l.filing(old)
		index.Delete(key, change.ID)
	}
	if !change.Deleted() {
		index, key := l.filing(claim)
		index.Add(key, change.ID)
		l.env.Enqueue(change.ID)
	}
	if l.makers.Len() > 0 && (change.Deleted() || existed && !equal.Deep(&old.OwnerReferences, &claim.OwnerReferences)) {
		l.enqueue(&l.makers, claimKey(claim.Namespace, claim.Name))
	}
	if change.Deleted() || existed && old.Spec.VolumeName != claim.Spec.VolumeName {
		l.enqueue(&l.kept, claimKey(claim.Namespace, claim.Name))
	}
}

func (l *loop) observeVolume(change *api.Change, volume *corev1.PersistentVolume) {
	if old, ok := change.Old.(*corev1.PersistentVolume); ok && old.Spec.ClaimRef == nil {
		l.free.Delete(offerOf(change.ID, old))
	} else if ok {
		l.kept.Delete(claimKey(old.Spec.ClaimRef.Namespace, old.Spec.ClaimRef.Name), change.ID)
	}
	l.enqueue(&l.naming, volume.Name)
	if change.Deleted() {
		return
	}
	if ref := volume.Spec.ClaimRef; ref == nil {
		l.free.Add(offerOf(change.ID, volume))
	} else {
		l.kept.Add(claimKey(ref.Namespace, ref.Name), change.ID)
		l.enqueueClaim(ref.Namespace, ref.Name)
	}
	l.env.Enqueue(change.ID)
}

func (l *loop) Reconcile(id store.ID) (wake time.Time, err error) {
	switch entry, _ := l.env.Store().Get(id); obj := entry.Object.(type) {
	case *corev1.Pod:
		return wake, l.makeClaims(id, obj)
	case *corev1.PersistentVolumeClaim:
		if err = l.syncClaim(claim{obj, id}); err == nil {
			err = l.home(claim{obj, id})
		}
	case *corev1.PersistentVolume:
		err = l.syncVolume(volume{obj, id})
	}
	if err == nil {
		err = l.unprotect(id)
	}
	return wake, err
}

// unprotect lets a deleted claim or volume go once nothing uses it.
func (l *loop) unprotect(id store.ID) error {
	entry, exists := l.env.Store().Get(id)
	if !exists || entry.Object.GetDeletionTimestamp() == nil {
		return nil
	}
	var finalizer string
	var used bool
	switch obj := entry.Object.(type) {
	case *corev1.PersistentVolumeClaim:
		finalizer, used = wellknown.ClaimProtection, l.firstUser(obj) != nil
	case *corev1.PersistentVolume:
		finalizer, used = wellknown.VolumeProtection, obj.Status.Phase == corev1.VolumeBound
	}
	if used {
		return nil
	}
	next := store.ShallowCopy(entry.Object)
	next.SetFinalizers(owned.WithoutFinalizer(next.GetFinalizers(), finalizer))
	_, err := l.env.Update(id, next, unprotected.Note())
	return err
}

// say records why an object has to wait, unless that was the last thing said of it.
func (l *loop) say(id store.ID, note journal.Note) {
	if last := l.env.Server.Journal().Latest(id); last == nil || last.Reason() != *note.Reason {
		l.env.Record(note)
	}
}
