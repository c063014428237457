package whatif

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/frontend/picture"
)

// A Report is the result of a run or a sweep.
type Report struct {
	Name string
	// Duration is how long the first run lasted.
	Duration time.Duration
	// Planned and Finished count runs. One run covers all variants.
	Planned, Finished int
	// Outcomes are in order of values, seed and variant.
	Outcomes []Outcome
	// Warnings are the first hundred distinct ones of the file and of all clusters: see [kubetick.Cluster.Warnings].
	Warnings []string
	// Replay, unless nil, gives the command that repeats an outcome, for reports to print.
	Replay func(Outcome) string

	swept    bool
	scenario *Scenario // For going back to a worst moment.
}

// An Outcome is how one variant went, with one seed and one set of values.
// A sweep's Parameters have "<redacted>", or "<redacted-2>" for the second of several, for what a file puts into a Secret's value.
type Outcome struct {
	Seed       uint64     `json:"seed"`
	Parameters Parameters `json:"parameters,omitempty"`
	Variant    string     `json:"variant,omitempty"`
	Workloads  []Workload `json:"workloads"`
	Checks     []Check    `json:"checks,omitempty"`
	Guesses    []Guess    `json:"guesses,omitempty"`
	// Cluster is the cluster at the end, and is the caller's own. A sweep keeps none.
	Cluster *kubetick.Cluster `json:"-"`

	start     time.Time
	warnings  []string
	doubts    []string // Warnings, if every variant has them.
	recording *picture.Recording
	final     *Meter // The meter as it was read.
}

// Reading returns a measure of the first workload that has a target such as "deployment/web".
func (o Outcome) Reading(target string, m Measure) (Reading, bool) {
	for _, w := range o.Workloads {
		if w.Target == target {
			return w.Reading(m)
		}
	}
	return Reading{}, false
}

// Passed reports whether every expectation held.
func (o Outcome) Passed() bool {
	return !slices.ContainsFunc(o.Checks, func(c Check) bool { return !c.Held })
}

// Label names the variant and the values, and is empty if there are none.
func (o Outcome) Label() string { return strings.TrimSpace(o.Variant + " " + o.Parameters.String()) }

const maxWarnings = 100

func (r *Report) add(outcomes []Outcome) {
	for _, o := range outcomes {
		for _, warning := range o.warnings {
			if len(r.Warnings) < maxWarnings && !slices.Contains(r.Warnings, warning) {
				r.Warnings = append(r.Warnings, warning)
			}
		}
		o.warnings = nil
		r.Outcomes = append(r.Outcomes, o)
	}
}

// Partial reports whether the sweep was stopped before its end.
func (r *Report) Partial() bool { return r.Finished < r.Planned }

// Passed reports whether all runs finished, and every expectation held in each.
func (r *Report) Passed() bool {
	return !r.Partial() && !slices.ContainsFunc(r.Outcomes, func(o Outcome) bool { return !o.Passed() })
}

// A Spread is how one measure of one workload varies with the seed, for one variant and set of values.
type Spread struct {
	Parameters Parameters `json:"parameters,omitempty"`
	Variant    string     `json:"variant,omitempty"`
	Namespace  string     `json:"namespace"`
	Target     string     `json:"target"`
	Measure    Measure    `json:"measure"`
	// Seeds counts those that have a reading.
	Seeds int `json:"seeds"`
	// 95% of the seeds are no worse than P95. Each is a reading that occurred, by nearest rank.
	Best   Reading `json:"best"`
	Median Reading `json:"median"`
	P95    Reading `json:"p95"`
	Worst  Reading `json:"worst"`
	// WorstSeed is the lowest seed that has the worst reading.
	WorstSeed uint64 `json:"worstSeed"`
}

// columns groups the outcomes that differ only in their seed.
func (r *Report) columns() (columns [][]*Outcome) {
	first := 0 // Of the columns that have the present values.
	for i := range r.Outcomes {
		o := &r.Outcomes[i]
		if i > 0 && !maps.Equal(o.Parameters, r.Outcomes[i-1].Parameters) {
			first = len(columns)
		}
		if at := slices.IndexFunc(columns[first:], func(c []*Outcome) bool { return c[0].Variant == o.Variant }); at >= 0 {
			columns[first+at] = append(columns[first+at], o)
		} else {
			columns = append(columns, []*Outcome{o})
		}
	}
	return columns
}

// A row is a measure of a workload.
type row struct {
	namespace, target string
	measure           Measure
}

func (a row) compare(b row) int {
	if order := cmp.Or(cmp.Compare(a.namespace, b.namespace), cmp.Compare(a.target, b.target)); order != 0 {
		return order
	}
	return slices.Index(Measures(), a.measure) - slices.Index(Measures(), b.measure)
}

func (a row) title() string { return Workload{Namespace: a.namespace, Target: a.target}.title() }

type sample struct {
	Reading
	seed uint64
}

// worse orders samples from best to worst, and like ones so that the lowest seed is last.
func worse(a, b sample) int {
	order := a.compare(b.Reading)
	if a.Measure.moreIsBetter() {
		order = -order
	}
	return cmp.Or(order, cmp.Compare(b.seed, a.seed))
}

// Spreads returns the spreads in order of values, variant, workload and measure.
func (r *Report) Spreads() (spreads []Spread) {
	for _, column := range r.columns() {
		spreads = append(spreads, spreadsOf(column)...)
	}
	return spreads
}

func spreadsOf(column []*Outcome) (spreads []Spread) {
	samples := map[row][]sample{}
	for _, o := range column {
		for _, w := range o.Workloads {
			for _, reading := range w.Readings {
				key := row{w.Namespace, w.Target, reading.Measure}
				samples[key] = append(samples[key], sample{reading, o.Seed})
			}
		}
	}
	for _, key := range slices.SortedFunc(maps.Keys(samples), row.compare) {
		all := samples[key]
		slices.SortFunc(all, worse)
		rank := func(percent int) sample { return all[(len(all)*percent+99)/100-1] }
		spreads = append(spreads, Spread{
			Parameters: column[0].Parameters, Variant: column[0].Variant, Namespace: key.namespace, Target: key.target, Measure: key.measure,
			Seeds: len(all), Best: all[0].Reading, Median: rank(50).Reading, P95: rank(95).Reading, Worst: rank(100).Reading, WorstSeed: rank(100).seed,
		})
	}
	return spreads
}

// Table returns the measures side by side, the header first: a row for each workload and measure, and a
// column for each variant and set of values. Where seeds differ, a cell runs from the least to the most.
func (r *Report) Table() [][]string {
	columns, cells := r.columns(), map[row][]string{}
	table := [][]string{{"WORKLOAD", "MEASURE"}}
	for i, column := range columns {
		table[0] = append(table[0], cmp.Or(column[0].Label(), "VALUE"))
		for _, s := range spreadsOf(column) {
			key := row{s.Namespace, s.Target, s.Measure}
			if cells[key] == nil {
				cells[key] = slices.Repeat([]string{"-"}, len(columns))
			}
			ends := []string{s.Best.String(), s.Worst.String()}
			if s.Measure.moreIsBetter() {
				slices.Reverse(ends)
			}
			cells[key][i] = strings.Join(slices.Compact(ends), " to ")
		}
	}
	for _, key := range slices.SortedFunc(maps.Keys(cells), row.compare) {
		table = append(table, append([]string{key.title(), string(key.measure)}, cells[key]...))
	}
	return table
}
