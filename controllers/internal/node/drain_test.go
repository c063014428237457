package node_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/testing/simtest"
	"github.com/kubetick/kubetick/journal"
)

func budget(name, spec string) string {
	return fmt.Sprintf("{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: %s}, spec: {%s, selector: {matchLabels: {app: web}}}}", name, spec)
}

// crowded returns a cluster in which the manifests' pods run on node-1, and node-2 is empty.
func crowded(t *testing.T, manifests ...string) *simtest.Sim {
	s := simtest.New(t, kubetick.WithNodes(1))
	s.Load(manifests...)
	s.Pass(10)
	add(s, kubetick.Nodes{Count: 1})
	return s
}

func TestDrainRefusesWhatWouldBeLost(t *testing.T) {
	s := crowded(t, web(2), pod("lone", ""), simtest.Workload{Name: "cache", Pod: "volumes: [{name: tmp, emptyDir: {}}]"}.YAML())
	assert.ErrorContains(t, s.Drain("node-1", kubetick.DrainEmptyDir()), "cannot drain: pod default/lone on node-1: it has no controller")
	assert.ErrorContains(t, s.Drain("node-1", kubetick.DrainForce()), "it has local storage")
	assert.False(t, simtest.Get[corev1.Node](s, "node-1").Spec.Unschedulable)
	_, err := s.DrainStatus("node-1")
	assert.EqualError(t, err, "node node-1 is not being drained")

	s.Do(s.Drain("node-1", kubetick.DrainForce(), kubetick.DrainEmptyDir()))
	require.NoError(t, s.AwaitDrain("node-1", 0))
	s.Do(s.Uncordon("node-1"))
	assert.Equal(t, "node-2=3", s.Placement("app"))
}

func TestDrainLeavesDaemons(t *testing.T) {
	s := crowded(t, simtest.Workload{Kind: "DaemonSet", Name: "agent"}.YAML(), web(1))
	s.Do(s.Drain("node-1"))
	require.NoError(t, s.AwaitDrain("node-1", 0))
	assert.Equal(t, "node-1=1 node-2=1", s.Placement("app=agent"))
	assert.Equal(t, "node-2=1", s.Placement("app=web"))
}

func TestDrainRetriesEveryFiveSeconds(t *testing.T) {
	s := crowded(t, web(4), budget("web", "maxUnavailable: 1"))
	s.Do(s.Behave(kubetick.Pods{}, kubetick.StartAfter(7*time.Second), kubetick.StopAfter(2*time.Second)))
	start := s.Now()
	s.Do(s.Drain("node-1"))
	require.NoError(t, s.AwaitDrain("node-1", time.Hour))
	assert.Equal(t, 32*time.Second, s.Now().Sub(start), "evictions at 0, 10, 20 and 30 s, and 2 s to stop")
	assert.Equal(t, "node-2=4", s.Placement("app=web"))
}

func TestBlockedDrainIsIdleAndGoesOnInAFork(t *testing.T) {
	s := crowded(t, web(1), budget("web", "minAvailable: 1"))
	start, name := s.Now(), s.Pods("app=web")[0].Name
	s.Do(s.Drain("node-1"))
	err := s.AwaitDrain("node-1", time.Hour)
	require.ErrorIs(t, err, kubetick.ErrTimeout)
	assert.ErrorContains(t, err, "draining node-1: pod default/"+name+" on node-1: The disruption budget web needs 1 healthy pods and has 1 currently")
	requireIdle(t, s)

	fork, err := s.Fork()
	require.NoError(t, err)
	require.NoError(t, fork.Scale("deploy/web", 2))
	require.NoError(t, fork.AwaitDrain("node-1", time.Minute))
	assert.Equal(t, time.Hour+5*time.Second, fork.Now().Sub(start))
	status, err := s.DrainStatus("node-1")
	require.NoError(t, err)
	assert.Equal(t, []string{"node-1"}, status.Pending)

	s.Do(s.Uncordon("node-1"))
	s.Do(s.Delete("pdb/web"))
	s.Pass(60)
	assert.Equal(t, name, s.Pods("app=web")[0].Name, "uncordoning ended the drain")
}

func TestDrainGivesUpOnAPodWithTwoBudgets(t *testing.T) {
	s := crowded(t, web(1), budget("a", "minAvailable: 0"), budget("b", "minAvailable: 0"))
	s.Do(s.Drain("node-1"))
	s.Do(s.Delete("pdb/b"))
	assert.ErrorContains(t, s.AwaitDrain("node-1", time.Minute), "This pod has more than one PodDisruptionBudget")
	s.Do(s.Drain("node-1"))
	assert.NoError(t, s.AwaitDrain("node-1", 0))
}

func TestARefusalFollowsFromItsDrainOnBehalfOfItsBudget(t *testing.T) {
	s := crowded(t, web(1), budget("web", "minAvailable: 1"))
	s.Do(s.Drain("node-1"))
	s.Pass(1)
	s.Do(s.LabelNodes("node-1", "later=true"))
	var file bytes.Buffer
	require.NoError(t, s.Save(&file))
	c, err := kubetick.Load(&file)
	require.NoError(t, err)
	require.NoError(t, c.ApplyYAML([]byte(budget("web", "minAvailable: 2"))))
	require.NoError(t, c.Advance(time.Minute))
	var refusals []string
	for _, r := range c.Journal() {
		if r.Reason().Name == "EvictionRefused" {
			refusals = append(refusals, r.Subject.String()+": "+r.Cause.Message())
		}
	}
	const want = "poddisruptionbudget/web: Began to drain node node-1"
	assert.Equal(t, []string{want, want}, refusals)
}

func TestDrainOfAZoneTakesTurns(t *testing.T) {
	for atOnce, want := range map[int]time.Duration{1: 40 * time.Second, 2: 20 * time.Second, 9: 10 * time.Second} {
		s := simtest.New(t, kubetick.WithNodeGroups(kubetick.Nodes{Count: 4, Zone: "a", Pods: 1}))
		s.Do(s.Behave(kubetick.Pods{}, kubetick.StopAfter(10*time.Second)))
		s.Load(web(4))
		s.Pass(5)
		add(s, kubetick.Nodes{Count: 1, Zone: "b"})
		start := s.Now()
		s.Do(s.Drain(kubetick.InZone("a"), kubetick.DrainAtOnce(atOnce)))
		require.NoError(t, s.AwaitDrain(kubetick.InZone("a"), time.Hour))
		assert.Equal(t, want, s.Now().Sub(start))
		assert.Equal(t, "node-5=4", s.Placement("app=web"))
	}
}

func TestRemovingADeadNodePassesItsTurnOn(t *testing.T) {
	s := crowded(t, web(1))
	s.Do(s.FailNodes("node-1"))
	s.Do(s.Drain(everyNode))
	assert.ErrorContains(t, s.AwaitDrain(everyNode, time.Hour), "on node-1: it is terminating")
	s.Do(s.RemoveNodes("node-1"))
	assert.NoError(t, s.AwaitDrain(everyNode, 0))
}

func TestTaintSyntax(t *testing.T) {
	s := simtest.New(t)
	s.Do(s.Taint(everyNode, "a=1:NoSchedule", "a:PreferNoSchedule", "b:NoSchedule"))
	s.Do(s.Taint("node-1", "a=2:NoSchedule", "b-"))
	s.Do(s.Taint("node-2", "a:NoSchedule-"))
	s.Do(s.Taint("node-3", "a-"))
	assert.Equal(t, "True a:PreferNoSchedule a=2:NoSchedule", health(s, "node-1"))
	assert.Equal(t, "True b:NoSchedule a:PreferNoSchedule", health(s, "node-2"))
	assert.Equal(t, "True b:NoSchedule", health(s, "node-3"))
}

func TestBadInputChangesNothing(t *testing.T) {
	s := simtest.New(t)
	s.Load(web(3), budget("web", "maxUnavailable: 1"))
	s.Pass(5)
	before, records := s.All("nodes,pods,pdb"), len(s.Journal())
	for message, err := range map[string]error{
		`nodes "node-9" not found`:                       s.Cordon("node-9"),
		`nodes "" not found`:                             s.RemoveNodes(""),
		`"pod/web" is neither a node nor a label`:        s.FailNodes("pod/web"),
		`no node matches the selector "disk=ssd"`:        s.Drain("disk=ssd"),
		`selector "a in (b"`:                             s.Uncordon("a in (b"),
		"at least one taint":                             s.Taint(everyNode),
		`invalid taint spec "b=c"`:                       s.Taint(everyNode, "a:NoSchedule", "b=c"),
		`invalid taint spec "a:Never-"`:                  s.Taint(everyNode, "a:Never-"),
		`Invalid value: "no spaces"`:                     s.Taint(everyNode, "no spaces:NoSchedule"),
		`"disk" is neither KEY=VALUE nor KEY-`:           s.LabelNodes(everyNode, "a=b", "disk"),
		"cannot drain 0 nodes at once":                   s.Drain(everyNode, kubetick.DrainAtOnce(0)),
		"node node-1 is not being drained":               s.AwaitDrain(everyNode, time.Hour),
		"Cannot evict pod as it would violate the pod's": s.Evict("app=web"),
	} {
		assert.ErrorContains(t, err, message)
	}
	assert.True(t, apierrors.IsTooManyRequests(s.Evict("app=web")))
	s.Do(nil)
	assert.Equal(t, before, s.All("nodes,pods,pdb"))
	assert.Len(t, s.Journal(), records)
}

func TestDrainsOnDifferentBeatsShareABudget(t *testing.T) {
	s := simtest.New(t, kubetick.WithNodeGroups(kubetick.Nodes{Count: 2, Pods: 3}))
	s.Load(web(6), budget("web", "maxUnavailable: 2"))
	s.Pass(10)
	add(s, kubetick.Nodes{Count: 1})
	s.Do(s.Behave(kubetick.Pods{}, kubetick.ReadyAfter(5*time.Second)))
	start := s.Now()
	var evictions []string
	defer s.Trace(func(r *journal.Record) {
		if r.Reason().Name == "Evict" {
			evictions = append(evictions, fmt.Sprint(r.Time().Sub(start), " ", strings.Fields(r.Why())[0]))
		}
	})()
	s.Do(s.Drain("node-1"))
	s.Pass(2)
	s.Do(s.Drain("node-2"))
	require.NoError(t, s.AwaitDrain("kubernetes.io/hostname!=node-3", time.Minute))
	// Replacements are ready 6 s after each eviction, and the drain whose try comes first then takes the room.
	assert.Equal(t, []string{"0s node-1", "0s node-1", "7s node-2", "7s node-2", "15s node-1", "17s node-2"}, evictions)
}

func TestDrainOfUnreadyPodsWaitsForAHealthyBudget(t *testing.T) {
	s := crowded(t, web(4), budget("web", "minAvailable: 1"))
	for _, pod := range s.Pods("app=web") {
		s.Do(s.Annotate("pod/"+pod.Name, "kubetick.io/ready-after=never"))
	}
	s.Do(s.Drain("node-1"))
	require.ErrorContains(t, s.AwaitDrain("node-1", time.Minute), "needs 1 healthy pods and has 0")
	s.Do(s.Scale("deploy/web", 5))
	assert.NoError(t, s.AwaitDrain("node-1", 5*time.Second))
}
