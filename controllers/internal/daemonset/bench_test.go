package daemonset_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/testing/simtest"
)

// bySize times the work that prepare returns, which must leave an updated, available pod on every node.
func bySize(b *testing.B, prepare func(b *testing.B, nodes int) (*simtest.Sim, func())) {
	for _, nodes := range []int{500, 5_000} {
		b.Run(fmt.Sprint("nodes=", nodes), func(b *testing.B) {
			b.ReportAllocs()
			for range b.N {
				b.StopTimer()
				s, work := prepare(b, nodes)
				b.StartTimer()
				work()
				b.StopTimer()
				require.Equal(b, counts{nodes, nodes, nodes, nodes, nodes, 0}, status(s))
				s.Close()
			}
		})
	}
}

func rolling(spec string) func(*testing.B, int) (*simtest.Sim, func()) {
	return func(b *testing.B, nodes int) (*simtest.Sim, func()) {
		s := start(b, nodes, workload{Spec: spec})
		return s, func() {
			s.Do(s.SetImage(agent, "app=agent:v2"))
			s.Do(s.Advance(24 * time.Hour))
		}
	}
}

func BenchmarkRollOneAtATime(b *testing.B) { bySize(b, rolling("")) }

func BenchmarkSurgeOneAtATime(b *testing.B) {
	bySize(b, rolling("updateStrategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}"))
}

func BenchmarkAddNodesOneByOne(b *testing.B) {
	bySize(b, func(b *testing.B, nodes int) (*simtest.Sim, func()) {
		s := start(b, 0, workload{})
		return s, func() {
			for range nodes {
				addNode(s, kubetick.Nodes{})
				s.Do(s.Tick())
			}
		}
	})
}
