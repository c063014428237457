package operatortest

import (
	"maps"
	"reflect"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/locking/access"
	"github.com/kubetick/kubetick/store"
)

// A lag is one kind's cache, standing still.
type lag struct {
	past       *store.Store
	until      time.Time
	reconciles map[reconcile.Request]int
	// outslept is until as time.Now tells it. A reconciler that sleeps for its cache passes it while the cluster's clock stands still.
	outslept time.Time
}

// laterReconciles is how often one object is reconciled after a lag begins. Reconciles take
// no simulated time, so one that wakes itself on stale data would otherwise never see the lag end.
const laterReconciles = 2

// ageCaches lets caches catch up before a reconcile. The process must be locked.
func (p *process) ageCaches(request reconcile.Request) {
	maps.DeleteFunc(p.lags, func(_ string, l *lag) bool {
		l.reconciles[request]++
		return l.reconciles[request] > laterReconciles || !p.env.Clock.Now().Before(l.until)
	})
}

func (s *supervisor) snapshot() *store.Store {
	past := store.New(0) // What a closed cluster holds.
	_ = access.Read(s.env.Cluster, func(server *api.Server) error {
		past = server.Store().Snapshot()
		return nil
	})
	return past
}

// past returns the state that a read sees, or nil for the present.
func (p *process) past(kind *api.Kind, obj runtime.Object) (past *store.Store) {
	p.locked(func() {
		if l := p.lags[kind.Collection]; l != nil && !time.Now().Before(l.outslept) {
			delete(p.lags, kind.Collection)
		} else if l != nil && cached(obj) {
			past = l.past
			p.wakeBy(l.until)
		}
	})
	return past
}

func cached(obj runtime.Object) bool {
	_, unstructured := obj.(runtime.Unstructured)
	return !unstructured
}

func decode(kind *api.Kind, entry store.Entry, into runtime.Object) error {
	view := kind.View(entry.Object).DeepCopyObject()
	view.GetObjectKind().SetGroupVersionKind(kind.GroupVersionKind)
	data, err := json.Marshal(view)
	if err != nil {
		return err
	}
	reflect.ValueOf(into).Elem().SetZero()
	return json.Unmarshal(data, into)
}

func getFrom(past *store.Store, kind *api.Kind, key client.ObjectKey, obj client.Object) error {
	entry, ok := past.Find(kind.Collection, scoped(kind, key.Namespace), key.Name)
	if !ok {
		return apierrors.NewNotFound(schema.GroupResource{Group: kind.Group, Resource: kind.Kind}, key.Name)
	}
	return decode(kind, entry, obj)
}

type indexName struct {
	kind  *api.Kind
	field string
}

// indexed returns a test for a field selector, unless it asks for more than exact values of indexes.
func (s *supervisor) indexed(kind *api.Kind, selector fields.Selector) (matches func(client.Object) bool, ok bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var tests []func(client.Object) bool
	if selector != nil {
		for _, wanted := range selector.Requirements() {
			extract := s.indexes[indexName{kind, wanted.Field}]
			if _, exact := selector.RequiresExactMatch(wanted.Field); extract == nil || !exact {
				return nil, false
			}
			tests = append(tests, func(obj client.Object) bool { return slices.Contains(extract(obj), wanted.Value) })
		}
	}
	return func(obj client.Object) bool {
		return !slices.ContainsFunc(tests, func(test func(client.Object) bool) bool { return !test(obj) })
	}, true
}

func listFrom(past *store.Store, kind *api.Kind, o *client.ListOptions, matches func(client.Object) bool, list client.ObjectList) error {
	field, err := meta.GetItemsPtr(list)
	if err != nil {
		return err
	}
	itemType := reflect.TypeOf(field).Elem().Elem()
	if itemType.Kind() == reflect.Pointer {
		itemType = itemType.Elem()
	}
	var items []runtime.Object
	for _, entry := range past.List(store.Query{Collection: kind.Collection, Namespace: o.Namespace}) {
		if o.LabelSelector != nil && !o.LabelSelector.Matches(labels.Set(entry.Object.GetLabels())) {
			continue
		}
		item := reflect.New(itemType).Interface().(client.Object)
		if err := decode(kind, entry, item); err != nil {
			return err
		}
		if matches(item) && (o.Limit <= 0 || int64(len(items)) < o.Limit) {
			items = append(items, item)
		}
	}
	list.SetContinue("continue-not-supported")
	return meta.SetList(list, items)
}
