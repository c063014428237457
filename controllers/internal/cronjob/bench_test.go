package cronjob_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	batchv1 "k8s.io/api/batch/v1"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/testing/simtest"
)

// runFor advances a new cluster with some every-minute CronJobs, and requires that their last run succeeded.
func runFor(b *testing.B, cronJobs int, span time.Duration) *kubetick.Cluster {
	b.StopTimer()
	c, err := kubetick.New(kubetick.WithNodes(1 + cronJobs/100))
	require.NoError(b, err)
	var manifests []string
	for i := range cronJobs {
		manifests = append(manifests, cronJob(fmt.Sprint("report-", i), everyMinute, ""))
	}
	require.NoError(b, c.ApplyYAML([]byte(strings.Join(manifests, "\n---\n"))))
	b.StartTimer()
	require.NoError(b, c.Advance(span+30*time.Second))
	last, err := kubetick.Get[batchv1.CronJob](c, fmt.Sprint("report-", cronJobs-1))
	require.NoError(b, err)
	require.WithinDuration(b, c.Now(), last.Status.LastSuccessfulTime.Time, 30*time.Second)
	return c
}

// BenchmarkEveryMinute also reports the memory that is live at the end.
func BenchmarkEveryMinute(b *testing.B) {
	for _, days := range []int{3, 30, 365} {
		b.Run(fmt.Sprint("days=", days), func(b *testing.B) {
			b.ReportAllocs()
			var c *kubetick.Cluster
			for b.Loop() {
				c = runFor(b, 1, time.Duration(days)*24*time.Hour)
			}
			b.ReportMetric(simtest.LiveHeap()/(1<<20), "live-MiB")
			c.Close()
		})
	}
}

func BenchmarkTenMinutes(b *testing.B) {
	for _, cronJobs := range []int{100, 1000} {
		b.Run(fmt.Sprint("cronjobs=", cronJobs), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				runFor(b, cronJobs, 10*time.Minute)
			}
		})
	}
}
