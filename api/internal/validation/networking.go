package validation

import (
	"strings"

	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/api/validation/path"
	"k8s.io/apimachinery/pkg/util/intstr"
	syntax "k8s.io/apimachinery/pkg/util/validation"
	netutils "k8s.io/utils/net"
)

const ingressClassAnnotation = "kubernetes.io/ingress.class"

func ingress(root place, in, old *networkingv1.Ingress) {
	p, spec := root.in("spec"), &in.Spec
	if len(spec.Rules) == 0 && spec.DefaultBackend == nil {
		p.invalid(spec.Rules, "either `defaultBackend` or `rules` must be specified")
	}
	if spec.DefaultBackend != nil {
		backend(p.in("defaultBackend"), spec.DefaultBackend)
	}
	for i, rule := range spec.Rules {
		ingressRule(p.in("rules").at(i), rule)
	}
	for i, tls := range spec.TLS {
		for j, name := range tls.Hosts {
			host(p.in("tls").at(i).in("hosts").at(j), name)
		}
		subdomainIfSet(p.in("tls").at(i).in("secretName"), tls.SecretName)
	}
	if spec.IngressClassName == nil {
		return
	}
	p.in("ingressClassName").subdomain(*spec.IngressClassName)
	if class, ok := in.Annotations[ingressClassAnnotation]; ok && old == nil && class != *spec.IngressClassName {
		root.in("annotations").in(ingressClassAnnotation).invalid(class, "must match `ingressClassName` when both are specified")
	}
}

func host(p place, name string) {
	if strings.Contains(name, "*") {
		explain(p, name, syntax.IsWildcardDNS1123Subdomain(name))
	} else {
		p.subdomain(name)
	}
}

func ingressRule(p place, rule networkingv1.IngressRule) {
	if netutils.ParseIPSloppy(rule.Host) != nil {
		p.in("host").invalid(rule.Host, "must be a DNS name, not an IP address")
	}
	if rule.Host != "" {
		host(p.in("host"), rule.Host)
	}
	if rule.HTTP == nil {
		return
	}
	list := p.in("http").in("paths")
	if len(rule.HTTP.Paths) == 0 {
		list.required("")
	}
	for i, route := range rule.HTTP.Paths {
		at := list.at(i)
		if route.PathType == nil {
			at.in("pathType").required("pathType must be specified")
			continue
		}
		oneOf(at.in("pathType"), *route.PathType, "Exact", "ImplementationSpecific", "Prefix")
		routePath(at.in("path"), route.Path, *route.PathType == networkingv1.PathTypeExact || *route.PathType == networkingv1.PathTypePrefix)
		backend(at.in("backend"), &route.Backend)
	}
}

func routePath(p place, route string, literal bool) {
	if (literal || route != "") && !strings.HasPrefix(route, "/") {
		p.invalid(route, "must be an absolute path")
	}
	if !literal {
		return
	}
	for _, sequence := range [...]string{"//", "/./", "/../", "%2f", "%2F"} {
		if strings.Contains(route, sequence) {
			p.invalid(route, "must not contain '"+sequence+"'")
		}
	}
	for _, suffix := range [...]string{"/..", "/."} {
		if strings.HasSuffix(route, suffix) {
			p.invalid(route, "cannot end with '"+suffix+"'")
		}
	}
}

func backend(p place, b *networkingv1.IngressBackend) {
	switch {
	case b.Resource != nil && b.Service != nil:
		p.invalid("", "cannot set both resource and service backends")
	case b.Resource != nil:
		subdomainIfSet(p.in("resource").in("apiGroup"), orZero(b.Resource.APIGroup))
		pathSegment(p.in("resource").in("kind"), b.Resource.Kind)
		pathSegment(p.in("resource").in("name"), b.Resource.Name)
	case b.Service == nil:
		p.invalid("", "resource or service backend is required")
	default:
		at := p.in("service")
		if at.in("name").present(b.Service.Name) {
			explain(at.in("name"), b.Service.Name, syntax.IsDNS1035Label(b.Service.Name))
		}
		switch port := b.Service.Port; {
		case port.Name != "" && port.Number != 0:
			p.invalid("", "cannot set both port name & port number")
		case port.Name != "":
			at.in("port").in("name").portName(port.Name)
		case port.Number != 0:
			at.in("port").in("number").portNumber(port.Number)
		default:
			p.required("port name or number is required")
		}
	}
}

func pathSegment(p place, name string) {
	if p.present(name) {
		explain(p, name, path.IsValidPathSegmentName(name))
	}
}

func networkPolicy(root place, policy, _ *networkingv1.NetworkPolicy) {
	p, spec := root.in("spec"), &policy.Spec
	p.in("podSelector").selector(&spec.PodSelector)
	for i, rule := range spec.Ingress {
		policyPorts(p.in("ingress").at(i).in("ports"), rule.Ports)
		peers(p.in("ingress").at(i).in("from"), rule.From)
	}
	for i, rule := range spec.Egress {
		policyPorts(p.in("egress").at(i).in("ports"), rule.Ports)
		peers(p.in("egress").at(i).in("to"), rule.To)
	}
	if len(spec.PolicyTypes) > 2 {
		p.in("policyTypes").invalid(spec.PolicyTypes, "may not specify more than two policyTypes")
		return
	}
	for i, direction := range spec.PolicyTypes {
		oneOf(p.in("policyTypes").at(i), direction, networkingv1.PolicyTypeIngress, networkingv1.PolicyTypeEgress)
	}
}

func policyPorts(list place, ports []networkingv1.NetworkPolicyPort) {
	for i, port := range ports {
		p, end := list.at(i), list.at(i).in("endPort")
		oneOfIfSet(p.in("protocol"), port.Protocol, "TCP", "UDP", "SCTP")
		if port.Port != nil {
			p.in("port").port(*port.Port)
		}
		switch {
		case port.EndPort == nil:
		case port.Port == nil:
			end.invalid(*port.EndPort, "may not be specified when `port` is not specified")
		case port.Port.Type == intstr.String:
			end.invalid(*port.EndPort, "may not be specified when `port` is non-numeric")
		case *port.EndPort < port.Port.IntVal:
			end.invalid(port.Port.IntVal, "must be greater than or equal to `port`")
		default:
			end.portNumber(*port.EndPort)
		}
	}
}

func peers(list place, all []networkingv1.NetworkPolicyPeer) {
	for i, peer := range all {
		p := list.at(i)
		p.in("podSelector").selector(peer.PodSelector)
		p.in("namespaceSelector").selector(peer.NamespaceSelector)
		selected := peer.PodSelector != nil || peer.NamespaceSelector != nil
		if peer.IPBlock == nil {
			if !selected {
				p.required("must specify a peer")
			}
			continue
		}
		ipBlock(p.in("ipBlock"), peer.IPBlock)
		if selected {
			p.forbidden("may not specify both ipBlock and another peer")
		}
	}
}

func ipBlock(p place, block *networkingv1.IPBlock) {
	if !p.in("cidr").present(block.CIDR) {
		return
	}
	_, whole, err := netutils.ParseCIDRSloppy(block.CIDR)
	if err != nil {
		p.in("cidr").cidr(block.CIDR)
		return
	}
	wholeBits, _ := whole.Mask.Size()
	for i, except := range block.Except {
		_, part, err := netutils.ParseCIDRSloppy(except)
		if err != nil {
			p.in("except").at(i).cidr(except)
		} else if bits, _ := part.Mask.Size(); !whole.Contains(part.IP) || bits <= wholeBits {
			p.in("except").at(i).invalid(except, "must be a strict subset of `cidr`")
		}
	}
}
