package system_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/testing/simtest"
)

func addDocuments(f *testing.F, path string) {
	text, err := os.ReadFile(path)
	require.NoError(f, err)
	f.Add(text)
	for document := range strings.SplitSeq(string(text), "\n---\n") {
		f.Add([]byte(document))
	}
}

// FuzzApplyYAML checks that a manifest is refused and changes nothing, or else runs.
func FuzzApplyYAML(f *testing.F) {
	addDocuments(f, "testdata/saved/busy.yaml")
	f.Fuzz(func(t *testing.T, text []byte) {
		s := simtest.New(t)
		before := s.Journal()
		if s.ApplyYAML(text) != nil {
			require.Len(t, s.Journal(), len(before))
		}
		s.Pass(60)
	})
}

// FuzzDump checks that a dump is refused, or else runs.
func FuzzDump(f *testing.F) {
	addDocuments(f, "testdata/dumps/kubelets.yaml")
	f.Fuzz(func(t *testing.T, text []byte) {
		if c, err := kubetick.New(kubetick.WithDumpYAML(text)); err == nil {
			require.NoError(t, c.Advance(time.Minute))
		}
	})
}

// FuzzNodeChanges checks that a taint or a label is refused and changes nothing, or else is stored as it was written.
func FuzzNodeChanges(f *testing.F) {
	for _, change := range []string{"a=b", "a=", "a-", "a=b-", "example.com/a=b:NoSchedule", "a:NoExecute", "a=:PreferNoSchedule", "a:NoSchedule-", "=:", "a=b=c"} {
		f.Add(change)
	}
	f.Fuzz(func(t *testing.T, change string) {
		s := simtest.New(t, kubetick.WithNodes(1))
		node := func() *corev1.Node { return simtest.Get[corev1.Node](s, "node-1") }
		before, removal := node(), strings.HasSuffix(change, "-")
		if s.Taint("node-1", change) != nil {
			require.Equal(t, before, node())
		} else if !removal {
			require.Equal(t, strings.Replace(change, "=:", ":", 1), node().Spec.Taints[0].ToString())
		}
		before = node()
		if key, value, _ := strings.Cut(strings.TrimSuffix(change, "-"), "="); s.Label("node/node-1", change) != nil {
			require.Equal(t, before, node())
		} else if removal {
			require.NotContains(t, node().Labels, key)
		} else {
			require.Subset(t, node().Labels, map[string]string{key: value})
		}
	})
}
