package duration_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubetick/kubetick/internal/object/duration"
)

func TestParse(t *testing.T) {
	for text, hours := range map[string]float64{"0": 0, "90m": 1.5, "1d": 24, "1.5d": 36, "2d3h30m": 51.5, "-1d12h": -36} {
		d, err := duration.Parse(text)
		assert.NoError(t, err, text)
		assert.Equal(t, time.Duration(hours*float64(time.Hour)), d, text)
	}
	for _, text := range []string{"", "5", "d", "1h1d", "1d1d", "1d-1h", "1d5", "1day", "1w", "200000d"} {
		_, err := duration.Parse(text)
		assert.Error(t, err, text)
	}
}

// FuzzParse checks that a day is 24 hours, and that all else is as in Go.
func FuzzParse(f *testing.F) {
	for _, text := range []string{"90s", "1d12h", "-1.5d1m", "d", "106751d23h47m16s", "106752d", "1h2d", "1d-1h"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		ours, err := duration.Parse(text)
		days, rest, hasDays := strings.Cut(text, "d")
		if theirs, refusal := time.ParseDuration(text); !hasDays {
			require.Equal(t, []any{theirs, refusal == nil}, []any{ours, err == nil})
		} else if err == nil {
			sign := days[:len(days)-len(strings.TrimLeft(days, "+-"))]
			if rest == "0" {
				rest = ""
			}
			inHours, err := time.ParseDuration(sign + strings.Repeat(days[len(sign):]+"h", 24) + rest)
			require.NoError(t, err)
			require.Equal(t, inHours, ours)
		}
	})
}
