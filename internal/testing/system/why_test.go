package system_test

import (
	"encoding/json"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/explain"
	"github.com/kubetick/kubetick/internal/testing/simtest"
)

// expectChain requires the words that a chain begins and ends with.
func expectChain(t *testing.T, s *simtest.Sim, target, first, last string) *explain.Explanation {
	t.Helper()
	e, err := s.Why(target)
	require.NoError(t, err)
	t.Log("\n", e)
	require.NotEmpty(t, e.Chain)
	assert.Contains(t, e.Chain[0].Message+" ("+e.Chain[0].Why+")", first)
	end := e.Chain[len(e.Chain)-1]
	assert.Contains(t, end.Message+" ("+end.Why+")", last)
	return e
}

func runningWeb(t *testing.T, replicas int, options ...kubetick.Option) (*simtest.Sim, []*corev1.Pod) {
	s := simtest.New(t, options...)
	s.Load(simtest.Workload{Name: "web", Spec: fmt.Sprint("replicas: ", replicas), Container: "resources: {requests: {cpu: 100m}}"}.YAML())
	s.Pass(60)
	return s, s.Pods("app=web")
}

func TestEveryPodOfARolloutLeadsBackToTheNewImage(t *testing.T) {
	s, old := runningWeb(t, 40)
	s.Do(s.Patch("deploy/web", "{spec: {strategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 2}}}}"))
	s.Do(s.SetImage("deploy/web", "app=web:v2"))
	s.Pass(600)
	for _, pod := range old {
		e := expectChain(t, s, "pod/"+pod.Name, "Set the image of web: app=web:v2", "Deleted pod: "+pod.Name)
		assert.True(t, e.Deleted)
		assert.Contains(t, e.Chain[len(e.Chain)-2].Why, "at least 38 required")
	}
	for _, pod := range s.Pods("app=web") {
		expectChain(t, s, "pod/"+pod.Name, "Set the image", "app")
	}
	e := expectChain(t, s, "deploy/web", "Set the image", "Rolled out revision 2")
	assert.True(t, e.Chain[1].Indirect)
	assert.Contains(t, e.String(), "app=web:v2\n  ... steps that the journal no longer holds\n")
}

func TestAnEvictedPodLeadsBackToItsOwnNodesFailure(t *testing.T) {
	s, pods := runningWeb(t, 6, kubetick.WithNodeGroups(kubetick.Nodes{Count: 3, Zone: "a"}, kubetick.Nodes{Count: 3, Zone: "b"}))
	s.Do(s.FailNodes(kubetick.InZone("a")))
	s.Pass(600)
	check := func() {
		for _, pod := range pods {
			if pod.Spec.NodeName <= "node-3" {
				expectChain(t, s, "pod/"+pod.Name, "Node "+pod.Spec.NodeName+" fell silent", "tolerated its node's taint node.kubernetes.io/unreachable for 300s")
			}
		}
	}
	check()
	expectChain(t, s, "pod/"+s.Pods("app=web")[5].Name, "fell silent", "app")
	s.Do(s.Taint("node-1", corev1.TaintNodeOutOfService+":NoExecute"))
	s.Pass(60)
	check()
	s.Do(s.RecoverNodes(kubetick.InZone("a")))
	s.Pass(60)
	check()
}

func TestADrainedPodLeadsBackToTheDrain(t *testing.T) {
	s, pods := runningWeb(t, 3, kubetick.WithNodeGroups(kubetick.Nodes{Count: 2, Zone: "a"}, kubetick.Nodes{Count: 1, Zone: "b"}))
	s.Do(s.Drain(kubetick.InZone("a")))
	s.Pass(120)
	for _, pod := range pods {
		if node := pod.Spec.NodeName; node != "node-3" {
			expectChain(t, s, "pod/"+pod.Name, "Began to drain node node-1", node+" is being drained")
		}
	}
}

func TestThePodsOfRemovedNodesLeadBackToTheirOwn(t *testing.T) {
	s, pods := runningWeb(t, 3)
	s.Do(s.RemoveNodes("node-1"))
	s.Pass(5)
	s.Do(s.RemoveNodes("node-2"))
	s.Pass(120)
	for _, pod := range pods {
		if node := pod.Spec.NodeName; node != "node-3" {
			expectChain(t, s, "pod/"+pod.Name, "Deleted node "+node, "Removed pod")
		}
	}
}

func TestAPreemptedPodLeadsBackToItsBetter(t *testing.T) {
	s, pods := runningWeb(t, 1, kubetick.WithNodes(1))
	s.Load(simtest.Workload{Kind: "Pod", Name: "vip", Pod: "priorityClassName: system-node-critical", Container: "resources: {requests: {cpu: 4}}"}.YAML())
	s.Pass(60)
	expectChain(t, s, "pod/"+pods[0].Name, "Created pod vip", "priority 0 gives way to")
}

func TestAnAutoscalersPodShowsTheNumbers(t *testing.T) {
	s, _ := runningWeb(t, 3)
	s.Load(`{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: web},
		spec: {minReplicas: 3, maxReplicas: 6, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}}`)
	s.Do(s.SetLoad("deploy/web", "cpu", kubetick.Constant("900m")))
	s.Pass(300)
	e := expectChain(t, s, "pod/"+s.Pods("app=web")[5].Name, "horizontalpodautoscaler web", "app")
	assert.Contains(t, e.String(), "with 3 replicas the highest metric was at 375% of its target")
	e, err := s.Why("hpa/web")
	require.NoError(t, err)
	assert.Equal(t, []explain.Cause{explain.MaxReplicas}, e.Causes())
	assert.Equal(t, "SuccessfulRescale", e.Chain[len(e.Chain)-1].Reason)
	assert.Contains(t, e.String(), "what was given:\n  2000-01-01 00:01:00  Metric cpu of deployment/web: 900m")

	s.Do(s.SetLoad("deploy/web", "cpu", kubetick.Constant("2")))
	assert.Empty(t, expectChain(t, s, "hpa/web", "horizontalpodautoscaler web", "New size").Given, "that load came after the decision")
}

func TestACrashNamesTheRuleBehindIt(t *testing.T) {
	s, pods := runningWeb(t, 3)
	s.Do(s.Behave(kubetick.Pods{Image: "other"}, kubetick.PullFails()))
	s.Do(s.Behave(kubetick.Pods{Labels: "app=web"}, kubetick.CrashAfter(time.Second)))
	want := []explain.Setting{{At: s.Now(), Message: "Behaviour for labels app=web: exit-code 1, run-for 1s"}}
	s.Pass(100)
	for _, target := range []string{"deployment/web", "pod/" + pods[0].Name} {
		e, err := s.Why(target)
		require.NoError(t, err)
		assert.Equal(t, want, e.Given)
	}
}

func TestARunOfACronJobDoesNotFollowFromTheLast(t *testing.T) {
	s := simtest.New(t)
	s.Load(`{apiVersion: batch/v1, kind: CronJob, metadata: {name: report}, spec: {schedule: "* * * * *", jobTemplate: {spec: {template: {spec: {
		restartPolicy: Never, containers: [{name: app, image: report, command: [sleep, "10"]}]}}}}}}`)
	s.Pass(605)
	e := expectChain(t, s, "job/report-15778090", "Created cronjob report", "Created pod")
	require.Len(t, e.Chain, 3)
	assert.Equal(t, "its run was due at 2000-01-01T00:10:00Z", e.Chain[1].Why)
	expectChain(t, s, "job/report-15778081", "Created cronjob report", "Deleted job report-15778081")
}

func TestAPatchReadsAsWhatItChanged(t *testing.T) {
	s, pods := runningWeb(t, 1)
	s.Do(s.Patch("deploy/web", "{spec: {replicas: 2, template: {spec: {containers: [{name: app, image: 'web:v2', env: [{name: KEY, value: hidden}]}]}}}}"))
	s.Pass(60)
	e := expectChain(t, s, "pod/"+pods[0].Name, "Updated deployment web (replicas from 1 to 2, image of app from web:v1 to web:v2)", "Deleted pod")
	assert.NotContains(t, e.String(), "hidden")
}

func TestWhyRefusesWhatNeverWas(t *testing.T) {
	s, pods := runningWeb(t, 1)
	_, err := s.Why("pod/none")
	assert.True(t, apierrors.IsNotFound(err), err)
	s.Do(s.Delete("deploy/web"))
	s.Pass(60)
	expectChain(t, s, "pod/"+pods[0].Name, "Deleted deployment web", "is gone or going")
	_, err = s.In("kube-system").Why("pod/" + pods[0].Name)
	assert.True(t, apierrors.IsNotFound(err), err)
	_, err = s.Why("web")
	require.ErrorContains(t, err, "KIND/NAME")
	s.Close()
	_, err = s.Unfinished()
	require.ErrorIs(t, err, kubetick.ErrClosed)
}

func TestWhyEscapesTextButNotFields(t *testing.T) {
	s, _ := runningWeb(t, 1)
	s.Do(s.Behave(kubetick.Pods{Image: "bad*"}, kubetick.PullFails()))
	s.Do(s.SetImage("deploy/web", "app=bad\x1b[2J\nx"))
	s.Pass(10)
	e := expectChain(t, s, "deploy/web", "bad\x1b[2J\nx", "")
	assert.Contains(t, e.String(), `app=bad\x1b[2J\nx`)
	assert.NotContains(t, e.String()+e.Summary(), "\x1b")
	data, err := json.Marshal(e)
	require.NoError(t, err)
	var read explain.Explanation
	require.NoError(t, json.Unmarshal(data, &read))
	assert.Equal(t, *e, read)
}

func TestAskingWhyChangesNoHistory(t *testing.T) {
	history := func(ask bool) (lines []string) {
		s, pods := runningWeb(t, 6)
		s.Load("{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}, spec: {minAvailable: 6, selector: {matchLabels: {app: web}}}}")
		s.Do(s.Drain("node-1"))
		s.Do(s.FailNodes("node-2"))
		s.Do(s.SetImage("deploy/web", "app=web:v2"))
		for range 100 {
			if s.Pass(5); ask {
				all, err := s.Unfinished()
				require.NoError(t, err)
				require.NotEmpty(t, all)
				for _, target := range []string{"deploy/web", "node/node-1", "pdb/web", "pod/" + pods[0].Name} {
					_, err := s.Why(target)
					require.NoError(t, err)
				}
			}
		}
		for _, r := range s.Journal() {
			lines = append(lines, fmt.Sprint(r.Version, r.Time(), r.Object.UID, r))
		}
		return lines
	}
	assert.Equal(t, history(false), history(true))
}

// BenchmarkWhy asks about a Deployment that has no room for half of its pods, and about one of them.
func BenchmarkWhy(b *testing.B) {
	for _, n := range []int{2_000, 20_000} {
		s := simtest.New(b, kubetick.WithNodeGroups(kubetick.Nodes{Count: n / 200, Pods: 100}))
		s.Load(simtest.Workload{Name: "web", Spec: fmt.Sprint("replicas: ", n)}.YAML())
		s.Do(s.Advance(time.Minute))
		pods := s.Pods("app=web")
		s.Do(s.Delete("pod/"+pods[0].Name, kubetick.GracePeriod(0)))
		for _, c := range [][2]string{{"deployment", "deploy/web"}, {"pod", "pod/" + pods[n-1].Name}, {"deleted", "pod/" + pods[0].Name}} {
			b.Run(fmt.Sprint(c[0], "/", n), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					_, err := s.Why(c[1])
					require.NoError(b, err)
				}
			})
		}
	}
}
