package whatif

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/locking/access"
)

// A RunOption changes what [Scenario.Run] does.
type RunOption func(*player)

// Until stops at an earlier time, once its actions are done. Expectations are about whole runs, so none is then checked.
func Until(t time.Duration) RunOption { return func(p *player) { p.end = t } }

// Only runs one variant. The empty name stands for all.
func Only(variant string) RunOption { return func(p *player) { p.only = variant } }

// Recorded keeps the history that [Report.WriteHTML] needs.
func Recorded() RunOption { return func(p *player) { p.record = true } }

// A player plays a scenario once.
type player struct {
	*Scenario
	end    time.Duration
	only   string
	record bool
	start  time.Time
}

// Run plays the scenario. An action that fails, or an expectation on a workload that never
// existed, is an error. An expectation that does not hold is not: see [Report.Passed].
func (s *Scenario) Run(ctx context.Context, options ...RunOption) (*Report, error) {
	if err := s.Check(); err != nil {
		return nil, err
	}
	p := &player{Scenario: s, end: s.Duration}
	for _, option := range options {
		if option != nil {
			option(p)
		}
	}
	if p.end < 0 || p.end > s.Duration {
		return nil, fmt.Errorf("cannot stop at %s: the scenario lasts %s", shortDuration(p.end), shortDuration(s.Duration))
	}
	outcomes, err := p.play(ctx)
	if err != nil {
		return nil, err
	}
	report := &Report{Name: s.Name, Duration: p.end, Planned: 1, Finished: 1, scenario: s}
	report.add(outcomes)
	return report, nil
}

// ClusterAt returns a cluster of the caller's own as it is at a time of a variant, settled after that
// time's actions. It plays the scenario again, up to then. The variant is "" if the scenario has none.
func (s *Scenario) ClusterAt(ctx context.Context, variant string, t time.Duration) (*kubetick.Cluster, error) {
	if variant == "" && len(s.Variants) > 1 {
		return nil, fmt.Errorf("name one of the scenario's %d variants", len(s.Variants))
	}
	unchecked := *s
	unchecked.Expect, unchecked.Variants = nil, slices.Clone(s.Variants)
	for i := range unchecked.Variants {
		unchecked.Variants[i].Expect = nil
	}
	report, err := unchecked.Run(ctx, Only(variant), Until(t))
	if err != nil {
		return nil, err
	}
	return report.Outcomes[0].Cluster, nil
}

func (p *player) play(ctx context.Context) ([]Outcome, error) {
	variants, err := p.variants(p.only)
	if err != nil {
		return nil, err
	}
	var trunk *Meter
	parting, last := p.parting(variants)
	if last >= 0 {
		if trunk, err = p.begin(); err == nil {
			err = p.follow(ctx, trunk, between(p.Actions, 0, parting-1), parting)
		}
		if err != nil {
			return nil, err
		}
	}
	outcomes := make([]Outcome, len(variants))
	for i, v := range variants {
		own, b, from := *p, trunk, parting
		if !v.sharesPast() {
			own.Scenario, from = p.own(v), 0
			b, err = own.begin()
		} else if i < last {
			_, b, err = trunk.Fork()
		}
		if err == nil {
			outcomes[i], err = own.finish(ctx, b, v, from)
		}
		if err != nil && v.Name != "" {
			return nil, fmt.Errorf("%w (in variant %q)", err, v.Name)
		} else if err != nil {
			return nil, err
		}
	}
	warnOfSharedDoubts(outcomes)
	return outcomes, nil
}

// parting returns the time until which variants share a past, and the position of the last that does, or -1.
func (p *player) parting(variants []Variant) (at time.Duration, last int) {
	at, last = p.end, -1
	for i, v := range variants {
		if v.sharesPast() {
			last = i
			for _, step := range v.Actions {
				at = min(at, step.At)
			}
		}
	}
	return at, last
}

func (p *player) begin() (*Meter, error) {
	c, err := p.NewCluster()
	if err != nil {
		return nil, err
	}
	var options []MeterOption
	if p.start = c.Now(); p.record {
		options = append(options, ForPage())
	}
	if p.EndpointDelay != nil {
		options = append(options, EndpointDelay(*p.EndpointDelay))
	}
	return NewMeter(c, p.Threshold, options...)
}

// between returns, in the order of doing, the steps from one time to another, both included.
func between(steps []Step, from, to time.Duration) []Step {
	steps = slices.DeleteFunc(slices.Clone(steps), func(s Step) bool { return s.At < from || s.At > to })
	slices.SortStableFunc(steps, func(a, b Step) int { return cmp.Compare(a.At, b.At) })
	return steps
}

func (p *player) finish(ctx context.Context, m *Meter, v Variant, from time.Duration) (o Outcome, err error) {
	steps := slices.Concat(p.Actions, v.Actions)
	if err = p.follow(ctx, m, between(steps, from, p.end), p.end); err == nil {
		o, err = m.Outcome()
	}
	o.Seed, o.Variant, o.warnings = p.seed(), v.Name, slices.Concat(p.warnings, blankFields(steps), m.cluster.Warnings())
	if len(p.Nodes)+len(p.Dump)+len(p.Options) == 0 && p.Saved == "" {
		o.Guesses = append(o.Guesses, defaultNodes(o.Workloads)...)
	}
	if err != nil || p.end < p.Duration {
		return o, err
	}
	o.warnings, o.doubts = slices.Concat(o.warnings, p.earlySteps(o.final, steps)), idleRules(m, steps)
	for _, e := range slices.Concat(p.Expect, v.Expect) {
		check, err := e.check(&o, p.namespace(e.Namespace))
		if err != nil {
			return o, err
		}
		o.Checks = append(o.Checks, check)
	}
	return o, nil
}

// follow does steps, each at its time, and runs on to an end.
func (p *player) follow(ctx context.Context, m *Meter, steps []Step, end time.Duration) error {
	defer access.InterruptWith(ctx, m.cluster)()
	for i, step := range steps {
		if err := ctx.Err(); err != nil {
			return err
		}
		at := p.start.Add(step.At)
		if i == 0 || step.At != steps[i-1].At {
			if err := m.cluster.Clock().AdvanceTo(at); err != nil {
				return err
			}
		}
		if m.recording != nil {
			m.Mark(step.Action.String())
		}
		if err := step.Action.Do(m.cluster.In(p.namespace(step.Namespace))); err != nil {
			return step.place.errorf("%s failed at %s: %w", step.Action, shortDuration(step.At), err)
		}
		if !m.cluster.Now().Equal(at) {
			return fmt.Errorf("%q at %s moved the clock, which only the scenario may do", step.Action, shortDuration(step.At))
		}
	}
	return m.cluster.Clock().AdvanceTo(p.start.Add(end))
}
