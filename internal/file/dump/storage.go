package dump

import (
	"cmp"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/object/volumes"
	"github.com/kubetick/kubetick/internal/object/wellknown"
)

// The provisioner and the default class of a cluster whose dump has no StorageClass.
const (
	Provisioner  = "kubetick.io/volume"
	DefaultClass = "standard"
)

// addStorage stands in for the missing half of each bound claim and volume, and for their classes.
// It runs after addReferences, which makes the claims that pods name.
func (d *Dump) addStorage() {
	nodes := d.nodesOfClaims()
	for _, claim := range all[*corev1.PersistentVolumeClaim](d) {
		d.addClass(claim.Spec.StorageClassName)
		if claim.Status.Phase == corev1.ClaimBound && claim.Spec.VolumeName != "" {
			d.standIn(d.volumeFor(claim, nodes[qualified(claim.Namespace, claim.Name)]))
		}
	}
	for _, set := range all[*appsv1.StatefulSet](d) {
		for i := range set.Spec.VolumeClaimTemplates {
			d.addClass(set.Spec.VolumeClaimTemplates[i].Spec.StorageClassName)
		}
	}
}

func (d *Dump) addClass(name *string) {
	if name := ptr.Deref(name, ""); name != "" && name != DefaultClass && !d.Has(api.StorageClasses) {
		d.standIn(&storagev1.StorageClass{ObjectMeta: metav1.ObjectMeta{Name: name}, Provisioner: Provisioner})
	}
}

// nodesOfClaims returns, for each claim, the nodes on which a running pod uses it.
func (d *Dump) nodesOfClaims() map[string][]string {
	nodes := map[string][]string{}
	for _, pod := range all[*corev1.Pod](d) {
		for _, name := range volumes.ClaimNames(pod) {
			if key := qualified(pod.Namespace, name); pod.Status.Phase == corev1.PodRunning && !slices.Contains(nodes[key], pod.Spec.NodeName) {
				nodes[key] = append(nodes[key], pod.Spec.NodeName)
			}
		}
	}
	return nodes
}

// volumeFor returns a stand-in for a claim's volume. One that several nodes use is no disk, whatever its claim asks for.
func (d *Dump) volumeFor(claim *corev1.PersistentVolumeClaim, nodes []string) *corev1.PersistentVolume {
	class, provisioner := find[*storagev1.StorageClass](d, "", ptr.Deref(claim.Spec.StorageClassName, "")), Provisioner
	if class != nil {
		provisioner = class.Provisioner
	}
	v := boundVolume(claim, cmp.Or(claim.Annotations["volume.kubernetes.io/storage-provisioner"], provisioner))
	if len(nodes) > 1 && !slices.Contains(v.Spec.AccessModes, corev1.ReadWriteMany) {
		v.Spec.AccessModes = []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce, corev1.ReadOnlyMany, corev1.ReadWriteMany}
	} else if len(nodes) == 1 {
		if node := find[*corev1.Node](d, "", nodes[0]); node != nil {
			v.Spec.NodeAffinity = volumes.Home(v, class, node)
		}
	}
	return v
}

func boundVolume(claim *corev1.PersistentVolumeClaim, provisioner string) *corev1.PersistentVolume {
	size := *claim.Status.Capacity.Storage()
	if size.IsZero() {
		size = *claim.Spec.Resources.Requests.Storage()
	}
	return &corev1.PersistentVolume{
		ObjectMeta: metav1.ObjectMeta{
			Name: claim.Spec.VolumeName, CreationTimestamp: claim.CreationTimestamp, Finalizers: []string{wellknown.VolumeProtection},
			Annotations: map[string]string{volumes.ProvisionedBy: provisioner},
		},
		Spec: corev1.PersistentVolumeSpec{
			Capacity: corev1.ResourceList{corev1.ResourceStorage: size}, AccessModes: claim.Spec.AccessModes, VolumeMode: claim.Spec.VolumeMode,
			StorageClassName: ptr.Deref(claim.Spec.StorageClassName, ""), PersistentVolumeReclaimPolicy: corev1.PersistentVolumeReclaimDelete,
			ClaimRef:               &corev1.ObjectReference{APIVersion: "v1", Kind: api.PersistentVolumeClaims.Kind, Namespace: claim.Namespace, Name: claim.Name, UID: claim.UID},
			PersistentVolumeSource: volumes.Source(claim.Spec.VolumeName),
		},
		Status: corev1.PersistentVolumeStatus{Phase: corev1.VolumeBound},
	}
}

// addClaimsOfVolumes keeps a bound volume from being reclaimed for want of its claim.
func (d *Dump) addClaimsOfVolumes() {
	for _, volume := range all[*corev1.PersistentVolume](d) {
		if ref := volume.Spec.ClaimRef; ref != nil && volume.Status.Phase == corev1.VolumeBound {
			claim := boundClaim(ref.Namespace, ref.Name, corev1.PersistentVolumeClaimSpec{
				AccessModes: volume.Spec.AccessModes, VolumeMode: volume.Spec.VolumeMode, StorageClassName: &volume.Spec.StorageClassName, VolumeName: volume.Name,
				Resources: corev1.VolumeResourceRequirements{Requests: volume.Spec.Capacity},
			})
			claim.UID = ref.UID
			d.standIn(claim)
		}
	}
}

// claimFor returns a stand-in for a claim that a pod or a workload names: its StatefulSet's, or else one of 1Gi.
func (d *Dump) claimFor(user metav1.Object, name string) *corev1.PersistentVolumeClaim {
	spec := corev1.PersistentVolumeClaimSpec{
		AccessModes: []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce},
		Resources:   corev1.VolumeResourceRequirements{Requests: corev1.ResourceList{corev1.ResourceStorage: resource.MustParse("1Gi")}},
	}
	if owner := metav1.GetControllerOfNoCopy(user); owner != nil {
		if set := find[*appsv1.StatefulSet](d, user.GetNamespace(), owner.Name); set != nil {
			for _, template := range set.Spec.VolumeClaimTemplates {
				if template.Name == strings.TrimSuffix(name, "-"+user.GetName()) {
					spec = template.Spec
				}
			}
		}
	}
	return boundClaim(user.GetNamespace(), name, spec)
}

// addEphemeral stands in for the class of an ephemeral volume and, if its pod runs, for its claim.
func (u *user) addEphemeral(v *corev1.Volume) {
	spec := v.Ephemeral.VolumeClaimTemplate.Spec
	u.addClass(spec.StorageClassName)
	if pod, isPod := u.object.(*corev1.Pod); isPod && u.started {
		claim := boundClaim(pod.Namespace, volumes.ClaimName(pod, v), spec)
		claim.OwnerReferences = []metav1.OwnerReference{*metav1.NewControllerRef(pod, corev1.SchemeGroupVersion.WithKind(api.Pods.Kind))}
		u.standIn(claim)
	}
}

func boundClaim(namespace, name string, spec corev1.PersistentVolumeClaimSpec) *corev1.PersistentVolumeClaim {
	spec.VolumeName = cmp.Or(spec.VolumeName, namespace+"."+name)
	return &corev1.PersistentVolumeClaim{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: namespace, Name: name, Finalizers: []string{wellknown.ClaimProtection}, Annotations: map[string]string{"pv.kubernetes.io/bind-completed": "yes"},
		},
		Spec:   spec,
		Status: corev1.PersistentVolumeClaimStatus{Phase: corev1.ClaimBound, AccessModes: spec.AccessModes, Capacity: spec.Resources.Requests},
	}
}
