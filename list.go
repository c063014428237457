package kubetick

import (
	"fmt"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/object/table"
	"github.com/kubetick/kubetick/selector"
	"github.com/kubetick/kubetick/store"
)

// A ListOption narrows a list, a table or a watch, or changes a table's columns.
type ListOption func(*listing) error

type listing struct {
	api.Filter
	columns table.Options
	after   uint64
}

// Labels picks objects by a label selector, such as "app=web,tier in (front,back)".
func Labels(text string) ListOption {
	return func(l *listing) error {
		parsed, err := selector.Parse(text)
		l.Labels = append(l.Labels, parsed...)
		return badSelector(text, err)
	}
}

// Fields picks objects by a field selector, such as "spec.nodeName=node-1".
func Fields(text string) ListOption {
	return func(l *listing) error {
		parsed, err := selector.ParseFields(text)
		l.Fields = append(l.Fields, parsed...)
		return badSelector(text, err)
	}
}

func badSelector(text string, err error) error {
	if err == nil {
		return nil
	}
	return apierrors.NewBadRequest(fmt.Sprintf("selector %q is not like key=value,other!=value: %v", text, err))
}

// AllNamespaces looks beyond the cluster's own namespace.
func AllNamespaces() ListOption {
	return func(l *listing) error {
		l.Namespace, l.columns.Namespaces = "", true
		return nil
	}
}

// Wide adds the columns of kubectl's -o wide to a table.
func Wide() ListOption {
	return func(l *listing) error {
		l.columns.Wide = true
		return nil
	}
}

// ShowLabels adds a column of labels to a table.
func ShowLabels() ListOption {
	return func(l *listing) error {
		l.columns.Labels = true
		return nil
	}
}

func (c *Cluster) listing(options []ListOption) (*listing, error) {
	l := &listing{Filter: api.Filter{Namespace: c.namespace}}
	for _, option := range options {
		if option == nil {
			return nil, errNilFunction
		}
		if err := option(l); err != nil {
			return nil, err
		}
	}
	return l, nil
}

// List returns the objects of a type, in name order.
func List[T any, P Pointer[T]](c *Cluster, options ...ListOption) ([]*T, error) {
	found, _, err := c.find(options, func() ([]*api.Kind, error) {
		kind, err := c.kindOfType(P(nil))
		return []*api.Kind{kind}, err
	})
	if err != nil {
		return nil, err
	}
	objects := make([]*T, len(found[0].entries))
	for i, entry := range found[0].entries {
		if objects[i], err = copyOut[T, P](found[0].kind, entry.Object); err != nil {
			return nil, err
		}
	}
	return objects, nil
}

// List returns the objects of kinds named as for kubectl get: "pods", "deploy,rs" or "all".
func (c *Cluster) List(kinds string, options ...ListOption) (objects []Object, err error) {
	found, _, err := c.find(options, func() ([]*api.Kind, error) { return c.kindsNamed(kinds) })
	for _, group := range found {
		for _, entry := range group.entries {
			objects = append(objects, group.kind.View(entry.Object).DeepCopyObject().(Object))
		}
	}
	return objects, err
}

// Table returns what kubectl get prints for kinds such as "pods", "deploy,rs" or "all". It is empty if there are no objects.
func (c *Cluster) Table(kinds string, options ...ListOption) (string, error) {
	found, l, err := c.find(options, func() ([]*api.Kind, error) { return c.kindsNamed(kinds) })
	var out strings.Builder
	for _, group := range found {
		if len(group.entries) == 0 {
			continue
		}
		if out.Len() > 0 {
			out.WriteString("\n")
		}
		columns := l.columns
		if columns.Namespaces = columns.Namespaces && group.kind.Namespaced; len(found) > 1 {
			columns.Prefix = group.kind.Qualified() + "/"
		}
		rows, err := group.kind.Table(group.entries, c.Now())
		if err == nil {
			err = table.Print(&out, rows, columns)
		}
		if err != nil {
			return "", err
		}
	}
	return out.String(), err
}

type kindEntries struct {
	kind    *api.Kind
	entries []store.Entry
}

// find lists kinds at one instant. Stored objects never change, so they can be copied once the lock is free.
func (c *Cluster) find(options []ListOption, pick func() ([]*api.Kind, error)) (found []kindEntries, l *listing, err error) {
	if l, err = c.listing(options); err != nil {
		return nil, nil, err
	}
	err = c.reading(func() error {
		kinds, err := pick()
		for i := 0; err == nil && i < len(kinds); i++ {
			var entries []store.Entry
			entries, err = c.server.List(kinds[i], l.Filter)
			found = append(found, kindEntries{kinds[i], entries})
		}
		return err
	})
	if err != nil {
		return nil, nil, err
	}
	return found, l, nil
}

func (c *Cluster) kindsNamed(words string) (kinds []*api.Kind, err error) {
	add := func(kind *api.Kind) {
		if !slices.ContainsFunc(kinds, func(other *api.Kind) bool { return other.Collection == kind.Collection }) {
			kinds = append(kinds, kind)
		}
	}
	for word := range strings.SplitSeq(words, ",") {
		word = strings.TrimSpace(word)
		if kindWord, name, named := strings.Cut(word, "/"); named {
			return nil, apierrors.NewBadRequest(fmt.Sprintf("%q is one object: ask for %q, narrowed if need be by the field metadata.name=%s", word, kindWord, name))
		}
		kind, err := c.server.KindNamed(word)
		if err == nil {
			add(kind)
		}
		for _, kind := range c.server.Kinds() {
			if slices.Contains(kind.Categories, word) {
				add(kind)
				err = nil
			}
		}
		if err != nil {
			return nil, err
		}
	}
	return kinds, nil
}
