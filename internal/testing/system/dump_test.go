package system_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/clock"
	"github.com/kubetick/kubetick/internal/file/manifest"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/internal/testing/effort"
	"github.com/kubetick/kubetick/internal/testing/simtest"
)

// The healthy and rolling dumps are of a real control plane: "get all -A", and every kind but Secrets and its own housekeeping.
const (
	healthyAll        = "testdata/dumps/healthy-all.yaml"
	healthyEverything = "testdata/dumps/healthy-everything.json"
	rollingAll        = "testdata/dumps/rolling-all.yaml"
	rollingEverything = "testdata/dumps/rolling-everything.json"
	realKubelets      = "testdata/dumps/kubelets.yaml"
)

func fromDump(t *testing.T, namespace string, options ...kubetick.Option) *simtest.Sim {
	t.Helper()
	return simtest.Wrap(t, simtest.New(t, options...).In(namespace))
}

// dumpItems returns the objects of a dump as JSON, without some kinds.
func dumpItems(t *testing.T, path string, without ...string) (items []string) {
	t.Helper()
	read, err := manifest.Read(nil, path)
	require.NoError(t, err)
	for _, doc := range read.Documents() {
		if !slices.Contains(without, doc.GVK.Kind) {
			items = append(items, string(doc.JSON))
		}
	}
	return items
}

func dumpOf(items ...string) kubetick.Option {
	return kubetick.WithDumpYAML([]byte(`{"apiVersion": "v1", "kind": "List", "items": [` + strings.Join(items, ",\n") + "]}"))
}

// lasting says what must not change of an object of a healthy dump, or is empty for one that may come and go.
func lasting(obj kubetick.Object) string {
	if strings.HasPrefix(obj.GetName(), "report-") { // A CronJob's.
		return ""
	}
	var state any
	switch o := obj.(type) {
	case *corev1.Pod:
		since, _ := pods.ReadySince(o)
		words := fmt.Sprintln(o.Spec.NodeName, o.Status.PodIP, o.Status.Phase, since.Unix())
		for _, c := range slices.Concat(o.Status.InitContainerStatuses, o.Status.ContainerStatuses) {
			words += fmt.Sprintln(c.RestartCount, c.Ready, c.ContainerID, c.State.Running != nil)
		}
		state = words
	case *appsv1.Deployment:
		state = fmt.Sprint(o.Generation, *o.Spec.Replicas, o.Status.AvailableReplicas, o.Annotations["deployment.kubernetes.io/revision"])
	case *appsv1.StatefulSet:
		state = o.Status
	case *appsv1.DaemonSet:
		state = fmt.Sprint(o.Status.DesiredNumberScheduled, o.Status.UpdatedNumberScheduled)
	case *batchv1.Job:
		state = o.Status
	case *corev1.Service:
		state = fmt.Sprint(o.Spec.ClusterIP, len(o.Spec.Ports) > 0 && o.Spec.Ports[0].NodePort > 0)
	case *corev1.PersistentVolumeClaim:
		state = fmt.Sprint(o.Spec.VolumeName, o.Status.Phase)
	}
	text, _ := json.Marshal([]any{obj.GetName(), obj.GetUID(), obj.GetOwnerReferences(), obj.GetDeletionTimestamp(), state})
	return string(text)
}

const lastingKinds = "pods,deployments,replicasets,statefulsets,daemonsets,controllerrevisions,jobs,services,pvc,pv,nodes"

func lastingOf(s *simtest.Sim) (lines []string) {
	for _, obj := range s.All(lastingKinds) {
		if line := lasting(obj); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

// requireStill checks that the cluster has a dump's objects as the dump has them, and that a day changes none.
func requireStill(t *testing.T, items ...string) *simtest.Sim {
	t.Helper()
	s := simtest.New(t, dumpOf(items...))
	before := lastingOf(s)
	for _, item := range items {
		for _, kind := range []*api.Kind{api.Pods, api.Deployments, api.ReplicaSets, api.StatefulSets, api.DaemonSets, api.Jobs, api.Services, api.PersistentVolumeClaims} {
			if obj, err := kind.Decode([]byte(item), api.Options{FieldValidation: "Ignore"}); err == nil {
				if d, ok := obj.(*appsv1.Deployment); ok && d.Spec.Replicas == nil || lasting(obj) == "" {
					continue
				}
				require.Contains(t, before, lasting(obj))
			}
		}
	}
	for _, record := range s.Journal() {
		require.NotContains(t, []string{"NewRevision", "ReusedRevision", "ScalingReplicaSet", "SuccessfulCreate", "SuccessfulDelete", "Started"}, record.Reason().Name, record.String())
	}
	require.NoError(t, s.Advance(24*time.Hour))
	require.Equal(t, before, lastingOf(s))
	return s
}

func TestAHealthyDumpStaysAsItIs(t *testing.T) {
	for _, path := range []string{healthyAll, healthyEverything, realKubelets} {
		t.Run(path, func(t *testing.T) { requireStill(t, dumpItems(t, path)...) })
	}
	for _, kind := range []string{"ReplicaSet", "Deployment", "PersistentVolume", "PersistentVolumeClaim", "Node", "Namespace", "StorageClass"} {
		t.Run("without "+kind, func(t *testing.T) { requireStill(t, dumpItems(t, healthyEverything, kind, "CronJob")...) })
	}
}

func TestOrderAndRepeatsInADumpDoNotMatter(t *testing.T) {
	items := dumpItems(t, healthyEverything)
	want := simtest.New(t, dumpOf(items...))
	slices.Reverse(items)
	got := simtest.New(t, dumpOf(items...), kubetick.WithDump(healthyEverything))
	for _, s := range []*simtest.Sim{want, got} {
		s.Do(s.In("shop").RolloutRestart("deployment/web"))
		s.Pass(120)
	}
	require.Equal(t, want.All(lastingKinds), got.All(lastingKinds))
}

func TestTheLaterVersionOfAnObjectWins(t *testing.T) {
	version := func(n int) string {
		return fmt.Sprintf(`{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "a", "resourceVersion": "%d"}, "data": {"n": "%[1]d"}}`, n)
	}
	s := simtest.New(t, dumpOf(version(9), version(10), version(8)))
	require.Equal(t, "10", simtest.Get[corev1.ConfigMap](s, "a").Data["n"])
}

func imagesOf(s *simtest.Sim, app string) (images []string) {
	for _, pod := range s.Pods("app=" + app) {
		if pods.Ready(pod) {
			images = append(images, pod.Spec.Containers[0].Image)
		} else {
			images = append(images, "unready")
		}
	}
	return images
}

var shopWorkloads = []struct {
	target, app string
	pods        int
}{{"deployment/web", "web", 3}, {"statefulset/db", "db", 2}, {"daemonset/agent", "agent", 3}}

func TestADumpTakenMidRolloutFinishesIt(t *testing.T) {
	for _, items := range [][]string{dumpItems(t, rollingAll), dumpItems(t, rollingEverything), dumpItems(t, rollingAll, "ReplicaSet")} {
		s := fromDump(t, "shop", dumpOf(items...))
		for _, w := range shopWorkloads {
			require.NotEqual(t, slices.Repeat([]string{w.app + ":3"}, w.pods), imagesOf(s, w.app))
		}
		updated := slices.DeleteFunc(s.Pods("app in (web,db,agent)"), func(pod *corev1.Pod) bool { return !strings.HasSuffix(pod.Spec.Containers[0].Image, ":3") })
		require.NotEmpty(t, updated)
		s.Pass(60)
		for _, w := range shopWorkloads {
			require.NoError(t, s.AwaitRollout(w.target, time.Second))
			require.Equal(t, slices.Repeat([]string{w.app + ":3"}, w.pods), imagesOf(s, w.app))
		}
		for _, pod := range updated {
			require.Equal(t, pod.UID, simtest.Get[corev1.Pod](s, pod.Name).UID)
		}
	}
}

func TestADumpTakesANewImageAndGoesBack(t *testing.T) {
	for _, path := range []string{healthyAll, healthyEverything} {
		s := fromDump(t, "shop", kubetick.WithDump(path))
		for _, w := range shopWorkloads {
			before := s.Pods("app=" + w.app)[0].Labels
			s.Do(s.SetImage(w.target, w.app+"="+w.app+":9"))
			s.Pass(60)
			require.Equal(t, slices.Repeat([]string{w.app + ":9"}, w.pods), imagesOf(s, w.app))
			s.Do(s.RolloutUndo(w.target, 0))
			s.Pass(60)
			require.Equal(t, slices.Repeat([]string{w.app + ":2"}, w.pods), imagesOf(s, w.app))
			for _, hash := range []string{"pod-template-hash", "controller-revision-hash"} {
				require.Equal(t, before[hash], s.Pods("app=" + w.app)[0].Labels[hash])
			}
		}
	}
}

func TestUndoReachesARevisionOfTheRealCluster(t *testing.T) {
	s := fromDump(t, "shop", kubetick.WithDump(healthyEverything))
	holders := len(s.All("replicasets,controllerrevisions"))
	for _, w := range shopWorkloads {
		s.Do(s.RolloutUndo(w.target, 1))
		s.Pass(60)
		require.Equal(t, slices.Repeat([]string{w.app + ":1"}, w.pods), imagesOf(s, w.app))
	}
	require.Len(t, s.All("replicasets,controllerrevisions"), holders)
}

func TestADumpsPodsMoveOffADrainedNodeAndAFailedZone(t *testing.T) {
	for path, zone := range map[string]string{healthyAll: "node-2", healthyEverything: "topology.kubernetes.io/zone=b"} {
		s := fromDump(t, "shop", kubetick.WithDump(path))
		s.Do(s.Drain("node-1"))
		require.NoError(t, s.AwaitDrain("node-1", time.Minute))
		s.Do(s.FailNodes(zone))
		s.Pass(600)
		ready := slices.DeleteFunc(s.Pods("app=web"), func(pod *corev1.Pod) bool { return !pods.Ready(pod) })
		require.Len(t, ready, 3)
		for _, pod := range ready {
			require.Equal(t, "node-3", pod.Spec.NodeName)
		}
	}
}

func TestACronJobGoesOnFromItsLastRun(t *testing.T) {
	s := fromDump(t, "shop", kubetick.WithDump(healthyAll))
	last, jobs := simtest.Get[batchv1.CronJob](s, "report").Status.LastScheduleTime, len(s.All("jobs"))
	require.NoError(t, s.Advance(last.Add(59*time.Second).Sub(s.Now())))
	require.Len(t, s.All("jobs"), jobs)
	s.Pass(1)
	require.Len(t, s.All("jobs"), jobs+1)
}

func TestAnImportedAutoscalerWaitsForALoad(t *testing.T) {
	s := fromDump(t, "prod", kubetick.WithDump(realKubelets))
	s.Do(s.Scale("deployment/api", 4))
	s.Pass(7200)
	require.Equal(t, slices.Repeat([]string{"api:1"}, 4), imagesOf(s, "api"))
	for _, pod := range s.Pods("app=api") {
		require.Contains(t, []int32{0, 3}, pod.Status.ContainerStatuses[0].RestartCount, "the command was seen to outlast its sleep")
	}
	s.Do(s.SetLoad("deployment/api", "cpu", kubetick.Constant("200m")))
	s.Pass(200)
	require.Len(t, s.Pods("app=api"), 4)
	s.Pass(200)
	require.Len(t, s.Pods("app=api"), 2)
}

func TestADumpSetsTheClockAndTheNodes(t *testing.T) {
	text, err := os.ReadFile(realKubelets)
	require.NoError(t, err)
	stopping := `{"apiVersion": "v1", "kind": "Pod", "spec": {"nodeName": "worker", "containers": [{"name": "c", "image": "c"}]},
		"metadata": {"name": "stopping", "deletionTimestamp": "2025-06-10T12:59:00Z", "deletionGracePeriodSeconds": 3600}}`
	s := simtest.New(t, kubetick.WithDumpFrom(strings.NewReader(string(text)), "-"), dumpOf(stopping), kubetick.WithNodes(1))
	require.Equal(t, time.Date(2025, 6, 10, 12, 0, 0, 0, time.UTC), s.Now())
	require.Len(t, s.All("nodes"), 3)
	require.EqualValues(t, "node-control", simtest.Get[corev1.Node](s, "control").UID)

	_, err = kubetick.New(kubetick.WithDump(realKubelets), kubetick.WithClock(clock.New()))
	require.EqualError(t, err, "the clock is at 2000-01-01T00:00:00Z, before the dump's time of 2025-06-10T12:00:00Z")
}

func TestWarningsNameWhatWasMadeUpOrLeftOut(t *testing.T) {
	require.Equal(t, []string{
		"IPv6 is not simulated, so these Services have only an IPv4 address: prod/api",
		"left out of the dump, as Kubernetes 1.34 does not serve them: policy/v1beta1 PodSecurityPolicy",
		"left out of the dump, as history or live readings: ComponentStatus, NodeMetrics",
		"made up a stand-in for each CustomResourceDefinition that the dump lacks: databases.db.example.com",
		"made up a stand-in for each Namespace that the dump lacks: prod",
		"made up a stand-in for each Node that the dump lacks (their sizes, labels, taints and zones are guesses, so add nodes to the dump): control",
		"made up a stand-in for each ReplicaSet that the dump lacks (earlier history is unknown): prod/api-7c9d8f6b5",
		"owners that are not in the dump count as present, and replace nothing: Database prod/orders",
		"unknown fields of Pod in the dump are ignored: spec.fieldOfTomorrow",
	}, simtest.New(t, kubetick.WithDump(realKubelets)).Warnings())
	require.Subset(t, simtest.New(t, kubetick.WithDump(healthyAll)).Warnings(), []string{
		"made up a stand-in for each ConfigMap that the dump lacks: shop/settings",
		"made up a stand-in for each PersistentVolumeClaim that the dump lacks: shop/data-db-0, shop/data-db-1",
		"made up a stand-in for each PriorityClass that the dump lacks: important",
		"made up a stand-in for each Secret that the dump lacks: shop/login",
		"made up a stand-in for each ServiceAccount that the dump lacks: shop/web",
	})
}

func TestAnImportedOwnerStillTakesItsDependentsAlong(t *testing.T) {
	s := fromDump(t, "prod", kubetick.WithDump(realKubelets))
	require.NotNil(t, simtest.Get[corev1.ConfigMap](s, "users"))
	s.Do(s.Delete("database/users"))
	_, err := s.Get("configmap/users")
	require.ErrorContains(t, err, "not found")
}

func TestCausesLeadBackToTheDump(t *testing.T) {
	s := simtest.New(t, kubetick.WithDump(rollingEverything))
	s.Pass(30)
	scalings := 0
	for _, record := range s.Journal() {
		if record.Reason().Name != "ScalingReplicaSet" {
			continue
		}
		for scalings++; record.Cause != nil; {
			record = record.Cause
		}
		require.Regexp(t, `^Loaded \S+ from the dump \(it is at `+rollingEverything+`:\d+\)$`, record.String())
	}
	require.Positive(t, scalings)
}

func TestAddressesAndUIDsOfADumpAreNotGivenAgain(t *testing.T) {
	service := func(name string) string {
		return "{apiVersion: v1, kind: Service, metadata: {name: " + name + "}, spec: {type: NodePort, ports: [{port: 80}]}}"
	}
	first := simtest.New(t) // Its dump holds just what a cluster of the same seed would give next.
	first.Load(service("a"), service("b"), simtest.Workload{Kind: "Deployment", Name: "web", Spec: "replicas: 30"}.YAML())
	first.Pass(5)
	var items []string
	for _, obj := range first.All("namespaces,nodes,services,deployments,replicasets,pods") {
		text, err := json.Marshal(obj)
		require.NoError(t, err)
		items = append(items, string(text))
	}
	s := requireStill(t, items...)
	s.Load(service("c"), service("d"))
	s.Do(s.Scale("deployment/web", 60))
	s.Pass(5)
	given := map[any]bool{}
	for _, obj := range s.All("services,pods") {
		values := []any{obj.GetUID()}
		if pod, ok := obj.(*corev1.Pod); ok {
			values = append(values, pod.Status.PodIP)
		} else if spec := obj.(*corev1.Service).Spec; obj.GetName() != "kubernetes" {
			values = append(values, spec.ClusterIP, spec.Ports[0].NodePort)
		}
		for _, value := range values {
			require.False(t, given[value], value)
			given[value] = true
		}
	}
}

func TestNewPodsAvoidTheAddressesOfADump(t *testing.T) {
	text, err := os.ReadFile(realKubelets)
	require.NoError(t, err)
	nextAddress := func(dump string) string {
		s := fromDump(t, "prod", kubetick.WithDumpYAML([]byte(dump)))
		s.Load(simtest.Workload{Kind: "Pod", Name: "new"}.YAML())
		s.Pass(5)
		address := simtest.Get[corev1.Pod](s, "new").Status.PodIP
		require.NotEmpty(t, address)
		return address
	}
	due := nextAddress(string(text))
	require.NotEqual(t, due, nextAddress(strings.Replace(string(text), "10.128.0.41", due, 1)))
}

func TestAServiceOutsideTheRangesCanBeEdited(t *testing.T) {
	s := fromDump(t, "prod", kubetick.WithDump(realKubelets))
	s.Do(s.Label("service/api", "edited=yes"))
	require.Equal(t, "172.20.4.9", simtest.Get[corev1.Service](s, "api").Spec.ClusterIP)
}

// failingDump has a ReplicaSet of one pod, whose container has a status.
func failingDump(container, status string) kubetick.Option {
	spec := `"containers": [{"name": "c", "image": "web:1"` + container + `}]`
	return dumpOf(
		`{"apiVersion": "apps/v1", "kind": "ReplicaSet", "metadata": {"name": "web", "uid": "set", "creationTimestamp": "2025-01-02T00:00:00Z"},
			"spec": {"selector": {"matchLabels": {"app": "web"}}, "template": {"metadata": {"labels": {"app": "web"}}, "spec": {`+spec+`}}}}`,
		`{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "web-a", "uid": "pod", "labels": {"app": "web"},
			"ownerReferences": [{"apiVersion": "apps/v1", "kind": "ReplicaSet", "name": "web", "uid": "set", "controller": true}]},
			"spec": {"nodeName": "n", `+spec+`}, "status": {"startTime": "2025-01-01T00:00:00Z", "containerStatuses": [{"name": "c", `+status+`}]}}`)
}

func TestWhatFailsInADumpKeepsFailing(t *testing.T) {
	for reason, dump := range map[string]kubetick.Option{
		"ImagePullBackOff": failingDump("", `"state": {"waiting": {"reason": "ImagePullBackOff"}}`),
		"CrashLoopBackOff": failingDump("", `"restartCount": 40, "state": {"waiting": {"reason": "CrashLoopBackOff"}},
			"lastState": {"terminated": {"exitCode": 2, "startedAt": "2025-01-01T23:59:00Z", "finishedAt": "2025-01-01T23:59:02Z"}}`),
		"Running": failingDump("", `"state": {"running": {"startedAt": "2025-01-01T00:00:00Z"}}`),
		"CreateContainerConfigError": failingDump(`, "envFrom": [{"secretRef": {"name": "lost"}}]`,
			`"state": {"waiting": {"reason": "CreateContainerConfigError", "message": "secret \"lost\" not found"}}`),
	} {
		t.Run(reason, func(t *testing.T) {
			s := simtest.New(t, dump)
			s.Do(s.Scale("replicaset/web", 2))
			s.Pass(200)
			require.Equal(t, []string{"unready", "unready"}, imagesOf(s, "web"))
			table, err := s.Table("pods")
			require.NoError(t, err)
			require.Equal(t, 2, strings.Count(table, reason), table)
			require.Contains(t, []int32{0, 40}, simtest.Get[corev1.Pod](s, "web-a").Status.ContainerStatuses[0].RestartCount, "its back-off is 5 minutes")
		})
	}
}

func TestHowLongARunningContainerOfADumpLasts(t *testing.T) {
	running := func(name, owner, policy, command string) string {
		return `{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "` + name + `", "uid": "` + name + `", "creationTimestamp": "2025-01-01T00:05:00Z",
			"ownerReferences": [{"apiVersion": "batch/v1", "kind": "` + owner + `", "name": "o", "uid": "of-` + name + `", "controller": true}]},
			"spec": {"nodeName": "n", "restartPolicy": "` + policy + `", "containers": [{"name": "c", "image": "c", "command": ["sh", "-c", "` + command + `"]}]},
			"status": {"phase": "Running", "containerStatuses": [{"name": "c", "ready": true, "state": {"running": {"startedAt": "2025-01-01T00:00:00Z"}}}]}}`
	}
	s := simtest.New(t, dumpOf(running("a", "Job", "Never", "work"), running("b", "Job", "Never", "sleep 400"),
		running("c", "Other", "Never", "serve"), running("d", "Other", "Always", "sleep 3600")))
	for _, step := range []struct{ seconds, finished int }{{0, 0}, {1, 1}, {98, 1}, {1, 2}, {86400, 2}} {
		s.Pass(step.seconds)
		for i, pod := range s.Pods("") {
			require.Equal(t, i < step.finished, pods.Finished(pod), pod.Name)
			require.Zero(t, pod.Status.ContainerStatuses[0].RestartCount)
		}
	}
}

func TestWhatADumpShowedOutlastsAForkAndASave(t *testing.T) {
	s := fromDump(t, "prod", kubetick.WithDump(realKubelets, healthyEverything))
	var file bytes.Buffer
	require.NoError(t, s.Save(&file))
	loaded, err := kubetick.Load(&file)
	require.NoError(t, err)
	fork, err := s.Fork()
	require.NoError(t, err)
	var futures [][]string
	for _, c := range []*simtest.Sim{s, simtest.Wrap(t, loaded), simtest.Wrap(t, fork)} {
		c.Do(c.Scale("deployment/api", 5))
		c.Do(c.Label("pod/orders-1", "looked=again"))
		c.Pass(7200)
		futures = append(futures, lastingOf(c))
	}
	require.Equal(t, futures[0], futures[1])
	require.Equal(t, futures[0], futures[2])
}

func TestAnUnreachableNodeStaysDown(t *testing.T) {
	s := simtest.New(t, dumpOf(`{"apiVersion": "v1", "kind": "Node", "metadata": {"name": "n"}, "status": {"conditions": [{"type": "Ready", "status": "Unknown"}]}}`))
	s.Pass(600)
	require.Equal(t, corev1.ConditionUnknown, simtest.Get[corev1.Node](s, "n").Status.Conditions[0].Status)
	s.Do(s.RecoverNodes("n"))
	require.Equal(t, corev1.ConditionTrue, simtest.Get[corev1.Node](s, "n").Status.Conditions[0].Status)
}

func TestABadDumpIsRefusedByLineObjectAndField(t *testing.T) {
	const pod = "apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec:\n"
	const service = "---\napiVersion: v1\nkind: Service\nspec:\n  ports: [{port: 80}]\n  clusterIP: 10.0.0.7\nmetadata: "
	for text, want := range map[string]string{
		"":                         "no objects in the dump",
		pod + "  priority: high\n": `stdin:5: Pod "a": spec.priority: expected an integer`,
		pod + "  containers:\n  - name: c\n    image: c\n    livenessProbe: {periodSeconds: -1, exec: {command: [x]}}\n":            `stdin:8: Pod "a" is invalid: spec.containers[0].livenessProbe.periodSeconds`,
		service + "{name: a}\n" + service + "{name: b}\n":                                                                           `stdin:13: Service "b" is invalid: spec.clusterIP: Invalid value: "10.0.0.7": is already allocated to Service default/a`,
		"{apiVersion: v1, kind: Node, metadata: {name: a, uid: u}}\n---\n{apiVersion: v1, kind: Node, metadata: {name: b, uid: u}}": `stdin:3: Node "b" is invalid: metadata.uid: Invalid value: "u": is also that of node/a`,
		"{apiVersion: v1, kind: Node, metadata: {name: a, creationTimestamp: '9999-01-01T00:00:00Z'}}":                              `stdin:1: Node "a": it tells of 9999-01-01T00:00:00Z`,
	} {
		_, err := kubetick.New(kubetick.WithDumpFrom(strings.NewReader(text), "-"))
		require.ErrorContains(t, err, want)
	}
}

// edits calls try with each value of a JSON tree in turn removed, and then spoilt.
func edits(value any, try func()) {
	switch v := value.(type) {
	case []any:
		for _, item := range v {
			edits(item, try)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			kept := v[key]
			delete(v, key)
			try()
			switch kept.(type) {
			case float64:
				v[key] = -1
			case string:
				v[key] = "1700-01-01T00:00:00Z"
			case []any:
				v[key] = []any{nil}
			default:
				v[key] = map[string]any{}
			}
			try()
			v[key] = kept
			edits(kept, try)
		}
	}
}

func TestNoEditOfADumpPanicsOrHangs(t *testing.T) {
	items, loaded, refused := dumpItems(t, realKubelets), 0, 0
	edit, stride := 0, 5 // Odd, since deletions and bad values take turns.
	if effort.Long() {
		stride = 1
	}
	for i, original := range items {
		var tree any
		require.NoError(t, json.Unmarshal([]byte(original), &tree))
		edits(tree, func() {
			if edit++; edit%stride != 0 {
				return
			}
			text, _ := json.Marshal(tree)
			items[i] = string(text)
			require.NotPanics(t, func() {
				c, err := kubetick.New(dumpOf(items...))
				if err != nil {
					refused++
					return
				}
				loaded++
				require.NoError(t, errors.Join(c.Advance(time.Minute), c.FailNodes("worker"), c.Advance(10*time.Minute)), items[i])
			}, items[i])
		})
		items[i] = original
	}
	require.Greater(t, min(loaded, refused), 100/stride)
}

func BenchmarkLoadDump(b *testing.B) {
	for _, size := range []int{1_000, 10_000} {
		b.Run(fmt.Sprintf("pods=%d", size), func(b *testing.B) {
			s := simtest.New(b, kubetick.WithNodes(size/50))
			for i := range size / 20 {
				s.Load(simtest.Workload{Kind: "Deployment", Name: fmt.Sprint("web", i), Spec: "replicas: 20"}.YAML())
			}
			s.Pass(5)
			text, err := json.Marshal(map[string]any{"apiVersion": "v1", "kind": "List", "items": s.All("nodes,deployments,replicasets,pods")})
			require.NoError(b, err)
			b.ReportAllocs()
			for b.Loop() {
				_, err := kubetick.New(kubetick.WithDumpYAML(text))
				require.NoError(b, err)
			}
		})
	}
}
