package openapi

import (
	"reflect"

	autoscalingv1 "k8s.io/api/autoscaling/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
)

type pathItem struct {
	Get        *operation  `json:"get,omitempty"`
	Put        *operation  `json:"put,omitempty"`
	Post       *operation  `json:"post,omitempty"`
	Delete     *operation  `json:"delete,omitempty"`
	Patch      *operation  `json:"patch,omitempty"`
	Parameters []parameter `json:"parameters,omitempty"`
}

type operation struct {
	Parameters  []parameter             `json:"parameters,omitempty"`
	RequestBody *body                   `json:"requestBody,omitempty"`
	Responses   map[string]*body        `json:"responses"`
	Action      string                  `json:"x-kubernetes-action"`
	Kind        metav1.GroupVersionKind `json:"x-kubernetes-group-version-kind"`
}

type parameter struct {
	Name     string `json:"name"`
	In       string `json:"in"`
	Required bool   `json:"required,omitempty"`
	Schema   *model `json:"schema"`
}

type body struct {
	Description string               `json:"description,omitempty"`
	Content     map[string]mediaType `json:"content"`
}

type mediaType struct {
	Schema *model `json:"schema"`
}

func (d *document) addPaths(r Resource) {
	ms := d.Components.Schemas
	e := endpoint{models: ms, custom: r.Type == nil}
	if e.custom {
		e.kind = ms.markKind(ms.defineCustom(r), r.GVK)
	} else {
		e.kind = ms.markKind(ms.define(r.Type), r.GVK)
	}
	root := "/apis/" + r.GVK.GroupVersion().String()
	if r.GVK.Group == "" {
		root = "/api/" + r.GVK.Version
	}
	collection, list := root+"/"+r.Plural, e.list()
	var scope []parameter
	if r.Namespaced {
		d.Paths[collection] = &pathItem{Get: list}
		collection, scope = root+"/namespaces/{namespace}/"+r.Plural, []parameter{pathParameter("namespace")}
	}
	d.Paths[collection] = &pathItem{Get: list, Post: e.create(), Delete: e.delete("deletecollection"), Parameters: scope}

	scope = append([]parameter{pathParameter("name")}, scope...)
	object := e.readWrite()
	object.Delete, object.Parameters = e.delete("delete"), scope
	d.Paths[collection+"/{name}"] = object
	for _, name := range r.Subresources {
		if item := e.subresource(name); item != nil {
			item.Parameters = scope
			d.Paths[collection+"/{name}/"+name] = item
		}
	}
}

func pathParameter(name string) parameter {
	return parameter{Name: name, In: "path", Required: true, Schema: typed("string", "")}
}

// endpoint makes the operations on one kind.
type endpoint struct {
	models models
	kind   kind
	custom bool
}

// subresource is nil for one that this package does not describe.
func (e endpoint) subresource(name string) *pathItem {
	taking := func(gv schema.GroupVersion, t reflect.Type) endpoint {
		e.kind = e.models.markKind(e.models.define(t), gv.WithKind(t.Name()))
		return e
	}
	switch name {
	case "status", "resize", "ephemeralcontainers":
		return e.readWrite()
	case "scale":
		return taking(autoscalingv1.SchemeGroupVersion, reflect.TypeFor[autoscalingv1.Scale]()).readWrite()
	case "eviction":
		return &pathItem{Post: taking(policyv1.SchemeGroupVersion, reflect.TypeFor[policyv1.Eviction]()).create()}
	case "binding":
		return &pathItem{Post: taking(corev1.SchemeGroupVersion, reflect.TypeFor[corev1.Binding]()).create()}
	}
	return nil
}

func (e endpoint) readWrite() *pathItem {
	object := e.kind.name
	put := e.operation("put", reflect.TypeFor[metav1.UpdateOptions](), "200", object)
	put.RequestBody = bodyOf(object, "application/json")
	patch := e.operation("patch", reflect.TypeFor[metav1.PatchOptions](), "200", object)
	patchTypes := []types.PatchType{types.JSONPatchType, types.MergePatchType, types.ApplyYAMLPatchType}
	if !e.custom {
		patchTypes = append(patchTypes, types.StrategicMergePatchType)
	}
	patch.RequestBody = bodyOf(e.models.define(reflect.TypeFor[metav1.Patch]()), patchTypes...)
	return &pathItem{Get: e.operation("get", reflect.TypeFor[metav1.GetOptions](), "200", object), Put: put, Patch: patch}
}

func (e endpoint) list() *operation {
	return e.operation("list", reflect.TypeFor[metav1.ListOptions](), "200", e.models.listOf(e.kind).name)
}

func (e endpoint) create() *operation {
	post := e.operation("post", reflect.TypeFor[metav1.CreateOptions](), "201", e.kind.name)
	post.RequestBody = bodyOf(e.kind.name, "application/json")
	return post
}

func (e endpoint) delete(action string) *operation {
	return e.operation(action, reflect.TypeFor[metav1.DeleteOptions](), "200", e.models.define(reflect.TypeFor[metav1.Status]()))
}

// operation takes its query parameters from the scalar fields of an options struct.
func (e endpoint) operation(action string, options reflect.Type, status, reply string) *operation {
	response := bodyOf(reply, "application/json")
	response.Description = "Success"
	op := &operation{Action: action, Kind: e.kind.gvk, Responses: map[string]*body{status: response}}
	for _, f := range jsonFields(options) {
		value := e.models.of(f.Type)
		if value.Items != nil {
			value = value.Items // dryRun is a list, given by repeating the parameter.
		}
		if value.Ref == nil && f.name != "kind" && f.name != "apiVersion" {
			op.Parameters = append(op.Parameters, parameter{Name: f.name, In: "query", Schema: value})
		}
	}
	return op
}

func bodyOf[T ~string](model string, contentTypes ...T) *body {
	b := &body{Content: map[string]mediaType{}}
	for _, contentType := range contentTypes {
		b.Content[string(contentType)] = mediaType{reference(model)}
	}
	return b
}
