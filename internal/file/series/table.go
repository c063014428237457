package series

import (
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	sepLine    = regexp.MustCompile(`^"?sep=(.)"?[,;\t]*\n`)
	comment    = regexp.MustCompile(`(?m)^# .*$`) // With no space it may be a cell, such as #N/A.
	quoted     = regexp.MustCompile(`"[^"]*"`)
	timeHeader = regexp.MustCompile(`(?i)^[_@]?(time|time ?stamp|date|date[ _/]?time|ts|after|elapsed|offset)( *[(\[].*)?$`)
	numeric    = regexp.MustCompile(`^[-+]?[.,]?\d`)
	lineEnds   = strings.NewReplacer("\r\n", "\n", "\r", "\n")
)

// A row has its cells without the space around them, and without the empty ones at its end.
type row struct {
	cells []string
	line  int
}

func (r row) at(i int) cell {
	if i < len(r.cells) {
		return cell{r.cells[i], r.line}
	}
	return cell{line: r.line}
}

// A table is the rows under a header, which is empty if the file has none.
type table struct {
	header row
	rows   []row
}

func readTable(text, name string) (c column, err error) {
	text, c.delimiter = findDelimiter(comment.ReplaceAllString(lineEnds.Replace(text), ""))
	rows, err := readRows(text, c.delimiter)
	if err != nil {
		return c, err
	}
	t, err := findTable(rows)
	if err != nil {
		return c, err
	}
	if name, err = t.keepSeries(name); err != nil {
		return c, err
	}
	times, candidates := timeColumns(t.header), t.valueColumns()
	names := make([]string, len(candidates))
	for i, at := range candidates {
		if names[i] = t.header.at(at).text; names[i] == "" || slices.Index(t.header.cells, names[i]) < at {
			names[i] = strings.TrimSpace(names[i] + " column " + strconv.Itoa(at+1))
		}
	}
	chosen, err := choose(names, name)
	if err != nil {
		return c, t.rows[0].at(0).errorf("%v", err)
	}
	c.name, c.timeName = names[chosen], t.header.at(times[0]).text
	for _, r := range t.rows {
		c.times, c.values = append(c.times, timeOf(r, times)), append(c.values, r.at(candidates[chosen]))
	}
	return c, nil
}

// findDelimiter goes by a line such as "sep=;", which it empties, or else by the last line of numbers. A comma comes last, as it may be a decimal one.
func findDelimiter(text string) (rest string, delimiter rune) {
	if match := sepLine.FindStringSubmatch(text); match != nil {
		return text[len(match[0])-1:], []rune(match[1])[0]
	}
	for _, line := range slices.Backward(strings.Split(text, "\n")) {
		bare := quoted.ReplaceAllString(line, "")
		if !strings.ContainsAny(line, "0123456789") {
			continue
		}
		for _, delimiter := range ";\t|," {
			if strings.ContainsRune(bare, delimiter) {
				return text, delimiter
			}
		}
	}
	return text, ','
}

// readRows leaves out empty rows.
func readRows(text string, delimiter rune) (rows []row, err error) {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = delimiter, -1, delimiter != '\t'
	for {
		cells, err := reader.Read()
		if broken := new(csv.ParseError); errors.As(err, &broken) {
			return nil, fault{broken.StartLine, broken.Err.Error() + `; put the whole cell in quotes, and write a quote within it as ""`}
		} else if errors.Is(err, io.EOF) {
			return rows, nil
		} else if err != nil {
			return nil, err
		}
		width := 0
		for i := range cells {
			if cells[i] = strings.Join(strings.Fields(cells[i]), " "); cells[i] != "" {
				width = i + 1
			}
		}
		if line, _ := reader.FieldPos(0); width > 0 {
			rows = append(rows, row{cells[:width], line})
		}
	}
}

// findTable passes over any titles. The table starts at the first row that has a time where the row above says, or else first.
func findTable(rows []row) (t table, err error) {
	for i, r := range rows {
		if when := timeOf(r, timeColumns(t.header)).text; (numeric.MatchString(when) || isDate(when)) && max(len(r.cells), len(t.header.cells)) > 1 {
			t.rows = rows[i:]
			break
		}
		t.readHeader(r)
	}
	if len(t.rows) == 0 {
		return t, errors.New("no row has a time and a value, with a comma, a semicolon or a tab between them")
	}
	if len(t.header.cells) < 2 { // It is a title.
		t.header = row{}
		return t, nil
	}
	if !t.header.namesTime() && !slices.ContainsFunc(t.header.cells[1:], func(text string) bool { return !numeric.MatchString(text) }) {
		return t, t.header.at(0).errorf("cannot read the time %.40q; if this row is the header, call that column Time", t.header.cells[0])
	}
	t.rows = slices.DeleteFunc(t.rows, func(r row) bool { return slices.Equal(r.cells, t.header.cells) }) // Files that were joined.
	for _, r := range t.rows {
		if len(r.cells) > len(t.header.cells) {
			return t, r.at(0).errorf("the row has %d cells, and the header %d; put a number that has a comma in quotes", len(r.cells), len(t.header.cells))
		}
	}
	return t, nil
}

// readHeader takes a row above the table for its header or, if that has come, for a row of units such as "s,MiB".
func (t *table) readHeader(r row) {
	if !t.header.namesTime() || r.namesTime() || len(r.cells) > len(t.header.cells) || slices.ContainsFunc(r.cells, numeric.MatchString) {
		t.header = r
		return
	}
	for i, unit := range r.cells {
		if !isGap(unit) {
			t.header.cells[i] += " (" + strings.Trim(unit, "()[]") + ")"
		}
	}
}

func (r row) namesTime() bool { return slices.ContainsFunc(r.cells, timeHeader.MatchString) }

// timeColumns returns the position of the time, or those of a date and a time of day.
func timeColumns(header row) []int {
	date, clock := header.find("date"), header.find("time")
	if date >= 0 && clock >= 0 {
		return []int{date, clock}
	}
	return []int{max(0, slices.IndexFunc(header.cells, timeHeader.MatchString))}
}

func (r row) find(name string) int {
	return slices.IndexFunc(r.cells, func(text string) bool { return strings.EqualFold(text, name) })
}

func timeOf(r row, columns []int) cell {
	when := r.at(columns[0])
	if len(columns) > 1 {
		when.text = strings.TrimSpace(when.text + " " + r.at(columns[1]).text)
	}
	return when
}

// keepSeries drops the rows of other series from a table that has them one under another, as
// Grafana's "Series;Time;Value" does. It returns the name that is left to pick a column by.
func (t *table) keepSeries(name string) (string, error) {
	at := max(t.header.find("series"), t.header.find("metric"))
	if at < 0 || numeric.MatchString(t.rows[0].at(at).text) && len(t.header.cells) == 2 {
		return name, nil
	}
	var names []string
	listed := map[string]bool{}
	for _, r := range t.rows {
		if own := r.at(at).text; !listed[own] {
			listed[own], names = true, append(names, own)
		}
	}
	chosen, err := choose(names, name)
	if err != nil {
		return "", t.rows[0].at(0).errorf("%v", err)
	}
	times := timeColumns(t.header)
	for _, r := range t.rows { // The others' times stay, as gaps, to keep the series of one file in step.
		other := r.at(at).text != names[chosen]
		for i := range r.cells {
			if i == at || other && !slices.Contains(times, i) {
				r.cells[i] = ""
			}
		}
	}
	return "", nil
}

// valueColumns returns the positions of the columns that hold numbers, but for a first one with no name, which numbers the rows.
func (t *table) valueColumns() (columns []int) {
	times, found := timeColumns(t.header), map[int]bool{}
	for _, r := range t.rows {
		for i, text := range r.cells {
			if !found[i] && !slices.Contains(times, i) && numeric.MatchString(text) && (i > 0 || t.header.at(0).text != "") {
				found[i], columns = true, append(columns, i)
			}
		}
	}
	slices.Sort(columns)
	return columns
}
