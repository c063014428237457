package command

import (
	"regexp"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// A text is a string, or stands for one that is not known.
type text struct {
	value string
	known bool
}

const maxText = 64 << 10

func (t text) plus(more text) text {
	if !t.known || !more.known || len(t.value)+len(more.value) > maxText {
		return text{}
	}
	return text{t.value + more.value, true}
}

func values(texts []text) ([]string, bool) {
	all := make([]string, len(texts))
	for i, t := range texts {
		if !t.known {
			return nil, false
		}
		all[i] = t.value
	}
	return all, true
}

var (
	braceRange     = regexp.MustCompile(`^\{(\d+)\.\.(\d+)\}$`)
	pattern        = regexp.MustCompile(`[*?]|\[.+\]|\{.*(,|\.\.).*\}|^~`)
	escape         = regexp.MustCompile(`(?s)\\(.)`)
	escapeInQuotes = regexp.MustCompile("\\\\([$`\"\\\\])")
)

// fields expands words to a command's arguments.
func (sh *shell) fields(words []*syntax.Word) (fields []text) {
	for _, word := range words {
		t, _ := sh.word(word)
		switch ends := braceRange.FindStringSubmatch(word.Lit()); {
		case ends != nil && sh.bash:
			if t = sh.sequence(ends[1:]); t.value == "" {
				t = sh.sequence([]string{ends[1], "-1", ends[2]})
			}
		case !t.known || !splits(word):
			fields = append(fields, t)
			continue
		}
		if !t.known {
			fields = append(fields, text{})
		}
		for field := range strings.FieldsSeq(t.value) {
			fields = append(fields, text{field, true})
		}
	}
	return fields
}

// splits reports whether a word is made of expansions outside quotes, whose values fall into fields.
func splits(word *syntax.Word) (expands bool) {
	for _, part := range word.Parts {
		switch part.(type) {
		case *syntax.DblQuoted, *syntax.SglQuoted:
			return false
		case *syntax.ParamExp, *syntax.CmdSubst:
			expands = true
		}
	}
	return expands
}

// word expands a word. It is not readable if it runs a command that is not.
func (sh *shell) word(word *syntax.Word) (t text, readable bool) {
	if word == nil {
		return text{"", true}, true
	}
	return sh.parts(word.Parts, false)
}

func (sh *shell) parts(parts []syntax.WordPart, quoted bool) (whole text, readable bool) {
	whole, readable = text{"", true}, true
	for _, part := range parts {
		t, ok := sh.part(part, quoted)
		whole, readable = whole.plus(t), readable && ok
		if !sh.spend(1 + len(whole.value)/16) {
			return text{}, false
		}
	}
	return whole, readable
}

func (sh *shell) part(part syntax.WordPart, quoted bool) (t text, readable bool) {
	switch p := part.(type) {
	case *syntax.Lit:
		switch {
		case !quoted && pattern.MatchString(p.Value):
			return text{}, true
		case !strings.Contains(p.Value, `\`):
			return text{p.Value, true}, true
		case quoted:
			return text{escapeInQuotes.ReplaceAllString(p.Value, "$1"), true}, true
		default:
			return text{escape.ReplaceAllString(p.Value, "$1"), true}, true
		}
	case *syntax.SglQuoted:
		return text{p.Value, !p.Dollar}, true
	case *syntax.DblQuoted:
		return sh.parts(p.Parts, true)
	case *syntax.ParamExp:
		return sh.parameter(p), true
	case *syntax.ArithmExp:
		n, known := sh.arithmetic(p.X)
		return text{strconv.FormatInt(n, 10), known}, true
	case *syntax.CmdSubst:
		return sh.capture(p.Stmts)
	default:
		return text{}, false
	}
}

func (sh *shell) parameter(p *syntax.ParamExp) text {
	switch {
	case p.Param == nil || p.Excl || p.Length || p.Width || p.Index != nil || p.Slice != nil || p.Repl != nil || p.Names != 0:
		return text{}
	case p.Param.Value == "?":
		return text{strconv.Itoa(int(sh.status.code)), !sh.status.guessed}
	}
	value, known := sh.vars[p.Param.Value]
	if p.Exp != nil && (value == "" || p.Exp.Op != syntax.DefaultUnset && p.Exp.Op != syntax.DefaultUnsetOrNull) {
		return text{}
	}
	return text{value, known}
}

// capture returns what statements print. A guess among them spoils only the text, so an echo of it is still an echo.
func (sh *shell) capture(stmts []*syntax.Stmt) (t text, readable bool) {
	printed, guessed, doubts, last := text{"", true}, sh.guessed, sh.doubts, sh.status
	sh.guessed = false
	f := sh.inChild(func(child *shell) flow {
		child.out = output{captured: &printed}
		return child.list(stmts)
	})
	known, readable := printed.known && !sh.guessed && f == goesOn, !sh.guessed && sh.status.code == 0
	sh.guessed, sh.doubts, sh.status = guessed || f != goesOn, doubts, last
	return text{strings.TrimRight(printed.value, "\n"), known}, readable
}
