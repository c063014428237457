package api

import (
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

	"github.com/kubetick/kubetick/api/internal/columns"
	"github.com/kubetick/kubetick/api/internal/defaults"
	"github.com/kubetick/kubetick/api/internal/validation"
)

// The built-in kinds that the simulation acts on. [Server.Kinds] lists them all.
var (
	Pods = declare("v1", namespaced|generation|inAll, rules[*corev1.Pod]{
		defaults: defaults.Pod, validation: validation.Pod, table: columns.Pod,
		template: func(o *corev1.Pod) podTemplate { return podTemplate{&o.ObjectMeta, &o.Spec, ""} },
	}, "po")
	Nodes = declare("v1", 0, rules[*corev1.Node]{
		defaults: defaults.Node, validation: validation.Node, table: columns.Node,
	}, "no")
	Namespaces = declare("v1", 0, rules[*corev1.Namespace]{
		defaults: defaults.Namespace, validation: validation.Namespace, table: columns.Namespace,
	}, "ns")
	Services = declare("v1", namespaced|inAll, rules[*corev1.Service]{
		defaults: defaults.Service, validation: validation.Service, table: columns.Service,
	}, "svc")
	Endpoints = declare("v1", namespaced, rules[*corev1.Endpoints]{ //nolint:staticcheck // Clusters still serve it.
		defaults: defaults.Endpoints, validation: validation.Endpoints, table: columns.Endpoints,
	}, "ep")
	Events = declare("v1", namespaced, rules[*corev1.Event]{
		validation: validation.AnyName[*corev1.Event](), table: columns.Event,
	}, "ev")
	ConfigMaps = declare("v1", namespaced, rules[*corev1.ConfigMap]{
		validation: validation.ConfigMap, table: columns.ConfigMap,
	}, "cm")
	Secrets = declare("v1", namespaced, rules[*corev1.Secret]{
		defaults: defaults.Secret, validation: validation.Secret, table: columns.Secret,
	})
	ServiceAccounts = declare("v1", namespaced, rules[*corev1.ServiceAccount]{table: columns.ServiceAccount}, "sa")
	LimitRanges     = declare("v1", namespaced, rules[*corev1.LimitRange]{
		defaults: defaults.LimitRange, validation: validation.LimitRange,
	}, "limits")
	ResourceQuotas = declare("v1", namespaced, rules[*corev1.ResourceQuota]{
		defaults: defaults.ResourceQuota, validation: validation.ResourceQuota, table: columns.ResourceQuota,
	}, "quota")
	PersistentVolumes = declare("v1", 0, rules[*corev1.PersistentVolume]{
		defaults: defaults.PersistentVolume, validation: validation.PersistentVolume, table: columns.PersistentVolume,
	}, "pv")
	ResourceClaims         = declare("resource.k8s.io/v1", namespaced, rules[*resourcev1.ResourceClaim]{table: columns.ResourceClaim})
	PersistentVolumeClaims = declare("v1", namespaced, rules[*corev1.PersistentVolumeClaim]{
		defaults: defaults.PersistentVolumeClaim, validation: validation.PersistentVolumeClaim, table: columns.PersistentVolumeClaim,
	}, "pvc")
	ReplicationControllers = declare("v1", workload|scalable, rules[*corev1.ReplicationController]{
		defaults: defaults.ReplicationController, validation: validation.ReplicationController, table: columns.ReplicationController,
		template: func(o *corev1.ReplicationController) podTemplate { return inSpec(o.Spec.Template) },
	}, "rc")
	ReplicaSets = declare("apps/v1", workload|scalable, rules[*appsv1.ReplicaSet]{
		defaults: defaults.ReplicaSet, validation: validation.ReplicaSet, table: columns.ReplicaSet,
		template: func(o *appsv1.ReplicaSet) podTemplate { return inSpec(&o.Spec.Template) },
	}, "rs")
	Deployments = declare("apps/v1", workload|scalable, rules[*appsv1.Deployment]{
		defaults: defaults.Deployment, validation: validation.Deployment, table: columns.Deployment,
		template: func(o *appsv1.Deployment) podTemplate { return inSpec(&o.Spec.Template) },
	}, "deploy")
	StatefulSets = declare("apps/v1", workload|scalable, rules[*appsv1.StatefulSet]{
		defaults: defaults.StatefulSet, validation: validation.StatefulSet, table: columns.StatefulSet,
		template: func(o *appsv1.StatefulSet) podTemplate { return inSpec(&o.Spec.Template) },
	}, "sts")
	DaemonSets = declare("apps/v1", workload, rules[*appsv1.DaemonSet]{
		defaults: defaults.DaemonSet, validation: validation.DaemonSet, table: columns.DaemonSet,
		template: func(o *appsv1.DaemonSet) podTemplate { return inSpec(&o.Spec.Template) },
	}, "ds")
	ControllerRevisions = declare("apps/v1", namespaced, rules[*appsv1.ControllerRevision]{
		validation: validation.ControllerRevision, table: columns.ControllerRevision,
	})
	Jobs = declare("batch/v1", workload, rules[*batchv1.Job]{
		defaults: defaults.Job, validation: validation.Job, table: columns.Job,
		template: func(o *batchv1.Job) podTemplate { return inSpec(&o.Spec.Template) },
	})
	CronJobs = declare("batch/v1", workload, rules[*batchv1.CronJob]{
		defaults: defaults.CronJob, validation: validation.CronJob, table: columns.CronJob,
		template: func(o *batchv1.CronJob) podTemplate {
			return templateAt(&o.Spec.JobTemplate.Spec.Template, "spec.jobTemplate.spec.template.")
		},
	}, "cj")
	HorizontalPodAutoscalers = declare("autoscaling/v2", namespaced|inAll, rules[*autoscalingv2.HorizontalPodAutoscaler]{
		defaults: defaults.HorizontalPodAutoscaler, validation: validation.HorizontalPodAutoscaler, table: columns.HorizontalPodAutoscaler,
	}, "hpa")
	PodDisruptionBudgets = declare("policy/v1", namespaced|generation|versioned, rules[*policyv1.PodDisruptionBudget]{
		validation: validation.PodDisruptionBudget, table: columns.PodDisruptionBudget,
	}, "pdb")
	EndpointSlices = declare("discovery.k8s.io/v1", namespaced|generation, rules[*discoveryv1.EndpointSlice]{
		defaults: defaults.EndpointSlice, validation: validation.EndpointSlice, table: columns.EndpointSlice,
	})
	PriorityClasses = declare("scheduling.k8s.io/v1", generation, rules[*schedulingv1.PriorityClass]{
		defaults: defaults.PriorityClass, validation: validation.PriorityClass, table: columns.PriorityClass,
	}, "pc")
	RuntimeClasses = declare("node.k8s.io/v1", versioned, rules[*nodev1.RuntimeClass]{table: columns.RuntimeClass})
	CSIDrivers     = declare("storage.k8s.io/v1", generation|versioned, rules[*storagev1.CSIDriver]{table: columns.CSIDriver})
	StorageClasses = declare("storage.k8s.io/v1", 0, rules[*storagev1.StorageClass]{
		defaults: defaults.StorageClass, validation: validation.StorageClass, table: columns.StorageClass,
	}, "sc")
	CustomResourceDefinitions = declare("apiextensions.k8s.io/v1", generation|versioned, rules[*apiextensionsv1.CustomResourceDefinition]{}, "crd", "crds")
)

// builtIn is the table of kinds. It lists each group's preferred version first.
var builtIn = newCatalog([]*Kind{
	Pods, ReplicationControllers, Services, Nodes, Namespaces, Endpoints, Events, ConfigMaps, Secrets,
	ServiceAccounts, LimitRanges, ResourceQuotas, PersistentVolumes, PersistentVolumeClaims,
	declare("v1", namespaced|generation, rules[*corev1.PodTemplate]{
		defaults: defaults.PodTemplate, validation: validation.PodTemplate, table: columns.PodTemplate,
	}),
	DaemonSets, Deployments, ReplicaSets, StatefulSets, ControllerRevisions,
	versionOf(Events, declare("events.k8s.io/v1", namespaced, rules[*eventsv1.Event]{}, "ev"), eventToCore, eventFromCore),
	HorizontalPodAutoscalers,
	versionOf(HorizontalPodAutoscalers, declare("autoscaling/v1", namespaced|inAll, rules[*autoscalingv1.HorizontalPodAutoscaler]{}, "hpa"), autoscalerToV2, autoscalerFromV2),
	CronJobs, Jobs, PodDisruptionBudgets, EndpointSlices, PriorityClasses, RuntimeClasses, StorageClasses, CSIDrivers,
	declare("storage.k8s.io/v1", versioned, rules[*storagev1.CSINode]{table: columns.CSINode}),
	declare("storage.k8s.io/v1", namespaced|versioned, rules[*storagev1.CSIStorageCapacity]{}),
	declare("storage.k8s.io/v1", versioned, rules[*storagev1.VolumeAttachment]{table: columns.VolumeAttachment}),
	declare("storage.k8s.io/v1", 0, rules[*storagev1.VolumeAttributesClass]{table: columns.VolumeAttributesClass}, "vac"),
	declare("networking.k8s.io/v1", namespaced|generation, rules[*networkingv1.Ingress]{
		validation: validation.Ingress, table: columns.Ingress,
	}, "ing"),
	declare("networking.k8s.io/v1", generation, rules[*networkingv1.IngressClass]{
		defaults: defaults.IngressClass, table: columns.IngressClass,
	}),
	declare("networking.k8s.io/v1", namespaced|generation, rules[*networkingv1.NetworkPolicy]{
		defaults: defaults.NetworkPolicy, validation: validation.NetworkPolicy, table: columns.NetworkPolicy,
	}, "netpol"),
	declare("networking.k8s.io/v1", 0, rules[*networkingv1.IPAddress]{
		validation: validation.AnyName[*networkingv1.IPAddress](), table: columns.IPAddress,
	}, "ip"),
	declare("networking.k8s.io/v1", 0, rules[*networkingv1.ServiceCIDR]{table: columns.ServiceCIDR}),
	declare("rbac.authorization.k8s.io/v1", namespaced, rules[*rbacv1.Role]{validation: validation.Role}),
	declare("rbac.authorization.k8s.io/v1", namespaced, rules[*rbacv1.RoleBinding]{
		defaults: defaults.RoleBinding, validation: validation.RoleBinding, table: columns.RoleBinding,
	}),
	declare("rbac.authorization.k8s.io/v1", 0, rules[*rbacv1.ClusterRole]{validation: validation.ClusterRole}),
	declare("rbac.authorization.k8s.io/v1", 0, rules[*rbacv1.ClusterRoleBinding]{
		defaults: defaults.ClusterRoleBinding, validation: validation.ClusterRoleBinding, table: columns.ClusterRoleBinding,
	}),
	declare("coordination.k8s.io/v1", namespaced|versioned, rules[*coordinationv1.Lease]{table: columns.Lease}),
	declare("certificates.k8s.io/v1", 0, rules[*certificatesv1.CertificateSigningRequest]{
		validation: validation.AnyName[*certificatesv1.CertificateSigningRequest](), table: columns.CertificateSigningRequest,
	}, "csr"),
	declare("admissionregistration.k8s.io/v1", generation|versioned, rules[*admissionv1.MutatingWebhookConfiguration]{
		defaults: defaults.MutatingWebhookConfiguration, validation: validation.MutatingWebhookConfiguration, table: columns.MutatingWebhookConfiguration,
	}),
	declare("admissionregistration.k8s.io/v1", generation|versioned, rules[*admissionv1.ValidatingWebhookConfiguration]{
		defaults: defaults.ValidatingWebhookConfiguration, validation: validation.ValidatingWebhookConfiguration, table: columns.ValidatingWebhookConfiguration,
	}),
	declare("admissionregistration.k8s.io/v1", generation|versioned, rules[*admissionv1.ValidatingAdmissionPolicy]{table: columns.ValidatingAdmissionPolicy}),
	declare("admissionregistration.k8s.io/v1", generation|versioned, rules[*admissionv1.ValidatingAdmissionPolicyBinding]{table: columns.ValidatingAdmissionPolicyBinding}),
	declare("flowcontrol.apiserver.k8s.io/v1", generation, rules[*flowcontrolv1.FlowSchema]{table: columns.FlowSchema}),
	declare("flowcontrol.apiserver.k8s.io/v1", generation, rules[*flowcontrolv1.PriorityLevelConfiguration]{table: columns.PriorityLevelConfiguration}),
	declare("resource.k8s.io/v1", generation, rules[*resourcev1.DeviceClass]{table: columns.DeviceClass}),
	ResourceClaims,
	declare("resource.k8s.io/v1", namespaced, rules[*resourcev1.ResourceClaimTemplate]{table: columns.ResourceClaimTemplate}),
	declare("resource.k8s.io/v1", generation, rules[*resourcev1.ResourceSlice]{table: columns.ResourceSlice}),
	declare("apiregistration.k8s.io/v1", versioned, rules[*APIService]{validation: validation.AnyName[*APIService]()}),
	CustomResourceDefinitions,
})
