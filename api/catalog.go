package api

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubetick/kubetick/store"
)

// A catalog is the kinds that a server has. It never changes: a new definition makes a new one.
type catalog struct {
	served       []*Kind
	byType       map[reflect.Type]*Kind
	byGVK        map[schema.GroupVersionKind]*Kind
	byCollection map[string]*Kind
}

func newCatalog(served []*Kind) *catalog {
	c := &catalog{served, map[reflect.Type]*Kind{}, map[schema.GroupVersionKind]*Kind{}, map[string]*Kind{}}
	for _, k := range served {
		c.byGVK[k.GroupVersionKind], c.byCollection[k.Collection] = k, k.Stored()
		if k.goType != nil {
			c.byType[reflect.PointerTo(k.goType)] = k
		}
	}
	return c
}

// with returns a catalog in which a custom collection has these versions, or none.
func (c *catalog) with(collection string, served []*Kind, stored *Kind) *catalog {
	next := &catalog{slices.Clone(c.served), c.byType, maps.Clone(c.byGVK), maps.Clone(c.byCollection)}
	next.served = append(slices.DeleteFunc(next.served, func(k *Kind) bool { return k.Collection == collection }), served...)
	slices.SortStableFunc(next.served[len(builtIn.served):], func(a, b *Kind) int { return strings.Compare(a.Collection, b.Collection) })
	maps.DeleteFunc(next.byGVK, func(_ schema.GroupVersionKind, k *Kind) bool { return k.Collection == collection })
	for _, k := range served {
		next.byGVK[k.GroupVersionKind] = k
	}
	if next.byCollection[collection] = stored; stored == nil {
		delete(next.byCollection, collection)
	}
	return next
}

// Kinds returns every served version of every kind, preferred versions first. The slice must not be changed.
func (s *Server) Kinds() []*Kind { return s.kinds.served }

// Kind returns the kind with this group, version and name. The error satisfies meta.IsNoMatchError.
func (s *Server) Kind(gvk schema.GroupVersionKind) (*Kind, error) {
	if k := s.kinds.byGVK[gvk]; k != nil {
		return k, nil
	}
	err := &meta.NoKindMatchError{GroupKind: gvk.GroupKind(), SearchedVersions: []string{gvk.Version}}
	for _, k := range s.kinds.served {
		if strings.EqualFold(k.Kind, gvk.Kind) {
			return nil, fmt.Errorf("%w: did you mean apiVersion %s, kind %s?", err, k.typeMeta.APIVersion, k.Kind)
		}
	}
	return nil, fmt.Errorf("%w: if it is a custom resource, apply its CustomResourceDefinition first", err)
}

// KindOf returns the kind of an object, by its Go type or else by its apiVersion and kind.
func (s *Server) KindOf(obj runtime.Object) (*Kind, error) {
	if k := s.kinds.byType[reflect.TypeOf(obj)]; k != nil {
		return k, nil
	}
	gvk := obj.GetObjectKind().GroupVersionKind()
	if gvk.Kind == "" {
		return nil, apierrors.NewBadRequest(fmt.Sprintf("a %T is not a built-in kind, and has no apiVersion and kind set", obj))
	}
	return s.Kind(gvk)
}

// BuiltInKind returns the built-in kind that has an object's Go type, or nil. The object may be a nil pointer.
func BuiltInKind(obj runtime.Object) *Kind { return builtIn.byType[reflect.TypeOf(obj)] }

// KindIn returns the kind that a collection stores, or nil.
func (s *Server) KindIn(collection string) *Kind { return s.kinds.byCollection[collection] }

// KindFor returns the preferred version of a group's kind, or nil.
func (s *Server) KindFor(gk schema.GroupKind) *Kind {
	for _, k := range s.kinds.served {
		if k.Kind == gk.Kind && k.Group == gk.Group {
			return k
		}
	}
	return nil
}

// KindNamed returns the kind that kubectl would mean by a word such as "deploy",
// "Deployment" or "deployments.apps".
func (s *Server) KindNamed(word string) (*Kind, error) {
	name, group, _ := strings.Cut(strings.ToLower(word), ".")
	for _, k := range s.kinds.served {
		if (group == "" || group == k.Group) && (name == k.Resource || name == k.Singular || slices.Contains(k.ShortNames, name)) {
			return k, nil
		}
	}
	return nil, apierrors.NewBadRequest(fmt.Sprintf("the server doesn't have a resource type %q", word))
}

// native returns an object, with its kind, in the Go type that the server keeps that kind in.
func (s *Server) native(obj store.Object) (*Kind, store.Object, error) {
	if k := s.kinds.byType[reflect.TypeOf(obj)]; k != nil {
		return k, obj, nil
	}
	k, err := s.KindOf(obj)
	if err != nil {
		return nil, nil, err
	}
	if _, ok := obj.(*unstructured.Unstructured); ok && k.goType == nil {
		return k, obj, nil
	}
	converted, err := k.recode(obj)
	return k, converted, err
}
