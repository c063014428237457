package whatif_test

import (
	"context"
	"encoding/csv"
	"errors"
	"io"
	"math"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/testing/simtest"
	"github.com/kubetick/kubetick/whatif"
)

func text(t *testing.T, write func(io.Writer) error) string {
	t.Helper()
	var out strings.Builder
	require.NoError(t, write(&out))
	return out.String()
}

func pods(t *testing.T, c *kubetick.Cluster) string {
	t.Helper()
	table, err := c.Table("pods", kubetick.Wide())
	require.NoError(t, err)
	return table
}

// withVariants is a rollout at 1m and a failure at 1m3s, with futures that part at 30s.
func withVariants(t *testing.T) *whatif.Scenario {
	s := readScenario(t, "testdata/rollout.yaml")
	s.Variants = []whatif.Variant{
		{Name: "more", Actions: []whatif.Step{whatif.At(30*second, whatif.Scale{Target: web, Replicas: 15})}},
		{Name: "same"},
		{Name: "back", Actions: []whatif.Step{whatif.At(2*minute, whatif.RecoverNodes{Target: "node-1"})}},
	}
	return s
}

func TestVariantsShareOnePastAndDoNotTouchEachOther(t *testing.T) {
	s, calls := withVariants(t), 0
	s.Actions = append(s.Actions, whatif.At(10*second, whatif.Func("count", func(*kubetick.Cluster) error {
		calls++
		return nil
	})))
	all, err := s.Run(t.Context())
	require.NoError(t, err)
	assert.Equal(t, 1, calls)
	assert.Equal(t, []string{"WORKLOAD", "MEASURE", "more", "same", "back"}, all.Table()[0])
	for i, together := range all.Outcomes {
		alone, err := s.Run(t.Context(), whatif.Only(together.Variant))
		require.NoError(t, err)
		assert.Equal(t, together.Workloads, alone.Outcomes[0].Workloads)
		assert.Equal(t, pods(t, together.Cluster), pods(t, alone.Outcomes[0].Cluster))
		assert.NotEqual(t, together.Workloads, all.Outcomes[(i+1)%3].Workloads)
	}
}

func TestClusterAtGoesBack(t *testing.T) {
	s := withVariants(t)
	byHand := simtest.New(t)
	byHand.Do(byHand.ApplyFiles("testdata/web.yaml"))
	byHand.Pass(30)
	byHand.Do(byHand.Scale(web, 15))

	c, err := s.ClusterAt(t.Context(), "more", 30*second)
	require.NoError(t, err)
	assert.Equal(t, pods(t, byHand.Cluster), pods(t, c))

	require.NoError(t, c.Delete(web))
	earlier, err := s.ClusterAt(t.Context(), "more", 29*second)
	require.NoError(t, err)
	assert.Equal(t, 10, strings.Count(pods(t, earlier), "Running"))

	_, err = s.ClusterAt(t.Context(), "more", time.Hour)
	assert.EqualError(t, err, "cannot stop at 1h: the scenario lasts 10m")
	_, err = s.ClusterAt(t.Context(), "less", 0)
	assert.ErrorContains(t, err, `no variant named "less"`)
}

func TestExpectations(t *testing.T) {
	s := whatif.Scenario{Duration: 2 * minute, Actions: []whatif.Step{
		whatif.At(0, whatif.ApplyFiles("testdata/web.yaml")), whatif.At(minute, whatif.FailNodes{Target: "kubernetes.io/os=linux"}),
	}, Expect: []whatif.Expectation{
		{Target: "deploy/web", Measure: whatif.PeakPods, AtLeast: "10", AtMost: "10"},
		{Target: web, Measure: whatif.LowestAvailability, AtLeast: "1%"},
		{Target: web, Measure: whatif.RecoveryTime, AtMost: "1d"},
		{Target: web, Measure: whatif.RolloutTime, AtMost: "1d"},
	}}
	report, err := s.Run(t.Context())
	require.NoError(t, err)
	assert.False(t, report.Passed())
	out := text(t, report.WriteText)
	for _, want := range []string{
		"ok    deployment/web peakPods at least 10 at most 10: got 10\n", "FAIL  deployment/web lowestAvailability at least 1%: got 0% at 1m\n",
		"FAIL  deployment/web recoveryTime at most 1d: got >1m\n", "FAIL  deployment/web rolloutTime at most 1d: got none\n",
	} {
		assert.Contains(t, out, want)
	}
	assert.Regexp(t, `(?s)FAIL.*\[NodeDown\]`, out)
}

func TestAnActionMayNotDriveTime(t *testing.T) {
	s := whatif.Scenario{Duration: minute, Actions: []whatif.Step{whatif.At(0, whatif.Func("tick", (*kubetick.Cluster).Tick))}}
	_, err := s.Run(t.Context())
	assert.ErrorContains(t, err, `"tick" at 0s moved the clock`)
}

func TestASweepDependsOnNeitherCoresNorRange(t *testing.T) {
	file, err := whatif.ReadFile("testdata/rollout.yaml")
	require.NoError(t, err)
	sweep := func(workers int, first, last uint64) *whatif.Report {
		report, err := whatif.Sweep{Seeds: whatif.Seeds(first, last), Values: map[string][]string{"unavailable": {"0", "25%"}}, Workers: workers}.RunEach(t.Context(), file.Scenario)
		require.NoError(t, err)
		return report
	}
	one, many := sweep(1, 1, 12), sweep(7, 1, 12)
	require.Len(t, one.Outcomes, 24)
	assert.Equal(t, text(t, one.WriteJSON), text(t, many.WriteJSON))
	assert.Equal(t, text(t, one.WriteText), text(t, many.WriteText))
	assert.Equal(t, one.Outcomes[8:12], sweep(2, 9, 12).Outcomes[:4])

	spread := one.Spreads()[0]
	require.Greater(t, spread.Best.Value, spread.Worst.Value)
	s, err := file.Scenario(spread.Parameters)
	require.NoError(t, err)
	s.Seed = &spread.WorstSeed
	replay, err := s.Run(t.Context())
	require.NoError(t, err)
	got, _ := replay.Outcomes[0].Reading(web, whatif.LowestAvailability)
	assert.Equal(t, spread.Worst, got)
}

func TestSpreads(t *testing.T) {
	var report whatif.Report
	for seed := range uint64(40) { // The values 0 to 19, each twice.
		n := float64(seed % 20)
		report.Outcomes = append(report.Outcomes, whatif.Outcome{Seed: seed, Workloads: []whatif.Workload{{Namespace: "default", Target: web, Readings: []whatif.Reading{
			{Measure: whatif.LowestAvailability, Value: n}, {Measure: whatif.RecoveryTime, Value: n, Unfinished: seed == 3},
		}}}})
	}
	var got [][]any
	for _, s := range report.Spreads() {
		got = append(got, []any{s.Best.String(), s.Median.String(), s.P95.String(), s.Worst.String(), int(s.WorstSeed)})
	}
	assert.Equal(t, [][]any{{"19%", "10%", "1%", "0%", 0}, {"0s", "10s", "19s", ">3s", 3}}, got)
	assert.Equal(t, [][]string{{web, "lowestAvailability", "0% to 19%"}, {web, "recoveryTime", "0s to >3s"}}, report.Table()[1:])
}

func TestACancelledSweepReportsWhatFinished(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	s := readScenario(t, "testdata/rollout.yaml")
	s.Expect = nil
	report, err := whatif.Sweep{Seeds: whatif.Seeds(1, 1000), Workers: 1, Progress: func(finished, _ int) {
		if finished == 3 {
			cancel()
		}
	}}.Run(ctx, s)
	require.ErrorIs(t, err, context.Canceled)
	assert.Len(t, report.Outcomes, 3)
	assert.False(t, report.Passed())
	assert.Contains(t, text(t, report.WriteText), "rollout: PARTIAL, stopped after 3 of 1000 runs")
	assert.Contains(t, text(t, report.WriteJSON), `"partial": true`)
}

func TestALongRunStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var cluster *kubetick.Cluster
	s := whatif.Scenario{Duration: (3653 * 24 * time.Hour), Actions: []whatif.Step{
		whatif.At(0, whatif.ApplyYAML(cronJob(`schedule: "*/5 * * * *"`))),
		whatif.At(0, whatif.Func("interrupt later", func(c *kubetick.Cluster) error {
			cluster = c
			c.Clock().AfterFunc(time.Hour, cancel)
			return nil
		})),
	}}
	_, err := s.Run(ctx)
	require.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, "2000-01-01 01", cluster.Now().Format("2006-01-02 15"))
}

func TestASweepRefuses(t *testing.T) {
	broken := errors.New("broken")
	s := &whatif.Scenario{Duration: minute, Actions: []whatif.Step{whatif.At(0, whatif.Func("break", func(*kubetick.Cluster) error { return broken }))}}
	_, err := whatif.Sweep{Seeds: whatif.Seeds(5, 50), Workers: 8}.Run(t.Context(), s)
	assert.ErrorIs(t, err, broken)
	assert.EqualError(t, err, "break failed at 0s: broken (with seed 5)")
	_, err = whatif.Sweep{Seeds: whatif.Seeds(0, math.MaxUint64)}.Run(t.Context(), s)
	assert.ErrorContains(t, err, "limited to 100000 runs")
	_, err = whatif.Sweep{Seeds: whatif.Seeds(1, 2)}.Run(t.Context(), readScenario(t, "testdata/v1-saved.yaml"))
	assert.ErrorContains(t, err, "v1-saved.yaml:4: spec.saved: a saved cluster keeps its own seed")
	sizes := make([]string, 10_000)
	for i := range sizes {
		sizes[i] = strconv.Itoa(i)
	}
	s.Variants = []whatif.Variant{{Name: "a", Whole: true}, {Name: "b", Whole: true}}
	_, err = whatif.Sweep{Values: map[string][]string{"size": sizes}}.RunEach(t.Context(), func(whatif.Parameters) (*whatif.Scenario, error) { return s, nil })
	assert.ErrorContains(t, err, "each variant that sets parameters counts as one")

	seeds, err := whatif.ParseSeeds("9,0-2,1,18446744073709551615")
	require.NoError(t, err)
	assert.Equal(t, []uint64{0, 1, 2, 9, math.MaxUint64}, seeds)
	for _, bad := range []string{"", "5-1", "-3", "1-", "a", "1-200000"} {
		_, err := whatif.ParseSeeds(bad)
		assert.Error(t, err, bad)
	}
}

func TestUsersTextStaysText(t *testing.T) {
	names := []string{"=1+1", "+a", "-a", "@a", "\ta", "\ra", " =a", "a\x1b[2J\n<script>x,\""}
	s := whatif.Scenario{Name: "=name", Duration: minute, Actions: []whatif.Step{whatif.At(0, whatif.ApplyFiles("testdata/web.yaml"))}}
	for _, name := range names {
		s.Variants = append(s.Variants, whatif.Variant{Name: name})
	}
	report, err := s.Run(t.Context(), whatif.Recorded())
	require.NoError(t, err)
	for i := range report.Outcomes {
		report.Outcomes[i].Parameters = whatif.Parameters{"p": names[i]}
	}
	rows, err := csv.NewReader(strings.NewReader(text(t, report.WriteCSV))).ReadAll()
	require.NoError(t, err)
	for i, want := range []string{"'=1+1", "'+a", "'-a", "'@a", `'\ta`, `'\ra`, "' =a", `a\x1b[2J\n<script>x,"`} {
		assert.Equal(t, []string{"'=name", "1", want, want, "default", web, "true", "100"}, rows[i+1][:8])
	}
	assert.NotRegexp(t, "[\x1b\r\t]", text(t, report.WriteText))
	page := text(t, report.WriteHTML)
	assert.Contains(t, page, "<html")
	assert.NotContains(t, page, "<script>x")
}

func TestThePageHoldsNoParameter(t *testing.T) {
	report, err := readScenario(t, "testdata/rollout.yaml").Run(t.Context(), whatif.Recorded())
	require.NoError(t, err)
	report.Outcomes[0].Parameters = whatif.Parameters{"password": "open-sesame"}
	assert.False(t, strings.Contains(text(t, report.WriteHTML), "open-sesame"))
	assert.Contains(t, text(t, report.WriteText), "password=open-sesame")
}

func TestTheSeedIsOneUnlessItIsGiven(t *testing.T) {
	for want, seed := range map[uint64]*uint64{1: nil, 0: new(uint64)} {
		s := whatif.Scenario{Seed: seed, Duration: minute, Actions: []whatif.Step{whatif.At(0, whatif.ApplyFiles("testdata/web.yaml"))}}
		report, err := s.Run(t.Context())
		require.NoError(t, err)
		byHand := simtest.New(t, kubetick.WithSeed(want))
		byHand.Do(byHand.ApplyFiles("testdata/web.yaml"))
		byHand.Pass(60)
		assert.Equal(t, want, report.Outcomes[0].Seed)
		assert.Equal(t, pods(t, byHand.Cluster), pods(t, report.Outcomes[0].Cluster))
	}
}
