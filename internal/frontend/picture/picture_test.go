package picture_test

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/frontend/picture"
	"github.com/kubetick/kubetick/internal/testing/simtest"
)

func written(t testing.TB, p picture.Page) string {
	t.Helper()
	var out bytes.Buffer
	require.NoError(t, picture.Write(&out, p))
	return out.String()
}

func pageOf(r *picture.Recording) picture.Page {
	return picture.Page{Variants: []picture.Variant{{Recording: r}}}
}

func inZones(t testing.TB, nodesEach int) *simtest.Sim {
	var groups []kubetick.Nodes
	for _, zone := range []string{"a", "b", "c"} {
		groups = append(groups, kubetick.Nodes{Count: nodesEach, Zone: zone})
	}
	return simtest.New(t, kubetick.WithNodeGroups(groups...))
}

// zoneFailure rolls a Deployment from 60 s on in two forks at once. One loses zone c at 75 s, and has a node cordoned.
func zoneFailure(t testing.TB, nodesEach, replicas int) picture.Page {
	s := inZones(t, nodesEach)
	past := picture.Record(s.Cluster)
	s.Load(simtest.Workload{Name: "web", Spec: fmt.Sprint("replicas: ", replicas), Annotations: "kubetick.io/ready-after: 10s, kubetick.io/stop-after: 5s"}.YAML())
	require.NoError(t, s.Advance(time.Minute))
	require.NoError(t, s.SetImage("deployment/web", "app=web:v2"))
	past.Mark("set image web:v2")

	page := picture.Page{Title: "Losing a zone", Table: [][]string{{"measure", "calm", "outage"}, {"zones lost", "0", "1"}}}
	var running sync.WaitGroup
	for _, name := range []string{"calm", "outage"} {
		fork, err := s.Fork()
		require.NoError(t, err)
		r := past.Fork(fork)
		page.Variants = append(page.Variants, picture.Variant{Name: name, Recording: r})
		running.Go(func() {
			assert.NoError(t, fork.Advance(15*time.Second))
			if name == "outage" {
				assert.NoError(t, fork.FailNodes(kubetick.InZone("c")))
				assert.NoError(t, fork.Cordon("node-1"))
				r.Mark("fail zone c")
			}
			assert.NoError(t, fork.Advance(time.Hour))
		})
	}
	running.Wait()
	return page
}

func TestTheSameRunGivesTheSameBytes(t *testing.T) {
	page := zoneFailure(t, 2, 12)
	first := written(t, page)
	assert.Equal(t, first, written(t, page), "writing changes nothing")
	assert.Equal(t, first, written(t, zoneFailure(t, 2, 12)))
}

func TestAForkRecordsWhatAnUnbrokenRunDoes(t *testing.T) {
	run := func(forkAfter int) string {
		s := simtest.New(t)
		c, r := s.Cluster, picture.Record(s.Cluster)
		s.Load(simtest.Workload{Name: "web", Spec: "replicas: 4"}.YAML())
		s.Pass(5)
		require.NoError(t, c.SetImage("deployment/web", "app=web:v2"))
		for step := range 12 {
			if step == forkAfter {
				fork, err := c.Fork()
				require.NoError(t, err)
				r = r.Fork(fork)
				require.NoError(t, c.Scale("deployment/web", 9), "the parent goes its own way")
				require.NoError(t, c.Advance(time.Minute))
				c = fork
			}
			_, err := c.Step()
			require.NoError(t, err)
		}
		require.NoError(t, c.Advance(time.Minute))
		return written(t, pageOf(r))
	}
	unbroken := run(-1)
	for step := range 12 {
		assert.True(t, unbroken == run(step), "forked after step %d", step)
	}
}

func TestAPageNeedsRecordings(t *testing.T) {
	var out strings.Builder
	assert.EqualError(t, picture.Write(&out, picture.Page{}), "a page needs at least one variant")
	assert.EqualError(t, picture.Write(&out, picture.Page{Variants: []picture.Variant{{Name: "a"}}}), `variant "a" has no recording`)
	assert.Empty(t, out.String())
}

func BenchmarkWrite(b *testing.B) {
	for _, replicas := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(replicas, " pods"), func(b *testing.B) {
			page := zoneFailure(b, replicas/150, replicas)
			page.Variants = page.Variants[1:]
			b.ReportAllocs()
			for b.Loop() {
				require.NoError(b, picture.Write(io.Discard, page))
			}
			b.ReportMetric(float64(len(written(b, page))), "bytes/page")
		})
	}
}
