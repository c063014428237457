package crd

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

const maxSelectableFields = 8

func (f *faults) subresources(path *field.Path, subresources *apiextensions.CustomResourceSubresources) {
	if subresources == nil || subresources.Scale == nil {
		return
	}
	scale := subresources.Scale
	f.scalePath(path.Child("scale.specReplicasPath"), scale.SpecReplicasPath, ".spec", ".spec.")
	f.scalePath(path.Child("scale.statusReplicasPath"), scale.StatusReplicasPath, ".status", ".status.")
	if selector := scale.LabelSelectorPath; selector != nil && *selector != "" {
		f.scalePath(path.Child("scale.labelSelectorPath"), *selector, "either .spec or .status", ".spec.", ".status.")
	}
}

func (f *faults) scalePath(path *field.Path, jsonPath, place string, prefixes ...string) {
	if f.simplePath(path, jsonPath) {
		under := slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(jsonPath, prefix) })
		f.invalidIf(!under, path, jsonPath, "should be a json path under "+place)
	}
}

func (f *faults) simplePath(path *field.Path, jsonPath string) (ok bool) {
	ok = strings.HasPrefix(jsonPath, ".")
	f.requireIf(jsonPath == "", path, "")
	f.invalidIf(!ok && jsonPath != "", path, jsonPath, "must be a simple json path starting with .")
	return ok
}

func (f *faults) columns(path *field.Path, columns []apiextensions.CustomResourceColumnDefinition) {
	types := []string{"boolean", "date", "integer", "number", "string"}
	formats := []string{"byte", "date", "date-time", "double", "float", "int32", "int64", "password"}
	knownTypes, knownFormats := "must be one of "+strings.Join(types, ","), "must be one of "+strings.Join(formats, ",")
	for i, column := range columns {
		at := path.Index(i)
		f.requireIf(column.Name == "", at.Child("name"), "")
		f.requireIf(column.Type == "", at.Child("type"), knownTypes)
		f.invalidIf(column.Type != "" && !slices.Contains(types, column.Type), at.Child("type"), column.Type, knownTypes)
		f.invalidIf(column.Format != "" && !slices.Contains(formats, column.Format), at.Child("format"), column.Format, knownFormats)
		f.simplePath(at.Child("JSONPath"), column.JSONPath)
	}
}

func (f *faults) selectableFields(path *field.Path, fields []apiextensions.SelectableField, schema *apiextensions.CustomResourceValidation) {
	if len(fields) == 0 {
		return
	}
	if schema == nil || schema.OpenAPIV3Schema == nil {
		f.add(field.Invalid(path, "", "may only be set when `schema` is included"))
		return
	}
	seen := map[string]bool{}
	for i, selectable := range fields {
		at, jsonPath := path.Index(i).Child("jsonPath"), selectable.JSONPath
		if jsonPath == "" {
			f.add(field.Required(at, ""))
			continue
		}
		target, err := resolve(schema.OpenAPIV3Schema, jsonPath)
		if err != nil {
			f.add(field.Invalid(at, jsonPath, "is an invalid path: "+err.Error()))
			continue
		}
		f.invalidIf(steps(jsonPath)[0] == "metadata", at, jsonPath, "must not point to fields in metadata")
		f.invalidIf(!slices.Contains([]string{"string", "boolean", "integer"}, target.Type), at, jsonPath,
			"must point to a field of type string, boolean or integer. Enum string fields and strings with formats are allowed.")
		if seen[jsonPath] {
			f.add(field.Duplicate(at, jsonPath))
		}
		seen[jsonPath] = true
	}
	if len(seen) > maxSelectableFields {
		f.add(field.TooMany(path, len(seen), maxSelectableFields))
	}
}

// resolve finds the schema of the field that a path such as .spec.colour names.
func resolve(props *apiextensions.JSONSchemaProps, jsonPath string) (*apiextensions.JSONSchemaProps, error) {
	if strings.Contains(jsonPath, "[") {
		return nil, errors.New("array notation is not allowed")
	}
	if !strings.HasPrefix(jsonPath, ".") {
		return nil, fmt.Errorf("expected [ or . but got: %s", steps(jsonPath)[0])
	}
	if strings.HasSuffix(jsonPath, ".") {
		return nil, errors.New("unexpected end of JSON path")
	}
	for _, name := range steps(jsonPath) {
		if property, ok := props.Properties[name]; ok {
			props = &property
		} else if values := props.AdditionalProperties; values != nil && values.Schema != nil {
			props = values.Schema
		} else {
			return nil, errors.New("does not refer to a valid field")
		}
	}
	return props, nil
}
