package system_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/testing/simtest"
)

func serviceYAML(name, spec string) string {
	return fmt.Sprintf("{apiVersion: v1, kind: Service, metadata: {name: %s}, spec: {%s}}", name, spec)
}

// servedShop has four web pods on two of its three nodes, and a database pod behind a headless Service.
func servedShop(t *testing.T, options ...kubetick.Option) *simtest.Sim {
	s := simtest.New(t, append(options, kubetick.WithNodeGroups(kubetick.Nodes{Count: 2, Labels: map[string]string{"role": "web"}}, kubetick.Nodes{Count: 1}))...)
	s.Load(
		simtest.Workload{Name: "web", Spec: "replicas: 4", Annotations: "kubetick.io/stop-after: 10s", Pod: "nodeSelector: {role: web}",
			Container: "ports: [{name: http, containerPort: 8080}]"}.YAML(),
		simtest.Workload{Kind: "Pod", Name: "db", Pod: "hostname: db-0, subdomain: db"}.YAML(),
		serviceYAML("web", "type: NodePort, selector: {app: web}, ports: [{name: http, port: 80, targetPort: http, nodePort: 30080}]"),
		serviceYAML("db", "clusterIP: None, selector: {app: db}, ports: [{port: 5432}]"),
		serviceYAML("all", "clusterIP: None, selector: {app: web}"),
		serviceYAML("outside", "type: ExternalName, externalName: db.example.com"),
		serviceYAML("inside", "type: ExternalName, externalName: web.default.svc.cluster.local"),
		serviceYAML("circle", "type: ExternalName, externalName: circle.default.svc.cluster.local"))
	s.Pass(2)
	return s
}

func answers(t *testing.T, c *kubetick.Cluster, address string, requests int) (pods []string) {
	for range requests {
		reply, err := c.Request(address)
		require.NoError(t, err)
		pods = append(pods, reply.Pod)
	}
	return pods
}

func tally(pods []string) map[string]int {
	counts := map[string]int{}
	for _, pod := range pods {
		counts[pod]++
	}
	return counts
}

func TestResolve(t *testing.T) {
	const domain = ".default.svc.cluster.local"
	s := servedShop(t)
	web, db := []string{simtest.Get[corev1.Service](s, "web").Spec.ClusterIP}, []string{simtest.Get[corev1.Pod](s, "db").Status.PodIP}
	for name, want := range map[string]kubetick.Host{
		"web":                  {Name: "web" + domain, Addresses: web},
		"WEB.default":          {Name: "web" + domain, Addresses: web},
		"web.default.svc":      {Name: "web" + domain, Addresses: web},
		"web" + domain + ".":   {Name: "web" + domain, Addresses: web},
		"db":                   {Name: "db" + domain, Addresses: db},
		"db-0.db":              {Name: "db-0.db" + domain, Addresses: db},
		"outside":              {Name: "outside" + domain, Alias: "db.example.com"},
		"inside":               {Name: "inside" + domain, Alias: "web" + domain, Addresses: web},
		"10-1-2-3.default.pod": {Name: "10-1-2-3.default.pod.cluster.local", Addresses: []string{"10.1.2.3"}},
	} {
		host, err := s.Resolve(name)
		require.NoError(t, err, name)
		require.Equal(t, want, host, name)
	}
	all, err := s.Resolve("all")
	require.NoError(t, err)
	require.Len(t, all.Addresses, 4)

	s.Do(s.Annotate("pod/db", "kubetick.io/ready-after=never"))
	for _, name := range []string{"", ".", "nothing", "web.", "web.kube-system", ".web", "db", "db-0.db", "x.y.web", "circle", "example.com"} {
		_, err := s.Resolve(name)
		require.ErrorIs(t, err, kubetick.ErrNoSuchHost, name)
	}
	_, err = s.In("kube-system").Resolve("web")
	require.ErrorIs(t, err, kubetick.ErrNoSuchHost)
}

func TestRequestsSpreadOverReadyPods(t *testing.T) {
	s := servedShop(t)
	unready := s.Pods("app=web")[0].Name
	require.Len(t, tally(answers(t, s.Cluster, "web", 100)), 4)
	s.Do(s.Annotate("pod/"+unready, "kubetick.io/ready-after=never"))
	for _, address := range []string{"web:80", "web.default:http", "inside", "all:8080", simtest.Get[corev1.Service](s, "web").Spec.ClusterIP + ":80"} {
		counts := tally(answers(t, s.Cluster, address, 900))
		require.NotContains(t, counts, unready)
		for _, n := range counts {
			require.InDelta(t, 300, n, 60, address)
		}
	}
	reply, err := s.Request("db-0.db")
	require.NoError(t, err)
	db := simtest.Get[corev1.Pod](s, "db")
	require.Equal(t, kubetick.Reply{Namespace: "default", Pod: "db", Labels: db.Labels, Node: db.Spec.NodeName, Address: db.Status.PodIP, Port: 5432}, reply)
}

func TestRequestsRepeatAndChangeNothing(t *testing.T) {
	asked, quiet := servedShop(t), servedShop(t)
	first := answers(t, asked.Cluster, "web", 20)
	require.Equal(t, first, answers(t, servedShop(t).Cluster, "web", 20))
	fork, err := asked.Fork()
	require.NoError(t, err)
	second := answers(t, asked.Cluster, "web", 20)
	require.NotEqual(t, first, second)
	require.Equal(t, second, answers(t, fork, "web", 20))
	_, err = asked.RequestNodePort("node-1", 30080)
	require.NoError(t, err)
	for _, s := range []*simtest.Sim{asked, quiet} {
		s.Do(s.Scale("deployment/web", 6))
		s.Pass(2)
	}
	require.Equal(t, quiet.All("all,endpointslices,events"), asked.All("all,endpointslices,events"))
}

func TestTerminatingPodsServeOnlyWhenNoneIsReady(t *testing.T) {
	s := servedShop(t)
	s.Do(s.Scale("deployment/web", 1))
	require.Len(t, tally(answers(t, s.Cluster, "web", 100)), 1)
	s.Do(s.Scale("deployment/web", 0))
	require.Len(t, tally(answers(t, s.Cluster, "web", 100)), 4)
	s.Pass(10)
	_, err := s.Request("web:80")
	require.ErrorIs(t, err, kubetick.ErrNoEndpoints)
	require.EqualError(t, err, "request to web:80: no endpoints available for service default/web")
}

func TestSessionAffinityLastsForItsTimeout(t *testing.T) {
	s := servedShop(t)
	s.Do(s.Patch("service/web", `{spec: {sessionAffinity: ClientIP, sessionAffinityConfig: {clientIP: {timeoutSeconds: 60}}}}`))
	distinct := func(pause int) int {
		var pods []string
		for range 20 {
			pods = append(pods, answers(t, s.Cluster, "web", 1)...)
			s.Pass(pause)
		}
		return len(tally(pods))
	}
	require.Equal(t, 1, distinct(59))
	require.Greater(t, distinct(60), 1)
}

func TestNodePorts(t *testing.T) {
	s := servedShop(t)
	reply, err := s.RequestNodePort("node-3", 30080)
	require.NoError(t, err)
	require.EqualValues(t, 8080, reply.Port)
	s.Do(s.Patch("service/web", `{spec: {externalTrafficPolicy: Local}}`))
	for range 20 {
		reply, err = s.RequestNodePort("node-2", 30080)
		require.NoError(t, err)
		require.Equal(t, "node-2", reply.Node)
	}
	_, err = s.RequestNodePort("node-3", 30080)
	require.ErrorIs(t, err, kubetick.ErrNoEndpoints)
	_, err = s.RequestNodePort("node-3", 30081)
	require.ErrorIs(t, err, kubetick.ErrNoSuchPort)
	_, err = s.RequestNodePort("node-9", 30080)
	require.ErrorIs(t, err, kubetick.ErrNoSuchHost)
}

func TestFailedRequests(t *testing.T) {
	s := servedShop(t)
	s.Do(s.Annotate("node/"+simtest.Get[corev1.Pod](s, "db").Spec.NodeName, "kubetick.io/down=true"))
	for address, want := range map[string]error{
		"nothing:80": kubetick.ErrNoSuchHost, "192.0.2.1:80": kubetick.ErrNoSuchHost, "web:81": kubetick.ErrNoSuchPort, "all": kubetick.ErrNoSuchPort,
		"kubernetes": kubetick.ErrNoEndpoints, "outside:80": kubetick.ErrNoAnswer, "db": kubetick.ErrNoAnswer,
	} {
		_, err := s.Request(address)
		require.ErrorIs(t, err, want, address)
	}
	_, err := servedShop(t, kubetick.WithoutLoops("proxy")).Request("web")
	require.ErrorContains(t, err, "switched off")
}
