package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kubetick/kubetick/conformance/internal/play"
	"github.com/kubetick/kubetick/conformance/internal/scenario"
	"github.com/kubetick/kubetick/internal/testing/effort"
)

func TestASeedGivesOneIsolatedCase(t *testing.T) {
	for seed := range effort.Seeds(100, 2000) {
		text := scenario.Generate(seed)
		require.Equal(t, text, scenario.Generate(seed))
		require.Equal(t, scenario.Name(seed), play.Isolation(text))
	}
}

func TestAHundredSeedsCoverEveryKindAndOperation(t *testing.T) {
	var all strings.Builder
	for seed := range uint64(100) {
		all.WriteString(scenario.Generate(seed))
	}
	for _, wanted := range []string{
		"kind: Deployment", "kind: ReplicaSet", "kind: ReplicationController", "kind: DaemonSet", "kind: StatefulSet", "kind: Job", "kind: CronJob",
		"type: Recreate", "type: OnDelete", "completionMode: Indexed", "ready-after: never", "pull: fail",
		"\nscale ", "{spec: {template:", "paused: true", "paused: false", "suspend: true", "rollout undo", "-stray",
		" Background\n", " Foreground\n", " Orphan\n", ":NoSchedule ", ":NoExecute ", "unschedulable: true", "\ndrain ",
	} {
		require.True(t, strings.Contains(all.String(), wanted), "no scenario has %q", wanted)
	}
}
