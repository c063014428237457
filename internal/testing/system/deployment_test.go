package system_test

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
	"github.com/kubetick/kubetick/internal/testing/simtest"
	"github.com/kubetick/kubetick/rollout"
)

// Tests are named after the recordings whose values they assert.

type workload = simtest.Workload

const (
	available   = " Available=True/MinimumReplicasAvailable"
	unavailable = " Available=False/MinimumReplicasUnavailable"
	updating    = " Progressing=True/ReplicaSetUpdated"
	complete    = " Progressing=True/NewReplicaSetAvailable"
	badPull     = "kubetick.io/pull: fail"
)

// sizes returns "desired/ready" for each ReplicaSet, in the order of their first revisions.
func sizes(s *simtest.Sim) string {
	var words []string
	for line := range strings.Lines(s.Observe("replicaset")) {
		facts := map[string]string{"readyReplicas": "0"}
		for word := range strings.FieldsSeq(line) {
			key, value, _ := strings.Cut(word, "=")
			facts[key] = value
		}
		words = append(words, facts["spec.replicas"]+"/"+facts["readyReplicas"])
	}
	return strings.Join(words, " ")
}

func rolloutStatus(t *testing.T, s *simtest.Sim, target string) string {
	t.Helper()
	status, err := s.RolloutStatus(target)
	require.NoError(t, err)
	return status.Message
}

func history(t *testing.T, s *simtest.Sim) (lines []string) {
	t.Helper()
	revisions, err := s.RolloutHistory("deploy/web")
	require.NoError(t, err)
	for _, r := range revisions {
		lines = append(lines, strings.TrimSpace(fmt.Sprint(r.Number, " ", r.Template.Spec.Containers[0].Image, " ", r.ChangeCause)))
	}
	return lines
}

func TestDeploymentRollingDefault(t *testing.T) {
	s := simtest.New(t)
	s.Load(workload{Name: "web", Spec: "replicas: 10", Annotations: "kubetick.io/start-after: 6s"}.YAML())
	s.Pass(3)
	s.Expect("", `
		deployment web revision=1 spec.replicas=10 replicas=10 updatedReplicas=10 unavailableReplicas=10`+unavailable+updating+`
		replicaset web-<h1> owner=Deployment revision=1 spec.replicas=10 replicas=10
		pod web-<h1>-* owner=ReplicaSet web:v1 Pending unready ContainerCreating x10`)
	s.Pass(6)
	s.ExpectTable("deployments", "NAME READY UP-TO-DATE AVAILABLE AGE\n web 10/10 10 10 9s")

	s.Do(s.SetImage("deployment/web", "app=web:v2"))
	s.Pass(3)
	s.Expect("deployment", "deployment web revision=2 spec.replicas=10 replicas=13 readyReplicas=8 availableReplicas=8 updatedReplicas=5 unavailableReplicas=5"+available+updating)
	assert.Equal(t, "8/8 5/0", sizes(s))
	assert.Equal(t, `Waiting for deployment "web" rollout to finish: 5 out of 10 new replicas have been updated...`, rolloutStatus(t, s, "deploy/web"))
	s.Pass(6)
	assert.Equal(t, "3/3 10/5", sizes(s))
	s.Pass(15)
	s.Expect("", `
		deployment web revision=2 spec.replicas=10 replicas=10 readyReplicas=10 availableReplicas=10 updatedReplicas=10`+available+complete+`
		replicaset web-<h1> owner=Deployment revision=1 spec.replicas=0
		replicaset web-<h2> owner=Deployment revision=2 spec.replicas=10 replicas=10 readyReplicas=10 availableReplicas=10
		pod web-<h2>-* owner=ReplicaSet web:v2 Running ready x10`)
	assert.Equal(t, `deployment "web" successfully rolled out`, rolloutStatus(t, s, "deploy/web"))
}

func TestDeploymentRounding(t *testing.T) {
	for spec, want := range map[string]string{
		"replicas: 2": "2/2 1/0",
		"replicas: 4": "3/3 2/0",
		"replicas: 5": "4/4 3/0",
		"replicas: 7, strategy: {rollingUpdate: {maxSurge: 10%, maxUnavailable: 10%}}":  "7/7 1/0",
		"replicas: 10, strategy: {rollingUpdate: {maxSurge: 30%, maxUnavailable: 30%}}": "7/7 6/0",
		"replicas: 6, strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 10%}}":    "5/5 1/0",
		"replicas: 3, strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 50%}}":    "2/2 1/0",
		"replicas: 3, strategy: {rollingUpdate: {maxSurge: 5, maxUnavailable: 0}}":      "3/3 3/0",
		"replicas: 3, strategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 5}}":      "0/0 3/0",
		"replicas: 3, strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 100%}}":   "0/0 3/0",
		"replicas: 3, strategy: {rollingUpdate: {maxUnavailable: 90%}}":                 "1/1 3/0",
		"replicas: 1, strategy: {rollingUpdate: {maxSurge: 0%, maxUnavailable: 1%}}":    "0/0 1/0",
	} {
		s := simtest.New(t)
		s.Load(workload{Name: "web", Spec: spec}.YAML())
		s.Pass(7)
		s.Load(workload{Name: "web", Spec: spec, Image: "web:v2", Annotations: "kubetick.io/ready-after: never"}.YAML())
		s.Pass(10)
		assert.Equal(t, want, sizes(s), spec)
		assert.Contains(t, s.Observe("deployment"), available, spec)
	}
}

func TestDeploymentProportionalScaling(t *testing.T) {
	s := simtest.New(t)
	s.Do(s.Behave(kubetick.Pods{Image: "web:bad"}, kubetick.PullFails()))
	s.Load(workload{Name: "web", Spec: "replicas: 10, strategy: {rollingUpdate: {maxSurge: 3, maxUnavailable: 2}}"}.YAML())
	s.Pass(5)
	s.Do(s.SetImage("deploy/web", "*=web:bad"))
	assert.Equal(t, "8/8 5/0", sizes(s))
	for _, step := range []struct {
		replicas int32
		want     string
	}{{15, "11/11 7/0"}, {5, "3/3 5/0"}, {0, "0/0 0/0"}} {
		s.Do(s.Scale("deploy/web", step.replicas))
		s.Pass(6)
		assert.Equal(t, step.want, sizes(s))
	}
	s.Expect("deployment", "deployment web revision=2 spec.replicas=0"+available+complete)
}

func TestDeploymentRollover(t *testing.T) {
	s := simtest.New(t)
	s.Load(workload{Name: "web", Spec: "replicas: 4"}.YAML())
	s.Pass(4)
	s.Load(workload{Name: "web", Spec: "replicas: 4", Image: "web:v2", Annotations: "kubetick.io/start-after: 60s"}.YAML())
	s.Pass(4)
	assert.Equal(t, "3/3 2/0", sizes(s))
	s.Load(workload{Name: "web", Spec: "replicas: 4", Image: "web:v3", Annotations: "kubetick.io/start-after: 8s"}.YAML())
	s.Pass(4)
	assert.Equal(t, "3/3 0/0 2/0", sizes(s))
	s.Pass(9)
	assert.Equal(t, "1/1 0/0 4/2", sizes(s))
	s.Pass(9)
	assert.Equal(t, "0/0 0/0 4/4", sizes(s))
}

func TestDeploymentMinReadySeconds(t *testing.T) {
	s := simtest.New(t)
	s.Load(workload{Name: "web", Spec: "replicas: 2, minReadySeconds: 10"}.YAML())
	s.Pass(6)
	s.Expect("deployment", "deployment web revision=1 spec.replicas=2 replicas=2 readyReplicas=2 updatedReplicas=2 unavailableReplicas=2"+unavailable+updating)
	s.Pass(10)
	s.Do(s.SetImage("deploy/web", "app=web:v2"))
	for _, want := range []string{"2/2 1/1", "1/1 2/2", "0/0 2/2"} {
		s.Pass(6)
		assert.Equal(t, want, sizes(s))
		s.Pass(5)
	}
}

func TestDeploymentCrashLoop(t *testing.T) {
	s := simtest.New(t)
	s.Do(s.Behave(kubetick.Pods{Image: "web:v2"}, kubetick.CrashAfter(4*time.Second)))
	s.Load(workload{Name: "unguarded", Spec: "replicas: 2"}.YAML(), workload{Name: "guarded", Spec: "replicas: 2, minReadySeconds: 12"}.YAML())
	s.Pass(17)
	s.Do(s.SetImage("deploy/unguarded", "app=web:v2"))
	s.Do(s.SetImage("deploy/guarded", "app=web:v2"))
	s.Pass(31)
	s.Expect("deployment pod", `
		deployment guarded revision=2 spec.replicas=2 replicas=3 readyReplicas=2 availableReplicas=2 updatedReplicas=1 unavailableReplicas=1`+available+updating+`
		deployment unguarded revision=2 spec.replicas=2 replicas=2 updatedReplicas=2 unavailableReplicas=2`+unavailable+complete+`
		pod guarded-<h1>-* owner=ReplicaSet web:v1 Running ready x2
		pod guarded-<h2>-* owner=ReplicaSet web:v2 Running unready CrashLoopBackOff restarts=2
		pod unguarded-<h2>-* owner=ReplicaSet web:v2 Running unready CrashLoopBackOff restarts=2 x2`)
}

func TestDeploymentDeadlineIgnoresScaling(t *testing.T) {
	s := simtest.New(t)
	s.Load(workload{Name: "scaled", Spec: "replicas: 0, progressDeadlineSeconds: 10", Annotations: badPull}.YAML(),
		workload{Name: "fresh", Spec: "replicas: 2, progressDeadlineSeconds: 10", Annotations: badPull}.YAML())
	s.Pass(4)
	s.Do(s.Scale("deploy/scaled", 2))
	s.Pass(17)
	s.Expect("deployment", `
		deployment fresh revision=1 spec.replicas=2 replicas=2 updatedReplicas=2 unavailableReplicas=2`+unavailable+` Progressing=False/ProgressDeadlineExceeded
		deployment scaled revision=1 spec.replicas=2 replicas=2 updatedReplicas=2 unavailableReplicas=2`+unavailable+complete)
	assert.Equal(t, `Waiting for deployment "scaled" rollout to finish: 0 of 2 updated replicas are available...`, rolloutStatus(t, s, "deploy/scaled"))
	_, err := s.RolloutStatus("deploy/fresh")
	require.EqualError(t, err, `deployment "fresh" exceeded its progress deadline`)
	require.ErrorIs(t, s.AwaitRollout("deploy/scaled", time.Hour), kubetick.ErrTimeout)
}

func TestDeploymentDeadlineRestarts(t *testing.T) {
	const spec = "replicas: 3, progressDeadlineSeconds: 10"
	s := simtest.New(t)
	s.Load(workload{Name: "stuck", Spec: spec}.YAML(), workload{Name: "steady", Spec: spec}.YAML())
	s.Pass(4)
	s.Load(workload{Name: "stuck", Spec: spec, Annotations: badPull}.YAML(), workload{Name: "steady", Spec: spec, Annotations: "kubetick.io/start-after: 7s"}.YAML())
	s.Pass(4)
	s.Do(s.RolloutPause("deploy/stuck"))
	s.Pass(14)
	assert.Regexp(t, "steady .*ReplicaSetUpdated\n.*stuck .*Progressing=Unknown/DeploymentPaused", s.Observe("deployment"))
	s.Do(s.RolloutResume("deploy/stuck"))
	s.Pass(7)
	assert.Regexp(t, "steady .*NewReplicaSetAvailable\n.*stuck .*Progressing=Unknown/DeploymentResumed", s.Observe("deployment"))
	s.Pass(9)
	assert.Contains(t, s.Observe("deployment"), "Progressing=False/ProgressDeadlineExceeded")
}

func TestDeploymentRecreateSlowStop(t *testing.T) {
	s := simtest.New(t)
	s.Load(workload{Name: "web", Spec: "replicas: 3, strategy: {type: Recreate}", Annotations: "kubetick.io/stop-after: 8s", Pod: "terminationGracePeriodSeconds: 16"}.YAML())
	s.Pass(4)
	s.Do(s.Annotate(s.Pick("A", s.Pods("app=web")[0]), "kubetick.io/stop-after=never"))
	s.Do(s.SetImage("deploy/web", "app=web:v2"))
	s.Pass(12)
	s.Expect("replicaset pod", `
		replicaset web-<h1> owner=Deployment revision=1 spec.replicas=0
		pod <A> owner=ReplicaSet deleting web:v1 Running ready`)
	s.Pass(9)
	s.Expect("pod", "pod web-<h2>-* owner=ReplicaSet web:v2 Running ready x3")
	s.ExpectEvents("Deployment", "", `
		web Normal ScalingReplicaSet: Scaled down replica set web-<h1> from 3 to 0
		web Normal ScalingReplicaSet: Scaled up replica set web-<h1> from 0 to 3
		web Normal ScalingReplicaSet: Scaled up replica set web-<h2> from 0 to 3`)
}

func TestDeploymentTerminatingNotCounted(t *testing.T) {
	s := simtest.New(t)
	web := workload{Name: "web", Spec: "replicas: 15", Annotations: "kubetick.io/stop-after: 60s", Pod: "terminationGracePeriodSeconds: 90"}
	s.Load(web.YAML())
	s.Pass(5)
	web.Image, web.Annotations = "web:v2", "kubetick.io/start-after: 8s"
	s.Load(web.YAML())
	s.Pass(4)
	assert.Equal(t, "12/12 7/0", sizes(s))
	s.Pass(26)
	s.Expect("pod", `
		pod web-<h1>-* owner=ReplicaSet deleting web:v1 Running ready x15
		pod web-<h2>-* owner=ReplicaSet web:v2 Running ready x15`)
	assert.Contains(t, rolloutStatus(t, s, "deploy/web"), "successfully")
}

func TestDeploymentScaleWhilePaused(t *testing.T) {
	s := simtest.New(t)
	s.Load(workload{Name: "web", Spec: "replicas: 2"}.YAML(), workload{Name: "unborn", Spec: "replicas: 2, paused: true"}.YAML())
	s.Pass(4)
	s.Do(s.RolloutPause("deploy/web"))
	s.Do(s.SetImage("deploy/web", "app=web:v2"))
	s.Do(s.Scale("deploy/web", 4))
	s.Do(s.Scale("deploy/unborn", 4))
	s.Pass(5)
	s.Expect("deployment pod", `
		deployment unborn spec.replicas=4`+unavailable+` Progressing=Unknown/DeploymentPaused
		deployment web revision=1 spec.replicas=4 replicas=4 readyReplicas=4 availableReplicas=4`+available+` Progressing=Unknown/DeploymentPaused
		pod web-<h1>-* owner=ReplicaSet web:v1 Running ready x4`)
	require.ErrorContains(t, s.RolloutUndo("deploy/web", 1), "cannot roll back a paused deployment")
	require.ErrorContains(t, s.RolloutRestart("deploy/web"), "cannot restart a paused deployment")
	s.Do(s.RolloutResume("deploy/web"))
	s.Do(s.RolloutResume("deploy/unborn"))
	s.Pass(9)
	assert.Equal(t, "4/4 0/0 4/4", sizes(s))
}

func TestTutorialCanaryPause(t *testing.T) {
	const spec = "replicas: 10, strategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}"
	s := simtest.New(t)
	s.Load(workload{Name: "web", Spec: spec}.YAML())
	s.Pass(5)
	s.Load(workload{Name: "web", Spec: spec, Annotations: "kubetick.io/start-after: 6s"}.YAML())
	s.Pass(9)
	s.Do(s.RolloutPause("deploy/web"))
	s.Pass(12)
	assert.Equal(t, "9/9 2/2", sizes(s))
	s.Do(s.RolloutResume("deploy/web"))
	s.Pass(4)
	assert.Equal(t, "8/8 3/2", sizes(s))
}

func TestDeploymentRestoresReplicaSet(t *testing.T) {
	s := simtest.New(t)
	s.Load(workload{Name: "web", Spec: "replicas: 2"}.YAML())
	s.Pass(4)
	s.Pick("A", s.Pods("app=web")[0])
	set := "rs/" + s.All("rs")[0].GetName()
	s.Do(s.Scale(set, 5))
	s.Expect("pod", "pod <A> owner=ReplicaSet web:v1 Running ready\n pod web-<h1>-* owner=ReplicaSet web:v1 Running ready")
	s.Do(s.Delete(set))
	s.Pass(6)
	s.Expect("pod", "pod web-<h1>-* owner=ReplicaSet web:v1 Running ready x2")
}

func TestDeploymentOverlappingSelectors(t *testing.T) {
	s := simtest.New(t)
	web := workload{Name: "web", Spec: "replicas: 3"}.YAML()
	s.Load(strings.Replace(web, "name: web", "name: one", 1))
	s.Pass(4)
	s.Load(strings.Replace(web, "name: web", "name: two", 1))
	s.Pass(4)
	s.Do(s.Delete("deploy/one", kubetick.Orphan()))
	s.Pass(6)
	s.Expect("replicaset pod", `
		replicaset one-<h1> owner=Deployment revision=2 spec.replicas=3 replicas=3 readyReplicas=3 availableReplicas=3
		replicaset two-<h1> owner=Deployment revision=1 spec.replicas=0
		pod one-<h1>-* owner=ReplicaSet web:v1 Running ready x3`)
}

func TestDeploymentAvoidsANameThatIsTaken(t *testing.T) {
	s := simtest.New(t)
	s.Load(workload{Name: "web"}.YAML())
	taken := s.All("rs")[0].GetName()
	s.Do(s.Delete("deploy/web"))
	s.Load(workload{Kind: "ReplicaSet", Name: taken, Spec: "replicas: 0"}.YAML(), workload{Name: "web"}.YAML())
	require.NoError(t, s.AwaitRollout("deploy/web", time.Minute))
	assert.EqualValues(t, 1, *simtest.Get[appsv1.Deployment](s, "web").Status.CollisionCount)
}

func TestTutorialHistoryAndUndo(t *testing.T) {
	s := simtest.New(t)
	s.Load(workload{Name: "web", Spec: "replicas: 3, revisionHistoryLimit: 2"}.YAML())
	roll := func(err error) {
		t.Helper()
		s.Do(err)
		require.NoError(t, s.AwaitRollout("deploy/web", time.Minute))
	}
	require.EqualError(t, s.RolloutUndo("deploy/web", 0), `no rollout history found for deployment "web"`)
	roll(s.Annotate("deploy/web", "kubernetes.io/change-cause=first"))
	roll(s.SetImage("deploy/web", "app=web:v2"))
	roll(s.Annotate("deploy/web", "kubernetes.io/change-cause=second"))
	roll(s.SetImage("deploy/web", "app=web:v3"))
	assert.Equal(t, []string{"1 web:v1 first", "2 web:v2 second", "3 web:v3 second"}, history(t, s))

	roll(s.RolloutUndo("deploy/web", 0))
	roll(s.RolloutUndo("deploy/web", 0))
	assert.Equal(t, []string{"1 web:v1 first", "4 web:v2 second", "5 web:v3 second"}, history(t, s))
	require.EqualError(t, s.RolloutUndo("deploy/web", 2), "unable to find specified revision 2 in history")
	roll(s.RolloutUndo("deploy/web", 1))
	roll(s.RolloutUndo("deploy/web", 6))
	assert.Equal(t, []string{"4 web:v2 second", "5 web:v3 second", "6 web:v1 first"}, history(t, s))

	before := s.Pods("app=web")[0].Name
	roll(s.RolloutRestart("deploy/web"))
	assert.Equal(t, []string{"5 web:v3 second", "6 web:v1 first", "7 web:v1 first"}, history(t, s))
	_, err := kubetick.Get[corev1.Pod](s.Cluster, before)
	require.ErrorContains(t, err, "not found")
}

func TestARolloutFailsInEachUsualWay(t *testing.T) {
	const probe = "{httpGet: {port: 80}}"
	for name, test := range map[string]struct {
		v2   workload
		want string
		cure string
	}{
		"image":          {v2: workload{Annotations: badPull}, want: "ImagePullBackOff"},
		"readiness":      {v2: workload{Container: "readinessProbe: " + probe, Annotations: "kubetick.io/ready-after: never"}, want: "Running unready"},
		"startup":        {v2: workload{Container: "startupProbe: " + probe, Annotations: "kubetick.io/live-after: 1m"}, want: "restarts="},
		"crash":          {v2: workload{Annotations: `kubetick.io/run-for: 0s, kubetick.io/exit-code: "1"`}, want: "CrashLoopBackOff"},
		"ServiceAccount": {workload{Pod: "serviceAccountName: robot"}, "ReplicaFailure=True/FailedCreate", "{apiVersion: v1, kind: ServiceAccount, metadata: {name: robot}}"},
		"ConfigMap":      {workload{Container: "envFrom: [{configMapRef: {name: settings}}]"}, "CreateContainerConfigError", "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}}"},
		"Secret": {
			workload{Container: "volumeMounts: [{name: key, mountPath: /key}]", Pod: "volumes: [{name: key, secret: {secretName: key}}]"},
			"ContainerCreating", "{apiVersion: v1, kind: Secret, metadata: {name: key}}",
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := simtest.New(t)
			s.Load(workload{Name: "web", Spec: "replicas: 4"}.YAML())
			s.Pass(5)
			test.v2.Name, test.v2.Spec = "web", "replicas: 4"
			s.Load(test.v2.YAML())
			require.ErrorIs(t, s.AwaitRollout("deploy/web", time.Hour), rollout.ErrDeadline)
			assert.Equal(t, "3/3 2/0", sizes(s))
			assert.Contains(t, s.Observe(), test.want)
			if test.cure == "" {
				s.Do(s.RolloutUndo("deploy/web", 0))
			} else {
				s.Load(test.cure)
			}
			s.Pass(1200)
			assert.Contains(t, s.Observe("deployment"), "readyReplicas=4 availableReplicas=4 updatedReplicas=4"+available+complete)
			assert.NotContains(t, s.Observe(), "ReplicaFailure")
		})
	}
}

func TestASelectorThatNamesTheHashFailsInsteadOfSpinning(t *testing.T) {
	s := simtest.New(t)
	s.Load(strings.ReplaceAll(workload{Name: "web"}.YAML(), "{app: web}", "{app: web, pod-template-hash: abc}"))
	assert.Contains(t, s.Observe(), "Progressing=False/ReplicaSetCreateError")
	assert.Empty(t, s.All("replicasets"))
}

func TestRecreateGoesOnWhenAnOldPodIsDisowned(t *testing.T) {
	s := simtest.New(t)
	s.Load(workload{Name: "web", Spec: "strategy: {type: Recreate}", Annotations: "kubetick.io/stop-after: 20s"}.YAML())
	s.Pass(2)
	old := s.Pods("app=web")[0].Name
	s.Do(s.SetImage("deploy/web", "app=web:v2"))
	s.Do(s.PatchAs("pod/"+old, "application/merge-patch+json", "metadata: {labels: null, ownerReferences: null}"))
	assert.Len(t, s.Pods("app=web"), 1)
}
