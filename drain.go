package kubetick

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/controllers/node"
	"github.com/kubetick/kubetick/internal/locking/access"
	"github.com/kubetick/kubetick/store"
)

// Evict deletes pods as a drain would, once: a name, "pod/NAME" or a label
// selector picks them. If a PodDisruptionBudget refuses any, the error is
// TooManyRequests and none is evicted.
func (c *Cluster) Evict(pods string) error {
	return c.writePicked(api.Pods, pods, func(entry store.Entry) error {
		if err := c.server.Evict(entry.ID, metav1.DeleteOptions{}, access.Options(c)); err != nil {
			return fmt.Errorf("pod %s: %w", entry.Name, err)
		}
		return nil
	})
}

// A DrainOption changes what [Cluster.Drain] may evict, or its pace.
type DrainOption func(*node.DrainOptions)

// DrainForce evicts pods that have no controller to replace them, as kubectl's --force does.
func DrainForce() DrainOption { return func(o *node.DrainOptions) { o.Force = true } }

// DrainEmptyDir evicts pods that have an emptyDir volume, as kubectl's --delete-emptydir-data does.
func DrainEmptyDir() DrainOption { return func(o *node.DrainOptions) { o.EmptyDir = true } }

// DrainAtOnce drains up to n nodes at a time, where kubectl drains one.
func DrainAtOnce(n int) DrainOption { return func(o *node.DrainOptions) { o.AtOnce = n } }

// A DrainStatus says whether a drain is done, and which pods it waits for and why.
type DrainStatus = node.DrainStatus

func (c *Cluster) withDrainer(nodes string, use func(*node.Drainer, []store.Entry) error) error {
	return c.writing(func() error {
		drainer, ok := c.runner.Loop(node.DrainLoop.Name).(*node.Drainer)
		if !ok {
			return errors.New("the drain loop is switched off")
		}
		entries, err := c.pick(api.Nodes, nodes)
		if err != nil {
			return err
		}
		return use(drainer, entries)
	})
}

// Drain cordons nodes and starts to evict their pods, as kubectl drain
// --ignore-daemonsets does: one node after another, trying a refused eviction
// again every five seconds. It returns at once, and goes on as time is driven.
func (c *Cluster) Drain(nodes string, options ...DrainOption) error {
	how := node.DrainOptions{AtOnce: 1}
	for _, option := range options {
		if option == nil {
			return errNilFunction
		}
		option(&how)
	}
	if how.AtOnce < 1 {
		return apierrors.NewBadRequest(fmt.Sprintf("cannot drain %d nodes at once", how.AtOnce))
	}
	return c.withDrainer(nodes, func(drainer *node.Drainer, entries []store.Entry) error {
		err := drainer.Check(entries, how)
		if err == nil {
			err = c.writeEach(entries, c.cordon(cordoned.Note(), true))
		}
		if err == nil {
			drainer.Start(entries, how)
		}
		return err
	})
}

// DrainStatus says how far the drain of nodes has got.
func (c *Cluster) DrainStatus(nodes string) (status DrainStatus, err error) {
	err = c.withDrainer(nodes, func(drainer *node.Drainer, entries []store.Entry) (err error) {
		status, err = drainer.Status(entries)
		return err
	})
	return status, err
}

// AwaitDrain advances time until nodes are drained. After the limit the error
// wraps [ErrTimeout] and says what blocks the drain, which goes on.
func (c *Cluster) AwaitDrain(nodes string, limit time.Duration) error {
	var drainer *node.Drainer
	var pending []store.Entry
	if err := c.withDrainer(nodes, func(d *node.Drainer, entries []store.Entry) (err error) {
		drainer, pending = d, entries
		_, err = d.Status(entries)
		return err
	}); err != nil {
		return err
	}
	err := c.RunUntil(limit, func() (over bool) {
		_ = c.reading(func() error {
			for len(pending) > 0 && !drainer.Pending(pending[0].ID) {
				pending = pending[1:]
			}
			over = len(pending) == 0
			return nil
		})
		return over
	})
	status, failure := c.DrainStatus(nodes)
	if errors.Is(err, ErrTimeout) && failure == nil {
		return fmt.Errorf("%w: %s", err, status)
	}
	return cmp.Or(err, failure)
}
