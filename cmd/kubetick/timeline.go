package main

import (
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/object/table"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

// A timeline prints the journal as it is written. Unless verbose, it folds what
// happens to like pods at one instant into a line, and leaves out a repeated failure.
type timeline struct {
	out     io.Writer
	start   time.Time
	verbose bool

	folds   []*fold
	byKey   map[foldKey]*fold
	failure map[*store.Ref]string
}

type fold struct {
	first *journal.Record
	last  *store.Ref
	count int
}

type foldKey struct {
	reason            journal.Reason
	namespace, family string
	repeat            int // Of this reason for one pod, which may have several containers.
}

func newTimeline(out io.Writer, start time.Time, verbose bool) *timeline {
	return &timeline{out: out, start: start, verbose: verbose, byKey: map[foldKey]*fold{}, failure: map[*store.Ref]string{}}
}

func (t *timeline) add(r *journal.Record) {
	if len(t.folds) > 0 && !t.folds[0].first.Time().Equal(r.Time()) {
		t.flush()
	}
	if !t.verbose && r.Reason().Event == "Warning" && r.Object.Collection != api.Pods.Collection {
		if t.failure[r.Subject] == r.String() {
			return
		}
		t.failure[r.Subject] = r.String()
	}
	if t.verbose || r.Object.Collection != api.Pods.Collection || r.Cause == nil {
		t.flush()
		t.print(r, 1)
		return
	}
	key := foldKey{r.Reason(), r.Object.Namespace, r.Object.Name[:strings.LastIndex(r.Object.Name, "-")+1], 0}
	if key.family == "" {
		key.family = r.Object.Name
	}
	for t.byKey[key] != nil && t.byKey[key].last == r.Object {
		key.repeat++
	}
	if t.byKey[key] == nil {
		t.byKey[key] = &fold{first: r}
		t.folds = append(t.folds, t.byKey[key])
	}
	t.byKey[key].count++
	t.byKey[key].last = r.Object
}

func (t *timeline) flush() {
	for _, f := range t.folds {
		t.print(f.first, f.count)
	}
	if len(t.folds) > 0 {
		t.folds, t.byKey = nil, map[foldKey]*fold{}
	}
}

func (t *timeline) print(r *journal.Record, count int) {
	text := r.String()
	if count > 1 {
		text += fmt.Sprintf(" [and %d more]", count-1)
	}
	fmt.Fprintf(t.out, "%8s  %-34s  %s\n", r.Time().Sub(t.start).Round(time.Millisecond), table.Escape(r.Subject.String()), table.Escape(text))
}
