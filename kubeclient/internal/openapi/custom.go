package openapi

import (
	"maps"
	"reflect"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/kube-openapi/pkg/util"
)

// defineCustom adds a custom resource under a name such as com.example.v1.Widget.
func (ms models) defineCustom(r Resource) (name string) {
	name = util.ToRESTFriendlyName(r.GVK.GroupVersion().String() + "/" + r.GVK.Kind)
	ms[name] = ms.custom(*r.Schema)
	ms.addResourceFields(ms[name])
	return name
}

func (ms models) custom(props keywords) *model {
	m := &model{keywords: props, Properties: map[string]*model{}}
	for name, property := range props.Properties {
		m.Properties[name] = ms.custom(property)
	}
	if props.Items != nil && props.Items.Schema != nil {
		m.Items = ms.custom(*props.Items.Schema)
	}
	if values := props.AdditionalProperties; values != nil && values.Schema != nil {
		m.AdditionalProperties = ms.custom(*values.Schema)
	} else if values != nil {
		m.AdditionalProperties = values.Allows
	}
	if props.XIntOrString && len(props.AnyOf)+len(props.AllOf) == 0 {
		m.AnyOf = []keywords{{Type: "integer"}, {Type: "string"}}
	}
	if props.XEmbeddedResource {
		ms.addResourceFields(m)
		for _, name := range []string{"kind", "apiVersion"} {
			if !slices.Contains(m.Required, name) {
				m.Required = append(slices.Clip(m.Required), name)
			}
		}
	}
	return m
}

// addResourceFields adds apiVersion, kind and metadata, which a schema need not list.
func (ms models) addResourceFields(m *model) {
	maps.Copy(m.Properties, ms.object(reflect.TypeFor[metav1.PartialObjectMetadata]()).Properties)
}
