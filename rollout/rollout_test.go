package rollout_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/kubetick/kubetick/rollout"
)

// The limits are those that lead to the sizes in deployment-rounding.
func TestLimits(t *testing.T) {
	for name, c := range map[string]struct {
		replicas           int32
		surge, unavailable string
		want               [2]int32
	}{
		"two":      {2, "25%", "25%", [2]int32{1, 0}},
		"five":     {5, "25%", "25%", [2]int32{2, 1}},
		"thirty":   {10, "30%", "30%", [2]int32{3, 3}},
		"zeroes":   {6, "0", "10%", [2]int32{0, 1}},
		"overdrop": {3, "1", "5", [2]int32{1, 3}},

		"unrecorded: replicas and surge must fit a count": {10, "2147483647", "0", [2]int32{math.MaxInt32 - 10, 0}},
	} {
		surge, unavailable := intstr.Parse(c.surge), intstr.Parse(c.unavailable)
		spec := appsv1.DeploymentSpec{Replicas: &c.replicas}
		spec.Strategy.RollingUpdate = &appsv1.RollingUpdateDeployment{MaxSurge: &surge, MaxUnavailable: &unavailable}
		maxSurge, maxUnavailable := rollout.Limits(&spec)
		assert.Equal(t, c.want, [2]int32{maxSurge, maxUnavailable}, name)
	}
}

// Each row is one step of a rollout of 4 replicas, with a surge of 1 and 1 unavailable, whose last set is the new one.
// The first five lead through the sizes in deployment-rollover. The others follow from the rules that they state.
func TestNext(t *testing.T) {
	set := func(size, available int32) rollout.Set { return rollout.Set{Size: size, Available: available} }
	type sets = []rollout.Set
	for _, c := range []struct {
		name string
		sets sets
		want []int32
	}{
		{"unavailable old pods go first", sets{set(3, 3), set(2, 0), set(0, 0)}, []int32{3, 0, 0}},
		{"the new set takes the room", sets{set(3, 3), set(0, 0), set(0, 0)}, []int32{3, 0, 2}},
		{"and waits for its pods", sets{set(3, 3), set(0, 0), set(2, 0)}, []int32{3, 0, 2}},
		{"which then replace old ones", sets{set(3, 3), set(0, 0), set(2, 2)}, []int32{1, 0, 2}},
		{"until it is whole", sets{set(1, 1), set(0, 0), set(2, 2)}, []int32{1, 0, 4}},

		{"unavailable new pods keep even broken old ones", sets{set(3, 0), set(2, 0)}, []int32{3, 2}},
		{"broken old pods share one budget, oldest first", sets{set(1, 0), set(3, 0), set(1, 1)}, []int32{0, 2, 1}},
		{"so do available ones", sets{set(1, 1), set(2, 2), set(2, 2)}, []int32{0, 1, 2}},
		{"pods that are about to go are not available", sets{set(3, 4), set(2, 1)}, []int32{2, 2}},
		{"a new set above the replicas shrinks", sets{set(1, 1), set(6, 6)}, []int32{1, 4}},
		{"one that has no room keeps its size", sets{set(5, 5), set(1, 0)}, []int32{3, 1}},
	} {
		o := rollout.Observed{Replicas: 4, MaxSurge: 1, MaxUnavailable: 1, Sets: c.sets, New: len(c.sets) - 1}
		assert.Equal(t, c.want, sizesAfter(c.sets, rollout.Next(o)), c.name)
	}
}
