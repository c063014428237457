package command

import (
	"maps"

	"mvdan.cc/sh/v3/syntax"
)

// A loop is a while, until or for loop.
type loop struct {
	node syntax.Node
	body []*syntax.Stmt
	// test leaves a status of 0 if there is another round.
	test func() flow
	// constant says that the test always gives the same, and counted that it keeps a count of its own.
	constant, counted bool
}

func (sh *shell) while(c *syntax.WhileClause) flow {
	return sh.repeat(loop{node: c, body: c.Do, constant: sh.isConstant(c.Cond), test: func() flow {
		f := sh.condition(c.Cond...)
		if f == goesOn && c.Until {
			sh.status.code = 1 - min(sh.status.code, 1)
		}
		return f
	}})
}

func (sh *shell) isConstant(stmts []*syntax.Stmt) bool {
	constant := true
	for _, stmt := range stmts {
		syntax.Walk(stmt, func(n syntax.Node) bool {
			switch n.(type) {
			case *syntax.ParamExp, *syntax.CmdSubst, *syntax.ArithmExp, *syntax.ArithmCmd, *syntax.LetClause:
				constant = false
			}
			return sh.spend(1)
		})
	}
	return constant
}

func (sh *shell) forLoop(c *syntax.ForClause) flow {
	if header, ok := c.Loop.(*syntax.CStyleLoop); ok {
		step := header.Init
		return sh.repeat(loop{node: c, body: c.Do, constant: header.Cond == nil, test: func() flow {
			if step != nil {
				sh.calculate(step)
			}
			if step = header.Post; header.Cond == nil {
				return sh.finish(0)
			}
			return sh.calculate(header.Cond)
		}})
	}
	header, ok := c.Loop.(*syntax.WordIter)
	if !ok || c.Select || !header.InPos.IsValid() {
		return sh.skip(c)
	}
	items := sh.fields(header.Items)
	if _, known := values(items); !known {
		return sh.skip(c)
	}
	return sh.repeat(loop{node: c, body: c.Do, counted: true, test: func() flow {
		if len(items) == 0 {
			return sh.finish(1)
		}
		sh.set(header.Name.Value, items[0])
		items = items[1:]
		return sh.finish(0)
	}})
}

func (sh *shell) repeat(l loop) flow {
	began, doubts, guesses := sh.now, sh.doubts, sh.guesses
	// A loop that a guess keeps going is, as a whole, a step that cannot be read.
	unread := func() flow {
		sh.now, sh.doubts = began, doubts
		return sh.skip(l.node)
	}
	sealed := l.constant && !sh.mayLeave(l.node)
	var last status
	leapt := false
	for rounds := 0; sh.spend(1); rounds++ {
		before := round{began: sh.now}
		if !l.counted && sh.spend(len(sh.vars)) {
			before.vars = maps.Clone(sh.vars)
		}
		if sh.log != nil {
			before.printed = sh.log.printed
		}
		previous := sh.status
		switch f := l.test(); {
		case sh.steps < 0:
			continue
		case f != goesOn:
			return f
		case sh.status.guessed:
			return unread()
		case sh.status.code != 0:
			sh.status = last
			return goesOn
		case l.counted: // Its test is no command, and leaves $? alone.
			sh.status = previous
		}
		f := sh.list(l.body)
		last = sh.status
		switch {
		case f == breaks:
			return goesOn
		case sh.steps < 0:
		case f >= exits:
			return f
		case l.counted:
		case sh.log != nil:
			if leapt || rounds == 0 { // The first round may hold a for loop's start.
				break
			}
			if f, leapt = sh.leap(l, before); f != goesOn {
				return f
			}
		case sh.doubts > doubts, sh.errexit && sh.guesses > guesses:
			return unread()
		case sealed && !sh.errexit, maps.Equal(before.vars, sh.vars):
			return hangs
		}
	}
	if sealed {
		return hangs
	}
	return givesUp
}
