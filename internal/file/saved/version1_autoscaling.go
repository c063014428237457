package saved

import (
	"time"

	"github.com/kubetick/kubetick/selector"
	"github.com/kubetick/kubetick/store"
)

type v1Autoscaler struct {
	Loads  v1Loads
	States v1Table[v1AutoscalerState]
	Before struct {
		Versions v1Table[v1Entry]
		Loads    *v1Loads
		Departed v1Table[*store.Ref]
	}
	Selectors v1Selectors
}

type v1AutoscalerState struct {
	History struct {
		Recommended, Rescales []Size
		Repeating             bool
	}
	Created, Touched time.Time
	Due              int64
	Selector         string
	Census           *struct{ Relies []store.ID }
	Warnings         []Warning
}

type v1Selectors struct{ Reverse v1Table[v1Selector] }

type v1Selector struct {
	Scope    string
	Selector selector.Selector
}

func (s v1Selectors) migrated() []Selection {
	return each(s.Reverse, func(id store.ID, s v1Selector) Selection { return Selection{id, s.Scope, s.Selector} })
}

type v1Loads struct {
	Workloads v1Table[struct {
		Declared [2]string
		Curves   []Load
	}]
	Selectors v1Selectors
	Series    v1Map[[]Series]
}

// migrated relies on the workloads and their selectors having the same IDs, in the same order.
func (l *v1Loads) migrated() *Loads {
	to, selections := &Loads{}, l.Selectors.migrated()
	for i := range min(len(l.Workloads), len(selections)) {
		w := l.Workloads[i].Value
		to.Workloads = append(to.Workloads, Workload{selections[i], w.Declared[0], w.Declared[1], w.Curves})
	}
	for _, filed := range l.Series {
		for _, s := range filed.Value {
			s.Key = filed.Key
			to.Series = append(to.Series, s)
		}
	}
	return to
}

func (m *migration) autoscaling(from *v1Autoscaler) {
	to := &m.Autoscaling
	to.Loads, to.Selectors, to.Departed = *from.Loads.migrated(), from.Selectors.migrated(), values(from.Before.Departed)
	to.Autoscalers = each(from.States, func(id store.ID, s v1AutoscalerState) Autoscaler {
		a := Autoscaler{id, s.Created, time.Time{}, s.Touched, s.Selector, nil, s.History.Recommended, s.History.Repeating, s.History.Rescales, s.Warnings}
		if s.Due != 0 {
			a.Due = time.Unix(0, s.Due)
		}
		if s.Census != nil {
			a.ReliesOn = s.Census.Relies
		}
		return a
	})
	for _, version := range from.Before.Versions {
		if version.Value.Ref == nil {
			to.Created = append(to.Created, version.Key)
		} else {
			to.Replaced = append(to.Replaced, Object{version.Value.Ref, version.Value.Object})
		}
	}
	if from.Before.Loads != nil {
		to.LoadsBefore = from.Before.Loads.migrated()
	}
}
