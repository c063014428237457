package crd

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apimachinery/pkg/util/managedfields"
	"k8s.io/kube-openapi/pkg/validation/spec"
)

// Schema is one version of a definition, ready to be applied to objects. It is safe for concurrent use.
type Schema struct {
	shape         *structural.Structural
	constraints   *spec.Schema
	scale         *apiextensionsv1.CustomResourceSubresourceScale
	hasRules      bool
	typeConverter func() (managedfields.TypeConverter, error)
}

// Compile prepares the named version of a definition that [Validate] accepts.
// The definition must not change afterwards.
func Compile(def *apiextensionsv1.CustomResourceDefinition, version string) (*Schema, error) {
	i := slices.IndexFunc(def.Spec.Versions, func(v apiextensionsv1.CustomResourceDefinitionVersion) bool {
		return v.Name == version
	})
	if i < 0 {
		return nil, fmt.Errorf("definition %q has no version %q", def.Name, version)
	}
	props, shape, err := shapeOf(def.Spec.Versions[i])
	if err != nil {
		return nil, fmt.Errorf("definition %q, version %q: %w", def.Name, version, err)
	}
	s := &Schema{
		shape:         shape,
		constraints:   constraintsOf(shape),
		hasRules:      anyNode(props, hasRules),
		typeConverter: sync.OnceValues(func() (managedfields.TypeConverter, error) { return newTypeConverter(def) }),
	}
	if subresources := def.Spec.Versions[i].Subresources; subresources != nil {
		s.scale = subresources.Scale
	}
	return s, nil
}

// internalSchema converts a version's schema to the form that apiextensions' libraries take.
func internalSchema(version apiextensionsv1.CustomResourceDefinitionVersion) (*apiextensions.JSONSchemaProps, error) {
	if version.Schema == nil || version.Schema.OpenAPIV3Schema == nil {
		return nil, errors.New("schemas are required")
	}
	props := &apiextensions.JSONSchemaProps{}
	err := apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(version.Schema.OpenAPIV3Schema, props, nil)
	return props, err
}

func shapeOf(version apiextensionsv1.CustomResourceDefinitionVersion) (*apiextensions.JSONSchemaProps, *structural.Structural, error) {
	props, err := internalSchema(version)
	if err != nil {
		return nil, nil, err
	}
	shape, err := structural.NewStructural(props)
	return props, shape, err
}

// fieldShape is the schema of an object's field, or nil if there is none.
func fieldShape(object *structural.Structural, name string) *structural.Structural {
	if object == nil {
		return nil
	}
	if property, ok := object.Properties[name]; ok {
		return &property
	}
	if object.AdditionalProperties != nil {
		return object.AdditionalProperties.Structural
	}
	return nil
}
