package statefulset_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/object/meaning"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/internal/testing/simtest"
)

// A test that is named after a recording asserts its values.

type workload = simtest.Workload

const (
	db        = "statefulset/db"
	parallel  = "podManagementPolicy: Parallel"
	claimEach = "volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]"
)

func manifest(w workload) string {
	w.Kind, w.Name, w.Image = "StatefulSet", "db", "db:v1"
	return w.YAML()
}

func start(t *testing.T, seconds int, w workload) *simtest.Sim {
	s := simtest.New(t)
	s.Do(s.Behave(kubetick.Pods{Image: "db:bad"}, kubetick.ReadyAfter(kubetick.Never)))
	s.Load(manifest(w))
	s.Pass(seconds)
	return s
}

type counts struct{ replicas, ready, available, current, updated int }

func status(s *simtest.Sim) counts {
	st := simtest.Get[appsv1.StatefulSet](s, "db").Status
	return counts{int(st.Replicas), int(st.ReadyReplicas), int(st.AvailableReplicas), int(st.CurrentReplicas), int(st.UpdatedReplicas)}
}

// members returns each pod as its ordinal and tag, with "?" if it is not ready and "-" if it is being deleted.
func members(s *simtest.Sim) string {
	var words []string
	for _, obj := range s.All("pods") {
		pod := obj.(*corev1.Pod)
		word := strings.TrimPrefix(pod.Name, "db-") + strings.TrimPrefix(pod.Spec.Containers[0].Image, "db")
		if !pods.Ready(pod) {
			word += "?"
		}
		if pod.DeletionTimestamp != nil {
			word += "-"
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

// A moment is the pods and the status once some more seconds have passed.
type moment struct {
	seconds int
	members string
	status  counts
}

func expect(t *testing.T, s *simtest.Sim, moments ...moment) {
	t.Helper()
	for _, m := range moments {
		s.Pass(m.seconds)
		require.Equal(t, m, moment{m.seconds, members(s), status(s)})
	}
}

func revisions(s *simtest.Sim) string {
	st := simtest.Get[appsv1.StatefulSet](s, "db").Status
	return s.Scrub(st.CurrentRevision + " " + st.UpdateRevision)
}

func fail(s *simtest.Sim, name string) error {
	pod := simtest.Get[corev1.Pod](s, name)
	pod.Status.Phase = corev1.PodFailed
	_, err := kubetick.UpdateStatus(s.Cluster, pod)
	return err
}

func TestOrdered(t *testing.T) {
	s := start(t, 0, workload{Spec: "replicas: 3", Annotations: "kubetick.io/start-after: 8s, kubetick.io/stop-after: 8s"})
	expect(t, s, moment{4, "0:v1?", counts{1, 0, 0, 1, 1}}, moment{8, "0:v1 1:v1?", counts{2, 1, 1, 2, 2}}, moment{17, "0:v1 1:v1 2:v1", counts{3, 3, 3, 3, 3}})
	s.Do(s.Scale(db, 1))
	expect(t, s, moment{4, "0:v1 1:v1 2:v1-", counts{3, 3, 3, 2, 2}}, moment{9, "0:v1 1:v1-", counts{2, 2, 2, 1, 1}}, moment{8, "0:v1", counts{1, 1, 1, 1, 1}})
}

func TestParallel(t *testing.T) {
	s := start(t, 0, workload{Spec: "replicas: 4, " + parallel, Annotations: "kubetick.io/start-after: 8s, kubetick.io/stop-after: 6s"})
	expect(t, s, moment{4, "0:v1? 1:v1? 2:v1? 3:v1?", counts{4, 0, 0, 4, 4}})
	s.Pass(8)
	s.Do(s.Scale(db, 2))
	expect(t, s, moment{3, "0:v1 1:v1 2:v1- 3:v1-", counts{4, 4, 4, 2, 2}})
	s.Pass(7)
	s.Do(s.SetImage(db, "app=db:v2"))
	expect(t, s, moment{3, "0:v1 1:v1-", counts{2, 2, 2, 1, 0}}, moment{8, "0:v1 1:v2?", counts{2, 1, 1, 1, 1}}, moment{6, "0:v1- 1:v2", counts{2, 2, 2, 0, 1}})
}

func TestRollingUpdate(t *testing.T) {
	for _, strategy := range []string{"{}", "{type: RollingUpdate}"} {
		s := start(t, 30, workload{Spec: "replicas: 3, updateStrategy: " + strategy, Annotations: "kubetick.io/start-after: 8s"})
		s.Do(s.SetImage(db, "app=db:v2"))
		expect(t, s, moment{4, "0:v1 1:v1 2:v2?", counts{3, 2, 2, 2, 1}}, moment{9, "0:v1 1:v2? 2:v2", counts{3, 2, 2, 1, 2}}, moment{8, "0:v2? 1:v2 2:v2", counts{3, 2, 2, 0, 3}})
		assert.Equal(t, "db-<h1> db-<h2>", revisions(s))
		expect(t, s, moment{9, "0:v2 1:v2 2:v2", counts{3, 3, 3, 3, 3}})
		assert.Equal(t, "db-<h2> db-<h2>", revisions(s))
	}
}

func TestPartition(t *testing.T) {
	s := start(t, 8, workload{Spec: "replicas: 3, ordinals: {start: 5}, updateStrategy: {rollingUpdate: {partition: 2}}"})
	s.Do(s.SetImage(db, "app=db:v2"))
	s.Pass(6)
	s.Do(s.Delete("pod/db-5"))
	expect(t, s, moment{6, "5:v1 6:v1 7:v2", counts{3, 3, 3, 2, 1}})
	rollout, err := s.RolloutStatus(db)
	require.NoError(t, err)
	assert.Equal(t, "partitioned roll out complete: 1 new pods have been updated...", rollout.Message)
	s.Do(s.Patch(db, "spec: {updateStrategy: {rollingUpdate: {partition: 0}}}"))
	expect(t, s, moment{7, "5:v2 6:v2 7:v2", counts{3, 3, 3, 3, 3}})
}

// The rows follow Kubernetes' rules: an update goes down to the partition, one pod at a time under either policy.
func TestHowFarAnUpdateGets(t *testing.T) {
	for _, c := range []struct{ spec, tag, want string }{
		{"updateStrategy: {rollingUpdate: {partition: 1}}", "v2", "0:v1 1:v2 2:v2"},
		{"updateStrategy: {rollingUpdate: {partition: 3}}", "v2", "0:v1 1:v1 2:v1"},
		{"updateStrategy: {rollingUpdate: {partition: 2147483647}}, ordinals: {start: 1}", "v2", "1:v1 2:v1 3:v1"},
		{parallel, "bad", "0:v1 1:v1 2:bad?"},
	} {
		s := start(t, 5, workload{Spec: "replicas: 3, " + c.spec})
		s.Do(s.SetImage(db, "app=db:"+c.tag))
		s.Pass(10)
		assert.Equal(t, c.want, members(s), c.spec)
	}
}

// Kubernetes starts a Parallel set's pods in batches of 1, 2, 4 and so on, and stops after one that fails. No recording shows it.
func TestParallelFinishesTheBatchThatIsRefused(t *testing.T) {
	for room, refused := range map[int]int{0: 1, 1: 2, 2: 1, 3: 4, 7: 3} {
		s := simtest.New(t)
		s.Load(fmt.Sprintf("{apiVersion: v1, kind: ResourceQuota, metadata: {name: q}, spec: {hard: {pods: %d}}}", room))
		s.Load(manifest(workload{Spec: "replicas: 10, " + parallel}))
		refusals := map[string]bool{}
		for _, r := range s.Journal() {
			if r.Reason().Meaning == meaning.CannotCreate {
				refusals[r.Message()] = true
			}
		}
		assert.Len(t, refusals, refused, "room for %d", room)
	}
}

func TestOnDelete(t *testing.T) {
	s := start(t, 6, workload{Spec: "replicas: 2, updateStrategy: {type: OnDelete}"})
	s.Do(s.SetImage(db, "app=db:v2"))
	expect(t, s, moment{4, "0:v1 1:v1", counts{2, 2, 2, 2, 0}})
	s.Do(s.Delete("pod/db-0"))
	expect(t, s, moment{5, "0:v2 1:v1", counts{2, 2, 2, 1, 1}})
	s.Do(s.Delete("pod/db-1"))
	expect(t, s, moment{5, "0:v2 1:v2", counts{2, 2, 2, 0, 2}})
	assert.Equal(t, "db-<h1> db-<h2>", revisions(s))
}

func TestStuckAfterRevert(t *testing.T) {
	for policy, reverted := range map[string]moment{
		"OrderedReady": {3600, "0:v1 1:bad?", counts{2, 1, 1, 1, 1}},
		"Parallel":     {12, "0:v1 1:v1", counts{2, 2, 2, 2, 2}},
	} {
		s := start(t, 6, workload{Spec: "replicas: 2, podManagementPolicy: " + policy})
		s.Do(s.SetImage(db, "app=db:bad"))
		expect(t, s, moment{6, "0:v1 1:bad?", counts{2, 1, 1, 1, 1}})
		s.Do(s.RolloutUndo(db, 0))
		expect(t, s, reverted)
		s.Do(s.Delete("pod/db-1"))
		expect(t, s, moment{5, "0:v1 1:v1", counts{2, 2, 2, 2, 2}})
	}
}

func TestUndoHistory(t *testing.T) {
	s := start(t, 4, workload{})
	then := func(err error) {
		s.Do(err)
		s.Pass(5)
	}
	then(s.SetImage(db, "app=db:v2"))
	then(s.SetImage(db, "app=db:v3"))
	then(s.RolloutUndo(db, 0))
	assert.Equal(t, "0:v2", members(s))
	then(s.RolloutUndo(db, 0))
	then(s.Scale(db, 2))
	s.ExpectTable("controllerrevisions", `
		NAME CONTROLLER REVISION AGE
		db-<h1> statefulset.apps/db 1 29s
		db-<h2> statefulset.apps/db 4 25s
		db-<h3> statefulset.apps/db 5 20s`)
	then(s.RolloutUndo(db, 1))
	assert.Equal(t, "0:v1 1:v1", members(s))
}

func TestMinReadySecondsPacesStartAndRestart(t *testing.T) {
	s := start(t, 0, workload{Spec: "replicas: 2, minReadySeconds: 10"})
	expect(t, s, moment{19, "0:v1", counts{1, 1, 0, 1, 1}}, moment{1, "0:v1 1:v1?", counts{2, 1, 1, 2, 2}}, moment{20, "0:v1 1:v1", counts{2, 2, 2, 2, 2}})
	began := s.Now()
	s.Do(s.RolloutRestart(db))
	s.Do(s.AwaitRollout(db, time.Minute))
	assert.Equal(t, 21*time.Second, s.Now().Sub(began), "the last pod need only be ready")
}

func TestParallelUpdateWaitsOutMinReadySeconds(t *testing.T) {
	s := start(t, 14, workload{Spec: "replicas: 2, minReadySeconds: 9, " + parallel})
	s.Do(s.SetImage(db, "app=db:v2"))
	expect(t, s, moment{6, "0:v1 1:v2", counts{2, 2, 1, 1, 1}}, moment{9, "0:v2 1:v2", counts{2, 2, 1, 2, 2}})
	expect(t, s, moment{10, "0:v2 1:v2", counts{2, 2, 1, 2, 2}}, moment{6, "0:v2 1:v2", counts{2, 2, 2, 2, 2}})
}

func TestStableIdentity(t *testing.T) {
	s := start(t, 12, workload{Spec: "replicas: 2, serviceName: peers, " + claimEach, Annotations: "kubetick.io/stop-after: 9s"})
	first, claim := simtest.Get[corev1.Pod](s, "db-0"), simtest.Get[corev1.PersistentVolumeClaim](s, "data-db-0")
	s.Do(s.Delete("pod/db-0"))
	expect(t, s, moment{5, "0:v1- 1:v1", counts{2, 2, 2, 1, 1}}, moment{10, "0:v1 1:v1", counts{2, 2, 2, 2, 2}})
	pod := simtest.Get[corev1.Pod](s, "db-0")
	assert.NotEqual(t, first.UID, pod.UID)
	assert.Equal(t, claim, simtest.Get[corev1.PersistentVolumeClaim](s, pod.Spec.Volumes[0].PersistentVolumeClaim.ClaimName))
	assert.Equal(t, map[string]string{"app": "db"}, claim.Labels)
	assert.Equal(t, "db-0.peers", pod.Spec.Hostname+"."+pod.Spec.Subdomain)
	s.Do(s.Label("pod/db-0", appsv1.StatefulSetPodNameLabel+"-", appsv1.PodIndexLabel+"-"))
	assert.Equal(t, "map[app:db apps.kubernetes.io/pod-index:0 controller-revision-hash:db-<h1> statefulset.kubernetes.io/pod-name:db-0]",
		s.Scrub(fmt.Sprint(simtest.Get[corev1.Pod](s, "db-0").Labels)))
}

func TestClaimsKept(t *testing.T) {
	s := start(t, 14, workload{Spec: "replicas: 3, " + claimEach})
	claims := s.All("pvc")
	s.Expect("pvc", "pvc data-db-0 phase=Bound\npvc data-db-1 phase=Bound\npvc data-db-2 phase=Bound")
	s.Do(s.Scale(db, 1))
	s.Do(s.Scale(db, 2))
	s.Do(s.Delete(db))
	s.Pass(5)
	assert.Empty(t, members(s))
	assert.Equal(t, claims, s.All("pvc"))
}

func TestClaimRetention(t *testing.T) {
	s := start(t, 10, workload{
		Spec:        "replicas: 2, ordinals: {start: 5}, persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete, whenScaled: Delete}, " + claimEach,
		Annotations: "kubetick.io/stop-after: 8s",
	})
	s.Do(s.Patch(db, "spec: {ordinals: {start: 6}}"))
	expect(t, s, moment{5, "5:v1- 6:v1 7:v1", counts{3, 3, 3, 2, 2}})
	s.Expect("pvc", `
		pvc data-db-5 owner=Pod phase=Bound
		pvc data-db-6 owner=StatefulSet phase=Bound
		pvc data-db-7 owner=StatefulSet phase=Bound`)
	s.Pass(10)
	fork, err := s.Fork()
	require.NoError(t, err)
	s.Do(s.Patch(db, "spec: {persistentVolumeClaimRetentionPolicy: {whenDeleted: Retain}}"))
	s.Expect("pvc", "pvc data-db-6 phase=Bound\npvc data-db-7 phase=Bound")
	s.ExpectEvents("StatefulSet", "SuccessfulDelete SuccessfulUpdate", `
		db Normal SuccessfulDelete: delete Pod db-5 in StatefulSet db successful
		db Normal SuccessfulUpdate: update Pod db-6 in StatefulSet db successful
		db Normal SuccessfulUpdate: update Pod db-7 in StatefulSet db successful`)

	other := simtest.Wrap(t, fork)
	other.Do(other.Delete(db))
	other.Pass(10)
	assert.Empty(t, other.All("pods,pvc,pv"))
}

func TestDeletedClaimIsMadeAgainWithItsPod(t *testing.T) {
	s := start(t, 5, workload{Spec: claimEach})
	first := simtest.Get[corev1.PersistentVolumeClaim](s, "data-db-0")
	s.Do(s.Delete("pvc/data-db-0"))
	s.Expect("pvc", "pvc data-db-0 deleting phase=Bound")
	s.Do(s.Delete("pod/db-0"))
	expect(t, s, moment{5, "0:v1", counts{1, 1, 1, 1, 1}})
	assert.NotEqual(t, first.UID, simtest.Get[corev1.PersistentVolumeClaim](s, "data-db-0").UID)
}

func TestPendingPodGetsItsClaimBack(t *testing.T) {
	s := start(t, 5, workload{Spec: claimEach, Pod: "nodeSelector: {disk: ssd}"})
	s.Do(s.Delete("pvc/data-db-0"))
	s.Expect("pvc", "pvc data-db-0 phase=Bound")
}

func TestFailedPodIsReplaced(t *testing.T) {
	s := start(t, 5, workload{Spec: claimEach})
	s.Do(fail(s, "db-0"))
	expect(t, s, moment{0, "0:v1?", counts{1, 0, 0, 1, 1}}, moment{1, "0:v1", counts{1, 1, 1, 1, 1}})
	s.ExpectEvents("StatefulSet", "", `
		db Normal SuccessfulCreate: create Claim data-db-0 Pod db-0 in StatefulSet db success
		db Normal SuccessfulCreate: create Pod db-0 in StatefulSet db successful
		db Normal SuccessfulDelete: delete Pod db-0 in StatefulSet db successful`)
}

func TestAdoptsOnlyPodsWithItsNames(t *testing.T) {
	s := start(t, 5, workload{Spec: "replicas: 2"})
	s.Do(s.Delete(db, kubetick.Orphan()))
	s.Load(strings.Replace(workload{Kind: "Pod", Name: "db", Image: "db:v1"}.YAML(), "name: db", "name: db-x", 1), manifest(workload{Spec: "replicas: 2"}))
	expect(t, s, moment{0, "0:v1 1:v1 x:v1?", counts{2, 2, 2, 2, 2}})
	assert.Empty(t, simtest.Get[corev1.Pod](s, "db-x").OwnerReferences)
}

func TestReleasedPodKeepsItsNameTaken(t *testing.T) {
	s := start(t, 5, workload{})
	s.Do(s.Label("pod/db-0", "app=debug"))
	expect(t, s, moment{5, "0:v1", counts{}})
	s.ExpectEvents("StatefulSet", "FailedCreate", "")
	s.Do(s.Delete("pod/db-0"))
	expect(t, s, moment{10, "0:v1", counts{1, 1, 1, 1, 1}})
}

func TestRefusedPodIsReported(t *testing.T) {
	s := simtest.New(t)
	s.Load("{apiVersion: v1, kind: ResourceQuota, metadata: {name: few}, spec: {hard: {pods: 1}}}")
	s.Load(manifest(workload{Spec: "replicas: 5, " + parallel}))
	s.ExpectEvents("StatefulSet", "FailedCreate", `
		db Warning FailedCreate: create Pod db-1 in StatefulSet db failed error: pods "db-1" is forbidden: exceeded quota: few, requested: pods=1, used: pods=1, limited: pods=1
		db Warning FailedCreate: create Pod db-2 in StatefulSet db failed error: pods "db-2" is forbidden: exceeded quota: few, requested: pods=1, used: pods=1, limited: pods=1`)
	s.Do(s.Delete("resourcequota/few"))
	expect(t, s, moment{2, "0:v1 1:v1 2:v1 3:v1 4:v1", counts{5, 5, 5, 5, 5}})
}

func TestTwoBillionReplicasCostOnlyTheirPods(t *testing.T) {
	s := start(t, 0, workload{Spec: "replicas: 2000000000, ordinals: {start: 2000000000}"})
	expect(t, s, moment{1, "2000000000:v1 2000000001:v1?", counts{2, 1, 1, 2, 2}})
	s.Do(s.Scale(db, 0))
	expect(t, s, moment{1, "", counts{}})
}

func TestParallelGoesOnPastOneBurst(t *testing.T) {
	s := simtest.New(t, kubetick.WithNodes(0))
	s.Load(manifest(workload{Spec: "replicas: 501, " + parallel}))
	assert.Equal(t, counts{501, 0, 0, 501, 501}, status(s))
}
