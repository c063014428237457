package defaults

import (
	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
)

const fileMode = 0o644

func volume(v *corev1.VolumeSource) {
	if *v == (corev1.VolumeSource{}) {
		v.EmptyDir = &corev1.EmptyDirVolumeSource{}
	}
	if v.Secret != nil {
		point(&v.Secret.DefaultMode, fileMode)
	}
	if v.ConfigMap != nil {
		point(&v.ConfigMap.DefaultMode, fileMode)
	}
	if v.DownwardAPI != nil {
		point(&v.DownwardAPI.DefaultMode, fileMode)
		downwardFiles(v.DownwardAPI.Items)
	}
	if v.Projected != nil {
		projected(v.Projected)
	}
	if v.Ephemeral != nil && v.Ephemeral.VolumeClaimTemplate != nil {
		claimSpec(&v.Ephemeral.VolumeClaimTemplate.Spec)
	}
	if v.ISCSI != nil {
		fill(&v.ISCSI.ISCSIInterface, "default")
	}
	if v.RBD != nil {
		rbd(&v.RBD.RBDPool, &v.RBD.RadosUser, &v.RBD.Keyring)
	}
	if v.ScaleIO != nil {
		scaleIO(&v.ScaleIO.StorageMode, &v.ScaleIO.FSType)
	}
	hostPath(v.HostPath)
	azureDisk(v.AzureDisk)
}

func projected(v *corev1.ProjectedVolumeSource) {
	point(&v.DefaultMode, fileMode)
	for i := range v.Sources {
		source := &v.Sources[i]
		if source.DownwardAPI != nil {
			downwardFiles(source.DownwardAPI.Items)
		}
		if source.ServiceAccountToken != nil {
			point(&source.ServiceAccountToken.ExpirationSeconds, 3600)
		}
		drop(&source.ClusterTrustBundle)
		drop(&source.PodCertificate)
	}
}

func downwardFiles(files []corev1.DownwardAPIVolumeFile) {
	for i := range files {
		fieldRef(files[i].FieldRef)
	}
}

func hostPath(v *corev1.HostPathVolumeSource) {
	if v != nil {
		point(&v.Type, corev1.HostPathUnset)
	}
}

func azureDisk(v *corev1.AzureDiskVolumeSource) {
	if v != nil {
		point(&v.CachingMode, corev1.AzureDataDiskCachingReadWrite)
		point(&v.Kind, corev1.AzureSharedBlobDisk)
		point(&v.FSType, "ext4")
		point(&v.ReadOnly, false)
	}
}

func rbd(pool, user, keyring *string) {
	fill(pool, "rbd")
	fill(user, "admin")
	fill(keyring, "/etc/ceph/keyring")
}

func scaleIO(mode, fsType *string) {
	fill(mode, "ThinProvisioned")
	fill(fsType, "xfs")
}

func claim(c *corev1.PersistentVolumeClaim) {
	claimSpec(&c.Spec)
	fill(&c.Status.Phase, corev1.ClaimPending)
}

func claimSpec(spec *corev1.PersistentVolumeClaimSpec) {
	point(&spec.VolumeMode, corev1.PersistentVolumeFilesystem)
	roundUp(spec.Resources.Limits, spec.Resources.Requests)
}

// claimDataSources makes the old and the new way to name a source agree. The
// old one can only name a claim or a snapshot, and neither crosses namespaces.
func claimDataSources(spec *corev1.PersistentVolumeClaimSpec) {
	if ref := spec.DataSourceRef; ref != nil && ref.Namespace != nil && *ref.Namespace != "" {
		spec.DataSourceRef = nil
	}
	switch source, ref := spec.DataSource, spec.DataSourceRef; {
	case source == nil && ref != nil:
		spec.DataSource = &corev1.TypedLocalObjectReference{APIGroup: ref.APIGroup, Kind: ref.Kind, Name: ref.Name}
	case source != nil && ref == nil && isClaimOrSnapshot(source):
		spec.DataSourceRef = &corev1.TypedObjectReference{APIGroup: source.APIGroup, Kind: source.Kind, Name: source.Name}
	case source != nil && ref == nil:
		spec.DataSource = nil
	}
}

func isClaimOrSnapshot(source *corev1.TypedLocalObjectReference) bool {
	if source.APIGroup == nil || *source.APIGroup == "" {
		return source.Kind == "PersistentVolumeClaim"
	}
	return source.Kind == "VolumeSnapshot" && *source.APIGroup == "snapshot.storage.k8s.io"
}

// PersistentVolume gives a PersistentVolume its defaults.
func PersistentVolume(v *corev1.PersistentVolume) {
	spec := &v.Spec
	fill(&v.Status.Phase, corev1.VolumePending)
	fill(&spec.PersistentVolumeReclaimPolicy, corev1.PersistentVolumeReclaimRetain)
	point(&spec.VolumeMode, corev1.PersistentVolumeFilesystem)
	roundUp(spec.Capacity)
	hostPath(spec.HostPath)
	azureDisk(spec.AzureDisk)
	if spec.ISCSI != nil {
		fill(&spec.ISCSI.ISCSIInterface, "default")
	}
	if spec.RBD != nil {
		rbd(&spec.RBD.RBDPool, &spec.RBD.RadosUser, &spec.RBD.Keyring)
	}
	if spec.ScaleIO != nil {
		scaleIO(&spec.ScaleIO.StorageMode, &spec.ScaleIO.FSType)
	}
}

// PersistentVolumeClaim gives a PersistentVolumeClaim its defaults.
func PersistentVolumeClaim(c *corev1.PersistentVolumeClaim) {
	claim(c)
	claimDataSources(&c.Spec)
}

// StorageClass gives a StorageClass its defaults.
func StorageClass(c *storagev1.StorageClass) {
	point(&c.ReclaimPolicy, corev1.PersistentVolumeReclaimDelete)
	point(&c.VolumeBindingMode, storagev1.VolumeBindingImmediate)
}
