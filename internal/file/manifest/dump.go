package manifest

import (
	"bytes"

	"go.yaml.in/yaml/v3"
)

// A syntax tree takes twenty times the memory of its text, so a list larger than this, such as a
// dump of a cluster, is cut into items that are parsed one at a time.
const dumpBytes = 1 << 20

// A piece is a part of a file.
type piece struct {
	text []byte
	line int // Of its first byte.
}

// A dump is a list cut into pieces.
type dump struct {
	frame piece // The list without its items, but with their line breaks.
	items []piece
}

func newDump(whole piece, itemsStart, itemsEnd int, items []piece) dump {
	breaks := bytes.Repeat([]byte("\n"), bytes.Count(whole.text[itemsStart:itemsEnd], []byte("\n")))
	frame := bytes.Join([][]byte{whole.text[:itemsStart], whole.text[itemsEnd:]}, breaks)
	return dump{piece{frame, whole.line}, items}
}

// addDump adds the items of a dump. If the pieces do not stand alone, as when items share an
// anchor, or if it is no list after all, it adds nothing and returns false, with any syntax error.
func (p *parser) addDump(d dump, load func(piece) (*yaml.Node, *fault)) (bool, error) {
	if len(d.items) == 0 || !p.cutsDumps {
		return false, nil
	}
	list := p.place()
	frame, f := load(d.frame)
	if f != nil {
		return false, nil
	}
	fields, f := p.topLevel(frame, list.GVK, 0)
	if f != nil || p.identify(&list, fields) != nil || !isList(list, fields) {
		return false, nil
	}
	if left := find(fields, "items"); left == nil || len(left.value.Content) > 0 {
		return false, nil
	}
	if err := p.addItems(list, fields, 0); err != nil { // This checks the list's own fields.
		return true, err
	}
	before := len(p.documents)
	for _, item := range d.items {
		node, f := load(item)
		if f != nil {
			p.documents = p.documents[:before]
			return false, p.place().report(f)
		}
		if err := p.add(node, itemKind(list), 2); err != nil {
			return true, err
		}
	}
	return true, nil
}

// cutJSON finds the items of a large, valid JSON value.
func cutJSON(whole piece) dump {
	if len(whole.text) <= dumpBytes || whole.text[0] != '{' {
		return dump{}
	}
	for s := (&jsonScanner{whole.text[1:], whole.line}); s.more(); s.skip() {
		key := s.text()
		if s.more(); key != "items" || s.rest[0] != '[' {
			continue
		}
		s.rest = s.rest[1:]
		start := len(whole.text) - len(s.rest)
		var items []piece
		for s.more() {
			items = append(items, s.skip())
		}
		return newDump(whole, start, len(whole.text)-len(s.rest)-1, items)
	}
	return dump{}
}

// cutYAML finds the items of a large file that is one list in block style.
func cutYAML(text []byte) dump {
	if len(text) <= dumpBytes || bytes.Contains(text, []byte("\n---")) || bytes.Contains(text, []byte("\n...")) {
		return dump{}
	}
	var items []piece
	var start, end, number, dashColumn int
	for line := range bytes.Lines(text) {
		number++
		content := bytes.TrimLeft(line, " ")
		column := len(line) - len(content)
		switch isDash := bytes.HasPrefix(content, []byte("- ")); {
		case start == 0:
			if string(bytes.TrimRight(line, " \r\n")) == "items:" {
				start = end + len(line)
			}
		case isDash && (items == nil || column == dashColumn):
			items, dashColumn = append(items, piece{text[end : end+len(line)], number}), column
		case items != nil && (column > dashColumn || len(bytes.TrimSpace(content)) == 0 || content[0] == '#'):
			last := &items[len(items)-1]
			last.text = last.text[:len(last.text)+len(line)]
		default:
			return newDump(piece{text, 1}, start, end, items)
		}
		end += len(line)
	}
	return newDump(piece{text, 1}, start, end, items)
}

func loadJSON(p piece) (*yaml.Node, *fault) {
	if len(p.text) > MaxDocumentBytes {
		return nil, documentTooLarge(p.line)
	}
	return (&jsonScanner{p.text, p.line}).value(), nil
}

// loadYAML parses the frame of a list, or one item with its dash.
func loadYAML(p piece) (*yaml.Node, *fault) {
	if len(p.text) > MaxDocumentBytes {
		return nil, documentTooLarge(p.line)
	}
	var document yaml.Node
	if err := yaml.Unmarshal(p.text, &document); err != nil {
		f := syntaxFault(p.text, err)
		f.line += p.line - 1
		return nil, f
	}
	node := document.Content[0]
	if node.Kind == yaml.SequenceNode && len(node.Content) == 1 {
		node = node.Content[0]
	}
	moveDown(node, p.line-1)
	return node, nil
}

func moveDown(node *yaml.Node, lines int) {
	node.Line += lines
	for _, child := range node.Content {
		moveDown(child, lines)
	}
}

func documentTooLarge(line int) *fault {
	return limitFault(line, "the document is larger than the limit of %d MiB", MaxDocumentBytes>>20)
}
