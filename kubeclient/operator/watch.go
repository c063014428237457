package operator

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/locking/access"
)

// A Watch wakes a reconciler for changes to a kind.
type Watch struct {
	// Object is an example of the kind, in the Go type that Map and Predicates are to get. As from
	// an informer, the typed objects that they get do not have their apiVersion and kind.
	Object client.Object
	// Map names the objects to reconcile, and may read with the reconciler's client. For an update it is called
	// with both versions. Nil means the object's controller, which is how an owned kind gets predicates.
	Map func(ctx context.Context, c client.Client, obj client.Object) []reconcile.Request
	// Predicates must all pass a change.
	Predicates []predicate.Predicate
}

// A wiring is what wakes a controller. It never changes, so forks share it.
type wiring struct {
	kind    *api.Kind
	owns    []string
	sources map[string][]source // By the name of the kind.
	listed  uint64              // The version at which the controller started, and so of its first list.
}

type source struct {
	Watch
	kind *api.Kind
}

// nameOf gives every version of a kind the same name.
func nameOf(kind *api.Kind) string { return kind.Stored().GroupResource().String() }

func wire(c *kubetick.Cluster, controller *Controller) (w *wiring, err error) {
	w = &wiring{sources: map[string][]source{}}
	if w.kind, err = kindOf(c, controller.Scheme, controller.For); err != nil {
		return nil, fmt.Errorf("in For: %w", err)
	}
	if err := access.Read(c, func(s *api.Server) error {
		w.listed = s.Store().Version()
		return nil
	}); err != nil {
		return nil, err
	}
	var filtered []string
	for i, watch := range controller.Watches {
		kind, err := kindOf(c, controller.Scheme, watch.Object)
		if err != nil {
			return nil, fmt.Errorf("in Watches[%d]: %w", i, err)
		}
		if watch.Map == nil {
			watch.Map, filtered = w.toController, append(filtered, nameOf(kind))
		}
		w.sources[nameOf(kind)] = append(w.sources[nameOf(kind)], source{watch, kind})
	}
	for i, example := range controller.Owns {
		kind, err := kindOf(c, controller.Scheme, example)
		if err != nil {
			return nil, fmt.Errorf("in Owns[%d]: %w", i, err)
		}
		if !slices.Contains(filtered, nameOf(kind)) {
			w.owns = append(w.owns, nameOf(kind))
		}
	}
	// A watch on the kind For replaces the loop's usual rule, which must then be a source too.
	if own := nameOf(w.kind); len(controller.Predicates) > 0 || w.sources[own] != nil {
		w.sources[own] = slices.Insert(w.sources[own], 0, source{Watch{controller.For, toItself, controller.Predicates}, w.kind})
	}
	return w, nil
}

func toItself(_ context.Context, _ client.Client, obj client.Object) []reconcile.Request {
	return []reconcile.Request{{NamespacedName: client.ObjectKeyFromObject(obj)}}
}

func (w *wiring) toController(_ context.Context, _ client.Client, obj client.Object) []reconcile.Request {
	owner := metav1.GetControllerOfNoCopy(obj)
	if owner == nil || schema.FromAPIVersionAndKind(owner.APIVersion, owner.Kind).GroupKind() != w.kind.GroupKind() {
		return nil
	}
	key := client.ObjectKey{Name: owner.Name}
	if w.kind.Namespaced {
		key.Namespace = obj.GetNamespace()
	}
	return []reconcile.Request{{NamespacedName: key}}
}

// loop returns all of a loop but its Reconcile.
func (w *wiring) loop(ctx context.Context, env Env) kubetick.Loop {
	loop := kubetick.Loop{For: nameOf(w.kind), Owns: w.owns, Watches: map[string]func(old, obj kubetick.Object) []kubetick.Key{}}
	for name, sources := range w.sources {
		loop.Watches[name] = func(old, obj kubetick.Object) (keys []kubetick.Key) {
			catchUp(env.Clock)
			initial := old == nil && w.inFirstList(obj)
			for _, s := range sources {
				woken, err := s.wakes(ctx, env.Client, old, obj, initial)
				if err != nil { // An informer would log it, and show the reconciler nothing.
					warner{env.Cluster}.warn(err.Error())
				}
				keys = append(keys, woken...)
			}
			return keys
		}
	}
	return loop
}

func (w *wiring) inFirstList(obj kubetick.Object) bool {
	version, _ := strconv.ParseUint(obj.GetResourceVersion(), 10, 64)
	return version <= w.listed
}

func (s *source) wakes(ctx context.Context, c client.Client, old, obj kubetick.Object, initial bool) (keys []kubetick.Key, err error) {
	var versions [2]client.Object
	for i, stored := range []kubetick.Object{old, obj} {
		if stored == nil {
			continue
		}
		versions[i] = emptyLike(s.Object)
		if err := deliver(s.kind, stored, versions[i], initial && namedInLists(s.kind)); err != nil {
			return nil, err
		}
	}
	if !passes(predicate.And(s.Predicates...), versions[0], versions[1], initial) {
		return nil, nil
	}
	for _, version := range versions {
		if version == nil {
			continue
		}
		for _, request := range s.Map(ctx, c, version) {
			keys = append(keys, request.NamespacedName)
		}
	}
	return keys, nil
}

func passes(p predicate.Predicate, old, obj client.Object, initial bool) bool {
	switch {
	case old == nil:
		return p.Create(event.CreateEvent{Object: obj, IsInInitialList: initial})
	case obj == nil:
		return p.Delete(event.DeleteEvent{Object: old})
	default:
		return p.Update(event.UpdateEvent{ObjectOld: old, ObjectNew: obj})
	}
}
