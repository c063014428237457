package system_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheCourseListsEveryExample(t *testing.T) {
	t.Chdir("examples")
	course, err := os.ReadFile("README.md")
	require.NoError(t, err)
	linked := map[string]bool{"README.md": true, "internal": true}
	for _, link := range regexp.MustCompile(`\]\((.+?)\)`).FindAllStringSubmatch(string(course), -1) {
		_, err := os.Stat(link[1])
		assert.NoError(t, err)
		linked[strings.TrimSuffix(link[1], "/main.go")] = true
	}
	for _, pattern := range []string{"[^.]*", "whatif/*.yaml"} {
		examples, err := filepath.Glob(pattern)
		require.NoError(t, err)
		require.NotEmpty(t, examples)
		for _, example := range examples {
			assert.True(t, linked[filepath.ToSlash(example)], "the course lacks %s", example)
		}
	}
}
