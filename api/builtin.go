package api

import (
	"reflect"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	certificatesv1 "k8s.io/api/certificates/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	eventsv1 "k8s.io/api/events/v1"
	flowcontrolv1 "k8s.io/api/flowcontrol/v1"
	networkingv1 "k8s.io/api/networking/v1"
	nodev1 "k8s.io/api/node/v1"
	policyv1 "k8s.io/api/policy/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	resourcev1 "k8s.io/api/resource/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	storagev1 "k8s.io/api/storage/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// The built-in kinds that the simulation acts on. [Server.Kinds] lists them all.
var (
	Pods                      = declare[corev1.Pod]("v1", namespaced|generation|inAll, "po")
	Nodes                     = declare[corev1.Node]("v1", 0, "no")
	Namespaces                = declare[corev1.Namespace]("v1", 0, "ns")
	Services                  = declare[corev1.Service]("v1", namespaced|inAll, "svc")
	Endpoints                 = declare[corev1.Endpoints]("v1", namespaced, "ep") //nolint:staticcheck // Clusters still serve it.
	Events                    = declare[corev1.Event]("v1", namespaced, "ev")
	ConfigMaps                = declare[corev1.ConfigMap]("v1", namespaced, "cm")
	Secrets                   = declare[corev1.Secret]("v1", namespaced)
	ServiceAccounts           = declare[corev1.ServiceAccount]("v1", namespaced, "sa")
	LimitRanges               = declare[corev1.LimitRange]("v1", namespaced, "limits")
	ResourceQuotas            = declare[corev1.ResourceQuota]("v1", namespaced, "quota")
	PersistentVolumes         = declare[corev1.PersistentVolume]("v1", 0, "pv")
	ResourceClaims            = declare[resourcev1.ResourceClaim]("resource.k8s.io/v1", namespaced)
	PersistentVolumeClaims    = declare[corev1.PersistentVolumeClaim]("v1", namespaced, "pvc")
	ReplicationControllers    = declare[corev1.ReplicationController]("v1", workload|scalable, "rc")
	ReplicaSets               = declare[appsv1.ReplicaSet]("apps/v1", workload|scalable, "rs")
	Deployments               = declare[appsv1.Deployment]("apps/v1", workload|scalable, "deploy")
	StatefulSets              = declare[appsv1.StatefulSet]("apps/v1", workload|scalable, "sts")
	DaemonSets                = declare[appsv1.DaemonSet]("apps/v1", workload, "ds")
	ControllerRevisions       = declare[appsv1.ControllerRevision]("apps/v1", namespaced)
	Jobs                      = declare[batchv1.Job]("batch/v1", workload)
	CronJobs                  = declare[batchv1.CronJob]("batch/v1", workload, "cj")
	HorizontalPodAutoscalers  = declare[autoscalingv2.HorizontalPodAutoscaler]("autoscaling/v2", namespaced|inAll, "hpa")
	PodDisruptionBudgets      = declare[policyv1.PodDisruptionBudget]("policy/v1", namespaced|generation, "pdb")
	EndpointSlices            = declare[discoveryv1.EndpointSlice]("discovery.k8s.io/v1", namespaced|generation)
	PriorityClasses           = declare[schedulingv1.PriorityClass]("scheduling.k8s.io/v1", generation, "pc")
	RuntimeClasses            = declare[nodev1.RuntimeClass]("node.k8s.io/v1", 0)
	StorageClasses            = declare[storagev1.StorageClass]("storage.k8s.io/v1", 0, "sc")
	CustomResourceDefinitions = declare[apiextensionsv1.CustomResourceDefinition]("apiextensions.k8s.io/v1", generation, "crd", "crds")
)

// builtIn lists each group's preferred version first.
var builtIn = newCatalog([]*Kind{
	Pods, ReplicationControllers, Services, Nodes, Namespaces, Endpoints, Events, ConfigMaps, Secrets,
	ServiceAccounts, LimitRanges, ResourceQuotas, PersistentVolumes, PersistentVolumeClaims,
	declare[corev1.PodTemplate]("v1", namespaced|generation),
	DaemonSets, Deployments, ReplicaSets, StatefulSets, ControllerRevisions,
	versionOf(Events, declare[eventsv1.Event]("events.k8s.io/v1", namespaced, "ev"), eventToCore, eventFromCore),
	HorizontalPodAutoscalers,
	versionOf(HorizontalPodAutoscalers, declare[autoscalingv1.HorizontalPodAutoscaler]("autoscaling/v1", namespaced|inAll, "hpa"), autoscalerToV2, autoscalerFromV2),
	CronJobs, Jobs, PodDisruptionBudgets, EndpointSlices, PriorityClasses, RuntimeClasses, StorageClasses,
	declare[storagev1.CSIDriver]("storage.k8s.io/v1", generation),
	declare[storagev1.CSINode]("storage.k8s.io/v1", 0),
	declare[storagev1.CSIStorageCapacity]("storage.k8s.io/v1", namespaced),
	declare[storagev1.VolumeAttachment]("storage.k8s.io/v1", 0),
	declare[storagev1.VolumeAttributesClass]("storage.k8s.io/v1", 0, "vac"),
	declare[networkingv1.Ingress]("networking.k8s.io/v1", namespaced|generation, "ing"),
	declare[networkingv1.IngressClass]("networking.k8s.io/v1", generation),
	declare[networkingv1.NetworkPolicy]("networking.k8s.io/v1", namespaced|generation, "netpol"),
	declare[networkingv1.IPAddress]("networking.k8s.io/v1", 0, "ip"),
	declare[networkingv1.ServiceCIDR]("networking.k8s.io/v1", 0),
	declare[rbacv1.Role]("rbac.authorization.k8s.io/v1", namespaced),
	declare[rbacv1.RoleBinding]("rbac.authorization.k8s.io/v1", namespaced),
	declare[rbacv1.ClusterRole]("rbac.authorization.k8s.io/v1", 0),
	declare[rbacv1.ClusterRoleBinding]("rbac.authorization.k8s.io/v1", 0),
	declare[coordinationv1.Lease]("coordination.k8s.io/v1", namespaced),
	declare[certificatesv1.CertificateSigningRequest]("certificates.k8s.io/v1", 0, "csr"),
	declare[admissionv1.MutatingWebhookConfiguration]("admissionregistration.k8s.io/v1", generation),
	declare[admissionv1.ValidatingWebhookConfiguration]("admissionregistration.k8s.io/v1", generation),
	declare[admissionv1.ValidatingAdmissionPolicy]("admissionregistration.k8s.io/v1", generation),
	declare[admissionv1.ValidatingAdmissionPolicyBinding]("admissionregistration.k8s.io/v1", generation),
	declare[flowcontrolv1.FlowSchema]("flowcontrol.apiserver.k8s.io/v1", generation),
	declare[flowcontrolv1.PriorityLevelConfiguration]("flowcontrol.apiserver.k8s.io/v1", generation),
	declare[resourcev1.DeviceClass]("resource.k8s.io/v1", generation),
	ResourceClaims,
	declare[resourcev1.ResourceClaimTemplate]("resource.k8s.io/v1", namespaced),
	declare[resourcev1.ResourceSlice]("resource.k8s.io/v1", generation),
	declare[APIService]("apiregistration.k8s.io/v1", 0),
	CustomResourceDefinitions,
})

type traits uint8

const (
	namespaced traits = 1 << iota
	generation
	inAll
	scalable
	workload = namespaced | generation | inAll
)

func declare[T any](apiVersion string, has traits, shortNames ...string) *Kind {
	goType := reflect.TypeFor[T]()
	gvk := schema.FromAPIVersionAndKind(apiVersion, goType.Name())
	plural, _ := meta.UnsafeGuessKindToResource(gvk)
	k := &Kind{
		GroupVersionKind: gvk, Resource: plural.Resource, Singular: strings.ToLower(gvk.Kind), ShortNames: shortNames,
		Namespaced: has&namespaced != 0, HasScale: has&scalable != 0, Collection: plural.GroupResource().String(),
		typeMeta: metav1.TypeMeta{APIVersion: apiVersion, Kind: gvk.Kind}, goType: goType, hasGeneration: has&generation != 0,
	}
	if has&inAll != 0 {
		k.Categories = []string{"all"}
	} else if group := gvk.Group; group == admissionv1.GroupName || group == apiextensionsv1.GroupName || group == "apiregistration.k8s.io" {
		k.Categories = []string{"api-extensions"}
	}
	for i := range goType.NumField() {
		switch goType.Field(i).Name {
		case "TypeMeta", "ObjectMeta":
		case "Status":
			k.HasStatus, k.status = true, i
		default:
			k.body = append(k.body, i)
		}
	}
	return k
}
