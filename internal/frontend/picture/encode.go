package picture

import (
	"strings"
	"time"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/object/meaning"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

const none = -1

// pageData is what web/model.js reads. Times are milliseconds from the start, and the long
// lists are flat rows of numbers, which stand for themselves or index another list.
type pageData struct {
	Start    string        `json:"start"`
	Variants []variantData `json:"variants"`
	Strings  []string      `json:"strings"`
	// Objects has rows of kind, namespace and name.
	Objects []int64 `json:"objects"`
	// Revisions has rows of hash, images and number.
	Revisions []int64 `json:"revisions"`
	// Records has rows of time, actor, object, the message before and after the object's name, why, cause, weight,
	// order, 1 if the records between it and its cause were dropped, and the budget on whose behalf it was made.
	Records []int64 `json:"records"`
}

type variantData struct {
	Name      string     `json:"name"`
	End       int64      `json:"end"`
	Marks     []int64    `json:"marks"` // Rows of time and label.
	LostMarks int        `json:"lostMarks"`
	Lanes     []laneData `json:"lanes"`
	findingsData
}

type laneData struct {
	Namespace    string `json:"namespace"`
	Name         string `json:"name"`
	Dropped      int    `json:"dropped"`
	DroppedUntil int64  `json:"droppedUntil"`
	Grain        int64  `json:"grain"`
	// Each sample is a time and the pods wanted, then rows of revision, pods serving and other pods.
	Samples [][]int64 `json:"samples"`
	// States has rows of time, object, state, revision, place, status, restarts and cause.
	States []int64 `json:"states"`
	// Decisions lists records.
	Decisions []int64 `json:"decisions"`
}

// An encoder writes once what variants share.
type encoder struct {
	pageData
	start     int64
	strings   map[string]int64
	objects   map[*store.Ref]int64
	revisions map[revision]int64
	records   map[*journal.Record]int64
	// refusals holds what the page says of each refusal to create an object.
	refusals map[string]bool
}

func encode(variants []Variant) *pageData {
	e := encoder{
		strings: map[string]int64{}, objects: map[*store.Ref]int64{}, revisions: map[revision]int64{},
		records: map[*journal.Record]int64{}, refusals: map[string]bool{}, start: variants[0].Recording.start,
	}
	for _, v := range variants {
		e.start = min(e.start, v.Recording.start)
	}
	e.Start = time.Unix(0, e.start).UTC().Format(time.RFC3339)
	for _, v := range variants {
		e.Variants = append(e.Variants, e.variant(v))
	}
	return &e.pageData
}

func (e *encoder) variant(v Variant) variantData {
	p := v.Recording.snapshot()
	p.flush()
	data := variantData{Name: v.Name, End: e.time(v.Recording.now().UnixNano()), LostMarks: p.lostMarks}
	for m := range p.marks.From(0) {
		data.Marks = append(data.Marks, e.time(m.at), e.text(m.label))
	}
	for _, l := range p.lanes {
		data.Lanes = append(data.Lanes, e.lane(l))
	}
	data.findingsData = e.findings(v)
	return data
}

func (e *encoder) lane(l *lane) laneData {
	data := laneData{Namespace: l.namespace, Name: l.name, Dropped: l.dropped, Grain: l.counts.grain.Milliseconds()}
	if l.dropped > 0 {
		data.DroppedUntil = e.time(l.droppedUntil)
	}
	if l.counts.begun {
		for _, s := range append(l.counts.earlier, l.counts.now) {
			row := append(make([]int64, 0, 2+3*len(s.shares)), e.time(s.at), int64(s.wanted))
			for _, sh := range s.shares {
				row = append(row, e.revision(sh.revision), int64(sh.serving), int64(sh.idle))
			}
			data.Samples = append(data.Samples, row)
		}
	}
	for _, c := range l.before.All() {
		data.States = e.appendState(data.States, c)
	}
	for c := range l.changes.From(0) {
		if c.of != nil {
			data.States = e.appendState(data.States, c)
		}
		if c.own {
			data.Decisions = append(data.Decisions, e.record(c.cause))
		}
	}
	return data
}

func (e *encoder) appendState(rows []int64, c change) []int64 {
	return append(rows, e.time(c.at), e.object(c.of), int64(c.state), e.revision(c.revision),
		e.text(c.place), e.text(c.status), int64(c.restarts), e.record(c.cause))
}

func (e *encoder) time(at int64) int64 { return time.Duration(at - e.start).Milliseconds() }

// indexOf numbers keys in the order in which they are first met, and then calls add.
func indexOf[K comparable](indexes map[K]int64, key K, add func()) int64 {
	i, known := indexes[key]
	if !known {
		add()
		i = int64(len(indexes))
		indexes[key] = i
	}
	return i
}

func (e *encoder) text(s string) int64 {
	return indexOf(e.strings, s, func() { e.Strings = append(e.Strings, s) })
}

func (e *encoder) object(ref *store.Ref) int64 {
	return indexOf(e.objects, ref, func() {
		e.Objects = append(e.Objects, e.text(strings.TrimSuffix(ref.String(), "/"+ref.Name)), e.text(ref.Namespace), e.text(ref.Name))
	})
}

func (e *encoder) revision(r *revision) int64 {
	if r == nil {
		return none
	}
	return indexOf(e.revisions, *r, func() { e.Revisions = append(e.Revisions, e.text(r.hash), e.text(r.images), r.number) })
}

func (e *encoder) record(r *journal.Record) int64 {
	if r == nil {
		return none
	}
	return indexOf(e.records, r, func() {
		cause := e.record(r.Cause)
		message, why := wording(r)
		if r.Reason().Meaning == meaning.CannotCreate {
			e.refusals[message+" ("+why+")"] = true
		}
		// Without the object's name, most messages are the same for every pod.
		before, rest, named := strings.Cut(message, r.Object.Name)
		after, indirect, budget := int64(none), int64(0), int64(none)
		if r.Indirect() {
			indirect = 1
		}
		if r.Subject.Collection == api.PodDisruptionBudgets.Collection && r.Object.Collection == api.Pods.Collection && r.Reason().Event == "" {
			budget = e.object(r.Subject)
		}
		if named {
			after = e.text(rest)
		}
		e.Records = append(e.Records, e.time(r.Time().UnixNano()), e.text(r.Actor), e.object(r.Object), e.text(before), after, e.text(why),
			cause, int64(weightOf(r)), int64(r.Version), indirect, budget)
	})
}
