package statefulset

import (
	appsv1 "k8s.io/api/apps/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/controllers/internal/workload"
	"github.com/kubetick/kubetick/internal/file/saved"
	"github.com/kubetick/kubetick/store"
)

func (l *loop) Save(d *saved.Draft) error {
	l.sets.Save(d)
	places := map[store.ID]int{}
	for id, t := range l.sets.All() {
		places[id] = len(d.StatefulSets)
		d.StatefulSets = append(d.StatefulSets, saved.StatefulSet{
			ID: id, CurrentRevision: t.current, UpdateRevision: t.update, MinReadySeconds: t.minReadySeconds,
			WhenDeleted: string(t.retention.WhenDeleted), WhenScaled: string(t.retention.WhenScaled),
			FromOrdinal: t.wanted.from, ToOrdinal: t.wanted.to, NextLook: t.beat.next, Short: t.beat.repeating,
		})
	}
	for id, r := range l.ordinals.replicas.All() {
		to := &d.StatefulSets[places[r.set]]
		if r.traits.has(unchecked) {
			to.Unchecked = append(to.Unchecked, id)
		}
		if r.traits.has(ready) && !r.traits.has(available) {
			to.Unavailable = append(to.Unavailable, id)
		}
	}
	return nil
}

func (l *loop) Restore(o *saved.Opened) error {
	l.sets.Restore(l.env, o)
	for _, from := range o.StatefulSets {
		if _, exists := l.sets.Get(from.ID); exists {
			l.restoreSet(from)
		}
	}
	return nil
}

func (l *loop) restoreSet(from saved.StatefulSet) {
	type policy = appsv1.PersistentVolumeClaimRetentionPolicyType
	t := l.sets.Edit(from.ID)
	t.basis = basis{from.CurrentRevision, from.UpdateRevision, from.MinReadySeconds, appsv1.StatefulSetPersistentVolumeClaimRetentionPolicy{
		WhenDeleted: policy(from.WhenDeleted), WhenScaled: policy(from.WhenScaled),
	}}
	t.wanted, t.beat = span{from.FromOrdinal, from.ToOrdinal}, beat{from.NextLook, from.Short}
	set := func(pod store.ID, t trait, holds bool) {
		if r := l.ordinals.replicas.At(pod); r.set == from.ID {
			l.give(pod, r.traits.with(t, holds))
		}
	}
	for child := range workload.Children(l.env, from.ID, api.Pods) {
		l.classify(child, false)
		set(child.ID, unchecked, false)
	}
	for _, pod := range from.Unchecked {
		set(pod, unchecked, true)
	}
	for _, pod := range from.Unavailable {
		set(pod, available, false)
		set(pod, unhealthy, true)
	}
}
