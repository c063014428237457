package pods

import (
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// Listener returns the position of the container that gets a port's requests, counting the init containers first. That is the one that
// declares the port, or else the first regular one that declares none, or else the first that has the number in a probe, its command or its environment.
// If there is no such container, nothing listens. The port 0 stands for the pod's main work, which is its default container's.
func Listener(pod *corev1.Pod, port int32) (position int, listens bool) {
	inits, mains := pod.Spec.InitContainers, pod.Spec.Containers
	if port == 0 {
		main := pod.Annotations["kubectl.kubernetes.io/default-container"]
		return len(inits) + max(0, first(mains, func(c *corev1.Container) bool { return c.Name == main })), true
	}
	declares := func(c *corev1.Container) bool {
		return slices.ContainsFunc(c.Ports, func(declared corev1.ContainerPort) bool { return declared.ContainerPort == port })
	}
	at := first(mains, declares)
	if sidecar := first(inits, func(c *corev1.Container) bool { return Sidecar(c) && declares(c) }); at < 0 && sidecar >= 0 {
		return sidecar, true
	}
	if at < 0 {
		at = first(mains, func(c *corev1.Container) bool { return len(c.Ports) == 0 })
	}
	if at < 0 {
		at = first(mains, func(c *corev1.Container) bool { return mentions(c, port) })
	}
	return len(inits) + max(at, 0), at >= 0
}

// first is slices.IndexFunc without a copy of each container.
func first(containers []corev1.Container, holds func(*corev1.Container) bool) int {
	for i := range containers {
		if holds(&containers[i]) {
			return i
		}
	}
	return -1
}

func mentions(c *corev1.Container, port int32) bool {
	for _, probe := range [...]*corev1.Probe{c.ReadinessProbe, c.LivenessProbe, c.StartupProbe} {
		if probe != nil && (probe.HTTPGet != nil && probe.HTTPGet.Port.IntVal == port ||
			probe.TCPSocket != nil && probe.TCPSocket.Port.IntVal == port || probe.GRPC != nil && probe.GRPC.Port == port) {
			return true
		}
	}
	holdsNumber := func(text string) bool {
		return slices.Contains(strings.FieldsFunc(text, func(r rune) bool { return r < '0' || r > '9' }), strconv.Itoa(int(port)))
	}
	return slices.ContainsFunc(slices.Concat(c.Command, c.Args), holdsNumber) || slices.ContainsFunc(c.Env, func(v corev1.EnvVar) bool { return holdsNumber(v.Value) })
}
