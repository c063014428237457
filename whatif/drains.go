package whatif

import (
	"slices"
	"time"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/locking/access"
	"github.com/kubetick/kubetick/internal/object/meaning"
	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/journal"
)

// drains times the drains of nodes. Those that follow one another at once, as a zone's nodes do, count as one.
type drains struct {
	nodes              cow.Map[string, struct{}]
	start, end, middle time.Time
	longest            time.Duration
	ever, givenUp      bool
}

func (d *drains) clone() drains {
	own := *d
	own.nodes = d.nodes.Clone()
	return own
}

// join finds the drains that are under way among cordoned nodes.
func (d *drains) join(c *kubetick.Cluster, cordoned []string) error {
	draining := slices.DeleteFunc(cordoned, func(name string) bool {
		status, err := c.DrainStatus(name)
		return err != nil || status.Done
	})
	return access.Read(c, func(server *api.Server) error {
		for _, name := range draining {
			d.begin(name, server.Now())
		}
		return nil
	})
}

func (d *drains) trace(r *journal.Record) {
	if r.Object.Collection != api.Nodes.Collection {
		return
	}
	switch r.Reason().Meaning {
	case meaning.BeginsDrain:
		d.begin(r.Object.Name, r.Time())
	case meaning.EndsDrain:
		d.stop(r.Object.Name, r.Time())
	}
}

func (d *drains) begin(node string, now time.Time) {
	if d.nodes.Len() == 0 && !now.Equal(d.end) {
		d.start = now
	}
	d.ever = true
	d.nodes.Set(node, struct{}{})
}

func (d *drains) stop(node string, now time.Time) (wasOn bool) {
	if _, wasOn = d.nodes.Get(node); wasOn {
		d.nodes.Delete(node)
		if d.end = now; now.Sub(d.start) > d.longest {
			d.longest, d.middle = now.Sub(d.start), d.start.Add(now.Sub(d.start)/2)
		}
	}
	return wasOn
}

func (d *drains) giveUp(node string, now time.Time) {
	if d.stop(node, now) {
		d.givenUp = true
	}
}

func (d *drains) reading(now time.Time) Reading {
	if d.nodes.Len() > 0 {
		return Reading{DrainTime, max(d.longest, now.Sub(d.start)).Seconds(), true}
	}
	return Reading{DrainTime, d.longest.Seconds(), d.givenUp}
}
