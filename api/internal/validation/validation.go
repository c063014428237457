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
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// Object returns what is wrong with obj, which replaces old, or is new if old
// is nil. It takes old to be valid, and so skips a pod spec that the two share.
// A kind that it does not know has nothing wrong with it.
func Object(obj, old runtime.Object) field.ErrorList {
	switch o := obj.(type) {
	case *corev1.Pod:
		return run(pod, o, old)
	case *corev1.PodTemplate:
		return run(podTemplate, o, old)
	case *corev1.ReplicationController:
		return run(replicationController, o, old)
	case *appsv1.ReplicaSet:
		return run(replicaSet, o, old)
	case *appsv1.Deployment:
		return run(deployment, o, old)
	case *appsv1.DaemonSet:
		return run(daemonSet, o, old)
	case *appsv1.StatefulSet:
		return run(statefulSet, o, old)
	case *appsv1.ControllerRevision:
		return run(controllerRevision, o, old)
	case *batchv1.Job:
		return run(job, o, old)
	case *batchv1.CronJob:
		return run(cronJob, o, old)
	case *autoscalingv2.HorizontalPodAutoscaler:
		return run(autoscaler, o, old)
	case *policyv1.PodDisruptionBudget:
		return run(disruptionBudget, o, old)
	}
	return beyondWorkloads(obj, old)
}

func beyondWorkloads(obj, old runtime.Object) field.ErrorList {
	switch o := obj.(type) {
	case *corev1.Service:
		return run(service, o, old)
	case *corev1.Endpoints: //nolint:staticcheck // Deprecated, and still served.
		return run(endpoints, o, old)
	case *discoveryv1.EndpointSlice:
		return run(endpointSlice, o, old)
	case *networkingv1.Ingress:
		return run(ingress, o, old)
	case *networkingv1.NetworkPolicy:
		return run(networkPolicy, o, old)
	case *corev1.ConfigMap:
		return run(configMap, o, old)
	case *corev1.Secret:
		return run(secret, o, old)
	case *corev1.PersistentVolumeClaim:
		return run(claim, o, old)
	case *corev1.PersistentVolume:
		return run(persistentVolume, o, old)
	case *storagev1.StorageClass:
		return run(storageClass, o, old)
	case *corev1.Namespace:
		return run(namespace, o, old)
	case *corev1.Node:
		return run(node, o, old)
	case *corev1.LimitRange:
		return run(limitRange, o, old)
	case *corev1.ResourceQuota:
		return run(resourceQuota, o, old)
	case *schedulingv1.PriorityClass:
		return run(priorityClass, o, old)
	case *rbacv1.Role:
		return run(role, o, old)
	case *rbacv1.ClusterRole:
		return run(clusterRole, o, old)
	case *rbacv1.RoleBinding:
		return run(roleBinding, o, old)
	case *rbacv1.ClusterRoleBinding:
		return run(clusterRoleBinding, o, old)
	case *admissionv1.ValidatingWebhookConfiguration:
		return run(validatingWebhooks, o, old)
	case *admissionv1.MutatingWebhookConfiguration:
		return run(mutatingWebhooks, o, old)
	}
	return nil
}

// run applies the rules of one kind, whose old is nil for a new object.
func run[T runtime.Object](rules func(root place, obj, old T), obj T, old runtime.Object) field.ErrorList {
	before, _ := old.(T)
	return inspect(func(root place) { rules(root, obj, before) })
}
