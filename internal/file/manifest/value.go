package manifest

import (
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// A Value is a part of a document that knows its place, for files in formats of
// the project's own. The zero Value stands for a field that is absent.
type Value struct {
	file     string
	node     *yaml.Node
	path     path
	discreet bool // The document may hold a Secret.
}

func (v Value) child(node *yaml.Node, s step) Value {
	return Value{v.file, node, append(slices.Clip(v.path), s), v.discreet}
}

// Value returns the whole document.
func (d Document) Value() Value {
	return Value{file: d.File, node: d.tree(), discreet: mayHoldSecret(d.JSON)}
}

// LeadingZeros yields the numbers that the file writes with a leading zero, such as 010.
func (d Document) LeadingZeros() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		position := int32(0)
		for v := range d.Value().All() {
			if _, padded := slices.BinarySearch(d.padded, position); padded && !yield(v) {
				return
			}
			position++
		}
	}
}

// Keys returns the keys that lead to the value, without the indexes among them.
func (v Value) Keys() (keys []string) {
	for _, s := range v.path {
		if !s.isIndex {
			keys = append(keys, s.key)
		}
	}
	return keys
}

// IsSet reports whether the value is there, and is not null.
func (v Value) IsSet() bool { return v.node != nil && !isNull(v.node) }

// Place is the file, line and field, as in "web.yaml:12: spec.nodes[0]".
func (v Value) Place() string { return strings.TrimSuffix(v.Errorf("").Error(), ": ") }

// Errorf returns an error that starts with the value's place.
func (v Value) Errorf(format string, args ...any) error {
	return v.report(faultf(v.node.Line, format, args...))
}

func (v Value) report(f *fault) error {
	return Document{File: v.file, discreet: v.discreet}.report(f.below(v.path...))
}

// Unknown returns the error for a field of this map that is not among the known ones.
func (v Value) Unknown(key string, known []string) error {
	f := unknownField(v.Field(key).node.Line, key, known)
	if f.hint == "" {
		f.hint = "; the fields here are " + strings.Join(known, ", ")
	}
	return v.report(f)
}

// Fields yields the members of a map, in the order of the file.
func (v Value) Fields() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		for i := 0; v.IsSet() && v.node.Kind == yaml.MappingNode && i < len(v.node.Content); i += 2 {
			key := v.node.Content[i].Value
			if !yield(key, v.child(v.node.Content[i+1], step{key: key})) {
				return
			}
		}
	}
}

// Field returns a member of a map. One that is absent is not set, and has the line of the map.
func (v Value) Field(key string) Value {
	for name, value := range v.Fields() {
		if name == key {
			return value
		}
	}
	return v.child(&yaml.Node{Kind: yaml.ScalarNode, Tag: "!!null", Line: v.node.Line}, step{key: key})
}

// Item returns an item of a list, which must have it.
func (v Value) Item(i int) Value {
	return v.child(v.node.Content[i], step{index: i, isIndex: true})
}

// Items yields the items of a list.
func (v Value) Items() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		for i := 0; v.IsSet() && v.node.Kind == yaml.SequenceNode && i < len(v.node.Content); i++ {
			if !yield(v.Item(i)) {
				return
			}
		}
	}
}

// All yields the value and all that are within it, in the order in which they open.
func (v Value) All() iter.Seq[Value] { return func(yield func(Value) bool) { v.walk(yield) } }

func (v Value) walk(yield func(Value) bool) bool {
	if !yield(v) {
		return false
	}
	for _, field := range v.Fields() {
		if !field.walk(yield) {
			return false
		}
	}
	for item := range v.Items() {
		if !item.walk(yield) {
			return false
		}
	}
	return true
}

// A Scalar is a string or, if Literal, a number or a boolean as JSON writes it.
type Scalar struct {
	Text    string
	Literal bool
}

// Scalar returns the value if it is a string, a number or a boolean.
func (v Value) Scalar() (Scalar, bool) {
	value, f := resolve(v.node)
	return Scalar{value.text, value.kind != stringScalar}, f == nil && value.kind != nullScalar
}

// Replace puts, in place, what a function makes of each string that holds a mark.
// The result is a value and is never parsed, so it cannot change the document's shape.
func (v Value) Replace(mark string, replace func(text string) (Scalar, error)) error {
	if !v.IsSet() {
		return nil
	}
	if v.node.Tag == "!!str" && strings.Contains(v.node.Value, mark) {
		with, err := replace(v.node.Value)
		if err != nil {
			return v.Errorf("%s", quote{err.Error(), fmt.Sprintf(`a "%s" in the text cannot be filled in; for those characters, write "$%[1]s"`, mark)})
		}
		if *v.node = *quoted(with.Text, v.node.Line); with.Literal {
			v.node.Style, v.node.Tag = 0, ""
			v.node.Tag = v.node.ShortTag()
		}
	}
	for _, field := range v.Fields() {
		if err := field.Replace(mark, replace); err != nil {
			return err
		}
	}
	for item := range v.Items() {
		if err := item.Replace(mark, replace); err != nil {
			return err
		}
	}
	return nil
}

// JSON returns the value as JSON.
func (v Value) JSON() ([]byte, error) {
	e := encoder{budget: math.MaxInt}
	if f := e.value(v.node, v.node.Line, 0); f != nil {
		return nil, v.report(f)
	}
	return e.out, nil
}

// Objects reads the value as a Kubernetes object or a list of them. They keep their lines.
func (v Value) Objects() ([]Document, error) {
	p := parser{file: v.file, discreet: v.discreet, encoder: encoder{budget: math.MaxInt}}
	err := p.add(v.node, schema.GroupVersionKind{}, 0)
	return p.documents, err
}

// Suggest returns a hint such as `; did you mean "x"?` if a word is near a known one, and otherwise nothing.
func Suggest(word string, known []string) string {
	best, least := "", 1+min(2, len(word)/3)
	for _, name := range known {
		if strings.EqualFold(name, word) {
			return fmt.Sprintf("; names are case-sensitive, so write %q", name)
		}
		if len(word) < 100 && max(len(word)-len(name), len(name)-len(word)) < least {
			if d := editDistance(strings.ToLower(word), strings.ToLower(name)); d < least {
				best, least = name, d
			}
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", best)
}

// editDistance counts the bytes that must be added, dropped, changed or swapped with the next.
func editDistance(a, b string) int {
	rows := [3][]int{make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)}
	for i := range len(a) + 1 {
		row, above, twoAbove := rows[i%3], rows[(i+2)%3], rows[(i+1)%3]
		for j := range row {
			switch {
			case i == 0 || j == 0:
				row[j] = i + j
			case a[i-1] == b[j-1]:
				row[j] = above[j-1]
			case i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1]:
				row[j] = 1 + min(twoAbove[j-2], above[j], row[j-1])
			default:
				row[j] = 1 + min(above[j-1], above[j], row[j-1])
			}
		}
	}
	return rows[len(a)%3][len(b)]
}
