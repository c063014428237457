package command

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// An output is where a shell's standard output goes.
type output struct {
	// captured, if set, gathers it for a $( ).
	captured *text
}

func (sh *shell) redirect(redirects []*syntax.Redirect) {
	for _, r := range redirects {
		writes := slices.Contains([]syntax.RedirOperator{syntax.RdrOut, syntax.AppOut, syntax.DplOut, syntax.ClbOut, syntax.RdrAll, syntax.AppAll}, r.Op)
		if writes && (r.N == nil || r.N.Value == "1") {
			sh.out = output{}
		}
	}
}

func (sh *shell) print(t text) {
	if captured := sh.out.captured; captured != nil {
		*captured = captured.plus(t)
		sh.spend(len(captured.value) / 16)
	}
}

func (sh *shell) printLine(t text) flow {
	sh.print(t.plus(text{"\n", true}))
	return sh.finish(0)
}

func (sh *shell) echo(args []text) flow {
	words, known := values(args)
	return sh.printLine(text{strings.Join(words, " "), known && (len(words) == 0 || !strings.HasPrefix(words[0], "-"))})
}

func (sh *shell) printf([]text) flow   { return sh.printLine(text{}) }
func (sh *shell) date([]text) flow     { return sh.printLine(text{}) }
func (sh *shell) hostname([]text) flow { return sh.printLine(text{}) }

func (sh *shell) seq(args []string) flow {
	numbers := sh.sequence(args)
	if !numbers.known {
		return sh.guess()
	}
	sh.print(numbers)
	return sh.finish(0)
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
