package job_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	batchv1 "k8s.io/api/batch/v1"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/testing/simtest"
)

// These tests assert the recordings job-suspend-deadline-restarts and job-indexed-policies.

const overdue = " Failed=True/DeadlineExceeded FailureTarget=True/DeadlineExceeded"

func TestDeadlineFailsAJobOnceItsPodsHaveStopped(t *testing.T) {
	s := start(t, job("late", "activeDeadlineSeconds: 7", forever+", kubetick.io/stop-after: 12s"), job("prompt", "activeDeadlineSeconds: 7", ""))
	s.Pass(6)
	s.Expect("job", "job late active=1 ready=1\njob prompt succeeded=1"+complete)
	s.Pass(1)
	s.Expect("job", "job late terminating=1 failed=1 FailureTarget=True/DeadlineExceeded\njob prompt succeeded=1"+complete)
	s.Pass(15)
	s.Expect("job", "job late failed=1"+overdue+"\njob prompt succeeded=1"+complete)
	s.ExpectEvents("Job", "DeadlineExceeded SuccessfulDelete", `
		late Normal SuccessfulDelete: Deleted pod: late-*
		late Warning DeadlineExceeded: Job was active longer than specified deadline`)
}

func TestSuspendAndResume(t *testing.T) {
	s := start(t, job("paused", "backoffLimit: 0, activeDeadlineSeconds: 30", forever), job("overslept", "activeDeadlineSeconds: 15", forever),
		job("held", "activeDeadlineSeconds: 15, suspend: true", forever))
	suspend := func(value string) {
		for _, name := range []string{"paused", "overslept", "held"} {
			s.Do(s.Patch("job/"+name, "spec: {suspend: "+value+"}"))
		}
	}
	s.Pass(4)
	suspend("true")
	s.Pass(20)
	s.Expect("", "job held Suspended=True/JobSuspended\njob overslept Suspended=True/JobSuspended\njob paused Suspended=True/JobSuspended")
	assert.Nil(t, simtest.Get[batchv1.Job](s, "held").Status.StartTime)
	suspend("false")
	assert.Equal(t, s.Now(), simtest.Get[batchv1.Job](s, "paused").Status.StartTime.UTC())
	s.Pass(14)
	s.Expect("job", `
		job held active=1 ready=1 Suspended=False/JobResumed
		job overslept`+overdue+` Suspended=True/JobSuspended
		job paused active=1 ready=1 Suspended=False/JobResumed`)
	s.ExpectEvents("Job", "Resumed", "held Normal Resumed: Job resumed\npaused Normal Resumed: Job resumed")
	s.Pass(18)
	s.Expect("pod", "")
}

func TestRestartsCountUnderOnFailure(t *testing.T) {
	s := simtest.New(t)
	s.Do(s.Behave(kubetick.Pods{Attempts: []int{1, 2}}, kubetick.CrashAfter(3*time.Second)))
	const onFailure = "restartPolicy: OnFailure"
	s.Load(jobWith("three", "backoffLimit: 3", "", onFailure), jobWith("two", "backoffLimit: 2", "kubetick.io/run-for: 3s", onFailure),
		jobWith("zero", "backoffLimit: 0", "", onFailure))
	s.Pass(12)
	s.Expect("job", "job three active=1\njob two active=1\njob zero failed=1"+exceeded)
	s.Pass(17)
	s.Expect("", "job three succeeded=1"+complete+"\njob two failed=1"+exceeded+"\njob zero failed=1"+exceeded+`
		pod three-* owner=Job worker:v1 Succeeded unready Completed restarts=2`)
}

func TestJobsWithNothingToDo(t *testing.T) {
	s := start(t, job("empty", "completions: 0", ""), job("foreign", "managedBy: example.com/queue", ""), job("ours", "managedBy: kubernetes.io/job-controller", ""))
	s.Pass(5)
	s.Expect("job", "job empty"+complete+"\njob foreign\njob ours succeeded=1"+complete)
	assert.Zero(t, simtest.Get[batchv1.Job](s, "foreign").Status)
}

func TestSuccessPolicyStopsTheOtherPods(t *testing.T) {
	s := start(t, job("leader", indexed+`completions: 3, parallelism: 3, successPolicy: {rules: [{succeededCount: 3}, {succeededIndexes: "0"}]}`,
		forever+", kubetick.io/stop-after: 8s"))
	s.Do(s.Annotate(target(podOf(s, "leader", 0)), "kubetick.io/run-for=5s"))
	s.Pass(11)
	s.Expect("job", "job leader terminating=2 succeeded=1 completedIndexes=0 SuccessCriteriaMet=True/SuccessPolicy")
	s.Pass(8)
	s.Expect("job", "job leader succeeded=1 completedIndexes=0 Complete=True/SuccessPolicy SuccessCriteriaMet=True/SuccessPolicy")
	assert.Equal(t, "Matched rules at index 1", simtest.Get[batchv1.Job](s, "leader").Status.Conditions[1].Message)
}

func TestFailurePolicyPerIndex(t *testing.T) {
	const exits = `kubetick.io/exit-code: "2"`
	s := start(t,
		job("hopeless", indexed+"completions: 2, parallelism: 2, backoffLimitPerIndex: 5, podFailurePolicy: {rules: [{action: FailIndex, onExitCodes: {operator: NotIn, values: [1]}}]}", exits),
		job("spared", indexed+"completions: 1, backoffLimitPerIndex: 0, podFailurePolicy: {rules: [{action: Ignore, onExitCodes: {operator: In, values: [2]}}]}", exits))
	s.Pass(40)
	s.Expect("job", "job hopeless failed=2 failedIndexes=0,1 Failed=True/FailedIndexes FailureTarget=True/FailedIndexes\njob spared")
	assert.Equal(t, []int{0, 12, 34}, births(s, "app=spared"))
	assert.Subset(t, podOf(s, "spared", 0).Annotations,
		map[string]string{batchv1.JobIndexFailureCountAnnotation: "0", batchv1.JobIndexIgnoredFailureCountAnnotation: "2"})
}

func TestElasticJobForgetsTheIndexesThatItLoses(t *testing.T) {
	s := simtest.New(t)
	s.Do(s.Behave(kubetick.Pods{Indexes: []int{1, 2}}, kubetick.ExitAfter(kubetick.Never, 0)))
	s.Load(job("elastic", indexed+"completions: 4, parallelism: 4", ""))
	s.Pass(11)
	s.Expect("job", "job elastic active=2 ready=2 succeeded=2 completedIndexes=0,3")
	s.Do(s.Patch("job/elastic", "spec: {completions: 2, parallelism: 2}"))
	s.Pass(8)
	s.Expect("job", "job elastic active=1 ready=1 succeeded=1 completedIndexes=0")
	s.ExpectEvents("Job", "SuccessfulDelete", "elastic Normal SuccessfulDelete: Deleted pod: elastic-2-*")
	s.Do(s.Patch("job/elastic", "spec: {completions: 4, parallelism: 4}"))
	s.Pass(1)
	s.Expect("job", "job elastic active=3 ready=3 succeeded=1 completedIndexes=0")
}
