package command

import (
	"maps"
	"slices"
	"strings"
	"time"

	"mvdan.cc/sh/v3/syntax"
)

const (
	maxScript = 64 << 10
	maxDepth  = 500
	maxSteps  = 200_000
	// longest is where finite sleeps stop adding up, so that no sum of times overflows.
	longest = 100 * 365 * 24 * time.Hour
)

// A run is what the shells of one command share.
type run struct {
	now          time.Duration
	steps, depth int
	// guessed says that a step could not be read, and was taken to succeed at once.
	guessed bool
	// guesses counts those whose failure would end a shell under set -e.
	guesses int
	// foreign says that the first such step was an unknown program, which no variable would make readable.
	foreign bool
	// doubts counts the branches, taken on a guess, that may decide how the command ends.
	doubts int
	// log is nil unless the command is read for what it prints.
	log *transcript
}

// A shell is the state of one process. A subshell is a copy.
type shell struct {
	*run
	// vars lacks the variables whose values are not known.
	vars          map[string]string
	functions     []string
	status        status
	bash, errexit bool
	// tested says that a failure is looked at, and so does not end the shell under set -e.
	tested bool
	out    output
	// lastJob is the latest background job, and allJobs what a bare wait waits for.
	lastJob, allJobs job
	// jobs counts those begun since the last wait.
	jobs int
}

type status struct {
	code    int32
	guessed bool
}

type job struct {
	ends    time.Duration
	endless bool
	status  status
}

// A flow says what follows a step.
type flow int

const (
	goesOn flow = iota
	continues
	breaks
	exits
	hangs   // The step never ends.
	givesUp // A bound is reached.
)

func newShell(r *run, env map[string]string) *shell {
	sh := &shell{run: r, vars: map[string]string{}}
	maps.Copy(sh.vars, env)
	return sh
}

// start runs a container's or a hook's words.
func (sh *shell) start(words []string) flow {
	if len(words) == 1 && isLine(words[0]) {
		return sh.script(words[0])
	}
	args := make([]text, len(words))
	for i, word := range words {
		args[i] = text{word, true}
	}
	return sh.call(args)
}

// spend takes work from the run's allowance, and reports whether there was enough.
func (r *run) spend(steps int) bool {
	r.steps -= steps
	return r.steps >= 0
}

func (sh *shell) script(source string) flow {
	if len(source) > maxScript || !sh.spend(len(source)) {
		return givesUp
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(source), "")
	if err != nil {
		return sh.guess()
	}
	return sh.list(file.Stmts)
}

func (sh *shell) finish(code int32) flow {
	sh.status = status{code: code}
	return goesOn
}

// guess passes over a step that cannot be read.
func (sh *shell) guess() flow {
	if sh.guessed, sh.status = true, (status{guessed: true}); !sh.tested {
		sh.guesses++
	}
	if sh.log != nil { // Nobody knows when the next line comes.
		return hangs
	}
	return goesOn
}

func (sh *shell) pass(d time.Duration) flow {
	sh.now = min(sh.now+min(d, longest), longest)
	if sh.log != nil && sh.log.started.Add(sh.now).After(sh.log.Until) {
		return hangs
	}
	return sh.finish(0)
}

func (sh *shell) list(stmts []*syntax.Stmt) flow {
	for _, stmt := range stmts {
		if f := sh.statement(stmt); f != goesOn {
			return f
		}
	}
	return goesOn
}

func (sh *shell) statement(stmt *syntax.Stmt) flow {
	if !sh.spend(1) || sh.depth == maxDepth {
		return givesUp
	}
	out, tested := sh.out, sh.tested
	sh.depth++
	sh.redirect(stmt.Redirs)
	sh.tested = tested || stmt.Negated
	var f flow
	if stmt.Background {
		f = sh.background(stmt.Cmd)
	} else {
		f = sh.command(stmt.Cmd)
	}
	sh.depth--
	sh.out, sh.tested = out, tested
	switch {
	case sh.steps < 0 && f != hangs:
		return givesUp
	case f == goesOn && stmt.Negated:
		sh.status.code = 1 - min(sh.status.code, 1)
	case f == goesOn && sh.errexit && !tested && sh.status.code != 0 && isSimple(stmt.Cmd):
		return exits
	}
	return f
}

// isSimple reports whether set -e looks at a command's own status, and not at that of its parts.
func isSimple(cmd syntax.Command) bool {
	switch cmd.(type) {
	case *syntax.CallExpr, *syntax.Subshell, *syntax.ArithmCmd, *syntax.LetClause:
		return true
	}
	return false
}

func (sh *shell) command(cmd syntax.Command) flow {
	switch c := cmd.(type) {
	case nil:
		return sh.finish(0)
	case *syntax.CallExpr:
		return sh.simple(c)
	case *syntax.Block:
		return sh.list(c.Stmts)
	case *syntax.Subshell:
		return sh.inChild(func(child *shell) flow { return child.list(c.Stmts) })
	case *syntax.BinaryCmd:
		if c.Op == syntax.AndStmt || c.Op == syntax.OrStmt {
			return sh.andOr(c)
		}
		return sh.guess()
	case *syntax.IfClause:
		return sh.ifElse(c)
	case *syntax.WhileClause:
		return sh.while(c)
	case *syntax.ForClause:
		return sh.forLoop(c)
	case *syntax.ArithmCmd:
		return sh.calculate(c.X)
	case *syntax.LetClause:
		return sh.calculate(c.Exprs...)
	case *syntax.DeclClause:
		return sh.assign(c.Args)
	case *syntax.FuncDecl:
		sh.functions = append(slices.Clip(sh.functions), c.Name.Value)
		sh.spend(len(sh.functions))
		return sh.finish(0)
	case *syntax.TestClause:
		return sh.guess()
	default:
		return sh.skip(c)
	}
}

// skip passes over a compound command that cannot be read, and so may have set any variable.
func (sh *shell) skip(cmd syntax.Node) flow {
	clear(sh.vars)
	if sh.mayLeave(cmd) {
		sh.doubts++
	}
	return sh.guess()
}

func (sh *shell) simple(c *syntax.CallExpr) flow {
	if len(c.Args) == 0 {
		return sh.assign(c.Assigns)
	}
	args := sh.fields(c.Args)
	switch {
	case len(args) == 0:
		return sh.finish(0)
	case slices.Contains(sh.functions, args[0].value), slices.Contains([]string{"eval", "source", ".", "read", "unset"}, args[0].value):
		return sh.skip(c)
	case len(c.Assigns) > 0:
		return sh.inChild(func(child *shell) flow {
			if f := child.assign(c.Assigns); f != goesOn {
				return f
			}
			return child.call(args)
		})
	default:
		return sh.call(args)
	}
}

func (sh *shell) assign(assigns []*syntax.Assign) flow {
	guessed := false
	for _, a := range assigns {
		if a.Naked || a.Name == nil {
			continue
		}
		value, readable := sh.word(a.Value)
		value.known = value.known && !a.Append && a.Array == nil && a.Index == nil
		sh.set(a.Name.Value, value)
		guessed = guessed || !readable
	}
	if guessed {
		return sh.guess()
	}
	return sh.finish(0)
}

func (sh *shell) set(name string, t text) {
	if t.known && name != "SECONDS" && name != "RANDOM" { // Those change by themselves.
		sh.vars[name] = t.value
	} else {
		delete(sh.vars, name)
	}
}

// inChild runs something in a process of its own, and takes its status.
func (sh *shell) inChild(do func(child *shell) flow) flow {
	child := *sh
	child.vars, child.lastJob, child.allJobs, child.jobs = maps.Clone(sh.vars), job{}, job{}, 0
	if !sh.spend(len(sh.vars)) {
		return givesUp
	}
	f := do(&child)
	sh.status = child.status
	if f < hangs {
		return goesOn
	}
	return f
}

func (sh *shell) background(cmd syntax.Command) flow {
	began := sh.now
	f := sh.inChild(func(child *shell) flow { return child.command(cmd) })
	if f == givesUp {
		return f
	}
	sh.lastJob = job{sh.now, f == hangs, sh.status}
	sh.allJobs = job{ends: max(sh.allJobs.ends, sh.now), endless: sh.allJobs.endless || f == hangs}
	sh.now = began
	sh.jobs++
	return sh.finish(0)
}

// condition runs statements whose failure is looked at.
func (sh *shell) condition(stmts ...*syntax.Stmt) flow {
	tested := sh.tested
	sh.tested = true
	f := sh.list(stmts)
	sh.tested = tested
	return f
}

func (sh *shell) andOr(c *syntax.BinaryCmd) flow {
	if f := sh.condition(c.X); f != goesOn {
		return f
	}
	left := sh.status
	taken := func() flow {
		if (left.code == 0) != (c.Op == syntax.AndStmt) {
			return goesOn
		}
		f := sh.statement(c.Y)
		sh.status.guessed = sh.status.guessed || left.guessed
		return f
	}
	if c.Op == syntax.AndStmt && left.guessed && left.code == 0 && !sh.mayLeave(c.Y) {
		defer sh.forgetAssigned(c.Y)
		return taken() // What comes before && is there to succeed.
	}
	return sh.branch(c.Y, taken)
}

func (sh *shell) ifElse(c *syntax.IfClause) flow {
	if len(c.Cond) == 0 {
		return sh.list(c.Then)
	}
	if f := sh.condition(c.Cond...); f != goesOn {
		return f
	}
	return sh.branch(c, func() flow {
		switch {
		case sh.status.code == 0:
			return sh.list(c.Then)
		case c.Else != nil:
			return sh.ifElse(c.Else)
		default:
			return sh.finish(0)
		}
	})
}

// branch takes the way that the last status chose. If that was a guess, the
// doubt lasts until the ways meet again, which they may not if one leaves.
func (sh *shell) branch(ways syntax.Node, take func() flow) flow {
	if !sh.status.guessed {
		return take()
	}
	sh.doubts++
	f := take()
	if f == goesOn && !sh.mayLeave(ways) {
		sh.doubts--
	}
	sh.forgetAssigned(ways)
	return f
}

func (sh *shell) forgetAssigned(node syntax.Node) {
	syntax.Walk(node, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Assign:
			if n.Name != nil {
				delete(sh.vars, n.Name.Value)
			}
		case *syntax.ArithmCmd, *syntax.LetClause:
			clear(sh.vars)
		}
		return sh.spend(1)
	})
}

// mayLeave reports whether anything in a piece of script could end a loop or the shell.
func (sh *shell) mayLeave(node syntax.Node) (found bool) {
	syntax.Walk(node, func(n syntax.Node) bool {
		if call, ok := n.(*syntax.CallExpr); ok && len(call.Args) > 0 {
			name := call.Args[0].Lit()
			found = found || slices.Contains(sh.functions, name) || slices.Contains([]string{"break", "exit", "exec", "return", "kill", "eval"}, name)
		}
		return sh.spend(1) && !found
	})
	return found
}
