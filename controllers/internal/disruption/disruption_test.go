package disruption_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/locking/access"
	"github.com/kubetick/kubetick/internal/testing/simtest"
)

func budget(name, app, spec string) string {
	return fmt.Sprintf("{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: %s}, spec: {%s, selector: {matchLabels: {app: %s}}}}", name, spec, app)
}

func web(replicas int) string {
	return simtest.Workload{Name: "web", Spec: fmt.Sprintf("replicas: %d", replicas), Annotations: "kubetick.io/stop-after: 11s"}.YAML()
}

func status(s *simtest.Sim) policyv1.PodDisruptionBudgetStatus {
	return simtest.Get[policyv1.PodDisruptionBudget](s, "web").Status
}

// counts returns the expected, healthy, desired and allowed numbers of the budget "web".
func counts(s *simtest.Sim) [4]int32 {
	st := status(s)
	return [4]int32{st.ExpectedPods, st.CurrentHealthy, st.DesiredHealthy, st.DisruptionsAllowed}
}

func running(t *testing.T, manifests ...string) *simtest.Sim {
	s := simtest.New(t)
	s.Load(manifests...)
	s.Pass(5)
	return s
}

func TestStatus(t *testing.T) { // pdb-status
	s := simtest.New(t, kubetick.WithNodeGroups(kubetick.Nodes{Count: 1, Pods: 7}))
	s.Load(web(7), budget("keep-half", "web", "minAvailable: 50%"), budget("lose-tenth", "web", "maxUnavailable: 10%"),
		budget("keep-six", "web", "minAvailable: 6"), budget("no-pods", "absent", "minAvailable: 1"))
	s.Pass(8)
	s.Expect("pdb", `
		pdb keep-half expectedPods=7 currentHealthy=7 desiredHealthy=4 disruptionsAllowed=3 DisruptionAllowed=True/SufficientPods
		pdb keep-six expectedPods=7 currentHealthy=7 desiredHealthy=6 disruptionsAllowed=1 DisruptionAllowed=True/SufficientPods
		pdb lose-tenth expectedPods=7 currentHealthy=7 desiredHealthy=6 disruptionsAllowed=1 DisruptionAllowed=True/SufficientPods
		pdb no-pods desiredHealthy=1 DisruptionAllowed=False/InsufficientPods`)
	s.Do(s.Scale("deploy/web", 11))
	s.Expect("pdb", `
		pdb keep-half expectedPods=11 currentHealthy=7 desiredHealthy=6 disruptionsAllowed=1 DisruptionAllowed=True/SufficientPods
		pdb keep-six expectedPods=11 currentHealthy=7 desiredHealthy=6 disruptionsAllowed=1 DisruptionAllowed=True/SufficientPods
		pdb lose-tenth expectedPods=11 currentHealthy=7 desiredHealthy=9 DisruptionAllowed=False/InsufficientPods
		pdb no-pods desiredHealthy=1 DisruptionAllowed=False/InsufficientPods`)
}

// The ends of the range, by Kubernetes' rules: neither the desired pods nor the allowance goes below zero.
func TestBudgetsOfAllOrNothing(t *testing.T) {
	s := running(t, web(3))
	for spec, want := range map[string][4]int32{
		"maxUnavailable: 0":    {3, 3, 3, 0},
		"maxUnavailable: 5":    {3, 3, 0, 3},
		"maxUnavailable: 100%": {3, 3, 0, 3},
		"minAvailable: 0":      {3, 3, 0, 3},
		"minAvailable: 5":      {3, 3, 5, 0},
		"minAvailable: 100%":   {3, 3, 3, 0},

		"unhealthyPodEvictionPolicy: AlwaysAllow": {0, 3, 0, 0},
	} {
		s.Load(budget("web", "web", spec))
		assert.Equal(t, want, counts(s), spec)
		s.Do(s.Delete("pdb/web"))
	}
}

func TestADeploymentCountsOnceDuringARollout(t *testing.T) {
	s := running(t, web(4), budget("web", "web", "maxUnavailable: 2"))
	s.Do(s.Behave(kubetick.Pods{Image: "web:v2"}, kubetick.PullFails()))
	s.Do(s.SetImage("deploy/web", "app=web:v2"))
	assert.Equal(t, [4]int32{4, 3, 2, 1}, counts(s))
}

func TestCountsFollowLabelsAndSelectors(t *testing.T) {
	s := running(t, simtest.Workload{Kind: "Pod", Name: "lone"}.YAML(), web(2), budget("web", "web", "minAvailable: 1"))
	s.Do(s.Label("pod/lone", "app=web"))
	assert.Equal(t, [4]int32{3, 3, 1, 2}, counts(s))
	fork, err := s.Fork()
	require.NoError(t, err)
	f := simtest.Wrap(t, fork)
	f.Do(f.Label("pod/lone", "app=other"))
	assert.Equal(t, [4]int32{2, 2, 1, 1}, counts(f))
	f.Load(budget("web", "other", "minAvailable: 1"))
	assert.Equal(t, [4]int32{1, 1, 1, 0}, counts(f))
	s.Do(s.Delete("pod/lone"))
	assert.Equal(t, [4]int32{2, 2, 1, 1}, counts(s))
}

func TestOwnersOfOtherKinds(t *testing.T) {
	s := running(t, `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: herds.example.com}, spec: {
    group: example.com, scope: Namespaced, names: {kind: Herd, plural: herds}, versions: [{name: v1, served: true, storage: true,
    subresources: {scale: {specReplicasPath: .spec.size, statusReplicasPath: .status.size}},
    schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]}}`,
		"{apiVersion: example.com/v1, kind: Herd, metadata: {name: one}, spec: {size: 5}}",
		"{apiVersion: v1, kind: ConfigMap, metadata: {name: notes}}",
		simtest.Workload{Kind: "Pod", Name: "web"}.YAML(), budget("web", "web", "maxUnavailable: 5"))
	assert.Equal(t, [4]int32{0, 1, 0, 0}, counts(s), "a bare pod has no scale")
	own := func(target string) {
		owner, err := s.Get(target)
		require.NoError(t, err)
		s.Do(kubetick.Edit(s.Cluster, "web", func(pod *corev1.Pod) {
			pod.OwnerReferences = []metav1.OwnerReference{*metav1.NewControllerRef(owner, owner.GetObjectKind().GroupVersionKind())}
		}))
	}
	own("herd/one")
	assert.Equal(t, [4]int32{5, 1, 0, 1}, counts(s))
	own("configmap/notes")
	assert.Equal(t, [4]int32{5, 1, 0, 0}, counts(s))
	c := status(s).Conditions[0]
	assert.Equal(t, "False SyncFailed configmaps does not implement the scale subresource", fmt.Sprint(c.Status, " ", c.Reason, " ", c.Message))
}

func TestPodsWhoseControllerHasGone(t *testing.T) {
	s := running(t, web(1), budget("web", "web", "maxUnavailable: 1"))
	name := s.Pods("app=web")[0].Name
	s.Do(s.Delete("deploy/web"))
	assert.Equal(t, fmt.Sprintf("found no controllers for pod %q", name), status(s).Conditions[0].Message)
	s.Pass(11)
	s.Expect("pdb", "pdb web DisruptionAllowed=False/InsufficientPods")
}

func TestEvictionSpendsTheBudget(t *testing.T) {
	s := running(t, web(3), budget("web", "web", "maxUnavailable: 1"))
	pods := s.Pods("app=web")
	require.NoError(t, s.Evict(pods[0].Name))
	assert.Contains(t, status(s).DisruptedPods, pods[0].Name)
	err := s.Evict(pods[1].Name)
	require.True(t, apierrors.IsTooManyRequests(err), "the budget is spent before its controller runs")
	s.Do(s.Evict(pods[0].Name))
	assert.Empty(t, status(s).DisruptedPods)
	cause, _ := apierrors.StatusCause(s.Evict(pods[1].Name), policyv1.DisruptionBudgetCause)
	assert.Equal(t, "The disruption budget web needs 2 healthy pods and has 2 currently", cause.Message)
	s.Pass(1)
	s.Do(s.Evict("pod/" + pods[1].Name))
	s.Do(s.Delete("pod/" + pods[2].Name))
	assert.Equal(t, [4]int32{3, 1, 2, 0}, counts(s))
	s.Expect("pod", `
		pod web-<h1>-* owner=ReplicaSet deleting web:v1 Running ready
		pod web-<h1>-* owner=ReplicaSet deleting web:v1 Running ready EvictionByEvictionAPI x2
		pod web-<h1>-* owner=ReplicaSet web:v1 Pending unready ContainerCreating x2
		pod web-<h1>-* owner=ReplicaSet web:v1 Running ready`)
}

func TestEvictionOfAnUnreadyPod(t *testing.T) {
	for spec, allowed := range map[string]bool{
		"minAvailable: 2": true, "minAvailable: 3": false, "minAvailable: 3, unhealthyPodEvictionPolicy: AlwaysAllow": true,
	} {
		s := running(t, web(3), budget("web", "web", spec))
		sick := "pod/" + s.Pods("app=web")[0].Name
		s.Do(s.Annotate(sick, "kubetick.io/ready-after=never"))
		assert.Equal(t, allowed, s.Evict(sick) == nil, spec)
	}
}

func TestEvictionOptions(t *testing.T) {
	s := running(t, web(2), budget("web", "web", "maxUnavailable: 1"))
	name, before := s.Pods("app=web")[0].Name, s.All("pods,pdb")
	evict := func(how metav1.DeleteOptions) error {
		return access.Write(s, func(server *api.Server) error {
			pod, err := server.Get(api.Pods, "default", name)
			require.NoError(t, err)
			return server.Evict(pod.ID, how, api.Options{})
		})
	}
	require.NoError(t, evict(metav1.DeleteOptions{DryRun: []string{metav1.DryRunAll}}))
	assert.True(t, apierrors.IsConflict(evict(metav1.DeleteOptions{Preconditions: &metav1.Preconditions{UID: ptr.To[types.UID]("other")}})))
	assert.Equal(t, before, s.All("pods,pdb"))

	require.NoError(t, s.Patch("pdb/web", "spec: {maxUnavailable: 2}"))
	wait, _ := apierrors.SuggestsClientDelay(evict(metav1.DeleteOptions{}))
	assert.Equal(t, 10, wait, "the budget is still being processed")
	s.Do(nil)
	require.NoError(t, evict(metav1.DeleteOptions{GracePeriodSeconds: ptr.To[int64](0)}))
	assert.Len(t, s.All("pods"), 1)
}

func TestAGrantThatIsNotUsedRunsOut(t *testing.T) {
	s := running(t, web(2), budget("web", "web", "maxUnavailable: 1"))
	pdb, pod := simtest.Get[policyv1.PodDisruptionBudget](s, "web"), s.Pods("app=web")[0]
	pdb.Status.DisruptedPods = map[string]metav1.Time{pod.Name: metav1.NewTime(s.Now()), "gone": metav1.NewTime(s.Now())}
	_, err := kubetick.UpdateStatus(s.Cluster, pdb)
	s.Do(err)
	s.Pass(119)
	assert.Equal(t, [4]int32{2, 1, 1, 0}, counts(s))
	s.Pass(1)
	assert.Equal(t, [4]int32{2, 2, 1, 1}, counts(s))
	s.Pick("A", pod)
	s.ExpectEvents("Pod", "NotDeleted", "<A> Warning NotDeleted: Pod was expected by PDB default/web to be deleted but it wasn't")
}
