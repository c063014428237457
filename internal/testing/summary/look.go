package summary

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/store"
)

// A Lister returns the objects of one of [Kinds], or of "controllerrevision" or "event".
type Lister func(kind string) ([]store.Object, error)

// LearnFrom names the template hashes of the revisions that exist <h1>, <h2> and so on.
func (s *Scrubber) LearnFrom(list Lister) error {
	sets, setsErr := list("replicaset")
	revisions, err := list("controllerrevision")
	s.learn(append(sets, revisions...))
	return cmp.Or(setsErr, err)
}

// Observe returns the lines of an observe step, for some of [Kinds] or with none for all.
func (s *Scrubber) Observe(list Lister, kinds []string) (lines []string, err error) {
	if err := s.LearnFrom(list); err != nil {
		return nil, err
	}
	for _, kind := range Kinds {
		if len(kinds) > 0 && !slices.Contains(kinds, kind) {
			continue
		}
		objects, err := list(kind)
		if err != nil {
			return nil, err
		}
		var group []string
		for _, obj := range objects {
			group = append(group, s.Scrub(Line(kind, obj)))
		}
		lines = append(lines, Tally(group)...)
	}
	return lines, nil
}

// Events returns the distinct events on a kind of object, for some reasons or with none for all.
func (s *Scrubber) Events(list Lister, kind string, reasons []string) (lines []string, err error) {
	events, err := list("event")
	for _, obj := range events {
		if e := obj.(*corev1.Event); e.InvolvedObject.Kind == kind && (len(reasons) == 0 || slices.Contains(reasons, e.Reason)) {
			lines = append(lines, s.Scrub(Event(e)))
		}
	}
	slices.Sort(lines)
	return slices.Compact(lines), err
}

// Placement writes the pods in each place, as "node-1=2 none=1".
func Placement(counts map[string]int) string {
	var words []string
	for _, place := range slices.Sorted(maps.Keys(counts)) {
		words = append(words, fmt.Sprintf("%s=%d", place, counts[place]))
	}
	return strings.Join(words, " ")
}
