package statefulset_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/internal/testing/effort"
	"github.com/kubetick/kubetick/internal/testing/simtest"
)

// disturb makes one random change, and does not settle.
func disturb(s *simtest.Sim, r *rand.Rand) error {
	all := s.All("pods")
	switch op := r.IntN(14); {
	case op == 0 || len(all) == 0:
		return s.Scale(db, r.Int32N(7))
	case op == 1:
		return s.SetImage(db, "app=db:"+[]string{"v1", "v2", "v3", "v4", "bad"}[r.IntN(5)])
	case op == 2:
		return s.Patch(db, fmt.Sprintf([]string{
			"spec: {ordinals: {start: %d}}", "spec: {minReadySeconds: %d}", "spec: {updateStrategy: {rollingUpdate: {partition: %d}}}",
		}[r.IntN(3)], r.IntN(3)))
	case op == 3:
		policy := []string{"Retain", "Delete"}
		return s.Patch(db, fmt.Sprintf("spec: {persistentVolumeClaimRetentionPolicy: {whenDeleted: %s, whenScaled: %s}}", policy[r.IntN(2)], policy[r.IntN(2)]))
	case op == 4:
		return s.Delete("pod/"+all[r.IntN(len(all))].GetName(), kubetick.GracePeriod(30*r.Int64N(2)))
	case op == 5:
		return fail(s, all[r.IntN(len(all))].GetName())
	case op == 6:
		return s.Label("pod/"+all[r.IntN(len(all))].GetName(), appsv1.StatefulSetRevisionLabel+"=other")
	default:
		return s.Advance(time.Duration(r.IntN(4)) * time.Second)
	}
}

// A census is a set as a plain look at the objects finds it.
type census struct {
	counts
	set     *appsv1.StatefulSet
	start   int
	wanted  []*corev1.Pod // Nil where one is missing.
	surplus []*corev1.Pod
	healthy map[*corev1.Pod]bool
}

func takeCensus(s *simtest.Sim) census {
	c := census{set: simtest.Get[appsv1.StatefulSet](s, "db"), healthy: map[*corev1.Pod]bool{}}
	c.start, c.wanted = int(c.set.Spec.Ordinals.Start), make([]*corev1.Pod, *c.set.Spec.Replicas)
	for _, obj := range s.All("pods") {
		pod := obj.(*corev1.Pod)
		if ordinal, _ := strconv.Atoi(pod.Name[len("db-"):]); ordinal >= c.start && ordinal < c.start+len(c.wanted) {
			c.wanted[ordinal-c.start] = pod
		} else {
			c.surplus = append(c.surplus, pod)
		}
		since, ready := pods.ReadySince(pod)
		ready = ready && pod.Status.Phase == corev1.PodRunning
		available, stays := ready && s.Now().Sub(since).Seconds() >= float64(c.set.Spec.MinReadySeconds), pod.DeletionTimestamp == nil
		c.healthy[pod] = available && stays
		revision := pod.Labels[appsv1.StatefulSetRevisionLabel]
		for n, holds := range map[*int]bool{
			&c.replicas: true, &c.ready: ready, &c.available: available,
			&c.current: stays && revision == c.set.Status.CurrentRevision, &c.updated: stays && revision == c.set.Status.UpdateRevision,
		} {
			if holds {
				*n++
			}
		}
	}
	return c
}

// undone walks every ordinal, and names what a settled set should not have left to do.
func (c census) undone() string {
	ordered := c.set.Spec.PodManagementPolicy == appsv1.OrderedReadyPodManagement
	for i, pod := range c.wanted {
		if pod == nil || pods.Finished(pod) && pod.DeletionTimestamp == nil {
			return fmt.Sprint("start ordinal ", c.start+i)
		} else if ordered && !c.healthy[pod] {
			return ""
		}
	}
	for i, pod := range slices.Backward(c.surplus) {
		alone := !slices.ContainsFunc(c.surplus[:i], func(lower *corev1.Pod) bool { return !c.healthy[lower] })
		if pod.DeletionTimestamp == nil && (!ordered || c.healthy[pod] || alone) {
			return "remove " + pod.Name
		} else if ordered {
			return ""
		}
	}
	for i := len(c.wanted) - 1; i >= int(*c.set.Spec.UpdateStrategy.RollingUpdate.Partition); i-- {
		if pod := c.wanted[i]; pod.DeletionTimestamp == nil && pod.Labels[appsv1.StatefulSetRevisionLabel] != c.set.Status.UpdateRevision {
			return "update " + pod.Name
		} else if !c.healthy[pod] {
			break
		}
	}
	return ""
}

func TestRunningCountsEqualARecount(t *testing.T) {
	for seed := range effort.Seeds(2, 12) {
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) {
			r, policy := rand.New(rand.NewPCG(seed, 0)), []string{"OrderedReady", "Parallel"}[seed%2]
			s := start(t, 0, workload{
				Spec:        "ordinals: {start: 0}, revisionHistoryLimit: 1, podManagementPolicy: " + policy + ", " + claimEach,
				Annotations: "kubetick.io/stop-after: 2s",
			})
			for step := range 250 {
				require.NoError(t, disturb(s, r))
				if step%10 == 0 { // The run goes on in a fork, while its parent goes another way.
					fork, err := s.Fork()
					require.NoError(t, err)
					s.Do(s.Delete(db))
					s = simtest.Wrap(t, fork)
				}
				s.Do(disturb(s, r))
				s.Do(s.Annotate(db, fmt.Sprint("step=", step))) // Or it might notice an available pod only at its next beat.
				c := takeCensus(s)
				require.Equal(t, c.counts, status(s), "step %d", step)
				require.Empty(t, c.undone(), "step %d: %s", step, members(s))
			}
		})
	}
}
