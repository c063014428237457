package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kubetick/kubetick/conformance/internal/life"
	"github.com/kubetick/kubetick/conformance/internal/scenario"
	"github.com/kubetick/kubetick/internal/testing/effort"
)

const (
	plainPod = "# for 30s\n{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: app, image: 'app:1'}]}}\n"
	serving  = "Running Initialized Ready | app running started ready"
	servesOn = "run 1\n0.0 Pending\n1.0 " + serving + "\n"
)

func checkText(text, recorded string) error {
	l, err := life.Parse("life.yaml", text)
	if err != nil {
		return err
	}
	return l.Check(recorded)
}

func TestALifeIsHeldOnlyToFirmStates(t *testing.T) {
	deletedAt := func(second string) string {
		return "# at " + second + "s: kubectl delete pod p --wait=false\n" + plainPod
	}
	// With a margin of 2 s + t/15, 10 s is the last second at which both runs serve, and 24 s the first at which both are gone.
	const recorded = servesOn + "13.0 gone\nrun 2\n0.5 " + serving + "\n20.0 gone\nevents Scheduled\n"
	require.NoError(t, checkText(deletedAt("10"), recorded))
	require.NoError(t, checkText(deletedAt("21"), recorded))
	require.ErrorContains(t, checkText(deletedAt("7"), recorded), "  the recording: "+serving)
	require.ErrorContains(t, checkText(deletedAt("24"), recorded), "the state at 24 s differs\n  the recording: gone\n  kubetick:      "+serving)
}

func TestABadLifeOrRecordingIsExplained(t *testing.T) {
	const recorded = servesOn + "events Scheduled\n"
	for wanted, files := range map[string][2]string{
		`a line such as "# for 60s"`:                    {"kind: Pod", recorded},
		`"# at 5s: kubectl drain node-1": no such step`: {"# at 5s: kubectl drain node-1\n" + plainPod, recorded},
		"within the 30 s of the life":                   {"# at 31s: kubectl label pod p a=b\n" + plainPod, recorded},
		"must be in order":                              {"# at 9s: kubectl label pod p a=b\n# at 8s: kubectl label pod p a-\n" + plainPod, recorded},
		"at 5 s, kubectl label pod p a=!":               {"# at 5s: kubectl label pod p a=!\n" + plainPod, recorded},
		"life.yaml:2":                                   {strings.Replace(plainPod, "image:", "imago:", 1), recorded},
		"line 1 of the recording":                       {plainPod, "0.0 Pending\nevents\n"},
		"ends before its list of events":                {plainPod, servesOn},
		"agree at no second":                            {plainPod, servesOn + "run 2\n0.0 Pending\nevents\n"},
		"no Event for Evicted":                          {plainPod, servesOn + "events Evicted Scheduled\n"},
	} {
		require.ErrorContains(t, checkText(files[0], files[1]), wanted)
	}
}

func TestARecordingKeepsChangesAndTheReasonsOfEveryRun(t *testing.T) {
	var (
		run       life.Run
		recording life.Recording
	)
	run.Note(0.04, "Pending")
	recording.Add(run, []string{"Pulled", "Pulling"})
	run.Note(0.5, "Pending")
	run.Note(12.26, life.Gone)
	recording.Add(run, []string{"Killing", "Pulled"})
	require.Equal(t, "run 1\n   0.0 Pending\nrun 2\n   0.0 Pending\n  12.3 gone\nevents Pulled\n", recording.String())
}

func TestLivesCheckTakesAFolderAndNeedsNoProgram(t *testing.T) {
	folder := t.TempDir()
	for name, text := range map[string]string{
		"good.yaml": plainPod, "good.recorded": servesOn + "events Scheduled\n",
		"bad.yaml": plainPod, "bad.recorded": servesOn + "events Evicted\n",
	} {
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600))
	}
	out, err := conform(t, "lives", "check", "--bin", t.TempDir(), folder)
	require.Error(t, err)
	require.Equal(t, "FAIL bad: the states agree, but kubetick has no Event for Evicted\nok   good\n1 passed, 1 failed\n", out)

	_, err = conform(t, "lives", "inside", "--bin", t.TempDir(), folder)
	require.EqualError(t, err, "a kubelet may run only in namespaces of its own")
}

// A life that cannot be played would be found only after minutes on a real kubelet.
func TestASeedGivesOneLifeThatCanBePlayed(t *testing.T) {
	for seed := range effort.Seeds(20, 500) {
		text := scenario.GenerateLife(seed)
		require.Equal(t, text, scenario.GenerateLife(seed))
		require.EqualError(t, checkText(text, "events\n"), "the recording's runs agree at no second", text)
	}
}
