package access

import "context"

// InterruptWith makes whatever drives a cluster return a context's error once it ends, even between two
// steps of one instant, until release is called. A cluster has one such context at a time.
func InterruptWith(ctx context.Context, h Holder) (release func()) {
	gate := h.held().gate
	gate.driver.Store(&ctx)
	return func() { gate.driver.Store(nil) }
}

// Interrupted returns the error of the context given to [InterruptWith].
func (g *Gate) Interrupted() error {
	if ctx := g.driver.Load(); ctx != nil {
		return (*ctx).Err()
	}
	return nil
}
