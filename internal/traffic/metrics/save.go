package metrics

import (
	"cmp"
	"errors"

	"github.com/kubetick/kubetick/internal/file/saved"
	"github.com/kubetick/kubetick/store"
)

func (c Curve) saved() saved.Curve {
	return saved.Curve{Start: c.Start, Points: saved.Convert(c.Points, func(p Point) saved.Point { return saved.Point(p) }), Ramp: c.Ramp, Period: c.Period}
}

// Saved returns the loads as a file holds them.
func (l *Loads) Saved() (to saved.Loads) {
	for _, selection := range l.selectors.Saved() {
		w := l.workloads.At(selection.ID)
		curves := saved.Convert(w.curves, func(load Load) saved.Load {
			return saved.Load{Metric: load.Metric, Container: load.Container, Curve: load.Curve.saved()}
		})
		to.Workloads = append(to.Workloads, saved.Workload{Selection: selection, CPU: w.declared[0], Memory: w.declared[1], Curves: curves})
	}
	for key, filed := range l.series.All() {
		for _, s := range filed {
			to.Series = append(to.Series, saved.Series{Key: key, Metric: s.Metric, Labels: s.Labels, Curve: s.Curve.saved()})
		}
	}
	return to
}

// Restore is the inverse of [Loads.Saved].
func Restore(from *saved.Loads) (l *Loads, err error) {
	l = &Loads{}
	restore := func(c saved.Curve) Curve {
		curve := Curve{c.Start, saved.Convert(c.Points, func(p saved.Point) Point { return Point(p) }), c.Ramp, c.Period}
		if len(curve.Points) == 0 {
			err = errors.New("it has no points")
		}
		err = cmp.Or(err, curve.Check())
		return curve
	}
	for _, w := range from.Workloads {
		curves := saved.Convert(w.Curves, func(load saved.Load) Load { return Load{load.Metric, load.Container, restore(load.Curve)} })
		l.put(&store.Ref{ID: w.ID, Namespace: w.Namespace}, workload{selector: w.Selector, declared: [2]string{w.CPU, w.Memory}, curves: curves})
	}
	for _, s := range from.Series {
		l.SetSeries(s.Key, Series{s.Metric, s.Labels, restore(s.Curve)})
	}
	if err != nil {
		return nil, saved.Invalid("a curve: %w", err)
	}
	return l, nil
}
