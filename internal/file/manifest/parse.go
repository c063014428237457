package manifest

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// SavedHeading opens a saved cluster, which may be taken for a manifest.
const SavedHeading = "kubetick cluster v"

// Parse returns the objects in data. file is only a name for messages, and may be empty.
func Parse(file string, data []byte) ([]Document, error) {
	p := parser{file: file, cutsDumps: true}
	p.take = func(node *yaml.Node) error { return p.add(node, schema.GroupVersionKind{}, 0) }
	if err := p.read(data); err != nil {
		return nil, err
	}
	return p.documents, nil
}

// A parser collects the objects of one file.
type parser struct {
	encoder
	file      string
	source    []byte // See Document.
	discreet  bool
	take      func(*yaml.Node) error // Is given each document that is not empty.
	cutsDumps bool                   // A large list is not given to take, but added item by item.
	documents []Document
}

// place returns a document that stands for the file in errors.
func (p *parser) place() Document {
	return Document{File: p.file, source: p.source, discreet: p.discreet}
}

func (p *parser) read(data []byte) error {
	if len(data) > MaxFileBytes {
		return fileTooLarge(p.file)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err == nil && bytes.HasPrefix(text, []byte(SavedHeading)) {
		err = errors.New("this is a saved cluster, not YAML or JSON: open it with --load, a scenario's saved, or LoadFile")
	}
	if err != nil {
		return p.place().Wrap(err)
	}
	if joint := []byte("\n\ufeff"); bytes.Contains(text, joint) { // Files that were joined end to end, each with its mark.
		text = bytes.ReplaceAll(text, joint, joint[:1])
	}
	p.budget = 4*len(text) + MaxAliasBytes
	if !utf8.Valid(text) { // Harmless in a comment, so only a value that holds such bytes is refused.
		text, p.garbled = bytes.ToValidUTF8(text, []byte(string(utf8.RuneError))), true
	}
	p.source = text
	return p.parse(text)
}

func (p *parser) parse(text []byte) error {
	isJSON, brokenJSON := checkJSON(text)
	if isJSON {
		return p.parseJSON(text)
	}
	done, dumpErr := p.addDump(cutYAML(text), loadYAML)
	if done {
		return dumpErr
	}
	line := 1
	for document := range bytes.SplitSeq(text, []byte("\n---")) {
		if len(document) > MaxDocumentBytes {
			return cmp.Or(dumpErr, p.place().report(cmp.Or(brokenJSON, documentTooLarge(line))))
		}
		line += 1 + bytes.Count(document, []byte("\n"))
	}
	return p.parseYAML(text, brokenJSON)
}

func (p *parser) parseJSON(text []byte) error {
	for scanner := (&jsonScanner{text, 1}); scanner.more(); {
		value := scanner.skip()
		if done, err := p.addDump(cutJSON(value), loadJSON); err != nil {
			return err
		} else if done {
			continue
		}
		node, f := loadJSON(value)
		if f != nil {
			return p.place().report(f)
		}
		if err := p.take(node); err != nil {
			return err
		}
	}
	return nil
}

// parseYAML reports brokenJSON, if there is one, in place of a syntax error.
func (p *parser) parseYAML(text []byte, brokenJSON *fault) error {
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	for {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil && brokenJSON != nil:
			return p.place().report(brokenJSON)
		case err != nil:
			return p.place().report(syntaxFault(text, err))
		}
		p.firstLine = document.Line
		if root := document.Content[0]; root.Tag != "!!null" {
			if err := p.take(root); err != nil {
				return err
			}
		}
	}
}

// add appends the object at node, or a list's items. implied is the kind that a typed list gives
// to an item that names none.
func (p *parser) add(node *yaml.Node, implied schema.GroupVersionKind, depth int) error {
	d := p.place()
	d.Line = node.Line
	fields, f := p.topLevel(node, implied, depth)
	if f == nil {
		f = p.identify(&d, fields)
	}
	if f != nil {
		return d.report(f)
	}
	if isList(d, fields) {
		return p.addItems(d, fields, depth)
	}
	if len(p.documents) == MaxObjects {
		return d.report(limitFault(d.Line, "the file holds more than the limit of %d objects", MaxObjects))
	}
	p.out, p.lines, p.padded = p.out[:0], append(p.lines[:0], int32(d.Line)), nil
	if f := p.object(fields, depth); f != nil {
		return d.report(f)
	}
	d.JSON, d.lines, d.padded = slices.Clone(p.out), slices.Clone(p.lines), p.padded
	d.source, d.discreet = nil, false // From here on its own kind decides.
	p.documents = append(p.documents, d)
	return nil
}

func (p *parser) topLevel(node *yaml.Node, implied schema.GroupVersionKind, depth int) ([]member, *fault) {
	node, f := p.visit(node, depth)
	if f != nil {
		return nil, f
	}
	if node.Kind != yaml.MappingNode {
		return nil, faultf(node.Line, "expected an object with apiVersion and kind, found %s", describe(node))
	}
	if f := lostIndentation(node); f != nil {
		return nil, f
	}
	fields, f := p.members(node, depth)
	if depth == 0 {
		f = hintAtJoin(f, node)
	}
	if implied.Kind != "" && find(fields, "apiVersion") == nil && find(fields, "kind") == nil {
		fields = append(fields,
			member{"apiVersion", node.Line, quoted(implied.GroupVersion().String(), node.Line)},
			member{"kind", node.Line, quoted(implied.Kind, node.Line)})
	}
	return fields, f
}

// hintAtJoin adds the likely cause to a fault, if it is that a document repeats one of its own keys.
func hintAtJoin(f *fault, document *yaml.Node) *fault {
	if f != nil && f.repeated && len(f.path) == 1 && document.Style&yaml.FlowStyle == 0 {
		f.hint += `; is a "---" line missing between two objects?`
	}
	return f
}

// lostIndentation finds an object that was pasted flat, which would otherwise be a string of unknown and repeated fields.
func lostIndentation(object *yaml.Node) *fault {
	bare := false
	for i := 0; i+1 < len(object.Content); i += 2 {
		key := object.Content[i]
		bare = bare || key.Value == "metadata" && isNull(object.Content[i+1])
		if bare && slices.Contains([]string{"name", "namespace", "labels", "annotations"}, key.Value) {
			return faultf(key.Line, `metadata.name: resource name may not be empty: %q stands beside "metadata", not under it; has the indentation been lost?`, key.Value)
		}
	}
	return nil
}

// identify fills in the kind, name and namespace.
func (p *parser) identify(d *Document, fields []member) *fault {
	apiVersion, f := required(fields, "apiVersion", d.Line)
	if f != nil {
		return f
	}
	version, err := schema.ParseGroupVersion(apiVersion)
	if err != nil || version.Version == "" {
		return faultf(find(fields, "apiVersion").line, "%s is not a version such as v1 or apps/v1", quoteText(apiVersion, "the value")).under("apiVersion")
	}
	kind, f := required(fields, "kind", d.Line)
	if f != nil {
		return f
	}
	d.GVK = version.WithKind(kind)

	metadata := find(fields, "metadata")
	if metadata == nil || isNull(metadata.value) {
		return nil
	}
	if target(metadata.value).Kind != yaml.MappingNode {
		return mismatch(metadata.line, "a map", metadata.value).under("metadata")
	}
	if fields, f = p.members(target(metadata.value), 1); f != nil {
		return f.under("metadata")
	}
	if d.Name, f = optional(fields, "name"); f != nil {
		return f.under("metadata")
	}
	d.Namespace, f = optional(fields, "namespace")
	return f.under("metadata")
}

func (p *parser) addItems(list Document, fields []member, depth int) error {
	known := []string{"apiVersion", "items", "kind", "metadata"}
	for _, field := range fields {
		if !slices.Contains(known, field.key) {
			return list.report(unknownField(field.line, field.key, known))
		}
	}
	items := find(fields, "items")
	if items == nil || isNull(items.value) {
		return nil
	}
	if target(items.value).Kind != yaml.SequenceNode {
		return list.report(mismatch(items.line, "a list", items.value).under("items"))
	}
	for _, item := range target(items.value).Content {
		if err := p.add(item, itemKind(list), depth+2); err != nil {
			return err
		}
	}
	return nil
}

// isList tells lists from custom kinds whose names merely end in List.
func isList(d Document, fields []member) bool {
	return d.GVK.Kind == "List" || strings.HasSuffix(d.GVK.Kind, "List") && find(fields, "items") != nil
}

func itemKind(list Document) schema.GroupVersionKind {
	return list.GVK.GroupVersion().WithKind(strings.TrimSuffix(list.GVK.Kind, "List"))
}

func find(fields []member, key string) *member {
	for i := range fields {
		if fields[i].key == key {
			return &fields[i]
		}
	}
	return nil
}

func optional(fields []member, key string) (string, *fault) {
	field := find(fields, key)
	if field == nil || isNull(field.value) {
		return "", nil
	}
	value, f := resolve(target(field.value))
	if f != nil || value.kind != stringScalar {
		return "", mismatch(field.line, "a string", field.value).under(key)
	}
	return value.text, nil
}

func required(fields []member, key string, line int) (string, *fault) {
	if value, f := optional(fields, key); value != "" || f != nil {
		return value, f
	}
	for _, field := range fields {
		if field.key != key && strings.Contains(strings.ToLower(field.key), strings.ToLower(key)) {
			return "", faultf(field.line, "%s is missing; is %s meant to be %q?", key, quoteText(field.key, "the key on this line"), key)
		}
	}
	return "", faultf(line, "%s is missing", key)
}
