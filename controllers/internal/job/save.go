package job

import (
	"github.com/kubetick/kubetick/internal/file/saved"
)

func (l *loop) Save(d *saved.Draft) error {
	l.claims.Save(d)
	d.OrphanedPods, d.DelayedPods = l.orphans.Keys(), l.cache.delayed.Keys()
	for id, p := range l.jobs.All() {
		d.Jobs = append(d.Jobs, saved.Job{
			ID: id, Failures: p.backoff.failures, LastFailure: p.backoff.lastFailure, BatchEnds: p.batchEnds, Wake: p.wake, Urgent: p.urgent, Refusals: p.refusals,
		})
	}
	return nil
}

func (l *loop) Restore(o *saved.Opened) error {
	o.Replay()
	l.claims.Restore(l.env, o)
	for _, from := range o.Jobs {
		if _, managed := l.jobs.Get(from.ID); managed {
			p := l.jobs.Edit(from.ID)
			p.backoff, p.batchEnds, p.wake = backoffRecord{from.Failures, from.LastFailure}, from.BatchEnds, from.Wake
			p.urgent, p.refusals = from.Urgent, from.Refusals
		}
	}
	for _, pod := range o.OrphanedPods {
		l.orphans.Edit(pod)
	}
	for _, pod := range o.DelayedPods {
		l.cache.delayed.Edit(pod)
	}
	return nil
}
