// Package network stands in for the cluster's DNS server and for kube-proxy. Like
// them it reads Services and EndpointSlices, whoever wrote those. It writes
// nothing, and opens no socket.
//
// Requests come from one client inside the cluster that is on no node. SRV
// records, NetworkPolicies, internalTrafficPolicy and load balancers are not modelled.
package network

import (
	"errors"
	"fmt"
	"iter"
	"net/netip"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/selector"
	"github.com/kubetick/kubetick/store"
)

// ErrNoSuchHost is wrapped by the error for a name that has no record.
var ErrNoSuchHost = errors.New("no such host")

const (
	domain     = ".cluster.local"
	maxAliases = 8
)

// A Record is what a name resolves to.
type Record struct {
	// Name is the full name that was found, and Alias the last one that ExternalName Services led to.
	Name, Alias string
	// Addresses is empty if the alias lies outside the cluster.
	Addresses []string

	service store.Entry
}

// Resolve looks up a name as a pod in a namespace would.
func Resolve(s *store.Store, namespace, name string) (Record, error) {
	lower, absolute := strings.CutSuffix(strings.ToLower(name), ".")
	candidates := []string{lower + "." + namespace + ".svc" + domain, lower + ".svc" + domain, lower + domain, lower}
	if absolute {
		candidates = []string{lower}
	}
	for _, candidate := range candidates {
		if record, found := follow(s, candidate); found {
			return record, nil
		}
	}
	return Record{}, fmt.Errorf("lookup %s from namespace %s: %w", name, namespace, ErrNoSuchHost)
}

func follow(s *store.Store, name string) (Record, bool) {
	record, found := lookUp(s, name)
	for hops := 0; found && len(record.Addresses) == 0 && strings.HasSuffix(record.Alias, domain); hops++ {
		alias := record.Alias
		if record, found = lookUp(s, alias); record.Alias == "" {
			record.Alias = alias
		}
		found = found && hops < maxAliases
	}
	record.Name = name
	return record, found
}

// lookUp finds SERVICE.NAMESPACE.svc, HOST.SERVICE.NAMESPACE.svc or DASHED-ADDRESS.NAMESPACE.pod in the cluster's domain.
func lookUp(s *store.Store, name string) (record Record, found bool) {
	local, inside := strings.CutSuffix(name, domain)
	labels := strings.Split(local, ".")
	n := len(labels)
	if !inside || n < 3 || n > 4 || slices.Contains(labels, "") {
		return record, false
	}
	if labels[n-1] == "pod" && n == 3 {
		address, err := netip.ParseAddr(strings.ReplaceAll(labels[0], "-", "."))
		_, known := s.Find(api.Namespaces.Collection, "", labels[1])
		return Record{Addresses: []string{address.String()}}, err == nil && known
	}
	if record.service, found = s.Find(api.Services.Collection, labels[n-2], labels[n-3]); !found || labels[n-1] != "svc" {
		return record, false
	}
	switch spec := &record.service.Object.(*corev1.Service).Spec; {
	case n == 4:
		record.Addresses = readyAddresses(s, record.service.Ref, labels[0])
	case spec.Type == corev1.ServiceTypeExternalName:
		record.Alias = strings.TrimSuffix(spec.ExternalName, ".")
	case spec.ClusterIP == corev1.ClusterIPNone:
		record.Addresses = readyAddresses(s, record.service.Ref, "")
	default:
		record.Addresses = []string{spec.ClusterIP}
	}
	return record, len(record.Addresses) > 0 || record.Alias != ""
}

// readyAddresses returns, in order, those of one host or else of all. An endpoint with no hostname goes by its address, with dashes.
func readyAddresses(s *store.Store, service *store.Ref, host string) (addresses []string) {
	for slice := range slicesOf(s, service) {
		for i := range slice.Endpoints {
			e := &slice.Endpoints[i]
			if isReady(e) && (host == "" || host == ptr.Deref(e.Hostname, strings.ReplaceAll(e.Addresses[0], ".", "-"))) {
				addresses = append(addresses, e.Addresses[0])
			}
		}
	}
	slices.Sort(addresses)
	return slices.Compact(addresses)
}

func isReady(e *discoveryv1.Endpoint) bool { return ptr.Deref(e.Conditions.Ready, true) }

func slicesOf(s *store.Store, service *store.Ref) iter.Seq[*discoveryv1.EndpointSlice] {
	labels := selector.FromMap(map[string]string{discoveryv1.LabelServiceName: service.Name})
	return func(yield func(*discoveryv1.EndpointSlice) bool) {
		for entry := range s.Select(store.Query{Collection: api.EndpointSlices.Collection, Namespace: service.Namespace, Labels: labels}) {
			if slice := entry.Object.(*discoveryv1.EndpointSlice); slice.AddressType == discoveryv1.AddressTypeIPv4 && !yield(slice) {
				return
			}
		}
	}
}
