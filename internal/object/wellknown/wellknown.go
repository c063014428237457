// Package wellknown holds the names that parts of Kubernetes agree on, and that k8s.io/api does not export.
package wellknown

const (
	// RootCA is the ConfigMap, in every namespace, that a pod's token volume reads.
	RootCA = "kube-root-ca.crt"

	// ClaimProtection and VolumeProtection are the finalizers that keep a claim and its volume while they are in use.
	ClaimProtection, VolumeProtection = "kubernetes.io/pvc-protection", "kubernetes.io/pv-protection"

	// IsDefaultClass is the annotation that makes a StorageClass the default.
	IsDefaultClass = "storageclass.kubernetes.io/is-default-class"
	// SelectedNode is the annotation that asks for a claim's volume to be made where a node can reach it.
	SelectedNode = "volume.kubernetes.io/selected-node"
)
