package endpoints

import (
	"cmp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/internal/object/meaning"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/internal/state/equal"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/selector"
	"github.com/kubetick/kubetick/store"
)

// SliceLoop writes the EndpointSlices of Services that have a selector.
var SliceLoop = controllers.Definition{
	Name: "endpointslice", Actor: "endpoint-slice-controller", Watches: []*api.Kind{api.Services, api.Pods, api.Nodes, api.EndpointSlices},
	New: func(env *controllers.Env) controllers.Loop { return &sliceLoop{env: env} },
}

const (
	sliceManager = "endpointslice-controller.k8s.io"
	sliceSize    = 100
)

var (
	wroteSlice  = &journal.Reason{Name: "UpdateEndpointSlice", Message: "Listed {0} endpoints in {name}", Why: "{1} of them are ready"}
	failedSlice = &journal.Reason{Name: "FailedToUpdateEndpointSlices", Event: corev1.EventTypeWarning, Message: "Error updating Endpoint Slices for Service {namespace}/{name}: {text}"}
	freedSlice  = &journal.Reason{Name: "DeleteEndpointSlice", Meaning: meaning.Deletes, Message: "Deleted {name}", Why: "it has nothing left to list"}
)

type sliceLoop struct {
	env       *controllers.Env
	selection selection
	// indexed has the Services for which placements and capacities are right. Any other is read afresh.
	indexed    cow.Table[store.ID, struct{}]
	placements cow.Set[placement]
	capacities cow.Set[spareCapacity]
	changed    cow.Groups[store.ID, store.ID] // The pods to look at, by Service.
}

// A placement says which slice of a Service lists a pod.
type placement struct {
	service, pod, slice store.ID
	uid                 types.UID
}

func (s placement) Less(other placement) bool {
	return s.service < other.service || s.service == other.service && s.pod < other.pod
}

// A spareCapacity is the room that a slice has left, which may be none.
type spareCapacity struct {
	service store.ID
	ports   string
	room    int
	slice   store.ID
}

func (v spareCapacity) Less(other spareCapacity) bool {
	if v.service != other.service {
		return v.service < other.service
	}
	return cmp.Or(cmp.Compare(v.ports, other.ports), cmp.Compare(v.room, other.room), cmp.Compare(v.slice, other.slice)) < 0
}

func (l *sliceLoop) Fork(env *controllers.Env) controllers.Loop {
	return &sliceLoop{env, selection{l.selection.Clone()}, l.indexed.Clone(), l.placements.Clone(), l.capacities.Clone(), l.changed.Clone()}
}

func (l *sliceLoop) Observe(change *api.Change) {
	switch {
	case change.Kind == api.Services:
		if l.forget(change.ID); l.selection.observeService(change) {
			l.env.Enqueue(change.ID)
		}
	case l.selection.Len() == 0:
	case change.Kind == api.Pods:
		before, after := l.selection.observePod(change)
		for _, services := range [...][]store.ID{before, after} {
			for _, service := range services {
				l.changed.Add(service, change.ID)
				l.env.Enqueue(service)
			}
		}
	case change.Kind == api.Nodes:
		l.observeNode(change)
	case !l.env.Reconciling(change.Controller):
		for _, name := range servicesOfSlice(change, sliceManager) {
			if id, service := findService(l.env, change.Namespace, name); service != nil && !l.env.Reconciling(id) {
				l.forget(id)
				l.env.Enqueue(id)
			}
		}
	}
}

// observeNode queues nothing: a Service sees a node's change at its next reconcile.
func (l *sliceLoop) observeNode(change *api.Change) {
	if change.Old != nil && !change.Deleted() && zoneOf(change.Old) == zoneOf(change.Object) {
		return
	}
	for pod := range l.env.Store().Select(store.Query{Collection: api.Pods.Collection, Index: pods.ByNode, Key: change.Name}) {
		for _, service := range l.selection.Matching(pod.Namespace, pod.Object.GetLabels()) {
			l.changed.Add(service, pod.ID)
		}
	}
}

func zoneOf(node store.Object) string { return node.GetLabels()[corev1.LabelTopologyZone] }

// servicesOfSlice names the Services for which a manager had a slice before a change, or has it after.
func servicesOfSlice(change *api.Change, manager string) (names []string) {
	for _, version := range [...]store.Object{change.Old, change.Object} {
		if version != nil && version.GetLabels()[discoveryv1.LabelManagedBy] == manager {
			names = append(names, version.GetLabels()[discoveryv1.LabelServiceName])
		}
	}
	return slices.Compact(names)
}

func sliceLabels(service, manager string) map[string]string {
	return map[string]string{discoveryv1.LabelServiceName: service, discoveryv1.LabelManagedBy: manager}
}

// managedSlices returns, by name, the slices that a manager has for a Service and that are not being deleted.
func managedSlices(env *controllers.Env, service *store.Ref, manager string) []store.Entry {
	return env.Store().List(store.Query{
		Collection: api.EndpointSlices.Collection, Namespace: service.Namespace, Labels: selector.FromMap(sliceLabels(service.Name, manager)),
		Where: func(obj store.Object) bool { return obj.GetDeletionTimestamp() == nil },
	})
}

// forget drops all that is known of a Service's slices.
func (l *sliceLoop) forget(service store.ID) {
	l.indexed.Delete(service)
	l.takeChanged(service)
	drop(&l.placements, placement{service: service}, func(s placement) bool { return s.service == service })
	drop(&l.capacities, spareCapacity{service: service}, func(v spareCapacity) bool { return v.service == service })
}

// drop deletes the run of items from a pivot that pass a test.
func drop[T cow.Ordered[T]](set *cow.Set[T], pivot T, belongs func(T) bool) {
	var run []T
	for item := range set.From(pivot) {
		if !belongs(item) {
			break
		}
		run = append(run, item)
	}
	for _, item := range run {
		set.Delete(item)
	}
}

func (l *sliceLoop) takeChanged(service store.ID) []store.ID {
	changed := slices.Collect(l.changed.Members(service))
	for _, pod := range changed {
		l.changed.Delete(service, pod)
	}
	return changed
}

func (l *sliceLoop) Reconcile(id store.ID) (never time.Time, err error) {
	service, exists := controllers.Get[*corev1.Service](l.env, id)
	if !exists || !selects(service) {
		return never, nil
	}
	p := newPlan(l, id, service)
	changed := l.takeChanged(id)
	if _, indexed := l.indexed.Get(id); !indexed {
		changed = p.readAfresh()
	}
	for _, pod := range changed {
		p.review(pod)
	}
	p.placeWaiting()
	if err = p.write(); err == nil {
		l.indexed.Set(id, struct{}{})
		return never, nil
	}
	if l.forget(id); worthRetrying(err) != nil {
		l.env.Record(failedSlice.Text(err.Error()))
	}
	return never, worthRetrying(err)
}

// putSlice creates a slice, or replaces one with it unless they list the same, and returns its ID.
func putSlice(env *controllers.Env, old store.Entry, slice *discoveryv1.EndpointSlice) (store.ID, error) {
	var ready int32
	for i := range slice.Endpoints {
		if *slice.Endpoints[i].Conditions.Ready {
			ready++
		}
	}
	note := wroteSlice.Note(int32(len(slice.Endpoints)), ready)
	if old.Ref == nil {
		created, err := env.Create(slice, note)
		if err != nil {
			return 0, err
		}
		return created.ID, nil
	}
	next := *old.Object.(*discoveryv1.EndpointSlice)
	if !equal.Labels(next.Labels, slice.Labels) {
		next.Labels = slice.Labels
	}
	if slice.Annotations != nil {
		next.Annotations = slice.Annotations
	}
	next.Ports, next.Endpoints = slice.Ports, slice.Endpoints
	_, err := env.Update(old.ID, &next, note)
	return old.ID, err
}

func slicePorts(ports []corev1.EndpointPort) (converted []discoveryv1.EndpointPort) {
	for _, port := range ports {
		converted = append(converted, discoveryv1.EndpointPort{Name: &port.Name, Protocol: &port.Protocol, Port: &port.Port, AppProtocol: port.AppProtocol})
	}
	return converted
}
