// Package quota is the loop that keeps each ResourceQuota's status, from running sums.
//
// A pod that is stuck terminating stops counting one grace period after its
// deletion time. Kubernetes notices that at its next pass, up to five minutes later.
package quota

import (
	"cmp"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/internal/file/saved"
	"github.com/kubetick/kubetick/internal/object/quota"
	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/internal/state/equal"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

// Loop is the quota controller. It watches every kind, since any can be counted.
var Loop = controllers.Definition{
	Name: "resourcequota", Actor: "resourcequota-controller",
	New: func(env *controllers.Env) controllers.Loop { return &loop{env: env} },
}

type loop struct {
	env *controllers.Env
	// ledgers holds the quotas that have been counted.
	ledgers     cow.Table[store.ID, ledger]
	byNamespace cow.Groups[string, store.ID]
	lapses      cow.Set[lapse]
}

type ledger struct {
	namespace string
	spec      corev1.ResourceQuotaSpec
	used      corev1.ResourceList
}

// A lapse is a terminating pod that a quota still counts.
type lapse struct {
	quota store.ID
	at    time.Time
	pod   store.ID
}

func (l lapse) Less(other lapse) bool {
	return cmp.Or(cmp.Compare(l.quota, other.quota), l.at.Compare(other.at), cmp.Compare(l.pod, other.pod)) < 0
}

func (l *loop) Fork(env *controllers.Env) controllers.Loop {
	return &loop{env, l.ledgers.Clone(), l.byNamespace.Clone(), l.lapses.Clone()}
}

func (l *loop) Observe(change *api.Change) {
	if change.Kind == api.ResourceQuotas {
		l.observeQuota(change)
	}
	switch {
	case l.ledgers.Len() == 0:
	case change.Kind == api.CustomResourceDefinitions:
		l.observeDefinition(change.Name)
	case change.Old == nil || change.Deleted() || !quota.Alike(change.Old, change.Object):
		for id := range l.byNamespace.Members(change.Namespace) {
			l.book(id, change)
		}
	}
}

func (l *loop) observeQuota(change *api.Change) {
	old, _ := change.Old.(*corev1.ResourceQuota)
	is := change.Object.(*corev1.ResourceQuota)
	if change.Deleted() || old != nil && !equal.Deep(&old.Spec, &is.Spec) {
		l.forget(change.ID)
	}
	if !change.Deleted() {
		l.env.Enqueue(change.ID)
	}
}

// observeDefinition counts again for the quotas that limit a custom resource, which may have come or gone.
func (l *loop) observeDefinition(collection string) {
	var affected []store.ID
	for id, ledger := range l.ledgers.All() {
		if _, limited := ledger.spec.Hard[corev1.ResourceName("count/"+collection)]; limited {
			affected = append(affected, id)
		}
	}
	for _, id := range affected {
		l.forget(id)
		l.env.Enqueue(id)
	}
}

func (l *loop) forget(id store.ID) {
	was, _ := l.ledgers.Delete(id)
	l.byNamespace.Delete(was.namespace, id)
	for next, ok := l.firstLapse(id); ok; next, ok = l.firstLapse(id) {
		l.lapses.Delete(next)
	}
}

func (l *loop) firstLapse(id store.ID) (lapse, bool) {
	for first := range l.lapses.From(lapse{quota: id}) {
		return first, first.quota == id
	}
	return lapse{}, false
}

// book moves a quota's sums from an object's old version to its new one.
func (l *loop) book(id store.ID, change *api.Change) {
	ledger := l.ledgers.At(id)
	var more, less corev1.ResourceList
	if change.Old != nil {
		at := quota.Lapse(change.Old)
		_, pending := l.lapses.Delete(lapse{id, at, change.ID})
		less = quota.Usage(&ledger.spec, change.Collection, change.Old, !at.IsZero() && !pending)
	}
	if !change.Deleted() {
		l.await(id, change.Entry)
		more = quota.Usage(&ledger.spec, change.Collection, change.Object, quota.Lapsed(change.Object, l.env.Now()))
	}
	if more == nil && less == nil {
		return
	}
	l.ledgers.Edit(id).used = quota.Shift(ledger.used, more, less)
	l.env.Enqueue(id)
}

// await notes when a terminating pod will lapse.
func (l *loop) await(id store.ID, entry store.Entry) {
	if at := quota.Lapse(entry.Object); at.After(l.env.Now()) {
		l.lapses.Add(lapse{id, at, entry.ID})
	}
}

// countOnce counts the objects of a quota that is new or has changed.
func (l *loop) countOnce(id store.ID, q *corev1.ResourceQuota) {
	if _, counted := l.ledgers.Get(id); !counted {
		used := l.env.Server.CountQuota(q, func(entry store.Entry) { l.await(id, entry) })
		l.ledgers.Set(id, ledger{q.Namespace, q.Spec, used})
		l.byNamespace.Add(q.Namespace, id)
	}
}

// Save has nothing to save, since every sum can be counted again.
func (*loop) Save(*saved.Draft) error { return nil }

func (l *loop) Restore(*saved.Opened) error {
	for _, entry := range l.env.Store().List(store.Query{Collection: api.ResourceQuotas.Collection}) {
		l.countOnce(entry.ID, entry.Object.(*corev1.ResourceQuota))
	}
	return nil
}

func (l *loop) Reconcile(id store.ID) (wake time.Time, err error) {
	old, ok := controllers.Get[*corev1.ResourceQuota](l.env, id)
	if !ok {
		return wake, nil
	}
	l.countOnce(id, old)
	ledger := l.ledgers.Edit(id)
	next, waiting := l.firstLapse(id)
	for ; waiting && !next.at.After(l.env.Now()); next, waiting = l.firstLapse(id) {
		l.lapses.Delete(next)
		pod, _ := l.env.Store().Get(next.pod)
		ledger.used = quota.Shift(ledger.used, quota.Usage(&old.Spec, pod.Collection, pod.Object, true), quota.Usage(&old.Spec, pod.Collection, pod.Object, false))
	}
	if waiting {
		wake = next.at
	}
	if !quota.Same(old.Status.Hard, old.Spec.Hard) || !quota.Same(old.Status.Used, ledger.used) {
		updated := *old
		updated.Status = corev1.ResourceQuotaStatus{Hard: old.Spec.Hard, Used: ledger.used}
		_, err = l.env.UpdateStatus(id, &updated, journal.Note{})
	}
	return wake, err
}
