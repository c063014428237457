package main

import (
	"cmp"
	"runtime"
	"slices"
	"time"
)

// A job sets up one round, which is not timed, and returns the operation to time.
// The operation is given a count that rises. Both panic if the work was not done.
type job func(*round) (operation func(i int))

// A round holds what must be stopped or removed after it.
type round struct{ cleanups []func() }

func (r *round) atEnd(cleanup func()) { r.cleanups = append(r.cleanups, cleanup) }

func (r *round) end() {
	for _, cleanup := range slices.Backward(r.cleanups) {
		cleanup()
	}
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

// A row is one workload, what it is set beside, and what it should reach.
type row struct {
	name  string
	ours  job
	peers []peer
	// kwok is its time on the same workload, which cannot be taken in this run.
	kwok   time.Duration
	time   target // In nanoseconds.
	memory target // In bytes, live after the operation.
	// once says that the operation cannot be repeated within a round.
	once bool
	// rounds is set for a row too large for the usual number.
	rounds int
	// needs is a program that does the work, in a process whose allocations cannot be counted.
	needs string
}

type peer struct {
	name string
	job  job
}

// A target is a limit, or a multiple of the least figure among a row's peers. The zero value is none.
type target struct {
	limit, timesPeer float64
	words            string
}

func within(limit time.Duration) target { return target{limit: float64(limit)} }

// A sample is the cost of one operation.
type sample struct{ nanoseconds, allocations, liveBytes float64 }

const (
	usualRounds = 11
	// roundSpan is how long an operation is repeated: enough to pay for its share of garbage collection.
	roundSpan = 50 * time.Millisecond
)

// measure returns the medians of kubetick's side, and then of each peer's.
func (r row) measure(rounds int) []sample {
	jobs := []job{r.ours}
	for _, p := range r.peers {
		jobs = append(jobs, p.job)
	}
	samples := make([][]sample, len(jobs))
	for range cmp.Or(rounds, r.rounds, usualRounds) {
		for i, j := range jobs {
			samples[i] = append(samples[i], r.sample(j))
		}
	}
	medians := make([]sample, len(jobs))
	for i, all := range samples {
		medians[i] = sample{median(all, sample.time), median(all, func(s sample) float64 { return s.allocations }), median(all, sample.memory)}
	}
	return medians
}

func (s sample) time() float64   { return s.nanoseconds }
func (s sample) memory() float64 { return s.liveBytes }

func median(samples []sample, figure func(sample) float64) float64 {
	slices.SortFunc(samples, func(a, b sample) int { return cmp.Compare(figure(a), figure(b)) })
	return (figure(samples[len(samples)/2]) + figure(samples[(len(samples)-1)/2])) / 2
}

func (r row) sample(j job) sample {
	var this round
	defer this.end()
	empty, operation, count := collectedHeap(), j(&this), 0
	if !r.once {
		operation(0) // Schemas and caches fill at their first use.
	}
	before, start := collectedHeap(), time.Now()
	for count == 0 || !r.once && time.Since(start) < roundSpan {
		for range 1 + count/8 { // The clock is read seldom, since a call may cost little more.
			count++
			operation(count)
		}
	}
	elapsed, after := time.Since(start), collectedHeap()
	runtime.KeepAlive(operation)
	return sample{float64(elapsed) / float64(count), float64(after.Mallocs-before.Mallocs) / float64(count), float64(after.HeapAlloc) - float64(empty.HeapAlloc)}
}

func collectedHeap() (stats runtime.MemStats) {
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats
}
