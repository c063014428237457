package validation

import (
	"fmt"
	"net"
	"strings"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	syntax "k8s.io/apimachinery/pkg/util/validation"
	netutils "k8s.io/utils/net"

	"github.com/kubetick/kubetick/internal/state/equal"
)

func service(root place, s, old *corev1.Service) {
	p, spec := root.in("spec"), &s.Spec
	if old != nil {
		serviceUpdate(p, spec, &old.Spec)
	}
	headless := spec.ClusterIP == corev1.ClusterIPNone
	if len(spec.Ports) == 0 && !headless && spec.Type != corev1.ServiceTypeExternalName {
		p.in("ports").required("")
	}
	if headless && hasNodePorts(spec) {
		p.in("clusterIPs").at(0).invalid(spec.ClusterIP, "may not be set to 'None' for "+string(spec.Type)+" services")
	}
	if spec.Type == corev1.ServiceTypeExternalName {
		externalName(p, spec)
	}
	servicePorts(p.in("ports"), spec.Ports)
	p.in("selector").labels(spec.Selector)
	requiredOneOf(p.in("sessionAffinity"), spec.SessionAffinity, corev1.ServiceAffinityClientIP, corev1.ServiceAffinityNone)
	if timeout := orZero(orZero(spec.SessionAffinityConfig).ClientIP).TimeoutSeconds; timeout != nil && (*timeout <= 0 || *timeout > 86400) {
		p.in("sessionAffinityConfig").in("clientIP").in("timeoutSeconds").invalid(*timeout, "must be greater than 0 and less than 86400")
	}
	if spec.Type != corev1.ServiceTypeExternalName && (!headless || len(spec.Selector) > 0) {
		clusterAddresses(p, spec)
	}
	for i, ip := range spec.ExternalIPs {
		routableIP(p.in("externalIPs").at(i), ip)
	}
	requiredOneOf(p.in("type"), spec.Type, "ClusterIP", "ExternalName", "LoadBalancer", "NodePort")
	distinctPorts(p.in("ports"), spec)
	loadBalancer(p, spec)
	trafficPolicies(p, spec)
}

func hasNodePorts(spec *corev1.ServiceSpec) bool {
	return spec.Type == corev1.ServiceTypeNodePort || spec.Type == corev1.ServiceTypeLoadBalancer
}

func needsHealthCheck(spec *corev1.ServiceSpec) bool {
	return spec.Type == corev1.ServiceTypeLoadBalancer && spec.ExternalTrafficPolicy == corev1.ServiceExternalTrafficPolicyLocal
}

func externalName(p place, spec *corev1.ServiceSpec) {
	forbidSet(p, "may not be set for ExternalName services", []optional{
		{"clusterIPs", spec.ClusterIP != "" || len(spec.ClusterIPs) > 0},
		{"ipFamilies", len(spec.IPFamilies) > 0}, {"ipFamilyPolicy", spec.IPFamilyPolicy != nil},
	})
	if name := strings.TrimSuffix(spec.ExternalName, "."); p.in("externalName").present(name) {
		p.in("externalName").subdomain(name)
	}
}

func servicePorts(list place, ports []corev1.ServicePort) {
	var names set[string]
	for i, port := range ports {
		p := list.at(i)
		if (port.Name != "" || len(ports) > 1) && p.in("name").present(port.Name) {
			p.in("name").dnsLabel(port.Name)
			if names.repeats(port.Name) {
				p.in("name").duplicate(port.Name)
			}
		}
		p.in("port").portNumber(port.Port)
		p.in("protocol").protocol(port.Protocol)
		p.in("targetPort").port(port.TargetPort)
		appProtocol(p, port.AppProtocol)
	}
}

func appProtocol(port place, name *string) {
	if name != nil {
		port.in("appProtocol").qualifiedName(*name)
	}
}

func distinctPorts(list place, spec *corev1.ServiceSpec) {
	var ports, nodePorts set[corev1.ServicePort]
	for i, port := range spec.Ports {
		if port.NodePort != 0 && spec.Type == corev1.ServiceTypeClusterIP {
			list.at(i).in("nodePort").forbidden("may not be used when `type` is 'ClusterIP'")
		}
		if port.NodePort != 0 && nodePorts.repeats(corev1.ServicePort{Protocol: port.Protocol, NodePort: port.NodePort}) {
			list.at(i).in("nodePort").duplicate(port.NodePort)
		}
		if key := (corev1.ServicePort{Protocol: port.Protocol, Port: port.Port}); ports.repeats(key) {
			list.at(i).duplicate(key)
		}
	}
}

func clusterAddresses(p place, spec *corev1.ServiceSpec) {
	switch ips := spec.ClusterIPs; {
	case spec.ClusterIP == "" && len(ips) > 0:
		p.in("clusterIPs").invalid(ips, "must be empty when `clusterIP` is not specified")
	case len(ips) > 0 && ips[0] != spec.ClusterIP:
		p.in("clusterIPs").invalid(ips, "first value must match `clusterIP`")
	}
	if is(spec.IPFamilyPolicy, corev1.IPFamilyPolicySingleStack) && len(spec.IPFamilies) > 1 {
		p.in("ipFamilyPolicy").invalid(spec.IPFamilyPolicy, "must be 'RequireDualStack' or 'PreferDualStack' when multiple IP families are specified")
		return
	}
	var families set[corev1.IPFamily]
	for i, family := range spec.IPFamilies {
		at := p.in("ipFamilies").at(i)
		oneOf(at, family, corev1.IPv4Protocol, corev1.IPv6Protocol)
		if families.repeats(family) {
			at.duplicate(family)
		} else if family == corev1.IPv6Protocol {
			at.invalid(family, "not configured on this cluster")
		}
	}
	oneOfIfSet(p.in("ipFamilyPolicy"), spec.IPFamilyPolicy, "PreferDualStack", "RequireDualStack", "SingleStack")
	if is(spec.IPFamilyPolicy, corev1.IPFamilyPolicyRequireDualStack) {
		p.in("ipFamilyPolicy").invalid(spec.IPFamilyPolicy, "this cluster is not configured for dual-stack services")
	}
	for i, ip := range spec.ClusterIPs {
		if i == 0 && ip == corev1.ClusterIPNone {
			continue
		}
		if p.in("clusterIPs").at(i).ip(ip); netutils.IsIPv6String(ip) {
			p.in("clusterIPs").at(i).invalid(spec.ClusterIPs, "may not use IPv6 on a cluster which is not configured for it")
		}
	}
}

func loadBalancer(p place, spec *corev1.ServiceSpec) {
	const onlyBalancers = "may only be used when `type` is 'LoadBalancer'"
	balanced := spec.Type == corev1.ServiceTypeLoadBalancer
	if len(spec.LoadBalancerSourceRanges) > 0 && !balanced {
		p.in("LoadBalancerSourceRanges").forbidden(onlyBalancers)
	}
	for i, cidr := range spec.LoadBalancerSourceRanges {
		p.in("LoadBalancerSourceRanges").at(i).cidr(strings.TrimSpace(cidr))
	}
	forbidSet(p, onlyBalancers, []optional{
		{"allocateLoadBalancerNodePorts", !balanced && spec.AllocateLoadBalancerNodePorts != nil},
		{"loadBalancerClass", !balanced && spec.LoadBalancerClass != nil},
	})
	if balanced && spec.LoadBalancerClass != nil {
		p.in("loadBalancerClass").qualifiedName(*spec.LoadBalancerClass)
	}
}

func trafficPolicies(p place, spec *corev1.ServiceSpec) {
	external, at := spec.ExternalTrafficPolicy, p.in("externalTrafficPolicy")
	if hasNodePorts(spec) || spec.Type == corev1.ServiceTypeClusterIP && len(spec.ExternalIPs) > 0 {
		requiredOneOf(at, external, "Cluster", "Local")
	} else if external != "" {
		at.invalid(external, "may only be set for externally-accessible services")
	}
	if port := spec.HealthCheckNodePort; port != 0 && !needsHealthCheck(spec) {
		p.in("healthCheckNodePort").invalid(port, "may only be set when `type` is 'LoadBalancer' and `externalTrafficPolicy` is 'Local'")
	}
	oneOfIfSet(p.in("internalTrafficPolicy"), spec.InternalTrafficPolicy, "Cluster", "Local")
	oneOfIfSet(p.in("trafficDistribution"), spec.TrafficDistribution, "PreferClose", "PreferSameZone", "PreferSameNode")
}

func serviceUpdate(p place, spec, old *corev1.ServiceSpec) {
	const setOnce = "may not change once set"
	if spec.Type == corev1.ServiceTypeExternalName || old.Type == corev1.ServiceTypeExternalName {
		return
	}
	if spec.ClusterIP != "" && old.ClusterIP != "" && spec.ClusterIP != old.ClusterIP {
		p.in("clusterIPs").at(0).invalid([]string{spec.ClusterIP}, setOnce)
	}
	if spec.Type == corev1.ServiceTypeLoadBalancer && old.Type == spec.Type && !same(&spec.LoadBalancerClass, &old.LoadBalancerClass) {
		p.in("loadBalancerClass").invalid(spec.LoadBalancerClass, setOnce)
	}
	if needsHealthCheck(spec) && needsHealthCheck(old) && spec.HealthCheckNodePort != 0 && spec.HealthCheckNodePort != old.HealthCheckNodePort {
		p.in("healthCheckNodePort").forbidden("field is immutable")
	}
}

// routableIP checks an address to which other machines are to send traffic.
func routableIP(p place, text string) {
	switch ip := netutils.ParseIPSloppy(text); {
	case ip == nil:
		p.ip(text)
	case ip.IsUnspecified():
		p.invalid(text, fmt.Sprintf("may not be unspecified (%s)", text))
	case ip.IsLoopback():
		p.invalid(text, "may not be in the loopback range (127.0.0.0/8, ::1/128)")
	case ip.IsLinkLocalUnicast():
		p.invalid(text, "may not be in the link-local range (169.254.0.0/16, fe80::/10)")
	case ip.IsLinkLocalMulticast():
		p.invalid(text, "may not be in the link-local multicast range (224.0.0.0/24, ff02::/10)")
	}
}

func endpoints(root place, e, old *corev1.Endpoints) { //nolint:staticcheck // Deprecated, and still served.
	for i, subset := range e.Subsets {
		p := root.in("subsets").at(i)
		if len(subset.Addresses)+len(subset.NotReadyAddresses) == 0 {
			p.required("must specify `addresses` or `notReadyAddresses`")
		}
		var ready, unready []corev1.EndpointAddress
		if old != nil && i < len(old.Subsets) {
			ready, unready = old.Subsets[i].Addresses, old.Subsets[i].NotReadyAddresses
		}
		endpointAddresses(p.in("addresses"), subset.Addresses, ready)
		endpointAddresses(p.in("notReadyAddresses"), subset.NotReadyAddresses, unready)
		for j, port := range subset.Ports {
			at := p.in("ports").at(j)
			if (port.Name != "" || len(subset.Ports) > 1) && at.in("name").present(port.Name) {
				at.in("name").dnsLabel(port.Name)
			}
			at.in("port").portNumber(port.Port)
			at.in("protocol").protocol(port.Protocol)
			appProtocol(at, port.AppProtocol)
		}
	}
}

// endpointAddresses skips those that the old list has too. Loops keep both sorted by address.
func endpointAddresses(list place, addresses, old []corev1.EndpointAddress) {
	for i := range addresses {
		address, p := &addresses[i], list.at(i)
		for len(old) > 0 && !equal.Shallow(address, &old[0]) && old[0].IP <= address.IP {
			old = old[1:]
		}
		if len(old) > 0 && equal.Shallow(address, &old[0]) {
			old = old[1:]
			continue
		}
		if address.Hostname != "" {
			p.in("hostname").dnsLabel(address.Hostname)
		}
		if address.NodeName != nil {
			p.in("nodeName").subdomain(*address.NodeName)
		}
		routableIP(p.in("ip"), address.IP)
		if netutils.ParseIPSloppy(address.IP) == nil {
			p.in("ip").invalid(address.IP, "must be a valid IP address")
		}
	}
}

func endpointSlice(root place, s, old *discoveryv1.EndpointSlice) {
	requiredOneOf(root.in("addressType"), s.AddressType, "FQDN", "IPv4", "IPv6")
	var names set[string]
	for i, port := range s.Ports {
		p, name := root.in("ports").at(i), orZero(port.Name)
		if name != "" {
			p.in("name").dnsLabel(name)
		}
		if names.repeats(name) {
			p.in("name").duplicate(name)
		}
		p.in("protocol").protocol(orZero(port.Protocol))
		appProtocol(p, port.AppProtocol)
	}
	root.in("endpoints").atMostItems(len(s.Endpoints), 1000)
	for i := range s.Endpoints {
		e, p := &s.Endpoints[i], root.in("endpoints").at(i)
		if len(e.Addresses) == 0 {
			p.in("addresses").required("must contain at least 1 address")
		}
		p.in("addresses").atMostItems(len(e.Addresses), 100)
		for j, address := range e.Addresses {
			sliceAddress(p.in("addresses"), j, address, s.AddressType)
		}
		if e.NodeName != nil {
			p.in("nodeName").subdomain(*e.NodeName)
		}
		if e.Hostname != nil {
			p.in("hostname").dnsLabel(*e.Hostname)
		}
	}
	if old != nil {
		immutable(root.in("addressType"), &s.AddressType, &old.AddressType)
	}
}

func sliceAddress(list place, i int, address string, family discoveryv1.AddressType) {
	p, ip := list.at(i), netutils.ParseIPSloppy(address)
	switch {
	case family == discoveryv1.AddressTypeFQDN:
		p.add(syntax.IsFullyQualifiedDomainName(p.path, address)...)
	case ip != nil && (len(ip.To4()) == net.IPv4len) != (family == discoveryv1.AddressTypeIPv4):
		list.invalid(address, "must be an "+string(family)+" address")
	default:
		routableIP(p, address)
	}
}
