package kubelet_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/clock"
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/controllers/internal/kubelet"
	"github.com/kubetick/kubetick/internal/file/dump"
	"github.com/kubetick/kubetick/internal/file/manifest"
	"github.com/kubetick/kubetick/internal/state/handle"
	"github.com/kubetick/kubetick/store"
)

func TestTheKubeletKnowsWhichKindsADumpLacked(t *testing.T) {
	documents, err := manifest.Parse("", []byte("{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {nodeName: one, containers: [{name: c, image: c}]}}"))
	require.NoError(t, err)
	d, err := dump.Read(documents)
	require.NoError(t, err)
	server := api.New(clock.New(), 1)
	require.NoError(t, d.Load(server))
	runner := controllers.NewRunner(server)
	require.NoError(t, runner.Add(kubelet.Loop))
	require.False(t, handle.Of(runner).Kubelet.DumpLacks(api.PodDisruptionBudgets), "it knows of no dump")

	handle.Of(runner).Kubelet.Inherit(d.Kinds(), func(*store.Ref, string) {})
	fork := handle.Of(runner.Fork(server.Fork(clock.New()))).Kubelet
	require.True(t, fork.DumpLacks(api.PodDisruptionBudgets))
	require.True(t, fork.DumpLacks(api.Nodes), "a stand-in does not count")
	require.False(t, fork.DumpLacks(api.Pods))
}
