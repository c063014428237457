package api

import (
	"cmp"
	"context"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/selector"
	"github.com/kubetick/kubetick/store"
)

// A Filter narrows a list or a watch. The zero value is everything, in all namespaces.
type Filter struct {
	Namespace string
	Labels    selector.Selector
	Fields    selector.Fields
}

// Get returns an object in its stored version. The namespace of a kind that has none is ignored.
func (s *Server) Get(kind *Kind, namespace, name string) (store.Entry, error) {
	if !kind.Namespaced {
		namespace = ""
	}
	entry, ok := s.store.Find(kind.Collection, namespace, name)
	if !ok && kind.Stored() == Events {
		entry, ok = s.journalEvent(namespace, name)
	}
	if !ok {
		return store.Entry{}, apierrors.NewNotFound(kind.GroupResource(), name)
	}
	return entry, nil
}

// List returns objects in their stored version, by namespace and then name.
func (s *Server) List(kind *Kind, f Filter) ([]store.Entry, error) {
	q, err := kind.query(f)
	if err != nil {
		return nil, err
	}
	entries := s.store.List(q)
	if kind.Stored() == Events {
		entries = append(entries, s.journalEvents(f, &q, s.store.Version())...)
		slices.SortFunc(entries, func(a, b store.Entry) int {
			return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
		})
	}
	return entries, nil
}

// ListAt returns the objects as they were at a resource version, in the order of Kubernetes' keys,
// NAMESPACE/NAME, which puts the namespace team-a before team. If that is too long ago the error is Expired.
func (s *Server) ListAt(kind *Kind, f Filter, version uint64) ([]store.Entry, error) {
	q, err := kind.query(f)
	if err != nil {
		return nil, err
	}
	entries, err := s.store.SelectAt(q, version)
	if err != nil {
		return nil, err
	}
	if kind.Stored() == Events {
		entries = append(entries, s.journalEvents(f, &q, version)...)
	}
	slices.SortFunc(entries, func(a, b store.Entry) int {
		if a.Namespace != b.Namespace {
			return strings.Compare(a.Namespace+"/", b.Namespace+"/")
		}
		return strings.Compare(a.Name, b.Name)
	})
	return entries, nil
}

// Watch returns a cursor on the changes after a resource version. With version 0
// it starts with the objects that exist now, as Added.
func (s *Server) Watch(ctx context.Context, kind *Kind, f Filter, after uint64) (*store.Cursor, error) {
	q, err := kind.query(f)
	if err != nil {
		return nil, err
	}
	cursor, err := s.store.Watch(ctx, q, cmp.Or(after, s.store.Version()))
	switch {
	case err != nil:
		return nil, err
	case after == 0:
		existing, _ := s.List(kind, f)
		cursor.Prepend(existing)
	case kind.Stored() == Events:
		s.replayEvents(f, after, s.store.Version(), func(e *series) { cursor.Offer(s.eventChange(e)) })
		cursor.SortUnread()
	}
	return cursor, nil
}

func (k *Kind) query(f Filter) (store.Query, error) {
	q := store.Query{Collection: k.Collection, Labels: f.Labels}
	if k.Namespaced {
		q.Namespace = f.Namespace
	}
	if len(f.Fields) == 0 {
		return q, nil
	}
	example := k.Stored().New()
	for _, field := range f.Fields {
		if _, ok := k.field(example, field.Path); !ok {
			return q, k.unknownField(field.Path)
		}
	}
	q.Name, _ = f.Fields.Exactly("metadata.name")
	if node, ok := f.Fields.Exactly("spec.nodeName"); ok && k == Pods {
		q.Index, q.Key = pods.ByNode, node
	}
	q.Where = func(obj store.Object) bool {
		return f.Fields.Matches(func(path string) string {
			value, _ := k.field(obj, path)
			return value
		})
	}
	return q, nil
}
