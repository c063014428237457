package kubetest_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes/fake"
	"sigs.k8s.io/yaml"

	"github.com/kubetick/kubetick/internal/testing/simtest"
	"github.com/kubetick/kubetick/kubeclient"
	"github.com/kubetick/kubetick/kubetest"
)

func TestThePageTakesItsCodeFromTests(t *testing.T) {
	var tests strings.Builder
	for _, pattern := range []string{"*_test.go", "*/*_test.go", "../examples/operator/controller/*_test.go"} {
		paths, err := filepath.Glob(pattern)
		require.NoError(t, err)
		for _, path := range paths {
			source, err := os.ReadFile(path)
			require.NoError(t, err)
			tests.WriteString(simtest.Lines(string(source)))
		}
	}
	page, err := os.ReadFile("../docs/testing.md")
	require.NoError(t, err)
	blocks := regexp.MustCompile("(?s)```go(.*?)```").FindAllStringSubmatch(string(page), -1)
	require.NotEmpty(t, blocks)
	for _, block := range blocks {
		assert.True(t, strings.Contains(tests.String(), simtest.Lines(block[1])), "in no test:%s", block[1])
	}
}

func deployment(t *testing.T) (d *appsv1.Deployment) {
	require.NoError(t, yaml.Unmarshal(web(3), &d))
	return d
}

func TestBeforeOnTheFakeClientset(t *testing.T) {
	clientset := fake.NewClientset()
	deployments := clientset.AppsV1().Deployments("default")
	d, err := deployments.Create(t.Context(), deployment(t), metav1.CreateOptions{})
	require.NoError(t, err)
	d.Status.ReadyReplicas = 3 // Nothing runs, so the test plays the cluster's part.
	_, err = deployments.UpdateStatus(t.Context(), d, metav1.UpdateOptions{})
	require.NoError(t, err)

	d, err = deployments.Get(t.Context(), "web", metav1.GetOptions{})
	require.NoError(t, err)
	assert.EqualValues(t, 3, d.Status.ReadyReplicas)
}

func TestAfterOnACluster(t *testing.T) {
	c := kubetest.New(t)
	clientset := kubeclient.Clientset(c.Cluster)
	deployments := clientset.AppsV1().Deployments("default")
	_, err := deployments.Create(t.Context(), deployment(t), metav1.CreateOptions{})
	require.NoError(t, err)
	c.Pass(time.Minute)

	d, err := deployments.Get(t.Context(), "web", metav1.GetOptions{})
	require.NoError(t, err)
	assert.EqualValues(t, 3, d.Status.ReadyReplicas)
}
