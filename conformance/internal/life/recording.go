package life

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A Run is the states that a pod went through, each from some second after its creation.
type Run []change

type change struct {
	at    float64
	state string
}

// Note adds a state, unless it is the latest.
func (r *Run) Note(at float64, state string) {
	if len(*r) == 0 || (*r)[len(*r)-1].state != state {
		*r = append(*r, change{at, state})
	}
}

// during returns the states that the run shows at any time from one second to another.
func (r Run) during(from, to float64) (states []string) {
	for i, c := range r {
		if c.at <= to && (i == len(r)-1 || r[i+1].at >= from) {
			states = append(states, c.state)
		}
	}
	return states
}

func (r Run) String() string {
	var text strings.Builder
	for _, c := range r {
		fmt.Fprintf(&text, "%6.1f %s\n", c.at, c.state)
	}
	return text.String()
}

// A Recording is some runs of one life, and the reasons of the Events that all of them had.
type Recording struct {
	runs    []Run
	reasons []string
}

// Add adds a run, with the reasons of its Events.
func (r *Recording) Add(run Run, reasons []string) {
	if r.runs = append(r.runs, run); len(r.runs) == 1 {
		r.reasons = reasons
	}
	r.reasons = slices.DeleteFunc(r.reasons, func(reason string) bool { return !slices.Contains(reasons, reason) })
}

func (r *Recording) String() string {
	var text strings.Builder
	for i, run := range r.runs {
		fmt.Fprintf(&text, "run %d\n%s", i+1, run)
	}
	return text.String() + "events " + strings.Join(r.reasons, " ") + "\n"
}

func parseRecording(text string) (*Recording, error) {
	r, lines := &Recording{}, strings.Split(strings.TrimSpace(text), "\n")
	for i, line := range lines {
		first, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		switch at, err := strconv.ParseFloat(first, 64); {
		case first == "run":
			r.runs = append(r.runs, nil)
		case err == nil && len(r.runs) > 0:
			r.runs[len(r.runs)-1].Note(at, rest)
		case first == "events" && i == len(lines)-1:
			r.reasons = strings.Fields(rest)
			return r, nil
		default:
			return nil, fmt.Errorf("line %d of the recording is no run, state or last list of events", i+1)
		}
	}
	return nil, errors.New("the recording ends before its list of events")
}

// firm returns the state that every run shows all around a second, if there is one.
// A kubelet's retries are jittered, so the margin grows: it is 4 s either way at 30 s, and 6 s at 60 s.
func (r *Recording) firm(second int) (state string, ok bool) {
	at := float64(second)
	margin := 2 + at/15
	var states []string
	for _, run := range r.runs {
		states = append(states, run.during(at-margin, at+margin)...)
	}
	if states = slices.Compact(states); len(states) != 1 {
		return "", false
	}
	return states[0], true
}
