package crd

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// schema checks a version's schema: each keyword, then its structure, then its defaults.
func (f *faults) schema(path *field.Path, validation *apiextensions.CustomResourceValidation, hasStatus bool) {
	if validation == nil || validation.OpenAPIV3Schema == nil {
		return
	}
	root, path := validation.OpenAPIV3Schema, path.Child("openAPIV3Schema")
	var found faults
	if hasStatus {
		found.rootWithStatus(path, root)
	}
	found.forbidIf(root.Nullable, path.Child("nullable"), "nullable cannot be true at the root")
	walk(node{props: root, path: path}, func(n node) {
		found.keywords(n)
		found.mergeKeywords(n.path, n.props)
	})
	shape, err := structural.NewStructural(root)
	if err != nil {
		// The faults of the keywords say the same, and more precisely.
		found.invalidIf(len(found) == 0, path, "", err.Error())
	} else if errs := structural.ValidateStructural(path, shape); len(errs) > 0 {
		found.add(errs...)
	} else {
		shape.XEmbeddedResource = true // The root is a resource too.
		found.defaults(path, shape)
	}
	f.add(sorted(field.ErrorList(found))...)
}

// rootWithStatus refuses root keywords that would tie the status to the rest of the object.
func (f *faults) rootWithStatus(path *field.Path, root *apiextensions.JSONSchemaProps) {
	allowed := []string{
		"Description", "Type", "Format", "Title", "Maximum", "ExclusiveMaximum", "Minimum", "ExclusiveMinimum",
		"MaxLength", "MinLength", "Pattern", "MaxItems", "MinItems", "UniqueItems", "MultipleOf", "Required",
		"Items", "Properties", "ExternalDocs", "Example", "XPreserveUnknownFields", "XValidations",
	}
	f.invalidIf(root.Type != "" && root.Type != "object", path.Child("type"), root.Type,
		`only "object" is allowed as the type at the root of the schema if the status subresource is enabled`)
	keywords := reflect.ValueOf(*root)
	for i := range keywords.NumField() {
		if !keywords.Field(i).IsZero() && !slices.Contains(allowed, keywords.Type().Field(i).Name) {
			f.add(field.Invalid(path, *root, fmt.Sprintf("only %v fields are allowed at the root of the schema if the status subresource is enabled", allowed)))
			return
		}
	}
}

func (f *faults) keywords(n node) {
	props, path := n.props, n.path
	unsupported := func(present bool, keyword string) {
		if present {
			f.add(field.Forbidden(path.Child(keyword), keyword+" is not supported"))
		}
	}
	unsupported(props.ID != "", "id")
	unsupported(props.Ref != nil, "$ref")
	unsupported(props.AdditionalItems != nil, "additionalItems")
	unsupported(len(props.PatternProperties) > 0, "patternProperties")
	unsupported(len(props.Definitions) > 0, "definitions")
	unsupported(props.Dependencies != nil, "dependencies")
	if props.Type != "" {
		f.oneOf(path.Child("type"), props.Type, "array", "boolean", "integer", "number", "object", "string")
	}
	f.forbidIf(props.Type == "null", path.Child("type"), "type cannot be set to null, use nullable as an alternative")
	f.forbidIf(props.Default != nil && n.noDefault != "", path.Child("default"), "must not be set "+n.noDefault)
	f.forbidIf(props.Items != nil && len(props.Items.JSONSchemas) > 0, path.Child("items"), "items must be a schema object and not an array")
	f.forbidIf(props.UniqueItems, path.Child("uniqueItems"), "uniqueItems cannot be set to true since the runtime complexity becomes quadratic")
	f.forbidIf(n.inMeta && props.XEmbeddedResource, path.Child("x-kubernetes-embedded-resource"), "must not be used inside of resource meta")
	if values := props.AdditionalProperties; values != nil {
		f.forbidIf(len(props.Properties) > 0 && (!values.Allows || values.Schema != nil), path.Child("additionalProperties"),
			"additionalProperties and properties are mutual exclusive")
	}
	if preserve := props.XPreserveUnknownFields; preserve != nil {
		f.invalidIf(!*preserve, path.Child("x-kubernetes-preserve-unknown-fields"), false, "must be true or undefined")
	}
	for i, rule := range props.XValidations {
		f.requireIf(strings.TrimSpace(rule.Rule) == "", path.Child("x-kubernetes-validations").Index(i).Child("rule"), "rule is not specified")
	}
}

// mergeKeywords checks the extensions that tell server-side apply how lists and maps merge.
func (f *faults) mergeKeywords(path *field.Path, props *apiextensions.JSONSchemaProps) {
	if props.XMapType != nil {
		f.mustBe(path.Child("type"), props.Type, "object", "if x-kubernetes-map-type is specified")
		f.oneOf(path.Child("x-kubernetes-map-type"), *props.XMapType, "atomic", "granular")
	}
	listType := ""
	if props.XListType != nil {
		listType = *props.XListType
		f.mustBe(path.Child("type"), props.Type, "array", "if x-kubernetes-list-type is specified")
		f.oneOf(path.Child("x-kubernetes-list-type"), listType, "atomic", "set", "map")
	}
	if len(props.XListMapKeys) > 0 {
		f.mustBe(path.Child("x-kubernetes-list-type"), listType, "map", "if x-kubernetes-list-map-keys is non-empty")
	}
	if listType == "map" {
		f.requireIf(len(props.XListMapKeys) == 0, path.Child("x-kubernetes-list-map-keys"), "must not be empty if x-kubernetes-list-type is map")
		f.requireIf(props.Items == nil, path.Child("items"), "must have a schema if x-kubernetes-list-type is map")
	}
	if props.Items == nil || props.Items.Schema == nil || (listType != "map" && listType != "set") {
		return
	}
	f.forbidIf(props.Items.Schema.Nullable, path.Child("items", "nullable"), "cannot be nullable when x-kubernetes-list-type is "+listType)
	if listType == "map" {
		f.mapKeys(path, props.XListMapKeys, props.Items.Schema)
	} else {
		f.setItem(path.Child("items"), props.Items.Schema)
	}
}

func (f *faults) mustBe(path *field.Path, value, want, condition string) {
	detail := "must be " + want + " " + condition
	f.requireIf(value == "", path, detail)
	f.invalidIf(value != "" && value != want, path, value, detail)
}

func (f *faults) setItem(path *field.Path, item *apiextensions.JSONSchemaProps) {
	const detail = "must be atomic as item of a list with x-kubernetes-list-type=set"
	f.invalidIf(item.Type == "array" && item.XListType != nil && *item.XListType != "atomic", path.Child("x-kubernetes-list-type"), item.XListType, detail)
	f.invalidIf(item.Type == "object" && (item.XMapType == nil || *item.XMapType != "atomic"), path.Child("x-kubernetes-map-type"), item.XListType, detail)
}

func (f *faults) mapKeys(list *field.Path, keys []string, item *apiextensions.JSONSchemaProps) {
	if item.Type != "object" {
		f.add(field.Invalid(list.Child("items", "type"), item.Type, "must be object if parent array's x-kubernetes-list-type is map"))
		return
	}
	const isKey = "this property is in x-kubernetes-list-map-keys, so it "
	keysPath, seen := list.Child("x-kubernetes-list-map-keys"), map[string]bool{}
	for _, name := range keys {
		f.invalidIf(seen[name], keysPath, keys, "must not contain duplicate entries")
		seen[name] = true
		key, ok := item.Properties[name]
		if !ok {
			f.add(field.Invalid(keysPath, keys, "entries must all be names of item properties"))
			continue
		}
		at := list.Child("items", "properties").Key(name)
		f.invalidIf(key.Type == "array" || key.Type == "object", at.Child("type"), item.Type, "must be a scalar type if parent array's x-kubernetes-list-type is map")
		f.requireIf(key.Default == nil && !slices.Contains(item.Required, name), at.Child("default"), isKey+"must have a default or be a required property")
		f.forbidIf(key.Nullable, at.Child("nullable"), isKey+"cannot be nullable")
	}
}

// defaults checks that each default would itself survive pruning and validation.
func (f *faults) defaults(path *field.Path, shape *structural.Structural) {
	if value := shape.Default.Object; value != nil {
		at := path.Child("default")
		pruned := runtime.DeepCopyJSONValue(value)
		pruning.Prune(pruned, shape, shape.XEmbeddedResource)
		f.invalidIf(!reflect.DeepEqual(pruned, value), at, value, "must not have unknown fields")
		if err := objectmeta.Coerce(at, pruned, shape, shape.XEmbeddedResource, false); err != nil {
			f.add(err)
		} else if errs := embeddedFaults(at, pruned, shape); len(errs) > 0 {
			f.add(errs...)
		} else {
			f.add((&check{constraints: shape.ToKubeOpenAPI()}).faults(at, value)...)
		}
	}
	for name, property := range shape.Properties {
		if shape.XEmbeddedResource && name == "metadata" {
			property.XPreserveUnknownFields = true // Metadata is coerced, never pruned.
		}
		f.defaults(path.Child("properties").Key(name), &property)
	}
	if shape.Items != nil {
		f.defaults(path.Child("items"), shape.Items)
	}
}
