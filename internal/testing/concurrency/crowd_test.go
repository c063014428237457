package concurrency_test

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	applycorev1 "k8s.io/client-go/applyconfigurations/core/v1"
	"k8s.io/client-go/kubernetes"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/kubeclient"
	"github.com/kubetick/kubetick/kubeclient/operator"
)

// The counter is raised by many, and a user's loop and an operator each copy it.
const counters = `
{apiVersion: v1, kind: ConfigMap, metadata: {name: counter, labels: {role: counter}}, data: {count: "0"}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: by-loop}, data: {count: "0"}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: by-operator}, data: {count: "0"}}`

const busyManifest = "../../../testdata/saved/busy.yaml"

// A crowd is the users of one cluster, with what they have achieved.
type crowd struct {
	*kubetick.Cluster
	clientset kubernetes.Interface
	client    client.WithWatch
	handler   http.Handler
	// hooked is set if the cluster has Go functions in it, and so cannot be saved.
	hooked bool

	raised, advanced atomic.Int64
}

func newCrowd(t *testing.T, hooked bool, options ...kubetick.Option) *crowd {
	c, err := kubetick.New(append(options, kubetick.WithNodes(5))...)
	require.NoError(t, err)
	t.Cleanup(c.Close)
	require.NoError(t, c.ApplyFiles(busyManifest))
	require.NoError(t, c.ApplyYAML([]byte(counters)))
	if hooked {
		require.NoError(t, c.AddLoop("copier", copyingLoop))
		require.NoError(t, operator.Register(c, operator.Controller{Name: "operator", For: &corev1.ConfigMap{}, New: copyingOperator}))
		require.NoError(t, c.AddAdmission(readingAdmission))
	}
	require.NoError(t, c.Settle())
	w := &crowd{
		Cluster: c, hooked: hooked, clientset: kubeclient.Clientset(c), client: operator.Client(c, nil),
		handler: kubeclient.Handler(c, kubeclient.AfterWrite(c.Settle), kubeclient.WithManagedFields()),
	}
	require.NoError(t, operator.Indexer(w.client).IndexField(t.Context(), &corev1.Pod{}, "app", func(pod client.Object) []string {
		return []string{pod.GetLabels()["app"]}
	}))
	return w
}

func copyingLoop(c *kubetick.Cluster) kubetick.Loop {
	return kubetick.Loop{For: "configmaps", Reconcile: func(kubetick.Key) (time.Duration, error) {
		counter, err := kubetick.Get[corev1.ConfigMap](c, "counter")
		if err != nil {
			return 0, err
		}
		return 0, kubetick.Edit(c, "by-loop", func(m *corev1.ConfigMap) { m.Data = counter.Data })
	}}
}

func copyingOperator(env operator.Env) reconcile.Reconciler {
	return reconcile.Func(func(ctx context.Context, r reconcile.Request) (done reconcile.Result, err error) {
		var counter corev1.ConfigMap
		if r.Name != "counter" {
			return done, nil
		}
		if err := env.Client.Get(ctx, r.NamespacedName, &counter); err != nil {
			return done, err
		}
		env.Recorder.Event(&counter, corev1.EventTypeNormal, "Copied", "Copied the count")
		return done, env.Client.Update(ctx, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: r.Namespace, Name: "by-operator"}, Data: counter.Data})
	})
}

// readingAdmission calls the cluster in the middle of a write, where the lock is lent to it.
func readingAdmission(c *kubetick.Cluster) api.Admission {
	return api.Admission{Name: "reader", Kind: api.ConfigMaps, Validate: func(_, _ kubetick.Object, _ api.Options) error {
		_, err := c.List("nodes")
		return err
	}}
}

func countIn(m *corev1.ConfigMap) int {
	n, _ := strconv.Atoi(m.Data["count"])
	return n
}

func raise(m *corev1.ConfigMap) { m.Data["count"] = strconv.Itoa(countIn(m) + 1) }

// tally counts a raise that was accepted. One that lost to another is no failure.
func (w *crowd) tally(err error) error {
	if err == nil {
		w.raised.Add(1)
	} else if apierrors.IsConflict(err) {
		return nil
	}
	return err
}

// A chore is one goroutine's work for one round.
type chore func(w *crowd, ctx context.Context, round int) error

func chores() map[string]chore {
	return map[string]chore{
		"edit": func(w *crowd, _ context.Context, _ int) error {
			return w.tally(kubetick.Edit(w.Cluster, "counter", raise))
		},
		"clientset": (*crowd).useClientset, "client": (*crowd).useClient, "HTTP": (*crowd).useHandler,
		"verbs": (*crowd).useVerbs, "read": (*crowd).read, "apply": (*crowd).applyPair, "hook": (*crowd).hook,
		"advance": (*crowd).advance, "advance too": (*crowd).advance, "step": (*crowd).step,
		"fork": (*crowd).useFork, "save": (*crowd).save,
	}
}

func (w *crowd) useClientset(ctx context.Context, round int) error {
	maps := w.clientset.CoreV1().ConfigMaps("default")
	counter, err := maps.Get(ctx, "counter", metav1.GetOptions{})
	if err != nil {
		return err
	}
	raise(counter)
	_, err = maps.Update(ctx, counter, metav1.UpdateOptions{})
	_, applyErr := maps.Apply(ctx, applycorev1.ConfigMap("applied", "default").WithData(counter.Data), metav1.ApplyOptions{FieldManager: "test"})
	scale := &autoscalingv1.Scale{ObjectMeta: metav1.ObjectMeta{Name: "db"}, Spec: autoscalingv1.ScaleSpec{Replicas: int32(round % 3)}}
	_, scaleErr := w.clientset.AppsV1().StatefulSets("default").UpdateScale(ctx, "db", scale, metav1.UpdateOptions{})
	_, listErr := w.clientset.CoreV1().Events("").List(ctx, metav1.ListOptions{Limit: 20})
	return cmp.Or(w.tally(err), applyErr, scaleErr, listErr)
}

func (w *crowd) useClient(ctx context.Context, _ int) error {
	var counter corev1.ConfigMap
	if err := w.client.Get(ctx, client.ObjectKey{Namespace: "default", Name: "counter"}, &counter); err != nil {
		return err
	}
	raise(&counter)
	var pods corev1.PodList
	widgets := &unstructured.UnstructuredList{Object: map[string]any{"apiVersion": "example.com/v1", "kind": "WidgetList"}}
	err := cmp.Or(w.tally(w.client.Update(ctx, &counter)), w.client.List(ctx, &pods, client.MatchingFields{"app": "shop"}), w.client.List(ctx, widgets))
	for i := range pods.Items {
		scribble(&pods.Items[i])
	}
	return err
}

// scribble writes into a caller's own copy, which is a race if it shares any memory with the cluster.
func scribble(pod *corev1.Pod) {
	pod.Labels["scribbled"], pod.Spec.Containers[0].Image = "yes", "scribbled"
	for i := range pod.Status.Conditions {
		pod.Status.Conditions[i].Message = "scribbled"
	}
}

func (w *crowd) useHandler(ctx context.Context, round int) error {
	send := func(method, path, header, value, body string) error {
		request, reply := httptest.NewRequestWithContext(ctx, method, path, strings.NewReader(body)), httptest.NewRecorder()
		request.Header.Set(header, value)
		if w.handler.ServeHTTP(reply, request); reply.Code != http.StatusOK {
			return fmt.Errorf("%s %s: %d %s", method, path, reply.Code, reply.Body)
		}
		return nil
	}
	const widget = "/apis/example.com/v1/namespaces/default/widgets/one"
	return cmp.Or(
		send(http.MethodPatch, widget, "Content-Type", "application/merge-patch+json", fmt.Sprintf(`{"spec": {"size": %d}}`, round)),
		send(http.MethodGet, "/api/v1/pods", "Accept", "application/json;as=Table;v=v1;g=meta.k8s.io", ""),
		send(http.MethodGet, "/apis", "Accept", "application/json", ""),
		send(http.MethodGet, "/openapi/v3/apis/example.com/v1", "Accept", "application/json", ""),
	)
}

func (w *crowd) useVerbs(_ context.Context, round int) error {
	nodeVerbs := []func(string) error{w.Cordon, w.FailNodes, w.RecoverNodes, w.Uncordon}
	return cmp.Or(
		w.SetImage("deployment/shop", "app=shop:v"+strconv.Itoa(round%3)),
		w.SetLoad("deployment/shop", "cpu", kubetick.Constant(strconv.Itoa(1+round%3))),
		w.Behave(kubetick.Pods{Image: "report:*", Chance: 0.3}, kubetick.CrashAfter(time.Second)),
		nodeVerbs[round%len(nodeVerbs)]("node-2"),
	)
}

func (w *crowd) read(context.Context, int) error {
	why, whyErr := w.Why("deployment/shop")
	unfinished, unfinishedErr := w.Unfinished()
	_, tableErr := w.Table("all,events", kubetick.Wide())
	_, usageErr := w.Usage()
	_, resolveErr := w.Resolve("shop")
	_, historyErr := w.RolloutHistory("deployment/shop")
	_, _ = w.Request("shop") // No pod need be ready.
	pods, err := kubetick.List[corev1.Pod](w.Cluster)
	for _, pod := range pods {
		scribble(pod)
	}
	_ = fmt.Sprint(why, unfinished, w.Journal(), w.Warnings()) // These are formatted outside the lock.
	return cmp.Or(whyErr, unfinishedErr, tableErr, usageErr, resolveErr, historyErr, err, checkPair(w.Cluster))
}

func (w *crowd) applyPair(_ context.Context, round int) error {
	const half = "{apiVersion: v1, kind: %s, metadata: {name: %s, labels: {role: pair, round: '%d'}}}\n---\n"
	apply := func(kind string) error {
		return w.ApplyYAML(fmt.Appendf(nil, half+half, kind, "left", round, kind, "right", round))
	}
	return cmp.Or(apply("Secret"), apply("ConfigMap"))
}

// checkPair fails if a cluster shows half of an apply. It may of the ConfigMaps, whose admission lets others read meanwhile.
func checkPair(c *kubetick.Cluster) error {
	pair, err := kubetick.List[corev1.Secret](c, kubetick.Labels("role=pair"))
	if len(pair) == 1 || len(pair) == 2 && pair[0].Labels["round"] != pair[1].Labels["round"] {
		return fmt.Errorf("half of an apply shows: %v", pair)
	}
	return err
}

// hook adds and removes functions that other goroutines call.
func (w *crowd) hook(context.Context, int) error {
	defer w.Trace(func(r *journal.Record) { _, _ = w.Get("node/" + r.Actor) })()
	defer w.AfterEachStep(func(*kubetick.Step) error { return w.unlessClosed(checkPair(w.Cluster)) })()
	defer w.Clock().AfterFunc(time.Second, func() { _, _ = w.List("pods") }).Stop()
	return w.Settle()
}

func (w *crowd) advance(context.Context, int) error {
	const span = 7 * time.Second
	err := w.Advance(span)
	if err == nil {
		w.advanced.Add(int64(span))
	}
	return err
}

func (w *crowd) step(context.Context, int) error {
	did, err := w.Step()
	_ = did.String()
	return cmp.Or(err, w.RunUntil(0, func() bool { return true }))
}

func (w *crowd) useFork(context.Context, int) error {
	fork, err := w.Fork()
	if err != nil {
		return err
	}
	return useCopy(fork)
}

func (w *crowd) save(context.Context, int) error {
	var file bytes.Buffer
	if err := w.Save(&file); err != nil {
		if w.hooked && strings.Contains(err.Error(), "is a Go function") {
			return nil
		}
		return err
	}
	loaded, err := kubetick.Load(&file)
	if err != nil {
		return err
	}
	return useCopy(loaded)
}

// useCopy changes a cluster that shares memory with one that is in use.
func useCopy(c *kubetick.Cluster) error {
	defer c.Close()
	return cmp.Or(checkPair(c), kubetick.Edit(c, "counter", raise), c.RolloutRestart("deployment/shop"), c.Drain("node-1"), c.Advance(20*time.Second))
}

// unlessClosed drops an error once the cluster is closed, which each client words in its own way.
func (w *crowd) unlessClosed(err error) error {
	select {
	case <-w.Done():
		return nil
	default:
		return err
	}
}
