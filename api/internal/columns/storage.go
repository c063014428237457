package columns

import (
	"cmp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

var (
	capacity        = text("Capacity", "The size of the storage.")
	accessModes     = text("Access Modes", "How the volume may be mounted.")
	volumePhase     = text("Status", "Its phase, or Terminating.")
	storageClass    = text("StorageClass", "The class that it belongs to.")
	attributesClass = text("VolumeAttributesClass", "The class of its changeable attributes.")
	volumeMode      = text("VolumeMode", "Filesystem or Block.").wide()
	markedName      = column{TableColumnDefinition: name.TableColumnDefinition}
)

// The layouts of these kinds.
var (
	PersistentVolume = layoutOf(volumeCells, name, capacity, accessModes,
		text("Reclaim Policy", "What becomes of it when its claim is deleted."),
		volumePhase,
		text("Claim", "The claim that it is bound to."),
		storageClass, attributesClass,
		text("Reason", "Why it failed."),
		age, volumeMode)
	PersistentVolumeClaim = layoutOf(claimCells, name, volumePhase, text("Volume", "The volume that it is bound to."),
		capacity, accessModes, storageClass, attributesClass, age, volumeMode)
	StorageClass = layoutOf(storageClassCells, markedName,
		text("Provisioner", "Who makes its volumes."),
		text("ReclaimPolicy", "What becomes of a volume when its claim is deleted."),
		text("VolumeBindingMode", "When a claim is bound."),
		text("AllowVolumeExpansion", "Whether a volume may grow."),
		age)
	VolumeAttributesClass = layoutOf(func(c *storagev1.VolumeAttributesClass, _ time.Time) cells { return cells{c.DriverName} },
		name, text("DriverName", "The driver that the attributes are for."), age)
	VolumeAttachment = layoutOf(attachmentCells, name,
		text("Attacher", "The driver that attaches the volume.").formatted("name"),
		text("PV", "The volume."),
		text("Node", "The node that it is attached to."),
		boolean("Attached", "Whether attaching has succeeded."),
		age)
	CSINode = layoutOf(func(n *storagev1.CSINode, _ time.Time) cells { return cells{count(n.Spec.Drivers)} },
		name, integer("Drivers", "How many drivers the node has."), age)
	CSIDriver = layoutOf(driverCells, name,
		boolean("AttachRequired", "Whether its volumes must be attached."),
		boolean("PodInfoOnMount", "Whether it is told which pod mounts a volume."),
		boolean("StorageCapacity", "Whether scheduling heeds its capacity."),
		text("TokenRequests", "The audiences of the tokens that it needs."),
		boolean("RequiresRepublish", "Whether volumes are published again from time to time."),
		text("Modes", "The kinds of volume that it supports."),
		age)
)

func volumeCells(v *corev1.PersistentVolume, _ time.Time) cells {
	var claim string
	if ref := v.Spec.ClaimRef; ref != nil {
		claim = ref.Namespace + "/" + ref.Name
	}
	return cells{
		amount(v.Spec.Capacity[corev1.ResourceStorage]), modesText(v.Spec.AccessModes), string(v.Spec.PersistentVolumeReclaimPolicy),
		phaseText(v, string(v.Status.Phase)), claim, className(v, v.Spec.StorageClassName),
		valueOr(v.Spec.VolumeAttributesClassName, unset), v.Status.Reason, string(valueOr(v.Spec.VolumeMode, unset)),
	}
}

func claimCells(c *corev1.PersistentVolumeClaim, _ time.Time) cells {
	var size, modes string
	if c.Spec.VolumeName != "" {
		size, modes = amount(c.Status.Capacity[corev1.ResourceStorage]), modesText(c.Status.AccessModes)
	}
	return cells{
		phaseText(c, string(c.Status.Phase)), c.Spec.VolumeName, size, modes, className(c, valueOr(c.Spec.StorageClassName, "")),
		valueOr(c.Spec.VolumeAttributesClassName, unset), string(valueOr(c.Spec.VolumeMode, unset)),
	}
}

func phaseText(o metav1.Object, phase string) string {
	if o.GetDeletionTimestamp() != nil {
		return "Terminating"
	}
	return phase
}

// className lets the old annotation win over the field.
func className(o metav1.Object, field string) string {
	if class, ok := o.GetAnnotations()[corev1.BetaStorageClassAnnotation]; ok {
		return class
	}
	return field
}

func modesText(modes []corev1.PersistentVolumeAccessMode) string {
	short := func(mode corev1.PersistentVolumeAccessMode, letters string) string {
		if slices.Contains(modes, mode) {
			return letters
		}
		return ""
	}
	return joinPresent(",", short(corev1.ReadWriteOnce, "RWO"), short(corev1.ReadOnlyMany, "ROX"),
		short(corev1.ReadWriteMany, "RWX"), short(corev1.ReadWriteOncePod, "RWOP"))
}

func storageClassCells(c *storagev1.StorageClass, _ time.Time) cells {
	name := c.Name
	if c.Annotations["storageclass.kubernetes.io/is-default-class"] == "true" || c.Annotations["storageclass.beta.kubernetes.io/is-default-class"] == "true" {
		name += " (default)"
	}
	return cells{
		name, c.Provisioner, string(valueOr(c.ReclaimPolicy, corev1.PersistentVolumeReclaimDelete)),
		string(valueOr(c.VolumeBindingMode, storagev1.VolumeBindingImmediate)), valueOr(c.AllowVolumeExpansion, false),
	}
}

func attachmentCells(a *storagev1.VolumeAttachment, _ time.Time) cells {
	return cells{a.Spec.Attacher, valueOr(a.Spec.Source.PersistentVolumeName, ""), a.Spec.NodeName, a.Status.Attached}
}

func driverCells(d *storagev1.CSIDriver, _ time.Time) cells {
	audiences := unset
	if len(d.Spec.TokenRequests) > 0 {
		audiences = commas(each(d.Spec.TokenRequests, func(r storagev1.TokenRequest) string { return r.Audience }))
	}
	modes := each(d.Spec.VolumeLifecycleModes, func(m storagev1.VolumeLifecycleMode) string { return string(m) })
	return cells{
		valueOr(d.Spec.AttachRequired, true), valueOr(d.Spec.PodInfoOnMount, false), valueOr(d.Spec.StorageCapacity, false),
		audiences, valueOr(d.Spec.RequiresRepublish, false), cmp.Or(commas(modes), none),
	}
}
