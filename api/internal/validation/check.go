package validation

import (
	"maps"
	"slices"

	"golang.org/x/exp/constraints"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubetick/kubetick/internal/state/equal"
)

// A place is a field under inspection, and takes the complaints about it.
//
// Paths cost more than the rules do, and nearly every object is valid. So the
// rules first run with no paths, and again with them only if one complained.
type place struct {
	path   *field.Path
	report *report
}

type report struct {
	locating bool
	errs     field.ErrorList
}

func inspect(rules func(root place)) field.ErrorList {
	var r report
	if rules(place{report: &r}); len(r.errs) == 0 {
		return nil
	}
	r = report{locating: true}
	rules(place{report: &r})
	return r.errs
}

func (p place) in(name string) place {
	if p.report.locating {
		p.path = p.path.Child(name)
	}
	return p
}

func (p place) at(index int) place {
	if p.report.locating {
		p.path = p.path.Index(index)
	}
	return p
}

func (p place) key(key string) place {
	if p.report.locating {
		p.path = p.path.Key(key)
	}
	return p
}

func (p place) add(errs ...*field.Error) { p.report.errs = append(p.report.errs, errs...) }

// complaints counts those made so far, about any field.
func (p place) complaints() int { return len(p.report.errs) }

func (p place) required(detail string)           { p.add(field.Required(p.path, detail)) }
func (p place) forbidden(detail string)          { p.add(field.Forbidden(p.path, detail)) }
func (p place) invalid(value any, detail string) { p.add(field.Invalid(p.path, shown(value), detail)) }
func (p place) duplicate(value any)              { p.add(field.Duplicate(p.path, shown(value))) }
func (p place) notFound(value string)            { p.add(field.NotFound(p.path, value)) }
func (p place) tooLong(limit int)                { p.add(field.TooLong(p.path, "", limit)) }

func (p place) atMostItems(count, limit int) {
	if count > limit {
		p.add(field.TooMany(p.path, count, limit))
	}
}

// present requires a string, and reports whether there is one.
func (p place) present(value string) bool {
	if value == "" {
		p.required("")
	}
	return value != ""
}

// explain makes a complaint of each message from one of apimachinery's checks.
func explain[T any](p place, value T, messages []string) {
	for _, message := range messages {
		p.invalid(value, message)
	}
}

const mustNotBeNegative = "must be greater than or equal to 0"

func nonNegative[T constraints.Signed](p place, value T) {
	if value < 0 {
		p.invalid(value, mustNotBeNegative)
	}
}

func nonNegativeIfSet[T constraints.Signed](p place, value *T) {
	if value != nil {
		nonNegative(p, *value)
	}
}

func oneOf[T ~string](p place, value T, supported ...T) {
	if !slices.Contains(supported, value) {
		p.add(field.NotSupported(p.path, value, supported))
	}
}

func oneOfIfSet[T ~string](p place, value *T, supported ...T) {
	if value != nil {
		oneOf(p, *value, supported...)
	}
}

func requiredOneOf[T ~string](p place, value T, supported ...T) {
	if p.present(string(value)) {
		oneOf(p, value, supported...)
	}
}

func same[T any](a, b *T) bool { return equal.Deep(a, b) }

func immutable[T any](p place, value, old *T) {
	if !same(value, old) {
		p.invalid(*value, "field is immutable")
	}
}

// entries visits a map, in the order of its keys if the complaints are kept.
func entries[M ~map[K]V, K ~string, V any](p place, m M, visit func(K, V)) {
	if len(m) == 0 {
		return
	}
	if p.report.locating {
		for _, key := range slices.Sorted(maps.Keys(m)) {
			visit(key, m[key])
		}
		return
	}
	for key, value := range m {
		visit(key, value)
	}
}

// A set finds repeats. The usual few members need no allocation.
type set[T comparable] struct {
	few  [8]T
	size int
	many map[T]struct{}
}

func (s *set[T]) has(member T) bool {
	if slices.Contains(s.few[:s.size], member) {
		return true
	}
	_, ok := s.many[member]
	return ok
}

// repeats adds a member, and reports whether it was there already.
func (s *set[T]) repeats(member T) bool {
	switch {
	case s.has(member):
		return true
	case s.size < len(s.few):
		s.few[s.size] = member
		s.size++
	case s.many == nil:
		s.many = map[T]struct{}{member: {}}
	default:
		s.many[member] = struct{}{}
	}
	return false
}

// A choice is a group of fields of which only one may be set.
type choice struct {
	place
	// tooMany is the complaint about each field after the first.
	tooMany string
	made    bool
}

// takes reports whether the named field is set and is the first to be.
func (c *choice) takes(name string, isSet bool) bool {
	if !isSet {
		return false
	}
	if c.made {
		c.in(name).forbidden(c.tooMany)
		return false
	}
	c.made = true
	return true
}

func count(conditions ...bool) int {
	n := 0
	for _, holds := range conditions {
		if holds {
			n++
		}
	}
	return n
}

// is reports whether an optional field is set to the value.
func is[T comparable](optional *T, value T) bool { return optional != nil && *optional == value }

func orZero[T any](optional *T) (value T) {
	if optional != nil {
		value = *optional
	}
	return value
}
