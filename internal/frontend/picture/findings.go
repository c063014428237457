package picture

import "slices"

// findingsData is what the measures and the expectations made of a variant.
type findingsData struct {
	Verdicts     []verdictData      `json:"verdicts"`
	Unfinished   []string           `json:"unfinished"`
	Guesses      []string           `json:"guesses"`
	Worst        *momentData        `json:"worst"`
	Availability []availabilityData `json:"availability"`
}

type verdictData struct {
	Text string `json:"text"`
	Held bool   `json:"held"`
}

type momentData struct {
	At        int64  `json:"at"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	What      string `json:"what"`
}

type availabilityData struct {
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	// Steps has rows of time and percentage, which is none while there is no reading.
	Steps   []float64 `json:"steps"`
	Thinned bool      `json:"thinned"`
}

// findings comes after the variant's records, which say what its refusals may show.
func (e *encoder) findings(v Variant) findingsData {
	data := findingsData{Guesses: v.Guesses}
	for _, verdict := range v.Verdicts {
		data.Verdicts = append(data.Verdicts, verdictData(verdict))
	}
	for _, line := range v.Unfinished {
		data.Unfinished = append(data.Unfinished, waitWithoutValues(line, e.refusals))
	}
	if w := v.Worst; w != nil {
		data.Worst = &momentData{e.time(w.At.UnixNano()), w.Namespace, w.Target, w.What}
	}
	for _, a := range v.Availability {
		steps := thinSteps(a.Steps, min(seriesLimit, sampleLimit/len(v.Availability)))
		series := availabilityData{Namespace: a.Namespace, Name: a.Target, Thinned: len(steps) < len(a.Steps)}
		for _, s := range steps {
			percent := float64(none)
			if s.Percent >= 0 {
				percent = min(s.Percent, 100)
			}
			series.Steps = append(series.Steps, float64(e.time(s.At.UnixNano())), percent)
		}
		data.Availability = append(data.Availability, series)
	}
	return data
}

// thinSteps keeps, of each stretch of a series that does not fit, the lowest reading, what ended it, and the last step.
func thinSteps(steps []Step, room int) (kept []Step) {
	const keptOfEach = 3
	if len(steps) <= room {
		return steps
	}
	for stretch := range slices.Chunk(steps, len(steps)/max(1, room/keptOfEach)+1) {
		low := 0
		for i, s := range stretch {
			if s.Percent >= 0 && (stretch[low].Percent < 0 || s.Percent < stretch[low].Percent) {
				low = i
			}
		}
		for i, s := range stretch {
			if i == low || i == low+1 || i == len(stretch)-1 {
				kept = append(kept, s)
			}
		}
	}
	return kept
}
