package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubetick/kubetick/internal/testing/simtest"
)

func TestFailIfStuck(t *testing.T) {
	for manifest, want := range map[simtest.Workload]int{
		{Name: "web"}:                          0,
		{Name: "web", Spec: "paused: true"}:    0,
		{Name: "web", Image: "${IMAGE}"}:       2,
		{Name: "web", Pod: "nodeName: absent"}: 2,
		{Name: "web", Kind: "Job", Pod: "restartPolicy: Never", Container: "command: [sleep, 1d]"}: 0,
	} {
		status, _, errOut := runProgram(t, manifest.YAML(), "--fail-if-stuck", "-")
		assert.Equal(t, want, status, "%v: %s", manifest, errOut)
	}
}

func TestThenMeasuresAsAScenarioDoes(t *testing.T) {
	page := filepath.Join(t.TempDir(), "page.html")
	out := mustRun(t, "", webV1, "--then", webV2, "--html", page)
	assert.Contains(t, out, "Guesses:\n  deployment/web: a new program answers at once")
	html, err := os.ReadFile(page)
	require.NoError(t, err)
	assert.Contains(t, string(html), "availability is 80%")
}
