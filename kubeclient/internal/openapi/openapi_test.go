package openapi_test

import (
	"encoding/json"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	"k8s.io/kube-openapi/pkg/spec3"

	"github.com/kubetick/kubetick/kubeclient/internal/openapi"
)

func builtIn[T any](gv schema.GroupVersion, plural string, subresources ...string) openapi.Resource {
	t := reflect.TypeFor[T]()
	return openapi.Resource{GVK: gv.WithKind(t.Name()), Plural: plural, Namespaced: true, Type: t, Subresources: subresources}
}

func core() []openapi.Resource {
	v1 := corev1.SchemeGroupVersion
	return []openapi.Resource{
		builtIn[corev1.Pod](v1, "pods", "status", "eviction", "binding", "log"),
		builtIn[corev1.Secret](v1, "secrets"),
		builtIn[corev1.Service](v1, "services", "status"),
		builtIn[corev1.ReplicationController](v1, "replicationcontrollers", "scale"),
	}
}

// parse reads a document as kubectl does, and checks that every reference in it resolves.
func parse(t *testing.T, resources ...openapi.Resource) *spec3.OpenAPI {
	t.Helper()
	text, err := openapi.Document(resources[0].GVK.GroupVersion(), resources)
	require.NoError(t, err)
	doc := &spec3.OpenAPI{}
	require.NoError(t, json.Unmarshal(text, doc))
	for _, ref := range regexp.MustCompile(`"#/components/schemas/([^"]+)"`).FindAllSubmatch(text, -1) {
		require.NotNil(t, doc.Components.Schemas[string(ref[1])], "%s", ref[1])
	}
	return doc
}

func patchTypes(doc *spec3.OpenAPI, path string) []string {
	return slices.Collect(maps.Keys(doc.Paths.Paths[path].Patch.RequestBody.Content))
}

func TestGoTypes(t *testing.T) {
	schemas := parse(t, core()...).Components.Schemas
	container := schemas["io.k8s.api.core.v1.Container"]
	assert.Equal(t, []string{"name"}, container.Required)
	assert.Equal(t, corev1.Container{}.SwaggerDoc()["image"], container.Properties["image"].Description)
	assert.Equal(t, []string{"port"}, schemas["io.k8s.api.core.v1.GRPCAction"].Required)
	assert.Contains(t, schemas["io.k8s.api.core.v1.Volume"].Properties["emptyDir"].Description, "emptyDir", "an inline struct's field")
	assert.Equal(t, "byte", schemas["io.k8s.api.core.v1.Secret"].Properties["data"].AdditionalProperties.Schema.Format)
	assert.Equal(t, "date-time", schemas["io.k8s.apimachinery.pkg.apis.meta.v1.Time"].Format)
	assert.Len(t, schemas["io.k8s.apimachinery.pkg.api.resource.Quantity"].OneOf, 2)
	assert.Equal(t, "int-or-string", schemas["io.k8s.apimachinery.pkg.util.intstr.IntOrString"].Format)
}

func TestRecursiveType(t *testing.T) {
	const props = "io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1.JSONSchemaProps"
	doc := parse(t, builtIn[apiextensionsv1.CustomResourceDefinition](apiextensionsv1.SchemeGroupVersion, "customresourcedefinitions"))
	assert.Equal(t, "#/components/schemas/"+props, doc.Components.Schemas[props].Properties["not"].AllOf[0].Ref.String())
}

func TestPatchOperation(t *testing.T) {
	const path = "/api/v1/namespaces/{namespace}/pods/{name}"
	doc := parse(t, core()...)
	patch := doc.Paths.Paths[path].Patch
	var names []string
	for _, p := range patch.Parameters {
		names = append(names, p.In+" "+p.Name)
	}
	assert.ElementsMatch(t, []string{"query dryRun", "query force", "query fieldManager", "query fieldValidation"}, names)
	assert.Equal(t, map[string]any{"group": "", "version": "v1", "kind": "Pod"}, patch.Extensions["x-kubernetes-group-version-kind"])
	assert.Contains(t, patchTypes(doc, path), "application/strategic-merge-patch+json")
}

func TestStrategicMergeAgreesWithTheGoType(t *testing.T) {
	schemas := parse(t, core()...).Components.Schemas
	before := []byte(`{"spec":{"containers":[{"name":"a","ports":[{"containerPort":1}]},{"name":"b"}],"volumes":[{"name":"v","emptyDir":{}}]}}`)
	after := []byte(`{"spec":{"containers":[{"name":"a","ports":[{"containerPort":2}]}],"volumes":[{"name":"v","secret":{}}]}}`)
	want, err := strategicpatch.CreateTwoWayMergePatch(before, after, corev1.Pod{})
	require.NoError(t, err)
	got, err := strategicpatch.CreateTwoWayMergePatchUsingLookupPatchMeta(before, after,
		strategicpatch.PatchMetaFromOpenAPIV3{Schema: schemas["io.k8s.api.core.v1.Pod"], SchemaList: schemas})
	require.NoError(t, err)
	assert.JSONEq(t, string(want), string(got))
}

func TestCustomResource(t *testing.T) {
	props := &apiextensionsv1.JSONSchemaProps{Type: "object", Properties: map[string]apiextensionsv1.JSONSchemaProps{
		"port":     {Description: "Where it listens.", XIntOrString: true},
		"template": {Type: "object", XEmbeddedResource: true},
	}}
	original := props.DeepCopy()
	doc := parse(t, openapi.Resource{GVK: schema.GroupVersionKind{Group: "example.com", Version: "v1", Kind: "Widget"}, Plural: "widgets", Schema: props})
	widget := doc.Components.Schemas["com.example.v1.Widget"]
	assert.ElementsMatch(t, []string{"apiVersion", "kind", "metadata", "port", "template"}, slices.Collect(maps.Keys(widget.Properties)))
	assert.Equal(t, "Where it listens.", widget.Properties["port"].Description)
	assert.Equal(t, []string{"kind", "apiVersion"}, widget.Properties["template"].Required)
	assert.ElementsMatch(t, []string{"application/json-patch+json", "application/merge-patch+json", "application/apply-patch+yaml"},
		patchTypes(doc, "/apis/example.com/v1/widgets/{name}"))
	assert.Equal(t, original, props)
}

func TestOrderOfResourcesDoesNotMatter(t *testing.T) {
	resources := core()
	first, err := openapi.Document(corev1.SchemeGroupVersion, resources)
	require.NoError(t, err)
	slices.Reverse(resources)
	second, err := openapi.Document(corev1.SchemeGroupVersion, resources)
	require.NoError(t, err)
	assert.Equal(t, first, second)
}

func TestBadResources(t *testing.T) {
	v1 := corev1.SchemeGroupVersion
	for want, r := range map[string]openapi.Resource{
		"belongs to apps/v1, not v1":         builtIn[corev1.Pod](schema.GroupVersion{Group: "apps", Version: "v1"}, "pods"),
		"needs either a Go type or a schema": {GVK: v1.WithKind("Pod"), Plural: "pods"},
		"which is not a struct":              builtIn[*corev1.Pod](v1, "pods"),
	} {
		_, err := openapi.Document(v1, []openapi.Resource{r})
		assert.ErrorContains(t, err, want)
	}
}

func BenchmarkDocument(b *testing.B) {
	for b.Loop() {
		_, err := openapi.Document(corev1.SchemeGroupVersion, core())
		require.NoError(b, err)
	}
}
