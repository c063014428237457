package whatif

import (
	"fmt"
	"math"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/internal/traffic/metrics"
	"github.com/kubetick/kubetick/store"
)

const maxEndpointDelay = time.Hour

func badDelay(delay time.Duration) error {
	return fmt.Errorf("the delay of endpoints is %s, and must be from 0s to %s", shortDuration(delay), shortDuration(maxEndpointDelay))
}

// traffic is what the proxies believe, and what becomes of the requests that they send.
// Each EndpointSlice is counted apart, so a change to a pod costs one slice however large its Service is.
type traffic struct {
	delay      time.Duration
	delayGiven bool
	underway   cow.Queue[update]

	services cow.Table[serviceID, service]
	byName   cow.Map[string, serviceID]
	slices   cow.Table[store.ID, slice]
	slicesOf cow.Groups[serviceID, store.ID]
	listing  cow.Groups[store.ID, store.ID] // The slices that list a pod.
	changed  []serviceID                    // In this instant.

	// The meter's own copy of the loads stays as it was until the meter has caught up.
	loads   metrics.Loads
	sharing cow.Table[store.ID, sharers]
	bearing cow.Groups[store.ID, store.ID] // The slices that were counted with a workload's load.
}

func (t *traffic) clone() traffic {
	own := *t
	own.underway, own.services, own.byName, own.slices = t.underway.Clone(), t.services.Clone(), t.byName.Clone(), t.slices.Clone()
	own.slicesOf, own.listing, own.changed = t.slicesOf.Clone(), t.listing.Clone(), slices.Clone(t.changed)
	own.loads, own.sharing, own.bearing = t.loads.Clone(), t.sharing.Clone(), t.bearing.Clone()
	return own
}

// sharers counts the pods that share a workload's load. Requests go by what the proxies believe.
type sharers struct{ now, believed int }

// An update is a Service or a slice on its way to the proxies, or else a workload's count of sharers.
type update struct {
	arrives int64
	store.Entry
	deleted bool

	workload store.ID
	sharers  int
}

// A slice is an EndpointSlice as the proxies have it.
type slice struct {
	object  *discoveryv1.EndpointSlice
	service serviceID
	pods    []store.ID // For each endpoint, or 0 if it is no pod.
	// ports has the fate of requests to each port, or to any if there is none. It is nil until it is counted again.
	ports []backends
	alarm int64
}

// backends are the ready endpoints of a port, and the terminating ones that get requests if there is no ready one.
type backends struct{ ready, draining fates }

// fates counts endpoints by what becomes of a request.
type fates struct {
	all, dead, deaf, mute, overloaded int
	answered                          float64
}

func (f *fates) add(other fates) {
	f.all, f.dead, f.deaf, f.mute = f.all+other.all, f.dead+other.dead, f.deaf+other.deaf, f.mute+other.mute
	f.overloaded, f.answered = f.overloaded+other.overloaded, f.answered+other.answered
}

func (m *Meter) sendToProxies(change *api.Change) {
	m.traffic.underway.Push(update{arrives: m.now.Add(m.traffic.delay).UnixNano(), Entry: change.Entry, deleted: change.Deleted()})
}

// reachProxies delivers the updates that are due, and returns when the next is.
func (m *Meter) reachProxies() (next int64) {
	for t := &m.traffic; t.underway.Len() > 0; t.underway.Pop() {
		u := t.underway.At(0)
		if u.arrives > m.now.UnixNano() {
			return u.arrives
		}
		switch obj := u.Object.(type) {
		case *corev1.Service:
			t.services.Edit(m.serviceNamed(obj.Namespace, obj.Name)).believe(obj, u.deleted)
		case *discoveryv1.EndpointSlice:
			m.believeSlice(u.ID, obj, u.deleted)
		default:
			if _, bears := t.sharing.Get(u.workload); bears {
				t.sharing.Edit(u.workload).believed = u.sharers
				t.recountBearers(u.workload)
			}
		}
	}
	return math.MaxInt64
}

// serviceNamed finds or makes a Service's tally, which is about to change.
func (m *Meter) serviceNamed(namespace, name string) serviceID {
	t := &m.traffic
	id, known := t.byName.Get(namespace + "/" + name)
	if !known {
		id = serviceID(t.services.Len() + 1)
		t.byName.Set(namespace+"/"+name, id)
		t.services.Set(id, service{namespace: namespace, target: api.Services.Singular + "/" + name, created: m.now, since: m.now})
	}
	t.touch(id)
	return id
}

func (t *traffic) touch(id serviceID) {
	if s := t.services.Edit(id); !s.changed {
		s.changed, t.changed = true, append(t.changed, id)
	}
}

func (m *Meter) believeSlice(id store.ID, obj *discoveryv1.EndpointSlice, deleted bool) {
	t, is := &m.traffic, slice{object: obj}
	was, known := t.slices.Delete(id)
	if known {
		t.touch(was.service)
		t.slicesOf.Delete(was.service, id)
		m.moveAlarm(id, was.alarm, 0)
	}
	if name := obj.Labels[discoveryv1.LabelServiceName]; !deleted && name != "" && obj.AddressType == discoveryv1.AddressTypeIPv4 {
		is.service, is.pods = m.serviceNamed(obj.Namespace, name), make([]store.ID, len(obj.Endpoints))
		for i := range obj.Endpoints {
			if ref := obj.Endpoints[i].TargetRef; ref != nil && ref.Kind == api.Pods.Kind {
				is.pods[i] = m.podOf(ref, was, i)
			}
		}
		t.slices.Set(id, is)
		t.slicesOf.Add(is.service, id)
	}
	before, after := slices.Sorted(slices.Values(was.pods)), slices.Sorted(slices.Values(is.pods))
	for _, pod := range before {
		if _, stays := slices.BinarySearch(after, pod); !stays {
			t.listing.Delete(pod, id)
		}
	}
	for _, pod := range after {
		if _, stays := slices.BinarySearch(before, pod); !stays {
			t.listing.Add(pod, id)
		}
	}
}

// gonePod stands for a pod that is listed and no longer exists.
const gonePod = store.ID(math.MaxInt64)

// podOf finds the pod of an endpoint, which most often has kept its position.
func (m *Meter) podOf(ref *corev1.ObjectReference, was slice, position int) store.ID {
	if position < len(was.pods) {
		if before := was.object.Endpoints[position].TargetRef; before != nil && before.UID == ref.UID && ref.UID != "" {
			return was.pods[position]
		}
	}
	if entry, exists := m.server.Store().Find(api.Pods.Collection, ref.Namespace, ref.Name); exists && (ref.UID == "" || ref.UID == entry.UID) {
		return entry.ID
	}
	return gonePod
}

func (t *traffic) recount(id store.ID) {
	if s, exists := t.slices.Get(id); exists && s.ports != nil {
		t.slices.Edit(id).ports = nil
		t.touch(s.service)
	}
}

func (t *traffic) recountPod(pod store.ID) {
	if t.listing.Len() > 0 {
		for id := range t.listing.Members(pod) {
			t.recount(id)
		}
	}
}

// count works out the fates of a slice's requests, and when a load will change them.
func (m *Meter) count(id store.ID) *slice {
	s := m.traffic.slices.Edit(id)
	if s.ports != nil {
		return s
	}
	var until time.Time
	s.ports = make([]backends, max(len(s.object.Ports), 1))
	for i := range s.object.Endpoints {
		is := s.object.Endpoints[i].Conditions
		ready := ptr.Deref(is.Ready, true)
		if !ready && (!ptr.Deref(is.Serving, true) || !ptr.Deref(is.Terminating, false)) {
			continue
		}
		share := m.pods.At(s.pods[i])
		carried, holds := m.carried(share.pod, id)
		until = controllers.Earliest(until, holds)
		for p := range s.ports {
			fate := fates{all: 1, answered: 1}
			if s.pods[i] != 0 {
				fate = share.fate(portNumber(s.object, p), carried, m.now)
			}
			if ready {
				s.ports[p].ready.add(fate)
			} else {
				s.ports[p].draining.add(fate)
			}
		}
	}
	var at int64
	if !until.IsZero() {
		at = until.UnixNano()
	}
	s.alarm = m.moveAlarm(id, s.alarm, at)
	return s
}

func portNumber(s *discoveryv1.EndpointSlice, position int) int32 {
	if position == len(s.Ports) {
		return 0
	}
	return ptr.Deref(s.Ports[position].Port, 0)
}

func (p *podShare) fate(port int32, carried float64, now time.Time) fates {
	if !p.live {
		return fates{all: 1, mute: 1}
	}
	switch container, listens := pods.Listener(p.pod, port); {
	case !p.nodeUp:
		return fates{all: 1, dead: 1}
	case !listens:
		return fates{all: 1, deaf: 1}
	case !p.answersIn(container).Covers(now):
		return fates{all: 1, mute: 1}
	default:
		return fates{all: 1, overloaded: one(carried < 1), answered: carried}
	}
}
