package serve

import (
	"context"
	"fmt"
	"sync"
)

// maxSpeed is a little over eleven days a second.
const maxSpeed = 1e6

func checkSpeed(speed float64) error {
	if speed > 0 && speed <= maxSpeed {
		return nil
	}
	return fmt.Errorf("the speed is %g, and must be above 0 and at most %.0f", speed, maxSpeed)
}

// A pace is how the cluster goes on when nobody moves it.
type pace struct {
	speed  float64
	paused bool
	held   bool // Whether the loops are kept from reacting to writes.
}

// A pacer holds the pace. What runs at one pace is cut short when that changes.
type pacer struct {
	life context.Context

	mu     sync.Mutex
	pace   pace
	lasts  context.Context
	cancel context.CancelFunc
}

func newPacer(life context.Context, first pace) *pacer {
	p := &pacer{life: life, pace: first}
	p.lasts, p.cancel = context.WithCancel(life)
	return p
}

// current returns the pace, and a context that ends with it.
func (p *pacer) current() (context.Context, pace) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.lasts, p.pace
}

func (p *pacer) change(edit func(*pace)) {
	p.mu.Lock()
	defer p.mu.Unlock()
	edit(&p.pace)
	p.cancel()
	p.lasts, p.cancel = context.WithCancel(p.life)
}
