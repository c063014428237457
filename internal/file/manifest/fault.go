package manifest

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"
)

// A fault is something wrong at one place in a file. Its path grows as it is handed up the tree,
// so that input without faults pays nothing for paths.
type fault struct {
	line     int
	path     string // Such as ".spec.containers[0]".
	message  string
	repeated bool // It is a repeated key.
	limit    bool // It is a limit, whose path would be long and say nothing.
}

func faultf(line int, format string, args ...any) *fault {
	return &fault{line: line, message: fmt.Sprintf(format, args...)}
}

func limitFault(line int, format string, limit int) *fault {
	return &fault{line: line, message: fmt.Sprintf(format, limit), limit: true}
}

// under puts the fault, if there is one, below a key.
func (f *fault) under(key string) *fault {
	if f == nil {
		return nil
	}
	odd := func(r rune) bool { return !unicode.IsPrint(r) || r == ' ' }
	switch {
	case key == "" || len(key) > 320 || strings.ContainsFunc(key, odd):
		return f.below(fmt.Sprintf("[%.60q]", key))
	case strings.Contains(key, "."):
		return f.below("[" + key + "]")
	}
	return f.below("." + key)
}

// at puts the fault below an index.
func (f *fault) at(index int) *fault { return f.below("[" + strconv.Itoa(index) + "]") }

func (f *fault) below(step string) *fault {
	if !f.limit {
		f.path = step + f.path
	}
	return f
}

func (d Document) report(f *fault) error {
	message := f.message
	if f.path != "" {
		message = strings.TrimPrefix(f.path, ".") + ": " + message
	}
	return d.wrapAt(f.line, errors.New(message))
}

// mismatch says that node is not of the wanted type, and how to mend that where the cause is plain.
func mismatch(line int, want string, node *yaml.Node) *fault {
	f := faultf(line, "expected %s, found %s", want, describe(node))
	switch node = target(node); {
	case node.Kind == yaml.MappingNode && want == "a list":
		f.message += `; start each item with "- "`
	case node.Kind == yaml.ScalarNode && want == "a string":
		f.message += "; quote the value"
		if value, _ := resolve(node); value.kind == booleanScalar {
			f.message += " (YAML reads y, n, yes, no, on and off as booleans too)"
		}
	case node.Tag == "!!str" && (want == "an integer" || want == "a boolean"):
		unquoted := yaml.Node{Kind: yaml.ScalarNode, Value: node.Value}
		if tag := unquoted.ShortTag(); tag == "!!int" && want == "an integer" || tag == "!!bool" && want == "a boolean" {
			f.message += "; remove the quotes"
		}
	}
	return f
}

func describe(node *yaml.Node) string {
	switch node = target(node); node.Kind {
	case yaml.MappingNode:
		return "a map"
	case yaml.SequenceNode:
		return "a list"
	}
	switch value, _ := resolve(node); value.kind {
	case booleanScalar:
		return "the boolean " + value.text
	case numberScalar:
		return "the number " + value.text
	case stringScalar:
		if cause := typingCause(value.text); cause != "" {
			return fmt.Sprintf("the string %.60q (%s)", value.text, cause)
		}
		return fmt.Sprintf("the string %.60q", value.text)
	}
	return "null"
}

// unknownField reports a key that is not among the known ones, which are in a fixed order.
func unknownField(line int, key string, known []string) *fault {
	f := faultf(line, "unknown field").under(key)
	if cause := typingCause(key); cause != "" {
		f.message += "; " + cause
	}
	f.message += Suggest(key, known)
	return f
}
