package manifest_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/kubetick/kubetick/internal/file/manifest"
)

func TestSuggest(t *testing.T) {
	known := []string{"at", "scale", "replicas"}
	for word, want := range map[string]string{"sclae": "scale", "scal": "scale", "replcias": "replicas", "Replica": "replicas"} {
		assert.Equal(t, `; did you mean "`+want+`"?`, manifest.Suggest(word, known))
	}
	for _, word := range []string{"", "to", "drain"} {
		assert.Empty(t, manifest.Suggest(word, known))
	}
}
