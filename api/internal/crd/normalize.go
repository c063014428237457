package crd

import (
	"fmt"
	"slices"

	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
)

// maxDefaultedValues bounds nested defaults, which multiply: five levels of lists that each default
// to 100 items make 100^5 values. No more than this fit into a real server's 1.5 MiB for an object.
const maxDefaultedValues = 1 << 20

// Normalize does to obj, in place, what decoding does on a real server: it coerces metadata, prunes
// unknown fields, drops nulls that the schema does not allow and applies defaults. It returns the
// sorted paths of the unknown fields. An error means malformed metadata, or defaults that add more
// than about a million values; obj is then of no use.
func (s *Schema) Normalize(obj *unstructured.Unstructured) (unknown []string, err error) {
	meta, hasMeta, unknown, err := objectmeta.GetObjectMetaWithOptions(obj.Object, objectmeta.ObjectMetaOptions{ReturnUnknownFieldPaths: true})
	if err != nil {
		return nil, err
	}
	unknown = append(unknown, pruning.PruneWithOptions(obj.Object, s.shape, true, structural.UnknownFieldPathOptions{TrackUnknownFieldPaths: true})...)
	var d defaulter
	if d.fill(obj.Object, s.shape); d.added > maxDefaultedValues {
		return nil, fmt.Errorf("the schema's defaults add more than %d values to the object", maxDefaultedValues)
	}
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

type defaulter struct{ added int }

// defaultOf returns a copy of the default, or nil if there is none or the limit is passed.
func (d *defaulter) defaultOf(shape *structural.Structural) any {
	if shape.Default.Object == nil || d.added > maxDefaultedValues {
		return nil
	}
	d.added += countValues(shape.Default.Object)
	return runtime.DeepCopyJSONValue(shape.Default.Object)
}

func countValues(value any) int {
	count := 1
	switch value := value.(type) {
	case map[string]any:
		for _, child := range value {
			count += countValues(child)
		}
	case []any:
		for _, item := range value {
			count += countValues(item)
		}
	}
	return count
}

// fill applies defaults from the top down, so that a default gets the defaults of its own fields.
// A field that is null and not nullable counts as absent.
func (d *defaulter) fill(value any, shape *structural.Structural) {
	if shape == nil {
		return
	}
	switch value := value.(type) {
	case map[string]any:
		for name, property := range shape.Properties {
			if _, present := value[name]; !present && property.Default.Object != nil {
				value[name] = d.defaultOf(&property)
			}
		}
		for name, child := range value {
			childShape := fieldShape(shape, name)
			if child == nil && refusesNull(childShape) {
				if child = d.defaultOf(childShape); child == nil {
					delete(value, name)
					continue
				}
				value[name] = child
			}
			d.fill(child, childShape)
		}
	case []any:
		for i := range value {
			if value[i] == nil && refusesNull(shape.Items) {
				value[i] = d.defaultOf(shape.Items)
			}
			d.fill(value[i], shape.Items)
		}
	}
}

func refusesNull(shape *structural.Structural) bool { return shape != nil && !shape.Nullable }
