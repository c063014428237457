package daemonset_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/internal/testing/effort"
	"github.com/kubetick/kubetick/internal/testing/simtest"
	"github.com/kubetick/kubetick/journal"
)

func oneOf[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// disturb makes one random change, and does not settle.
func disturb(t *testing.T, s *simtest.Sim, r *rand.Rand) error {
	nodes, all := s.All("nodes"), s.All("pods")
	switch op := r.IntN(12); {
	case op == 0 || len(nodes) < 3:
		_, err := s.AddNodes(kubetick.Nodes{Count: 2, CPU: oneOf(r, "1", "4", "4"), Labels: map[string]string{"disk": "ssd"}})
		return err
	case op == 1:
		return s.Delete("node/" + oneOf(r, nodes...).GetName())
	case op == 2:
		return s.Label("node/"+oneOf(r, nodes...).GetName(), oneOf(r, "disk=ssd", "disk-"))
	case op == 3:
		return s.Patch("node/"+oneOf(r, nodes...).GetName(), oneOf(r, "spec: {taints: null}", "spec: {taints: [{key: k, effect: NoSchedule}]}", "spec: {taints: [{key: k, effect: NoExecute}]}"))
	case op == 4:
		return s.Patch(agent, oneOf(r,
			"spec: {minReadySeconds: 0}", "spec: {minReadySeconds: 3}", "spec: {updateStrategy: {type: OnDelete}}",
			"spec: {updateStrategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 0, maxUnavailable: 30%}}}",
			"spec: {updateStrategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 2, maxUnavailable: 0}}}"))
	case op == 5 || len(all) == 0:
		return s.SetImage(agent, "app=agent:"+oneOf(r, "v1", "v2", "v3", "bad"))
	case op == 6:
		return s.Delete("pod/"+oneOf(r, all...).GetName(), kubetick.GracePeriod(oneOf[int64](r, 0, 30)))
	case op == 7:
		return s.Label("pod/"+oneOf(r, all...).GetName(), oneOf(r, "app=agent", "app=other"))
	case op == 8:
		end(t, s, oneOf(r, all...).(*corev1.Pod), oneOf(r, corev1.PodFailed, corev1.PodSucceeded))
		return nil
	default:
		return s.Advance(time.Duration(r.IntN(4)) * time.Second)
	}
}

// recount works out the status from the objects and the order in which they were made.
func recount(s *simtest.Sim, born map[string]int) (c counts) {
	set := simtest.Get[appsv1.DaemonSet](s, "agent")
	onNode := map[string][]*corev1.Pod{}
	for _, obj := range s.All("pods") {
		if pod := obj.(*corev1.Pod); len(pod.OwnerReferences) > 0 && (pod.DeletionTimestamp == nil || !pods.Finished(pod)) {
			onNode[nodeOf(pod)] = append(onNode[nodeOf(pod)], pod)
		}
	}
	count := func(n *int, holds bool) {
		if holds {
			*n++
		}
	}
	for _, obj := range s.All("nodes") {
		node, here := obj.(*corev1.Node), onNode[obj.GetName()]
		suits := node.Labels["disk"] == "ssd" && len(node.Spec.Taints) == 0
		count(&c.desired, suits)
		count(&c.misscheduled, !suits && len(here) > 0)
		if suits && len(here) > 0 {
			first := slices.MinFunc(here, func(a, b *corev1.Pod) int {
				if a.Spec.NodeName != b.Spec.NodeName {
					return len(b.Spec.NodeName) - len(a.Spec.NodeName)
				}
				return born[a.Name] - born[b.Name]
			})
			since, ready := pods.ReadySince(first)
			c.current++
			count(&c.updated, first.Spec.Containers[0].Image == set.Spec.Template.Spec.Containers[0].Image)
			count(&c.ready, ready)
			count(&c.available, ready && s.Now().Sub(since).Seconds() >= float64(set.Spec.MinReadySeconds))
		}
	}
	return c
}

func TestRunningCountsEqualARecount(t *testing.T) {
	for seed := range effort.Seeds(1, 8) {
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) {
			r := rand.New(rand.NewPCG(seed, 0))
			s := start(t, 0, workload{Pod: "nodeSelector: {disk: ssd}", Annotations: "kubetick.io/stop-after: 2s", Container: "resources: {requests: {cpu: 600m}}"})
			s.Do(s.Behave(kubetick.Pods{Image: "agent:bad"}, kubetick.ReadyAfter(kubetick.Never)))
			born := map[string]int{}
			defer s.Trace(func(record *journal.Record) {
				if record.Reason().Name == "SuccessfulCreate" {
					born[record.Object.Name] = int(record.Version)
				}
			})()
			for step := range 120 {
				require.NoError(t, disturb(t, s, r))
				s.Do(disturb(t, s, r))
				wake(s) // Some changes to nodes leave the status behind.
				require.Equal(t, recount(s, born), status(s), "step %d", step)
				if slices.ContainsFunc(s.Pods(""), pods.Finished) {
					continue // A new spec would also end its back-off.
				}
				// A change of spec has every node judged afresh, which must find nothing to do.
				fork, err := s.Fork()
				require.NoError(t, err)
				afresh := simtest.Wrap(t, fork)
				afresh.Do(afresh.Patch(agent, fmt.Sprintf("spec: {revisionHistoryLimit: %d}", 11+step)))
				require.Equal(t, s.All("pods"), afresh.All("pods"), "step %d", step)
			}
		})
	}
}
