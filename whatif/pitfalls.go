package whatif

import (
	"slices"

	"github.com/kubetick/kubetick/internal/object/behavior"
)

// earlySteps warns of the first disturbance that came while a workload was starting, since that is no outage.
func (p *player) earlySteps(m *Meter, steps []Step) []string {
	steps = between(steps, 0, p.end)
	first := slices.IndexFunc(steps, func(step Step) bool { return disturbs(step.Action) })
	if first < 0 {
		return nil
	}
	step, at := steps[first], p.start.Add(steps[first].At)
	for _, t := range m.tallies.All() {
		t.close(p.start.Add(p.end), m.threshold)
		if !t.created.IsZero() && !t.created.After(at) && t.started.After(at) {
			return []string{step.place.errorf("%q at %s comes before %s has started, at %s; pods that have yet to serve count as no outage",
				step.Action, shortDuration(step.At), Workload{Namespace: t.namespace, Target: t.target}.title(), shortDuration(t.started.Sub(p.start))).Error()}
		}
	}
	return nil
}

func disturbs(action Action) bool {
	switch action.(type) {
	case SetImage, Restart, Evict, Drain, FailNodes, RemoveNodes:
		return true
	}
	return false
}

// idleRules names each rule for an image that no pod had.
func idleRules(m *Meter, steps []Step) (doubts []string) {
	for _, step := range steps {
		if rule, ok := step.Action.(Behave); ok && rule.Pods.Image != "" && !m.sawImage(rule.Pods.Image) {
			doubts = append(doubts, step.place.errorf("no pod had the image %q, so the rule for it did nothing", rule.Pods.Image).Error())
		}
	}
	return doubts
}

func (m *Meter) sawImage(pattern string) bool {
	for image := range m.images.All() {
		if behavior.ImageMatches(pattern, image) {
			return true
		}
	}
	return false
}

// warnOfSharedDoubts makes warnings of the doubts that all variants have. A rule may well be there for only one.
func warnOfSharedDoubts(outcomes []Outcome) {
	for _, doubt := range outcomes[0].doubts {
		if !slices.ContainsFunc(outcomes, func(o Outcome) bool { return !slices.Contains(o.doubts, doubt) }) {
			outcomes[0].warnings = append(outcomes[0].warnings, doubt)
		}
	}
	for i := range outcomes {
		outcomes[i].doubts = nil
	}
}
