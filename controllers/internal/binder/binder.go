// Package binder is the loop that tells a [scheduler.Scheduler] of the cluster and
// carries out its decisions: it binds pods, marks those that fit nowhere, evicts
// the victims of preemption and ties claims and new volumes to a node.
//
// Since it knows what each node holds, it also does the kubelet's admission. A pod
// with a forbidden sysctl or for another operating system, or one that reaches a
// node some other way and does not fit, gets a status.reason at once, which keeps
// the kubelet from starting it, and fails a second later. Once an owner has had
// 12,500 rejected, the next fails only when another would fare better.
//
// A pod is bound without waiting for its volumes to be made. A kubelet does not
// evict others to admit a critical pod.
package binder

import (
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/controllers/internal/volume"
	"github.com/kubetick/kubetick/internal/object/meaning"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/internal/object/volumes"
	"github.com/kubetick/kubetick/internal/object/wellknown"
	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/scheduler"
	"github.com/kubetick/kubetick/store"
)

var (
	scheduled = &journal.Reason{
		Name: "Scheduled", Event: corev1.EventTypeNormal, PlainText: true, Routine: true,
		Message: "Successfully assigned {namespace}/{name} to {text}", Why: "the best of {0} found to fit, among {1} nodes",
	}
	failed    = &journal.Reason{Name: "FailedScheduling", Event: corev1.EventTypeWarning, PlainText: true, Message: "{text}"}
	preempted = &journal.Reason{
		Name: "Preempted", Event: corev1.EventTypeNormal, Meaning: meaning.Deletes, PlainText: true,
		Message: "Preempted by pod {text}", Why: "priority {0} gives way to {1}",
	}
	displaced = &journal.Reason{Name: "Displaced", PlainText: true, Message: "Took the nomination of {name} away", Why: "a pod of higher priority needs {text}"}
	selected  = &journal.Reason{Name: "SelectedNode", PlainText: true, Message: "Asked for a volume for {name} that {text} can reach"}
	reserved  = &journal.Reason{Name: "ReservedVolume", PlainText: true, Message: "Reserved volume {name} for claim {text}"}
)

// Define returns the loop for a profile. The zero profile is Kubernetes' default.
func Define(profile scheduler.Profile) controllers.Definition {
	return controllers.Definition{
		Name: "scheduler", Actor: corev1.DefaultSchedulerName,
		Watches: []*api.Kind{
			api.Pods, api.Nodes, api.Namespaces, api.Services, api.ReplicaSets, api.StatefulSets, api.ReplicationControllers,
			api.PersistentVolumeClaims, api.PersistentVolumes, api.StorageClasses, api.ResourceClaims, api.PodDisruptionBudgets,
		},
		New: func(env *controllers.Env) controllers.Loop {
			return &loop{env: env, scheduler: scheduler.New(profile, env.Store().Random(0))}
		},
	}
}

// The scheduler keeps the order of turns, so the loop queues one key at a time, beside those of rejected pods.
type loop struct {
	env       *controllers.Env
	scheduler *scheduler.Scheduler
	rejected  cow.Table[store.ID, rejection]
	churn     churn
	unwritten cow.Table[store.ID, struct{}] // Pods whose turn ended in a failed write, which the runner retries.
	awake     bool                          // A key is queued or being reconciled.
}

func (l *loop) Fork(env *controllers.Env) controllers.Loop {
	return &loop{env, l.scheduler.Fork(), l.rejected.Clone(), l.churn.clone(), l.unwritten.Clone(), l.awake}
}

func (l *loop) Observe(change *api.Change) {
	if l.churn.rejections.Len() > 0 {
		l.observeChurn(change)
	}
	switch {
	case change.Deleted():
		l.rejected.Delete(change.ID)
		l.unwritten.Delete(change.ID)
		l.scheduler.Delete(change.ID, change.Object)
	case change.Old != nil && (change.Kind == api.ReplicaSets || change.Kind == api.StatefulSets):
		return // Their selectors never change.
	case change.Kind == api.Pods && l.turnedAway(change):
		l.scheduler.Delete(change.ID, change.Object)
	default:
		l.scheduler.Set(change.ID, change.Object)
	}
	if l.churn.held.Len() > 0 {
		l.releaseIfRoom(change)
	}
	if !l.awake && l.scheduler.Busy() {
		l.awake = true
		l.env.Enqueue(change.ID)
	}
}

func (l *loop) Reconcile(id store.ID) (wake time.Time, err error) {
	l.awake = true
	_, retry := l.unwritten.Delete(id)
	if _, rejected := l.rejected.Get(id); !rejected {
		if next, _ := l.scheduler.Next(); next == id || retry {
			if err = l.place(id); err != nil {
				l.unwritten.Set(id, struct{}{})
			}
		}
	}
	if r, rejected := l.rejected.Get(id); rejected { // Perhaps by the node that it has just been given.
		wake, err = l.reject(id, r)
	}
	switch next, ok := l.scheduler.Next(); {
	case !ok:
		l.awake = false
	case next == id:
		l.env.Again()
	default:
		l.env.Enqueue(next)
	}
	return wake, err
}

func (l *loop) place(id store.ID) error {
	d := l.scheduler.Decide(id)
	if d.Node == "" && d.Message == "" {
		return nil
	}
	o := l.env.Options(journal.Note{})
	// One turn leads to the next, but the cause of a pod's first is the pod's own making.
	if latest := l.env.Server.Journal().Latest(id); latest != nil && latest.Actor != o.Manager {
		o.Cause = latest
	}
	if d.Node == "" {
		return l.refuse(id, &d, o)
	}
	for _, binding := range d.Bindings {
		if err := l.tie(binding, d.Node, o); err != nil {
			return err
		}
	}
	pod, _ := controllers.Get[*corev1.Pod](l.env, id)
	for _, claim := range volumes.ClaimNames(pod) {
		if err := volume.Home(l.env.Server, pod.Namespace, claim, d.Node, o); err != nil {
			return err
		}
	}
	o.Note = scheduled.Text(d.Node, int32(d.Compared), int32(d.Nodes))
	_, err := l.env.Server.Bind(id, d.Node, o)
	return err
}

func (l *loop) refuse(id store.ID, d *scheduler.Decision, o api.Options) error {
	pod, _ := controllers.Get[*corev1.Pod](l.env, id)
	next := *pod
	next.Status.NominatedNodeName = d.Nominated
	if said := pods.Condition(pod, corev1.PodScheduled); said == nil || said.Message != d.Message {
		o.Note = failed.Text(d.Message)
		l.setCondition(&next, corev1.PodScheduled, corev1.ConditionFalse, corev1.PodReasonUnschedulable, d.Message)
	} else if d.Nominated == pod.Status.NominatedNodeName && len(d.Victims) == 0 {
		return nil
	}
	if err := l.updateStatus(id, &next, o); err != nil {
		return err
	}
	o.Cause = l.env.Server.Journal().Latest(id)
	for _, other := range d.Displaced {
		loser, _ := controllers.Get[*corev1.Pod](l.env, other)
		loser = store.ShallowCopy(loser)
		loser.Status.NominatedNodeName, o.Note = "", displaced.Text(d.Nominated)
		if err := l.updateStatus(other, loser, o); err != nil {
			return err
		}
	}
	for _, victim := range d.Victims {
		if err := l.evict(victim, pod, o); err != nil {
			return err
		}
	}
	return nil
}

func (l *loop) evict(id store.ID, by *corev1.Pod, o api.Options) error {
	entry, _ := l.env.Store().Get(id)
	victim := store.ShallowCopy(entry.Object.(*corev1.Pod))
	if victim.DeletionTimestamp != nil {
		return nil
	}
	l.setCondition(victim, corev1.DisruptionTarget, corev1.ConditionTrue, corev1.PodReasonPreemptionByScheduler,
		by.Spec.SchedulerName+": preempting to accommodate a higher priority pod")
	o.Subject, o.Note = entry.Ref, journal.Note{}
	if err := l.updateStatus(id, victim, o); err != nil {
		return err
	}
	o.Note = preempted.Text(fmt.Sprintf("%s on node %s", by.UID, victim.Spec.NodeName), *victim.Spec.Priority, *by.Spec.Priority)
	_, _, err := l.env.Server.Delete(id, metav1.DeleteOptions{}, o)
	return err
}

// tie reserves a volume for a claim, or asks for one to be made. The volume loop does the rest.
func (l *loop) tie(binding scheduler.Binding, node string, o api.Options) (err error) {
	claim, _ := controllers.Get[*corev1.PersistentVolumeClaim](l.env, binding.Claim)
	if v, ok := controllers.Get[*corev1.PersistentVolume](l.env, binding.Volume); !ok {
		claim, o.Note = claim.DeepCopy(), selected.Text(node)
		metav1.SetMetaDataAnnotation(&claim.ObjectMeta, wellknown.SelectedNode, node)
		_, err = l.env.Server.Update(binding.Claim, claim, o)
	} else if v.Spec.ClaimRef == nil || v.Spec.ClaimRef.UID == "" {
		v, o.Note = v.DeepCopy(), reserved.Text(claim.Name)
		v.Spec.ClaimRef = &corev1.ObjectReference{APIVersion: "v1", Kind: api.PersistentVolumeClaims.Kind, Namespace: claim.Namespace, Name: claim.Name, UID: claim.UID}
		_, err = l.env.Server.Update(binding.Volume, v, o)
	}
	return err
}

func (l *loop) setCondition(pod *corev1.Pod, kind corev1.PodConditionType, status corev1.ConditionStatus, reason, message string) {
	c := corev1.PodCondition{Type: kind, Status: status, Reason: reason, Message: message, ObservedGeneration: pod.Generation}
	pod.Status.Conditions = pods.WithCondition(pod.Status.Conditions, c, l.env.Stamp())
}

func (l *loop) updateStatus(id store.ID, pod *corev1.Pod, o api.Options) error {
	o.Subresource = "status"
	_, err := l.env.Server.Update(id, pod, o)
	return err
}
