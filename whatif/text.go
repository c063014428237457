package whatif

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/explain"
	"github.com/kubetick/kubetick/internal/object/table"
)

// maxUnfinished is how many unfinished objects are explained for one variant.
const maxUnfinished = 10

// maxExplained is how many objects are explained under an expectation on a Service or the cluster.
const maxExplained = 3

// A printer writes users' text so that it cannot drive a terminal. Its writer keeps the first error.
type printer struct{ *bufio.Writer }

func (p printer) line(format string, args ...any) {
	fmt.Fprintln(p, table.Escape(fmt.Sprintf(format, args...)))
}

func (p printer) explain(indent string, why *explain.Explanation, start time.Time) {
	for line := range strings.Lines(why.Text(func(t time.Time) string { return t.Sub(start).Round(time.Millisecond).String() })) {
		if line = strings.TrimSuffix(line, "\n"); line != "" {
			p.line("%s%s", indent, line)
		}
	}
}

// table leaves out a first cell that repeats the one above.
func (p printer) table(rows [][]string) {
	aligned := tabwriter.NewWriter(p, 6, 4, 3, ' ', 0)
	for i, cells := range rows {
		escaped := make([]string, len(cells))
		for j, cell := range cells {
			if j > 0 || i == 0 || cell != rows[i-1][0] {
				escaped[j] = table.Escape(cell)
			}
		}
		fmt.Fprintln(aligned, strings.Join(escaped, "\t"))
	}
	_ = aligned.Flush()
}

// WriteText writes the report for a terminal: the table, the spread of what
// varies with the seed, what is unfinished, how each expectation fared, and the guesses.
func (r *Report) WriteText(w io.Writer) error {
	p := printer{bufio.NewWriter(w)}
	name := cmp.Or(r.Name, "scenario")
	switch {
	case r.Partial():
		p.line("%s: PARTIAL, stopped after %d of %s", name, r.Finished, counted(r.Planned, "run"))
	case r.swept:
		p.line("%s: %s", name, counted(r.Planned, "run"))
	default:
		p.line("%s: after %s", name, shortDuration(r.Duration))
	}
	if rows := r.Table(); len(rows) > 1 {
		p.line("")
		p.table(rows)
	}
	columns := r.columns()
	for _, column := range columns {
		r.writeSpread(p, column)
		writeUnfinished(p, column[0], slices.DeleteFunc(column[0].unfinished(), isOnlyDown))
	}
	gap := true
	for _, column := range columns {
		for i := range column[0].Checks {
			if gap {
				p.line("")
			}
			gap = false
			r.writeCheck(p, column, i)
		}
	}
	writeGuesses(p, r.Outcomes)
	return p.Flush()
}

func within(o *Outcome) string {
	if label := o.Label(); label != "" {
		return " in " + label
	}
	return ""
}

func (r *Report) writeSpread(p printer, column []*Outcome) {
	spreads := slices.DeleteFunc(spreadsOf(column), func(s Spread) bool { return s.Best.String() == s.Worst.String() })
	if len(column) == 1 {
		return
	}
	p.line("")
	if len(spreads) == 0 {
		p.line("All %d seeds give the same measures%s.", len(column), within(column[0]))
		return
	}
	p.line("Spread over %d seeds%s:", len(column), within(column[0]))
	rows := [][]string{{"WORKLOAD", "MEASURE", "BEST", "MEDIAN", "P95", "WORST", "WORST SEED"}}
	for _, s := range spreads {
		rows = append(rows, []string{
			row{s.Namespace, s.Target, s.Measure}.title(), string(s.Measure),
			s.Best.String(), s.Median.String(), s.P95.String(), s.Worst.String(), strconv.FormatUint(s.WorstSeed, 10),
		})
	}
	p.table(rows)
	if r.Replay != nil {
		worst := *column[0]
		worst.Seed = spreads[0].WorstSeed
		p.line("Replay the worst %s: %s", spreads[0].Measure, r.Replay(worst))
	}
}

// WriteUnfinished writes what the cluster still waits for, after a blank line, or nothing if all is done.
func (o Outcome) WriteUnfinished(w io.Writer) error {
	p := printer{bufio.NewWriter(w)}
	writeUnfinished(p, &o, o.unfinished())
	return p.Flush()
}

func (o Outcome) unfinished() (all []*explain.Explanation) {
	if o.Cluster != nil {
		all, _ = o.Cluster.Unfinished() // The caller may have closed it.
	}
	return all
}

// isOnlyDown picks a node that has failed, which in a scenario is the question and not the answer.
func isOnlyDown(why *explain.Explanation) bool {
	return why.Object.Kind == api.Nodes.Singular && len(why.Waits) == 1 && why.Waits[0].Cause == explain.NodeDown
}

func writeUnfinished(p printer, o *Outcome, all []*explain.Explanation) {
	if len(all) > 0 {
		p.line("")
		p.line("Unfinished%s:", within(o))
	}
	for _, why := range all[:min(len(all), maxUnfinished)] {
		for _, line := range why.Tree() {
			p.line("  %s", line)
		}
	}
	if len(all) > maxUnfinished {
		p.line("  and %d more", len(all)-maxUnfinished)
	}
}

func (r *Report) writeCheck(p printer, column []*Outcome, i int) {
	var worst *Outcome
	failures := 0
	for _, o := range column {
		if i < len(o.Checks) && !o.Checks[i].Held {
			if failures++; worst == nil || o.Checks[i].miss > worst.Checks[i].miss {
				worst = o
			}
		}
	}
	first := column[0].Checks[i]
	subject := first.Expected + within(column[0])
	switch {
	case worst == nil && len(column) == 1:
		p.line("ok    %s: got %s", subject, first.got())
	case worst == nil:
		p.line("ok    %s: held for all %d seeds", subject, len(column))
	case len(column) == 1:
		p.line("FAIL  %s: got %s", subject, first.got())
	default:
		p.line("FAIL  %s: failed for %d of %d seeds; seed %d got %s", subject, failures, len(column), worst.Seed, worst.Checks[i].got())
	}
	switch {
	case worst == nil:
	case worst.Cluster != nil:
		r.explain(p, worst, worst.Checks[i])
	case r.Replay != nil:
		p.line("      replay: %s", r.Replay(*worst))
	}
}

// explain says why an expectation failed, as of its worst moment.
func (r *Report) explain(p printer, o *Outcome, check Check) {
	const indent = "        "
	if check.cause != "" {
		p.line("%sat %s %s", indent, shortDuration(check.worst), check.cause)
	}
	c, at := r.clusterAt(o, check.worst)
	if c != o.Cluster {
		defer c.Close()
	}
	var whys []*explain.Explanation
	if isService := strings.HasPrefix(check.Target, api.Services.Singular+"/"); isService || check.Target == WholeCluster {
		all, _ := c.Unfinished()
		whys = slices.DeleteFunc(all, func(why *explain.Explanation) bool { return isService && why.Object.Namespace != check.Namespace })
	} else if why, err := c.In(check.Namespace).Why(check.Target); err == nil && (check.cause == "" || len(why.Waits) > 0) { // It may be long gone.
		whys = append(whys, why)
	}
	if len(whys) > 0 && at < r.Duration {
		p.line("%sas of %s:", indent, shortDuration(at))
	}
	for _, why := range whys[:min(len(whys), maxExplained)] {
		p.explain(indent, why, o.start)
	}
}
