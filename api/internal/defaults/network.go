package defaults

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"
)

// Service gives a Service its defaults.
func Service(s *corev1.Service) {
	spec := &s.Spec
	fill(&spec.Type, corev1.ServiceTypeClusterIP)
	fill(&spec.SessionAffinity, corev1.ServiceAffinityNone)
	switch spec.SessionAffinity {
	case corev1.ServiceAffinityNone:
		drop(&spec.SessionAffinityConfig)
	case corev1.ServiceAffinityClientIP:
		point(&spec.SessionAffinityConfig, corev1.SessionAffinityConfig{})
		point(&spec.SessionAffinityConfig.ClientIP, corev1.ClientIPConfig{})
		point(&spec.SessionAffinityConfig.ClientIP.TimeoutSeconds, corev1.DefaultClientIPServiceAffinitySeconds)
	}
	for i := range spec.Ports {
		port := &spec.Ports[i]
		fill(&port.Protocol, corev1.ProtocolTCP)
		if port.TargetPort == intstr.FromString("") {
			port.TargetPort = intstr.IntOrString{}
		}
		fill(&port.TargetPort, intstr.FromInt32(port.Port))
	}
	if spec.Type == corev1.ServiceTypeExternalName {
		drop(&spec.InternalTrafficPolicy)
		return
	}
	point(&spec.InternalTrafficPolicy, corev1.ServiceInternalTrafficPolicyCluster)
	if isExposed(spec) {
		fill(&spec.ExternalTrafficPolicy, corev1.ServiceExternalTrafficPolicyCluster)
	}
	if spec.Type == corev1.ServiceTypeLoadBalancer {
		point(&spec.AllocateLoadBalancerNodePorts, true)
		for i := range s.Status.LoadBalancer.Ingress {
			if ingress := &s.Status.LoadBalancer.Ingress[i]; ingress.IP != "" {
				point(&ingress.IPMode, corev1.LoadBalancerIPModeVIP)
			}
		}
	}
	serviceAddresses(spec)
}

func serviceAddresses(spec *corev1.ServiceSpec) {
	if spec.ClusterIP != "" && len(spec.ClusterIPs) == 0 {
		spec.ClusterIPs = []string{spec.ClusterIP}
	}
	// With no address and no selector, nothing ties a Service to the cluster's one family.
	anyFamily := spec.ClusterIP == corev1.ClusterIPNone && len(spec.Selector) == 0
	if anyFamily {
		point(&spec.IPFamilyPolicy, corev1.IPFamilyPolicyRequireDualStack)
	}
	point(&spec.IPFamilyPolicy, corev1.IPFamilyPolicySingleStack)
	if len(spec.IPFamilies) == 0 {
		spec.IPFamilies = []corev1.IPFamily{corev1.IPv4Protocol}
	}
	if anyFamily && len(spec.IPFamilies) == 1 && *spec.IPFamilyPolicy != corev1.IPFamilyPolicySingleStack {
		other := corev1.IPv6Protocol
		if spec.IPFamilies[0] == other {
			other = corev1.IPv4Protocol
		}
		spec.IPFamilies = []corev1.IPFamily{spec.IPFamilies[0], other}
	}
}

// ServiceUpdate completes a Service that replaces old, after [Apply]. It keeps
// the allocated address and node ports that the update leaves out, and clears
// what the new type has no use for and the update did not touch.
func ServiceUpdate(s, old *corev1.Service) {
	spec, before := &s.Spec, &old.Spec
	if spec.Type != corev1.ServiceTypeExternalName {
		fill(&spec.ClusterIP, before.ClusterIP)
		// A client that knows only clusterIP leaves the list as it was, or out.
		if spec.ClusterIP != "" && (len(spec.ClusterIPs) == 0 || spec.ClusterIP != before.ClusterIP && slices.Equal(spec.ClusterIPs, before.ClusterIPs)) {
			spec.ClusterIPs = []string{spec.ClusterIP}
		}
	} else if before.Type != spec.Type {
		if spec.ClusterIP == "" || spec.ClusterIP == before.ClusterIP {
			spec.ClusterIP, spec.ClusterIPs = "", nil
		}
		spec.IPFamilies = nil
		dropUntouched(&spec.IPFamilyPolicy, before.IPFamilyPolicy)
	}
	if hasNodePorts(before) {
		carryNodePorts(spec, before.Ports)
	}
	if spec.Type == corev1.ServiceTypeLoadBalancer && spec.ExternalTrafficPolicy == corev1.ServiceExternalTrafficPolicyLocal {
		fill(&spec.HealthCheckNodePort, before.HealthCheckNodePort)
	} else if spec.HealthCheckNodePort == before.HealthCheckNodePort {
		spec.HealthCheckNodePort = 0
	}
	if spec.Type != corev1.ServiceTypeLoadBalancer {
		dropUntouched(&spec.AllocateLoadBalancerNodePorts, before.AllocateLoadBalancerNodePorts)
		dropUntouched(&spec.LoadBalancerClass, before.LoadBalancerClass)
	}
	if !isExposed(spec) && spec.ExternalTrafficPolicy == before.ExternalTrafficPolicy {
		spec.ExternalTrafficPolicy = ""
	}
}

func hasNodePorts(spec *corev1.ServiceSpec) bool {
	return spec.Type == corev1.ServiceTypeNodePort || spec.Type == corev1.ServiceTypeLoadBalancer
}

func isExposed(spec *corev1.ServiceSpec) bool {
	return hasNodePorts(spec) || spec.Type == corev1.ServiceTypeClusterIP && len(spec.ExternalIPs) > 0
}

func dropUntouched[T comparable](field **T, old *T) {
	if ptr.Equal(*field, old) {
		drop(field)
	}
}

// carryNodePorts gives each port the node port that one of its name had or,
// if the Service has lost its node ports, takes the old ones away.
func carryNodePorts(spec *corev1.ServiceSpec, old []corev1.ServicePort) {
	byName, had, asked := map[string]int32{}, map[int32]bool{}, map[int32]bool{}
	for _, port := range old {
		byName[port.Name], had[port.NodePort] = port.NodePort, true
	}
	for _, port := range spec.Ports {
		asked[port.NodePort] = true
	}
	ports := slices.Clone(spec.Ports)
	for i := range ports {
		if port := &ports[i]; !hasNodePorts(spec) && had[port.NodePort] {
			port.NodePort = 0
		} else if hasNodePorts(spec) && !asked[byName[port.Name]] {
			fill(&port.NodePort, byName[port.Name])
		}
	}
	if !slices.Equal(ports, spec.Ports) {
		spec.Ports = ports
	}
}

// Endpoints gives an Endpoints its defaults.
func Endpoints(e *corev1.Endpoints) { //nolint:staticcheck // Deprecated, and still served.
	for _, subset := range e.Subsets {
		for i := range subset.Ports {
			fill(&subset.Ports[i].Protocol, corev1.ProtocolTCP)
		}
	}
}

// EndpointSlice gives an EndpointSlice its defaults.
func EndpointSlice(s *discoveryv1.EndpointSlice) {
	for i := range s.Ports {
		point(&s.Ports[i].Name, "")
		point(&s.Ports[i].Protocol, corev1.ProtocolTCP)
	}
}

// NetworkPolicy gives a NetworkPolicy its defaults.
func NetworkPolicy(policy *networkingv1.NetworkPolicy) {
	spec := &policy.Spec
	for _, rule := range spec.Ingress {
		policyPorts(rule.Ports)
	}
	for _, rule := range spec.Egress {
		policyPorts(rule.Ports)
	}
	if len(spec.PolicyTypes) == 0 {
		spec.PolicyTypes = []networkingv1.PolicyType{networkingv1.PolicyTypeIngress}
		if len(spec.Egress) > 0 {
			spec.PolicyTypes = append(spec.PolicyTypes, networkingv1.PolicyTypeEgress)
		}
	}
}

func policyPorts(ports []networkingv1.NetworkPolicyPort) {
	for i := range ports {
		point(&ports[i].Protocol, corev1.ProtocolTCP)
	}
}

// IngressClass gives an IngressClass its defaults.
func IngressClass(c *networkingv1.IngressClass) {
	if c.Spec.Parameters != nil {
		point(&c.Spec.Parameters.Scope, networkingv1.IngressClassParametersReferenceScopeCluster)
	}
}
