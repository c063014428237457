package rollout_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/kubetick/kubetick/rollout"
)

// sizesAfter returns the size of each set once some moves are made.
func sizesAfter(sets []rollout.Set, moves []rollout.Move) (sizes []int32) {
	for _, set := range sets {
		sizes = append(sizes, set.Size)
	}
	for _, move := range moves {
		sizes[move.Set] = move.To
	}
	return sizes
}

// A row that names no recording follows from the rule that it states. The last set is the new one.
func TestScaleSharesInProportion(t *testing.T) {
	for name, c := range map[string]struct {
		sizes              []int32
		limitBefore        int32
		replicas, maxSurge int32
		want               []int32
	}{
		"deployment-proportional-scaling, up":      {[]int32{8, 5}, 13, 15, 3, []int32{11, 7}},
		"deployment-proportional-scaling, to zero": {[]int32{3, 5}, 8, 0, 3, []int32{0, 0}},
		"deployment-scaling-ties, tie-up":          {[]int32{2, 2}, 4, 3, 2, []int32{2, 3}},
		"deployment-scaling-ties, tie-down":        {[]int32{2, 2}, 4, 1, 2, []int32{1, 2}},
		"deployment-scaling-ties, spare":           {[]int32{2, 2}, 8, 3, 6, []int32{2, 7}},
		"deployment-scaling-ties, larger-up":       {[]int32{3, 1}, 4, 5, 1, []int32{5, 1}},
		"deployment-scaling-ties, larger-down":     {[]int32{3, 1}, 4, 1, 1, []int32{1, 1}},

		"shares round to the nearest":               {[]int32{11, 7}, 18, 5, 3, []int32{5, 3}},
		"no more go than must":                      {[]int32{2, 2, 2}, 6, 3, 1, []int32{1, 1, 2}},
		"nor from one set":                          {[]int32{4, 4}, 16, 5, 2, []int32{3, 4}},
		"a share is cut to the room that is left":   {[]int32{3, 3}, 6, 8, 1, []int32{4, 5}},
		"at the limit nothing moves":                {[]int32{2, 2}, 2, 3, 1, []int32{2, 2}},
		"an empty set stays empty":                  {[]int32{2, 0, 2}, 4, 6, 2, []int32{4, 0, 4}},
		"with no annotation the total is the limit": {[]int32{8, 4}, -1, 15, 3, []int32{12, 6}},
		"no set goes below zero":                    {[]int32{1, 1, 1, 1}, 2, 1, 0, []int32{0, 1, 1, 1}},
	} {
		o := rollout.Observed{Replicas: c.replicas, MaxSurge: c.maxSurge, New: len(c.sizes) - 1}
		for _, size := range c.sizes {
			o.Sets = append(o.Sets, rollout.Set{Size: size, SizedWithin: c.limitBefore})
		}
		assert.Equal(t, c.want, sizesAfter(o.Sets, rollout.Scale(o)), name)
	}
}

// The rows follow the rules of Kubernetes' Deployment controller, apart from those that name a recording.
func TestScaleWithNothingToShare(t *testing.T) {
	type sets = []rollout.Set
	for name, c := range map[string]struct {
		observed rollout.Observed
		want     []int32
	}{
		"deployment-scale-while-paused, web":    {rollout.Observed{Sets: sets{{Size: 2}}, New: -1}, []int32{4}},
		"deployment-scale-while-paused, unborn": {rollout.Observed{New: -1}, nil},

		"the only set with pods takes all":   {rollout.Observed{Sets: sets{{Size: 2}, {}}, New: 1}, []int32{4, 0}},
		"with no pods, the current set":      {rollout.Observed{Sets: sets{{}, {}}, New: 0}, []int32{4, 0}},
		"or else the newest":                 {rollout.Observed{Sets: sets{{}, {}}, New: -1}, []int32{0, 4}},
		"a full new set empties the old":     {rollout.Observed{Sets: sets{{Size: 1}, {Size: 4, Available: 4, SizedFor: 4}}, New: 1}, []int32{0, 4}},
		"but not before it is all available": {rollout.Observed{MaxSurge: 1, Sets: sets{{Size: 1}, {Size: 4, Available: 3, SizedFor: 4}}, New: 1}, []int32{1, 4}},
		"and sized for these replicas":       {rollout.Observed{MaxSurge: 1, Sets: sets{{Size: 1}, {Size: 4, Available: 4, SizedFor: 5}}, New: 1}, []int32{1, 4}},
		"Recreate shares nothing":            {rollout.Observed{Recreate: true, Sets: sets{{Size: 1}, {Size: 1}}, New: 1}, []int32{1, 1}},
	} {
		c.observed.Replicas = 4
		assert.Equal(t, c.want, sizesAfter(c.observed.Sets, rollout.Scale(c.observed)), name)
	}
}

// The first row is from deployment-sizing-annotations. Only a set that has pods and the annotation can tell.
func TestRescaled(t *testing.T) {
	for set, want := range map[rollout.Set]bool{
		{Size: 2, SizedFor: 5}:  true,
		{Size: 2, SizedFor: 2}:  false,
		{Size: 0, SizedFor: 5}:  false,
		{Size: 2, SizedFor: -1}: false,
	} {
		assert.Equal(t, want, rollout.Rescaled(rollout.Observed{Replicas: 2, Sets: []rollout.Set{set}}), "%+v", set)
	}
}
