package volume

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/object/meaning"
	"github.com/kubetick/kubetick/internal/object/owned"
	"github.com/kubetick/kubetick/internal/object/volumes"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

var (
	madeClaim = &journal.Reason{
		Name: "EphemeralClaim", Meaning: meaning.Creates, PlainText: true,
		Message: "Created claim {name}", Why: "its pod has the ephemeral volume {text}",
	}
	noClaim = &journal.Reason{Name: "FailedBinding", Event: corev1.EventTypeWarning, Meaning: meaning.CannotCreate, Recurs: true, Message: "ephemeral volume {text}"}
)

// makeClaims gives each of a pod's ephemeral volumes a claim, which the garbage collector deletes with the pod.
func (l *loop) makeClaims(id store.ID, pod *corev1.Pod) error {
	for i := 0; i < len(pod.Spec.Volumes) && pod.DeletionTimestamp == nil; i++ {
		v := &pod.Spec.Volumes[i]
		if v.Ephemeral == nil || v.Ephemeral.VolumeClaimTemplate == nil {
			continue
		}
		name, template := volumes.ClaimName(pod, v), v.Ephemeral.VolumeClaimTemplate
		if existing, _ := find[*corev1.PersistentVolumeClaim](l.env.Store(), api.PersistentVolumeClaims, pod.Namespace, name); existing != nil {
			if metav1.IsControlledBy(existing, pod) {
				continue
			}
			l.say(id, noClaim.Text(v.Name+": "+volumes.NotOwned(pod, name)))
			return nil // A change to that claim brings the next try.
		}
		_, err := l.env.Create(&corev1.PersistentVolumeClaim{
			ObjectMeta: metav1.ObjectMeta{
				Namespace: pod.Namespace, Name: name, Labels: template.Labels, Annotations: template.Annotations, OwnerReferences: owned.By(pod),
			},
			Spec: template.Spec,
		}, madeClaim.Text(v.Name))
		if err != nil {
			err = fmt.Errorf("%s: create PVC %s: %w", v.Name, name, err)
			l.say(id, noClaim.Text(err.Error()))
			return err
		}
	}
	return nil
}
