package system_test

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/file/saved"
	"github.com/kubetick/kubetick/internal/state/stable"
	"github.com/kubetick/kubetick/internal/testing/simtest"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/kubeclient"
)

// The files in testdata/saved stand for users' files, so they are never written again. Each folder has the same
// clusters in one version. Their digests were taken by the release that wrote version 1.
var frozen = map[string]struct {
	digest string
	goesOn func(*testing.T, *simtest.Sim)
}{
	"busy":      {"58 objects, 263 records, 8996e7217845f4e", busyGoesOn},
	"owners":    {"33 objects, 29 records, c424971b38d144da", ownersGoOn},
	"back-offs": {"144 objects, 332 records, c5f626d804e9c354", backOffsGoOn},
	"drains":    {"40 objects, 76 records, 6aa43f45fa96d667", drainsGoOn},
	"curves":    {"34 objects, 46 records, c02126b76f895260", curvesGoOn},
	"crowded":   {"233 objects, 334 records, 7314b981df70e28f", crowdedGoesOn},
	"dump":      {"37 objects, 20 records, 1ddd1e2384210769", nil},
	"random":    {"126 objects, 1053 records, fb65481a6f4614be", nil},
}

func frozenPath(version int, name string) string {
	return fmt.Sprintf("testdata/saved/v%d/%s.cluster", version, name)
}

func openFrozen(t *testing.T, version int, name string) *simtest.Sim {
	c, err := kubetick.LoadFile(frozenPath(version, name))
	require.NoError(t, err)
	return simtest.Wrap(t, c)
}

// digest stands for every object and record, whatever the version of k8s.io/api.
func digest(t *testing.T, c *kubetick.Cluster) string {
	objects, records := storedObjects(t, c), c.Journal()
	sum := stable.Hash(&objects)
	for _, r := range records {
		sum = stable.Text(sum, fmt.Sprint(r.Version, r.Time(), r.Actor, r.Subject, r, r.Cause != nil))
	}
	return fmt.Sprintf("%d objects, %d records, %x", len(objects), len(records), sum)
}

func TestFrozenFilesOpenWhole(t *testing.T) {
	for name, file := range frozen {
		t.Run(name, func(t *testing.T) {
			var contents [][]byte
			for version := 1; version <= saved.Version; version++ {
				s := openFrozen(t, version, name)
				require.Equal(t, file.digest, digest(t, s.Cluster))
				if contents = append(contents, savedBytes(t, s.Cluster)); file.goesOn != nil {
					file.goesOn(t, s)
				}
			}
			require.Len(t, slices.CompactFunc(contents, bytes.Equal), 1, "the versions do not load as one cluster")
		})
	}
}

// decisionsIn passes time, and returns the decisions of that time.
func decisionsIn(s *simtest.Sim, seconds int) (decisions []string) {
	defer s.Trace(func(r *journal.Record) { decisions = append(decisions, r.Reason().Name+" "+r.Subject.String()) })()
	s.Pass(seconds)
	return decisions
}

func busyGoesOn(t *testing.T, s *simtest.Sim) {
	usage, err := s.Usage(kubetick.Labels("app=shop"))
	require.NoError(t, err)
	require.True(t, slices.ContainsFunc(usage, func(pod kubetick.PodUsage) bool { return !pod.Containers[0].CPU.IsZero() }), "the load curve is lost")

	// What follows needs the timers, the drain and the rules.
	decisions := strings.Join(decisionsIn(s, 600), "\n")
	for _, reason := range []string{"PodGC", "BackOff", "Expired", "SawCompletedJob"} {
		require.Contains(t, decisions, reason+" ")
	}
	drain, err := s.DrainStatus("node-1")
	require.NoError(t, err)
	require.True(t, drain.Done)
}

func ownersGoOn(t *testing.T, s *simtest.Sim) {
	deployments := kubeclient.Clientset(s.Cluster).AppsV1().Deployments("default")
	apply := func(name, spec string) error {
		text := "{apiVersion: apps/v1, kind: Deployment, metadata: {name: " + name + "}, spec: {" + spec + "}}"
		_, err := deployments.Patch(t.Context(), name, "application/apply-patch+yaml", []byte(text), metav1.PatchOptions{FieldManager: "late"})
		return err
	}
	assert.ErrorContains(t, apply("web", "minReadySeconds: 8"), `conflict with "patcher"`)
	assert.ErrorContains(t, apply("web", "replicas: 8"), `conflict with "kubectl-client-side-apply"`)
	assert.ErrorContains(t, apply("api", "paused: false"), `conflict with "applier"`)
	assert.Contains(t, strings.Join(s.Warnings(), "\n"), "NetworkPolicy")

	s.Do(s.In("old").Patch("configmap/kept", "metadata: {finalizers: null}"))
	assert.Len(t, s.All("namespaces"), 4, "the namespace that was being deleted has gone")
}

func backOffsGoOn(t *testing.T, s *simtest.Sim) {
	restarts := func() int32 { return simtest.Get[corev1.Pod](s, "crashing").Status.ContainerStatuses[0].RestartCount }
	before := restarts()
	s.Load("{apiVersion: v1, kind: ConfigMap, metadata: {name: later}}")
	assert.NotContains(t, decisionsIn(s, 30), "SuccessfulCreate job/failing", "its fourth failure costs 80 s")
	assert.Equal(t, before, restarts(), "its fifth exit costs 80 s")
	assert.Contains(t, decisionsIn(s, 120), "SuccessfulCreate job/failing")
	assert.Equal(t, before+1, restarts())
	assert.Equal(t, corev1.PodRunning, simtest.Get[corev1.Pod](s, "waiting").Status.Phase)
	assert.Equal(t, corev1.PodPending, simtest.Get[corev1.Pod](s, "absent").Status.Phase)
	status := simtest.Get[batchv1.Job](s, "indexed").Status
	assert.Equal(t, []int32{3, 4}, []int32{status.Succeeded, status.Failed}, "the rule fails the first four attempts of one index")
}

func drainsGoOn(t *testing.T, s *simtest.Sim) {
	zone := kubetick.InZone("b")
	status, err := s.DrainStatus(zone)
	require.NoError(t, err)
	assert.Equal(t, []string{"node-5", "node-6", "node-7"}, status.Pending)
	assert.Len(t, status.Pods, 4, "two nodes are drained at once")
	assert.Contains(t, decisionsIn(s, 50), "NodeNotReady node/node-3", "it had been silent for a second")
	s.Do(s.Delete("pdb/web"))
	require.NoError(t, s.AwaitDrain(zone, time.Hour))
}

func curvesGoOn(t *testing.T, s *simtest.Sim) {
	replicas := func(name string) int32 { return *simtest.Get[appsv1.Deployment](s, name).Spec.Replicas }
	before := replicas("web")
	s.Pass(45)
	assert.Equal(t, before+1, replicas("web"), "its policy allows one pod in 40 s")
	assert.Greater(t, replicas("queue"), int32(1), "the external metric is lost")
}

func crowdedGoesOn(t *testing.T, s *simtest.Sim) {
	s.Pass(120)
	assert.NotContains(t, s.Placement("app=high"), "none")
	assert.Contains(t, s.Placement("app=low"), "none=6", "102 nodes hold 100 of them, beside the two of higher priority")
}

var addToLayout = flag.Bool("add-to-layout", false, "add new fields to testdata/saved/layout.txt")

// declared lists the fields of our own types that a type leads to, each with its type.
func declared(t reflect.Type, seen map[reflect.Type]bool) (fields []string) {
	for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice || t.Kind() == reflect.Map {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct || seen[t] || !strings.Contains(t.PkgPath(), "kubetick") {
		return nil
	}
	seen[t] = true
	for i := range t.NumField() {
		field := t.Field(i)
		fields = slices.Concat(fields, []string{fmt.Sprintf("%s.%s %s", t, field.Name, field.Type)}, declared(field.Type, seen))
	}
	return fields
}

func TestTheSavedFormatOnlyGainsFields(t *testing.T) {
	const path = "testdata/saved/layout.txt"
	fields := slices.Sorted(slices.Values(declared(reflect.TypeFor[saved.Cluster](), map[reflect.Type]bool{})))
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	released := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
	for _, field := range released {
		require.Contains(t, fields, field, "files of version %d may hold this field, so to change it is to make a new version", saved.Version)
	}
	if *addToLayout {
		require.NoError(t, os.WriteFile(path, fmt.Appendln(nil, strings.Join(fields, "\n")), 0o644))
		return
	}
	assert.Subset(t, released, fields, "there are new fields: see that older files are right without them, and run with -add-to-layout")
}

// The second release let an update give a pod an annotation that a new pod may not have.
func TestAFileOpensThoughItsMetadataWouldNowBeRefused(t *testing.T) {
	c, err := kubetick.LoadFile("testdata/saved/v1-bad-annotation.cluster")
	require.NoError(t, err)
	s := simtest.Wrap(t, c)
	s.Pass(5)
	assert.Equal(t, "1.5", simtest.Get[corev1.Pod](s, "p").Annotations[corev1.PodDeletionCost])
	require.ErrorContains(t, s.Annotate("pod/p", corev1.PodDeletionCost+"=2.5"), "must be a 32bit integer")
}
