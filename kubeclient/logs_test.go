package kubeclient_test

import (
	"bufio"
	"context"
	"io"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/kubeclient"
)

func addPod(t *testing.T, c *kubetick.Cluster, metadata, spec string) {
	t.Helper()
	require.NoError(t, c.ApplyYAML([]byte("{apiVersion: v1, kind: Pod, metadata: {"+metadata+"}, spec: {"+spec+"}}")))
}

// logOf returns a log, or the message of its error.
func logOf(t *testing.T, c *kubetick.Cluster, pod string, options corev1.PodLogOptions) string {
	t.Helper()
	body, err := kubeclient.Clientset(c).CoreV1().Pods("default").GetLogs(pod, &options).Stream(t.Context())
	if err != nil {
		return err.Error()
	}
	defer body.Close()
	text, err := io.ReadAll(body)
	require.NoError(t, err)
	return string(text)
}

func TestLogOptions(t *testing.T) {
	c := newCluster(t)
	addPod(t, c, "name: p", `restartPolicy: Never,
initContainers: [{name: init, image: i, command: [echo, "hello $(WHO)"], env: [{name: WHO, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]}],
containers: [{name: a, image: i, command: [sh, -c, "echo one; sleep 60.5; echo two; sleep 60; echo three"]}, {name: b, image: i}]`)
	require.NoError(t, c.Settle())
	assert.Equal(t, `container "a" in pod "p" is waiting to start: PodInitializing`, logOf(t, c, "p", corev1.PodLogOptions{Container: "a"}))
	require.NoError(t, c.Advance(100*time.Second))
	pod, err := kubetick.Get[corev1.Pod](c, "p")
	require.NoError(t, err)
	started := pod.Status.ContainerStatuses[0].State.Running.StartedAt.UTC()
	for want, options := range map[string][]corev1.PodLogOptions{
		"one\ntwo\n": {{Container: "a"}, {Container: "a", TailLines: ptr.To[int64](1 << 62)}},
		"two\n": {
			{Container: "a", TailLines: ptr.To[int64](1)}, {Container: "a", SinceSeconds: ptr.To[int64](50)},
			{Container: "a", SinceTime: &metav1.Time{Time: started.Add(time.Minute)}},
		},
		"one\nt":    {{Container: "a", LimitBytes: ptr.To[int64](5)}, {Container: "a", LimitBytes: ptr.To[int64](5), Follow: true}},
		"hello p\n": {{Container: "init"}, {Container: "init", Follow: true}},
		"":          {{Container: "b"}, {Container: "a", TailLines: ptr.To[int64](0)}},

		started.Format("2006-01-02T15:04:05.000000000Z") + " one": {{Container: "a", Timestamps: true, LimitBytes: ptr.To[int64](34)}},

		"a container name must be specified for pod p, choose one of: [init a b]": {{}},
		"container c is not valid for pod p":                                      {{Container: "c"}},
		`previous terminated container "a" in pod "p" not found`:                  {{Container: "a", Previous: true}},

		`PodLogOptions "p" is invalid: limitBytes: Invalid value: 0: must be greater than 0`: {{LimitBytes: ptr.To[int64](0)}},
	} {
		for _, o := range options {
			assert.Equal(t, want, logOf(t, c, "p", o), o.String())
		}
	}
	require.NoError(t, c.Advance(time.Hour))
	assert.Equal(t, "one\ntwo\nthree\n", logOf(t, c, "p", corev1.PodLogOptions{Container: "a"}))
}

func TestLogsOfPodsThatDoNotRun(t *testing.T) {
	c := newCluster(t)
	addPod(t, c, "name: unplaced", "nodeSelector: {in: nowhere}, containers: [{name: a, image: i}]")
	addPod(t, c, "name: unpulled, annotations: {kubetick.io/pull: fail}", "nodeName: node-1, containers: [{name: a, image: i}]")
	require.NoError(t, c.Advance(time.Hour))
	assert.Empty(t, logOf(t, c, "unplaced", corev1.PodLogOptions{Follow: true}))
	assert.Regexp(t, `^container "a" in pod "unpulled" is waiting to start: (trying and failing to pull image|image can't be pulled)$`, logOf(t, c, "unpulled", corev1.PodLogOptions{}))
	require.NoError(t, c.FailNodes("node-1"))
	assert.Contains(t, logOf(t, c, "unpulled", corev1.PodLogOptions{}), "the kubelet of node node-1 does not answer")
}

func TestLogsSetByRulesAndAnnotations(t *testing.T) {
	c := newCluster(t)
	const spec = "initContainers: [{name: init, image: i, command: [echo, init]}], containers: [{name: a, image: i, command: [sh, -c, 'echo up; sleep 9999']}]"
	addPod(t, c, "name: p", spec)
	addPod(t, c, `name: annotated, annotations: {kubetick.io/log: "a\nb"}`, spec)
	require.NoError(t, c.Behave(kubetick.Pods{Attempts: []int{1}}, kubetick.CrashAfter(time.Second), kubetick.Log("panic")))
	require.NoError(t, c.Advance(time.Minute))
	assert.Equal(t, "up\n", logOf(t, c, "p", corev1.PodLogOptions{}))
	require.NoError(t, c.Behave(kubetick.Pods{}, kubetick.Log("later")))
	assert.Equal(t, "later\n", logOf(t, c, "p", corev1.PodLogOptions{}))
	assert.Equal(t, "panic\n", logOf(t, c, "p", corev1.PodLogOptions{Previous: true}))
	assert.Equal(t, "a\nb\n", logOf(t, c, "annotated", corev1.PodLogOptions{}))
	assert.Equal(t, "init\n", logOf(t, c, "annotated", corev1.PodLogOptions{Container: "init"}))
	assert.ErrorContains(t, c.Behave(kubetick.Pods{}, kubetick.Log("\xff")), "UTF-8")
}

func TestAKilledContainerPrintsNoMore(t *testing.T) {
	c := newCluster(t)
	addPod(t, c, "name: p, annotations: {kubetick.io/run-for: 15s}", "containers: [{name: a, image: i, command: [sh, -c, 'for i in 1 2 3; do echo $i; sleep 10; done']}]")
	require.NoError(t, c.Advance(time.Hour))
	assert.Equal(t, "1\n2\n", logOf(t, c, "p", corev1.PodLogOptions{Previous: true}))
}

func TestFollowingALog(t *testing.T) {
	for name, end := range map[string]func(*kubetick.Cluster, context.CancelFunc) (rest string){
		"it exits and restarts": func(c *kubetick.Cluster, _ context.CancelFunc) string {
			require.NoError(t, c.Advance(time.Hour))
			return "3\n"
		},
		"it is deleted": func(c *kubetick.Cluster, _ context.CancelFunc) string {
			require.NoError(t, c.Delete("pod/p"))
			require.NoError(t, c.Advance(time.Hour))
			return ""
		},
		"the cluster closes": func(c *kubetick.Cluster, _ context.CancelFunc) string { c.Close(); return "" },
		"the client leaves":  func(_ *kubetick.Cluster, cancel context.CancelFunc) string { cancel(); return "" },
	} {
		t.Run(name, func(t *testing.T) {
			c := newCluster(t)
			addPod(t, c, "name: p", "containers: [{name: a, image: i, command: [sh, -c, 'for i in 1 2 3; do echo $i; sleep 60; done']}]")
			require.NoError(t, c.Advance(10*time.Second))
			client := kubeclient.Clientset(c)
			if strings.HasPrefix(name, "it ") {
				server := httptest.NewServer(kubeclient.Handler(c))
				defer server.Close()
				client = kubernetes.NewForConfigOrDie(&rest.Config{Host: server.URL})
			}
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			body, err := client.CoreV1().Pods("default").GetLogs("p", &corev1.PodLogOptions{Follow: true}).Stream(ctx)
			require.NoError(t, err)
			defer body.Close()
			lines := bufio.NewReader(body)
			first, _ := lines.ReadString('\n')
			require.NoError(t, c.Advance(time.Minute))
			second, _ := lines.ReadString('\n')
			assert.Equal(t, "1\n2\n", first+second)
			want := end(c, cancel)
			got, err := io.ReadAll(lines)
			require.NoError(t, err)
			assert.Equal(t, want, string(got))
		})
	}
}
