package autoscaler

import (
	"slices"
	"time"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/file/saved"
	"github.com/kubetick/kubetick/internal/traffic/metrics"
	"github.com/kubetick/kubetick/store"
)

func sizes(marks []mark) []saved.Size {
	return saved.Convert(marks, func(m mark) saved.Size { return saved.Size{At: m.at, Replicas: m.replicas} })
}

func marks(sizes []saved.Size) []mark {
	return saved.Convert(sizes, func(s saved.Size) mark { return mark{s.At, s.Replicas} })
}

func (a *Autoscaler) Save(d *saved.Draft) error {
	to := &d.Autoscaling
	to.Loads, to.Selectors = a.loads.Saved(), a.selectors.Saved()
	for id, s := range a.states.All() {
		one := saved.Autoscaler{
			ID: id, Created: s.created, Touched: s.touched, Selector: s.selector,
			Recommended: sizes(s.recommended), Repeating: s.repeating, Rescales: sizes(s.rescales),
			Warnings: saved.Convert(s.warnings, func(w warning) saved.Warning { return saved.Warning{Reason: w.reason, Text: w.text} }),
		}
		if s.due != 0 {
			one.Due = time.Unix(0, s.due)
		}
		if s.census != nil {
			one.ReliesOn = s.census.relies
		}
		to.Autoscalers = append(to.Autoscalers, one)
	}
	for id, b := range a.bearers.All() {
		if b.filled {
			to.Filled = append(to.Filled, id)
		}
	}
	for id, entry := range a.before.versions.All() {
		if entry.Ref == nil {
			to.Created = append(to.Created, id)
		} else {
			to.Replaced = append(to.Replaced, saved.Object{Ref: entry.Ref, Value: entry.Object})
		}
	}
	for _, ref := range a.before.departed.All() {
		to.Departed = append(to.Departed, ref)
	}
	if a.before.loads != nil {
		loads := a.before.loads.Saved()
		to.LoadsBefore = &loads
	}
	return nil
}

func (a *Autoscaler) Restore(o *saved.Opened) error {
	from := &o.Autoscaling
	loads, err := metrics.Restore(&from.Loads)
	if err != nil {
		return err
	}
	a.loads = *loads
	for _, w := range from.Loads.Workloads {
		if a.loads.Bears(w.ID, metrics.Memory) {
			a.bearers.Set(w.ID, bearer{filled: slices.Contains(from.Filled, w.ID)})
		}
	}
	for _, entry := range a.env.Store().List(store.Query{Collection: api.HorizontalPodAutoscalers.Collection}) {
		a.observeAutoscaler(&api.Change{Change: store.Change{Entry: entry}})
	}
	for _, s := range from.Autoscalers {
		if s.Repeating && len(s.Recommended) == 0 {
			return saved.Invalid("an autoscaler repeats a size that it never recommended")
		}
		if _, exists := a.states.Get(s.ID); exists {
			a.restoreState(s)
		}
	}
	if err := a.restorePast(o); err != nil {
		return err
	}
	for _, s := range from.Selectors {
		if _, exists := a.states.Get(s.ID); exists || a.before.departed.At(s.ID) != nil {
			a.selectors.Set(s.ID, s.Namespace, s.Selector)
		}
	}
	return nil
}

func (a *Autoscaler) restoreState(from saved.Autoscaler) {
	a.schedule(from.ID, from.Due)
	a.setCensus(from.ID, &census{relies: from.ReliesOn}) // It is out of date, so the next pass takes another.
	s := a.states.Edit(from.ID)
	s.history, s.created, s.touched, s.selector = history{marks(from.Recommended), from.Repeating, marks(from.Rescales)}, from.Created, from.Touched, from.Selector
	s.warnings = saved.Convert(from.Warnings, func(w saved.Warning) warning { return warning{w.Reason, w.Text} })
}

func (a *Autoscaler) restorePast(o *saved.Opened) (err error) {
	from := &o.Autoscaling
	for _, id := range from.Created {
		a.before.versions.Edit(id)
	}
	for _, old := range from.Replaced {
		if old.Ref == nil || a.env.Server.KindIn(old.Ref.Collection) == nil { // Its definition went with it.
			continue
		}
		if err := o.CheckObject(old.Ref.Collection, old.Value); err != nil {
			return saved.Invalid("an earlier version of %s: %w", old.Ref, err)
		}
		a.before.keep(&api.Change{Change: store.Change{Entry: store.Entry{Ref: old.Ref}, Old: old.Value}, Kind: a.env.Server.KindIn(old.Ref.Collection)})
	}
	for _, ref := range from.Departed {
		if ref != nil {
			a.before.departed.Set(ref.ID, ref)
		}
	}
	if from.LoadsBefore != nil {
		a.before.loads, err = metrics.Restore(from.LoadsBefore)
	}
	return err
}
