package statefulset

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/object/meaning"
	"github.com/kubetick/kubetick/internal/object/owned"
	"github.com/kubetick/kubetick/internal/state/equal"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

var (
	createdClaim = &journal.Reason{
		Name: "SuccessfulCreate", Event: corev1.EventTypeNormal, Meaning: meaning.Creates, PlainText: true,
		Message: "create Claim {name} Pod {text}-{0} in StatefulSet {text} success", Why: "no claim has that name",
	}
	failedClaim = &journal.Reason{Name: "FailedCreate", Event: corev1.EventTypeWarning, Meaning: meaning.CannotCreate, Message: "create Claim {text}"}
	conflict    = &journal.Reason{
		Name: "ConflictingController", Event: corev1.EventTypeWarning, PlainText: true,
		Message: "PersistentVolumeClaim {text} has a conflicting OwnerReference that acts as a manging controller, the retention policy is ignored for this claim", //nolint:misspell // Kubernetes' wording.
	}
	tiedClaim  = &journal.Reason{Name: "TiedClaim", PlainText: true, Message: "Made claim {name} go when {text} goes", Why: "the retention policy says Delete"}
	freedClaim = &journal.Reason{Name: "FreedClaim", Message: "Made claim {name} outlast its pod and its set", Why: "no policy of Delete applies to it"}
)

func claimName(template *corev1.PersistentVolumeClaim, pod *corev1.Pod) string {
	return template.Name + "-" + pod.Name
}

// observeClaim has a pod checked when one of its claims comes, goes or changes owners.
func (l *loop) observeClaim(change *api.Change) {
	if old, ok := change.Old.(*corev1.PersistentVolumeClaim); ok && !change.Deleted() &&
		equal.Deep(&old.OwnerReferences, &change.Object.(*corev1.PersistentVolumeClaim).OwnerReferences) {
		return
	}
	// In "data-my-db-0" the set may be "my-db" or "db".
	for name, ordinal, more := splitName(change.Name); more; {
		_, name, more = strings.Cut(name, "-")
		if set, ok := l.env.Store().Find(api.StatefulSets.Collection, change.Namespace, name); ok {
			l.mark(set.ID, ordinal, unchecked, true)
			l.env.Enqueue(set.ID)
		}
	}
}

// restoreClaims makes the claims of a pending pod again, if they have gone.
func (p *pass) restoreClaims(m member) error {
	if pod := p.podOf(m); pod.Status.Phase == corev1.PodPending && pod.DeletionTimestamp == nil {
		return p.createClaims(pod, m.ordinal)
	}
	return nil
}

func (p *pass) createClaims(pod *corev1.Pod, ordinal int64) error {
	for i := range p.set.Spec.VolumeClaimTemplates {
		template := &p.set.Spec.VolumeClaimTemplates[i]
		name := claimName(template, pod)
		existing, exists := p.env.Store().Find(api.PersistentVolumeClaims.Collection, p.set.Namespace, name)
		switch {
		case !exists:
			claim := *template
			claim.Namespace, claim.Name, claim.Labels = p.set.Namespace, name, p.claimLabels(template)
			if _, err := p.env.Create(&claim, createdClaim.Text(p.set.Name, int32(ordinal))); err != nil {
				p.env.Record(failedClaim.Text(fmt.Sprintf("%s for Pod %s in StatefulSet %s failed error: %v", name, pod.Name, p.set.Name, err)))
				return fmt.Errorf("failed to create PVC %s: %w", name, err)
			}
		case existing.Object.GetDeletionTimestamp() != nil:
			return fmt.Errorf("pvc %s is being deleted", name)
		case p.set.Spec.PersistentVolumeClaimRetentionPolicy.WhenScaled == appsv1.DeletePersistentVolumeClaimRetentionPolicyType && ownedByNamesake(existing.Object, "Pod", pod):
			return fmt.Errorf("pvc %s is about to be deleted with the last pod of this name", name)
		}
	}
	return nil
}

func (p *pass) claimLabels(template *corev1.PersistentVolumeClaim) map[string]string {
	if len(template.Labels) == 0 {
		return p.set.Spec.Selector.MatchLabels
	}
	labels := maps.Clone(template.Labels)
	maps.Copy(labels, p.set.Spec.Selector.MatchLabels)
	return labels
}

// ownedByNamesake reports whether a claim belongs to an earlier object of the owner's name.
func ownedByNamesake(claim store.Object, kind string, owner store.Object) bool {
	return slices.ContainsFunc(claim.GetOwnerReferences(), func(ref metav1.OwnerReference) bool {
		return ref.Kind == kind && ref.Name == owner.GetName() && ref.UID != owner.GetUID()
	})
}

// claimOwner returns the object with which a pod's claims are to be collected, or nil.
func (p *pass) claimOwner(pod *corev1.Pod, ordinal int64) store.Object {
	switch policy := p.set.Spec.PersistentVolumeClaimRetentionPolicy; {
	case policy.WhenScaled == appsv1.DeletePersistentVolumeClaimRetentionPolicyType && !p.wanted.contains(ordinal):
		return pod
	case policy.WhenDeleted == appsv1.DeletePersistentVolumeClaimRetentionPolicyType:
		return p.set
	default:
		return nil
	}
}

// retain gives a pod's claims the owner that the retention policy calls for, and
// reports whether any changed. It leaves alone those that something else controls.
func (p *pass) retain(pod *corev1.Pod, ordinal int64, warn bool) (moved bool, err error) {
	for i := range p.set.Spec.VolumeClaimTemplates {
		entry, exists := p.env.Store().Find(api.PersistentVolumeClaims.Collection, p.set.Namespace, claimName(&p.set.Spec.VolumeClaimTemplates[i], pod))
		if !exists || ownedByNamesake(entry.Object, "Pod", pod) || ownedByNamesake(entry.Object, "StatefulSet", p.set) {
			continue
		}
		was, owner, note := entry.Object.GetOwnerReferences(), p.claimOwner(pod, ordinal), freedClaim.Note()
		refs := slices.DeleteFunc(slices.Clone(was), func(ref metav1.OwnerReference) bool { return ref.UID == pod.UID || ref.UID == p.set.UID })
		switch foreign := slices.ContainsFunc(refs, func(ref metav1.OwnerReference) bool { return ref.Controller != nil && *ref.Controller }); {
		case owner == nil:
		case !foreign:
			refs, note = append(refs, owned.By(owner)...), tiedClaim.Text(owner.GetName())
		case warn:
			p.env.Record(conflict.Text(entry.Name))
		}
		if slices.EqualFunc(was, refs, func(a, b metav1.OwnerReference) bool { return a.UID == b.UID }) {
			continue
		}
		claim := store.ShallowCopy(entry.Object)
		claim.SetOwnerReferences(refs)
		if _, err := p.env.Update(entry.ID, claim, note); err != nil {
			return moved, err
		}
		moved = true
	}
	return moved, nil
}
