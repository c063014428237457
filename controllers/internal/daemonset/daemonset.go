// Package daemonset keeps one pod of each DaemonSet on every node that suits it.
//
// A node gets a pod if it meets the template's nodeName, node selector and required
// affinity and has no NoSchedule or NoExecute taint that the pod does not tolerate.
// It keeps its pod under a NoSchedule taint, as misscheduled. Pods are tied to their
// node by affinity and placed by the scheduler, so one waits if its node is full.
//
// As in Kubernetes, a node that is deleted, or only closed to new pods, does not wake
// a set, whose status shows the change once one of its pods or its own object changes.
//
// A rolling update takes nodes in the order of their names, shorter names first,
// where Kubernetes takes them at random. Revisions that hold the same template are
// not merged.
package daemonset

import (
	"cmp"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/controllers/internal/revisioned"
	"github.com/kubetick/kubetick/controllers/internal/workload"
	"github.com/kubetick/kubetick/internal/state/equal"
	"github.com/kubetick/kubetick/store"
)

// Loop is the DaemonSet controller.
var Loop = controllers.Definition{
	Name: "daemonset", Actor: "daemonset-controller",
	Watches: []*api.Kind{api.DaemonSets, api.Pods, api.Nodes, api.ControllerRevisions},
	New: func(env *controllers.Env) controllers.Loop {
		return &loop{env: env, sets: revisioned.New[tally](api.DaemonSets)}
	},
}

type loop struct {
	env   *controllers.Env
	sets  revisioned.Sets[tally]
	sites sites
}

// A tally is the sum of one set's sites, and what they were judged against.
type tally struct {
	counts
	generation int64
	model      *corev1.Pod // Nil until the first reconcile. It never changes, and all the set's pods share its memory.
}

func (l *loop) Fork(env *controllers.Env) controllers.Loop {
	return &loop{env, l.sets.Clone(), l.sites.clone()}
}

func (l *loop) Observe(change *api.Change) {
	l.sets.Observe(l.env, change)
	switch {
	case change.Kind == api.DaemonSets && change.Deleted():
		l.sites.forget(change.ID)
	case l.sets.Len() == 0:
	case change.Kind == api.Pods:
		l.observePod(change)
	case change.Kind == api.Nodes:
		l.observeNode(change)
	}
}

func (l *loop) observePod(change *api.Change) {
	old, pod := workload.Versions(change)
	was, is := l.placeOf(change.OldController, old), l.placeOf(change.Controller, pod)
	if was.set == 0 && is.set == 0 {
		return
	}
	if was.set != 0 && was != is {
		l.sites.leave(was, change.ID)
	}
	if is.set != 0 && was != is {
		l.sites.join(is, change.ID)
	} else if is.set != 0 {
		l.sites.touch(is)
	}
	l.env.Enqueue(was.set)
	l.env.Enqueue(is.set)
}

// placeOf returns the zero place for a pod that is not a DaemonSet's. One that is meant for no node is on node "".
func (l *loop) placeOf(owner store.ID, pod *corev1.Pod) place {
	if _, ours := l.sets.Get(owner); !ours || pod == nil {
		return place{}
	}
	return place{owner, target(pod)}
}

func (l *loop) observeNode(change *api.Change) {
	node := change.Object.(*corev1.Node)
	if old, ok := change.Old.(*corev1.Node); ok && !change.Deleted() && equal.Labels(old.Labels, node.Labels) && equal.Deep(&old.Spec.Taints, &node.Spec.Taints) {
		return
	}
	for id, t := range l.sets.All() {
		at := place{id, node.Name}
		if l.sites.touch(at); !change.Deleted() && l.wakes(t, at, node) {
			l.env.Enqueue(id)
		}
	}
}

// wakes reports whether Kubernetes looks at a set when a node comes or changes.
// If not, the set's status lags until something else happens (daemonset-stale-status).
func (l *loop) wakes(t tally, at place, node *corev1.Node) bool {
	set, exists := controllers.Get[*appsv1.DaemonSet](l.env, at.set)
	if !exists || set.DeletionTimestamp != nil { // Its model is out of date, and is not saved.
		return false
	}
	if t.model == nil {
		return true
	}
	mayStart, mayStay := suits(&t.model.Spec, node)
	if slices.ContainsFunc(l.sites.get(at).pods, func(id store.ID) bool {
		pod, ok := controllers.Get[*corev1.Pod](l.env, id)
		return ok && pod.Spec.NodeName != ""
	}) {
		return !mayStay || set.Status.NumberMisscheduled > 0
	}
	return mayStart
}

// A pass is one reconcile of one set.
type pass struct {
	*loop
	id    store.ID
	set   *appsv1.DaemonSet
	model *corev1.Pod
	now   time.Time
	wrote int // Pods created and deleted.
}

func (l *loop) Reconcile(id store.ID) (wake time.Time, err error) {
	entry, _ := l.env.Store().Get(id)
	set, exists := entry.Object.(*appsv1.DaemonSet)
	if !exists || set.DeletionTimestamp != nil {
		return wake, nil
	}
	line, err := l.sets.Sync(l.env, entry, nil)
	if err != nil {
		return wake, err
	}
	if t := l.sets.At(id); t.model == nil || t.generation != set.Generation || t.model.Labels[appsv1.DefaultDaemonSetUniqueLabelKey] != line.Latest.Label {
		l.restart(id, set, line.Latest.Label)
	}
	p := pass{loop: l, id: id, set: set, model: l.sets.At(id).model, now: l.env.Now()}
	wake = l.sets.Advance(l.env, id, set.Spec.MinReadySeconds, func(pod store.Entry) {
		l.sites.touch(place{id, target(pod.Object.(*corev1.Pod))})
	})
	if err = p.act(); err == nil && p.wrote > 0 {
		wake = p.now
	} else if err == nil {
		err = l.sets.Truncate(l.env, entry, line, "")
	} else {
		err = workload.IgnoreTerminating(err)
	}
	return controllers.Earliest(wake, l.sites.nextRetry(id)), cmp.Or(p.report(line.Collisions), err)
}

// restart has every node judged afresh, against a new spec.
func (l *loop) restart(id store.ID, set *appsv1.DaemonSet, hash string) {
	l.sets.Set(id, tally{generation: set.Generation, model: modelPod(set, hash)})
	l.sites.forget(id)
	for child := range workload.Children(l.env, id, api.Pods) {
		l.sites.join(place{id, target(child.Object.(*corev1.Pod))}, child.ID)
	}
	for node := range l.env.Store().Select(store.Query{Collection: api.Nodes.Collection}) {
		l.sites.touch(place{id, node.Name})
	}
}

// act puts nodes right, and takes a step of the update only if all were.
func (p *pass) act() error {
	p.sites.release(p.id, p.now)
	p.recount()
	defer p.recount()
	// A refusal must not hold up the deletions, which may be what frees the quota.
	refusal := p.each(lacking, workload.Burst, func(v *view) error { return p.create(v, nodeNeedsPod.Text(v.node)) })
	if err := cmp.Or(p.each(littered, workload.Burst, p.clear), refusal); err != nil || p.wrote > 0 {
		return err
	}
	if p.set.Spec.UpdateStrategy.Type != appsv1.RollingUpdateDaemonSetStrategyType {
		return nil
	}
	return p.roll()
}

// recount judges the nodes that have changed.
func (p *pass) recount() {
	for at, ok := p.sites.first(p.id, changed); ok; at, ok = p.sites.first(p.id, changed) {
		s := p.sites.get(at)
		total := &p.sets.Edit(p.id).counts
		total.add(s.facts, -1)
		v := p.look(s)
		facts := v.facts()
		total.add(facts, 1)
		p.sites.judge(s, facts)
	}
}

// each works on the first n nodes of which a fact holds.
func (p *pass) each(f fact, n int32, work func(*view) error) error {
	for ; n > 0; n-- {
		at, ok := p.sites.first(p.id, f)
		if !ok {
			break
		}
		v := p.look(p.sites.get(at))
		if err := work(&v); err != nil {
			return err
		}
		p.recount()
	}
	return nil
}

func (p *pass) report(collisions int32) error {
	c, status := p.sets.At(p.id).counts, p.set.Status
	status.ObservedGeneration = p.set.Generation
	status.DesiredNumberScheduled, status.CurrentNumberScheduled, status.NumberMisscheduled = c[desired], c[scheduled], c[misscheduled]
	status.NumberReady, status.UpdatedNumberScheduled = c[ready], c[updated]
	status.NumberAvailable, status.NumberUnavailable = c[available], c[desired]-c[available]
	if collisions != 0 {
		status.CollisionCount = revisioned.CollisionCount(status.CollisionCount, collisions)
	}
	return workload.WriteStatus(p.env, p.id, p.set, status, func(set *appsv1.DaemonSet) *appsv1.DaemonSetStatus { return &set.Status })
}
