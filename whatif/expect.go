package whatif

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/file/manifest"
	"github.com/kubetick/kubetick/internal/locking/access"
)

// An Expectation bounds a measure of a workload. It does not hold if there is no
// reading, as for a rollout that never began, and AtMost does not hold for one that is unfinished.
type Expectation struct {
	// Target is a workload, such as "deployment/web", or [WholeCluster] for [DrainTime].
	Target    string `field:"required"`
	Namespace string
	Measure   Measure `field:"required"`
	// AtLeast and AtMost have the measure's unit: "80%", "2m" or "12". One may be empty.
	AtLeast, AtMost string

	place place
}

// A Check says whether an expectation held.
type Check struct {
	// Expected is the expectation in words, such as "deployment/web lowestAvailability at least 80%".
	Expected  string `json:"expected"`
	Namespace string `json:"namespace"`
	Target    string `json:"target"`
	// Got is nil if the workload has no such reading.
	Got  *Reading `json:"got"`
	Held bool     `json:"held"`

	miss     float64 // How far the reading is out of bounds.
	lowestAt time.Duration
}

func (c Check) got() string {
	if c.Got == nil {
		return "none"
	}
	if c.Got.Measure == LowestAvailability && c.Got.Value < 100 {
		return c.Got.String() + " at " + shortDuration(c.lowestAt)
	}
	return c.Got.String()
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
	if e.Measure != DrainTime && !strings.Contains(e.Target, "/") {
		return 0, 0, e.place.field("target").errorf("%.60q does not name a workload: write KIND/NAME, such as deployment/web", e.Target)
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

func (e Expectation) check(c *kubetick.Cluster, namespace string, workloads []Workload) (Check, error) {
	w, err := e.find(c, namespace, workloads)
	if err != nil {
		return Check{}, e.place.field("target").wrap(err)
	}
	check := Check{Expected: w.title() + " " + string(e.Measure), Namespace: w.Namespace, Target: w.Target, lowestAt: w.LowestAt}
	if e.AtLeast != "" {
		check.Expected += " at least " + e.AtLeast
	}
	if e.AtMost != "" {
		check.Expected += " at most " + e.AtMost
	}
	least, most, err := e.bounds()
	if got, has := w.Reading(e.Measure); has {
		const rounding = 1e-9 // Of sums, such as CPU-hours.
		if check.miss = max(least-got.Value, got.Value-most); got.Unfinished && e.AtMost != "" {
			check.miss = math.Inf(1)
		}
		check.Got, check.Held = &got, check.miss <= rounding
	} else if !e.Measure.mayApplyTo(w) {
		err = e.place.field("measure").errorf("%s is not a measure of %s", e.Measure, w.Target)
	}
	return check, err
}

// mayApplyTo reports whether a workload that lacks a reading could have had one.
func (m Measure) mayApplyTo(w Workload) bool {
	if _, batch := w.Reading(JobsFailed); batch {
		return m == JobDuration || m == MeanJobDuration
	}
	return m == RolloutTime || m == DrainTime
}

func (e Expectation) find(c *kubetick.Cluster, namespace string, workloads []Workload) (Workload, error) {
	if e.Target == WholeCluster {
		if len(workloads) > 0 && workloads[0].Target == WholeCluster { // It has no namespace, and so comes first.
			return workloads[0], nil
		}
		return Workload{Target: WholeCluster}, nil
	}
	word, name, _ := strings.Cut(e.Target, "/")
	wanted := Workload{Namespace: namespace}
	if err := access.Read(c, func(server *api.Server) error {
		kind, err := server.KindNamed(word)
		if err == nil {
			wanted.Target = kind.Singular + "/" + name
		}
		return err
	}); err != nil {
		return wanted, err
	}
	if at, found := slices.BinarySearchFunc(workloads, wanted, Workload.compare); found {
		return workloads[at], nil
	}
	var titles []string
	for _, w := range workloads {
		titles = append(titles, w.title())
	}
	hint := manifest.Suggest(wanted.title(), titles)
	if hint == "" && len(titles) > 0 {
		hint = "; there were " + strings.Join(titles[:min(len(titles), 10)], ", ")
	}
	return wanted, fmt.Errorf("there was never a workload %s%s", wanted.title(), hint)
}
