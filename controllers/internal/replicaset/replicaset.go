// Package replicaset keeps the number of pods that a ReplicaSet or a
// ReplicationController asks for.
//
// It adopts matching pods that have no controller, releases its own when they
// stop matching, and counts neither finished nor terminating pods. A change of
// template replaces no pod.
package replicaset

import (
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/controllers/internal/workload"
	"github.com/kubetick/kubetick/internal/file/saved"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/internal/state/equal"
	"github.com/kubetick/kubetick/store"
)

// The loop for each of the two kinds.
var (
	Loop                      = define("replicaset", "replicaset-controller", api.ReplicaSets)
	ReplicationControllerLoop = define("replicationcontroller", "replication-controller", api.ReplicationControllers)
)

var (
	createdPod = workload.CreatedPod("{0} of {1} pods existed")
	deletedPod = workload.DeletedPod("{0} pods for {1} wanted, and {text}")
)

func define(name, actor string, kind *api.Kind) controllers.Definition {
	return controllers.Definition{Name: name, Actor: actor, Watches: []*api.Kind{kind, api.Pods}, New: func(env *controllers.Env) controllers.Loop {
		return &loop{env: env, claims: workload.Claims{Children: api.Pods, Ignores: inactive}, warming: workload.Warming{Counts: pods.Active}}
	}}
}

func inactive(pod store.Object) bool { return !pods.Active(pod.(*corev1.Pod)) }

type loop struct {
	env     *controllers.Env
	claims  workload.Claims
	warming workload.Warming
	tallies cow.Table[store.ID, tally]
	lineups lineups
}

// A tally is the running count of one set's active pods.
type tally struct {
	counts
	labels map[string]string // The template's, against which fullyLabeled is counted.
}

type counts struct{ active, ready, fullyLabeled int32 }

func (t *tally) count(pod *corev1.Pod, n int32) {
	if pod == nil || !pods.Active(pod) {
		return
	}
	t.active += n
	if pods.Ready(pod) {
		t.ready += n
	}
	if !equal.Shallow(&t.labels, &pod.Labels) {
		for key, value := range t.labels {
			if has, ok := pod.Labels[key]; !ok || has != value {
				return
			}
		}
	}
	t.fullyLabeled += n
}

func (l *loop) Fork(env *controllers.Env) controllers.Loop {
	return &loop{env: env, claims: l.claims.Clone(), warming: l.warming.Clone(), tallies: l.tallies.Clone()}
}

func (l *loop) Save(d *saved.Draft) error {
	l.claims.Save(d)
	return nil
}

func (l *loop) Restore(o *saved.Opened) error {
	o.Replay()
	l.claims.Restore(l.env, o)
	return nil
}

func (l *loop) Observe(change *api.Change) {
	switch {
	case change.Kind != api.Pods:
		l.observeSet(change)
	case l.tallies.Len() > 0:
		l.observePod(change)
	}
}

func (l *loop) observeSet(change *api.Change) {
	if change.Deleted() || change.Old != nil && change.Controller != change.OldController {
		l.lineups.forget(change)
	}
	if change.Deleted() {
		l.claims.DeleteOwner(change.ID)
		l.warming.DeleteOwner(change.ID)
		l.tallies.Delete(change.ID)
		return
	}
	if change.Old == nil {
		l.tallies.Set(change.ID, tally{labels: viewOf(change.Object).template.Labels})
	}
	if change.Old == nil || selectorChanged(change.Old, change.Object) {
		l.claims.SetOwner(change.Ref, selectorOf(change.Object))
	}
	l.env.Enqueue(change.ID)
}

func (l *loop) observePod(change *api.Change) {
	l.claims.ObserveChild(l.env, change)
	before, hadOwner := l.tallies.Get(change.OldController)
	_, hasOwner := l.tallies.Get(change.Controller)
	if !hadOwner && !hasOwner {
		return
	}
	old, pod := workload.Versions(change)
	if hadOwner {
		l.tallies.Edit(change.OldController).count(old, -1)
	}
	if hasOwner {
		l.tallies.Edit(change.Controller).count(pod, 1)
	}
	l.warming.ObservePod(change)
	l.lineups.observe(l.env, change)
	if hadOwner && (l.tallies.At(change.OldController).counts != before.counts || readyAnew(old, pod)) {
		l.env.Enqueue(change.OldController)
	}
	if hasOwner && change.Controller != change.OldController {
		l.env.Enqueue(change.Controller)
	}
}

// readyAnew reports whether a pod that stayed ready has another ready time.
func readyAnew(old, pod *corev1.Pod) bool {
	if pod == nil {
		return false
	}
	was, _ := pods.ReadySince(old)
	is, _ := pods.ReadySince(pod)
	return !was.Equal(is)
}

func (l *loop) Reconcile(id store.ID) (wake time.Time, err error) {
	entry, _ := l.env.Store().Get(id)
	if !l.claims.Owns(id) {
		return wake, nil
	}
	set := viewOf(entry.Object)
	if !equal.Labels(l.tallies.At(id).labels, set.template.Labels) {
		l.recount(id, set.template.Labels)
	}
	if err := l.claims.Settle(l.env, entry, nil); err != nil {
		return wake, err
	}
	var failure *appsv1.ReplicaSetCondition
	if entry.Object.GetDeletionTimestamp() == nil {
		failure, err = l.scale(entry, set)
		if err == nil && l.tallies.At(id).active < set.replicas {
			wake = l.env.Now()
		}
		if apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause) {
			failure, err = nil, nil
		}
	}
	warming, warm := l.warming.Advance(l.env, id, set.minReadySeconds, nil)
	if statusErr := l.report(entry, set, warming, failure); statusErr != nil {
		err = statusErr
	}
	return controllers.Earliest(wake, warm), err
}

func (l *loop) recount(id store.ID, labels map[string]string) {
	t := tally{labels: labels}
	for child := range workload.Children(l.env, id, api.Pods) {
		t.count(child.Object.(*corev1.Pod), 1)
	}
	l.tallies.Set(id, t)
}

// scale creates or deletes pods, and returns the condition that describes a failure.
func (l *loop) scale(entry store.Entry, set view) (*appsv1.ReplicaSetCondition, error) {
	active := l.tallies.At(entry.ID).active
	if active < set.replicas {
		model := workload.NewPod(entry.Object, set.template)
		for i := range min(set.replicas-active, workload.Burst) {
			pod := *model
			if err := workload.CreatePod(l.env, &pod, set.replicas, createdPod.Note(active+i, set.replicas)); err != nil {
				return l.failure("FailedCreate", err), err
			}
		}
	}
	if active > set.replicas {
		for i, victim := range l.lineups.victims(l.env, entry, active-set.replicas, set.replicas == 0) {
			if err := l.env.Delete(victim.ID, deletedPod.Text(victim.Why(), active-int32(i), set.replicas)); err != nil {
				return l.failure("FailedDelete", err), err
			}
		}
	}
	return nil, nil
}

func (l *loop) failure(reason string, err error) *appsv1.ReplicaSetCondition {
	return &appsv1.ReplicaSetCondition{
		Type: appsv1.ReplicaSetReplicaFailure, Status: corev1.ConditionTrue, LastTransitionTime: l.env.Stamp(), Reason: reason, Message: err.Error(),
	}
}
