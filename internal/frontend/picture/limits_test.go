package picture_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubetick/kubetick/internal/frontend/picture"
	"github.com/kubetick/kubetick/internal/testing/effort"
	"github.com/kubetick/kubetick/internal/testing/simtest"
)

const (
	day         = 24 * time.Hour
	everyMinute = `{apiVersion: batch/v1, kind: CronJob, metadata: {name: tick}, spec: {schedule: "* * * * *",
		jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: app, image: tick}]}}}}}}`
)

func TestALongRunIsBoundedAndSaysSo(t *testing.T) {
	if !effort.Long() {
		t.Skip("it takes twelve days to fill a recording: set", effort.Variable)
	}
	s := simtest.New(t)
	r := picture.Record(s.Cluster)
	s.Load(simtest.Workload{Name: "web", Spec: "replicas: 4"}.YAML(), everyMinute)
	s.Pass(30)
	s.Do(s.SetImage("deployment/web", "app=web:v2"))
	require.NoError(t, s.Advance(12*day))
	size, heap := len(written(t, pageOf(r))), simtest.LiveHeap()
	require.NoError(t, s.Advance(12*day))
	assert.InEpsilon(t, heap, simtest.LiveHeap(), 0.1)
	assert.InEpsilon(t, size, len(written(t, pageOf(r))), 0.1)

	b := browse(t, pageOf(r))
	assert.Regexp(t, `^Left out of cronjob/tick: its oldest [\d,]+ changes, up to 1\dd.* \| The charts of cronjob/tick keep only the highs and lows`, b.text("#omissions li"))
	b.view("workload=deployment/web&t=30")
	assert.Contains(t, b.text("#reasons .present"), "Set the image of web", "the quiet workload loses nothing")
	assert.Contains(t, b.text("#nodes-time"), "Left out at this time: cronjob/tick")
	b.view("workload=cronjob/tick")
	assert.Contains(t, b.texts("#nodes-legend li"), "succeeded: 3")
}

func TestThinningKeepsTheLowPoint(t *testing.T) {
	s := simtest.New(t)
	r := picture.Record(s.Cluster)
	s.Load(simtest.Workload{Name: "web", Spec: "replicas: 3"}.YAML())
	for round := range 8000 {
		require.NoError(t, s.Advance(10*time.Second))
		require.NoError(t, s.Scale("deployment/web", int32(3+round%2)))
		if round == 100 {
			require.NoError(t, s.Advance(3*time.Second))
			require.NoError(t, s.Evict("app=web"))
		}
	}
	b := browse(t, pageOf(r))
	assert.Contains(t, b.text("#omissions"), "highs and lows")
	assert.Equal(t, "16m53s", b.text("#time"))
	assert.Contains(t, b.text("#replicas-legend"), "(0 serving, 3 not)")
	b.view("t=1014")
	assert.Contains(t, b.text("#replicas-legend"), "(3 serving, 0 not)", "the dip lasts no longer than it did")
}

func TestWorkloadsAndMarksAreBounded(t *testing.T) {
	s := inZones(t, 2)
	r := picture.Record(s.Cluster)
	for i := range picture.WorkloadLimit + 7 {
		s.Load(simtest.Workload{Name: fmt.Sprint("web-", i)}.YAML())
	}
	for i := range picture.MarkLimit + 2 {
		r.Mark(fmt.Sprint("action ", i))
	}
	s.Pass(5)
	b := browse(t, pageOf(r))
	assert.Regexp(t, `^Left out: the first 2 actions. \| There were too many workloads`, b.text("#omissions li"))
	b.view("workload=further workloads")
	assert.Equal(t, "pods (7 serving, 0 not)", b.text("#replicas-legend li"))
}

func BenchmarkAYearOfACronJob(b *testing.B) {
	for b.Loop() {
		s := simtest.New(b)
		r := picture.Record(s.Cluster)
		s.Load(everyMinute)
		require.NoError(b, s.Advance(365*day))
		b.ReportMetric(simtest.LiveHeap(), "heap-bytes")
		b.ReportMetric(float64(len(written(b, pageOf(r)))), "bytes/page")
	}
}
