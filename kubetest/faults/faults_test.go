package faults_test

import (
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/testing/effort"
	"github.com/kubetick/kubetick/internal/testing/simtest"
	"github.com/kubetick/kubetick/kubeclient"
	"github.com/kubetick/kubetick/kubetest"
	"github.com/kubetick/kubetick/kubetest/faults"
)

func TestAClientMeetsALostReply(t *testing.T) {
	c := kubetest.New(t)
	config := kubeclient.Config(c.Cluster)
	config.Wrap(c.Faults.Transport)
	configMaps := kubernetes.NewForConfigOrDie(config).CoreV1().ConfigMaps("default")
	c.Must(c.Faults.Add(faults.Rule{Type: faults.LostReply, Verb: "create", Kind: "configmap"}))

	settings := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "settings"}}
	_, err := configMaps.Create(t.Context(), settings, metav1.CreateOptions{})
	require.True(t, apierrors.IsTimeout(err))
	_, err = configMaps.Create(t.Context(), settings, metav1.CreateOptions{})
	require.True(t, apierrors.IsAlreadyExists(err))
}

func TestRulesPickTheirCalls(t *testing.T) {
	refused := errors.New("connection refused")
	for name, test := range map[string]struct {
		rule faults.Rule
		want string // For get, list, update, update of the status, and update again.
	}{
		"any write, once":  {faults.Rule{}, "ok ok InternalError ok ok"},
		"always":           {faults.Rule{Type: faults.Conflict, Kind: "no", Times: faults.Always}, "ok ok Conflict Conflict Conflict"},
		"after a skip":     {faults.Rule{Skip: 1, Times: 1}, "ok ok ok InternalError ok"},
		"a subresource":    {faults.Rule{Subresource: "status", Times: 5}, "ok ok ok InternalError ok"},
		"a read":           {faults.Rule{Verb: "list", Err: apierrors.NewUnauthorized("who")}, "ok Unauthorized ok ok ok"},
		"a connection":     {faults.Rule{Verb: "get", Name: "node-1", Err: refused}, "refused ok ok ok ok"},
		"another kind":     {faults.Rule{Kind: "pods"}, "ok ok ok ok ok"},
		"another name":     {faults.Rule{Name: "node-2"}, "ok ok ok ok ok"},
		"not for a client": {faults.Rule{Type: faults.Crash}, "ok ok ok ok ok"},
	} {
		t.Run(name, func(t *testing.T) {
			c := kubetest.New(t)
			config := kubeclient.Config(c.Cluster)
			config.Wrap(c.Faults.Transport)
			nodes, node := kubernetes.NewForConfigOrDie(config).CoreV1().Nodes(), kubetest.Get[corev1.Node](c, "node-1")
			node.ResourceVersion = ""
			c.Must(c.Faults.Add(test.rule))
			var got []string
			note := func(_ any, err error) {
				switch {
				case err == nil:
					got = append(got, "ok")
				case errors.Is(err, refused):
					got = append(got, "refused")
				default:
					got = append(got, string(apierrors.ReasonForError(err)))
				}
			}
			note(nodes.Get(t.Context(), "node-1", metav1.GetOptions{}))
			note(nodes.List(t.Context(), metav1.ListOptions{}))
			note(nodes.Update(t.Context(), node, metav1.UpdateOptions{}))
			note(nodes.UpdateStatus(t.Context(), node, metav1.UpdateOptions{}))
			note(nodes.Update(t.Context(), node, metav1.UpdateOptions{}))
			assert.Equal(t, test.want, strings.Join(got, " "))
			assert.Len(t, c.Faults.Injected(), 5-strings.Count(test.want, "ok"))

			c.Faults.Stop()
			_, err := nodes.Update(t.Context(), node, metav1.UpdateOptions{})
			assert.NoError(t, err)
		})
	}
}

func TestAnIDSurvivesBeingWritten(t *testing.T) {
	for text, want := range map[string]faults.ID{"123456": {Number: 123456}, "123456-2": {Number: 123456, Shift: -2}, "123456+10": {Number: 123456, Shift: 10}} {
		id, err := faults.ParseID(text)
		require.NoError(t, err)
		assert.Equal(t, want, id)
	}
}

func TestBadRequestsAreRefused(t *testing.T) {
	in := kubetest.New(t).Faults
	assert.ErrorContains(t, in.Add(faults.Rule{Type: faults.NodeFailure}), `Type is "node failure"`)
	assert.ErrorContains(t, in.Add(faults.Rule{Verb: "post"}), `Verb is "post"`)
	assert.ErrorContains(t, in.Add(faults.Rule{Kind: "widgets"}), "widgets")
	assert.ErrorContains(t, in.Add(faults.Rule{Skip: -1}), "negative")
	assert.ErrorContains(t, in.Add(faults.Rule{Type: faults.Crash, Err: errors.New("x")}), "takes no Err")
	assert.ErrorContains(t, in.Start(faults.Random{Types: []faults.Type{"flood"}}), `"flood"`)
	assert.ErrorContains(t, in.Start(faults.Random{Each: -1}), "-1")
	for _, text := range []string{"", "x", "12-", "12+0", "12-1x"} {
		_, err := faults.ParseID(text)
		assert.Error(t, err, text)
	}
	require.NoError(t, in.Start(faults.Random{}))
	assert.ErrorContains(t, in.Start(faults.Random{}), "already")
}

// troubled runs a Deployment and a loop of a user's for a day, under one type of fault.
func troubled(t *testing.T, seed uint64, only faults.Type) *kubetest.Cluster {
	c := kubetest.New(t)
	t.Cleanup(c.Close) // Before it can report: there are hundreds.
	c.Must(c.Faults.Start(faults.Random{Seed: seed, Types: []faults.Type{only}, Each: 1}))
	c.Must(c.AddLoop("mine", func(own *kubetick.Cluster) kubetick.Loop {
		return kubetick.Loop{For: "pods", Reconcile: func(key kubetick.Key) (time.Duration, error) {
			_ = own.Label("pod/"+key.Name, "seen=yes") // The pod may be gone.
			return 0, nil
		}}
	}))
	c.Must(c.ApplyYAML([]byte(simtest.Workload{Name: "web", Spec: "replicas: 3"}.YAML())))
	c.Pass(24 * time.Hour)
	return c
}

func TestClusterFaultsTakeEffectAndEnd(t *testing.T) {
	calm, seen := troubled(t, 1, faults.APIError).Timeline(), map[string]int{}
	for seed := range effort.Seeds(10, 40) {
		for _, only := range []faults.Type{faults.PodFailure, faults.NodeFailure, faults.Reorder} {
			c := troubled(t, seed, only)
			require.Equal(t, 3, c.ReadyPods("app=web"))
			require.NotContains(t, c.Report(), "stuck")
			require.Equal(t, c.Timeline(), troubled(t, seed, only).Timeline())
			injected, restarts := c.Faults.Injected(), int32(0)
			if require.LessOrEqual(t, len(injected), 1); len(injected) == 0 {
				continue
			}
			for _, pod := range kubetest.List[corev1.Pod](c) {
				restarts += pod.Status.ContainerStatuses[0].RestartCount
			}
			switch f := injected[0]; {
			case strings.HasSuffix(f.What, "killed"):
				seen["killed"]++
				assert.EqualValues(t, 1, restarts, f)
			case strings.HasSuffix(f.What, "deleted"):
				seen["deleted"]++
				assert.Equal(t, 4, strings.Count(c.Timeline("replicasets"), "Created pod"))
			case f.For > time.Minute:
				seen["silent"]++
				assert.Contains(t, c.Timeline("nodes"), "NodeNotReady")
			case f.Type == faults.Reorder && c.Timeline() != calm:
				seen["reordered"]++
			}
		}
	}
	assert.Len(t, seen, 4, seen)
}

func TestAClientObeysRetryAfter(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, began := kubetest.New(t), time.Now()
		config := kubeclient.Config(c.Cluster)
		config.Wrap(c.Faults.Transport)
		c.Must(c.Faults.Add(faults.Rule{Verb: "get", Times: 2, Err: apierrors.NewTooManyRequests("busy", 3)}))
		_, err := kubernetes.NewForConfigOrDie(config).CoreV1().Nodes().Get(t.Context(), "node-1", metav1.GetOptions{})
		require.NoError(t, err)
		assert.Equal(t, 6*time.Second, time.Since(began))
	})
}

func TestRulesThatNeverStruckAreReported(t *testing.T) {
	c := kubetest.New(t)
	config := kubeclient.Config(c.Cluster)
	config.Wrap(c.Faults.Transport)
	nodes := kubernetes.NewForConfigOrDie(config).CoreV1().Nodes()
	c.Must(c.Faults.Add(faults.Rule{Verb: "list"}))
	c.Must(c.Faults.Add(faults.Rule{Verb: "list", Kind: "nodes"}))
	c.Must(c.Faults.Add(faults.Rule{Type: faults.Conflict, Kind: "node", Subresource: "status", Name: "a", Skip: 2}))
	_, err := nodes.List(t.Context(), metav1.ListOptions{})
	require.Error(t, err)
	c.Faults.Stop()
	assert.Len(t, c.Faults.Unmet(), 2)
	assert.Contains(t, c.Report(), "never struck:\n  API error for list of nodes\n  conflict for any write of node/status named a, after skipping 2")
}
