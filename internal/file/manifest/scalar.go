package manifest

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

type scalarKind int

const (
	nullScalar scalarKind = iota
	booleanScalar
	numberScalar
	stringScalar
)

// A scalar is a YAML scalar with its type worked out. text is a string's value, or else JSON.
type scalar struct {
	kind scalarKind
	text string
}

// resolve reads a scalar node as kubectl does. The YAML library has tagged it by the rules of
// YAML 1.2, which differ from kubectl's only in the words for true and false.
func resolve(node *yaml.Node) (scalar, *fault) {
	if node.Kind != yaml.ScalarNode {
		return scalar{}, mismatch(node.Line, "a single value", node)
	}
	if plain := node.Style == 0; plain || node.Tag == "!!bool" {
		switch node.Value {
		case "y", "Y", "yes", "Yes", "YES", "on", "On", "ON", "true", "True", "TRUE":
			return scalar{booleanScalar, "true"}, nil
		case "n", "N", "no", "No", "NO", "off", "Off", "OFF", "false", "False", "FALSE":
			return scalar{booleanScalar, "false"}, nil
		}
	}
	switch node.Tag {
	case "!!null":
		return scalar{nullScalar, "null"}, nil
	case "!!int", "!!float", "!!bool", "!!binary":
		return convert(node)
	}
	return scalar{stringScalar, node.Value}, nil
}

// convert reads a scalar whose text is not its value, such as 0x1F or 1_000.
func convert(node *yaml.Node) (scalar, *fault) {
	if n, err := strconv.ParseInt(node.Value, 0, 64); err == nil && node.Tag == "!!int" {
		return scalar{numberScalar, strconv.FormatInt(n, 10)}, nil
	}
	var value any
	if err := node.Decode(&value); err != nil {
		return scalar{}, faultf(node.Line, "%s is not a valid %s", quoteText(node.Value, "the value"), node.Tag)
	}
	if text, ok := value.(string); ok {
		return scalar{stringScalar, string([]rune(text))}, nil // JSON holds only valid UTF-8.
	}
	number, err := json.Marshal(value)
	if err != nil {
		return scalar{}, faultf(node.Line, "JSON has no %s; quote the value if it is text", quote{"number " + node.Value, "such number"})
	}
	return scalar{numberScalar, string(number)}, nil
}

// hasLeadingZero is true of 010 and -09, and not of 0, 0.5 or 0x10.
func hasLeadingZero(number string) bool {
	digits := strings.TrimLeft(number, "+-")
	return len(digits) > 1 && digits[0] == '0' && strings.ContainsAny(digits[1:2], "0123456789_")
}

func isNull(node *yaml.Node) bool { return target(node).Tag == "!!null" }

func quoted(text string, line int) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Style: yaml.DoubleQuotedStyle, Tag: "!!str", Value: text, Line: line}
}

func (s scalar) appendJSON(out []byte) []byte {
	if s.kind == stringScalar {
		return appendString(out, s.text)
	}
	return append(out, s.text...)
}

func appendString(out []byte, text string) []byte {
	out = append(out, '"')
	for i := range len(text) {
		switch c := text[i]; {
		case c == '"' || c == '\\':
			out = append(out, '\\', c)
		case c == '\n':
			out = append(out, `\n`...)
		case c < ' ':
			out = fmt.Appendf(out, `\u%04x`, c)
		default:
			out = append(out, c)
		}
	}
	return append(out, '"')
}
