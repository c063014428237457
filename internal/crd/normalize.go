package crd

import (
	"slices"

	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
)

// Normalize does to obj, in place, what decoding does on a real server: it coerces metadata, prunes
// unknown fields, drops nulls that the schema does not allow and applies defaults. It returns the
// sorted paths of the unknown fields. An error means malformed metadata; obj is then of no use.
func (s *Schema) Normalize(obj *unstructured.Unstructured) (unknown []string, err error) {
	meta, hasMeta, unknown, err := objectmeta.GetObjectMetaWithOptions(obj.Object, objectmeta.ObjectMetaOptions{ReturnUnknownFieldPaths: true})
	if err != nil {
		return nil, err
	}
	unknown = append(unknown, pruning.PruneWithOptions(obj.Object, s.shape, true, structural.UnknownFieldPathOptions{TrackUnknownFieldPaths: true})...)
	fill(obj.Object, s.shape)
	fault, embedded := objectmeta.CoerceWithOptions(nil, obj.Object, s.shape, false, objectmeta.CoerceOptions{ReturnUnknownFieldPaths: true})
	if fault != nil {
		return nil, fault
	}
	if hasMeta {
		if err := objectmeta.SetObjectMeta(obj.Object, meta); err != nil {
			return nil, err
		}
	}
	unknown = append(unknown, embedded...)
	slices.Sort(unknown)
	return slices.Compact(unknown), nil
}

// fill applies defaults from the top down, so that a default gets the defaults of its own fields.
// A field that is null without leave counts as absent.
func fill(value any, shape *structural.Structural) {
	if shape == nil {
		return
	}
	switch value := value.(type) {
	case map[string]any:
		for name, property := range shape.Properties {
			if _, present := value[name]; !present && property.Default.Object != nil {
				value[name] = runtime.DeepCopyJSONValue(property.Default.Object)
			}
		}
		for name, child := range value {
			childShape := fieldShape(shape, name)
			if child == nil && refusesNull(childShape) {
				if child = runtime.DeepCopyJSONValue(childShape.Default.Object); child == nil {
					delete(value, name)
					continue
				}
				value[name] = child
			}
			fill(child, childShape)
		}
	case []any:
		for i := range value {
			if value[i] == nil && refusesNull(shape.Items) {
				value[i] = runtime.DeepCopyJSONValue(shape.Items.Default.Object)
			}
			fill(value[i], shape.Items)
		}
	}
}

func refusesNull(shape *structural.Structural) bool { return shape != nil && !shape.Nullable }
