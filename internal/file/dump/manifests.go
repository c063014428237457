package dump

import (
	"encoding/json"
	"maps"
	"regexp"

	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/store"
)

const helmRelease = "meta.helm.sh/release-name"

// machineKeys matches the labels and annotations that servers, controllers and tools put on an object or its template.
var machineKeys = regexp.MustCompile(`^(` +
	`(deployment|batch|pv|volume|volume\.beta|endpoints|autoscaling\.alpha|control-plane\.alpha)\.kubernetes\.io/.*|` +
	`kubernetes\.io/(change-cause|metadata\.name|service-account\..*)|kubectl\.kubernetes\.io/restartedAt|` +
	`controller-uid|job-name|deprecated\.daemonset\.template\.generation|app\.kubernetes\.io/managed-by|` +
	`(meta\.helm\.sh|\w+\.toolkit\.fluxcd\.io)/.*|argocd\.argoproj\.io/(instance|tracking-id)|reloader\.stakater\.com/last-reloaded-from` +
	`)$`)

// PresumedManifest returns, as JSON, what the author of an object is taken to have written, so that an apply can
// remove what it drops. It is nil unless the object is a dump's or a Helm release's, and does not remember a manifest itself.
func PresumedManifest(s *store.Store, kind *api.Kind, entry store.Entry) ([]byte, error) {
	annotations := entry.Object.GetAnnotations()
	if annotations[corev1.LastAppliedConfigAnnotation] != "" || annotations[helmRelease] == "" && !s.Foreign(entry.UID) || kind == api.Nodes {
		return nil, nil
	}
	obj := kind.View(entry.Object).DeepCopyObject().(store.Object)
	clearAssigned(obj)
	if meta, spec, _ := api.PodTemplate(obj); spec != nil {
		clearMachineKeys(meta)
		clearDefaults(spec)
	}
	fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(obj)
	if err != nil {
		return nil, err
	}
	meta := metav1.ObjectMeta{Labels: obj.GetLabels(), Annotations: obj.GetAnnotations()}
	clearMachineKeys(&meta)
	if fields["metadata"], err = runtime.DefaultUnstructuredConverter.ToUnstructured(&meta); err != nil {
		return nil, err
	}
	delete(fields, "status")
	switch obj.(type) {
	case *corev1.Pod, *corev1.PersistentVolumeClaim, *corev1.PersistentVolume, *corev1.Namespace:
		delete(fields, "spec") // Admission and binding fill it in, and little of it can change.
	case *batchv1.Job:
		if template, _, _ := api.PodTemplate(obj); len(template.Labels)+len(template.Annotations) == 0 {
			unstructured.RemoveNestedField(fields, "spec", "template", "metadata") // Or its generated labels would go with it.
		}
	}
	if isAutoscaled(s, kind, entry.Ref) {
		unstructured.RemoveNestedField(fields, "spec", "replicas")
	}
	if author, known := authorsFields(obj.GetManagedFields()); known {
		keepOwned(fields, author)
	}
	return json.Marshal(fields)
}

func clearMachineKeys(meta *metav1.ObjectMeta) {
	isMachines := func(key, _ string) bool { return machineKeys.MatchString(key) }
	maps.DeleteFunc(meta.Labels, isMachines)
	maps.DeleteFunc(meta.Annotations, isMachines)
}

// clearAssigned empties the fields that a server or a controller fills in.
func clearAssigned(obj store.Object) {
	switch o := obj.(type) {
	case *corev1.Service:
		spec := &o.Spec
		spec.ClusterIP, spec.ClusterIPs, spec.IPFamilies, spec.IPFamilyPolicy, spec.HealthCheckNodePort = "", nil, nil, nil, 0
		for i := range spec.Ports {
			port := &spec.Ports[i]
			if port.NodePort = 0; port.Protocol == corev1.ProtocolTCP {
				port.Protocol = ""
			}
		}
	case *batchv1.Job:
		o.Spec.Selector, o.Spec.ManualSelector = nil, nil
	case *corev1.ServiceAccount:
		o.Secrets = nil
	case *corev1.Secret:
		if o.Type == corev1.SecretTypeServiceAccountToken {
			o.Data = nil
		}
	case *rbacv1.ClusterRole:
		if o.AggregationRule != nil {
			o.Rules = nil
		}
	case *admissionregistrationv1.MutatingWebhookConfiguration:
		for i := range o.Webhooks {
			o.Webhooks[i].ClientConfig.CABundle = nil
		}
	case *admissionregistrationv1.ValidatingWebhookConfiguration:
		for i := range o.Webhooks {
			o.Webhooks[i].ClientConfig.CABundle = nil
		}
	case *apiextensionsv1.CustomResourceDefinition:
		if c := o.Spec.Conversion; c != nil && c.Webhook != nil && c.Webhook.ClientConfig != nil {
			c.Webhook.ClientConfig.CABundle = nil
		}
	}
}

// clearDefaults empties the defaults that would not come back as they were. A pull policy outlasts
// the tag that it came from, and to remove a protocol may hit another port of the same number.
func clearDefaults(spec *corev1.PodSpec) {
	for c := range containersOf(spec) {
		plain := &corev1.Pod{Spec: corev1.PodSpec{Containers: []corev1.Container{{Image: c.Image}}}}
		if api.Pods.Default(plain); c.ImagePullPolicy == plain.Spec.Containers[0].ImagePullPolicy {
			c.ImagePullPolicy = ""
		}
		for i := range c.Ports {
			if c.Ports[i].Protocol == corev1.ProtocolTCP {
				c.Ports[i].Protocol = ""
			}
		}
	}
}

// isAutoscaled does not count an autoscaler that comes with the change, and so cannot have set the replicas.
func isAutoscaled(s *store.Store, kind *api.Kind, target *store.Ref) bool {
	if !kind.Namespaced {
		return false
	}
	for entry := range s.Select(store.Query{Collection: api.HorizontalPodAutoscalers.Collection, Namespace: target.Namespace}) {
		scaler := entry.Object.(*autoscalingv2.HorizontalPodAutoscaler)
		if ref := scaler.Spec.ScaleTargetRef; ref.Kind == kind.Kind && ref.Name == target.Name && (s.Foreign(entry.UID) || scaler.Status.LastScaleTime != nil) {
			return true
		}
	}
	return false
}
