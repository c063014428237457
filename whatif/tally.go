package whatif

import (
	"time"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/state/equal"
	"github.com/kubetick/kubetick/rollout"
	"github.com/kubetick/kubetick/store"
)

// A tally is a workload's present state, and the totals of all its states before.
type tally struct {
	kind              *api.Kind
	namespace, target string
	id                store.ID
	object            store.Object // Nil once it is deleted.
	created           time.Time

	since                           time.Time // When the present state began.
	desired, serving, live, pending int
	milliCPU                        int64

	peak, restarts             int
	pendingSeconds, cpuSeconds float64

	owed            int
	whole           bool      // Whether all the replicas that it asked for have served, since it last asked for none.
	started         time.Time // When it first was whole.
	lowest          float64
	lowestAt        time.Time
	below           time.Duration
	outage, rollout spell
	// These stand in for below and outage until it has been whole.
	belowDesired, short time.Duration

	batch
}

// A spell is something that starts and ends, and may do so again.
type spell struct {
	start    time.Time
	on, ever bool
	longest  time.Duration
}

func (s *spell) set(on bool, at time.Time) {
	if s.on {
		s.longest = max(s.longest, at.Sub(s.start))
	} else {
		s.start = at
	}
	s.on, s.ever = on, s.ever || on
}

func (s spell) reading(m Measure, now time.Time) Reading {
	s.set(s.on, now)
	return Reading{m, s.longest.Seconds(), s.on}
}

func (t *tally) add(p podShare, sign int) {
	if !p.live {
		return
	}
	t.live += sign
	t.serving += sign * one(p.serving)
	t.pending += sign * one(p.node == "")
	t.milliCPU += int64(sign) * p.milliCPU
}

func share(serving, of int) float64 {
	if serving >= of {
		return 100
	}
	return float64(100*serving) / float64(of)
}

// close adds the present state to the totals. It is called only once time has moved on, or to read, so
// that the states that a workload passes through within an instant are never seen.
func (t *tally) close(now time.Time, threshold float64) {
	lasted := now.Sub(t.since)
	t.peak = max(t.peak, t.live)
	// The conversions bar a fused multiply-add, which would round differently on some processors.
	t.pendingSeconds += float64(float64(t.pending) * lasted.Seconds())
	t.cpuSeconds += float64(float64(t.milliCPU) / 1000 * lasted.Seconds())

	t.owe()
	if t.desired == 0 { // What follows is a new start.
		t.belowDesired, t.short = t.below, 0
	}
	availability := share(t.serving, t.owed)
	if availability < t.lowest {
		t.lowest, t.lowestAt = availability, t.since
	}
	if availability < threshold {
		t.below += lasted
	}
	if share(t.serving, t.desired) < threshold {
		t.belowDesired += lasted
	}
	if t.serving < t.desired {
		t.short += lasted
	}
	t.outage.set(t.serving < t.owed, t.since)
	if t.rollout.on && rolledOut(t.object) {
		t.rollout.set(false, t.since)
	}
	t.since = now
}

// owe holds the workload to the pods that serve now.
func (t *tally) owe() {
	// With 10 owed, a scale-up to 20 and then 9 serving is 90%. Once 20 have served, 9 is 45%.
	t.owed = min(t.desired, max(t.owed, t.serving))
	t.whole = t.desired > 0 && (t.whole || t.serving >= t.desired)
	if t.whole && t.started.IsZero() {
		t.started = t.since
	}
}

// join takes over a workload that was there before the meter. Its past is unknown, so with 8 of 10 serving it is at 80%.
func (t *tally) join(threshold float64) {
	if t.serving > 0 {
		t.owed = t.desired
	}
	t.close(t.since, threshold) // The present state has lasted, even if it ends this instant.
}

// observe follows the workload's own object. An object that is first seen in an update was there before the meter.
func (t *tally) observe(change *api.Change, first bool) {
	if change.Deleted() {
		t.forget(t.since)
		return
	}
	if cron, ok := change.Object.(*batchv1.CronJob); ok {
		t.observeCronJob(cron, first)
	}
	switch {
	case first:
		if change.Old == nil {
			t.created = t.since
		} else if hasOldPods(change.Object) {
			t.rollout.set(true, t.since)
		}
	case t.since.After(t.created) && newTemplate(change.Old, change.Object):
		t.rollout.set(true, t.since)
	}
	t.object, t.desired = change.Object, desired(change.Object)
}

// forget ends the life of the workload's own object.
func (t *tally) forget(now time.Time) {
	t.passRuns(now)
	t.object, t.desired, t.timetable = nil, 0, timetable{}
}

func desired(obj store.Object) int {
	if obj.GetDeletionTimestamp() != nil {
		return 0
	}
	switch o := obj.(type) {
	case *appsv1.Deployment:
		return int(*o.Spec.Replicas)
	case *appsv1.StatefulSet:
		return int(*o.Spec.Replicas)
	case *appsv1.ReplicaSet:
		return int(*o.Spec.Replicas)
	case *corev1.ReplicationController:
		return int(*o.Spec.Replicas)
	case *appsv1.DaemonSet:
		return int(o.Status.DesiredNumberScheduled)
	}
	return 0
}

func newTemplate(old, obj store.Object) bool {
	switch obj.(type) {
	case *appsv1.Deployment, *appsv1.StatefulSet, *appsv1.DaemonSet:
		if old.GetGeneration() != obj.GetGeneration() {
			oldMeta, oldSpec, _ := api.PodTemplate(old)
			meta, spec, _ := api.PodTemplate(obj)
			return !equal.Deep(oldSpec, spec) || !equal.Deep(oldMeta, meta)
		}
	}
	return false
}

func hasOldPods(obj store.Object) bool {
	switch o := obj.(type) {
	case *appsv1.Deployment:
		return o.Status.UpdatedReplicas < o.Status.Replicas
	case *appsv1.StatefulSet:
		return o.Status.UpdatedReplicas < o.Status.Replicas
	case *appsv1.DaemonSet:
		return o.Status.UpdatedNumberScheduled < o.Status.CurrentNumberScheduled
	}
	return false
}

// rolledOut asks what kubectl rollout status asks. That refuses OnDelete, which is done once no pod is old.
func rolledOut(obj store.Object) bool {
	if obj == nil {
		return false
	}
	status, err := rollout.StatusOf(obj)
	if _, isDeployment := obj.(*appsv1.Deployment); err != nil && !isDeployment {
		return !hasOldPods(obj)
	}
	return status.Done
}

// serviceReadings changes the tally.
func (t *tally) serviceReadings(now time.Time) []Reading {
	if t.kind == api.Jobs || t.kind == api.CronJobs {
		return nil
	}
	final := share(t.serving, t.desired)
	below, recovery := t.below, t.outage.reading(RecoveryTime, now)
	if !t.whole && t.desired > 0 { // A start that never succeeded must not read as 100%.
		below, recovery = t.belowDesired, Reading{RecoveryTime, max(recovery.Value, t.short.Seconds()), true}
		if final < t.lowest {
			t.lowest, t.lowestAt = final, now
		}
	}
	readings := []Reading{{LowestAvailability, t.lowest, false}, {FinalAvailability, final, false}, {TimeBelowThreshold, below.Seconds(), false}, recovery}
	if t.rollout.ever {
		readings = append(readings, t.rollout.reading(RolloutTime, now))
	}
	return readings
}

func (t *tally) podReadings() []Reading {
	return []Reading{{PeakPods, float64(t.peak), false}, {TimePending, t.pendingSeconds, false}, {Restarts, float64(t.restarts), false}, {CPUHours, t.cpuSeconds / 3600, false}}
}
