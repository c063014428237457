package system_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func goOutput(t *testing.T, args ...string) string {
	t.Helper()
	cmd := exec.Command("go", args...)
	cmd.Stderr = t.Output()
	out, err := cmd.Output()
	require.NoError(t, err)
	return string(out)
}

func TestTheReadmeRuns(t *testing.T) {
	readme, err := os.ReadFile("README.md")
	require.NoError(t, err)
	blocks := regexp.MustCompile("(?s)```\\w*\n(.*?)```").FindAllStringSubmatch(string(readme), -1)
	require.Len(t, blocks, 7)
	commands, story, whatIf, measures, program, printed := blocks[0][1], blocks[1][1], blocks[2][1], blocks[3][1], blocks[4][1], blocks[5][1]

	first, _, _ := strings.Cut(commands, "\n")
	out := goOutput(t, strings.Fields(first)[1:]...)
	for line := range strings.Lines(story) {
		assert.Contains(t, out, line)
	}

	args := strings.Fields(whatIf)[1:]
	page := filepath.Join(t.TempDir(), args[len(args)-1])
	args[len(args)-1] = page
	assert.Contains(t, goOutput(t, args...), measures)
	html, err := os.ReadFile(page)
	require.NoError(t, err)
	assert.Contains(t, string(html), "<h1>Losing a zone in the middle of a rollout</h1>")

	// The overlay gives the program the same path each time, so that go run finds it in the build cache.
	file, overlay := filepath.Join(t.TempDir(), "main.go"), filepath.Join(t.TempDir(), "overlay.json")
	require.NoError(t, os.WriteFile(file, []byte(program), 0o600))
	require.NoError(t, os.WriteFile(overlay, fmt.Appendf(nil, `{"Replace": {"readme/main.go": %q}}`, file), 0o600))
	assert.Equal(t, printed, goOutput(t, "run", "-overlay", overlay, "./readme"))
}

func TestTheReadmeLinksEveryPage(t *testing.T) {
	readme, err := os.ReadFile("README.md")
	require.NoError(t, err)
	pages, err := filepath.Glob("docs/*.md")
	require.NoError(t, err)
	require.NotEmpty(t, pages)
	for _, page := range pages {
		assert.True(t, strings.Contains(string(readme), "("+filepath.ToSlash(page)+")"), "no link to %s", page)
	}
}
