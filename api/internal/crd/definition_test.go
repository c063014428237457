package crd_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/yaml"

	"github.com/kubetick/kubetick/api/internal/crd"
)

type definition = apiextensionsv1.CustomResourceDefinition

// widgets defines a kind whose spec has the given schema. Overrides are YAML fields of the definition's spec.
func widgets(t testing.TB, specSchema, overrides string) *definition {
	t.Helper()
	def := &definition{}
	require.NoError(t, yaml.UnmarshalStrict([]byte(`
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
  - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: `+specSchema+`}}}}
`), def))
	require.NoError(t, yaml.UnmarshalStrict([]byte("{"+overrides+"}"), &def.Spec))
	crd.Default(def)
	return def
}

func messages(errs field.ErrorList) []string {
	var texts []string
	for _, err := range errs {
		texts = append(texts, err.Error())
	}
	return texts
}

func TestDefault(t *testing.T) {
	def := widgets(t, "{type: string}", "")
	assert.Equal(t, "widget", def.Spec.Names.Singular)
	assert.Equal(t, "WidgetList", def.Spec.Names.ListKind)
	assert.Empty(t, crd.Validate(def, nil))
}

func TestValidateRefusesDefinitions(t *testing.T) {
	for overrides, want := range map[string]string{
		"names: {plural: gadgets}":                             `metadata.name: Invalid value: "widgets.example.com": must be spec.names.plural+"."+spec.group`,
		"group: example":                                       `spec.group: Invalid value: "example": should be a domain with at least one dot`,
		"group: a.k8s.io":                                      `metadata.annotations[api-approved.kubernetes.io]: Required value`,
		"scope: Global":                                        `spec.scope: Unsupported value: "Global": supported values: "Cluster", "Namespaced"`,
		"names: {listKind: Widget}":                            `spec.names.listKind: Invalid value: "Widget": kind and listKind may not be the same`,
		"versions: [{storage: false}]":                         `must have exactly one version marked as storage version`,
		"versions: [{schema: null}]":                           `spec.versions[0].schema.openAPIV3Schema: Required value`,
		"versions: [{deprecationWarning: old}]":                `can only be set for deprecated versions`,
		"versions: [{subresources: {scale: {}}}]":              `spec.subresources.scale.specReplicasPath: Required value`,
		"versions: [{additionalPrinterColumns: [{name: A}]}]":  `spec.additionalPrinterColumns[0].JSONPath: Required value`,
		"versions: [{selectableFields: [{jsonPath: .other}]}]": `spec.selectableFields[0].jsonPath: Invalid value: ".other": is an invalid path`,
		"preserveUnknownFields: true":                          `spec.preserveUnknownFields: Invalid value: true: cannot set to true`,
		"conversion: {strategy: Webhook}":                      `spec.conversion.webhookClientConfig: Required value`,

		"conversion: {strategy: Webhook, webhook: {clientConfig: {url: 'http://a'}}}":        `'https' is the only allowed URL scheme`,
		"conversion: {strategy: Webhook, webhook: {clientConfig: {service: {path: /a//b}}}}": `segment[1] may not be empty`,
	} {
		assert.ErrorContains(t, crd.Validate(widgets(t, "{type: string}", overrides), nil).ToAggregate(), want, overrides)
	}
}

func TestValidateRefusesSchemas(t *testing.T) {
	for schema, want := range map[string]string{
		"{}":                          "type: Required value: must not be empty for specified object fields",
		"{type: string, pattern: (}":  "pattern: Invalid value: \"(\": must be a valid regular expression, but isn't: error parsing regexp: missing closing ): `(`",
		"{type: string, $ref: other}": "$ref: Forbidden: $ref is not supported",
		"{type: integer, minimum: 3, default: 1}": "default: Invalid value: 1:  in body should be greater than or equal to 3",
		"{type: object, default: {b: 1}}":         `default: Invalid value: {"b":1}: must not have unknown fields`,

		"{type: array, items: {type: object, properties: {a: {type: string}}}, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [a]}": "items.properties[a].default: " +
			"Required value: this property is in x-kubernetes-list-map-keys, so it must have a default or be a required property",
	} {
		assert.Equal(t, []string{"spec.validation.openAPIV3Schema.properties[spec]." + want}, messages(crd.Validate(widgets(t, schema, ""), nil)))
	}
}

func TestValidateUpdate(t *testing.T) {
	old := widgets(t, "{type: string}", "")
	def := old.DeepCopy()
	def.Spec.Scope = apiextensionsv1.ClusterScoped
	assert.Empty(t, crd.Validate(def, old), "the scope is free until the definition is established")

	old.Status.Conditions = []apiextensionsv1.CustomResourceDefinitionCondition{{Type: apiextensionsv1.Established, Status: apiextensionsv1.ConditionTrue}}
	assert.Equal(t, []string{`spec.scope: Invalid value: "Cluster": field is immutable`}, messages(crd.Validate(def, old)))

	def = old.DeepCopy()
	def.Spec.Versions[0].Name = "v2"
	assert.ErrorContains(t, crd.Validate(def, old).ToAggregate(), `status.storedVersions[0]: Invalid value: "v1": missing from spec.versions`)
}

func TestUnsimulated(t *testing.T) {
	assert.Empty(t, crd.Unsimulated(widgets(t, "{type: string}", "")))
	def := widgets(t, "{type: array, items: {type: string, x-kubernetes-validations: [{rule: 'true'}]}}", "conversion: {strategy: Webhook}")
	assert.Equal(t, []string{"spec.conversion.webhook", "x-kubernetes-validations"}, crd.Unsimulated(def))
}
