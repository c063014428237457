package crd_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/yaml"

	"github.com/kubetick/kubetick/api/internal/crd"
)

const widgetSpec = `{type: object, properties: {
    size: {type: integer, maximum: 10},
    colour: {type: string, enum: [red, blue]},
    note: {type: string, nullable: true, maxLength: 4},
    port: {x-kubernetes-int-or-string: true},
    limits: {type: object, default: {}, properties: {cpu: {type: integer, default: 2}}},
    tags: {type: array, items: {type: string}, x-kubernetes-list-type: set},
    steps: {type: array, items: {type: integer, maximum: 5}},
    parts: {type: array, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [name],
      items: {type: object, required: [name], properties: {name: {type: string}, count: {type: integer, maximum: 5}}}},
    template: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}}}`

const scaled = "versions: [{subresources: {status: {}, scale: {specReplicasPath: .spec.size, statusReplicasPath: .status.size}}}]"

func compile(t testing.TB, specSchema string) *crd.Schema {
	t.Helper()
	def := widgets(t, specSchema, scaled)
	require.Empty(t, crd.Validate(def, nil))
	s, err := crd.Compile(def, "v1")
	require.NoError(t, err)
	return s
}

func widget(t testing.TB, fields string) *unstructured.Unstructured {
	t.Helper()
	obj := &unstructured.Unstructured{}
	require.NoError(t, yaml.Unmarshal([]byte("{apiVersion: example.com/v1, kind: Widget, "+fields+"}"), obj))
	return obj
}

func TestCompileNamesAMissingVersion(t *testing.T) {
	_, err := crd.Compile(widgets(t, widgetSpec, ""), "v2")
	assert.EqualError(t, err, `definition "widgets.example.com" has no version "v2"`)
}

func TestNormalize(t *testing.T) {
	obj := widget(t, "metadata: {name: one, nick: x}, extra: 1, spec: {size: null, note: null, limits: null, parts: [{name: a, age: 1}]}")
	unknown, err := compile(t, widgetSpec).Normalize(obj)
	require.NoError(t, err)
	assert.Equal(t, []string{"extra", "metadata.nick", "spec.parts[0].age"}, unknown)
	assert.Equal(t, widget(t, "metadata: {name: one}, spec: {note: null, limits: {cpu: 2}, parts: [{name: a}]}"), obj)
}

func TestNormalizeRefusesMalformedMetadata(t *testing.T) {
	_, err := compile(t, widgetSpec).Normalize(widget(t, "metadata: {labels: {a: 1}}"))
	assert.ErrorContains(t, err, "labels")
}

func TestNormalizeBoundsDefaultsThatMultiply(t *testing.T) {
	schema := "{type: string}"
	for range 6 {
		schema = "{type: array, default: [" + strings.Repeat("{},", 100) + "], items: {type: object, properties: {a: " + schema + "}}}"
	}
	_, err := compile(t, schema).Normalize(widget(t, ""))
	assert.ErrorContains(t, err, "defaults add more than 1048576 values")
}

func TestValidateObject(t *testing.T) {
	s := compile(t, widgetSpec)
	for spec, want := range map[string][]string{
		"size: 3, port: http": nil,
		"size: 11, colour: green": {
			`spec.colour: Unsupported value: "green": supported values: "red", "blue"`,
			"spec.size: Invalid value: 11: spec.size in body should be less than or equal to 10",
		},
		"size: -1":            {".spec.size: Invalid value: -1: should be a non-negative integer"},
		"port: true":          {`spec.port: Invalid value: "boolean": spec.port in body must be of type integer,string: "boolean"`},
		"note: lengthy":       {"spec.note: Too long: may not be more than 4 bytes"},
		"parts: [{count: 1}]": {"spec.parts[0].name: Required value"},
		"tags: [a, a]":        {`spec.tags[1]: Duplicate value: "a"`},
		"template: {kind: A}": {"spec.template.apiVersion: Required value"},
		"template: {apiVersion: v1, kind: A, metadata: {name: a/b}}": {`spec.template.metadata.name: Invalid value: "a/b": may not contain '/'`},
	} {
		assert.Equal(t, want, messages(s.Validate(widget(t, "spec: {"+spec+"}"), nil)), spec)
	}
}

func TestUpdateMayKeepInvalidValues(t *testing.T) {
	s := compile(t, widgetSpec)
	old := widget(t, "spec: {size: 11, steps: [9], parts: [{name: a, count: 9}], tags: [a, a]}")
	for spec, want := range map[string][]string{
		"size: 11, steps: [9], colour: red, tags: [a, a]": nil,
		"parts: [{name: b}, {name: a, count: 9}]":         nil,
		"size: 12":                     {"spec.size"},
		"parts: [{name: b, count: 9}]": {"spec.parts[0].count"},
		"steps: [9, 1]":                {"spec.steps[0]"},
	} {
		var fields []string
		for _, err := range s.Validate(widget(t, "spec: {"+spec+"}"), old) {
			fields = append(fields, err.Field)
		}
		assert.Equal(t, want, fields, spec)
	}
}

func TestValidateStatusIgnoresTheSpec(t *testing.T) {
	errs := compile(t, widgetSpec).ValidateStatus(widget(t, "spec: {size: -1}, status: {size: -2}"), widget(t, ""))
	assert.Equal(t, []string{".status.size: Invalid value: -2: should be a non-negative integer"}, messages(errs))
}

func TestTypeConverterKnowsListKeys(t *testing.T) {
	converter, err := compile(t, widgetSpec).TypeConverter()
	require.NoError(t, err)
	value, err := converter.ObjectToTyped(widget(t,
		"metadata: {finalizers: [f], ownerReferences: [{uid: u, name: o}]}, spec: {tags: [a], steps: [1], parts: [{name: a}], port: 1}"))
	require.NoError(t, err)
	fields, err := value.ToFieldSet()
	require.NoError(t, err)
	assert.ElementsMatch(t, []string{
		".apiVersion", ".kind", `.metadata.finalizers[="f"]`, `.metadata.ownerReferences[uid="u"]`,
		`.spec.tags[="a"]`, ".spec.steps", `.spec.parts[name="a"]`, `.spec.parts[name="a"].name`, ".spec.port",
	}, strings.Split(fields.String(), "\n"))
}

func TestSchemaIsSafeForConcurrentUse(t *testing.T) {
	s := compile(t, widgetSpec)
	var group sync.WaitGroup
	for range 4 {
		obj := widget(t, "spec: {size: 11}")
		group.Go(func() {
			_, err := s.Normalize(obj)
			assert.NoError(t, err)
			assert.Len(t, s.Validate(obj, nil), 1)
			_, err = s.TypeConverter()
			assert.NoError(t, err)
		})
	}
	group.Wait()
}

func BenchmarkValidateUpdate(b *testing.B) {
	s := compile(b, widgetSpec)
	for _, size := range []int{100, 1000, 10000} {
		var parts strings.Builder
		for i := range size {
			fmt.Fprintf(&parts, "{name: p%d},", i)
		}
		old, obj := widget(b, "spec: {parts: ["+parts.String()+"]}"), widget(b, "spec: {parts: [{name: first},"+parts.String()+"]}")
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				require.Empty(b, s.Validate(obj, old))
			}
		})
	}
}
