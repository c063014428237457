package serve_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientapi "k8s.io/client-go/tools/clientcmd/api"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/frontend/serve"
	"github.com/kubetick/kubetick/internal/testing/simtest"
)

type server struct {
	*kubetick.Cluster
	t          *testing.T
	kubeconfig string
	config     *rest.Config
	log        bytes.Buffer // Read it only after stop.
	stop       func()
}

func start(t *testing.T, kubeconfig string) (*server, error) {
	c, err := kubetick.New()
	require.NoError(t, err)
	s, ready, ended := &server{Cluster: c, t: t, kubeconfig: kubeconfig}, make(chan struct{}), make(chan error, 1)
	ctx, cancel := context.WithCancel(t.Context())
	t.Cleanup(cancel)
	go func() {
		defer close(ended)
		ended <- serve.Run(ctx, c, serve.Options{Kubeconfig: kubeconfig, Speed: 1, Paused: true, Log: &s.log, Ready: func(string) error {
			close(ready)
			return nil
		}})
	}()
	select {
	case err := <-ended:
		return nil, err
	case <-ready:
	}
	s.stop = func() {
		cancel()
		assert.NoError(t, <-ended)
	}
	t.Cleanup(s.stop)
	s.config, err = clientcmd.BuildConfigFromFlags("", kubeconfig)
	require.NoError(t, err)
	return s, nil
}

func started(t *testing.T) *server {
	s, err := start(t, filepath.Join(t.TempDir(), "kubeconfig"))
	require.NoError(t, err)
	return s
}

func (s *server) send(command, query string) (string, error) {
	arguments, err := url.ParseQuery(query)
	require.NoError(s.t, err)
	return serve.Send(s.t.Context(), s.kubeconfig, command, arguments)
}

func (s *server) do(command, query string) string {
	answer, err := s.send(command, query)
	require.NoError(s.t, err)
	return answer
}

func TestOnlyTheTokenIsLetIn(t *testing.T) {
	s := started(t)
	assert.True(t, strings.HasPrefix(s.config.Host, "https://127.0.0.1:"))
	right := s.config.BearerToken
	for _, token := range []string{"", "wrong", right[:len(right)-1], right + "A"} {
		s.config.BearerToken = token
		client := kubernetes.NewForConfigOrDie(s.config).CoreV1().RESTClient()
		for _, request := range []*rest.Request{client.Get().Resource("nodes"), client.Get().AbsPath("/version"), client.Post().AbsPath("/kubetick/v1/advance").Param("by", "1h")} {
			assert.True(t, apierrors.IsUnauthorized(request.Do(t.Context()).Error()), "token %q at %s", token, request.URL())
		}
	}
	assert.Equal(t, "2000-01-01T00:00:00Z\n", s.do("advance", "by=0s"))
	assert.NotEqual(t, right, started(t).config.BearerToken)
}

func TestKubeconfigIsPrivateAndGoesWithTheServer(t *testing.T) {
	s := started(t)
	info, err := os.Stat(s.kubeconfig)
	require.NoError(t, err)
	assert.EqualValues(t, 0o600, info.Mode())
	s.stop()
	left, err := os.ReadDir(filepath.Dir(s.kubeconfig))
	require.NoError(t, err)
	assert.Empty(t, left)
}

func TestOnlyItsOwnKubeconfigIsReplaced(t *testing.T) {
	first, folder := started(t), t.TempDir()
	merged, err := clientcmd.LoadFromFile(first.kubeconfig)
	require.NoError(t, err)
	merged.Clusters["work"] = &clientapi.Cluster{Server: "https://work.invalid"}
	require.NoError(t, clientcmd.WriteToFile(*merged, filepath.Join(folder, "merged")))
	require.NoError(t, os.WriteFile(filepath.Join(folder, "notes"), []byte("precious"), 0o600))
	require.NoError(t, os.Symlink(first.kubeconfig, filepath.Join(folder, "link")))
	require.NoError(t, os.Symlink(filepath.Join(folder, "nothing"), filepath.Join(folder, "dangling")))
	require.NoError(t, os.Mkdir(filepath.Join(folder, "folder"), 0o700))
	for _, name := range []string{"merged", "notes", "link", "dangling", "folder"} {
		path := filepath.Join(folder, name)
		before, _ := os.ReadFile(path)
		_, err := start(t, path)
		assert.ErrorContains(t, err, "is not a kubeconfig that kubetick wrote", name)
		after, _ := os.ReadFile(path)
		assert.Equal(t, before, after, name)
	}

	empty := filepath.Join(folder, "empty")
	require.NoError(t, os.WriteFile(empty, nil, 0o600))
	_, err = start(t, empty)
	require.NoError(t, err)

	require.NoError(t, os.Remove(first.kubeconfig))
	second, err := start(t, first.kubeconfig)
	require.NoError(t, err)
	first.stop()
	assert.Equal(t, "2000-01-03T00:01:00Z\n", second.do("advance", "by=2d1m"), "the first server leaves the second's file")
}

func TestAKubeconfigIsTakenOnlyOnceItsServerHasEnded(t *testing.T) {
	first := started(t)
	_, err := start(t, first.kubeconfig)
	require.ErrorContains(t, err, "belongs to a kubetick serve that still runs, at "+first.config.Host)
	first.do("advance", "by=1s")

	left, err := os.ReadFile(first.kubeconfig)
	require.NoError(t, err)
	first.stop()
	assert.Empty(t, first.log.String())
	for name, host := range map[string]string{"a closed port": first.config.Host, "another server's port": started(t).config.Host} {
		path := filepath.Join(t.TempDir(), "kubeconfig")
		require.NoError(t, os.WriteFile(path, bytes.ReplaceAll(left, []byte(first.config.Host), []byte(host)), 0o600))
		_, err = start(t, path)
		assert.NoError(t, err, name)
	}
}

func TestCommandsGoOnlyToKubetick(t *testing.T) {
	other := httptest.NewTLSServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("a request was sent") }))
	defer other.Close()
	s := started(t)
	for name, edit := range map[string]func(*clientapi.Cluster){
		"unmarked": func(c *clientapi.Cluster) { c.Server, c.Extensions = other.URL, nil },
		"no TLS":   func(c *clientapi.Cluster) { c.Server = strings.Replace(other.URL, "https", "http", 1) },
		"by name":  func(c *clientapi.Cluster) { c.Server = strings.Replace(other.URL, "127.0.0.1", "localhost", 1) },
	} {
		config, err := clientcmd.LoadFromFile(s.kubeconfig)
		require.NoError(t, err)
		edit(config.Clusters["kubetick"])
		path := filepath.Join(t.TempDir(), "kubeconfig")
		require.NoError(t, clientcmd.WriteToFile(*config, path))
		_, err = serve.Send(t.Context(), path, "pause", nil)
		assert.ErrorContains(t, err, "nothing was sent", name)
	}
	_, err := serve.Send(t.Context(), "", "pause", nil)
	assert.ErrorContains(t, err, "no server is named")
	s.stop()
	_, err = s.send("pause", "")
	assert.ErrorContains(t, err, "is kubetick serve running?")
}

func TestClock(t *testing.T) {
	s := started(t)
	assert.Equal(t, "2000-01-01T00:00:01.5Z\n", s.do("advance", "by=1.5s"))
	for query, message := range map[string]string{"by=-1s": "not a span", "by=soon": "not a span", "by=2500000h": "clock ends"} {
		_, err := s.send("advance", query)
		assert.ErrorContains(t, err, message)
	}
	for _, speed := range []string{"0", "-1", "NaN", "1e9", "fast"} {
		_, err := s.send("resume", "speed="+speed)
		assert.ErrorContains(t, err, "speed")
	}
	s.do("resume", "speed=1000000")
	require.Eventually(t, func() bool { return s.Now().YearDay() > 1 }, time.Minute, time.Millisecond)
	paused := s.do("pause", "")
	time.Sleep(150 * time.Millisecond)
	assert.Equal(t, paused, s.do("advance", "by=0s"))
}

func TestStep(t *testing.T) {
	s := started(t)
	s.do("pause", "loops=true")
	pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: "p"}, Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "c", Image: "i"}}}}
	_, err := kubernetes.NewForConfigOrDie(s.config).CoreV1().Pods("default").Create(t.Context(), pod, metav1.CreateOptions{})
	require.NoError(t, err)
	assert.Contains(t, s.do("step", ""), "assigned default/p to node-")
	answers := ""
	for range 4 {
		answers += s.do("step", "")
	}
	assert.Contains(t, answers, "Started container c")
	assert.True(t, strings.HasSuffix(answers, "Nothing is waiting to happen.\n2000-01-01T00:00:01Z\n"), answers)
}

func TestEachWarningIsPrintedOnce(t *testing.T) {
	s := started(t)
	for _, name := range []string{"a\x1b", "b"} {
		_, err := kubernetes.NewForConfigOrDie(s.config).RbacV1().Roles("default").Create(t.Context(), &rbacv1.Role{ObjectMeta: metav1.ObjectMeta{Name: name}}, metav1.CreateOptions{})
		require.NoError(t, err)
	}
	s.stop()
	assert.Equal(t, `warning: Role is stored but has no effect (first in role.rbac.authorization.k8s.io/a\x1b)`+"\n", s.log.String())
}

func TestAClientThatStopsReading(t *testing.T) {
	s := started(t)
	client := kubernetes.NewForConfigOrDie(s.config).CoreV1()
	unread, err := client.RESTClient().Get().Resource("configmaps").Param("watch", "true").Stream(context.WithoutCancel(t.Context()))
	require.NoError(t, err)
	defer unread.Close()
	// 50 MB is more than the connection's buffers hold.
	large := map[string]string{"text": strings.Repeat("x", 500_000)}
	for i := range 100 {
		_, err := kubetick.Create(s.Cluster, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: fmt.Sprint("m", i)}, Data: large})
		require.NoError(t, err)
	}
	assert.Equal(t, "2000-01-01T01:00:00Z\n", s.do("advance", "by=1h"))
	require.NoError(t, client.ConfigMaps("default").Delete(t.Context(), "m1", metav1.DeleteOptions{}))
	s.stop()
	received, _ := io.Copy(io.Discard, unread)
	assert.Less(t, received, int64(50_000_000), "the watch was cut off where it had stalled")
}

// crawl gives the cluster an instant that takes a minute, and returns once a function has started on it.
func (s *server) crawl(begin func()) (steps *atomic.Int64) {
	steps = new(atomic.Int64)
	require.NoError(s.t, s.ApplyYAML([]byte(simtest.Workload{Name: "web", Spec: "replicas: 3000"}.YAML())))
	s.AfterEachStep(func(*kubetick.Step) error {
		steps.Add(1)
		time.Sleep(20 * time.Millisecond)
		return nil
	})
	begin()
	require.Eventually(s.t, func() bool { return steps.Load() > 0 }, time.Minute, time.Millisecond)
	return steps
}

func TestPausingAndStoppingCutALongInstantShort(t *testing.T) {
	t.Parallel()
	s := started(t)
	steps := s.crawl(func() { s.do("resume", "speed=1000000") })
	assert.Equal(t, "2000-01-01T00:00:00Z\n", s.do("pause", "loops=true"))
	held := steps.Load()
	time.Sleep(100 * time.Millisecond)
	assert.Equal(t, held, steps.Load(), "the loops are held")

	assert.Equal(t, "2000-01-01T00:00:00Z\n", s.do("pause", ""))
	answered := steps.Load()
	require.Eventually(t, func() bool { return steps.Load() > answered }, time.Minute, time.Millisecond, "the loops finish the instant")
	s.stop()
	assert.Less(t, steps.Load(), int64(1000))
	assert.Empty(t, s.log.String())
}

func TestStoppingCutsAnAdvanceShort(t *testing.T) {
	t.Parallel()
	s, failed := started(t), make(chan error, 1)
	steps := s.crawl(func() {
		go func() {
			_, err := s.send("advance", "by=1h")
			failed <- err
		}()
	})
	s.stop()
	assert.Error(t, <-failed)
	assert.Less(t, steps.Load(), int64(1000))
}

func TestPausingCutsAFastClockShort(t *testing.T) {
	t.Parallel()
	s := started(t)
	var tick func()
	tick = func() {
		time.Sleep(5 * time.Millisecond)
		s.Clock().AfterFunc(time.Second, tick)
	}
	tick()
	began := s.Now()
	s.do("resume", "speed=1000000")
	require.Eventually(t, func() bool { return s.Now().After(began) }, time.Minute, time.Millisecond)
	paused := s.do("pause", "")
	assert.Less(t, s.Now().Sub(began), time.Hour, "one beat is 14 hours")
	time.Sleep(100 * time.Millisecond)
	assert.Equal(t, paused, s.do("advance", "by=0s"))
}
