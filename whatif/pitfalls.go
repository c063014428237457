package whatif

import (
	"regexp"
	"slices"
	"strings"

	"github.com/kubetick/kubetick/internal/object/behavior"
)

var (
	// inObject matches the keys that lead into Kubernetes' own fields, where a mode such as 0644 is meant to be octal.
	inObject     = regexp.MustCompile(`^spec\.(manifests|(variants\.)?actions\.(apply|patch\.patch))\.`)
	inParameters = regexp.MustCompile(`^spec\.(variants\.)?parameters\.`)
)

// leadingZeros warns of numbers such as 010, which is 8 in version 1 of the format and 10 in a flag.
func (f *File) leadingZeros() (warnings []string) {
	for number := range f.document.LeadingZeros() {
		keys, used := number.Keys(), textOf(number)
		path := strings.Join(keys, ".")
		if inParameters.MatchString(path) && f.secrets[keys[len(keys)-1]] {
			used = "a number"
		}
		if !inObject.MatchString(path) && len(warnings) < maxWarnings {
			warnings = append(warnings, number.Errorf("the value has a leading zero, and is read as %s; YAML takes 010 for octal, so drop the zero, or quote the value if it is text", used).Error())
		}
	}
	return warnings
}

// blankFields warns of the fields that are written, and that version 1 of the format reads as if they were not.
func blankFields(steps []Step) (warnings []string) {
	for _, step := range steps {
		if !step.place.IsSet() {
			continue
		}
		switch action := step.Action.(type) {
		case Behave:
			for _, field := range step.place.Field("pods").Fields() {
				if value, ok := field.Scalar(); ok && (value.Text == "" || strings.TrimSpace(value.Text) == "" && value.Text == action.Pods.Labels) {
					warnings = append(warnings, field.Errorf("it is empty, so every pod meets it; if that is meant, leave the field out").Error())
				}
			}
		case Drain:
			if field := step.place.Field("atOnce"); field.IsSet() && action.AtOnce == 0 {
				warnings = append(warnings, field.Errorf("0 is read as 1, the default").Error())
			}
		}
	}
	return warnings
}

// earlySteps warns of the first rollout that came while a workload was starting, since that is no outage.
func (p *player) earlySteps(m *Meter, steps []Step) []string {
	steps = between(steps, 0, p.end)
	first := slices.IndexFunc(steps, func(step Step) bool { return rollsOut(step.Action) })
	if first < 0 {
		return nil
	}
	step, at := steps[first], p.start.Add(steps[first].At)
	for _, t := range m.tallies.All() {
		if !t.created.IsZero() && !t.created.After(at) && t.started.After(at) {
			return []string{step.place.errorf("%q at %s comes before %s has started, at %s; pods that have yet to serve count as no outage",
				step.Action, shortDuration(step.At), Workload{Namespace: t.namespace, Target: t.target}.title(), shortDuration(t.started.Sub(p.start))).Error()}
		}
	}
	return nil
}

func rollsOut(action Action) bool {
	switch action.(type) {
	case SetImage, Restart:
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
