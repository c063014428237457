package columns

import (
	"cmp"
	"fmt"
	"net"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	networkingv1 "k8s.io/api/networking/v1"
)

// The layouts of these kinds.
var (
	Service = layoutOf(serviceCells, name,
		text("Type", "How the service is exposed."),
		text("Cluster-IP", "Its address inside the cluster."),
		text("External-IP", "Its addresses from outside."),
		text("Port(s)", "Its ports, with their node ports."),
		age, selector)
	Endpoints     = layoutOf(endpointsCells, name, text("Endpoints", "The addresses that are ready, with their ports."), age)
	EndpointSlice = layoutOf(endpointSliceCells, name,
		text("AddressType", "The kind of its addresses."),
		text("Ports", "The ports of each endpoint."),
		text("Endpoints", "The addresses."),
		age)
	Ingress = layoutOf(ingressCells, name,
		text("Class", "The class that serves it."),
		text("Hosts", "The hosts that its rules match."),
		text("Address", "Where it can be reached."),
		text("Ports", "The ports that it listens on."),
		age)
	IngressClass = layoutOf(ingressClassCells, name,
		text("Controller", "The controller that serves the class."),
		text("Parameters", "The object that configures the controller."),
		age)
	NetworkPolicy = layoutOf(func(p *networkingv1.NetworkPolicy, _ time.Time) cells {
		return cells{selectorText(&p.Spec.PodSelector)}
	},
		name, text("Pod-Selector", "The pods that it applies to."), age)
	ServiceCIDR = layoutOf(func(c *networkingv1.ServiceCIDR, _ time.Time) cells { return cells{commas(c.Spec.CIDRs)} },
		name, text("CIDRs", "The ranges that services' addresses come from."), age)
	IPAddress = layoutOf(ipAddressCells, name, text("ParentRef", "The object that has the address."))
)

// firstFew joins up to limit items, and says how many more there are.
func firstFew(items []string, limit int, separator string) string {
	if len(items) <= limit {
		return strings.Join(items, separator)
	}
	return fmt.Sprintf("%s + %d more...", strings.Join(items[:limit], separator), len(items)-limit)
}

func serviceCells(s *corev1.Service, _ time.Time) cells {
	ports := each(s.Spec.Ports, func(p corev1.ServicePort) string {
		if p.NodePort > 0 {
			return fmt.Sprintf("%d:%d/%s", p.Port, p.NodePort, p.Protocol)
		}
		return fmt.Sprintf("%d/%s", p.Port, p.Protocol)
	})
	return cells{string(s.Spec.Type), cmp.Or(s.Spec.ClusterIP, none), externalAddresses(s), cmp.Or(commas(ports), none), labelsText(s.Spec.Selector)}
}

func externalAddresses(s *corev1.Service) string {
	switch s.Spec.Type {
	case corev1.ServiceTypeClusterIP, corev1.ServiceTypeNodePort:
		return cmp.Or(commas(s.Spec.ExternalIPs), none)
	case corev1.ServiceTypeLoadBalancer:
		balancers := each(s.Status.LoadBalancer.Ingress, func(i corev1.LoadBalancerIngress) string { return cmp.Or(i.IP, i.Hostname) })
		return cmp.Or(commas(append(distinct(balancers), s.Spec.ExternalIPs...)), "<pending>")
	case corev1.ServiceTypeExternalName:
		return s.Spec.ExternalName
	}
	return unknown
}

//nolint:staticcheck // Endpoints is deprecated, and still served.
func endpointsCells(e *corev1.Endpoints, _ time.Time) cells {
	if len(e.Subsets) == 0 {
		return cells{none}
	}
	var all []string
	for _, subset := range e.Subsets {
		ips := each(subset.Addresses, func(a corev1.EndpointAddress) string { return a.IP })
		if len(subset.Ports) == 0 {
			all = append(all, ips...)
		}
		for _, port := range subset.Ports {
			all = append(all, each(ips, func(ip string) string { return net.JoinHostPort(ip, fmt.Sprint(port.Port)) })...)
		}
	}
	return cells{firstFew(all, 3, ",")}
}

func endpointSliceCells(s *discoveryv1.EndpointSlice, _ time.Time) cells {
	ports := each(s.Ports, func(p discoveryv1.EndpointPort) string {
		if p.Port != nil {
			return fmt.Sprint(*p.Port)
		}
		return valueOr(p.Name, "*")
	})
	var addresses []string
	for _, endpoint := range s.Endpoints {
		addresses = append(addresses, endpoint.Addresses...)
	}
	return cells{string(s.AddressType), cmp.Or(firstFew(ports, 3, ","), unset), cmp.Or(firstFew(addresses, 3, ","), unset)}
}

func ingressCells(i *networkingv1.Ingress, _ time.Time) cells {
	addresses := each(i.Status.LoadBalancer.Ingress, func(b networkingv1.IngressLoadBalancerIngress) string { return cmp.Or(b.IP, b.Hostname) })
	ports := "80"
	if len(i.Spec.TLS) > 0 {
		ports = "80, 443"
	}
	return cells{valueOr(i.Spec.IngressClassName, none), ingressHosts(i.Spec.Rules), commas(distinct(addresses)), ports}
}

// ingressHosts shows three hosts. If any rule follows them, all other rules count as more, those
// without a host too.
func ingressHosts(rules []networkingv1.IngressRule) string {
	const shown = 3
	var hosts []string
	for _, rule := range rules {
		if len(hosts) == shown {
			return firstFew(append(hosts, make([]string, len(rules)-shown)...), shown, ",")
		}
		if rule.Host != "" {
			hosts = append(hosts, rule.Host)
		}
	}
	return cmp.Or(commas(hosts), "*")
}

func ingressClassCells(c *networkingv1.IngressClass, _ time.Time) cells {
	parameters := none
	if p := c.Spec.Parameters; p != nil {
		parameters = joinPresent(".", p.Kind, valueOr(p.APIGroup, "")) + "/" + p.Name
	}
	return cells{c.Spec.Controller, parameters}
}

func ipAddressCells(a *networkingv1.IPAddress, _ time.Time) cells {
	p := a.Spec.ParentRef
	if p == nil {
		return cells{none}
	}
	return cells{joinPresent("/", strings.ToLower(joinPresent(".", p.Resource, p.Group)), p.Namespace, p.Name)}
}

func joinPresent(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}
