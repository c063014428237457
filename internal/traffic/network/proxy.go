package network

import (
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/internal/file/saved"
	"github.com/kubetick/kubetick/internal/object/behavior"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/store"
)

// The errors that a failed request wraps, beside [ErrNoSuchHost].
var (
	ErrNoSuchPort  = errors.New("no such port")
	ErrNoEndpoints = errors.New("no endpoints available")
	ErrNoAnswer    = errors.New("no answer")
)

// Loop reconciles nothing. It holds the proxy's few counts, so that they fork with the cluster.
var Loop = controllers.Definition{Name: "proxy", Watches: []*api.Kind{api.Services, api.EndpointSlices}, New: func(env *controllers.Env) controllers.Loop {
	return &Proxy{env: env}
}}

// Proxy is the loop that [Loop] makes.
type Proxy struct {
	env      *controllers.Env
	requests uint64
	sessions cow.Table[store.ID, session]
	// The last route, until a Service or a slice changes, so a run of requests reads the slices once.
	route    route
	backends []Backend
}

// A session is where the client last went, for a Service with ClientIP affinity.
type session struct {
	address string
	at      time.Time
}

type route struct {
	service    *store.Ref
	port, node string // The name of the Service's port, and the only node whose pods count, if there is one.
}

// A Backend is where a request ends.
type Backend struct {
	*discoveryv1.Endpoint
	Port int32
	// Pod is nil for an endpoint that is not one.
	Pod *corev1.Pod
}

// Fork implements [controllers.Loop].
func (p *Proxy) Fork(env *controllers.Env) controllers.Loop {
	return &Proxy{env: env, requests: p.requests, sessions: p.sessions.Clone()}
}

// Save implements [saved.Part].
func (p *Proxy) Save(d *saved.Draft) error {
	d.Proxy.Requests = p.requests
	for id, s := range p.sessions.All() {
		d.Proxy.Sessions = append(d.Proxy.Sessions, saved.Session{Service: id, Address: s.address, At: s.at})
	}
	return nil
}

// Restore implements [saved.Part].
func (p *Proxy) Restore(o *saved.Opened) error {
	p.requests = o.Proxy.Requests
	for _, s := range o.Proxy.Sessions {
		p.sessions.Set(s.Service, session{s.Address, s.At})
	}
	return nil
}

// Observe implements [controllers.Loop].
func (p *Proxy) Observe(change *api.Change) {
	if p.route, p.backends = (route{}), nil; change.Deleted() {
		p.sessions.Delete(change.ID)
	}
}

// Reconcile implements [controllers.Loop].
func (*Proxy) Reconcile(store.ID) (never time.Time, err error) { return never, nil }

// servicesByEntrance files Services under their cluster address and their node ports.
var servicesByEntrance = &store.Index{Keys: func(obj store.Object) []string {
	spec := &obj.(*corev1.Service).Spec
	keys := []string{spec.ClusterIP}
	for _, port := range spec.Ports {
		if port.NodePort != 0 {
			keys = append(keys, strconv.Itoa(int(port.NodePort)))
		}
	}
	return keys
}}

func (p *Proxy) serviceAt(entrance string) (store.Entry, bool) {
	for entry := range p.env.Store().Select(store.Query{Collection: api.Services.Collection, Index: servicesByEntrance, Key: entrance}) {
		return entry, true
	}
	return store.Entry{}, false
}

// Request sends a request from a namespace to HOST or HOST:PORT.
func (p *Proxy) Request(namespace, address string) (Backend, error) {
	host, port, _ := strings.Cut(address, ":")
	if _, err := netip.ParseAddr(host); err == nil {
		service, found := p.serviceAt(host)
		if !found {
			return Backend{}, fmt.Errorf("%w: no Service has the address %s", ErrNoSuchHost, host)
		}
		return p.throughService(service, port)
	}
	record, err := Resolve(p.env.Store(), namespace, host)
	switch {
	case err != nil:
		return Backend{}, err
	case len(record.Addresses) == 0:
		return Backend{}, fmt.Errorf("%w: %s is outside the cluster", ErrNoAnswer, record.Alias)
	case record.service.Ref == nil:
		return Backend{}, fmt.Errorf("%w: %s is not the name of a Service or of one of its pods", ErrNoAnswer, record.Name)
	case record.Addresses[0] == record.service.Object.(*corev1.Service).Spec.ClusterIP:
		return p.throughService(record.service, port)
	}
	return p.direct(record, port)
}

// RequestNodePort sends a request to a port of a node.
func (p *Proxy) RequestNodePort(nodeName string, port int32) (Backend, error) {
	if _, exists := p.env.Store().Find(api.Nodes.Collection, "", nodeName); !exists {
		return Backend{}, fmt.Errorf("%w: there is no node %q", ErrNoSuchHost, nodeName)
	}
	if !p.isUp(nodeName) {
		return Backend{}, fmt.Errorf("%w: node %s is down", ErrNoAnswer, nodeName)
	}
	service, found := p.serviceAt(strconv.Itoa(int(port)))
	if !found {
		return Backend{}, fmt.Errorf("%w: no Service has the node port %d", ErrNoSuchPort, port)
	}
	spec := &service.Object.(*corev1.Service).Spec
	at := slices.IndexFunc(spec.Ports, func(open corev1.ServicePort) bool { return open.NodePort == port })
	r := route{service: service.Ref, port: spec.Ports[at].Name}
	if spec.ExternalTrafficPolicy == corev1.ServiceExternalTrafficPolicyLocal {
		r.node = nodeName
	}
	return p.balance(r, spec)
}

// portOf finds a Service's port by its number or its name. The only one need not be named.
func portOf(service store.Entry, port string) (corev1.ServicePort, error) {
	ports := service.Object.(*corev1.Service).Spec.Ports
	var numbers []string
	for _, open := range ports {
		number := strconv.Itoa(int(open.Port))
		if port == number || port != "" && port == open.Name || port == "" && len(ports) == 1 {
			return open, nil
		}
		numbers = append(numbers, number)
	}
	return corev1.ServicePort{}, fmt.Errorf("%w %q: service %s/%s has the ports %v", ErrNoSuchPort, port, service.Namespace, service.Name, numbers)
}

func (p *Proxy) throughService(service store.Entry, port string) (Backend, error) {
	open, err := portOf(service, port)
	if err != nil {
		return Backend{}, err
	}
	return p.balance(route{service: service.Ref, port: open.Name}, &service.Object.(*corev1.Service).Spec)
}

func (p *Proxy) balance(r route, spec *corev1.ServiceSpec) (Backend, error) {
	if r != p.route {
		p.route, p.backends = r, backendsOf(p.env.Store(), r)
	}
	if len(p.backends) == 0 {
		return Backend{}, r.unserved()
	}
	at := p.draw(len(p.backends))
	if spec.SessionAffinity == corev1.ServiceAffinityClientIP {
		last, now := p.sessions.At(r.service.ID), p.env.Now()
		again := slices.IndexFunc(p.backends, func(b Backend) bool { return b.Addresses[0] == last.address })
		if again >= 0 && now.Sub(last.at) < pods.Seconds(*spec.SessionAffinityConfig.ClientIP.TimeoutSeconds) {
			at = again
		}
		p.sessions.Set(r.service.ID, session{p.backends[at].Addresses[0], now})
	}
	return p.deliver(p.backends[at])
}

func (r route) unserved() error {
	err := fmt.Errorf("%w for service %s/%s", ErrNoEndpoints, r.service.Namespace, r.service.Name)
	if r.node != "" {
		return fmt.Errorf("%w on node %s", err, r.node)
	}
	return err
}

func (p *Proxy) draw(among int) int {
	p.requests++
	return int(p.env.Store().Random(^p.requests) % uint64(among))
}

// backendsOf returns the ready endpoints or, if there is none, the terminating ones that still serve.
func backendsOf(s *store.Store, r route) (ready []Backend) {
	var draining []Backend
	for slice := range slicesOf(s, r.service) {
		port, open := numberOf(slice, r.port)
		for i := 0; open && i < len(slice.Endpoints); i++ {
			switch e := &slice.Endpoints[i]; {
			case r.node != "" && r.node != ptr.Deref(e.NodeName, ""):
			case isReady(e):
				ready = append(ready, Backend{Endpoint: e, Port: port})
			case ptr.Deref(e.Conditions.Serving, true) && ptr.Deref(e.Conditions.Terminating, false):
				draining = append(draining, Backend{Endpoint: e, Port: port})
			}
		}
	}
	if len(ready) == 0 {
		return draining
	}
	return ready
}

func numberOf(slice *discoveryv1.EndpointSlice, name string) (int32, bool) {
	for _, port := range slice.Ports {
		if *port.Name == name && port.Port != nil {
			return *port.Port, true
		}
	}
	return 0, false
}

// direct goes to one of a name's own addresses. No proxy maps the port, so a number is the pod's.
func (p *Proxy) direct(record Record, port string) (Backend, error) {
	number, err := strconv.ParseUint(port, 10, 16)
	var named corev1.ServicePort
	if err != nil || number == 0 {
		if named, err = portOf(record.service, port); err != nil {
			return Backend{}, err
		}
	}
	address := record.Addresses[p.draw(len(record.Addresses))]
	for slice := range slicesOf(p.env.Store(), record.service.Ref) {
		backend, open := Backend{Port: int32(number)}, true
		if named.Port != 0 {
			backend.Port, open = numberOf(slice, named.Name)
		}
		for i := 0; open && i < len(slice.Endpoints); i++ {
			if backend.Endpoint = &slice.Endpoints[i]; backend.Addresses[0] == address {
				return p.deliver(backend)
			}
		}
	}
	return Backend{}, fmt.Errorf("%w %q at %s", ErrNoSuchPort, port, address)
}

// deliver fails where a slice still lists a pod that cannot answer, as it does until a dead node is noticed.
func (p *Proxy) deliver(b Backend) (Backend, error) {
	if b.TargetRef == nil || b.TargetRef.Kind != "Pod" {
		return b, nil
	}
	entry, _ := p.env.Store().Find(api.Pods.Collection, b.TargetRef.Namespace, b.TargetRef.Name)
	b.Pod, _ = entry.Object.(*corev1.Pod)
	switch {
	case b.Pod == nil || b.Pod.Status.Phase != corev1.PodRunning:
		return Backend{}, fmt.Errorf("%w from pod %s, which is not running", ErrNoAnswer, b.TargetRef.Name)
	case !p.isUp(b.Pod.Spec.NodeName):
		return Backend{}, fmt.Errorf("%w from pod %s: node %s is down", ErrNoAnswer, b.Pod.Name, b.Pod.Spec.NodeName)
	}
	return b, nil
}

func (p *Proxy) isUp(nodeName string) bool {
	node, exists := p.env.Store().Find(api.Nodes.Collection, "", nodeName)
	return exists && !behavior.IsDown(node.Object.(*corev1.Node))
}
