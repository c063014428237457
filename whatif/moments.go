package whatif

import (
	"context"
	"slices"
	"time"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/frontend/picture"
)

// worstMoment returns the time that best shows a bad reading, and what the meter knows of the cause.
func (m *Meter) worstMoment(w Workload, measure Measure, unfinished bool) (at time.Duration, cause string) {
	t, s := m.talliesOf(w)
	lowest, measured := w.Reading(LowestAvailability)
	switch {
	case unfinished:
	case measure == RolloutTime && t.rollout.longest > 0:
		return t.rollout.middle.Sub(m.started), ""
	case measure == DrainTime && m.drains.longest > 0:
		return m.drains.middle.Sub(m.started), ""
	case measured && lowest.Value < 100 && slices.Contains([]Measure{LowestAvailability, FailedRequests, TimeBelowThreshold, RecoveryTime}, measure):
		return w.LowestAt, w.Cause
	}
	switch {
	case s.measured:
		cause = s.fault()
	case t.target != "" && t.desired == 0 && !t.isBatch():
		cause = "it is deleted, or asks for no pod"
	default:
		cause = t.silence()
	}
	return m.now.Sub(m.started), cause
}

// clusterAt returns an outcome's cluster at a time, and the time that it is of. That is the end if going back would run a user's function again.
func (r *Report) clusterAt(o *Outcome, at time.Duration) (*kubetick.Cluster, time.Duration) {
	if s := r.scenario; s != nil && at < r.Duration && !s.hasUsersFunctions() {
		if c, err := s.ClusterAt(context.Background(), o.Variant, at); err == nil {
			return c, at
		}
	}
	return o.Cluster, r.Duration
}

func (s *Scenario) hasUsersFunctions() bool {
	isUsers := func(step Step) bool {
		f, isFunction := step.Action.(function)
		return isFunction && f.users
	}
	return len(s.Options) > 0 || slices.ContainsFunc(s.Actions, isUsers) ||
		slices.ContainsFunc(s.Variants, func(v Variant) bool { return slices.ContainsFunc(v.Actions, isUsers) })
}

// worst returns the moment of the first expectation that failed, or else of the lowest availability, or nil if all went well.
func (o *Outcome) worst() *picture.Moment {
	for _, c := range o.Checks {
		if !c.Held {
			return &picture.Moment{At: o.start.Add(c.worst), Namespace: c.Namespace, Target: c.Target, What: withCause(c.Expected+": got "+c.got(), c.cause)}
		}
	}
	var worst *picture.Moment
	least := 100.0
	for _, w := range o.Workloads {
		if lowest, has := w.Reading(LowestAvailability); has && lowest.Value < least {
			least, worst = lowest.Value, &picture.Moment{
				At: o.start.Add(w.LowestAt), Namespace: w.Namespace, Target: w.Target, What: withCause("availability is "+lowest.String(), w.Cause),
			}
		}
	}
	return worst
}

func withCause(text, cause string) string {
	if cause == "" {
		return text
	}
	return text + "; " + cause
}
