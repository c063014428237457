// Package gc collects garbage: objects whose owners are gone, and the dependents
// of an owner that is deleted in the foreground or with the orphan policy.
//
// An owner of a kind that the cluster has never had counts as present, since it
// cannot be looked up. So does one that was left out of the cluster's dump.
//
// It also deletes a custom resource's objects with their definition, and old Events: see
// [DefinitionLoop] and [EventLoop].
package gc

import (
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/internal/object/meaning"
	"github.com/kubetick/kubetick/internal/object/owned"
	"github.com/kubetick/kubetick/internal/state/equal"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

// Loop is the garbage collector.
var Loop = controllers.Definition{Name: "garbagecollector", Actor: "garbage-collector", New: func(env *controllers.Env) controllers.Loop { return &loop{env} }}

var (
	collected = &journal.Reason{Name: "Collected", Meaning: meaning.Deletes, PlainText: true, Message: "Deleted {name}", Why: "its owner {text} is gone or going"}
	disowned  = &journal.Reason{Name: "Disowned", PlainText: true, Message: "Removed the reference from {name} to {text}", Why: "that owner is gone or going"}
	letGo     = &journal.Reason{Name: "Finalized", PlainText: true, Message: "Removed the finalizer {text} from {name}", Why: "no dependent holds it"}
)

type loop struct {
	env *controllers.Env
}

func (*loop) Fork(env *controllers.Env) controllers.Loop { return &loop{env} }

func deletingWith(obj store.Object, finalizer string) bool {
	return obj.GetDeletionTimestamp() != nil && slices.Contains(obj.GetFinalizers(), finalizer)
}

func waitsForDependents(obj store.Object) bool {
	return deletingWith(obj, metav1.FinalizerDeleteDependents)
}

func (l *loop) Observe(change *api.Change) {
	obj, refs := change.Object, change.Object.GetOwnerReferences()
	var oldRefs []metav1.OwnerReference
	if change.Old != nil {
		oldRefs = change.Old.GetOwnerReferences()
	}
	relinked := !equal.Shallow(&refs, &oldRefs) && !slices.EqualFunc(refs, oldRefs, sameReference)
	if change.Deleted() || relinked {
		for _, ref := range oldRefs {
			if owner, ok := l.env.Store().Get(l.env.Store().IDOf(ref.UID)); ok && waitsForDependents(owner.Object) {
				l.env.Enqueue(owner.ID)
			}
		}
	}
	if change.Deleted() || waitsForDependents(obj) && (change.Old == nil || !waitsForDependents(change.Old)) {
		for dependent := range l.env.Store().Dependents(change.ID) {
			l.env.Enqueue(dependent.ID)
		}
	}
	if !change.Deleted() && (waitsForDependents(obj) || deletingWith(obj, metav1.FinalizerOrphanDependents) || relinked && l.lacksAnOwner(change.Entry, refs)) {
		l.env.Enqueue(change.ID)
	}
}

func sameReference(a, b metav1.OwnerReference) bool { return equal.Deep(&a, &b) }

func (l *loop) lacksAnOwner(dependent store.Entry, refs []metav1.OwnerReference) bool {
	for i := range refs {
		if l.ownerState(dependent, &refs[i]) != present {
			return true
		}
	}
	return false
}

type ownerState int

const (
	present ownerState = iota
	gone
	waiting
)

func (l *loop) ownerState(dependent store.Entry, ref *metav1.OwnerReference) ownerState {
	id := dependent.Controller
	if id == 0 || !ptr.Deref(ref.Controller, false) {
		id = l.env.Store().IDOf(ref.UID)
	}
	owner, exists := l.env.Store().Get(id)
	if exists && owner.Name == ref.Name && (owner.Namespace == "" || owner.Namespace == dependent.Namespace) {
		if waitsForDependents(owner.Object) {
			return waiting
		}
		return present
	}
	kind := l.env.Server.KindFor(schema.FromAPIVersionAndKind(ref.APIVersion, ref.Kind).GroupKind())
	if id == 0 && (kind == nil || l.env.Store().Foreign(ref.UID)) || kind != nil && kind.Namespaced && dependent.Namespace == "" {
		return present
	}
	return gone
}

func (l *loop) Reconcile(id store.ID) (time.Time, error) {
	entry, exists := l.env.Store().Get(id)
	switch {
	case !exists:
		return time.Time{}, nil
	case deletingWith(entry.Object, metav1.FinalizerOrphanDependents):
		return time.Time{}, l.orphan(entry)
	case waitsForDependents(entry.Object):
		return time.Time{}, l.finishForeground(entry)
	case entry.Object.GetDeletionTimestamp() != nil:
		return time.Time{}, nil
	default:
		return time.Time{}, l.collect(entry)
	}
}

func (l *loop) collect(entry store.Entry) error {
	var kept []metav1.OwnerReference
	lost, awaited := "", false
	for _, ref := range entry.Object.GetOwnerReferences() {
		if state := l.ownerState(entry, &ref); state == present {
			kept = append(kept, ref)
		} else {
			lost, awaited = ref.Name, awaited || state == waiting
		}
	}
	if lost == "" {
		return nil
	}
	if len(kept) > 0 {
		return l.setOwners(entry, kept, disowned.Text(lost))
	}
	policy := metav1.DeletePropagationBackground
	switch finalizers := entry.Object.GetFinalizers(); {
	case awaited && l.anyDependent(entry.ID, func(store.Entry) bool { return true }):
		policy = metav1.DeletePropagationForeground
		if err := l.breakCycle(entry); err != nil {
			return err
		}
	case slices.Contains(finalizers, metav1.FinalizerOrphanDependents):
		policy = metav1.DeletePropagationOrphan
	case slices.Contains(finalizers, metav1.FinalizerDeleteDependents):
		policy = metav1.DeletePropagationForeground
	}
	_, _, err := l.env.Server.Delete(entry.ID, metav1.DeleteOptions{PropagationPolicy: &policy}, l.env.Options(collected.Text(lost)))
	if policy != metav1.DeletePropagationBackground {
		l.env.Again()
	}
	return err
}

func (l *loop) anyDependent(owner store.ID, test func(store.Entry) bool) bool {
	for dependent := range l.env.Store().Dependents(owner) {
		if test(dependent) {
			return true
		}
	}
	return false
}

// breakCycle stops an object from blocking its owners if one of its own dependents is already waiting, perhaps for it.
func (l *loop) breakCycle(entry store.Entry) error {
	if !l.anyDependent(entry.ID, func(dependent store.Entry) bool { return waitsForDependents(dependent.Object) }) {
		return nil
	}
	refs := slices.Clone(entry.Object.GetOwnerReferences())
	for i := range refs {
		refs[i].BlockOwnerDeletion = ptr.To(false)
	}
	return l.setOwners(entry, refs, journal.Note{})
}

func (l *loop) setOwners(entry store.Entry, refs []metav1.OwnerReference, note journal.Note) error {
	next := store.ShallowCopy(entry.Object)
	next.SetOwnerReferences(refs)
	_, err := l.env.Update(entry.ID, next, note)
	return err
}

func (l *loop) orphan(owner store.Entry) error {
	for _, dependent := range slices.Collect(l.env.Store().Dependents(owner.ID)) {
		refs := slices.DeleteFunc(slices.Clone(dependent.Object.GetOwnerReferences()), func(ref metav1.OwnerReference) bool { return ref.UID == owner.UID })
		if err := l.setOwners(dependent, refs, disowned.Text(owner.Name)); err != nil {
			return err
		}
	}
	return removeFinalizer(l.env, owner.ID, metav1.FinalizerOrphanDependents)
}

func (l *loop) finishForeground(owner store.Entry) error {
	if l.anyDependent(owner.ID, func(dependent store.Entry) bool {
		return slices.ContainsFunc(dependent.Object.GetOwnerReferences(), func(ref metav1.OwnerReference) bool {
			return ref.UID == owner.UID && ptr.Deref(ref.BlockOwnerDeletion, false)
		})
	}) {
		return nil
	}
	return removeFinalizer(l.env, owner.ID, metav1.FinalizerDeleteDependents)
}

func removeFinalizer(env *controllers.Env, id store.ID, finalizer string) error {
	entry, _ := env.Store().Get(id)
	next := store.ShallowCopy(entry.Object)
	next.SetFinalizers(owned.WithoutFinalizer(next.GetFinalizers(), finalizer))
	_, err := env.Update(id, next, letGo.Text(finalizer))
	return err
}
