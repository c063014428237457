// Package selector matches labels and fields as Kubernetes does, and indexes
// both ways: an [Index] finds the objects that a selector matches, and a
// [Reverse] finds the selectors that match an object.
//
// NotIn and != match an object that lacks the key.
package selector

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"
)

// An Operator relates a label to a requirement's values.
type Operator string

// The operators. Equality is In with one value, and inequality NotIn.
const (
	In           Operator = "In"
	NotIn        Operator = "NotIn"
	Exists       Operator = "Exists"
	DoesNotExist Operator = "DoesNotExist"
	GreaterThan  Operator = "Gt"
	LessThan     Operator = "Lt"
)

// A Requirement is one condition on one label. With an unknown operator it matches nothing.
type Requirement struct {
	Key      string
	Operator Operator
	Values   []string
}

// A Selector matches labels that meet all its requirements. The zero value matches everything.
type Selector []Requirement

// Nothing returns a selector that matches no labels.
func Nothing() Selector { return Selector{{Operator: In}} }

// Parse reads kubectl's syntax, such as "tier in (front,back),app=web,!canary".
func Parse(text string) (Selector, error) {
	parsed, err := labels.ParseToRequirements(text)
	if err != nil {
		return nil, err
	}
	var s Selector
	for _, r := range parsed {
		s = append(s, Requirement{r.Key(), operatorOf(r.Operator()), r.ValuesUnsorted()})
	}
	return s, nil
}

func operatorOf(op selection.Operator) Operator {
	switch op {
	case selection.NotIn, selection.NotEquals:
		return NotIn
	case selection.Exists:
		return Exists
	case selection.DoesNotExist:
		return DoesNotExist
	case selection.GreaterThan:
		return GreaterThan
	case selection.LessThan:
		return LessThan
	default:
		return In
	}
}

// FromMap returns the selector that asks for each of these labels, as a Service's does.
func FromMap(wanted map[string]string) Selector {
	s, values := make(Selector, 0, len(wanted)), make([]string, 0, len(wanted))
	for key, value := range wanted {
		values = append(values, value)
		s = append(s, Requirement{key, In, slices.Clip(values[len(s):])})
	}
	slices.SortFunc(s, func(a, b Requirement) int { return cmp.Compare(a.Key, b.Key) })
	return s
}

// FromLabelSelector converts a workload's selector. Nil matches nothing, and an empty one everything.
func FromLabelSelector(from *metav1.LabelSelector) Selector {
	if from == nil {
		return Nothing()
	}
	s := FromMap(from.MatchLabels)
	for _, e := range from.MatchExpressions {
		s = append(s, Requirement{e.Key, Operator(e.Operator), e.Values})
	}
	return s
}

// Matches reports whether the labels meet every requirement.
func (s Selector) Matches(labels map[string]string) bool {
	for i := range s {
		if !s[i].Matches(labels) {
			return false
		}
	}
	return true
}

// Matches reports whether the labels meet the requirement.
func (r *Requirement) Matches(labels map[string]string) bool {
	value, has := labels[r.Key]
	switch r.Operator {
	case In:
		return has && slices.Contains(r.Values, value)
	case NotIn:
		return !has || !slices.Contains(r.Values, value)
	case Exists:
		return has
	case DoesNotExist:
		return !has
	case GreaterThan:
		return len(r.Values) == 1 && greater(value, r.Values[0])
	case LessThan:
		return len(r.Values) == 1 && greater(r.Values[0], value)
	default:
		return false
	}
}

func greater(a, b string) bool {
	x, errA := strconv.ParseInt(a, 10, 64)
	y, errB := strconv.ParseInt(b, 10, 64)
	return errA == nil && errB == nil && x > y
}

// String returns the selector in the syntax of [Parse].
func (s Selector) String() string {
	parts := make([]string, len(s))
	for i, r := range s {
		parts[i] = r.String()
	}
	return strings.Join(parts, ",")
}

// String returns the requirement in the syntax of [Parse].
func (r Requirement) String() string {
	values := strings.Join(r.Values, ",")
	switch single := len(r.Values) == 1; {
	case r.Operator == Exists:
		return r.Key
	case r.Operator == DoesNotExist:
		return "!" + r.Key
	case r.Operator == GreaterThan:
		return r.Key + ">" + values
	case r.Operator == LessThan:
		return r.Key + "<" + values
	case r.Operator == In && single:
		return r.Key + "=" + values
	case r.Operator == NotIn && single:
		return r.Key + "!=" + values
	default:
		return r.Key + " " + strings.ToLower(string(r.Operator)) + " (" + values + ")"
	}
}
