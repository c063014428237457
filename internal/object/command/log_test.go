package command

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var start = time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)

func logOf(source string, until time.Duration, lines int) []Line {
	p := Process{Command: []string{"sh", "-c"}, Args: []string{source}, Env: map[string]string{"HOSTNAME": "p", "WHO": "you"}, Started: start}
	return p.Log(Window{Until: start.Add(until), Lines: lines})
}

func timed(lines []Line) string {
	var all []string
	for _, line := range lines {
		all = append(all, line.At.Sub(start).String()+" "+strings.TrimSuffix(line.Text, "\n"))
	}
	return strings.Join(all, "|")
}

func TestLogs(t *testing.T) {
	for source, want := range map[string]string{
		"echo a   'b  c'; sleep 10; echo d; sleep 1; echo late":         "0s a b  c|10s d",
		`echo "$WHO" $(WHO) $(hostname) \$x`:                            "0s you you p $x",
		"echo $SECRET; echo '$(SECRET)'; echo $(id); echo *; echo sure": "0s sure",
		`echo -n $X; echo a; printf '%s\n' $X; printf 'b\n'`:            "0s b",
		"echo starting; migrate; echo done":                             "0s starting",
		"x=$(migrate); echo done":                                       "",
		"serve & echo started; wait; echo over":                         "0s started",
		"echo a > /tmp/f; echo b >&2; echo c 2>/dev/null":               "0s b|0s c",
		`echo -n a; echo -e 'b\nc'; echo 'd\ne'; printf '%s=%d' n 4`:    "0s ab|0s c|0s n=4",
		"sleep 2; date; date -u +%FT%T; date +%j; date -d now":          "2s Sat Jan  1 00:00:02 UTC 2000|2s 2000-01-01T00:00:02",
		"(sleep 3; echo b) & sleep 1; echo a; wait; echo c":             "1s a|3s b|3s c",
		"for i in 3 2 1; do echo $i; sleep $i; done; false && echo no":  "0s 3|3s 2|5s 1",
		"while true; do echo x; sleep 4; done":                          "0s x|4s x|8s x",
	} {
		assert.Equal(t, want, timed(logOf(source, 10*time.Second, MaxLines)), source)
	}
}

const counter = `i=0; while true; do echo "$i: $(date +%T)"; i=$((i+1)); sleep 1; done`

func TestAYearOfEchoesEndsWithItsLatestLines(t *testing.T) {
	const year = 365 * 24 * time.Hour
	assert.Equal(t, "8759h59m59s 31535999: 23:59:59|8760h0m0s 31536000: 00:00:00", timed(logOf(counter, year, 2)))
	assert.Len(t, logOf(counter, year, MaxLines), MaxLines)
}

func TestLeapingChangesNoLine(t *testing.T) {
	for _, source := range []string{
		counter,
		"for ((i=5; ; i++)); do echo $i; sleep 3; echo and; done",
		"i=0; while :; do let i++; sleep 2 & wait; echo $i; done",
		"i=0; while :; do i=$(( ($i+1) % 7 )); echo $i; sleep 1; done",
		"i=0; while :; do i=$((i+1)); if [ $i -gt 9 ]; then sleep 5; fi; echo $i; sleep 1; done",
		"while [ $(date +%s) -lt 946684900 ]; do date; sleep 1; done; echo over",
		"i=1; while :; do echo $((i=i*2%11)); sleep 1; done",
	} {
		all := logOf(source, 5*time.Minute, MaxLines)
		require.Greater(t, len(all), 3, source)
		assert.Equal(t, all[len(all)-3:], logOf(source, 5*time.Minute, 3), source)
	}
}

// FuzzLog checks that a log only grows.
func FuzzLog(f *testing.F) {
	for _, source := range []string{counter, "echo -n a; sleep 9; printf '%s\\n' b", "(sleep 7; date) & seq 3; wait"} {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		early, late := logOf(source, 5*time.Second, MaxLines), logOf(source, time.Minute, MaxLines)
		if len(late) < MaxLines && len(early) < 1000 {
			require.True(t, strings.HasPrefix(timed(late), timed(early)))
		}
	})
}
