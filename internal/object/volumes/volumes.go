// Package volumes knows which claims a pod uses, and what sort of storage lies behind a volume.
package volumes

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/utils/ptr"
)

// ProvisionedBy is the annotation that names a volume's provisioner.
const ProvisionedBy = "pv.kubernetes.io/provisioned-by"

// ClaimName returns the claim behind one of a pod's volumes, or nothing if it has none.
func ClaimName(pod *corev1.Pod, v *corev1.Volume) string {
	switch {
	case v.PersistentVolumeClaim != nil:
		return v.PersistentVolumeClaim.ClaimName
	case v.Ephemeral != nil:
		return pod.Name + "-" + v.Name
	default:
		return ""
	}
}

// ClaimNames returns the claims behind all of a pod's volumes.
func ClaimNames(pod *corev1.Pod) (names []string) {
	for i := range pod.Spec.Volumes {
		if name := ClaimName(pod, &pod.Spec.Volumes[i]); name != "" {
			names = append(names, name)
		}
	}
	return names
}

// NotOwned is how Kubernetes refuses an ephemeral volume whose claim is somebody else's.
func NotOwned(pod *corev1.Pod, claim string) string {
	return "PVC " + pod.Namespace + "/" + claim + " was not created for pod " + pod.Namespace + "/" + pod.Name + " (pod is not owner)"
}

const madeIn = "/volumes/"

// Source returns the source of a volume that kubetick makes. It stands for whatever the provisioner would have made.
func Source(name string) corev1.PersistentVolumeSource {
	return corev1.PersistentVolumeSource{HostPath: &corev1.HostPathVolumeSource{Path: madeIn + name}}
}

// Made reports whether kubetick made a volume.
func Made(v *corev1.PersistentVolume) bool {
	return v.Spec.HostPath != nil && v.Annotations[ProvisionedBy] != "" && v.Spec.HostPath.Path == madeIn+v.Name
}

// Driver returns the name of a volume's CSI driver or provisioner.
func Driver(v *corev1.PersistentVolume) string {
	if v.Spec.CSI != nil {
		return v.Spec.CSI.Driver
	}
	return v.Annotations[ProvisionedBy]
}

// A medium is what a driver's volumes are.
type medium int

const (
	unknown    medium = iota // Taken for a disk, as most are.
	zonal                    // A cloud's disk.
	replicated               // A disk that any zone can attach.
	share                    // A file system that is mounted over the network.
	local                    // Part of one node.
)

// mediumOf reads the words of a driver's name, as in efs.csi.aws.com or rancher.io/local-path.
func mediumOf(driver string) medium {
	found := unknown
	for word := range strings.FieldsFuncSeq(driver, func(r rune) bool { return r == '.' || r == '/' || r == '-' }) {
		switch word {
		case "nfs", "efs", "fsx", "file", "filestore", "smb", "cephfs", "glusterfs", "juicefs", "gcsfuse", "s3", "blob":
			return share
		case "local", "hostpath", "topolvm", "lvm", "zfs":
			found = local
		case "rbd", "longhorn", "portworx":
			found = max(found, replicated)
		case "ebs", "pd", "azure", "cinder":
			found = max(found, zonal)
		}
	}
	return found
}

// OnOneNode reports whether a volume has to be attached to a node, and can be to only one at a time.
func OnOneNode(v *corev1.PersistentVolume) bool {
	s := &v.Spec
	switch {
	case slices.Contains(s.AccessModes, corev1.ReadWriteMany), slices.Contains(s.AccessModes, corev1.ReadOnlyMany):
		return false
	case s.CSI != nil, Made(v):
		m := mediumOf(Driver(v))
		return m != share && m != local
	default:
		return s.AWSElasticBlockStore != nil || s.GCEPersistentDisk != nil || s.AzureDisk != nil || s.Cinder != nil ||
			s.VsphereVolume != nil || s.PortworxVolume != nil || s.ISCSI != nil || s.FC != nil || s.RBD != nil
	}
}

// Home returns the node affinity of a volume that is first used on a node, or nil if any node can reach it. The class may be nil.
func Home(v *corev1.PersistentVolume, class *storagev1.StorageClass, node *corev1.Node) *corev1.VolumeNodeAffinity {
	key := corev1.LabelTopologyZone
	switch m := mediumOf(Driver(v)); {
	case m == share, m == replicated, spansZones(class), m == unknown && slices.Contains(v.Spec.AccessModes, corev1.ReadWriteMany):
		return nil
	case m == local, m == unknown && node.Labels[key] == "" && Delayed(class): // With no zones, only a node's own storage has a reason to wait.
		key = corev1.LabelHostname
	}
	if node.Labels[key] == "" {
		return nil
	}
	return Within(In(key, node.Labels[key]))
}

// spansZones knows Google's regional disks and Azure's zone-redundant ones.
func spansZones(class *storagev1.StorageClass) bool {
	if class == nil {
		return false
	}
	p := class.Parameters
	return p["replication-type"] == "regional-pd" || strings.HasSuffix(p["skuName"], "_ZRS") || strings.HasSuffix(p["skuname"], "_ZRS")
}

// Delayed reports whether a class leaves the choice of volume to the scheduler.
func Delayed(class *storagev1.StorageClass) bool {
	return class != nil && ptr.Deref(class.VolumeBindingMode, "") == storagev1.VolumeBindingWaitForFirstConsumer
}

// In requires a label of a node.
func In(key, value string) corev1.NodeSelectorRequirement {
	return corev1.NodeSelectorRequirement{Key: key, Operator: corev1.NodeSelectorOpIn, Values: []string{value}}
}

// Within returns the affinity for the nodes that meet all requirements, or nil if there are no requirements.
func Within(all ...corev1.NodeSelectorRequirement) *corev1.VolumeNodeAffinity {
	if len(all) == 0 {
		return nil
	}
	return &corev1.VolumeNodeAffinity{Required: &corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{{MatchExpressions: all}}}}
}
