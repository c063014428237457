// Package deployment rolls a Deployment's pods from template to template by
// sizing one ReplicaSet for each. The arithmetic is in package rollout.
//
// It adopts matching ReplicaSets, numbers their revisions and deletes old ones past
// revisionHistoryLimit. A rollout that passes its progress deadline is reported in
// the status, and never rolled back. Template hashes have Kubernetes' shape, but not its values.
package deployment

import (
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/controllers/internal/workload"
	"github.com/kubetick/kubetick/internal/file/saved"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/internal/object/revisions"
	"github.com/kubetick/kubetick/rollout"
	"github.com/kubetick/kubetick/selector"
	"github.com/kubetick/kubetick/store"
)

// Loop is the Deployment controller.
var Loop = controllers.Definition{
	Name: "deployment", Actor: "deployment-controller", Watches: []*api.Kind{api.Deployments, api.ReplicaSets, api.Pods},
	New: func(env *controllers.Env) controllers.Loop {
		return &loop{env, workload.Claims{Children: api.ReplicaSets}}
	},
}

type loop struct {
	env    *controllers.Env
	claims workload.Claims
}

func (l *loop) Fork(env *controllers.Env) controllers.Loop { return &loop{env, l.claims.Clone()} }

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
	switch obj := change.Object.(type) {
	case *corev1.Pod:
		// Recreate waits for the last old pod.
		if change.Old != nil && (change.Deleted() || pods.Finished(obj) || change.Controller != change.OldController) {
			set, _ := l.env.Store().Get(change.OldController)
			if d, ok := controllers.Get[*appsv1.Deployment](l.env, set.Controller); ok && recreates(d) {
				l.env.Enqueue(set.Controller)
			}
		}
	case *appsv1.ReplicaSet:
		l.claims.ObserveChild(l.env, change)
		for _, owner := range []store.ID{change.OldController, change.Controller} {
			if l.claims.Owns(owner) {
				l.env.Enqueue(owner)
			}
		}
	case *appsv1.Deployment:
		if change.Deleted() {
			l.claims.DeleteOwner(change.ID)
			return
		}
		if change.Old == nil {
			l.claims.SetOwner(change.Ref, selector.FromLabelSelector(obj.Spec.Selector))
		}
		l.env.Enqueue(change.ID)
	}
}

func recreates(d *appsv1.Deployment) bool {
	return d.Spec.Strategy.Type == appsv1.RecreateDeploymentStrategyType
}

// A pass is one reconcile of one Deployment.
type pass struct {
	env *controllers.Env
	id  store.ID
	// stored is the Deployment as it was, and d the copy whose status and revision the pass edits.
	stored, d *appsv1.Deployment
	sets      []replicaSet // Oldest first.
	current   int          // The index of the set with the Deployment's template, or -1.
	resized   bool
}

type replicaSet struct {
	id store.ID
	*appsv1.ReplicaSet
}

func (l *loop) Reconcile(id store.ID) (time.Time, error) {
	entry, _ := l.env.Store().Get(id)
	if !l.claims.Owns(id) {
		return time.Time{}, nil
	}
	if err := l.claims.Settle(l.env, entry, nil); err != nil {
		return time.Time{}, err
	}
	stored := entry.Object.(*appsv1.Deployment)
	p := pass{env: l.env, id: id, stored: stored, d: store.ShallowCopy(stored)}
	p.d.Status.Conditions = slices.Clone(stored.Status.Conditions)
	for child := range workload.Children(l.env, id, api.ReplicaSets) {
		p.sets = append(p.sets, replicaSet{child.ID, child.Object.(*appsv1.ReplicaSet)})
	}
	p.current = slices.IndexFunc(p.sets, func(set replicaSet) bool { return revisions.SameTemplate(&set.Spec.Template, &stored.Spec.Template) })
	rolling, err := p.act()
	wake, statusErr := p.report(rolling)
	if err == nil {
		err = statusErr
	}
	if p.resized && err == nil {
		wake = l.env.Now() // By its turn the ReplicaSets have reacted.
	}
	return wake, err
}

// act takes one step, and reports whether it was one of a rollout rather than of scaling.
func (p *pass) act() (rolling bool, err error) {
	if p.d.DeletionTimestamp != nil {
		return false, nil
	}
	p.notePause()
	if p.current >= 0 {
		if err := p.refreshCurrent(); err != nil {
			return false, err
		}
	}
	switch o := p.observed(); {
	case p.d.Spec.Paused:
		if err := p.resize(rollout.Scale(o)...); err != nil {
			return false, err
		}
		return false, p.prune()
	case rollout.Rescaled(o):
		return false, p.resize(rollout.Scale(o)...)
	case recreates(p.d):
		err = p.recreate(o)
	case p.current < 0:
		err = p.createCurrent(o)
	default:
		err = p.resize(rollout.Next(o)...)
	}
	if err == nil && !p.resized && p.complete(p.counts()) {
		err = p.prune()
	}
	return true, err
}

func (p *pass) recreate(o rollout.Observed) error {
	if moves := rollout.EmptyOld(o); len(moves) > 0 {
		return p.resize(moves...)
	}
	for i, set := range p.sets {
		if i != p.current && p.hasRunningPods(set) {
			return nil
		}
	}
	if p.current < 0 {
		return p.createCurrent(o)
	}
	return p.resize(rollout.Grow(o))
}

func (p *pass) hasRunningPods(set replicaSet) bool {
	for child := range workload.Children(p.env, set.id, api.Pods) {
		if !pods.Finished(child.Object.(*corev1.Pod)) {
			return true
		}
	}
	return false
}
