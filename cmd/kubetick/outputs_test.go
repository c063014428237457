package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubetick/kubetick"
)

// contents returns all that is in the working folder.
func contents(t *testing.T) map[string]string {
	all := map[string]string{}
	require.NoError(t, filepath.WalkDir(".", func(path string, _ fs.DirEntry, err error) error {
		text, _ := os.ReadFile(path)
		all[path] = string(text)
		return err
	}))
	return all
}

func TestAnOutputReplacesNothingElse(t *testing.T) {
	inFolder(t, map[string]string{
		"web.yaml": configMap("web"), "app/a.yaml": configMap("a"), "app/empty.yaml": "", "mine.html": "<!DOCTYPE html>\n<html lang=\"en\">\n",
		"notes": "kubetick cluster version notes\n", "scenario.yaml": scenarioWith("manifests: [web.yaml]"), "resumes.yaml": scenarioWith("saved: c"),
		"load.csv": "0,1\n", "loads.yaml": scenarioWith("actions: [externalMetric: {metric: m, file: load.csv}]"),
	})
	mustRun(t, "", "web.yaml", "--save", "c", "--html", "page")
	require.NoError(t, os.Link("web.yaml", "hard"))
	for link, target := range map[string]string{"soft": "web.yaml", "ahead": "new", "here": ".", "loop": "loop"} {
		require.NoError(t, os.Symlink(target, link))
	}
	before := contents(t)
	for line, want := range map[string]string{
		"run --dump web.yaml --save web.yaml":        "--save web.yaml would replace web.yaml, which is an input",
		"run web.yaml --html soft":                   "would replace web.yaml",
		"run app --then web.yaml --save hard":        "would replace web.yaml",
		"run app --save app/empty.yaml":              "would replace app/empty.yaml",
		"run loads.yaml --html load.csv":             "load.csv exists and is not a page",
		"run loads.yaml --save load.csv":             "load.csv exists and is not a saved cluster",
		"run --load c --html c":                      "would replace c",
		"run resumes.yaml --save here/c":             "would replace c",
		"run --html scenario.yaml web.yaml":          "--html: scenario.yaml exists and is not a page that kubetick wrote",
		"run scenario.yaml --save web.yaml":          "is not a saved cluster",
		"run scenario.yaml --html hard":              "is not a page",
		"run web.yaml --html mine.html":              "is not a page",
		"run web.yaml --html c":                      "is not a page",
		"run web.yaml --save page":                   "is not a saved cluster",
		"run web.yaml --save notes":                  "is not a saved cluster",
		"run web.yaml --save new --html here/new":    "are one file",
		"run web.yaml --save new --html ahead":       "are one file",
		"run web.yaml --save new --html absent/page": "--html: write absent/page: no such file",
		"run web.yaml --save absent/":                "no such file",
		"run web.yaml --save app":                    "not a regular file",
		"run web.yaml --save loop":                   "too many",
		"run web.yaml --save -":                      "--save needs a file's name, and does not take - for standard input or output",
		"run web.yaml --html -":                      "--html needs a file's name",
		"run --load -":                               "--load needs a file's name",
		"run web.yaml --html --verbose":              "--html needs a file's name, and --verbose looks like a flag; for a file of that name, write ./--verbose",
		"run web.yaml --html --save y":               "--save looks like a flag",
		"run web.yaml --then app --then -v":          "-v looks like a flag",
		"save - --kubeconfig absent":                 "save needs a file's name",
		"serve absent.yaml --kubeconfig --paused":    "--paused looks like a flag",
		"serve absent.yaml --missing-image --paused": "--missing-image needs an image's name",
		"save web.yaml --kubeconfig absent":          "is not a saved cluster",
		"serve app --kubeconfig app/empty.yaml":      "would replace app/empty.yaml",
		"serve absent.yaml --kubeconfig c":           "is not a kubeconfig",
	} {
		var out, errOut strings.Builder
		assert.Equal(t, 1, execute(t.Context(), strings.Fields(line), nil, &out, &errOut), line)
		assert.Contains(t, errOut.String(), want, line)
		assert.Empty(t, out.String(), "%s is refused before it runs", line)
		require.Equal(t, before, contents(t), line)
	}

	c, err := kubetick.New()
	require.NoError(t, err)
	assert.ErrorContains(t, c.SaveFile("web.yaml"), "is not a saved cluster")

	text, err := os.Create("text")
	require.NoError(t, err)
	defer text.Close()
	var errOut strings.Builder
	assert.Equal(t, 1, execute(t.Context(), []string{"run", "web.yaml", "--html", "text"}, nil, text, &errOut))
	assert.Contains(t, errOut.String(), "is where the program's text goes")
}

func TestAnOutputReplacesItsOwnKindOrAnEmptyFile(t *testing.T) {
	inFolder(t, map[string]string{"web.yaml": configMap("web"), "page": "", "c": "kubetick cluster v99\n"})
	mustRun(t, "", "web.yaml", "--for", "1h", "--save", "c", "--html", "page")
	first := contents(t)
	mustRun(t, "", "--load", "c", "--for", "1h", "--save", "c", "--html", "page")
	assert.NotEqual(t, first["page"], contents(t)["page"])
	assert.Len(t, contents(t), len(first))
	assert.Regexp(t, `web +0 +120m`, mustRun(t, "", "--load", "c", "--get", "configmaps"))
}

func TestAFileMayStartWithADash(t *testing.T) {
	inFolder(t, nil)
	mustRun(t, configMap("web"), "-f", "-", "--save", "./-", "--html", "./-x")
	assert.Contains(t, contents(t)["-x"], "<html")
	assert.Contains(t, mustRun(t, configMap("more"), "--load", "./-", "--then", "-", "--get", "configmaps"), "web")
}
