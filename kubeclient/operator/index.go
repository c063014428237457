package operator

import (
	"context"
	"fmt"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/selector"
	"github.com/kubetick/kubetick/store"
)

// Indexer returns what adds field indexes to a client from [Client] or an [Env]. An
// index belongs to that one client, and its function must depend on the object alone.
//
// As in a manager's cache, a list that names an index may only ask for exact values
// of indexes. Any other field selector goes to the server; where a manager's cache
// would refuse it, that is reported in [kubetick.Cluster.Warnings].
func Indexer(c client.Client) client.FieldIndexer {
	if indexer, ok := c.(client.FieldIndexer); ok {
		return indexer
	}
	return foreign{c}
}

type foreign struct{ client client.Client }

func (f foreign) IndexField(context.Context, client.Object, string, client.IndexerFunc) error {
	return fmt.Errorf("cannot index a %T: pass the client as it came from operator.Client or operator.Env", f.client)
}

type indexName struct {
	kind  schema.GroupVersionKind
	field string
}

// failedKey files the objects that an index function could not take. The write that
// ran the function is already made, so the failure is left for a list to report.
const failedKey = "\x00failed"

func (d *direct) IndexField(ctx context.Context, example client.Object, field string, extract client.IndexerFunc) error {
	kind, err := d.kindOf(ctx, example)
	if err != nil {
		return err
	}
	name := indexName{kind.GroupVersionKind, field}
	index, _ := d.shared.LoadOrStore(name, &store.Index{Keys: func(stored store.Object) (keys []string) {
		defer func() {
			if value := recover(); value != nil {
				keys = []string{failedKey, fmt.Sprint(failedKey, "panic: ", value)}
			}
		}()
		obj := emptyLike(example)
		if err := deliver(kind, stored, obj, false); err != nil {
			return []string{failedKey, failedKey + err.Error()}
		}
		return extract(obj)
	}})
	if _, taken := d.indexes.LoadOrStore(name, index); taken {
		return fmt.Errorf("indexer conflict: %s already has an index named %s", kind.Qualified(), field)
	}
	return nil
}

// A lookup asks an index for one key.
type lookup struct {
	index      *store.Index
	field, key string
}

// lookups returns what a field selector asks of indexes, or nil if it names none.
func (d *direct) lookups(kind *api.Kind, fields selector.Fields) (found []lookup, err error) {
	for i, field := range fields {
		index, indexed := d.indexes.Load(indexName{kind.GroupVersionKind, field.Path})
		switch key, exact := fields[i : i+1].Exactly(field.Path); {
		case !indexed:
			err = apierrors.NewBadRequest(fmt.Sprintf("%s has no index named %s", kind.Qualified(), field.Path))
		case !exact:
			return nil, apierrors.NewBadRequest(fmt.Sprintf("the index %s can only be asked for an exact value", field.Path))
		default:
			found = append(found, lookup{index.(*store.Index), field.Path, key})
		}
	}
	if found == nil {
		return nil, nil
	}
	return found, err
}

func listIndexed(s *api.Server, kind *api.Kind, filter api.Filter, lookups []lookup) ([]store.Entry, error) {
	for _, l := range lookups {
		for entry := range s.Store().Select(store.Query{Collection: kind.Collection, Index: l.index, Key: failedKey}) {
			problem := strings.ReplaceAll(strings.Join(l.index.Keys(entry.Object), ""), failedKey, "")
			return nil, fmt.Errorf("the index %s failed on %s: %s", l.field, entry.Ref, problem)
		}
	}
	q := store.Query{Collection: kind.Collection, Labels: filter.Labels, Index: lookups[0].index, Key: lookups[0].key, Where: func(obj store.Object) bool {
		return !slices.ContainsFunc(lookups[1:], func(l lookup) bool { return !slices.Contains(l.index.Keys(obj), l.key) })
	}}
	if kind.Namespaced {
		q.Namespace = filter.Namespace
	}
	return s.Store().List(q), nil
}
