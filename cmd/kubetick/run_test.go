package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"

	"github.com/kubetick/kubetick/internal/testing/simtest"
)

const (
	webV1 = "../../examples/manifests/web-v1.yaml"
	webV2 = "../../examples/manifests/web-v2.yaml"
)

func runProgram(t *testing.T, stdin string, args ...string) (status int, stdout, stderr string) {
	var out, errOut bytes.Buffer
	status = execute(t.Context(), append([]string{"run"}, args...), strings.NewReader(stdin), &out, &errOut)
	return status, out.String(), errOut.String()
}

func TestRunShowsARollout(t *testing.T) {
	status, out, errOut := runProgram(t, "", webV1, "--then", webV2)
	require.Zero(t, status, errOut)
	assert.Regexp(t, `(?s)12s .*from 10 to 8 \(10 available, at least 8 required\).*from 3 to 5.*24s .*from 8 to 3.*from 5 to 10.*Rolled out revision 2`, out)
	assert.Contains(t, simtest.Lines(out), "deployment.apps/web 10/10 10 10 36s")
}

func TestRunGet(t *testing.T) {
	_, out, _ := runProgram(t, "", "--for", "3s", "--get", "deployments", webV1)
	assert.Equal(t, "NAME READY UP-TO-DATE AVAILABLE AGE\nweb 0/10 10 0 3s", simtest.Lines(out))

	_, out, _ = runProgram(t, "", "--get", "deployments", "-o", "json", "-n", "shop", webV1)
	var list appsv1.DeploymentList
	require.NoError(t, json.Unmarshal([]byte(out), &list))
	require.Len(t, list.Items, 1)
	assert.Equal(t, []string{"List", "Deployment", "shop"}, []string{list.Kind, list.Items[0].Kind, list.Items[0].Namespace})
	assert.EqualValues(t, 10, list.Items[0].Status.AvailableReplicas)
}

func TestRunSaysWhatIsStuck(t *testing.T) {
	_, out, _ := runProgram(t, simtest.Workload{Name: "web", Pod: "serviceAccountName: robot"}.YAML(), "-")
	story, ending, _ := strings.Cut(out, "\nAfter ")
	assert.Equal(t, 1, strings.Count(story, `serviceaccount "robot" not found`))
	assert.Regexp(t, `(?s)Unfinished:.*serviceaccount "robot" not found.*\[ServiceAccount\]`, ending)
	assert.Contains(t, out, `deployment "web" exceeded its progress deadline`)
}

func TestRunKeepsUsersTextOnItsLine(t *testing.T) {
	_, out, _ := runProgram(t, simtest.Workload{Name: "web", Image: "a\x1b[2J\nb", Annotations: "kubetick.io/pull: fail"}.YAML(), "-", "-o", "wide")
	assert.Contains(t, out, `a\x1b[2J\nb`)
	assert.NotContains(t, out, "\x1b")
}

func TestRunMakesMissingNamespaces(t *testing.T) {
	const manifest = "{apiVersion: v1, kind: Secret, metadata: {name: s, namespace: one}}\n---\n{apiVersion: v1, kind: Secret, metadata: {name: s, namespace: two}}"
	_, out, errOut := runProgram(t, manifest, "--get", "secrets", "-f", "-")
	assert.Equal(t, "NAMESPACE NAME TYPE DATA AGE\none s Opaque 0 0s\ntwo s Opaque 0 0s", simtest.Lines(out))
	assert.Contains(t, errOut, "warning: created the namespace two")
}

func TestIntegerFlagsAreDecimal(t *testing.T) {
	assert.Equal(t, mustRun(t, "", webV1, "--seed", "10", "--nodes", "10", "-o", "wide"), mustRun(t, "", webV1, "--seed", "010", "--nodes", "010", "-o", "wide"))
}

func TestAnnotationsHaveDays(t *testing.T) {
	web := simtest.Workload{Name: "web", Annotations: "kubetick.io/ready-after: 1d1s"}.YAML()
	assert.Regexp(t, `24h0m2s .*Rolled out`, mustRun(t, web, "-", "--for", "2d"))
}

// inFolder makes the working folder a new one, which holds some files.
func inFolder(t *testing.T, files map[string]string) {
	t.Chdir(t.TempDir())
	for name, text := range files {
		require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o700))
		require.NoError(t, os.WriteFile(name, []byte(text), 0o600))
	}
}

func configMap(name string) string {
	return "{apiVersion: v1, kind: ConfigMap, metadata: {name: " + name + ", namespace: default}}"
}

func scenarioWith(spec string) string {
	return "{apiVersion: kubetick.io/v1, kind: Scenario, spec: {duration: 1m, " + spec + "}}"
}

func TestRunReadsSubfoldersOrNamesThem(t *testing.T) {
	inFolder(t, map[string]string{
		"app/top.yaml": configMap("top"), "app/sub/deep.yaml": configMap("deep"),
		"applies.yaml": scenarioWith("manifests: [app]"), "dumps.yaml": scenarioWith("dump: [app]"), "all.yaml": scenarioWith("manifests: [app/...]"),
	})
	for _, args := range [][]string{{"app"}, {"app/top.yaml", "--then", "app"}, {"--dump", "app"}, {"applies.yaml"}, {"dumps.yaml"}} {
		args = append(args, "--get", "configmaps")
		_, out, errOut := runProgram(t, "", args...)
		assert.NotContains(t, out, "deep", args)
		assert.Equal(t, 1, strings.Count(errOut, "warning: left out the manifests in app/sub"), args)

		_, out, errOut = runProgram(t, "", append(args, "-R")...)
		assert.Contains(t, out, "deep", args)
		assert.NotContains(t, errOut, "left out", args)
	}
	assert.Contains(t, mustRun(t, "", "all.yaml", "--get", "configmaps"), "deep")
	_, _, errOut := runProgram(t, "", "dumps.yaml", "--seeds", "1-2")
	assert.Contains(t, errOut, "left out the manifests in app/sub")
}

func TestRunRefuses(t *testing.T) {
	for want, args := range map[string][]string{
		"name at least one manifest": nil,
		"absent.yaml":                {webV1, "--then", "absent.yaml"},
		"no objects in":              {"-"},
		"must be wide, json or yaml": {"-o", "xml", webV1},
		"must not be negative":       {"--for", "-1s", webV1},
		"in decimal digits":          {"--seed", "0x10", webV1},
		"must not be empty":          {"--save", "", webV1},
		"cannot add -1 nodes":        {"--nodes", "-1", webV1},
		`resource type "widgets"`:    {"--get", "widgets", webV1},
	} {
		status, _, errOut := runProgram(t, "", args...)
		assert.Equal(t, 1, status, want)
		assert.Contains(t, errOut, want)
	}
}

// Separate processes have different map orders and addresses, which must not show.
func TestOneSeedGivesTheSameBytesInEveryProcess(t *testing.T) {
	const childSeed = "KUBETICK_TEST_SEED"
	if seed := os.Getenv(childSeed); seed != "" {
		for _, format := range []string{"--verbose", "--output=json"} {
			execute(t.Context(), []string{"run", "--seed", seed, format, webV1, "--then", webV2}, nil, os.Stdout, os.Stderr)
		}
		return
	}
	output := func(seed string) string {
		child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), childSeed+"="+seed)
		out, err := child.Output()
		require.NoError(t, err)
		require.Contains(t, string(out), "Rolled out revision 2")
		return string(out)
	}
	first := output("7")
	assert.Equal(t, first, output("7"))
	assert.NotEqual(t, first, output("8"))
}
