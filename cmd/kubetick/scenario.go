package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/kubetick/kubetick/internal/frontend/picture"
	"github.com/kubetick/kubetick/internal/object/meaning"
	"github.com/kubetick/kubetick/internal/object/table"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/whatif"
)

func (r *runner) runScenario(ctx context.Context, file *whatif.File) error {
	r.warn(file.Warnings()...)
	sweep, err := r.sweep()
	if err = cmp.Or(err, r.checkScenarioFlags()); err != nil {
		return err
	}
	build := func(values whatif.Parameters) (*whatif.Scenario, error) {
		s, err := file.Scenario(values)
		if err != nil {
			return nil, err
		}
		return s, r.override(s)
	}
	var report *whatif.Report
	if values, single := onlyValues(sweep); single {
		report, err = r.playOnce(ctx, build, values)
	} else {
		report, err = r.playSweep(ctx, build, sweep)
	}
	switch {
	case ctx.Err() != nil && errors.Is(err, ctx.Err()) && report != nil && report.Partial():
		return fmt.Errorf("%w: the results are partial, from %d of %d runs", errInterrupted, report.Finished, report.Planned)
	case err == nil && !report.Passed():
		return errUnmet
	}
	return err
}

func (r *runner) checkScenarioFlags() error {
	formats, words := []string{"", "json", "csv"}, "json or csv for a scenario"
	if r.inspects() {
		formats, words = []string{"", "wide", "json", "yaml"}, "wide, json or yaml with --get or --why"
	}
	switch {
	case len(r.then) > 0:
		return errors.New("a scenario does not take --then; give it an apply action")
	case !slices.Contains(formats, r.o):
		return fmt.Errorf("--output is %q, and must be %s", r.o, words)
	case r.changed("for"):
		if err := (&whatif.Scenario{Duration: time.Duration(r.duration)}).Check(); err != nil {
			return fmt.Errorf("--for: %w", err)
		}
	}
	return nil
}

type builder = func(whatif.Parameters) (*whatif.Scenario, error)

func (r *runner) playOnce(ctx context.Context, build builder, values whatif.Parameters) (*whatif.Report, error) {
	s, err := build(values)
	if err != nil {
		return nil, err
	}
	if len(s.Variants) > 1 && r.variant == "" && (r.save != "" || r.inspects() && r.structured()) {
		return nil, fmt.Errorf("the scenario has %d variants, so pick one, as with --variant %s", len(s.Variants), shellWord(s.Variants[0].Name))
	}
	if err := r.checkOutputsFor(s); err != nil {
		return nil, err
	}
	options := []whatif.RunOption{whatif.Only(r.variant)}
	if r.changed("until") {
		options = append(options, whatif.Until(time.Duration(r.until)))
	}
	if r.html != "" {
		options = append(options, whatif.Recorded())
	}
	report, err := s.Run(ctx, options...)
	if err != nil {
		return nil, err
	}
	r.warn(report.Warnings...)
	for i := range report.Outcomes {
		report.Outcomes[i].Parameters = s.Redacted(values)
		if err := r.look(report, i, cmp.Or(s.Namespace, r.namespace)); err != nil {
			return nil, err
		}
	}
	if !r.inspects() {
		err = r.print(report)
	}
	if r.html != "" && err == nil {
		err = picture.Output.Write(ctx, r.html, report.WriteHTML)
	}
	err = cmp.Or(err, r.keep(ctx, report.Outcomes[0].Cluster))
	for i := 0; err == nil && r.failIfStuck && i < len(report.Outcomes); i++ {
		err = stuckIn(report.Outcomes[i].Cluster)
	}
	return report, err
}

// look prints what the flags ask to see of one variant's cluster.
func (r *runner) look(report *whatif.Report, i int, namespace string) error {
	o, tells := report.Outcomes[i], r.verbose && (r.o == "" || r.o == "wide")
	if !tells && !r.inspects() {
		return nil
	}
	if len(report.Outcomes) > 1 {
		fmt.Fprintf(r.out, "== %s ==\n", table.Escape(o.Variant))
	}
	start, records := o.Cluster.Now().Add(-report.Duration), o.Cluster.Journal()
	if tells {
		if len(records) == journal.Limit {
			r.warn(fmt.Sprintf("only the last %d decisions are listed; --until shows earlier ones", journal.Limit))
		}
		story := newTimeline(r.out, start, false)
		for _, record := range records {
			if !record.Time().Before(start) {
				story.add(record)
			}
		}
		story.flush()
		fmt.Fprintln(r.out)
	}
	if !r.inspects() {
		return nil
	}
	everywhere := slices.ContainsFunc(o.Workloads, func(w whatif.Workload) bool { return w.Namespace != "" && w.Namespace != namespace }) ||
		slices.ContainsFunc(records, func(record *journal.Record) bool {
			byClient := record.Cause == nil && record.Subject.ID == record.Object.ID
			return byClient && record.Object.Namespace != "" && record.Object.Namespace != namespace && record.Reason().Meaning == meaning.Creates
		})
	err := r.inspect(o.Cluster, start, everywhere)
	if i < len(report.Outcomes)-1 {
		fmt.Fprintln(r.out)
	}
	return err
}

func (r *runner) print(report *whatif.Report) error {
	switch r.o {
	case "json":
		return report.WriteJSON(r.out)
	case "csv":
		return report.WriteCSV(r.out)
	}
	return report.WriteText(r.out)
}
