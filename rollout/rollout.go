// Package rollout holds the arithmetic of rollouts as functions of what was
// observed: a Deployment's next step, its revisions, and whether a workload has
// finished. It reads and writes nothing.
//
// Terminating pods are not counted, as in Kubernetes 1.34, so more pods than the
// surge allows may exist while old ones stop.
package rollout

import (
	"math"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// A Set is one ReplicaSet of a Deployment.
type Set struct {
	// Size is the replicas that it asks for, and Available how many it has available.
	Size, Available int32
	// SizedFor is the Deployment's replicas when this set was last scaled, and
	// SizedWithin that number plus the surge. Both are -1 if unknown.
	SizedFor, SizedWithin int32
}

// Observed is a Deployment and its ReplicaSets.
type Observed struct {
	Replicas, MaxSurge, MaxUnavailable int32
	Recreate                           bool
	// Sets are oldest first. New is the index of the one with the current template, or -1.
	Sets []Set
	New  int
}

// A Reason says why a set is resized.
type Reason int

// The reasons, with the two numbers that each [Move] carries.
const (
	SurgeHasRoom      Reason = iota + 1 // pods asked for, and the most that may be
	AboveMinAvailable                   // pods available, and the fewest that may be
	NotAvailable                        // its available pods, and its size
	MatchesReplicas                     // replicas, and 0
	InProportion                        // the old limit, and the new one
	Replaced                            // 0, and 0
)

// A Move resizes one set.
type Move struct {
	Set         int
	To          int32
	Reason      Reason
	Have, Bound int32
}

// Limits resolves a Deployment's maxSurge and maxUnavailable. Percentages round up
// for the surge and down for the other: 25% of 10 gives 3 and 2. If both come to
// 0, one pod may be unavailable, or nothing could ever move.
func Limits(spec *appsv1.DeploymentSpec) (maxSurge, maxUnavailable int32) {
	rolling, replicas := spec.Strategy.RollingUpdate, *spec.Replicas
	if rolling == nil {
		return 0, 0
	}
	maxSurge, maxUnavailable = Share(rolling.MaxSurge, replicas, true), Share(rolling.MaxUnavailable, replicas, false)
	if maxSurge == 0 && maxUnavailable == 0 {
		maxUnavailable = 1
	}
	return min(maxSurge, math.MaxInt32-replicas), min(maxUnavailable, replicas)
}

// Share resolves a number or a percentage of a total. Nil and malformed values are 0.
func Share(value *intstr.IntOrString, total int32, roundUp bool) int32 {
	n, _ := intstr.GetScaledValueFromIntOrPercent(value, int(total), roundUp)
	return int32(min(n, math.MaxInt32))
}

func (o *Observed) totals() (size, available int32) {
	for _, set := range o.Sets {
		size += set.Size
		available += min(set.Available, set.Size)
	}
	return size, available
}

// Grow returns the size that the current template's set should have, whether or not it exists yet.
func Grow(o Observed) Move {
	var size int32
	if o.New >= 0 {
		size = o.Sets[o.New].Size
	}
	total, _ := o.totals()
	if o.Recreate || size > o.Replicas || total == size {
		return Move{Set: o.New, To: o.Replicas, Reason: MatchesReplicas, Have: o.Replicas}
	}
	limit := o.Replicas + o.MaxSurge
	return Move{Set: o.New, To: size + max(0, min(limit-total, o.Replicas-size)), Reason: SurgeHasRoom, Have: total, Bound: limit}
}

// Next returns a rolling update's next step: grow the new set if there is room,
// or else shrink old ones. The new set must exist.
//
// With 10 replicas and the defaults, at most 13 pods may be asked for and at least
// 8 must be available. So the new set starts at 3, the old one drops to 8, and the
// new one takes the room: 8/5. When those 5 are available, the old set drops to 3
// and the new one grows to 10 (deployment-rolling-default).
func Next(o Observed) []Move {
	fresh := o.Sets[o.New]
	if move := Grow(o); move.To != fresh.Size {
		return []Move{move}
	}
	total, available := o.totals()
	minAvailable := o.Replicas - o.MaxUnavailable
	// New pods that are not available yet cannot stand in for old ones.
	budget := total - minAvailable - (fresh.Size - fresh.Available)
	if budget <= 0 {
		return nil
	}
	var moves []Move
	sizes := make([]int32, len(o.Sets))
	// Old pods that are not available go first, since losing them costs nothing.
	for i, set := range o.Sets {
		sizes[i] = set.Size
		if n := min(budget, set.Size-set.Available); i != o.New && n > 0 {
			budget, sizes[i] = budget-n, set.Size-n
			moves = append(moves, Move{i, sizes[i], NotAvailable, set.Available, set.Size})
		}
	}
	spare := available - minAvailable
	for i, size := range sizes {
		if n := min(spare, size); i != o.New && n > 0 {
			spare -= n
			moves = append(moves, Move{i, size - n, AboveMinAvailable, available, minAvailable})
		}
	}
	return moves
}

// EmptyOld returns the moves that take every old set to 0, as Recreate begins.
func EmptyOld(o Observed) (moves []Move) {
	for i, set := range o.Sets {
		if i != o.New && set.Size > 0 {
			moves = append(moves, Move{Set: i, Reason: Replaced})
		}
	}
	return moves
}
