package manifest_test

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	"github.com/kubetick/kubetick/internal/file/manifest"
)

// FuzzParsePatch checks that what is read means what it does to the library that kubectl uses.
func FuzzParsePatch(f *testing.F) {
	f.Add(deployment)
	f.Add(`{"a": [1, -2.5e3, "\u00e9\n", null, true], "b": {}}`)
	for _, value := range values {
		f.Add("x: " + value)
	}
	bareTag := regexp.MustCompile(`!([^!\w]|$)`) // The package comment lists it as a difference.
	f.Fuzz(func(t *testing.T, text string) {
		ours, err := manifest.ParsePatch([]byte(text))
		if err != nil || bareTag.MatchString(text) {
			return
		}
		require.True(t, json.Valid(ours), "%s", ours)
		if json.Unmarshal([]byte(text), new(any)) == nil {
			require.JSONEq(t, text, string(ours))
		} else if theirs, err := yaml.YAMLToJSON([]byte(text)); err == nil && string(theirs) != "null" { // It reads only the first document.
			require.JSONEq(t, string(theirs), string(ours))
		}
	})
}

// FuzzParseDuration checks that a day is 24 hours, and that all else is as in Go.
func FuzzParseDuration(f *testing.F) {
	for _, text := range []string{"90s", "1d12h", "-1.5d1m", "d", "106751d23h47m16s", "106752d", "1h2d", "1d-1h"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		ours, err := manifest.ParseDuration(text)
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
