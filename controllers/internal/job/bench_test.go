package job_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	batchv1 "k8s.io/api/batch/v1"

	"github.com/kubetick/kubetick"
)

// BenchmarkJob runs a Job to its end at parallelism 50, from a cluster that exists.
func BenchmarkJob(b *testing.B) {
	for _, mode := range []batchv1.CompletionMode{batchv1.NonIndexedCompletion, batchv1.IndexedCompletion} {
		for _, completions := range []int32{1000, 10_000, 100_000} {
			b.Run(fmt.Sprintf("%s/completions=%d", mode, completions), func(b *testing.B) {
				manifest := job("work", fmt.Sprintf("completionMode: %s, completions: %d, parallelism: 50", mode, completions), "")
				b.ReportAllocs()
				for b.Loop() {
					b.StopTimer()
					c, err := kubetick.New()
					require.NoError(b, err)
					b.StartTimer()
					require.NoError(b, c.ApplyYAML([]byte(manifest)))
					require.NoError(b, c.Advance(24*time.Hour))
					work, err := kubetick.Get[batchv1.Job](c, "work")
					require.NoError(b, err)
					require.Equal(b, completions, work.Status.Succeeded)
				}
			})
		}
	}
}
