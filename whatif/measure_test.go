package whatif_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/testing/simtest"
	"github.com/kubetick/kubetick/whatif"
)

const (
	web     = "deployment/web"
	twoCPUs = "resources: {requests: {cpu: 2}}" // Two such pods fill a node.
	slow    = "kubetick.io/ready-after: 9s"     // Ready 10 s after it is bound.
	minute  = time.Minute
	second  = time.Second
)

// workload returns the manifest of something named web.
func workload(w simtest.Workload) string {
	w.Name = "web"
	return w.YAML()
}

// cronJob makes Jobs that take 140 s: the pod needs a second to start, and the controller one to see its end.
func cronJob(spec string) string {
	return `{apiVersion: batch/v1, kind: CronJob, metadata: {name: web}, spec: {` + spec + `, jobTemplate: {spec: {template: {
		metadata: {annotations: {kubetick.io/run-for: 138s}}, spec: {restartPolicy: Never, containers: [{name: app, image: a}]}}}}}}`
}

// expectReadings compares the readings that want names, as in "peakPods=4 rolloutTime=none".
func expectReadings(t *testing.T, w whatif.Workload, want string) {
	t.Helper()
	var got []string
	for pair := range strings.FieldsSeq(want) {
		name, _, _ := strings.Cut(pair, "=")
		require.Contains(t, whatif.Measures(), whatif.Measure(name))
		if reading, has := w.Reading(whatif.Measure(name)); has {
			got = append(got, name+"="+reading.String())
		} else {
			got = append(got, name+"=none")
		}
	}
	assert.Equal(t, want, strings.Join(got, " "))
}

type measureCase struct {
	manifest  string
	nodes     int
	threshold float64
	steps     []whatif.Step
	duration  time.Duration
	want      string
}

func checkMeasures(t *testing.T, cases map[string]measureCase) {
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			s := whatif.Scenario{Duration: c.duration, Threshold: c.threshold, Actions: append([]whatif.Step{whatif.At(0, whatif.ApplyYAML(c.manifest))}, c.steps...)}
			if c.nodes > 0 {
				s.Nodes = []kubetick.Nodes{{Count: c.nodes}}
			}
			report, err := s.Run(t.Context())
			require.NoError(t, err)
			require.Len(t, report.Outcomes[0].Workloads, 1)
			expectReadings(t, report.Outcomes[0].Workloads[0], c.want)
		})
	}
}

func TestAvailability(t *testing.T) {
	four := workload(simtest.Workload{Spec: "replicas: 4", Container: twoCPUs})
	fail := func(at time.Duration) whatif.Step { return whatif.At(at, whatif.FailNodes{Target: "node-1"}) }
	back := func(at time.Duration) whatif.Step { return whatif.At(at, whatif.RecoverNodes{Target: "node-1"}) }
	scale := func(at time.Duration, n int32) whatif.Step {
		return whatif.At(at, whatif.Scale{Target: web, Replicas: n})
	}
	checkMeasures(t, map[string]measureCase{
		"starting is no outage": {four, 2, 0, nil, time.Hour,
			"lowestAvailability=100% finalAvailability=100% timeBelowThreshold=0s recoveryTime=0s rolloutTime=none peakPods=4 timePending=0s restarts=0 cpuHours=8"},
		"failures that Kubernetes never notices count": {four, 2, 0, []whatif.Step{fail(minute), back(80 * second), fail(2 * minute), back(130 * second)}, 5 * minute,
			"lowestAvailability=50% finalAvailability=100% timeBelowThreshold=30s recoveryTime=20s"},
		"at the threshold is not below it": {four, 2, 50, []whatif.Step{fail(minute), back(80 * second)}, 5 * minute, "timeBelowThreshold=0s recoveryTime=20s"},
		"an outage that never ends":        {four, 2, 0, []whatif.Step{fail(minute)}, 10 * minute, "finalAvailability=50% timeBelowThreshold=9m recoveryTime=>9m"},
		"a removed node serves nothing":    {four, 2, 0, []whatif.Step{whatif.At(minute, whatif.RemoveNodes{Target: "node-1"})}, 70 * second, "lowestAvailability=50% recoveryTime=>10s"},
		"an instant is no outage":          {four, 2, 0, []whatif.Step{fail(minute), back(minute)}, 5 * minute, "lowestAvailability=100% recoveryTime=0s"},
		"a failure as the pods get ready":  {four, 2, 0, []whatif.Step{fail(second)}, minute, "lowestAvailability=50% recoveryTime=>59s"},
		"the last instant counts":          {four, 2, 0, []whatif.Step{fail(minute)}, minute, "lowestAvailability=50% timeBelowThreshold=0s"},
		// Six pods wait for two minutes, and 8 CPUs are requested for three.
		"scaling up without room": {four, 2, 0, []whatif.Step{scale(minute, 10)}, 3 * minute,
			"lowestAvailability=100% finalAvailability=40% recoveryTime=0s peakPods=10 timePending=12m cpuHours=0.4"},
		"new replicas are owed once they serve": {four, 4, 0, []whatif.Step{scale(minute, 8), fail(2 * minute)}, 3 * minute, "lowestAvailability=75%"},
		"scaling down and up":                   {four, 2, 0, []whatif.Step{scale(minute, 0), scale(2*minute, 4)}, 3 * minute, "lowestAvailability=100% rolloutTime=none"},
		"what is deleted has no reading":        {four, 2, 0, []whatif.Step{whatif.At(30*minute, whatif.Delete{Target: web})}, time.Hour, "lowestAvailability=none cpuHours=4"},
		"a second start that fails": {workload(simtest.Workload{Spec: "replicas: 4", Container: twoCPUs + ", imagePullPolicy: Always"}), 2, 0, []whatif.Step{
			scale(minute, 0), whatif.At(2*minute, whatif.Behave{Effects: []kubetick.Effect{kubetick.PullFails()}}), scale(2*minute, 4),
		}, 5 * minute, "lowestAvailability=0% timeBelowThreshold=3m recoveryTime=>3m"},
		"a start that half succeeds": {four, 1, 80, nil, 2 * minute, "lowestAvailability=50% timeBelowThreshold=2m recoveryTime=>2m timePending=4m"},
		"a start that fails": {workload(simtest.Workload{Annotations: "kubetick.io/pull: fail"}), 0, 0, nil, 2 * minute,
			"lowestAvailability=0% timeBelowThreshold=2m recoveryTime=>2m timePending=0s"},
		// It exits at 31 s and is back at 32 s, at 61 s and is back at 74 s, and at 104 s.
		"a crash loop": {workload(simtest.Workload{Annotations: "kubetick.io/run-for: 30s"}), 0, 0, nil, 110 * second,
			"restarts=2 lowestAvailability=0% timeBelowThreshold=20s recoveryTime=>13s"},
	})
}

func TestRolloutTime(t *testing.T) {
	update := func(target string) []whatif.Step {
		return []whatif.Step{whatif.At(minute, whatif.SetImage{Target: target, Images: map[string]string{"app": "web:v2"}})}
	}
	three := func(kind, spec string) string {
		return workload(simtest.Workload{Kind: kind, Spec: spec, Annotations: slow})
	}
	oneByOne := three("", "replicas: 3, strategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}")
	broken := whatif.At(0, whatif.Behave{Pods: kubetick.Pods{Image: "web:v2"}, Effects: []kubetick.Effect{kubetick.PullFails()}})
	checkMeasures(t, map[string]measureCase{
		"one by one":  {oneByOne, 0, 0, update(web), 2 * minute, "rolloutTime=30s lowestAvailability=100% peakPods=4"},
		"recreate":    {three("", "replicas: 3, strategy: {type: Recreate}"), 0, 0, update(web), 2 * minute, "rolloutTime=10s lowestAvailability=0% recoveryTime=10s peakPods=3"},
		"stuck":       {oneByOne, 0, 0, append(update(web), broken), 20 * minute, "rolloutTime=>19m lowestAvailability=100%"},
		"undone":      {oneByOne, 0, 0, append(update(web), broken, whatif.At(3*minute, whatif.Undo{Target: web})), 5 * minute, "rolloutTime=2m"},
		"statefulset": {three("StatefulSet", "replicas: 3"), 0, 0, update("sts/web"), 2 * minute, "rolloutTime=30s lowestAvailability=66.66% recoveryTime=30s"},
		"daemonset":   {three("DaemonSet", ""), 0, 0, update("ds/web"), 2 * minute, "rolloutTime=30s lowestAvailability=66.66% peakPods=3"},
		"on delete": {three("DaemonSet", "updateStrategy: {type: OnDelete}"), 0, 0, append(update("ds/web"), whatif.At(2*minute, whatif.Evict{Target: "app=web"})), 3 * minute,
			"rolloutTime=1m"},
	})
}

func TestSetStrategy(t *testing.T) {
	roll := func(strategy whatif.SetStrategy) []whatif.Step {
		return []whatif.Step{whatif.At(0, strategy), whatif.At(minute, whatif.SetImage{Target: strategy.Target, Images: map[string]string{"app": "web:v2"}})}
	}
	three := func(kind, spec string) string {
		return workload(simtest.Workload{Kind: kind, Spec: spec, Annotations: slow})
	}
	checkMeasures(t, map[string]measureCase{
		"to Recreate": {three("", "replicas: 3"), 0, 0, roll(whatif.SetStrategy{Target: web, Type: "Recreate"}), 2 * minute, "rolloutTime=10s lowestAvailability=0%"},
		"from Recreate": {three("", "replicas: 3, strategy: {type: Recreate}"), 0, 0, roll(whatif.SetStrategy{Target: web, MaxSurge: "100%"}), 2 * minute,
			"rolloutTime=10s lowestAvailability=100% peakPods=6"},
		"the rest stays": {three("", "replicas: 3, strategy: {rollingUpdate: {maxUnavailable: 2}}"), 0, 0, roll(whatif.SetStrategy{Target: web, MaxSurge: "0"}), 2 * minute,
			"lowestAvailability=33.33% peakPods=3"},
		"daemonset": {three("DaemonSet", ""), 0, 0, roll(whatif.SetStrategy{Target: "ds/web", MaxUnavailable: "3"}), 2 * minute, "rolloutTime=10s lowestAvailability=0%"},
		"partition": {three("StatefulSet", "replicas: 3"), 0, 0, roll(whatif.SetStrategy{Target: "sts/web", Partition: ptr.To[int32](2)}), 2 * minute, "rolloutTime=10s"},
	})
}

func TestDrainTime(t *testing.T) {
	const budget = "{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}, spec: {maxUnavailable: 0, selector: {}}}"
	drain := func(at time.Duration, nodes string) whatif.Step { return whatif.At(at, whatif.Drain{Target: nodes}) }
	block := whatif.At(30*second, whatif.ApplyYAML(budget))
	// Each of three nodes has one pod, which takes 20 s to stop.
	for want, steps := range map[string][]whatif.Step{
		"20s":    {drain(minute, "node-1"), drain(2*minute, "node-2")},
		"40s":    {drain(minute, "kubernetes.io/hostname in (node-1, node-2)")},
		"1m20s":  {block, drain(minute, "node-1"), whatif.At(2*minute-second, whatif.Delete{Target: "pdb/web"})},
		">4m":    {block, drain(minute, "node-1")},
		">1m30s": {block, drain(minute, "node-1"), whatif.At(150*second, whatif.Uncordon{Target: "node-1"})},
		"none":   {whatif.At(minute, whatif.Cordon{Target: "node-1"})},
	} {
		manifest := workload(simtest.Workload{Spec: "replicas: 3", Annotations: "kubetick.io/stop-after: 20s"})
		s := whatif.Scenario{
			Duration: 5 * minute, Actions: append([]whatif.Step{whatif.At(0, whatif.ApplyYAML(manifest))}, steps...),
			Variants: []whatif.Variant{{Name: "forked", Actions: []whatif.Step{whatif.At(70*second, whatif.Label{Target: web, Labels: map[string]string{"a": "b"}})}}, {Name: "trunk"}},
			Expect:   []whatif.Expectation{{Target: whatif.WholeCluster, Measure: whatif.DrainTime, AtMost: "1h"}},
		}
		report, err := s.Run(t.Context())
		require.NoError(t, err)
		for _, o := range report.Outcomes {
			expectReadings(t, o.Workloads[0], "drainTime="+want)
			assert.Equal(t, strings.HasSuffix(want, "0s") && want[0] != '>', o.Passed(), want)
		}
	}
}

func TestAMeterJoinsInTheMiddleOfADrain(t *testing.T) {
	s := simtest.New(t, kubetick.WithNodes(4))
	s.Load(workload(simtest.Workload{Spec: "replicas: 4", Annotations: slow + ", kubetick.io/stop-after: 20s"}))
	s.Pass(60)
	s.Do(s.Drain("node-1"))
	s.Pass(5)
	meter, err := whatif.NewMeter(s.Cluster, 0)
	require.NoError(t, err)
	s.Pass(60)
	workloads, err := meter.Workloads()
	require.NoError(t, err)
	require.Len(t, workloads, 2)
	expectReadings(t, workloads[0], "drainTime=15s")
	expectReadings(t, workloads[1], "lowestAvailability=75% recoveryTime=5s")
}

func TestJobMeasures(t *testing.T) {
	job := func(annotations string) string {
		return workload(simtest.Workload{Kind: "Job", Spec: "backoffLimit: 0", Pod: "restartPolicy: Never", Annotations: "kubetick.io/run-for: 28s, " + annotations, Container: twoCPUs})
	}
	checkMeasures(t, map[string]measureCase{
		"completes":  {job(""), 0, 0, nil, time.Hour, "jobsSucceeded=1 jobsFailed=0 jobDuration=30s cpuHours=0.016 lowestAvailability=none runsLate=none"},
		"fails":      {job("kubetick.io/exit-code: '1'"), 0, 0, nil, time.Hour, "jobsSucceeded=0 jobsFailed=1 jobDuration=30s"},
		"still runs": {job(""), 0, 0, nil, 10 * second, "jobDuration=>10s meanJobDuration=none"},
		"on time":    {cronJob(`schedule: "*/5 * * * *"`), 0, 0, nil, time.Hour, "jobsSucceeded=11 jobDuration=2m20s meanJobDuration=2m20s runsSkipped=0 runsLate=0 peakPods=1"},
		// Jobs run from 60 to 200 s, to 340 s and beyond. The runs of 120 and 240 s are lost, those of 180 and 300 s start late, and that of 360 s waits.
		"forbid": {cronJob(`schedule: "* * * * *", concurrencyPolicy: Forbid`), 0, 0, nil, 400 * second, "jobsSucceeded=2 runsSkipped=2 runsLate=3"},
		// Jobs start at 60 and 240 s. The runs of 120, 180, 300 and 360 s miss their deadline.
		"deadline":  {cronJob(`schedule: "* * * * *", concurrencyPolicy: Forbid, startingDeadlineSeconds: 10`), 0, 0, nil, 400 * second, "runsSkipped=4 runsLate=0"},
		"suspended": {cronJob(`schedule: "* * * * *", suspend: true`), 0, 0, nil, 330 * second, "runsSkipped=5 runsLate=0 jobDuration=none"},
	})
}

func TestAMeterJoinsARunningClusterAndForks(t *testing.T) {
	s := simtest.New(t, kubetick.WithNodes(2))
	s.Load(workload(simtest.Workload{Spec: "replicas: 4", Container: twoCPUs, Annotations: "kubetick.io/run-for: 1h"}))
	s.Pass(3700) // Each container has restarted once.
	meter, err := whatif.NewMeter(s.Cluster, 0)
	require.NoError(t, err)
	fork, forkMeter, err := meter.Fork()
	require.NoError(t, err)

	require.NoError(t, fork.FailNodes("node-1"))
	require.NoError(t, fork.Advance(30*second))
	s.Pass(900)
	for m, want := range map[*whatif.Meter]string{meter: "lowestAvailability=100% restarts=0 cpuHours=2", forkMeter: "lowestAvailability=50% recoveryTime=>30s"} {
		workloads, err := m.Workloads()
		require.NoError(t, err)
		require.Len(t, workloads, 1)
		expectReadings(t, workloads[0], want)
		again, _ := m.Workloads()
		assert.Equal(t, workloads, again)
	}
}
