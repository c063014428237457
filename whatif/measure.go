package whatif

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kubetick/kubetick/internal/object/duration"
)

// A Measure is one number about a workload. Percentages run from 0 to 100, and times are in seconds.
//
// A pod serves while its program answers, and it is ready, is not being deleted, and is on a node that has not
// failed or gone. A workload owes the most pods that have served at once, but never more than it now asks
// for. Its availability is the share of those that serve. So starting and scaling up are no
// outage, unless a pod fails as the workload starts. A workload that has never had all its replicas,
// or not since it last asked for none, is held to what it asks for. One that asks for none has no reading.
//
// A Service's availability is the share of requests that get an answer, from the time that it first could answer.
// A state that lasts no time counts for nothing.
type Measure string

// The measures of Services, and of workloads other than Jobs and CronJobs.
const (
	// LowestAvailability is the lowest availability.
	LowestAvailability Measure = "lowestAvailability"
	// FinalAvailability is the share of the replicas that are asked for at the end that serve, or a Service's availability then.
	FinalAvailability Measure = "finalAvailability"
	// FailedRequests is the share of a steady stream of requests that a Service did not answer. Only a Service has it.
	FailedRequests Measure = "failedRequests"
	// TimeBelowThreshold is the total time with availability under the threshold.
	TimeBelowThreshold Measure = "timeBelowThreshold"
	// RecoveryTime is the longest unbroken time with availability under 100%.
	RecoveryTime Measure = "recoveryTime"
	// RolloutTime is the longest time from a change of the pod template until kubectl rollout
	// status would return. A workload whose template never changed has none.
	RolloutTime Measure = "rolloutTime"
)

// The measures of every workload.
const (
	// PeakPods is the most pods at once that have not finished, terminating ones included.
	PeakPods Measure = "peakPods"
	// TimePending is the time that pods waited for a node, summed over the pods.
	TimePending Measure = "timePending"
	// Restarts counts the restarts of containers.
	Restarts Measure = "restarts"
	// CPUHours sums CPU requests over the time that pods were on a node and had not finished.
	CPUHours Measure = "cpuHours"
)

// The measures of Jobs and CronJobs. The last three are of CronJobs alone.
const (
	// JobsSucceeded counts the Jobs that completed.
	JobsSucceeded Measure = "jobsSucceeded"
	// JobsFailed counts the Jobs that failed.
	JobsFailed Measure = "jobsFailed"
	// JobDuration is the longest time from a Job's creation until it completed or failed.
	JobDuration Measure = "jobDuration"
	// MeanJobDuration is the mean of those times.
	MeanJobDuration Measure = "meanJobDuration"
	// RunsSkipped counts the scheduled times that got no Job.
	RunsSkipped Measure = "runsSkipped"
	// RunsLate counts the runs that started a second or more after their time, or are still waiting to.
	RunsLate Measure = "runsLate"
	// RunsReplaced counts the runs that the next one killed, under the policy Replace.
	RunsReplaced Measure = "runsReplaced"
)

// DrainTime is the longest unbroken time during which nodes were being drained. A drain that is
// given up, as by uncordoning, stays unfinished. It is a measure of the target [WholeCluster].
const DrainTime Measure = "drainTime"

// WholeCluster is the target of the measures that belong to no workload. It has no namespace.
const WholeCluster = "cluster"

type unit int

const (
	count unit = iota
	percent
	seconds
	amount
)

// Measures lists all measures, in the order of reports.
func Measures() []Measure {
	return []Measure{
		LowestAvailability, FinalAvailability, FailedRequests, TimeBelowThreshold, RecoveryTime, RolloutTime,
		JobsSucceeded, JobsFailed, JobDuration, MeanJobDuration, RunsSkipped, RunsLate, RunsReplaced, PeakPods, TimePending, Restarts, CPUHours, DrainTime,
	}
}

func (m Measure) unit() unit {
	switch m {
	case LowestAvailability, FinalAvailability, FailedRequests:
		return percent
	case TimeBelowThreshold, RecoveryTime, RolloutTime, TimePending, JobDuration, MeanJobDuration, DrainTime:
		return seconds
	case CPUHours:
		return amount
	}
	return count
}

func (m Measure) moreIsBetter() bool {
	return m == LowestAvailability || m == FinalAvailability || m == JobsSucceeded
}

func (u unit) parse(text string) (float64, error) {
	if u == seconds {
		d, err := duration.Parse(text)
		return d.Seconds(), err
	}
	digits, isPercent := strings.CutSuffix(text, "%")
	n, err := strconv.ParseFloat(digits, 64)
	valid := err == nil && n >= 0 && !math.IsInf(n, 0)
	if u == percent && (!valid || !isPercent || n > 100) {
		return 0, errors.New("write a percentage from 0% to 100%")
	}
	if u != percent && (!valid || isPercent) {
		return 0, errors.New("write a number that is not negative")
	}
	return n, nil
}

func (u unit) format(n float64) string {
	switch u {
	case percent: // Rounded down, so that 79.99% does not read as 80%.
		return decimal(math.Floor(n*100+1e-9)/100) + "%"
	case seconds:
		if n > math.MaxInt64/1e9 { // A sum over many pods.
			return decimal(math.Round(n/3600)) + "h"
		}
		return shortDuration(time.Duration(math.Round(n*1e3)) * time.Millisecond)
	}
	return decimal(math.Round(n*1e3) / 1e3)
}

func decimal(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }

// shortDuration writes 5m for 5m0s.
func shortDuration(d time.Duration) string {
	text := d.String()
	if d != 0 && d%time.Minute == 0 {
		text = strings.TrimSuffix(text, "0s")
	}
	if d != 0 && d%time.Hour == 0 {
		text = strings.TrimSuffix(text, "0m")
	}
	return text
}

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// A Reading is the value of a measure.
type Reading struct {
	Measure Measure `json:"measure"`
	Value   float64 `json:"value"`
	// Unfinished marks what was still going on at the end, so that Value is only a lower bound.
	Unfinished bool `json:"unfinished,omitempty"`
}

// String writes the value with its unit, after ">" if it is unfinished.
func (r Reading) String() string {
	if r.Measure == FailedRequests { // Rounded up, so that a few do not read as none.
		return decimal(math.Ceil(max(r.Value*1000-1e-6, 0))/1000) + "%"
	}
	if r.Unfinished {
		return ">" + r.Measure.unit().format(r.Value)
	}
	return r.Measure.unit().format(r.Value)
}

// compare puts the unfinished last, since they have no upper bound.
func (r Reading) compare(other Reading) int {
	return cmp.Or(one(r.Unfinished)-one(other.Unfinished), cmp.Compare(r.Value, other.Value))
}

func one(b bool) int {
	if b {
		return 1
	}
	return 0
}

// A Workload is the readings of one workload or Service. A Deployment's include its ReplicaSets,
// and a CronJob's its Jobs. One that is deleted and made again keeps one set.
type Workload struct {
	Namespace string `json:"namespace"`
	// Target is the kind and name, such as "deployment/web", or else [WholeCluster].
	Target string `json:"target"`
	// Readings are in the order of [Measures], without those that do not apply.
	Readings []Reading `json:"readings"`
	// LowestAt is the time, since measuring began, at which availability first was at its lowest.
	LowestAt time.Duration `json:"-"`
	// Cause says what was wrong then, if that was something that Kubernetes' objects do not show.
	Cause string `json:"cause,omitempty"`
}

// Reading returns the value of a measure, if the workload has one.
func (w Workload) Reading(m Measure) (Reading, bool) {
	if at := slices.IndexFunc(w.Readings, func(r Reading) bool { return r.Measure == m }); at >= 0 {
		return w.Readings[at], true
	}
	return Reading{}, false
}

func (w Workload) compare(other Workload) int {
	return cmp.Or(cmp.Compare(w.Namespace, other.Namespace), cmp.Compare(w.Target, other.Target))
}

func (w Workload) title() string {
	if w.Namespace == "default" || w.Namespace == "" {
		return w.Target
	}
	return w.Target + " in " + w.Namespace
}
