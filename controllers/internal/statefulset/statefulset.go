// Package statefulset gives each ordinal of a StatefulSet a pod with a lasting
// name, and a claim from each of its volumeClaimTemplates.
//
// Under OrderedReady nothing happens past the lowest pod that is missing, stopping
// or not available, so a set whose update has made a broken pod stays stuck after a
// revert until that pod is deleted. Parallel creates and deletes without waiting.
// Both update one pod at a time from the highest ordinal: maxUnavailable is switched
// off in Kubernetes 1.34.
//
// Ordinals end at 2,147,483,647, and one written with a leading zero names no member.
package statefulset

import (
	"cmp"
	"math"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/controllers/internal/history"
	"github.com/kubetick/kubetick/controllers/internal/revisioned"
	"github.com/kubetick/kubetick/controllers/internal/workload"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/internal/state/equal"
	"github.com/kubetick/kubetick/store"
)

// Loop is the StatefulSet controller.
var Loop = controllers.Definition{
	Name: "statefulset", Actor: "statefulset-controller",
	Watches: []*api.Kind{api.StatefulSets, api.Pods, api.PersistentVolumeClaims, api.ControllerRevisions},
	New: func(env *controllers.Env) controllers.Loop {
		return &loop{env: env, sets: revisioned.New[tally](api.StatefulSets)}
	},
}

type loop struct {
	env      *controllers.Env
	sets     revisioned.Sets[tally]
	ordinals ordinalIndex
}

// A tally is the running count of one set's pods, and what they are judged against.
type tally struct {
	counts
	basis
	namespace, name string
	wanted          span
	beat            beat
}

// A basis is what cannot change without every pod being judged again.
type basis struct {
	current, update string // Names of revisions.
	minReadySeconds int32
	retention       appsv1.StatefulSetPersistentVolumeClaimRetentionPolicy
}

func (l *loop) Fork(env *controllers.Env) controllers.Loop {
	return &loop{env, l.sets.Clone(), l.ordinals.clone()}
}

func (l *loop) Observe(change *api.Change) {
	if change.Kind == api.StatefulSets && change.Deleted() {
		l.forgetPods(change.ID) // While there is still a tally to take them from.
	}
	l.sets.Observe(l.env, change)
	switch {
	case l.sets.Len() == 0:
	case change.Kind == api.StatefulSets && change.Old == nil:
		l.sets.Set(change.ID, tally{namespace: change.Namespace, name: change.Name})
	case change.Kind == api.Pods:
		l.observePod(change)
	case change.Kind == api.PersistentVolumeClaims:
		l.observeClaim(change)
	}
}

func (l *loop) forgetPods(set store.ID) {
	for m, ok := l.ordinals.lowest(set, present, everywhere); ok; m, ok = l.ordinals.lowest(set, present, everywhere) {
		l.forgetPod(m.pod)
	}
}

func (l *loop) observePod(change *api.Change) {
	was, known := l.ordinals.replicas.Get(change.ID)
	if _, ours := l.sets.Get(change.Controller); !ours && !known {
		return
	}
	old, pod := workload.Versions(change)
	if known && (pod == nil || change.Controller != was.set) {
		l.forgetPod(change.ID)
		l.env.Enqueue(was.set)
	}
	if pod != nil && l.classify(change.Entry, old == nil || !equal.Labels(old.Labels, pod.Labels)) {
		l.env.Enqueue(change.Controller)
	}
}

// A pass is one reconcile of one set.
type pass struct {
	*loop
	id              store.ID
	set             *appsv1.StatefulSet
	wanted          span
	current, update history.Revision
	currentTemplate *corev1.PodTemplateSpec // Read when it is first needed.
	again           bool                    // Its own writes have left it more to do.
}

func (l *loop) Reconcile(id store.ID) (wake time.Time, err error) {
	entry, _ := l.env.Store().Get(id)
	set, exists := entry.Object.(*appsv1.StatefulSet)
	if !exists {
		return wake, nil
	}
	p := pass{loop: l, id: id, set: set, wanted: ordinalsOf(set)}
	if set.DeletionTimestamp != nil {
		p.current.Name, p.update.Name = set.Status.CurrentRevision, set.Status.UpdateRevision
		return p.refresh(), p.report(0)
	}
	line, err := l.sets.Sync(l.env, entry, p.member)
	if err != nil {
		return wake, err
	}
	p.current, p.update = line.Latest, line.Latest
	if at := slices.IndexFunc(line.Older, func(r history.Revision) bool { return r.Name == set.Status.CurrentRevision }); at >= 0 {
		p.current = line.Older[at]
	}
	warm := p.refresh()
	err = p.act()
	t, period := l.sets.Edit(id), pods.Seconds(set.Spec.MinReadySeconds)
	t.beat = t.beat.after(l.env.Now(), period, t.counts[available] != *set.Spec.Replicas)
	if wake = t.beat.notices(warm, period); err == nil && p.again {
		wake = l.env.Now()
	}
	return wake, cmp.Or(p.report(line.Collisions), l.sets.Truncate(l.env, entry, line, p.current.Name), workload.IgnoreTerminating(err))
}

func ordinalsOf(set *appsv1.StatefulSet) span {
	var start int64
	if set.Spec.Ordinals != nil {
		start = int64(set.Spec.Ordinals.Start)
	}
	return span{start, min(start+int64(*set.Spec.Replicas), math.MaxInt32+1)}
}

func (p *pass) member(pod store.Object) bool {
	parent, _, ok := splitName(pod.GetName())
	return ok && parent == p.set.Name
}

// refresh brings the counts up to the set's spec and the present time, and returns when a pod next becomes available.
func (p *pass) refresh() time.Time {
	t := p.sets.Edit(p.id)
	if now := (basis{p.current.Name, p.update.Name, p.set.Spec.MinReadySeconds, *p.set.Spec.PersistentVolumeClaimRetentionPolicy}); now != t.basis {
		t.basis = now
		for child := range workload.Children(p.env, p.id, api.Pods) {
			p.classify(child, true)
		}
	} else if was := t.wanted; was != p.wanted {
		// Claims change owners as their pods pass into or out of the wanted ordinals.
		p.recheck(p.id, span{min(was.from, p.wanted.from), max(was.from, p.wanted.from)})
		p.recheck(p.id, span{min(was.to, p.wanted.to), max(was.to, p.wanted.to)})
	}
	t.wanted = p.wanted
	return p.sets.Advance(p.env, p.id, p.set.Spec.MinReadySeconds, func(pod store.Entry) { p.classify(pod, false) })
}

// report writes the status. The current revision catches up when a rolling update
// is complete, and under OnDelete never (statefulset-on-delete).
func (p *pass) report(collisions int32) error {
	c, replicas := p.sets.At(p.id).counts, *p.set.Spec.Replicas
	if p.set.Spec.UpdateStrategy.Type == appsv1.RollingUpdateStatefulSetStrategyType && c[updated] >= replicas && c[ready] >= replicas {
		p.current, c[current] = p.update, c[updated]
	}
	status := p.set.Status
	status.ObservedGeneration, status.CurrentRevision, status.UpdateRevision = p.set.Generation, p.current.Name, p.update.Name
	status.Replicas, status.ReadyReplicas, status.AvailableReplicas = c[present], c[ready], c[available]
	status.CurrentReplicas, status.UpdatedReplicas = c[current], c[updated]
	status.CollisionCount = revisioned.CollisionCount(status.CollisionCount, collisions)
	return workload.WriteStatus(p.env, p.id, p.set, status, func(set *appsv1.StatefulSet) *appsv1.StatefulSetStatus { return &set.Status })
}
