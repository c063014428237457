package crd

import (
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// node is a schema and its place among those that enclose it.
type node struct {
	props *apiextensions.JSONSchemaProps
	path  *field.Path
	// nested is false for the root alone.
	nested bool
	// inMeta holds in and below a resource's apiVersion, kind and metadata.
	inMeta bool
	// noDefault, unless empty, says why the node may have no default.
	noDefault string
}

// walk visits n and all the schemas in it, in no fixed order.
func walk(n node, visit func(node)) {
	visit(n)
	props := n.props
	child := func(props *apiextensions.JSONSchemaProps, path *field.Path) node {
		return node{props, path, true, n.inMeta, n.noDefault}
	}
	for name, property := range props.Properties {
		c := child(&property, n.path.Child("properties").Key(name))
		if (!n.nested || props.XEmbeddedResource) && (name == "apiVersion" || name == "kind" || name == "metadata") {
			c.inMeta = true
			if !n.nested {
				c.noDefault = "in top-level " + name
			}
		}
		walk(c, visit)
	}
	if values := props.AdditionalProperties; values != nil && values.Schema != nil {
		c := child(values.Schema, n.path.Child("additionalProperties"))
		if n.inMeta {
			c.noDefault = "inside additionalProperties applying to object metadata"
		}
		walk(c, visit)
	}
	if props.Items != nil && props.Items.Schema != nil {
		walk(child(props.Items.Schema, n.path.Child("items")), visit)
	}
	if props.Not != nil {
		walk(child(props.Not, n.path.Child("not")), visit)
	}
	branches := func(keyword string, list []apiextensions.JSONSchemaProps) {
		for i := range list {
			walk(child(&list[i], n.path.Child(keyword).Index(i)), visit)
		}
	}
	branches("allOf", props.AllOf)
	branches("anyOf", props.AnyOf)
	branches("oneOf", props.OneOf)
}

func anyNode(root *apiextensions.JSONSchemaProps, matches func(node) bool) bool {
	found := false
	walk(node{props: root}, func(n node) { found = found || matches(n) })
	return found
}

// anyVersion passes over schemas that are missing or malformed, which Validate reports.
func anyVersion(def *apiextensionsv1.CustomResourceDefinition, matches func(node) bool) bool {
	return slices.ContainsFunc(def.Spec.Versions, func(version apiextensionsv1.CustomResourceDefinitionVersion) bool {
		root, err := internalSchema(version)
		return err == nil && anyNode(root, matches)
	})
}

func hasRules(n node) bool { return len(n.props.XValidations) > 0 }

func hasDefault(n node) bool { return n.props.Default != nil }
