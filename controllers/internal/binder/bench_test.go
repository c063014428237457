package binder_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/testing/simtest"
)

// BenchmarkStart times the whole cluster, from 1,500 applied Deployments to 150,000 ready pods on 5,000 nodes.
func BenchmarkStart(b *testing.B) {
	const deployments, replicas = 1_500, 100
	const constrained = `topologySpreadConstraints: [{maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: %[1]s}}}],
  affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: %[1]s}}}]}}`
	for _, tc := range []struct{ name, spec string }{{"unconstrained", "subdomain: %s"}, {"zone spread and host anti-affinity", constrained}} {
		b.Run(tc.name, func(b *testing.B) {
			for range b.N {
				b.StopTimer()
				s := simtest.New(b, kubetick.WithNodeGroups(
					kubetick.Nodes{Count: 1_667, Zone: "a"}, kubetick.Nodes{Count: 1_667, Zone: "b"}, kubetick.Nodes{Count: 1_666, Zone: "c"}))
				s.Do(nil)
				for i := range deployments {
					name := fmt.Sprint("web-", i)
					w := workload{Name: name, Spec: fmt.Sprint("replicas: ", replicas), Pod: fmt.Sprintf(tc.spec, name), Container: cpu("100m, memory: 128Mi")}
					require.NoError(b, s.ApplyYAML([]byte(w.YAML())))
				}
				b.StartTimer()
				require.NoError(b, s.Settle())
				require.NoError(b, s.Tick())
				b.StopTimer()
				waiting, err := s.List("pods", kubetick.Fields("status.phase!=Running"))
				require.NoError(b, err)
				require.Empty(b, waiting)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*deployments*replicas), "ns/pod")
		})
	}
}

// BenchmarkIdleYear shows that pods which fit nowhere cost nothing while time passes.
func BenchmarkIdleYear(b *testing.B) {
	s := simtest.New(b, kubetick.WithNodes(100))
	s.Load(workload{Kind: "ReplicaSet", Name: "huge", Spec: "replicas: 10000", Container: cpu("64")}.YAML())
	require.Equal(b, "none=10000", s.Placement("app=huge"))
	for b.Loop() {
		fork, err := s.Fork()
		require.NoError(b, err)
		require.NoError(b, fork.Advance(365*24*time.Hour))
	}
}
