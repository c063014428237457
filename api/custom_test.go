package api_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/kubetick/kubetick/api"
)

const gadgetDefinition = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: gadgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Gadget, plural: gadgets}
  versions:
  - name: v1beta1
    served: true
    storage: true
    subresources: {status: {}}
    schema: &schema
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              size: {type: integer, default: 1, maximum: 9}
              tags: {type: array, x-kubernetes-list-type: set, items: {type: string}}
          status: {type: object, properties: {size: {type: integer}}}
  - {name: v1, served: true, storage: false, subresources: {status: {}}, schema: *schema}
`

func gadget(version, body string) string {
	return "{apiVersion: example.com/" + version + ", kind: Gadget, metadata: {name: g}, " + body + "}"
}

func TestCustomVersionsShareObjects(t *testing.T) {
	b := newBench(t)
	b.create(gadgetDefinition)
	preferred, err := b.KindNamed("gadgets")
	require.NoError(t, err)
	entry := b.create(gadget("v1", "spec: {tags: [a]}"))
	assert.Equal(t, "v1beta1", entry.Object.GetObjectKind().GroupVersionKind().Version)
	assert.Equal(t, "v1", preferred.View(entry.Object).GetObjectKind().GroupVersionKind().Version)

	entry = b.must(b.apply(gadget("v1beta1", "spec: {tags: [b]}"), api.Options{Manager: "applier"}))
	assert.Equal(t, map[string]any{"size": int64(1), "tags": []any{"a", "b"}}, entry.Object.(*unstructured.Unstructured).Object["spec"])
	assert.EqualValues(t, 2, entry.Object.GetGeneration())
	_, err = b.merge(entry, "patcher", `{"spec":{"size":10}}`)
	assert.True(t, apierrors.IsInvalid(err), err)
	_, err = b.merge(entry, "patcher", `{"spec":{"colour":"red"}}`)
	assert.ErrorContains(t, err, `unknown field "spec.colour"`)
}

func TestApplyToACustomStatus(t *testing.T) {
	b := newBench(t)
	b.create(gadgetDefinition)
	b.create(gadget("v1", "spec: {}"))
	entry := b.must(b.apply(gadget("v1", "spec: {size: 1, tags: [a]}, status: {size: 2}"), api.Options{Manager: "operator", Subresource: "status"}))
	assert.Equal(t, map[string]any{"size": int64(1)}, entry.Object.(*unstructured.Unstructured).Object["spec"])
	assert.Equal(t, `{"f:status":{"f:size":{}}}`, b.owners(entry)["operator"])
	_, err := b.apply(gadget("v1", "status: {size: 3}"), api.Options{Manager: "rival", Subresource: "status"})
	assert.ErrorContains(t, err, `conflict with "operator" with subresource "status"`)
}

func TestObjectsGoWithTheirDefinition(t *testing.T) {
	b := newBench(t)
	definition := b.create(gadgetDefinition)
	entry := b.create(gadget("v1", "spec: {}"))
	require.NoError(t, b.cluster.Delete("crd/gadgets.example.com"))
	b.must(b.merge(definition, "impatient", `{"metadata":{"finalizers":null}}`))
	require.NoError(t, b.cluster.Settle())
	assert.Zero(t, b.Store().Count(entry.Collection))
	_, err := b.Create(b.parse(gadget("v1", "spec: {}")), api.Options{})
	assert.True(t, meta.IsNoMatchError(err), err)
}
