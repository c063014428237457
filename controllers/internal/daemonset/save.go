package daemonset

import (
	"time"

	appsv1 "k8s.io/api/apps/v1"

	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/internal/file/saved"
	"github.com/kubetick/kubetick/store"
)

func (l *loop) Save(d *saved.Draft) error {
	l.sets.Save(d)
	places := map[store.ID]int{}
	for id, t := range l.sets.All() {
		if t.model != nil {
			places[id] = len(d.DaemonSets)
			d.DaemonSets = append(d.DaemonSets, saved.DaemonSet{ID: id, Generation: t.generation, Hash: t.model.Labels[appsv1.DefaultDaemonSetUniqueLabelKey]})
		}
	}
	for s := range l.sites.all.All() {
		if at, judged := places[s.set]; judged && !s.killedAt.IsZero() {
			d.DaemonSets[at].BackOffs = append(d.DaemonSets[at].BackOffs, saved.DaemonBackOff{Node: s.node, Deleted: s.killedAt, Delay: s.backOff})
		}
	}
	for h := range l.sites.held.All() {
		to := &d.DaemonSets[places[h.set]]
		to.Holds = append(to.Holds, saved.DaemonHold{Node: h.node, Until: time.Unix(0, h.until), Retry: time.Unix(0, h.retry)})
	}
	return nil
}

// Restore leaves every node to be judged again, which comes to the same. A set whose spec has changed since starts afresh anyway.
func (l *loop) Restore(o *saved.Opened) error {
	l.sets.Restore(l.env, o)
	for _, from := range o.DaemonSets {
		set, exists := controllers.Get[*appsv1.DaemonSet](l.env, from.ID)
		if !exists || set.Generation != from.Generation {
			continue
		}
		l.restart(from.ID, set, from.Hash)
		for _, b := range from.BackOffs {
			s := l.sites.get(place{from.ID, b.Node})
			s.killedAt, s.backOff = b.Deleted, b.Delay
			l.sites.all.Add(s)
		}
		for _, h := range from.Holds {
			l.sites.held.Add(hold{place{from.ID, h.Node}, h.Until.UnixNano(), h.Retry.UnixNano()})
		}
	}
	return nil
}
