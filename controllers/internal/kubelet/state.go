package kubelet

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/internal/file/saved"
	"github.com/kubetick/kubetick/internal/object/behavior"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/internal/state/equal"
	"github.com/kubetick/kubetick/store"
)

// A podState is what a pod's status cannot hold. It is zero for a pod that starts at the first try and runs well.
type podState struct {
	waitsFor   []string
	containers []containerState // In the order of the spec.
	worker
}

// A worker is what the kubelet is doing about a pod. Its fields are those of saved.Worker.
type worker struct {
	Unmounted bool
	Mounted   time.Time // When the volumes were mounted, if that took a retry.
	Touched   bool      // Whether the pod has been edited since its last sync.
	Annotated time.Time // When an annotation that probes meet last changed.

	Synced, RetryAt time.Time // The last sync of a pod that is busy or cannot start, and the next if it can matter.
	BusyUntil       time.Time // The end of a sync that takes time.

	StopBegan time.Time
	StopGrace time.Duration
}

type containerState struct {
	backOff
	instance
}

// A backOff has the fields of saved.BackOff.
type backOff struct {
	Crashes    int       // Exits since the last long run.
	PullFailed time.Time // The first of the present row of failures.
	PullDue    time.Time // The end of that back-off, once the image can be pulled.
}

// An instance is one run of a container. Its fields are those of saved.Instance.
type instance struct {
	// What a sync that is under way has decided, and the status does not show yet.
	Ends   time.Time
	Code   int32
	Begins time.Time
	Image  string
	Pulled bool

	Shown    time.Time // When the status first showed it running, if that was after its start.
	Reported time.Time // The present instant, once its failed probes have been reported.

	OutOfMemory time.Time // When its share of a load passed its limit.

	// The readiness probe's last extra run, the run that its period counts from, and the passes in a row before those.
	Extra, Anchor time.Time
	Passes        int32

	// Missed has the next tick of each probe after an exit. A probe that finds its container gone brings a sync.
	Missed [3]time.Time

	Streaks saved.Streaks // It is the only field that outlasts a restart.
}

func (k *Kubelet) stateOf(id store.ID) podState {
	if state := k.states.At(id); state != nil {
		return *state
	}
	return podState{}
}

// remember replaces what is known of a pod beyond its status.
func (k *Kubelet) remember(id store.ID, state podState) {
	empty := len(state.waitsFor) == 0 && len(state.containers) == 0 && state.worker == (worker{})
	if empty && k.states.Len() == 0 {
		return
	}
	was := k.stateOf(id)
	if was.worker == state.worker && slices.Equal(was.waitsFor, state.waitsFor) && slices.Equal(was.containers, state.containers) {
		return
	}
	for _, key := range was.waitsFor {
		k.waiting.Delete(key, id)
	}
	for _, key := range state.waitsFor {
		k.waiting.Add(key, id)
	}
	if empty {
		k.states.Delete(id)
		return
	}
	kept := state
	kept.containers = slices.Clone(state.containers)
	k.states.Set(id, &kept)
}

// observeEdit notes a change that makes a real kubelet sync the pod, where that can matter.
func (k *Kubelet) observeEdit(id store.ID, old, pod *corev1.Pod) {
	if old.Spec.NodeName == "" || pods.Finished(pod) ||
		old.Generation == pod.Generation && equal.Labels(old.Labels, pod.Labels) && equal.Labels(old.Annotations, pod.Annotations) {
		return
	}
	state := k.stateOf(id)
	state.Touched = state.Touched || !pods.Ready(pod)
	if slices.ContainsFunc(behavior.Probed, func(key string) bool { return old.Annotations[key] != pod.Annotations[key] }) {
		state.Annotated = k.env.Now()
	}
	k.remember(id, state)
}
