package autoscaler

import (
	"time"

	"github.com/kubetick/kubetick/store"
)

// wakeBy makes sure that an autoscaler does not skip its first pass at or after a time.
func (a *Autoscaler) wakeBy(id store.ID, from time.Time) {
	s := a.states.Edit(id)
	if from.After(lastPass) || s.due != 0 && s.due < from.Add(period).UnixNano() {
		return
	}
	late := from.Sub(s.created) % period
	a.schedule(id, from.Add((period-late)%period))
}

// lastPass keeps the times of passes within an int64 of nanoseconds.
var lastPass = time.Date(2262, 1, 1, 0, 0, 0, 0, time.UTC)

// schedule sets the time of an autoscaler's next pass, which is zero for none.
func (a *Autoscaler) schedule(id store.ID, at time.Time) {
	s := a.states.Edit(id)
	a.agenda.Delete(appointment{s.due, id})
	if s.due = 0; !at.IsZero() {
		s.due = at.UnixNano()
		a.agenda.Add(appointment{s.due, id})
	}
	if next, _ := a.agenda.Min(); next.at != a.first {
		a.first = next.at
		a.env.Enqueue(agendaKey)
	}
}

// passesDue reports whether any pass of this instant has yet to run.
func (a *Autoscaler) passesDue() bool { return a.first != 0 && a.first <= a.env.Now().UnixNano() }

// Reconcile runs the first pass on the agenda, if its time has come. Any other key is a workload that bears memory.
func (a *Autoscaler) Reconcile(key store.ID) (wake time.Time, err error) {
	if key != agendaKey {
		return a.checkMemory(key), nil
	}
	if next, _ := a.agenda.Min(); a.passesDue() {
		a.runPass(next.id)
	}
	if !a.passesDue() {
		for gone := range a.before.departed.All() {
			a.selectors.Delete(gone)
			a.touchRelying(gone)
		}
		a.before = past{}
	}
	if a.first != 0 {
		wake = time.Unix(0, a.first)
	}
	return wake, nil
}
