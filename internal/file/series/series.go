// Package series reads one value over time from CSV, as spreadsheets and Grafana
// save it, or from the JSON of a Prometheus range query.
//
// What can be read in two ways that give different curves is an error, which names the line and the cure.
package series

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxFileBytes holds a month of one value every 15 s several times over.
const MaxFileBytes = 32 << 20

// maxNames is how many series a message lists.
const maxNames = 10

// A Point is a value some time after the start of its file.
type Point struct {
	After time.Duration
	Value float64
}

// A cell is a piece of the file. Its line is 0 if that is not known.
type cell struct {
	text string
	line int
}

// A fault is an error at a line.
type fault struct {
	line int
	text string
}

func (f fault) Error() string { return f.text }

func (c cell) errorf(format string, args ...any) error {
	return fault{c.line, fmt.Sprintf(format, args...)}
}

// A column is one series as the file has it.
type column struct {
	name, timeName string
	times, values  []cell
	delimiter      rune
}

// Parse returns the points of the series that a name picks, in order and the first at 0. The name may be empty
// if there is only one. The file's name is for messages.
func Parse(file string, data []byte, name string) ([]Point, error) {
	points, err := parse(data, name)
	if f := (fault{}); errors.As(err, &f) && f.line > 0 {
		return nil, fmt.Errorf("%s:%d: %w", file, f.line, err)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return points, nil
}

func parse(data []byte, name string) ([]Point, error) {
	if len(data) > MaxFileBytes {
		return nil, fmt.Errorf("the file is larger than the limit of %d MiB; export fewer series, or with a longer step", MaxFileBytes>>20)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, err
	}
	var c column
	switch start := bytes.TrimSpace(text); {
	case bytes.ContainsRune(text, 0):
		err = errors.New("this is not text; save it as CSV, in UTF-8")
	case bytes.HasPrefix(start, []byte("{")), bytes.HasPrefix(start, []byte("[")):
		c, err = readRangeQuery(text, name)
	default:
		c, err = readTable(string(text), name)
	}
	if err != nil {
		return nil, err
	}
	return c.points()
}

// points leaves out the gaps. The first value also holds for the time before it.
func (c *column) points() (points []Point, err error) {
	times, err := readTimes(c.times, c.timeName)
	if err != nil {
		return nil, err
	}
	var rows []int
	for i, value := range c.values {
		if !isGap(value.text) {
			rows = append(rows, i)
		}
	}
	if slices.IsSortedFunc(rows, func(a, b int) int { return cmp.Compare(times[b], times[a]) }) {
		slices.Reverse(rows) // The newest came first.
	}
	numbers, err := newNumberReader(c)
	if err != nil {
		return nil, err
	}
	for _, i := range rows {
		after := times[i]
		value, err := numbers.read(c.values[i])
		if err != nil {
			return nil, err
		}
		switch point, at := (Point{after, value}), c.times[i]; {
		case len(points) == 0 && after > 0:
			points = append(points, Point{0, value}, point)
		case len(points) == 0 || after > points[len(points)-1].After:
			points = append(points, point)
		case after < points[len(points)-1].After:
			return nil, at.errorf("the time %.40q is out of order; sort the rows, and if the clock was put back, export them in UTC", at.text)
		case value != points[len(points)-1].Value:
			return nil, at.errorf("the time %.40q comes twice, with different values; if a spreadsheet has rounded the times, save them in full", at.text)
		}
	}
	if len(points) == 0 {
		return nil, fmt.Errorf("the series %.80q has no values", c.name)
	}
	return points, nil
}

// choose returns the position of the name that is wanted or, failing that, of the only one that contains it.
func choose(names []string, wanted string) (int, error) {
	plain := func(name string) string { return strings.ToLower(strings.ReplaceAll(name, `"`, "")) }
	var exact, partial []int
	for i, name := range names {
		if wanted != "" && plain(name) == plain(wanted) {
			exact = append(exact, i)
		}
		if strings.Contains(plain(name), plain(wanted)) {
			partial = append(partial, i)
		}
	}
	switch {
	case len(exact) == 1:
		return exact[0], nil
	case len(partial) == 1:
		return partial[0], nil
	case len(names) == 0:
		return 0, errors.New("it holds no series of numbers")
	case len(partial) == 0:
		return 0, fmt.Errorf("it has no series %.80q, only %s", wanted, list(names))
	case wanted == "":
		return 0, fmt.Errorf("it has %d series, so set series to one of %s", len(names), list(names))
	}
	var matches []string
	for _, i := range partial {
		matches = append(matches, names[i])
	}
	return 0, fmt.Errorf("%.80q matches %d series: %s", wanted, len(matches), list(matches))
}

func list(names []string) string {
	var quoted []string
	for _, name := range names[:min(len(names), maxNames)] {
		quoted = append(quoted, fmt.Sprintf("%#.200q", name))
	}
	if len(names) > maxNames {
		quoted = append(quoted, "...")
	}
	return strings.Join(quoted, ", ")
}
