// Package duration reads a span of time, wherever a user writes one: in a flag, a scenario or an annotation.
package duration

import (
	"errors"
	"math"
	"strings"
	"time"
)

var errDuration = errors.New("write a duration such as 30s, 5m, 1h30m or 2d, of less than 292 years")

// Parse is time.ParseDuration with days of 24 hours, which come first: "1d12h".
func Parse(text string) (time.Duration, error) {
	days, rest, found := strings.Cut(text, "d")
	if !found {
		d, err := time.ParseDuration(text)
		if err != nil {
			return 0, errDuration
		}
		return d, nil
	}
	if rest == "" {
		rest = "0"
	}
	hours, badDays := time.ParseDuration(days + "h")
	d, badRest := time.ParseDuration(rest)
	if badDays != nil || badRest != nil || strings.Trim(days, "+-.0123456789") != "" || strings.ContainsAny(rest, "+-") || hours.Abs() > (math.MaxInt64-d)/24 {
		return 0, errDuration
	}
	if days[0] == '-' {
		d = -d
	}
	return 24*hours + d, nil
}
