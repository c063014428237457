package autoscaler_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/testing/simtest"
)

const day = 24 * time.Hour

// fleet returns Deployments that have rested at their size for an hour, each with an autoscaler.
func fleet(b *testing.B, deployments, replicas int) *simtest.Sim {
	s := simtest.New(b, kubetick.WithNodeGroups(kubetick.Nodes{Count: deployments*replicas/25 + 1, CPU: "16"}))
	for i := range deployments {
		w := web(replicas)
		w.Name = fmt.Sprint("web-", i)
		s.Load(w.YAML(), hpa(w.Name, cpu50, "maxReplicas: 100000"))
		s.Do(s.SetLoad("deployment/"+w.Name, "cpu", kubetick.Constant(fmt.Sprint(50*replicas, "m"))))
	}
	s.Pass(3600)
	require.Len(b, s.All("pods"), deployments*replicas)
	return s
}

func BenchmarkIdleYear(b *testing.B) {
	for _, autoscalers := range []int{10, 100} {
		b.Run(fmt.Sprintf("autoscalers=%d/pods=%d", autoscalers, 100*autoscalers), func(b *testing.B) {
			s := fleet(b, autoscalers, 100)
			for b.Loop() { // A clock ends in 2262, so each year runs on a fork, whose cost is included.
				fork, err := s.Fork()
				require.NoError(b, err)
				require.NoError(b, fork.Advance(365*day))
			}
		})
	}
}

// The load triples by noon and falls back by midnight, so each of the 5,760 passes runs.
func BenchmarkDayOfLoad(b *testing.B) {
	for _, size := range [][2]int{{1, 10}, {1, 100}, {1, 1000}, {1, 10000}, {10, 10}, {100, 10}} {
		b.Run(fmt.Sprintf("autoscalers=%d/replicas=%d", size[0], size[1]), func(b *testing.B) {
			s := fleet(b, size[0], size[1])
			curve := kubetick.Ramps(kubetick.At(0, fmt.Sprint(50*size[1], "m")), kubetick.At(day/2, fmt.Sprint(150*size[1], "m"))).Every(day)
			for i := range size[0] {
				s.Do(s.SetLoad(fmt.Sprint("deployment/web-", i), "cpu", curve))
			}
			for b.Loop() {
				require.NoError(b, s.Advance(day))
			}
		})
	}
}
