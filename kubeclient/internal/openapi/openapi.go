// Package openapi writes the OpenAPI v3 documents that an API server serves under /openapi/v3, from
// Go types and their SwaggerDoc methods, and from the schemas of custom resources.
//
// The documents hold what kubectl and helm read: fields with their types and descriptions, required
// fields, patch strategies and merge keys, and each operation's kind, parameters and patch types.
//
// What only the comments of a Go type say is absent: enums, defaults, list and map types, and the
// descriptions of types without SwaggerDoc, such as CustomResourceDefinition. The documents thus
// cannot drive server-side apply. Of the subresources, status, scale, eviction, binding,
// resize and ephemeralcontainers are described.
package openapi

import (
	"encoding/json"
	"fmt"
	"reflect"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Resource is one kind that a document describes.
type Resource struct {
	GVK        schema.GroupVersionKind
	Plural     string
	Namespaced bool
	// Type is the Go struct type, or nil for a custom resource.
	Type reflect.Type
	// Schema is a custom resource's schema.
	Schema *apiextensionsv1.JSONSchemaProps
	// Subresources holds names such as "status" and "scale".
	Subresources []string
}

type document struct {
	OpenAPI string `json:"openapi"`
	Info    struct {
		Title   string `json:"title"`
		Version string `json:"version"`
	} `json:"info"`
	Paths      map[string]*pathItem `json:"paths"`
	Components struct {
		Schemas models `json:"schemas"`
	} `json:"components"`
}

// Document describes the resources of one group and version as JSON. The same resources, in any
// order, give the same bytes.
func Document(gv schema.GroupVersion, resources []Resource) ([]byte, error) {
	d := &document{OpenAPI: "3.0.0", Paths: map[string]*pathItem{}}
	d.Info.Title, d.Info.Version = "Kubernetes", "1.34"
	d.Components.Schemas = models{}
	for _, r := range resources {
		switch {
		case r.GVK.GroupVersion() != gv:
			return nil, fmt.Errorf("resource %q belongs to %s, not %s", r.Plural, r.GVK.GroupVersion(), gv)
		case (r.Type == nil) == (r.Schema == nil):
			return nil, fmt.Errorf("resource %q needs either a Go type or a schema", r.Plural)
		case r.Type != nil && r.Type.Kind() != reflect.Struct:
			return nil, fmt.Errorf("resource %q has the Go type %s, which is not a struct", r.Plural, r.Type)
		}
		d.addPaths(r)
	}
	return json.Marshal(d)
}
