package cronjob_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/clock"
	"github.com/kubetick/kubetick/internal/testing/simtest"
)

const (
	everyMinute = `schedule: "* * * * *", `
	forever     = "kubetick.io/run-for: never"
	running     = " owner=CronJob active=1 ready=1"
	complete    = " owner=CronJob succeeded=1 Complete=True/CompletionsReached SuccessCriteriaMet=True/CompletionsReached"
)

func cronJob(name, spec, annotations string) string {
	return fmt.Sprintf(`{apiVersion: batch/v1, kind: CronJob, metadata: {name: %[1]s}, spec: {jobTemplate: {metadata: {labels: {app: %[1]s}}, spec: {backoffLimit: 0, template: {
		metadata: {annotations: {%[3]s}}, spec: {restartPolicy: Never, containers: [{name: app, image: "worker:v1"}]}}}}, %[2]s}}`, name, spec, annotations)
}

// startAt applies CronJobs at a time, whose minute becomes <minute0>.
func startAt(t *testing.T, at string, cronJobs ...string) *simtest.Sim {
	now, err := time.Parse(time.RFC3339, at)
	require.NoError(t, err)
	s := simtest.New(t, kubetick.WithClock(clock.NewAt(now)))
	s.FirstMinute = now.Unix() / 60
	s.Load(cronJobs...)
	return s
}

func start(t *testing.T, cronJobs ...string) *simtest.Sim {
	return startAt(t, "2025-06-01T00:00:54Z", cronJobs...)
}

func scheduled(s *simtest.Sim) (stamps []string) {
	for _, job := range s.All("jobs") {
		stamps = append(stamps, job.GetAnnotations()[batchv1.CronJobScheduledTimestampAnnotation])
	}
	return stamps
}

func setLastScheduleTime(s *simtest.Sim, name string, at time.Time) {
	cron := simtest.Get[batchv1.CronJob](s, name)
	cron.Status.LastScheduleTime = &metav1.Time{Time: at}
	_, err := kubetick.UpdateStatus(s.Cluster, cron)
	s.Do(err)
}

func TestKeepsTheLastThree(t *testing.T) { // tutorial-cronjob
	s := start(t, cronJob("demo", everyMinute, ""))
	s.Pass(194)
	s.Expect("cronjob job", "cronjob demo\njob demo-<minute2>"+complete+"\njob demo-<minute3>"+complete+"\njob demo-<minute4>"+complete)
	assert.Len(t, s.Pods(""), 3)
	s.ExpectEvents("CronJob", "SuccessfulDelete", "demo Normal SuccessfulDelete: Deleted job demo-<minute1>")
	status := simtest.Get[batchv1.CronJob](s, "demo").Status
	assert.Equal(t, "00:04:00", status.LastScheduleTime.UTC().Format(time.TimeOnly))
	assert.Equal(t, "00:04:03", status.LastSuccessfulTime.UTC().Format(time.TimeOnly))
	s.Do(s.Delete("cronjob/demo"))
	s.Expect("", "")
}

func TestHistoryLimits(t *testing.T) { // cronjob-history-limits
	s := start(t,
		cronJob("keeps-none", everyMinute+"successfulJobsHistoryLimit: 0", ""),
		cronJob("keeps-one", everyMinute+"successfulJobsHistoryLimit: 1, failedJobsHistoryLimit: 0", ""),
		cronJob("fails", everyMinute+"successfulJobsHistoryLimit: 0", `kubetick.io/exit-code: "1"`))
	s.Pass(75)
	s.Expect("job", `
		job fails-<minute2> owner=CronJob failed=1 Failed=True/BackoffLimitExceeded FailureTarget=True/BackoffLimitExceeded
		job keeps-one-<minute2>`+complete)
	assert.NotNil(t, simtest.Get[batchv1.CronJob](s, "keeps-none").Status.LastSuccessfulTime)
	assert.Nil(t, simtest.Get[batchv1.CronJob](s, "fails").Status.LastSuccessfulTime)
}

func TestAllowAndReplace(t *testing.T) { // cronjob-allow-and-replace
	s := start(t, cronJob("allow", everyMinute, forever), cronJob("replace", everyMinute+"concurrencyPolicy: Replace", forever))
	s.Pass(72)
	s.Expect("cronjob job", "cronjob allow active=2\ncronjob replace active=1"+
		"\njob allow-<minute1>"+running+"\njob allow-<minute2>"+running+"\njob replace-<minute2>"+running)
	assert.Len(t, s.All("pods"), 3)
	s.ExpectEvents("CronJob", "", `
		allow Normal SuccessfulCreate: Created job allow-<minute1>
		allow Normal SuccessfulCreate: Created job allow-<minute2>
		replace Normal SuccessfulCreate: Created job replace-<minute1>
		replace Normal SuccessfulCreate: Created job replace-<minute2>
		replace Normal SuccessfulDelete: Deleted job replace-<minute1>`)
}

func TestForbidDelaysARun(t *testing.T) { // cronjob-forbid-delays-run
	const forbid, slow = everyMinute + "concurrencyPolicy: Forbid, ", "kubetick.io/run-for: 74s"
	s := start(t, cronJob("none", forbid, slow), cronJob("long", forbid+"startingDeadlineSeconds: 40", slow), cronJob("short", forbid+"startingDeadlineSeconds: 10", slow))
	s.Pass(74)
	s.Expect("job", "job long-<minute1>"+running+"\njob none-<minute1>"+running+"\njob short-<minute1>"+running)
	s.Pass(16)
	s.Expect("cronjob", "cronjob long active=1\ncronjob none active=1\ncronjob short")
	const forbidden = " Normal JobAlreadyActive: Not starting job because prior execution is running and concurrency policy is Forbid\n"
	s.ExpectEvents("CronJob", "JobAlreadyActive", "long"+forbidden+"none"+forbidden+"short"+forbidden)
	s.Pass(40)
	assert.Equal(t, []string{"2025-06-01T00:01:00Z", "2025-06-01T00:03:00Z"}, scheduled(s)[4:], "short skips only the run that it missed")
}

func TestResumingStartsTheLatestMissedRun(t *testing.T) { // cronjob-suspend-resume
	s := start(t, cronJob("report", everyMinute+"suspend: true", forever))
	_, busy := s.Clock().Next()
	assert.False(t, busy)
	s.Pass(76)
	s.Expect("", "cronjob report")
	s.Do(s.Patch("cronjob/report", "spec: {suspend: false}"))
	s.Do(s.Patch("cronjob/report", "spec: {suspend: true}"))
	s.Pass(600)
	s.Expect("cronjob job", "cronjob report active=1\njob report-<minute2>"+running)
}

func TestLongBacklogs(t *testing.T) { // cronjob-too-many-missed
	for _, c := range []struct {
		schedule string
		since    time.Time
		want     string
	}{
		{"* * * * *", time.Date(1990, 1, 1, 0, 0, 0, 0, time.UTC), "2025-06-01T00:00:00Z"},
		{"* * * * *", time.Date(2, 1, 1, 0, 0, 0, 0, time.UTC), "2025-06-01T00:00:00Z"},
		{"@every 1h", time.Date(1990, 1, 1, 0, 7, 0, 0, time.UTC), "2025-05-31T23:07:00Z"},
		{"* * * 1-4 *", time.Date(1900, 4, 30, 23, 58, 0, 0, time.UTC), "2025-04-30T23:59:00Z"},
	} {
		s := start(t, cronJob("report", `suspend: true, schedule: "`+c.schedule+`"`, forever))
		setLastScheduleTime(s, "report", c.since)
		s.Do(s.Patch("cronjob/report", "spec: {suspend: false}"))
		assert.Equal(t, []string{c.want}, scheduled(s), c.schedule)
		s.ExpectEvents("CronJob", "TooManyMissedTimes",
			"report Warning TooManyMissedTimes: too many missed start times. Set or decrease .spec.startingDeadlineSeconds or check clock skew")
	}
}

// The bounds of Kubernetes' rules, which the recordings keep away from: a run must be younger than
// the deadline, and it warns of over 100 missed runs within that. The last run was due 54 s ago.
func TestDeadlineAndMissedRuns(t *testing.T) {
	for _, c := range []struct {
		spec          string
		missed        time.Duration
		starts, warns bool
	}{
		{"startingDeadlineSeconds: 54", 1, false, false},
		{"startingDeadlineSeconds: 55", 1, true, false},
		{"", 0, false, false},
		{"", 100, true, false},
		{"", 101, true, true},
		{"startingDeadlineSeconds: 200", 1000, true, false},
		{"startingDeadlineSeconds: 86400", 0, false, false},
	} {
		s := start(t, cronJob("report", everyMinute+"suspend: true, "+c.spec, forever))
		setLastScheduleTime(s, "report", s.Now().Truncate(time.Minute).Add(-c.missed*time.Minute))
		s.Do(s.Patch("cronjob/report", "spec: {suspend: false}"))
		assert.Equal(t, c.starts, slices.Equal(scheduled(s), []string{"2025-06-01T00:00:00Z"}), "%+v", c)
		assert.Equal(t, c.warns, strings.Contains(fmt.Sprint(s.Journal()), "too many missed"), "%+v", c)
	}
}

func TestDaylightSaving(t *testing.T) {
	const newYork = "timeZone: America/New_York, successfulJobsHistoryLimit: 9, schedule: "
	spring := startAt(t, "2025-03-08T00:00:00Z", cronJob("nightly", newYork+`"30 2 * * *"`, ""))
	spring.Pass(3 * 86400)
	assert.Equal(t, []string{"2025-03-08T02:30:00-05:00", "2025-03-10T02:30:00-04:00"}, scheduled(spring))
	autumn := startAt(t, "2025-11-02T00:00:00Z", cronJob("nightly", newYork+`"30 1 * * *"`, ""))
	autumn.Pass(2 * 86400)
	assert.Equal(t, []string{"2025-11-02T01:30:00-04:00", "2025-11-02T01:30:00-05:00", "2025-11-03T01:30:00-05:00"}, scheduled(autumn))
}

func TestAScheduleThatNeverFiresHasNoTimer(t *testing.T) {
	s := start(t, cronJob("report", `schedule: "0 0 30 2 *"`, ""))
	_, busy := s.Clock().Next()
	assert.False(t, busy)
	s.Do(s.Patch("cronjob/report", `spec: {schedule: "@hourly"}`))
	s.Pass(3600)
	assert.Equal(t, []string{"2025-06-01T01:00:00Z"}, scheduled(s))
}

func TestCreateJobFrom(t *testing.T) { // cronjob-create-job-from
	s := start(t, cronJob("report", everyMinute+"concurrencyPolicy: Forbid, successfulJobsHistoryLimit: 1", "kubetick.io/run-for: 20s"))
	s.Do(s.CreateJobFrom("cronjob/report", "manual"))
	s.Pass(10)
	s.Expect("cronjob job", "cronjob report active=1\njob manual"+running+"\njob report-<minute1>"+running)
	assert.Equal(t, map[string]string{"cronjob.kubernetes.io/instantiate": "manual"}, simtest.Get[batchv1.Job](s, "manual").Annotations)
	require.ErrorContains(t, s.CreateJobFrom("cronjob/report", "manual"), `"manual" already exists`)
	require.ErrorContains(t, s.CreateJobFrom("job/manual", "again"), "job/manual is a Job")
	require.ErrorContains(t, s.CreateJobFrom("cronjob/report", "Bad_Name"), "metadata.name")
	s.Pass(21)
	s.Expect("cronjob job", "cronjob report\njob report-<minute1>"+complete)
	s.ExpectEvents("CronJob", "UnexpectedJob SuccessfulDelete", `
		report Normal SuccessfulDelete: Deleted job manual
		report Warning UnexpectedJob: Saw a job that the controller did not create or forgot: manual`)
}

func TestARunWhoseNameIsTaken(t *testing.T) {
	s := start(t, cronJob("report", everyMinute, forever))
	s.Do(s.CreateJobFrom("cronjob/report", fmt.Sprint("report-", s.FirstMinute+1)))
	s.Load(simtest.Workload{Kind: "Job", Name: fmt.Sprint("report-", s.FirstMinute+2), Annotations: forever, Pod: "restartPolicy: Never"}.YAML())
	s.Pass(130)
	s.Expect("cronjob job", "cronjob report active=2\njob report-<minute1>"+running+"\njob report-<minute2> active=1 ready=1\njob report-<minute3>"+running)
}

func TestForksAgree(t *testing.T) {
	s := start(t, cronJob("report", everyMinute, "kubetick.io/run-for: 90s"))
	s.Pass(300)
	copied, err := s.Fork()
	require.NoError(t, err)
	fork := simtest.Wrap(t, copied)
	s.Pass(600)
	fork.Pass(600)
	assert.Len(t, s.All("jobs"), 4)
	assert.Equal(t, s.All("cronjobs,jobs,pods"), fork.All("cronjobs,jobs,pods"))
}

func TestEvents(t *testing.T) { // cronjob-events
	s := start(t, cronJob("ends", everyMinute, ""), cronJob("keeps-none", everyMinute+"successfulJobsHistoryLimit: 0", ""),
		cronJob("never", `schedule: "0 0 30 2 *"`, ""), cronJob("no-time", everyMinute+"startingDeadlineSeconds: 0", ""), cronJob("vanishes", everyMinute, forever))
	s.Pass(14)
	s.Do(s.Delete(fmt.Sprint("job/vanishes-", s.FirstMinute+1)))
	s.Expect("cronjob", "cronjob ends\ncronjob keeps-none\ncronjob never\ncronjob no-time\ncronjob vanishes")
	s.ExpectEvents("CronJob", "", `
		ends Normal SawCompletedJob: Saw completed job: ends-<minute1>, condition: Complete
		ends Normal SuccessfulCreate: Created job ends-<minute1>
		keeps-none Normal SuccessfulCreate: Created job keeps-none-<minute1>
		keeps-none Normal SuccessfulDelete: Deleted job keeps-none-<minute1>
		never Warning InvalidSchedule: invalid schedule: 0 0 30 2 * : time difference between two schedules is less than 1 second
		vanishes Normal MissingJob: Active job went missing: vanishes-<minute1>
		vanishes Normal SuccessfulCreate: Created job vanishes-<minute1>`)
}

func TestAnUnevenScheduleLosesItsBacklog(t *testing.T) { // cronjob-uneven-backlog
	s := start(t, cronJob("report", `suspend: true, schedule: "0,1 3 1 7 *"`, forever))
	setLastScheduleTime(s, "report", time.Date(1990, 1, 1, 0, 0, 0, 0, time.UTC))
	s.Do(s.Patch("cronjob/report", "spec: {suspend: false}"))
	s.Expect("", "cronjob report")
	s.ExpectEvents("CronJob", "", "")
	s.Pass(31 * 86400)
	assert.Equal(t, []string{"2025-07-01T03:00:00Z", "2025-07-01T03:01:00Z"}, scheduled(s))
}
