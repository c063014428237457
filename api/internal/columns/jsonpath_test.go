package columns

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// FuzzJSONPath checks that a path finds only a part of the object, and the same part when both are one level down.
func FuzzJSONPath(f *testing.F) {
	const text = `{"a":{"b.c":1,"d":[[1,2],[]]},"l":[{"n":2,"ok":true,"t":"Ready"},{"n":1.5,"t":null},"x"]}`
	var object any
	require.NoError(f, json.Unmarshal([]byte(text), &object))
	for _, path := range []string{".", `.a.b\.c`, ".a['d'][0][-1]", ".*.d[*][1:]", `.l[?(@.t=="Ready")].n`, ".l[?(@.n<2)]", ".l[?(@.ok)]", "..a", ".l[?(@=='x')]"} {
		f.Add(path)
	}
	f.Fuzz(func(t *testing.T, written string) {
		path, err := parseJSONPath(written)
		if err != nil || !strings.HasPrefix(written, ".") {
			return
		}
		found, ok := path.first(object)
		if part, _ := json.Marshal(found); ok {
			require.Contains(t, text, string(part))
		}
		longer, err := parseJSONPath(".in[0]" + written)
		require.NoError(t, err)
		foundBelow, okBelow := longer.first(map[string]any{"in": []any{object}})
		require.Equal(t, []any{found, ok}, []any{foundBelow, okBelow})
	})
}
