package command

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A program acts out a command, given its arguments.
type program func(sh *shell, args []text) flow

// nameOf drops the folder from the path of a standard program. /app/echo is some other program.
func nameOf(path string) string {
	at := strings.LastIndexByte(path, '/') + 1
	if folder := path[:at]; folder == "/busybox/" || strings.HasSuffix(folder, "bin/") || path[at:] == "tini" {
		return path[at:]
	}
	return path
}

// programNamed returns nil for a program that cannot be read.
func programNamed(path string) program {
	switch nameOf(path) {
	case "sh", "ash", "dash":
		return func(sh *shell, args []text) flow { return sh.nested(args, false) }
	case "bash", "zsh", "ksh", "mksh":
		return func(sh *shell, args []text) flow { return sh.nested(args, true) }
	case "env", "busybox", "tini", "dumb-init":
		return (*shell).wrapper
	case "true", ":", "cd", "touch", "mkdir", "rm":
		return func(sh *shell, _ []text) flow { return sh.finish(0) }
	case "false":
		return func(sh *shell, _ []text) flow { return sh.finish(1) }
	case "sleep":
		return literal((*shell).sleep)
	case "tail":
		return (*shell).tail
	case "wait":
		return (*shell).wait
	case "kill", "pkill", "killall":
		return func(sh *shell, _ []text) flow { // It may end whatever would hang.
			sh.doubts++
			return sh.guess()
		}
	case "exit":
		return (*shell).exit
	case "exec":
		return (*shell).exec
	case "break":
		return jump(breaks)
	case "continue":
		return jump(continues)
	case "set":
		return literal((*shell).setOptions)
	case "trap":
		return (*shell).trap
	case "test", "[":
		return literal((*shell).test)
	case "echo":
		return (*shell).echo
	case "printf":
		return (*shell).printf
	case "date":
		return (*shell).date
	case "hostname":
		return (*shell).hostname
	case "seq":
		return literal((*shell).seq)
	default:
		return nil
	}
}

func (sh *shell) call(args []text) flow {
	do := programNamed(args[0].value)
	switch {
	case !sh.spend(len(args)):
		return givesUp
	case do == nil || !args[0].known:
		sh.foreign = sh.foreign || args[0].known && !sh.guessed && sh.out.captured == nil
		return sh.guess()
	default:
		return do(sh, args[1:])
	}
}

// literal makes a program of one that can be read only if all its arguments are known.
func literal(do func(sh *shell, args []string) flow) program {
	return func(sh *shell, args []text) flow {
		if all, known := values(args); known {
			return do(sh, all)
		}
		return sh.guess()
	}
}

func jump(f flow) program {
	return func(sh *shell, args []text) flow {
		if len(args) > 0 { // Out of several loops.
			return givesUp
		}
		sh.finish(0)
		return f
	}
}

// nested runs sh -c.
func (sh *shell) nested(args []text, bash bool) flow {
	return sh.inChild(func(child *shell) flow {
		child.bash, child.errexit, child.tested, child.functions = bash, false, false, nil
		words := make([]string, len(args))
		for i, arg := range args {
			words[i] = arg.value
		}
		count, inline := child.options(words)
		if !inline || count == len(args) || !args[count].known {
			return child.guess()
		}
		for i, arg := range args[count+1:] {
			child.set(strconv.Itoa(i), arg)
		}
		child.finish(0)
		return child.script(words[count])
	})
}

// options takes a shell's options from the front of its arguments. It returns their number, and whether -c is one.
func (sh *shell) options(args []string) (count int, inline bool) {
	for ; count < len(args); count++ {
		arg := args[count]
		if arg == "--" {
			return count + 1, inline
		}
		if len(arg) < 2 || arg[0] != '-' && arg[0] != '+' {
			break
		}
		if arg[1] == '-' {
			continue
		}
		errexit := strings.Contains(arg, "e")
		if strings.Contains(arg, "o") && count+1 < len(args) {
			count++
			errexit = errexit || args[count] == "errexit"
		}
		if errexit {
			sh.errexit = arg[0] == '-'
		}
		inline = inline || strings.Contains(arg, "c")
	}
	return count, inline
}

func (sh *shell) setOptions(args []string) flow {
	if count, _ := sh.options(args); count < len(args) {
		return sh.guess()
	}
	return sh.finish(0)
}

// wrapper runs the command that follows a program's own flags.
func (sh *shell) wrapper(args []text) flow {
	first := slices.IndexFunc(args, func(arg text) bool { return !strings.HasPrefix(arg.value, "-") })
	if first < 0 {
		return sh.guess()
	}
	return sh.call(args[first:])
}

func (sh *shell) exec(args []text) flow {
	if len(args) == 0 { // It redirects the shell's own output.
		return sh.guess()
	}
	return max(sh.call(args), exits)
}

func (sh *shell) exit(args []text) flow {
	if len(args) > 0 {
		code, err := strconv.ParseUint(args[0].value, 10, 63)
		if err != nil || !args[0].known {
			return max(sh.guess(), exits)
		}
		sh.finish(int32(code % 256))
	}
	return exits
}

var span = regexp.MustCompile(`^(\d+\.?\d*|\.\d+)([smhd]?)$`)

func (sh *shell) sleep(args []string) flow {
	if len(args) == 0 {
		return sh.finish(1)
	}
	seconds := 0.0
	for _, arg := range args {
		if strings.EqualFold(arg, "infinity") || strings.EqualFold(arg, "inf") {
			return hangs
		}
		match := span.FindStringSubmatch(arg)
		if match == nil {
			return sh.guess()
		}
		n, _ := strconv.ParseFloat(match[1], 64) // Too many digits give infinity, which is cut below.
		seconds += float64(n * map[string]float64{"": 1, "s": 1, "m": 60, "h": 3600, "d": 86400}[match[2]])
	}
	whole, fraction := math.Modf(min(seconds, longest.Seconds()))
	return sh.pass(time.Duration(whole)*time.Second + time.Duration(math.Round(fraction*1e6))*time.Microsecond)
}

var follows = regexp.MustCompile(`^(-\w*[fF]|--follow)`)

func (sh *shell) tail(args []text) flow {
	has := func(holds func(string) bool) bool {
		return slices.ContainsFunc(args, func(arg text) bool { return holds(arg.value) })
	}
	if has(follows.MatchString) && !has(func(arg string) bool { return strings.HasPrefix(arg, "--pid") }) {
		return hangs
	}
	return sh.guess()
}

// wait takes an argument to be $! if there is one job that it can stand for.
func (sh *shell) wait(args []text) flow {
	awaited := sh.allJobs
	switch {
	case len(args) == 1 && !args[0].known && sh.jobs == 1:
		awaited = sh.lastJob
	case len(args) > 0:
		return sh.guess()
	}
	if sh.jobs = 0; awaited.endless {
		return hangs
	}
	f := sh.pass(max(awaited.ends-sh.now, 0))
	sh.status = awaited.status
	return f
}

// trap changes nothing while no signal comes, unless it is set for the shell's own end.
func (sh *shell) trap(args []text) flow {
	if slices.ContainsFunc(args, func(arg text) bool { return slices.Contains([]string{"EXIT", "ERR", "0"}, strings.ToUpper(arg.value)) }) {
		return sh.guess()
	}
	return sh.finish(0)
}

func (sh *shell) test(args []string) flow {
	if len(args) > 0 && args[len(args)-1] == "]" {
		args = args[:len(args)-1]
	}
	switch {
	case len(args) == 1:
		return sh.verdict(args[0] != "")
	case len(args) == 2 && (args[0] == "-n" || args[0] == "-z"):
		return sh.verdict((args[1] == "") == (args[0] == "-z"))
	case len(args) == 3 && slices.Contains([]string{"=", "==", "!="}, args[1]):
		return sh.verdict((args[0] == args[2]) == (args[1] != "!="))
	case len(args) == 3 && len(args[1]) == len("-eq"):
		x, xErr := strconv.ParseInt(args[0], 10, 64)
		y, yErr := strconv.ParseInt(args[2], 10, 64)
		if n, known := operate(x, args[1], y); known && xErr == nil && yErr == nil {
			return sh.verdict(n == 1)
		}
	}
	return sh.guess()
}
