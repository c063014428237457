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
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubetick/kubetick/internal/cow"
	"github.com/kubetick/kubetick/internal/defaults"
	"github.com/kubetick/kubetick/store"
)

// A pool hands out the numbers of a range in turn, skipping those in use.
type pool struct {
	holders cow.Table[uint64, store.ID]
	last    uint64
}

type span struct{ first, last uint64 }

const serviceRange = "10.96.0.0/16"

var (
	clusterIPs = span{10<<24 | 96<<16 | 1, 10<<24 | 96<<16 | 0xfffe}
	nodePorts  = span{30000, 32767}
)

func (r span) has(n uint64) bool { return r.first <= n && n <= r.last }

// free yields the numbers that nobody holds, starting after the last one given.
func (p *pool) free(r span) iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		n := p.last
		for range r.last - r.first + 1 {
			if n++; !r.has(n) {
				n = r.first
			}
			if p.holders.At(n) == 0 && !yield(n) {
				return
			}
		}
	}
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
			ips.holders.Set(ip, change.ID)
			ips.last = max(ips.last, ip)
		}
		for _, port := range nodePortsOf(service) {
			ports.holders.Set(port, change.ID)
			ports.last = max(ports.last, port)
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
	problem, err := s.allocateIP(&service.Spec, self)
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

func (s *Server) allocateIP(spec *corev1.ServiceSpec, self store.ID) (*field.Error, error) {
	if spec.Type == corev1.ServiceTypeExternalName {
		return nil, nil
	}
	if spec.ClusterIP == "" && len(spec.ClusterIPs) == 0 {
		for n := range s.addresses.ips.free(clusterIPs) {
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
	case !clusterIPs.has(n):
		refusal = fmt.Sprintf("the provided IP (%s) is not in the valid range. The range of valid IPs is %s", spec.ClusterIP, serviceRange)
	case s.addresses.ips.holders.At(n) != 0 && s.addresses.ips.holders.At(n) != self:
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
		case *port != 0 && !nodePorts.has(uint64(*port)):
			return field.Invalid(path, *port, fmt.Sprintf("provided port is not in the valid range. The range of valid ports is %d-%d", nodePorts.first, nodePorts.last)), nil
		case holder != 0 && holder != self:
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
