package operator

import (
	"context"
	"reflect"
	"strconv"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/selector"
	"github.com/kubetick/kubetick/store"
)

// addressable reports whether a key can be the path of an object.
func addressable(kind *api.Kind, key client.ObjectKey) bool {
	return key.Name != "" && (key.Namespace != "" || !kind.Namespaced)
}

func (d *direct) Get(ctx context.Context, key client.ObjectKey, obj client.Object, options ...client.GetOption) error {
	kind, err := d.kindOf(ctx, obj)
	if err != nil {
		return err
	}
	if d.role == uncached && (len(options) > 0 || !addressable(kind, key)) {
		return d.WithWatch.Get(ctx, key, obj, options...)
	}
	var entry store.Entry
	if err := d.cluster.Server(func(s *api.Server) (err error) {
		entry, err = s.Get(kind, key.Namespace, key.Name)
		return err
	}); err != nil {
		return err
	}
	return deliver(kind, entry.Object, obj, d.role != uncached)
}

func (d *direct) List(ctx context.Context, list client.ObjectList, options ...client.ListOption) error {
	kind, err := d.kindOf(ctx, list)
	if err != nil {
		return err
	}
	o := (&client.ListOptions{}).ApplyOptions(options)
	raw := o.AsListOptions()
	filter := api.Filter{Namespace: o.Namespace}
	if filter.Labels, err = selector.Parse(raw.LabelSelector); err == nil {
		filter.Fields, err = selector.ParseFields(raw.FieldSelector)
	}
	if err != nil {
		return apierrors.NewBadRequest(err.Error())
	}
	lookups, err := d.lookups(kind, filter.Fields)
	switch {
	case err != nil:
		return err
	case lookups == nil && *raw != (metav1.ListOptions{LabelSelector: raw.LabelSelector, FieldSelector: raw.FieldSelector}):
		return d.WithWatch.List(ctx, list, options...)
	case raw.Continue != "":
		return apierrors.NewBadRequest("a list by a field index cannot be continued")
	}
	var entries []store.Entry
	var version uint64
	if err := d.cluster.Server(func(s *api.Server) (err error) {
		if version = s.Store().Version(); lookups == nil {
			entries, err = s.List(kind, filter)
		} else {
			entries, err = listIndexed(s, kind, filter, lookups)
		}
		return err
	}); err != nil {
		return err
	}
	if raw.Limit > 0 {
		entries = entries[:min(int64(len(entries)), raw.Limit)]
	}
	return d.deliverList(kind, entries, version, list)
}

func (d *direct) deliverList(kind *api.Kind, entries []store.Entry, version uint64, list client.ObjectList) error {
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
		if err := deliver(kind, entry.Object, item.Interface().(runtime.Object), d.role != uncached); err != nil {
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
	list.SetResourceVersion(strconv.FormatUint(version, 10))
	return nil
}
