package workload

import (
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/store"
)

// Warming tracks the pods that are ready but have not been so for their owner's
// minReadySeconds. The available pods are the ready ones less these.
type Warming struct {
	// Counts says which pods an owner counts at all. Nil means every one.
	Counts func(*corev1.Pod) bool

	owners cow.Table[store.ID, warmth]
	queue  cow.Set[warmingPod]
}

type warmth struct{ minReadySeconds, pods int32 }

type warmingPod struct {
	owner store.ID
	since int64
	pod   store.ID
}

func (w warmingPod) Less(other warmingPod) bool {
	if w.owner != other.owner {
		return w.owner < other.owner
	}
	return w.since < other.since || w.since == other.since && w.pod < other.pod
}

// Clone returns an independent copy.
func (w *Warming) Clone() Warming { return Warming{w.Counts, w.owners.Clone(), w.queue.Clone()} }

func (w *Warming) key(owner, id store.ID, pod *corev1.Pod) (key warmingPod, ok bool) {
	if pod == nil || w.owners.At(owner).minReadySeconds == 0 || w.Counts != nil && !w.Counts(pod) {
		return key, false
	}
	since, ready := pods.ReadySince(pod)
	return warmingPod{owner, since.Unix(), id}, ready
}

// ObservePod is called with every change to a pod.
func (w *Warming) ObservePod(change *api.Change) {
	if w.owners.Len() == 0 {
		return
	}
	old, pod := Versions(change)
	was, wasReady := w.key(change.OldController, change.ID, old)
	is, isReady := w.key(change.Controller, change.ID, pod)
	if was == is && wasReady == isReady {
		return
	}
	if wasReady {
		w.remove(was)
	}
	if isReady {
		w.add(is)
	}
}

func (w *Warming) add(key warmingPod) {
	w.queue.Add(key)
	w.owners.Edit(key.owner).pods++
}

func (w *Warming) remove(key warmingPod) {
	if _, ok := w.queue.Delete(key); ok {
		w.owners.Edit(key.owner).pods--
	}
}

func (w *Warming) first(owner store.ID) (warmingPod, bool) {
	for key := range w.queue.From(warmingPod{owner: owner, since: -1 << 63}) {
		return key, key.owner == owner
	}
	return warmingPod{}, false
}

// DeleteOwner forgets an owner.
func (w *Warming) DeleteOwner(owner store.ID) {
	for key, ok := w.first(owner); ok; key, ok = w.first(owner) {
		w.remove(key)
	}
	w.owners.Delete(owner)
}

// Advance brings an owner up to the present, and returns how many of its pods are
// still warming and when the next is done. It calls done, if not nil, for each that just finished.
func (w *Warming) Advance(env *controllers.Env, owner store.ID, minReadySeconds int32, done func(pod store.ID)) (warming int32, next time.Time) {
	if minReadySeconds != w.owners.At(owner).minReadySeconds {
		w.restart(env, owner, minReadySeconds)
	}
	for w.owners.At(owner).pods > 0 {
		key, _ := w.first(owner)
		if next = time.Unix(key.since+int64(minReadySeconds), 0); next.After(env.Now()) {
			return w.owners.At(owner).pods, next
		}
		if w.remove(key); done != nil {
			done(key.pod)
		}
	}
	return 0, time.Time{}
}

func (w *Warming) restart(env *controllers.Env, owner store.ID, minReadySeconds int32) {
	if w.DeleteOwner(owner); minReadySeconds == 0 {
		return
	}
	w.owners.Set(owner, warmth{minReadySeconds: minReadySeconds})
	for child := range Children(env, owner, api.Pods) {
		if key, ok := w.key(owner, child.ID, child.Object.(*corev1.Pod)); ok {
			w.add(key)
		}
	}
}

// Available reports whether a pod has been ready for minReadySeconds.
func Available(pod *corev1.Pod, minReadySeconds int32, now time.Time) bool {
	since, ready := pods.ReadySince(pod)
	return ready && !since.Add(pods.Seconds(minReadySeconds)).After(now)
}
