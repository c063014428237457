package kubetest

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/kubetest/faults"
)

// Seeds says how widely to search. The zero value is seeds 1 to 100, with every type of fault.
type Seeds struct {
	// Count is the number of seeds, and First is the lowest.
	Count int
	First uint64
	// Faults are the types to draw. Nil means all.
	Faults []faults.Type
	// Each is the most faults of one type in one run, 3 if it is 0.
	Each int
	// Cluster holds the options of each run's cluster, apart from its seed and its clock.
	Cluster []kubetick.Option
}

// A Failure is a run in which a scenario failed.
type Failure struct {
	// Seed is the lowest that fails.
	Seed uint64
	// Faults are the fewest that were found, among that seed's, with which the scenario fails
	// at the same place. None of them can be left out.
	Faults []faults.Fault
	// Output is what that run logged, ending with [Cluster.Report].
	Output string
	// Replay is a shell command that runs it again.
	Replay string
}

func (f *Failure) String() string {
	count := fmt.Sprintf("%d faults", len(f.Faults))
	if len(f.Faults) == 1 {
		count = "1 fault"
	}
	return fmt.Sprintf("seed %d fails with %s\n%sreplay:\n  %s", f.Seed, count, f.Output, f.Replay)
}

// Search runs a scenario once for each seed, on all cores, and fails the test with
// the lowest seed that fails. Each run is as under [Test], on a cluster of its own
// with faults drawn from its seed. Runs must share nothing that they change.
//
// With KUBETEST_SEED set, only that seed is run, with the faults that KUBETEST_FAULTS lists or else with all of its own.
func Search(t *testing.T, seeds Seeds, scenario Scenario) {
	t.Helper()
	if failure := Find(t, seeds, scenario); failure != nil {
		t.Fatal(failure)
	}
}

// Find is [Search], but returns the failure, or nil, and leaves the test alone.
func Find(t *testing.T, seeds Seeds, scenario Scenario) *Failure {
	t.Helper()
	seeds.Count, seeds.First = cmp.Or(seeds.Count, 100), cmp.Or(seeds.First, 1)
	if seeds.Count < 0 {
		t.Fatalf("cannot search %d seeds", seeds.Count)
	}
	s := &search{t: t, Seeds: seeds, scenario: scenario}
	seed, only, replaying, err := replayRequest()
	if err != nil {
		t.Fatal(err)
	}
	var found *outcome
	if replaying {
		found = s.run(seed, only)
	} else if found = s.lowest(); found != nil && found.failed() {
		found = s.shrink(found)
	}
	switch {
	case found != nil && found.failed():
		return &Failure{found.seed, found.faults, found.output, replayCommand(t.Name(), found.seed, found.ids())}
	case found != nil && found.skipped:
		t.Skip(found.output)
	case !replaying && seeds.Count >= minimumToExpectFaults && !s.struck.Load():
		t.Fatalf("no fault struck in %d seeds, so the search has shown nothing: a reconciler meets faults only through operatortest.Register", seeds.Count)
	}
	return nil
}

// minimumToExpectFaults is a number of seeds in which chance alone does not keep every fault away.
const minimumToExpectFaults = 50

type search struct {
	t *testing.T
	Seeds
	scenario Scenario
	struck   atomic.Bool // Whether any run has met a fault.
}

// An outcome is how one run ended.
type outcome struct {
	seed          uint64
	faults        []faults.Fault
	place, output string
	skipped       bool
}

func (o *outcome) failed() bool { return o.place != "" }

// ids lists the random faults, and is never nil, which would mean all.
func (o *outcome) ids() []faults.ID {
	ids := []faults.ID{}
	for _, f := range o.faults {
		if f.ID != (faults.ID{}) {
			ids = append(ids, f.ID)
		}
	}
	return ids
}

func (s *search) run(seed uint64, only []faults.ID) *outcome {
	o := &outcome{seed: seed}
	synctest.Test(s.t, func(t *testing.T) {
		run := &trial{TB: t}
		run.play(func() {
			c := newInBubble(run, append(slices.Clip(s.Cluster), kubetick.WithSeed(seed)))
			run.Cleanup(func() { o.faults = c.Faults.Injected() })
			c.Must(c.Faults.Start(faults.Random{Seed: seed, Types: s.Faults, Each: s.Each, Only: only}))
			s.scenario(run, c)
		})
		o.place, o.output, o.skipped = run.place, run.output.String(), run.skipped
	})
	if len(o.faults) > 0 {
		s.struck.Store(true)
	}
	return o
}

// lowest returns the first run that fails or, if all skip, the first of those. Seeds are handed out in order and
// each that was handed out is finished, so the number of cores does not matter.
func (s *search) lowest() (found *outcome) {
	var mu sync.Mutex
	var skipped *outcome
	taken, skips := 0, 0
	next := func(last *outcome) (seed uint64, ok bool) {
		mu.Lock()
		defer mu.Unlock()
		if last != nil && last.failed() && (found == nil || last.seed < found.seed) {
			found = last
		} else if last != nil && last.skipped {
			if skips++; last.seed == s.First {
				skipped = last
			}
		}
		taken++
		return s.First + uint64(taken-1), found == nil && taken <= s.Count
	}
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for seed, ok := next(nil); ok; {
				seed, ok = next(s.run(seed, nil))
			}
		})
	}
	workers.Wait()
	if skips == s.Count {
		return skipped
	}
	return found
}
