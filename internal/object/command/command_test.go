package command

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/internal/object/behavior"
)

func describe(s Script, known bool) string {
	switch {
	case !known:
		return "?"
	case s.Lasts == behavior.Never:
		return "never"
	case s.ExitCode != 0:
		return s.Lasts.String() + " exit " + strconv.Itoa(int(s.ExitCode))
	default:
		return s.Lasts.String()
	}
}

// scripts gives what each is as a program, and as a hook if that differs.
var scripts = map[string]string{
	"date; sleep 3 && echo done; sleep 2; exit 7; sleep 9": "5s exit 7",
	"echo $(curl db) $HOME > /tmp/x; exit 300":             "0s exit 44",
	"sleep 12m":             "12m0s",
	"sleep 1d 1h; sleep .5": "25h0m0.5s",
	"sleep 99999999999999999999; sleep 9999999999": "876000h0m0s",
	"sleep infinity":    "never",
	"sleep":             "0s exit 1",
	"sleep $DELAY":      "?, 0s",
	"sleep ${DELAY:-5}": "?, 0s",
	`export D=4; "sleep" '1'; sleep "${D}s"; sleep $((D*2))`: "13s",
	"false":                               "0s exit 1",
	"false; sleep 1":                      "1s",
	"false && sleep 1 || sleep 2; ! true": "2s exit 1",
	"(sleep 1; exit 3); exit $?":          "1s exit 3",
	"#!/bin/sh\nset -euo pipefail\n# wait\nsleep \\\n 2\nfalse\nsleep 9\n": "2s exit 1",
	"set -e; false && true; false || true; set +e; false; sleep 1":         "1s",
	"false; for i in 1; do code=$?; done; exit $code":                      "0s exit 1",
	"exec sleep 4; sleep 9":                                                                   "4s",
	"sleep 4; exec nginx; sleep infinity":                                                     "?, 4s",
	"sleep 15 && nginx -s quit":                                                               "?, 15s",
	"nginx -s quit; sleep 5; exit 2":                                                          "?, 5s exit 2",
	"tail -f /dev/null":                                                                       "never",
	"apk add curl && tail -n+1 -F /log":                                                       "never",
	"setup || true; sleep infinity":                                                           "never",
	"setup || exit 1; sleep infinity":                                                         "?, 0s",
	"if [ -f /x ]; then sleep infinity; fi":                                                   "?, 0s",
	"if [ -f /x ]; then sleep 2; exit 1; fi":                                                  "?, 2s",
	"sleep 3600 & wait":                                                                       "1h0m0s",
	"sleep 5 & sleep 9 & sleep 1; wait":                                                       "9s",
	"sleep 5 & sleep 1":                                                                       "1s",
	"(sleep 2; exit 4) & wait $!":                                                             "2s exit 4",
	"serve & wait":                                                                            "?, 0s",
	"trap : TERM INT; sleep infinity & wait":                                                  "never",
	"trap 'exit 0' TERM; while :; do sleep 1 & wait $!; done":                                 "never",
	"trap 'exit 1' EXIT; sleep 1":                                                             "?, 1s",
	"while true; do sleep 1; done; exit 1":                                                    "never",
	"while sleep 3600; do :; done":                                                            "never",
	"until false; do curl web || echo down; sleep 1; done":                                    "never",
	"set -e; i=0; while [ 1 ]; do i=$((i+1)); sleep 1; done":                                  "never",
	"set -e; i=0; while :; do i=$((i+1)); [ $i -lt 3 ]; sleep 1; done":                        "2s exit 1",
	"until nslookup db; do sleep 2; done":                                                     "?, 0s",
	"sleep 3; while pgrep nginx; do sleep 1; done; sleep 4":                                   "?, 7s",
	"while true; do wget db && break; sleep 1; done":                                          "?, 0s",
	"while true; do pgrep nginx || break; sleep 1; done; sleep 2":                             "?, 2s",
	"ok=1; while [ $ok = 1 ]; do check || ok=0; sleep 1; done":                                "?, 0s",
	"stop() { exit 1; }; while true; do check || stop; done":                                  "?, 0s",
	"for i in 9 8 7; do echo $i; sleep $i; done":                                              "24s",
	"for i in $(seq 1 10); do sleep 0.1; done":                                                "1s",
	"for i in `seq 600`; do sleep 1; done; exit 1":                                            "10m0s exit 1",
	"for i in $$(seq 2); do sleep 1; done":                                                    "2s, 0s",
	"for i in {1..5}; do sleep 1; done; for i in {2..1}; do sleep 1; done":                    "7s",
	"for ((i=0; i<4; i++)); do sleep 2; done":                                                 "8s",
	"for f in /data/*; do sleep 1; done":                                                      "?, 0s",
	"i=0; while [ $i -lt 5 ]; do sleep 2; i=$((i+1)); done":                                   "10s",
	"n=0; while :; do let n++; if [ $n -ge 3 ]; then break; else continue; fi; done; exit $n": "0s exit 3",
	"i=0; while [ $i -lt 999999999 ]; do i=$((i+1)); done":                                    "?, 0s",
	"x=a; for i in $(seq 99); do x=$x$x; done":                                                "0s",
	"x=$(migrate); sleep 1":                                                                   "?, 1s",
	"echo a | sh":                                                                             "?, 0s",
	"echo 'open":                                                                              "?, 0s",
	`x='sh -c "$x"'; sh -c "$x"`:                                                              "?, 0s",
}

func TestScripts(t *testing.T) {
	var r Reader
	for source, want := range scripts {
		asProgram, asHook, differs := strings.Cut(want, ", ")
		if !differs {
			asHook = asProgram
		}
		assert.Equal(t, asProgram, describe(r.program([]string{"/bin/bash", "-c"}, []string{source})), source)
		assert.Equal(t, asHook, describe(r.hook([]string{"/bin/bash", "-c", source}), true), "hook: "+source)
	}
}

func TestWaysToWriteACommand(t *testing.T) {
	var r Reader
	for line, want := range map[string]string{
		"/bin/sleep|15":           "15s",
		"/bin/false":              "0s exit 1",
		"echo|a; sleep 5":         "0s",
		"bash|-ec|false; sleep 1": "0s exit 1",
		"bash|-xc|false; sleep 1": "1s",
		"bash|--login|-o|errexit|-c|--|false; sleep 1": "0s exit 1",
		"/usr/bin/env|sh|-c|sleep $1|name|7":           "7s",
		"/sbin/tini|--|sleep|inf":                      "never",
		"sh|-c|for i in {1..5}; do sleep 1; done":      "?",
		"sh|/start.sh":         "?",
		"sh|-c":                "?",
		"sh":                   "?",
		"nginx|-g|daemon off;": "?",
		"sleep|$(DELAY)":       "?",
	} {
		words := strings.Split(line, "|")
		for split := range len(words) + 1 {
			assert.Equal(t, want, describe(r.program(words[:split], words[split:])), line)
		}
	}
	assert.Equal(t, "?", describe(r.program(nil, nil)))
}

var somePod = &corev1.Pod{}

func (r *Reader) program(command, args []string) (Script, bool) {
	return r.Program(somePod, &corev1.Container{Command: command, Args: args})
}

func (r *Reader) hook(command []string) Script { return r.Exec(somePod, &corev1.Container{}, command) }

func TestAWholeLineNeedsAShell(t *testing.T) {
	var r Reader
	assert.Equal(t, "15s", describe(r.program(nil, []string{"sleep 15"})))
	assert.Equal(t, "0s exit 128", describe(r.program([]string{"sleep 15"}, nil)))
	assert.Equal(t, "?", describe(r.program([]string{"/opt/my app/run"}, nil)))
}

func TestWhatMayEndOrServeIsAGuess(t *testing.T) {
	var r Reader
	for _, source := range []string{
		"tail -f log & ./work; kill $!; wait",
		"trap 'exit 0' USR1; (./work; kill -USR1 1) & sleep infinity",
		"set -e; while true; do ./migrate --next; done",
		"SECONDS=0; while [ $SECONDS -lt 30 ]; do sleep 1; done",
		`s=a; while [ "$s" != aa ]; do printf -v s %sa $s; done`,
	} {
		assert.Equal(t, "?", describe(r.program([]string{"bash", "-c", source}, nil)), source)
	}
	assert.Equal(t, "?", describe(r.program([]string{"/app/echo", "8080"}, nil)))
	for _, args := range [][]string{{"echo", "--listen=:80"}, {"test", "--watch"}, {"MODE=web PORT=80"}} {
		assert.Equal(t, "?", describe(r.program(nil, args)), args)
	}
}

func TestThePodsVariablesAreKnown(t *testing.T) {
	var r Reader
	for _, delay := range []string{"5", "7"} {
		c := &corev1.Container{Env: []corev1.EnvVar{{Name: "DELAY", Value: delay}}}
		for _, c.Command = range [][]string{{"sleep", "$(DELAY)"}, {"sh", "-c", "sleep $(DELAY)"}, {"sh", "-c", `if [ "$DELAY" = 0 ]; then ./run; fi; sleep $DELAY`}} {
			assert.Equal(t, delay+"s", describe(r.Program(somePod, c)), c.Command)
		}
		assert.Equal(t, delay+"s", r.Exec(somePod, c, []string{"sh", "-c", "nginx -s quit; sleep $DELAY"}).Lasts.String())
	}
}

func TestAReaderRemembersWithinBounds(t *testing.T) {
	var r Reader
	command := []string{"sh", "-c", "sleep 1"}
	assert.Zero(t, testing.AllocsPerRun(10, func() { r.program(command[:2], command[2:]); r.hook(command) }))
	for i := range 2 * maxRemembered {
		command[2] = "sleep " + strconv.Itoa(i)
		require.Equal(t, time.Duration(i)*time.Second, r.hook(command).Lasts)
	}
	assert.LessOrEqual(t, len(r.memory), maxRemembered)
}

func TestHugeCommandsAreNotRead(t *testing.T) {
	for _, source := range []string{
		strings.Repeat("( ", 9000) + "true" + strings.Repeat(" )", 9000),
		strings.Repeat("true;", maxScript),
		strings.Repeat("for i in 1 2 3 4 5 6 7 8 9; do ", 20) + "true" + strings.Repeat("; done", 20),
	} {
		assert.Equal(t, "?", describe(new(Reader).program([]string{"sh", "-c", source}, nil)))
	}
}

// FuzzProgram checks that steps add up as they do in a shell.
func FuzzProgram(f *testing.F) {
	for source := range scripts {
		f.Add(source)
	}
	read := func(source string) (Script, bool) {
		return new(Reader).program([]string{"bash", "-c", "true\n" + source}, nil)
	}
	f.Fuzz(func(t *testing.T, source string) {
		s, known := read(source)
		if after, known := read("serve\n" + source); known {
			require.Equal(t, behavior.Never, after.Lasts)
		}
		if !known {
			require.Zero(t, s)
			return
		}
		require.True(t, s.Lasts >= 0 && s.ExitCode >= 0 && s.ExitCode < 256, s)
		cut, _ := read("exit 3\n" + source)
		require.Equal(t, Script{ExitCode: 3}, cut)
		if later, known := read("sleep 1\n" + source); known && s.Lasts < 1000*time.Hour {
			require.Equal(t, Script{Lasts: s.Lasts + time.Second, ExitCode: s.ExitCode}, later)
		}
	})
}
