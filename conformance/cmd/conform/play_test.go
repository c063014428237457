package main

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kubetick/kubetick/conformance/internal/play"
)

func TestABadCaseNamesItsStep(t *testing.T) {
	for text, wanted := range map[string]string{
		"jump 3":                             "jump 3: no such step",
		"quietly kubectl":                    "quietly kubectl: the step needs at least 2 arguments",
		"nodes 1 cpu=lots":                   "nodes 1 cpu=lots: quantities must match",
		"settle":                             "settle: the step needs an isolate step before it",
		"isolate a\nscale widget/one 2":      `scale widget/one 2: the step does not know the kind "widget"`,
		"isolate a\ndelete pod Background":   "delete pod Background: the target must be written KIND/NAME",
		"advance 1s\n-- ../outside --\ntext": `the file "../outside" would lie outside the case's folder`,
	} {
		_, err := play.Simulated("kubectl", text)
		require.ErrorContains(t, err, wanted)
	}
}

func TestARefusalIsPartOfTheTranscript(t *testing.T) {
	transcript, err := play.Simulated("kubectl", "isolate a\nchoose P pod app=web 0\ndelete pod/$P Background")
	require.NoError(t, err)
	require.Equal(t, "$ isolate a\n$ choose P pod app=web 0\n$ delete pod/$P Background\n[NotFound]\n", transcript)
}
