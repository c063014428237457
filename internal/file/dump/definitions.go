package dump

import (
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"
)

// addDefinitions gives custom resources that came without their definition one that takes any field.
func (d *Dump) addDefinitions() {
	given, made := map[schema.GroupKind]bool{}, map[schema.GroupKind]*apiextensionsv1.CustomResourceDefinition{}
	for _, def := range all[*apiextensionsv1.CustomResourceDefinition](d) {
		given[schema.GroupKind{Group: def.Spec.Group, Kind: def.Spec.Names.Kind}] = true
	}
	for _, obj := range all[*unstructured.Unstructured](d) {
		gvk := obj.GroupVersionKind()
		if given[gvk.GroupKind()] {
			continue
		}
		def := made[gvk.GroupKind()]
		if def == nil {
			def = definitionOf(obj)
			made[gvk.GroupKind()] = def
			d.standIn(def)
		}
		if !slices.ContainsFunc(def.Spec.Versions, func(v apiextensionsv1.CustomResourceDefinitionVersion) bool { return v.Name == gvk.Version }) {
			def.Spec.Versions = append(def.Spec.Versions, versionOf(obj, len(def.Spec.Versions) == 0))
		}
	}
}

func definitionOf(obj *unstructured.Unstructured) *apiextensionsv1.CustomResourceDefinition {
	plural, _ := meta.UnsafeGuessKindToResource(obj.GroupVersionKind())
	if kind := strings.ToLower(obj.GetKind()); strings.HasSuffix(kind, "ay") || strings.HasSuffix(kind, "ey") {
		plural.Resource = kind + "s" // Not "gatewaies".
	}
	def := &apiextensionsv1.CustomResourceDefinition{
		ObjectMeta: metav1.ObjectMeta{
			Name:        plural.GroupResource().String(),
			Annotations: map[string]string{apiextensionsv1.KubeAPIApprovedAnnotation: "unapproved, a stand-in"}, // Groups under k8s.io need it.
		},
		Spec: apiextensionsv1.CustomResourceDefinitionSpec{
			Group: plural.Group, Scope: apiextensionsv1.NamespaceScoped,
			Names: apiextensionsv1.CustomResourceDefinitionNames{Kind: obj.GetKind(), Plural: plural.Resource},
		},
	}
	if obj.GetNamespace() == "" {
		def.Spec.Scope = apiextensionsv1.ClusterScoped
	}
	return def
}

// versionOf takes a resource with spec.replicas to be scalable, which a budget over its pods needs.
func versionOf(obj *unstructured.Unstructured, stored bool) apiextensionsv1.CustomResourceDefinitionVersion {
	subresources := &apiextensionsv1.CustomResourceSubresources{Status: &apiextensionsv1.CustomResourceSubresourceStatus{}}
	if _, scalable, _ := unstructured.NestedInt64(obj.Object, "spec", "replicas"); scalable {
		subresources.Scale = &apiextensionsv1.CustomResourceSubresourceScale{SpecReplicasPath: ".spec.replicas", StatusReplicasPath: ".status.replicas"}
	}
	return apiextensionsv1.CustomResourceDefinitionVersion{
		Name: obj.GroupVersionKind().Version, Served: true, Storage: stored, Subresources: subresources,
		Schema: &apiextensionsv1.CustomResourceValidation{OpenAPIV3Schema: &apiextensionsv1.JSONSchemaProps{Type: "object", XPreserveUnknownFields: ptr.To(true)}},
	}
}
