package graph

import (
	"encoding/binary"
	"reflect"
	"strings"
)

// undeclared reads a field that a struct does not have under that name.
func (r *Decoder) undeclared(v reflect.Value, s *shape, name string) {
	if r.Partial == nil || !r.Partial(v.Type()) {
		fail("it has a field %s.%s, which this build of kubetick and k8s.io/api does not know", v.Type(), name)
	}
	r.require(name != "", "a field has no name")
	if i, declared := s.byName[strings.ToUpper(name[:1])+name[1:]]; declared {
		s.byName[name] = i
		r.value(v.Field(i))
	} else {
		r.pass(nil)
	}
}

func (r *Decoder) pairList(v reflect.Value) {
	pair := v.Type().Elem()
	r.require(pair.Kind() == reflect.Struct && pair.NumField() == 2 && r.Partial(pair), "a value is of the wrong kind")
	for i := range r.length(markPairs) {
		v.Grow(1)
		v.SetLen(i + 1)
		r.value(v.Index(i).Field(0))
		r.value(v.Index(i).Field(1))
	}
}

func appendHead(to []byte, m mark, n uint64) []byte {
	return binary.AppendUvarint(append(to, byte(m)), n)
}

// pass passes over a value. It appends an encoding that gives texts and shared values
// only by their numbers, and so can be decoded later without numbering anything again.
func (r *Decoder) pass(to []byte) []byte {
	r.depth++
	defer func() { r.depth-- }()
	r.require(r.depth <= maxDepth, "values nest too deeply")
	if r.comes(markText) {
		r.text()
		return appendHead(to, markSameText, uint64(len(r.texts)-1))
	}
	r.require(len(r.data) > 0 && mark(r.data[0]) <= markSameShare, "a value is of the wrong kind")
	m := mark(r.data[0])
	n := r.number(m)
	if m == markShared {
		encoded := r.pass(nil)
		r.shared = append(r.shared, shared{encoded: encoded})
		return appendHead(to, markSameShare, uint64(len(r.shared)-1))
	}
	r.require(m != markSameShare || n < uint64(len(r.shared)), "a shared value is missing")
	switch to = appendHead(to, m, n); m {
	case markList:
		for range n {
			to = r.pass(to)
		}
	case markPairs:
		for range n {
			to = r.pass(r.pass(to))
		}
	case markTyped:
		to = r.pass(r.pass(to))
	case markFields:
		for !r.comes(markNil) {
			to = r.pass(r.pass(to))
		}
		to = r.pass(to)
	}
	return to
}

// revisit decodes a shared value that was passed over.
func (r *Decoder) revisit(n uint64, v reflect.Value) {
	defer func(file source) { r.source = file }(r.source)
	r.source = source{data: r.shared[n].encoded}
	made := r.makeShared(v)
	r.shared[n] = made
}
