package volume

import (
	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/object/meaning"
	"github.com/kubetick/kubetick/internal/object/volumes"
	"github.com/kubetick/kubetick/internal/object/wellknown"
	"github.com/kubetick/kubetick/journal"
)

const noProvisioner = "kubernetes.io/no-provisioner"

var (
	asked = &journal.Reason{
		Name: "ExternalProvisioning", Event: corev1.EventTypeNormal, PlainText: true,
		Message: "Waiting for a volume to be created either by the external provisioner '{text}' or manually by the " +
			"system administrator. If volume creation is delayed, please verify that the provisioner is running and correctly registered.",
	}
	provisioned = &journal.Reason{Name: "ProvisioningSucceeded", Event: corev1.EventTypeNormal, Message: "Successfully provisioned volume {name}"}
	refused     = &journal.Reason{
		Name: "ProvisioningFailed", Event: corev1.EventTypeWarning, Meaning: meaning.CannotBind,
		Message: "failed to provision volume: {text}",
	}
	nodeGone = &journal.Reason{
		Name: "ProvisioningFailed", Event: corev1.EventTypeWarning, Meaning: meaning.CannotBind,
		Message: `failed to get target node: node "{text}" not found`,
	}
	resizing = &journal.Reason{Name: "Resizing", Event: corev1.EventTypeNormal, Message: "External resizer is resizing volume {name}"}
	resized  = &journal.Reason{Name: "VolumeResizeSuccessful", Event: corev1.EventTypeNormal, Message: "Resize volume succeeded"}
)

// provision makes a claim a volume of just its size, and binds the two.
func (l *loop) provision(c claim, class *storagev1.StorageClass) error {
	next, v := *c.PersistentVolumeClaim, newVolume(c, class)
	affinity, ok := l.reach(c, v, class)
	if !ok {
		unannotate(&next, wellknown.SelectedNode)
		_, err := l.env.Update(c.id, &next, nodeGone.Text(c.Annotations[wellknown.SelectedNode]))
		l.env.Again()
		return err
	}
	annotate(&next, class.Provisioner, provisionerKey, betaProvisionerKey)
	if _, err := l.env.Update(c.id, &next, asked.Text(class.Provisioner)); err != nil {
		return err
	}
	v.Spec.NodeAffinity = affinity
	made, err := l.env.Create(v, provisioned.Note())
	if err != nil {
		l.say(c.id, refused.Text(err.Error()))
		return err
	}
	return l.bind(l.claim(c.id), l.volume(made.ID))
}

func newVolume(c claim, class *storagev1.StorageClass) *corev1.PersistentVolume {
	name := "pvc-" + string(c.UID)
	return &corev1.PersistentVolume{
		ObjectMeta: metav1.ObjectMeta{Name: name, Annotations: map[string]string{volumes.ProvisionedBy: class.Provisioner}},
		Spec: corev1.PersistentVolumeSpec{
			Capacity: requested(c), AccessModes: c.Spec.AccessModes, VolumeMode: c.Spec.VolumeMode, ClaimRef: referenceTo(c),
			StorageClassName: class.Name, MountOptions: class.MountOptions, PersistentVolumeSource: volumes.Source(name),
			PersistentVolumeReclaimPolicy: ptr.Deref(class.ReclaimPolicy, corev1.PersistentVolumeReclaimDelete),
		},
	}
}

func requested(c claim) corev1.ResourceList {
	if requests := c.Spec.Resources.Requests; len(requests) == 1 {
		return requests
	}
	return corev1.ResourceList{corev1.ResourceStorage: *c.Spec.Resources.Requests.Storage()}
}

// reach returns where a new volume can be used: from the selected node, or else in the
// class's first allowed topology. It reports false if the selected node has gone.
func (l *loop) reach(c claim, v *corev1.PersistentVolume, class *storagev1.StorageClass) (*corev1.VolumeNodeAffinity, bool) {
	if name := c.Annotations[wellknown.SelectedNode]; name != "" {
		node, _ := find[*corev1.Node](l.env.Store(), api.Nodes, "", name)
		if node == nil {
			return nil, false
		}
		return volumes.Home(v, class, node), true
	}
	var all []corev1.NodeSelectorRequirement
	if len(class.AllowedTopologies) > 0 {
		for _, allowed := range class.AllowedTopologies[0].MatchLabelExpressions {
			if len(allowed.Values) > 0 {
				all = append(all, volumes.In(allowed.Key, allowed.Values[0]))
			}
		}
	}
	return volumes.Within(all...), true
}

// grow gives a bound claim the size that it now asks for, if its class has a provisioner.
func (l *loop) grow(c claim, v volume) error {
	wanted := c.Spec.Resources.Requests.Storage()
	if wanted.Cmp(*c.Status.Capacity.Storage()) <= 0 {
		return nil
	}
	if class := l.class(claimClass(c.PersistentVolumeClaim)); class == nil || class.Provisioner == noProvisioner {
		return nil
	}
	larger, note := *v.PersistentVolume, journal.Note{}
	if wanted.Cmp(*v.Spec.Capacity.Storage()) > 0 {
		larger.Spec.Capacity, note = requested(c), resizing.Note()
	}
	if _, err := l.env.Update(v.id, &larger, note); err != nil {
		return err
	}
	next := *c.PersistentVolumeClaim
	next.Status.Capacity = larger.Spec.Capacity
	_, err := l.env.UpdateStatus(c.id, &next, resized.Note())
	return err
}
