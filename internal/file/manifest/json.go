package manifest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"go.yaml.in/yaml/v3"
)

const jsonSpace = " \t\r\n"

// checkJSON reports whether text is a stream of JSON objects. If it is not, but opens as JSON does
// and KYAML does not, the fault says what is wrong with it.
func checkJSON(text []byte) (valid bool, f *fault) {
	inside, ok := bytes.CutPrefix(bytes.TrimLeft(text, jsonSpace), []byte("{"))
	if !ok || !bytes.HasPrefix(bytes.TrimLeft(inside, jsonSpace), []byte(`"`)) {
		return false, nil
	}
	if json.Valid(text) {
		return true, nil
	}
	for decoder := json.NewDecoder(bytes.NewReader(text)); ; {
		var value json.RawMessage
		start := decoder.InputOffset()
		err := decoder.Decode(&value)
		if errors.Is(err, io.EOF) {
			return true, nil
		}
		if err != nil {
			// Unlike the decoder's, Unmarshal's offsets are exact.
			end := len(text)
			var syntax *json.SyntaxError
			if errors.As(json.Unmarshal(text[start:], &value), &syntax) {
				end, err = int(start+syntax.Offset), syntax
			}
			before, problem := text[:end-1], quote{err.Error(), err.Error()}
			if strings.HasPrefix(problem.text, "invalid character") {
				problem.instead = fmt.Sprintf("invalid character in column %d", len(before)-bytes.LastIndexByte(before, '\n'))
			}
			return false, faultf(1+bytes.Count(before, []byte("\n")), "invalid JSON: %s", problem)
		}
	}
}

// A jsonScanner turns valid JSON into YAML nodes, so that one encoder serves both languages. The
// YAML parser cannot do this: it refuses streams, surrogate pairs and long keys.
type jsonScanner struct {
	rest []byte
	line int
}

// more moves to the next value, and reports whether the enclosing object, array or stream has one.
func (s *jsonScanner) more() bool {
	for ; len(s.rest) > 0; s.rest = s.rest[1:] {
		switch s.rest[0] {
		case '\n':
			s.line++
		case ' ', '\t', '\r', ',', ':':
		case '}', ']':
			s.rest = s.rest[1:]
			return false
		default:
			return true
		}
	}
	return false
}

func (s *jsonScanner) value() *yaml.Node {
	switch s.rest[0] {
	case '{':
		return s.collection(yaml.MappingNode)
	case '[':
		return s.collection(yaml.SequenceNode)
	case '"':
		return quoted(s.text(), s.line)
	}
	node := &yaml.Node{Kind: yaml.ScalarNode, Value: string(s.literal()), Line: s.line}
	node.Tag = node.ShortTag()
	return node
}

// skip passes over a value without building it.
func (s *jsonScanner) skip() piece {
	start := piece{s.rest, s.line}
	if s.rest[0] == '{' || s.rest[0] == '[' {
		for s.rest = s.rest[1:]; s.more(); {
			s.skip()
		}
	} else {
		s.literal()
	}
	start.text = start.text[:len(start.text)-len(s.rest)]
	return start
}

func (s *jsonScanner) collection(kind yaml.Kind) *yaml.Node {
	node := &yaml.Node{Kind: kind, Style: yaml.FlowStyle, Line: s.line}
	for s.rest = s.rest[1:]; s.more(); {
		node.Content = append(node.Content, s.value())
	}
	return node
}

// literal passes over a string, number or word, and returns it as written.
func (s *jsonScanner) literal() []byte {
	end := 1
	if s.rest[0] == '"' {
		for ; s.rest[end] != '"'; end++ {
			if s.rest[end] == '\\' {
				end++
			}
		}
		end++
	} else if end = bytes.IndexAny(s.rest, jsonSpace+`,]}[{"`); end < 0 {
		end = len(s.rest)
	}
	literal := s.rest[:end]
	s.rest = s.rest[end:]
	return literal
}

func (s *jsonScanner) text() string {
	literal := s.literal()
	if bytes.IndexByte(literal, '\\') < 0 {
		return string(literal[1 : len(literal)-1])
	}
	var text string
	_ = json.Unmarshal(literal, &text) // The input is valid.
	return text
}
