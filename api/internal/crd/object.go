package crd

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/listtype"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// Validate checks a normalized object; old is nil on create. An update may keep an invalid value
// that it does not change. The object's own kind, apiVersion and the generic rules for its metadata
// are the caller's to check.
func (s *Schema) Validate(obj, old *unstructured.Unstructured) field.ErrorList {
	root := check{constraints: s.constraints, shape: s.shape}
	if old != nil {
		root.old = previous{old.Object, true}
	}
	f := faults(root.faults(nil, obj.Object))
	if s.scale != nil {
		f.replicas(obj, s.scale.SpecReplicasPath)
	}
	f.add(s.scaleStatusFaults(obj)...)
	f.add(embeddedFaults(nil, obj.Object, s.shape)...)
	return s.withListFaults(f, obj, old)
}

// ValidateStatus checks a write to the status subresource, which answers for the status alone.
func (s *Schema) ValidateStatus(obj, old *unstructured.Unstructured) field.ErrorList {
	var f faults
	constraints, described := s.constraints.Properties["status"]
	if status, present := obj.Object["status"]; present && described {
		c := check{constraints: &constraints, shape: fieldShape(s.shape, "status"), old: previous{old.Object, true}.field("status")}
		f.add(c.faults(field.NewPath("status"), status)...)
	}
	f.add(s.scaleStatusFaults(obj)...)
	return s.withListFaults(f, obj, old)
}

// withListFaults adds repeats in sets and maps, unless the old object had some too, and then the
// remark with which a real server declines to run CEL rules on a malformed object.
func (s *Schema) withListFaults(f faults, obj, old *unstructured.Unstructured) field.ErrorList {
	repeats := listtype.ValidateListSetsAndMaps(nil, s.shape, obj.Object)
	if len(repeats) > 0 && (old == nil || len(listtype.ValidateListSetsAndMaps(nil, s.shape, old.Object)) == 0) {
		f.add(sorted(repeats)...)
	}
	f.invalidIf(s.hasRules && slices.ContainsFunc(f, blocksRules), nil, nil,
		"some validation rules were not checked because the object was invalid; correct the existing errors to complete validation")
	return field.ErrorList(f)
}

func blocksRules(err *field.Error) bool {
	return slices.Contains([]field.ErrorType{
		field.ErrorTypeNotSupported, field.ErrorTypeRequired, field.ErrorTypeTooLong, field.ErrorTypeTooMany, field.ErrorTypeTypeInvalid,
	}, err.Type)
}

func (s *Schema) scaleStatusFaults(obj *unstructured.Unstructured) faults {
	if s.scale == nil {
		return nil
	}
	var f faults
	f.replicas(obj, s.scale.StatusReplicasPath)
	if path := s.scale.LabelSelectorPath; path != nil {
		if selector, _, err := unstructured.NestedString(obj.Object, steps(*path)...); err != nil {
			f.add(field.Invalid(field.NewPath(*path), selector, err.Error()))
		}
	}
	return f
}

func (f *faults) replicas(obj *unstructured.Unstructured, jsonPath string) {
	path := field.NewPath(jsonPath)
	count, _, err := unstructured.NestedInt64(obj.Object, steps(jsonPath)...)
	if err != nil {
		f.add(field.Invalid(path, count, err.Error()))
	}
	f.invalidIf(count < 0, path, count, "should be a non-negative integer")
	f.invalidIf(count > math.MaxInt32, path, count, fmt.Sprintf("should be less than or equal to %d", math.MaxInt32))
}

// steps splits a path such as .spec.replicas.
func steps(jsonPath string) []string {
	return strings.Split(strings.TrimPrefix(jsonPath, "."), ".")
}
