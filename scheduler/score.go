package scheduler

import (
	"cmp"
	"math"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/internal/state/stable"
)

// Each score runs from 0 to topScore. Free room and balance weigh 1.
const (
	topScore           = 100
	taintWeight        = 3
	nodeAffinityWeight = 2
	spreadWeight       = 2
	podAffinityWeight  = 2
)

func zeroed[T any](buffer *[]T, n int) []T {
	*buffer = slices.Grow((*buffer)[:0], n)[:n]
	clear(*buffer)
	return *buffer
}

// best returns the node with the highest total, and draws lots among equals.
func (a *attempt) best(found []slot) slot {
	if len(found) == 1 {
		return found[0]
	}
	totals := zeroed(&a.s.scratch.totals, len(found))
	a.scoreRoom(found, totals)
	if a.view.graded > 0 {
		a.scoreStandings(found, totals)
	}
	if len(a.spreads) > 0 {
		a.scoreSpreads(found, totals)
	}
	if len(a.pulls) > 0 {
		a.scorePulls(found, totals)
	}
	for _, scorer := range a.s.profile.Scorers {
		for i, at := range found {
			totals[i] += int64(cmp.Or(scorer.Weight, 1)) * int64(max(0, min(scorer.Score(a.usersPod(), Node{a.s, at}), topScore)))
		}
	}
	top, ties := slices.Max(totals), 0
	for i, total := range totals {
		if found[ties] = found[i]; total == top {
			ties++
		}
	}
	return found[a.draw(ties)]
}

// draw returns a number below n that depends on the seed and the pod.
func (a *attempt) draw(n int) int { return int(stable.Mix(a.s.seed, uint64(a.podID)) % uint64(n)) }

// scoreRoom scores again only the nodes that have changed since a pod with the same demand was tried.
func (a *attempt) scoreRoom(found []slot, totals []int64) {
	loads, r := a.s.nodes.loads, &a.s.nodes.rating
	if r.requested != a.requested || r.scored != a.scored || r.number == 0 {
		*r = rating{a.requested, a.scored, max(r.number+1, 1)}
	}
	for i, at := range found {
		l := &loads[at]
		if l.ratedFor != r.number {
			l.room, l.ratedFor = uint8(l.roomFor(&a.demand, a.s.profile.BinPack)), r.number
		}
		totals[i] = int64(l.room)
	}
}

// roomFor adds the mean free share of CPU and memory, and how near the two used shares are to each other.
func (l *load) roomFor(d *demand, pack bool) (total int64) {
	balance := d.requested != pair{} && !pack
	cpu, memory := l.allocatable.cpu, l.allocatable.memory
	cpuPart, memoryPart := min(l.scored.cpu+d.scored.cpu, cpu), min(l.scored.memory+d.scored.memory, memory)
	if !pack {
		cpuPart, memoryPart = cpu-cpuPart, memory-memoryPart
	}
	if cpu <= 0 || memory <= 0 { // What a node lacks altogether is left out.
		if total = percent(cpuPart, max(cpu, 1)) + percent(memoryPart, max(memory, 1)); balance {
			total += topScore
		}
		return total
	}
	if total = (percent(cpuPart, cpu) + percent(memoryPart, memory)) >> 1; balance {
		gap := float64(min(l.requested.cpu+d.requested.cpu, cpu))/float64(cpu) - float64(min(l.requested.memory+d.requested.memory, memory))/float64(memory)
		total += int64((1 - float64(math.Abs(gap)/2)) * topScore)
	}
	return total
}

// percent rounds down. Dividing as floats is faster, and exact up to 80 Ti.
func percent(part, whole int64) int64 { return int64(float64(part*topScore) / float64(whole)) }

func (a *attempt) scoreStandings(found []slot, totals []int64) {
	standings, mostDislikes, mostPreference := a.view.standings, int32(1), int32(1)
	for _, at := range found {
		mostDislikes, mostPreference = max(mostDislikes, standings[at].dislikes), max(mostPreference, standings[at].preference)
	}
	for i, at := range found {
		totals[i] += taintWeight*(topScore-percent(int64(standings[at].dislikes), int64(mostDislikes))) +
			nodeAffinityWeight*percent(int64(standings[at].preference), int64(mostPreference))
	}
}

// scoreSpreads gives the least crowded node 100, and the others less in proportion.
//
// A constraint adds maxSkew-1 to a node's crowding, and ln(domains+2) for each pod
// in its domain. With the default one on 3 hosts that have 0, 1 and 2 pods, that is
// 2, 4 and 5, which score 100, 60 and 40.
func (a *attempt) scoreSpreads(found []slot, totals []int64) {
	crowding, counted := zeroed(&a.s.scratch.crowding, len(found)), len(found)
	ignored := math.Inf(-1)
	for i := 0; a.needsLabels && i < len(found); i++ {
		if slices.ContainsFunc(a.spreads, func(s spread) bool { return s.domains()[found[i]] == noDomain }) {
			crowding[i] = ignored
			counted--
		}
	}
	for _, s := range a.spreads {
		domains, pods, size := s.domains(), s.pods, counted
		if len(s.terrain.topology.ids) == 0 {
			continue
		}
		if s.terrain.key != corev1.LabelHostname {
			size = a.s.scratch.distinct(s.terrain.topology, found, crowding)
		}
		weight, base := math.Log(float64(size+2)), float64(s.maxSkew-1)
		for i, at := range found {
			if d := domains[at]; d != noDomain {
				crowding[i] += float64(float64(pods.at(d))*weight) + base // The conversion forbids a fused operation.
			}
		}
	}
	raw, least, most := zeroed(&a.s.scratch.raw, len(found)), int64(math.MaxInt64), int64(0)
	for i, c := range crowding {
		if c >= 0 {
			raw[i] = int64(c + 0.5)
			least, most = min(least, raw[i]), max(most, raw[i])
		}
	}
	for i, c := range crowding {
		if c >= 0 && raw[i] == least {
			totals[i] += spreadWeight * topScore
		} else if c >= 0 {
			totals[i] += spreadWeight * percent(most+least-raw[i], most)
		}
	}
}

// distinct counts the domains of the nodes that are not ignored. The lack of a label is one of them.
func (s *scratch) distinct(t *topology, found []slot, crowding []float64) (n int) {
	if len(s.seen) <= len(t.ids) {
		s.seen = make([]uint64, 2*len(t.ids)+1)
	}
	s.round++
	for i, at := range found {
		if d := t.domains[at]; s.seen[d] != s.round && crowding[i] >= 0 {
			s.seen[d] = s.round
			n++
		}
	}
	return n
}

func (a *attempt) scorePulls(found []slot, totals []int64) {
	raw := zeroed(&a.s.scratch.raw, len(found))
	for _, p := range a.pulls {
		domains := p.domains()
		for i, at := range found {
			raw[i] += int64(p.weight) * int64(p.pods.at(domains[at]))
		}
	}
	if least, most := slices.Min(raw), slices.Max(raw); most > least {
		for i := range raw {
			totals[i] += podAffinityWeight * percent(raw[i]-least, most-least)
		}
	}
}
