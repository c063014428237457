package whatif

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/kubetick/kubetick/internal/file/manifest"
)

// An Expectation bounds a measure of a workload or a Service. It does not hold if there is no reading, as for a rollout
// that never began, unless it only bounds an availability from above. AtMost does not hold for a reading that is unfinished.
type Expectation struct {
	// Target is such as "deployment/web" or "service/web", or [WholeCluster] for [DrainTime]. It may also be a pattern, such as
	// "deployment/*", or a label selector, such as "tier=web". It must then hold for each that matches and can have the measure.
	Target string `field:"required"`
	// Namespace may be "*" for all.
	Namespace string
	Measure   Measure `field:"required"`
	// AtLeast and AtMost have the measure's unit: "80%", "2m" or "12". One may be empty.
	AtLeast, AtMost string

	place place
}

// A Check says whether an expectation held.
type Check struct {
	// Expected is the expectation in words, such as "deployment/web lowestAvailability at least 80%".
	Expected string `json:"expected"`
	// Of several targets, this is the worst, and Failed lists all for which it did not hold.
	Namespace string   `json:"namespace"`
	Target    string   `json:"target"`
	Failed    []string `json:"failed,omitempty"`
	// Got is nil if the workload has no such reading.
	Got  *Reading `json:"got"`
	Held bool     `json:"held"`

	miss    float64 // How far the reading is out of bounds.
	several bool
	// worst is the time that best shows a failure, and cause what the meter knows of it.
	worst time.Duration
	cause string
}

func (c Check) got() string {
	text := "none"
	if c.Got != nil {
		if text = c.Got.String(); c.Got.Measure == LowestAvailability && c.Got.Value < 100 {
			text += " at " + shortDuration(c.worst)
		}
	}
	if c.several {
		text += " for " + Workload{Namespace: c.Namespace, Target: c.Target}.title()
	}
	if len(c.Failed) > 1 {
		text += fmt.Sprintf(", the worst of %d that fail", len(c.Failed))
	}
	return text
}

func (e Expectation) bounds() (least, most float64, err error) {
	if !slices.Contains(Measures(), e.Measure) {
		var names []string
		for _, m := range Measures() {
			names = append(names, string(m))
		}
		hint := manifest.Suggest(string(e.Measure), names)
		if hint == "" {
			hint = "; the measures are " + strings.Join(names, ", ")
		}
		return 0, 0, e.place.field("measure").errorf("there is no measure %.60q%s", e.Measure, hint)
	}
	if e.Measure == DrainTime && e.Target != WholeCluster {
		return 0, 0, e.place.field("target").errorf("%s is a measure of the target %q", e.Measure, WholeCluster)
	}
	if _, err := e.selector(); err != nil {
		return 0, 0, e.place.field("target").wrap(err)
	}
	if e.AtLeast == "" && e.AtMost == "" {
		return 0, 0, e.place.errorf("the expectation on %s needs atLeast or atMost", e.Measure)
	}
	least, most = 0, math.Inf(1)
	for _, bound := range []struct {
		name, text string
		value      *float64
	}{{"atLeast", e.AtLeast, &least}, {"atMost", e.AtMost, &most}} {
		if bound.text == "" {
			continue
		}
		if *bound.value, err = e.Measure.unit().parse(bound.text); err != nil {
			return 0, 0, e.place.field(bound.name).errorf("%.60q is no bound for %s: %w", bound.text, e.Measure, err)
		}
	}
	if least > most {
		return 0, 0, e.place.errorf("%s cannot be at least %s and at most %s", e.Measure, e.AtLeast, e.AtMost)
	}
	return least, most, nil
}

func (e Expectation) check(o *Outcome, namespace string) (Check, error) {
	matches, several, err := e.find(o, namespace)
	if err != nil {
		return Check{}, e.place.field("target").wrap(err)
	}
	subject := matches[0]
	if several {
		subject = Workload{Namespace: namespace, Target: e.Target}
	}
	if matches = slices.DeleteFunc(matches, func(w Workload) bool { return !e.Measure.appliesTo(w) }); len(matches) == 0 {
		return Check{}, e.place.field("measure").errorf("%s is not a measure of %s", e.Measure, subject.Target)
	}
	var worst Check
	var failed []string
	for i, w := range matches {
		check := e.judge(o, w)
		if check.Got == nil && several && e.Measure.needsAnEvent() { // Of many workloads, only some roll out.
			check.miss = math.Inf(-1)
		} else if !check.Held && several {
			failed = append(failed, w.title())
		}
		if i == 0 || check.miss > worst.miss {
			worst = check
		}
	}
	worst.Expected, worst.Failed, worst.several = subject.title()+" "+string(e.Measure), failed, several
	if e.AtLeast != "" {
		worst.Expected += " at least " + e.AtLeast
	}
	if e.AtMost != "" {
		worst.Expected += " at most " + e.AtMost
	}
	return worst, nil
}

func (e Expectation) judge(o *Outcome, w Workload) Check {
	check := Check{Namespace: w.Namespace, Target: w.Target, miss: math.Inf(1)}
	least, most, _ := e.bounds()
	got, has := w.Reading(e.Measure)
	switch {
	case has && (!got.Unfinished || e.AtMost == ""):
		check.miss = got.Value - most
		if e.AtLeast != "" {
			check.miss = max(check.miss, least-got.Value)
		}
	case !has && e.AtLeast == "" && e.Measure.unit() == percent:
		check.miss = -most
	}
	if has {
		check.Got = &got
	}
	const rounding = 1e-9 // Of sums, such as CPU-hours.
	check.Held = check.miss <= rounding
	check.worst, check.cause = o.final.worstMoment(w, e.Measure, got.Unfinished)
	return check
}

func (m Measure) needsAnEvent() bool {
	return m == RolloutTime || m == DrainTime || m == JobDuration || m == MeanJobDuration
}

// appliesTo reports whether a workload has a reading, or could have had one.
func (m Measure) appliesTo(w Workload) bool {
	has := func(m Measure) bool {
		_, has := w.Reading(m)
		return has
	}
	switch {
	case has(m):
		return true
	case has(JobsFailed):
		return m == JobDuration || m == MeanJobDuration
	case has(FailedRequests):
		return false
	}
	return slices.Contains([]Measure{LowestAvailability, FinalAvailability, TimeBelowThreshold, RecoveryTime, RolloutTime, DrainTime}, m)
}
