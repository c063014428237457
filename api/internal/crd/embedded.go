package crd

import (
	"cmp"

	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	pathvalidation "k8s.io/apimachinery/pkg/api/validation/path"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// embeddedFaults checks the type and metadata of every resource in a coerced value. It stands in
// for objectmeta.Validate, whose signature differs between the supported versions of k8s.io.
func embeddedFaults(path *field.Path, value any, shape *structural.Structural) field.ErrorList {
	var f faults
	f.resourcesIn(path, value, shape)
	return sorted(field.ErrorList(f))
}

func (f *faults) resourcesIn(path *field.Path, value any, shape *structural.Structural) {
	if shape == nil {
		return
	}
	switch value := value.(type) {
	case map[string]any:
		if shape.XEmbeddedResource {
			f.resource(path, value)
		}
		for name, child := range value {
			if property, ok := shape.Properties[name]; ok {
				f.resourcesIn(path.Child(name), child, &property)
			} else {
				f.resourcesIn(path.Key(name), child, fieldShape(shape, name))
			}
		}
	case []any:
		for i, item := range value {
			f.resourcesIn(path.Index(i), item, shape.Items)
		}
	}
}

func (f *faults) resource(path *field.Path, resource map[string]any) {
	text := func(name string) string {
		value, present := resource[name].(string)
		f.requireIf(!present, path.Child(name), "")
		f.invalidIf(present && value == "", path.Child(name), value, "must not be empty")
		return value
	}
	apiVersion := text("apiVersion")
	if _, err := schema.ParseGroupVersion(apiVersion); err != nil {
		f.add(field.Invalid(path.Child("apiVersion"), apiVersion, err.Error()))
	}
	if kind := text("kind"); kind != "" {
		f.kind(path.Child("kind"), kind)
	}
	switch meta, present, err := objectmeta.GetObjectMeta(resource, false); {
	case err != nil:
		f.add(field.Invalid(path.Child("metadata"), resource["metadata"], err.Error()))
	case present:
		meta.Name = cmp.Or(meta.Name, "unnamed") // An embedded resource needs no name.
		f.add(apivalidation.ValidateObjectMeta(meta, meta.Namespace != "", pathvalidation.ValidatePathSegmentName, path.Child("metadata"))...)
	}
}
