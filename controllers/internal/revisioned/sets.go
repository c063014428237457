// Package revisioned holds what the DaemonSet and StatefulSet loops have in common.
// Both own their pods directly, and keep their templates in ControllerRevisions.
package revisioned

import (
	"cmp"
	"time"

	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/controllers/internal/history"
	"github.com/kubetick/kubetick/controllers/internal/workload"
	"github.com/kubetick/kubetick/internal/file/saved"
	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/store"
)

// Sets follows every set of one kind: which pods and revisions are its own, and which of
// those pods are available. Its table has the loop's own state for each. Make one with [New].
type Sets[State any] struct {
	cow.Table[store.ID, State]

	kind    *api.Kind
	claims  workload.Claims
	warming workload.Warming
	history history.History
}

// New follows [api.DaemonSets] or [api.StatefulSets].
func New[State any](kind *api.Kind) Sets[State] {
	return Sets[State]{kind: kind, claims: workload.Claims{Children: api.Pods}, history: history.New(kind)}
}

// Clone returns an independent copy.
func (s *Sets[State]) Clone() Sets[State] {
	return Sets[State]{s.Table.Clone(), s.kind, s.claims.Clone(), s.warming.Clone(), s.history.Clone()}
}

// Save adds the sets' claims to a saved cluster.
func (s *Sets[State]) Save(d *saved.Draft) {
	s.claims.Save(d)
	s.history.Claims().Save(d)
}

// Restore replays the objects, and restores the sets' claims.
func (s *Sets[State]) Restore(env *controllers.Env, o *saved.Opened) {
	o.Replay()
	s.claims.Restore(env, o)
	s.history.Claims().Restore(env, o)
}

// Observe is called with every change that the loop sees. It queues a set that has
// changed, whose revisions have, or that may have to adopt or release a pod.
func (s *Sets[State]) Observe(env *controllers.Env, change *api.Change) {
	switch {
	case change.Kind == s.kind:
		s.observeSet(env, change)
	case s.Len() == 0:
	case change.Kind == api.Pods:
		s.claims.ObserveChild(env, change)
		s.warming.ObservePod(change)
	case change.Kind == api.ControllerRevisions:
		s.history.Observe(env, change)
	}
}

func (s *Sets[State]) observeSet(env *controllers.Env, change *api.Change) {
	if change.Deleted() {
		s.claims.DeleteOwner(change.ID)
		s.warming.DeleteOwner(change.ID)
		s.history.DeleteOwner(change.ID)
		s.Delete(change.ID)
		return
	}
	if change.Old == nil {
		selector := history.SelectorOf(change.Object)
		s.claims.SetOwner(change.Ref, selector)
		s.history.SetOwner(change.Ref, selector)
		var fresh State
		s.Set(change.ID, fresh)
	}
	env.Enqueue(change.ID)
}

// Sync begins a reconcile: it sees that a set's template has the latest revision, and
// adopts and releases pods. If belongs is not nil, a pod must pass it as well as the selector.
func (s *Sets[State]) Sync(env *controllers.Env, set store.Entry, belongs func(store.Object) bool) (history.Line, error) {
	line, err := s.history.Sync(env, set)
	return line, cmp.Or(err, s.claims.Settle(env, set, belongs))
}

// Advance calls available for each pod that has now been ready for minReadySeconds, and returns when the next will have.
func (s *Sets[State]) Advance(env *controllers.Env, set store.ID, minReadySeconds int32, available func(pod store.Entry)) time.Time {
	_, next := s.warming.Advance(env, set, minReadySeconds, func(id store.ID) {
		pod, _ := env.Store().Get(id)
		available(pod)
	})
	return next
}

// Truncate is [history.History.Truncate].
func (s *Sets[State]) Truncate(env *controllers.Env, set store.Entry, line history.Line, keep string) error {
	return s.history.Truncate(env, set, line, keep)
}

// CollisionCount returns a status's count, raised to what the set's revisions have met. It keeps a pointer that is high enough.
func CollisionCount(old *int32, collisions int32) *int32 {
	if old != nil && *old >= collisions {
		return old
	}
	return ptr.To(collisions)
}
