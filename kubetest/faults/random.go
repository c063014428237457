package faults

import (
	"cmp"
	"errors"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"strings"
)

// Random describes the faults that a seed draws. Each seed has its own mix: a type
// of fault is absent, rare or frequent in it, so that some seeds strike early and some late.
type Random struct {
	Seed uint64
	// Types are those to draw. Nil means all.
	Types []Type
	// Each is the most faults of one type, 3 if it is 0. After that the type stops.
	Each int
	// Only, unless nil, lists the faults that may strike. The others are switched off.
	Only []ID
}

// An ID names a random fault among those of its seed.
type ID struct {
	Number int
	// Shift moves the fault so many like calls later, or earlier if it is negative. A
	// fault that causes a retry moves those after it, and with a shift they can do without it.
	Shift int
}

// String gives the number and any shift, as in "909962" or "909962-1".
func (id ID) String() string {
	return strings.TrimSuffix(fmt.Sprintf("%d%+d", id.Number, id.Shift), "+0")
}

// ParseID undoes [ID.String].
func ParseID(text string) (id ID, err error) {
	_, _ = fmt.Sscanf(text, "%d%d", &id.Number, &id.Shift) // The shift may be missing.
	if id.String() != text {
		return ID{}, fmt.Errorf("%q is not a fault's number", text)
	}
	return id, nil
}

// Start begins to draw faults. It takes over [kubetick.Cluster.ChooseTurns] if Reorder is among them.
func (in *Injector) Start(r Random) error {
	if r.Each = cmp.Or(r.Each, 3); r.Types == nil {
		r.Types = Types()
	}
	for _, t := range r.Types {
		if !slices.Contains(Types(), t) {
			return fmt.Errorf("there is no type of fault %q; the types are %q", t, Types())
		}
	}
	if r.Each < 0 {
		return fmt.Errorf("cannot draw %d faults of each type", r.Each)
	}
	d := &dice{Random: r, odds: map[Type]uint64{}, struck: map[Type]int{}, visits: map[string]int{}, shifts: []int{0}}
	for _, id := range r.Only {
		if !slices.Contains(d.shifts, id.Shift) {
			d.shifts = append(d.shifts, id.Shift)
		}
	}
	for _, t := range r.Types {
		d.odds[t] = oneOf[uint64](rand.New(rand.NewPCG(r.Seed, hash(string(t)))), 0, 4, 16, 64)
	}
	in.mu.Lock()
	started := in.dice != nil
	in.dice = cmp.Or(in.dice, d)
	in.mu.Unlock()
	if started {
		return errors.New("random faults have already been started")
	}
	if slices.Contains(r.Types, Reorder) {
		in.cluster.ChooseTurns(in.chooseTurn)
	}
	if d.odds[PodFailure]+d.odds[NodeFailure] > 0 {
		in.cluster.AfterEachStep(in.afterStep)
	}
	return nil
}

type dice struct {
	Random
	odds   map[Type]uint64 // One visit in so many is struck, or none if 0.
	struck map[Type]int
	visits map[string]int
	shifts []int // 0, and the others in Only.
}

// roll decides one visit to a site, and returns chance for the fault's particulars.
// The outcome depends only on the seed, the site and the count of visits to that
// site, so a fault that does not change that count does not move this one.
func (d *dice) roll(site string, types ...Type) (*Fault, *rand.Rand) {
	d.visits[site]++
	for _, t := range types {
		if d.odds[t] == 0 || d.struck[t] >= d.Each {
			continue
		}
		for _, shift := range d.shifts {
			luck := rand.New(rand.NewPCG(d.Seed, hash(fmt.Sprint(t, " ", site, " ", d.visits[site]-shift))))
			if luck.Uint64N(d.odds[t]) != 0 {
				continue
			}
			if id := (ID{100_000 + luck.IntN(900_000), shift}); d.Only == nil || slices.Contains(d.Only, id) {
				d.struck[t]++
				return &Fault{ID: id, Type: t}, luck
			}
		}
	}
	return nil, nil
}

func (in *Injector) roll(site string, types ...Type) (*Fault, *rand.Rand) {
	in.mu.Lock()
	defer in.mu.Unlock()
	if in.dice == nil {
		return nil, nil
	}
	return in.dice.roll(site, types...)
}

func hash(text string) uint64 {
	h := fnv.New64a()
	h.Write([]byte(text))
	return h.Sum64()
}

func oneOf[T any](luck *rand.Rand, choices ...T) T { return choices[luck.IntN(len(choices))] }
