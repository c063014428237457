package kubetick

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/internal/locking/access"
	"github.com/kubetick/kubetick/internal/state/handle"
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
type DrainOption func(*drainOptions)

type drainOptions handle.DrainOptions

// DrainForce evicts pods that have no controller to replace them, as kubectl's --force does.
func DrainForce() DrainOption { return func(o *drainOptions) { o.Force = true } }

// DrainEmptyDir evicts pods that have an emptyDir volume, as kubectl's --delete-emptydir-data does.
func DrainEmptyDir() DrainOption { return func(o *drainOptions) { o.EmptyDir = true } }

// DrainAtOnce drains up to n nodes at a time, where kubectl drains one.
func DrainAtOnce(n int) DrainOption { return func(o *drainOptions) { o.AtOnce = n } }

// A DrainStatus says whether a drain is done, and which pods it waits for and why.
type DrainStatus = controllers.DrainStatus

// drainerOf picks nodes. The cluster must be locked.
func (c *Cluster) drainerOf(nodes string) (handle.Drainer, []store.Entry, error) {
	drainer := handle.Of(c.runner).Drainer
	if drainer == nil {
		return nil, nil, errors.New("the drain loop is switched off")
	}
	entries, err := c.pick(api.Nodes, nodes)
	return drainer, entries, err
}

// Drain cordons nodes and starts to evict their pods, as kubectl drain
// --ignore-daemonsets does: one node after another, trying a refused eviction
// again every five seconds. It returns at once, and goes on as time is driven.
func (c *Cluster) Drain(nodes string, options ...DrainOption) error {
	how := drainOptions{AtOnce: 1}
	for _, option := range options {
		if option == nil {
			return errNilFunction
		}
		option(&how)
	}
	if how.AtOnce < 1 {
		return apierrors.NewBadRequest(fmt.Sprintf("cannot drain %d nodes at once", how.AtOnce))
	}
	return c.writing(func() error {
		drainer, entries, err := c.drainerOf(nodes)
		if err == nil {
			err = drainer.Check(entries, handle.DrainOptions(how))
		}
		if err == nil {
			err = c.writeEach(entries, c.cordon(cordoned.Note(), true))
		}
		if err == nil {
			drainer.Start(entries, handle.DrainOptions(how))
		}
		return err
	})
}

// DrainStatus says how far the drain of nodes has got.
func (c *Cluster) DrainStatus(nodes string) (status DrainStatus, err error) {
	err = c.reading(func() error {
		drainer, entries, err := c.drainerOf(nodes)
		if err == nil {
			status, err = drainer.Status(entries)
		}
		return err
	})
	return status, err
}

// AwaitDrain advances time until nodes are drained. After the limit the error
// wraps [ErrTimeout] and says what blocks the drain, which goes on.
func (c *Cluster) AwaitDrain(nodes string, limit time.Duration) error {
	var drainer handle.Drainer
	var pending []store.Entry
	if err := c.reading(func() (err error) {
		if drainer, pending, err = c.drainerOf(nodes); err == nil {
			_, err = drainer.Status(pending)
		}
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
