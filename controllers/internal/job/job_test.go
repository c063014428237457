package job_test

import (
	"cmp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/testing/simtest"
)

const (
	forever  = "kubetick.io/run-for: never"
	fails    = `kubetick.io/exit-code: "1"`
	complete = " Complete=True/CompletionsReached SuccessCriteriaMet=True/CompletionsReached"
	exceeded = " Failed=True/BackoffLimitExceeded FailureTarget=True/BackoffLimitExceeded"
)

func job(name, spec, annotations string) string { return jobWith(name, spec, annotations, "") }

func jobWith(name, spec, annotations, pod string) string {
	return simtest.Workload{Kind: "Job", Name: name, Image: "worker:v1", Spec: spec, Annotations: annotations, Pod: cmp.Or(pod, "restartPolicy: Never")}.YAML()
}

func start(t *testing.T, jobs ...string) *simtest.Sim {
	s := simtest.New(t)
	s.Load(jobs...)
	return s
}

func target(pod *corev1.Pod) string { return "pod/" + pod.Name }

// births returns the seconds, from the first, at which a Job's remaining pods were made.
func births(s *simtest.Sim, selector string) (seconds []int) {
	pods := s.Pods(selector)
	for _, pod := range pods {
		seconds = append(seconds, int(pod.CreationTimestamp.Sub(pods[0].CreationTimestamp.Time)/time.Second))
	}
	return seconds
}

func TestCompletionsRunInWaves(t *testing.T) { // job-completions-parallelism
	s := start(t, job("work", "completions: 5, parallelism: 2", "kubetick.io/run-for: 10s"))
	s.Pass(6)
	s.Expect("job", "job work active=2 ready=2")
	s.Pass(12)
	s.Expect("job", "job work active=2 ready=2 succeeded=2")
	s.Pass(12)
	s.Expect("job", "job work active=1 ready=1 succeeded=4")
	s.Pass(11)
	s.Expect("", "job work succeeded=5"+complete+"\npod work-* owner=Job worker:v1 Succeeded unready Completed x5")
	s.ExpectEvents("Job", "", `
		work Normal Completed: Job completed
		work Normal SuccessfulCreate: Created pod: work-*`)
	assert.Equal(t, []int{0, 0, 12, 12, 24}, births(s, ""), "a second to start, ten to run and one to be noticed")
	status := simtest.Get[batchv1.Job](s, "work").Status
	assert.Equal(t, 36*time.Second, status.CompletionTime.Sub(status.StartTime.Time))
	for _, pod := range s.Pods("") {
		assert.Empty(t, pod.Finalizers)
	}
	_, busy := s.Clock().Next()
	assert.False(t, busy, "a finished Job has no timer")
}

func TestWorkQueueEndsWithItsLastPod(t *testing.T) { // job-work-queue
	s := start(t, job("queue", "parallelism: 3", "kubetick.io/run-for: 32s"))
	s.Pass(5)
	pods := s.Pods("")
	s.Do(s.Annotate(target(pods[0]), "kubetick.io/run-for=7s"))
	s.Pass(8)
	s.Expect("job", "job queue active=2 ready=2 succeeded=1")
	s.Do(s.Delete(target(pods[2])))
	s.Pass(15)
	s.Expect("job", "job queue active=1 ready=1 succeeded=1 failed=1")
	s.Pass(10)
	s.Expect("job", "job queue succeeded=2 failed=1"+complete)
}

func TestLoweringParallelismCountsNoFailures(t *testing.T) { // job-change-parallelism
	s := start(t, job("work", "completions: 4, backoffLimit: 0", forever))
	s.Pass(5)
	first := s.Pods("")[0].Name
	for _, step := range [][2]string{{"6", " active=4 ready=4"}, {"2", " active=2 ready=2"}, {"1", " active=1 ready=1"}, {"0", ""}} {
		assert.Equal(t, first, s.Pods("")[0].Name, "the oldest goes last")
		s.Do(s.Patch("job/work", "spec: {parallelism: "+step[0]+"}"))
		s.Pass(5)
		s.Expect("job", "job work"+step[1])
	}
	s.Expect("pod", "")
}

func TestOnlyAReplicaSetHeedsDeletionCost(t *testing.T) {
	for _, c := range []struct {
		owner       simtest.Workload
		size        string
		keepsOldest bool
	}{
		{simtest.Workload{Kind: "Job", Pod: "restartPolicy: Never"}, "parallelism", true},
		{simtest.Workload{Kind: "ReplicaSet"}, "replicas", false},
	} {
		c.owner.Name, c.owner.Annotations = "work", forever
		s := start(t, c.owner.YAML())
		resize := func(to string) {
			s.Do(s.Patch(strings.ToLower(c.owner.Kind)+"/work", "spec: {"+c.size+": "+to+"}"))
			s.Pass(5)
		}
		resize("1")
		oldest := s.Pods("")[0]
		s.Do(s.Annotate(target(oldest), corev1.PodDeletionCost+"=-5"))
		resize("2")
		resize("1")
		assert.Equal(t, c.keepsOldest, s.Pods("")[0].Name == oldest.Name, c.owner.Kind)
	}
}

func TestBackoffDoublesUpToTenMinutes(t *testing.T) { // job-backoff-never
	s := start(t, job("eight", "backoffLimit: 8", fails), job("zero", "backoffLimit: 0", fails))
	s.Pass(8)
	s.Expect("job", "job eight failed=1\njob zero failed=1"+exceeded)
	s.Pass(3600)
	s.Expect("job", "job eight failed=9"+exceeded+"\njob zero failed=1"+exceeded)
	// Each pod lasts 2 s, and then come 10, 20, 40, 80, 160, 320, 600 and 600 s.
	assert.Equal(t, []int{0, 12, 34, 76, 158, 320, 642, 1244, 1846}, births(s, "app=eight"))
	s.ExpectEvents("Job", "BackoffLimitExceeded", "eight Warning BackoffLimitExceeded: Job has reached the specified backoff limit")
}

func TestSuccessResetsTheBackoff(t *testing.T) {
	s := simtest.New(t)
	s.Do(s.Behave(kubetick.Pods{Attempts: []int{1, 2}}, kubetick.CrashAfter(time.Second)))
	s.Load(job("work", "completionMode: Indexed, completions: 2", ""))
	s.Pass(100)
	s.Expect("job", "job work succeeded=2 failed=4 completedIndexes=0,1"+complete)
	assert.Equal(t, []int{0, 12, 34, 37, 49, 71}, births(s, ""))
}

func TestParallelPodsShareTheLimit(t *testing.T) { // job-backoff-shared
	s := start(t, job("work", "completions: 4, parallelism: 4, backoffLimit: 2", forever+", "+fails))
	s.Pass(4)
	for _, pod := range s.Pods("")[:3] {
		s.Do(s.Annotate(target(pod), "kubetick.io/run-for=8s"))
	}
	s.Pass(10)
	s.Expect("", "job work failed=4"+exceeded+"\npod work-* owner=Job worker:v1 Failed unready Error x3")
}

func TestDeletingPods(t *testing.T) { // job-delete-running-pod
	s := start(t, job("done", "completions: 2", ""), job("work", "backoffLimit: 1", forever))
	deleteAll := func() {
		for _, pod := range s.Pods("") {
			s.Do(s.Delete(target(pod)))
		}
	}
	s.Pass(2)
	deleteAll() // The first of done's pods has succeeded, and is not counted yet.
	s.Pass(6)
	s.Expect("job", "job done succeeded=2"+complete+"\njob work failed=1")
	s.Pass(10)
	s.Expect("job", "job done succeeded=2"+complete+"\njob work active=1 ready=1 failed=1")
	deleteAll()
	s.Pass(6)
	s.Expect("", "job done succeeded=2"+complete+"\njob work failed=2"+exceeded)
}

func TestReplacementPolicy(t *testing.T) { // job-pod-replacement-policy
	const slow = forever + ", kubetick.io/stop-after: 20s"
	s := start(t, job("eager", "", slow), job("patient", "podReplacementPolicy: Failed", slow))
	s.Pass(4)
	for _, pod := range s.Pods("") {
		s.Do(s.Delete(target(pod)))
	}
	s.Pass(5)
	s.Expect("job", "job eager terminating=1 failed=1\njob patient terminating=1")
	s.Pass(11)
	s.Expect("job", "job eager active=1 ready=1 terminating=1 failed=1\njob patient terminating=1")
	s.Pass(9)
	s.Expect("job", "job eager active=1 ready=1 failed=1\njob patient failed=1")
	s.Pass(11)
	s.Expect("job", "job eager active=1 ready=1 failed=1\njob patient active=1 ready=1 failed=1")
}

func TestFailurePolicyOnExitCodes(t *testing.T) { // job-pod-failure-policy
	const policy = `podFailurePolicy: {rules: [{action: FailJob, onExitCodes: {operator: In, values: [42]}}, {action: Ignore, onExitCodes: {operator: In, values: [3]}}]}`
	s := start(t,
		job("fatal", policy, `kubetick.io/exit-code: "42"`),
		job("ignored", "backoffLimit: 0, "+policy, `kubetick.io/exit-code: "3"`),
		job("other", "backoffLimit: 0, "+policy, fails))
	s.Pass(20)
	s.Expect("job", `
		job fatal failed=1 Failed=True/PodFailurePolicy FailureTarget=True/PodFailurePolicy
		job ignored
		job other failed=1`+exceeded)
	assert.Equal(t, []int{0, 12}, births(s, "app=ignored"))
	s.ExpectEvents("Job", "PodFailurePolicy",
		"fatal Warning PodFailurePolicy: Container app for pod default/fatal-* failed with exit code 42 matching FailJob rule at index 0")
}

func TestFailurePolicyOnConditions(t *testing.T) { // job-ignore-disruption
	policy := func(action string) string {
		return "backoffLimit: 0, podFailurePolicy: {rules: [{action: " + action + ", onPodConditions: [{type: DisruptionTarget}]}]}"
	}
	s := start(t, job("plain", "backoffLimit: 0", forever), job("tolerant", policy("Ignore"), forever), job("touchy", policy("FailJob"), forever))
	s.Pass(5)
	for _, pod := range s.Pods("") {
		pod.Status.Conditions = append(pod.Status.Conditions, corev1.PodCondition{Type: corev1.DisruptionTarget, Status: corev1.ConditionTrue})
		_, err := kubetick.UpdateStatus(s.Cluster, pod)
		s.Do(err)
		s.Do(s.Delete(target(pod)))
	}
	s.Pass(17)
	s.Expect("job", "job plain failed=1"+exceeded+`
		job tolerant active=1 ready=1
		job touchy failed=1 Failed=True/PodFailurePolicy FailureTarget=True/PodFailurePolicy`)
	s.ExpectEvents("Job", "PodFailurePolicy",
		"touchy Warning PodFailurePolicy: Pod default/touchy-* has condition DisruptionTarget matching FailJob rule at index 0")
}

func TestDeletingJobs(t *testing.T) { // job-delete-propagation
	const slow = forever + ", kubetick.io/stop-after: 12s"
	s := start(t, job("background", "", slow), job("foreground", "", slow), job("orphan", "", slow))
	s.Pass(4)
	for _, pod := range s.Pods("") {
		assert.Equal(t, []string{batchv1.JobTrackingFinalizer}, pod.Finalizers)
	}
	s.Do(s.Delete("job/background"))
	s.Do(s.Delete("job/foreground", kubetick.Foreground()))
	s.Do(s.Delete("job/orphan", kubetick.Orphan()))
	s.Pass(7)
	s.Expect("", `
		job foreground deleting terminating=1
		pod background-* owner=Job deleting worker:v1 Running ready
		pod foreground-* owner=Job deleting worker:v1 Running ready
		pod orphan-* worker:v1 Running ready`)
	s.Pass(12)
	s.Expect("", "pod orphan-* worker:v1 Running ready")
	assert.Empty(t, s.Pods("")[0].Finalizers)
}

func TestReleasingAndAdoptingPods(t *testing.T) {
	s := start(t, job("work", "manualSelector: true, selector: {matchLabels: {app: work}}, completions: 2", forever))
	s.Pass(3)
	first := s.Pods("")[0]
	s.Do(s.Label(target(first), "app=other"))
	s.Pass(4)
	s.Expect("", "job work active=1 ready=1\npod work-* owner=Job worker:v1 Running ready\npod work-* worker:v1 Running ready")
	assert.Empty(t, simtest.Get[corev1.Pod](s, first.Name).Finalizers)

	s.Do(s.Annotate(target(first), "kubetick.io/run-for=1s"))
	s.Do(s.Label(target(first), "app=work"))
	s.Pass(2)
	s.Expect("job", "job work active=1 ready=1 succeeded=1")
}

func TestTimeToLive(t *testing.T) { // job-ttl-after-finished
	const brief = "kubetick.io/run-for: 8s"
	s := start(t, job("at-once", "ttlSecondsAfterFinished: 0", brief), job("kept", "", brief),
		job("fails", "ttlSecondsAfterFinished: 14, backoffLimit: 0", brief+", "+fails))
	s.Pass(23)
	s.Expect("job", "job fails failed=1"+exceeded+"\njob kept succeeded=1"+complete)
	s.Pass(1)
	s.Expect("", "job kept succeeded=1"+complete+"\npod kept-* owner=Job worker:v1 Succeeded unready Completed")
	s.Do(s.Patch("job/kept", "spec: {ttlSecondsAfterFinished: 14}"))
	s.Expect("", "")
}

func TestRefusedPodsAreTriedAgain(t *testing.T) {
	s := start(t, jobWith("work", "", "", "restartPolicy: Never, serviceAccountName: robot"))
	s.Pass(10)
	s.Expect("", "job work")
	events := s.All("events")
	assert.Len(t, events, 1)
	assert.EqualValues(t, 4, events[0].(*corev1.Event).Count, "at 0, 1, 3 and 7 s")
	s.Load("{apiVersion: v1, kind: ServiceAccount, metadata: {name: robot}}")
	s.Pass(8)
	s.Expect("job", "job work succeeded=1"+complete)
}

func TestMorePodsThanOneBurst(t *testing.T) {
	s := simtest.New(t, kubetick.WithNodes(12))
	s.Load(job("plain", "completions: 600, parallelism: 600", forever), job("ranked", "completionMode: Indexed, completions: 600, parallelism: 600", forever))
	s.Expect("job", "job plain active=500\njob ranked active=500")
	s.Pass(3)
	s.Expect("job", "job plain active=600 ready=600\njob ranked active=600 ready=600")
}

func TestChanceFollowsTheSeedAndForksAgree(t *testing.T) {
	run := func(seed uint64) string {
		s := simtest.New(t, kubetick.WithSeed(seed))
		s.Do(s.Behave(kubetick.Pods{Chance: 0.25}, kubetick.CrashAfter(time.Second)))
		s.Load(job("work", "completionMode: Indexed, completions: 300, parallelism: 20, backoffLimitPerIndex: 20", ""))
		s.Pass(20)
		copied, err := s.Fork()
		require.NoError(t, err)
		fork := simtest.Wrap(t, copied)
		s.Pass(7200)
		fork.Pass(7200)
		require.Equal(t, s.All("jobs,pods"), fork.All("jobs,pods"))
		status := simtest.Get[batchv1.Job](s, "work").Status
		assert.Equal(t, "0-299", status.CompletedIndexes)
		assert.InDelta(t, 100, status.Failed, 40)
		assert.Len(t, s.Pods(""), int(300+status.Failed))
		return s.Observe()
	}
	first := run(1)
	assert.Equal(t, first, run(1))
	assert.NotEqual(t, first, run(2))
}

func TestPodsThatNoKubeletStops(t *testing.T) {
	const patient = "podReplacementPolicy: Failed"
	s := start(t, job("stranded", patient, forever), jobWith("unbound", patient, forever, "restartPolicy: Never, nodeSelector: {disk: ssd}"))
	s.Pass(5)
	s.Do(s.Delete("node/" + s.Pods("app=stranded")[0].Spec.NodeName))
	s.Do(s.Delete(target(s.Pods("app=unbound")[0])))
	s.Pass(120)
	s.Expect("job", "job stranded active=1 ready=1 failed=1\njob unbound active=1 failed=1")
	assert.Len(t, s.All("pods"), 2)
}

func TestFinalizersDoNotHoldANamespace(t *testing.T) {
	s := start(t, "{apiVersion: v1, kind: Namespace, metadata: {name: team}}")
	s.Do(s.In("team").ApplyYAML([]byte(job("work", indexed+"completions: 2, parallelism: 2, backoffLimitPerIndex: 3", fails))))
	s.Pass(5)
	require.Len(t, s.All("pods"), 2)
	s.Do(s.Delete("namespace/team"))
	s.Pass(60)
	s.Expect("", "")
	_, err := s.Get("namespace/team")
	assert.ErrorContains(t, err, "not found")
}

func TestTheJournalExplainsEachIndex(t *testing.T) {
	s := start(t, job("work", indexed+"completions: 1, backoffLimitPerIndex: 1", fails))
	s.Pass(20)
	var story []string
	for _, record := range s.Journal() {
		if record.Actor == "job-controller" {
			story = append(story, s.Scrub(record.String()))
		}
	}
	assert.Equal(t, []string{
		"Created pod: work-0-* (index 0 had no pod, with 0 of 1 active)",
		"Waiting to retry index 0 of work (its failure 1 costs 10 s)",
		"Created pod: work-0-* (index 0 had no pod, with 0 of 1 active)",
		"Gave up index 0 of work (its failure 2 is over the backoffLimitPerIndex of 1)",
		"Marked work FailureTarget (every index has ended, and 1 of 1 failed)",
		"Job has failed indexes (2 failed, and no pod still runs)",
	}, story)
}
