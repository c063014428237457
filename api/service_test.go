package api_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/store"
)

func serviceWith(name, spec string) string {
	return "{apiVersion: v1, kind: Service, metadata: {name: " + name + "}, spec: {" + spec + "}}"
}

func serviceSpec(entry store.Entry) corev1.ServiceSpec { return entry.Object.(*corev1.Service).Spec }

func TestAddressesAreHeldUntilReleased(t *testing.T) {
	b := newBench(t)
	assert.Equal(t, "10.96.0.1", serviceSpec(b.must(b.Get(api.Services, "default", "kubernetes"))).ClusterIP)
	const chosen = "type: NodePort, clusterIP: 10.96.0.10, ports: [{port: 80, nodePort: 30007}]"
	b.must(b.Create(b.parse(serviceWith("dry", chosen)), api.Options{DryRun: true}))
	first := b.create(serviceWith("first", chosen))
	for spec, message := range map[string]string{
		"clusterIP: 10.96.0.10, ports: [{port: 80}]":           "provided IP is already allocated",
		"clusterIP: 10.97.0.10, ports: [{port: 80}]":           "does not match the current range",
		"type: NodePort, ports: [{port: 80, nodePort: 30007}]": "provided port is already allocated",
		"type: NodePort, ports: [{port: 80, nodePort: 80}]":    "30000-32767",
	} {
		_, err := b.Create(b.parse(serviceWith("second", spec)), api.Options{})
		assert.ErrorContains(t, err, message)
	}
	kept := b.must(b.Update(first.ID, b.parse(serviceWith("first", "type: NodePort, ports: [{port: 80}]")), api.Options{}))
	assert.Equal(t, serviceSpec(first), serviceSpec(kept))
	_, err := b.merge(first, "m", `{"spec":{"clusterIP":"9.9.9.9"}}`)
	assert.ErrorContains(t, err, "may not change once set")
	b.must(b.merge(first, "m", `{"spec":{"type":"ExternalName","externalName":"a.invalid"}}`))
	b.create(serviceWith("second", chosen))
}

func TestEveryNodePortIsGivenOnceAndLowOnesLast(t *testing.T) {
	b, ports, ips := newBench(t), map[int32]bool{}, map[string]bool{}
	const total, dynamic, spec = 2768, 2682, "type: NodePort, ports: [{port: 80}]"
	for i := range total {
		given := serviceSpec(b.create(serviceWith(fmt.Sprint("s", i), spec)))
		require.Equal(t, i < dynamic, given.Ports[0].NodePort >= 30086)
		ports[given.Ports[0].NodePort], ips[given.ClusterIP] = true, true
	}
	assert.Equal(t, []int{total, total}, []int{len(ports), len(ips)})
	_, err := b.Create(b.parse(serviceWith("extra", spec)), api.Options{})
	assert.ErrorContains(t, err, "range is full")
}
