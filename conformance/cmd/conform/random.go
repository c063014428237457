package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubetick/kubetick/conformance/internal/play"
	"github.com/kubetick/kubetick/conformance/internal/scenario"
	"github.com/kubetick/kubetick/whatif"
)

const (
	seedsUsage = "seeds and ranges of them, such as 7,20-30"
	mostSeeds  = 10000
	// mostPlays is how often Kubernetes may play a scenario before a difference counts as a fault.
	mostPlays = 3
)

// parseSeeds reads a list such as "7,20-30". A seed that repeats counts once, since it names a namespace.
func parseSeeds(text string) ([]uint64, error) {
	seeds, err := whatif.ParseSeeds(text)
	if err != nil || len(seeds) > mostSeeds || slices.Max(seeds) > math.MaxUint32 {
		return nil, fmt.Errorf("--seeds %q must be a list such as 7,20-30 of at most %d seeds, none above %d", text, mostSeeds, uint32(math.MaxUint32))
	}
	return seeds, nil
}

// A trial is what both sides have made of one scenario.
type trial struct {
	simulated string
	real      []string
}

// random plays a scenario on Kubernetes again while it differs. If Kubernetes once
// does all that kubetick did, the difference was chance.
func (r *runner) random(list, keep string) error {
	seeds, err := parseSeeds(list)
	if err == nil && keep != "" {
		err = os.MkdirAll(keep, 0o755)
	}
	if err != nil {
		return err
	}
	var open []script
	for _, seed := range seeds {
		open = append(open, script{filepath.Join(keep, scenario.Name(seed)), scenario.Generate(seed)})
	}
	trials, states, atFirst := map[script]*trial{}, 0, 0
	for round := 1; round <= mostPlays && len(open) > 0 && err == nil; round++ {
		playing := open
		open = nil
		err = r.together(playing, r.jobs, func(s script, transcript string) {
			var problem error
			if round == 1 {
				trials[s], states = &trial{}, states+strings.Count(transcript, "\n$ settle\n")
				trials[s].simulated, problem = play.Simulated(r.kubectl, s.text)
			}
			t := trials[s]
			t.real = append(t.real, transcript)
			if keep != "" {
				problem = cmp.Or(problem, t.write(s))
			}
			switch difference := compare("Kubernetes", transcript, "kubetick", t.simulated); {
			case problem != nil || difference == nil:
				if r.verdict(s, problem); problem == nil && round == 1 {
					atFirst++
				}
			case round < mostPlays:
				fmt.Fprintf(r.out, "again %s: %v\n", s.name(), difference)
				open = append(open, s)
			case t.repeatable():
				r.verdict(s, fmt.Errorf("all %d plays on Kubernetes were the same, and %w", mostPlays, difference))
			default:
				r.verdict(s, fmt.Errorf("no play agreed with kubetick, though they differ among themselves; in the last, %w", difference))
			}
		})
	}
	fmt.Fprintf(r.out, "%d scenarios with %d steady states: %d agreed at once, and %d when played again\n", len(trials), states, atFirst, r.passed-atFirst)
	return r.finish(err)
}

func (t *trial) repeatable() bool {
	return !slices.ContainsFunc(t.real, func(transcript string) bool { return transcript != t.real[0] })
}

// write keeps the latest play. It is a recording only if kubetick did the same at once, or every play so far did.
func (t *trial) write(s script) error {
	n := len(t.real)
	extension := fmt.Sprint(".play", n)
	if n == 1 && t.real[0] == t.simulated || n == mostPlays && t.repeatable() {
		extension = ".recorded"
	}
	return errors.Join(os.WriteFile(s.path+".case", []byte(s.text), 0o644), os.WriteFile(s.path+extension, []byte(t.real[n-1]), 0o644))
}
