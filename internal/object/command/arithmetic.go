package command

import (
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// calculate runs (( )) or let, which succeeds if its last value is not 0.
func (sh *shell) calculate(exprs ...syntax.ArithmExpr) flow {
	for _, expr := range exprs {
		n, known := sh.arithmetic(expr)
		if !known {
			clear(sh.vars)
			return sh.guess()
		}
		sh.verdict(n != 0)
	}
	return goesOn
}

func (sh *shell) verdict(holds bool) flow {
	if holds {
		return sh.finish(0)
	}
	return sh.finish(1)
}

func (sh *shell) arithmetic(expr syntax.ArithmExpr) (n int64, known bool) {
	if !sh.spend(1) {
		return 0, false
	}
	switch e := expr.(type) {
	case *syntax.Word:
		t, _ := sh.word(e)
		if value, set := sh.vars[t.value]; set {
			t.value = value
		}
		n, err := strconv.ParseInt(t.value, 0, 64)
		return n, t.known && err == nil
	case *syntax.ParenArithm:
		return sh.arithmetic(e.X)
	case *syntax.UnaryArithm:
		return sh.unary(e)
	case *syntax.BinaryArithm:
		x, xKnown := sh.arithmetic(e.X)
		y, yKnown := sh.arithmetic(e.Y)
		switch op := e.Op.String(); e.Op {
		case syntax.Assgn:
			return sh.store(e.X, y, yKnown)
		case syntax.AddAssgn, syntax.SubAssgn, syntax.MulAssgn, syntax.QuoAssgn, syntax.RemAssgn:
			n, known = operate(x, strings.TrimSuffix(op, "="), y)
			return sh.store(e.X, n, known && xKnown && yKnown)
		default:
			n, known = operate(x, op, y)
			return n, known && xKnown && yKnown
		}
	default:
		return 0, false
	}
}

func (sh *shell) unary(e *syntax.UnaryArithm) (int64, bool) {
	old, known := sh.arithmetic(e.X)
	n := old + 1
	switch e.Op {
	case syntax.Minus:
		return -old, known
	case syntax.Inc:
	case syntax.Dec:
		n = old - 1
	default:
		return 0, false
	}
	if n, known = sh.store(e.X, n, known); e.Post {
		return old, known
	}
	return n, known
}

func (sh *shell) store(target syntax.ArithmExpr, n int64, known bool) (int64, bool) {
	name, ok := target.(*syntax.Word)
	if ok {
		sh.set(name.Lit(), text{strconv.FormatInt(n, 10), known})
	}
	return n, known && ok
}

// operate applies an operator of arithmetic or of test. A comparison that holds gives 1.
func operate(x int64, op string, y int64) (n int64, known bool) {
	var holds bool
	switch op {
	case "+":
		return x + y, true
	case "-":
		return x - y, true
	case "*":
		return x * y, true
	case "/", "%":
		if y == 0 {
			return 0, false
		}
		if op == "/" {
			return x / y, true
		}
		return x % y, true
	case "<", "-lt":
		holds = x < y
	case "<=", "-le":
		holds = x <= y
	case ">", "-gt":
		holds = x > y
	case ">=", "-ge":
		holds = x >= y
	case "==", "-eq":
		holds = x == y
	case "!=", "-ne":
		holds = x != y
	default:
		return 0, false
	}
	if holds {
		n = 1
	}
	return n, true
}
