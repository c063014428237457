package kubetest

import (
	"slices"

	"github.com/kubetick/kubetick/kubetest/faults"
)

// extraRuns bounds each of the two attempts to beat a set of faults from which none can simply be dropped.
const extraRuns = 300

// A shrinker holds the smallest run so far that fails at one place.
type shrinker struct {
	*search
	best *outcome
}

// shrink switches faults off for as long as the run fails at the same place.
func (s *search) shrink(whole *outcome) *outcome {
	sh := &shrinker{s, whole}
	if !sh.fails(whole.ids()) {
		whole.output += "a second run did not fail in the same way: the scenario depends on more than its seed, such as map order, a goroutine or shared state\n"
		return whole
	}
	sh.drop()
	for smaller, attempt := true, sh.bounded(); smaller; sh.drop() {
		smaller = sh.dropAndShift(attempt)
	}
	attempt := sh.bounded()
	for size := 0; size < len(sh.best.ids()); size++ {
		anySubset([]faults.ID{}, whole.ids(), size, attempt)
	}
	sh.drop()
	return sh.best
}

// fails runs some of the faults, and keeps the run if it fails at the same place.
func (sh *shrinker) fails(only []faults.ID) bool {
	o := sh.run(sh.best.seed, only)
	if o.place == sh.best.place {
		sh.best = o
	}
	return o == sh.best
}

// bounded returns a test that is [shrinker.fails] until it has been used up, and then ends whatever loop asks.
func (sh *shrinker) bounded() func([]faults.ID) (stop bool) {
	runs := 0
	return func(only []faults.ID) bool {
		runs++
		return runs > extraRuns || sh.fails(only)
	}
}

func (sh *shrinker) drop() {
	for i := 0; i < len(sh.best.ids()); i++ {
		if sh.fails(slices.Delete(sh.best.ids(), i, i+1)) {
			i = -1
		}
	}
}

// dropAndShift drops a fault that serves only to move a later one, and reports whether there was one.
func (sh *shrinker) dropAndShift(attempt func([]faults.ID) (stop bool)) bool {
	ids := sh.best.ids()
	for _, shift := range []int{-1, 1, -2, 2, -3, 3, -4, 4, -5, 5, -6, 6, -7, 7, -8, 8} {
		for dropped := range ids {
			for moved := dropped + 1; moved < len(ids); moved++ {
				only := slices.Clone(ids)
				only[moved].Shift += shift
				if attempt(slices.Delete(only, dropped, dropped+1)) {
					return len(sh.best.ids()) < len(ids)
				}
			}
		}
	}
	return false
}

// anySubset reports whether a test holds for the chosen faults with some n of the rest.
func anySubset(chosen, rest []faults.ID, n int, test func([]faults.ID) bool) bool {
	if n == 0 {
		return test(chosen)
	}
	for i, id := range rest {
		if anySubset(append(slices.Clip(chosen), id), rest[i+1:], n-1, test) {
			return true
		}
	}
	return false
}
