//nolint:staticcheck // Endpoints are deprecated, and still written.
package endpoints_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/testing/simtest"
)

const plain = "selector: {app: web}, ports: [{port: 80}]"

func service(name, spec string) string {
	return fmt.Sprintf("{apiVersion: v1, kind: Service, metadata: {name: %s}, spec: {%s}}", name, spec)
}

// pod returns a pod with the label app=web.
func pod(name string, w simtest.Workload) string {
	w.Kind, w.Name = "Pod", "web"
	return strings.Replace(w.YAML(), "name: web", "name: "+name, 1)
}

func web(replicas int) string {
	return simtest.Workload{Name: "web", Spec: fmt.Sprint("replicas: ", replicas)}.YAML()
}

func slicesOf(t testing.TB, s *simtest.Sim, name string) []*discoveryv1.EndpointSlice {
	found, err := kubetick.List[discoveryv1.EndpointSlice](s.Cluster, kubetick.Labels(discoveryv1.LabelServiceName+"="+name))
	require.NoError(t, err)
	return found
}

// sliced describes each endpoint of a Service's slices, in order.
func sliced(t testing.TB, s *simtest.Sim, name string) (lines []string) {
	for _, slice := range slicesOf(t, s, name) {
		for _, e := range slice.Endpoints {
			line := ptr.Deref(e.TargetRef, corev1.ObjectReference{Name: e.Addresses[0]}).Name
			for _, port := range slice.Ports {
				line += fmt.Sprint(":", *port.Port)
			}
			for i, condition := range []*bool{e.Conditions.Ready, e.Conditions.Serving, e.Conditions.Terminating} {
				if ptr.Deref(condition, false) {
					line += []string{" ready", " serving", " terminating"}[i]
				}
			}
			lines = append(lines, line)
		}
	}
	slices.Sort(lines)
	return lines
}

// listed describes each address of a Service's Endpoints, in order.
func listed(s *simtest.Sim, name string) (lines []string) {
	for _, subset := range simtest.Get[corev1.Endpoints](s, name).Subsets {
		for i, address := range slices.Concat(subset.Addresses, subset.NotReadyAddresses) {
			line := address.TargetRef.Name
			for _, port := range subset.Ports {
				line += fmt.Sprint(":", port.Port)
			}
			if i < len(subset.Addresses) {
				line += " ready"
			}
			lines = append(lines, line)
		}
	}
	slices.Sort(lines)
	return lines
}

func sliceSizes(t *testing.T, s *simtest.Sim) (sizes []int) {
	for _, slice := range slicesOf(t, s, "web") {
		sizes = append(sizes, len(slice.Endpoints))
	}
	slices.Sort(sizes)
	return sizes
}

func TestFollowsReadinessAndTerminationAsRecorded(t *testing.T) {
	s := simtest.New(t)
	s.Load(service("web", plain), service("eager", plain+", publishNotReadyAddresses: true"), pod("failing", simtest.Workload{}),
		pod("warming", simtest.Workload{Annotations: "kubetick.io/ready-after: never"}), pod("leaving", simtest.Workload{Annotations: "kubetick.io/stop-after: 14s"}),
		pod("unbound", simtest.Workload{Pod: "nodeSelector: {disk: absent}"}), pod("finished", simtest.Workload{Pod: "restartPolicy: Never"}))
	s.Pass(7)
	require.Equal(t, []string{"failing:80 ready serving", "leaving:80 ready serving", "warming:80"}, sliced(t, s, "web"))
	s.Do(s.Annotate("pod/warming", "kubetick.io/ready-after=0s"))
	s.Do(s.Annotate("pod/failing", "kubetick.io/ready-after=never"))
	s.Do(s.Delete("pod/leaving"))
	s.Pass(8)
	require.Equal(t, []string{"failing:80", "leaving:80 serving terminating", "warming:80 ready serving"}, sliced(t, s, "web"))
	require.Equal(t, []string{"failing:80", "warming:80 ready"}, listed(s, "web"))
	require.Equal(t, []string{"failing:80 ready", "leaving:80 ready serving terminating", "warming:80 ready serving"}, sliced(t, s, "eager"))
	require.Equal(t, []string{"failing:80 ready", "leaving:80 ready", "warming:80 ready"}, listed(s, "eager"))
	s.Do(s.Label("pod/failing", "app-"))
	s.Pass(14)
	require.Equal(t, []string{"warming:80 ready serving"}, sliced(t, s, "web"))
	s.Do(s.Delete("service/web"))
	s.Do(s.Delete("service/eager"))
	require.Empty(t, s.All("endpointslices,endpoints"))
}

func TestThePlaceholderBecomesTheFirstSlice(t *testing.T) {
	s := simtest.New(t)
	s.Load(service("web", plain+", clusterIP: None"))
	s.Do(s.Label("service/web", "team=shop"))
	placeholder := slicesOf(t, s, "web")[0]
	require.Empty(t, placeholder.Ports)
	require.Equal(t, "Service", placeholder.OwnerReferences[0].Kind)
	require.Equal(t, map[string]string{"team": "shop", corev1.IsHeadlessService: "", discoveryv1.LabelServiceName: "web",
		discoveryv1.LabelManagedBy: "endpointslice-controller.k8s.io"}, placeholder.Labels)
	require.Equal(t, map[string]string{"team": "shop", corev1.IsHeadlessService: "", "endpoints.kubernetes.io/managed-by": "endpoint-controller"},
		simtest.Get[corev1.Endpoints](s, "web").Labels)
	for _, replicas := range []int{2, 0} {
		s.Load(web(replicas))
		s.Pass(2)
		require.Equal(t, []int{replicas}, sliceSizes(t, s))
		require.Len(t, simtest.Get[discoveryv1.EndpointSlice](s, placeholder.Name).Ports, replicas/2)
	}
}

func TestNamedPortsSplitSlicesAndSubsets(t *testing.T) {
	s := simtest.New(t)
	s.Load(service("web", "selector: {app: web}, ports: [{name: a, port: 80, targetPort: http}, {name: b, port: 90}]"),
		pod("old", simtest.Workload{Container: "ports: [{name: http, containerPort: 8080}]"}),
		pod("new", simtest.Workload{Pod: "initContainers: [{name: proxy, image: proxy, restartPolicy: Always, ports: [{name: http, containerPort: 9090}]}]"}),
		pod("udp", simtest.Workload{Container: "ports: [{name: http, containerPort: 53, protocol: UDP}]"}))
	s.Pass(5)
	require.Equal(t, []string{"new:9090:90 ready serving", "old:8080:90 ready serving", "udp:90 ready serving"}, sliced(t, s, "web"))
	require.Equal(t, []string{"new:90 ready", "new:9090 ready", "old:8080 ready", "old:90 ready", "udp:90 ready"}, listed(s, "web"))
}

func TestHostnamesAndZones(t *testing.T) {
	s := simtest.New(t, kubetick.WithNodeGroups(kubetick.Nodes{Count: 1, Zone: "a"}))
	s.Load(service("web", plain), service("other", plain), pod("one", simtest.Workload{Pod: "hostname: first, subdomain: web"}))
	s.Pass(2)
	endpoint := func(name string) discoveryv1.Endpoint { return slicesOf(t, s, name)[0].Endpoints[0] }
	require.Equal(t, []string{"first", "node-1", "a"}, []string{*endpoint("web").Hostname, *endpoint("web").NodeName, *endpoint("web").Zone})
	require.Nil(t, endpoint("other").Hostname)
	s.Do(s.Label("node/node-1", corev1.LabelTopologyZone+"=b"))
	require.Equal(t, "a", *endpoint("web").Zone, "a node's change wakes no Service")
	s.Load(pod("two", simtest.Workload{}))
	s.Pass(2)
	require.Equal(t, "b", *endpoint("web").Zone)
}

func TestSlicesHoldAHundredAndAPodChangesOne(t *testing.T) {
	s := simtest.New(t, kubetick.WithNodes(5))
	s.Load(service("web", plain), web(250))
	s.Pass(2)
	require.Equal(t, []int{50, 100, 100}, sliceSizes(t, s))
	s.Do(s.Scale("deployment/web", 260))
	s.Pass(2)
	require.Equal(t, []int{60, 100, 100}, sliceSizes(t, s))
	s.Do(s.Scale("deployment/web", 310))
	s.Pass(2)
	require.Equal(t, []int{50, 60, 100, 100}, sliceSizes(t, s), "one new slice is preferred to two writes")

	before := slicesOf(t, s, "web")
	s.Do(s.Annotate("pod/"+s.Pods("app=web")[0].Name, "kubetick.io/ready-after=never"))
	written := 0
	for i, slice := range slicesOf(t, s, "web") {
		written += int(slice.Generation - before[i].Generation)
	}
	require.Equal(t, 1, written)
}

// By Kubernetes' rule new endpoints fill whole slices, and the rest go into the fullest that takes them all. No recording is this large.
func TestSlicePacking(t *testing.T) {
	s := simtest.New(t, kubetick.WithNodes(4))
	s.Load(service("web", plain))
	for _, step := range []struct {
		replicas int
		want     []int
	}{
		{60, []int{60}},
		{110, []int{50, 60}},
		{140, []int{50, 90}},
		{150, []int{50, 100}},
		{280, []int{80, 100, 100}},
	} {
		s.Load(web(step.replicas))
		s.Pass(2)
		require.Equal(t, step.want, sliceSizes(t, s))
	}
}

// The same rule puts a slice that is written anyway first. Each row has one endpoint join slices of 50 and 60.
func TestWhichSliceTakesAnEndpoint(t *testing.T) {
	for name, c := range map[string]struct {
		meanwhile func(s *simtest.Sim) error
		want      []int
	}{
		"the fullest, when all are read afresh": {func(s *simtest.Sim) error { return s.Annotate("service/web", "touched=yes") }, []int{50, 61}},
		"the one that loses a pod":              {func(s *simtest.Sim) error { return s.Delete("pod/" + s.Pods("pod-template-hash")[109].Name) }, []int{50, 60}},
	} {
		s := simtest.New(t)
		s.Load(service("web", plain), simtest.Workload{Kind: "Pod", Name: "guest"}.YAML())
		for _, replicas := range []int{60, 110} {
			s.Load(web(replicas))
			s.Pass(2)
		}
		require.NoError(t, c.meanwhile(s))
		s.Do(s.Label("pod/guest", "app=web"))
		require.Equal(t, c.want, sliceSizes(t, s), name)
	}
}

func TestEndpointsAreCutAtAThousandReadyFirst(t *testing.T) {
	s := simtest.New(t, kubetick.WithNodes(10))
	s.Load(service("web", plain), pod("unready", simtest.Workload{Annotations: "kubetick.io/ready-after: never"}))
	s.Pass(2)
	for _, c := range []struct{ replicas, ready, unready int }{{1005, 1000, 0}, {1000, 1000, 0}, {999, 999, 1}} {
		s.Load(web(c.replicas))
		s.Pass(2)
		endpoints := simtest.Get[corev1.Endpoints](s, "web")
		require.Len(t, endpoints.Subsets[0].Addresses, c.ready)
		require.Len(t, endpoints.Subsets[0].NotReadyAddresses, c.unready)
		require.Equal(t, c.unready == 0, endpoints.Annotations[corev1.EndpointsOverCapacity] == "truncated")
		require.Len(t, sliced(t, s, "web"), c.replicas+1)
		for _, address := range endpoints.Subsets[0].Addresses {
			require.Equal(t, address.IP, simtest.Get[corev1.Pod](s, address.TargetRef.Name).Status.PodIP)
		}
	}
}

func TestRepairs(t *testing.T) {
	s := simtest.New(t)
	s.Load(service("web", plain), pod("a", simtest.Workload{}))
	s.Pass(2)
	for _, patch := range []string{
		`{endpoints: null}`, `{endpoints: [{addresses: [192.0.2.1]}]}`, `{ports: [{port: 81}]}`, `{metadata: {labels: {extra: x}}}`, `{metadata: {ownerReferences: null}}`,
	} {
		s.Do(s.Patch("endpointslice/"+slicesOf(t, s, "web")[0].Name, patch))
		require.Equal(t, []string{"a:80 ready serving"}, sliced(t, s, "web"), patch)
		require.Len(t, slicesOf(t, s, "web")[0].Labels, 2)
	}
	s.Do(s.Delete("endpointslice/" + slicesOf(t, s, "web")[0].Name))
	s.Do(s.Delete("endpoints/web"))
	require.Equal(t, []string{"a:80 ready serving"}, sliced(t, s, "web"))
	require.Equal(t, []string{"a:80 ready"}, listed(s, "web"))

	s.Do(s.Patch("endpoints/web", `{subsets: null}`))
	require.Empty(t, listed(s, "web"), "as recorded in service-shapes")
	s.Load(pod("b", simtest.Workload{}))
	s.Pass(2)
	require.Equal(t, []string{"a:80 ready", "b:80 ready"}, listed(s, "web"))
}

func TestMirrorsEndpointsOfAServiceWithNoSelector(t *testing.T) {
	s := simtest.New(t)
	s.Load(`{apiVersion: v1, kind: Endpoints, metadata: {name: web}, subsets: [{addresses: [{ip: 192.0.2.1}, {ip: "2001:db8::1"}], notReadyAddresses: [{ip: 192.0.2.2}], ports: [{port: 9376}]}]}`)
	require.Empty(t, slicesOf(t, s, "web"))
	s.Load(service("web", "ports: [{port: 80}]"))
	mirrored := []string{"192.0.2.1:9376 ready", "192.0.2.2:9376", "2001:db8::1:9376 ready"}
	require.Equal(t, mirrored, sliced(t, s, "web"))
	require.Len(t, slicesOf(t, s, "web"), 2)
	s.Do(s.Delete("endpointslice/" + slicesOf(t, s, "web")[0].Name))
	require.Equal(t, mirrored, sliced(t, s, "web"))
	s.Do(s.Label("endpoints/web", discoveryv1.LabelSkipMirror+"=true"))
	require.Empty(t, slicesOf(t, s, "web"))
	s.Do(s.Label("endpoints/web", discoveryv1.LabelSkipMirror+"-"))
	require.Equal(t, mirrored, sliced(t, s, "web"))
	s.Load(service("web", plain))
	require.Equal(t, []int{0}, sliceSizes(t, s))
}

func TestANamespaceWithServicesCanBeDeleted(t *testing.T) {
	s := simtest.New(t)
	s.Load(`{apiVersion: v1, kind: Namespace, metadata: {name: shop}}`)
	s.Do(s.In("shop").ApplyYAML([]byte(service("web", plain) + "\n---\n" + web(2))))
	s.Pass(2)
	s.Do(s.Delete("namespace/shop"))
	s.Pass(60)
	require.Empty(t, s.All("endpointslices,endpoints"))
	require.Len(t, s.All("namespaces"), 4)
}
