package command

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"mvdan.cc/sh/v3/syntax"
)

const (
	// MaxLines is how many lines a log holds: its latest, as a real one is rotated.
	MaxLines = 10_000
	// maxLogSteps also bounds a log's bytes, since text costs a step for every 16.
	maxLogSteps = 2_000_000
)

// A Line is one line of a log, with its line break if it has one.
type Line struct {
	At   time.Time
	Text string
}

// A Process is one run of a container's command.
type Process struct {
	Command, Args []string
	// Env holds the variables whose values are known.
	Env     map[string]string
	Started time.Time
}

// A Window picks the last Lines lines from Since to Until, both included.
type Window struct {
	Since, Until time.Time
	Lines        int
}

// Cut returns the lines that a window picks, in order of time.
func (w Window) Cut(lines []Line) []Line {
	lines = slices.DeleteFunc(lines, func(l Line) bool { return l.At.Before(w.Since) || l.At.After(w.Until) })
	slices.SortStableFunc(lines, func(a, b Line) int { return a.At.Compare(b.At) })
	return lines[max(len(lines)-w.Lines, 0):]
}

// Log returns what a process prints. It leaves out a line whose text is not known, and ends
// at the first step that cannot be read, since nobody knows when that step ends.
func (p Process) Log(w Window) []Line {
	words := slices.Concat(p.Command, p.Args)
	if len(p.Command) == 0 && !standAlone(p.Args) || lacksShell(p.Command) {
		return nil
	}
	t := &transcript{Window: w, started: p.Started, unfinished: text{"", true}}
	sh := newShell(&run{steps: maxLogSteps, log: t}, p.Env)
	if sh.start(substitute(words, p.Env)) < hangs {
		t.endLine(sh.now)
	}
	if sh.steps < 0 { // Or else an old line would pass for the latest.
		t.lines = append(t.lines, Line{w.Until, "kubetick: the rest of this log takes too long to work out\n"})
	}
	return w.Cut(t.lines)
}

// A transcript gathers a log.
type transcript struct {
	Window
	started    time.Time
	lines      []Line
	printed    int // Counts the lines that were dropped too.
	unfinished text
}

// reference matches what a kubelet may have replaced by a value that is not known here.
var reference = regexp.MustCompile(`\$\(\w+\)`)

func (t *transcript) write(at time.Duration, more text) {
	if !more.known {
		t.unfinished = text{}
		return
	}
	for piece := range strings.Lines(more.value) {
		if t.unfinished = t.unfinished.plus(text{piece, true}); strings.HasSuffix(piece, "\n") {
			t.endLine(at)
		}
	}
}

func (t *transcript) endLine(at time.Duration) {
	if line := t.unfinished.value; line != "" && !reference.MatchString(line) {
		t.lines = append(t.lines, Line{t.started.Add(at), line})
		t.printed++
	}
	if t.unfinished = (text{"", true}); len(t.lines) > 2*MaxLines {
		t.lines = t.Cut(t.lines)
	}
}

// A round is the state in which a loop began one.
type round struct {
	vars    map[string]string
	began   time.Duration
	printed int
}

// leap passes over the rounds of a loop whose lines the window would drop, if all are like the
// last one but for a count. So a year of echoes costs what the lines that are asked for cost.
func (sh *shell) leap(l loop, last round) (f flow, steady bool) {
	strides, steady := sh.strides(l.node, last.vars)
	period, lines := sh.now-last.began, sh.log.printed-last.printed
	switch {
	case !steady:
		return goesOn, false
	case period == 0, lines == 0:
		return hangs, true
	}
	left := int64((sh.log.Until.Sub(sh.log.started) - sh.now) / period)
	wanted := min(int64(sh.log.Lines/lines), int64(sh.log.Until.Sub(sh.log.Since)/period)) + 2
	if rounds := left - max(wanted, 0); rounds > 0 {
		sh.now += time.Duration(rounds) * period
		for name, stride := range strides {
			n, _ := strconv.ParseInt(sh.vars[name], 10, 64)
			sh.vars[name] = strconv.FormatInt(n+rounds*stride, 10)
		}
	}
	return goesOn, true
}

// strides returns how far a round moved each variable that it changed. A loop is
// steady if only its printing looks at those, or at the output of a command such as date.
func (sh *shell) strides(node syntax.Node, before map[string]string) (strides map[string]int64, steady bool) {
	strides, steady = map[string]int64{}, len(before) == len(sh.vars)
	for name, value := range sh.vars {
		if value != before[name] {
			old, oldErr := strconv.ParseInt(before[name], 10, 64)
			now, nowErr := strconv.ParseInt(value, 10, 64)
			strides[name], steady = now-old, steady && cmp.Or(oldErr, nowErr) == nil
		}
	}
	syntax.Walk(node, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.CallExpr:
			if len(n.Args) > 0 && slices.Contains([]string{"echo", "printf"}, n.Args[0].Lit()) && !sh.assigns(n) {
				return false
			}
		case *syntax.CmdSubst:
			steady = false
		case *syntax.Lit:
			_, changes := strides[n.Value]
			steady = steady && !changes
		}
		return sh.spend(1) && !isCount(n)
	})
	return strides, steady
}

// assigns reports whether there is an assignment such as $((i=2*i)) in a command.
func (sh *shell) assigns(call *syntax.CallExpr) (found bool) {
	syntax.Walk(call, func(n syntax.Node) bool {
		if e, ok := n.(*syntax.BinaryArithm); ok && strings.HasSuffix(e.Op.String(), "=") {
			found = true
		}
		return sh.spend(1)
	})
	return found
}

// isCount reports whether a node is i=$((i+1)), ((i++)) or let i++, or the like.
func isCount(node syntax.Node) bool {
	increments := func(expr syntax.ArithmExpr) bool {
		e, ok := expr.(*syntax.UnaryArithm)
		return ok && (e.Op == syntax.Inc || e.Op == syntax.Dec)
	}
	switch n := node.(type) {
	case *syntax.ArithmCmd:
		return increments(n.X)
	case *syntax.LetClause:
		return len(n.Exprs) == 1 && increments(n.Exprs[0])
	case *syntax.CStyleLoop:
		return n.Cond == nil && increments(n.Post)
	case *syntax.Assign:
		if n.Name == nil || n.Value == nil || len(n.Value.Parts) != 1 {
			return false
		}
		value, ok := n.Value.Parts[0].(*syntax.ArithmExp)
		if !ok {
			return false
		}
		sum, ok := value.X.(*syntax.BinaryArithm)
		if !ok || sum.Op != syntax.Add && sum.Op != syntax.Sub {
			return false
		}
		_, err := strconv.Atoi(operand(sum.Y))
		return err == nil && operand(sum.X) == n.Name.Value
	default:
		return false
	}
}

// operand returns the name or number that an expression is, if it is no more than that.
func operand(expr syntax.ArithmExpr) string {
	word, ok := expr.(*syntax.Word)
	if !ok || len(word.Parts) != 1 {
		return ""
	}
	if p, ok := word.Parts[0].(*syntax.ParamExp); ok && p.Param != nil {
		return p.Param.Value
	}
	return word.Lit()
}
