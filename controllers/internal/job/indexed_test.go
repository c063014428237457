package job_test

import (
	"strconv"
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

const indexed = "completionMode: Indexed, "

func podOf(s *simtest.Sim, job string, index int) *corev1.Pod {
	pods := s.Pods("app=" + job + "," + batchv1.JobCompletionIndexAnnotation + "=" + strconv.Itoa(index))
	return pods[len(pods)-1]
}

func TestLowestIndexesRunFirst(t *testing.T) { // job-indexed
	s := start(t, job("work", indexed+"completions: 6, parallelism: 3", "kubetick.io/run-for: 10s"))
	s.Pass(5)
	second := podOf(s, "work", 1)
	assert.Equal(t, "work-1-", second.GenerateName)
	assert.Equal(t, "work-1", second.Spec.Hostname)
	assert.Equal(t, "JOB_COMPLETION_INDEX", second.Spec.Containers[0].Env[0].Name)
	assert.Empty(t, simtest.Get[batchv1.Job](s, "work").Spec.Template.Spec.Containers[0].Env)
	s.Do(s.Annotate(target(second), "kubetick.io/run-for=43s"))
	s.Pass(13)
	s.Expect("job", "job work active=3 ready=3 succeeded=2 completedIndexes=0,2")
	s.Pass(12)
	s.Expect("job", "job work active=2 ready=2 succeeded=4 completedIndexes=0,2-4")
	s.Pass(11)
	s.Expect("job", "job work active=1 ready=1 succeeded=5 completedIndexes=0,2-5")
	s.Pass(8)
	s.Expect("job", "job work succeeded=6 completedIndexes=0-5"+complete)
}

func TestLongNameKeepsTheIndex(t *testing.T) {
	name := strings.Repeat("a", 61)
	s := start(t, job(name, indexed+"completions: 1", ""))
	assert.Equal(t, name[:55]+"-0-", s.Pods("")[0].GenerateName)
}

func TestBackoffLimitPerIndex(t *testing.T) { // job-backoff-per-index
	s := simtest.New(t)
	s.Do(s.Behave(kubetick.Pods{}, kubetick.CrashAfter(10*time.Second)))
	s.Do(s.Behave(kubetick.Pods{Labels: "app=lenient", Indexes: []int{0, 2}}, kubetick.ExitAfter(10*time.Second, 0)))
	s.Load(job("lenient", indexed+"completions: 3, parallelism: 3, backoffLimitPerIndex: 1", ""),
		job("strict", indexed+"completions: 4, backoffLimitPerIndex: 0, maxFailedIndexes: 1", ""))
	const strict = "\njob strict failed=2 failedIndexes=0,1 Failed=True/MaxFailedIndexesExceeded FailureTarget=True/MaxFailedIndexesExceeded"
	s.Pass(17)
	s.Expect("job", "job lenient succeeded=2 completedIndexes=0,2\njob strict active=1 ready=1 failed=1 failedIndexes=0")
	s.Pass(11)
	s.Expect("job", "job lenient active=1 ready=1 succeeded=2 failed=1 completedIndexes=0,2"+strict)
	assert.Equal(t, "1", podOf(s, "lenient", 1).Annotations[batchv1.JobIndexFailureCountAnnotation])
	s.Pass(10)
	s.Expect("job", "job lenient succeeded=2 failed=2 completedIndexes=0,2 failedIndexes=1 Failed=True/FailedIndexes FailureTarget=True/FailedIndexes"+strict)
}

func TestAnIndexKeepsItsFailuresWhenItsPodIsDeleted(t *testing.T) {
	s := start(t, job("work", indexed+"completions: 1, backoffLimitPerIndex: 2", fails))
	s.Pass(5)
	s.Do(s.Delete(target(s.Pods("")[0])))
	s.Pass(60)
	s.Expect("job", "job work failed=3 failedIndexes=0 Failed=True/FailedIndexes FailureTarget=True/FailedIndexes")
	assert.Equal(t, []int{0, 22}, births(s, ""))
}

func TestPodsWithoutAnIndexOfTheirOwnAreReplaced(t *testing.T) {
	s := start(t, job("work", indexed+"completions: 4, parallelism: 4, backoffLimit: 0", forever))
	s.Pass(3)
	const key = batchv1.JobCompletionIndexAnnotation
	kept := podOf(s, "work", 0).Name
	for i, change := range []string{key + "=0", key + "=4", key + "=-7"} {
		s.Do(s.Annotate(target(podOf(s, "work", i+1)), change))
	}
	s.Pass(5)
	s.Expect("job", "job work active=4 ready=4")
	assert.Equal(t, []int{0, 5, 5, 5}, births(s, ""))
	assert.Equal(t, kept, s.Pods("")[0].Name)
}

func TestIndexesThatAUserWrites(t *testing.T) {
	s := start(t, job("work", indexed+"completions: 6, suspend: true", ""))
	work := simtest.Get[batchv1.Job](s, "work")
	work.Status.CompletedIndexes = "4-99,x,3-1,0"
	_, err := kubetick.UpdateStatus(s.Cluster, work)
	require.NoError(t, err)
	s.Do(s.Patch("job/work", "spec: {suspend: false}"))
	s.Pass(20)
	assert.Equal(t, "0-5", simtest.Get[batchv1.Job](s, "work").Status.CompletedIndexes)
	assert.Len(t, s.Pods(""), 3)
}

// The rows follow Kubernetes' documentation of successPolicy.
func TestSuccessRules(t *testing.T) {
	for rule, completed := range map[string]string{
		`{succeededCount: 2}`:                            "0,1",
		`{succeededIndexes: "1,3"}`:                      "0-3",
		`{succeededIndexes: "0,2-5", succeededCount: 2}`: "0-2",
	} {
		s := start(t, job("work", indexed+"completions: 6, successPolicy: {rules: ["+rule+"]}", ""))
		s.Pass(30)
		status := simtest.Get[batchv1.Job](s, "work").Status
		assert.Equal(t, completed, status.CompletedIndexes, rule)
		assert.NotNil(t, status.CompletionTime, rule)
	}
}
