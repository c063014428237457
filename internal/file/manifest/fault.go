package manifest

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"
)

// A fault is something wrong at one place in a file. Its path grows as it is handed up the tree,
// so that input without faults pays nothing for paths.
type fault struct {
	line int
	path path
	// The message, and the same without its quotes. The hint follows either.
	message, discreet, hint string
	repeated                bool // It is a repeated key.
	limit                   bool // It is a limit, whose path would be long and say nothing.
}

// A quote is an argument of [faultf] that shows a part of the file, with what a discreet message says instead.
type quote struct{ text, instead string }

func faultf(line int, format string, args ...any) *fault {
	open, discreet := slices.Clone(args), slices.Clone(args)
	for i, arg := range args {
		if q, ok := arg.(quote); ok {
			open[i], discreet[i] = q.text, q.instead
		}
	}
	return &fault{line: line, message: fmt.Sprintf(format, open...), discreet: fmt.Sprintf(format, discreet...)}
}

func quoteText(text, instead string) quote { return quote{fmt.Sprintf("%.60q", text), instead} }

func limitFault(line int, format string, limit int) *fault {
	f := faultf(line, format, limit)
	f.limit = true
	return f
}

// A path leads from the top of a document to a value.
type path []step

// A step is a key, or else an index.
type step struct {
	key      string
	index    int
	isIndex  bool
	doubtful bool // The key may be a piece of a value that has slipped.
}

// String writes a path such as spec.containers[0].
func (p path) String() string {
	odd := func(r rune) bool { return !unicode.IsPrint(r) || r == ' ' }
	var out strings.Builder
	for _, s := range p {
		switch {
		case s.isIndex:
			fmt.Fprintf(&out, "[%d]", s.index)
		case s.key == "" || len(s.key) > 320 || strings.ContainsFunc(s.key, odd):
			fmt.Fprintf(&out, "[%.60q]", s.key)
		case strings.Contains(s.key, "."):
			out.WriteString("[" + s.key + "]")
		default:
			out.WriteString("." + s.key)
		}
	}
	return strings.TrimPrefix(out.String(), ".")
}

// under puts the fault, if there is one, below a key.
func (f *fault) under(key string) *fault { return f.below(step{key: key}) }

// at puts the fault below an index.
func (f *fault) at(index int) *fault { return f.below(step{index: index, isIndex: true}) }

func (f *fault) below(steps ...step) *fault {
	if f != nil && !f.limit {
		f.path = slices.Concat(steps, f.path)
	}
	return f
}

func (f *fault) asError(discreet bool) error {
	where, message := f.path, f.message
	if discreet {
		where, message = where.discreet(), f.discreet
	}
	if len(where) > 0 {
		message = where.String() + ": " + message
	}
	return errors.New(message + f.hint)
}

func (d Document) report(f *fault) error { return d.wrapAt(f.line, f.asError(d.isDiscreet())) }

// mismatch says that node is not of the wanted type, and how to mend that where the cause is plain.
func mismatch(line int, want string, node *yaml.Node) *fault {
	f := faultf(line, "expected %s, found %s", want, describe(node))
	switch node = target(node); {
	case node.Kind == yaml.MappingNode && want == "a list":
		f.hint += `; start each item with "- "`
	case node.Kind == yaml.ScalarNode && want == "a string":
		f.hint += "; quote the value"
		if value, _ := resolve(node); value.kind == booleanScalar {
			f.hint += " (YAML reads y, n, yes, no, on and off as booleans too)"
		}
	case node.Tag == "!!str" && want == "a map" && strings.Contains(node.Value, ":") && typingCause(node.Value) == "":
		f.hint += `; write a space after the ":" of a key`
	case node.Tag == "!!str" && (want == "an integer" || want == "a boolean"):
		unquoted := yaml.Node{Kind: yaml.ScalarNode, Value: node.Value}
		if tag := unquoted.ShortTag(); tag == "!!int" && want == "an integer" || tag == "!!bool" && want == "a boolean" {
			f.hint += "; remove the quotes"
		}
	}
	return f
}

func describe(node *yaml.Node) quote {
	switch node = target(node); node.Kind {
	case yaml.MappingNode:
		return quote{"a map", "a map"}
	case yaml.SequenceNode:
		return quote{"a list", "a list"}
	}
	switch value, _ := resolve(node); value.kind {
	case booleanScalar:
		return quote{"the boolean " + value.text, "a boolean"}
	case numberScalar:
		return quote{"the number " + value.text, "a number"}
	case stringScalar:
		cause := typingCause(value.text)
		if cause != "" {
			cause = " (" + cause + ")"
		}
		return quote{fmt.Sprintf("the string %.60q%s", value.text, cause), "a string" + cause}
	}
	return quote{"null", "null"}
}

// unknownField reports a key that is not among the known ones, which are in a fixed order.
func unknownField(line int, key string, known []string) *fault {
	f, suggestion := faultf(line, "unknown field"), Suggest(key, known)
	if cause := typingCause(key); cause != "" {
		f.hint = "; " + cause
	}
	f.hint += suggestion
	return f.below(step{key: key, doubtful: suggestion == "" && !resemblesField(key)})
}
