package manifest

import (
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// An encoder writes YAML nodes as JSON, expanding aliases and merge keys.
type encoder struct {
	out       []byte
	lines     []int32 // See Document.
	padded    []int32 // See Document.
	budget    int     // Bytes of nodes that may still be visited in this file.
	firstLine int     // Of the current YAML document.
	garbled   bool    // The file held bytes that are not UTF-8.
}

// A member is a key of a mapping, with its value.
type member struct {
	key   string
	line  int
	value *yaml.Node
}

// visit holds a node to the limits, and returns it or, for an alias, the node that it stands for.
func (e *encoder) visit(node *yaml.Node, depth int) (*yaml.Node, *fault) {
	value := target(node)
	e.budget -= len(value.Value) + 1
	switch {
	case value.Line < e.firstLine:
		return nil, faultf(node.Line, "the anchor of %s is in another document; an anchor ends at \"---\"", quote{"*" + node.Value, "the alias"})
	case depth > MaxDepth:
		return nil, limitFault(node.Line, "values nest deeper than the limit of %d, or an anchor holds its own alias", MaxDepth)
	case e.budget < 0:
		return nil, limitFault(node.Line, "aliases expand the file by more than the limit of %d MiB", MaxAliasBytes>>20)
	case e.garbled && strings.ContainsRune(value.Value, utf8.RuneError):
		return nil, faultf(value.Line, "the text is not UTF-8; save the file as UTF-8")
	}
	return value, nil
}

func target(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

// value writes a node, and records it as standing at line.
func (e *encoder) value(node *yaml.Node, line, depth int) *fault {
	node, f := e.visit(node, depth)
	if f != nil {
		return f
	}
	e.lines = append(e.lines, int32(line))
	switch node.Kind {
	case yaml.MappingNode:
		var members []member
		if members, f = e.members(node, depth); f == nil {
			f = e.object(members, depth)
		}
	case yaml.SequenceNode:
		f = e.array(node.Content, depth)
	default:
		var value scalar
		value, f = resolve(node)
		e.out = value.appendJSON(e.out)
		if value.kind == numberScalar && hasLeadingZero(node.Value) {
			e.padded = append(e.padded, int32(len(e.lines)-1))
		}
	}
	if f == nil && len(e.out) > MaxObjectBytes {
		return limitFault(line, "the object is larger than the limit of %d MiB", MaxObjectBytes>>20)
	}
	return f
}

func (e *encoder) object(members []member, depth int) *fault {
	e.out = append(e.out, '{')
	for i, m := range members {
		if i > 0 {
			e.out = append(e.out, ',')
		}
		e.out = append(appendString(e.out, m.key), ':')
		if f := e.value(m.value, m.line, depth+1); f != nil {
			return f.under(m.key)
		}
	}
	e.out = append(e.out, '}')
	return nil
}

func (e *encoder) array(items []*yaml.Node, depth int) *fault {
	e.out = append(e.out, '[')
	for i, item := range items {
		if i > 0 {
			e.out = append(e.out, ',')
		}
		if f := e.value(item, item.Line, depth+1); f != nil {
			return f.at(i)
		}
	}
	e.out = append(e.out, ']')
	return nil
}

// members lists a mapping's keys once each. As in kubectl, a merge key takes effect where it
// stands: it overrides the keys above it, and those below override it.
func (e *encoder) members(mapping *yaml.Node, depth int) ([]member, *fault) {
	members := make([]member, 0, len(mapping.Content)/2)
	var merged []member // All keys in order of precedence, lowest first, up to the last merge key.
	sinceMerge := 0
	for i := 0; i < len(mapping.Content); i += 2 {
		keyNode, value := mapping.Content[i], mapping.Content[i+1]
		if keyNode.Tag == "!!merge" {
			inherited, f := e.inherited(value, depth+1)
			if f != nil {
				return nil, f
			}
			merged = append(append(merged, members[sinceMerge:]...), inherited...)
			sinceMerge = len(members)
			continue
		}
		key, f := e.key(keyNode, depth)
		if f != nil {
			return nil, f
		}
		members = append(members, member{key, keyNode.Line, value})
	}
	if f := firstRepeat(members); f != nil || merged == nil {
		return members, f
	}
	return lastOfEach(append(merged, members[sinceMerge:]...)), nil
}

// inherited returns the members that the value of a merge key brings, lowest precedence first.
func (e *encoder) inherited(value *yaml.Node, depth int) ([]member, *fault) {
	sources := []*yaml.Node{value}
	if value.Kind == yaml.SequenceNode {
		sources = value.Content
	}
	var all []member
	for _, source := range slices.Backward(sources) {
		mapping, f := e.visit(source, depth)
		if f != nil {
			return nil, f
		}
		if mapping.Kind != yaml.MappingNode {
			return nil, mismatch(source.Line, "a map or a list of maps", mapping).under("<<")
		}
		members, f := e.members(mapping, depth)
		if f != nil {
			return nil, f
		}
		e.budget -= len(members)
		all = append(all, members...)
	}
	return all, nil
}

func (e *encoder) key(node *yaml.Node, depth int) (string, *fault) {
	node, f := e.visit(node, depth)
	if f != nil {
		return "", f
	}
	if node.Kind == yaml.MappingNode {
		return "", faultf(node.Line, "a key cannot be a map; %s", templateHint)
	}
	if node.Kind != yaml.ScalarNode || isNull(node) {
		return "", faultf(node.Line, "a key cannot be %s", describe(node))
	}
	key, f := resolve(node)
	return key.text, f
}

func firstRepeat(members []member) *fault {
	const fewKeys = 16 // Up to here, comparing all pairs beats building a map.
	var seen map[string]*member
	if len(members) > fewKeys {
		seen = make(map[string]*member, len(members))
	}
	for i, m := range members {
		var first *member
		if seen == nil {
			first = find(members[:i], m.key)
		} else {
			first, seen[m.key] = seen[m.key], &members[i]
		}
		if first != nil {
			f := faultf(m.line, "the key is repeated (first on line %d)", first.line)
			f.repeated = true
			// In {a: x,y} the y is a key with no value.
			return f.below(step{key: m.key, doubtful: isNull(m.value) && !resemblesField(m.key)})
		}
	}
	return nil
}

func lastOfEach(members []member) []member {
	position := make(map[string]int, len(members))
	kept := members[:0]
	for _, m := range members {
		if i, ok := position[m.key]; ok {
			kept[i] = m
			continue
		}
		position[m.key] = len(kept)
		kept = append(kept, m)
	}
	return kept
}
