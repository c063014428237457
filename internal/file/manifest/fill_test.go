package manifest_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/kubetick/kubetick/internal/file/manifest"
)

func TestParseDuration(t *testing.T) {
	for text, hours := range map[string]float64{"0": 0, "90m": 1.5, "1d": 24, "1.5d": 36, "2d3h30m": 51.5, "-1d12h": -36} {
		d, err := manifest.ParseDuration(text)
		assert.NoError(t, err, text)
		assert.Equal(t, time.Duration(hours*float64(time.Hour)), d, text)
	}
	for _, text := range []string{"", "5", "d", "1h1d", "1d1d", "1d-1h", "1d5", "1day", "1w", "200000d"} {
		_, err := manifest.ParseDuration(text)
		assert.Error(t, err, text)
	}
}

func TestSuggest(t *testing.T) {
	known := []string{"at", "scale", "replicas"}
	for word, want := range map[string]string{"sclae": "scale", "scal": "scale", "replcias": "replicas", "Replica": "replicas"} {
		assert.Equal(t, `; did you mean "`+want+`"?`, manifest.Suggest(word, known))
	}
	for _, word := range []string{"", "to", "drain"} {
		assert.Empty(t, manifest.Suggest(word, known))
	}
}
