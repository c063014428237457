// Package validation refuses what a Kubernetes 1.34 API server refuses, with
// its field paths and its messages.
//
// Every function only reads its arguments, and expects them to have their
// defaults. Feature gates are as they are by default, privileged containers
// are allowed, and the cluster is single-stack IPv4.
//
// Not checked: the metadata of the object itself, which is apimachinery's job;
// whatever needs another object or an allocator; CEL expressions; and, in the
// volume types of storage vendors, more than the required fields.
package validation

import (
	admissionv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	storagev1 "k8s.io/api/storage/v1"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	"k8s.io/apimachinery/pkg/api/validation/path"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// Rules are those of the kind whose objects are of type T. The zero value asks only that a name be a DNS subdomain.
type Rules[T runtime.Object] struct {
	name     apivalidation.ValidateNameFunc
	object   func(root place, obj, old T) // Old is nil for a new object.
	status   func(obj, old T) counts
	warnings func(root place, obj T)
}

// The rules of the kinds that have any.
var (
	Pod                            = Rules[*corev1.Pod]{object: pod, status: podCounts, warnings: barePodWarnings}
	PodTemplate                    = Rules[*corev1.PodTemplate]{object: podTemplate, warnings: podTemplateWarnings}
	ReplicationController          = Rules[*corev1.ReplicationController]{object: replicationController, status: replicationControllerCounts, warnings: replicationControllerWarnings}
	ReplicaSet                     = Rules[*appsv1.ReplicaSet]{object: replicaSet, status: replicaSetCounts, warnings: replicaSetWarnings}
	Deployment                     = Rules[*appsv1.Deployment]{object: deployment, status: deploymentCounts, warnings: deploymentWarnings}
	DaemonSet                      = Rules[*appsv1.DaemonSet]{object: daemonSet, status: daemonSetCounts, warnings: daemonSetWarnings}
	StatefulSet                    = Rules[*appsv1.StatefulSet]{name: apivalidation.NameIsDNSLabel, object: statefulSet, status: statefulSetCounts, warnings: statefulSetWarnings}
	ControllerRevision             = Rules[*appsv1.ControllerRevision]{object: controllerRevision}
	Job                            = Rules[*batchv1.Job]{object: job, status: jobCounts, warnings: jobWarnings}
	CronJob                        = Rules[*batchv1.CronJob]{object: cronJob, warnings: cronJobWarnings}
	HorizontalPodAutoscaler        = Rules[*autoscalingv2.HorizontalPodAutoscaler]{object: autoscaler, status: autoscalerCounts}
	PodDisruptionBudget            = Rules[*policyv1.PodDisruptionBudget]{name: path.ValidatePathSegmentName, object: disruptionBudget, status: disruptionBudgetCounts}
	Service                        = Rules[*corev1.Service]{name: apivalidation.NameIsDNS1035Label, object: service, warnings: serviceWarnings}
	Endpoints                      = Rules[*corev1.Endpoints]{object: endpoints, warnings: endpointsWarnings} //nolint:staticcheck // Deprecated, and still served.
	EndpointSlice                  = Rules[*discoveryv1.EndpointSlice]{object: endpointSlice}
	Ingress                        = Rules[*networkingv1.Ingress]{object: ingress, warnings: ingressWarnings}
	NetworkPolicy                  = Rules[*networkingv1.NetworkPolicy]{object: networkPolicy}
	ConfigMap                      = Rules[*corev1.ConfigMap]{object: configMap}
	Secret                         = Rules[*corev1.Secret]{object: secret}
	PersistentVolumeClaim          = Rules[*corev1.PersistentVolumeClaim]{object: claim, warnings: bareClaimWarnings}
	PersistentVolume               = Rules[*corev1.PersistentVolume]{object: persistentVolume, warnings: persistentVolumeWarnings}
	StorageClass                   = Rules[*storagev1.StorageClass]{object: storageClass}
	Namespace                      = Rules[*corev1.Namespace]{name: apivalidation.NameIsDNSLabel, object: namespace}
	Node                           = Rules[*corev1.Node]{object: node}
	LimitRange                     = Rules[*corev1.LimitRange]{object: limitRange}
	ResourceQuota                  = Rules[*corev1.ResourceQuota]{object: resourceQuota}
	PriorityClass                  = Rules[*schedulingv1.PriorityClass]{object: priorityClass}
	Role                           = Rules[*rbacv1.Role]{name: path.ValidatePathSegmentName, object: role}
	ClusterRole                    = Rules[*rbacv1.ClusterRole]{name: path.ValidatePathSegmentName, object: clusterRole}
	RoleBinding                    = Rules[*rbacv1.RoleBinding]{name: path.ValidatePathSegmentName, object: roleBinding}
	ClusterRoleBinding             = Rules[*rbacv1.ClusterRoleBinding]{name: path.ValidatePathSegmentName, object: clusterRoleBinding}
	ValidatingWebhookConfiguration = Rules[*admissionv1.ValidatingWebhookConfiguration]{object: validatingWebhooks}
	MutatingWebhookConfiguration   = Rules[*admissionv1.MutatingWebhookConfiguration]{object: mutatingWebhooks}
)

// The rules of a pod's subresources.
var (
	PodResize              = Rules[*corev1.Pod]{object: podResize}
	PodEphemeralContainers = Rules[*corev1.Pod]{object: podEphemeralContainers}
)

// AnyName returns the rules of a kind that takes any name that fits in a URL, and asks nothing else.
func AnyName[T runtime.Object]() Rules[T] { return Rules[T]{name: path.ValidatePathSegmentName} }

// Name returns what is wrong with a name, or with the prefix of a generated one.
func (r Rules[T]) Name(name string, prefix bool) []string {
	if r.name == nil {
		return subdomainName(name, prefix)
	}
	return r.name(name, prefix)
}

// Object returns what is wrong with obj, which replaces old, or is new if old
// is nil. It takes old to be valid, and so skips a pod spec that the two share.
func (r Rules[T]) Object(obj, old runtime.Object) field.ErrorList {
	if r.object == nil {
		return nil
	}
	before, _ := old.(T)
	return inspect(func(root place) { r.object(root, obj.(T), before) })
}

// Status returns what is wrong with the status of obj, which replaces old:
// counts that are negative, that contradict each other, or that may not fall.
// It allocates nothing for a valid one. The order in which a Job may gain its
// conditions and a container may change its state is not checked.
func (r Rules[T]) Status(obj, old runtime.Object) field.ErrorList {
	if r.status == nil {
		return nil
	}
	return field.ErrorList(r.status(obj.(T), old.(T)))
}

// Warnings returns the common warnings that the real server sends when it
// creates obj. On an update it sends those of a workload only if the spec
// changed, and none for a pod; that choice is the caller's.
func (r Rules[T]) Warnings(obj runtime.Object) (texts []string) {
	if r.warnings == nil {
		return nil
	}
	for _, w := range inspect(func(root place) { r.warnings(root, obj.(T)) }) {
		texts = append(texts, w.Detail)
	}
	return texts
}
