package main

import (
	"cmp"
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"maps"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kubetick/kubetick/internal/object/secret"
	"github.com/kubetick/kubetick/whatif"
)

// sweep reads --seeds and --set. A value that holds a comma goes in double quotes, as in CSV.
func (r *runner) sweep() (sweep whatif.Sweep, err error) {
	sweep = whatif.Sweep{Values: map[string][]string{}, Variant: r.variant}
	if r.changed("seeds") {
		if sweep.Seeds, err = whatif.ParseSeeds(r.seeds); err != nil {
			return sweep, fmt.Errorf("--seeds: %w", err)
		}
	}
	for i, setting := range r.set {
		name, list, _ := strings.Cut(setting, "=")
		rows, err := csv.NewReader(strings.NewReader(list)).ReadAll()
		if err != nil || len(rows) != 1 {
			// The setting is not quoted, since it may hold a Secret's value.
			return sweep, fmt.Errorf(`--set number %d: write NAME=VALUE or NAME=A,B,C, with "" around a value that is empty or holds a comma or a ", which is then doubled`, i+1)
		}
		if at := slices.IndexFunc(rows[0], secret.StandIn.MatchString); at >= 0 {
			return sweep, fmt.Errorf("--set %s: %s stands for a Secret's value in a report; write the value in its place", name, rows[0][at])
		}
		if sweep.Values[name] != nil {
			return sweep, fmt.Errorf("--set names %q twice; to try several values, separate them with commas", name)
		}
		sweep.Values[name] = rows[0]
	}
	return sweep, nil
}

// onlyValues returns the values of a sweep that is just one run.
func onlyValues(sweep whatif.Sweep) (values whatif.Parameters, single bool) {
	values = whatif.Parameters{}
	for name, list := range sweep.Values {
		if values[name] = list[0]; len(list) > 1 {
			return nil, false
		}
	}
	return values, len(sweep.Seeds) == 0
}

func (r *runner) playSweep(ctx context.Context, build builder, sweep whatif.Sweep) (*whatif.Report, error) {
	for _, flag := range []string{"get", "why", "save", "html", "until", "verbose"} {
		if r.changed(flag) {
			return nil, fmt.Errorf("--%s needs a single run, and not a sweep: use --seed, and one value for each --set", flag)
		}
	}
	show, erase := func(int, int) {}, func() {}
	if isTerminal(r.errOut) {
		show, erase = progressLine(r.errOut)
	}
	sweep.Progress = func(finished, planned int) {
		r.stop.hasResults.Store(true)
		show(finished, planned)
	}
	report, err := sweep.RunEach(ctx, build)
	if erase(); report == nil {
		return nil, err
	}
	r.warn(report.Warnings...)
	report.Replay = func(o whatif.Outcome) string { return r.replay(o, len(sweep.Seeds) > 0 || r.changed("seed")) }
	return report, cmp.Or(r.print(report), err)
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}

// progressLine keeps one line of a terminal up to date.
func progressLine(terminal io.Writer) (show func(finished, planned int), erase func()) {
	var shown time.Time
	width := 0
	show = func(finished, planned int) {
		if time.Since(shown) >= 100*time.Millisecond {
			shown = time.Now()
			width, _ = fmt.Fprintf(terminal, "\r%d of %d runs", finished, planned)
		}
	}
	return show, func() { fmt.Fprintf(terminal, "\r%*s\r", width, "") }
}

// replay returns the command for one outcome of a sweep.
func (r *runner) replay(o whatif.Outcome, seeded bool) string {
	words := append([]string{"kubetick", "run"}, r.files...)
	if r.recursive {
		words = append(words, "-R")
	}
	add := func(given bool, flag, value string) {
		if given {
			words = append(words, "--"+flag, value)
		}
	}
	add(seeded, "seed", strconv.FormatUint(o.Seed, 10))
	for _, name := range slices.Sorted(maps.Keys(o.Parameters)) {
		value := o.Parameters[name]
		if value == "" || strings.ContainsAny(value, "\",\r\n") {
			value = `"` + strings.ReplaceAll(value, `"`, `""`) + `"`
		}
		add(true, "set", name+"="+value)
	}
	add(o.Variant != "", "variant", o.Variant)
	add(r.changed("nodes"), "nodes", strconv.Itoa(r.nodes))
	add(r.changed("for"), "for", r.duration.String())
	add(r.changed("namespace"), "namespace", r.namespace)
	add(r.load != "", "load", r.load)
	for _, path := range r.dump {
		add(true, "dump", path)
	}
	for i, word := range words {
		words[i] = shellWord(word)
	}
	return strings.Join(words, " ")
}

var plainWord = regexp.MustCompile(`^[\w%+,./:@-][\w%+,./:=@-]*$`)

// shellWord quotes text for a POSIX shell, if it needs that.
func shellWord(text string) string {
	if plainWord.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
