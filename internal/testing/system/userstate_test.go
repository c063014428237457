package system_test

import (
	"bytes"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/testing/simtest"
)

// counter labels each node, once a minute and for each change to a Secret, with how often it has done so.
func counter(c *kubetick.Cluster) kubetick.Loop {
	state := &struct{ Visits map[string]int }{map[string]int{"from the factory": 1}}
	return kubetick.Loop{
		For: "nodes", State: state,
		Watches: map[string]func(_, _ kubetick.Object) []kubetick.Key{
			"nodes": func(old, node kubetick.Object) []kubetick.Key {
				return map[bool][]kubetick.Key{true: {{Name: node.GetName()}}}[old == nil]
			},
			"secrets": func(_, _ kubetick.Object) []kubetick.Key { return []kubetick.Key{{Name: "node-1"}} },
		},
		Reconcile: func(key kubetick.Key) (time.Duration, error) {
			delete(state.Visits, "from the factory")
			state.Visits[key.Name]++
			return time.Minute, c.Label("node/"+key.Name, fmt.Sprintf("visits=%d-of-%d", state.Visits[key.Name], len(state.Visits)))
		},
	}
}

func TestALoopsStateForksAndSaves(t *testing.T) {
	parent := simtest.New(t, kubetick.WithLoop("counter", counter))
	parent.Pass(330)
	require.NoError(t, parent.ApplyYAML([]byte("{apiVersion: v1, kind: Secret, metadata: {name: unseen}}")))
	file := savedBytes(t, parent.Cluster)
	_, err := kubetick.Load(bytes.NewReader(file))
	require.ErrorContains(t, err, `it has the loop "counter", which is a Go function: pass its factory to Load with WithLoop`)
	loaded, err := kubetick.Load(bytes.NewReader(file), kubetick.WithLoop("counter", counter))
	require.NoError(t, err)

	for _, s := range []*simtest.Sim{fork(t, parent), simtest.Wrap(t, loaded), parent} {
		s.Pass(30)
		assert.Equal(t, "8-of-3", simtest.Get[corev1.Node](s, "node-1").Labels["visits"])
		assert.Equal(t, "7-of-3", simtest.Get[corev1.Node](s, "node-2").Labels["visits"])
	}
	assert.Equal(t, everything(t, parent.Cluster), everything(t, loaded))
}

func TestWhatAFactoryWritesOnLoadingIsReconciled(t *testing.T) {
	grower := kubetick.WithLoop("grower", func(c *kubetick.Cluster) kubetick.Loop {
		_ = c.Scale("deploy/web", 3) // It is not there the first time.
		return kubetick.Loop{For: "secrets", State: new(struct{}), Reconcile: func(kubetick.Key) (time.Duration, error) { return 0, nil }}
	})
	parent := simtest.New(t, grower)
	parent.Load(workload{Name: "web", Spec: "replicas: 1"}.YAML())
	parent.Pass(5)
	c, err := kubetick.Load(bytes.NewReader(savedBytes(t, parent.Cluster)), grower)
	require.NoError(t, err)
	loaded := simtest.Wrap(t, c)
	loaded.Pass(5)
	assert.Len(t, loaded.Pods(""), 3)
}

type visit struct {
	time.Time
	Count int
}

func TestAStateThatJSONWouldLoseIsRefused(t *testing.T) {
	for want, state := range map[string]any{
		"it is int, and must be a pointer":  7,
		"its field visits is not exported":  &struct{ visits int }{1},
		"cannot bring back a func()":        &struct{ Next []func() }{},
		"cannot bring back a interface {}":  &map[string]any{},
		"must be strings or integers, such": &map[kubetick.Key]time.Time{},
		"its field Visits has the tag": &struct {
			Visits int `json:"-"`
		}{},
		"it embeds time.Time": &[]*visit{},
	} {
		assert.ErrorContains(t, simtest.New(t).AddLoop("mine", func(c *kubetick.Cluster) kubetick.Loop {
			loop := counter(c)
			loop.State = state
			return loop
		}), want)
	}
}
