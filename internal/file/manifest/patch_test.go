package manifest_test

import (
	"encoding/json"
	"regexp"
	"testing"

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
