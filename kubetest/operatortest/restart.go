package operatortest

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/tools/record"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/kubeclient/operator"
	"github.com/kubetick/kubetick/store"
)

// crash ends the process, and starts another after a time. The process must be locked.
func (p *process) crash(down time.Duration) {
	p.dead = true
	p.cancel()
	p.env.Clock.AfterFunc(down, func() {
		p.start()
		p.listing = true
		p.restarted++
		if err := p.env.Cluster.Apply(&coordinationv1.Lease{
			ObjectMeta: metav1.ObjectMeta{Namespace: metav1.NamespaceSystem, Name: "kubetest-leader"},
			Spec:       coordinationv1.LeaseSpec{HolderIdentity: ptr.To(p.name()), LeaseTransitions: ptr.To(p.restarted)},
		}); err != nil && !errors.Is(err, kubetick.ErrClosed) {
			panic(fmt.Errorf("%s cannot restart: %w", p.name(), err))
		}
	})
}

// restarts is the watch through which a new process's Lease queues everything.
func (s *supervisor) restarts() operator.Watch {
	lease := &metav1.PartialObjectMetadata{TypeMeta: metav1.TypeMeta{APIVersion: "coordination.k8s.io/v1", Kind: "Lease"}}
	return operator.Watch{Object: lease, Map: func(ctx context.Context, c client.Client, _ client.Object) []reconcile.Request {
		if inFork := c != client.Client(s.env.Client); inFork || !s.listing {
			return nil
		}
		s.listing = false
		return s.firstList(ctx)
	}}
}

// firstList returns what a controller's watches make of each object, shown to them as created.
func (s *supervisor) firstList(ctx context.Context) (requests []reconcile.Request) {
	watches := []operator.Watch{{Object: s.controller.For, Predicates: s.controller.Predicates, Map: func(_ context.Context, _ client.Client, obj client.Object) []reconcile.Request {
		return []reconcile.Request{{NamespacedName: client.ObjectKeyFromObject(obj)}}
	}}}
	for _, owned := range s.controller.Owns {
		watches = append(watches, operator.Watch{Object: owned})
	}
	for _, watch := range slices.Concat(watches, s.controller.Watches) {
		for _, obj := range s.all(watch.Object) {
			switch {
			case !predicate.And(watch.Predicates...).Create(event.CreateEvent{Object: obj, IsInInitialList: true}):
			case watch.Map != nil:
				requests = append(requests, watch.Map(ctx, s.env.Client, obj)...)
			default:
				requests = append(requests, s.controllerOf(obj)...)
			}
		}
	}
	return requests
}

// all returns the objects of an example's kind that fit its Go type, which are those that an informer would show.
func (s *supervisor) all(example client.Object) (objects []client.Object) {
	kind := s.kindOf(example)
	if kind == nil {
		return nil
	}
	for _, entry := range s.snapshot().List(store.Query{Collection: kind.Collection}) {
		if obj := reflect.New(reflect.TypeOf(example).Elem()).Interface().(client.Object); decode(kind, entry, obj) == nil {
			if api.BuiltInKind(obj) != nil { // A server's list does not name such items.
				obj.GetObjectKind().SetGroupVersionKind(schema.GroupVersionKind{})
			}
			objects = append(objects, obj)
		}
	}
	return objects
}

func (s *supervisor) controllerOf(obj client.Object) []reconcile.Request {
	owner, kind := metav1.GetControllerOf(obj), s.kindOf(s.controller.For)
	if owner == nil || kind == nil || schema.FromAPIVersionAndKind(owner.APIVersion, owner.Kind).GroupKind() != kind.GroupKind() {
		return nil
	}
	return []reconcile.Request{{NamespacedName: client.ObjectKey{Namespace: scoped(kind, obj.GetNamespace()), Name: owner.Name}}}
}

// scoped drops the namespace of a kind that has none.
func scoped(kind *api.Kind, namespace string) string {
	if kind.Namespaced {
		return namespace
	}
	return ""
}

// A recorder falls silent with its process.
type recorder struct {
	next    record.EventRecorder
	process *process
}

func (r recorder) Event(obj runtime.Object, eventType, reason, message string) {
	r.Eventf(obj, eventType, reason, "%s", message)
}

func (r recorder) Eventf(obj runtime.Object, eventType, reason, format string, args ...any) {
	r.AnnotatedEventf(obj, nil, eventType, reason, format, args...)
}

func (r recorder) AnnotatedEventf(obj runtime.Object, annotations map[string]string, eventType, reason, format string, args ...any) {
	if r.process.alive() {
		r.next.AnnotatedEventf(obj, annotations, eventType, reason, format, args...)
	}
}
