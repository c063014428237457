package endpoints

import (
	"cmp"
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/internal/object/meaning"
	"github.com/kubetick/kubetick/internal/object/owned"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

// Loop writes the Endpoints of Services that have a selector, and deletes those of any Service with it.
var Loop = controllers.Definition{
	Name: "endpoints", Actor: legacyManager, Watches: []*api.Kind{api.Services, api.Pods, api.Endpoints},
	New: func(env *controllers.Env) controllers.Loop { return &legacyLoop{env: env} },
}

const (
	legacyManager = "endpoint-controller"
	managedBy     = "endpoints.kubernetes.io/managed-by"
	capacity      = 1000
)

type (
	legacy = corev1.Endpoints      //nolint:staticcheck // Deprecated, and still written.
	subset = corev1.EndpointSubset //nolint:staticcheck // Likewise.
)

var (
	wroteLegacy  = &journal.Reason{Name: "UpdateEndpoints", Message: "Listed {0} addresses in the Endpoints {name}", Why: "the Service has {1}"}
	freedLegacy  = &journal.Reason{Name: "DeleteEndpoints", Meaning: meaning.Deletes, Message: "Deleted the Endpoints {name}", Why: "the Service is gone"}
	failedLegacy = &journal.Reason{Name: "FailedToUpdateEndpoint", Event: corev1.EventTypeWarning, Message: "Failed to update endpoint {namespace}/{name}: {text}"}
)

type legacyLoop struct {
	env       *controllers.Env
	selection selection
	rolls     cow.Table[store.ID, roll]
	members   cow.Set[member]
	departed  cow.Table[store.ID, *store.Ref]
}

// A roll describes the members of a Service that has been read since it last changed.
type roll struct {
	service *corev1.Service
	count   int
	last    *member // The last that fits, if some do not.
}

// A member is a pod in a Service. Ready ones sort first, so they are the last to be cut.
type member struct {
	service store.ID
	unready bool
	pod     store.ID
	*listing
}

type listing struct {
	address corev1.EndpointAddress
	ports   []corev1.EndpointPort
}

func (m member) Less(other member) bool {
	switch {
	case m.service != other.service:
		return m.service < other.service
	case m.unready != other.unready:
		return other.unready
	case m.listing == nil || other.listing == nil:
		return other.listing != nil
	}
	return cmp.Or(cmp.Compare(m.address.IP, other.address.IP), cmp.Compare(m.pod, other.pod)) < 0
}

func memberOf(id store.ID, service *corev1.Service, podID store.ID, pod *corev1.Pod) (member, bool) {
	ports, eager := portsOf(service, pod), service.Spec.PublishNotReadyAddresses
	if len(ports) == 0 && len(service.Spec.Ports) > 0 || pod.DeletionTimestamp != nil && !eager {
		return member{}, false
	}
	address := corev1.EndpointAddress{IP: pod.Status.PodIP, Hostname: hostnameOf(service, pod), NodeName: pointer(pod.Spec.NodeName), TargetRef: referenceTo(pod)}
	return member{id, !eager && !pods.Ready(pod), podID, &listing{address, ports}}, true
}

func (l *legacyLoop) Fork(env *controllers.Env) controllers.Loop {
	return &legacyLoop{env, selection{l.selection.Clone()}, l.rolls.Clone(), l.members.Clone(), l.departed.Clone()}
}

func (l *legacyLoop) Observe(change *api.Change) {
	switch {
	case change.Kind == api.Services:
		l.rolls.Delete(change.ID)
		drop(&l.members, member{service: change.ID}, func(m member) bool { return m.service == change.ID })
		if change.Deleted() {
			l.departed.Set(change.ID, change.Ref)
		}
		if l.selection.observeService(change) || change.Deleted() {
			l.env.Enqueue(change.ID)
		}
	case l.selection.Len() == 0:
	case change.Kind == api.Pods:
		before, after := l.selection.observePod(change)
		for _, service := range before {
			l.count(service, change.ID, change.Old.(*corev1.Pod), -1)
		}
		for _, service := range after {
			l.count(service, change.ID, change.Object.(*corev1.Pod), +1)
		}
	case change.Deleted():
		id, _ := findService(l.env, change.Namespace, change.Name)
		l.env.Enqueue(id)
	}
}

// count adds or removes a member, and queues its Service unless that happens beyond the cut.
func (l *legacyLoop) count(service, podID store.ID, pod *corev1.Pod, n int) {
	if _, read := l.rolls.Get(service); !read {
		return
	}
	r := l.rolls.Edit(service)
	m, listed := memberOf(service, r.service, podID, pod)
	if listed && n > 0 {
		l.members.Add(m)
	} else if listed {
		l.members.Delete(m)
	}
	if listed {
		r.count += n
	}
	if r.last == nil || r.count <= capacity || listed && !r.last.Less(m) {
		l.env.Enqueue(service)
	}
}

// NameOf is needed because a Service is reconciled once more after its deletion.
func (l *legacyLoop) NameOf(id store.ID) string {
	ref, gone := l.departed.Get(id)
	if !gone {
		entry, _ := l.env.Store().Get(id)
		ref = entry.Ref
	}
	if ref == nil {
		return "a deleted object"
	}
	return api.Services.Qualified() + " " + ref.Namespace + "/" + ref.Name
}

func (l *legacyLoop) Reconcile(id store.ID) (never time.Time, err error) {
	if ref, gone := l.departed.Delete(id); gone {
		_, successor := findService(l.env, ref.Namespace, ref.Name)
		if old, exists := l.env.Store().Find(api.Endpoints.Collection, ref.Namespace, ref.Name); exists && successor == nil {
			err = l.env.Delete(old.ID, freedLegacy.Note())
		}
		return never, err
	}
	service, exists := controllers.Get[*corev1.Service](l.env, id)
	if !exists || !selects(service) {
		return never, nil
	}
	l.readOnce(id, service)
	if err = worthRetrying(l.write(id)); err != nil {
		l.env.Record(failedLegacy.Text(err.Error()))
	}
	return never, err
}

// readOnce finds the members of a Service that is new or has changed.
func (l *legacyLoop) readOnce(id store.ID, service *corev1.Service) {
	if _, read := l.rolls.Get(id); !read {
		l.rolls.Set(id, roll{service: service})
		for pod := range l.env.Store().Select(selected(service)) {
			l.count(id, pod.ID, pod.Object.(*corev1.Pod), +1)
		}
	}
}

// cut returns the members that fit, and notes the last of them if some do not.
func (l *legacyLoop) cut(id store.ID) []member {
	r := l.rolls.Edit(id)
	listed := make([]member, 0, min(r.count, capacity))
	for m := range l.members.From(member{service: id}) {
		if len(listed) == cap(listed) {
			break
		}
		listed = append(listed, m)
	}
	if r.last = nil; r.count > capacity {
		r.last = ptr.To(listed[capacity-1])
	}
	return listed
}

func (l *legacyLoop) write(id store.ID) (err error) {
	listed := l.cut(id)
	r := l.rolls.At(id)
	next := legacy{ObjectMeta: metav1.ObjectMeta{Namespace: r.service.Namespace, Name: r.service.Name}}
	old, exists := l.env.Store().Find(api.Endpoints.Collection, next.Namespace, next.Name)
	if exists {
		next = *old.Object.(*legacy)
	}
	next.Labels, next.Subsets = labelsFor(r.service, map[string]string{managedBy: legacyManager}), subsetsOf(listed)
	next.Annotations = maps.Clone(next.Annotations)
	delete(next.Annotations, corev1.EndpointsOverCapacity)
	if r.last != nil {
		next.Annotations = owned.Labelled(next.Annotations, corev1.EndpointsOverCapacity, "truncated")
	}
	if note := wroteLegacy.Note(int32(len(listed)), int32(r.count)); exists {
		_, err = l.env.Update(old.ID, &next, note)
	} else {
		_, err = l.env.Create(&next, note)
	}
	return err
}

// subsetsOf makes one subset of each group of ports that the very same pods have.
func subsetsOf(members []member) (subsets []subset) {
	var lists [][]corev1.EndpointPort
	for _, m := range members {
		if !slices.ContainsFunc(lists, func(ports []corev1.EndpointPort) bool { return slices.Equal(ports, m.ports) }) {
			lists = append(lists, m.ports)
		}
	}
	together := func(a, b corev1.EndpointPort) bool {
		return !slices.ContainsFunc(lists, func(ports []corev1.EndpointPort) bool { return slices.Contains(ports, a) != slices.Contains(ports, b) })
	}
	for _, port := range slices.Concat(lists...) {
		if at := slices.IndexFunc(subsets, func(s subset) bool { return together(s.Ports[0], port) }); at < 0 {
			subsets = append(subsets, subset{Ports: []corev1.EndpointPort{port}})
		} else if !slices.Contains(subsets[at].Ports, port) {
			subsets[at].Ports = append(subsets[at].Ports, port)
		}
	}
	if len(subsets) == 0 && len(members) > 0 { // A headless Service with no ports.
		subsets = make([]subset, 1)
	}
	for i := range subsets {
		fill(&subsets[i], members)
	}
	return subsets
}

func fill(s *subset, members []member) {
	addresses, ready := make([]corev1.EndpointAddress, 0, len(members)), 0
	for _, m := range members {
		if len(s.Ports) == 0 || slices.Contains(m.ports, s.Ports[0]) {
			if addresses = append(addresses, m.address); !m.unready {
				ready++
			}
		}
	}
	if ready > 0 {
		s.Addresses = addresses[:ready:ready]
	}
	if ready < len(addresses) {
		s.NotReadyAddresses = addresses[ready:]
	}
}
