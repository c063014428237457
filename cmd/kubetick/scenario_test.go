package main

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubetick/kubetick/internal/testing/simtest"
)

const (
	rolloutScenario = "../../whatif/testdata/rollout.yaml"
	everything      = "../../whatif/testdata/v1.yaml"
)

func mustRun(t *testing.T, stdin string, args ...string) string {
	t.Helper()
	status, out, errOut := runProgram(t, stdin, args...)
	require.Zero(t, status, errOut)
	return out
}

func TestRunTellsAFailedExpectationFromBadInput(t *testing.T) {
	assert.Contains(t, mustRun(t, "", rolloutScenario, "--set", "unavailable=0"), "ok    deployment/web lowestAvailability at least 55%")

	status, out, errOut := runProgram(t, "", rolloutScenario, "--set", "unavailable=100%")
	assert.Equal(t, 2, status, errOut)
	assert.Contains(t, out, "got 0% at 1m\n")
	assert.Contains(t, out, "what led here")

	for want, args := range map[string][]string{
		`rollout.yaml:5: spec.parameters: there is no parameter "unavailables" to set; did you mean`: {rolloutScenario, "--set", "unavailables=1"},
		"rollout.yaml:9: spec.actions[0].patch: patch deployment/web failed at 0s":                   {rolloutScenario, "--set", "unavailable=lots"},
		"write NAME=VALUE":                    {rolloutScenario, "--set", "unavailable"},
		"neither a seed nor a range":          {rolloutScenario, "--seeds", "9-1"},
		"--html needs a single run":           {rolloutScenario, "--seeds", "1-2", "--html", "x"},
		"cannot stop at 24h":                  {rolloutScenario, "--until", "1d"},
		"must be json or csv for a scenario":  {rolloutScenario, "-o", "yaml"},
		"must stand alone":                    {rolloutScenario, webV1},
		"pick one, as with --variant calm":    {everything, "--save", "x"},
		"--seeds needs a file of kind Scenar": {webV1, "--seeds", "1-2"},
	} {
		status, _, errOut := runProgram(t, "", args...)
		assert.Equal(t, 1, status, want)
		assert.Contains(t, errOut, want)
	}
}

func TestRunSweepsAndItsReplayGivesTheWorstResult(t *testing.T) {
	status, out, errOut := runProgram(t, "", rolloutScenario, "--seeds", "1-10", "--set", "unavailable=0,25%", "--for", "9m")
	assert.Equal(t, 2, status)
	assert.Equal(t, "error: not every expectation held\n", errOut, "no progress is shown to a pipe")
	found := regexp.MustCompile(`seed \d+ (got .*)\n +replay: kubetick run (.*--for.*)`).FindStringSubmatch(out)
	require.NotNil(t, found, out)
	status, out, _ = runProgram(t, "", strings.Fields(found[2])...)
	assert.Equal(t, 2, status)
	assert.Contains(t, out, found[1])

	var report struct{ Outcomes, Spreads []json.RawMessage }
	require.NoError(t, json.Unmarshal([]byte(mustRun(t, "", rolloutScenario, "--seeds", "1-3", "--set", "unavailable=0", "-o", "json")), &report))
	assert.Len(t, report.Outcomes, 3)
	assert.Len(t, report.Spreads, 9)
	assert.Equal(t, 1+2*(3*4+1), strings.Count(mustRun(t, "", everything, "--seeds", "7-8", "-o", "csv"), "\n"))
	assert.Equal(t, `'a b'\''s'`, shellWord("a b's"))
}

func TestRunShowsNoParameterThatGoesIntoASecret(t *testing.T) {
	web, err := os.ReadFile(webV1)
	require.NoError(t, err)
	with := func(field string) string {
		return scenarioWith(`parameters: {pw: x}, expect: [{target: deployment/web, measure: peakPods, atMost: 1}],
			manifests: [web.yaml, {apiVersion: v1, kind: Secret, metadata: {name: s}, ` + field + `: {p: "$(pw)"}}]`)
	}
	inFolder(t, map[string]string{"web.yaml": string(web), "good.yaml": with("stringData"), "bad.yaml": with("data")})
	for line, want := range map[string]string{
		"bad.yaml --set pw=QZX! --seeds 1-2":       "found a string; plain text goes under stringData (with seed 1 pw=<redacted>)",
		"bad.yaml --set pw=QZXa,QZX!":              "(with seed 1 pw=<redacted-2>)",
		"good.yaml --set pw=QZX":                   "at most 1 in pw=<redacted>: got",
		"good.yaml --set pw=QZX --seeds 1-2":       "replay: kubetick run good.yaml --seed 1 --set 'pw=<redacted>'",
		"good.yaml --set pw=QZX1,QZX2":             "pw=<redacted-1> pw=<redacted-2>",
		"good.yaml --set pw=QZX1,QZX2 -o csv":      ",<redacted-2>,",
		"good.yaml --set pw=QZX1,QZX2 -o json":     "redacted-2",
		"good.yaml --set pw=QZX1,QZX2 --variant a": "(with pw=<redacted-1>)",
		"good.yaml --set pww=QZX --seeds 1-2":      `did you mean "pw"? (with pww=<redacted>)`,
		`good.yaml --set pw=QZX"`:                  "--set number 1: write NAME=VALUE",
		"good.yaml --set pw:QZX":                   "--set number 1: write NAME=VALUE",
		"good.yaml --set pw=<redacted-2>":          "write the value in its place",
	} {
		status, out, errOut := runProgram(t, "", strings.Fields(line)...)
		assert.NotZero(t, status, line)
		assert.Contains(t, simtest.Lines(out+errOut), want, line)
		assert.NotContains(t, out+errOut, "QZX", line)
	}
}

func TestRunDoesNotBlameAScenarioForAFlag(t *testing.T) {
	inFolder(t, map[string]string{"s.yaml": scenarioWith("namespace: shop, nodes: [{count: 1}]")})
	for flags, want := range map[string]string{
		"--for 0": "--for: the duration is 0s", "--for 9999d --seeds 1-2": "--for: the duration is", "--nodes -1": "cannot add -1 nodes",
		"-n A": `Namespace "A" is invalid`, "--load absent": "absent", "--dump absent": "absent", "--dump absent --seeds 1-2": "absent",
	} {
		status, _, errOut := runProgram(t, "", strings.Fields("s.yaml "+flags)...)
		assert.Equal(t, 1, status, flags)
		assert.Contains(t, errOut, want)
		assert.NotContains(t, errOut, "s.yaml", flags)
	}
}

func TestRunWarnsOfALeadingZeroEvenIfItFails(t *testing.T) {
	for spec, want := range map[string]int{"nodes: [{count: 010}]": 0, "nodes: [{count: 010}], actions: [cordon: {target: node-10}]": 1} {
		status, _, errOut := runProgram(t, scenarioWith(spec), "-")
		assert.Equal(t, want, status)
		assert.Equal(t, 1, strings.Count(errOut, "warning: stdin:1: spec.nodes[0].count: the value has a leading zero, and is read as 8;"), errOut)
	}
}

func TestRunStopsOnAnInterrupt(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, args := range [][]string{{"run", rolloutScenario, "--seeds", "1-1000"}, {"run", rolloutScenario}, {"run", webV1}} {
		var errOut bytes.Buffer
		assert.Equal(t, 130, execute(ctx, args, nil, io.Discard, &errOut), args)
		assert.Equal(t, "error: interrupted\n", errOut.String())
	}
}

func TestRunGoesBackSavesAndLoads(t *testing.T) {
	dir := t.TempDir()
	saved := filepath.Join(dir, "saved")
	out := mustRun(t, "", rolloutScenario, "--until", "1m1s", "--get", "deployments", "--why", "deployment/web", "--save", saved)
	assert.Contains(t, simtest.Lines(out), "web 8/10 5 8 61s")
	assert.Contains(t, out, "Set the image of web")
	assert.Contains(t, simtest.Lines(mustRun(t, "", "--load", saved, "--for", "1d", "--get", "deployments")), "web 10/10 10 10 24h")

	scenario := filepath.Join(dir, "rest.yaml")
	require.NoError(t, os.WriteFile(scenario, []byte("{apiVersion: kubetick.io/v1, kind: Scenario, spec: {saved: saved, duration: 1m}}"), 0o600))
	assert.Contains(t, simtest.Lines(mustRun(t, "", scenario)), "rolloutTime 23s")
	assert.Contains(t, mustRun(t, "", scenario, "-v"), "Rolled out revision 2")
}

func TestRunStartsFromADump(t *testing.T) {
	const dump = "../../whatif/testdata/v1-dump.yaml"
	assert.Contains(t, mustRun(t, "", "--dump", dump, "--get", "configmaps"), "dumped")
	assert.Contains(t, mustRun(t, "{apiVersion: kubetick.io/v1, kind: Scenario, spec: {duration: 1m}}", "-", "--dump", dump, "--get", "configmaps"), "dumped")
	_, _, errOut := runProgram(t, "", "../../testdata/dumps/healthy-all.yaml")
	assert.Contains(t, errOut, "to start from the output of kubectl get, use --dump")
}

func TestRunWritesAPage(t *testing.T) {
	for _, args := range [][]string{{webV1, "--then", webV2}, {everything}} {
		path := filepath.Join(t.TempDir(), "page.html")
		assert.Equal(t, mustRun(t, "", args...), mustRun(t, "", append(args, "--html", path)...))
		page, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Contains(t, string(page), "<html")
	}
}

func TestVersion(t *testing.T) {
	var out bytes.Buffer
	require.Zero(t, execute(t.Context(), []string{"--version"}, nil, &out, &out))
	assert.Regexp(t, `^kubetick version \S+, simulating Kubernetes v1\.34`, out.String())
}
