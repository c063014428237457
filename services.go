package kubetick

import (
	"errors"
	"fmt"
	"maps"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/internal/state/handle"
	"github.com/kubetick/kubetick/internal/traffic/network"
)

// What a failed [Cluster.Resolve], [Cluster.Request] or [Cluster.RequestNodePort] wraps.
var (
	// ErrNoSuchHost means that a name has no record. A headless Service has none until a pod is ready.
	ErrNoSuchHost = network.ErrNoSuchHost
	// ErrNoSuchPort means that the Service or the node does not have the port.
	ErrNoSuchPort = network.ErrNoSuchPort
	// ErrNoEndpoints means that the Service has no pod that could answer.
	ErrNoEndpoints = network.ErrNoEndpoints
	// ErrNoAnswer means that the request went to a pod or a node that is dead, to a program that does not answer, or out of the cluster.
	ErrNoAnswer = network.ErrNoAnswer
)

// A Host is what a DNS name resolves to.
type Host struct {
	// Name is the full name, such as web.default.svc.cluster.local.
	Name string
	// Alias is the name that an ExternalName Service stands for.
	Alias string
	// Addresses is empty only for an alias outside the cluster.
	Addresses []string
}

// Resolve looks up a name as a pod in the cluster's namespace would: "web", "web.shop",
// "db-0.db" or a full name. A headless Service gives the addresses of its ready pods.
func (c *Cluster) Resolve(name string) (host Host, err error) {
	err = c.reading(func() error {
		record, err := network.Resolve(c.server.Store(), c.namespace, name)
		host = Host{record.Name, record.Alias, record.Addresses}
		return err
	})
	return host, err
}

// A Reply says who answered a request.
type Reply struct {
	// Namespace, Pod and Labels are empty for an endpoint that is not a pod.
	Namespace, Pod string
	Labels         map[string]string
	Node, Address  string
	Port           int32
}

// Request sends a pretend request to an address such as "web:80", "web.shop:http" or
// "db-0.db:5432". The port may be left out if the Service has only one.
//
// The seed decides which pod answers. A request takes no time and changes no object.
func (c *Cluster) Request(address string) (Reply, error) {
	if strings.Contains(address, "/") {
		return Reply{}, fmt.Errorf("%q is not HOST:PORT, such as web:80", address)
	}
	return c.request(address, func(proxy *network.Proxy) (network.Backend, error) { return proxy.Request(c.namespace, address) })
}

// RequestNodePort is [Cluster.Request] from outside the cluster, to a port of a node.
func (c *Cluster) RequestNodePort(node string, port int32) (Reply, error) {
	node = strings.TrimPrefix(node, "node/")
	return c.request(fmt.Sprintf("%s:%d", node, port), func(proxy *network.Proxy) (network.Backend, error) { return proxy.RequestNodePort(node, port) })
}

func (c *Cluster) request(address string, send func(*network.Proxy) (network.Backend, error)) (reply Reply, err error) {
	err = c.reading(func() error {
		proxy, running := c.runner.Loop(network.Loop.Name).(*network.Proxy)
		if !running {
			return errors.New("the proxy loop is switched off")
		}
		backend, err := send(proxy)
		if backend.Pod != nil {
			err = c.answer(backend.Pod, backend.Port)
		}
		if err != nil {
			return fmt.Errorf("request to %s: %w", address, err)
		}
		reply = Reply{Node: ptr.Deref(backend.NodeName, ""), Address: backend.Addresses[0], Port: backend.Port}
		if pod := backend.Pod; pod != nil {
			reply.Namespace, reply.Pod, reply.Labels = pod.Namespace, pod.Name, maps.Clone(pod.Labels)
		}
		return nil
	})
	return reply, err
}

// answer fails if the program behind a pod's port does not answer.
func (c *Cluster) answer(pod *corev1.Pod, port int32) error {
	container, listens := pods.Listener(pod, port)
	if !listens {
		return fmt.Errorf("%w from pod %s, whose containers have other ports than %d", ErrNoAnswer, pod.Name, port)
	}
	entry, _ := c.server.Store().Find(api.Pods.Collection, pod.Namespace, pod.Name)
	if kubelet := handle.Of(c.runner).Kubelet; kubelet != nil && !kubelet.TruthOf(entry).Answers[container].Covers(c.server.Now()) {
		return fmt.Errorf("%w from pod %s, whose program is starting, hung or over", ErrNoAnswer, pod.Name)
	}
	return nil
}
