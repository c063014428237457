package faults

import (
	"cmp"
	"errors"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"slices"
)

// Random describes the faults that a seed draws. Each seed has its own mix: a type
// of fault is absent, rare or frequent in it, so that some seeds strike early and some late.
type Random struct {
	Seed uint64
	// Types are those to draw. Nil means all.
	Types []Type
	// Each is the most faults of one type, 3 if it is 0. After that the type stops.
	Each int
	// Only, unless nil, lists the numbers of the faults that may strike. The others are switched off.
	Only []int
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
	d := &dice{Random: r, odds: map[Type]uint64{}, struck: map[Type]int{}, visits: map[string]uint64{}}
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
	visits map[string]uint64
}

// roll decides one visit to a site, and returns chance for the fault's particulars.
// The outcome depends only on the seed, the site and the count of visits to that
// site, so switching off a fault elsewhere does not move this one.
func (d *dice) roll(site string, types ...Type) (*Fault, *rand.Rand) {
	d.visits[site]++
	for _, t := range types {
		if d.odds[t] == 0 || d.struck[t] >= d.Each {
			continue
		}
		luck := rand.New(rand.NewPCG(d.Seed, hash(fmt.Sprint(t, " ", site, " ", d.visits[site]))))
		if luck.Uint64N(d.odds[t]) != 0 {
			continue
		}
		if number := 100_000 + luck.IntN(900_000); d.Only == nil || slices.Contains(d.Only, number) {
			d.struck[t]++
			return &Fault{Number: number, Type: t}, luck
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
