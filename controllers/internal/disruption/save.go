package disruption

import (
	policyv1 "k8s.io/api/policy/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/file/saved"
	"github.com/kubetick/kubetick/store"
)

func (l *loop) Save(d *saved.Draft) error {
	for id, t := range l.tallies.All() {
		if t.warned != "" {
			d.BudgetWarnings = append(d.BudgetWarnings, saved.BudgetWarning{ID: id, Reason: t.warned})
		}
	}
	return nil
}

func (l *loop) Restore(o *saved.Opened) error {
	for _, entry := range l.env.Store().List(store.Query{Collection: api.PodDisruptionBudgets.Collection}) {
		l.countOnce(entry.ID, entry.Object.(*policyv1.PodDisruptionBudget))
	}
	for _, warning := range o.BudgetWarnings {
		l.tallies.Edit(warning.ID).warned = warning.Reason
	}
	return nil
}
