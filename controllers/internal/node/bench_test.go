package node_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick"
)

const podsPerNode = 20

// eachSize runs an event on a fork of a three-zone cluster, and reports the time for each pod that was in zone a.
func eachSize(b *testing.B, manifest string, event func(*kubetick.Cluster, int) error) {
	for _, nodes := range []int{50, 500, 5000} {
		b.Run(fmt.Sprintf("nodes=%d/pods=%d", nodes, nodes*podsPerNode), func(b *testing.B) {
			lost := nodes / 3
			c, err := kubetick.New(kubetick.WithNodeGroups(
				kubetick.Nodes{Count: lost, Zone: "a"}, kubetick.Nodes{Count: lost, Zone: "b"}, kubetick.Nodes{Count: nodes - 2*lost, Zone: "c"}))
			require.NoError(b, err)
			require.NoError(b, c.ApplyYAML([]byte(web(nodes*podsPerNode)+"\n---\n"+manifest)))
			require.NoError(b, c.Advance(time.Minute))
			moved := podsInZoneA(b, c)
			for b.Loop() {
				fork, err := c.Fork()
				require.NoError(b, err)
				require.NoError(b, event(fork, lost))
				status, err := fork.RolloutStatus("deploy/web")
				require.NoError(b, err)
				require.True(b, status.Done, status)
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*moved), "µs/moved-pod")
		})
	}
}

// podsInZoneA uses no field selector, which would build the index of pods by node before the timing starts.
func podsInZoneA(b *testing.B, c *kubetick.Cluster) (count int) {
	nodes, err := c.List("nodes", kubetick.Labels(kubetick.InZone("a")))
	require.NoError(b, err)
	inZone := map[string]bool{}
	for _, node := range nodes {
		inZone[node.GetName()] = true
	}
	pods, err := kubetick.List[corev1.Pod](c)
	require.NoError(b, err)
	for _, pod := range pods {
		if inZone[pod.Spec.NodeName] {
			count++
		}
	}
	return count
}

func BenchmarkLoseAThirdOfTheNodes(b *testing.B) {
	eachSize(b, "", func(c *kubetick.Cluster, lost int) error {
		require.NoError(b, c.FailNodes(kubetick.InZone("a")))
		return c.Advance(6*time.Minute + time.Duration(lost)*10*time.Second)
	})
}

func BenchmarkDrainAThirdOfTheNodes(b *testing.B) {
	eachSize(b, budget("web", "maxUnavailable: 10"), func(c *kubetick.Cluster, lost int) error {
		require.NoError(b, c.Drain(kubetick.InZone("a"), kubetick.DrainAtOnce(lost)))
		require.NoError(b, c.AwaitDrain(kubetick.InZone("a"), 24*time.Hour))
		return c.Advance(time.Minute)
	})
}
