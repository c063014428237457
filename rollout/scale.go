package rollout

import (
	"cmp"
	"math"
	"slices"
)

// Rescaled reports whether the Deployment's replicas have changed since a set with pods was last sized.
func Rescaled(o Observed) bool {
	return slices.ContainsFunc(o.Sets, func(set Set) bool { return set.Size > 0 && set.SizedFor >= 0 && set.SizedFor != o.Replicas })
}

// Scale returns the moves that follow a change of replicas without advancing the
// rollout. It is all that happens to a paused Deployment.
func Scale(o Observed) []Move {
	var active []int
	for i, set := range o.Sets {
		if set.Size > 0 {
			active = append(active, i)
		}
	}
	whole := Move{Set: o.New, To: o.Replicas, Reason: MatchesReplicas, Have: o.Replicas}
	switch {
	case len(o.Sets) == 0:
		return nil
	case len(active) == 1:
		whole.Set = active[0]
		return []Move{whole}
	case len(active) == 0:
		if o.New < 0 {
			whole.Set = len(o.Sets) - 1
		}
		return []Move{whole}
	case o.New >= 0 && o.Sets[o.New].Size == o.Replicas && o.Sets[o.New].SizedFor == o.Replicas && o.Sets[o.New].Available == o.Replicas:
		return EmptyOld(o)
	case o.Recreate:
		return nil
	default:
		return inProportion(o, active)
	}
}

// inProportion shares a change between sets by their sizes. Sets of 8 and 5 within
// a limit of 13 that becomes 18 get 8×18/13 = 11 and 5×18/13 = 7, rounded
// (deployment-proportional-scaling). What rounding leaves goes to the largest (deployment-scaling-ties).
func inProportion(o Observed, active []int) []Move {
	limit := o.Replicas + o.MaxSurge
	if o.Replicas == 0 {
		limit = 0
	}
	total, _ := o.totals()
	left := limit - total
	growing := left > 0
	slices.SortFunc(active, func(a, b int) int {
		age := cmp.Compare(a, b) // Among equals the oldest shrinks first, and the newest grows first.
		if growing {
			age = -age
		}
		return cmp.Or(cmp.Compare(o.Sets[b].Size, o.Sets[a].Size), age)
	})
	moves := make([]Move, len(active))
	for n, i := range active {
		set := o.Sets[i]
		before := set.SizedWithin
		if before <= 0 {
			before = total
		}
		change := int32(min(math.Round(float64(set.Size)*float64(limit)/float64(before)), math.MaxInt32)) - set.Size
		switch {
		case left == 0:
			change = 0
		case growing:
			change = min(change, left)
		default:
			change = max(change, left)
		}
		left -= change
		moves[n] = Move{i, set.Size + change, InProportion, before, limit}
	}
	moves[0].To = max(0, moves[0].To+left)
	return moves
}
