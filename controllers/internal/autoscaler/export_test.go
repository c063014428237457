package autoscaler

import (
	"time"

	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/store"
)

// Counted is the loop with a count of its passes.
type Counted struct {
	*Autoscaler
	// NeverSkip runs every pass of every autoscaler, each on a new census.
	NeverSkip bool
	Passes    int
}

func (c *Counted) Fork(env *controllers.Env) controllers.Loop {
	return &Counted{c.Autoscaler.Fork(env).(*Autoscaler), c.NeverSkip, c.Passes}
}

func (c *Counted) Reconcile(key store.ID) (time.Time, error) {
	if next, _ := c.agenda.Min(); key == agendaKey && c.passesDue() {
		if c.Passes++; c.NeverSkip {
			c.states.Edit(next.id).scale = nil
			c.touch(next.id)
		}
	}
	return c.Autoscaler.Reconcile(key)
}
