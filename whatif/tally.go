package whatif

import (
	"cmp"
	"fmt"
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
	kind              *api.Kind // Nil for an owner that kubetick does not simulate.
	namespace, target string
	id                store.ID
	object            store.Object // Nil once it is deleted.
	created           time.Time
	labels            [2]map[string]string // Its own and its pods', as they last were.

	since                           time.Time // When the present state began.
	desired, serving, live, pending int
	// Of the pods that are not being deleted and do not serve: those on their way, those that something has failed, and the ready ones.
	starting, setBack, mute int
	milliCPU                int64

	peak, restarts             int
	pendingSeconds, cpuSeconds float64

	owed    int
	whole   bool      // Whether all the replicas that it asked for have served, since it last asked for none.
	started time.Time // When it first was whole.
	lost    int       // The pods that failed or were evicted before it was whole.
	availability
	rollout spell
	// These stand in for below and outage until it has been whole.
	belowDesired, short time.Duration

	batch
	doubts
}

func (t *tally) add(p *podShare, sign int) {
	if !p.live {
		return
	}
	t.live += sign
	t.serving += sign * one(p.serving)
	if !p.serving && !p.leaving {
		t.starting += sign * one(!p.setBack)
		t.setBack += sign * one(p.setBack)
		t.mute += sign * one(p.ready && p.nodeUp)
	}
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
func (t *tally) close(now time.Time, m *Meter) {
	lasted := now.Sub(t.since)
	t.peak = max(t.peak, t.live)
	// The conversions bar a fused multiply-add, which would round differently on some processors.
	t.pendingSeconds += float64(float64(t.pending) * lasted.Seconds())
	t.cpuSeconds += float64(float64(t.milliCPU) / 1000 * lasted.Seconds())

	if t.sizeGuessed {
		t.desired = max(t.desired, t.serving+t.starting+t.setBack)
	}
	t.owed, t.whole = min(t.owed, t.desired), t.whole && t.desired > 0
	if t.owe(); !t.whole && (t.serving > 0 || t.starting == 0) { // A start's failures count once nothing else is awaited, or others serve.
		t.owed = min(t.desired, max(t.owed, t.serving+max(t.setBack, t.lost)))
	}
	if t.desired == 0 { // What follows is a new start.
		t.belowDesired, t.short, t.lost = t.below, 0, 0
	}
	percent := share(t.serving, t.owed)
	if t.availability.add(percent, t.since, lasted, m.threshold) {
		t.cause = t.silence()
	}
	if m.recording != nil {
		if t.owed == 0 {
			percent = noReading
		}
		t.draw(percent, t.since)
	}
	if share(t.serving, t.desired) < m.threshold {
		t.belowDesired += lasted
	}
	if t.serving < t.desired {
		t.short += lasted
	}
	if t.rollout.on && rolledOut(t.object) {
		t.rollout.set(false, t.since)
	}
	t.since = now
}

// owe holds the workload to the pods that serve now, even if they stop within the instant.
func (t *tally) owe() {
	// With 10 owed, a scale-up to 20 and then 9 serving is 90%. Once 20 have served, 9 is 45%.
	t.owed = max(t.owed, min(t.desired, t.serving))
	if !t.whole && t.desired > 0 && t.serving >= t.desired {
		t.whole, t.lost, t.started = true, 0, cmp.Or(t.started, t.since)
	}
}

// silence names the fault that no object shows.
func (t *tally) silence() string {
	if t.mute == 0 {
		return ""
	}
	return fmt.Sprintf("the program does not answer in %s that Kubernetes takes for ready", counted(t.mute, "pod"))
}

// join takes over a workload that was there before the meter. Its past is unknown, so with 8 of 10 serving it is at 80%.
func (t *tally) join(m *Meter) {
	if t.sizeGuessed {
		t.desired = t.serving + t.starting + t.setBack
	}
	if t.serving > 0 {
		t.owed = t.desired
	}
	t.close(t.since, m) // The present state has lasted, even if it ends this instant.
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
	t.object, t.desired, t.labels[0] = change.Object, desired(change.Object), change.Object.GetLabels()
	if template, _, _ := api.PodTemplate(change.Object); template != nil {
		t.labels[1] = template.Labels
	}
}

// forget ends the life of the workload's own object.
func (t *tally) forget(now time.Time) {
	t.passRuns(now)
	t.object, t.desired, t.timetable, t.sizeGuessed = nil, 0, timetable{}, false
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

func (t *tally) isBatch() bool { return t.kind == api.Jobs || t.kind == api.CronJobs }

// servingReadings changes the tally. A workload that asks for no pod has no availability.
func (t *tally) servingReadings(now time.Time) (readings []Reading) {
	if t.isBatch() {
		return nil
	}
	if t.desired > 0 {
		final := share(t.serving, t.desired)
		below, recovery := t.below, t.outage.reading(RecoveryTime, now)
		if !t.whole { // A start that never succeeded must not read as 100%.
			below, recovery = t.belowDesired, Reading{RecoveryTime, max(recovery.Value, t.short.Seconds()), true}
			if final < t.lowest {
				t.lowest, t.lowestAt, t.cause = final, now, t.silence()
			}
		}
		readings = []Reading{{LowestAvailability, t.lowest, false}, {FinalAvailability, final, false}, {TimeBelowThreshold, below.Seconds(), false}, recovery}
	}
	if t.rollout.ever {
		readings = append(readings, t.rollout.reading(RolloutTime, now))
	}
	return readings
}

func (t *tally) podReadings() []Reading {
	return []Reading{{PeakPods, float64(t.peak), false}, {TimePending, t.pendingSeconds, false}, {Restarts, float64(t.restarts), false}, {CPUHours, t.cpuSeconds / 3600, false}}
}
