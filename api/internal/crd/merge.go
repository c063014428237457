package crd

import (
	"fmt"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apimachinery/pkg/util/managedfields"
	"k8s.io/kube-openapi/pkg/validation/spec"
)

// TypeConverter tells server-side apply how the objects of every version of the definition merge.
// It is built on first use.
func (s *Schema) TypeConverter() (managedfields.TypeConverter, error) { return s.typeConverter() }

func newTypeConverter(def *apiextensionsv1.CustomResourceDefinition) (managedfields.TypeConverter, error) {
	models := map[string]*spec.Schema{}
	for _, version := range def.Spec.Versions {
		_, shape, err := shapeOf(version)
		if err != nil {
			return nil, fmt.Errorf("definition %q, version %q: %w", def.Name, version.Name, err)
		}
		shape.XEmbeddedResource = true // The root has a kind and metadata, as an embedded resource does.
		(&structural.Visitor{Structural: describeResource}).Visit(shape)
		model := shape.ToKubeOpenAPI()
		model.AddExtension("x-kubernetes-group-version-kind", []any{
			map[string]any{"group": def.Spec.Group, "version": version.Name, "kind": def.Spec.Names.Kind},
		})
		models[def.Spec.Group+"."+version.Name+"."+def.Spec.Names.Kind] = model
	}
	return managedfields.NewTypeConverter(models, false)
}

type shapes = map[string]structural.Structural

// describeResource adds the fields that a resource has whether or not its schema lists them.
func describeResource(s *structural.Structural) (changed bool) {
	if !s.XEmbeddedResource {
		return false
	}
	if s.Properties == nil {
		s.Properties = shapes{}
	}
	s.Properties["apiVersion"], s.Properties["kind"] = scalar("string"), scalar("string")
	s.Properties["metadata"] = metadataShape()
	return true
}

// metadataShape says how an ObjectMeta merges.
func metadataShape() structural.Structural {
	text, integer, boolean := scalar("string"), scalar("integer"), scalar("boolean")
	textMap, anything := objectOf(nil), objectOf(nil)
	textMap.AdditionalProperties = &structural.StructuralOrBool{Bool: true, Structural: &text}
	anything.XPreserveUnknownFields = true
	owner := objectOf(shapes{
		"apiVersion": text, "kind": text, "name": text, "uid": text, "controller": boolean, "blockOwnerDeletion": boolean,
	})
	atomic := "atomic"
	owner.XMapType = &atomic
	return objectOf(shapes{
		"name": text, "generateName": text, "namespace": text, "selfLink": text, "uid": text, "resourceVersion": text,
		"generation": integer, "creationTimestamp": text, "deletionTimestamp": text, "deletionGracePeriodSeconds": integer,
		"labels": textMap, "annotations": textMap,
		"ownerReferences": listOf(owner, "map", "uid"),
		"finalizers":      listOf(text, "set"),
		"managedFields":   listOf(anything, atomic),
	})
}

func scalar(typeName string) structural.Structural {
	return structural.Structural{Generic: structural.Generic{Type: typeName}}
}

func objectOf(properties shapes) structural.Structural {
	return structural.Structural{Generic: structural.Generic{Type: "object"}, Properties: properties}
}

func listOf(item structural.Structural, listType string, keys ...string) structural.Structural {
	return structural.Structural{
		Generic:    structural.Generic{Type: "array"},
		Items:      &item,
		Extensions: structural.Extensions{XListType: &listType, XListMapKeys: keys},
	}
}
