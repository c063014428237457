package endpoints

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/internal/file/saved"
	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/store"
)

func (l *sliceLoop) Save(d *saved.Draft) error {
	for _, id := range l.indexed.Keys() {
		d.SlicedServices = append(d.SlicedServices, saved.SlicedService{ID: id, Changed: slices.Collect(l.changed.Members(id))})
	}
	return nil
}

func (l *sliceLoop) Restore(o *saved.Opened) error {
	o.Replay()
	l.changed = cow.Groups[store.ID, store.ID]{}
	for _, from := range o.SlicedServices {
		service, exists := controllers.Get[*corev1.Service](l.env, from.ID)
		if !exists || !selects(service) {
			continue
		}
		l.forget(from.ID)
		p := newPlan(l, from.ID, service)
		if p.readAfresh(); slices.ContainsFunc(p.drafts, func(d *draft) bool { return d.edited }) {
			l.forget(from.ID)
			continue
		}
		for _, d := range p.drafts {
			l.capacities.Add(spareCapacity{from.ID, d.key, d.room(), d.old.ID})
		}
		for _, pod := range from.Changed {
			l.changed.Add(from.ID, pod)
		}
		l.indexed.Edit(from.ID)
	}
	return nil
}

func (l *legacyLoop) Save(d *saved.Draft) error {
	for _, ref := range l.departed.All() {
		d.DeletedServices = append(d.DeletedServices, ref)
	}
	return nil
}

func (l *legacyLoop) Restore(o *saved.Opened) error {
	o.Replay()
	for _, entry := range l.env.Store().List(store.Query{Collection: api.Services.Collection}) {
		if service := entry.Object.(*corev1.Service); selects(service) {
			l.readOnce(entry.ID, service)
			l.cut(entry.ID)
		}
	}
	for _, ref := range o.DeletedServices {
		if ref != nil {
			l.departed.Set(ref.ID, ref)
		}
	}
	return nil
}
