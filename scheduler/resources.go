package scheduler

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	helpers "k8s.io/component-helpers/resource"

	"github.com/kubetick/kubetick/internal/object/pods"
)

// maxAmount, which is 4 Pi, keeps sums and percentages far from overflow.
const maxAmount = 1 << 52

// standIns are what a container that asks for nothing weighs in a node's score.
var standIns = corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("100m"), corev1.ResourceMemory: resource.MustParse("200Mi")}

// A pair is thousandths of a CPU and bytes of memory.
type pair struct{ cpu, memory int64 }

func (p *pair) add(other pair, n int64) {
	p.cpu += n * other.cpu
	p.memory += n * other.memory
}

func pairOf(list corev1.ResourceList) pair {
	return pair{amountOf(list, corev1.ResourceCPU), amountOf(list, corev1.ResourceMemory)}
}

func amountOf(list corev1.ResourceList, name corev1.ResourceName) int64 {
	q, scale, most := list[name], resource.Scale(0), float64(maxAmount)
	if name == corev1.ResourceCPU {
		scale, most = resource.Milli, most/1000
	}
	if q.AsApproximateFloat64() > most {
		return maxAmount
	}
	return q.ScaledValue(scale)
}

// An amount is so much of a resource other than CPU and memory.
type amount struct {
	name  corev1.ResourceName
	value int64
}

// A demand is what a pod takes from its node.
type demand struct {
	requested pair
	scored    pair     // With stand-ins.
	others    []amount // By name.
	ports     []port
}

func demandOf(pod *corev1.Pod) demand {
	list := pods.Requests(pod)
	d := demand{requested: pairOf(list), ports: hostPorts(&pod.Spec)}
	for name := range list {
		if value := amountOf(list, name); value > 0 && name != corev1.ResourceCPU && name != corev1.ResourceMemory {
			d.others = append(d.others, amount{name, value})
		}
	}
	slices.SortFunc(d.others, func(a, b amount) int { return cmp.Compare(a.name, b.name) })
	d.scored = pairOf(helpers.PodRequests(pod, helpers.PodResourcesOptions{Reuse: list, UseStatusResources: pods.Resizing(pod), NonMissingContainerRequests: standIns}))
	return d
}

// A port is a host port. The empty address is every address.
type port struct {
	address  string
	protocol corev1.Protocol
	number   int32
}

func hostPorts(spec *corev1.PodSpec) (ports []port) {
	collect := func(c *corev1.Container) {
		for _, p := range c.Ports {
			if p.HostIP == "0.0.0.0" {
				p.HostIP = ""
			}
			if p.HostPort > 0 {
				ports = append(ports, port{p.HostIP, cmp.Or(p.Protocol, corev1.ProtocolTCP), p.HostPort})
			}
		}
	}
	for i := range spec.InitContainers {
		if pods.Sidecar(&spec.InitContainers[i]) {
			collect(&spec.InitContainers[i])
		}
	}
	for i := range spec.Containers {
		collect(&spec.Containers[i])
	}
	return ports
}

func clash(wanted, taken []port) bool {
	for _, a := range wanted {
		for _, b := range taken {
			if a.number == b.number && a.protocol == b.protocol && (a.address == b.address || a.address == "" || b.address == "") {
				return true
			}
		}
	}
	return false
}
