package api

import (
	"slices"
	"time"

	"github.com/kubetick/kubetick/internal/object/similar"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

// A series is the occurrences that one Event stands for.
type series struct {
	journal.Event     // The first occurrence, with the last one's message.
	position      int // Of the first, among its record's Events.
	first, last   *journal.Record
	// created is the first record or, if the Event expired between two, the one that brought it back.
	created  *journal.Record
	count    int32
	combined bool
	added    bool // The last occurrence created it.
}

// A correlator merges occurrences into series, as client-go's does. The zero value has seen none.
//
// It starts afresh with each era of [journal.Limit] versions. The journal always holds the whole
// of the present era, so a correlator that is made late agrees with one that has followed all along.
type correlator struct {
	version uint64 // Of the last record that it has seen.
	runs    map[runKey]*run
	series  map[seriesKey]*series
}

type runKey struct {
	subject                  store.Ref
	actor, eventType, reason string
}

// A run is the latest Events that are [similar].
type run struct {
	last  time.Time
	apart []string
}

type seriesKey struct {
	run                *run
	fieldPath, message string
	combined           bool
}

// beforeEra returns the last version before the era of the given one.
func beforeEra(version uint64) uint64 { return (version - 1) / journal.Limit * journal.Limit }

// add takes the next record, and reports each series that it begins or continues.
func (c *correlator) add(r *journal.Record, report func(*series)) {
	if c.version <= beforeEra(r.Version) {
		c.runs, c.series = map[runKey]*run{}, map[seriesKey]*series{}
	}
	c.version = r.Version
	for position, event := range r.Events() {
		key := c.keyOf(r, event)
		s := c.series[key]
		if s == nil {
			s = &series{Event: event, position: position, first: r, combined: key.combined}
			c.series[key] = s
		}
		if s.added = s.count == 0 || r.Time().Sub(s.last.Time()) > EventLifetime; s.added {
			s.created = r
		}
		s.last, s.Message = r, event.Message
		s.count++
		report(s)
	}
}

func (c *correlator) keyOf(r *journal.Record, event journal.Event) seriesKey {
	key := runKey{*r.Subject, r.Actor, event.Type, event.Reason}
	current := c.runs[key]
	if current == nil {
		current = &run{}
		c.runs[key] = current
	} else if r.Time().Sub(current.last) > similar.Pause {
		current.apart = nil
	}
	current.last = r.Time()
	if similar.Combines(current.apart, event.Message) {
		return seriesKey{run: current, combined: true}
	}
	if !slices.Contains(current.apart, event.Message) {
		current.apart = append(current.apart, event.Message)
	}
	return seriesKey{run: current, fieldPath: event.FieldPath, message: event.Message}
}
