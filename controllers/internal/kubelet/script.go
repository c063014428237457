package kubelet

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kubetick/kubetick/internal/object/pods"
)

// A script is a command whose outcome is plain to see.
type script struct {
	sleeps   time.Duration
	exitCode int32
}

var (
	shell     = regexp.MustCompile(`^\S*sh -\w*c `)
	separator = strings.NewReplacer("&&", ";", "\n", ";")
	echo      = regexp.MustCompile(`^echo\b[^|&]*$`)
)

// readScript reads a command made only of sleep N, echo, date and exit N, joined
// by ; or &&. Nothing is read into any other, so a loop around a sleep is an ordinary server.
func readScript(command, args []string) (s script, ok bool) {
	if len(command) == 0 {
		command, args = args, nil
	}
	if len(command) == 0 || !mayBeScript(command[0]) {
		return s, false
	}
	text := strings.Join(slices.Concat(command, args), " ")
	var seconds int64
	exited := false
	for step := range strings.SplitSeq(separator.Replace(text[len(shell.FindString(text)):]), ";") {
		step = strings.TrimSpace(step)
		verb, argument, _ := strings.Cut(step, " ")
		switch n, err := strconv.ParseUint(argument, 10, 40); {
		case step == "":
			continue
		case verb == "sleep" && err == nil:
			if !exited {
				seconds += int64(n)
			}
		case verb == "exit" && err == nil:
			if !exited {
				s.exitCode, exited = int32(n%256), true
			}
		case step == "date" || echo.MatchString(step):
		default:
			return script{}, false
		}
		ok = true
	}
	s.sleeps = pods.Seconds(seconds)
	return s, ok
}

// mayBeScript rules out most commands by their first word.
func mayBeScript(first string) bool {
	word, _, _ := strings.Cut(strings.TrimSpace(first), " ")
	return strings.HasSuffix(word, "sh") || word == "sleep" || word == "exit" || strings.HasPrefix(word, "echo") || strings.HasPrefix(word, "date")
}
