package autoscaler

import (
	"iter"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/internal/traffic/metrics"
	"github.com/kubetick/kubetick/selector"
	"github.com/kubetick/kubetick/store"
)

// A past holds what has changed since this instant began, for as long as passes are due at it.
//
// A resting autoscaler cannot tell whether a change at the very time of a pass came
// before that pass or after it. It need not, because no pass sees such a change.
type past struct {
	versions cow.Table[store.ID, store.Entry] // An object that did not exist has a zero entry.
	pods     selector.Index[store.ID]
	targets  cow.Map[string, store.ID]
	loads    *metrics.Loads
	departed cow.Table[store.ID, *store.Ref] // Deleted autoscalers, whose selectors still count.
}

func (p *past) clone() past {
	clone := past{p.versions.Clone(), p.pods.Clone(), p.targets.Clone(), nil, p.departed.Clone()}
	if p.loads != nil {
		loads := p.loads.Clone()
		clone.loads = &loads
	}
	return clone
}

// keep remembers the version of a pod or of a possible target that a write replaces.
func (p *past) keep(change *api.Change) {
	if _, kept := p.versions.Get(change.ID); kept {
		return
	}
	if change.Old == nil {
		p.versions.Set(change.ID, store.Entry{})
		return
	}
	p.versions.Set(change.ID, store.Entry{Ref: change.Ref, Object: change.Old})
	if change.Kind == api.Pods {
		p.pods.Set(change.ID, change.Namespace, change.Old.GetLabels())
	} else {
		p.targets.Set(metrics.ObjectKey(change.Namespace, change.Collection, change.Name), change.ID)
	}
}

func (a *Autoscaler) keepLoads() {
	if a.before.loads == nil && a.passesDue() {
		loads := a.loads.Clone()
		a.before.loads = &loads
	}
}

func (a *Autoscaler) loadsBefore() *metrics.Loads {
	if a.before.loads != nil {
		return a.before.loads
	}
	return &a.loads
}

func (a *Autoscaler) podsBefore(namespace string, labels selector.Selector) iter.Seq[store.Entry] {
	return func(yield func(store.Entry) bool) {
		for pod := range metrics.PodsIn(a.env.Store())(namespace, labels) {
			if _, changed := a.before.versions.Get(pod.ID); !changed && !yield(pod) {
				return
			}
		}
		for id := range a.before.pods.Select(namespace, labels) {
			if !yield(a.before.versions.At(id)) {
				return
			}
		}
	}
}

func (a *Autoscaler) targetBefore(kind *api.Kind, namespace, name string) (store.Entry, bool) {
	if id, changed := a.before.targets.Get(metrics.ObjectKey(namespace, kind.Collection, name)); changed {
		return a.before.versions.Get(id)
	}
	entry, exists := a.env.Store().Find(kind.Collection, namespace, name)
	if !exists {
		return entry, false
	}
	_, isNew := a.before.versions.Get(entry.ID)
	return entry, !isNew
}
