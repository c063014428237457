package endpoints

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/internal/object/owned"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/internal/state/equal"
	"github.com/kubetick/kubetick/store"
)

// A plan gathers one reconcile's changes to a Service's slices, so that each is written once.
type plan struct {
	loop    *sliceLoop
	id      store.ID
	service *corev1.Service
	query   store.Query

	drafts  []*draft
	bySlice map[store.ID]*draft
	waiting []*draft      // Pods that have no slice, by their ports.
	strays  []store.Entry // Slices that carry the Service's name and cannot be its own.
}

// A draft is the next version of a slice, or a new one if it has no old.
type draft struct {
	old       store.Entry
	key       string
	ports     []discoveryv1.EndpointPort
	endpoints []discoveryv1.Endpoint
	edited    bool
	joined    int // How many endpoints, at the end, are new to it.
}

func newPlan(l *sliceLoop, id store.ID, service *corev1.Service) *plan {
	return &plan{loop: l, id: id, service: service, query: selected(service), bySlice: map[store.ID]*draft{}}
}

// open returns the draft of an existing slice, which is off the list of capacities until it is written.
func (p *plan) open(id store.ID) *draft {
	if d := p.bySlice[id]; d != nil {
		return d
	}
	entry, _ := p.loop.env.Store().Get(id)
	slice := entry.Object.(*discoveryv1.EndpointSlice)
	d := &draft{old: entry, ports: slice.Ports, endpoints: slices.Clone(slice.Endpoints)}
	for _, port := range slice.Ports {
		d.key += keyOf(corev1.EndpointPort{Name: *port.Name, Port: ptr.Deref(port.Port, 0), Protocol: *port.Protocol, AppProtocol: port.AppProtocol})
	}
	p.loop.capacities.Delete(spareCapacity{p.id, d.key, d.room(), id})
	p.bySlice[id], p.drafts = d, append(p.drafts, d)
	return d
}

func (d *draft) room() int { return max(sliceSize-len(d.endpoints), 0) }

// readAfresh learns what the Service's slices list, and returns every pod that is or should be in one.
func (p *plan) readAfresh() (all []store.ID) {
	s := p.loop.env.Store()
	service, _ := s.Get(p.id)
	for _, entry := range managedSlices(p.loop.env, service.Ref, sliceManager) {
		if entry.Controller != p.id || entry.Object.(*discoveryv1.EndpointSlice).AddressType != discoveryv1.AddressTypeIPv4 {
			p.strays = append(p.strays, entry)
			continue
		}
		d := p.open(entry.ID)
		listed := len(d.endpoints)
		d.endpoints = slices.DeleteFunc(d.endpoints, func(e discoveryv1.Endpoint) bool {
			if e.TargetRef == nil {
				return true
			}
			taken := placement{p.id, s.IDOf(e.TargetRef.UID), entry.ID, e.TargetRef.UID}
			if _, twice := p.loop.placements.Get(taken); twice || taken.pod == 0 {
				return true
			}
			p.loop.placements.Add(taken)
			all = append(all, taken.pod)
			return false
		})
		d.edited = len(d.endpoints) < listed || !equal.Labels(entry.Object.GetLabels(), p.labels())
	}
	for pod := range s.Select(p.query) {
		all = append(all, pod.ID)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func (p *plan) labels() map[string]string {
	return labelsFor(p.service, sliceLabels(p.service.Name, sliceManager))
}

// review brings one pod's endpoint up to date where it is, or takes it out, or has it wait for a slice.
func (p *plan) review(id store.ID) {
	endpoint, ports, wanted := p.endpointOf(id)
	key := keyOf(ports...)
	if taken, placed := p.loop.placements.Get(placement{service: p.id, pod: id}); placed {
		d := p.open(taken.slice)
		at := slices.IndexFunc(d.endpoints, func(e discoveryv1.Endpoint) bool { return e.TargetRef.UID == taken.uid })
		if wanted && key == d.key {
			if !equal.Deep(&d.endpoints[at], &endpoint) {
				d.endpoints[at], d.edited = endpoint, true
			}
			return
		}
		d.endpoints, d.edited = slices.Delete(d.endpoints, at, at+1), true
		p.loop.placements.Delete(taken)
	}
	if !wanted {
		return
	}
	at := slices.IndexFunc(p.waiting, func(d *draft) bool { return d.key == key })
	if at < 0 {
		at, p.waiting = len(p.waiting), append(p.waiting, &draft{key: key, ports: slicePorts(ports)})
	}
	p.waiting[at].endpoints = append(p.waiting[at].endpoints, endpoint)
}

var truth, falsehood = true, false

func flag(value bool) *bool {
	if value {
		return &truth
	}
	return &falsehood
}

// endpointOf leaves out a pod whose node is gone, unless the Service publishes unready addresses.
func (p *plan) endpointOf(id store.ID) (endpoint discoveryv1.Endpoint, ports []corev1.EndpointPort, wanted bool) {
	pod, exists := controllers.Get[*corev1.Pod](p.loop.env, id)
	if !exists || !p.query.Matches(pod) {
		return endpoint, nil, false
	}
	eager := p.service.Spec.PublishNotReadyAddresses
	if node, found := p.loop.env.Store().Find(api.Nodes.Collection, "", pod.Spec.NodeName); found {
		endpoint.Zone = pointer(zoneOf(node.Object))
	} else if !eager {
		return endpoint, nil, false
	}
	serving, terminating := pods.Ready(pod), pod.DeletionTimestamp != nil
	endpoint.Conditions = discoveryv1.EndpointConditions{Ready: flag(eager || serving && !terminating), Serving: flag(serving), Terminating: flag(terminating)}
	endpoint.Addresses, endpoint.TargetRef = []string{pod.Status.PodIP}, referenceTo(pod)
	endpoint.NodeName, endpoint.Hostname = pointer(pod.Spec.NodeName), pointer(hostnameOf(p.service, pod))
	return endpoint, portsOf(p.service, pod), true
}

// placeWaiting writes as few slices as it can. It fills those that change anyway; the
// rest go into full new slices, and what is left into the fullest that takes it all.
func (p *plan) placeWaiting() {
	for _, group := range p.waiting {
		for _, d := range p.drafts {
			if d.edited && d.key == group.key {
				d.fillFrom(group)
			}
		}
		for len(group.endpoints) > 0 {
			d := p.fullestFor(group)
			if d == nil {
				d = &draft{key: group.key, ports: group.ports}
				p.drafts = append(p.drafts, d)
			}
			d.fillFrom(group)
		}
	}
}

func (p *plan) fullestFor(group *draft) (fullest *draft) {
	need := len(group.endpoints)
	if need >= sliceSize {
		return nil
	}
	if v, ok := p.firstWithRoom(group.key, need); ok && v.ports == group.key {
		p.open(v.slice)
	}
	for _, d := range p.drafts {
		if d.key == group.key && d.room() >= need && (fullest == nil || d.room() < fullest.room()) {
			fullest = d
		}
	}
	return fullest
}

func (d *draft) fillFrom(group *draft) {
	n := min(d.room(), len(group.endpoints))
	d.endpoints, group.endpoints = append(d.endpoints, group.endpoints[:n]...), group.endpoints[n:]
	d.joined, d.edited = d.joined+n, true
}

// write carries out the plan. An emptied slice is used again before a new one is
// made, and a Service with no endpoints keeps one slice, with no ports, as a placeholder.
func (p *plan) write() error {
	var spare []store.Entry
	drafts := slices.DeleteFunc(p.drafts, func(d *draft) bool {
		if len(d.endpoints) == 0 {
			spare = append(spare, d.old)
		}
		return len(d.endpoints) == 0
	})
	if _, others := p.firstWithRoom("", 0); len(drafts) == 0 && !others {
		drafts = []*draft{{edited: true}}
	} else if placeholder, ok := p.firstWithRoom("", sliceSize); ok && placeholder.ports == "" && len(drafts) > 0 {
		spare = append(spare, p.open(placeholder.slice).old)
	}
	for _, d := range drafts {
		if d.old.Ref == nil && len(spare) > 0 {
			d.old, spare = spare[0], spare[1:]
		}
		if err := p.put(d); err != nil {
			return err
		}
	}
	for _, unused := range slices.Concat(spare, p.strays) {
		if err := p.loop.env.Delete(unused.ID, freedSlice.Note()); err != nil {
			return err
		}
	}
	return nil
}

// firstWithRoom returns the Service's first slice that is not open, in the order of ports and room, from these on.
func (p *plan) firstWithRoom(ports string, room int) (spareCapacity, bool) {
	for v := range p.loop.capacities.From(spareCapacity{service: p.id, ports: ports, room: room}) {
		return v, v.service == p.id
	}
	return spareCapacity{}, false
}

func (p *plan) put(d *draft) (err error) {
	var id store.ID
	switch {
	case d.old.Ref == nil && p.service.DeletionTimestamp != nil:
		return nil
	case d.edited:
		id, err = putSlice(p.loop.env, d.old, &discoveryv1.EndpointSlice{
			ObjectMeta: metav1.ObjectMeta{
				Namespace: p.service.Namespace, GenerateName: p.service.Name + "-", Labels: p.labels(), OwnerReferences: owned.By(p.service),
			},
			AddressType: discoveryv1.AddressTypeIPv4, Ports: d.ports, Endpoints: d.endpoints,
		})
	default:
		id = d.old.ID
	}
	for _, e := range d.endpoints[len(d.endpoints)-d.joined:] {
		p.loop.placements.Add(placement{p.id, p.loop.env.Store().IDOf(e.TargetRef.UID), id, e.TargetRef.UID})
	}
	p.loop.capacities.Add(spareCapacity{p.id, d.key, d.room(), id})
	return err
}
