package series

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kubetick/kubetick/internal/object/duration"
)

const (
	day = 24 * time.Hour
	// longest keeps the span of a file, in seconds, within a time.Duration.
	longest = 200 * 365 * 24 * 3600
	// A number of seconds from firstEpoch on, which was in 1973, is a date.
	firstEpoch = 1e8
	// A spreadsheet counts days from 1900, and these are 1982 and 2119.
	firstSerial, lastSerial = 30000, 80000
)

var (
	dateAndClock = regexp.MustCompile(`^(.*?)(?:(?:T|,? )(\d{1,2}:\d\d.*))?$`)
	dateMarks    = regexp.MustCompile(`[-/., ]+`)
	stopwatch    = regexp.MustCompile(`^(\d{1,6}):([0-5]\d)(?::([0-5]\d(?:[.,]\d+)?))?$`)
	words        = regexp.MustCompile(`\pL+`)

	// midnight begins the day on which package time puts a time that has no date.
	midnight = time.Date(0, 1, 1, 0, 0, 0, 0, time.UTC)

	// dateLayouts have spaces for the marks between their parts.
	dateLayouts  = []string{"2006 1 2", "2 1 2006", "1 2 2006", "2 1 06", "1 2 06", "2 Jan 2006", "2 Jan 06", "Jan 2 2006", "2 January 2006", "January 2 2006"}
	clockLayouts = []string{"15:04:05", "15:04:05Z07:00", "15:04:05Z0700", "15:04:05Z07", "15:04:05Z0700UTC", "15:04:05UTC", "15:04", "15:04Z07:00", "15:04UTC", "3:04:05PM", "3:04PM"}

	timeUnits = map[string]time.Duration{
		"ms": time.Millisecond, "millis": time.Millisecond, "millisecond": time.Millisecond, "milliseconds": time.Millisecond,
		"s": time.Second, "sec": time.Second, "secs": time.Second, "second": time.Second, "seconds": time.Second,
		"m": time.Minute, "min": time.Minute, "mins": time.Minute, "minute": time.Minute, "minutes": time.Minute,
		"h": time.Hour, "hr": time.Hour, "hour": time.Hour, "hours": time.Hour, "d": day, "day": day, "days": day,
	}
)

// readTimes reads a column in the form of its first cell. Spans count from 0, and dates and times of day from the earliest.
func readTimes(cells []cell, header string) ([]time.Duration, error) {
	if len(cells) == 0 {
		return nil, nil
	}
	first := cells[0].text
	_, isClock := readClock(first)
	switch _, isNumber := plainNumber(first); {
	case isNumber:
		return readCounts(cells, header)
	case isClock:
		return sinceEarliest(cells, readClock)
	case isDate(first):
		return readDates(cells)
	default:
		return readEach(cells, readSpan)
	}
}

func readEach[T any](cells []cell, read func(string) (T, bool)) ([]T, error) {
	all := make([]T, len(cells))
	for i, c := range cells {
		var ok bool
		if all[i], ok = read(c.text); !ok {
			return all[:i], c.errorf("cannot read the time %.40q; write every row's in one form, such as 2025-01-31 14:00:00, epoch seconds or 1h30m", c.text)
		}
	}
	return all, nil
}

// sinceEarliest returns, with an error, as many spans as it could read times.
func sinceEarliest(cells []cell, read func(string) (time.Time, bool)) ([]time.Duration, error) {
	times, err := readEach(cells, read)
	spans := make([]time.Duration, len(times))
	if err != nil {
		return spans, err
	}
	earliest := slices.MinFunc(times, time.Time.Compare)
	for i, t := range times {
		if spans[i] = t.Sub(earliest); spans[i].Seconds() > longest {
			return spans, cells[i].errorf("the time %.40q is centuries after the earliest", cells[i].text)
		}
	}
	return spans, nil
}

func readSpan(text string) (time.Duration, bool) {
	span, err := duration.Parse(strings.NewReplacer(" ", "", "min", "m", ",", ".").Replace(text))
	return span, err == nil && span >= 0
}

// plainNumber reads a number that has no unit, and may have a decimal comma. One that may have a thousands mark is not plain.
func plainNumber(text string) (float64, bool) {
	n, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	return n, err == nil && n >= 0 && n < 1e20 && (!strings.Contains(text, ",") || !mayBeGrouped.MatchString(text))
}

// readCounts reads an epoch's seconds, or their thousandths and so on, or else spans in the unit that the header names, or in seconds.
func readCounts(cells []cell, header string) ([]time.Duration, error) {
	first, _ := plainNumber(cells[0].text)
	unit, named := time.Second, false
	for _, word := range words.FindAllString(strings.ToLower(header), -1) {
		if known, ok := timeUnits[word]; ok && !named {
			unit, named = known, true
		}
	}
	switch {
	case first >= firstEpoch:
		perSecond := math.Pow(1000, math.Floor(math.Log10(first/firstEpoch)/3))
		return sinceEarliest(cells, func(text string) (time.Time, bool) {
			n, ok := plainNumber(text)
			return time.UnixMilli(int64(math.Round(n / perSecond * 1000))), ok && n/perSecond >= firstEpoch && n/perSecond < 1000*firstEpoch
		})
	case !named && first >= firstSerial && first <= lastSerial:
		return nil, cells[0].errorf(`the time %.40q may be seconds, or a spreadsheet's count of days; format the column as dates, or head it "seconds"`, cells[0].text)
	}
	return readEach(cells, func(text string) (time.Duration, bool) {
		n, ok := plainNumber(text)
		return time.Duration(math.Round(n * float64(unit))), ok && n*unit.Seconds() < firstEpoch*10
	})
}

// readClock reads a time of day, or hours and minutes that may go past 24.
func readClock(text string) (time.Time, bool) {
	if parts := stopwatch.FindStringSubmatch(text); parts != nil {
		span, ok := readSpan(parts[1] + "h" + parts[2] + "m0" + parts[3] + "s")
		return midnight.Add(span), ok
	}
	text = strings.ToUpper(strings.ReplaceAll(text, " ", ""))
	for _, layout := range clockLayouts {
		if t, err := time.ParseInLocation(layout, text, time.UTC); err == nil {
			return t, true
		}
	}
	return time.Time{}, false
}

// readDate reads a date in one layout, with a time of day in any.
func readDate(layout, text string) (time.Time, bool) {
	parts := dateAndClock.FindStringSubmatch(text)
	if parts == nil || strings.HasPrefix(layout, "1 ") && strings.Contains(parts[1], ".") { // With dots, the day comes first.
		return time.Time{}, false
	}
	date, err := time.Parse(layout, dateMarks.ReplaceAllString(parts[1], " "))
	if err != nil || parts[2] == "" {
		return date, err == nil
	}
	clock, ok := readClock(parts[2])
	return date.Add(clock.Sub(midnight)), ok
}

func isDate(text string) bool {
	return slices.ContainsFunc(dateLayouts, func(layout string) bool {
		_, ok := readDate(layout, text)
		return ok
	})
}

// readDates tries each layout on the whole column, since one row seldom tells the day from the month.
func readDates(cells []cell) (spans []time.Duration, err error) {
	furthest := -1
	for _, layout := range dateLayouts {
		read, failure := sinceEarliest(cells, func(text string) (time.Time, bool) { return readDate(layout, text) })
		switch {
		case failure != nil:
			if len(read) > furthest {
				furthest, err = len(read), failure
			}
		case spans == nil:
			spans = read
		default:
			for i := range spans {
				if spans[i] != read[i] {
					return nil, cells[i].errorf("the date %.40q may have the day or the month first; write the dates as 2025-01-31", cells[i].text)
				}
			}
		}
	}
	if spans == nil {
		return nil, err
	}
	return spans, nil
}
