package pods

import (
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// Listener returns the position of the container that gets a port's requests, counting the init containers first.
// That is the one that declares the port, or else the first regular one that declares any, or else the first regular one.
//
// Nothing listens if each regular container declares other ports, and none has the number in its probes, command or environment. The port 0 stands for any.
func Listener(pod *corev1.Pod, port int32) (position int, listens bool) {
	inits, mains := pod.Spec.InitContainers, pod.Spec.Containers
	declares := func(c *corev1.Container) bool {
		return slices.ContainsFunc(c.Ports, func(declared corev1.ContainerPort) bool { return declared.ContainerPort == port })
	}
	position, listens = -1, port == 0
	for i := range mains {
		if declares(&mains[i]) {
			return len(inits) + i, true
		}
		if len(mains[i].Ports) == 0 {
			listens = true
		} else if position < 0 {
			position = i
		}
	}
	for i := range inits {
		if Sidecar(&inits[i]) && declares(&inits[i]) {
			return i, true
		}
	}
	return len(inits) + max(position, 0), listens || slices.ContainsFunc(mains, func(c corev1.Container) bool { return mentions(&c, port) })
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
