package autoscaler

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	"k8s.io/utils/ptr"
)

// The rows follow Kubernetes' documentation of pods that have no reading. No recording has such pods.
func TestSizeWithSilentPods(t *testing.T) {
	percent := func(target float64) podMetric { return podMetric{utilization: true, target: target} }
	pods := func(n, each float64) tally { return tally{pods: n, used: n * each, requested: n * 100} }
	for name, c := range map[string]struct {
		metric        podMetric
		sample        sample
		current, want int32
	}{
		"they use a target that is over 100%": {percent(200), sample{read: pods(2, 20), silent: pods(2, 0)}, 4, 3},
		"and one that is an amount":           {podMetric{target: 50}, sample{read: pods(2, 10), silent: pods(2, 0)}, 4, 3},
		"busy pods do not shrink a workload":  {percent(50), sample{read: pods(4, 100), silent: pods(1, 0)}, 10, 10},
		"nor idle ones grow it":               {percent(50), sample{read: pods(9, 20), silent: pods(1, 0)}, 4, 4},
		"unless every pod has a reading":      {percent(50), sample{read: pods(4, 100)}, 10, 8},
	} {
		ratio := c.metric.level(c.sample.read) / c.metric.target
		assert.Equal(t, c.want, c.sample.size(&c.metric, ratio, c.current), name)
	}
}

// By Kubernetes' rule a policy counts from the size at the start of its period, and never turns a rise into a fall.
func TestAPolicyCountsEarlierRescales(t *testing.T) {
	now := time.Unix(1000, 0)
	rules := &autoscalingv2.HPAScalingRules{
		SelectPolicy: ptr.To(autoscalingv2.MaxChangePolicySelect),
		Policies:     []autoscalingv2.HPAScalingPolicy{{Type: autoscalingv2.PodsScalingPolicy, Value: 4, PeriodSeconds: 60}},
	}
	for change, want := range map[int32]int32{1: 13, 4: 10, 6: 10, -2: 16} {
		h := history{rescales: []mark{{now.Add(-time.Second), change}}}
		size, _ := h.reach(rules, +1, 10, now)
		assert.Equal(t, want, size, "after a change of %d", change)
	}
}
