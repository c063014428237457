package api

import (
	"encoding/binary"
	"errors"
	"fmt"
	"iter"
	"net/netip"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubetick/kubetick/api/internal/defaults"
	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/store"
)

// A pool hands out the numbers of a span, skipping those in use.
type pool struct {
	holders cow.Table[uint64, store.ID]
	last    uint64
}

// A span is a range of numbers. As in Kubernetes, those before dynamic are given
// last, so that they stay free for the manifests that ask for them.
type span struct{ first, dynamic, last uint64 }

// stride scatters what is given, as chance does in Kubernetes. It is a prime, so it reaches every number of both spans.
const stride = 7919

var (
	clusterIPs = span{10<<24 | 96<<16 | 1, 10<<24 | 96<<16 | 257, 10<<24 | 96<<16 | 0xfffe} // 10.96.0.0/16
	nodePorts  = span{30000, 30086, 32767}
)

func (r span) has(n uint64) bool { return r.first <= n && n <= r.last }

// free yields the numbers that nobody holds, starting after the last one given.
func (p *pool) free(r span) iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		n, size := max(p.last, r.dynamic), r.last-r.dynamic+1
		for i := range r.last - r.first + 1 {
			if n = r.dynamic + (n-r.dynamic+stride)%size; i >= size {
				n = r.first + i - size
			}
			if p.holders.At(n) == 0 && !yield(n) {
				return
			}
		}
	}
}

// take gives a number to a Service. One that was chosen by hand does not move the pool on.
func (p *pool) take(r span, n uint64, holder store.ID) {
	for next := range p.free(r) {
		if next == n {
			p.last = n
		}
		break
	}
	p.holders.Set(n, holder)
}

// addresses records which Service holds each cluster IP and node port.
type addresses struct{ ips, ports pool }

func (a *addresses) clone() addresses {
	return addresses{pool{a.ips.holders.Clone(), a.ips.last}, pool{a.ports.holders.Clone(), a.ports.last}}
}

func ipNumber(text string) uint64 {
	ip, err := netip.ParseAddr(text)
	if err != nil || !ip.Is4() {
		return 0
	}
	return uint64(binary.BigEndian.Uint32(ip.AsSlice()))
}

func nodePortsOf(service *corev1.Service) (ports []uint64) {
	for _, port := range service.Spec.Ports {
		ports = append(ports, uint64(port.NodePort))
	}
	return slices.DeleteFunc(append(ports, uint64(service.Spec.HealthCheckNodePort)), func(port uint64) bool { return port == 0 })
}

func (s *Server) followAddresses(kind *Kind, change *store.Change) {
	if kind != Services {
		return
	}
	ips, ports := &s.addresses.ips, &s.addresses.ports
	if old, ok := change.Old.(*corev1.Service); ok {
		ips.holders.Delete(ipNumber(old.Spec.ClusterIP))
		for _, port := range nodePortsOf(old) {
			ports.holders.Delete(port)
		}
	}
	if service := change.Object.(*corev1.Service); !change.Deleted() {
		if ip := ipNumber(service.Spec.ClusterIP); ip != 0 {
			ips.take(clusterIPs, ip, change.ID)
		}
		for _, port := range nodePortsOf(service) {
			ports.take(nodePorts, port, change.ID)
		}
	}
}

// allocate gives a Service its cluster IP and node ports. They are taken only when the write is stored.
func (s *Server) allocate(service, old *corev1.Service) error {
	service.Spec.Ports = slices.Clone(service.Spec.Ports)
	var self store.ID
	if old != nil {
		self = s.store.IDOf(old.UID)
		defaults.ServiceUpdate(service, old)
	}
	if old != nil && old.Spec.ClusterIP != "" && service.Spec.ClusterIP != "" && service.Spec.ClusterIP != old.Spec.ClusterIP {
		return nil // Validation refuses the change.
	}
	problem, err := s.allocateIP(service, self)
	if problem == nil && err == nil {
		problem, err = s.allocatePorts(service, self)
	}
	if problem != nil {
		return apierrors.NewInvalid(Services.GroupKind(), service.Name, field.ErrorList{problem})
	}
	return err
}

func usesNodePorts(spec *corev1.ServiceSpec) bool {
	return spec.Type == corev1.ServiceTypeNodePort || spec.Type == corev1.ServiceTypeLoadBalancer
}

func usesHealthCheck(spec *corev1.ServiceSpec) bool {
	return spec.Type == corev1.ServiceTypeLoadBalancer && spec.ExternalTrafficPolicy == corev1.ServiceExternalTrafficPolicyLocal
}

func (s *Server) allocateIP(service *corev1.Service, self store.ID) (*field.Error, error) {
	spec := &service.Spec
	if spec.Type == corev1.ServiceTypeExternalName {
		return nil, nil
	}
	if spec.ClusterIP == "" && len(spec.ClusterIPs) == 0 {
		for n := range s.addresses.ips.free(clusterIPs) {
			if service.Namespace == metav1.NamespaceDefault && service.Name == "kubernetes" && s.addresses.ips.holders.At(clusterIPs.first) == 0 {
				n = clusterIPs.first
			}
			spec.ClusterIP = netip.AddrFrom4([4]byte{byte(n >> 24), byte(n >> 16), byte(n >> 8), byte(n)}).String()
			break
		}
		if spec.ClusterIP == "" {
			return nil, apierrors.NewInternalError(errors.New("failed to allocate a serviceIP: range is full"))
		}
	}
	if len(spec.ClusterIPs) == 0 {
		spec.ClusterIPs = []string{spec.ClusterIP}
	}
	var refusal string
	switch n := ipNumber(spec.ClusterIP); {
	case n == 0: // Headless, or not an address, which validation reports.
		return nil, nil
	case self != 0 && s.addresses.ips.holders.At(n) == self: // An imported Service may be out of range.
		return nil, nil
	case !clusterIPs.has(n):
		refusal = "the provided network does not match the current range"
	case s.addresses.ips.holders.At(n) != 0:
		refusal = "provided IP is already allocated"
	default:
		return nil, nil
	}
	return field.Invalid(field.NewPath("spec", "clusterIPs"), spec.ClusterIPs, fmt.Sprintf("failed to allocate IP %s: %s", spec.ClusterIP, refusal)), nil
}

func (s *Server) allocatePorts(service *corev1.Service, self store.ID) (*field.Error, error) {
	spec, pool := &service.Spec, &s.addresses.ports
	if !usesNodePorts(spec) {
		return nil, nil
	}
	assign := func(port *int32, wanted bool, path *field.Path) (*field.Error, error) {
		switch holder := pool.holders.At(uint64(*port)); {
		case holder != 0 && holder == self:
			return nil, nil
		case *port != 0 && !nodePorts.has(uint64(*port)):
			return field.Invalid(path, *port, fmt.Sprintf("provided port is not in the valid range. The range of valid ports is %d-%d", nodePorts.first, nodePorts.last)), nil
		case holder != 0:
			return field.Invalid(path, *port, "provided port is already allocated"), nil
		case *port != 0 || !wanted:
			return nil, nil
		}
		for n := range pool.free(nodePorts) {
			if !slices.Contains(nodePortsOf(service), n) {
				*port = int32(n)
				return nil, nil
			}
		}
		return nil, apierrors.NewInternalError(errors.New("failed to allocate a nodePort: range is full"))
	}
	wanted := spec.AllocateLoadBalancerNodePorts == nil || *spec.AllocateLoadBalancerNodePorts
	for i := range spec.Ports {
		port := &spec.Ports[i]
		// One port number served over two protocols shares a node port.
		if twin := slices.IndexFunc(spec.Ports, func(p corev1.ServicePort) bool { return p.Port == port.Port && p.NodePort != 0 }); twin >= 0 && port.NodePort == 0 {
			port.NodePort = spec.Ports[twin].NodePort
		}
		if problem, err := assign(&port.NodePort, wanted, field.NewPath("spec", "ports").Index(i).Child("nodePort")); problem != nil || err != nil {
			return problem, err
		}
	}
	return assign(&spec.HealthCheckNodePort, usesHealthCheck(spec), field.NewPath("spec", "healthCheckNodePort"))
}
