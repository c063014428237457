package openapi

import (
	"cmp"
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/kube-openapi/pkg/util"
)

type keywords = apiextensionsv1.JSONSchemaProps

// model is a schema. Its own fields hide the keywords of the same name, so that the schemas inside
// it can carry patch extensions too.
type model struct {
	keywords
	Properties           map[string]*model         `json:"properties,omitempty"`
	Items                *model                    `json:"items,omitempty"`
	AdditionalProperties any                       `json:"additionalProperties,omitempty"` // a *model or a bool
	Kinds                []metav1.GroupVersionKind `json:"x-kubernetes-group-version-kind,omitempty"`
	PatchStrategy        string                    `json:"x-kubernetes-patch-strategy,omitempty"`
	PatchMergeKey        string                    `json:"x-kubernetes-patch-merge-key,omitempty"`
}

func typed(name, format string) *model { return &model{keywords: keywords{Type: name, Format: format}} }

func reference(name string) *model {
	ref := "#/components/schemas/" + name
	return &model{keywords: keywords{Ref: &ref}}
}

// described moves a reference into allOf, since OpenAPI ignores whatever stands beside a $ref.
func (m *model) described(description string) *model {
	if m.Ref != nil {
		m = &model{keywords: keywords{AllOf: []keywords{m.keywords}}}
	}
	m.Description = description
	return m
}

// models holds a document's named schemas.
type models map[string]*model

// kind is a named schema that is the whole body of a request or a reply.
type kind struct {
	gvk  metav1.GroupVersionKind
	name string
}

func (ms models) markKind(name string, gvk schema.GroupVersionKind) kind {
	k := kind{metav1.GroupVersionKind(gvk), name}
	if m := ms[name]; !slices.Contains(m.Kinds, k.gvk) {
		m.Kinds = append(m.Kinds, k.gvk)
	}
	return k
}

func (ms models) listOf(item kind) kind {
	list := ms.object(reflect.TypeFor[metav1.List]())
	list.Description = item.gvk.Kind + "List is a list of " + item.gvk.Kind + " objects."
	list.Properties["items"].Items = reference(item.name)
	ms[item.name+"List"] = list
	gvk := schema.GroupVersionKind(item.gvk)
	gvk.Kind += "List"
	return ms.markKind(item.name+"List", gvk)
}

// define adds a struct type, and all that it holds, under a name such as io.k8s.api.core.v1.Pod.
func (ms models) define(t reflect.Type) (name string) {
	name = util.ToRESTFriendlyName(t.PkgPath() + "." + t.Name())
	if _, defined := ms[name]; !defined {
		ms[name] = nil // A type may hold itself.
		if reflect.PointerTo(t).Implements(reflect.TypeFor[json.Unmarshaler]()) {
			ms[name] = opaque(t)
		} else {
			ms[name] = ms.object(t)
		}
	}
	return name
}

func (ms models) of(t reflect.Type) *model {
	switch t.Kind() {
	case reflect.Pointer:
		return ms.of(t.Elem())
	case reflect.Struct:
		return reference(ms.define(t))
	case reflect.Map:
		m := typed("object", "")
		m.AdditionalProperties = ms.of(t.Elem())
		return m
	case reflect.Slice:
		if t.Elem().Kind() == reflect.Uint8 {
			return typed("string", "byte")
		}
		m := typed("array", "")
		m.Items = ms.of(t.Elem())
		return m
	case reflect.String:
		return typed("string", "")
	case reflect.Bool:
		return typed("boolean", "")
	case reflect.Int32:
		return typed("integer", "int32")
	case reflect.Int, reflect.Int64:
		return typed("integer", "int64")
	case reflect.Float64:
		return typed("number", "double")
	}
	return &model{} // Kubernetes' API conventions allow no other type; this schema fits any value.
}

func (ms models) object(t reflect.Type) *model {
	m := typed("object", "")
	m.Description, m.Properties = docs(t)[""], map[string]*model{}
	for _, f := range jsonFields(t) {
		property := ms.of(f.Type).described(f.description)
		property.PatchStrategy, property.PatchMergeKey = f.Tag.Get("patchStrategy"), f.Tag.Get("patchMergeKey")
		m.Properties[f.name] = property
		if f.required {
			m.Required = append(m.Required, f.name)
		}
	}
	return m
}

// opaque describes a type that has a JSON form of its own, such as a quantity or a time.
func opaque(t reflect.Type) *model {
	m := typed("object", "")
	value := reflect.New(t).Interface()
	if v, ok := value.(interface {
		OpenAPISchemaType() []string
		OpenAPISchemaFormat() string
	}); ok {
		m = typed(strings.Join(v.OpenAPISchemaType(), ""), v.OpenAPISchemaFormat()) // One type or none.
	}
	if v, ok := value.(interface{ OpenAPIV3OneOfTypes() []string }); ok {
		m.Type = ""
		for _, name := range v.OpenAPIV3OneOfTypes() {
			m.OneOf = append(m.OneOf, keywords{Type: name})
		}
	}
	m.Description = cmp.Or(docs(t)[""], map[string]string{ // These types have no SwaggerDoc.
		"Quantity":     "Quantity is a number with an optional decimal or binary suffix, such as 250m, 2, 1.5G or 512Mi.",
		"IntOrString":  "IntOrString is either a 32-bit integer or a string, such as 8080, \"http\" or \"25%\".",
		"Time":         "Time is an instant in RFC 3339 form, to the second.",
		"MicroTime":    "MicroTime is an instant in RFC 3339 form, to the microsecond.",
		"RawExtension": "RawExtension holds any JSON object.",
	}[t.Name()])
	return m
}
