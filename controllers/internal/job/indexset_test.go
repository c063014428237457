package job

import (
	"testing"

	"github.com/stretchr/testify/require"
)

// FuzzParseIndexes checks that a set's text reads back as itself, and that its counts agree with its members.
func FuzzParseIndexes(f *testing.F) {
	for _, text := range []string{"", "0,2-4", "7,1-3,2-9,10", "5-2,x,-1,3-", "0-2147483647"} {
		f.Add(text, "1,3-8", uint8(20))
	}
	f.Fuzz(func(t *testing.T, first, second string, completions uint8) {
		limit := int32(completions)
		a, b, union := parseIndexes(first, limit), parseIndexes(second, limit), parseIndexes(first+","+second, limit)
		require.Equal(t, a, parseIndexes(a.text, limit))
		var size, shared int32
		for index := range limit {
			require.Equal(t, a.has(index) || b.has(index), union.has(index))
			if a.has(index) {
				if size++; b.has(index) {
					shared++
				}
			}
		}
		require.Equal(t, []int32{size, shared}, []int32{a.size, a.shared(b)})
		require.Equal(t, union.text, a.with(b.spans).text)
	})
}
