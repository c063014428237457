package manifest

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

const (
	templateHint = `"{{" looks like a template, which must be rendered first`
	aliasHint    = `a value that starts with "*" is read as an alias; quote the value`
)

// syntaxFault turns an error of the YAML parser into one that names the line and, for the usual
// slips, the cause.
func syntaxFault(text []byte, err error) *fault {
	message, line := strings.TrimPrefix(err.Error(), "yaml: "), 0
	if _, err := fmt.Sscanf(message, "line %d:", &line); err == nil {
		_, message, _ = strings.Cut(message, ": ")
	}
	problem := quote{message, message}
	if rest, ok := strings.CutPrefix(message, "unknown anchor '"); ok { // The parser's only message that quotes the text.
		name, _, _ := strings.Cut(rest, "'")
		before, _, _ := bytes.Cut(text, []byte("*"+name))
		line = 1 + bytes.Count(before, []byte("\n"))
		problem.instead = "unknown anchor; " + aliasHint
	}
	f := faultf(max(line, firstLineThatFails(text, err), 1), "invalid YAML: %s", problem)

	// A slip often makes its line read as plain text, and the parser stumbles on the next.
	lines := contentLinesUpTo(text, f.line)
	for i := len(lines) - 1; i >= 0; i-- {
		if cause := lineCause(lines[i].text, lines[i].number == f.line); cause != "" {
			return faultf(lines[i].number, "invalid YAML: %s", cause)
		}
	}
	return f
}

// firstLineThatFails finds the shortest run of lines that gives err, because the parser names
// where the enclosing block starts, or no line at all. It returns 0 for a text too large to search.
func firstLineThatFails(text []byte, err error) int {
	const searchable = 512 << 10
	if len(text) > searchable {
		return 0
	}
	var ends []int
	end := 0
	for line := range bytes.Lines(text) {
		end += len(line)
		ends = append(ends, end)
	}
	return 1 + sort.Search(len(ends)-1, func(i int) bool {
		decoder := yaml.NewDecoder(bytes.NewReader(text[:ends[i]]))
		for {
			if got := decoder.Decode(new(yaml.Node)); got != nil {
				return !errors.Is(got, io.EOF) && got.Error() == err.Error()
			}
		}
	})
}

type numberedLine struct {
	number int
	text   []byte
}

// contentLinesUpTo returns the last two lines, up to the given one, that are not blank or comments.
func contentLinesUpTo(text []byte, last int) (lines [2]numberedLine) {
	number := 0
	for line := range bytes.Lines(text) {
		if number++; number > last {
			break
		}
		if content := bytes.TrimSpace(line); number == last || len(content) > 0 && content[0] != '#' {
			lines[0], lines[1] = lines[1], numberedLine{number, line}
		}
	}
	return lines
}

// lineCause names a slip in one line. Some count only in the line at which the parser failed.
func lineCause(text []byte, failed bool) string {
	line := string(text)
	content := strings.TrimLeft(line, " \t-")
	if strings.HasPrefix(content, "//") {
		return `"//" does not start a comment; write "#"`
	}
	if cause := typingCause(content); cause != "" || !failed {
		return cause
	}
	_, value, _ := strings.Cut(content, ": ")
	switch {
	case strings.Contains(line[:len(line)-len(content)], "\t"):
		return "the line is indented with a tab; use spaces"
	case strings.Contains(line, "\x00"):
		return "the file holds NUL bytes; save it as UTF-8"
	case strings.HasPrefix(content, "```"):
		return "the line is a Markdown fence; remove it"
	case strings.HasPrefix(content, "{{") || strings.HasPrefix(value, "{{"):
		return templateHint
	case strings.HasPrefix(value, "* ") || strings.HasPrefix(value, "*/") || strings.HasPrefix(value, "*.") || strings.TrimSpace(value) == "*":
		return aliasHint
	}
	return ""
}

// typingCause names a look-alike character in text that was meant to open with "key: ".
func typingCause(text string) string {
	rest := strings.TrimLeftFunc(text, func(r rune) bool {
		return r <= unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("-_./", r))
	})
	if len(rest) < len(text) && strings.HasPrefix(strings.TrimLeft(rest, " "), "：") {
		return `a key ends in a full-width colon "："; write ": "`
	}
	if r, _ := utf8.DecodeRuneInString(strings.TrimPrefix(rest, ":")); r > unicode.MaxASCII && unicode.IsSpace(r) {
		return fmt.Sprintf("%U looks like a space but is not one; write a plain space", r)
	}
	return ""
}
