package system_test

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/file/saved"
	"github.com/kubetick/kubetick/internal/testing/simtest"
)

const (
	day  = 24 * 60 * 60
	year = 365 * day
)

// requireCheap bounds all that work allocates, and with that both its memory and its steps.
func requireCheap(t *testing.T, mebibytes uint64, work func()) {
	t.Helper()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	require.Less(t, (after.TotalAlloc-before.TotalAlloc)>>20, mebibytes, "MiB allocated")
}

func requireUsable(t *testing.T, s *simtest.Sim) {
	t.Helper()
	s.Load(workload{Name: "after", Spec: "replicas: 2"}.YAML())
	s.Pass(10)
	require.EqualValues(t, 2, simtest.Get[appsv1.Deployment](s, "after").Status.AvailableReplicas)
}

func TestTwoBillionReplicas(t *testing.T) {
	const many = "2000000000"
	replicas := func(kind, more string) string {
		return workload{Kind: kind, Name: "web", Spec: "replicas: " + many + ", " + more}.YAML()
	}
	for name, documents := range map[string][]string{
		"deployment":            {replicas("Deployment", "")},
		"replicaset":            {replicas("ReplicaSet", "")},
		"replicationcontroller": {replicas("ReplicationController", "")},
		"statefulset":           {replicas("StatefulSet", "podManagementPolicy: Parallel")},
		"job":                   {workload{Kind: "Job", Name: "web", Spec: "parallelism: " + many, Pod: "restartPolicy: Never", Container: "command: [sleep, '9999']"}.YAML()},
		"hpa": {workload{Name: "web"}.YAML(), `{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: web},
			spec: {minReplicas: ` + many + `, maxReplicas: ` + many + `, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}}`},
	} {
		t.Run(name, func(t *testing.T) {
			run := func(hard string) (s *simtest.Sim, refusals string) {
				s = simtest.New(t)
				s.Load("{apiVersion: v1, kind: ResourceQuota, metadata: {name: q}, spec: {hard: {" + hard + "}}}")
				requireCheap(t, 16, func() {
					s.Load(documents...)
					s.Pass(600)
				})
				events, err := kubetick.List[corev1.Event](s.Cluster, kubetick.Fields("reason=FailedCreate"))
				require.NoError(t, err)
				for _, event := range events {
					refusals += event.Message + "\n"
				}
				return s, refusals
			}
			s, refusals := run("pods: 7")
			assert.Len(t, s.Pods("app=web"), 7)
			assert.Contains(t, refusals, "exceeded quota: q, requested: pods=1, used: pods=7, limited: pods=7")
			assert.NotContains(t, refusals, "kubetick")

			s, refusals = run("services: 7")
			assert.Contains(t, refusals, "kubetick holds at most 300000 pods, and "+many+" are wanted")
			requireUsable(t, s)
		})
	}
}

func TestADeploymentComesBackFromTwoBillionReplicas(t *testing.T) {
	s := simtest.New(t)
	s.Load(workload{Name: "web", Spec: "replicas: 3"}.YAML())
	requireCheap(t, 16, func() {
		s.Do(s.Scale("deploy/web", 2_000_000_000))
		s.Do(s.SetImage("deploy/web", "app=web:v2"))
		s.Pass(day)
	})
	s.Do(s.Scale("deploy/web", 4))
	s.Pass(60)
	status := simtest.Get[appsv1.Deployment](s, "web").Status
	assert.Equal(t, []int32{4, 4, 4}, []int32{status.Replicas, status.UpdatedReplicas, status.AvailableReplicas})
}

func TestTwoBillionInTurnStopAtTheFirstPodThatWaits(t *testing.T) {
	s := simtest.New(t, kubetick.WithNodeGroups(kubetick.Nodes{Count: 1, Pods: 5}))
	s.Load(workload{Kind: "StatefulSet", Name: "web", Spec: "replicas: 2000000000"}.YAML())
	s.Pass(year)
	assert.Equal(t, "node-1=5 none=1", s.Placement("app=web"))
}

func TestAnIndexedJobUnderAQuotaRetriesCheaply(t *testing.T) {
	s := simtest.New(t)
	s.Load("{apiVersion: v1, kind: ResourceQuota, metadata: {name: q}, spec: {hard: {pods: 0}}}")
	requireCheap(t, 16, func() {
		s.Load(workload{Kind: "Job", Name: "web", Spec: "completionMode: Indexed, completions: 2000000000, parallelism: 100000", Pod: "restartPolicy: Never"}.YAML())
		s.Pass(3600)
	})
}

func TestTwoBillionNodes(t *testing.T) {
	requireCheap(t, 16, func() {
		_, err := kubetick.New(kubetick.WithNodes(2_000_000_000))
		require.ErrorContains(t, err, "a cluster has at most 300000")
	})
}

func TestPodsPinnedToAFullNodeAreNotReplacedForEver(t *testing.T) {
	full := simtest.New(t, kubetick.WithNodeGroups(kubetick.Nodes{Count: 1, Pods: 1}, kubetick.Nodes{Count: 1}))
	full.Load(workload{Kind: "Pod", Name: "first", Pod: "nodeName: node-1"}.YAML())
	requireCheap(t, 400, func() {
		full.Load(workload{Kind: "ReplicaSet", Name: "web", Pod: "nodeName: node-1"}.YAML())
		full.Pass(year)
	})
	inPhase := func(s *simtest.Sim, phase string) int {
		found, err := s.List("pods", kubetick.Labels("app=web"), kubetick.Fields("status.phase="+phase))
		require.NoError(t, err)
		return len(found)
	}
	require.Equal(t, []int{12_500, 1}, []int{inPhase(full, "Failed"), inPhase(full, "Pending")})
	require.Contains(t, full.Journal()[len(full.Journal())-1].String(), "kubetick fails no more until the node would take it")
	why, err := full.Why("rs/web")
	require.NoError(t, err)
	require.Contains(t, fmt.Sprint(why), "rejected by its kubelet: OutOfpods")

	for name, mend := range map[string]func(*simtest.Sim) error{
		"room":     func(s *simtest.Sim) error { return s.Delete("pod/first", kubetick.GracePeriod(0)) },
		"template": func(s *simtest.Sim) error { return s.Patch("rs/web", "spec: {template: {spec: {nodeName: node-2}}}") },
	} {
		s := fork(t, full)
		s.Do(mend(s))
		s.Pass(5)
		assert.Equal(t, []int{1, 0}, []int{inPhase(s, "Running"), inPhase(s, "Pending")}, name)
	}
	requireUsable(t, full)
}

func TestACrashLoopWithNoDelayBacksOff(t *testing.T) {
	s := simtest.New(t)
	s.Do(s.Behave(kubetick.Pods{Image: "web:bad"}, kubetick.CrashAfter(0)))
	requireCheap(t, 16, func() {
		s.Load(workload{Name: "web", Image: "web:bad"}.YAML())
		s.Pass(day)
	})
	assert.InDelta(t, day/300, s.Pods("app=web")[0].Status.ContainerStatuses[0].RestartCount, 10)
	requireUsable(t, s)
}

func TestWhyEndsOnAnOwnershipCycle(t *testing.T) {
	for _, names := range [][]string{{"a"}, {"a", "b", "c"}} {
		s := simtest.New(t)
		for _, name := range names {
			s.Load(configMap(name, ""))
		}
		for i, name := range names {
			s.Load(configMap(name, "finalizers: [example.com/keep], "+ownedBy(s, names[(i+1)%len(names)])))
		}
		requireCheap(t, 16, func() {
			s.Do(s.Delete("cm/a", kubetick.Foreground()))
			s.Pass(year)
			for _, name := range names {
				why, err := s.Why("cm/" + name)
				require.NoError(t, err)
				assert.Contains(t, fmt.Sprint(why), "example.com/keep")
			}
		})
		requireUsable(t, s)
	}
}

func TestNoWriteMakesAnObjectTooLarge(t *testing.T) {
	s := simtest.New(t)
	s.Load(workload{Name: "web"}.YAML(), `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: bags.example.com},
		spec: {group: example.com, scope: Namespaced, names: {kind: Bag, plural: bags},
		versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]}}`,
		"{apiVersion: example.com/v1, kind: Bag, metadata: {name: b}}")
	half := strings.Repeat("x", api.MaxObjectBytes/2)
	s.Do(s.Patch("bag/b", `{"a": "`+half+`"}`))
	bag, err := s.Get("bag/b")
	require.NoError(t, err)
	grown := bag.(*unstructured.Unstructured)
	grown.Object["b"] = half
	web := simtest.Get[appsv1.Deployment](s, "web")
	web.Status.Conditions[0].Message = half + half

	before := dump(t, s.Cluster)
	errorOf := func(_ kubetick.Object, err error) error { return err }
	for name, err := range map[string]error{
		"patch":  s.Patch("bag/b", `{"b": "`+half+`"}`),
		"update": errorOf(kubetick.Update(s.Cluster, grown)),
		"create": errorOf(kubetick.Create(s.Cluster, &corev1.Pod{Spec: corev1.PodSpec{Hostname: half + half}})),
		"status": errorOf(kubetick.UpdateStatus(s.Cluster, web)),
		"verb":   s.SetImage("deploy/web", "app="+half+half),
		"apply":  s.ApplyYAML([]byte(`{"apiVersion": "example.com/v1", "kind": "Bag", "metadata": {"name": "c"}, "a": "` + half + half + `"}`)),
	} {
		assert.True(t, apierrors.IsRequestEntityTooLargeError(err), "%s: %.200v", name, err)
	}
	require.True(t, before == dump(t, s.Cluster)) //nolint:testifylint // A difference would print megabytes.
}

func TestAPatchCannotExpandWithoutEnd(t *testing.T) {
	s := simtest.New(t)
	s.Load(note)
	patch := "a: &a " + strings.Repeat("x", 100_000) + "\nb: [" + strings.Repeat("*a,", 10_000) + "]"
	requireCheap(t, 128, func() { require.ErrorContains(t, s.Patch("cm/note", patch), "the limit of 16 MiB") })
}

// packed returns one gzip member. A saved file may have several, each with a true checksum.
func packed(t *testing.T, contents []byte) []byte {
	var out bytes.Buffer
	packer, _ := gzip.NewWriterLevel(&out, gzip.BestSpeed)
	_, _ = packer.Write(contents)
	require.NoError(t, packer.Close())
	return out.Bytes()
}

func TestASavedFileCostsOnlyWhatItReallyHolds(t *testing.T) {
	const heading, mebibyte = "kubetick cluster v2\n", 1 << 20
	zeros := packed(t, make([]byte, mebibyte))
	refuse := func(want string, start []byte, mebibytes int) {
		file := slices.Concat([]byte(heading), packed(t, start), bytes.Repeat(zeros, mebibytes))
		requireCheap(t, 32, func() {
			_, err := kubetick.Load(bytes.NewReader(file))
			require.ErrorContains(t, err, want)
		})
	}
	refuse("unpacks to more than the limit of 1024 MiB", nil, saved.MaxBytes/mebibyte+1)

	stream, err := gzip.NewReader(bytes.NewReader(savedBytes(t, busyCluster(t, 1))[len(heading):]))
	require.NoError(t, err)
	contents, err := io.ReadAll(stream)
	require.NoError(t, err)
	const shared = "\x08\x00" // The marks of package saved: a shared value, and then a list or a map.
	for _, start := range []string{"Containers" + shared + "\x04", "Labels" + shared + "\x05"} {
		before, _, found := bytes.Cut(contents, []byte(start))
		require.True(t, found)
		refuse("cut off or damaged", binary.AppendUvarint(slices.Concat(before, []byte(start)), 15*mebibyte), 16)
	}
}
