package series

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

type rangeSeries struct {
	Metric map[string]string
	Values [][2]json.RawMessage
}

// name is as Prometheus shows it: up{job="web", pod="a"}.
func (s *rangeSeries) name() string {
	var labels []string
	for _, label := range slices.Sorted(maps.Keys(s.Metric)) {
		if label != "__name__" {
			labels = append(labels, fmt.Sprintf("%s=%q", label, s.Metric[label]))
		}
	}
	return s.Metric["__name__"] + "{" + strings.Join(labels, ", ") + "}"
}

// readRangeQuery reads the answer of /api/v1/query_range, or only its list of series, which promtool prints.
func readRangeQuery(text []byte, name string) (c column, err error) {
	all, err := decodeRangeQuery(text)
	if err != nil {
		return c, err
	}
	names := make([]string, len(all))
	for i := range all {
		names[i] = all[i].name()
	}
	at, err := choose(names, name)
	if err != nil {
		return c, err
	}
	c = column{name: names[at], timeName: "timestamp", delimiter: ','}
	add := func(time, value json.RawMessage) {
		c.times, c.values = append(c.times, cell{text: strings.Trim(string(time), `"`)}), append(c.values, cell{text: strings.Trim(string(value), `"`)})
	}
	for _, sample := range all[at].Values {
		add(sample[0], sample[1])
	}
	for _, other := range all { // A gap at the start of each keeps the series of one file in step.
		if len(other.Values) > 0 {
			add(other.Values[0][0], nil)
		}
	}
	return c, nil
}

func decodeRangeQuery(text []byte) (all []rangeSeries, err error) {
	var answer struct {
		Error string
		Data  struct {
			ResultType string
			Result     json.RawMessage
		}
	}
	if bytes.HasPrefix(bytes.TrimSpace(text), []byte("[")) {
		answer.Data.ResultType, err = "matrix", json.Unmarshal(text, &answer.Data.Result)
	} else {
		err = json.Unmarshal(text, &answer)
	}
	if broken := new(json.SyntaxError); errors.As(err, &broken) {
		return nil, fault{1 + bytes.Count(text[:broken.Offset], []byte("\n")), "the JSON is broken: " + err.Error()}
	}
	switch {
	case answer.Error != "":
		return nil, fmt.Errorf("the query failed: %.200q", answer.Error)
	case answer.Data.ResultType == "vector" || answer.Data.ResultType == "scalar":
		return nil, errors.New("this is the answer to an instant query; ask /api/v1/query_range")
	case err != nil || answer.Data.ResultType != "matrix" || json.Unmarshal(answer.Data.Result, &all) != nil:
		return nil, errors.New("this JSON is not the answer to a Prometheus range query; from Grafana, download CSV")
	case len(all) == 0:
		return nil, errors.New("the query matched no series")
	}
	return all, nil
}
