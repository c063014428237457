package manifest

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// A retirement is the end of some kinds in some versions of a group. Lists are separated by spaces.
type retirement struct{ group, versions, kinds, release, successor string }

var retirements = []retirement{
	{"extensions", "v1beta1", "Deployment DaemonSet ReplicaSet", "1.16", "apps/v1"},
	{"extensions", "v1beta1", "NetworkPolicy", "1.16", "networking.k8s.io/v1"},
	{"extensions", "v1beta1", "PodSecurityPolicy", "1.16", "Pod Security Admission"},
	{"extensions", "v1beta1", "Ingress", "1.22", "networking.k8s.io/v1"},
	{"apps", "v1beta1 v1beta2", "Deployment DaemonSet ReplicaSet StatefulSet ControllerRevision", "1.16", "apps/v1"},
	{"admissionregistration.k8s.io", "v1beta1", "MutatingWebhookConfiguration ValidatingWebhookConfiguration", "1.22", "admissionregistration.k8s.io/v1"},
	{"apiextensions.k8s.io", "v1beta1", "CustomResourceDefinition", "1.22", "apiextensions.k8s.io/v1"},
	{"apiregistration.k8s.io", "v1beta1", "APIService", "1.22", "apiregistration.k8s.io/v1"},
	{"authentication.k8s.io", "v1beta1", "TokenReview", "1.22", "authentication.k8s.io/v1"},
	{"authorization.k8s.io", "v1beta1", "SubjectAccessReview LocalSubjectAccessReview SelfSubjectAccessReview SelfSubjectRulesReview", "1.22", "authorization.k8s.io/v1"},
	{"certificates.k8s.io", "v1beta1", "CertificateSigningRequest", "1.22", "certificates.k8s.io/v1"},
	{"coordination.k8s.io", "v1beta1", "Lease", "1.22", "coordination.k8s.io/v1"},
	{"networking.k8s.io", "v1beta1", "Ingress IngressClass", "1.22", "networking.k8s.io/v1"},
	{"rbac.authorization.k8s.io", "v1beta1", "Role ClusterRole RoleBinding ClusterRoleBinding", "1.22", "rbac.authorization.k8s.io/v1"},
	{"scheduling.k8s.io", "v1beta1", "PriorityClass", "1.22", "scheduling.k8s.io/v1"},
	{"storage.k8s.io", "v1beta1", "CSIDriver CSINode StorageClass VolumeAttachment", "1.22", "storage.k8s.io/v1"},
	{"batch", "v2alpha1", "CronJob", "1.21", "batch/v1"},
	{"batch", "v1beta1", "CronJob", "1.25", "batch/v1"},
	{"discovery.k8s.io", "v1beta1", "EndpointSlice", "1.25", "discovery.k8s.io/v1"},
	{"events.k8s.io", "v1beta1", "Event", "1.25", "events.k8s.io/v1"},
	{"node.k8s.io", "v1beta1", "RuntimeClass", "1.25", "node.k8s.io/v1"},
	{"policy", "v1beta1", "PodDisruptionBudget", "1.25", "policy/v1"},
	{"policy", "v1beta1", "PodSecurityPolicy", "1.25", "Pod Security Admission"},
	{"autoscaling", "v2beta1", "HorizontalPodAutoscaler", "1.25", "autoscaling/v2"},
	{"autoscaling", "v2beta2", "HorizontalPodAutoscaler", "1.26", "autoscaling/v2"},
	{"storage.k8s.io", "v1beta1", "CSIStorageCapacity", "1.27", "storage.k8s.io/v1"},
	{"flowcontrol.apiserver.k8s.io", "v1beta1", "FlowSchema PriorityLevelConfiguration", "1.26", "flowcontrol.apiserver.k8s.io/v1"},
	{"flowcontrol.apiserver.k8s.io", "v1beta2", "FlowSchema PriorityLevelConfiguration", "1.29", "flowcontrol.apiserver.k8s.io/v1"},
	{"flowcontrol.apiserver.k8s.io", "v1beta3", "FlowSchema PriorityLevelConfiguration", "1.32", "flowcontrol.apiserver.k8s.io/v1"},
}

// RetiredVersion reports whether Kubernetes once served gvk and no longer does. The hint reads
// "extensions/v1beta1 Deployment was removed in Kubernetes 1.16; use apps/v1".
func RetiredVersion(gvk schema.GroupVersionKind) (hint string, ok bool) {
	for _, r := range retirements {
		if r.group == gvk.Group && slices.Contains(strings.Fields(r.versions), gvk.Version) && slices.Contains(strings.Fields(r.kinds), gvk.Kind) {
			return fmt.Sprintf("%s %s was removed in Kubernetes %s; use %s", gvk.GroupVersion(), gvk.Kind, r.release, r.successor), true
		}
	}
	return "", false
}
