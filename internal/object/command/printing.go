package command

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// An output is where a shell's standard output goes. By default that is the log.
type output struct {
	// captured, if set, gathers it for a $( ).
	captured *text
	muted    bool
}

func (sh *shell) redirect(redirects []*syntax.Redirect) {
	for _, r := range redirects {
		writes := slices.Contains([]syntax.RedirOperator{syntax.RdrOut, syntax.AppOut, syntax.DplOut, syntax.ClbOut, syntax.RdrAll, syntax.AppAll}, r.Op)
		if !writes || r.N != nil && r.N.Value != "1" {
			continue
		}
		switch target := r.Word.Lit(); {
		case target == "/dev/stdout":
		case target == "/dev/stderr", target == "2" && r.Op == syntax.DplOut: // Where output is muted, errors may be too.
			sh.out.captured = nil
		default:
			sh.out = output{muted: target != "/proc/1/fd/1" && target != "/proc/1/fd/2"}
		}
	}
}

func (sh *shell) print(t text) flow {
	switch captured := sh.out.captured; {
	case captured != nil:
		*captured = captured.plus(t)
		sh.spend(len(captured.value) / 16)
	case sh.log != nil && !sh.out.muted:
		sh.log.write(sh.now, t)
		sh.spend(strings.Count(t.value, "\n") + len(sh.log.unfinished.value)/16)
	}
	return sh.finish(0)
}

func (sh *shell) printLine(t text) flow {
	sh.print(t)
	return sh.print(text{"\n", true})
}

var (
	echoFlags  = regexp.MustCompile(`^-[ne]+$`)
	directives = regexp.MustCompile(`(?s)%.?`)
)

func (sh *shell) echo(args []text) flow {
	flags := ""
	for ; len(args) > 0 && echoFlags.MatchString(args[0].value); args = args[1:] {
		flags += args[0].value
	}
	words, known := values(args)
	line := text{strings.Join(words, " "), known}
	switch {
	case strings.Contains(flags, "e"):
		line = unescape(line)
	case !sh.bash && strings.Contains(line.value, `\`): // Other shells disagree on these.
		line = text{}
	}
	if strings.Contains(flags, "n") {
		return sh.print(line)
	}
	return sh.printLine(line)
}

func unescape(t text) text {
	return fill(t, escape, func(code string) (string, bool) {
		i := strings.Index(`nt\`, code[1:])
		if i < 0 {
			return "", false
		}
		return "\n\t\\"[i : i+1], true
	})
}

// fill replaces each match in a text. One that has no replacement makes the whole unknown.
func fill(t text, pattern *regexp.Regexp, replace func(match string) (string, bool)) text {
	known := t.known
	filled := pattern.ReplaceAllStringFunc(t.value, func(match string) string {
		with, ok := replace(match)
		known = known && ok
		return with
	})
	return text{"", true}.plus(text{filled, known})
}

func (sh *shell) printf(args []text) flow {
	if len(args) == 0 {
		return sh.finish(1)
	}
	if args[0].value == "-v" {
		clear(sh.vars)
		return sh.guess()
	}
	format, rest := unescape(args[0]), args[1:]
	line, ends := strings.CutSuffix(format.value, "\n")
	printed := fill(text{line, format.known}, directives, func(directive string) (string, bool) {
		if directive == "%%" || len(rest) == 0 {
			return "%", directive == "%%"
		}
		arg := rest[0]
		rest = rest[1:]
		_, err := strconv.Atoi(arg.value)
		return arg.value, arg.known && (directive == "%s" || directive == "%d" && err == nil)
	})
	if printed.known = printed.known && len(rest) == 0; ends {
		return sh.printLine(printed)
	}
	return sh.print(printed)
}

func (sh *shell) date(args []text) flow {
	words, known := values(args)
	words = slices.DeleteFunc(words, func(word string) bool { return word == "-u" })
	if len(words) == 0 {
		words = []string{"+%a %b %e %T %Z %Y"}
	}
	format, isFormat := strings.CutPrefix(words[0], "+")
	if _, zoned := sh.vars["TZ"]; sh.log == nil || zoned || !known || !isFormat || len(words) > 1 {
		return sh.printLine(text{})
	}
	now := sh.log.started.Add(sh.now).UTC()
	return sh.printLine(fill(text{format, true}, directives, func(directive string) (string, bool) {
		if directive == "%s" {
			return strconv.FormatInt(now.Unix(), 10), true
		}
		layout, ok := dateLayouts[directive]
		return now.Format(layout), ok
	}))
}

var dateLayouts = map[string]string{
	"%Y": "2006", "%m": "01", "%d": "02", "%e": "_2", "%a": "Mon", "%b": "Jan", "%F": "2006-01-02",
	"%H": "15", "%M": "04", "%S": "05", "%T": "15:04:05", "%Z": "MST", "%z": "-0700",
}

func (sh *shell) hostname(args []text) flow {
	name, known := sh.vars["HOSTNAME"]
	return sh.printLine(text{name, known && len(args) == 0})
}

func (sh *shell) seq(args []string) flow {
	numbers := sh.sequence(args)
	if !numbers.known {
		return sh.guess()
	}
	return sh.print(numbers)
}

// sequence returns what seq prints for [FIRST [STEP]] LAST.
func (sh *shell) sequence(args []string) text {
	var numbers []int64
	for _, arg := range args {
		n, err := strconv.ParseInt(arg, 10, 32)
		if err != nil {
			return text{}
		}
		numbers = append(numbers, n)
	}
	switch len(numbers) {
	case 1:
		numbers = []int64{1, 1, numbers[0]}
	case 2:
		numbers = []int64{numbers[0], 1, numbers[1]}
	}
	if len(numbers) != 3 || numbers[1] == 0 {
		return text{}
	}
	var lines []byte
	for n, step, last := numbers[0], numbers[1], numbers[2]; step > 0 && n <= last || step < 0 && n >= last; n += step {
		if lines = append(strconv.AppendInt(lines, n, 10), '\n'); len(lines) > maxText || !sh.spend(1) {
			return text{}
		}
	}
	return text{string(lines), true}
}
