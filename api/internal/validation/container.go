package validation

import (
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	syntax "k8s.io/apimachinery/pkg/util/validation"
)

// A podScope is what the containers of one pod may refer to.
type podScope struct {
	spec  *corev1.PodSpec
	isPod bool
	// volumes holds the valid volumes, and blockVolumes those of them that can be devices.
	volumes, blockVolumes set[string]
	claims                set[string]
}

func hasContainer(spec *corev1.PodSpec, name string) bool {
	for _, list := range [...][]corev1.Container{spec.Containers, spec.InitContainers} {
		for i := range list {
			if list[i].Name == name {
				return true
			}
		}
	}
	return false
}

func (s *podScope) checkContainers(p place) {
	spec := s.spec
	if len(spec.Containers) == 0 {
		p.in("containers").required("")
	}
	var names set[string]
	for i := range spec.Containers {
		c, at := &spec.Containers[i], p.in("containers").at(i)
		s.checkContainer(at, c)
		if names.repeats(c.Name) {
			at.in("name").duplicate(c.Name)
		}
		s.checkHandlers(at, c)
	}
	var taken set[hostPort]
	for i := range spec.Containers {
		hostPorts(p.in("containers").at(i), &spec.Containers[i], &taken)
	}
	for i := range spec.InitContainers {
		c, at := &spec.InitContainers[i], p.in("initContainers").at(i)
		s.checkContainer(at, c)
		if names.repeats(c.Name) {
			at.in("name").duplicate(c.Name)
		}
		// Init containers run one at a time, so each has the host's ports to itself.
		hostPorts(at, c, &set[hostPort]{})
		if is(c.RestartPolicy, corev1.ContainerRestartPolicyAlways) {
			s.checkHandlers(at, c)
		} else {
			noHandlers(at, c)
		}
	}
	for i := range spec.EphemeralContainers {
		s.checkEphemeral(p.in("ephemeralContainers").at(i), &spec.EphemeralContainers[i], &names)
	}
}

func (s *podScope) checkContainer(p place, c *corev1.Container) {
	if p.in("name").present(c.Name) {
		p.in("name").dnsLabel(c.Name)
	}
	if p.in("image").present(c.Image) && s.isPod && strings.TrimSpace(c.Image) != c.Image {
		p.in("image").invalid(c.Image, "must not have leading or trailing whitespace")
	}
	requiredOneOf(p.in("terminationMessagePolicy"), c.TerminationMessagePolicy,
		corev1.TerminationMessageReadFile, corev1.TerminationMessageFallbackToLogsOnError)
	containerPorts(p.in("ports"), c.Ports)
	env(p.in("env"), c.Env)
	envFrom(p.in("envFrom"), c.EnvFrom)
	s.checkMounts(p.in("volumeMounts"), c)
	s.checkDevices(p.in("volumeDevices"), c)
	requiredOneOf(p.in("imagePullPolicy"), c.ImagePullPolicy, corev1.PullAlways, corev1.PullIfNotPresent, corev1.PullNever)
	s.checkResources(p.in("resources"), &c.Resources, containerResourceName)
	resizePolicy(p.in("resizePolicy"), c.ResizePolicy, s.spec.RestartPolicy)
	containerSecurity(p.in("securityContext"), c.SecurityContext, s.spec)
}

func containerPorts(list place, ports []corev1.ContainerPort) {
	var names set[string]
	for i, port := range ports {
		p := list.at(i)
		if port.Name != "" {
			before := p.complaints()
			if p.in("name").portName(port.Name); p.complaints() == before && names.repeats(port.Name) {
				p.in("name").duplicate(port.Name)
			}
		}
		if port.ContainerPort == 0 {
			p.in("containerPort").required("")
		} else {
			p.in("containerPort").portNumber(port.ContainerPort)
		}
		if port.HostPort != 0 {
			p.in("hostPort").portNumber(port.HostPort)
		}
		p.in("protocol").protocol(port.Protocol)
	}
}

type hostPort struct {
	protocol corev1.Protocol
	ip       string
	number   int32
}

func hostPorts(p place, c *corev1.Container, taken *set[hostPort]) {
	for i, port := range c.Ports {
		if port.HostPort != 0 && taken.repeats(hostPort{port.Protocol, port.HostIP, port.HostPort}) {
			p.in("ports").at(i).in("hostPort").duplicate(fmt.Sprintf("%s/%s/%d", port.Protocol, port.HostIP, port.HostPort))
		}
	}
}

func resizePolicy(p place, policies []corev1.ContainerResizePolicy, restart corev1.RestartPolicy) {
	var seen set[corev1.ResourceName]
	for i, policy := range policies {
		if seen.repeats(policy.ResourceName) {
			p.at(i).duplicate(policy.ResourceName)
		}
		requiredOneOf(p, policy.ResourceName, corev1.ResourceCPU, corev1.ResourceMemory)
		requiredOneOf(p, policy.RestartPolicy, corev1.NotRequired, corev1.RestartContainer)
		if restart == corev1.RestartPolicyNever && policy.RestartPolicy != corev1.NotRequired {
			p.invalid(policy.RestartPolicy, "must be 'NotRequired' when `restartPolicy` is 'Never'")
		}
	}
}

func noHandlers(p place, c *corev1.Container) {
	const detail = "may not be set for init containers without restartPolicy=Always"
	forbidSet(p, detail, []optional{
		{"lifecycle", c.Lifecycle != nil}, {"livenessProbe", c.LivenessProbe != nil},
		{"readinessProbe", c.ReadinessProbe != nil}, {"startupProbe", c.StartupProbe != nil},
	})
}

// An optional is a field by name, and whether it is set.
type optional struct {
	name  string
	isSet bool
}

func forbidSet(p place, detail string, fields []optional) {
	for _, f := range fields {
		if f.isSet {
			p.in(f.name).forbidden(detail)
		}
	}
}

func (s *podScope) checkHandlers(p place, c *corev1.Container) {
	if c.Lifecycle != nil {
		s.checkHook(p.in("lifecycle").in("postStart"), c.Lifecycle.PostStart)
		s.checkHook(p.in("lifecycle").in("preStop"), c.Lifecycle.PreStop)
	}
	killingProbe(p.in("livenessProbe"), c.LivenessProbe)
	if ready, at := c.ReadinessProbe, p.in("readinessProbe"); ready != nil {
		probe(at, ready)
		if ready.TerminationGracePeriodSeconds != nil {
			at.in("terminationGracePeriodSeconds").invalid(ready.TerminationGracePeriodSeconds, "must not be set for readinessProbes")
		}
	}
	killingProbe(p.in("startupProbe"), c.StartupProbe)
}

func killingProbe(p place, pr *corev1.Probe) {
	if pr == nil {
		return
	}
	probe(p, pr)
	if pr.SuccessThreshold != 1 {
		p.in("successThreshold").invalid(pr.SuccessThreshold, "must be 1")
	}
}

func probe(p place, pr *corev1.Probe) {
	handler := actions(p, pr.Exec, pr.HTTPGet, pr.TCPSocket)
	if handler.takes("grpc", pr.GRPC != nil) {
		p.in("grpc").in("port").portNumber(pr.GRPC.Port)
	}
	if !handler.made {
		p.required("must specify a handler type")
	}
	nonNegative(p.in("initialDelaySeconds"), pr.InitialDelaySeconds)
	nonNegative(p.in("timeoutSeconds"), pr.TimeoutSeconds)
	nonNegative(p.in("periodSeconds"), pr.PeriodSeconds)
	nonNegative(p.in("successThreshold"), pr.SuccessThreshold)
	nonNegative(p.in("failureThreshold"), pr.FailureThreshold)
	if grace := pr.TerminationGracePeriodSeconds; grace != nil && *grace <= 0 {
		p.in("terminationGracePeriodSeconds").invalid(*grace, "must be greater than 0")
	}
}

func (s *podScope) checkHook(p place, hook *corev1.LifecycleHandler) {
	if hook == nil {
		return
	}
	handler := actions(p, hook.Exec, hook.HTTPGet, hook.TCPSocket)
	if handler.takes("sleep", hook.Sleep != nil) {
		if seconds, grace := hook.Sleep.Seconds, orZero(s.spec.TerminationGracePeriodSeconds); seconds < 0 || seconds > grace {
			p.in("sleep").invalid(seconds, fmt.Sprintf("must be non-negative and less than terminationGracePeriodSeconds (%d)", grace))
		}
	}
	if !handler.made {
		p.required("must specify a handler type")
	}
}

// actions checks the kinds of handler that probes and hooks have in common.
func actions(p place, exec *corev1.ExecAction, get *corev1.HTTPGetAction, socket *corev1.TCPSocketAction) choice {
	handler := choice{place: p, tooMany: "may not specify more than 1 handler type"}
	if handler.takes("exec", exec != nil) && len(exec.Command) == 0 {
		p.in("exec").in("command").required("")
	}
	if at := p.in("httpGet"); handler.takes("httpGet", get != nil) {
		at.in("port").port(get.Port)
		oneOf(at.in("scheme"), get.Scheme, corev1.URISchemeHTTP, corev1.URISchemeHTTPS)
		for _, header := range get.HTTPHeaders {
			explain(at.in("httpHeaders"), header.Name, syntax.IsHTTPHeaderName(header.Name))
		}
	}
	if handler.takes("tcpSocket", socket != nil) {
		p.in("tcpSocket").in("port").port(socket.Port)
	}
	return handler
}
