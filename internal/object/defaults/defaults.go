// Package defaults fills in what a Kubernetes 1.34 API server fills in, and
// drops the fields whose feature gate is off by default.
//
// Stored objects share memory, so nothing here writes unless it changes
// something: an object that has its defaults is only read. The few defaults
// that a Pod or a Job has beyond those of its template are written to copies,
// so one made from a stored template leaves that template alone.
//
// Admission, status, generation and the allocation of addresses and node ports
// are not done here, and AppArmor annotations are not copied to fields. The
// cluster is single-stack IPv4.
package defaults

import (
	"maps"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	networkingv1 "k8s.io/api/networking/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/utils/ptr"
)

// Apply gives obj its defaults, in place. It leaves a kind that has none alone.
func Apply(obj runtime.Object) {
	switch o := obj.(type) {
	case *corev1.Pod:
		pod(o)
	case *corev1.PodTemplate:
		podSpec(&o.Template.Spec)
	case *corev1.ReplicationController:
		replicationController(o)
	case *appsv1.ReplicaSet:
		point(&o.Spec.Replicas, 1)
		podSpec(&o.Spec.Template.Spec)
	case *appsv1.Deployment:
		deployment(&o.Spec)
	case *appsv1.DaemonSet:
		daemonSet(&o.Spec)
	case *appsv1.StatefulSet:
		statefulSet(&o.Spec)
	case *batchv1.Job:
		job(o)
	case *batchv1.CronJob:
		cronJob(&o.Spec)
	case *autoscalingv2.HorizontalPodAutoscaler:
		autoscaler(&o.Spec)
	default:
		applyBeyondWorkloads(obj)
	}
}

func applyBeyondWorkloads(obj runtime.Object) {
	switch o := obj.(type) {
	case *corev1.Service:
		service(o)
	case *corev1.Endpoints: //nolint:staticcheck // Deprecated, and still served.
		endpoints(o)
	case *discoveryv1.EndpointSlice:
		endpointSlice(o)
	case *networkingv1.NetworkPolicy:
		networkPolicy(&o.Spec)
	case *networkingv1.IngressClass:
		if o.Spec.Parameters != nil {
			point(&o.Spec.Parameters.Scope, networkingv1.IngressClassParametersReferenceScopeCluster)
		}
	case *corev1.PersistentVolumeClaim:
		claim(o)
		claimDataSources(&o.Spec)
	case *corev1.PersistentVolume:
		persistentVolume(o)
	case *storagev1.StorageClass:
		point(&o.ReclaimPolicy, corev1.PersistentVolumeReclaimDelete)
		point(&o.VolumeBindingMode, storagev1.VolumeBindingImmediate)
	case *corev1.Secret:
		secret(o)
	case *corev1.Namespace:
		namespace(o)
	case *corev1.Node:
		node(o)
	case *corev1.LimitRange:
		limitRange(&o.Spec)
	case *corev1.ResourceQuota:
		roundUp(o.Spec.Hard, o.Status.Hard, o.Status.Used)
	case *schedulingv1.PriorityClass:
		point(&o.PreemptionPolicy, corev1.PreemptLowerPriority)
	case *rbacv1.RoleBinding:
		binding(&o.RoleRef, o.Subjects)
	case *rbacv1.ClusterRoleBinding:
		binding(&o.RoleRef, o.Subjects)
	case *admissionv1.ValidatingWebhookConfiguration:
		validatingWebhooks(o.Webhooks)
	case *admissionv1.MutatingWebhookConfiguration:
		mutatingWebhooks(o.Webhooks)
	}
}

// fill sets a field that is zero.
func fill[T comparable](field *T, value T) {
	var zero T
	if *field == zero && value != zero {
		*field = value
	}
}

// point sets an optional field that is absent.
func point[T any](field **T, value T) {
	if *field == nil {
		*field = ptr.To(value)
	}
}

// drop clears an optional field that is present.
func drop[T any](field **T) {
	if *field != nil {
		*field = nil
	}
}

// with returns a copy of m that has the entry.
func with[M ~map[K]V, K comparable, V any](m M, key K, value V) M {
	out := make(M, len(m)+1)
	maps.Copy(out, m)
	out[key] = value
	return out
}

// withDefault returns m if it has the key, or else a copy that has the entry.
func withDefault[M ~map[K]V, K comparable, V any](m M, key K, value V) M {
	if _, ok := m[key]; ok {
		return m
	}
	return with(m, key, value)
}

// inherit gives a list each resource of from that it lacks, by replacing it.
func inherit(list *corev1.ResourceList, from corev1.ResourceList) {
	if !lacksAny(*list, from) {
		return
	}
	merged := maps.Clone(from)
	maps.Copy(merged, *list)
	*list = merged
}

func lacksAny(list, from corev1.ResourceList) bool {
	for name := range from {
		if _, ok := list[name]; !ok {
			return true
		}
	}
	return false
}
