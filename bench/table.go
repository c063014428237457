package main

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

const heading = "| Workload | kubetick | Allocations | Beside (times kubetick's) | Target | Of target | Verdict |\n| --- | --: | --: | --- | --- | --: | --- |\n"

// lines returns a row's line for time and, if it has that target, its line for memory.
func (r row) lines(samples []sample) string {
	allocations := ""
	if r.needs == "" {
		allocations = grouped(samples[0].allocations)
	}
	text := r.line(r.name, allocations, float64(r.kwok), samples, r.time, measure{sample.time, duration})
	if r.memory != (target{}) {
		text += r.line("The same, live memory", "", 0, samples, r.memory, measure{sample.memory, size})
	}
	return text
}

// A measure is one figure of a sample, and how it is written.
type measure struct {
	of     func(sample) float64
	format func(float64) string
}

func (r row) line(name, allocations string, kwok float64, samples []sample, t target, m measure) string {
	ours, least := m.of(samples[0]), math.Inf(1)
	var beside []string
	compare := func(name string, figure float64) {
		beside = append(beside, fmt.Sprintf("%s %s (%s)", name, m.format(figure), rounded(figure/ours)))
	}
	for i, p := range r.peers {
		compare(p.name, m.of(samples[i+1]))
		least = min(least, m.of(samples[i+1]))
	}
	if kwok > 0 {
		compare("kwok†", kwok)
	}
	limit := t.limit
	if t.timesPeer > 0 && len(r.peers) > 0 {
		limit = t.timesPeer * least
	}
	var goal, share, verdict string
	if limit > 0 {
		goal, share, verdict = m.format(limit), strconv.FormatFloat(ours/limit, 'f', 2, 64), "met"
		if t.words != "" {
			goal += ": " + t.words
		}
		if ours > limit {
			verdict = "**missed**"
		}
	}
	return "| " + strings.Join([]string{name, m.format(ours), allocations, strings.Join(beside, "; "), goal, share, verdict}, " | ") + " |\n"
}

func duration(nanoseconds float64) string { return scaled(nanoseconds, 1000, "ns", "µs", "ms", "s") }

func size(bytes float64) string { return scaled(bytes, 1024, "B", "KiB", "MiB", "GiB") }

func scaled(figure, step float64, units ...string) string {
	for figure >= step && len(units) > 1 {
		figure, units = figure/step, units[1:]
	}
	return rounded(figure) + " " + units[0]
}

// rounded keeps three digits, or the whole part if that has more.
func rounded(figure float64) string {
	if math.Abs(figure) >= 100 {
		return grouped(figure)
	}
	return strconv.FormatFloat(figure, 'g', 3, 64)
}

func grouped(figure float64) string {
	digits := strconv.FormatFloat(figure, 'f', 0, 64)
	for at := len(digits) - 3; at > 0 && digits[at-1] != '-'; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}
