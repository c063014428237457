package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// programs returns a folder of shell scripts that stand for real programs.
func programs(t *testing.T, scripts map[string]string) string {
	folder := t.TempDir()
	for name, script := range scripts {
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte("#!/bin/sh\n"+script), 0o700))
	}
	return folder
}

func conform(t *testing.T, args ...string) (string, error) {
	var out strings.Builder
	cmd := newCommand()
	cmd.SetArgs(args)
	cmd.SetOut(&out)
	cmd.SetErr(io.Discard)
	err := cmd.ExecuteContext(t.Context())
	return out.String(), err
}

func TestCheckShowsTheFirstStepThatDiffers(t *testing.T) {
	bin, name := programs(t, map[string]string{"kubectl": ""}), filepath.Join(t.TempDir(), "empty")
	require.NoError(t, os.WriteFile(name+".case", []byte("advance 1s\nobserve\n"), 0o600))
	require.NoError(t, os.WriteFile(name+".recorded", []byte("$ advance 1s\n$ observe\npod web\n"), 0o600))
	out, err := conform(t, "check", "--bin", bin, name+".case")
	require.EqualError(t, err, "not every case passed")
	require.Equal(t, "FAIL empty: step 2 differs\n  the recording:\n    $ observe\n    pod web\n  kubetick:\n    $ observe\n    (nothing)\n0 passed, 1 failed\n", out)
}

func TestAServerThatDiesIsQuotedAndNothingIsLeft(t *testing.T) {
	bin, scratch := programs(t, map[string]string{"kubectl": "", "etcd": "exec sleep 600", "kube-apiserver": "echo unknown flag; exit 2"}), t.TempDir()
	t.Setenv("TMPDIR", scratch)
	_, err := conform(t, "random", "--bin", bin, "--seeds", "1")
	require.ErrorContains(t, err, "kube-apiserver has ended, and last said:\nunknown flag")
	left, err := os.ReadDir(scratch)
	require.NoError(t, err)
	require.Empty(t, left)
}

func TestBadArgumentsAreRefused(t *testing.T) {
	bin := programs(t, map[string]string{"kubectl": ""})
	for args, wanted := range map[string]string{
		"random --seeds 9-1":        `--seeds "9-1" must be`,
		"random --seeds 0-99999999": "of at most 10000",
		"random --seeds 1-10001":    "of at most 10000",
		"random --seeds 4294967296": "none above 4294967295",
		"random --jobs 0":           "must be at least 1",
		"record notes.txt":          "notes.txt: the name of a case ends in .case",
		"lives random --jobs 151":   "--jobs must be from 1 to 150",
		"lives check .":             ".: the name of a life ends in .yaml, and this is no folder that has one",
		"recheck":                   "run this from the root of the project",
	} {
		_, err := conform(t, append(strings.Fields(args), "--bin", bin)...)
		require.ErrorContains(t, err, wanted)
	}
}
