package system_test

import (
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/yaml"

	"github.com/kubetick/kubetick"
)

func check(tb testing.TB, err error) {
	if err != nil {
		tb.Fatal(err)
	}
}

// web returns the workload of the tests at size: one container with ports, environment, requests, probes and a volume.
func web(tb testing.TB) func(name string, replicas int32) *appsv1.Deployment {
	text, err := os.ReadFile("testdata/web.yaml")
	require.NoError(tb, err)
	model := &appsv1.Deployment{}
	require.NoError(tb, yaml.UnmarshalStrict(text, model))
	return func(name string, replicas int32) *appsv1.Deployment {
		d := model.DeepCopy()
		d.Name, d.Spec.Replicas = name, ptr.To(replicas)
		d.Spec.Selector.MatchLabels["app"], d.Spec.Template.Labels["app"] = name, name
		return d
	}
}

func newCluster(tb testing.TB, nodes int) *kubetick.Cluster {
	c, err := kubetick.New(kubetick.WithNodes(nodes))
	check(tb, err)
	return c
}

// bringUp creates Deployments and runs until all are available.
func bringUp(tb testing.TB, c *kubetick.Cluster, deployment func(string, int32) *appsv1.Deployment, deployments int, replicas int32) {
	for i := range deployments {
		_, err := kubetick.Create(c, deployment(fmt.Sprint("web-", i), replicas))
		check(tb, err)
	}
	check(tb, c.Advance(time.Second))
	for i := range deployments {
		if status, err := c.RolloutStatus(fmt.Sprint("deployment/web-", i)); !status.Done {
			tb.Fatal(status, err)
		}
	}
}
