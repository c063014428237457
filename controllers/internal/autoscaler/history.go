package autoscaler

import (
	"math"
	"slices"
	"time"

	autoscalingv2 "k8s.io/api/autoscaling/v2"

	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/internal/object/pods"
)

const defaultDownWindow = 5 * time.Minute

// A history is what an autoscaler remembers. Its slices are replaced, never written into.
//
// Real passes are a little over 15 s apart, so whatever is exactly as old as a window or a period has left it.
type history struct {
	// recommended has the last time at which each size was recommended, oldest first.
	recommended []mark
	// repeating says that the last pass recommended a size, as each skipped one then did.
	repeating bool
	// rescales has the pods that were added, or if negative removed.
	rescales []mark
}

type mark struct {
	at       time.Time
	replicas int32
}

// catchUp accounts for the passes that were skipped before this one.
func (h *history) catchUp(now time.Time) {
	if last, previous := len(h.recommended)-1, now.Add(-period); h.repeating && h.recommended[last].at.Before(previous) {
		h.recommended = slices.Clone(h.recommended)
		h.recommended[last].at = previous
	}
	h.repeating = false
}

// stabilize records a recommendation, and returns the size that the recent ones
// allow, with the time at which one of the others leaves its window.
func (h *history) stabilize(behavior *autoscalingv2.HorizontalPodAutoscalerBehavior, current, wanted int32, now time.Time) (size int32, until time.Time) {
	up, down := time.Duration(0), defaultDownWindow
	if behavior != nil {
		up = pods.Seconds(*behavior.ScaleUp.StabilizationWindowSeconds)
		if seconds := behavior.ScaleDown.StabilizationWindowSeconds; seconds != nil {
			down = pods.Seconds(*seconds)
		}
	}
	lowest, highest, kept := wanted, wanted, make([]mark, 0, len(h.recommended)+1)
	for _, m := range h.recommended {
		age := now.Sub(m.at)
		if m.replicas == wanted || age >= max(up, down) {
			continue
		}
		if kept = append(kept, m); age < up {
			lowest, until = min(lowest, m.replicas), controllers.Earliest(until, m.at.Add(up))
		}
		if age < down {
			highest, until = max(highest, m.replicas), controllers.Earliest(until, m.at.Add(down))
		}
	}
	kept = append(kept, mark{now, wanted})
	h.recommended, h.repeating = kept, true
	if behavior == nil {
		return highest, until
	}
	return min(max(current, lowest), highest), until
}

// reach returns how far the policies of one direction, +1 or -1, let the size
// move, and when a rescale next leaves the period of one.
func (h *history) reach(rules *autoscalingv2.HPAScalingRules, direction float64, current int32, now time.Time) (size int32, until time.Time) {
	if *rules.SelectPolicy == autoscalingv2.DisabledPolicySelect {
		return current, until
	}
	steps := make([]float64, len(rules.Policies))
	for i, policy := range rules.Policies {
		start := float64(current)
		for _, m := range h.rescales {
			if end := m.at.Add(pods.Seconds(policy.PeriodSeconds)); end.After(now) {
				start, until = start-float64(m.replicas), controllers.Earliest(until, end)
			}
		}
		limit := start + direction*float64(policy.Value)
		if policy.Type == autoscalingv2.PercentScalingPolicy { // Rounded away from the start: 10% off 18 leaves 16.
			limit = direction * math.Ceil(direction*start*(1+direction*float64(policy.Value)/100))
		}
		steps[i] = direction * (limit - float64(current))
	}
	step := slices.Max(steps)
	if *rules.SelectPolicy == autoscalingv2.MinChangePolicySelect {
		step = slices.Min(steps)
	}
	return replicas(float64(current) + direction*max(step, 0)), until
}

// rescaled records a change of size, and forgets those in the same direction that its policies no longer see.
func (h *history) rescaled(behavior *autoscalingv2.HorizontalPodAutoscalerBehavior, change int32, now time.Time) {
	if behavior == nil {
		return
	}
	rules, longest := behavior.ScaleDown, int32(0)
	if change > 0 {
		rules = behavior.ScaleUp
	}
	for _, policy := range rules.Policies {
		longest = max(longest, policy.PeriodSeconds)
	}
	h.rescales = append(slices.DeleteFunc(slices.Clone(h.rescales), func(m mark) bool {
		return m.replicas > 0 == (change > 0) && now.Sub(m.at) >= pods.Seconds(longest)
	}), mark{now, change})
}

// replicas rounds a size up, within what the field can hold.
func replicas(size float64) int32 { return int32(math.Ceil(max(0, min(size, math.MaxInt32)))) }
