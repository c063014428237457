package kubeclient

import (
	"net/http"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/kubeclient/internal/openapi"
)

const mediaOpenAPIv2 = "application/com.github.proto-openapi.spec.v2.v1.0+protobuf"

// documents keeps each group version's OpenAPI document, which kubectl asks for at every apply.
type documents struct {
	mu     sync.Mutex
	byPath map[string]document
}

type document struct {
	kinds []*api.Kind
	json  []byte
}

func documentPath(kind *api.Kind) string {
	if kind.Group == "" {
		return "api/" + kind.Version
	}
	return "apis/" + kind.GroupVersion().String()
}

func (c *call) openAPI(kinds []*api.Kind, version, path string) error {
	switch {
	case version == "v2" && path == "" && strings.Contains(c.r.Header.Get("Accept"), "protobuf"):
		// Clients insist on this document, but use version 3 and leave validation to the server.
		c.sendBytes(http.StatusOK, mediaOpenAPIv2, nil)
		return nil
	case version == "v2" && path == "":
		c.sendBytes(http.StatusOK, mediaJSON, []byte(`{"swagger":"2.0","info":{"title":"Kubernetes","version":"1.34"},"paths":{}}`))
		return nil
	case version != "v3":
		return noSuchPath()
	case path == "":
		index := map[string]map[string]string{}
		for _, kind := range kinds {
			index[documentPath(kind)] = map[string]string{"serverRelativeURL": "/openapi/v3/" + documentPath(kind)}
		}
		return c.sendJSON(mediaJSON, map[string]any{"paths": index})
	}
	kinds = slices.DeleteFunc(slices.Clone(kinds), func(kind *api.Kind) bool { return documentPath(kind) != path })
	if len(kinds) == 0 {
		return noSuchPath()
	}
	data, err := c.documents.of(path, kinds)
	if err == nil {
		c.sendBytes(http.StatusOK, mediaJSON, data)
	}
	return err
}

func (d *documents) of(path string, kinds []*api.Kind) ([]byte, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if kept := d.byPath[path]; slices.Equal(kept.kinds, kinds) {
		return kept.json, nil
	}
	resources := make([]openapi.Resource, len(kinds))
	for i, kind := range kinds {
		r := &resources[i]
		r.GVK, r.Plural, r.Namespaced = kind.GroupVersionKind, kind.Resource, kind.Namespaced
		if _, version := kind.Definition(); version != nil {
			r.Schema = version.Schema.OpenAPIV3Schema
		} else {
			r.Type = reflect.TypeOf(kind.New()).Elem()
		}
		for _, sub := range subresourcesOf(kind) {
			r.Subresources = append(r.Subresources, sub.name)
		}
	}
	data, err := openapi.Document(kinds[0].GroupVersion(), resources)
	if err != nil {
		return nil, err
	}
	if d.byPath == nil {
		d.byPath = map[string]document{}
	}
	d.byPath[path] = document{kinds, data}
	return data, nil
}
