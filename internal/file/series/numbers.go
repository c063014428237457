package series

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	// A value is digits with their marks, an exponent, and a unit.
	valueParts = regexp.MustCompile(`^\+?([.,]?\d(?:[\d.,'’ ]*\d)?)([eE][-+]?\d+)? ?(.*)$`)
	// mayBeGrouped matches the numbers whose one mark may be a decimal mark or a thousands mark.
	mayBeGrouped = regexp.MustCompile(`^[1-9]\d{0,2}[.,]\d{3}$`)
	grouped      = regexp.MustCompile(`^(\d*|\d{1,3}(_\d{2,3})*_\d{3})(\.\d+)?$`)
	headerUnit   = regexp.MustCompile(` [(\[]([^()\[\]]+)[)\]]$`)
	unitParts    = regexp.MustCompile(`^(|[KMGT]i|[nuµμmkKMGT]|milli|Mil|Bil|Tri) ?(|B|(?i:bytes|cores?|v?cpus?|(?:|b|c|r|rd|wr|io|p|ops|reqs?|requests|msgs?|messages|events|evt)/(?:s|sec|m|min)|[rq]ps|rpm|ops|iops|req|requests|msgs?|messages))$`)

	prefixes = map[string]float64{
		"": 1, "n": 1e-9, "u": 1e-6, "µ": 1e-6, "μ": 1e-6, "m": 1e-3, "milli": 1e-3, "k": 1e3, "K": 1e3, "M": 1e6, "G": 1e9, "T": 1e12,
		"Mil": 1e6, "Bil": 1e9, "Tri": 1e12, "Ki": 1 << 10, "Mi": 1 << 20, "Gi": 1 << 30, "Ti": 1 << 40,
	}
	inSeconds = map[string]float64{"ns": 1e-9, "us": 1e-6, "µs": 1e-6, "μs": 1e-6, "ms": 1e-3, "s": 1, "min": 60, "mins": 60, "hour": 3600, "hours": 3600}
	gaps      = []string{"", "nan", "null", "none", "undefined", "na", "n/a", "#n/a", "-", "–", "—", "no data"}
)

func isGap(text string) bool { return slices.Contains(gaps, strings.ToLower(text)) }

// A numberReader reads the values of one column.
type numberReader struct {
	marks *strings.Replacer // It leaves "_" between thousands, and a decimal point.
	unit  string            // The header's, for the cells that have none.
	// counted is what the cells so far have counted, such as "req/s".
	counted string
}

func newNumberReader(c *column) (*numberReader, error) {
	decimal, err := c.decimalMark()
	r := &numberReader{marks: strings.NewReplacer(decimal, ".", ".", "_", ",", "_", " ", "_", "'", "_", "’", "_")}
	if match := headerUnit.FindStringSubmatch(c.name); match != nil {
		if _, _, known := readUnit(match[1]); known || match[1] == "%" {
			r.unit = match[1]
		}
	}
	return r, err
}

// decimalMark goes by the first number that can be read in only one way, and failing that by the delimiter.
func (c *column) decimalMark() (string, error) {
	var doubtful cell
	for _, value := range c.values {
		parts := valueParts.FindStringSubmatch(value.text)
		if parts == nil || !strings.ContainsAny(parts[1], ".,") {
			continue
		}
		at := strings.LastIndexAny(parts[1], ".,")
		switch mark := parts[1][at : at+1]; {
		case parts[2] == "" && mayBeGrouped.MatchString(parts[1]):
			if (mark == ",") != (c.delimiter == ';') {
				doubtful = cmp.Or(doubtful, value)
			}
		case strings.Count(parts[1], mark) > 1:
			return strings.Trim(".,", mark), nil
		default:
			return mark, nil
		}
	}
	switch {
	case doubtful.text != "":
		return ".", doubtful.errorf("the mark in %.40q may be for decimals or for thousands; save the numbers without thousands marks, or with two or four decimals", doubtful.text)
	case c.delimiter == ';':
		return ",", nil
	default:
		return ".", nil
	}
}

// readUnit splits a unit such as "K req/s" into its factor and what it counts. A time counts seconds.
func readUnit(unit string) (factor float64, counted string, known bool) {
	if factor, isTime := inSeconds[unit]; isTime {
		return factor, "s", true
	}
	parts := unitParts.FindStringSubmatch(unit)
	if parts == nil {
		return 0, "", false
	}
	return prefixes[parts[1]], strings.TrimSuffix(strings.ToLower(parts[2]), "s"), true
}

func (r *numberReader) read(c cell) (float64, error) {
	parts := valueParts.FindStringSubmatch(c.text)
	if parts == nil {
		return 0, c.errorf("the value %.40q is not a number of 0 or more; for a gap, leave the cell empty", c.text)
	}
	digits, unit := r.marks.Replace(parts[1]), cmp.Or(parts[3], r.unit)
	n, err := strconv.ParseFloat(strings.ReplaceAll(digits, "_", "")+parts[2], 64)
	factor, counted, known := readUnit(unit)
	switch {
	case !grouped.MatchString(digits):
		return 0, c.errorf("the marks in %.40q do not fit those of the other values; use one decimal mark throughout", c.text)
	case err != nil:
		return 0, c.errorf("the value %.40q is too large", c.text)
	case unit == "%":
		return 0, c.errorf("the value %.40q is a percentage, and does not say of what; export the amount, such as cores or bytes", c.text)
	case !known:
		return 0, c.errorf("the value %.40q has an unknown unit; export plain numbers, which in Grafana is without Formatted data", c.text)
	case counted != "" && r.counted != "" && counted != r.counted:
		return 0, c.errorf("the value %.40q has another kind of unit than those above it", c.text)
	}
	r.counted = cmp.Or(r.counted, counted)
	return n * factor, nil
}
