package picture

import (
	"slices"
	"time"
)

const (
	unknown = -1
	// All of a recording's series share sampleLimit, and no one has more than seriesLimit.
	sampleLimit = 100_000
	seriesLimit = 10_000
)

// A series counts a workload's pods at the end of each instant in which they changed.
type series struct {
	earlier []sample
	now     sample
	begun   bool
	// grain is the span within which only the turning points of older samples were kept, or zero.
	grain time.Duration
}

type sample struct {
	at     int64
	wanted int32
	shares []share
}

// A share counts the unfinished pods of one revision.
type share struct {
	revision      *revision
	serving, idle int32
}

func (s *sample) totals() (serving, all int32) {
	for _, sh := range s.shares {
		serving, all = serving+sh.serving, all+sh.serving+sh.idle
	}
	return serving, all
}

func (s *series) clone() series {
	c := *s
	c.earlier, c.now.shares = slices.Clip(s.earlier), slices.Clone(s.now.shares)
	return c
}

// moveTo makes the present sample that of an instant. Room is how many samples the series may hold.
func (s *series) moveTo(at int64, room int) {
	if s.begun && s.now.at == at {
		return
	}
	if s.begun {
		s.earlier = append(s.earlier, s.now)
	}
	s.now.at, s.begun = at, true
	s.now.shares = slices.DeleteFunc(slices.Clone(s.now.shares), func(sh share) bool { return sh.serving+sh.idle == 0 })
	if len(s.earlier) > room {
		s.thin(room / 2)
	}
}

// count adds a pod to the present sample, or with -1 takes it away.
func (s *series) count(l look, n int32) {
	i := s.shareOf(l.revision.hash)
	if i < 0 {
		i, s.now.shares = len(s.now.shares), append(s.now.shares, share{revision: l.revision})
	}
	if l.state == serving {
		s.now.shares[i].serving += n
	} else {
		s.now.shares[i].idle += n
	}
}

func (s *series) shareOf(hash string) int {
	return slices.IndexFunc(s.now.shares, func(sh share) bool { return sh.revision.hash == hash })
}

// thin doubles the grain until the samples fit. Quiet stretches have none, and so cost a busy one nothing.
func (s *series) thin(room int) {
	for s.grain = max(s.grain, time.Second); ; s.grain *= 2 {
		var kept []sample
		for rest := s.earlier; len(rest) > 0; {
			n := 1
			for n < len(rest) && rest[n].at/int64(s.grain) == rest[0].at/int64(s.grain) {
				n++
			}
			kept, rest = appendTurningPoints(kept, rest[:n]), rest[n:]
		}
		if s.earlier = kept; len(kept) <= room {
			return
		}
	}
}

// appendTurningPoints keeps the fewest serving, the most pods, what ended each, and the last sample.
func appendTurningPoints(kept, span []sample) []sample {
	low, high := 0, 0
	fewest, most := span[0].totals()
	for i := range span {
		serving, all := span[i].totals()
		if serving < fewest {
			low, fewest = i, serving
		}
		if all > most {
			high, most = i, all
		}
	}
	for i := range span {
		if i == low || i == low+1 || i == high || i == high+1 || i == len(span)-1 {
			kept = append(kept, span[i])
		}
	}
	return kept
}
