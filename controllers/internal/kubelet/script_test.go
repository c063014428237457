package kubelet

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// FuzzReadScript checks that steps add up as they do in a shell.
func FuzzReadScript(f *testing.F) {
	for _, text := range []string{"sleep 5", "echo hi && sleep 2; exit 300", "date\nexit 1; sleep 9", "while true; do sleep 1; done", "sleep 1099511627775;sleep 9", "echo a | sh"} {
		f.Add(text)
	}
	read := func(text string) (script, bool) { return readScript([]string{"/bin/sh", "-c"}, []string{text}) }
	f.Fuzz(func(t *testing.T, text string) {
		s, ok := read(text)
		_, endless := read("serve; " + text)
		require.False(t, endless)
		if !ok {
			require.Zero(t, s)
			return
		}
		require.True(t, s.sleeps >= 0 && s.exitCode >= 0 && s.exitCode < 256, s)
		cut, _ := read("exit 3; " + text)
		require.Equal(t, script{exitCode: 3}, cut)
		if later, _ := read("sleep 1; " + text); s.sleeps < 1000*time.Hour {
			require.Equal(t, script{s.sleeps + time.Second, s.exitCode}, later)
		}
	})
}
