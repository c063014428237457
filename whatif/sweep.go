package whatif

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/kubetick/kubetick"
)

// Limits on a sweep, which can be split by its seeds.
const (
	// maxRuns bounds seeds times combinations of values.
	maxRuns = 100_000
	// maxCombinations bounds the combinations of values.
	maxCombinations = 10_000
	// maxResults bounds runs times variants times workloads.
	maxResults = 2_000_000
)

// A Sweep runs a scenario for each seed and each combination of values.
type Sweep struct {
	// Seeds are the seeds to run, or else the scenario's own.
	Seeds []uint64
	// Values lists, by parameter, the values to try.
	Values map[string][]string
	// Variant, unless empty, is the only one to run.
	Variant string
	// Workers is how many runs go on at once, by default one for each core.
	Workers int
	// Progress, unless nil, is called after each run, by one goroutine at a time.
	Progress func(finished, planned int)
}

// Seeds lists the seeds from first to last, or one more than a sweep may have.
func Seeds(first, last uint64) (seeds []uint64) {
	for seed := first; seed >= first && seed <= last && len(seeds) <= maxRuns; seed++ {
		seeds = append(seeds, seed)
	}
	return seeds
}

// ParseSeeds reads seeds and ranges, such as "1-1000" or "3,7,20-29", and returns each once, in order.
func ParseSeeds(text string) (seeds []uint64, err error) {
	for part := range strings.SplitSeq(text, ",") {
		from, to, isRange := strings.Cut(part, "-")
		if !isRange {
			to = from
		}
		first, badFirst := strconv.ParseUint(from, 10, 64)
		last, badLast := strconv.ParseUint(to, 10, 64)
		if badFirst != nil || badLast != nil || first > last {
			return nil, fmt.Errorf("%.60q is neither a seed nor a range such as 1-1000", part)
		}
		if seeds = append(seeds, Seeds(first, last)...); len(seeds) > maxRuns {
			return nil, errTooManyRuns
		}
	}
	slices.Sort(seeds)
	return slices.Compact(seeds), nil
}

var errTooManyRuns = fmt.Errorf("a sweep is limited to %d runs; split it by ranges of seeds", maxRuns)

// Run sweeps a scenario that has no parameters.
func (s Sweep) Run(ctx context.Context, scenario *Scenario) (*Report, error) {
	if len(s.Values) > 0 {
		return nil, errors.New("a sweep over values needs RunEach, and a function that uses them")
	}
	return s.RunEach(ctx, func(Parameters) (*Scenario, error) { return scenario, nil })
}

// RunEach sweeps the scenarios that a function, such as [File.Scenario], makes for each combination of values.
//
// If the context ends first, it returns the context's error together with a partial report of the
// runs that finished, or with none if it had not begun. If runs fail, the error is that of the first in the report's order.
func (s Sweep) RunEach(ctx context.Context, build func(Parameters) (*Scenario, error)) (*Report, error) {
	runs, err := s.plan(ctx, build)
	if err != nil {
		return nil, err
	}
	q := &queue{Sweep: s, runs: runs}
	var workers sync.WaitGroup
	for range min(len(runs), cmp.Or(max(s.Workers, 0), runtime.GOMAXPROCS(0))) {
		workers.Go(func() {
			for r := q.take(ctx); r != nil; r = q.take(ctx) {
				r.play(ctx, s.Variant)
				q.done(r)
			}
		})
	}
	workers.Wait()

	report := &Report{Name: runs[0].scenario.Name, Duration: runs[0].scenario.Duration, Planned: len(runs), Finished: q.finished, swept: true}
	for _, r := range runs {
		if r.err != nil && !errors.Is(r.err, ctx.Err()) {
			return nil, fmt.Errorf("%w (with %s)", r.err, strings.TrimSpace(fmt.Sprintf("seed %d %s", r.seed, r.values)))
		}
		report.add(r.outcomes)
	}
	if report.Partial() {
		return report, ctx.Err()
	}
	return report, nil
}

// A run is one seed of one scenario, in all its variants.
type run struct {
	scenario *Scenario
	values   Parameters // As they may be shown.
	seed     uint64
	outcomes []Outcome
	err      error
}

func (s Sweep) plan(ctx context.Context, build func(Parameters) (*Scenario, error)) ([]run, error) {
	combinations, err := s.combinations()
	switch {
	case err != nil:
		return nil, err
	case build == nil:
		return nil, errNoScenario
	case len(combinations)*len(s.Seeds) > maxRuns:
		return nil, errTooManyRuns
	}
	var runs []run
	dumps := dumps{}
	for _, values := range combinations {
		scenario, err := build(maps.Clone(values))
		if err == nil {
			err = s.check(scenario)
		}
		if err == nil && len(combinations)*scenario.wholeVariants() > maxCombinations {
			err = fmt.Errorf("a sweep is limited to %d combinations, and each variant that sets parameters counts as one", maxCombinations)
		}
		if err == nil {
			scenario, err = dumps.readFor(*scenario)
		}
		if err != nil && len(values) > 0 {
			err = s.withValues(err, scenario, values)
		}
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		values = scenario.secrets.redact(values, s.Values)
		if len(s.Seeds) == 0 {
			runs = append(runs, run{scenario: scenario, values: values, seed: scenario.seed()})
		}
		for _, seed := range s.Seeds {
			runs = append(runs, run{scenario: scenario, values: values, seed: seed})
		}
	}
	return runs, nil
}

func (s *Scenario) wholeVariants() (n int) {
	for _, v := range s.Variants {
		n += one(v.Whole)
	}
	return n
}

// dumps holds what has been read, by its paths.
type dumps map[string]*kubetick.Manifest

func (d dumps) readFor(s Scenario) (_ *Scenario, err error) {
	key := strings.Join(s.Dump, "\x00")
	if len(s.Dump) > 0 && d[key] == nil {
		d[key], err = kubetick.ReadManifest(os.Stdin, s.Dump...)
	}
	s.dump = d[key]
	return &s, s.placeOf("dump").wrap(err)
}

func (s Sweep) check(scenario *Scenario) error {
	switch {
	case scenario == nil:
		return errNoScenario
	case scenario.Saved != "" && len(s.Seeds) > 0:
		return scenario.placeOf("saved").errorf("a saved cluster keeps its own seed, so seeds cannot be swept")
	}
	_, err := scenario.variants(s.Variant)
	return cmp.Or(scenario.Check(), err)
}

// combinations varies the last name fastest.
func (s Sweep) combinations() ([]Parameters, error) {
	all := []Parameters{nil}
	for _, name := range slices.Sorted(maps.Keys(s.Values)) {
		values := s.Values[name]
		if n := len(values); n == 0 || n*len(all) > maxCombinations {
			return nil, fmt.Errorf("%q has %s: each parameter needs one, and a sweep is limited to %d combinations", name, counted(n, "value"), maxCombinations)
		}
		if len(slices.Compact(slices.Sorted(slices.Values(values)))) < len(values) {
			return nil, fmt.Errorf("%q has the same value twice", name)
		}
		var longer []Parameters
		for _, short := range all {
			for _, value := range values {
				next := Parameters{name: value}
				maps.Copy(next, short)
				longer = append(longer, next)
			}
		}
		all = longer
	}
	return all, nil
}

func (r *run) play(ctx context.Context, variant string) {
	seeded := *r.scenario
	seeded.Seed = &r.seed
	r.outcomes, r.err = (&player{Scenario: &seeded, end: seeded.Duration, only: variant}).play(ctx)
	for i := range r.outcomes {
		r.outcomes[i].Cluster.Close()
		r.outcomes[i].Cluster, r.outcomes[i].final, r.outcomes[i].Parameters = nil, nil, r.values
	}
}

// A queue hands out runs in order, so every run before one that fails has been started, and is finished.
type queue struct {
	Sweep
	runs []run

	mu             sync.Mutex
	next, finished int
	failed         bool
}

func (q *queue) take(ctx context.Context) *run {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.failed || q.next == len(q.runs) || ctx.Err() != nil {
		return nil
	}
	q.next++
	return &q.runs[q.next-1]
}

func (q *queue) done(r *run) {
	q.mu.Lock()
	defer q.mu.Unlock()
	results := 0
	for _, o := range r.outcomes {
		results += max(1, len(o.Workloads))
	}
	if results*len(q.runs) > maxResults {
		r.err = fmt.Errorf("%d runs of %d results each are past a sweep's limit of %d results; split it by ranges of seeds", len(q.runs), results, maxResults)
	}
	if r.err != nil {
		q.failed = true
		return
	}
	if q.finished++; q.Progress != nil {
		q.Progress(q.finished, len(q.runs))
	}
}
