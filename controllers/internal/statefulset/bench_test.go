package statefulset_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/testing/simtest"
)

// bySize times one change to a set with a claim for each pod, on a node for every fifty.
// Before and after it the set has all its replicas (1) or none (0).
func bySize(b *testing.B, before, after int, change func(s *simtest.Sim, replicas int32) error) {
	for _, n := range []int{1_000, 10_000} {
		b.Run(fmt.Sprint("replicas=", n), func(b *testing.B) {
			b.ReportAllocs()
			for range b.N {
				b.StopTimer()
				s := simtest.New(b, kubetick.WithNodes(n/50))
				s.Load(manifest(workload{Spec: fmt.Sprintf("replicas: %d, %s", n*before, claimEach)}))
				s.Do(s.Advance(24 * time.Hour))
				b.StartTimer()
				s.Do(change(s, int32(n)))
				s.Do(s.Advance(24 * time.Hour))
				b.StopTimer()
				left := n * after
				require.Equal(b, counts{left, left, left, left, left}, status(s))
				s.Close()
			}
		})
	}
}

func BenchmarkStartInOrder(b *testing.B) {
	bySize(b, 0, 1, func(s *simtest.Sim, replicas int32) error { return s.Scale(db, replicas) })
}

func BenchmarkRollingUpdate(b *testing.B) {
	bySize(b, 1, 1, func(s *simtest.Sim, _ int32) error { return s.SetImage(db, "app=db:v2") })
}

func BenchmarkScaleDown(b *testing.B) {
	bySize(b, 1, 0, func(s *simtest.Sim, _ int32) error { return s.Scale(db, 0) })
}
