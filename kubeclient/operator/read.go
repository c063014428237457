package operator

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/locking/access"
	"github.com/kubetick/kubetick/selector"
	"github.com/kubetick/kubetick/store"
)

// addressable reports whether a key can be the path of an object.
func addressable(kind *api.Kind, key client.ObjectKey) bool {
	segment := func(name string) bool { return name != "" && len(rest.IsValidPathSegmentName(name)) == 0 }
	return segment(key.Name) && (!kind.Namespaced || segment(key.Namespace))
}

// cached reports whether a manager's client would read such an object or list from its cache.
func (d *direct) cached(obj runtime.Object) bool {
	_, unstructured := obj.(runtime.Unstructured)
	return d.role != uncached && !unstructured
}

func (d *direct) Get(ctx context.Context, key client.ObjectKey, obj client.Object, options ...client.GetOption) error {
	kind, err := d.kindOf(ctx, obj)
	if err != nil {
		return err
	}
	if !d.cached(obj) && (len(options) > 0 || !addressable(kind, key)) {
		return d.WithWatch.Get(ctx, key, obj, options...)
	}
	var entry store.Entry
	err = access.Read(d.cluster, func(s *api.Server) (err error) {
		entry, err = s.Get(kind, key.Namespace, key.Name)
		return err
	})
	switch {
	case err == nil:
		return deliver(kind, entry.Object, obj, d.role != uncached)
	case d.cached(obj) && apierrors.IsNotFound(err): // A cache names the kind where a server names the resource.
		return apierrors.NewNotFound(schema.GroupResource{Group: kind.Group, Resource: kind.Kind}, key.Name)
	default:
		return err
	}
}

func (d *direct) List(ctx context.Context, list client.ObjectList, options ...client.ListOption) error {
	kind, err := d.kindOf(ctx, list)
	if err != nil {
		return err
	}
	o := (&client.ListOptions{}).ApplyOptions(options)
	if d.cached(list) {
		return d.listCached(kind, o, list)
	}
	raw := o.AsListOptions()
	parsed, err := selector.Parse(raw.LabelSelector)
	if err != nil {
		return apierrors.NewBadRequest(err.Error())
	}
	q, err := d.query(kind, o.Namespace, parsed, raw.FieldSelector)
	switch {
	case err != nil:
		return err
	case q.lookups == nil && *raw != (metav1.ListOptions{LabelSelector: raw.LabelSelector, FieldSelector: raw.FieldSelector}):
		return d.WithWatch.List(ctx, list, options...)
	case raw.Continue != "":
		return apierrors.NewBadRequest("a list by a field index cannot be continued")
	}
	entries, version, err := d.find(kind, q)
	if err == nil {
		err = d.deliverList(kind, first(entries, raw.Limit), list)
	}
	if err == nil {
		list.SetResourceVersion(strconv.FormatUint(version, 10))
	}
	return err
}

// listCached answers as a manager's cache does. That has no pages, reads no raw options, and asks the
// label selector itself, where a server gets its text: labels.Nothing and labels.Everything are both "".
func (d *direct) listCached(kind *api.Kind, o *client.ListOptions, list client.ObjectList) error {
	if o.Continue != "" {
		return errors.New("continue list option is not supported by the cache")
	}
	o.Raw = nil
	raw := o.AsListOptions()
	parsed, err := selector.Parse(raw.LabelSelector)
	if err != nil {
		parsed = nil
	}
	q, err := d.query(kind, o.Namespace, parsed, raw.FieldSelector)
	if err != nil {
		return err
	}
	entries, _, err := d.find(kind, q)
	if err != nil {
		return err
	}
	if q.lookups == nil && len(q.Fields) > 0 {
		warner{d.cluster}.warn(fmt.Sprintf("%s has no index named %s, so a manager's cache would refuse to list by it", kind.Qualified(), q.Fields[0].Path))
	}
	entries = slices.DeleteFunc(entries, func(e store.Entry) bool {
		return o.Namespace != "" && !kind.Namespaced || o.LabelSelector != nil && !o.LabelSelector.Matches(labels.Set(e.Object.GetLabels()))
	})
	if err = d.deliverList(kind, first(entries, o.Limit), list); err == nil {
		list.SetContinue("continue-not-supported")
	}
	return err
}

// A query is a filter, whose fields are asked of indexes if it has lookups.
type query struct {
	api.Filter
	lookups []lookup
}

func (d *direct) query(kind *api.Kind, namespace string, byLabel selector.Selector, fields string) (q query, err error) {
	q.Namespace, q.Labels = namespace, byLabel
	if q.Fields, err = selector.ParseFields(fields); err != nil {
		return q, apierrors.NewBadRequest(err.Error())
	}
	q.lookups, err = d.lookups(kind, q.Fields)
	return q, err
}

func (d *direct) find(kind *api.Kind, q query) (entries []store.Entry, version uint64, err error) {
	err = access.Read(d.cluster, func(s *api.Server) (err error) {
		if version = s.Store().Version(); q.lookups == nil {
			entries, err = s.ListAt(kind, q.Filter, version)
		} else {
			entries, err = listIndexed(s, kind, q.Filter, q.lookups)
		}
		return err
	})
	return entries, version, err
}

func first(entries []store.Entry, limit int64) []store.Entry {
	if limit > 0 && limit < int64(len(entries)) {
		return entries[:limit]
	}
	return entries
}

// namedInLists reports whether the items of a server's list have their apiVersion and kind, as those of a custom resource do.
func namedInLists(kind *api.Kind) bool {
	def, _ := kind.Definition()
	return def != nil
}

func (d *direct) deliverList(kind *api.Kind, entries []store.Entry, list client.ObjectList) error {
	field, err := meta.GetItemsPtr(list)
	if err != nil {
		return err
	}
	items := reflect.MakeSlice(reflect.TypeOf(field).Elem(), len(entries), len(entries))
	for i, entry := range entries {
		item := items.Index(i)
		if item.Kind() == reflect.Pointer {
			item.Set(reflect.New(item.Type().Elem()))
		} else {
			item = item.Addr()
		}
		if err := deliver(kind, entry.Object, item.Interface().(runtime.Object), d.role != uncached || namedInLists(kind)); err != nil {
			return err
		}
	}
	var gvk schema.GroupVersionKind
	switch list.(type) {
	case runtime.Unstructured:
		gvk = kind.GroupVersion().WithKind(kind.Kind + "List")
	case *metav1.PartialObjectMetadataList:
		gvk = list.GetObjectKind().GroupVersionKind()
	}
	reflect.ValueOf(list).Elem().SetZero()
	reflect.ValueOf(field).Elem().Set(items)
	list.GetObjectKind().SetGroupVersionKind(gvk)
	return nil
}
