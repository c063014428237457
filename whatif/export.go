package whatif

import (
	"cmp"
	"encoding/csv"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/kubetick/kubetick/internal/frontend/picture"
	"github.com/kubetick/kubetick/internal/object/table"
)

// WriteJSON writes every outcome and, for a sweep, the spreads, as an object of kind Report.
func (r *Report) WriteJSON(w io.Writer) error {
	type spread struct {
		Spread
		Replay string `json:"replay,omitempty"`
	}
	var spreads []spread
	if r.swept {
		for _, s := range r.Spreads() {
			if spreads = append(spreads, spread{Spread: s}); r.Replay != nil {
				spreads[len(spreads)-1].Replay = r.Replay(Outcome{Seed: s.WorstSeed, Parameters: s.Parameters, Variant: s.Variant})
			}
		}
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(struct {
		APIVersion string    `json:"apiVersion"`
		Kind       string    `json:"kind"`
		Name       string    `json:"name"`
		Passed     bool      `json:"passed"`
		Partial    bool      `json:"partial"`
		Planned    int       `json:"planned"`
		Finished   int       `json:"finished"`
		Spreads    []spread  `json:"spreads,omitempty"`
		Outcomes   []Outcome `json:"outcomes"`
	}{apiVersion, "Report", r.Name, r.Passed(), r.Partial(), r.Planned, r.Finished, spreads, append([]Outcome{}, r.Outcomes...)})
}

// WriteCSV writes a row for each workload of each outcome, with a column for each parameter and each
// measure, so that the rows of a split sweep can be joined. Text that a spreadsheet would take for a
// formula gets a "'" before it, and control characters are written as Go escapes.
func (r *Report) WriteCSV(w io.Writer) error {
	var parameters []string
	if len(r.Outcomes) > 0 {
		parameters = slices.Sorted(maps.Keys(r.Outcomes[0].Parameters))
	}
	header := []string{"scenario", "seed", "variant"}
	for _, name := range parameters {
		header = append(header, asText("set."+name))
	}
	header = append(header, "namespace", "workload", "passed")
	for _, m := range Measures() {
		header = append(header, string(m))
	}
	out := csv.NewWriter(w)
	_ = out.Write(append(header, "unfinished")) // Error returns the first.
	for _, o := range r.Outcomes {
		first := []string{asText(r.Name), strconv.FormatUint(o.Seed, 10), asText(o.Variant)}
		for _, name := range parameters {
			first = append(first, asText(o.Parameters[name]))
		}
		for _, workload := range o.Workloads {
			cells := append(slices.Clip(first), asText(workload.Namespace), asText(workload.Target), strconv.FormatBool(o.Passed()))
			_ = out.Write(append(cells, measureCells(workload)...))
		}
	}
	out.Flush()
	return out.Error()
}

func measureCells(w Workload) (cells []string) {
	var unfinished []string
	for _, m := range Measures() {
		reading, has := w.Reading(m)
		if cells = append(cells, ""); has {
			cells[len(cells)-1] = decimal(reading.Value)
		}
		if reading.Unfinished {
			unfinished = append(unfinished, string(m))
		}
	}
	return append(cells, strings.Join(unfinished, " "))
}

func asText(cell string) string {
	if start := strings.TrimLeft(cell, " "); start != "" && strings.ContainsAny(start[:1], "=+-@\t\r") {
		cell = "'" + cell
	}
	return table.Escape(cell)
}

// WriteHTML writes one self-contained page that shows each variant over time. The run must have been [Recorded].
func (r *Report) WriteHTML(w io.Writer) error {
	unlabelled := Report{Outcomes: slices.Clone(r.Outcomes)}
	for i := range unlabelled.Outcomes {
		unlabelled.Outcomes[i].Parameters = nil // One may be a Secret's value, or an environment variable's.
	}
	page := picture.Page{Title: cmp.Or(r.Name, "scenario"), Table: unlabelled.Table()}
	for _, o := range r.Outcomes {
		if o.recording == nil {
			return errors.New("a page needs a run with the option Recorded")
		}
		page.Variants = append(page.Variants, o.forPage(cmp.Or(o.Variant, page.Title)))
	}
	return picture.Write(w, page)
}

func (o *Outcome) forPage(name string) picture.Variant {
	v := picture.Variant{Name: name, Recording: o.recording, Worst: o.worst()}
	for _, c := range o.Checks {
		v.Verdicts = append(v.Verdicts, picture.Verdict{Text: c.Expected + ": got " + c.got(), Held: c.Held})
	}
	unfinished := slices.DeleteFunc(o.unfinished(), isOnlyDown)
	for _, why := range unfinished[:min(len(unfinished), maxUnfinished)] {
		v.Unfinished = append(v.Unfinished, why.Tree()...)
	}
	for _, g := range o.Guesses {
		v.Guesses = append(v.Guesses, g.String())
	}
	for _, w := range o.Workloads {
		t, s := o.final.talliesOf(w)
		if steps := slices.Concat(t.steps(), s.steps()); len(steps) > 0 && !t.isBatch() {
			v.Availability = append(v.Availability, picture.Availability{Namespace: w.Namespace, Target: w.Target, Steps: steps})
		}
	}
	return v
}
