package columns

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A jsonPath is a series of steps, each of which leads from a value to any number of values.
// client-go has a fuller one, but importing client-go would triple the time of a cold build.
type jsonPath []func(value any) []any

var (
	fieldStep  = regexp.MustCompile(`^(?:\.((?:\\.|[^.\[\]\\\s,@${}])+)|\['([^']*)'\])`)
	sliceStep  = regexp.MustCompile(`^\[(?:\*|(-?\d{1,9})|(-?\d{1,9})?:(-?\d{1,9})?)\]`)
	filterStep = regexp.MustCompile(`^\[\?\(\s*@([^=!<>()]*?)\s*(?:(==|!=|<=|>=|<|>)\s*("[^"]*"|'[^']*'|true|false|-?[\d.]+)\s*)?\)\]`)
)

func parseJSONPath(text string) (jsonPath, error) {
	var path jsonPath
	for rest := text; rest != "" && rest != "."; {
		var match []string
		if match = fieldStep.FindStringSubmatch(rest); match != nil {
			path = append(path, field(strings.ReplaceAll(match[1]+match[2], `\`, "")))
		} else if match = sliceStep.FindStringSubmatch(rest); match != nil {
			path = append(path, items(match[1], match[2], match[3]))
		} else if match = filterStep.FindStringSubmatch(rest); match != nil {
			operand, err := parseJSONPath(match[1])
			if err != nil {
				return nil, err
			}
			path = append(path, filter(operand, match[2], match[3]))
		} else if strings.HasPrefix(rest, ".[") {
			match = []string{"."}
		} else {
			return nil, fmt.Errorf("the JSONPath %q is not supported from %q on", text, rest)
		}
		rest = rest[len(match[0]):]
	}
	return path, nil
}

// first returns the first value that the path finds.
func (p jsonPath) first(value any) (any, bool) {
	if len(p) == 0 {
		return value, true
	}
	for _, next := range p[0](value) {
		if found, ok := p[1:].first(next); ok {
			return found, true
		}
	}
	return nil, false
}

func field(name string) func(any) []any {
	return func(value any) []any {
		object, _ := value.(map[string]any)
		if found, ok := object[name]; ok {
			return []any{found}
		}
		if name != "*" {
			return nil
		}
		var values []any
		for _, key := range slices.Sorted(maps.Keys(object)) {
			values = append(values, object[key])
		}
		return values
	}
}

// items takes one index, or else a range. Negative numbers count from the end.
func items(index, from, to string) func(any) []any {
	return func(value any) []any {
		list, _ := value.([]any)
		position := func(text string, absent int) int {
			n, err := strconv.Atoi(text)
			if err != nil {
				return absent
			}
			if n < 0 {
				return n + len(list)
			}
			return n
		}
		start, end := position(from, 0), position(to, len(list))
		if index != "" {
			start = position(index, 0)
			end = start + 1
		}
		if start < 0 || start > end || end > len(list) {
			return nil
		}
		return list[start:end]
	}
}

// filter keeps the items whose operand compares true with literal or, with no operator, exists.
func filter(operand jsonPath, operator, literal string) func(any) []any {
	return func(value any) (kept []any) {
		list, _ := value.([]any)
		for _, item := range list {
			if found, ok := operand.first(item); ok && (operator == "" || satisfies(found, operator, literal)) {
				kept = append(kept, item)
			}
		}
		return kept
	}
}

func satisfies(value any, operator, literal string) bool {
	quoted := literal[0] == '"' || literal[0] == '\''
	text, isText := value.(string)
	var order int
	switch {
	case quoted != isText:
		return false
	case quoted:
		order = cmp.Compare(text, literal[1:len(literal)-1])
	default:
		left, leftErr := strconv.ParseFloat(fmt.Sprint(value), 64)
		right, rightErr := strconv.ParseFloat(literal, 64)
		if order = cmp.Compare(left, right); leftErr != nil || rightErr != nil {
			order = cmp.Compare(fmt.Sprint(value), literal)
		}
	}
	switch {
	case order < 0:
		return operator[0] == '<' || operator == "!="
	case order > 0:
		return operator[0] == '>' || operator == "!="
	}
	return operator == "==" || operator == "<=" || operator == ">="
}
