// Package command reads a container's command for how long it lasts, how it ends and what it prints. It runs nothing.
//
// It follows a shell script through sleeps, echoes, variables, tests and loops, on a clock of its
// own. Any other program is a step that cannot be read, and what rests on such a step is a guess.
// Size, nesting and steps are bounded, and a command beyond a bound cannot be read.
package command

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/internal/object/behavior"
)

// A Script is the outcome of a command.
type Script struct {
	// Lasts is [behavior.Never] for a command that does not end, and may be zero.
	Lasts    time.Duration
	ExitCode int32
	// Guessed says that a step of a hook could not be read.
	Guessed bool
}

// A Reader reads commands and remembers the latest. Its zero value is ready to use.
// It is not safe for concurrent use, and neither are two copies of one.
type Reader struct {
	memory map[key]reading
}

// A key tells nearly all commands apart, and takes no allocation to make.
type key struct {
	first, last string
	words       int
	hook        bool
	env         string
}

type reading struct {
	words  []string
	script Script
	known  bool
	// needsEnv says that the values of variables may make more of it known.
	needsEnv bool
}

const maxRemembered = 1024

// cannotStart is the exit code of a program that does not exist.
const cannotStart = 128

// Program reads a container's command. It is known if all of it can be read, or if it plainly never ends.
func (r *Reader) Program(pod *corev1.Pod, c *corev1.Container) (s Script, known bool) {
	return r.readIn(pod, c, c.Command, c.Args, false)
}

// Exec reads the command of a container's hook or probe. A step that cannot be read takes no time and succeeds.
func (r *Reader) Exec(pod *corev1.Pod, c *corev1.Container, command []string) Script {
	s, known := r.readIn(pod, c, command, nil, true)
	s.Guessed = !known
	return s
}

func (r *Reader) readIn(pod *corev1.Pod, c *corev1.Container, command, args []string, hook bool) (Script, bool) {
	if lacksShell(command) {
		return Script{ExitCode: cannotStart}, true
	}
	if len(command) == 0 && standAlone(args) {
		command, args = args, nil
	}
	if len(command) == 0 || programNamed(command[0]) == nil && !isLine(command[0]) {
		return Script{}, false
	}
	result := r.recall(command, args, nil, hook)
	if result.needsEnv {
		env := Environment(pod, c)
		maps.DeleteFunc(env, func(name, _ string) bool { return !mention(result.words, name) }) // So that like pods share a reading.
		result = r.recall(command, args, env, hook)
	}
	return result.script, result.known
}

// lacksShell reports whether a command starts with a whole line, such as "sleep 30", which is taken for the name of a program.
func lacksShell(command []string) bool {
	if len(command) == 0 {
		return false
	}
	first, _, isLine := strings.Cut(command[0], " ")
	return isLine && programNamed(first) != nil
}

func mention(words []string, part string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(word, part) })
}

func (r *Reader) recall(command, args []string, env map[string]string, hook bool) reading {
	k := key{first: command[0], last: command[len(command)-1], words: len(command) + len(args), hook: hook}
	if len(args) > 0 {
		k.last = args[len(args)-1]
	}
	if len(env) > 0 {
		k.env = fmt.Sprintf("%q", env)
	}
	old, ok := r.memory[k]
	if ok && slices.Equal(old.words[:len(command)], command) && slices.Equal(old.words[len(command):], args) {
		return old
	}
	if r.memory == nil || len(r.memory) == maxRemembered {
		r.memory = map[key]reading{}
	}
	result, sh := reading{words: slices.Concat(command, args)}, newShell(&run{steps: maxSteps}, env)
	result.script, result.known = sh.read(result.words, env, hook)
	result.needsEnv = !result.known && (hook || !sh.foreign) && mention(result.words, "$")
	r.memory[k] = result
	return result
}

// standAlone reports whether a container's args are a command, as they are if its image has no entry point.
// "echo --listen=:80" and "test --watch" are more likely a server's own words.
func standAlone(args []string) bool {
	if len(args) == 0 || strings.HasPrefix(args[0], "-") {
		return false
	}
	switch first, _, _ := strings.Cut(args[0], " "); first {
	case "echo", "test", "set", "wait", "env", "date", "hostname":
		return len(args) == 1 || !strings.HasPrefix(args[1], "--")
	default:
		return !strings.Contains(first, "=") || strings.ContainsAny(args[0], ";\n")
	}
}

// isLine reports whether a word is a whole line for a shell, as an image's entry point may take one.
func isLine(word string) bool { return strings.ContainsAny(word, " ;\n") }

func (sh *shell) read(words []string, env map[string]string, hook bool) (s Script, known bool) {
	if !hook {
		words = substitute(words, env)
	}
	switch end := sh.start(words); {
	case end == givesUp:
		return Script{}, false
	case end == hangs && sh.doubts == 0:
		return Script{Lasts: behavior.Never}, true
	case !sh.guessed:
		return Script{Lasts: sh.now, ExitCode: sh.status.code}, true
	case !hook:
		return Script{}, false
	case sh.doubts > 0, sh.status.guessed: // A failure must not rest on a guess.
		return Script{Lasts: sh.now}, false
	default:
		return Script{Lasts: sh.now, ExitCode: sh.status.code}, false
	}
}

func substitute(words []string, env map[string]string) []string {
	replaced, room := make([]string, len(words)), 16*maxText
	for i, word := range words {
		replaced[i] = expand(word, env)
		if room -= len(replaced[i]); room < 0 {
			env = nil
		}
	}
	return replaced
}

var expansion = regexp.MustCompile(`\$\$|\$\([^()]*\)`)

// expand does to a command's word or a variable's value what a kubelet does: $$ becomes $,
// and $(NAME) becomes that variable's value, if it has one and the whole stays within bounds.
func expand(word string, env map[string]string) string {
	room := maxText
	return expansion.ReplaceAllStringFunc(word, func(match string) string {
		if match == "$$" {
			return "$"
		}
		value, known := env[match[2:len(match)-1]]
		if room -= len(value); !known || room < 0 {
			return match
		}
		return value
	})
}
