package job

import (
	"cmp"
	"slices"
	"sort"
	"strconv"
	"strings"
)

// An indexSet is a set of completion indexes, with the text that a status has for it. It never changes.
type indexSet struct {
	spans []span // In order, with a gap between any two.
	size  int32
	text  string
}

// A span is the indexes from first up to, and not including, end.
type span struct{ first, end int32 }

// parseIndexes reads a text such as "0,2-4". It leaves out what is malformed or not below the limit.
func parseIndexes(text string, limit int32) indexSet {
	var spans []span
	for part := range strings.SplitSeq(text, ",") {
		from, to, _ := strings.Cut(part, "-")
		first, badFirst := strconv.ParseUint(from, 10, 31)
		last, badLast := strconv.ParseUint(cmp.Or(to, from), 10, 31)
		if badFirst == nil && badLast == nil && first <= last && int32(first) < limit {
			spans = append(spans, span{int32(first), min(int32(last), limit-1) + 1})
		}
	}
	return indexSet{}.with(spans)
}

// with returns the union with some spans, which it reorders.
func (s indexSet) with(more []span) indexSet {
	if len(more) == 0 {
		return s
	}
	slices.SortFunc(more, func(a, b span) int { return cmp.Compare(a.first, b.first) })
	union := indexSet{spans: make([]span, 0, len(s.spans)+1)}
	for old := s.spans; len(old)+len(more) > 0; {
		var next span
		if len(more) == 0 || len(old) > 0 && old[0].first < more[0].first {
			next, old = old[0], old[1:]
		} else {
			next, more = more[0], more[1:]
		}
		if last := len(union.spans) - 1; last >= 0 && next.first <= union.spans[last].end {
			union.spans[last].end = max(union.spans[last].end, next.end)
		} else {
			union.spans = append(union.spans, next)
		}
	}
	text := make([]byte, 0, len(s.text)+16)
	for _, span := range union.spans {
		union.size += span.end - span.first
		text = span.appendTo(append(text, ','))
	}
	union.text = string(text[1:])
	return union
}

// appendTo writes two indexes as "0,1" and three as "0-2".
func (s span) appendTo(text []byte) []byte {
	text = strconv.AppendInt(text, int64(s.first), 10)
	switch s.end - s.first {
	case 1:
		return text
	case 2:
		text = append(text, ',')
	default:
		text = append(text, '-')
	}
	return strconv.AppendInt(text, int64(s.end-1), 10)
}

// from returns the spans that end after an index.
func (s indexSet) from(index int32) []span {
	return s.spans[sort.Search(len(s.spans), func(i int) bool { return s.spans[i].end > index }):]
}

// skip returns the lowest index, from this one on, that is not in the set.
func (s indexSet) skip(index int32) int32 {
	if rest := s.from(index); len(rest) > 0 && rest[0].first <= index {
		return rest[0].end
	}
	return index
}

func (s indexSet) has(index int32) bool { return s.skip(index) != index }

// shared counts the indexes that are in both sets.
func (s indexSet) shared(other indexSet) (n int32) {
	for _, a := range other.spans {
		for _, b := range s.from(a.first) {
			if b.first >= a.end {
				break
			}
			n += min(a.end, b.end) - max(a.first, b.first)
		}
	}
	return n
}
