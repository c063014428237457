package kubetick

import (
	"fmt"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/selector"
	"github.com/kubetick/kubetick/store"
)

// pick returns, in name order, what a name, a "kind/name" or a label selector
// stands for. Only a selector has an operator in it. The cluster must be locked.
func (c *Cluster) pick(kind *api.Kind, which string) ([]store.Entry, error) {
	if !strings.ContainsAny(which, "=!(<>") {
		if word, name, ok := strings.Cut(which, "/"); ok {
			if named, _ := c.server.KindNamed(word); named != kind {
				return nil, apierrors.NewBadRequest(fmt.Sprintf("%q is neither a %s nor a label selector such as KEY=VALUE", which, kind.Singular))
			}
			which = name
		}
		entry, err := c.server.Get(kind, c.namespace, which)
		return []store.Entry{entry}, err
	}
	labels, err := selector.Parse(which)
	if err != nil {
		return nil, badSelector(which, err)
	}
	entries, err := c.server.List(kind, api.Filter{Namespace: c.namespace, Labels: labels})
	if err == nil && len(entries) == 0 {
		missing := apierrors.NewNotFound(kind.GroupResource(), which)
		missing.ErrStatus.Message = fmt.Sprintf("no %s matches the selector %q", kind.Singular, which)
		return nil, missing
	}
	return entries, err
}

// writeEach makes one write for each entry, or none if any fails. The cluster must be locked.
func (c *Cluster) writeEach(entries []store.Entry, write func(store.Entry) error) error {
	if len(entries) == 1 {
		return write(entries[0])
	}
	return c.server.Atomically(func() error {
		for _, entry := range entries {
			if err := write(entry); err != nil {
				return err
			}
		}
		return nil
	})
}

func (c *Cluster) writePicked(kind *api.Kind, which string, write func(store.Entry) error) error {
	return c.writing(func() error {
		entries, err := c.pick(kind, which)
		if err != nil {
			return err
		}
		return c.writeEach(entries, write)
	})
}
