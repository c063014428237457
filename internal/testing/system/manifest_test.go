package system_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/testing/simtest"
)

func TestAManifestThatIsReadOnceAppliesAsItsTextDoes(t *testing.T) {
	text := []byte(simtest.Workload{Name: "web", Spec: "replicas: 2"}.YAML())
	m, err := kubetick.ParseManifest(text)
	require.NoError(t, err)
	for _, namespace := range []string{"default", "default", "kube-public", "default"} {
		result := func(apply func(*kubetick.Cluster) error) *appsv1.Deployment {
			c := simtest.New(t).In(namespace)
			require.NoError(t, apply(c))
			require.NoError(t, c.Scale("deployment/web", 5))
			require.NoError(t, apply(c))
			d, err := kubetick.Get[appsv1.Deployment](c, "web")
			require.NoError(t, err)
			return d
		}
		assert.Equal(t, result(func(c *kubetick.Cluster) error { return c.ApplyYAML(text) }), result(func(c *kubetick.Cluster) error { return c.ApplyManifest(m) }))
	}
}

func TestCreateNamespacesFor(t *testing.T) {
	m, err := kubetick.ParseManifest([]byte(`{apiVersion: v1, kind: List, items: [
  {apiVersion: v1, kind: Namespace, metadata: {name: defined}},
  {apiVersion: v1, kind: Secret, metadata: {name: s, namespace: defined}},
  {apiVersion: v1, kind: Secret, metadata: {name: s, namespace: late}},
  {apiVersion: v1, kind: Secret, metadata: {name: s, namespace: default}},
  {apiVersion: v1, kind: Namespace, metadata: {name: late, namespace: ignored}}]}`))
	require.NoError(t, err)
	c := simtest.New(t)
	created, err := c.CreateNamespacesFor(m)
	require.NoError(t, err)
	assert.Equal(t, []string{"late"}, created)
	assert.NoError(t, c.ApplyManifest(m))
}
