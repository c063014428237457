package saved

import (
	"maps"
	"reflect"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/kubetick/kubetick/internal/file/saved/internal/graph"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

// Version 1 held the simulation's memory as it was, field by field. These types declare the
// part of it that cannot be worked out again, under the file's names. They never change.

type v1Pair[K, V any] struct {
	Key   K
	Value V
}

// A v1Table is by ID, and a v1Map by text.
type (
	v1Table[V any] = []v1Pair[store.ID, V]
	v1Map[V any]   = []v1Pair[string, V]
	v1IDs          = v1Table[struct{}]
)

type v1Preface struct {
	Now         time.Time
	Tick        time.Duration
	Namespace   string
	SwitchedOff []string
	Warnings    []string
}

type v1Server struct {
	Store struct {
		Seed, Version uint64
		LastID        store.ID
		Entries       v1Table[v1Entry]
		ForeignUIDs   []v1Pair[types.UID, store.ID]
		Collections   map[string]*struct{ Labels v1IDs }
	}
	State struct {
		Journal struct {
			Recent []*v1Record
			Latest v1Table[*v1Record]
		}
		Addresses   struct{ Ips, Ports struct{ Last uint64 } }
		Ownership   v1Table[[]v1Write]
		Unsimulated v1Map[string]
	}
}

type v1Entry struct {
	Ref    *store.Ref
	Object store.Object
}

type v1Write struct {
	Manager, Subresource string
	From, To             store.Object
	At                   metav1.Time
}

type v1Record struct {
	Version         uint64
	Actor           string
	Subject, Object *store.Ref
	Cause           *v1Record
	Reason          *journal.Reason
	Text            string
	At              int64
	Numbers         [5]int32
	Indirect        bool
}

type v1Loop[State any] struct {
	Queue []store.ID
	Keys  v1Table[v1Key]
	State State
}

type v1Key struct {
	Cause      *v1Record
	TimerAt    int64
	TimerOrder uint64
	Failures   uint8
}

// A migration is a file of version 1 on its way to version 2.
type migration struct {
	Cluster
	records map[uint64]*v1Record
}

func readVersion1(decoder *graph.Decoder) (*Cluster, error) {
	decoder.Partial = func(t reflect.Type) bool {
		return t.PkgPath() == "" || t.PkgPath() == reflect.TypeFor[Cluster]().PkgPath()
	}
	var preface v1Preface
	var file struct {
		Server v1Server
		Loops  v1Loops
	}
	if err := graph.Decode(decoder, &preface); err != nil {
		return nil, err
	}
	if err := graph.Decode(decoder, &file); err != nil {
		return nil, err
	}
	m := &migration{records: map[uint64]*v1Record{}}
	m.Now, m.Tick, m.Namespace, m.SwitchedOff, m.Warnings = preface.Now, preface.Tick, preface.Namespace, preface.SwitchedOff, preface.Warnings
	m.server(&file.Server)
	m.loops(&file.Loops)
	known := map[*journal.Reason]bool{}
	for _, version := range slices.Sorted(maps.Keys(m.records)) {
		r := m.records[version]
		if r.Reason != nil && !known[r.Reason] {
			giveMeaning(r.Reason)
			known[r.Reason] = true
		}
		m.Journal = append(m.Journal, Record{r.Version, r.At, r.Actor, r.Subject, r.Object, r.Reason, r.Text, r.Numbers, m.cause(r.Cause), r.Indirect})
	}
	return &m.Cluster, nil
}

// cause keeps a record with its chain, and returns its name.
func (m *migration) cause(r *v1Record) Cause {
	if r == nil {
		return 0
	}
	for link := r; link != nil && m.records[link.Version] == nil; link = link.Cause {
		m.records[link.Version] = link
	}
	return Cause(r.Version)
}

func (m *migration) server(from *v1Server) {
	objects, state := &from.Store, &from.State
	m.Seed, m.Version, m.LastID = objects.Seed, objects.Version, objects.LastID
	m.Objects = each(objects.Entries, func(_ store.ID, e v1Entry) Object { return Object{e.Ref, e.Object} })
	m.ForeignUIDs = each(objects.ForeignUIDs, func(uid types.UID, id store.ID) ForeignUID { return ForeignUID{uid, id} })
	for _, name := range slices.Sorted(maps.Keys(objects.Collections)) {
		if collection := objects.Collections[name]; collection != nil {
			m.LabelOrder = append(m.LabelOrder, keys(collection.Labels)...)
		}
	}
	m.LastClusterIP, m.LastNodePort = state.Addresses.Ips.Last, state.Addresses.Ports.Last
	for _, log := range state.Ownership {
		for _, w := range log.Value {
			m.Writes = append(m.Writes, Write{log.Key, w.Manager, w.Subresource, w.From, w.To, w.At.Time})
		}
	}
	m.Unsimulated = each(state.Unsimulated, func(what, object string) Unsimulated { return Unsimulated{what, object} })
	for _, r := range state.Journal.Recent {
		m.cause(r)
	}
	for _, latest := range state.Journal.Latest {
		m.cause(latest.Value)
	}
}

// take migrates a loop's queue, and returns its state.
func take[State any](m *migration, name string, loop *v1Loop[State]) *State {
	if len(loop.Keys) > 0 {
		m.Queues = append(m.Queues, Queue{name, loop.Queue, each(loop.Keys, func(id store.ID, k v1Key) Key {
			return Key{id, m.cause(k.Cause), k.Failures, time.Unix(0, k.TimerAt), k.TimerOrder}
		})})
	}
	return &loop.State
}

func each[K, V, To any](pairs []v1Pair[K, V], convert func(K, V) To) []To {
	return Convert(pairs, func(p v1Pair[K, V]) To { return convert(p.Key, p.Value) })
}

func keys[V any](table v1Table[V]) []store.ID {
	return each(table, func(id store.ID, _ V) store.ID { return id })
}

func values[V any](table v1Table[V]) []V {
	return each(table, func(_ store.ID, value V) V { return value })
}

func moments(table v1Table[time.Time]) []Moment {
	return each(table, func(id store.ID, at time.Time) Moment { return Moment{id, at} })
}

func byGroup[G comparable](memberships []v1Pair[G, store.ID]) map[G][]store.ID {
	groups := map[G][]store.ID{}
	for _, m := range memberships {
		groups[m.Key] = append(groups[m.Key], m.Value)
	}
	return groups
}
