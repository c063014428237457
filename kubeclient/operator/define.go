package operator

import (
	"fmt"
	"reflect"

	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/locking/access"
)

// Define installs a namespaced CustomResourceDefinition for each Go type, with a status
// subresource if the type has a Status field. It has no schema, so nothing is defaulted,
// pruned or validated, and an apply replaces whole lists: prefer the real definition
// where there is one. A kind that the cluster already serves is left as it is.
func Define(c *kubetick.Cluster, scheme *runtime.Scheme, examples ...client.Object) error {
	return define(c, scheme, apiextensionsv1.NamespaceScoped, examples)
}

// DefineClusterScoped is [Define] for kinds that have no namespace.
func DefineClusterScoped(c *kubetick.Cluster, scheme *runtime.Scheme, examples ...client.Object) error {
	return define(c, scheme, apiextensionsv1.ClusterScoped, examples)
}

func define(c *kubetick.Cluster, scheme *runtime.Scheme, scope apiextensionsv1.ResourceScope, examples []client.Object) error {
	return access.Write(c, func(s *api.Server) error {
		return s.Atomically(func() error {
			for _, example := range examples {
				gvk, err := gvkOf(scheme, example)
				if err == nil {
					_, hasStatus := reflect.TypeOf(example).Elem().FieldByName("Status")
					err = install(s, permissive(gvk, scope, hasStatus), gvk, access.Options(c))
				}
				if err != nil {
					return fmt.Errorf("defining %T: %w", example, err)
				}
			}
			return nil
		})
	})
}

// install creates a definition, or adds its one version to the definition that the kind has.
func install(s *api.Server, def *apiextensionsv1.CustomResourceDefinition, gvk schema.GroupVersionKind, o api.Options) error {
	if kind, _ := s.Kind(gvk); kind != nil {
		return nil
	}
	existing, defined := s.Store().Find(api.CustomResourceDefinitions.Collection, "", def.Name)
	if !defined {
		_, err := s.Create(def, o)
		return err
	}
	version := def.Spec.Versions[0]
	version.Storage, def = false, existing.Object.(*apiextensionsv1.CustomResourceDefinition).DeepCopy()
	def.Spec.Versions = append(def.Spec.Versions, version)
	_, err := s.Update(existing.ID, def, o)
	return err
}

func permissive(gvk schema.GroupVersionKind, scope apiextensionsv1.ResourceScope, hasStatus bool) *apiextensionsv1.CustomResourceDefinition {
	plural, _ := meta.UnsafeGuessKindToResource(gvk)
	version := apiextensionsv1.CustomResourceDefinitionVersion{
		Name: gvk.Version, Served: true, Storage: true,
		Schema: &apiextensionsv1.CustomResourceValidation{OpenAPIV3Schema: &apiextensionsv1.JSONSchemaProps{Type: "object", XPreserveUnknownFields: ptr.To(true)}},
	}
	if hasStatus {
		version.Subresources = &apiextensionsv1.CustomResourceSubresources{Status: &apiextensionsv1.CustomResourceSubresourceStatus{}}
	}
	def := &apiextensionsv1.CustomResourceDefinition{
		ObjectMeta: metav1.ObjectMeta{Name: plural.GroupResource().String()},
		Spec: apiextensionsv1.CustomResourceDefinitionSpec{
			Group: gvk.Group, Scope: scope, Names: apiextensionsv1.CustomResourceDefinitionNames{Kind: gvk.Kind, Plural: plural.Resource},
			Versions: []apiextensionsv1.CustomResourceDefinitionVersion{version},
		},
	}
	if apihelpers.IsProtectedCommunityGroup(gvk.Group) {
		def.Annotations = map[string]string{apiextensionsv1.KubeAPIApprovedAnnotation: "unapproved, made from a Go type"}
	}
	return def
}
